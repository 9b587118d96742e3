//! The exact test that permutes the points of two data sets.

use tda_barcode::Barcode;
use tda_base::Progress;

use super::groups::GroupDistances;
use crate::pool::Pool;
use crate::{
    Error, GroupOptions, PermutationOptions, Result, Sampling, Subsamples, TestResult,
    permutation_test,
};

/// Tests that two data sets are draws from one distribution *in the same coordinates*, by permuting
/// their pooled points. The level is exact, but a data set that was only moved may be rejected.
///
/// Pooled points are numbered through the first data set, then the second. For each relabeling, `count`
/// subsamples are drawn from each side, and the statistic is the energy between their barcodes. So the
/// cost is 2 · `count` barcodes a draw: ask for a few hundred draws. `workspace` and `barcodes` are as
/// in [`Subsamples::compute`].
///
/// ```
/// use tda_barcode::Barcode;
/// use tda_stats::{Error, GroupOptions, Replacement, Sampling, Seed, pooled_test};
///
/// // Points on a line, ten close together and ten far apart. A pair's barcode is its gap.
/// let points: Vec<f64> = (0..10).chain((1..=10).map(|i| 100 * i)).map(f64::from).collect();
/// let gap = |_: &mut (), pair: &[usize]| {
///     Ok::<_, Error>(vec![Barcode::from_pairs(1, [(0.0, (points[pair[0]] - points[pair[1]]).abs())])?])
/// };
/// let sampling = Sampling::new(10, 2, Seed(0), Replacement::Without)?;
/// let mut options = GroupOptions::default();
/// options.permutation.draws = 99;
/// assert!(pooled_test([sampling; 2], 60, &options, || (), gap)?.p_value < 0.05);
/// # Ok::<(), tda_stats::Error>(())
/// ```
pub fn pooled_test<W: Send, E: From<Error> + Send>(
    samplings: [Sampling; 2],
    count: usize,
    options: &GroupOptions,
    workspace: impl Fn() -> W + Sync,
    barcodes: impl Fn(&mut W, &[usize]) -> Result<Vec<Barcode>, E> + Sync,
) -> Result<TestResult, E> {
    Error::require_count("subsamples", count, 2)?;
    let sizes = samplings.map(|sampling| sampling.points());
    let quiet = GroupOptions { metric: options.metric, permutation: PermutationOptions::default() };
    let pool = Pool::default();
    let side = |sampling, points: &[usize]| {
        Subsamples::compute(
            sampling,
            0..count,
            &Progress::default(),
            || (),
            |(), indices| {
                let indices: Vec<usize> = indices.iter().map(|&index| points[index]).collect();
                barcodes(pool.lease().get(&workspace), &indices)
            },
        )
    };
    let energy = |order: &[usize]| {
        let (a, b) = order.split_at(sizes[0]);
        let (a, b) = (side(samplings[0], a)?, side(samplings[1], b)?);
        let pooled = GroupDistances::new(&[a.barcodes(), b.barcodes()], &quiet)?;
        Ok::<_, E>(pooled.energy(&Vec::from_iter(0..2 * count)))
    };
    Ok(TestResult {
        method: "pooled",
        null: "the points of both data sets are draws from one distribution, in the same coordinates",
        ..permutation_test(&sizes, &options.permutation, &energy)?
    })
}
