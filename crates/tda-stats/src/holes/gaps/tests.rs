use tda_mm::PointCloud;

use super::*;

/// The gap under an edge between points on a line, measured with all but the first two.
fn gap(places: &[f64], edge: [usize; 2], is_path: bool) -> Gap {
    let (line, rows) =
        (PointCloud::new(1, places.into()).unwrap(), Vec::from_iter(0..places.len()));
    Probes::new(&Scene::new(Default::default(), &line, &rows, is_path), &rows[2..])
        .unwrap()
        .gap(&edge)
}

#[test]
fn a_gap_is_compared_with_both_of_its_sides() {
    // Neither the copy of an end is counted, nor the outermost point of a side, where its simplex ends.
    let places = [0.0, 1.0, 0.85, 0.0, -0.2, -0.5, -0.8, 1.1, 1.3, 1.5, 1.7, 1.9];
    for edge in [[0, 1], [1, 0]] {
        let gap = gap(&places, edge, false);
        assert_eq!((gap.found, gap.usual), (1.0, [2.0, 4.0]));
    }
}

#[test]
fn a_step_across_a_gap_is_as_long_as_it_and_lands_near_its_other_end() {
    let steps_across = |next| gap(&[0.0, next, 1.0], [0, 2], true).found.is_infinite();
    assert_eq!([0.5, 1.5, 2.5].map(steps_across), [false, true, false]);
}

#[test]
fn the_surplus_is_over_a_share_of_the_harmonic_mean() {
    let [found, first, second] = [4.0, 3.0, 6.0].map(|count| count - 3.0 / 8.0);
    let surplus = Gap { found, usual: [first, second] }.surplus(&Rules::default());
    assert!((surplus - (2.0 - 1.2_f64.sqrt())).abs() < 1e-12);
}

#[test]
fn length_and_number_can_make_a_hole_but_only_an_empty_gap_makes_a_bridge() {
    let rules = Rules::default();
    // The surplus, the ratio over that of noise, the number of bars and the degree.
    for case @ (surplus, times, bars, degree, kind) in [
        (0.6, 1.0, 1, 1, Kind::Hole),
        (0.6, 0.8, 1, 1, Kind::Unsure),
        (0.4, 1.0, 2, 1, Kind::Hole),
        (0.3, 1.0, 2, 1, Kind::Unsure),
        (0.4, 1.06, 1, 1, Kind::Unsure),
        (0.4, 1.06, 1, 2, Kind::Hole),
        (-0.6, 1.0, 1, 1, Kind::Bridge),
        (-0.4, 0.5, 1, 1, Kind::Unsure),
        (-0.6, 1.2, 1, 1, Kind::Unsure),
        (-5.0, 1.3, 1, 1, Kind::Bridge),
        (-5.0, 1.4, 1, 1, Kind::Unsure),
    ] {
        let ratio = times * rules.noise_ratio(degree, 100);
        assert_eq!(Kind::of(surplus, ratio, bars, (degree, 100), &rules), kind, "{case:?}");
    }
}

#[test]
fn bars_are_followed_by_their_gaps_and_a_freak_gap_is_left_out() {
    let hole = (Bar::new(1.0, 2.0).unwrap(), Gap { found: 9.0, usual: [10.0, 30.0] });
    let bridge = |found| (Bar::new(1.0, 2.4).unwrap(), Gap { found, usual: [10.0, 10.0] });
    let mut rows =
        [vec![hole, bridge(0.0)], vec![bridge(0.0), hole]].map(|row| vec![row; 4]).concat();
    rows.push(vec![hole, bridge(1e6)]);
    let point = PointCloud::new(1, vec![0.0]).unwrap();
    let scene = Scene::new(Default::default(), &point, &[0], false);
    let found = tally(rows, &scene, (1, 100), &Rules::default());
    assert_eq!(found, Tally { holes: vec![hole.0], bridges: 1, unsure: 0 });
}
