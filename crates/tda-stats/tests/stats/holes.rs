//! The hole count from bars alone.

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
    let steady = |features: fn(f64) -> Vec<(f64, f64)>| {
        let holes = count(features);
        holes.support.or(holes.rival).map(|found| (found.count, found.cut))
    };
    assert!(matches!(steady(|_| vec![(3.0, 4.5), (3.0, 4.5), (0.5, 2.1)]), Some((1 | 3, _))));
    assert!(matches!(steady(|_| vec![(0.01, 0.1)]), Some((1, Cut::Ratio(_)))));
    assert!(matches!(
        steady(|u| vec![(20.0 - 12.0 * u * u - 0.001, 20.0)]),
        Some((1, Cut::Death(_)))
    ));
}

#[test]
fn without_the_data_only_a_long_and_early_bar_is_a_hole() {
    let found = |features: fn(f64) -> Vec<(f64, f64)>| {
        let holes = count(features);
        (holes.count, holes.verdict)
    };
    let unchecked = Verdict::TooFewToTell(Doubt::Unchecked(1));
    assert_eq!(found(|u| vec![(3.0 + u, 20.0)]), (1, Verdict::Clear));
    assert_eq!(found(|u| vec![(3.0 + u, 6.0)]), (0, unchecked));
    assert_eq!(found(|u| vec![(10.0 + u, 40.0)]), (0, unchecked));
    assert_eq!(found(|u| vec![(10.0 + u, 20.0), (1.5, 16.0)]), (1, unchecked));
}

#[test]
fn a_hole_that_comes_and_goes_is_too_few_to_tell() {
    let holes = count(|u| if u < 0.65 { vec![(1.0, 9.0)] } else { vec![] });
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

#[test]
fn bars_alone_show_at_most_one_hole_for_four_points() {
    let most = |subsamples: Subsamples| {
        let holes = count_holes(&subsamples, Confidence::default()).unwrap();
        holes.support.or(holes.rival).map_or(0, |found| found.count)
    };
    // In degree 0, n points have n − 1 bars.
    let clusters = |points: usize| {
        let pairs = (1..points).map(|at| (0.0, if at <= 2 { 9.0 } else { 0.1 }));
        let barcode = tda_barcode::Barcode::from_pairs(0, pairs).unwrap();
        most(Subsamples::independent(vec![barcode; 50]).unwrap())
    };
    assert_eq!([8, 7].map(clusters), [2, 0]);
    let loops = |size| {
        let sampling = Sampling::new(100_000, size, Seed(0), Replacement::Without).unwrap();
        let barcodes = vec![barcode(&[(1.0, 9.0); 3]); 50];
        most(Subsamples::from_parts(sampling, 0, barcodes, vec![vec![1.0]; 50]).unwrap())
    };
    assert_eq!([12, 11].map(loops), [3, 0]);
}

#[test]
fn draws_with_replacement_share_at_most_all_their_points() {
    let p_value = |size| {
        let sampling = Sampling::new(100, size, Seed(0), Replacement::With).unwrap();
        let barcodes = vec![barcode(&[(1.0, 9.0)]); 50];
        let subsamples = Subsamples::from_parts(sampling, 0, barcodes, vec![vec![1.0]; 50]);
        let holes = count_holes(&subsamples.unwrap(), Confidence::default()).unwrap();
        holes.support.or(holes.rival).unwrap().p_value
    };
    assert_eq!(p_value(300), p_value(100));
}

#[test]
fn bars_of_unknown_points_are_counted_if_there_are_ten_barcodes() {
    let holes = |count| {
        let barcodes = Subsamples::independent(vec![barcode(&[(1.0, 9.0)]); count]).unwrap();
        count_holes(&barcodes, Confidence::default()).map(|holes| (holes.count, holes.size()))
    };
    assert_eq!(holes(50).unwrap(), (1, None));
    assert!(matches!(holes(9), Err(Error::TooFew { found: 9, needed: 10, .. })));
    // With no merges, nothing says that a bar is born late.
    let holes = count_holes(&draw(|_| vec![(10.0, 40.0)], vec![]), Confidence::default());
    assert_eq!(holes.unwrap().count, 1);
}

#[test]
fn edges_are_few_if_the_parts_have_under_twenty_points() {
    let has_few_edges = |degree, endless: usize| {
        let mut merges = curve();
        merges[..endless].fill(f64::INFINITY);
        let sampling = Sampling::new(100_000, 100, Seed(0), Replacement::Without).unwrap();
        let barcodes = vec![tda_barcode::Barcode::new(degree, vec![]); 20];
        let subsamples = Subsamples::from_parts(sampling, 0, barcodes, vec![merges; 20]).unwrap();
        let holes = count_holes(&subsamples, Confidence::default()).unwrap();
        holes.verdict == Verdict::TooFewToTell(Doubt::FewEdges)
    };
    // The merges that are kept have the ranks 1, 2, 3, 4, 6, 8 and so on.
    assert_eq!([has_few_edges(1, 4), has_few_edges(1, 5)], [false, true]);
    assert!(!has_few_edges(0, 5), "parts are what degree 0 counts");
}
