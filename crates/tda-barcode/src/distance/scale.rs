//! The search for a unit in which the p-th powers of distances can be compared in floating point.

use crate::float::between;

/// How a scale suited the problem that was solved in it.
pub(crate) enum Fit {
    Good,
    /// The costs that matter were capped or overflowed.
    TooSmall,
    /// The costs that matter were lost to rounding or underflow.
    TooLarge,
}

/// Calls `solve` on scales from `scale` down until one fits, and returns the distance found there.
///
/// `solve` gives the true distance of its solution. For ordinary data and orders the first scale
/// fits, and with huge deaths or nearly equal inputs the second or third.
#[inline]
pub(crate) fn at_fitting_scale(mut scale: f64, mut solve: impl FnMut(f64) -> (f64, Fit)) -> f64 {
    let (mut low, mut high) = (0.0, scale);
    for round in 0.. {
        match solve(scale) {
            (distance, Fit::Good) => return distance,
            (_, Fit::TooSmall) => low = scale,
            (distance, Fit::TooLarge) => {
                high = scale;
                if round < 4 && low < distance && distance < high {
                    scale = distance;
                    continue;
                }
            }
        }
        scale = between(low, high);
        if scale <= low {
            break;
        }
    }
    solve(high).0
}
