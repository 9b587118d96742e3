//! The limits of Blumberg et al., where they can be worked out. The barcode of two uniform points of
//! [0, 1] is their gap, which exceeds t with chance (1 − t)², and is half of that gap from no bars.

use tda_barcode::Barcode;
use tda_stats::*;

use crate::{gaps, subsamples, uniform};

fn gap_quantile(level: f64) -> f64 {
    1.0 - (1.0 - level).sqrt()
}

fn no_bars() -> Barcode {
    Barcode::new(0, vec![])
}

/// Checks that the mean error over data sets falls as they grow, to under `least`.
#[track_caller]
fn assert_converges(count: usize, least: f64, error: impl Fn(&Subsamples) -> f64) {
    let mean_error = |points| {
        let error = |seed| error(&subsamples(&uniform(points, seed), 2, count, seed)).abs();
        (0..8).map(error).sum::<f64>() / 8.0
    };
    let errors = [4, 16, 1000].map(mean_error);
    assert!(errors[0] > errors[1] && errors[1] > errors[2] && errors[2] < least, "{errors:?}");
}

/// Corollary 5.5.
#[test]
fn the_distribution_of_a_sample_converges_to_its_populations() {
    let barcode = |k| Barcode::from_pairs(0, [(0.0, gap_quantile((f64::from(k) + 0.5) / 50.0))]);
    let population: Vec<_> = (0..50).map(|k| barcode(k).unwrap()).collect();
    assert_converges(1000, 0.035, |sample| {
        homological_distance(sample, &population, &Default::default()).unwrap()
    });
}

/// Lemma 6.3. The population's distance is the ε at which (1 − 2ε)² = ε.
#[test]
fn the_homological_distance_of_a_sample_converges() {
    assert_converges(2000, 0.006, |sample| {
        homological_distance(sample, &[no_bars()], &Default::default()).unwrap() - 0.25
    });
}

/// The trimmed mean of half of the gap, from the integral of its quantile function.
fn trimmed_mean(trim: f64) -> f64 {
    let integral = ((1.0 - trim).powf(1.5) - trim.powf(1.5)) / 1.5;
    (1.0 - integral / (1.0 - 2.0 * trim)) / 2.0
}

fn distance(sample: &Subsamples, center: Center) -> Interval {
    let options = EstimateOptions { center, ..Default::default() };
    median_distance(sample, &no_bars(), Default::default(), &options).unwrap()
}

/// Lemma 6.6.
#[test]
fn the_median_and_trimmed_mean_distances_of_a_sample_converge() {
    for (center, truth) in [
        (Center::Median, gap_quantile(0.5) / 2.0),
        (Center::TrimmedMean(0.1), trimmed_mean(0.1)),
        (Center::TrimmedMean(0.25), trimmed_mean(0.25)),
    ] {
        assert_converges(4000, 0.004, |sample| distance(sample, center).estimate - truth);
    }
}

#[test]
fn the_interval_of_a_trimmed_mean_covers_the_population() {
    let interval =
        |seed| distance(&subsamples(&uniform(60, seed), 2, 600, seed), Center::TrimmedMean(0.25));
    let coverage = crate::rate(200, |seed| interval(seed).contains(trimmed_mean(0.25)));
    assert!(coverage >= 0.92 && interval(0).high - interval(0).low < 0.1, "{coverage}");
}

/// Algorithm 7.1, within the band of Dvoretzky, Kiefer and Wolfowitz at 99.9%.
#[test]
fn samples_of_the_population_give_its_distribution() {
    let barcodes = |(): &mut (), number: usize| gaps(&uniform(2, number as u64), &[0, 1]);
    let simulate =
        |range| Subsamples::simulate(range, &Default::default(), || (), barcodes).unwrap();
    let samples = simulate(0..4000);
    for level in [0.1, 0.3, 0.5, 0.7, 0.9] {
        let shorter = samples.long_bar_counts(gap_quantile(level))[0];
        assert!((shorter as f64 / 4000.0 - level).abs() < 0.031, "{level}: {shorter}");
    }
    assert_eq!(simulate(7..9).barcodes(), &samples.barcodes()[7..9]);
    assert_eq!(samples.sampling(), None);
}
