//! Finding the units of a data set, and drawing from them.

use std::collections::HashSet;

use proptest::prelude::*;
use rand::RngExt;
use rand::seq::SliceRandom;
use rand_distr::StandardNormal;
use tda_mm::*;

/// A planar autoregressive series that keeps so much of each step, under so much noise.
fn series(len: usize, keep: f64, noise: f64, seed: u64) -> PointCloud {
    let rng = &mut Seed(seed).stream("series", 0);
    let mut state = [0.0; 2];
    let step = |_| {
        state = state
            .map(|x| keep * x + (1.0 - keep * keep).sqrt() * rng.sample::<f64, _>(StandardNormal));
        state
    };
    let rows = PointCloud::from_rows((0..len).map(step)).unwrap();
    with_gaussian_noise(&rows, noise, &mut Seed(seed).stream("noise", 0)).unwrap()
}

fn found(space: &dyn MetricSpace) -> Units {
    Units::of(space, &UnitRule::Find).unwrap()
}

fn stretch(cloud: &PointCloud) -> usize {
    if let UnitKind::Stretches(length) = found(cloud).kind() { length } else { 1 }
}

#[test]
fn independent_rows_stay_single_even_if_sorted_or_joined_from_groups() {
    assert!((0..200).filter(|&seed| stretch(&series(300, 0.0, 0.0, seed)) > 1).count() <= 1);
    let cloud = series(1000, 0.0, 0.0, 0);
    let mut rows = Vec::from_iter(cloud.points());
    rows.sort_by(|a, b| b[1].total_cmp(&a[1]));
    assert_eq!(found(&PointCloud::from_rows(rows).unwrap()).kind(), UnitKind::Rows);
    let groups = cloud.points().enumerate().map(|(row, p)| [p[0] + (row / 334 * 9) as f64, p[1]]);
    assert_eq!(found(&PointCloud::from_rows(groups).unwrap()).kind(), UnitKind::Rows);
    for small in [0..50, 480..520, 900..1000] {
        let rows = cloud
            .points()
            .enumerate()
            .map(|(row, p)| if small.contains(&row) { [9.0, p[1]] } else { [p[0], p[1]] });
        assert_eq!(
            found(&PointCloud::from_rows(rows).unwrap()).kind(),
            UnitKind::Rows,
            "{small:?}"
        );
    }
}

#[test]
fn a_stretch_outlasts_the_memory_at_any_length_and_under_noise() {
    for (len, memory, noise) in [
        (3000, 5.0, 0.0),
        (20_000, 60.0, 0.0),
        (6000, 20.0, 2.0),
        (8000, 100.0, 6.0),
        (300_000, 8.0, 0.0),
    ] {
        let length = stretch(&series(len, (-1.0_f64 / memory).exp(), noise, 1)) as f64;
        assert!((2.0 * memory..12.0 * memory).contains(&length), "{len}, {memory}: {length}");
    }
}

#[test]
fn one_pass_along_a_curve_is_no_population() {
    let turn = (0..400).map(|step| <[f64; 2]>::from((f64::from(step) / 64.0).sin_cos()));
    let units = found(&PointCloud::from_rows(turn).unwrap());
    assert_eq!((units.scope(), units.sets()), (Scope::Data, 400));
}

proptest! {
    #[test]
    fn copies_are_counted_exactly_in_any_order(counts in prop::collection::vec(1..6_usize, 10..19), seed: u64) {
        let mut rows = Vec::from_iter(counts.iter().enumerate().flat_map(|(row, &count)| vec![row; count]));
        let distinct = series(counts.len(), 0.0, 0.0, seed);
        let together = found(&distinct.select(&rows).unwrap());
        prop_assert_eq!((together.count(), together.rows()), (counts.len(), rows.len()));
        rows.shuffle(&mut Seed(seed).stream("order", 0));
        let shuffled = distinct.select(&rows).unwrap();
        prop_assert_eq!(&found(&DistanceMatrix::of(&shuffled).unwrap()), &found(&shuffled));
        let units = found(&shuffled);
        prop_assume!(!matches!(units.kind(), UnitKind::Stretches(_)));
        prop_assert_eq!(&units, &together);
        for set in 0..units.sets() {
            let members = Vec::from_iter(units.members(set).map(|row| rows[row]));
            prop_assert_eq!(&members, &vec![members[0]; counts[members[0]]]);
        }
    }

    #[test]
    fn a_draw_takes_distinct_rows_of_its_sets_and_leaves_the_others_outside(
        labels in prop::collection::vec(0..25_usize, 1..120),
        size in 0..130_usize,
        seed: u64,
    ) {
        let cloud = series(labels.len(), 0.0, 0.0, seed);
        let units = Units::of(&cloud, &UnitRule::Labels(labels.as_slice().into())).unwrap();
        prop_assert_eq!(units.count(), HashSet::<&usize>::from_iter(&labels).len());
        let rng = || Seed(seed).stream("draw", 0);
        let sets = units.draw_sets(size, Replacement::Without, &mut rng());
        let rows = units.draw(size, Replacement::Without, &mut rng());
        let inside = HashSet::<usize>::from_iter(sets.iter().flat_map(|&set| units.members(set)));
        prop_assert_eq!(HashSet::<&usize>::from_iter(&rows).len(), size.min(labels.len()));
        prop_assert!(rows.iter().all(|row| inside.contains(row)));
        let outside = Vec::from_iter((0..labels.len()).filter(|row| !inside.contains(row)));
        prop_assert_eq!(units.outside(&sets), outside);
        let stored = Units::from_sizes(units.kind(), units.count(), units.sizes().to_vec()).unwrap();
        prop_assert_eq!(stored.draw_sets(size, Replacement::Without, &mut rng()), sets);
    }
}

#[test]
fn a_unit_is_drawn_as_often_as_its_share_of_the_rows() {
    let labels = Vec::from_iter((0..40_usize).map(|row| row.max(9)));
    let units = Units::of(&series(40, 0.0, 0.0, 0), &UnitRule::Labels(labels.into())).unwrap();
    let rng = &mut Seed(0).stream("draw", 0);
    let large = (0..4000).filter(|_| units.draw(1, Replacement::Without, rng)[0] < 10).count();
    assert!((900..1100).contains(&large), "{large}");
}

#[test]
fn overlapping_rows_are_stretches_even_if_they_look_independent() {
    let units = Units::of(&series(600, 0.0, 0.0, 0), &UnitRule::Overlapping(10)).unwrap();
    assert_eq!((units.kind(), units.count()), (UnitKind::Stretches(20), 30));
    assert_eq!([units, Units::from(600)].map(|units| units.missed_variance()), [1.0 / 6.0, 0.0]);
}

#[test]
fn a_recording_whose_rows_each_come_twice_keeps_its_memory() {
    let once = series(2000, 0.9, 0.0, 0);
    let twice = once.select(&Vec::from_iter((0..4000).map(|row| row / 2))).unwrap();
    assert!(stretch(&once) > 20 && stretch(&twice).abs_diff(2 * stretch(&once)) <= 2);
}

#[test]
fn a_draw_with_replacement_can_be_larger_than_the_data() {
    let (units, rng) = (Units::from(5), &mut Seed(0).stream("draw", 0));
    assert_eq!(
        [Replacement::With, Replacement::Without].map(|how| units.draw(40, how, rng).len()),
        [40, 5]
    );
    let blocks = Units::of(&series(40, 0.0, 0.0, 0), &UnitRule::Blocks(2)).unwrap();
    assert_eq!(blocks.draw(usize::MAX, Replacement::Without, rng).len(), 40);
    assert_eq!(blocks.draw(100, Replacement::With, rng).len(), 100);
    assert_eq!(Units::from(0).draw(5, Replacement::With, rng), []);
}

#[test]
fn sorted_draws_are_single_rows_and_the_ticks_of_a_clock_are_not() {
    let mut draws = series(150, 0.0, 0.0, 0).coords().to_vec();
    draws.sort_by(f64::total_cmp);
    let ticks = (0..300).map(|tick| 1000.0 + 0.1 * f64::from(tick)).collect();
    let is_single = |values| found(&PointCloud::new(1, values).unwrap()).kind() == UnitKind::Rows;
    assert_eq!([draws, ticks].map(is_single), [true, false]);
}

#[test]
fn stored_units_are_not_empty_and_too_few_of_them_are_copies() {
    for bad in [(0, 10), (2, 0), (1 << 16, 1 << 16)] {
        assert!(Units::from_sizes(UnitKind::Labels, 20, vec![bad, (1, 10)]).is_err(), "{bad:?}");
    }
    assert_eq!(Units::from_sizes(UnitKind::Copies, 20, vec![(2, 20)]).unwrap().points(), 20);
    // Too few units are drawn as distinct rows, so a set of several rows is one point.
    let points =
        |count| Units::from_sizes(UnitKind::Labels, count, vec![(2, 20)]).unwrap().points();
    assert_eq!([20, 3].map(points), [40, 20]);
}

#[test]
fn single_rows_are_drawn_plainly_even_if_most_are_taken() {
    // Stored subsamples are redrawn from their seed, so the stream matters and not only the law.
    let rng = || Seed(0).stream("draw", 0);
    let drawn = Units::from(60).draw(50, Replacement::Without, &mut rng());
    assert_eq!(drawn, tda_base::draw::distinct(60, 50, &mut rng()));
}

#[test]
fn a_rule_must_fit_the_rows_of_which_there_may_be_none() {
    let cloud = series(3, 0.0, 0.0, 0);
    for rule in [UnitRule::Blocks(0), UnitRule::Labels([0, 1].into())] {
        assert!(Units::of(&cloud, &rule).is_err(), "{rule:?}");
    }
    assert!(Units::of(&FnSpace::new(1 << 33, |_, _| 1.0), &UnitRule::Blocks(2)).is_err());
    for rule in [UnitRule::Find, UnitRule::Overlapping(3)] {
        assert_eq!(Units::of(&cloud.select(&[]).unwrap(), &rule).unwrap().count(), 0);
    }
}

#[test]
fn a_large_draw_is_spread_evenly_over_half_of_the_units() {
    let blocks = Units::of(&series(200, 0.0, 0.0, 0), &UnitRule::Blocks(10)).unwrap();
    let rows = blocks.draw(30, Replacement::Without, &mut Seed(0).stream("draw", 0));
    let mut counts = [0; 20];
    rows.iter().for_each(|row| counts[row / 10] += 1);
    counts.sort_unstable();
    assert_eq!(counts[..], [[0; 10], [3; 10]].concat());
}

#[test]
fn a_draw_has_its_size_though_half_of_the_units_hold_too_few_rows() {
    let rng = &mut Seed(0).stream("draw", 0);
    let nearly_single = Units::from_sizes(UnitKind::Labels, 200, vec![(2, 1), (1, 199)]).unwrap();
    for size in 95..=201 {
        assert_eq!(nearly_single.draw(size, Replacement::Without, rng).len(), size);
    }
    let lone = Units::from_sizes(UnitKind::Labels, 10, vec![(5, 1)]).unwrap();
    assert_eq!(lone.draw(3, Replacement::Without, rng).len(), 3);
}

#[test]
fn any_row_can_stand_for_its_unit() {
    let labels = Vec::from_iter((0..30).map(|row| row % 12));
    let units = Units::of(&series(30, 0.0, 0.0, 0), &UnitRule::Labels(labels.into())).unwrap();
    let (rng, mut seen) = (&mut Seed(0).stream("draw", 0), HashSet::new());
    for rows in (0..50).map(|_| units.one_of_each(rng)) {
        assert!(rows.is_sorted() && rows.len() == 12);
        assert_eq!(HashSet::<usize>::from_iter(rows.iter().map(|row| row % 12)).len(), 12);
        seen.extend(rows);
    }
    assert_eq!(seen.len(), 30);
}

#[test]
fn copies_outside_a_draw_count_once() {
    let twice = series(12, 0.0, 0.0, 0).select(&Vec::from_iter((0..24).map(|row| row / 2)));
    assert_eq!(found(&twice.unwrap()).outside(&Vec::from_iter(0..9)), [18, 20, 22]);
}

#[test]
fn selected_rows_keep_their_units_even_if_few_are_left() {
    let blocks = Units::of(&series(60, 0.0, 0.0, 0), &UnitRule::Blocks(3)).unwrap();
    let most = blocks.select(&Vec::from_iter(1..38));
    assert_eq!((most.count(), most.sizes()), (13, &[(3, 11), (2, 2)][..]));
    let few = blocks.select(&[59, 0, 2]);
    assert_eq!((few.scope(), Vec::from_iter(few.members(0))), (Scope::Population, vec![1, 2]));
}

#[test]
fn a_recording_given_twice_over_has_each_row_in_the_unit_of_its_copy() {
    let once = series(2000, 0.9, 0.0, 0);
    let units = found(&PointCloud::new(2, once.coords().repeat(2)).unwrap());
    let UnitKind::Stretches(length) = units.kind() else { panic!("{units:?}") };
    assert_eq!(units.count(), 2000_usize.div_ceil(length));
    assert!(units.members(0).eq((0..length).chain(2000..2000 + length)));
}

#[test]
fn a_sorted_code_does_not_hide_the_memory_of_a_recording() {
    let recording = series(2000, 0.9, 0.0, 0);
    let coded = recording.points().enumerate().map(|(row, p)| [p[0], p[1], (row / 500) as f64]);
    assert!(stretch(&PointCloud::from_rows(coded).unwrap()) > 20);
}

/// Independent places, at each of which the rows stay for as long as `place_of` says.
fn stays(len: usize, place_of: impl FnMut(usize) -> usize, seed: u64) -> PointCloud {
    let rows = series(len, 0.0, 0.0, seed).select(&Vec::from_iter((0..len).map(place_of))).unwrap();
    with_gaussian_noise(&rows, 1e-6, &mut Seed(seed).stream("jitter", 0)).unwrap()
}

/// With stays of w rows, any feature has ρ(l) = 1 − l/w, so that τ = (w² − 1) / 3w.
#[test]
fn a_stretch_is_six_memories_long() {
    for stay in [2, 4, 12] {
        let mut lengths = [0, 1, 2, 3, 4].map(|seed| stretch(&stays(5040, |row| row / stay, seed)));
        lengths.sort_unstable();
        let expected = 2.0 * (stay as f64 - 1.0 / stay as f64);
        // It is rounded up, and the larger of two estimates.
        assert!((expected..1.2 * expected + 1.0).contains(&(lengths[2] as f64)), "{lengths:?}");
    }
}

#[test]
fn a_short_memory_is_found_in_the_later_part_of_a_long_file() {
    assert!(stretch(&stays(10_000, |row| if row < 5000 { row } else { row & !1 }, 0)) > 1);
}

#[test]
fn rows_joined_by_zeros_are_copies_where_other_distances_are_absent() {
    let chain = SparseDistances::new(30, [(0, 10, 0.0), (10, 20, 0.0)]).unwrap();
    assert_eq!(found(&chain).sizes(), [(3, 1), (1, 27)]);
}
