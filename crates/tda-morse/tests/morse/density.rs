use std::f64::consts::TAU;

use proptest::prelude::*;
use rand::RngExt;
use rand_distr::StandardNormal;
use tda_mm::{PointCloud, Seed, Shape, with_outliers};
use tda_morse::DensityFunction::{DistanceToMeasure, Kernel};
use tda_morse::{DensityFunction, DensityOptions, Error, Feature, density};

fn by_definition(function: DensityFunction, sample: &[[f64; 2]], at: &[f64]) -> f64 {
    let mut squares: Vec<_> =
        sample.iter().map(|p| (p[0] - at[0]).powi(2) + (p[1] - at[1]).powi(2)).collect();
    squares.sort_by(f64::total_cmp);
    let n = sample.len() as f64;
    match function {
        Kernel { bandwidth: h } => {
            squares.iter().map(|s| (-s / (2.0 * h * h)).exp()).sum::<f64>() / (n * TAU * h * h)
        }
        DistanceToMeasure { mass } => {
            let parts =
                squares.iter().zip(0..).map(|(s, i)| s * (mass * n - f64::from(i)).clamp(0.0, 1.0));
            (parts.sum::<f64>() / (mass * n)).sqrt()
        }
        other => unreachable!("{other:?} has no definition here"),
    }
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(40))]

    #[test]
    fn values_and_band_follow_the_definitions(
        sample in prop::collection::vec(prop::array::uniform2((0..9).prop_map(f64::from)), 2..80),
        strays in prop::collection::vec(prop::sample::select(vec![1e-12, 1e-100, 1e9, 1e20, -9.97e36]), 0..4),
        function in prop_oneof![(0.3..2.0).prop_map(|bandwidth| Kernel { bandwidth }), (0.01..=1.0).prop_map(|mass| DistanceToMeasure { mass })],
    ) {
        let strays = strays.iter().zip(&sample).map(|(unit, point)| point.map(|x| x * unit));
        let sample: Vec<[f64; 2]> = sample.iter().copied().chain(strays).collect();
        prop_assume!(tda_mm::without_copies(&PointCloud::from_rows(&sample)?, None)?.is_none());
        let bounds = Some(vec![[0.0, 8.0], [-2.0, 6.0]]);
        let options = DensityOptions { resolution: Some(5), bounds, draws: 19, units: tda_mm::UnitRule::Independent, confidence: tda_morse::Confidence::new(0.9).unwrap(), ..DensityOptions::default() };
        let estimate = density(&PointCloud::from_rows(&sample).unwrap(), function, &options).unwrap();
        prop_assert_eq!(estimate.point(7), [2.0, 2.0]);
        let change = |sample: &[[f64; 2]]| {
            let change = |site| (by_definition(function, sample, &estimate.point(site)) - estimate.grid.values()[site]).abs();
            (0..25).map(change).fold(0.0, f64::max)
        };
        for (site, value) in estimate.grid.values().iter().enumerate() {
            prop_assert!((by_definition(function, &sample, &estimate.point(site)) - value).abs() < 1e-7 * value.max(1.0));
        }
        let resample = |replicate| {
            let mut rng = Seed(0).stream("density bootstrap", replicate);
            Vec::from_iter(tda_mm::Units::from(sample.len()).resample(&mut rng).into_iter().map(|row| sample[row]))
        };
        let mut changes: Vec<_> = (1..20).map(|replicate| change(&resample(replicate))).collect();
        changes.sort_by(f64::total_cmp);
        prop_assert!((estimate.band - changes[17]).abs() < 1e-7 * estimate.grid.values()[0].max(changes[17]).max(1.0));
    }
}

/// Smoothing a normal density by a normal kernel gives a wider normal density.
#[test]
fn the_band_covers_the_smoothed_density() {
    let options = DensityOptions {
        resolution: Some(25),
        bounds: Some(vec![[-3.0, 3.0]]),
        draws: 99,
        ..DensityOptions::default()
    };
    let covers = |&trial: &u64| {
        let draws = Seed(trial).stream("sample", 0).sample_iter(StandardNormal).take(200).collect();
        let estimate =
            density(&PointCloud::new(1, draws).unwrap(), Kernel { bandwidth: 0.5 }, &options)
                .unwrap();
        let truth = |site| (-estimate.point(site)[0].powi(2) / 2.5).exp() / (1.25 * TAU).sqrt();
        (0..25).all(|site| (estimate.grid.values()[site] - truth(site)).abs() <= estimate.band)
    };
    let covered = (0..300).filter(covers).count();
    assert!((274..=295).contains(&covered), "{covered}");
}

#[test]
fn a_ring_among_outliers_has_one_hole() {
    let mut rng = Seed(2).stream("ring", 0);
    let ring =
        with_outliers(&Shape::CIRCLE.sample(1500, &mut rng).unwrap(), 0.1, 2.0, &mut rng).unwrap();
    let options = DensityOptions { resolution: Some(24), draws: 39, ..DensityOptions::default() };
    for function in [Kernel { bandwidth: 0.3 }, DistanceToMeasure { mass: 0.1 }] {
        let estimate = density(&ring, function, &options).unwrap();
        let real = estimate
            .diagram
            .features
            .iter()
            .map(|all| all.iter().filter(|f| estimate.is_significant(f)).count());
        assert!(real.eq([1, 1]), "{function:?}");
        let lasting = |bands: f64| Feature {
            birth: 0.0,
            death: bands * estimate.band,
            birth_site: 0,
            death_site: Some(0),
        };
        assert_eq!(
            [2.0, 2.01].map(|bands| estimate.is_significant(&lasting(bands))),
            [false, true]
        );
    }
}

#[test]
fn a_far_outlier_refines_the_grid_or_is_refused() {
    let ring = Shape::CIRCLE.sample(1500, &mut Seed(3).stream("ring", 0)).unwrap();
    let beside = |far: f64| PointCloud::new(2, [ring.coords(), &[far, far]].concat()).unwrap();
    let options = DensityOptions { draws: 19, ..DensityOptions::default() };
    let loops = |cloud: &PointCloud, function, options: &DensityOptions| {
        let estimate = density(cloud, function, options)?;
        Ok(estimate.diagram.features[1].iter().filter(|f| estimate.is_significant(f)).count())
    };
    assert_eq!(loops(&beside(130.0), Kernel { bandwidth: 0.25 }, &options), Ok(1));
    for function in [Kernel { bandwidth: 0.25 }, DistanceToMeasure { mass: 0.1 }] {
        for fill in [9999.0, 1e20, -9.97e36] {
            assert!(matches!(
                loops(&beside(fill), function, &options),
                Err(Error::Unresolved { .. })
            ));
        }
        let (bounds, resolution) = (Some(vec![[-2.0, 2.0]; 2]), Some(24));
        let bounded = DensityOptions { bounds, resolution, ..options.clone() };
        assert_eq!(loops(&beside(1e20), function, &bounded), Ok(1));
    }
}

#[test]
fn copies_do_not_narrow_the_band() {
    let once = Shape::CIRCLE.sample(50, &mut Seed(0).stream("ring", 0)).unwrap();
    let options = DensityOptions { resolution: Some(9), ..DensityOptions::default() };
    let band = |cloud| density(cloud, Kernel { bandwidth: 0.5 }, &options).unwrap().band;
    assert_eq!(band(&PointCloud::new(2, once.coords().repeat(4)).unwrap()), band(&once));
}

#[test]
fn bad_settings_are_refused() {
    let (line, good) = (PointCloud::new(1, vec![0.0, 1.0]).unwrap(), DensityOptions::default);
    for function in [
        Kernel { bandwidth: 0.0 },
        DistanceToMeasure { mass: 1.5 },
        DistanceToMeasure { mass: f64::NAN },
    ] {
        assert!(density(&line, function, &good()).is_err());
    }
    for options in [
        DensityOptions { draws: 18, ..good() },
        DensityOptions { draws: usize::MAX, ..good() },
        DensityOptions { resolution: Some(1), ..good() },
        DensityOptions { resolution: Some(usize::MAX), ..good() },
        DensityOptions { bounds: Some(vec![[1.0, 0.0]]), ..good() },
    ] {
        assert!(density(&line, Kernel { bandwidth: 1.0 }, &options).is_err());
    }
    assert!(density(&line, Kernel { bandwidth: -0.1 }, &good()).is_err());
    let confidence = tda_morse::Confidence::new(1e-12).unwrap();
    let no_draws = DensityOptions { draws: 0, confidence, ..good() };
    assert!(density(&line, Kernel { bandwidth: 1.0 }, &no_draws).is_err());
    let fine = DensityOptions { resolution: Some(1 << 27), ..good() };
    assert!(matches!(
        density(&line, Kernel { bandwidth: 1.0 }, &fine),
        Err(Error::TooLarge { .. })
    ));
}

#[test]
fn a_line_gets_512_nodes_for_the_least_mass_and_for_all_of_it() {
    let line = PointCloud::new(1, (0..20).map(f64::from).collect()).unwrap();
    let units = tda_mm::UnitRule::Independent;
    let options = DensityOptions { draws: 39, units, ..Default::default() };
    for mass in [0.01, 1.0] {
        let estimate = density(&line, DistanceToMeasure { mass }, &options).unwrap();
        assert_eq!(estimate.grid.values().len(), 512, "{mass}");
    }
}

#[test]
fn close_pairs_ask_for_no_finer_grid_than_the_mass_does() {
    let pairs = (0..20).map(|at| f64::from(at / 2) + 1e-9 * f64::from(at % 2));
    let pairs = PointCloud::new(1, pairs.collect()).unwrap();
    let units = tda_mm::UnitRule::Independent;
    let options = DensityOptions { draws: 39, units, ..Default::default() };
    let estimate = density(&pairs, DistanceToMeasure { mass: 0.5 }, &options).unwrap();
    assert_eq!(estimate.grid.values().len(), 512);
}

#[test]
fn the_default_grid_has_a_margin_and_resolves_the_bandwidth_or_the_usual_reach() {
    let grid = |dim, coords: &[f64], function| {
        let options = DensityOptions { draws: 19, ..Default::default() };
        let found =
            density(&PointCloud::new(dim, coords.to_vec()).unwrap(), function, &options).unwrap();
        (found.bounds[0], found.grid.shape().to_vec())
    };
    let kernel = Kernel { bandwidth: 1.0 };
    assert_eq!(grid(2, &[5.0; 4], kernel), ([2.0, 8.0], vec![128; 2]));
    assert_eq!(grid(1, &[0.0, 600.5], kernel), ([-3.0, 603.5], vec![608]));
    let mostly_near = [0.0, 1.0, 1000.0, 2.0, 3.0];
    assert_eq!(
        grid(1, &mostly_near, DistanceToMeasure { mass: 0.1 }),
        ([-100.0, 1100.0], vec![1201])
    );
}
