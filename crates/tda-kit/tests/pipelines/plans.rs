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
    // The smaller side decides, and the landmarks are drawn even if they are over a quarter.
    assert_eq!(sizes([4000, 200], &options).0, 50);
    assert_eq!(sizes([100, 100], &SubsampleOptions { size: Some(40), ..options }).0, 40);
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

#[test]
fn a_costlier_complex_gets_half_as_many_subsamples() {
    let count = |complex| {
        let options = SubsampleOptions { complex, size: Some(200), ..Default::default() };
        plan(&cloud(SQUARE, 400, 0), &options).unwrap().count
    };
    assert_eq!([Complex::Rips, Complex::Cech].map(count), [750, 375]);
}

#[test]
fn only_rips_tries_other_views_and_only_twenty_points_are_surveyed() {
    let looks = |complex, points| {
        let ring = cloud(Shape::ANNULUS, points, 0);
        let rows = ring.points().map(|p| [100.0 * p[0], p[1]]);
        let flat = PointCloud::from_rows(rows).unwrap();
        let planned =
            plan(&flat, &SubsampleOptions { complex, size: Some(10), ..quick(10) }).unwrap();
        planned.run(&flat, 0..10).unwrap().survey().map(|survey| survey.looks)
    };
    assert_eq!(
        [Complex::Rips, Complex::Cech].map(|complex| looks(complex, 60)),
        [Some(2), Some(1)]
    );
    assert_eq!([19, 20].map(|points| looks(Complex::Rips, points).is_some()), [false, true]);
}

#[test]
fn the_plan_of_a_test_leaves_its_filter_to_each_subsample() {
    let square = cloud(SQUARE, 100, 0);
    let preparation = Preparation { densest: None, geodesic: Some(8) };
    let options = SubsampleOptions { preparation, ..quick(10) };
    let [each, _] = plan_test([&square, &square], &options).unwrap();
    let prepared = each.prepared(&square).unwrap();
    assert!((1..100).all(|row| prepared.distance(0, row) == square.distance(0, row)));
}

#[test]
fn tests_refuse_what_would_tie_their_subsamples_together() {
    let [a, b] = [0, 1].map(|seed| cloud(SQUARE, 120, seed));
    let refusal = |options: SubsampleOptions, method: Method| {
        tda_kit::test(&a, &b, &options, &method.into()).unwrap_err().to_string()
    };
    let witness = SubsampleOptions { complex: Complex::Witness, ..quick(10) };
    assert!(refusal(witness.clone(), Method::Pooled).contains("a subsample alone"));
    let view = Some(View { standardize: true, ..View::default() });
    assert!(
        refusal(SubsampleOptions { view, ..witness }, Method::Jackknife)
            .contains("cannot be fitted")
    );
    let units = tda_kit::mm::UnitRule::Labels((0..120).map(|row| row % 15).collect());
    assert!(refusal(SubsampleOptions { units, ..quick(10) }, Method::Blocks).contains("15 "));
}
