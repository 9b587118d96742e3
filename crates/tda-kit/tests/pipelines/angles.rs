//! Angles, judged against those that the points were made from.

use std::f64::consts::{PI, TAU};

use tda_kit::mm::with_gaussian_noise;
use tda_kit::prelude::*;
use tda_kit::{AngleOptions, LoopAngles, Loops, angles, column_profiles};

use crate::cloud;

/// Numbers from −1 to 1.
fn uniform(count: usize, seed: u64) -> Vec<f64> {
    cloud(Shape::Box { dim: 1, half_width: 1.0 }, count, seed).coords().into()
}

fn turns(count: usize, seed: u64) -> Vec<f64> {
    uniform(count, seed).into_iter().map(|x| PI * x).collect()
}

fn noisy(rows: impl IntoIterator<Item = Vec<f64>>, sigma: f64) -> PointCloud {
    let clean = PointCloud::from_rows(rows).unwrap();
    with_gaussian_noise(&clean, sigma, &mut Seed(9).stream("noise", 0)).unwrap()
}

fn circle(truth: &[f64], [x, radius]: [f64; 2]) -> impl Iterator<Item = Vec<f64>> {
    truth.iter().map(move |t| vec![x + radius * t.cos(), radius * t.sin()])
}

fn longest(space: &dyn MetricSpace, count: usize) -> Vec<LoopAngles> {
    angles(space, &Loops::Ranked((1..=count).collect()), &Default::default()).unwrap().loops
}

/// The median error in degrees, up to rotation and reflection.
fn error(found: &[f64], truth: &[f64]) -> f64 {
    let of_sign = |sign: f64| {
        let gaps = Vec::from_iter(found.iter().zip(truth).map(|(a, t)| sign * a - t));
        let [sin, cos] = [f64::sin, f64::cos].map(|wave| gaps.iter().map(|&gap| wave(gap)).sum());
        let centre = f64::atan2(sin, cos);
        median(gaps.iter().map(|gap| (gap - centre).cos().acos().to_degrees()))
    };
    of_sign(1.0).min(of_sign(-1.0))
}

fn median(values: impl Iterator<Item = f64>) -> f64 {
    let mut values = Vec::from_iter(values);
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

fn share_off(is_off: &[bool]) -> f64 {
    is_off.iter().filter(|&&off| off).count() as f64 / is_off.len() as f64
}

#[test]
fn an_angle_follows_length_and_not_density() {
    let truth = Vec::from_iter(uniform(1200, 0).into_iter().map(|x| PI * x.powi(3)));
    let found = &longest(&noisy(circle(&truth, [0.0, 1.0]), 0.05), 1)[0];
    // The crowd alone would fit any angle, so the sparse half is judged too.
    let sparse = truth.iter().zip(&found.angles).filter(|(t, _)| t.abs() > 1.0);
    let (sparse_truth, sparse): (Vec<_>, Vec<_>) = sparse.map(|(t, a)| (*t, *a)).unzip();
    assert!(error(&found.angles, &truth) < 3.0 && error(&sparse, &sparse_truth) < 3.0);
    assert!(found.angles.iter().all(|angle| (0.0..TAU).contains(angle)) && found.angles[0] == 0.0);
    assert!(share_off(&found.is_off) < 0.01);
}

#[test]
fn a_subsample_that_misses_a_thin_stretch_spoils_nothing() {
    // Nine rows of 1,500 hold a quarter of the ring, so most subsamples of 500 have a gap there.
    let crowd = uniform(1491, 11).into_iter().map(|x| 0.75 * PI * x);
    let truth = Vec::from_iter(crowd.chain((1..10).map(|at| PI * (0.75 + 0.05 * f64::from(at)))));
    let ring = noisy(circle(&truth, [0.0, 1.0]), 0.01);
    let landmarks = Some(Vec::from_iter(1100..1500));
    let options = AngleOptions { landmarks, ..Default::default() };
    let found = &angles(&ring, &Loops::Ranked(vec![1]), &options).unwrap().loops[0];
    assert!(error(&found.angles, &truth) < 3.0 && median(found.spreads.iter().copied()) < 0.25);
    assert!(error(&longest(&ring, 1)[0].angles, &truth) < 6.0);
}

#[test]
fn an_angle_follows_length_where_the_loop_is_thick_or_long() {
    // A stadium: two straight sides of length π, and two half circles.
    let truth = turns(1200, 1);
    let point = |(&t, across): (&f64, f64)| {
        let (side, along) = (t.signum(), 2.0 * t.rem_euclid(PI));
        let (bend, radius) = ((along - PI).max(0.0), 1.0 + across * (0.2 + 0.17 * t.cos()));
        vec![side * (along.min(PI) - PI / 2.0 + radius * bend.sin()), -side * radius * bend.cos()]
    };
    let stadium = noisy(truth.iter().zip(uniform(1200, 2)).map(point), 0.0);
    assert!(error(&longest(&stadium, 1)[0].angles, &truth) < 2.0);
}

#[test]
fn a_ring_shows_through_noise_in_sixty_dimensions() {
    let truth = turns(1000, 2);
    let ring = noisy(circle(&truth, [0.0, 1.0]).map(|p| [p, vec![0.0; 58]].concat()), 0.15);
    let found = &longest(&ring, 1)[0];
    assert!(error(&found.angles, &truth) < 8.0 && share_off(&found.is_off) < 0.02);
    let profiles = column_profiles(&ring, found).unwrap();
    assert!(profiles[..2].iter().all(|top| top.column < 2 && top.share > 0.9));
    assert!(profiles[2].share < 0.05 && (profiles[0].peak - profiles[1].peak).cos().abs() < 0.5);
}

#[test]
fn a_torus_gets_its_two_simplest_angles() {
    for seed in 0..3 {
        let truths = [turns(1000, 10 + seed), turns(1000, 20 + seed)];
        let point = |(a, b): (&f64, &f64)| match seed {
            0 => vec![(2.0 + b.cos()) * a.cos(), (2.0 + b.cos()) * a.sin(), b.sin()],
            _ => vec![a.cos(), a.sin(), b.cos(), b.sin()],
        };
        let found = longest(&noisy(truths[0].iter().zip(&truths[1]).map(point), 0.02), 2);
        for truth in &truths {
            let best = found.iter().map(|one| error(&one.angles, truth)).fold(180.0, f64::min);
            assert!(best < 9.0, "seed {seed}: {best}");
        }
        assert!(found.iter().all(|one| share_off(&one.is_off) < 0.05), "seed {seed}");
    }
}

#[test]
fn a_cocycle_that_goes_round_both_loops_of_a_torus_is_unwound() {
    for seed in [26, 36] {
        let truths = [turns(100, seed), turns(100, 100 + seed)];
        let point = |(a, b): (&f64, &f64)| vec![a.cos(), a.sin(), b.cos(), b.sin()];
        let torus = noisy(truths[0].iter().zip(&truths[1]).map(point), 0.0);
        let options = AngleOptions { count: 0, ..Default::default() };
        let found = angles(&torus, &Loops::Ranked(vec![1, 2]), &options).unwrap().loops;
        for truth in &truths {
            assert!(found.iter().any(|one| error(&one.angles, truth) < 15.0), "seed {seed}");
        }
    }
}

#[test]
fn chance_slits_in_a_sparse_subsample_of_a_torus_do_not_unwind_its_tube() {
    let truths = [turns(1200, 10), turns(1200, 20)];
    let point =
        |(a, b): (&f64, &f64)| vec![(2.0 + b.cos()) * a.cos(), (2.0 + b.cos()) * a.sin(), b.sin()];
    let torus = noisy(truths[0].iter().zip(&truths[1]).map(point), 0.02);
    let of_seed = |seed| {
        let options =
            AngleOptions { size: Some(350), count: 2, seed: Seed(seed), ..Default::default() };
        let found = angles(&torus, &Loops::Ranked(vec![1, 2]), &options).unwrap().loops;
        found.iter().map(|one| error(&one.angles, &truths[1])).fold(180.0, f64::min)
    };
    let errors = Vec::from_iter((0..6).map(of_seed));
    assert!(errors.iter().all(|&error| error < 7.0), "{errors:?}");
}

#[test]
fn each_of_two_circles_is_off_the_other() {
    let truth = turns(400, 3);
    // Apart, touching, and one inside the other.
    for (x, radius) in [(5.0, 0.7), (1.7, 0.7), (0.0, 0.3)] {
        let both = noisy(circle(&truth, [0.0, 1.0]).chain(circle(&truth, [x, radius])), 0.01);
        let found = longest(&both, 2);
        for (own, other) in [(0..400, 400..800), (400..800, 0..400)] {
            let off = |one: &&LoopAngles| share_off(&one.is_off[own.clone()]);
            let one = found.iter().min_by(|a, b| off(a).total_cmp(&off(b))).unwrap();
            assert!(off(&one) == 0.0 && share_off(&one.is_off[other]) > 0.5, "{x}");
            assert!(error(&one.angles[own], &truth) < 6.0, "{x}");
        }
    }
}

#[test]
fn outliers_and_tails_are_off_the_loop_and_the_middle_is_unsure() {
    let truth = turns(800, 4);
    let tail = (0..200).map(|at| vec![1.0 + f64::from(at) / 50.0, 0.0]);
    let strays = [[0.0, 0.0], [0.0, 1.8], [-9.0, 0.0]].map(Vec::from);
    let found = &longest(&noisy(circle(&truth, [0.0, 1.0]).chain(tail).chain(strays), 0.03), 1)[0];
    assert!(share_off(&found.is_off[..800]) == 0.0 && share_off(&found.is_off[850..]) == 1.0);
    assert!(error(&found.angles[..800], &truth) < 4.0);
    let usual = median(found.spreads[..800].iter().copied());
    assert!(0.0 < usual && usual < 0.05 && found.spreads[1000] > 5.0 * usual);
}

#[test]
fn a_loop_that_exists_only_modulo_two_has_no_angle() {
    let sphere = cloud(Shape::SPHERE, 200, 5);
    let squares = |p: &[f64]| Vec::from_iter((0..9).map(|at| p[at / 3] * p[at % 3]));
    let plane = noisy(sphere.points().map(squares), 0.0);
    let found = Complex::Rips.barcodes(&plane, None, f64::INFINITY, &Default::default()).unwrap();
    let bar = found[1].bars()[0];
    let found = angles(&plane, &Loops::Like(vec![bar]), &Default::default()).unwrap();
    assert_eq!((found.loops.len(), found.without_angle), (0, vec![bar]));
}

#[test]
fn a_bar_is_found_by_its_ends_and_not_by_its_rank() {
    let truth = turns(300, 6);
    let both = noisy(circle(&truth, [0.0, 3.0]).chain(circle(&truth, [9.0, 1.0])), 0.02);
    let small = Loops::Like(vec![Bar::new(0.2, 1.6).unwrap()]);
    let found = angles(&both, &small, &Default::default()).unwrap();
    assert!(error(&found.loops[0].angles[300..], &truth) < 2.0);
}

#[test]
fn angles_depend_only_on_the_distances() {
    let ring = cloud(Shape::ANNULUS, 150, 7);
    let found = longest(&ring, 1);
    let narrow = || tda_kit::base::simd::Level::Portable.cap(|| longest(&ring, 1));
    assert_eq!(
        rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap().install(narrow),
        found
    );
    for factor in [1.0, 1e-100, 1e200] {
        let matrix = DistanceMatrix::from_fn(150, |i, j| factor * ring.distance(i, j)).unwrap();
        assert!(error(&longest(&matrix, 1)[0].angles, &found[0].angles) < 1e-3, "{factor}");
    }
}

#[test]
fn copies_and_missing_distances_do_no_harm() {
    let truth = Vec::from_iter((0..600).map(|at| f64::from(at % 20) * TAU / 20.0));
    assert!(error(&longest(&noisy(circle(&truth, [0.0, 1.0]), 0.0), 1)[0].angles, &truth) < 2.0);
    let link = |i: usize, j: usize| match i.abs_diff(j) {
        1 | 19 if i.max(j) < 20 => 1.0,
        _ => f64::INFINITY,
    };
    let found = &longest(&DistanceMatrix::from_fn(21, link).unwrap(), 1)[0];
    assert!(error(&found.angles[..20], &truth) < 1.0 && share_off(&found.is_off[..20]) == 0.0);
    assert!(found.angles[20].is_nan() && found.is_off[20]);
}

#[test]
fn what_has_no_such_loop_is_refused() {
    let (ring, none) = (cloud(Shape::CIRCLE, 30, 8), PointCloud::new(2, vec![]).unwrap());
    for (space, ranks) in
        [(&ring, vec![2]), (&ring, vec![0]), (&ring, vec![1, 1]), (&none, vec![1])]
    {
        assert!(angles(space, &Loops::Ranked(ranks), &Default::default()).is_err());
    }
    let beyond = AngleOptions { landmarks: Some(vec![30]), ..Default::default() };
    assert!(angles(&ring, &Loops::Ranked(vec![1]), &beyond).is_err());
    assert!(column_profiles(&none, &longest(&ring, 1)[0]).is_err());
    assert!(angles(&ring, &Loops::Like(vec![]), &Default::default()).unwrap().loops.is_empty());
}

/// The corners of a regular polygon on the unit circle.
fn polygon(corners: u32) -> Vec<f64> {
    (0..corners).map(|at| TAU * f64::from(at) / f64::from(corners)).collect()
}

#[test]
fn a_bar_gets_no_loop_that_is_far_longer_or_already_taken() {
    // The loop of a 12-gon is born with its sides, and dies with the sides of a triangle.
    let ring = noisy(circle(&polygon(12), [0.0, 1.0]), 0.0);
    let [whole, short] = [1.73, 0.7].map(|death| Bar::new(0.52, death).unwrap());
    for (bars, loops) in [(vec![short], 0), (vec![whole, whole], 1)] {
        let found = angles(&ring, &Loops::Like(bars), &Default::default()).unwrap();
        assert_eq!((found.loops.len(), found.without_angle.len()), (loops, 1));
    }
}

#[test]
fn a_short_loop_reaches_between_its_landmarks_but_not_past_its_death() {
    // A hexagon's loop lives from 1 to 1.73. The last two points have a third corner at 1.32 and 1.82.
    let truth = [polygon(6), vec![TAU / 24.0]].concat();
    let points = noisy(circle(&truth, [0.0, 1.0]).chain([vec![1.5, 0.0], vec![2.1, 0.0]]), 0.0);
    let options = AngleOptions { landmarks: Some((0..6).collect()), ..Default::default() };
    let found = &angles(&points, &Loops::Ranked(vec![1]), &options).unwrap().loops[0];
    let between = found.angles[6].cos().acos().to_degrees();
    assert!((between - 15.0).abs() < 4.0, "{between}");
    assert_eq!(found.is_off[6..], [false, false, true]);
}

#[test]
fn a_column_that_does_not_follow_the_angle_has_a_share_of_zero() {
    let ring = noisy(circle(&polygon(40), [0.0, 1.0]), 0.0);
    let flicker = PointCloud::new(1, [0.0, 1.0].repeat(20)).unwrap();
    assert_eq!(column_profiles(&flicker, &longest(&ring, 1)[0]).unwrap()[0].share, 0.0);
}

#[test]
fn a_bar_over_all_scales_is_like_no_loop() {
    let bar = Bar::new(0.0, f64::INFINITY).unwrap();
    let found = angles(&cloud(Shape::CIRCLE, 30, 0), &Loops::Like(vec![bar]), &Default::default());
    assert_eq!(found.unwrap().without_angle, [bar]);
}

#[test]
fn angles_rise_with_the_rows_in_either_direction() {
    for sign in [1.0, -1.0] {
        let truth = Vec::from_iter(polygon(30).into_iter().map(|turn| sign * turn));
        assert!(longest(&noisy(circle(&truth, [0.0, 1.0]), 0.0), 1)[0].angles.is_sorted());
    }
}

#[test]
fn a_subsample_cannot_be_larger_than_the_data() {
    let with = |size| {
        let options = AngleOptions { size: Some(size), ..Default::default() };
        angles(&cloud(Shape::CIRCLE, 30, 0), &Loops::Ranked(vec![1]), &options).is_ok()
    };
    assert_eq!([30, 31].map(with), [true, false]);
}

#[test]
fn given_landmarks_alone_decide_the_angles() {
    let ring = noisy(circle(&turns(120, 0), [0.0, 1.0]), 0.05);
    let with = |count| {
        let options =
            AngleOptions { landmarks: Some((0..40).collect()), count, ..Default::default() };
        angles(&ring, &Loops::Ranked(vec![1]), &options).unwrap().loops.remove(0).angles
    };
    assert_eq!(with(3), with(0));
}

#[test]
fn counted_loops_have_the_same_angles_in_either_scale() {
    let ring = cloud(Shape::ANNULUS, 200, 0);
    let with = |scale| {
        let options = SubsampleOptions { scale, ..crate::quick(10) };
        let inference = infer(&ring, &options, &Default::default()).unwrap();
        inference.angles(&ring, &AngleOptions { count: 0, ..Default::default() }).unwrap()
    };
    let [diameters, radii] = tda_kit::stats::Scale::ALL.map(with);
    assert_eq!((diameters.loops.len(), &diameters.loops[0].angles), (1, &radii.loops[0].angles));
}

#[test]
fn only_rips_loops_of_unfiltered_points_have_angles() {
    let changes: [fn(&mut SubsampleOptions); 4] = [
        |options| options.degree = 0,
        |options| options.complex = Complex::Dtm { neighbors: 3 },
        |options| options.preparation.densest = Some((3, 0.9)),
        |options| options.preparation.geodesic = Some(8),
    ];
    let ring = cloud(Shape::ANNULUS, 60, 0);
    for change in changes {
        let mut options = crate::quick(10);
        change(&mut options);
        let inference = infer(&ring, &options, &Default::default()).unwrap();
        let refusal = inference.angles(&ring, &Default::default()).unwrap_err();
        assert!(refusal.to_string().contains("have angles"), "{refusal}");
    }
}
