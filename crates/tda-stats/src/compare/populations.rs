//! The default two-sample test, which is valid for the populations.

use rayon::prelude::*;
use tda_barcode::{Barcode, BarcodeMetric};

use super::maximum::Maximum;
use super::scores::{Grid, Score};
use crate::subsample::covariance;
use crate::{
    Calibration, Confidence, Design, Error, Interval, Jackknife, Mean, Replacement, Result,
    Subsamples, TestResult, order,
};

/// The share of a barcode score's variance that pairs of points account for is about twice this in simulations.
const PAIR_SHARE: f64 = 0.2;

/// The outcome of [`population_test`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct PopulationTest {
    /// The test of all scores at once. Its statistic is the size of the leading score's `z`.
    pub result: TestResult,
    /// Each score that varies, at the size where it tells most, the strongest evidence first.
    pub differences: Vec<Difference>,
}

/// How two distributions of barcodes differ in one score.
///
/// See [`population_test`] for an example.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Difference {
    /// What is compared.
    pub score: Score,
    /// The size of the subsamples in which it is compared, unless they are independent samples.
    pub size: Option<usize>,
    /// Its median on each side.
    pub medians: [f64; 2],
    /// The chance that it is larger in a subsample of the first than of the second, ties counting half.
    pub superiority: f64,
    /// How many standard errors that chance is above one half.
    pub z: f64,
    /// The p-value, adjusted for all the scores and sizes.
    pub p_value: f64,
    gap: Mean,
}

impl Difference {
    /// The [`superiority`](Self::superiority) with its interval for the populations, for this score alone.
    pub fn interval(&self, confidence: Confidence) -> Interval {
        let (estimate, margin) = (self.superiority, self.gap.margin(confidence));
        Interval { estimate, low: (estimate - margin).max(0.0), high: (estimate + margin).min(1.0) }
    }
}

/// Tests that two data sets come from populations whose subsamples have the same barcodes in distribution.
///
/// Each barcode is reduced to a few [`Score`]s, and to its distance to the `reference` if there is one.
/// The two sides' mean ranks are compared score by score, with the [`Jackknife`]'s variances. The largest
/// difference is judged by the law of the maximum under the scores' joint covariance. Only barcodes enter, so
/// moving or rotating a data set changes nothing. Time and memory are linear in the number of subsamples.
///
/// Subsamples that share anything but their points are refused. A side with fewer units than two subsamples have
/// points gives [`Error::TooFewUnits`].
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
    population_test_over_sizes(&[[a, b]], reference)
}

/// [`population_test`] on several pairs of runs at once, each of another size, from the same two data sets.
///
/// Small subsamples show a change of scale best, and large ones a change of detail. The runs of one data set
/// must have different seeds.
///
/// ```
/// use tda_barcode::Barcode;
/// use tda_stats::{Subsamples, population_test_over_sizes};
///
/// let side = |birth: f64| {
///     let barcodes = (0..50).map(|k| Barcode::from_pairs(1, [(birth, 9.0 + f64::from(k % 7))]));
///     Subsamples::independent(barcodes.collect::<Result<_, _>>()?)
/// };
/// let (early, late) = (side(1.0)?, side(2.0)?);
/// assert!(population_test_over_sizes(&[[&early, &early], [&early, &late]], None)?.result.p_value < 1e-6);
/// # Ok::<(), tda_stats::Error>(())
/// ```
pub fn population_test_over_sizes(
    pairs: &[[&Subsamples; 2]],
    reference: Option<(&Barcode, BarcodeMetric)>,
) -> Result<PopulationTest> {
    let (mut all, mut runs) = (Vec::new(), [Vec::new(), Vec::new()]);
    for &[a, b] in pairs {
        a.check_comparable(b)?;
        check_designs(a, b)?;
        let columns = columns(a, b, reference)?;
        let (ranks_a, ranks_b) =
            columns.iter().map(|column| column.ranks.split_at(a.count())).unzip();
        let are_alike = a.design() == b.design() && a.replicates() == b.replicates();
        let first = Jackknife::new(a)?;
        let second = if are_alike { first.clone() } else { Jackknife::new(b)? };
        let ranks: [Vec<&[f64]>; 2] = [ranks_a, ranks_b];
        let means = rayon::join(|| first.means(&ranks[0]), || second.means(&ranks[1]));
        let means = means.0?.into_iter().zip(means.1?);
        all.extend(
            columns.iter().zip(means).map(|(column, means)| difference([a, b], column, means)),
        );
        for ((runs, jackknife), ranks) in runs.iter_mut().zip([first, second]).zip(ranks) {
            runs.push((jackknife, Vec::from_iter(ranks.into_iter().map(<[f64]>::to_vec))));
        }
    }
    let (first, second) = rayon::join(|| covariance(&runs[0]), || covariance(&runs[1]));
    let joint = first.iter().zip(second).map(|(a, b)| a + b).collect();
    let maximum = Maximum::new(joint, &Vec::from_iter(all.iter().map(|one| one.gap.variance)));

    all.sort_by(|x, y| x.p_value.total_cmp(&y.p_value));
    let (mut differences, mut least) = (Vec::<Difference>::new(), 0.0);
    for one in all {
        if differences.iter().all(|stronger| stronger.score != one.score) {
            least = maximum.p_value(one.p_value).max(least);
            differences.push(Difference { p_value: least, ..one });
        }
    }
    let result = TestResult {
        method: "jackknife",
        null: "subsamples of the two populations have the same distribution of barcodes",
        statistic: differences.first().map_or(0.0, |first| first.z.abs()),
        p_value: differences.first().map_or(1.0, |first| first.p_value),
        calibration: Calibration::Jackknife,
    };
    Ok(PopulationTest { result, differences })
}

fn columns(
    a: &Subsamples,
    b: &Subsamples,
    reference: Option<(&Barcode, BarcodeMetric)>,
) -> Result<Vec<Column>> {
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
    Ok(columns)
}

/// One score's pooled ranks, those of the first side leading.
struct Column {
    score: Score,
    ranks: Vec<f64>,
    medians: [f64; 2],
}

fn check_designs(a: &Subsamples, b: &Subsamples) -> Result<()> {
    for side in [a, b] {
        side.record().check_unshared()?;
        side.design().map_or(Ok(()), Design::check_testable)?;
    }
    a.record().check_prepared_alike(b.record())?;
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

/// Mid-ranks as shares of the count, or `None` if nearly all the values are equal. Such a score could show
/// next to nothing, and would raise the bar for the others.
fn unit_ranks(values: impl Iterator<Item = f64>) -> Option<Vec<f64>> {
    let mut ranks = order::mid_ranks(values);
    let count = ranks.len() as f64;
    ranks.iter_mut().for_each(|rank| *rank /= count);
    let median = order::median(ranks.iter().copied());
    (50 * ranks.iter().filter(|&&rank| rank != median).count() > ranks.len()).then_some(ranks)
}

/// Its p-value is that of this score alone.
fn difference(
    [a, b]: [&Subsamples; 2],
    column: &Column,
    (first, second): (Mean, Mean),
) -> Difference {
    let units = |side: &Subsamples| side.design().map(|design| design.units().count() as f64);
    let ratio = units(a).zip(units(b)).map_or(1.0, |(a, b)| b / a);
    let (first, second) = (unbiased(first, a), unbiased(second, b));
    let mut gap = first.minus(&second);
    gap.variance += shortfall(&first, &second, ratio) + shortfall(&second, &first, 1.0 / ratio);
    // Even if no subsample differed from its fellows, the next one might.
    gap.variance += (0.5 / a.count().min(b.count()) as f64).powi(2);
    let (z, size) = (gap.z(0.0), a.sampling().map(|sampling| sampling.size()));
    let (superiority, p_value) = (0.5 + gap.estimate, (2.0 * gap.tail(z.abs())).min(1.0));
    Difference { score: column.score, size, medians: column.medians, superiority, z, p_value, gap }
}

/// The jackknife counts twice what pairs of units add to a variance (Efron and Stein). That is the squared overlap
/// of subsamples times the pairs' share of a score's own variance, which is taken off at a low estimate of that share.
fn unbiased(mean: Mean, side: &Subsamples) -> Mean {
    // Units that miss some variance have none to spare.
    let design = side.design().filter(|design| design.units().missed_variance() == 0.0);
    let overlap =
        design.map_or(0.0, |design| design.sampling().size() as f64 / design.units().sets() as f64);
    let excess = PAIR_SHARE * overlap * overlap * mean.monte_carlo_variance * side.count() as f64;
    Mean {
        variance: mean.variance - excess.min((mean.variance - mean.monte_carlo_variance) / 3.0),
        ..mean
    }
}

/// A small data set may hold none of the rare points that make a score vary. If the other is `ratio`
/// times as large and from the same population, it shows how much variance that leaves out.
fn shortfall(own: &Mean, other: &Mean, ratio: f64) -> f64 {
    let from_points = |mean: &Mean| mean.variance - mean.monte_carlo_variance;
    // A variance that is mostly noise must not be multiplied up.
    let least = (from_points(other) - other.variance_noise.sqrt()).max(0.0);
    ((ratio - 1.0) * least - from_points(own)).max(0.0)
}

#[cfg(test)]
mod tests {
    use tda_mm::{Seed, UnitKind, Units};

    use super::*;
    use crate::Sampling;

    #[test]
    fn at_most_a_third_of_the_variance_from_the_units_is_taken_off_and_none_from_stretches() {
        let left = |kind, variance| {
            let sampling = Sampling::new(200, 10, Seed(0), Replacement::Without).unwrap();
            let design =
                Design::new(sampling, Units::from_sizes(kind, 100, vec![(2, 100)]).unwrap());
            let none = vec![Barcode::new(1, vec![]); 50];
            let side = Subsamples::from_parts(design.unwrap(), 0, none, vec![]).unwrap();
            let mean =
                Mean { estimate: 0.0, variance, monte_carlo_variance: 1.0, variance_noise: 0.0 };
            unbiased(mean, &side).variance
        };
        // A score's own variance is 50, and subsamples overlap by a tenth.
        assert!((left(UnitKind::Labels, 4.0) - (4.0 - 0.5 * PAIR_SHARE)).abs() < 1e-12);
        assert!((left(UnitKind::Labels, 1.15) - 1.1).abs() < 1e-12);
        assert_eq!(left(UnitKind::Stretches(2), 4.0), 4.0);
    }
}
