//! Periodic boxes and places on the globe.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use tda_mm::{Error, Metric, MetricSpace, PeriodicCloud, PointCloud};

use crate::inputs::{INF, Plain, pairs};

proptest! {
    #[test]
    fn a_box_gives_the_nearest_images(
        (sides, coords) in vec(select(&[0.7, 2.0, 2.0, INF][..]), 1..6).prop_flat_map(|sides| {
            let rows = vec(vec((-20..20).prop_map(|x| 0.1 * f64::from(x)), sides.len()), 0..60);
            (Just(sides), rows)
        }),
        radius in select(&[0.0, 0.1, 0.2, 0.35, 0.7, 1.0, INF][..]),
    ) {
        let space = PeriodicCloud::new(&PointCloud::new(sides.len(), coords.concat()).unwrap(), &sides).unwrap();
        let found = pairs(&space, radius);
        prop_assert_eq!(&found, &pairs(&Plain(&space), radius));
        for (i, j, distance) in found {
            let gap = |d: usize| {
                let image = |k: i32| coords[i][d] - coords[j][d] + if k == 0 { 0.0 } else { f64::from(k) * sides[d] };
                (-6..=6).map(|k| image(k).powi(2)).fold(INF, f64::min)
            };
            prop_assert!(((0..sides.len()).map(gap).sum::<f64>().sqrt() - distance).abs() < 1e-12);
        }
    }

    #[test]
    fn places_are_at_haversine_distances(
        places in vec([-12..=12, -6..=6].map(|range| range.prop_map(|x| 15.0 * f64::from(x))), 0..40),
        radius in select(&[0.0, 1700.0, 9000.0, INF][..]),
    ) {
        let cloud = PointCloud::new(2, places.concat()).unwrap().with_metric(Metric::Haversine).unwrap();
        let found = pairs(&cloud, radius);
        prop_assert_eq!(&found, &pairs(&Plain(&cloud), radius));
        for (i, j, distance) in found {
            let ([east, north], [other_east, other_north]) = (places[i].map(f64::to_radians), places[j].map(f64::to_radians));
            let hav = |angle: f64| (angle / 2.0).sin().powi(2);
            let expected = hav(north - other_north) + north.cos() * other_north.cos() * hav(east - other_east);
            prop_assert!((hav(distance / 6371.0088) - expected).abs() < 1e-12);
        }
    }
}

#[test]
fn places_have_two_columns() {
    let cloud = PointCloud::new(3, vec![1.0, 2.0, 3.0]).unwrap();
    assert!(matches!(cloud.with_metric(Metric::Haversine), Err(Error::NotGeographic { dim: 3 })));
}

#[test]
fn a_place_off_the_globe_is_refused() {
    for place in [[10.0, 91.0], [10.0, -91.0], [-361.0, 0.0]] {
        let found = PointCloud::from_rows([place]).unwrap().with_metric(Metric::Haversine);
        assert!(matches!(found, Err(Error::OffGlobe { point: 0, .. })), "{place:?}");
    }
}

#[test]
fn a_pole_is_one_place_and_the_metric_may_be_named_twice() {
    let poles = PointCloud::from_rows([[0.0, 90.0], [70.0, 90.0], [0.0, -90.0], [70.0, -90.0]]);
    let poles = poles.unwrap().with_metric(Metric::Haversine).unwrap();
    assert_eq!(tda_mm::distinct_points(&poles), [0, 2]);
    assert_eq!(poles.clone().with_metric(Metric::Haversine), Ok(poles));
}

#[test]
fn a_box_has_a_positive_side_for_each_axis() {
    let cloud = PointCloud::from_rows([[1.0, 2.0]]).unwrap();
    for sides in [&[3.0][..], &[3.0; 3], &[3.0, 0.0], &[-3.0, 3.0], &[3.0, f64::NAN]] {
        assert!(PeriodicCloud::new(&cloud, sides).is_err(), "{sides:?}");
    }
}

#[test]
fn a_pair_across_the_face_of_a_large_box_is_found_at_its_own_distance() {
    // The side is just short of a power of two, so an image is rounded more coarsely than its point.
    let side = 1_048_575.999;
    for step in 1..100 {
        let cloud = PointCloud::new(1, vec![0.013 * f64::from(step), side - 0.1]).unwrap();
        let space = PeriodicCloud::new(&cloud, &[side]).unwrap();
        assert_eq!(pairs(&space, space.distance(0, 1)).len(), 1, "{step}");
    }
}
