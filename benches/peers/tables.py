"""Reading a table by the peers: tables.py FILE SEPARATOR FIRST_COLUMN END_COLUMN."""

import sys

import numpy as np
from harness import Array, report

path, separator, first, end = sys.argv[1:]
columns = range(int(first), int(end))


def answer(table: Array) -> list[float]:
    return [table.size, np.abs(table).sum()]


report(
    "numpy.loadtxt",
    lambda: np.loadtxt(path, delimiter=separator, skiprows=1, usecols=columns, quotechar='"'),
    answer,
)
