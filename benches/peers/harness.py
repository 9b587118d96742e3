"""The peers' side of `cargo xtask race`: reading its inputs, timing, and reporting."""

import time
from collections.abc import Callable, Iterable
from typing import TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[np.float64]
T = TypeVar("T")

BUDGET_SECONDS = 0.4


def load(path: str) -> Array:
    """An array from `Race::save`: its rank, its shape, then its values."""
    numbers = np.fromfile(path, dtype="<f8")
    rank = int(numbers[0])
    return numbers[1 + rank :].reshape(numbers[1 : 1 + rank].astype(int))


def summary(barcodes: Iterable[ArrayLike]) -> list[float]:
    """The number of infinite bars and the total length of the others, for each barcode."""
    numbers: list[float] = []
    for barcode in barcodes:
        lengths = np.diff(np.asarray(barcode, dtype=float).reshape(-1, 2))
        numbers += [np.isinf(lengths).sum(), lengths[np.isfinite(lengths)].sum()]
    return numbers


def report(
    name: str,
    work: Callable[[], T],
    answer: Callable[[T], Iterable[float]],
    tolerance: float = 1e-9,
) -> None:
    """Print the best time of `work`, and the answer that ours must meet within a relative tolerance."""
    began, best = time.perf_counter(), float("inf")
    while True:
        start = time.perf_counter()
        result = work()
        best = min(best, time.perf_counter() - start)
        if time.perf_counter() - began > BUDGET_SECONDS:
            break
    print(name, best, tolerance, *map(float, answer(result)), sep="\t", flush=True)
