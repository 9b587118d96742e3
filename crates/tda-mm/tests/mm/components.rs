//! Principal components of tables whose spectrum is known exactly.

use tda_mm::*;

/// Uncorrelated components of these variances, each spread evenly over as many columns: a power of two.
fn table(rows: usize, variances: &[f64]) -> PointCloud {
    let hadamard =
        |i: usize, j: usize| if (i & j).count_ones().is_multiple_of(2) { 1.0 } else { -1.0 };
    let dim = variances.len();
    let entry = |at: usize| {
        let term =
            |k: usize| variances[k].sqrt() * hadamard(at / dim, k + 1) * hadamard(at % dim, k);
        (0..dim).map(term).sum()
    };
    PointCloud::new(dim, (0..rows * dim).map(entry).collect()).unwrap()
}

fn ranks(rows: usize, dim: usize, leading: &[f64], noise: f64) -> Vec<usize> {
    let mut variances = leading.to_vec();
    variances.resize(dim, noise);
    PrincipalComponents::of(&table(rows, &variances), dim).unwrap().ranks()
}

#[test]
fn shares_are_those_of_the_variance_and_never_negative() {
    let variances = Vec::from_iter((0..64).map(|k| if k < 48 { 0.9_f64.powi(k) } else { 0.0 }));
    let (cloud, total) = (table(128, &variances), variances.iter().sum::<f64>());
    for count in [1, 64] {
        let found = PrincipalComponents::of(&cloud, count).unwrap();
        for (share, variance) in found.shares().zip(&variances) {
            assert!(share >= 0.0 && (share - variance / total).abs() < 1e-10);
        }
    }
}

#[test]
fn only_the_columns_of_the_fit_are_projected() {
    let found = PrincipalComponents::of(&table(8, &[1.0; 2]), 2).unwrap();
    assert!(found.project(&table(8, &[1.0; 4]), 2).is_err());
}

#[test]
fn a_faint_component_counts_from_a_little_above_the_marchenko_pastur_edge() {
    // Two strong components leave 30 directions and 61 degrees of freedom. The third is part of their mean.
    let over_mean = 1.3 * (1.0 + (30.0_f64 / 61.0).sqrt()).powi(2);
    let edge = 29.0 * over_mean / (30.0 - over_mean);
    assert_eq!(ranks(64, 32, &[1e3, 1e3, 0.999 * edge], 1.0), [2]);
    assert_eq!(ranks(64, 32, &[1e3, 1e3, 1.001 * edge], 1.0), [2, 3]);
}

#[test]
fn a_component_must_beat_shuffled_columns_by_two_standard_errors() {
    // Shuffled, the largest share is near (1 + √(32/256))² / 32 = 0.057, and two errors are 18% of that.
    let with_third = |share: f64| ranks(256, 32, &[0.3, 0.2, share], (0.5 - share) / 29.0);
    assert_eq!([0.061, 0.072].map(with_third), [vec![2, 3], vec![3]]);
}

#[test]
fn a_rank_is_at_most_half_of_the_columns_and_leaves_out_four() {
    let falling =
        |dim, rank| ranks(256, dim, &Vec::from_iter((0..rank).map(|k| 0.1_f64.powi(k))), 0.0);
    for rank in 2..=8 {
        assert_eq!(falling(16, rank), [rank as usize]);
    }
    assert_eq!([falling(16, 9), falling(4, 2)], [[]; 2]);
    assert_eq!(ranks(256, 16, &[1.0, 0.01, 1e-14], 0.0), [2]);
}
