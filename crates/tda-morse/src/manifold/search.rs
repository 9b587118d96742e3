//! Neighbour search under a geodesic distance.

use rayon::prelude::*;
use tda_mm::{KdTree, Neighbor, PointCloud};

use crate::Result;

/// Neighbour search among fixed points of a manifold, by its geodesic distance.
///
/// ```
/// use tda_mm::PointCloud;
/// use tda_morse::manifold::{Flat, Manifold};
///
/// let (circle, points) = (Flat::circle(8.0)?, PointCloud::new(1, vec![1.0, 5.0])?);
/// let nearest = circle.search(&points)?.k_nearest(&[7.5], 1)[0];
/// assert_eq!((nearest.index, nearest.distance), (0, 1.5));
/// # Ok::<(), tda_morse::Error>(())
/// ```
pub trait Search: Sync {
    /// Every point at most `radius` from `point`, in any fixed order.
    fn within(&self, point: &[f64], radius: f64) -> Vec<Neighbor>;

    /// The `k` nearest points, nearest first, or all that can be reached if there are fewer.
    fn k_nearest(&self, point: &[f64], k: usize) -> Vec<Neighbor>;

    /// Visits the indices and distances of batches that hold each point [`within`](Self::within) the
    /// radius once. They may hold others, at any distance beyond it. Override it for speed only.
    fn batches_within(&self, point: &[f64], radius: f64, visit: &mut dyn FnMut(&[u32], &[f64])) {
        let found = self.within(point, radius);
        let (indices, distances): (Vec<_>, Vec<_>) =
            found.iter().map(|n| (n.index as u32, n.distance)).unzip();
        visit(&indices, &distances);
    }

    /// For each of the indexed `points`, the nearest other one, or else itself at an infinite
    /// distance. Override it for speed only.
    fn nearest_others(&self, points: &PointCloud) -> Vec<Neighbor> {
        let other = |(index, point)| {
            let found = self.k_nearest(point, 2).into_iter().find(|found| found.index != index);
            found.unwrap_or(Neighbor { index, distance: f64::INFINITY })
        };
        points.coords().par_chunks(points.dim()).enumerate().map(other).collect()
    }
}

/// Where the straight line is the geodesic.
impl Search for KdTree {
    fn within(&self, point: &[f64], radius: f64) -> Vec<Neighbor> {
        KdTree::within(self, point, radius)
    }

    fn k_nearest(&self, point: &[f64], k: usize) -> Vec<Neighbor> {
        KdTree::k_nearest(self, point, k)
    }

    fn batches_within(&self, point: &[f64], radius: f64, visit: &mut dyn FnMut(&[u32], &[f64])) {
        KdTree::batches_within(self, point, radius, |indices, distances| visit(indices, distances));
    }

    fn nearest_others(&self, _: &PointCloud) -> Vec<Neighbor> {
        KdTree::nearest_others(self)
    }
}

/// A search that finds candidates by straight lines, which after `embed` never exceed `distance`.
pub(super) fn by_chords<'a>(
    points: &'a PointCloud,
    embed: impl Fn(&[f64]) -> Vec<f64> + Sync + 'a,
    distance: impl Fn(&[f64], &[f64]) -> f64 + Sync + 'a,
) -> Result<Box<dyn Search + 'a>> {
    let tree = KdTree::new(&PointCloud::from_rows(points.points().map(&embed))?);
    Ok(Box::new(Chords { points, tree, embed, distance }))
}

struct Chords<'a, E, D> {
    points: &'a PointCloud,
    tree: KdTree,
    embed: E,
    distance: D,
}

impl<E, D: Fn(&[f64], &[f64]) -> f64> Chords<'_, E, D> {
    fn measured(&self, point: &[f64], mut found: Vec<Neighbor>) -> Vec<Neighbor> {
        found
            .iter_mut()
            .for_each(|n| n.distance = (self.distance)(point, self.points.point(n.index)));
        found
    }
}

impl<E, D> Search for Chords<'_, E, D>
where
    E: Fn(&[f64]) -> Vec<f64> + Sync,
    D: Fn(&[f64], &[f64]) -> f64 + Sync,
{
    fn within(&self, point: &[f64], radius: f64) -> Vec<Neighbor> {
        let embedded = (self.embed)(point);
        // Rounding can make a short chord longer than its arc.
        let reach = radius + 1e-14 * (radius + super::norm(&embedded));
        let mut found = self.measured(point, self.tree.within(&embedded, reach));
        found.retain(|neighbor| neighbor.distance <= radius);
        found
    }

    fn k_nearest(&self, point: &[f64], k: usize) -> Vec<Neighbor> {
        let embedded = (self.embed)(point);
        let mut candidates = k + 1;
        loop {
            let by_chord = self.tree.k_nearest(&embedded, candidates);
            let unseen = by_chord.get(candidates - 1).map_or(f64::INFINITY, |last| last.distance);
            let mut found = self.measured(point, by_chord);
            found.sort_by(|a, b| a.distance.total_cmp(&b.distance));
            found.truncate(k);
            if found.last().is_none_or(|last| last.distance <= unseen) {
                return found;
            }
            candidates *= 2;
        }
    }
}
