//! The default count is right, or says that it cannot tell.

use std::f64::consts::PI;

use tda_kit::mm::with_gaussian_noise;
use tda_kit::plan;
use tda_kit::prelude::*;
use tda_kit::stats::{Doubt, HoleCount, Survey, Verdict};

use crate::{SQUARE, cloud, quick};

fn count(cloud: &PointCloud) -> HoleCount {
    infer(cloud, &quick(150), &Default::default()).unwrap().holes
}

/// The image of uniform points of [−1, 1]², with noise.
fn mapped(points: usize, noise: f64, seed: u64, map: fn(f64, f64) -> [f64; 2]) -> PointCloud {
    let square = cloud(SQUARE, points, seed);
    let image = PointCloud::from_rows(square.points().map(|point| map(point[0], point[1])));
    with_gaussian_noise(&image.unwrap(), noise, &mut Seed(seed).stream("noise", 0)).unwrap()
}

#[test]
fn the_size_grows_until_small_holes_show() {
    let streets = mapped(1000, 0.02, 1, |x, y| {
        let (along, street) = (2.5 * (x + 1.0), (6.0 * y.abs()).floor());
        if y > 0.0 { [along, street] } else { [street, along] }
    });
    let found = infer(&streets, &Default::default(), &Default::default()).unwrap().holes;
    assert_eq!((found.count, found.bridges, found.verdict), (25, 0, Verdict::Clear));
    let usual = SubsampleOptions { size: Some(250), ..quick(50) };
    assert_eq!(infer(&streets, &usual, &Default::default()).unwrap().holes.count, 0);
    assert_eq!(plan(&streets, &usual).unwrap().survey, None);
}

#[test]
fn the_size_passes_its_cap_only_for_a_hole_that_needs_it() {
    let plan_without = |radius: f64| {
        let square = cloud(SQUARE, 2400, 0);
        let kept = square.points().filter(|point| point[0].hypot(point[1]) >= radius);
        let plan = plan(&PointCloud::from_rows(kept).unwrap(), &Default::default()).unwrap();
        (plan.survey.unwrap().prominent, plan.sampling.size(), plan.count)
    };
    // Subsamples of 500 agree on the middle hole, but not firmly.
    assert_eq!([0.0, 0.135, 0.3].map(plan_without), [(0, 500, 500), (1, 1000, 200), (1, 500, 500)]);
}

#[test]
fn the_survey_stops_early_on_distances_with_no_geometry() {
    let draws = cloud(SQUARE, 100_000, 0);
    let mut draws = draws.coords().iter().map(|x| x.abs());
    let matrix = tda_kit::mm::DistanceMatrix::from_fn(600, |_, _| draws.next().unwrap()).unwrap();
    assert_eq!(plan(&matrix, &quick(1)).unwrap().survey.unwrap().points, 500);
}

#[test]
fn the_survey_shrinks_to_fit_in_memory() {
    let options = SubsampleOptions { max_memory: Some(10 << 20), ..Default::default() };
    let plan = plan(&cloud(SQUARE, 2000, 0), &options).unwrap();
    assert!((500..2000).contains(&plan.survey.unwrap().points));
}

#[test]
fn too_few_points_on_a_torus_are_never_a_clear_wrong_count() {
    for (points, seed) in [150, 300].into_iter().flat_map(|n| (0..5).map(move |seed| (n, seed))) {
        let found = count(&cloud(Shape::TORUS, points, seed));
        assert!(found.count == 2 || found.verdict != Verdict::Clear, "{points}, {seed}: {found:?}");
    }
}

#[test]
fn a_thin_tube_casts_doubt_with_or_without_a_survey() {
    let torus = cloud(Shape::Torus { major: 2.0, minor: 0.4 }, 700, 0);
    let options = SubsampleOptions { size: Some(200), ..quick(200) };
    let subsamples = subsample(&torus, &options).unwrap();
    let found = |survey| {
        infer_subsamples(subsamples.clone().with_survey(survey), &Default::default()).unwrap().holes
    };
    let Verdict::TooFewToTell(Doubt::FixedDeath(scale)) = found(None).verdict else { panic!() };
    assert!(found(None).count == 1 && (0.69..0.85).contains(&scale), "{scale}");
    let survey = plan(&torus, &quick(1)).unwrap().survey;
    let two = Survey { points: 700, prominent: 2 };
    assert_eq!(found(survey).verdict, Verdict::TooFewToTell(Doubt::Survey(two)));
}

fn half_moons(points: usize, noise: f64, seed: u64) -> PointCloud {
    mapped(points, noise, seed, |x, y| {
        let (sin, cos) = (PI * x.abs()).sin_cos();
        if y > 0.0 { [cos, sin] } else { [1.0 - cos, 0.5 - sin] }
    })
}

#[test]
fn a_loop_that_all_the_points_do_not_confirm_is_not_counted() {
    let has_hole = |&seed: &u64| count(&half_moons(200, 0.1, seed)).count > 0;
    assert!((0..60).filter(has_hole).count() <= 3);
}

#[test]
fn noise_in_many_dimensions_hides_a_ring_from_the_survey_but_not_from_the_count() {
    let circle = cloud(Shape::CIRCLE, 200, 0);
    let padded = circle.points().map(|point| [point, &[0.0; 48]].concat());
    let ring = PointCloud::from_rows(padded).unwrap();
    let ring = with_gaussian_noise(&ring, 0.15, &mut Seed(0).stream("noise", 0)).unwrap();
    assert_eq!(plan(&ring, &quick(1)).unwrap().survey.unwrap().prominent, 0);
    assert_eq!(count(&ring).count, 1);
}

#[test]
fn too_few_points_on_a_torus_never_rule_out_its_void() {
    let options = SubsampleOptions { degree: 2, ..quick(100) };
    for seed in 0..3 {
        let torus = cloud(Shape::TORUS, 200, seed);
        let found = infer(&torus, &options, &Default::default()).unwrap().holes;
        assert!(found.count == 1 || found.verdict != Verdict::Clear, "{seed}: {found:?}");
    }
}

#[test]
fn noisy_half_moons_are_no_hole_but_a_noisy_circle_is() {
    for seed in 0..4 {
        let found = count(&half_moons(600, 0.08, seed));
        assert_eq!((found.count, found.bridges), (0, 1), "{seed}");
        let circle = count(&mapped(120, 0.2, seed, |x, _| (PI * x).sin_cos().into()));
        assert_eq!((circle.count, circle.verdict), (1, Verdict::Clear), "{seed}");
    }
}

#[test]
fn a_few_points_on_a_narrow_ring_are_not_taken_for_separate_parts() {
    let is_found = |&seed: &u64| count(&cloud(Shape::ANNULUS, 100, seed)).count == 1;
    assert!((0..30).filter(is_found).count() >= 29);
}

#[test]
fn enough_noise_is_clearly_free_of_holes() {
    let is_clear = |&seed: &u64| {
        let found = count(&cloud(SQUARE, 200, seed));
        (found.count, found.verdict) == (0, Verdict::Clear)
    };
    assert!((0..30).filter(is_clear).count() >= 26);
}
