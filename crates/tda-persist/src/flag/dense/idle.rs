//! Finds the waiting edges whose links will be empty, without sorting or entering any.
//!
//! Only such an edge can join components or start a loop. So while no loop is alive, nothing
//! happens in degrees 0 and 1 at any other edge.

use tda_base::simd::dispatch;
use tda_complex::Flag;

use super::keys::{Keys, WAITING, place};
use crate::flag::links::Links;

/// How many neighbours of a vertex try all its edges at once.
const SWEEPS: usize = 12;

/// Those edges with keys up to `last`, packed, unless finding them takes longer than entering all.
pub(super) fn lone_edges(keys: &Keys, links: &Links, flag: &Flag, last: u32) -> Option<Vec<f64>> {
    let (mut lone, mut open, mut neighbors) = (Vec::new(), Vec::new(), Vec::new());
    let mut budget = 4 * keys.cells.len();
    for u in 1..keys.vertex_count {
        neighbors.clear();
        open.clear();
        dispatch(
            #[inline(always)]
            || {
                neighbors.extend(links.neighborhood(u).filter(|&w| w != u));
                open.extend(keys.row(u).iter().map(|&key| if key <= last { key } else { 0 }));
                // A neighbour w is in the link of uv if it is closer to v than u is.
                for &w in neighbors.iter().rev().step_by(neighbors.len().div_ceil(SWEEPS).max(1)) {
                    for (open, &key) in open.iter_mut().zip(&keys.row(w)[..w]) {
                        *open = if key < *open { 0 } else { *open };
                    }
                }
            },
        );
        let mut witness = 0;
        for (group, open) in open.chunks(32).enumerate() {
            if open.iter().fold(0, |any, key| any | key) < WAITING {
                continue;
            }
            for (v, &key) in (32 * group..).zip(open).filter(|&(_, &key)| key >= WAITING) {
                let earlier = |a: usize, b: usize| {
                    let order = |a, b| (flag.edge_value(a as u32, b as u32), place(a, b));
                    let other = keys.cells[place(a, b)];
                    other < key || (other == key && order(a, b) < order(u, v))
                };
                let mut tries = 0;
                let mut candidates = [witness]
                    .into_iter()
                    .chain(neighbors.iter().copied())
                    .chain(0..keys.vertex_count);
                let found = candidates.find(|&w| {
                    tries += 1;
                    w != u && w != v && earlier(u, w) && earlier(v, w)
                });
                budget = budget.checked_sub(tries)?;
                match found {
                    Some(w) => witness = w,
                    None => lone.push(Keys::pack(key, place(u, v))),
                }
            }
        }
    }
    Some(lone)
}
