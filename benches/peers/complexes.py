"""Complexes, cycles and searches by the peers: complexes.py FUNCTION FILE NUMBER."""

import sys
from typing import Any

import numpy as np
from harness import Array, load, report, summary
from scipy.spatial import KDTree
from scipy.spatial.distance import cdist, directed_hausdorff, pdist, squareform

function, path, number = sys.argv[1:]
points = load(path)
count = int(float(number))
is_small = len(points) <= 20_000
# Ripser and RedZeD round to single precision.
SINGLE = 1e-3


def witness() -> None:
    """No peer has this complex, so NumPy builds it for the fastest reduction."""
    from redzed_tda import rips

    def work() -> Any:
        delays = cdist(points[:count], points)
        delays -= delays.min(axis=0)
        rows = [np.maximum(delays[u], delays[u + 1 :]).min(axis=1) for u in range(count - 1)]
        return rips(np.concatenate(rows), maxdim=1)

    report("NumPy and RedZeD", work, summary, SINGLE)


def root_mean_square(distances: Array) -> Array:
    return np.sqrt((distances**2).mean(axis=1))


def dtm() -> None:
    """Perseus takes vertex values too, but needs minutes on a complete graph of this size."""
    from ripser import ripser

    def values() -> Array:
        w = root_mean_square(KDTree(points).query(points, count)[0])
        return np.maximum(squareform(pdist(points)) + (w[:, None] + w), 2 * np.maximum.outer(w, w))

    report("Ripser", lambda: ripser(values(), distance_matrix=True)["dgms"], summary, SINGLE)


def last_length(barcodes: Any) -> list[float]:
    return summary(barcodes[-1:])[1:]


def pairs() -> None:
    from redzed_tda import rips

    report("RedZeD", lambda: rips(pdist(points), count, simplex_pairs=True)[0], last_length, SINGLE)


def cocycles() -> None:
    from ripser import ripser

    def work() -> Any:
        matrix = squareform(pdist(points))
        return ripser(matrix, count, distance_matrix=True, do_cocycles=True)["dgms"]

    report("Ripser", work, last_length, SINGLE)


def close_pairs() -> None:
    def by_tree() -> int:
        return len(KDTree(points).query_pairs(float(number), output_type="ndarray"))

    report("SciPy tree", by_tree, lambda found: [found])
    if len(points) <= 5000:
        report(
            "SciPy pdist",
            lambda: np.flatnonzero(pdist(points) <= float(number)),
            lambda found: [len(found)],
        )


def nearest() -> None:
    from sklearn.neighbors import NearestNeighbors

    def answer(found: Any) -> list[float]:
        return [root_mean_square(found[0]).sum()]

    report("SciPy tree", lambda: KDTree(points).query(points, count), answer)
    if is_small:
        search = NearestNeighbors(n_neighbors=count, algorithm="brute")
        report("scikit-learn", lambda: search.fit(points).kneighbors(points), answer)


def farthest() -> None:
    from gudhi.subsampling import choose_n_farthest_points

    row_of = {tuple(point): row for row, point in enumerate(points.tolist())}
    report(
        "GUDHI",
        lambda: choose_n_farthest_points(points=points, nb_points=count, starting_point=0),
        lambda found: [row_of[tuple(point)] for point in found],
    )


def hausdorff() -> None:
    a, b = points[::2].copy(), points[1::2].copy()
    both = [(a, b), (b, a)]
    report("SciPy tree", lambda: [max(KDTree(x).query(y)[0].max() for x, y in both)], list)
    if is_small:
        report("SciPy scan", lambda: [max(directed_hausdorff(x, y)[0] for x, y in both)], list)


def geodesics() -> None:
    from scipy.sparse.csgraph import dijkstra
    from sklearn.neighbors import kneighbors_graph

    report(
        "SciPy",
        lambda: dijkstra(kneighbors_graph(points, count, mode="distance"), directed=False),
        lambda found: [found[np.isfinite(found)].sum() / 2],
    )


RACES = [witness, dtm, pairs, cocycles, close_pairs, nearest, farthest, hausdorff, geodesics]
{race.__name__: race for race in RACES}[function]()
