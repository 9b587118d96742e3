//! The exact values of edges, which keys only round.

use tda_complex::{Filtration, Flag};
use tda_mm::internal::PairKeys;

pub(super) struct Values<'a> {
    pub(super) flag: &'a Flag<'a>,
    /// A quicker way to the same values, if there is one.
    pub(super) source: Option<PairKeys<'a>>,
}

impl Values<'_> {
    #[inline]
    pub(super) fn of(&self, u: u32, v: u32) -> f64 {
        match &self.source {
            Some(source) => source.distance(u as usize, v as usize),
            None => self.flag.edge_value(u, v),
        }
    }

    pub(super) fn threshold(&self) -> f64 {
        self.flag.threshold()
    }
}
