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
}

#[test]
fn sorted_draws_are_single_rows_and_the_ticks_of_a_clock_are_not() {
    let mut draws = series(150, 0.0, 0.0, 0).coords().to_vec();
    draws.sort_by(f64::total_cmp);
    let ticks = (0..300).map(f64::from).collect();
    let is_single = |values| found(&PointCloud::new(1, values).unwrap()).kind() == UnitKind::Rows;
    assert_eq!([draws, ticks].map(is_single), [true, false]);
}

#[test]
fn stored_units_are_not_empty_and_too_few_of_them_are_copies() {
    assert!(Units::from_sizes(UnitKind::Labels, 20, vec![(3, 10), (0, 10)]).is_err());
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
