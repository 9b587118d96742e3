//! What the search looks at, with made-up bars in place of a complex.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};

use tda_barcode::Bar;
use tda_base::Progress;
use tda_mm::{DistanceMatrix, MetricSpace, PointCloud, UnitKind, Units};
use tda_stats::*;

use crate::uniform;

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
    let tries_views = |turns: &[f64], units: Units| {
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
        let kind = UnitKind::Stretches(len);
        Units::from_sizes(kind, 1, vec![(1, len)]).unwrap()
    };
    assert!(!tries_views(&turns(200, 0.03), one_pass(200)));
    assert!(tries_views(&turns(200, 2.4), one_pass(200)), "rows that jump about");
    assert!(tries_views(&turns(200, 0.03), 200.into()), "independent rows");
    assert!(tries_views(&turns(1001, 0.006), one_pass(1001)), "too many rows");
}

/// The survey of a cloud in which any points have the `bars` that follow from their number.
fn survey_with(
    cloud: &PointCloud,
    units: Units,
    options: &SurveyOptions,
    bars: impl Fn(usize) -> Vec<(f64, f64)> + Sync,
) -> Survey {
    let features = |_: &dyn MetricSpace, points: &[usize], threshold| {
        let bars = bars(points.len()).into_iter();
        Ok::<_, Error>(bars.map(|bar| located(bar, threshold, [points[0]; 2])).collect())
    };
    Survey::of(cloud, &units, options, features).unwrap()
}

/// Points in order along an ellipse, whose unlike columns bring a standardised view.
fn ellipse(len: usize) -> PointCloud {
    let turns = (0..len).map(|at| 6.0 * at as f64 / len as f64);
    PointCloud::from_rows(turns.map(|t| [100.0 * t.cos(), t.sin()])).unwrap()
}

#[test]
fn subsamples_are_drawn_for_as_long_as_they_could_change_the_count() {
    let line = PointCloud::new(1, uniform(10_000, 0)).unwrap();
    let drawn = |(agreeing, of): (usize, usize), count| {
        let mut options = SurveyOptions { size: 1000, count, ..Default::default() };
        options.rules.smallest_size = 1000.0;
        let calls = AtomicUsize::new(0);
        survey_with(&line, 10_000.into(), &options, |_| {
            vec![(1.0, 9.0); usize::from(calls.fetch_add(1, Ordering::Relaxed) % of < agreeing)]
        });
        calls.into_inner()
    };
    // The usual number at this size is 50. Noise and a plain hole need fewer.
    assert_eq!([(1, 2), (1, 1), (11, 12)].map(|share| drawn(share, 192)), [12, 24, 50]);
    // Two thirds is close to the 70% that raises a doubt, so a second batch is needed to rule that out.
    assert_eq!(drawn((2, 3), 192), 24);
    // A near miss is followed past the usual number, as far as the options allow.
    assert!(drawn((18, 25), 192) > 100);
    assert_eq!([drawn((11, 12), 0), drawn((18, 25), 50)], [48, 50]);
}

#[test]
fn a_cluster_needs_four_points_if_the_bars_list_every_merge() {
    let line = PointCloud::new(1, uniform(400, 0)).unwrap();
    let gaps = |apart: usize, birth: f64| {
        let features = |_: &dyn MetricSpace, points: &[usize], threshold| {
            let death = |at| if at == apart { 9.0 } else { 1.0 };
            let merge = |at| located((birth, death(at)), threshold, [points[at - 1], points[at]]);
            Ok::<_, Error>((1..points.len()).map(merge).collect())
        };
        let options = SurveyOptions { degree: 0, size: 40, large: 400, ..Default::default() };
        let survey = Survey::of(&line, &400.into(), &options, features).unwrap();
        assert_eq!(survey.large, []);
        survey.count(Confidence::default(), &options.rules).count
    };
    assert_eq!([gaps(3, 0.0), gaps(4, 0.0), gaps(3, 0.5)], [0, 1, 1]);
}

#[test]
fn a_view_must_have_room_for_the_hole_and_keep_the_units_of_a_threshold() {
    let is_standardized = |degree, threshold| {
        let options = SurveyOptions { size: 20, tries_views: true, ..Default::default() };
        let options = SurveyOptions { degree, threshold, ..options };
        let survey = survey_with(&ellipse(200), 200.into(), &options, |_| vec![(1.0, 9.0)]);
        survey.findings.iter().any(|found| found.view.standardize)
    };
    assert!(is_standardized(1, f64::INFINITY));
    assert!(!is_standardized(2, f64::INFINITY) && !is_standardized(1, 500.0));
}

#[test]
fn a_curve_measured_along_itself_shows_one_loop_at_most() {
    let traced = |degree| {
        let units = Units::from_sizes(UnitKind::Stretches(200), 1, vec![(1, 200)]).unwrap();
        let options = SurveyOptions { degree, size: 20, tries_views: true, ..Default::default() };
        let options = SurveyOptions { large: 200, ..options };
        let survey = survey_with(&ellipse(200), units, &options, |_| vec![(1.0, 90.0); 3]);
        let traced = survey.large.into_iter().find(|large| large.view.graph.is_some());
        traced.map(|large| (large.tally.holes.len(), large.tally.unsure))
    };
    assert_eq!([1, 2].map(traced), [Some((1, 2)), None]);
}

#[test]
fn a_large_barcode_lists_a_short_bar_that_is_alive_at_the_threshold() {
    let options = SurveyOptions { size: 20, large: 200, threshold: 1.1, ..Default::default() };
    let unsure = |death| {
        let bars = |points| vec![(1.0, death); usize::from(points == 200)];
        let survey = survey_with(&ellipse(200), 200.into(), &options, bars);
        survey.large.first().map(|large| large.tally.unsure)
    };
    assert_eq!([1.05, 9.0].map(unsure), [None, Some(1)]);
}

#[test]
fn a_closer_look_can_confirm_a_large_barcode() {
    let options = SurveyOptions { size: 20, large: 200, ..Default::default() };
    let bars = |points| vec![(1.0, 90.0); usize::from(points >= 100)];
    let survey = survey_with(&ellipse(200), 200.into(), &options, bars);
    let found = survey.findings.iter().map(|found| (found.size, found.tally.holes.len()));
    assert_eq!(Vec::from_iter(found), [(100, 1)]);
}

#[test]
fn unequal_units_overlap_as_their_draws_do() {
    let units = Units::from_sizes(UnitKind::Labels, 200, vec![(2, 100), (3, 100)]).unwrap();
    let options = SurveyOptions { size: 50, ..Default::default() };
    let survey = survey_with(&ellipse(500), units, &options, |_| vec![(1.0, 9.0)]);
    // A unit is drawn with a chance of about a tenth of its size.
    let expected = (100.0 * 0.2 * 0.2 + 100.0 * 0.3 * 0.3) / 50.0;
    assert!((survey.findings[0].overlap - expected).abs() < 0.03, "{:?}", survey.findings[0]);
}

#[test]
fn the_steps_of_a_search_add_up_to_its_total() {
    let left = Arc::new(Mutex::new(Vec::new()));
    let heard = Arc::clone(&left);
    let progress = Progress::new(move |_, done, total| {
        heard.lock().unwrap().push(total as i64 - done as i64);
        Ok(())
    });
    let options = SurveyOptions { size: 20, tries_views: true, progress, ..Default::default() };
    survey_with(&ellipse(200), 200.into(), &options, |_| vec![]);
    assert_eq!(left.lock().unwrap().last(), Some(&0));
}

#[test]
fn the_units_and_the_copy_must_be_of_the_space() {
    let survey = |copy, units: usize| {
        let none = |_: &dyn MetricSpace, _: &[usize], _| Ok::<_, Error>(vec![]);
        let options = SurveyOptions { size: 2, ..Default::default() };
        Survey::with_distances(&ellipse(40), &ellipse(copy), &units.into(), &options, none)
    };
    assert!(survey(40, 40).is_ok());
    for refused in [survey(41, 40), survey(40, 41)] {
        assert!(matches!(refused, Err(Error::Mismatch { .. })));
    }
}
