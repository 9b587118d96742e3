//! Whether a subject's barcode tells anything about another measurement of it.

use tda_base::require;
use tda_mm::MetricSpace;

use crate::{Error, PermutationOptions, Result, TestResult, order, permutation_test};

/// The most subjects, for two square matrices of 800 MB each.
const MOST_SUBJECTS: usize = 10_000;

/// Tests that two measurements of the same subjects are independent, by permuting one of them. The
/// statistic is the distance correlation of Székely, Rizzo and Bakirov, from 0 to 1.
///
/// Point i of each space is subject i. A space may hold [`barcode_distances`](crate::barcode_distances),
/// or covariates as a point cloud. Each permutation costs one pass over the pairs.
///
/// ```
/// use tda_barcode::Barcode;
/// use tda_mm::PointCloud;
/// use tda_stats::{barcode_distances, independence_test};
///
/// let ages: Vec<f64> = (20..32).map(f64::from).collect();
/// let barcodes = ages.iter().map(|age| Barcode::from_pairs(1, [(0.0, age * age)]));
/// let barcodes: Vec<Barcode> = barcodes.collect::<Result<_, _>>()?;
/// let shapes = barcode_distances(&barcodes, &Default::default())?;
/// assert!(independence_test(&shapes, &PointCloud::new(1, ages)?, &Default::default())?.p_value < 0.001);
/// # Ok::<(), tda_stats::Error>(())
/// ```
pub fn independence_test(
    a: &dyn MetricSpace,
    b: &dyn MetricSpace,
    options: &PermutationOptions,
) -> Result<TestResult> {
    let subjects = a.len();
    Error::require_equal("numbers of subjects", subjects as f64, b.len() as f64)?;
    Error::require_count("subjects", subjects, 2)?;
    require(subjects <= MOST_SUBJECTS, "number of subjects", subjects as f64, "at most 10,000")?;
    let (a, b) = (centered(a)?, centered(b)?);
    let correlation = |order: &[usize]| {
        let row_product = |(row, &i): (&[f64], &usize)| {
            let other = &b[i * subjects..][..subjects];
            row.iter().zip(order).map(|(entry, &j)| entry * other[j]).sum::<f64>()
        };
        let product: f64 = a.chunks(subjects).zip(order).map(row_product).sum();
        Ok::<_, Error>(product.max(0.0).sqrt())
    };
    let options = PermutationOptions { paired: false, ..options.clone() };
    Ok(TestResult {
        method: "independence",
        null: "the two measurements of a subject are independent",
        ..permutation_test(&[subjects], &options, &correlation)?
    })
}

/// The square of distances with row and column means removed, scaled to norm 1 unless it is all zero.
fn centered(space: &dyn MetricSpace) -> Result<Vec<f64>> {
    let len = space.len();
    let mut entries: Vec<f64> = (0..len * len).map(|k| space.distance(k / len, k % len)).collect();
    let means: Vec<f64> = entries.chunks(len).map(order::mean).collect();
    let mean = order::mean(&means);
    require(mean.is_finite(), "mean distance", mean, "finite")?;
    if mean > 0.0 {
        for (k, entry) in entries.iter_mut().enumerate() {
            *entry = (*entry - means[k / len] - means[k % len]) / mean + 1.0;
        }
        let norm = entries.iter().map(|entry| entry * entry).sum::<f64>().sqrt();
        entries.iter_mut().for_each(|entry| *entry /= norm);
    }
    Ok(entries)
}
