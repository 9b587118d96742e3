//! Confidence levels.

use crate::{InvalidParameter, require};

/// A confidence level strictly between 0 and 1. The default is 95%.
///
/// ```
/// use tda_base::Confidence;
///
/// assert_eq!(Confidence::new(0.75)?.alpha(), 0.25);
/// assert!(Confidence::new(95.0).is_err());
/// # Ok::<(), tda_base::InvalidParameter>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Confidence(f64);

impl Confidence {
    /// The level, as a fraction.
    pub fn new(level: f64) -> Result<Self, InvalidParameter> {
        let valid = level > 0.0 && level < 1.0;
        require(valid, "confidence level", level, "between 0 and 1, such as 0.95")?;
        Ok(Self(level))
    }

    /// The chance that an interval covers what it estimates.
    pub fn level(self) -> f64 {
        self.0
    }

    /// One minus the level: the error rate allowed.
    ///
    /// ```
    /// let alpha = |level| tda_base::Confidence::new(level).map(|confidence| confidence.alpha());
    /// assert_eq!([alpha(0.8)?, alpha(0.9)?, alpha(0.95)?, alpha(0.999)?], [0.2, 0.1, 0.05, 0.001]);
    /// # Ok::<(), tda_base::InvalidParameter>(())
    /// ```
    pub fn alpha(self) -> f64 {
        // In decimal units, so that a level of 0.9 gives exactly the 0.1 that a p-value may equal.
        (1e15 - 1e15 * self.0) / 1e15
    }
}

impl Default for Confidence {
    fn default() -> Self {
        Self(0.95)
    }
}
