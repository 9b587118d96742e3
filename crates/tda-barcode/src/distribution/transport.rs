//! The Wasserstein distance between distributions, by successive shortest paths.

use tda_base::Task;
use tda_base::simd::dispatch;

use super::BarcodeDistribution;
use crate::distance::scale::{Fit, at_fitting_scale};
use crate::error::require_order;
use crate::error::zeros;
use crate::float::{norm, power, root};
use crate::flow::Plan;
use crate::{DistanceOptions, Result, cross_distances};

/// Costs between these bounds can be added up with no overflow or underflow that matters.
const SAFE_COSTS: [f64; 2] = [1e-200, 1e200];

impl BarcodeDistribution {
    /// The exact Wasserstein distance of the given `order` p ≥ 1 between two distributions: the
    /// least, over couplings, of the p-th root of the mean p-th power of the distance.
    ///
    /// It holds the [`cross_distances`] twice, and takes at worst cubic time in the barcodes.
    ///
    /// ```
    /// use tda_barcode::{Barcode, BarcodeDistribution, DistanceOptions};
    ///
    /// let (hole, none) = (Barcode::from_pairs(1, [(0.0, 8.0)])?, Barcode::new(1, vec![]));
    /// let observed = BarcodeDistribution::weighted(vec![hole.clone(), none], vec![3.0, 1.0])?;
    /// let reference = BarcodeDistribution::uniform(vec![hole])?;
    /// assert_eq!(observed.wasserstein(&reference, 1.0, &DistanceOptions::default())?, 1.0);
    /// # Ok::<(), tda_barcode::Error>(())
    /// ```
    pub fn wasserstein(&self, other: &Self, order: f64, options: &DistanceOptions) -> Result<f64> {
        require_order(order)?;
        let table = cross_distances(&self.barcodes, &other.barcodes, options)?;
        let farthest =
            table.values.iter().filter(|d| d.is_finite()).fold(f64::MIN_POSITIVE, |m, &d| m.max(d));
        let (mut costs, mut outcome) = (zeros(table.rows, table.columns)?, Ok(()));
        let distance = at_fitting_scale(farthest, |scale| {
            for (cost, distance) in costs.iter_mut().zip(&table.values) {
                let scaled = power(distance / scale, order);
                *cost = if scaled > SAFE_COSTS[1] { f64::INFINITY } else { scaled };
            }
            let (mut plan, task) = (
                Plan::coupling(&self.masses, &other.masses),
                options.progress.task("barcodes moved", table.rows),
            );
            outcome = dispatch(
                #[inline(always)]
                || cheapest(&costs, &mut plan, &task),
            );
            if outcome.is_err() || plan.unsent() > 0.0 {
                let certain = outcome.is_err() || scale == farthest;
                return (f64::INFINITY, if certain { Fit::Good } else { Fit::TooSmall });
            }
            let mut moves = Vec::new();
            for (column, senders) in plan.senders.iter().enumerate() {
                let length = |&(row, mass): &(usize, f64)| {
                    table.get(row, column) * root(mass / plan.total, order)
                };
                moves.extend(senders.iter().map(length));
            }
            let distance = norm(moves.iter().copied(), order);
            let underflows = distance > 0.0 && power(distance / scale, order) < SAFE_COSTS[0];
            (distance, if underflows { Fit::TooLarge } else { Fit::Good })
        });
        outcome.map(|()| distance)
    }
}

/// Sends all the mass that can go at a finite cost, as cheaply as possible.
#[inline(always)]
fn cheapest(costs: &[f64], plan: &mut Plan, task: &Task) -> Result<()> {
    let (rows, columns) = (plan.supply.len(), plan.demand.len());
    let (mut row_duals, mut duals) = (vec![0.0; rows], vec![0.0; columns]);
    let (mut distances, mut scanned) = (vec![0.0; columns], vec![false; rows]);
    let (mut reached_rows, mut settled) = (Vec::new(), Vec::new());
    for root in 0..rows {
        let mut stuck = false;
        while plan.supply[root] > 0.0 && !stuck {
            distances.fill(f64::INFINITY);
            scanned[root] = true;
            reached_rows.push((root, 0.0));
            let (mut next, mut length) = (0, 0.0);
            let end = loop {
                for &(row, distance) in &reached_rows[next..] {
                    let offset = distance - row_duals[row];
                    let offers = costs[row * columns..][..columns].iter().zip(&duals);
                    for ((cost, dual), (known, before)) in
                        offers.zip(distances.iter_mut().zip(&mut plan.row_before))
                    {
                        let offer = cost - dual + offset;
                        (*known, *before) =
                            if offer < *known { (offer, row) } else { (*known, *before) };
                    }
                }
                next = reached_rows.len();
                let Some(column) = nearest(&distances, &plan.demand) else { break None };
                length = std::mem::replace(&mut distances[column], f64::INFINITY);
                if plan.demand[column] > 0.0 {
                    break Some(column);
                }
                // A dual of minus infinity hides a settled column from later offers.
                settled.push((
                    column,
                    std::mem::replace(&mut duals[column], f64::NEG_INFINITY),
                    length,
                ));
                for &(sender, _) in &plan.senders[column] {
                    if !std::mem::replace(&mut scanned[sender], true) {
                        plan.column_before[sender] = column;
                        reached_rows.push((sender, length));
                    }
                }
            };
            for (column, dual, distance) in settled.drain(..) {
                duals[column] = dual - (length - distance);
            }
            for (row, distance) in reached_rows.drain(..) {
                row_duals[row] += length - distance;
                scanned[row] = false;
            }
            match end {
                Some(end) => plan.augment(root, end),
                None => stuck = true,
            }
        }
        task.advance(1)?;
    }
    Ok(())
}

/// The column at the least finite distance. Among ties, one with demand ends the search soonest.
#[inline(always)]
fn nearest(distances: &[f64], demand: &[f64]) -> Option<usize> {
    // Integer keys vectorize: the bits of a distance that is not negative, then the tie-break.
    let key = |(distance, demand): (&f64, &f64)| {
        ((distance.to_bits() as i64).max(0) as u64) << 1 | u64::from(*demand == 0.0)
    };
    let least = distances.iter().zip(demand).map(key).fold(u64::MAX, u64::min);
    let place = |(column, entry)| if key(entry) == least { column } else { usize::MAX };
    let column = distances.iter().zip(demand).enumerate().map(place).fold(usize::MAX, usize::min);
    distances[column].is_finite().then_some(column)
}
