//! Numbers that depend only on the lengths of the bars.

use tda_base::require_positive;

use super::bounded;
use crate::float::power;
use crate::{Barcode, Result};

impl Barcode {
    /// The length of the `m`-th longest bar, counting from 1, or 0 if there is none.
    ///
    /// An infinite bar has infinite length, whatever the threshold.
    ///
    /// ```
    /// let barcode = tda_barcode::Barcode::from_pairs(1, [(0.0, 1.0), (2.0, 7.0)])?;
    /// assert_eq!([1, 2, 3].map(|m| barcode.nth_longest(m)), [5.0, 1.0, 0.0]);
    /// assert_eq!([1, 2, 3].map(|m| barcode.gap(m)), [4.0, 1.0, 0.0]);
    /// # Ok::<(), tda_barcode::Error>(())
    /// ```
    #[inline]
    pub fn nth_longest(&self, m: usize) -> f64 {
        self.bars().get(m.wrapping_sub(1)).map_or(0.0, |bar| bar.length())
    }

    /// By how much the [`m`-th longest](Self::nth_longest) bar is longer than the next. It is 0
    /// between two infinite bars, and for `m` = 0.
    #[inline]
    pub fn gap(&self, m: usize) -> f64 {
        let (length, next) = (self.nth_longest(m), self.nth_longest(m.saturating_add(1)));
        if length > next { length - next } else { 0.0 }
    }

    /// The sum of the lengths, each to a positive `exponent`. Infinite bars are
    /// [cut or left out](crate#infinite-bars).
    ///
    /// ```
    /// let barcode = tda_barcode::Barcode::from_pairs(1, [(0.0, 1.0), (2.0, 7.0)])?;
    /// assert_eq!(barcode.total_persistence(2.0)?, 26.0);
    /// # Ok::<(), tda_barcode::Error>(())
    /// ```
    pub fn total_persistence(&self, exponent: f64) -> Result<f64> {
        require_positive("exponent", exponent)?;
        Ok(bounded(self).iter().fold(0.0, |sum, bar| sum + power(bar.length(), exponent)))
    }

    /// The persistent entropy −Σ p ln p, where p is a bar's share of the total length. It is 0 with
    /// no bars. Infinite bars are [cut or left out](crate#infinite-bars).
    ///
    /// ```
    /// let barcode = tda_barcode::Barcode::from_pairs(1, [(0.0, 1.0), (2.0, 3.0)])?;
    /// assert_eq!(barcode.entropy(), 2_f64.ln());
    /// # Ok::<(), tda_barcode::Error>(())
    /// ```
    pub fn entropy(&self) -> f64 {
        let bars = bounded(self);
        // Lengths relative to the longest, whose sum cannot overflow.
        let sizes = bars.iter().map(|bar| bar.half_length() / bars[0].half_length());
        let total: f64 = sizes.clone().sum();
        let shares = sizes.map(|size| size / total).filter(|&share| share > 0.0);
        shares.fold(0.0, |sum, share| sum - share * share.ln())
    }
}
