//! Pearson's χ² test of homogeneity.

use statrs::distribution::{ChiSquared, ContinuousCDF};
use tda_base::require;

use super::ONE_DISTRIBUTION;
use crate::{Calibration, Error, Result, TestResult, order};

/// Tests that two lists of counts have the same proportions, with no continuity correction.
///
/// The totals may differ; when they do not, the statistic is Σ(a − b)²/(a + b) of Blumberg et al.,
/// section 6.2. The shorter list is padded with zeros, and cells empty on both sides are left out.
///
/// ```
/// assert_eq!(tda_stats::chi_square(&[10, 0, 30], &[20, 0, 60, 0])?.p_value, 1.0);
/// assert!(tda_stats::chi_square(&[17, 983], &[24, 827, 149])?.p_value < 1e-30);
/// # Ok::<(), tda_stats::Error>(())
/// ```
pub fn chi_square(a: &[usize], b: &[usize]) -> Result<TestResult> {
    let [total_a, total_b] = [a, b].map(|side| side.iter().map(|&n| n as f64).sum::<f64>());
    Error::require_count("observations on one side", total_a.min(total_b) as usize, 1)?;
    let (mut statistic, mut cells) = (0.0, 0.0);
    for cell in 0..a.len().max(b.len()) {
        let [a, b] = [a, b].map(|side| side.get(cell).map_or(0.0, |&n| n as f64));
        if a + b > 0.0 {
            statistic += (a * total_b - b * total_a).powi(2) / ((a + b) * total_a * total_b);
            cells += 1.0;
        }
    }
    Ok(TestResult {
        method: "chi-square",
        null: ONE_DISTRIBUTION,
        statistic,
        // A single cell leaves no freedom, and no way to differ.
        p_value: ChiSquared::new(cells - 1.0).map_or(1.0, |law| law.sf(statistic)),
        calibration: Calibration::Asymptotic,
    })
}

/// [`chi_square`] on histograms with `bins` equal bins over the range of both samples.
///
/// ```
/// let low: Vec<f64> = (0..100).map(f64::from).collect();
/// let high: Vec<f64> = (50..150).map(f64::from).collect();
/// assert!(tda_stats::chi_square_histograms(&low, &high, 3)?.p_value < 1e-10);
/// # Ok::<(), tda_stats::Error>(())
/// ```
pub fn chi_square_histograms(a: &[f64], b: &[f64], bins: usize) -> Result<TestResult> {
    order::check(a, 1).and(order::check(b, 1))?;
    let valid = (1..=1_000_000).contains(&bins);
    require(valid, "number of bins", bins as f64, "from 1 to a million")?;
    let low = a.iter().chain(b).copied().fold(f64::INFINITY, f64::min);
    let range = a.iter().chain(b).copied().fold(low, f64::max) - low;
    require(range.is_finite(), "range of the values", range, "finite: set a threshold")?;
    let [a, b] = [a, b].map(|values| {
        let mut counts = vec![0; bins];
        for value in values {
            // With no range this is NaN, which casts to bin 0.
            counts[(((value - low) / range * bins as f64) as usize).min(bins - 1)] += 1;
        }
        counts
    });
    chi_square(&a, &b)
}
