//! Draws and samplers against the laws that they claim, at fixed seeds.

use std::f64::consts::{PI, TAU};

use rand::Rng;
use statrs::distribution::{ChiSquared, ContinuousCDF, Normal};
use tda_mm::*;

/// Pearson's test at the level 1e-4, which with these counts sees errors of a few percent.
#[track_caller]
fn assert_fits(cells: impl Iterator<Item = usize>, masses: &[f64]) {
    let mut counts = vec![0.0; masses.len()];
    cells.for_each(|cell| counts[cell] += 1.0);
    let total: f64 = counts.iter().sum();
    let terms = counts.iter().zip(masses).filter(|&(&count, &mass)| count + mass > 0.0);
    let statistic: f64 =
        terms.clone().map(|(count, mass)| (count - total * mass).powi(2) / (total * mass)).sum();
    let critical = ChiSquared::new(terms.count() as f64 - 1.0).unwrap().inverse_cdf(1.0 - 1e-4);
    assert!(statistic < critical, "{statistic} against {critical}");
}

/// Checks that two functions of a point are independent and uniform on [0, 1].
#[track_caller]
fn assert_uniform(cloud: &PointCloud, chart: impl Fn(&[f64]) -> [f64; 2]) {
    let cells = cloud.points().map(|point| chart(point).map(|x| ((6.0 * x) as usize).min(5)));
    assert_fits(cells.map(|[row, column]| 6 * row + column), &[1.0 / 36.0; 36]);
}

fn sample(shape: Shape) -> PointCloud {
    shape.sample(40_000, &mut Seed(1).stream("shape", 0)).unwrap()
}

fn turn(x: f64, y: f64) -> f64 {
    (y.atan2(x) + PI) / TAU
}

#[test]
fn shapes_are_uniform_for_their_measure() {
    assert_uniform(&sample(Shape::ANNULUS), |p| {
        [turn(p[0], p[1]), (p[0] * p[0] + p[1] * p[1] - 0.64) / 0.8]
    });
    assert_uniform(&sample(Shape::BOX), |p| [p[0] / 4.0 + 0.5, p[2] / 4.0 + 0.5]);
    // Archimedes: height on a sphere is uniform.
    assert_uniform(&sample(Shape::SPHERE), |p| [turn(p[0], p[1]), 0.5 * p[2] + 0.5]);
    assert_uniform(&sample(Shape::Sphere { dim: 3, radius: 2.0 }), |p| {
        [turn(p[0], p[1]), (p[2] * p[2] + p[3] * p[3]) / 4.0]
    });
    assert_uniform(&sample(Shape::TORUS), |p| {
        let across = p[0].hypot(p[1]) - 1.0;
        assert!((across.hypot(p[2]) - 0.5).abs() < 1e-12);
        [turn(p[0], p[1]), turn(across, p[2]) + p[2] / TAU]
    });
}

#[test]
fn mixtures_have_the_right_shares() {
    let circles = sample(Shape::TwoCircles);
    let arcs = circles.points().map(|p| match (p[0].hypot(p[1]) - 2.0).abs() < 1e-12 {
        true => (8.0 * turn(p[0], p[1])) as usize,
        false => {
            assert!(((p[0] - 0.8).hypot(p[1]) - 1.0).abs() < 1e-12);
            8 + (4.0 * turn(p[0] - 0.8, p[1])) as usize
        }
    });
    assert_fits(arcs, &[1.0 / 12.0; 12]);

    let linked = sample(Shape::Annulus { inner: 0.8, outer: 1.2, linkage: 0.2 });
    let parts = linked.points().map(|p| if p[0] == 0.0 { (p[1] / 0.4 + 2.0) as usize } else { 4 });
    assert_fits(parts, &[0.05, 0.05, 0.05, 0.05, 0.8]);
}

#[test]
fn noise_has_the_right_law() {
    let (origin, rng) =
        (PointCloud::new(2, vec![0.0; 80_000]).unwrap(), &mut Seed(1).stream("noise", 0));
    let normal = Normal::new(0.0, 0.3).unwrap();
    assert_uniform(&with_gaussian_noise(&origin, 0.3, rng).unwrap(), |p| {
        [normal.cdf(p[0]), normal.cdf(p[1])]
    });
    assert_uniform(&with_outliers(&origin, 1.0, 3.0, rng).unwrap(), |p| {
        [p[0] / 6.0 + 0.5, p[1] / 6.0 + 0.5]
    });
}

#[test]
fn ordered_pairs_have_the_right_law() {
    let weighted = |weights: &[f64]| Measure::weighted(weights).unwrap();
    for measure in [
        Measure::uniform(4),
        weighted(&[1.0, 4.0, 2.0, 9.0, 3.0, 0.0]),
        weighted(&[1.0, 1e15, 2.0]),
    ] {
        for replacement in [Replacement::With, Replacement::Without] {
            let len = measure.len();
            let law = |at: usize| {
                let (first, second) = (at / len, at % len);
                let left: f64 = (0..len).filter(|&i| i != first).map(|i| measure.mass(i)).sum();
                measure.mass(first)
                    * measure.mass(second)
                    * match replacement {
                        Replacement::With => 1.0,
                        Replacement::Without => f64::from(first != second) / left,
                    }
            };
            let draws = (0..20_000)
                .map(|at| measure.draw(2, replacement, &mut Seed(2).stream("pairs", at)).unwrap());
            assert_fits(
                draws.map(|pair| pair[0] * len + pair[1]),
                &Vec::from_iter((0..len * len).map(law)),
            );
        }
    }
}

#[test]
fn impossible_requests_are_refused() {
    let rng = &mut Seed(0).stream("refusals", 0);
    let sparse = Measure::weighted(&[1.0, 0.0]).unwrap();
    assert_eq!(
        sparse.draw(2, Replacement::Without, rng),
        Err(Error::TooFewPoints { size: 2, available: 1 })
    );
    assert_eq!(sparse.draw(2, Replacement::With, rng), Ok(vec![0, 0]));
    assert!(sparse.draw(usize::MAX, Replacement::With, rng).is_err());
    assert!(Measure::uniform(0).draw(1, Replacement::With, rng).is_err());
    for weights in [&[][..], &[0.0], &[2.0, -1.0], &[f64::NAN], &[f64::MAX, f64::MAX]] {
        assert!(Measure::weighted(weights).is_err());
    }
    for shape in [
        Shape::Annulus { inner: 2.0, outer: 1.0, linkage: 0.0 },
        Shape::Annulus { inner: 1.0, outer: 2.0, linkage: 1.5 },
        Shape::Sphere { dim: usize::MAX, radius: 1.0 },
        Shape::Sphere { dim: 1, radius: f64::NAN },
        Shape::Torus { minor: 2.0, major: 1.0 },
        Shape::Box { dim: 0, half_width: 1.0 },
    ] {
        assert!(shape.sample(1, rng).is_err());
    }
}

#[test]
fn seeded_output_is_pinned() {
    let stream = || Seed(7).stream("pinned", 3);
    assert_eq!(stream().next_u64(), 18_024_671_416_468_473_048);
    let drawn = Measure::uniform(10_000_000).draw(3, Replacement::Without, &mut stream()).unwrap();
    let point = Shape::SPHERE.sample(1, &mut stream()).unwrap().point(0).to_vec();
    assert_eq!(drawn, [5458604, 9771192, 8060653]);
    assert_eq!(point, [0.5391978737682006, -0.839280505013189, 0.06981322817817769]);
}

#[test]
fn a_measure_on_more_points_than_can_be_numbered_is_not_drawn_from() {
    let drawn =
        Measure::uniform(1 << 33).draw(5, Replacement::Without, &mut Seed(0).stream("draw", 0));
    assert!(matches!(drawn, Err(Error::TooManyPoints { .. })));
}
