//! Searches that answer in bulk, for callers with millions of neighbours to sum.

use rayon::prelude::*;
use tda_base::simd::dispatch;

use super::{KdTree, LANES, Neighbor, lanes_within};

impl KdTree {
    /// Visits the indices and distances of small batches of points. Together they hold every point
    /// at most `radius` from `point`, once, and some that are farther.
    ///
    /// ```
    /// let tree = tda_mm::KdTree::new(&tda_mm::PointCloud::new(1, vec![0.0, 0.5, 4.0])?);
    /// let mut tent = 0.0;
    /// tree.batches_within(&[0.0], 1.0, |_, distances| {
    ///     tent += distances.iter().map(|d| (1.0 - d).max(0.0)).sum::<f64>();
    /// });
    /// assert_eq!(tent, 1.5);
    /// # Ok::<(), tda_mm::Error>(())
    /// ```
    #[inline]
    pub fn batches_within(
        &self,
        point: &[f64],
        radius: f64,
        mut visit: impl FnMut(&[u32], &mut [f64]),
    ) {
        let (point, metric) = (self.embed(point), self.leaves.metric);
        let bound = metric.key_bound(radius);
        dispatch(
            #[inline(always)]
            || {
                self.search(
                    &point,
                    bound,
                    #[inline(always)]
                    |indices, keys| {
                        let (mut distances, count) = (*keys, indices.len().min(LANES));
                        if lanes_within(keys, bound, count).next().is_some() {
                            metric.to_distances(&mut distances);
                            visit(&indices[..count], &mut distances[..count]);
                        }
                        bound
                    },
                )
            },
        );
    }

    /// For each point, the nearest other one. A lone point gets itself, infinitely far away.
    ///
    /// ```
    /// let tree = tda_mm::KdTree::new(&tda_mm::PointCloud::new(1, vec![0.0, 5.0, 4.0])?);
    /// assert!(tree.nearest_others().iter().map(|other| other.index).eq([2, 2, 1]));
    /// # Ok::<(), tda_mm::Error>(())
    /// ```
    pub fn nearest_others(&self) -> Vec<Neighbor> {
        let of_leaf = |own: usize| {
            let mut nearest: [_; LANES] =
                std::array::from_fn(|lane| (f64::INFINITY, own * LANES + lane));
            dispatch(
                #[inline(always)]
                || {
                    self.search_from(
                        self,
                        own,
                        [f64::INFINITY; LANES],
                        |_, _| true,
                        #[inline(always)]
                        |lane, leaf, keys| {
                            // Keys order as their bits do, which have a vector minimum.
                            let (itself, count) =
                                (if leaf == own { lane } else { LANES }, self.leaf(leaf).len());
                            let bits = |at: usize| {
                                if at != itself && at < count {
                                    keys[at].to_bits()
                                } else {
                                    f64::INFINITY.to_bits()
                                }
                            };
                            let least =
                                f64::from_bits((0..LANES).map(bits).fold(u64::MAX, u64::min));
                            if least < nearest[lane].0 {
                                let at = lanes_within(keys, least, count).find(|&at| at != itself);
                                nearest[lane] = (least, leaf * LANES + at.unwrap_or(0));
                            }
                            nearest[lane].0.next_down()
                        },
                    )
                },
            );
            nearest
        };
        let by_leaf: Vec<_> = (0..self.leaf_count()).into_par_iter().map(of_leaf).collect();
        let mut others = vec![Neighbor { index: 0, distance: 0.0 }; self.order.len()];
        for (&point, &(key, at)) in self.order.iter().zip(by_leaf.as_flattened()) {
            let distance = if key.is_finite() { self.leaves.metric.distance_of(key) } else { key };
            others[point as usize] = Neighbor { index: self.order[at] as usize, distance };
        }
        others
    }
}
