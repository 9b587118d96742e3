"""Functions by the peers: functions.py image|mesh|regression|density FILE ARGUMENTS..."""

import sys
from typing import Any

import numpy as np
from harness import Array, load, report, summary


def image(path: str, peers: str) -> None:
    import cripser
    import perseus
    from gudhi.sklearn import CubicalPersistence

    values = load(path)
    degrees = list(range(values.ndim))

    def by_degree(table: Array) -> list[float]:
        bars = np.where(table[:, 1:3] > 1e300, np.inf, table[:, 1:3])
        return summary(bars[table[:, 0] == degree] for degree in degrees)

    def by_perseus() -> Any:
        return perseus.cubical(values, coeff=2, threads=1)["barcode"][: values.ndim]

    def by_gudhi() -> Any:
        return CubicalPersistence(degrees, homology_coeff_field=2).fit_transform([values])[0]

    def by_cripser() -> Any:
        return cripser.computePH_T(values, maxdim=degrees[-1])

    for peer in peers.split(","):
        if peer == "Cubical Ripser":
            report(peer, by_cripser, by_degree)
        else:
            report(peer, {"Perseus": by_perseus, "GUDHI": by_gudhi}[peer], summary)


def mesh(simplices_path: str, values_path: str) -> None:
    import gudhi

    simplices, values = load(simplices_path).astype(np.int32), load(values_path)

    def work() -> list[Array]:
        tree = gudhi.SimplexTree()
        tree.insert_batch(np.arange(len(values))[None, :], values)
        tree.insert_batch(simplices.T, np.full(len(simplices), np.inf))
        tree.reset_filtration(-np.inf, min_dim=1)
        tree.make_filtration_non_decreasing()
        tree.compute_persistence(homology_coeff_field=2, persistence_dim_max=True)
        return [tree.persistence_intervals_in_dimension(k) for k in range(simplices.shape[1])]

    report("GUDHI", work, summary)


def regression(observations_path: str, centers_path: str, given_sigma: str) -> None:
    """The estimator and its band on the sphere, for L = beta = 1."""
    from scipy.spatial import cKDTree
    from scipy.stats import norm

    observations, net = load(observations_path), load(centers_path)
    points, y = observations[:, :3].copy(), observations[:, 3].copy()

    def work() -> list[float]:
        tree, sigma = cKDTree(points, balanced_tree=False), float(given_sigma)
        if np.isnan(sigma):
            nearest = tree.query(points[tree.indices], k=[2])[1][:, 0]
            sigma = np.sqrt(np.mean((y[tree.indices] - y[nearest]) ** 2) / 2)
        radius = (24 * sigma**2 * np.log(len(y)) / len(y)) ** 0.25
        z = norm.isf(0.025 / len(net))
        band = total = 0.0
        # Small blocks of neighbouring centres are the quickest, and bound the memory.
        for block in np.array_split(net[cKDTree(net[:, :3]).indices], len(net) // 128):
            pairs = cKDTree(block[:, :3]).sparse_distance_matrix(
                tree, 2 * np.sin(radius / 2), output_type="ndarray"
            )
            center, arc = pairs["i"].copy(), 2 * np.arcsin(pairs["v"] / 2)
            weight = 1 - arc / radius
            mass, value, squares = (
                np.bincount(center, x) for x in (weight, weight * y[pairs["j"]], weight**2)
            )
            bias = radius * (1 - squares / mass)
            band = max(band, np.max(bias + block[:, 3] + z * sigma * np.sqrt(squares) / mass))
            total += np.sum(value / mass)
        return [band, total]

    report("SciPy", work, list, 1e-4)


def density(path: str, kind: str) -> None:
    """The function of the sample and of 199 resamples on a grid, and the band."""
    from scipy.spatial import cKDTree
    from scipy.spatial.distance import cdist

    sample, axis = load(path), np.linspace(-1.5, 1.5, 128)
    nodes, n = np.stack(np.meshgrid(axis, axis), axis=-1).reshape(-1, 2), len(sample)

    def work() -> tuple[float, float]:
        draws = np.random.default_rng(0).multinomial(n, np.full(n, 1 / n), 199)
        counts = np.vstack([np.ones(n), draws]).T.copy()
        if kind == "kernel":
            values = np.exp(cdist(nodes, sample, "sqeuclidean") / -0.02) @ counts
            values /= 0.02 * np.pi * n
        else:
            distances, near = cKDTree(sample).query(nodes, k=158)
            values = np.empty((len(nodes), 200))
            for node, (squares, rows) in enumerate(zip(distances**2, near)):
                held = np.minimum(np.cumsum(counts[rows], axis=0), 100)
                values[node] = np.sqrt(-np.diff(squares, append=0) @ held / 100)
        return values[:, 0].sum(), np.quantile(np.abs(values - values[:, :1]).max(axis=0), 0.95)

    report("SciPy", work, lambda result: result[:1], 1e-6)


TASKS: dict[str, Any] = {"image": image, "mesh": mesh, "regression": regression, "density": density}
TASKS[sys.argv[1]](*sys.argv[2:])
