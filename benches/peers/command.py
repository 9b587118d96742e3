"""Whole jobs by the peers, from the files to a written result: command.py FUNCTION ARGUMENTS..."""

import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import gudhi
import gudhi.hera
import numpy as np
import perseus
import redzed_tda
from harness import Array, report, summary
from scipy.spatial import KDTree
from scipy.spatial.distance import pdist, squareform


def table(path: str | Path) -> Array:
    """The numbers under the `#` lines and the header, if the file has one."""
    with open(path) as file:
        skipped = next(at for at, line in enumerate(file) if line[0] in "-0123456789")
    return np.loadtxt(path, delimiter=",", skiprows=skipped, ndmin=2)


def bars(path: str | Path) -> Array:
    return np.ascontiguousarray(table(path)[:, 1:])


def save(arrays: Any) -> Any:
    for array in arrays:
        np.savetxt(os.devnull, array, delimiter=",")
    return arrays


def race_barcodes(name: str, work: Callable[[], Any], tolerance: float = 1e-3) -> None:
    report(name, lambda: save(work()), lambda found: [sum(summary(found)[1::2])], tolerance)


def race_part(name: str, work: Callable[[], Any]) -> None:
    """For a peer that does only part of the job, or another version of it, and so has no answer."""
    report(name, work, lambda _: [0])


def read(path: str) -> None:
    race_part("numpy.loadtxt alone", lambda: table(path))


def write(count: str) -> None:
    race_part("numpy.savetxt", lambda: save([np.random.default_rng(0).random((int(count), 3))]))


def distances(a: str, b: str) -> None:
    import topp

    def work() -> Any:
        paths = [*Path(a).iterdir(), *Path(b).iterdir()]
        found = [topp.prepare_diagram(bars(path)) for path in paths]
        return [topp.wasserstein_distances(x, found[:at]) for at, x in enumerate(found) if at]

    race_part("Topp, distances alone", work)


def subsamples(path: str, size: str, modulus: str, count: str) -> None:
    def work() -> Any:
        points, rng = table(path), np.random.default_rng(0)
        samples = (rng.choice(points, int(size), replace=False) for _ in range(int(count)))
        found = (perseus.rips(points=x, maxdim=1, coeff=int(modulus), threads=1) for x in samples)
        return save([np.concatenate([result["barcode"][1] for result in found])])

    race_part("Perseus", work)


def rips(path: str, degree: str) -> None:
    race_barcodes("RedZeD", lambda: redzed_tda.rips(pdist(table(path)), maxdim=int(degree)))


def matrix(path: str) -> None:
    race_barcodes("RedZeD", lambda: redzed_tda.rips(squareform(table(path)), maxdim=1))


def linkage(path: str) -> None:
    from quitefastmst import mst_euclid

    def work() -> Any:
        lengths = mst_euclid(table(path))[0]
        return [np.column_stack([0 * lengths, lengths])]

    race_barcodes("quitefastmst", work, 1e-6)


def cocycles(path: str, degree: str) -> None:
    from ripser import ripser

    race_part("Ripser", lambda: ripser(table(path), int(degree), do_cocycles=True))


def cech(path: str) -> None:
    from gudhi.sklearn import CechPersistence

    method = CechPersistence([0, 1, 2], homology_coeff_field=2)
    race_barcodes("GUDHI", lambda: [2 * x for x in method.fit_transform([table(path)])[0]])


def bottleneck(a: str, b: str) -> None:
    report("GUDHI", lambda: [gudhi.bottleneck_distance(bars(a), bars(b))], list)


def wasserstein(a: str, b: str) -> None:
    report("Hera to 1%", lambda: [gudhi.hera.wasserstein_distance(bars(a), bars(b))], list, 0.01)


def hausdorff(a: str, b: str) -> None:
    def work() -> list[float]:
        x, y = table(a), table(b)
        return [max(KDTree(x).query(y)[0].max(), KDTree(y).query(x)[0].max())]

    report("SciPy", work, list)


def landscape(path: str) -> None:
    from gudhi.representations import Landscape

    race_part("GUDHI", lambda: save(Landscape(3, 100).fit_transform([bars(path)])))


def image(path: str) -> None:
    def work() -> Any:
        return perseus.cubical(np.load(path), coeff=2, threads=1)["barcode"][:2]

    race_barcodes("Perseus", work, 1e-9)


globals()[sys.argv[1]](*sys.argv[2:])
