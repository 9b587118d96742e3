use tda_barcode::Barcode;
use tda_mm::{PointCloud, Seed};
use tda_stats::*;

use crate::{assert_close, barcode, gaps, rate, uniform};

/// Barcodes whose distances are those of the numbers.
fn group(values: &[f64]) -> Vec<Barcode> {
    values.iter().map(|value| barcode(&[(-1000.0, *value)])).collect()
}

fn options(draws: usize, paired: bool, seed: u64) -> GroupOptions {
    let permutation = PermutationOptions { draws, paired, seed: Seed(seed), ..Default::default() };
    GroupOptions { permutation, ..Default::default() }
}

#[test]
fn statistics_match_their_definitions() {
    let groups = [group(&[0.0, 1.0]), group(&[4.0, 6.0, 8.0])];
    // Mean distances are 11/2 between the groups, and 1/2 and 16/9 within them.
    let energy = 6.0 / 5.0 * (11.0 - 0.5 - 16.0 / 9.0);
    assert_close(energy_test(&groups, &options(9, false, 0)).unwrap().statistic, energy);
    assert_close(
        robinson_turner_test(&groups, &options(9, false, 0)).unwrap().statistic,
        0.5 + 4.0 / 3.0,
    );
}

#[test]
fn levels_are_exact_for_three_groups() {
    for paired in [false, true] {
        let level = rate(400, |seed| {
            let groups: Vec<_> = uniform(15, seed).chunks(5).map(group).collect();
            energy_test(&groups, &options(19, paired, seed)).unwrap().p_value <= 0.1
        });
        assert!((0.06..=0.14).contains(&level), "{level}");
    }
}

#[test]
fn ties_count_against_rejecting() {
    let twins = [group(&uniform(9, 0)), group(&uniform(9, 0))];
    assert_eq!(energy_test(&twins, &options(99, true, 0)).unwrap().p_value, 1.0);
    let groups = [group(&[0.1; 4]), group(&[0.1; 5])];
    assert_eq!(energy_test(&groups, &options(99, false, 0)).unwrap().p_value, 1.0);
}

#[test]
fn pairing_finds_a_small_shift_among_unlike_subjects() {
    let subjects = |shift| group(&Vec::from_iter((0..12).map(|i| f64::from(10 * i + shift))));
    let p_value = |paired| {
        energy_test(&[subjects(0), subjects(15)], &options(999, paired, 0)).unwrap().p_value
    };
    assert!(p_value(false) > 0.2 && p_value(true) < 0.01, "{} {}", p_value(false), p_value(true));
}

#[test]
fn independence_holds_its_level_and_knows_a_copy() {
    let test = |a, b| {
        let [a, b] = [a, b].map(|seed| PointCloud::new(1, uniform(12, seed)).unwrap());
        independence_test(&a, &b, &options(19, false, 3).permutation).unwrap()
    };
    assert_close(test(0, 0).statistic, 1.0);
    let level = rate(400, |seed| test(2 * seed, 2 * seed + 1).p_value <= 0.1);
    assert!((0.06..=0.14).contains(&level), "{level}");
}

#[test]
fn the_pooled_test_holds_its_level_and_finds_a_change_of_scale() {
    let p_value = |scale: f64, seed| {
        let mut points = uniform(70, seed);
        points[30..].iter_mut().for_each(|x| *x *= scale);
        let samplings = [30, 40]
            .map(|points| Sampling::new(points, 6, Seed(seed), Replacement::Without).unwrap());
        let barcodes = |(): &mut (), indices: &[usize]| gaps(&points, indices);
        pooled_test(samplings, 8, &options(19, false, seed), || (), barcodes).unwrap().p_value
    };
    assert!(rate(150, |seed| p_value(1.0, seed) <= 0.1) <= 0.15);
    assert!(rate(20, |seed| p_value(5.0, seed) <= 0.1) >= 0.8);
}

#[test]
fn bad_groups_are_errors() {
    let (two, three) = (group(&[0.0, 1.0]), group(&[0.0, 1.0, 2.0]));
    assert!(energy_test(&[&two], &options(9, false, 0)).is_err());
    assert!(energy_test(&[&two, &three], &options(9, true, 0)).is_err());
    assert!(energy_test(&[&two, &vec![]], &options(9, false, 0)).is_err());
    assert!(
        energy_test(&[two, vec![barcode(&[(0.0, f64::INFINITY)])]], &options(9, false, 0)).is_err()
    );
}
