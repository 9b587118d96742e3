//! Estimates with their confidence intervals.

use statrs::distribution::{ContinuousCDF, Normal};

use crate::Confidence;

/// The half-width of a normal interval, in standard errors.
pub(crate) fn normal_margin(confidence: Confidence) -> f64 {
    -Normal::standard().inverse_cdf(confidence.alpha() / 2.0)
}

/// An estimate with the ends of its confidence interval.
///
/// An end is infinite if the data put no bound there.
///
/// ```
/// let interval = tda_stats::Interval { estimate: 2.0, low: 1.0, high: f64::INFINITY };
/// assert!(interval.contains(1.0) && !interval.contains(0.5));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Interval {
    /// The point estimate.
    pub estimate: f64,
    /// The lower end.
    pub low: f64,
    /// The upper end.
    pub high: f64,
}

impl Interval {
    /// Whether `value` lies between the ends, these included.
    pub fn contains(&self, value: f64) -> bool {
        self.low <= value && value <= self.high
    }

    /// Cuts off what lies below 0, for a quantity that cannot.
    pub(crate) fn non_negative(self) -> Self {
        Self { low: self.low.max(0.0), ..self }
    }
}
