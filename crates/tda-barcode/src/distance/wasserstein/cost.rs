//! The cost of moving a bar, in units of a scale that keeps it within floating-point range.

use super::Ground;
use crate::Bar;
use crate::float::power;

/// Distance in units of a scale, to the power of the order.
#[derive(Clone, Copy)]
pub(super) struct Cost {
    ground: Ground,
    order: f64,
    per_unit: f64,
}

/// Evaluates `$work` with `$kernel` bound to a function from the absolute differences in birth and
/// in death to their cost. The usual metrics each get a copy whose loops have no branches.
macro_rules! with_kernel {
    ($cost:expr, |$kernel:ident| $work:expr) => {{
        use $crate::Ground::{Infinity, Two};
        let cost: &Cost = $cost;
        let (ground, order, unit) = cost.parts();
        match (ground, order) {
            (Infinity, 1.0) => {
                let $kernel = move |x: f64, y: f64| $crate::float::max(x, y) * unit;
                $work
            }
            (Infinity, 2.0) => {
                let $kernel = move |x: f64, y: f64| ($crate::float::max(x, y) * unit).powi(2);
                $work
            }
            (Two, 2.0) => {
                let $kernel = move |x: f64, y: f64| (x * unit).powi(2) + (y * unit).powi(2);
                $work
            }
            _ => {
                let $kernel = move |x: f64, y: f64| cost.of(ground.norm(x, y));
                $work
            }
        }
    }};
}
pub(super) use with_kernel;

/// See [`with_kernel`].
pub(super) trait Kernel: Fn(f64, f64) -> f64 + Copy {}

impl<F: Fn(f64, f64) -> f64 + Copy> Kernel for F {}

impl Cost {
    /// No bar pays more than this to reach the diagonal, so that a huge death cannot swamp the
    /// other costs. A matching that is best with the cap and never pays it is best without.
    pub(super) const CAP: f64 = 4.0;

    /// A total below this has lost too many digits to the larger costs in play.
    pub(super) const LEAST_TOTAL: f64 = 1e-4;

    pub(super) fn new(ground: Ground, order: f64, scale: f64) -> Self {
        Self { ground, order, per_unit: scale.clamp(f64::MIN_POSITIVE, f64::MAX).recip() }
    }

    pub(super) fn parts(&self) -> (Ground, f64, f64) {
        (self.ground, self.order, self.per_unit)
    }

    #[inline(always)]
    pub(super) fn of(&self, distance: f64) -> f64 {
        power(distance * self.per_unit, self.order)
    }

    /// The cost of going to the diagonal, with no cap.
    #[inline(always)]
    pub(super) fn exit(&self, bar: Bar) -> f64 {
        self.of(self.ground.to_diagonal(bar))
    }
}
