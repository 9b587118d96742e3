//! The default two-sample test, which is valid for the populations.

use rayon::prelude::*;
use tda_barcode::{Barcode, BarcodeMetric};

use super::scores::{Grid, Score};
use crate::{
    Calibration, Error, Jackknife, Mean, Replacement, Result, Subsamples, TestResult, holm, order,
};

/// The outcome of [`population_test`].
#[derive(Clone, Debug, PartialEq)]
pub struct PopulationTest {
    /// The test of all scores at once. Its statistic is the size of the leading score's `z`.
    pub result: TestResult,
    /// Each score that is not constant, the strongest evidence first.
    pub differences: Vec<Difference>,
}

/// How two distributions of barcodes differ in one score.
///
/// See [`population_test`] for an example.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Difference {
    /// What is compared.
    pub score: Score,
    /// Its median on each side.
    pub medians: [f64; 2],
    /// The chance that it is larger in a subsample of the first than of the second, ties counting half.
    pub superiority: f64,
    /// How many standard errors that chance is above one half.
    pub z: f64,
    /// The p-value, adjusted by Holm's method for all the scores.
    pub p_value: f64,
}

/// Tests that two data sets come from populations whose subsamples have the same barcodes in distribution.
///
/// Each barcode is reduced to a few [`Score`]s, and to its distance to the `reference` if there is one.
/// The two sides' mean ranks are compared score by score, with the [`Jackknife`]'s variances, and the
/// smallest p-value is corrected for the number of scores. Only barcodes enter, so moving or rotating a
/// data set changes nothing. Time and memory are linear in the number of subsamples.
///
/// ```
/// use tda_barcode::Barcode;
/// use tda_stats::{Subsamples, population_test};
///
/// let side = |birth: f64| {
///     let barcodes = (0..50).map(|k| Barcode::from_pairs(1, [(birth, 9.0 + f64::from(k % 7))]));
///     Subsamples::independent(barcodes.collect::<Result<_, _>>()?)
/// };
/// assert_eq!(population_test(&side(1.0)?, &side(1.0)?, None)?.result.p_value, 1.0);
/// assert!(population_test(&side(1.0)?, &side(2.0)?, None)?.result.p_value < 1e-6);
/// # Ok::<(), tda_stats::Error>(())
/// ```
pub fn population_test(
    a: &Subsamples,
    b: &Subsamples,
    reference: Option<(&Barcode, BarcodeMetric)>,
) -> Result<PopulationTest> {
    a.check_comparable(b)?;
    check_sampling(a, b)?;
    let grid = Grid::of(a.barcodes().iter().chain(b.barcodes()));
    let pooled = a.barcodes().par_iter().chain(b.barcodes());
    let rounded: Vec<Barcode> = pooled.map(|barcode| grid.round(barcode)).collect::<Result<_>>()?;
    let column = |&score: &Score| {
        let ranks = unit_ranks(rounded.iter().map(|barcode| score.of(barcode)))?;
        let value = |barcode| score.of(barcode);
        let medians = [a, b].map(|side| order::median(side.barcodes().iter().map(value)));
        Some(Column { score, ranks, medians })
    };
    let mut columns: Vec<Column> = Score::INTRINSIC.par_iter().filter_map(column).collect();
    if let Some((reference, metric)) = reference {
        let distances = [a, b].map(|side| side.distances_to(reference, metric));
        let ranks = unit_ranks(distances.iter().flatten().map(|&distance| grid.steps(distance)));
        let medians = distances.map(order::median);
        columns.extend(ranks.map(|ranks| Column { score: Score::Distance, ranks, medians }));
    }
    let differences = differences(a, b, &columns)?;
    let result = TestResult {
        method: "jackknife",
        null: "subsamples of the two populations have the same distribution of barcodes",
        statistic: differences.first().map_or(0.0, |first| first.z.abs()),
        p_value: differences.first().map_or(1.0, |first| first.p_value),
        calibration: Calibration::Jackknife,
    };
    Ok(PopulationTest { result, differences })
}

/// One score's pooled ranks, those of the first side leading.
struct Column {
    score: Score,
    ranks: Vec<f64>,
    medians: [f64; 2],
}

fn check_sampling(a: &Subsamples, b: &Subsamples) -> Result<()> {
    for sampling in [a, b].into_iter().filter_map(Subsamples::sampling) {
        let what = "points for subsamples of this size";
        Error::require_count(what, sampling.points(), 2 * sampling.size())?;
    }
    if let (Some(a), Some(b)) = (a.sampling(), b.sampling())
        && a.replacement() == Replacement::With
        && a.points() != b.points()
    {
        let reason = "with replacement, the smaller data set repeats more points and would seem to \
                      differ for that alone: draw without replacement";
        return Err(Error::NotApplicable { reason });
    }
    Ok(())
}

/// Mid-ranks as shares of the count, or `None` if all the values are equal.
fn unit_ranks(values: impl Iterator<Item = f64>) -> Option<Vec<f64>> {
    let mut ranks = order::mid_ranks(values);
    let count = ranks.len() as f64;
    ranks.iter_mut().for_each(|rank| *rank /= count);
    ranks.iter().any(|&rank| rank != ranks[0]).then_some(ranks)
}

fn differences(a: &Subsamples, b: &Subsamples, columns: &[Column]) -> Result<Vec<Difference>> {
    let (ranks_a, ranks_b): (Vec<&[f64]>, Vec<&[f64]>) =
        columns.iter().map(|column| column.ranks.split_at(a.count())).unzip();
    let (means_a, means_b) = if a.sampling() == b.sampling() && a.replicates() == b.replicates() {
        let jackknife = Jackknife::new(a)?;
        rayon::join(|| jackknife.means(&ranks_a), || jackknife.means(&ranks_b))
    } else {
        rayon::join(|| Jackknife::new(a)?.means(&ranks_a), || Jackknife::new(b)?.means(&ranks_b))
    };
    let sizes = a.sampling().zip(b.sampling());
    let ratio = sizes.map_or(1.0, |(a, b)| b.points() as f64 / a.points() as f64);
    let compare = |(column, (mean_a, mean_b)): (&Column, (Mean, Mean))| {
        let mut gap = mean_a.minus(&mean_b);
        gap.variance +=
            shortfall(&mean_a, &mean_b, ratio) + shortfall(&mean_b, &mean_a, 1.0 / ratio);
        // Even if no subsample differed from its fellows, the next one might.
        gap.variance += (0.5 / a.count().min(b.count()) as f64).powi(2);
        let z = gap.z(0.0);
        let (superiority, p_value) = (0.5 + gap.estimate, (2.0 * gap.tail(z.abs())).min(1.0));
        Difference { score: column.score, medians: column.medians, superiority, z, p_value }
    };
    let means = means_a?.into_iter().zip(means_b?);
    let mut differences: Vec<Difference> = columns.iter().zip(means).map(compare).collect();
    differences.sort_by(|x, y| x.p_value.total_cmp(&y.p_value));
    let adjusted = holm(&differences.iter().map(|one| one.p_value).collect::<Vec<_>>())?;
    differences.iter_mut().zip(adjusted).for_each(|(one, p_value)| one.p_value = p_value);
    Ok(differences)
}

/// A small data set may hold none of the rare points that make a score vary. If the other is `ratio`
/// times as large and from the same population, it shows how much variance that leaves out.
fn shortfall(own: &Mean, other: &Mean, ratio: f64) -> f64 {
    let from_points = |mean: &Mean| mean.variance - mean.monte_carlo_variance;
    // A variance that is mostly noise must not be multiplied up.
    let least = (from_points(other) - other.variance_noise.sqrt()).max(0.0);
    ((ratio - 1.0) * least - from_points(own)).max(0.0)
}
