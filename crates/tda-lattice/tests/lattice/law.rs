use proptest::collection::vec;
use proptest::prelude::*;
use tda_lattice::{Error, KsDistance, ks_test};

use crate::assert_close;

fn p_value(m: usize, n: usize, numerator: u64) -> f64 {
    KsDistance::new([m, n], numerator).unwrap().p_value()
}

/// The distance times both sizes, straight from the distribution functions.
fn plain_numerator(a: &[f64], b: &[f64]) -> u64 {
    let below = |sample: &[f64], t: f64| sample.iter().filter(|&&x| x <= t).count();
    let gap = |&t: &f64| (below(a, t) * b.len()).abs_diff(below(b, t) * a.len());
    a.iter().chain(b).map(gap).max().unwrap_or(0) as u64
}

/// The share of all splits of `pool` into `m` values and the rest that reach `numerator`.
fn share_of_splits(pool: &[f64], m: usize, numerator: u64) -> f64 {
    let splits = (0..1_u32 << pool.len()).filter(|mask| mask.count_ones() as usize == m);
    let side = |mask: u32| -> Vec<f64> {
        (0..pool.len()).filter(|i| mask >> i & 1 == 1).map(|i| pool[i]).collect()
    };
    let reach = |&mask: &u32| plain_numerator(&side(mask), &side(!mask)) >= numerator;
    splits.clone().filter(reach).count() as f64 / splits.count() as f64
}

/// The recursion over the whole rectangle, row by row.
fn plain_recursion(a: &[f64], b: &[f64], numerator: u64) -> f64 {
    let mut pool = [a, b].concat();
    pool.sort_by(f64::total_cmp);
    let mut row = vec![0.0; b.len() + 1];
    for (u, v) in (0..=a.len()).flat_map(|u| (0..=b.len()).map(move |v| (u, v))).skip(1) {
        let run_ends = pool.get(u + v) != Some(&pool[u + v - 1]);
        row[v] = if run_ends && (u * b.len()).abs_diff(v * a.len()) as u64 >= numerator {
            1.0
        } else {
            (u as f64 * row[v] + v as f64 * row[v.saturating_sub(1)]) / (u + v) as f64
        };
    }
    row[b.len()]
}

fn sample(values: u16, most: usize) -> impl Strategy<Value = Vec<f64>> {
    vec((0..values).prop_map(f64::from), 0..=most)
}

#[test]
fn known_p_values() {
    assert_close(p_value(3, 3, 6), 3.0 / 5.0, 1e-15);
    assert_close(p_value(4, 4, 12), 8.0 / 35.0, 1e-15);
    assert_close(p_value(5, 7, 23), 23.0 / 198.0, 1e-15);
    assert_close(p_value(10, 10, 60), 15.0 / 286.0, 1e-14);
    assert_close(p_value(20, 30, 240), 0.03452032044, 1e-9);
    assert_close(p_value(100, 100, 2000), 0.03638428787, 1e-9);
}

#[test]
fn the_count_equals_enumeration_for_every_small_band() {
    for (m, n) in (0..=5).flat_map(|m| (0..=5).map(move |n| (m, n))) {
        let pool: Vec<f64> = (0..m + n).map(|i| i as f64).collect();
        for numerator in 0..=(m * n) as u64 {
            assert_close(p_value(m, n, numerator), share_of_splits(&pool, m, numerator), 1e-14);
        }
    }
}

/// For equal sizes the reflection principle gives p = 2Σ(−1)ʲ⁻¹C(2n, n − jk)/C(2n, n).
#[test]
fn large_sizes_and_tiny_p_values_follow_the_reflection_principle() {
    for (n, k) in [(100_000, 400), (500, 500), (3000, 1400), (3000, 30)] {
        let ratio = |shift: usize| -> f64 {
            (0..shift).map(|i| (n - i) as f64 / (n + i + 1) as f64).product()
        };
        let expected = 2.0 * (1..=n / k).rev().fold(0.0, |tail, j| ratio(j * k) - tail);
        assert!(expected > 0.0);
        assert_close(p_value(n, n, (n * k) as u64), expected, 1e-10);
    }
    assert!(p_value(535, 535, 535 * 535) > 0.0, "2/C(1070, 535) is subnormal");
    assert_eq!(p_value(600, 600, 600 * 600), 0.0);
    assert_eq!(p_value(1_000_000, 999_999, 500_000_000_000), 0.0);
}

#[test]
fn two_values_give_fishers_exact_test_at_any_size() {
    let coins = |heads: usize| (0..100_000).map(|i| f64::from(i < heads)).collect::<Vec<_>>();
    // Twice the hypergeometric tail, by SciPy.
    assert_close(
        ks_test(&coins(50_300), &coins(49_700)).unwrap().p_value,
        0.007388290823339958,
        1e-9,
    );
}

#[test]
fn the_exact_law_tends_to_kolmogorovs() {
    let at = |z: f64| KsDistance::new([20_000, 20_000], (z * 4e6) as u64).unwrap();
    assert_close(at(0.5).asymptotic_p_value(), 0.9639452436648751, 1e-14);
    assert_close(at(1.0).asymptotic_p_value(), 0.26999967167735456, 1e-14);
    for z in [0.0, 0.3, 0.75, 1.5, 2.0] {
        assert_close(at(z).p_value(), at(z).asymptotic_p_value(), 1e-3);
    }
}

#[test]
fn bad_and_empty_samples() {
    assert_eq!(ks_test(&[0.0, f64::NAN], &[1.0]), Err(Error::NotANumber { index: 1 }));
    assert!(KsDistance::new([2, 3], 7).is_err());
    assert!(KsDistance::new([usize::MAX, 3], 7).is_err());
    let distance = |a: &[f64], b: &[f64]| KsDistance::between(a, b).unwrap().value();
    assert_eq!([distance(&[], &[]), distance(&[], &[1.0])], [0.0, 1.0]);
    assert_eq!(distance(&[-0.0, f64::INFINITY], &[f64::INFINITY, 0.0]), 0.0);
}

proptest! {
    #[test]
    fn the_test_with_ties_equals_enumeration(a in sample(5, 6), b in sample(7, 6)) {
        let test = ks_test(&a, &b).unwrap();
        let numerator = plain_numerator(&a, &b);
        prop_assert_eq!(test.distance.numerator(), numerator);
        assert_close(test.p_value, share_of_splits(&[&a[..], &b].concat(), a.len(), numerator), 1e-14);
    }

    #[test]
    fn long_runs_of_ties_equal_the_plain_recursion(
        (a, b) in prop_oneof![1..6_u16, 1..500_u16]
            .prop_flat_map(|values| (sample(values, 400), sample(values, 400))),
        shift in prop_oneof![Just(0.0), Just(1.0)],
    ) {
        let b: Vec<f64> = b.iter().map(|x| x + shift).collect();
        let test = ks_test(&a, &b).unwrap();
        assert_close(test.p_value, plain_recursion(&a, &b, test.distance.numerator()), 1e-11);
    }
}
