//! The Mann–Whitney rank-sum test.

use statrs::distribution::{ContinuousCDF, Normal};

use super::ONE_DISTRIBUTION;
use crate::{Calibration, Result, TestResult, order};

/// A sample of at most this size gets the exact law, if there are no ties.
const MOST_EXACT: usize = 8;

/// Tests that two samples have one distribution, against one tending to be larger.
///
/// The statistic is the number of pairs with the value from `a` the larger, ties counting half. As in
/// SciPy, the two-sided p-value is exact if a sample has at most 8 values and there are no ties, and
/// otherwise normal, with the corrections for ties and continuity.
///
/// ```
/// let result = tda_stats::mann_whitney(&[4.0, 5.0, 6.0], &[1.0, 2.0, 3.0])?;
/// assert_eq!((result.statistic, result.p_value), (9.0, 0.1));
/// # Ok::<(), tda_stats::Error>(())
/// ```
pub fn mann_whitney(a: &[f64], b: &[f64]) -> Result<TestResult> {
    order::check(a, 1).and(order::check(b, 1))?;
    let ranks = order::mid_ranks(a.iter().chain(b).copied());
    let (m, n, all) = (a.len() as f64, b.len() as f64, ranks.len() as f64);
    let statistic = ranks[..a.len()].iter().sum::<f64>() - m * (m + 1.0) / 2.0;
    let lower = statistic.min(m * n - statistic);
    let has_ties = || order::sorted(ranks.iter().copied()).windows(2).any(|w| w[0] == w[1]);
    let (tail, calibration) = if a.len().min(b.len()) <= MOST_EXACT && !has_ties() {
        let (few, many) = (a.len().min(b.len()), a.len().max(b.len()));
        (exact_tail(few, many, lower as usize), Calibration::Exact)
    } else {
        let spread: f64 = ranks.iter().map(|rank| (rank - (all + 1.0) / 2.0).powi(2)).sum();
        let deviation = (m * n * spread / (all * (all - 1.0))).sqrt();
        (Normal::standard().sf((m * n / 2.0 - lower - 0.5) / deviation), Calibration::Asymptotic)
    };
    let p_value = (2.0 * tail).min(1.0);
    Ok(TestResult {
        method: "mann-whitney",
        null: ONE_DISTRIBUTION,
        statistic,
        p_value,
        calibration,
    })
}

/// P(U ≤ u). The counts of U are the coefficients of Π (1 − q^(many+i)) / (1 − qⁱ), i = 1 to `few`.
fn exact_tail(few: usize, many: usize, u: usize) -> f64 {
    let mut counts = vec![0.0; u + 1];
    counts[0] = 1.0;
    let mut total = 1.0;
    for i in 1..=few {
        (many + i..=u).rev().for_each(|k| counts[k] -= counts[k - many - i]);
        (i..=u).for_each(|k| counts[k] += counts[k - i]);
        total = total * (many + i) as f64 / i as f64;
    }
    counts.iter().sum::<f64>() / total
}
