//! The sliced Wasserstein distance.

use std::f64::consts::PI;

use tda_base::sort::Sorter;

use super::matching::infinite_shifts;
use crate::{Bar, Barcode, Error, Result};

/// The sliced Wasserstein distance of Carrière, Cuturi and Oudot, over evenly spaced directions.
///
/// Each barcode is joined with the other's projection on the diagonal. Both are projected on a
/// line, where sorting gives the 1-Wasserstein distance, and the result is the mean over the lines
/// at angles −π/2 + kπ/M. Infinite bars are matched among themselves and their moves projected;
/// unequal counts give infinity. It takes M sorts.
///
/// ```
/// use tda_barcode::{Barcode, SlicedWasserstein};
///
/// let (a, empty) = (Barcode::from_pairs(1, [(0.0, 2.0)])?, Barcode::new(1, vec![]));
/// assert!((SlicedWasserstein::new(2)?.distance(&a, &empty) - 1.0).abs() < 1e-12);
/// # Ok::<(), tda_barcode::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SlicedWasserstein {
    directions: usize,
}

/// Fifty directions.
impl Default for SlicedWasserstein {
    fn default() -> Self {
        Self { directions: 50 }
    }
}

impl SlicedWasserstein {
    /// The distance over 1 to a million directions.
    pub fn new(directions: usize) -> Result<Self> {
        let valid = (1..=1_000_000).contains(&directions);
        Error::require(valid, "number of directions", directions as f64, "from 1 to a million")?;
        Ok(Self { directions })
    }

    /// The number of directions M.
    pub fn directions(&self) -> usize {
        self.directions
    }

    /// The distance between `a` and `b`.
    pub fn distance(&self, a: &Barcode, b: &Barcode) -> f64 {
        let ((infinite_a, a), (infinite_b, b)) = (a.split(), b.split());
        let Some(shifts) = infinite_shifts(infinite_a, infinite_b) else { return f64::INFINITY };
        let [births, deaths] =
            shifts.fold([0.0; 2], |sum, shift| [sum[0] + shift[0], sum[1] + shift[1]]);
        if births + deaths == f64::INFINITY {
            return f64::INFINITY;
        }
        let (mut sorter, mut lines, mut mean) = (Sorter::default(), [Vec::new(), Vec::new()], 0.0);
        for direction in 0..self.directions {
            let (sin, cos) = (PI * (direction as f64 / self.directions as f64 - 0.5)).sin_cos();
            // Halved, so that no projection overflows.
            let (x, y) = (0.5 * cos, 0.5 * sin);
            for (line, (own, other)) in lines.iter_mut().zip([(a, b), (b, a)]) {
                line.clear();
                line.extend(own.iter().map(|bar| x * bar.birth() + y * bar.death()));
                line.extend(other.iter().map(|bar: &Bar| (x + y) * bar.midpoint()));
                sorter.sort(line, |&value| value);
            }
            let finite: f64 = lines[0].iter().zip(&lines[1]).map(|(p, q)| (p - q).abs()).sum();
            mean += (finite + births * x.abs() + deaths * y.abs()) / self.directions as f64;
        }
        2.0 * mean
    }
}
