use proptest::prelude::*;
use tda_barcode::Barcode;
use tda_stats::*;

use crate::{assert_close, barcode, rate, subsamples, uniform};

fn interval(values: &[f64], center: Center, method: IntervalMethod) -> Result<Interval> {
    let subsamples = Subsamples::independent(vec![barcode(&[]); values.len()])?;
    estimate(&subsamples, values, &EstimateOptions { center, method, ..Default::default() })
}

#[test]
fn intervals_for_independent_values_match_scipy_and_each_other() {
    let values: Vec<f64> = (1..=100).map(f64::from).collect();
    let exact = interval(&values, Center::Median, IntervalMethod::OrderStatistic).unwrap();
    assert_eq!([exact.low, exact.high], [40.0, 61.0]);
    for (center, margin) in [(Center::Median, 10.0), (Center::TrimmedMean(0.25), 8.0)] {
        for method in
            [IntervalMethod::Population, IntervalMethod::Asymptotic, IntervalMethod::Bootstrap]
        {
            let found = interval(&values, center, method).unwrap();
            let margin = if method == IntervalMethod::Population { 10.5 } else { margin };
            assert_close(found.estimate, 50.5);
            assert!(((found.high - found.low) / 2.0 - margin).abs() < 1.0, "{method:?}: {found:?}");
        }
    }
}

#[test]
fn a_trimmed_mean_integrates_the_quantile_function() {
    let trimmed =
        |values, trim| interval(values, Center::TrimmedMean(trim), IntervalMethod::Asymptotic);
    assert_close(trimmed(&[0.0, 1.0, 2.0, 10.0, f64::INFINITY], 0.3).unwrap().estimate, 3.75);
    assert_eq!(trimmed(&[0.6; 1000], 0.25).unwrap().estimate, 0.6);
    assert!(trimmed(&[0.0, f64::INFINITY], 0.1).is_err() && trimmed(&[0.0, 1.0], 0.5).is_err());
}

/// The largest gap of three uniform points has the distribution function 1 − 2(1 − t)³ + (1 − 2t)³.
#[test]
fn only_the_population_interval_covers_the_population() {
    let below = |t: f64| 1.0 - 2.0 * (1.0 - t).powi(3) + (1.0 - 2.0 * t).max(0.0).powi(3);
    let covers = |method, seed| {
        let (sample, empty) =
            (subsamples(&uniform(60, seed), 3, 600, seed), Barcode::new(0, vec![]));
        let options = EstimateOptions { method, ..Default::default() };
        let half = median_distance(&sample, &empty, Default::default(), &options).unwrap();
        below(2.0 * half.low) <= 0.5 && below(2.0 * half.high) >= 0.5
    };
    let coverage = rate(300, |seed| covers(IntervalMethod::Population, seed));
    assert!((0.92..=0.995).contains(&coverage), "{coverage}");
    assert!(rate(100, |seed| covers(IntervalMethod::Asymptotic, seed)) < 0.8);
}

#[test]
fn a_band_covers_the_whole_mean_curve() {
    let independent = Subsamples::independent(vec![barcode(&[]); 100]).unwrap();
    let coverage = rate(200, |seed| {
        let curves: Vec<Vec<f64>> = uniform(800, seed).chunks(8).map(<[f64]>::to_vec).collect();
        let options = BootstrapOptions { draws: 99, ..Default::default() };
        mean_band(&independent, &curves, &options).unwrap().iter().all(|band| band.contains(0.5))
    });
    assert!((0.9..=0.99).contains(&coverage), "{coverage}");
}

#[test]
fn a_difference_of_distances_that_move_together_is_sharp() {
    let barcodes = uniform(400, 0).iter().map(|x| barcode(&[(0.0, 100.0 + x)])).collect();
    let sample = Subsamples::independent(barcodes).unwrap();
    let width = |first, second| {
        let references = [&barcode(&[(0.0, first)]), &barcode(&[(0.0, second)])];
        let found =
            distance_difference(&sample, references, Default::default(), &Default::default());
        found.map(|found| found.high - found.low).unwrap()
    };
    assert!(width(98.0, 99.0) < 0.2 * width(98.0, 103.0));
}

proptest! {
    /// Theorems 6.4 and 6.7, over every subsample of two points of a line.
    #[test]
    fn few_outliers_move_the_estimates_little(
        clean in prop::collection::vec((0..5).prop_map(f64::from), 5..9),
        outliers in prop::collection::vec(10.0..1e6, 1..=2),
    ) {
        let every_pair = |points: &[f64]| {
            let pairs = points.iter().flat_map(|x| points.iter().map(move |y| (x - y).abs()));
            Subsamples::independent(pairs.map(|gap| barcode(&[(0.0, gap)])).collect()).unwrap()
        };
        let (before, after) = (every_pair(&clean), every_pair(&[&clean[..], &outliers].concat()));
        let (robustness, ratio) = (Robustness::new(2).unwrap(), outliers.len() as f64 / clean.len() as f64);
        let moved = homological_distance(&after, before.barcodes(), &Default::default()).unwrap();
        prop_assert!(moved <= robustness.sharp_bound(ratio) + 1e-9);
        prop_assert!(robustness.sharp_bound(ratio) <= robustness.bound(ratio));
        prop_assert!(ratio < robustness.coefficient(Center::Median));
        let median = median_distance(&after, &barcode(&[]), Default::default(), &Default::default());
        prop_assert!(median.unwrap().estimate <= 2.0);
    }
}

#[test]
fn at_the_robustness_coefficient_half_of_the_subsamples_are_spoiled() {
    let robustness = Robustness::new(75).unwrap();
    assert_close(robustness.sharp_bound(robustness.coefficient(Center::Median)), 0.5);
    assert_close((1.0 - robustness.outlier_share(Center::TrimmedMean(0.1))).powi(75), 0.9);
}

#[test]
fn a_trimmed_mean_is_as_unsure_as_a_median_beside_a_gap() {
    // With 45 of 100 values at 0, the median could be 0 or 1, and the same holds upside down.
    for sign in [1.0, -1.0] {
        let values = [vec![0.0; 45], vec![sign; 55]].concat();
        let found =
            interval(&values, Center::TrimmedMean(0.25), IntervalMethod::Population).unwrap();
        assert_close(found.estimate, 0.6 * sign);
        assert_close(if sign > 0.0 { found.low } else { found.high }, -0.4 * sign);
    }
}

#[test]
fn strays_just_beyond_the_trim_widen_the_interval_on_their_side() {
    for sign in [-1.0, 1.0] {
        let value = |at: u32| if at < 23 { sign * 1000.0 } else { -sign * f64::from(at) / 100.0 };
        let values = Vec::from_iter((0..100).map(value));
        let found =
            interval(&values, Center::TrimmedMean(0.25), IntervalMethod::Population).unwrap();
        // Seven more strays are under two standard errors, and would make five of the fifty that are kept.
        let [toward, away] =
            if sign < 0.0 { [-found.low, found.high] } else { [found.high, -found.low] };
        assert!(toward > 99.0 && away < 2.0, "{found:?}");
    }
}

#[test]
fn both_references_of_a_difference_must_be_of_the_runs_degree() {
    let (run, alike) = (subsamples(&uniform(40, 0), 5, 20, 0), Barcode::new(0, vec![]));
    let with =
        |other| distance_difference(&run, [&alike, other], Default::default(), &Default::default());
    assert!(with(&alike).is_ok());
    assert!(with(&barcode(&[])).unwrap_err().to_string().contains("degrees"));
}
