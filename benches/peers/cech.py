"""Čech barcodes by GUDHI: cech.py FILE DEGREE."""

import sys

from gudhi.sklearn import CechPersistence
from harness import load, report, summary

clouds = list(load(sys.argv[1]))
cech = CechPersistence(list(range(int(sys.argv[2]) + 1)), homology_coeff_field=2)

# GUDHI gives radii, and in its default precision promises them to 1e-5.
report(
    "GUDHI",
    lambda: cech.fit_transform(clouds),
    lambda results: summary(2 * barcode for result in results for barcode in result),
    tolerance=1e-5,
)
