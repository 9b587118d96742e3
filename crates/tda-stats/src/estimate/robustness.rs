//! How many outliers the invariants of subsamples tolerate.

use crate::{Center, Error, Result};

/// The robustness guarantees of Blumberg et al. for subsamples of one size. They hold however the
/// outliers are placed.
///
/// A *coefficient* r counts added points relative to the clean ones; as a *share* of all the points
/// that is r/(1 + r).
///
/// ```
/// use tda_stats::{Center, Robustness};
///
/// let robustness = Robustness::new(75)?;
/// assert!(robustness.coefficient(Center::Median) > 2f64.ln() / 75.0);
/// assert!(robustness.sharp_bound(0.01) < robustness.bound(0.01));
/// # Ok::<(), tda_stats::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Robustness {
    size: f64,
}

impl Robustness {
    /// The guarantees for subsamples of `size` points.
    pub fn new(size: usize) -> Result<Self> {
        Error::require_count("points in a subsample", size, 1)?;
        Ok(Self { size: size as f64 })
    }

    /// The coefficient below which no outliers can carry a center of any score outside the range of
    /// the clean subsamples' scores. For the median it is 2^(1/n) − 1 (Theorem 6.7).
    ///
    /// ```
    /// use tda_stats::{Center, Robustness};
    ///
    /// let pairs = Robustness::new(2)?;
    /// assert!((pairs.coefficient(Center::Median) - (2f64.sqrt() - 1.0)).abs() < 1e-12);
    /// # Ok::<(), tda_stats::Error>(())
    /// ```
    pub fn coefficient(self, center: Center) -> f64 {
        let spoiled = match center {
            Center::Median => 0.5,
            Center::TrimmedMean(trim) => trim,
        };
        (-(-spoiled).ln_1p() / self.size).exp_m1()
    }

    /// That [`coefficient`](Self::coefficient) as a share of all the points.
    ///
    /// ```
    /// let share = tda_stats::Robustness::new(1)?.outlier_share(tda_stats::Center::TrimmedMean(0.1));
    /// assert!((share - 0.1).abs() < 1e-12);
    /// # Ok::<(), tda_stats::Error>(())
    /// ```
    pub fn outlier_share(self, center: Center) -> f64 {
        let coefficient = self.coefficient(center);
        coefficient / (1.0 + coefficient)
    }

    /// How far outliers at this `coefficient` can move the distribution of barcodes in the Prohorov
    /// distance, and so the homological distance: nr/(1 + r) (Theorems 5.6 and 6.4).
    ///
    /// ```
    /// assert_eq!(tda_stats::Robustness::new(2)?.bound(0.25), 0.4);
    /// # Ok::<(), tda_stats::Error>(())
    /// ```
    pub fn bound(self, coefficient: f64) -> f64 {
        self.size * coefficient / (1.0 + coefficient)
    }

    /// The chance that a subsample holds an outlier, 1 − (1 + r)^(−n), which bounds the same more tightly.
    ///
    /// ```
    /// assert!((tda_stats::Robustness::new(2)?.sharp_bound(0.25) - 0.36).abs() < 1e-12);
    /// # Ok::<(), tda_stats::Error>(())
    /// ```
    pub fn sharp_bound(self, coefficient: f64) -> f64 {
        -(-self.size * coefficient.ln_1p()).exp_m1()
    }
}
