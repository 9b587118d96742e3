//! Shortest paths from several sources at once, one in each vector lane.
//!
//! Paths from neighbouring sources reach a vertex at about the same time, so one visit to it serves
//! most of them. That is why petgraph's search, which takes one source, is only the tests' judge.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use tda_base::Lists;
use tda_base::simd::dispatch;

use crate::MetricSpace;

pub(super) const SOURCES: usize = 16;

/// The length of a path from each source to one vertex.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Lengths(pub(super) [f64; SOURCES]);

pub(super) struct Graph {
    len: usize,
    edges: Lists<(u32, f64)>,
}

impl Graph {
    /// Joins the points that are at most `step` apart.
    pub(super) fn new(space: &dyn MetricSpace, step: f64) -> Self {
        let mut pairs = Vec::new();
        space.pairs_within(step, &mut |i, j, length| pairs.push((i as u32, j as u32, length)));
        let both_ways = pairs
            .iter()
            .flat_map(|&(i, j, length)| [(i as usize, (j, length)), (j as usize, (i, length))]);
        let mut edges = Lists::group(space.len(), both_ways);
        (0..space.len()).for_each(|i| edges.of_mut(i).sort_by_key(|edge| edge.1.to_bits()));
        Self { len: space.len(), edges }
    }

    /// Every vertex, in runs of [`SOURCES`] that mostly lie close together.
    pub(super) fn by_patches(&self) -> Vec<usize> {
        let (mut order, mut is_listed) = (Vec::with_capacity(self.len), vec![false; self.len]);
        // The neighbours of what is listed; the latest is the best place to go on from.
        let (mut border, mut expanded) = (Vec::from_iter(0..self.len), 0);
        while let Some(seed) = border.pop() {
            if !std::mem::replace(&mut is_listed[seed], true) {
                order.push(seed);
            }
            while let Some(&vertex) = order.get(expanded) {
                expanded += 1;
                for &(next, _) in self.edges.of(vertex).iter().take(SOURCES) {
                    if order.len().is_multiple_of(SOURCES) {
                        border.push(next as usize);
                    } else if !std::mem::replace(&mut is_listed[next as usize], true) {
                        order.push(next as usize);
                    }
                }
            }
        }
        order
    }

    /// The shortest paths to each vertex from up to [`SOURCES`] sources.
    ///
    /// A vertex waits by the least of its lengths that its neighbours have not heard of. That one is
    /// final when its turn comes, so it gets at most one turn for each source.
    pub(super) fn shortest_paths(&self, sources: impl Iterator<Item = usize>) -> Vec<Lengths> {
        const NEVER: u64 = u64::MAX;
        let mut lengths = vec![Lengths([f64::INFINITY; SOURCES]); self.len];
        // Lengths are ordered as their bits are.
        let (mut turns, mut waiting) = (vec![NEVER; self.len], BinaryHeap::new());
        for (lane, source) in sources.enumerate() {
            (lengths[source].0[lane], turns[source]) = (0.0, 0);
            waiting.push(Reverse((0, source)));
        }
        dispatch(
            #[inline(always)]
            || {
                while let Some(Reverse((turn, vertex))) = waiting.pop() {
                    if turns[vertex] != turn {
                        continue;
                    }
                    turns[vertex] = NEVER;
                    let here = lengths[vertex].0;
                    for &(next, step) in self.edges.of(vertex) {
                        let (next, mut least) = (next as usize, NEVER);
                        for (known, here) in lengths[next].0.iter_mut().zip(here) {
                            let (new, old) = ((here + step).to_bits(), known.to_bits());
                            least = least.min(if new < old { new } else { NEVER });
                            *known = f64::from_bits(new.min(old));
                        }
                        if least < turns[next] {
                            turns[next] = least;
                            waiting.push(Reverse((least, next)));
                        }
                    }
                }
            },
        );
        lengths
    }
}
