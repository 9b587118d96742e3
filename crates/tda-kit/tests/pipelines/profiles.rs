//! What columns do round a loop, where the angles are known.

use std::f64::consts::TAU;

use tda_kit::prelude::*;
use tda_kit::{AngleOptions, LoopAngles, Loops, angles, column_profiles, loop_plane};

/// Evenly spread angles, none on the border of a sector.
fn even(count: u32) -> LoopAngles {
    let turns = Vec::from_iter((0..count).map(|at| TAU * (f64::from(at) + 0.5) / f64::from(count)));
    let ring = PointCloud::from_rows(turns.iter().map(|t| [t.cos(), t.sin()])).unwrap();
    let options = AngleOptions { size: Some(20), count: 0, ..Default::default() };
    let mut found = angles(&ring, &Loops::Ranked(vec![1]), &options).unwrap().loops.remove(0);
    (found.angles, found.is_off) = (turns, vec![false; count as usize]);
    found
}

fn column(values: impl Iterator<Item = f64>) -> PointCloud {
    PointCloud::new(1, values.collect()).unwrap()
}

#[test]
fn there_are_from_4_to_24_sectors_of_ten_points() {
    let sectors = |count| {
        let cloud = column((0..count).map(f64::from));
        column_profiles(&cloud, &even(count)).unwrap()[0].means.len()
    };
    assert_eq!([20, 75, 300].map(sectors), [4, 7, 24]);
}

#[test]
fn a_share_is_the_adjusted_r_squared_of_the_sectors_that_hold_points_of_the_loop() {
    let mut angles = even(40);
    angles.is_off[20..30].fill(true);
    // The three sectors that are left have these means, and each value is 1 from its own.
    let value = |row: usize| [-3.0, -1.0, 99.0, -5.0][row / 10] + [-1.0, 1.0][row % 2];
    let found = column_profiles(&column((0..40).map(value)), &angles).unwrap().remove(0);
    let (within, total) = (30.0 / 27.0, (30.0 + 80.0) / 29.0);
    assert!((found.share - (1.0 - within / total)).abs() < 1e-12, "{found:?}");
    assert!(found.means[2].is_nan() && (found.peak - 3.0 * TAU / 8.0).abs() < 1e-12);
}

#[test]
fn a_column_varies_unless_that_is_rounding() {
    let share = |height: f64| {
        let steps = column((0..40).map(|row| 1.0 + height * f64::from(row / 10)));
        column_profiles(&steps, &even(40)).unwrap()[0].share
    };
    assert_eq!([1e-9, 1e-15].map(share), [1.0, 0.0]);
}

#[test]
fn the_plane_of_a_flat_loop_keeps_its_lengths_even_if_a_part_is_off() {
    let mut angles = even(80);
    angles.is_off[..25].fill(true);
    let point = |t: &f64| [7.0 + 3.0 * t.cos(), t.sin() - 5.0, 9.0 + t.sin() + t.cos()];
    let tilted = PointCloud::from_rows(angles.angles.iter().map(point)).unwrap();
    let plane = loop_plane(&tilted, &angles).unwrap();
    assert!((1..80).all(|row| (plane.distance(0, row) - tilted.distance(0, row)).abs() < 1e-9));
    let whole = loop_plane(&tilted, &even(80)).unwrap();
    assert!(whole.coords().iter().sum::<f64>().abs() < 1e-9, "it is centred");
}
