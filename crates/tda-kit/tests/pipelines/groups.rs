//! Groups of subjects: what is allowed for, and what is reported.

use tda_kit::mm::with_gaussian_noise;
use tda_kit::prelude::*;
use tda_kit::stats::{Covariate, Error, Feature, Score};
use tda_kit::{Cohort, CohortOptions, Design, GroupComparison, Method, compare_groups};

use crate::{SQUARE, cloud};

fn barcode(cloud: &PointCloud, points: Option<&[usize]>) -> tda_kit::Result<Barcode> {
    Ok(Complex::Rips.barcodes(cloud, points, f64::INFINITY, &Default::default())?.remove(1))
}

fn compare(cohort: &Cohort, design: &Design, method: Method) -> tda_kit::Result<GroupComparison> {
    let options = TestOptions { method: Some(method), draws: Some(199), ..Default::default() };
    compare_groups(cohort, design, &options)
}

fn rejects(cohort: &Cohort, design: &Design, method: Method) -> bool {
    compare(cohort, design, method).unwrap().result.p_value <= 0.05
}

/// Groups of rings with these radii.
fn rings(radii: &[Vec<f64>], seed: u64) -> Cohort {
    let mut seeds = 1000 * seed..;
    let mut ring = |&radius: &f64| {
        let unit = barcode(&cloud(Shape::ANNULUS, 40, seeds.next().unwrap()), None).unwrap();
        unit.scaled(radius).unwrap()
    };
    Cohort::new(radii.iter().map(|group| group.iter().map(&mut ring).collect()).collect())
}

#[test]
fn more_points_alone_are_no_difference() {
    let points = [vec![30; 6], vec![90; 8]];
    let (mut whole, mut cut) = (0, 0);
    for seed in 0..40 {
        let subject = |group: usize, at: usize| {
            cloud(SQUARE, points[group][at], 100 * seed + 10 * group as u64 + at as u64)
        };
        let options = CohortOptions { rounds: Some(3), seed: Seed(seed), ..Default::default() };
        let of_points = |group, at, points: &[usize]| barcode(&subject(group, at), Some(points));
        let cohort = Cohort::of_one_size(&points, &options, of_points).unwrap();
        cut += usize::from(rejects(&cohort, &Design::default(), Method::Combined));
        let all = |group: usize| (0..points[group].len()).map(move |at| subject(group, at));
        let groups =
            [0, 1].map(|group| all(group).map(|one| barcode(&one, None).unwrap()).collect());
        whole +=
            usize::from(rejects(&Cohort::new(groups.into()), &Design::default(), Method::Combined));
    }
    assert!(cut <= 4 && whole == 40, "{cut} and {whole} of 40");
}

#[test]
fn a_recording_is_cut_to_an_unbroken_stretch() {
    let ends = |_, _, points: &[usize]| {
        Ok::<_, tda_kit::Error>(Barcode::from_pairs(1, [(points[0] as f64, points[9] as f64)])?)
    };
    let options = CohortOptions { in_stretches: true, rounds: Some(50), ..Default::default() };
    let cohort = Cohort::of_one_size(&[vec![10], vec![13]], &options, ends).unwrap();
    let bars = || cohort.rounds().iter().map(|round| round[1][0].bars()[0]);
    assert!(bars().all(|bar| bar.length() == 9.0 && bar.birth() <= 3.0));
    assert!([0.0, 3.0].iter().all(|&start| bars().any(|bar| bar.birth() == start)));
}

#[test]
fn the_default_sees_a_change_of_noise_and_names_it() {
    let subject = |sigma: f64, seed: u64| {
        let ring = cloud(Shape::CIRCLE, 80, seed);
        barcode(&with_gaussian_noise(&ring, sigma, &mut Seed(seed).stream("noise", 0))?, None)
    };
    let group =
        |sigma, first: u64| (first..first + 8).map(|at| subject(sigma, at).unwrap()).collect();
    let cohort = Cohort::new(vec![group(0.05, 0), group(0.15, 10)]);
    let found = compare(&cohort, &Design::default(), Method::Combined).unwrap();
    assert_eq!((found.result.p_value, found.contrasts[0].p_value), (0.005, 0.005));
    let effect = |feature| found.contrasts[0].features.iter().find(|one| one.feature == feature);
    let [count, death] =
        [Feature::Count, Feature::Score(Score::Death)].map(|one| effect(one).unwrap());
    assert!(count.effect.difference.low > 0.0 && death.effect.standardized.high < 0.0);
    assert!(count.p_value < 0.05 && death.p_value < 0.05);
}

#[test]
fn what_a_covariate_or_a_stratum_explains_is_no_difference() {
    let ages = [0, 6].map(|start| Vec::from_iter((start..start + 12).map(f64::from)));
    let batches = [3, 9].map(|late| Vec::from_iter((0..12).map(|at| usize::from(at < late))));
    let by_age = ages.clone().map(|ages| Vec::from_iter(ages.iter().map(|age| 1.0 + age / 10.0)));
    let by_batch = batches.clone().map(|all| Vec::from_iter(all.iter().map(|&b| 1.0 + b as f64)));
    let with = |covariate| Design { covariates: vec![covariate], ..Default::default() };
    let strata = Design { strata: batches.concat(), ..Default::default() };
    for (radii, design, method) in [
        (&by_age, &with(Covariate::Numbers(ages.concat())), Method::Combined),
        (&by_batch, &with(Covariate::Levels(batches.concat())), Method::Combined),
        (&by_batch, &strata, Method::Combined),
        (&by_batch, &strata, Method::Energy),
    ] {
        let count = |radii: &[Vec<f64>], design| {
            (0..30).filter(|&seed| rejects(&rings(radii, seed), design, method)).count()
        };
        let larger = [radii[0].clone(), radii[1].iter().map(|radius| 1.4 * radius).collect()];
        let rates =
            [count(radii, design), count(radii, &Design::default()), count(&larger, design)];
        assert!(rates[0] <= 4 && rates[1] >= 12 && rates[2] >= 25, "{design:?}: {rates:?}");
    }
}

#[test]
fn of_three_groups_only_the_odd_one_differs() {
    let cohort = rings(&[vec![1.0; 8], vec![1.0; 8], vec![1.5; 8]], 0);
    for method in [Method::Combined, Method::RobinsonTurner] {
        let found = compare(&cohort, &Design::default(), method).unwrap();
        let verdicts = found.contrasts.iter().map(|one| (one.groups, one.p_value <= 0.05));
        assert_eq!(Vec::from_iter(verdicts), [([0, 1], false), ([0, 2], true), ([1, 2], true)]);
        // The least p-value of 199 draws, corrected for three contrasts.
        assert_eq!(
            (found.contrasts[1].p_value, found.contrasts[1].features[0].p_value),
            (0.015, 0.015)
        );
        assert!(found.contrasts[0].features.iter().all(|one| one.p_value <= 1.0));
    }
}

#[test]
fn groups_that_share_no_stratum_are_not_compared() {
    let cohort = rings(&[vec![1.0; 4], vec![1.0; 4], vec![1.0; 4]], 1);
    let with = |strata: [usize; 12]| Design { strata: strata.into(), ..Default::default() };
    let chained = compare(&cohort, &with([0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1]), Method::Combined);
    assert!(chained.unwrap().contrasts.iter().map(|one| one.groups).eq([[0, 1], [1, 2]]));
    for method in [Method::Combined, Method::Energy] {
        let apart = compare(&cohort, &with([0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 2]), method);
        assert!(matches!(apart, Err(tda_kit::Error::Stats(Error::Confounded))));
    }
}

#[test]
fn a_design_that_does_not_fit_is_refused() {
    let cohort = rings(&[vec![1.0; 2], vec![1.0; 2]], 2);
    let with = |ages: &[f64]| Design {
        covariates: vec![Covariate::Numbers(ages.into())],
        ..Default::default()
    };
    assert!(compare(&cohort, &with(&[1.0, 3.0, 2.0, 5.0]), Method::Combined).is_ok());
    assert!(compare(&cohort, &with(&[1.0, 3.0, 2.0, 5.0]), Method::Energy).is_err());
    for ages in [&[1.0, 3.0, 2.0][..], &[1.0, 3.0, 2.0, f64::NAN], &[1.0, 1.0, 2.0, 2.0]] {
        assert!(compare(&cohort, &with(ages), Method::Combined).is_err(), "{ages:?}");
    }
    let strata = Design { strata: vec![0, 1, 0, 1], ..Default::default() };
    let refusal = compare(&cohort, &strata, Method::Independence).unwrap_err();
    assert!(refusal.to_string().contains("can have strata"), "{refusal}");
    for groups in [vec![], vec![vec![], vec![]]] {
        assert!(compare(&Cohort::new(groups), &Design::default(), Method::Combined).is_err());
    }
}

#[test]
fn a_test_of_independence_has_no_contrasts() {
    let cohort = rings(&[vec![1.0; 6], vec![2.0; 6]], 0);
    assert!(
        compare(&cohort, &Design::default(), Method::Independence).unwrap().contrasts.is_empty()
    );
}

#[test]
fn large_studies_get_fewer_rounds_and_one_subject_is_no_fault() {
    let rounds = |subjects: usize, size: usize| {
        let options = CohortOptions { size: Some(size), in_stretches: true, ..Default::default() };
        let none = |_, _, _: &[usize]| Ok::<_, tda_kit::Error>(Barcode::new(1, vec![]));
        Cohort::of_one_size(&[vec![size + 1; subjects]], &options, none).unwrap().rounds().len()
    };
    // 40,000 pairs of subjects and a million points are affordable, in an odd number of rounds.
    assert_eq!([rounds(1, 10), rounds(100, 10), rounds(4, 50_000)], [15, 7, 5]);
}

/// A bar whose ends tell which points were drawn.
fn signature(_: usize, _: usize, points: &[usize]) -> tda_kit::Result<Barcode> {
    assert!(points.is_sorted());
    let sum: f64 = points.iter().map(|&point| (point as f64).sqrt()).sum();
    Ok(Barcode::from_pairs(1, [(0.0, sum)])?)
}

#[test]
fn each_subject_is_drawn_afresh_in_each_round_unless_it_is_whole() {
    let cohort = |points, rounds| {
        let options = CohortOptions { size: Some(10), rounds: Some(rounds), ..Default::default() };
        Cohort::of_one_size(&[vec![points; 2], vec![points; 3]], &options, signature)
    };
    let drawn = cohort(1000, 3).unwrap();
    let all = drawn.rounds().iter().flatten().flatten().map(|one| one.nth_longest(1).to_bits());
    assert_eq!(std::collections::BTreeSet::from_iter(all).len(), 15);
    assert_eq!(cohort(10, 3).unwrap().rounds().len(), 1);
    assert!(cohort(1000, 0).is_err() && cohort(1000, 1001).is_err());

    let mean = drawn.rounds().iter().map(|round| round[1][2].nth_longest(1)).sum::<f64>() / 3.0;
    let values = compare(&drawn, &Design::default(), Method::Combined).unwrap().values;
    assert_eq!(values[0][1][2], mean, "the first feature is the longest length");
}

#[test]
fn features_come_by_their_evidence_and_then_by_the_size_of_their_effect() {
    let cohort = rings(&[vec![1.5; 8], vec![1.0; 8]], 0);
    let features =
        |method| compare(&cohort, &Design::default(), method).unwrap().contrasts.remove(0).features;
    let key = |one: &tda_kit::FeatureEffect| (one.p_value, -one.effect.standardized.estimate.abs());
    assert!(features(Method::Combined).is_sorted_by_key(key));
}

#[test]
fn covariates_leave_no_distance_to_choose() {
    let cohort = rings(&[vec![1.0; 3], vec![1.0; 3]], 0);
    let covariates = vec![Covariate::Levels(vec![0, 1, 0, 1, 0, 1])];
    let metric = BarcodeMetric::Wasserstein(Default::default());
    let options = TestOptions { metric, draws: Some(19), ..Default::default() };
    assert!(compare_groups(&cohort, &Design::default(), &options).is_ok());
    let refusal = compare_groups(&cohort, &Design { covariates, ..Default::default() }, &options);
    assert!(refusal.unwrap_err().to_string().contains("no distance"));
}
