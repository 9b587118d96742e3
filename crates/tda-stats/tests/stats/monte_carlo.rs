//! The likelihood ratio and the gap statistics (Blumberg et al., sections 6.1 and 6.3).

use tda_stats::*;

use crate::{assert_close, barcode, rate, subsamples, uniform};

fn single_bars(deaths: impl IntoIterator<Item = f64>) -> Subsamples {
    Subsamples::independent(deaths.into_iter().map(|death| barcode(&[(0.0, death)])).collect())
        .unwrap()
}

fn ratio_test(sides: [&Subsamples; 2], death: f64, radius: f64) -> TestResult {
    let (metric, progress) = Default::default();
    likelihood_ratio_test(sides, &barcode(&[(0.0, death)]), radius, metric, &progress).unwrap()
}

#[test]
fn the_likelihood_ratio_sets_half_of_the_null_aside() {
    let null = single_bars([10.0, 20.0, 30.0, 10.0, 10.0, 20.0]);
    let alternative = single_bars([20.0, 20.0, 20.0, 30.0]);
    // The draws 10, 20 and 30 have the ratios 4/15, 8/5 and 8/5.
    let [common, rare] = [10.0, 20.0].map(|death| ratio_test([&null, &alternative], death, 1.0));
    assert_close(common.statistic, 4.0 / 15.0);
    assert_close(rare.statistic, 1.6);
    assert_eq!([common.p_value, rare.p_value], [1.0, 0.75]);
}

#[test]
fn the_likelihood_ratio_test_holds_its_level_and_has_power() {
    let rejects = |shift: f64, seed| {
        let draws = uniform(121, seed);
        let null = single_bars(draws[..80].iter().map(|x| 10.0 + x));
        let alternative = single_bars(draws[80..120].iter().map(|x| 10.9 + x));
        ratio_test([&null, &alternative], 10.0 + shift + draws[120], 0.2).p_value <= 0.1
    };
    assert!((0.04..=0.13).contains(&rate(400, |seed| rejects(0.0, seed))));
    assert!(rate(100, |seed| rejects(0.9, seed)) > 0.9);
}

#[test]
fn gap_statistics_are_medians_of_gaps_and_not_gaps_of_medians() {
    let lengths: [&[f64]; 3] = [&[9.0, 8.0, 1.0], &[10.0, 6.0], &[5.0, 3.0, 2.0]];
    let of_lengths = |lengths: &[f64]| barcode(&Vec::from_iter(lengths.iter().map(|&l| (0.0, l))));
    let sample = Subsamples::independent(lengths.map(of_lengths).to_vec()).unwrap();
    assert_eq!(sample.median_gaps(4), [2.0, 6.0, 1.0, 0.0]);
    assert_eq!(sample.largest_gap(), (2, 6.0));
}

#[test]
fn the_gap_test_holds_its_level_and_finds_the_rank_of_a_gap() {
    let draw = |clusters: f64, seed| {
        let points = uniform(30, seed).into_iter().map(|x| x + (x * clusters).floor());
        subsamples(&Vec::from_iter(points), 12, 9, seed)
    };
    let rejects = |clusters, rank, seed: u64| {
        let null = |number| Ok::<_, Error>(draw(1.0, 10 * seed + 1 + number as u64));
        let result = gap_test(&draw(clusters, 10 * seed), rank, 9, &Default::default(), &null);
        result.unwrap().p_value <= 0.1
    };
    for rank in [None, Some(2)] {
        assert!((0.05..=0.15).contains(&rate(300, |seed| rejects(1.0, rank, seed))));
        assert!(rate(20, |seed| rejects(3.0, rank, seed)) >= 0.9);
    }
    assert!(rate(20, |seed| rejects(2.0, Some(2), seed)) < 0.5);
}
