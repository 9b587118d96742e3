//! The bootstrap's band leaves out holes and clusters, and no noise.

use tda_kit::mm::with_gaussian_noise;
use tda_kit::prelude::*;
use tda_kit::stats::BootstrapOptions;
use tda_kit::{BarMethod, significance};

use crate::cloud;

/// The number of finite bars outside the band, in degrees 0 and 1.
fn marked(cloud: &PointCloud) -> [usize; 2] {
    let barcodes = Complex::Rips.barcodes(cloud, None, f64::INFINITY, &Default::default()).unwrap();
    let bootstrap = BootstrapOptions { draws: 99, ..Default::default() };
    [0, 1].map(|degree| {
        let (barcode, options) = (&barcodes[degree], Default::default());
        let found = significance(cloud, barcode, BarMethod::Bootstrap, &options, &bootstrap);
        let verdicts = barcode.bars().iter().zip(found.unwrap().significant);
        verdicts.filter(|(bar, is_marked)| *is_marked && bar.length().is_finite()).count()
    })
}

#[test]
fn a_crowd_of_like_bars_is_noise() {
    for dim in [2, 3, 10] {
        let noise = |seed| cloud(Shape::Box { dim, half_width: 1.0 }, 100, seed);
        let fooled = (0..20).filter(|&seed| marked(&noise(seed)) != [0, 0]).count();
        assert!(fooled <= 1, "{fooled} of 20 in {dim} dimensions");
    }
}

#[test]
fn copies_are_no_evidence() {
    let once = cloud(crate::SQUARE, 40, 0);
    for rows in [160, 159] {
        assert_eq!(
            marked(&once.select(&Vec::from_iter((0..rows).map(|row| row % 40))).unwrap()),
            [0, 0]
        );
    }
}

#[test]
fn holes_and_clusters_are_marked() {
    assert_eq!(marked(&cloud(Shape::TORUS, 600, 0)), [0, 2]);
    let centers = PointCloud::from_rows((0..150).map(|i| [f64::from(i % 3), 0.0])).unwrap();
    let clusters = with_gaussian_noise(&centers, 0.05, &mut Seed(0).stream("noise", 0)).unwrap();
    assert_eq!(marked(&clusters), [2, 0]);
}
