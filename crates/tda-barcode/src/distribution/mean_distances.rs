//! What mean distances give: the energy distance and the medoid. No table is held.

use rayon::prelude::*;

use super::BarcodeDistribution;
use crate::{Barcode, DistanceOptions, Result};

impl BarcodeDistribution {
    /// The energy distance 2 E d(X, Y) − E d(X, X′) − E d(Y, Y′), with no square root.
    ///
    /// Distances between barcodes are not of negative type, so this can be below zero. It is
    /// infinite if any distance is. It takes (n + m)² / 2 distances.
    ///
    /// ```
    /// use tda_barcode::{Barcode, BarcodeDistribution, DistanceOptions};
    ///
    /// let hole = BarcodeDistribution::uniform(vec![Barcode::from_pairs(1, [(0.0, 8.0)])?])?;
    /// let none = BarcodeDistribution::uniform(vec![Barcode::new(1, vec![])])?;
    /// assert_eq!(hole.energy(&none, &DistanceOptions::default())?, 8.0);
    /// # Ok::<(), tda_barcode::Error>(())
    /// ```
    pub fn energy(&self, other: &Self, options: &DistanceOptions) -> Result<f64> {
        let across = self.mean_distance(other, |_| other.barcodes.len(), options)?;
        if across.is_infinite() {
            return Ok(across);
        }
        if self == other {
            return Ok(0.0);
        }
        let half_within = |one: &Self| one.mean_distance(one, |row| row, options);
        Ok(2.0 * (across - (half_within(self)? + half_within(other)?)))
    }

    /// The index of the first barcode whose mean distance to the distribution is least.
    ///
    /// ```
    /// use tda_barcode::{Barcode, BarcodeDistribution, DistanceOptions};
    ///
    /// let barcodes = [4.0, 7.0, 5.0].map(|death| Barcode::from_pairs(1, [(0.0, death)]).unwrap());
    /// let distribution = BarcodeDistribution::uniform(barcodes.to_vec())?;
    /// assert_eq!(distribution.medoid(&DistanceOptions::default())?, 2);
    /// # Ok::<(), tda_barcode::Error>(())
    /// ```
    pub fn medoid(&self, options: &DistanceOptions) -> Result<usize> {
        let means = self.weighted_sums(&self.barcodes, |_| self.barcodes.len(), options)?;
        Ok((0..means.len())
            .fold(0, |best, index| if means[index] < means[best] { index } else { best }))
    }

    fn mean_distance(
        &self,
        other: &Self,
        width: impl Fn(usize) -> usize + Sync,
        options: &DistanceOptions,
    ) -> Result<f64> {
        let sums = other.weighted_sums(&self.barcodes, width, options)?;
        Ok(sums.iter().zip(&self.weights).map(|(sum, weight)| sum * weight).sum())
    }

    /// For row `i`, the weighted sum of its distances to the first `width(i)` barcodes.
    fn weighted_sums(
        &self,
        rows: &[Barcode],
        width: impl Fn(usize) -> usize + Sync,
        options: &DistanceOptions,
    ) -> Result<Vec<f64>> {
        let task = options.progress.task("distances", (0..rows.len()).map(&width).sum());
        let sum = |(i, row): (usize, &Barcode)| {
            let columns = self.barcodes[..width(i)].iter().zip(&self.weights);
            let sum =
                columns.map(|(column, weight)| weight * options.metric.distance(row, column)).sum();
            task.advance(width(i))?;
            Ok(sum)
        };
        rows.par_iter().enumerate().with_max_len(16).map(sum).collect()
    }
}
