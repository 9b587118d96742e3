//! The crate's tests. They need no complex: in degree 0, the barcode of points on a line is their gaps.

mod classical;
mod decisions;
mod estimates;
mod groups;
mod holes;
mod jackknife;
mod lattice;
mod limits;
mod monte_carlo;
mod populations;
mod subjects;
mod subsamples;
mod surveys;

use rand::RngExt;
use tda_barcode::Barcode;
use tda_mm::Seed;
use tda_stats::{Error, Replacement, Sampling, Subsamples};

fn uniform(count: usize, seed: u64) -> Vec<f64> {
    let mut rng = Seed(seed).stream("points", 0);
    (0..count).map(|_| rng.random()).collect()
}

fn gaps(points: &[f64], indices: &[usize]) -> Result<Vec<Barcode>, Error> {
    let mut chosen: Vec<f64> = indices.iter().map(|&i| points[i]).collect();
    chosen.sort_by(f64::total_cmp);
    let gaps = chosen.windows(2).map(|pair| (0.0, pair[1] - pair[0]));
    Ok(vec![Barcode::from_pairs(0, gaps.chain([(0.0, f64::INFINITY)]))?])
}

fn subsamples(points: &[f64], size: usize, count: usize, seed: u64) -> Subsamples {
    let sampling = Sampling::new(points.len(), size, Seed(seed), Replacement::Without).unwrap();
    let barcodes = |(): &mut (), indices: &[usize]| gaps(points, indices);
    Subsamples::compute(sampling, 0..count, &Default::default(), || (), barcodes).unwrap()
}

fn barcode(pairs: &[(f64, f64)]) -> Barcode {
    Barcode::from_pairs(1, pairs.iter().copied()).unwrap()
}

/// The share of seeded trials that are true.
fn rate(trials: u32, trial: impl Fn(u64) -> bool) -> f64 {
    (0..trials).filter(|&seed| trial(seed.into())).count() as f64 / f64::from(trials)
}

#[track_caller]
fn assert_close(found: f64, expected: f64) {
    assert!(
        (found - expected).abs() <= 1e-9 * expected.abs().max(1e-9),
        "{found} is not {expected}"
    );
}
