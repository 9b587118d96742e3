//! Distances listed for some pairs only.

use super::matrix::{check_symmetry, checked_distance};
use super::{MOST_POINTS, MetricSpace};
use crate::error::{Result, check_count, check_index};

/// Distances for the listed pairs; every other pair is infinitely far apart.
///
/// Memory is 16 bytes a pair, and a distance is found by binary search.
///
/// ```
/// use tda_mm::{MetricSpace, SparseDistances};
///
/// let path = SparseDistances::new(3, [(0, 1, 0.5), (2, 1, 0.0)])?;
/// assert_eq!((path.distance(1, 2), path.distance(0, 2)), (0.0, f64::INFINITY));
/// # Ok::<(), tda_mm::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct SparseDistances {
    len: usize,
    /// Sorted by pair, with the larger point first.
    edges: Vec<((u32, u32), f64)>,
}

impl SparseDistances {
    /// Takes `(i, j, distance)` in any order. A pair may be listed again, either way round, if the
    /// distances agree to a relative 1e-3; its first listing with `i > j` is then the one kept.
    /// A point may be listed with itself at distance zero.
    pub fn new(
        len: usize,
        triplets: impl IntoIterator<Item = (usize, usize, f64)>,
    ) -> Result<Self> {
        check_count(len, MOST_POINTS)?;
        let (mut edges, mut upper) = (Vec::new(), Vec::new());
        for (i, j, value) in triplets {
            check_index(i.max(j), len)?;
            let edge = ((i.max(j) as u32, i.min(j) as u32), checked_distance(i, j, value)?);
            if i != j {
                if i > j { &mut edges } else { &mut upper }.push(edge);
            }
        }
        edges.append(&mut upper);
        edges.sort_by_key(|&((i, j), _)| u64::from(i) << 32 | u64::from(j));
        for listings in edges.chunk_by(|a, b| a.0 == b.0) {
            let ((i, j), kept) = listings[0];
            for &(_, again) in &listings[1..] {
                check_symmetry(i as usize, j as usize, kept, again)?;
            }
        }
        edges.dedup_by_key(|edge| edge.0);
        edges.retain(|edge| edge.1 < f64::INFINITY);
        Ok(Self { len, edges })
    }
}

impl MetricSpace for SparseDistances {
    fn len(&self) -> usize {
        self.len
    }

    fn distance(&self, i: usize, j: usize) -> f64 {
        let pair = (i.max(j) as u32, i.min(j) as u32);
        match self.edges.binary_search_by_key(&pair, |edge| edge.0) {
            Ok(at) => self.edges[at].1,
            Err(_) if i == j => 0.0,
            Err(_) => f64::INFINITY,
        }
    }

    fn pairs_within(&self, radius: f64, visit: &mut dyn FnMut(usize, usize, f64)) {
        for &((i, j), distance) in self.edges.iter().filter(|edge| edge.1 <= radius) {
            visit(i as usize, j as usize, distance);
        }
    }
}
