//! Small inputs of kinds that have broken other tools. The answers are model-derived.
//!
//! Matrices that must be refused, and farthest points, are tested with the spaces.

use tda_complex::Flag;
use tda_mm::{DistanceMatrix, MetricSpace, PointCloud, SparseDistances, metric_circle};
use tda_persist::{Options, barcodes, check};

use crate::inputs::*;

const RECTANGLE: [[f64; 2]; 4] = [[0.0, 0.0], [3.0, 0.0], [3.0, 4.0], [0.0, 4.0]];

/// Checks the deaths in degree 0 and the bars in degree 1 of a Rips filtration.
#[track_caller]
fn assert_rips(space: impl MetricSpace, threshold: f64, deaths: &[f64], loops: &[(f64, f64)]) {
    let flag = Flag::rips(space, threshold).unwrap();
    let found = barcodes(&flag, &Options::default()).unwrap();
    assert_eq!(ends(&found[0]), Vec::from_iter(deaths.iter().map(|&death| (0.0, death))));
    assert_eq!(ends(&found[1]), loops);
    assert_eq!(check(&flag, &Options::default()), Ok(()));
}

fn cloud<const DIM: usize>(rows: &[[f64; DIM]]) -> PointCloud {
    PointCloud::from_rows(rows).unwrap()
}

fn sparse(len: usize, triplets: &[(usize, usize, f64)]) -> SparseDistances {
    SparseDistances::new(len, triplets.iter().copied()).unwrap()
}

fn lower(entries: &[f64]) -> DistanceMatrix {
    DistanceMatrix::from_lower(entries.to_vec()).unwrap()
}

#[test]
fn repeated_points_merge_under_a_threshold() {
    let rows = [&RECTANGLE[..], &[RECTANGLE[1]; 2]].concat();
    assert_rips(cloud(&rows), 4.5, &[3.0, 3.0, 4.0, INF], &[(4.0, INF)]);
}

#[test]
fn a_stored_zero_is_an_edge() {
    let cycle = sparse(4, &[(0, 1, 0.0), (1, 2, 2.0), (2, 3, 0.0), (0, 3, 5.0)]);
    assert_rips(cycle, INF, &[2.0, INF], &[(5.0, INF)]);
}

#[test]
fn an_absent_entry_is_no_edge() {
    assert_rips(sparse(5, &[(0, 1, 1.0), (1, 2, 2.0)]), INF, &[1.0, 2.0, INF, INF, INF], &[]);
}

#[test]
fn sparse_entries_come_in_any_order() {
    let triplets = [(2, 3, 3.0), (0, 3, 4.0), (1, 3, 5.0), (0, 1, 3.0), (1, 2, 4.0), (0, 2, 5.0)];
    assert_rips(sparse(4, &triplets), INF, &[3.0, 3.0, 4.0, INF], &[(4.0, 5.0)]);
}

#[test]
fn an_edge_of_value_zero_counts_among_negative_values() {
    let edges = vec![(0, 1, 0.0), (0, 2, 1.0), (1, 2, -1.0)];
    let found =
        barcodes(&Flag::from_edges(vec![-2.0; 3], edges, INF).unwrap(), &Options::default())
            .unwrap();
    assert_eq!(ends(&found[0]), [(-2.0, -1.0), (-2.0, 0.0), (-2.0, INF)]);
    assert!(found[1].is_empty());
}

#[test]
fn infinite_entries_leave_an_essential_loop() {
    assert_rips(lower(&[2.0, INF, 3.0, 7.0, INF, 5.0]), INF, &[2.0, 3.0, 5.0, INF], &[(7.0, INF)]);
}

#[test]
fn essential_bars_are_kept() {
    assert_rips(cloud(&RECTANGLE), 3.5, &[3.0, 3.0, INF, INF], &[]);
}

#[test]
fn few_points_have_no_loop() {
    assert_rips(cloud::<2>(&[]), INF, &[], &[]);
    assert_rips(cloud(&[[2.0, 5.0]]), INF, &[INF], &[]);
    assert_rips(lower(&[7.0; 3]), INF, &[7.0, 7.0, INF], &[]);
}

#[test]
fn distances_keep_double_precision() {
    let diagonal = 1.0 + 0.5_f64.powi(30);
    let square = lower(&[1.0, diagonal, 1.0, 1.0, diagonal, 1.0]);
    assert_rips(square, INF, &[1.0, 1.0, 1.0, INF], &[(1.0, diagonal)]);
}

#[test]
fn rows_are_points_whatever_the_shape() {
    let wide = [[0.0; 5], [1.0, 1.0, 1.0, 1.0, 0.0], [1.0, 1.0, 1.0, 1.0, 3.0]];
    assert_rips(cloud(&wide), INF, &[2.0, 3.0, INF], &[]);
    assert_rips(cloud(&[[0.0, 3.0], [3.0, 0.0]]), INF, &[18_f64.sqrt(), INF], &[]);
}

#[test]
fn no_index_overflows_in_a_high_degree() {
    let ring =
        SparseDistances::new(70, (1..70).map(|i| (i - 1, i, 1.0)).chain([(0, 69, 2.0)])).unwrap();
    let found = barcodes(&Flag::rips(ring, INF).unwrap(), &options(33, 2)).unwrap();
    assert_eq!(ends(&found[0]), [&[(0.0, 1.0); 69][..], &[(0.0, INF)]].concat());
    assert_eq!(ends(&found[1]), [(2.0, INF)]);
    assert!(found.len() == 34 && found[2..].iter().all(|barcode| barcode.is_empty()));
}

#[test]
fn large_primes_do_not_overflow() {
    let hexagon = Flag::rips(metric_circle(6, 1.0).unwrap(), INF).unwrap();
    for p in [65_537, 2_147_483_647] {
        let found = barcodes(&hexagon, &options(2, p)).unwrap();
        assert_eq!(
            (found[0].len(), ends(&found[1]), ends(&found[2])),
            (6, vec![(1.0, 2.0)], vec![(2.0, 3.0)])
        );
    }
}
