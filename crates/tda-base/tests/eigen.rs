//! The eigen-solver against the definition.

use proptest::prelude::*;
use tda_base::eigen::{dot, largest};

proptest! {
    /// Few distinct entries give repeated eigenvalues, zero rows and matrices that fall into blocks.
    #[test]
    fn all_pairs_rebuild_the_matrix(len in 0..24_usize, entries in prop::collection::vec(-4..3_i32, 576), sparse: bool) {
        let entry = |i: usize, j: usize| {
            let value = entries[24 * i.max(j) + i.min(j)];
            f64::from(if sparse { (value - 1).max(0) } else { value })
        };
        let rows: Vec<Vec<f64>> = (0..len).map(|i| (0..len).map(|j| entry(i, j)).collect()).collect();
        let pairs = largest(len, len, len, |x, y| y.iter_mut().zip(&rows).for_each(|(y, row)| *y = dot(row, x)));
        prop_assert!(pairs.len() == len && pairs.is_sorted_by(|a, b| a.value >= b.value));
        for (i, j) in (0..len).flat_map(|i| (0..len).map(move |j| (i, j))) {
            let rebuilt: f64 = pairs.iter().map(|pair| pair.value * pair.vector[i] * pair.vector[j]).sum();
            let overlap = dot(&pairs[i].vector, &pairs[j].vector) - f64::from(u8::from(i == j));
            prop_assert!((rebuilt - rows[i][j]).abs() < 1e-8 && overlap.abs() < 1e-8);
        }
    }
}

#[test]
fn few_steps_find_the_values_that_stand_apart() {
    let value = |at: usize| if at < 3 { 9.0 - at as f64 } else { 1.0 / at as f64 };
    let multiply = |x: &[f64], y: &mut [f64]| (0..2000).for_each(|at| y[at] = value(at) * x[at]);
    for (at, pair) in largest(2000, 3, 20, multiply).iter().enumerate() {
        assert!((pair.value - value(at)).abs() < 1e-10 && (pair.vector[at] - 1.0).abs() < 1e-10);
    }
}

#[test]
fn the_unit_does_not_matter_and_there_are_steps_enough_for_the_count() {
    for unit in [1e-30, 1.0, 1e30] {
        let multiply =
            |x: &[f64], y: &mut [f64]| (0..5).for_each(|at| y[at] = unit * at as f64 * x[at]);
        let values =
            largest(5, 5, 1, multiply).into_iter().map(|pair| (1e9 * pair.value / unit).round());
        assert!(values.eq([4e9, 3e9, 2e9, 1e9, 0.0]), "{unit}");
    }
}
