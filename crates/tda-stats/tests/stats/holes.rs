use rand::RngExt;
use rand_distr::{Exp1, Poisson};
use tda_barcode::Bar;
use tda_mm::{DistanceMatrix, MetricSpace, PointCloud, Seed};
use tda_stats::*;

use crate::{barcode, rate, subsamples, uniform};

/// Poisson noise near the diagonal, and whatever `features` makes of a uniform number.
fn draw(features: impl Fn(f64) -> Vec<(f64, f64)>, merges: Vec<f64>) -> Subsamples {
    let one = |k| {
        let mut rng = Seed(0).stream("bars", k);
        let mut pairs = features(rng.random());
        for _ in 0..rng.sample(Poisson::new(20.0).unwrap()) as usize {
            let birth = rng.random_range(1.0..2.0);
            pairs.push((birth, birth + 0.1 * rng.sample::<f64, _>(Exp1)));
        }
        barcode(&pairs)
    };
    let sampling = Sampling::new(100_000, 100, Seed(0), Replacement::Without).unwrap();
    Subsamples::from_parts(sampling, 0, (0..400).map(one).collect(), vec![merges; 400]).unwrap()
}

/// The merges of 100 points along a curve, whose median is 1.
fn curve() -> Vec<f64> {
    vec![7.0, 5.6, 5.0, 4.6, 4.0, 3.6, 3.0, 2.6, 2.0, 1.6, 1.0, 0.6, 0.1]
}

fn count(features: impl Fn(f64) -> Vec<(f64, f64)>) -> HoleCount {
    count_holes(&draw(features, curve()), Confidence::default()).unwrap()
}

#[test]
fn poisson_noise_agrees_one_time_in_e() {
    let holes = count(|_| vec![]);
    assert_eq!((holes.count, holes.verdict), (0, Verdict::Clear));
    assert!((holes.rival.unwrap().agreement.estimate - (-1.0_f64).exp()).abs() < 0.06);
}

#[test]
fn each_kind_of_cut_finds_what_the_others_miss() {
    let steady = |features: fn(f64) -> Vec<(f64, f64)>| {
        let holes = count(features);
        holes.support.or(holes.rival).map(|found| (found.count, found.cut))
    };
    assert!(matches!(steady(|_| vec![(3.0, 4.5), (3.0, 4.5), (0.5, 2.1)]), Some((1 | 3, _))));
    assert!(matches!(steady(|_| vec![(0.01, 0.1)]), Some((1, Cut::Ratio(_)))));
    assert!(matches!(
        steady(|u| vec![(20.0 - 12.0 * u * u - 0.001, 20.0)]),
        Some((1, Cut::Death(_)))
    ));
}

#[test]
fn without_the_data_only_a_long_and_early_bar_is_a_hole() {
    let found = |features: fn(f64) -> Vec<(f64, f64)>| {
        let holes = count(features);
        (holes.count, holes.verdict)
    };
    let unchecked = Verdict::TooFewToTell(Doubt::Unchecked(1));
    assert_eq!(found(|u| vec![(3.0 + u, 20.0)]), (1, Verdict::Clear));
    assert_eq!(found(|u| vec![(3.0 + u, 6.0)]), (0, unchecked));
    assert_eq!(found(|u| vec![(10.0 + u, 40.0)]), (0, unchecked));
    assert_eq!(found(|u| vec![(10.0 + u, 20.0), (1.5, 16.0)]), (1, unchecked));
}

/// Of 50 subsamples of this size, so many agree on these holes and bridges.
fn finding(size: usize, agreeing: usize, [holes, bridges]: [usize; 2]) -> Finding {
    let tally =
        Tally { holes: barcode(&vec![(1.0, 3.0); holes]).bars().to_vec(), bridges, unsure: 0 };
    let mut counts = vec![0; tally.bars() + 1];
    (counts[0], counts[tally.bars()]) = (50 - agreeing, agreeing);
    Finding { view: Default::default(), size, overlap: 0.3, cut: Cut::Length(1.0), counts, tally }
}

fn decide(findings: Vec<Finding>, large: Vec<Large>, looks: usize) -> (usize, Verdict) {
    let survey = Survey { degree: 1, size: 600, looks, findings, large, ..Default::default() };
    let holes = survey.count(Confidence::default(), &Rules::default());
    (holes.count, holes.verdict)
}

#[test]
fn agreement_is_held_to_the_number_of_looks_and_is_never_passed_off_as_noise() {
    let rival = (0, Verdict::TooFewToTell(Doubt::Rival));
    let found = |agreeing, looks| decide(vec![finding(600, agreeing, [2, 0])], vec![], looks);
    assert_eq!([found(45, 1), found(45, 12), found(37, 1)], [(2, Verdict::Clear), rival, rival]);
    assert_eq!(found(27, 1), (0, Verdict::Clear));
}

#[test]
fn a_bridge_that_large_subsamples_see_overrules_small_ones_and_the_reverse_casts_doubt() {
    let found =
        |small, large| decide(vec![finding(200, 50, small), finding(600, 50, large)], vec![], 2);
    assert_eq!(
        [found([1, 0], [0, 1]), found([0, 1], [3, 0])],
        [(0, Verdict::Clear), (3, Verdict::Clear)]
    );
    assert_eq!(found([0, 1], [1, 0]), (0, Verdict::TooFewToTell(Doubt::Borderline(1))));
}

#[test]
fn undecided_bars_do_not_shield_a_hole_from_a_bridge() {
    let mut small = finding(200, 50, [4, 2]);
    (small.tally.bridges, small.tally.unsure) = (0, 2);
    assert_eq!(decide(vec![small, finding(600, 50, [3, 1])], vec![], 2).0, 3);
}

#[test]
fn a_large_barcode_counts_its_sure_bars_and_casts_doubt_with_the_rest() {
    let large = |holes, unsure| {
        let tally = Tally { unsure, ..finding(1, 1, [holes, 0]).tally };
        decide(
            vec![finding(600, 50, [1, 0])],
            vec![Large { view: Default::default(), points: 1200, tally }],
            1,
        )
    };
    assert_eq!(large(2, 0), (2, Verdict::Clear));
    assert_eq!(large(1, 1), (1, Verdict::TooFewToTell(Doubt::Prominent(1))));
}

#[test]
fn a_hole_that_comes_and_goes_is_too_few_to_tell() {
    let holes = count(|u| if u < 0.65 { vec![(1.0, 9.0)] } else { vec![] });
    assert_eq!((holes.count, holes.verdict), (0, Verdict::TooFewToTell(Doubt::Rival)));
    assert_eq!(holes.rival.unwrap().count, 1);
}

#[test]
fn degree_0_counts_clusters_in_any_units() {
    let count = |clusters: f64, unit: f64, size, seed| {
        let points = uniform(200, seed).into_iter().map(|x| unit * (x + (x * clusters).floor()));
        count_holes(&subsamples(&Vec::from_iter(points), size, 200, seed), Confidence::default())
            .unwrap()
    };
    for unit in [1e-9, 1.0, 1e12] {
        let holes = count(4.0, unit, 50, 0);
        let agreement = holes.support.unwrap().agreement;
        assert_eq!((holes.count, agreement.estimate), (3, 1.0));
        assert!((0.8..0.95).contains(&agreement.low), "{agreement:?}");
    }
    assert!(rate(60, |seed| count(1.0, 1.0, 50, seed).count > 0) <= 0.05);
    assert_eq!(count(4.0, 1.0, 150, 0).verdict, Verdict::TooFewToTell(Doubt::LargeSubsamples));
}

#[test]
fn a_bar_that_is_merely_prominent_is_no_bridge() {
    let bridges = |[bridges, unsure]: [usize; 2]| {
        let tally = Tally { bridges, unsure, ..Default::default() };
        let large = vec![Large { view: Default::default(), points: 1200, tally }];
        let survey = Survey { degree: 1, size: 600, looks: 1, large, ..Default::default() };
        survey.count(Confidence::default(), &Rules::default()).bridges
    };
    assert_eq!([[0, 2], [1, 2]].map(bridges), [0, 1]);
}

/// A bar as a filtration that stops at the `threshold` gives it.
fn located((birth, death): (f64, f64), threshold: f64, edge: [usize; 2]) -> LocatedBar {
    let death = if death > threshold { f64::INFINITY } else { death };
    LocatedBar { bar: Bar::new(birth, death).unwrap(), simplex: edge.into() }
}

#[test]
fn a_large_barcode_of_some_rows_is_followed_to_the_death_of_its_hole() {
    let line = PointCloud::new(1, uniform(200, 0)).unwrap();
    let large = |death: f64| {
        let features = |_: &dyn MetricSpace, points: &[usize], threshold| {
            let bar = match points.len() {
                100 => Some((0.5, death)),
                _ => points[0].is_multiple_of(3).then_some((1.0, 1.01)),
            };
            Ok::<_, Error>(Vec::from_iter(bar.map(|bar| located(bar, threshold, [points[0]; 2]))))
        };
        let options = SurveyOptions { size: 5, large: 100, ..Default::default() };
        let large = Survey::of(&line, &200.into(), &options, features).unwrap().large.remove(0);
        (large.points, large.tally.holes, large.tally.unsure)
    };
    assert_eq!(large(50.0), (100, vec![Bar::new(0.5, 50.0).unwrap()], 0));
    // The rows that were left out might fill it.
    assert_eq!(large(f64::INFINITY), (100, vec![], 1));
}

#[test]
fn infinite_distances_are_no_edges() {
    let has_few_edges = |distance: f64| {
        let space = DistanceMatrix::from_fn(40, |_, _| distance).unwrap();
        let none = |_: &dyn MetricSpace, _: &[usize], _| Ok::<_, Error>(vec![]);
        Survey::of(&space, &40.into(), &Default::default(), none).unwrap().has_few_edges
    };
    assert_eq!([1e300, f64::INFINITY].map(has_few_edges), [false, true]);
}

#[test]
fn windows_step_across_a_gap_in_another_view_only_if_none_was_left_out() {
    // Rows take turns at two places, and the unlike columns bring a standardised view.
    let cloud = PointCloud::from_rows([[0.0, 0.0], [100.0, 1.0]].repeat(150)).unwrap();
    let features = |space: &dyn MetricSpace, points: &[usize], threshold| {
        let step = |row: &usize| space.distance(*row, (row + 1).min(space.len() - 1));
        let from = points.iter().copied().max_by(|a, b| step(a).total_cmp(&step(b))).unwrap();
        Ok::<_, Error>(vec![located((1.0, 1.2), threshold, [from, from + 1])])
    };
    let holes = |size| {
        let options =
            SurveyOptions { size, tries_views: true, are_windows: true, ..Default::default() };
        let survey = Survey::of(&cloud, &300.into(), &options, features).unwrap();
        let viewed = survey.findings.iter().find(|found| found.view.standardize).unwrap();
        // The search keeps ten times as many rows as a subsample has.
        assert_eq!(viewed.overlap, 0.1);
        viewed.tally.holes.len()
    };
    assert_eq!([30, 20].map(holes), [1, 0]);
}

#[test]
fn a_gap_is_stepped_across_from_either_end() {
    // The last row of each triple steps across to the first of the next, and no other row does.
    let cloud = PointCloud::new(1, [0.0, 0.0, 100.0].repeat(100)).unwrap();
    let holes = |edge: [usize; 2], are_windows| {
        let features = |_: &dyn MetricSpace, _: &[usize], threshold| {
            Ok::<_, Error>(vec![located((1.0, 1.2), threshold, edge)])
        };
        let options = SurveyOptions { size: 30, are_windows, ..Default::default() };
        Survey::of(&cloud, &300.into(), &options, features).unwrap().findings[0].tally.holes.len()
    };
    assert_eq!([holes([0, 2], true), holes([2, 0], true), holes([0, 2], false)], [1, 1, 0]);
}

#[test]
fn bars_alone_show_at_most_one_hole_for_four_points() {
    let most = |subsamples: Subsamples| {
        let holes = count_holes(&subsamples, Confidence::default()).unwrap();
        holes.support.or(holes.rival).map_or(0, |found| found.count)
    };
    // In degree 0, n points have n − 1 bars.
    let clusters = |points: usize| {
        let pairs = (1..points).map(|at| (0.0, if at <= 2 { 9.0 } else { 0.1 }));
        let barcode = tda_barcode::Barcode::from_pairs(0, pairs).unwrap();
        most(Subsamples::independent(vec![barcode; 50]).unwrap())
    };
    assert_eq!([8, 7].map(clusters), [2, 0]);
    let loops = |size| {
        let sampling = Sampling::new(100_000, size, Seed(0), Replacement::Without).unwrap();
        let barcodes = vec![barcode(&[(1.0, 9.0); 3]); 50];
        most(Subsamples::from_parts(sampling, 0, barcodes, vec![vec![1.0]; 50]).unwrap())
    };
    assert_eq!([12, 11].map(loops), [3, 0]);
}

#[test]
fn blurred_gaps_speak_against_a_large_barcode_unless_it_is_of_a_curve() {
    let count = |graph, closer: Option<Finding>| {
        let mut blurred = finding(600, 50, [0, 2]);
        (blurred.tally.bridges, blurred.tally.unsure) = (0, 2);
        let view = tda_mm::View { graph, ..Default::default() };
        let large = Large { view, points: 4000, tally: finding(1, 1, [1, 0]).tally };
        decide([blurred].into_iter().chain(closer).collect(), vec![large], 12).0
    };
    assert_eq!(count(None, None), 0);
    assert_eq!(count(Some(tda_mm::GraphDistance::Geodesic(4)), None), 1);
    // A closer look, believed but not significant, does not silence the survey's own size.
    assert_eq!(count(None, Some(finding(2000, 45, [1, 0]))), 0);
}

#[test]
fn an_endless_bar_is_a_hole_only_in_a_large_barcode_of_every_row() {
    let line = PointCloud::new(1, uniform(100, 0)).unwrap();
    let holes = |large: usize| {
        let features = |_: &dyn MetricSpace, points: &[usize], threshold| {
            let bar = if points.len() == large { (0.5, f64::INFINITY) } else { (1.0, 1.01) };
            let is_shown = points.len() == large || points[0].is_multiple_of(3);
            Ok::<_, Error>(Vec::from_iter(
                is_shown.then(|| located(bar, threshold, [points[0]; 2])),
            ))
        };
        let options = SurveyOptions { size: 10, large, ..Default::default() };
        Survey::of(&line, &100.into(), &options, features).unwrap().large[0].tally.holes.len()
    };
    assert_eq!([100, 80].map(holes), [1, 0]);
}

#[test]
fn subsamples_look_closer_only_at_over_twice_their_size() {
    let line = PointCloud::new(1, uniform(100, 0)).unwrap();
    let looks = |size| {
        let features = |_: &dyn MetricSpace, points: &[usize], threshold| {
            let bar = match points.len() {
                100 => Some((0.5, 50.0)),
                _ => points[0].is_multiple_of(3).then_some((1.0, 1.01)),
            };
            Ok::<_, Error>(Vec::from_iter(bar.map(|bar| located(bar, threshold, [points[0]; 2]))))
        };
        let options = SurveyOptions { size, large: 100, ..Default::default() };
        Survey::of(&line, &100.into(), &options, features).unwrap().looks
    };
    assert_eq!([24, 25].map(looks), [2, 1]);
}

#[test]
fn other_views_are_given_up_only_for_one_short_pass_along_a_curve() {
    let tries_views = |turns: &[f64], units: tda_mm::Units| {
        let ring = PointCloud::from_rows(turns.iter().map(|t| [100.0 * t.cos(), t.sin()])).unwrap();
        let features = |_: &dyn MetricSpace, _: &[usize], threshold| {
            Ok::<_, Error>(vec![located((1.0, 9.0), threshold, [0, 1])])
        };
        let size = turns.len() / 10 + 1;
        let options = SurveyOptions { size, tries_views: true, ..Default::default() };
        let survey = Survey::of(&ring, &units, &options, features).unwrap();
        survey.findings.iter().any(|found| found.view.standardize)
    };
    let turns = |len: u32, step: f64| Vec::from_iter((0..len).map(|at| step * f64::from(at)));
    let one_pass = |len| {
        let kind = tda_mm::UnitKind::Stretches(len);
        tda_mm::Units::from_sizes(kind, 1, vec![(1, len)]).unwrap()
    };
    assert!(!tries_views(&turns(200, 0.03), one_pass(200)));
    assert!(tries_views(&turns(200, 2.4), one_pass(200)), "rows that jump about");
    assert!(tries_views(&turns(200, 0.03), 200.into()), "independent rows");
    assert!(tries_views(&turns(1001, 0.006), one_pass(1001)), "too many rows");
}

#[test]
fn draws_with_replacement_share_at_most_all_their_points() {
    let p_value = |size| {
        let sampling = Sampling::new(100, size, Seed(0), Replacement::With).unwrap();
        let barcodes = vec![barcode(&[(1.0, 9.0)]); 50];
        let subsamples = Subsamples::from_parts(sampling, 0, barcodes, vec![vec![1.0]; 50]);
        let holes = count_holes(&subsamples.unwrap(), Confidence::default()).unwrap();
        holes.support.or(holes.rival).unwrap().p_value
    };
    assert_eq!(p_value(300), p_value(100));
}
