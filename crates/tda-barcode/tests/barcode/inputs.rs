//! Barcodes rich in ties, repeats, empties and infinite ends.

use proptest::collection::vec;
use proptest::prelude::*;
use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};
use tda_barcode::{Barcode, Ground};

pub(crate) const INF: f64 = f64::INFINITY;
pub(crate) const GROUNDS: [Ground; 3] = [Ground::One, Ground::Two, Ground::Infinity];

pub(crate) fn barcode(pairs: &[(f64, f64)]) -> Barcode {
    Barcode::from_pairs(1, pairs.iter().copied()).unwrap()
}

#[track_caller]
pub(crate) fn assert_close(found: f64, expected: f64) {
    let near = expected.is_finite() && (found - expected).abs() <= 1e-9 * expected.abs() + 1e-14;
    assert!(found == expected || near, "found {found}, expected {expected}");
}

pub(crate) fn ground() -> impl Strategy<Value = Ground> {
    proptest::sample::select(&GROUNDS[..])
}

fn finite_bar() -> impl Strategy<Value = (f64, f64)> {
    prop_oneof![
        (-2..3, 0..6).prop_map(|(birth, length)| (f64::from(birth), f64::from(birth + length))),
        (-2.0..3.0, 0.0..5.0).prop_map(|(birth, length)| (birth, birth + length)),
    ]
}

pub(crate) fn finite(most: usize) -> impl Strategy<Value = Barcode> {
    vec(finite_bar(), 0..=most).prop_map(|pairs| barcode(&pairs))
}

/// Barcodes in which about one bar in eight is infinite.
pub(crate) fn any_bars(most: usize) -> impl Strategy<Value = Barcode> {
    let bar = (finite_bar(), 0..40).prop_map(|((birth, death), kind)| match kind {
        0..3 => (birth, INF),
        3 => (-INF, death),
        4 => (-INF, INF),
        _ => (birth, death),
    });
    vec(bar, 0..=most).prop_map(|pairs| barcode(&pairs))
}

/// Two small barcodes: unrelated, or with ends replaced in both by a common value.
pub(crate) fn pair(most: usize) -> impl Strategy<Value = (Barcode, Barcode)> {
    (any_bars(most), any_bars(most), finite(most), finite(most), 0..7).prop_map(
        |(a, b, c, d, kind)| {
            let edit = |barcode: Barcode| {
                let pairs =
                    barcode.bars().iter().enumerate().map(|(rank, bar)| match (kind, rank) {
                        (1, _) => (-2.0, bar.death()),
                        (2, _) => (bar.birth(), 8.0),
                        (3, 0 | 1) => (bar.birth(), INF),
                        (4, 0..3) => (bar.birth(), 1e30),
                        _ => (bar.birth(), bar.death()),
                    });
                Barcode::from_pairs(1, pairs).unwrap()
            };
            if kind == 0 { (a, b) } else { (edit(c), edit(d)) }
        },
    )
}

pub(crate) const SHAPES: usize = 7;

/// Two barcodes of about `n` bars in one of the shapes that strain a matching algorithm.
pub(crate) fn large_pair(shape: usize, n: usize, seed: u64) -> (Barcode, Barcode) {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let mut draw = || rng.random::<f64>();
    let (mut a, mut b) = (Vec::new(), Vec::new());
    for _ in 0..n {
        let [x, y, u, v] = [draw(), draw(), draw(), draw()];
        let cell = |z: f64| (5.0 * z).floor();
        let (first, second) = match shape {
            0 => ((x, x + y), (u, u + v)),
            1 => ((x, 1.1 + y), (x + 0.05 * u, 1.1 + y + 0.05 * v)),
            2 => ((x, 9.0 + y), (u, 9.0 + v)),
            3 => ((cell(x), 5.0 + cell(y)), (cell(u), 5.0 + cell(v))),
            4 => ((x, 2.0 + y), (x + 0.25, 2.25 + y)),
            5 => ((0.0, y), (0.0, v * v)),
            _ => ((1e-6 * x, 1.0 + y), (1e-6 * u, 1.0 + v)),
        };
        a.push(first);
        b.push(second);
    }
    if seed % 2 == 1 {
        b.truncate(n - n / 20);
    }
    (barcode(&a), barcode(&b))
}
