//! The robustness of the distribution of subsample barcodes (Blumberg, Gal, Mandell and Pancia), on
//! spaces so small that every subsample can be listed.

use proptest::collection::vec;
use proptest::prelude::*;
use tda_kit::barcode::{Barcode, BarcodeDistribution, DistanceOptions, bottleneck};
use tda_kit::complex::Flag;
use tda_kit::mm::PointCloud;
use tda_kit::persist::{Options, barcodes};

type Point = [f64; 2];

fn barcode(points: impl IntoIterator<Item = Point>, degree: usize) -> Barcode {
    let flag = Flag::rips(PointCloud::from_rows(points).unwrap(), f64::INFINITY).unwrap();
    barcodes(&flag, &Options::default()).unwrap().swap_remove(degree).reduced()
}

/// Definition 5.1: the barcodes of all the ordered samples with replacement, with repeats merged.
fn distribution(points: &[Point], size: u32, degree: usize) -> BarcodeDistribution {
    let (mut distinct, mut counts) = (Vec::new(), Vec::new());
    for code in 0..points.len().pow(size) {
        let sample = (0..size).map(|place| points[code / points.len().pow(place) % points.len()]);
        let found = barcode(sample, degree);
        if let Some(index) = distinct.iter().position(|known| *known == found) {
            counts[index] += 1.0;
        } else {
            distinct.push(found);
            counts.push(1.0);
        }
    }
    BarcodeDistribution::weighted(distinct, counts).unwrap()
}

fn prohorov(p: &BarcodeDistribution, q: &BarcodeDistribution) -> f64 {
    p.prohorov(q, &DistanceOptions::default()).unwrap()
}

fn points(count: std::ops::Range<usize>, reach: i32) -> impl Strategy<Value = Vec<Point>> {
    vec([-reach..=reach, -reach..=reach].prop_map(|point| point.map(f64::from)), count)
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(40))]

    /// Theorems 5.6 and 6.4: with r outliers for each point, the bound is n r / (1 + r).
    #[test]
    fn outliers_move_the_distribution_by_at_most_their_share(
        clean in points(6..9, 4),
        outliers in points(1..3, 40),
        reference in points(3..5, 4),
        (size, degree) in prop_oneof![Just((2, 0)), Just((3, 0)), Just((4, 1))],
    ) {
        let noisy = [&clean[..], &outliers].concat();
        let r = outliers.len() as f64 / clean.len() as f64;
        let bound = f64::from(size) * r / (1.0 + r);
        let [p, q, reference] = [clean, noisy, reference].map(|x| distribution(&x, size, degree));
        prop_assert!(prohorov(&p, &q) <= bound);
        prop_assert!((prohorov(&p, &reference) - prohorov(&q, &reference)).abs() <= bound);
    }

    /// Theorem 5.2, where moving each point by at most ε bounds the Gromov–Prohorov distance by ε.
    #[test]
    fn small_moves_move_the_distribution_little(cloud in points(3..7, 4), moves in points(7..8, 3), size in 2..4_u32) {
        let moved: Vec<Point> = cloud.iter().zip(&moves).map(|(x, e)| [x[0] + 0.01 * e[0], x[1] + 0.01 * e[1]]).collect();
        let epsilon = moves.iter().map(|e| 0.01 * e[0].hypot(e[1])).fold(0.0, f64::max);
        let distance = prohorov(&distribution(&cloud, size, 0), &distribution(&moved, size, 0));
        prop_assert!(distance <= f64::from(size) * epsilon + 1e-12);
    }
}

#[test]
fn one_far_point_ruins_the_barcode_and_nearly_attains_the_bound() {
    let clean = [[0.0, 0.0]; 19];
    let noisy = [&clean[..], &[[1000.0, 0.0]]].concat();
    assert_eq!(bottleneck(&barcode(clean, 0), &barcode(noisy.clone(), 0)), 500.0);
    // 38 of the 400 pairs hold the outlier once, and the bound is 2 / 20.
    assert_eq!(prohorov(&distribution(&clean, 2, 0), &distribution(&noisy, 2, 0)), 38.0 / 400.0);
}
