//! Edge collapse (Boissonnat and Pritam), which shrinks a flag filtration before cycles are sought.
//!
//! An edge is *dominated* by a common neighbour of its ends that is joined to all their other common
//! neighbours. Removing an edge that stays dominated from its entry on changes no homology. No edge
//! is delayed, so the cells and cycles of what is left are those of the whole filtration.

use tda_base::simd::dispatch;

use super::graph::Edge;
use crate::{Options, Result};

/// Larger graphs are left as they are, since the table of ranks is square.
const MOST_VERTICES: usize = 1 << 13;
const ABSENT: u32 = u32::MAX;

/// Removes dominated edges from a list in the order of entry, while that pays.
pub(super) fn collapse(
    vertex_count: usize,
    edges: &mut Vec<Edge>,
    options: &Options,
) -> Result<()> {
    if vertex_count > MOST_VERTICES {
        return Ok(());
    }
    let mut ranks = Ranks { len: vertex_count, table: vec![ABSENT; vertex_count * vertex_count] };
    (0..vertex_count as u32).for_each(|vertex| ranks.set(vertex, vertex, 0));
    edges.iter().zip(0..).for_each(|(edge, rank)| ranks.set(edge.tail, edge.head, rank));
    let (mut joins, mut candidates) = (vec![0; vertex_count], vec![0; vertex_count]);
    loop {
        let (before, task) = (edges.len(), options.progress.task("edges", edges.len()));
        for batch in edges.rchunks(256) {
            for &Edge { tail, head, .. } in batch.iter().rev() {
                if dispatch(
                    #[inline(always)]
                    || ranks.is_dominated(tail, head, &mut joins, &mut candidates),
                ) {
                    ranks.set(tail, head, ABSENT);
                }
            }
            task.advance(batch.len())?;
        }
        edges.retain(|edge| ranks.row(edge.tail)[edge.head as usize] != ABSENT);
        if 5 * (before - edges.len()) <= before {
            return Ok(());
        }
    }
}

/// For each two vertices, the place of their edge in the order.
struct Ranks {
    len: usize,
    table: Vec<u32>,
}

impl Ranks {
    #[inline(always)]
    fn row(&self, vertex: u32) -> &[u32] {
        &self.table[vertex as usize * self.len..][..self.len]
    }

    fn set(&mut self, u: u32, v: u32, rank: u32) {
        self.table[u as usize * self.len + v as usize] = rank;
        self.table[v as usize * self.len + u as usize] = rank;
    }

    /// Whether the edge is dominated at every rank from its own on. The slices are scratch space.
    #[inline(always)]
    fn is_dominated(&self, u: u32, v: u32, joins: &mut [u32], candidates: &mut [u32]) -> bool {
        // The rank at which each vertex joins the link.
        let ends = self.row(u).iter().zip(self.row(v));
        joins.iter_mut().zip(ends).for_each(|(joins, (&a, &b))| *joins = a.max(b));
        (joins[u as usize], joins[v as usize]) = (ABSENT, ABSENT);
        let mut now = self.row(u)[v as usize];
        while now != ABSENT {
            match self.next_threat(now, joins, candidates) {
                Some(later) => now = later,
                None => return false,
            }
        }
        true
    }

    /// The rank at which some vertex that dominates a link `now` ceases to, or `ABSENT` for never.
    #[inline(always)]
    fn next_threat(&self, now: u32, joins: &[u32], candidates: &mut [u32]) -> Option<u32> {
        candidates
            .iter_mut()
            .zip(joins)
            .for_each(|(candidate, &at)| *candidate = u32::from(at <= now));
        let mut apex = 0;
        loop {
            apex += candidates[apex..].iter().position(|&candidate| candidate == 1)?;
            let row = self.row(apex as u32).iter().zip(joins);
            let misses = row.map(|(&edge, &at)| if edge > at.max(now) { at } else { ABSENT });
            let first = misses.clone().fold(ABSENT, u32::min);
            if first > now {
                return Some(first);
            }
            // A vertex that this candidate misses rules out many others.
            let places = misses.zip(0..).map(|(at, x)| if at == first { x } else { ABSENT });
            for (candidate, &edge) in
                candidates.iter_mut().zip(self.row(places.fold(ABSENT, u32::min)))
            {
                *candidate &= u32::from(edge <= now);
            }
        }
    }
}
