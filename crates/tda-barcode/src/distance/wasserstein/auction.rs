//! Assignment by a forward and reverse auction with ε-scaling, for large barcodes.
//!
//! Duals may add up to ε more than a cost. A phase ends when every bar is settled, and the matching
//! is then within ε a bar of the best. The diagonal is never bid for.

use std::collections::VecDeque;

use tda_base::simd::dispatch;

use super::cost::{Cost, Kernel};
use super::side::Side;
use crate::Bar;
use crate::distance::matching::NONE;
use crate::distance::tree::{BarTree, Values};

/// By how much ε shrinks from one phase to the next.
const SHRINK: f64 = 5.0;
/// An ε this far below the duals would be lost in their rounding.
const RESOLUTION: f64 = 16.0 * f64::EPSILON;

/// One side, with what others need to bid for its bars.
pub(super) struct Market<'a> {
    bars: &'a [Bar],
    tree: BarTree,
    side: &'a mut Side,
}

/// Finds a matching that provably costs at most `1 + slack` times the least. It leaves feasible
/// duals, which may fall short of the costs between partners.
///
/// Stops early and returns false on finding that the costs are too small for their scale.
pub(super) fn solve(
    rows: &mut Market,
    columns: &mut Market,
    slack: f64,
    kernel: impl Kernel,
) -> bool {
    let mut epsilon = rows.side.exits[0].max(columns.side.exits[0]) / SHRINK;
    columns.side.duals[..columns.bars.len()].fill(0.0);
    loop {
        rows.tighten(columns, kernel);
        let duals = [&*rows, &*columns]
            .into_iter()
            .flat_map(|market| &market.side.duals[..market.bars.len()]);
        let (lower_bound, total) =
            (duals.clone().sum::<f64>(), total_cost(rows.side, columns.side, kernel));
        let largest =
            duals.fold(total / rows.bars.len() as f64, |largest, dual| largest.max(dual.abs()));
        if total < 0.5 * Cost::LEAST_TOTAL {
            return false;
        }
        if total <= (1.0 + slack.max(RESOLUTION)) * lower_bound.max(0.0)
            || epsilon < RESOLUTION * largest
        {
            return true;
        }
        release(rows.side, columns.side, epsilon, kernel);
        rows.bid(columns, epsilon, kernel);
        columns.bid(rows, epsilon, kernel);
        epsilon /= SHRINK;
    }
}

/// Parts the partners whose duals fall more than `epsilon` short, and makes up the rest.
pub(super) fn release(rows: &mut Side, columns: &mut Side, epsilon: f64, kernel: impl Kernel) {
    for row in 0..rows.len() {
        let column = rows.partners[row];
        if column != NONE {
            let paid = rows.cost(row, columns, column, kernel) - columns.duals[column];
            if paid > (rows.duals[row] + epsilon).min(rows.exits[row]) {
                (rows.partners[row], columns.partners[column]) = (NONE, NONE);
            } else {
                rows.duals[row] = paid;
            }
        }
    }
}

fn total_cost(rows: &Side, columns: &Side, kernel: impl Kernel) -> f64 {
    let of_row = |row: usize| match rows.partners[row] {
        NONE => rows.exits[row],
        column => rows.cost(row, columns, column, kernel),
    };
    let alone = columns.exits.iter().zip(&columns.partners).filter(|entry| *entry.1 == NONE);
    (0..rows.len()).map(of_row).chain(alone.map(|entry| *entry.0)).sum()
}

impl<'a> Market<'a> {
    pub(super) fn new(bars: &'a [Bar], side: &'a mut Side) -> Self {
        Self { bars, tree: BarTree::new(bars), side }
    }

    fn prices(&self) -> Values {
        self.tree.values(|bar| -self.side.duals[bar])
    }

    /// Gives each bar the largest dual that is feasible without ε.
    fn tighten(&mut self, other: &Market, kernel: impl Kernel) {
        let (prices, side) = (other.prices(), &mut *self.side);
        dispatch(
            #[inline(always)]
            || {
                for bar in self.tree.bars_by_place() {
                    let mut best = side.exits[bar];
                    if side.partners[bar] != NONE {
                        let partner = side.partners[bar];
                        best = best.min(
                            side.cost(bar, other.side, partner, kernel) - other.side.duals[partner],
                        );
                    }
                    other.tree.search(
                        self.bars[bar],
                        &prices,
                        best,
                        |x, y, price| kernel(x, y) + price,
                        |_, price| {
                            best = price;
                            price
                        },
                    );
                    side.duals[bar] = best;
                }
            },
        );
    }

    /// Lets bars bid until all are settled.
    fn bid(&mut self, other: &mut Market, epsilon: f64, kernel: impl Kernel) {
        let (mut prices, side) = (other.prices(), &mut *self.side);
        let mut queue: VecDeque<usize> =
            self.tree.bars_by_place().filter(|&bar| side.is_unsettled(bar)).collect();
        dispatch(
            #[inline(always)]
            || {
                while let Some(bar) = queue.pop_front() {
                    let (mut partner, mut best, mut second) =
                        (NONE, side.exits[bar], side.exits[bar]);
                    other.tree.search(
                        self.bars[bar],
                        &prices,
                        second,
                        |x, y, price| kernel(x, y) + price,
                        |candidate, price| {
                            if price < best {
                                (partner, best, second) = (candidate, price, best);
                            } else {
                                second = price;
                            }
                            second
                        },
                    );
                    side.duals[bar] = (second + epsilon).min(side.exits[bar]);
                    if partner == NONE {
                        continue;
                    }
                    let dual = &mut other.side.duals[partner];
                    *dual = (*dual - (side.duals[bar] - best)).min(dual.next_down());
                    other.tree.set(&mut prices, partner, -*dual);
                    side.partners[bar] = partner;
                    let outbid = std::mem::replace(&mut other.side.partners[partner], bar);
                    if outbid != NONE {
                        side.partners[outbid] = NONE;
                        queue.push_back(outbid);
                    }
                }
            },
        );
    }
}
