//! The universal law marks no noise, or is refused.

use std::f64::consts::TAU;

use tda_kit::mm::with_gaussian_noise;
use tda_kit::prelude::*;
use tda_kit::{BarMethod, significance};

/// The number of loops that are marked, or none if the method is refused.
fn marked(cloud: &PointCloud, complex: Complex) -> Option<usize> {
    let loops = &complex.barcodes(cloud, None, f64::INFINITY, &Default::default()).unwrap()[1];
    let options = SubsampleOptions { complex, ..Default::default() };
    match significance(cloud, loops, BarMethod::Universal, &options, &Default::default()) {
        Ok(found) => Some(found.significant.iter().filter(|&&is| is).count()),
        Err(error) => {
            assert!(error.to_string().contains("universal law"), "{error}");
            None
        }
    }
}

fn sample(shape: Shape, count: usize, seed: u64) -> PointCloud {
    shape.sample(count, &mut Seed(seed).stream("universal", 0)).unwrap()
}

#[test]
fn a_torus_on_a_grid_is_refused() {
    for (around, across, jitter) in [(15, 13, 0.0), (19, 17, 0.0), (21, 9, 0.0), (17, 15, 0.01)] {
        let point = |i: u32| {
            let turn = |step: u32, steps: u32| (TAU * f64::from(step) / f64::from(steps)).sin_cos();
            let ((y, x), (z, out)) = (turn(i / across, around), turn(i % across, across));
            [(2.3 + out) * x, (2.3 + out) * y, z]
        };
        let grid = PointCloud::from_rows((0..around * across).map(point)).unwrap();
        let grid = with_gaussian_noise(&grid, jitter, &mut Seed(0).stream("jitter", 0)).unwrap();
        assert_eq!(marked(&grid, Complex::Rips), None, "{around} by {across}");
    }
}

/// Decimals are not exact, so tied distances come apart and leave bars as short as the rounding.
#[test]
fn rounded_coordinates_make_no_holes() {
    let roundings: [fn(f64) -> f64; 2] =
        [|x| (x * 25.0).round() * 0.1, |x| f64::from((x * 40.0).round() as f32 * 0.01)];
    for (rounded, complex) in roundings.into_iter().zip([Complex::Rips, Complex::Cech]) {
        let verdict = |seed| {
            let square = sample(Shape::Box { dim: 2, half_width: 1.0 }, 250, seed);
            let coords = square.coords().iter().copied().map(rounded).collect();
            marked(&PointCloud::new(2, coords).unwrap(), complex)
        };
        let verdicts: Vec<usize> = (0..40).filter_map(verdict).collect();
        let fooled = verdicts.iter().filter(|&&count| count > 0).count();
        assert!(verdicts.len() >= 30 && fooled <= 2, "{verdicts:?}");
    }
}

#[test]
fn independent_points_are_judged() {
    for seed in 0..20 {
        assert_eq!(marked(&sample(Shape::ANNULUS, 300, seed), Complex::Rips), Some(1));
        let cube = sample(Shape::Box { dim: 12, half_width: 1.0 }, 100, seed);
        assert_eq!(marked(&cube, Complex::Rips), Some(0));
    }
}

#[test]
fn bars_that_do_not_follow_the_law_are_refused() {
    let two_kinds = (0..200).map(|k| (1.0, if k < 150 { 1.01 } else { 1.4 } + f64::from(k) * 1e-5));
    let barcode = Barcode::from_pairs(1, two_kinds).unwrap();
    assert!(tda_kit::stats::universal_null(&barcode, Default::default()).is_err());
}

#[test]
fn a_bar_that_is_alive_at_the_threshold_is_judged_as_if_it_died_there() {
    let noise = (1..40).map(|k| 1.0 + f64::from(k) / 100.0);
    let pairs = noise.clone().chain([f64::INFINITY]).map(|death| (1.0, death));
    let barcode = Barcode::from_pairs(1, pairs).unwrap().with_threshold(1.5);
    let center = noise.map(|ratio| ratio.ln().ln()).sum::<f64>() / 39.0;
    let expected = (-(1.5_f64.ln().ln() - center - 0.577_215_665).exp()).exp();
    let found = tda_kit::stats::universal_null(&barcode, Default::default()).unwrap()[0].p_value;
    assert!((found - expected).abs() < 1e-6, "{found} is not {expected}");
}

#[test]
fn rows_that_come_in_units_are_judged_as_these_data_alone() {
    use tda_kit::mm::{Scope, UnitRule};

    let square = sample(crate::SQUARE, 200, 0);
    let loops = &Complex::Rips.barcodes(&square, None, 9.0, &Default::default()).unwrap()[1];
    let scope = |units| {
        let options = SubsampleOptions { units, ..Default::default() };
        significance(&square, loops, BarMethod::Universal, &options, &Default::default())
            .unwrap()
            .scope
    };
    assert_eq!([UnitRule::Find, UnitRule::Blocks(2)].map(scope), [Scope::Population, Scope::Data]);
}
