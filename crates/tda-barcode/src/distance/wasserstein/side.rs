//! The state that the solvers share: a partial matching and the dual values that justify it.
//!
//! A bar's dual is at most its cost of going to the diagonal, and two bars' duals add up to at most
//! the cost between them. The matching is best once partners' duals add up to exactly their cost,
//! and every other bar's dual pays for the diagonal. The two barcodes play the same part.

use super::cost::{Cost, Kernel};
use crate::Bar;
use crate::distance::matching::NONE;
use crate::float::min;

/// Lists that are scanned are padded to a multiple of this, so that loops have no scalar tail.
pub(super) const PADDING: usize = 8;

/// The dual of a bar that no one can take.
pub(super) const UNAVAILABLE: f64 = f64::NEG_INFINITY;

/// One barcode's half of the state.
#[derive(Default)]
pub(super) struct Side {
    pub(super) births: Vec<f64>,
    pub(super) deaths: Vec<f64>,
    pub(super) duals: Vec<f64>,
    /// The capped costs of going to the diagonal.
    pub(super) exits: Vec<f64>,
    pub(super) partners: Vec<usize>,
}

impl Side {
    /// Leaves every bar unmatched, with the dual that `dual` makes of its exit.
    #[inline]
    pub(super) fn reset(&mut self, bars: &[Bar], cost: &Cost, dual: impl Fn(f64) -> f64) {
        let padded = bars.len().next_multiple_of(PADDING);
        self.births.resize(padded, 0.0);
        self.deaths.resize(padded, 0.0);
        self.duals.resize(padded, 0.0);
        self.exits.resize(bars.len(), 0.0);
        self.partners.resize(padded, NONE);
        if let Some(last) = self.duals.last_chunk_mut() {
            *last = [UNAVAILABLE; PADDING];
        }
        for (index, &bar) in bars.iter().enumerate() {
            let exit = min(cost.exit(bar), Cost::CAP);
            (self.births[index], self.deaths[index]) = (bar.birth(), bar.death());
            (self.exits[index], self.duals[index], self.partners[index]) = (exit, dual(exit), NONE);
        }
    }

    /// A copy with its bars in this `order`, all unmatched and with no padding.
    pub(super) fn in_order(&self, order: &[usize]) -> Self {
        let [births, deaths, duals, exits] = [&self.births, &self.deaths, &self.duals, &self.exits]
            .map(|values| order.iter().map(|&bar| values[bar]).collect());
        Self { births, deaths, duals, exits, partners: vec![NONE; order.len()] }
    }

    /// Takes the duals and partners of a `copy` in this `order`, whose partners are in `other_order`.
    pub(super) fn take_state(&mut self, copy: &Self, order: &[usize], other_order: &[usize]) {
        for ((&bar, &dual), &partner) in order.iter().zip(&copy.duals).zip(&copy.partners) {
            self.duals[bar] = dual;
            self.partners[bar] = other_order.get(partner).copied().unwrap_or(NONE);
        }
    }

    pub(super) fn len(&self) -> usize {
        self.exits.len()
    }

    /// Whether `bar` has no partner and its dual does not yet pay for the diagonal.
    #[inline(always)]
    pub(super) fn is_unsettled(&self, bar: usize) -> bool {
        self.partners[bar] == NONE && self.duals[bar] < self.exits[bar]
    }

    #[inline(always)]
    pub(super) fn cost(
        &self,
        bar: usize,
        other: &Side,
        partner: usize,
        kernel: impl Kernel,
    ) -> f64 {
        kernel(
            (self.births[bar] - other.births[partner]).abs(),
            (self.deaths[bar] - other.deaths[partner]).abs(),
        )
    }
}
