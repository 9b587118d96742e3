"""The exact Kolmogorov-Smirnov test by SciPy: lattice.py FILE FILE."""

import sys
import warnings

from harness import load, report
from scipy.stats import ks_2samp

# SciPy warns when it gives up on the exact law, which would be another race.
warnings.simplefilter("error")
a, b = map(load, sys.argv[1:])
report("SciPy", lambda: ks_2samp(a, b, method="exact"), lambda test: [test.statistic, test.pvalue])
