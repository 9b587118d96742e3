//! Distances along a neighbourhood graph.

mod paths;

use rayon::prelude::*;
use tda_base::require;

use self::paths::{Graph, SOURCES};
use crate::density::require_neighbors;
use crate::error::check_count;
use crate::search::map_nearest;
use crate::space::originals;
use crate::{DistanceMatrix, MetricSpace, Neighbor, Result, SparseDistances, Subspace};

/// The graph that joins each point to its `k` nearest others, as sparse distances.
///
/// A repeated point counts once, and its repeats are joined to it alone.
///
/// ```
/// use tda_mm::{MetricSpace, PointCloud, neighbor_graph};
///
/// let graph = neighbor_graph(&PointCloud::new(1, vec![0.0, 1.0, 3.0])?, 1)?;
/// assert_eq!((graph.distance(1, 2), graph.distance(0, 2)), (2.0, f64::INFINITY));
/// # Ok::<(), tda_mm::Error>(())
/// ```
pub fn neighbor_graph(space: &dyn MetricSpace, k: usize) -> Result<SparseDistances> {
    require_neighbors(k)?;
    let originals = originals(space);
    let (distinct, repeats): (Vec<_>, Vec<_>) = (0..space.len()).partition(|&i| originals[i] == i);
    let (part, most) = (Subspace::new(space, &distinct[..])?, distinct.len().saturating_sub(1));
    let (part, k) =
        if repeats.is_empty() || k >= space.len() { (space, k) } else { (&part as _, k.min(most)) };
    let nearest = map_nearest(part, k, <[Neighbor]>::to_vec)?;
    let distinct = &distinct;
    let edges = distinct.iter().zip(&nearest);
    let edges = edges
        .flat_map(|(&i, others)| others.iter().map(move |n| (i, distinct[n.index], n.distance)));
    SparseDistances::new(space.len(), edges.chain(repeats.iter().map(|&i| (i, originals[i], 0.0))))
}

/// The length of the shortest path between each two points by steps of at most `step`, or infinity
/// if there is none. On a dense sample of a manifold it approaches the intrinsic distance.
///
/// For paths in a given graph, such as a [`neighbor_graph`], pass an infinite step. It costs at most
/// one run of Dijkstra's algorithm from each point.
///
/// ```
/// use tda_mm::{MetricSpace, PointCloud, geodesic_distances};
///
/// let corner = PointCloud::from_rows([[0.0, 3.0], [0.0, 0.0], [4.0, 0.0]])?;
/// assert_eq!(geodesic_distances(&corner, 4.5)?.distance(0, 2), 7.0);
/// # Ok::<(), tda_mm::Error>(())
/// ```
pub fn geodesic_distances(space: &dyn MetricSpace, step: f64) -> Result<DistanceMatrix> {
    require(step >= 0.0, "longest step", step, "at least 0")?;
    check_count(space.len(), DistanceMatrix::MAX_LEN)?;
    let graph = Graph::new(space, step);
    DistanceMatrix::from_rows(space.len(), |mut rows| {
        let mut rows: Vec<_> =
            graph.by_patches().into_iter().map(|i| std::mem::take(&mut rows[i])).collect();
        rows.par_chunks_mut(SOURCES).for_each(|rows| {
            let lengths = graph.shortest_paths(rows.iter().map(|row| row.len()));
            for (lane, row) in rows.iter_mut().enumerate() {
                row.iter_mut().zip(&lengths).for_each(|(slot, lengths)| *slot = lengths.0[lane]);
            }
        });
    })
}
