use rand::RngExt;
use rand_distr::{Exp1, Poisson};
use tda_mm::Seed;
use tda_stats::*;

use crate::{barcode, rate, subsamples, uniform};

/// Poisson noise near the diagonal, and whatever `features` makes of a uniform number.
fn draw(features: impl Fn(f64) -> Vec<(f64, f64)>, merges: Vec<f64>) -> Subsamples {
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
    Subsamples::from_parts(sampling, 0, (0..400).map(one).collect(), vec![merges; 400]).unwrap()
}

/// The merges of 100 points along a curve, whose median is 1.
fn curve() -> Vec<f64> {
    vec![7.0, 5.6, 5.0, 4.6, 4.0, 3.6, 3.0, 2.6, 2.0, 1.6, 1.0, 0.6, 0.1]
}

fn count(features: impl Fn(f64) -> Vec<(f64, f64)>) -> HoleCount {
    count_holes(&draw(features, curve()), Confidence::default()).unwrap()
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
    assert!(matches!(cut(|u| vec![(20.0 - 12.0 * u * u - 0.001, 20.0)]), Some((1, Cut::Death(_)))));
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
fn a_late_birth_that_varies_is_borderline_unless_a_curve_explains_it() {
    let found = |merges: Vec<f64>, features: fn(f64) -> Vec<(f64, f64)>| {
        let holes = count_holes(&draw(features, merges), Confidence::default()).unwrap();
        (holes.count, holes.verdict)
    };
    let (hole, borderline) =
        ((1, Verdict::Clear), (0, Verdict::TooFewToTell(Doubt::Borderline(1))));
    let area = |last| [vec![last], vec![1.0; 12]].concat();
    assert_eq!(found(curve(), |u| vec![(3.0 + 3.0 * u, 10.0)]), hole);
    assert_eq!(found(area(4.0), |u| vec![(3.0 + 3.0 * u, 10.0)]), borderline);
    assert_eq!(found(area(1.5), |u| vec![(3.0 + 3.0 * u, 10.0)]), hole);
    // Nearly fixed, and then brief with two like gaps or with one.
    assert_eq!(found(curve(), |u| vec![(5.0 + 1.5 * u, 12.0)]), borderline);
    assert_eq!(found(curve(), |u| vec![(4.0 + 4.0 * u, 9.0)]), borderline);
    assert_eq!(found(curve(), |u| vec![(7.0 + 7.0 * u, 16.0)]), hole);
}

#[test]
fn a_fixed_birth_may_be_a_chance_gap_if_the_data_are_few() {
    let pinned = draw(|u| vec![(8.0 + 0.1 * u, 16.0)], curve());
    let verdict = |points| {
        let sampling = Sampling::new(points, 100, Seed(0), Replacement::Without).unwrap();
        let (barcodes, merges) = (pinned.barcodes().to_vec(), pinned.merges().to_vec());
        let sample = Subsamples::from_parts(sampling, 0, barcodes, merges).unwrap();
        count_holes(&sample, Confidence::default()).unwrap().verdict
    };
    assert_eq!(
        [200, 400].map(verdict),
        [Verdict::TooFewToTell(Doubt::Borderline(1)), Verdict::Clear]
    );
}

#[test]
fn a_short_bar_whose_death_is_fixed_casts_doubt_unless_by_ties() {
    let verdict = |deaths: f64, round: fn(f64) -> f64| {
        let one = |u: &[f64]| {
            let end = round(2.0 + deaths * u[0]);
            barcode(
                &[(1.0 + 0.5 * u[1], end), (1.0 + 0.5 * u[2], round(2.0 + deaths * u[3]))]
                    [..1 + (2.0 * u[4]) as usize],
            )
        };
        let barcodes = uniform(2000, 0).chunks(5).map(one).collect();
        count_holes(&Subsamples::independent(barcodes).unwrap(), Confidence::default())
            .unwrap()
            .verdict
    };
    assert!(matches!(verdict(0.2, |x| x), Verdict::TooFewToTell(Doubt::FixedDeath(2.0..2.2))));
    assert_eq!([verdict(0.5, |x| x), verdict(0.2, f64::round)], [Verdict::Clear; 2]);
}

#[test]
fn a_survey_casts_doubt_only_if_it_shows_more_than_holes_and_bridges() {
    let sample = draw(|u| vec![(10.0 + 0.1 * u, 20.0), (1.5, 6.0)], curve());
    let verdict = |prominent| {
        let surveyed = sample.clone().with_survey(Some(Survey { points: 400, prominent }));
        count_holes(&surveyed, Confidence::default()).unwrap().verdict
    };
    assert_eq!(verdict(2), Verdict::Clear);
    assert!(matches!(verdict(3), Verdict::TooFewToTell(Doubt::Survey(_))));
    // Noise reaches further among more points, and a bar ends at the threshold.
    let bars = barcode(&[(1.0, 2.8), (1.0, 3.3), (2.0, f64::INFINITY)]).with_threshold(4.0);
    assert_eq!([100, 2000].map(|points| Survey::of_rips(&bars, points).prominent), [2, 1]);
}

#[test]
fn a_hole_that_comes_and_goes_is_too_few_to_tell() {
    let holes = count(|u| if u < 0.75 { vec![(1.0, 9.0)] } else { vec![] });
    assert_eq!((holes.count, holes.verdict), (0, Verdict::TooFewToTell(Doubt::Rival)));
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
    assert_eq!(count(4.0, 1.0, 150, 0).verdict, Verdict::TooFewToTell(Doubt::LargeSubsamples));
}
