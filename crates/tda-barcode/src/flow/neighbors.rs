//! Maximum flows along the entries of a table that lie within a radius, by breadth-first searches.

use tda_base::bits::ones;
use tda_base::simd::dispatch;

use super::Plan;
use crate::DistanceTable;

/// For each row, the set of columns within a radius.
pub(crate) struct Neighbors {
    sets: Vec<u64>,
    words: usize,
    pub(crate) longest: f64,
    pub(crate) shortest_left_out: f64,
}

impl Neighbors {
    pub(crate) fn within(table: &DistanceTable, radius: f64) -> Self {
        dispatch(
            #[inline(always)]
            || Self::collect(table, radius),
        )
    }

    /// Grows `plan` to a maximum flow.
    pub(crate) fn saturate(&self, plan: &mut Plan) {
        dispatch(
            #[inline(always)]
            || self.augment_all(plan),
        );
    }

    #[inline(always)]
    fn collect(table: &DistanceTable, radius: f64) -> Self {
        let words = table.columns.div_ceil(64);
        let mut sets = vec![0; table.rows * words];
        // Distances are ordered as their bits are, and integer extremes vectorize.
        let (radius, mut longest, mut shortest) = (radius.to_bits(), 0, f64::INFINITY.to_bits());
        for (row, set) in sets.chunks_mut(words).enumerate() {
            for (word, distances) in set.iter_mut().zip(table.row(row).chunks(64)) {
                for (bit, distance) in distances.iter().map(|d| d.to_bits()).enumerate() {
                    *word |= u64::from(distance <= radius) << bit;
                    longest = longest.max(if distance <= radius { distance } else { 0 });
                    shortest = shortest.min(if distance <= radius { u64::MAX } else { distance });
                }
            }
        }
        Self {
            sets,
            words,
            longest: f64::from_bits(longest),
            shortest_left_out: f64::from_bits(shortest),
        }
    }

    #[inline(always)]
    fn augment_all(&self, plan: &mut Plan) {
        let mut open = vec![0_u64; self.words];
        for (column, &demand) in plan.demand.iter().enumerate() {
            open[column / 64] |= u64::from(demand > 0.0) << (column % 64);
        }
        // What a failed search reached leads nowhere, so it stays seen.
        let (mut dead, mut seen) = (vec![0_u64; self.words], vec![0_u64; self.words]);
        let (mut queued, mut queue) = (vec![false; plan.supply.len()], Vec::new());
        for root in 0..plan.supply.len() {
            while plan.supply[root] > 0.0 && !queued[root] {
                seen.copy_from_slice(&dead);
                queued[root] = true;
                queue.push(root);
                if let Some(end) = self.search(plan, &open, &mut seen, &mut queued, &mut queue) {
                    plan.augment(root, end);
                    open[end / 64] ^= u64::from(plan.demand[end] == 0.0) << (end % 64);
                    queue.iter().for_each(|&row| queued[row] = false);
                } else {
                    dead.copy_from_slice(&seen);
                }
                queue.clear();
            }
        }
    }

    /// An `open` column that an alternating path reaches from the row in `queue`.
    #[inline(always)]
    fn search(
        &self,
        plan: &mut Plan,
        open: &[u64],
        seen: &mut [u64],
        queued: &mut [bool],
        queue: &mut Vec<usize>,
    ) -> Option<usize> {
        let set = |row: usize| &self.sets[row * self.words..][..self.words];
        let (mut checked, mut expanded) = (0, 0);
        loop {
            for &row in &queue[checked..] {
                if let Some(word) =
                    set(row).iter().zip(open).position(|(near, open)| near & open != 0)
                {
                    let end = 64 * word + (set(row)[word] & open[word]).trailing_zeros() as usize;
                    plan.row_before[end] = row;
                    return Some(end);
                }
            }
            let row = *queue.get(expanded)?;
            (checked, expanded) = (queue.len(), expanded + 1);
            for (word, (near, seen)) in set(row).iter().zip(&mut *seen).enumerate() {
                let new = near & !*seen;
                *seen |= near;
                for column in ones(new).map(|at| 64 * word + at) {
                    plan.row_before[column] = row;
                    for &(sender, _) in &plan.senders[column] {
                        if !std::mem::replace(&mut queued[sender], true) {
                            plan.column_before[sender] = column;
                            queue.push(sender);
                        }
                    }
                }
            }
        }
    }
}
