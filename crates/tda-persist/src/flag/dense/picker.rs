//! Picks the waiting edges in a range of keys, and sorts them exactly.

use std::ops::RangeInclusive;

use tda_base::bits::ones;
use tda_base::simd::{dispatch, dispatch_masks};
use tda_base::sort::Sorter;

use super::keys::Keys;
use super::values::Values;

#[derive(Default)]
pub(super) struct Picker {
    /// A bit for each slot that is picked.
    picks: Vec<u64>,
    ties: Vec<(f64, f64)>,
    sorter: Sorter<f64>,
}

impl Picker {
    /// Picks the edges with keys in a range that is not empty, and counts them.
    pub(super) fn pick(&mut self, keys: &Keys, range: RangeInclusive<u32>) -> usize {
        let groups = keys.slots.as_chunks::<64>().0;
        self.picks.resize(groups.len(), 0);
        dispatch_masks(
            #[inline(always)]
            |masks| {
                let mut count = 0;
                for (picks, group) in self.picks.iter_mut().zip(groups) {
                    *picks = masks.within(group, range.clone());
                    count += picks.count_ones() as usize;
                }
                count
            },
        )
    }

    pub(super) fn places(&self) -> impl Iterator<Item = usize> {
        let groups = (0..).step_by(64).zip(&self.picks);
        groups.flat_map(|(start, &picks)| ones(picks).map(move |at| start + at))
    }

    /// Writes the picked edges to `edges`, which is as long as they are many, packed and sorted.
    pub(super) fn take(&mut self, edges: &mut [f64], keys: &Keys, values: &Values) {
        dispatch(
            #[inline(always)]
            || {
                let mut slots = &mut *edges;
                let groups = self.picks.iter().zip(keys.slots.as_chunks::<64>().0);
                for (index, (&picks, group)) in groups.enumerate() {
                    let own;
                    (own, slots) = slots.split_at_mut(picks.count_ones() as usize);
                    for (slot, at) in own.iter_mut().zip(ones(picks)) {
                        *slot = Keys::pack(group[at % 64], 64 * index + at);
                    }
                }
            },
        );
        self.sort(edges, keys, values);
    }

    /// Sorts packed edges by value, and then by place.
    pub(super) fn sort(&mut self, mut edges: &mut [f64], keys: &Keys, values: &Values) {
        self.sorter.sort(edges, |&packed| packed);
        let same_key = |a: &f64, b: &f64| keys.unpack(*a).1 == keys.unpack(*b).1;
        while !keys.exact
            && let Some(start) = first_tie(edges, same_key)
        {
            let len =
                edges[start..].iter().take_while(|edge| same_key(&edges[start], edge)).count();
            let run;
            (run, edges) = edges[start..].split_at_mut(len);
            self.ties.extend(run.iter().map(|&packed| (keys.value(packed, values) + 0.0, packed)));
            self.ties.sort_by(|a, b| a.0.total_cmp(&b.0));
            run.iter_mut().zip(self.ties.drain(..)).for_each(|(edge, tie)| *edge = tie.1);
        }
    }
}

/// The first place at which an edge and the next are the `same`.
fn first_tie(edges: &[f64], same: impl Fn(&f64, &f64) -> bool) -> Option<usize> {
    const STRETCH: usize = 32;
    let mut start = 0;
    dispatch(
        #[inline(always)]
        || {
            while let Some(next) = edges[start..].first_chunk::<{ STRETCH + 1 }>()
                && !(0..STRETCH).fold(false, |any, at| any | same(&next[at], &next[at + 1]))
            {
                start += STRETCH;
            }
        },
    );
    edges[start..].windows(2).position(|pair| same(&pair[0], &pair[1])).map(|at| start + at)
}

#[test]
fn a_lone_tie_is_found_at_any_place() {
    for tie in 0..=100 {
        let edges = Vec::from_iter((0..=100).map(|at| (at - usize::from(at > tie)) as f64));
        assert_eq!(first_tie(&edges, f64::eq), (tie < 100).then_some(tie));
    }
}
