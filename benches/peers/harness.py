"""The peers' side of `cargo xtask race`: reading its inputs, timing, and reporting."""

import os
import signal
import time
from collections.abc import Callable, Iterable
from typing import TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[np.float64]
T = TypeVar("T")

BUDGET_SECONDS = 0.4
LIMIT_SECONDS = 10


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
    # Compiled code cannot be interrupted, so it runs in a child that the alarm ends.
    child = os.fork()
    if child == 0:
        signal.alarm(LIMIT_SECONDS)
        best, result = best_time(work)
        signal.alarm(0)
        print(name, best, tolerance, *map(float, answer(result)), sep="\t", flush=True)
        os._exit(0)
    code = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    if code == -signal.SIGALRM:
        print(f"{name} (stopped)", LIMIT_SECONDS, 0, sep="\t", flush=True)
    elif code != 0:
        raise SystemExit(f"{name} failed")


def best_time(work: Callable[[], T]) -> tuple[float, T]:
    began, best = time.perf_counter(), float("inf")
    while True:
        start = time.perf_counter()
        result = work()
        best = min(best, time.perf_counter() - start)
        if time.perf_counter() - began > BUDGET_SECONDS:
            return best, result
