"""Rips barcodes by the peers: rips.py FILE points|matrix "DEGREE THRESHOLD MODULUS" PEERS."""

import sys
from collections.abc import Callable
from typing import Any

from harness import Array, load, report, summary
from scipy.spatial.distance import pdist, squareform

path, kind, settings, peers = sys.argv[1:]
samples = load(path)
degree, threshold, modulus = (cast(x) for cast, x in zip((int, float, int), settings.split()))
is_matrix = kind == "matrix"


def race(name: str, barcodes: Callable[[Array], Any], tolerance: float = 1e-9) -> None:
    def answer(results: list[Any]) -> list[float]:
        return summary(result[k] for result in results for k in range(degree + 1))

    report(name, lambda: [barcodes(sample) for sample in samples], answer, tolerance)


def by_ripser(x: Array) -> Any:
    from ripser import ripser

    matrix = x if is_matrix else squareform(pdist(x))
    return ripser(matrix, degree, threshold, modulus, distance_matrix=True)["dgms"]


def by_redzed(x: Array) -> Any:
    import redzed_tda

    condensed = squareform(x, checks=False) if is_matrix else pdist(x)
    return redzed_tda.rips(condensed, maxdim=degree, threshold=threshold)


def by_perseus(x: Array) -> Any:
    import perseus

    data = {"distances" if is_matrix else "points": x}
    found = perseus.rips(**data, maxdim=degree, threshold=threshold, coeff=modulus, threads=1)
    return found["barcode"]


def by_gudhi(x: Array) -> Any:
    from gudhi.sklearn import RipsPersistence

    degrees = list(range(degree + 1))
    return RipsPersistence(degrees, threshold, homology_coeff_field=modulus).fit_transform([x])[0]


# Ripser and RedZeD round to single precision.
PEERS = {
    "Ripser": (by_ripser, 1e-3),
    "RedZeD": (by_redzed, 1e-3),
    "Perseus": (by_perseus, 1e-9),
    "GUDHI": (by_gudhi, 1e-9),
}
for peer in peers.split(","):
    PEERS[peer][0](samples[0][:4, :4] if is_matrix else samples[0][:4])  # Imports are not timed.
    race(peer, *PEERS[peer])
