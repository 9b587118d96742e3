//! What the binomial law says about masses and medians.

use statrs::distribution::{Binomial, DiscreteCDF};
use tda_base::InvalidParameter;

use crate::{Calibration, Error, Result, TestResult};

/// Tests that a set has at least the given `mass`, when `hits` of `count` independent draws fell in
/// it. The p-value is BD(count, hits, mass) of Blumberg et al., section 6.1.
///
/// With subsamples as the draws, the claim is about the one data set. [`Jackknife`](crate::Jackknife)
/// on the indicator of the set gives an interval for the population's mass.
///
/// ```
/// assert!(tda_stats::mass_test(31, 1000, 0.05)?.p_value < 0.0022);
/// # Ok::<(), tda_stats::Error>(())
/// ```
pub fn mass_test(hits: usize, count: usize, mass: f64) -> Result<TestResult> {
    Error::require_count("draws", count, hits.max(1))?;
    let invalid = InvalidParameter { name: "mass", value: mass, expected: "from 0 to 1" };
    let law = Binomial::new(mass, count as u64).map_err(|_| invalid)?;
    Ok(TestResult {
        method: "binomial",
        null: "the set has at least the stated mass",
        statistic: hits as f64,
        p_value: law.cdf(hits as u64),
        calibration: Calibration::Exact,
    })
}

/// The largest r such that `count` tosses give fewer than r heads with chance at most `tail`.
pub(crate) fn fair_coin_rank(count: usize, tail: f64) -> usize {
    let law = Binomial::new(0.5, count as u64).expect("one half is a probability");
    let heads: Vec<u64> = (0..count as u64 / 2).collect();
    heads.partition_point(|&heads| law.cdf(heads) <= tail)
}
