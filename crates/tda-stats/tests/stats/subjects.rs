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
            prop_assert!((found.estimate - found.low - half).abs() < 1e-4);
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

#[test]
fn the_standardized_effect_is_hedges() {
    let effect = |groups| group_effect(groups, &[], &Default::default(), Default::default());
    let found = effect([&[1.0, 2.0, 3.0], &[4.0, 5.0, 6.0]]).unwrap().standardized;
    // Both spreads are 1, and four degrees of freedom give a factor of 4/5.
    let (size, error) = (0.8 * 3.0, 0.8 * (2.0_f64 / 3.0).sqrt());
    assert_close(found.estimate, size);
    let half = 2.776_445 * (error * error + size * size / 8.0).sqrt();
    assert!((found.high - size - half).abs() < 1e-4, "{found:?}");
    let none = effect([&[2.0; 3], &[2.0; 3]]).unwrap().standardized;
    assert_eq!([none.low, none.estimate, none.high], [0.0; 3]);
}

#[test]
fn features_are_read_off_the_finite_bars() {
    let pairs = [(0.0, 1.0), (0.0, 3.0), (1.0, 5.0), (2.0, 7.0), (3.0, 9.0), (0.0, f64::INFINITY)];
    let table = Feature::table(&[barcode(&pairs)]).unwrap();
    let of = |feature| table[Feature::ALL.iter().position(|&one| one == feature).unwrap()][0];
    assert_eq!([Feature::Count, Feature::MedianDeath].map(of), [5.0, 5.0]);
    assert_close(of(Feature::DeathSpread), 8.0_f64.sqrt());
}

#[test]
fn a_parabola_needs_ten_subjects_for_each_measurement() {
    let is_fitted = |subjects: usize| {
        let [ages, weights] = [0, 1].map(|seed| uniform(subjects, seed));
        let values = Vec::from_iter(ages.iter().map(|age| age * age));
        let sites = Covariate::Levels((0..subjects).map(|at| at % 2).collect());
        let covariates = [Covariate::Numbers(ages), Covariate::Numbers(weights), sites];
        let groups = [&values[..9], &values[9..]];
        let found = group_effect(groups, &covariates, &Default::default(), Default::default());
        found.unwrap().difference.estimate == 0.0
    };
    assert_eq!([19, 20].map(is_fitted), [false, true]);
}

#[test]
fn each_statistic_is_scaled_by_its_median_and_95th_percentile_over_the_relabelings() {
    let lengths: [f64; 10] = [109.0, 120.0, 101.0, 101.3, 101.9, 102.8, 104.0, 105.5, 107.3, 100.0];
    // How the contrast of two subjects with the other eight varies over the 45 choices of them.
    let scaled = |statistic: &dyn Fn([f64; 10]) -> f64| {
        let of =
            |i, j| statistic(std::array::from_fn(|k| if k == i || k == j { 4.0 } else { -1.0 }));
        let mut all = Vec::from_iter((0..10).flat_map(|j| (0..j).map(move |i| of(i, j))));
        all.sort_by(f64::total_cmp);
        (of(0, 1) - all[22]) / (all[42] - all[22])
    };
    let mean = scaled(&|c| (0..10).map(|i| c[i] * lengths[i]).sum::<f64>().abs());
    let energy = scaled(&|c| {
        let term = |i: usize, j: usize| -c[i] * c[j] * (lengths[i] - lengths[j]).abs();
        (0..100).map(|at| term(at / 10, at % 10)).sum::<f64>().sqrt()
    });
    let all = lengths.map(|length| barcode(&[(0.0, length)]));
    let found = |metrics| {
        let found = combined_test(&[&all[..2], &all[2..]], metrics, &[], &options(9999, 0));
        found.unwrap().result.statistic
    };
    assert_close(found(&[]), mean);
    assert_close(found(&[BarcodeMetric::Bottleneck]), mean.max(4.0 / 3.0 * energy));
}

#[test]
fn the_level_holds_when_a_covariate_moves_the_spread_of_a_small_group() {
    let level = rate(300, |seed| {
        let ages =
            Vec::from_iter((0..30).map(|at| f64::from(at % 6) + if at < 6 { 3.0 } else { 0.0 }));
        let noisy = |(age, u): (&f64, f64)| barcode(&[(0.0, 100.0 + age * age * (u - 0.5))]);
        let all = Vec::from_iter(ages.iter().zip(uniform(30, seed)).map(noisy));
        let (groups, covariates) = ([&all[..6], &all[6..]], [Covariate::Numbers(ages)]);
        combined_test(&groups, &[], &covariates, &options(19, seed)).unwrap().result.p_value <= 0.05
    });
    assert!(level <= 0.07, "{level}");
}

#[test]
fn one_group_and_too_many_draws_are_refused() {
    let all = tied(8, 0);
    let refused = combined_test(&[&all], &[], &[], &options(19, 0));
    assert!(matches!(refused, Err(Error::TooFew { found: 1, needed: 2, .. })));
    let refused = combined_test(&[&all[..4], &all[4..]], &[], &[], &options(1_000_001, 0));
    assert!(refused.unwrap_err().to_string().contains("at most a million"));
}
