//! The Prohorov distance, by maximum flows.
//!
//! Let u(r) be the mass that cannot be coupled within distance r. It falls as r grows, and the
//! distance is the least max(r, u(r)). Any r and its u(r) bracket the distance, so few probes do.

use tda_base::simd::dispatch;

use super::BarcodeDistribution;
use super::plan::Plan;
use crate::{DistanceOptions, DistanceTable, Result, cross_distances};

impl BarcodeDistribution {
    /// The exact Prohorov distance: the least ε such that some coupling has mass at most ε on pairs
    /// more than ε apart. It is at most 1, and is not proportional to the scale of the bars.
    ///
    /// From a distribution of subsample barcodes to a reference, this is the homological distance
    /// HD (Blumberg et al., Definition 6.2). Time and memory are mostly those of the
    /// [`cross_distances`].
    ///
    /// ```
    /// use tda_barcode::{Barcode, BarcodeDistribution, DistanceOptions};
    ///
    /// let (hole, none) = (Barcode::from_pairs(1, [(0.0, 9.0)])?, Barcode::new(1, vec![]));
    /// let observed = BarcodeDistribution::weighted(vec![hole.clone(), none], vec![3.0, 1.0])?;
    /// let reference = BarcodeDistribution::uniform(vec![hole])?;
    /// assert_eq!(observed.prohorov(&reference, &DistanceOptions::default())?, 0.25);
    /// # Ok::<(), tda_barcode::Error>(())
    /// ```
    pub fn prohorov(&self, other: &Self, options: &DistanceOptions) -> Result<f64> {
        let table = cross_distances(&self.barcodes, &other.barcodes, options)?;
        let mut start = Plan::new(self, other);
        let (mut low, mut high) = (0.0_f64, 1.0_f64);
        while low < high {
            options.progress.task("flows", 1).advance(0)?;
            let radius = low.midpoint(high).min(high.next_down());
            let graph = dispatch(
                #[inline(always)]
                || Neighbors::within(&table, radius),
            );
            let mut plan = start.clone();
            dispatch(
                #[inline(always)]
                || graph.saturate(&mut plan),
            );
            let unsent = plan.unsent();
            low = low.max(unsent.min(graph.shortest_left_out));
            high = high.min(unsent.max(graph.longest));
            if unsent > radius {
                start = plan;
            }
        }
        Ok(high)
    }
}

/// For each row, the set of columns within a radius.
struct Neighbors {
    sets: Vec<u64>,
    words: usize,
    longest: f64,
    shortest_left_out: f64,
}

impl Neighbors {
    #[inline(always)]
    fn within(table: &DistanceTable, radius: f64) -> Self {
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

    /// Grows `plan` to a maximum flow by breadth-first searches.
    #[inline(always)]
    fn saturate(&self, plan: &mut Plan) {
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
                let mut new = near & !*seen;
                *seen |= near;
                while new != 0 {
                    let column = 64 * word + new.trailing_zeros() as usize;
                    new &= new - 1;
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
