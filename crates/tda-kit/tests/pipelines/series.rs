//! Rhythms make loops in sliding windows, and noise does not.

use std::f64::consts::TAU;

use tda_kit::mm::{Series, Surrogates, UnitRule, Window, with_gaussian_noise};
use tda_kit::prelude::*;
use tda_kit::stats::{Doubt, Verdict};

use crate::quick;

fn noisy(values: Vec<f64>, noise: f64, seed: u64) -> PointCloud {
    let values = PointCloud::new(1, values).unwrap();
    with_gaussian_noise(&values, noise, &mut Seed(seed).stream("noise", 0)).unwrap()
}

/// White noise through a filter that rings with a period of 16 and fades in 33 steps.
fn ringing(len: usize, seed: u64) -> PointCloud {
    let step = |last: &mut [f64; 2], shock: &f64| {
        *last = [1.94 * (TAU / 16.0).cos() * last[0] - 0.9409 * last[1] + shock, last[0]];
        Some(last[0])
    };
    let white = noisy(vec![0.0; len + 200], 1.0, seed);
    PointCloud::new(1, white.coords().iter().scan([0.0; 2], step).skip(200).collect()).unwrap()
}

fn windows(values: &PointCloud) -> PointCloud {
    let series = Series::new(values, None, None).unwrap();
    let windows = series.windows(Window { width: 16, lag: 1 }).unwrap();
    windows.to_cloud(&Vec::from_iter(0..windows.len())).unwrap()
}

fn options() -> SubsampleOptions {
    SubsampleOptions { units: UnitRule::Overlapping(15), ..quick(10) }
}

fn infer_windows(values: &PointCloud) -> tda_kit::Inference {
    infer(&windows(values), &options(), &Default::default()).unwrap()
}

#[test]
fn noise_that_rings_shows_loops_that_are_not_counted() {
    let found = Vec::from_iter((0..8).map(|seed| infer_windows(&ringing(200, seed))));
    let is_doubted = |found: &tda_kit::Inference| {
        matches!(found.holes.verdict, Verdict::TooFewToTell(Doubt::LikeNoise(_)))
    };
    assert!(found.iter().filter(|found| found.holes.count > 0).count() <= 1);
    let seed = found.iter().position(is_doubted).unwrap();
    let cloud = windows(&ringing(200, seed as u64));
    let stored = tda_kit::plan(&cloud, &options()).unwrap().store(&cloud, Default::default());
    let loaded = infer_subsamples(tda_kit::load(stored.unwrap()).unwrap(), &Default::default());
    assert_eq!(loaded.unwrap().holes, found[seed].holes);
}

#[test]
fn one_rhythm_has_a_loop_and_two_have_a_torus() {
    let wave = |period: f64, t: i32| (TAU * f64::from(t) / period).sin();
    let one = noisy((0..200).map(|t| wave(15.7, t)).collect(), 0.5, 0);
    let two = noisy((0..400).map(|t| wave(15.7, t) + wave(6.9, t)).collect(), 0.05, 0);
    let found = [one, two].map(|values| infer_windows(&values));
    assert_eq!(found.each_ref().map(|found| found.holes.count), [1, 2]);
    // The least that 399 surrogates and three scores can give.
    assert_eq!(found[0].subsamples.survey().unwrap().noise_p_value, Some(3.0 / 400.0));
}

#[test]
fn a_series_that_jumps_from_cluster_to_cluster_still_has_its_loop() {
    let sawtooth = noisy((0..700).map(|t| (f64::from(t) / 15.7).fract()).collect(), 0.05, 0);
    let weekly = noisy((0..700).map(|t| (TAU * f64::from(t) / 7.0).sin()).collect(), 0.1, 0);
    assert_eq!([sawtooth, weekly].map(|values| infer_windows(&values).holes.count), [1, 1]);
}

#[test]
fn surrogates_have_the_autocovariance_of_the_recording() {
    let surrogates = Surrogates::of(&windows(&ringing(300, 0))).unwrap();
    let covariance = |cloud: &PointCloud, lag: usize| {
        let (coords, shift) = (cloud.coords(), lag * cloud.dim());
        coords.iter().zip(&coords[shift..]).map(|(a, b)| a * b).sum::<f64>()
    };
    let draw = |number| surrogates.draw(&mut Seed(0).stream("noise", number)).unwrap();
    let drawn = Vec::from_iter((0..100).map(draw));
    for lag in [0, 4, 8] {
        let mean = drawn.iter().map(|noise| covariance(noise, lag)).sum::<f64>() / 100.0;
        let [own, variance] = [lag, 0].map(|lag| covariance(surrogates.recording(), lag));
        assert!((mean - own).abs() < 0.15 * variance, "lag {lag}: {mean} for {own}");
    }
}

#[test]
fn only_loops_are_compared_with_noise() {
    let jumps = noisy((0..200).map(|t| f64::from(t / 100)).collect(), 0.01, 0);
    let weekly = noisy((0..200).map(|t| f64::from(t % 4)).collect(), 0.01, 0);
    for (values, degree, has_bars) in [(jumps, 1, false), (weekly, 0, true)] {
        let drawn =
            subsample(&windows(&values), &SubsampleOptions { degree, ..options() }).unwrap();
        let survey = drawn.survey().unwrap();
        assert_eq!((survey.has_bars(), survey.noise_p_value), (has_bars, None));
    }
}
