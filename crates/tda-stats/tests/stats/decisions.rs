//! The count and the verdict that follow from what a survey found.

use tda_mm::{GraphDistance, View};
use tda_stats::*;

use crate::barcode;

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
fn a_bar_that_is_merely_prominent_is_no_bridge() {
    let bridges = |[bridges, unsure]: [usize; 2]| {
        let tally = Tally { bridges, unsure, ..Default::default() };
        let large = vec![Large { view: Default::default(), points: 1200, tally }];
        let survey = Survey { degree: 1, size: 600, looks: 1, large, ..Default::default() };
        survey.count(Confidence::default(), &Rules::default()).bridges
    };
    assert_eq!([[0, 2], [1, 2]].map(bridges), [0, 1]);
}

#[test]
fn blurred_gaps_speak_against_a_large_barcode_unless_it_is_of_a_curve() {
    let count = |graph, closer: Option<Finding>| {
        let mut blurred = finding(600, 50, [0, 2]);
        (blurred.tally.bridges, blurred.tally.unsure) = (0, 2);
        let view = View { graph, ..Default::default() };
        let large = Large { view, points: 4000, tally: finding(1, 1, [1, 0]).tally };
        decide([blurred].into_iter().chain(closer).collect(), vec![large], 12).0
    };
    assert_eq!(count(None, None), 0);
    assert_eq!(count(Some(GraphDistance::Geodesic(4)), None), 1);
    // A closer look, believed but not significant, does not silence the survey's own size.
    assert_eq!(count(None, Some(finding(2000, 45, [1, 0]))), 0);
}

const STANDARDIZED: View = View { standardize: true, components: None, graph: None };

fn undecided(size: usize, unsure: usize) -> Finding {
    Finding { tally: Tally { unsure, ..Default::default() }, ..finding(size, 50, [unsure, 0]) }
}

fn large(view: View, holes: usize) -> Large {
    Large { view, points: 4000, tally: finding(1, 1, [holes, 0]).tally }
}

fn account(survey: Survey) -> HoleCount {
    Survey { size: 600, looks: 1, ..survey }.count(Confidence::default(), &Rules::default())
}

#[test]
fn only_a_look_at_over_a_quarter_must_be_confirmed_by_smaller_ones_in_its_view() {
    let count = |overlap, other| {
        decide(vec![Finding { overlap, ..finding(600, 50, [1, 0]) }, other], vec![], 2).0
    };
    let bridge = || finding(200, 50, [0, 1]);
    assert_eq!([0.24, 0.26].map(|overlap| count(overlap, bridge())), [1, 0]);
    assert_eq!(count(0.3, Finding { view: STANDARDIZED, ..bridge() }), 1);
    assert_eq!([200, 1800].map(|size| count(0.3, undecided(size, 1))), [0, 1]);
}

#[test]
fn a_bridge_comes_off_the_holes_of_a_smaller_look_that_has_more_bars() {
    assert_eq!(decide(vec![finding(200, 50, [3, 0]), finding(600, 50, [0, 1])], vec![], 2).0, 2);
}

#[test]
fn only_the_largest_subsamples_speak_for_a_large_barcode() {
    let findings = vec![undecided(200, 2), finding(600, 50, [1, 0])];
    assert_eq!(decide(findings, vec![large(View::default(), 3)], 2).0, 3);
}

#[test]
fn a_curve_is_a_graph_that_the_survey_did_not_start_from() {
    let count = |view, other| {
        let (findings, large) = (vec![undecided(600, 2)], vec![large(other, 1)]);
        account(Survey { degree: 1, view, findings, large, ..Default::default() }).count
    };
    let graph = View { graph: Some(GraphDistance::Geodesic(4)), ..Default::default() };
    assert_eq!([count(graph, graph), count(View::default(), STANDARDIZED)], [0, 0]);
}

#[test]
fn a_series_like_noise_is_in_doubt_only_if_it_shows_a_hole() {
    let found = |findings, p_value| {
        let noise_p_value = Some(p_value);
        let holes = account(Survey { degree: 1, findings, noise_p_value, ..Default::default() });
        (holes.count, holes.verdict)
    };
    let hole = || vec![finding(600, 50, [1, 0])];
    assert_eq!(found(hole(), 0.06), (0, Verdict::TooFewToTell(Doubt::LikeNoise(0.06))));
    assert_eq!([found(hole(), 0.04), found(vec![], 0.06)], [1, 0].map(|n| (n, Verdict::Clear)));
}

#[test]
fn the_account_gives_the_shares_and_all_the_bars_left_out() {
    let mut found = finding(600, 48, [1, 2]);
    (found.tally.bridges, found.tally.unsure) = (1, 1);
    let holes = account(Survey { degree: 1, findings: vec![found], ..Default::default() });
    assert_eq!((holes.count, holes.bridges, holes.size()), (1, 2, Some(600)));
    assert_eq!(holes.support.unwrap().shares, [0.04, 0.0, 0.0, 0.96]);

    let large = vec![Large { tally: undecided(1, 1).tally, ..large(View::default(), 0) }];
    let findings = vec![finding(600, 5, [1, 0])];
    let none = account(Survey { degree: 1, findings, large, ..Default::default() });
    assert_eq!((none.size(), none.rival.unwrap().p_value), (None, 1.0));
}

#[test]
fn twenty_points_can_rule_out_clusters_and_a_hundred_a_loop() {
    for (degree, least) in [(0, 20), (1, 100)] {
        let verdicts = [least - 1, least].map(|size| {
            let survey = Survey { degree, size, ..Default::default() };
            survey.count(Confidence::default(), &Rules::default()).verdict
        });
        assert_eq!(verdicts, [Verdict::TooFewToTell(Doubt::SmallSubsamples), Verdict::Clear]);
    }
}

#[test]
fn scaling_a_survey_scales_its_lengths_and_no_ratio() {
    let survey = |unit: f64| {
        let holes = barcode(&[(unit, 3.0 * unit)]).bars().to_vec();
        let tally = Tally { holes, ..Default::default() };
        let cuts = [Cut::Length(1.5 * unit), Cut::Death(2.0 * unit), Cut::Ratio(2.5)];
        let found = |cut| Finding { cut, tally: tally.clone(), ..finding(600, 50, [1, 0]) };
        let findings = cuts.map(found).into();
        let large = vec![Large { tally, ..large(View::default(), 0) }];
        Survey { findings, large, resolution: Some(0.7 * unit), ..Default::default() }
    };
    assert_eq!(survey(1.0).scaled(0.5).unwrap(), survey(0.5));
}
