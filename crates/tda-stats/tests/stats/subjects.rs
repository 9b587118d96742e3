//! The combined test and the effects, against their textbook forms.

use proptest::prelude::*;
use tda_barcode::{Barcode, BarcodeMetric};
use tda_mm::Seed;
use tda_stats::*;

use crate::{assert_close, barcode, rate, uniform};

fn options(draws: usize, seed: u64) -> PermutationOptions {
    PermutationOptions { draws, seed: Seed(seed), ..Default::default() }
}

/// Barcodes of one or two bars with few distinct ends, so that most statistics tie.
fn tied(count: usize, seed: u64) -> Vec<Barcode> {
    let of = |x: &[f64]| barcode(&[(0.0, 1.0 + (3.0 * x[0]).floor()), (1.0, 1.0 + x[1].round())]);
    uniform(2 * count, seed).chunks(2).map(of).collect()
}

#[test]
fn the_level_is_exact_with_ties_pairs_and_strata() {
    for (paired, strata) in [(false, vec![]), (true, vec![]), (false, [0, 1, 1].repeat(6))] {
        let level = rate(400, |seed| {
            let options =
                PermutationOptions { paired, strata: strata.clone(), ..options(19, seed) };
            let all = tied(18, seed);
            let groups = Vec::from_iter(all.chunks(6));
            let found =
                combined_test(&groups, &[BarcodeMetric::Bottleneck], &[], &options).unwrap();
            assert!(found.features.iter().all(|&p| p >= found.result.p_value));
            found.result.p_value <= 0.1
        });
        assert!((0.05..=0.14).contains(&level), "{level}");
    }
}

#[test]
fn distances_see_a_difference_in_spread_that_no_mean_shows() {
    let group = |width: f64| -> Vec<_> {
        (0..20).map(|at| barcode(&[(0.0, 100.0 + width * (f64::from(at) - 9.5))])).collect()
    };
    let metrics = [BarcodeMetric::Bottleneck];
    let found = combined_test(&[group(0.1), group(3.0)], &metrics, &[], &options(999, 0)).unwrap();
    assert!(found.result.p_value < 0.01 && found.features.iter().all(|&p| p > 0.5));
}

#[test]
fn relabelings_keep_to_their_strata() {
    let strata = vec![7, 7, 3, 7, 3, 3, 9];
    let options = PermutationOptions { strata: strata.clone(), ..options(99, 0) };
    let kept = |order: &[usize]| {
        assert!(order.iter().map(|&item| strata[item]).eq(strata.iter().copied()));
        Ok::<_, Error>(f64::from(u8::from(order.is_sorted())))
    };
    assert!(permutation_test(&[3, 4], &options, &kept).unwrap().p_value < 0.1);
    assert!(permutation_test(&[3, 3], &options, &kept).is_err());
}

/// The mean, and the square of its standard error.
fn mean_and_variance(values: &[f64]) -> (f64, f64) {
    let count = values.len() as f64;
    let mean = values.iter().sum::<f64>() / count;
    (mean, values.iter().map(|x| (x - mean).powi(2)).sum::<f64>() / count / (count - 1.0))
}

proptest! {
    #[test]
    fn intervals_are_welchs_and_the_paired_one(seed: u64) {
        let values = uniform(10, seed);
        let (a, b) = values.split_at(5);
        let ([first, second], gaps) = ([a, b].map(mean_and_variance), a.iter().zip(b).map(|(a, b)| b - a));
        let within = mean_and_variance(&gaps.collect::<Vec<_>>()).1;
        // Student's 97.5% points at 8 and at 4 degrees of freedom.
        for (paired, half) in [(false, 2.306_004 * (first.1 + second.1).sqrt()), (true, 2.776_445 * within.sqrt())] {
            let options = PermutationOptions { paired, ..Default::default() };
            let found = group_effect([a, b], &[], &options, Default::default())?.difference;
            assert_close(found.estimate, second.0 - first.0);
            prop_assert!((found.high - found.estimate - half).abs() < 1e-4);
        }
    }

    #[test]
    fn what_the_covariates_explain_leaves_the_effect_alone(seed: u64, scale in prop::sample::select(vec![1e-150, 1.0, 1e150])) {
        let ages = Vec::from_iter(uniform(24, seed).into_iter().zip(0..).map(|(x, at)| 1900.0 + f64::from(at) + 30.0 * x));
        let sites = [0, 1, 2, 2].repeat(6);
        let value = |at: usize| scale * (ages[at].powi(2) / 50.0 + [0.0, 9.0, 4.0][sites[at]] + if at < 12 { 0.0 } else { 3.0 });
        let values = Vec::from_iter((0..24).map(value));
        let covariates = [Covariate::Numbers(ages.clone()), Covariate::Levels(sites.clone())];
        let found = group_effect([&values[..12], &values[12..]], &covariates, &Default::default(), Default::default())?;
        prop_assert!([found.difference.low, found.difference.high].iter().all(|end| (end / scale - 3.0).abs() < 1e-5));
    }
}

#[test]
fn a_group_of_one_has_no_bound_on_its_effect() {
    let found = group_effect([&[1.0], &[2.0, 4.0]], &[], &Default::default(), Default::default());
    let Effect { difference: Interval { estimate, low, high }, standardized, .. } = found.unwrap();
    // Hedges' factor is 0 at one degree of freedom, so it is taken at two: 4/7, on a spread of 1.
    assert_close(standardized.estimate, 2.0 * 4.0 / 7.0);
    assert_close(estimate, 2.0);
    assert_eq!([low, high], [f64::NEG_INFINITY, f64::INFINITY]);
}

#[test]
fn without_covariates_one_feature_gets_the_permutation_test_of_its_means() {
    let lengths = [3.0, 20.0, 1.0, 1.2, 1.4, 1.6, 1.8, 2.0, 2.2, 2.4];
    let all = lengths.map(|length| barcode(&[(0.0, length)]));
    let found = combined_test(&[&all[..2], &all[2..]], &[], &[], &options(999, 0)).unwrap();
    // Of the 45 pairs, the first has the mean farthest from that of the rest.
    assert!((found.result.p_value - 1.0 / 45.0).abs() < 0.015, "{}", found.result.p_value);
}

#[test]
fn covariates_must_leave_a_subject_to_spare() {
    let covariates =
        [[1.0, 3.0, 2.0, 5.0], [4.0, 1.0, 1.0, 7.0]].map(|x| Covariate::Numbers(x.into()));
    let effect = |covariates| {
        group_effect(
            [&[1.0, 2.0], &[4.0, 7.0]],
            covariates,
            &Default::default(),
            Default::default(),
        )
    };
    assert!(effect(&covariates[..1]).is_ok());
    assert!(matches!(effect(&covariates), Err(Error::TooFew { found: 4, needed: 5, .. })));
}
