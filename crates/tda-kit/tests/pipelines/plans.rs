//! The sizes that are chosen, and what a plan refuses.

use tda_kit::mm::{GraphDistance, View};
use tda_kit::prelude::*;
use tda_kit::{Method, Preparation, plan, plan_test, test_subsamples};

use crate::{SQUARE, cloud, quick};

fn sizes(points: [usize; 2], options: &SubsampleOptions) -> (usize, Option<usize>) {
    let [a, b] = points.map(|points| cloud(SQUARE, points, 0));
    let [plan, _] = plan_test([&a, &b], options).unwrap();
    (plan.sampling.size(), plan.smaller().map(|plan| plan.sampling.size()))
}

#[test]
fn a_test_is_sized_for_its_smaller_side_with_ten_points_at_least() {
    assert_eq!(sizes([4000, 200], &quick(10)), (40, Some(13)));
    assert_eq!(sizes([30, 30], &quick(10)), (10, Some(10)));
}

#[test]
fn a_subsample_has_more_points_than_its_graph_has_neighbours() {
    let view = View { graph: Some(GraphDistance::Geodesic(25)), ..View::default() };
    assert_eq!(sizes([100, 100], &SubsampleOptions { view: Some(view), ..quick(10) }), (26, None));
}

#[test]
fn landmarks_bring_witnesses_from_a_quarter_of_the_data_at_most() {
    let options = SubsampleOptions { complex: Complex::Witness, ..quick(10) };
    assert_eq!([200, 4000].map(|points| sizes([points; 2], &options)), [(50, None), (200, None)]);
}

#[test]
fn a_plan_runs_only_on_its_own_data() {
    let planned = plan(&cloud(SQUARE, 60, 0), &quick(10)).unwrap();
    assert!(planned.run(&cloud(SQUARE, 61, 0), 1..2).is_err());
}

#[test]
fn a_filter_leaves_no_other_view_to_try() {
    let flat = cloud(Shape::ANNULUS, 200, 0);
    let flat =
        PointCloud::from_rows(flat.points().map(|point| [100.0 * point[0], point[1]])).unwrap();
    let looks = |preparation| {
        subsample(&flat, &SubsampleOptions { preparation, ..quick(10) })
            .unwrap()
            .survey()
            .unwrap()
            .looks
    };
    assert_eq!(
        [Preparation::default(), Preparation { densest: Some((5, 0.9)), geodesic: None }]
            .map(looks),
        [2, 1]
    );
}

#[test]
fn shared_witnesses_of_unequal_data_are_not_compared() {
    let options = SubsampleOptions { complex: Complex::Witness, size: Some(10), ..quick(10) };
    let test = |points: [usize; 2]| {
        let [a, b] = points.map(|points| subsample(&cloud(SQUARE, points, 0), &options).unwrap());
        test_subsamples(a, b, &Method::Ks.into()).is_ok()
    };
    assert_eq!([[60, 60], [60, 90]].map(test), [true, false]);
}

#[test]
fn very_few_points_are_not_halved_below_ten() {
    let size = |distinct| {
        let copies = PointCloud::new(2, cloud(SQUARE, distinct, 0).coords().repeat(3)).unwrap();
        plan(&copies, &quick(10)).unwrap().sampling.size()
    };
    assert_eq!([14, 24].map(size), [10, 12]);
}

#[test]
fn a_file_says_whether_a_view_was_fitted_to_each_subsample() {
    let design = tda_kit::stats::Sampling::new(90, 30, Seed(0), Default::default()).unwrap().into();
    let says_each = |(standardize, is_fitted_once)| {
        let mut record = tda_kit::stats::Record::default();
        (record.view.standardize, record.is_fitted_once) = (standardize, is_fitted_once);
        tda_kit::settings(&design, &record).get("fitted").is_some()
    };
    assert_eq!([(true, false), (true, true), (false, false)].map(says_each), [true, false, false]);
}
