//! Assignment by a forward and reverse auction with ε-scaling, for large barcodes.
//!
//! Every bar has a dual value, at most its cost of going to the diagonal. The duals of any two
//! bars add up to at most their cost plus ε, with equality to the cost for partners. A phase ends
//! when every bar has a partner or a dual that pays for the diagonal; the matching is then within ε
//! a bar of the best. The two barcodes play the same part, and the diagonal is never bid for.

use std::collections::VecDeque;

use tda_base::simd::dispatch;

use super::cost::Cost;
use crate::Bar;
use crate::distance::lanes::{Lanes, lanes};
use crate::distance::matching::NONE;
use crate::distance::tree::{BarTree, Values};

/// By how much ε shrinks from one phase to the next.
const SHRINK: f64 = 5.0;
/// An ε this far below the duals would be lost in their rounding.
const RESOLUTION: f64 = 16.0 * f64::EPSILON;

struct Side<'a> {
    bars: &'a [Bar],
    tree: BarTree,
    exits: Vec<f64>,
    duals: Vec<f64>,
    partners: Vec<usize>,
}

/// Writes the column of each row in a matching that costs at most `1 + slack` times the least.
pub(super) fn solve(
    rows: &[Bar],
    columns: &[Bar],
    cost: &Cost,
    slack: f64,
    partners: &mut [usize],
) {
    let (mut rows, mut columns) = (Side::new(rows, cost), Side::new(columns, cost));
    let mut epsilon = rows.exits[0].max(columns.exits[0]) / SHRINK;
    loop {
        let lower_bound = rows.tighten(&columns, cost);
        let total = rows.total_cost(&columns, cost);
        let largest = rows
            .duals
            .iter()
            .chain(&columns.duals)
            .fold(total / rows.bars.len() as f64, |m, dual| m.max(dual.abs()));
        if total <= (1.0 + slack.max(RESOLUTION)) * lower_bound.max(0.0)
            || epsilon < RESOLUTION * largest
        {
            return partners.copy_from_slice(&rows.partners);
        }
        rows.release(&mut columns, cost, epsilon);
        rows.bid(&mut columns, cost, epsilon);
        columns.bid(&mut rows, cost, epsilon);
        epsilon /= SHRINK;
    }
}

impl<'a> Side<'a> {
    fn new(bars: &'a [Bar], cost: &Cost) -> Self {
        let exits = bars.iter().map(|&bar| cost.exit(bar)).collect();
        Self {
            bars,
            tree: BarTree::new(bars),
            exits,
            duals: vec![0.0; bars.len()],
            partners: vec![NONE; bars.len()],
        }
    }

    fn prices(&self) -> Values {
        self.tree.values(|bar| -self.duals[bar])
    }

    /// Gives each bar the largest dual that is feasible without ε, and returns the lower bound on
    /// the total cost that the duals then prove.
    fn tighten(&mut self, other: &Side, cost: &Cost) -> f64 {
        let prices = other.prices();
        for bar in 0..self.bars.len() {
            self.duals[bar] = self.offers(bar, other, &prices, cost).1;
        }
        self.duals.iter().chain(&other.duals).sum()
    }

    fn total_cost(&self, other: &Side, cost: &Cost) -> f64 {
        let pair = |bar: usize| {
            other
                .bars
                .get(self.partners[bar])
                .map_or(self.exits[bar], |&partner| cost.between(self.bars[bar], partner))
        };
        let alone = other.exits.iter().zip(&other.partners).filter(|entry| *entry.1 == NONE);
        (0..self.bars.len()).map(pair).chain(alone.map(|entry| *entry.0)).sum()
    }

    /// Parts the pairs that are more than `epsilon` from tight.
    fn release(&mut self, other: &mut Side, cost: &Cost, epsilon: f64) {
        for bar in 0..self.bars.len() {
            let partner = self.partners[bar];
            if partner != NONE {
                let paid = cost.between(self.bars[bar], other.bars[partner]) - other.duals[partner];
                if paid > (self.duals[bar] + epsilon).min(self.exits[bar]) {
                    (self.partners[bar], other.partners[partner]) = (NONE, NONE);
                } else {
                    self.duals[bar] = paid;
                }
            }
        }
    }

    /// Lets bars bid until each has a partner or is content with the diagonal.
    fn bid(&mut self, other: &mut Side, cost: &Cost, epsilon: f64) {
        let mut prices = other.prices();
        let restless =
            |&bar: &usize| self.partners[bar] == NONE && self.duals[bar] < self.exits[bar];
        let mut queue: VecDeque<usize> = (0..self.bars.len()).filter(restless).collect();
        while let Some(bar) = queue.pop_front() {
            let (partner, best, second) = self.offers(bar, other, &prices, cost);
            self.duals[bar] = (second + epsilon).min(self.exits[bar]);
            if partner == NONE {
                continue;
            }
            other.duals[partner] = (other.duals[partner] - (self.duals[bar] - best))
                .min(other.duals[partner].next_down());
            other.tree.set(&mut prices, partner, -other.duals[partner]);
            self.partners[bar] = partner;
            let outbid = std::mem::replace(&mut other.partners[partner], bar);
            if outbid != NONE {
                self.partners[outbid] = NONE;
                queue.push_back(outbid);
            }
        }
    }

    /// The best partner for `bar`, or `NONE` for the diagonal, and the two lowest prices.
    fn offers(&self, bar: usize, other: &Side, prices: &Values, cost: &Cost) -> (usize, f64, f64) {
        let (mut partner, mut best, mut second) = (NONE, self.exits[bar], self.exits[bar]);
        dispatch(
            #[inline(always)]
            || {
                other.tree.search(
                    self.bars[bar],
                    prices,
                    second,
                    #[inline(always)]
                    |x: Lanes, y: Lanes, prices: &Lanes| {
                        let moves = cost.moves(x, y);
                        lanes(|lane| moves[lane] + prices[lane])
                    },
                    #[inline(always)]
                    |candidate, price| {
                        if price < best {
                            (partner, best, second) = (candidate, price, best);
                        } else {
                            second = price;
                        }
                        second
                    },
                );
            },
        );
        (partner, best, second)
    }
}
