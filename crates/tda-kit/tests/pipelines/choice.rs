//! Choosing a complex, on a whole space and on some of its points.

use tda_kit::persist::Options;
use tda_kit::prelude::*;

const NONE: f64 = f64::INFINITY;

/// An annulus, and some of its points out of order.
fn data() -> (PointCloud, Vec<usize>) {
    let cloud = Shape::ANNULUS.sample(120, &mut Seed(0).stream("test", 0)).unwrap();
    (cloud, (0..40).map(|i| (7 * i + 50) % 120).collect())
}

#[test]
fn names_round_trip() {
    for complex in Complex::ALL {
        assert_eq!(complex.to_string().parse::<Complex>().unwrap(), complex);
    }
    assert!("ripps".parse::<Complex>().is_err());
}

#[test]
fn only_witness_complexes_see_the_other_points() {
    let (cloud, chosen) = data();
    let (alone, options) = (cloud.select(&chosen).unwrap(), Options::default());
    for complex in Complex::ALL {
        let within = complex.barcodes(&cloud, Some(&chosen), NONE, &options).unwrap();
        let apart = complex.barcodes(&alone, None, NONE, &options).unwrap();
        assert_eq!(within != apart, complex.has_witnesses(), "{complex}");
        assert!(complex.barcodes(&cloud, Some(&[0, 120]), NONE, &options).is_err(), "{complex}");
    }
}

#[test]
fn cells_and_cycles_are_in_points_of_the_whole_space() {
    let ((cloud, chosen), options) = (data(), Options::default());
    for complex in Complex::ALL {
        let barcode = complex.barcodes(&cloud, Some(&chosen), NONE, &options).unwrap().remove(1);
        let pairs = complex.pairs(&cloud, Some(&chosen), NONE, 1, &options).unwrap();
        assert_eq!(
            pairs.iter().map(|pair| pair.bar).collect::<Vec<_>>(),
            barcode.bars(),
            "{complex}"
        );
        assert!(
            pairs.iter().flat_map(|pair| &pair.birth).all(|point| chosen.contains(point)),
            "{complex}"
        );

        let cycle = complex.cycles(&cloud, Some(&chosen), NONE, 1, 1, &options).unwrap().remove(0);
        let angle = |point: usize| cloud.point(point)[1].atan2(cloud.point(point)[0]);
        let turn = |(&from, &to): (&usize, &usize)| {
            let step = angle(to) - angle(from);
            step.sin().atan2(step.cos())
        };
        let winding: f64 =
            cycle.vertices.iter().zip(cycle.vertices.iter().cycle().skip(1)).map(turn).sum();
        assert!((winding.abs() - std::f64::consts::TAU).abs() < 1e-9, "{complex}");
        assert!(
            cycle
                .chain
                .iter()
                .flat_map(|(edge, _)| edge)
                .all(|point| cycle.vertices.contains(point)),
            "{complex}"
        );
    }
}
