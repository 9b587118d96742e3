//! The law of the largest of several correlated normal statistics.

use rand::RngExt;
use rand_distr::StandardNormal;
use statrs::distribution::{ContinuousCDF, Normal};
use tda_base::{Seed, eigen};

/// These give a p-value within about 2% of itself, however small it is.
const DRAWS: usize = 2000;

/// Draws of standard normal statistics with given correlations.
pub(super) struct Maximum {
    correlations: Vec<Vec<f64>>,
    draws: Vec<Vec<f64>>,
}

impl Maximum {
    /// Takes an estimate of their `covariance`, row by row, whose diagonal is replaced by the `variances`.
    pub(super) fn new(covariance: Vec<f64>, variances: &[f64]) -> Self {
        let count = variances.len();
        let entry = |i: usize, j: usize| match covariance[i * count + j]
            / (variances[i] * variances[j]).sqrt()
        {
            _ if i == j => 1.0,
            correlation if correlation.is_finite() => correlation.clamp(-1.0, 1.0),
            _ => 0.0,
        };
        let multiply = |x: &[f64], y: &mut [f64]| {
            (0..count).for_each(|i| y[i] = (0..count).map(|j| entry(i, j) * x[j]).sum());
        };
        let pairs = eigen::largest(count, count, count, multiply);
        // Dropping the negative eigenvalues leaves a true matrix of correlations, once it is scaled again.
        let loadings = |i: usize| {
            let row = Vec::from_iter(
                pairs.iter().map(|pair| pair.value.max(0.0).sqrt() * pair.vector[i]),
            );
            let length = eigen::dot(&row, &row).sqrt();
            Vec::from_iter(row.into_iter().map(|x| x / length))
        };
        let loadings: Vec<Vec<f64>> = (0..count).map(loadings).collect();
        let mixed =
            |factors: &Vec<f64>| loadings.iter().map(|row| eigen::dot(row, factors)).collect();
        let mut rng = Seed(0).stream("maximum", 0);
        let draw = |_| mixed(&(0..count).map(|_| rng.sample(StandardNormal)).collect());
        Self {
            draws: (0..DRAWS).map(draw).collect(),
            correlations: loadings.iter().map(mixed).collect(),
        }
    }

    /// The chance that some statistic has a two-sided p-value of at most `single`.
    ///
    /// That is Bonferroni's bound times the mean of 1/S, where S counts the statistics that are so extreme given
    /// that one is (Owen, Maximov and Chertkov). Each draw is moved to make one so.
    pub(super) fn p_value(&self, single: f64) -> f64 {
        let count = self.correlations.len();
        let beyond =
            |share: f64| -Normal::standard().inverse_cdf((share * single / 2.0).max(1e-300));
        let cut = beyond(1.0);
        let share = |(at, draw): (usize, &Vec<f64>)| {
            let (forced, row) = (at % count, &self.correlations[at % count]);
            let shift = beyond((at as f64 + 0.5) / DRAWS as f64) - draw[forced];
            let extreme = draw.iter().zip(row).filter(|&(x, r)| (x + r * shift).abs() >= cut);
            1.0 / extreme.count().max(1) as f64
        };
        let mean = self.draws.iter().enumerate().map(share).sum::<f64>() / DRAWS as f64;
        if single < 1.0 { (single * count as f64 * mean).clamp(single, 1.0) } else { 1.0 }
    }
}

#[cfg(test)]
mod tests {
    use statrs::distribution::Continuous;

    use super::*;

    #[test]
    fn independent_statistics_follow_sidak_and_equal_ones_need_no_correction() {
        let of = |between: f64| Maximum::new(vec![4.0 * between; 100], &[4.0; 10]);
        for single in [1e-12, 1e-3, 0.02, 0.1] {
            let sidak = -(10.0 * f64::ln_1p(-single)).exp_m1();
            assert!((of(0.0).p_value(single) / sidak - 1.0).abs() < 0.03, "{single}");
            assert!((of(1.0).p_value(single) / single - 1.0).abs() < 1e-3, "{single}");
        }
    }

    #[test]
    fn statistics_with_a_common_factor_follow_its_integral() {
        let (normal, shared) = (Normal::standard(), 0.6_f64);
        let cut = -normal.inverse_cdf(0.01 / 2.0);
        let all_within = |factor: f64| {
            let below =
                |end: f64| normal.cdf((end - shared.sqrt() * factor) / (1.0 - shared).sqrt());
            normal.pdf(factor) * (below(cut) - below(-cut)).powi(10)
        };
        let exact =
            1.0 - (-800..800).map(|at| all_within(f64::from(at) / 100.0)).sum::<f64>() / 100.0;
        let found = Maximum::new(vec![shared; 100], &[1.0; 10]).p_value(0.01);
        assert!((found / exact - 1.0).abs() < 0.05, "{found} and {exact}");
    }

    #[test]
    fn impossible_correlations_become_true_ones() {
        let correlations = Maximum::new(vec![-0.9; 9], &[1.0; 3]).correlations;
        for (found, expected) in correlations[0].iter().zip([1.0, -0.5, -0.5]) {
            assert!((found - expected).abs() < 1e-9, "{correlations:?}");
        }
    }
}
