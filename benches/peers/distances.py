"""Distances and vector summaries by the peers: distances.py FILE COUNT "JOB SETTINGS" PEERS.

The file's rows are (barcode, birth, death). The first half of the barcodes is compared with the second.
"""

import sys
from collections.abc import Callable
from functools import partial

import gudhi
import gudhi.hera
import numpy as np
import topp
from harness import Array, load, report

path, count, settings, peers = sys.argv[1:]
job, *parameters = settings.split()
table = load(path)
diagrams = [np.ascontiguousarray(table[table[:, 0] == i, 1:]) for i in range(int(count))]
rows, columns = diagrams[: len(diagrams) // 2], diagrams[len(diagrams) // 2 :]


def each_pair(name: str, distance: Callable[[Array, Array], float], tolerance: float) -> None:
    if name in peers.split(","):
        report(name, lambda: [distance(a, b) for a in rows for b in columns], list, tolerance)


def by_topp(distances: Callable[..., Array], tolerance: float = 1e-9) -> None:
    if "Topp" in peers.split(","):
        queries, targets = ([topp.prepare_diagram(x) for x in half] for half in (rows, columns))
        report("Topp", lambda: [distances(a, targets) for a in queries], np.concatenate, tolerance)


def bottleneck() -> None:
    by_topp(topp.bottleneck_distances)
    # GUDHI is wrong on a few small pairs in a thousand, so only single pairs are compared with it.
    each_pair("GUDHI", gudhi.bottleneck_distance, 1e-9 if len(rows) == 1 else np.inf)


def wasserstein(order: str, ground: str, our_tolerance: str) -> None:
    metric = {"order": float(order), "internal_p": {"One": 1, "Two": 2, "Infinity": np.inf}[ground]}
    tolerance = max(1e-9, float(our_tolerance))
    by_topp(partial(topp.wasserstein_distances, **metric), tolerance)
    if "POT" in peers:
        from gudhi.wasserstein import wasserstein_distance

        each_pair("POT", partial(wasserstein_distance, **metric), tolerance)
    each_pair("Hera", partial(gudhi.hera.wasserstein_distance, delta=0.01, **metric), 0.01)


def sliced(directions: str) -> None:
    from gudhi.representations import SlicedWassersteinDistance

    # GUDHI leaves out the last of its directions, which moves the mean by about 1 / directions.
    distance = SlicedWassersteinDistance(int(directions)).fit(columns)
    report("GUDHI", lambda: distance.transform(rows), np.ravel, 2 / int(directions))


def sums(vectors: Array, width: int) -> Array:
    return np.asarray(vectors.reshape(len(diagrams), -1, width).sum(axis=(0, 2)))


def landscape(start: str, end: str) -> None:
    from gudhi.representations import Landscape

    method = Landscape(5, 100, [float(start), float(end)]).fit(diagrams)
    report("GUDHI", lambda: method.transform(diagrams), lambda x: sums(x, 100) / np.sqrt(2))


def image(*numbers: str) -> None:
    from gudhi.representations import PersistenceImage

    left, right, bottom, top, sigma = map(float, numbers)
    width, height = (right - left) / 20, (top - bottom) / 20
    centers = [left + width / 2, right - width / 2, bottom + height / 2, top - height / 2]
    method = PersistenceImage(sigma, lambda x: x[1], [20, 20], centers)
    method.fit(diagrams)
    # GUDHI takes the density at the center of a pixel, where we integrate over it.
    area = width * height
    report("GUDHI", lambda: method.transform(diagrams), lambda x: sums(x, 200) * area, 0.05)


JOBS: list[Callable[..., None]] = [bottleneck, wasserstein, sliced, landscape, image]
{function.__name__: function for function in JOBS}[job](*parameters)
