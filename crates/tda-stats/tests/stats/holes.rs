use rand::RngExt;
use rand_distr::{Exp1, Poisson};
use tda_mm::Seed;
use tda_stats::*;

use crate::{barcode, rate, subsamples, uniform};

/// Poisson noise near the diagonal, and whatever `features` makes of a uniform number.
fn count(features: impl Fn(f64) -> Vec<(f64, f64)>) -> HoleCount {
    let one = |k| {
        let mut rng = Seed(0).stream("bars", k);
        let mut pairs = features(rng.random());
        for _ in 0..rng.sample(Poisson::new(20.0).unwrap()) as usize {
            let birth = rng.random_range(1.0..2.0);
            pairs.push((birth, birth + 0.1 * rng.sample::<f64, _>(Exp1)));
        }
        barcode(&pairs)
    };
    let sampling = Sampling::new(100_000, 100, Seed(0), Replacement::Without).unwrap();
    let subsamples =
        Subsamples::from_parts(sampling, 0, (0..400).map(one).collect(), vec![vec![1.0; 13]; 400]);
    count_holes(&subsamples.unwrap(), Confidence::default()).unwrap()
}

#[test]
fn poisson_noise_agrees_one_time_in_e() {
    let holes = count(|_| vec![]);
    assert_eq!((holes.count, holes.verdict), (0, Verdict::Clear));
    assert!((holes.rival.unwrap().agreement.estimate - (-1.0_f64).exp()).abs() < 0.06);
}

#[test]
fn each_kind_of_cut_finds_what_the_others_miss() {
    let cut = |features: fn(f64) -> Vec<(f64, f64)>| {
        count(features).support.map(|found| (found.count, found.cut))
    };
    assert!(matches!(
        cut(|_| vec![(0.9, 1.9), (0.9, 1.9), (0.9, 2.1)]),
        Some((3, Cut::Length(_) | Cut::Ratio(_)))
    ));
    assert!(matches!(cut(|_| vec![(0.01, 0.1)]), Some((1, Cut::Ratio(_)))));
    assert!(matches!(cut(|u| vec![(4.0 - 2.0 * u * u - 0.001, 4.0)]), Some((1, Cut::Death(_)))));
}

#[test]
fn a_pinned_birth_is_a_bridge_unless_the_bar_is_very_long() {
    let found = |features: fn(f64) -> Vec<(f64, f64)>| {
        let holes = count(features);
        (holes.count, holes.bridges)
    };
    assert_eq!(found(|u| vec![(10.0 + 0.1 * u, 20.0)]), (0, 1));
    assert_eq!(found(|u| vec![(5.0 + 10.0 * u, 20.0)]), (1, 0));
    assert_eq!(found(|u| vec![(10.0 + 0.1 * u, 40.0)]), (1, 0));
    assert_eq!(found(|u| vec![(10.0 + 0.1 * u, 20.0), (1.5, 6.0)]), (1, 1));
}

#[test]
fn a_hole_that_comes_and_goes_is_too_few_to_tell() {
    let holes = count(|u| if u < 0.75 { vec![(1.0, 9.0)] } else { vec![] });
    assert_eq!((holes.count, holes.verdict), (0, Verdict::TooFewToTell));
    assert_eq!(holes.rival.unwrap().count, 1);
}

#[test]
fn degree_0_counts_clusters_in_any_units() {
    let count = |clusters: f64, unit: f64, size, seed| {
        let points = uniform(200, seed).into_iter().map(|x| unit * (x + (x * clusters).floor()));
        count_holes(&subsamples(&Vec::from_iter(points), size, 200, seed), Confidence::default())
            .unwrap()
    };
    for unit in [1e-9, 1.0, 1e12] {
        let holes = count(4.0, unit, 50, 0);
        let agreement = holes.support.unwrap().agreement;
        assert_eq!((holes.count, agreement.estimate), (3, 1.0));
        assert!((0.8..0.95).contains(&agreement.low), "{agreement:?}");
    }
    assert!(rate(60, |seed| count(1.0, 1.0, 50, seed).count > 0) <= 0.05);
    assert_eq!(count(4.0, 1.0, 150, 0).verdict, Verdict::TooFewToTell);
}
