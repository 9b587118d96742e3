//! Confidence levels, and estimates with their intervals.

use statrs::distribution::{ContinuousCDF, Normal};

use crate::{Error, Result};

/// A confidence level strictly between 0 and 1. The default is 95%.
///
/// ```
/// use tda_stats::Confidence;
///
/// assert!((Confidence::new(0.95)?.z() - 1.96).abs() < 1e-3);
/// assert!(Confidence::new(95.0).is_err());
/// # Ok::<(), tda_stats::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Confidence(f64);

impl Confidence {
    /// The level, as a fraction.
    pub fn new(level: f64) -> Result<Self> {
        let valid = level > 0.0 && level < 1.0;
        Error::require(valid, "confidence level", level, "between 0 and 1, such as 0.95")?;
        Ok(Self(level))
    }

    /// The chance that an interval covers what it estimates.
    pub fn level(self) -> f64 {
        self.0
    }

    /// One minus the level: the error rate allowed.
    pub fn alpha(self) -> f64 {
        1.0 - self.0
    }

    /// The half-width of a normal interval, in standard errors.
    pub fn z(self) -> f64 {
        -Normal::standard().inverse_cdf(self.alpha() / 2.0)
    }
}

impl Default for Confidence {
    fn default() -> Self {
        Self(0.95)
    }
}

/// An estimate with the ends of its confidence interval.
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
