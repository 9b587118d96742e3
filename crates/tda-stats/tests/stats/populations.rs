use tda_stats::*;

use crate::{assert_close, barcode, gaps, rate, subsamples, uniform};

fn p_value(a: &[f64], b: &[f64], seed: u64) -> f64 {
    let [a, b] = [a, b].map(|points| subsamples(points, 8, 400, seed));
    population_test(&a, &b, None).unwrap().result.p_value
}

#[test]
fn the_level_holds_where_the_papers_test_fails() {
    let clouds = |seed, second| [uniform(80, 2 * seed), uniform(second, 2 * seed + 1)];
    for second in [80, 2000] {
        let level = rate(150, |seed| {
            let [a, b] = clouds(seed, second);
            p_value(&a, &b, seed) <= 0.05
        });
        assert!(level <= 0.07, "{level}");
    }
    let papers = rate(50, |seed| {
        let empty = tda_barcode::Barcode::new(0, vec![]);
        let distances = |points: Vec<f64>| {
            subsamples(&points, 8, 2000, seed).distances_to(&empty, Default::default())
        };
        let [a, b] = clouds(seed, 80).map(distances);
        kolmogorov_smirnov(&a, &b, KsLaw::Asymptotic).unwrap().p_value <= 0.05
    });
    assert!(papers > 0.2, "{papers}");
}

#[test]
fn a_gap_is_found_and_named() {
    let split: Vec<f64> = uniform(200, 1).iter().map(|x| x + x.round()).collect();
    let [a, b] = [uniform(200, 0), split].map(|points| subsamples(&points, 10, 500, 0));
    let outcome = population_test(&a, &b, None).unwrap();
    let first = outcome.differences[0];
    assert!(outcome.result.p_value < 1e-6);
    assert!(matches!(first.score, Score::Length(1) | Score::Death | Score::TotalLength));
    assert!(first.superiority < 0.05 && first.z < 0.0 && first.medians[0] < first.medians[1]);
    assert!(
        (population_test(&b, &a, None).unwrap().result.statistic - outcome.result.statistic).abs()
            < 1e-9
    );
}

#[test]
fn rounding_errors_on_a_lattice_are_no_difference() {
    let lattice: Vec<f64> = (0..300).map(|i| f64::from(i % 2) * 0.3).collect();
    let moved: Vec<f64> = lattice.iter().map(|x| x + 1000.1).collect();
    assert_ne!(moved[1] - moved[0], 0.3);
    assert_eq!(p_value(&lattice, &moved, 0), 1.0);
}

#[test]
fn infinite_and_missing_bars_are_compared() {
    let side = |pairs: &[(f64, f64)]| Subsamples::independent(vec![barcode(pairs); 20]).unwrap();
    let (empty, endless) = (side(&[]), side(&[(1.0, f64::INFINITY)]));
    assert_eq!(population_test(&empty, &empty, None).unwrap().result.p_value, 1.0);
    let reference = Some((&empty.barcodes()[0], Default::default()));
    let result = population_test(&empty, &endless, reference).unwrap().result;
    assert!(result.p_value < 1e-6 && result.statistic.is_finite());
}

#[test]
fn unlike_or_oversized_subsamples_are_refused() {
    let side = |size| subsamples(&uniform(40, 0), size, 20, 0);
    assert!(matches!(population_test(&side(5), &side(6), None), Err(Error::Mismatch { .. })));
    assert!(matches!(population_test(&side(21), &side(21), None), Err(Error::TooFew { .. })));
}

#[test]
fn a_small_cloud_may_lack_the_rare_points_of_a_large_one() {
    // One point in eighty is far off, so over a third of the clouds of eighty have none.
    let cloud = |count| (0..count).map(|i: u32| if i % 80 == 79 { 10.0 } else { f64::from(i % 2) });
    let [a, b] = [79, 2000].map(|count| subsamples(&Vec::from_iter(cloud(count)), 16, 2000, 0));
    assert!(population_test(&a, &b, None).unwrap().result.p_value > 0.05);
}

#[test]
fn two_parts_of_one_design_are_compared_alike_in_either_order() {
    let sampling = Sampling::new(80, 8, tda_mm::Seed(0), Replacement::Without).unwrap();
    let [a, b] = [(0, 0..100), (1, 100..200)].map(|(seed, replicates)| {
        let points = uniform(80, seed);
        let barcodes = |(): &mut (), indices: &[usize]| gaps(&points, indices);
        Subsamples::compute(sampling, replicates, &Default::default(), || (), barcodes).unwrap()
    });
    let statistic = |a, b| population_test(a, b, None).unwrap().result.statistic;
    assert_close(statistic(&a, &b), statistic(&b, &a));
}

#[test]
fn only_a_view_that_was_fitted_to_all_the_data_is_refused() {
    let is_tested = |(standardize, is_fitted_once)| {
        let mut record = Record::default();
        (record.view.standardize, record.is_fitted_once) = (standardize, is_fitted_once);
        let [a, b] =
            [0, 1].map(|seed| subsamples(&uniform(40, seed), 5, 20, 0).with_record(record.clone()));
        population_test(&a, &b, None).is_ok()
    };
    assert_eq!([(true, true), (true, false), (false, true)].map(is_tested), [false, true, true]);
}

#[test]
fn unequal_data_sets_are_compared_alike_in_either_order() {
    let cloud = |count| (0..count).map(|i: u32| if i % 80 == 79 { 10.0 } else { f64::from(i % 2) });
    let [a, b] = [79, 400].map(|count| subsamples(&Vec::from_iter(cloud(count)), 16, 400, 0));
    let statistic = |a, b| population_test(a, b, None).unwrap().result.statistic;
    assert_close(statistic(&a, &b), statistic(&b, &a));
}

#[test]
fn the_interval_of_a_superiority_is_symmetric_within_the_chances() {
    let interval = |factor: f64| {
        let [a, b] = [0, 1].map(|seed| subsamples(&uniform(200, seed), 10, 200, seed));
        let found = population_test(&a.scaled(factor).unwrap(), &b, None).unwrap().differences;
        let longest = found.iter().find(|one| one.score == Score::Length(1)).unwrap();
        longest.interval(Confidence::default())
    };
    let alike = interval(1.0);
    assert!(alike.contains(0.5) && alike.high - alike.low < 0.4, "{alike:?}");
    assert_close(alike.high - alike.estimate, alike.estimate - alike.low);
    assert_eq!([interval(0.01).low, interval(100.0).high], [0.0, 1.0]);
}

#[test]
fn runs_that_were_made_differently_are_refused() {
    let changes: [fn(&mut Record); 3] = [
        |record| record.modulus = 3,
        |record| record.view.standardize = true,
        |record| record.preparation.geodesic = Some(5),
    ];
    for change in changes {
        let mut record = Record::default();
        record.complex = Some(Construction { name: "rips".into(), parameter: None });
        let plain = subsamples(&uniform(40, 0), 5, 20, 0).with_record(record.clone());
        change(&mut record);
        let refused = population_test(&plain, &plain.clone().with_record(record), None);
        assert!(matches!(refused, Err(Error::Incomparable { .. })), "{refused:?}");
    }
}

#[test]
fn a_graph_of_all_the_data_binds_the_points() {
    let mut record = Record::default();
    record.view.graph = Some(tda_mm::GraphDistance::Geodesic(5));
    assert!(!record.binds_the_points());
    record.is_fitted_once = true;
    assert!(record.binds_the_points());
}
