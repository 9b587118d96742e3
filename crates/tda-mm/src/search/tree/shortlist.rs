//! The nearest points that a search has met so far.

use super::{LANES, Neighbor, lanes_within};
use crate::Metric;

/// The `k` least keys offered. Candidates pile up and are cut back now and then, which costs less
/// than a heap.
pub(super) struct Shortlist {
    k: usize,
    bound: f64,
    /// Until the end `distance` holds keys, whose bits sort as they do.
    found: Vec<Neighbor>,
}

impl Shortlist {
    pub(super) fn new(k: usize) -> Self {
        Self { k, bound: f64::INFINITY, found: Vec::with_capacity(k + k / 2 + LANES) }
    }

    /// Takes a leaf's points and keys, and returns the greatest key that is still wanted.
    #[inline(always)]
    pub(super) fn offer(&mut self, indices: &[u32], keys: &[f64; LANES]) -> f64 {
        for lane in lanes_within(keys, self.bound, indices.len()) {
            self.found.push(Neighbor { index: indices[lane] as usize, distance: keys[lane] });
        }
        self.cut()
    }

    /// As [`offer`](Self::offer), for one point whose key is wanted.
    #[inline(always)]
    pub(super) fn add(&mut self, index: u32, key: f64) -> f64 {
        self.found.push(Neighbor { index: index as usize, distance: key });
        self.cut()
    }

    #[inline(always)]
    fn cut(&mut self) -> f64 {
        let Self { k, bound, found } = self;
        if found.len() >= if bound.is_finite() { *k + *k / 2 + 1 } else { *k } {
            let (_, last, _) = found.select_nth_unstable_by_key(*k - 1, |n| n.distance.to_bits());
            *bound = last.distance.next_down();
            found.truncate(*k);
        }
        *bound
    }

    pub(super) fn finish(mut self, metric: Metric) -> Vec<Neighbor> {
        self.found.sort_unstable_by_key(|n| n.distance.to_bits());
        self.found.truncate(self.k);
        self.found.iter_mut().for_each(|n| n.distance = metric.distance_of(n.distance));
        self.found
    }
}
