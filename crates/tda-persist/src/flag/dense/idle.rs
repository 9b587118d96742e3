//! Finds the waiting edges whose links will be empty, without sorting or entering any.
//!
//! Only such an edge can join components or start a loop. So while no loop is alive, nothing
//! happens in degrees 0 and 1 at any other edge.

use std::ops::Range;

use rayon::prelude::*;
use tda_base::bits::ones;
use tda_base::simd::dispatch_masks;

use super::keys::{Keys, TILE, WAITING, place};
use super::values::Values;
use crate::flag::links::Links;

/// How many of a vertex's last neighbours, and of its first, try all its edges at once. The last
/// have the longest rows; the first face the right way if the points come sorted.
const SWEEPS: [usize; 2] = [8, 3];
/// The rows that one thread takes at a time.
const ROWS: usize = 320;

/// Those edges with keys up to `last`, packed, unless finding them takes longer than entering all.
pub(super) fn lone_edges(
    keys: &Keys,
    links: &Links,
    values: &Values,
    last: u32,
) -> Option<Vec<f64>> {
    let part = |first: usize| {
        lone_in_rows(first.max(1)..keys.vertex_count.min(first + ROWS), keys, links, values, last)
    };
    if keys.vertex_count <= 2 * ROWS {
        return lone_in_rows(1..keys.vertex_count, keys, links, values, last);
    }
    let parts =
        (0..keys.vertex_count).into_par_iter().step_by(ROWS).rev().with_max_len(1).map(part);
    Some(parts.collect::<Option<Vec<_>>>()?.into_iter().rev().flatten().collect())
}

fn lone_in_rows(
    rows: Range<usize>,
    keys: &Keys,
    links: &Links,
    values: &Values,
    last: u32,
) -> Option<Vec<f64>> {
    let (mut lone, mut unsettled) = (Vec::new(), Vec::new());
    let mut open = vec![0; keys.vertex_count.next_multiple_of(64)];
    let mut budget = 4 * rows.len() * keys.vertex_count;
    for u in rows {
        let words = || links.neighborhood(u).iter().enumerate();
        let neighbors =
            || words().flat_map(|(index, &word)| ones(word).map(move |at| 64 * index + at));
        let backwards = words().rev().flat_map(|(index, &word)| {
            ones(word.reverse_bits()).map(move |at| 64 * index + 63 - at)
        });
        dispatch_masks(
            #[inline(always)]
            |masks| {
                open[..keys.row(u).len()].copy_from_slice(keys.row(u));
                for w in backwards.take(SWEEPS[0]).chain(neighbors().take(SWEEPS[1])) {
                    sweep(&mut open[..keys.row(u).len()], &keys.row(w)[..w]);
                }
                unsettled.clear();
                for (index, group) in
                    open[..u.next_multiple_of(64)].as_chunks().0.iter().enumerate()
                {
                    let marks = masks.within(group, WAITING..=last);
                    if marks != 0 {
                        unsettled.extend(ones(marks).map(|at| 64 * index + at));
                    }
                }
            },
        );
        let mut witness = 0;
        for &v in &unsettled {
            let key = open[v];
            let earlier = |a: usize, b: usize| {
                let order = |a, b| (values.of(a as u32, b as u32), place(a, b));
                let other = keys.slots[place(a, b)];
                other < key || (other == key && order(a, b) < order(u, v))
            };
            let mut in_link = |&w: &usize| {
                budget = budget.saturating_sub(1);
                w != u && w != v && earlier(v, w) && earlier(u, w)
            };
            let likely =
                Some(witness).filter(&mut in_link).or_else(|| neighbors().find(&mut in_link));
            match likely.or_else(|| (0..keys.vertex_count).find(in_link)) {
                Some(w) => witness = w,
                None => lone.push(Keys::pack(key, place(u, v))),
            }
            if budget == 0 {
                return None;
            }
        }
    }
    Some(lone)
}

/// Clears each edge uv for which a neighbour of u, with this row, is closer to v than u is.
#[inline(always)]
fn sweep(open: &mut [u32], row: &[u32]) {
    let len = open.len().min(row.len() / TILE * TILE);
    for (open, &key) in open[..len].iter_mut().zip(row) {
        *open = if key < *open { 0 } else { *open };
    }
}
