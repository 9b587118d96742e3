//! Telling a grid from independent draws.

use tda_mm::*;

#[test]
fn unlike_points_at_no_distance_do_not_hide_a_grid() {
    let apart = |i: usize, j: usize| match i + j {
        1 => 0.0,
        _ => ((i / 10).abs_diff(j / 10) as f64).hypot((i % 10).abs_diff(j % 10) as f64),
    };
    assert!(is_evenly_spaced(&DistanceMatrix::from_fn(100, apart).unwrap()).unwrap());
}

#[test]
fn independent_draws_are_not_even_however_few() {
    let is_even = |&seed: &u64| {
        let cloud = Shape::BOX.sample(seed as usize % 16, &mut Seed(seed).stream("box", 0));
        is_evenly_spaced(&cloud.unwrap()).unwrap()
    };
    assert_eq!((0..800).filter(is_even).count(), 0);
}

/// Equal groups, in which the k-th neighbour of every point is at the k-th of these distances.
fn groups(distances: &[f64]) -> SparseDistances {
    let edges = |i: usize| (1..).zip(distances).map(move |(k, &distance)| (i, i ^ k, distance));
    SparseDistances::new(32, (0..32).flat_map(edges)).unwrap()
}

#[test]
fn the_first_gap_must_be_under_a_third_of_what_the_next_five_imply() {
    // By chance, in one dimension, the logarithm grows by 1/k from the k-th neighbour to the next.
    let with_first_gap = |first: f64| {
        let log = |k: u32| (1..k).map(|k| if k == 1 { first } else { 1.0 / f64::from(k) }).sum();
        Vec::from_iter((1..=7).map(log).map(f64::exp))
    };
    let is_even = |distances: &[f64]| is_evenly_spaced(&groups(distances)).unwrap();
    assert_eq!([0.32, 0.35].map(|first| is_even(&with_first_gap(first))), [true, false]);
    assert!(!is_even(&with_first_gap(0.0)[..6]));
}

#[test]
fn one_point_with_even_neighbours_is_no_grid() {
    let spokes = (1..20).map(|to: usize| (0, to, to.div_ceil(2) as f64));
    assert!(!is_evenly_spaced(&SparseDistances::new(20, spokes).unwrap()).unwrap());
}
