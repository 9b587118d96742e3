//! What a program that joins the layers may count on.

use std::error::Error;

use tda_kit::io::{self, ReadOptions};
use tda_kit::persist::Options;
use tda_kit::prelude::*;
use tda_kit::{Method, stats, test_subsamples};

#[test]
fn an_error_leads_to_its_first_cause() {
    let error = io::read("x,y\n1,2\n3,NA\n".as_bytes(), "", &ReadOptions::default()).unwrap_err();
    let error = tda_kit::Error::from(error);
    let first = std::iter::successors(error.source(), |&error| error.source()).last();
    assert!(matches!(first.unwrap().downcast_ref(), Some(io::Error::Missing(_))));
    assert!(!error.to_string().contains("--"), "{error}");
}

#[test]
fn a_borrowed_cloud_and_a_closure_give_the_barcodes_of_an_owned_cloud() {
    let owned = Shape::ANNULUS.sample(40, &mut Seed(0).stream("api", 0)).unwrap();
    let borrowed = PointCloud::borrowed(2, owned.coords()).unwrap();
    let of = |complex: Complex, space: &dyn MetricSpace| {
        complex.barcodes(space, None, f64::INFINITY, &Options::default())
    };
    for complex in Complex::ALL {
        assert_eq!(of(complex, &borrowed).unwrap(), of(complex, &owned).unwrap());
    }
    let closure = FnSpace::new(owned.len(), |i, j| owned.distance(i, j));
    assert_eq!(of(Complex::Rips, &closure).unwrap(), of(Complex::Rips, &owned).unwrap());
    for bad in [f64::NAN, -1.0] {
        assert!(of(Complex::Rips, &FnSpace::new(3, |_, _| bad)).is_err(), "{bad}");
    }
    assert!(PointCloud::borrowed(2, &[0.0, f64::NAN]).is_err());
}

#[test]
fn memory_has_one_default() {
    assert_eq!(SubsampleOptions::default().max_memory, Options::default().max_memory);
}

#[test]
fn a_test_refuses_what_it_would_ignore_or_cannot_compare() {
    let ring = Shape::ANNULUS.sample(120, &mut Seed(0).stream("api", 0)).unwrap();
    let few = SubsampleOptions { size: Some(20), count: Some(40), ..Default::default() };
    let drawn = subsample(&ring, &few).unwrap();
    let [loops, voids] = [1, 2].map(|degree| vec![Barcode::new(degree, vec![])]);
    let empty = loops[0].clone();
    let metric = BarcodeMetric::Wasserstein(Default::default());
    for (options, cause) in [
        (TestOptions { metric, ..Default::default() }, "only with a reference"),
        (TestOptions { metric, ..TestOptions::long_bars(1.0) }, "no distance"),
        (TestOptions { paired: true, ..Method::Ks.into() }, "can be paired"),
        (TestOptions { long_bar: Some(1.0), ..Method::Ks.into() }, "only the long-bars test"),
        (TestOptions { draws: Some(99), ..Method::Ks.into() }, "no number of draws"),
        (TestOptions { references: loops, ..TestOptions::long_bars(1.0) }, "no reference"),
        (TestOptions { references: voids.clone(), ..Method::Ks.into() }, "degrees 1 and 2"),
        (TestOptions { references: voids.clone(), ..Default::default() }, "degrees 1 and 2"),
    ] {
        let error = test_subsamples(drawn.clone(), drawn.clone(), &options).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
    for options in
        [Method::Ks.into(), TestOptions { references: vec![empty.clone()], ..Default::default() }]
    {
        assert!(
            test_subsamples(drawn.clone(), drawn.clone(), &TestOptions { metric, ..options })
                .is_ok()
        );
    }
    let energy = TestOptions { references: vec![empty], ..Method::Energy.into() };
    let error = tda_kit::test_groups(&[drawn.barcodes(); 2], &energy).unwrap_err();
    assert!(error.to_string().contains("no reference"), "{error}");
    let error = stats::median_distance(&drawn, &voids[0], Default::default(), &Default::default());
    assert!(error.unwrap_err().to_string().contains("degrees 1 and 2"));
}

#[test]
fn a_grid_has_its_values_where_its_image_does() {
    use tda_kit::morse::ValuesOn;

    let options = ReadOptions { prefer: io::Prefer::Grid, ..Default::default() };
    let read = io::read("1 2\n3 4\n".as_bytes(), "", &options).unwrap();
    let io::Data::Grid(image) = read.data else { panic!("{read:?}") };
    let values_on = |on_vertices| {
        tda_kit::grid(io::Image { on_vertices, ..image.clone() }).unwrap().values_on()
    };
    assert_eq!([true, false].map(values_on), [ValuesOn::Vertices, ValuesOn::TopCells]);
}
