//! Tests of the facade's own code.

mod angles;
mod api;
mod choice;
mod groups;
mod holes;
mod inference;
mod plans;
mod profiles;
mod series;
mod significance;
mod stored;
mod study;
mod units;
mod universal;

use tda_kit::prelude::*;

const SQUARE: Shape = Shape::Box { dim: 2, half_width: 1.0 };

fn cloud(shape: Shape, points: usize, seed: u64) -> PointCloud {
    shape.sample(points, &mut Seed(seed).stream("cloud", 0)).unwrap()
}

/// Clusters at the corners of a square, which a loop joins only by bridges.
fn four_clusters(seed: u64) -> PointCloud {
    let corners = cloud(SQUARE, 200, seed).coords().iter().map(|x| f64::from(*x > 0.0)).collect();
    let corners = PointCloud::new(2, corners).unwrap();
    tda_kit::mm::with_gaussian_noise(&corners, 0.05, &mut Seed(seed).stream("noise", 0)).unwrap()
}

fn quick(count: usize) -> SubsampleOptions {
    SubsampleOptions { count: Some(count), ..Default::default() }
}
