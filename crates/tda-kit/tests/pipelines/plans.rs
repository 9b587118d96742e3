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
    let test = |complex, points: [usize; 2]| {
        let options = SubsampleOptions { complex, size: Some(10), ..quick(10) };
        let [a, b] = points.map(|points| subsample(&cloud(SQUARE, points, 0), &options).unwrap());
        test_subsamples(a, b, &Method::Ks.into()).is_ok()
    };
    assert!(test(Complex::Witness, [60, 60]) && test(Complex::Rips, [60, 90]));
    assert!(!test(Complex::Witness, [60, 90]));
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

fn own_rips() -> tda_kit::CustomComplex {
    tda_kit::CustomComplex::new("own", |points: &tda_kit::mm::Subspace| {
        let mut edges = Vec::new();
        points.pairs_within(9.0, &mut |i, j, length| edges.push((i as u32, j as u32, length)));
        Ok(tda_kit::complex::Flag::from_edges(vec![0.0; points.len()], edges, 9.0)?)
    })
}

#[test]
fn a_subsample_is_a_quarter_of_large_data_as_far_as_its_degree_and_complex_allow() {
    let chosen = |points, degree, custom| {
        let options = SubsampleOptions { degree, custom, ..Default::default() };
        let planned = plan(&cloud(SQUARE, points, 0), &options).unwrap();
        (planned.sampling.size(), planned.count)
    };
    assert_eq!([chosen(1200, 1, None), chosen(4000, 1, None)], [(300, 500), (500, 500)]);
    assert_eq!(
        [chosen(4000, 2, None), chosen(4000, 1, Some(own_rips()))],
        [(300, 250), (100, 750)]
    );
}

#[test]
fn a_complex_of_ones_own_takes_the_place_of_the_named_one() {
    let options =
        SubsampleOptions { complex: Complex::Witness, custom: Some(own_rips()), ..quick(10) };
    assert_eq!(sizes([200; 2], &options), sizes([200; 2], &quick(10)));
    let square = cloud(SQUARE, 100, 0);
    let loops = &Complex::Rips.barcodes(&square, None, 9.0, &Default::default()).unwrap()[1];
    let options = SubsampleOptions { complex: Complex::Rips, ..options };
    let method = tda_kit::BarMethod::Universal;
    assert!(tda_kit::significance(&square, loops, method, &options, &Default::default()).is_err());
}

#[test]
fn a_filtered_subsample_keeps_more_points_than_its_geodesics_have_neighbours() {
    let preparation = Preparation { densest: Some((3, 0.5)), geodesic: Some(19) };
    assert_eq!(sizes([100; 2], &SubsampleOptions { preparation, ..quick(10) }).0, 40);
}

#[test]
fn an_exact_test_gives_its_energy_in_the_scale_asked() {
    let [a, b] = [0, 1].map(|seed| cloud(SQUARE, 120, seed));
    let [diameters, radii] = tda_kit::stats::Scale::ALL.map(|scale| {
        let options = TestOptions { draws: Some(19), ..Method::Blocks.into() };
        let found = tda_kit::test(&a, &b, &SubsampleOptions { scale, ..quick(10) }, &options);
        found.unwrap().result.statistic
    });
    assert!(diameters > 0.0 && diameters == 2.0 * radii, "{diameters} and {radii}");
}
