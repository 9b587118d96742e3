//! Which of two spaces one observed barcode came from (Blumberg et al., section 6.1).

use tda_barcode::{Barcode, BarcodeMetric};
use tda_base::{Progress, require};

use crate::{Error, Result, Simulation, Subsamples, TestResult};

/// The most barcodes that are set aside as draws from the null hypothesis.
const MOST_DRAWS: usize = 999;

/// The likelihood score: the share of the subsamples whose barcode is nearer than `radius` to `observed`.
///
/// `observed` is cut at their threshold, and one at exactly `radius` is not near. It costs one distance a
/// subsample.
///
/// ```
/// use tda_barcode::Barcode;
/// use tda_stats::Subsamples;
///
/// let barcode = |death| Barcode::from_pairs(1, [(0.0, death)]);
/// let subsamples = Subsamples::independent(vec![barcode(10.0)?, barcode(11.0)?, barcode(14.0)?])?;
/// assert_eq!(tda_stats::likelihood(&subsamples, &barcode(12.0)?, 2.0, Default::default())?, 1.0 / 3.0);
/// # Ok::<(), tda_stats::Error>(())
/// ```
pub fn likelihood(
    subsamples: &Subsamples,
    observed: &Barcode,
    radius: f64,
    metric: BarcodeMetric,
) -> Result<f64> {
    Error::require_count("subsamples", subsamples.count(), 1)?;
    require(radius > 0.0, "radius", radius, "positive")?;
    let observed = observed.truncated(subsamples.threshold());
    Ok(near(subsamples.barcodes(), &observed, radius, metric) / subsamples.count() as f64)
}

/// Tests that `observed` was drawn like the barcodes of `null`, against like those of `alternative`.
///
/// The statistic is the alternative's [`likelihood`] over the null's, with one added to each count so
/// that it is always finite. Half of the null's barcodes, up to 999, take no part in it and serve as the
/// Monte Carlo draws. The cost is that many distances for each barcode.
///
/// ```
/// use tda_barcode::Barcode;
/// use tda_stats::{Subsamples, likelihood_ratio_test};
///
/// let barcode = |death| Barcode::from_pairs(1, [(0.0, death)]);
/// let null = Subsamples::independent(vec![barcode(1.0)?; 198])?;
/// let alternative = Subsamples::independent(vec![barcode(3.0)?; 99])?;
/// let (metric, progress) = Default::default();
/// let result = likelihood_ratio_test([&null, &alternative], &barcode(3.1)?, 0.2, metric, &progress)?;
/// assert_eq!((result.statistic, result.p_value), (100.0, 0.01));
/// # Ok::<(), tda_stats::Error>(())
/// ```
pub fn likelihood_ratio_test(
    [null, alternative]: [&Subsamples; 2],
    observed: &Barcode,
    radius: f64,
    metric: BarcodeMetric,
    progress: &Progress,
) -> Result<TestResult> {
    null.check_comparable(alternative)?;
    require(radius > 0.0, "radius", radius, "positive")?;
    let (draws, rest) = null.barcodes().split_at(MOST_DRAWS.min(null.count() / 2));
    let ratio = |barcode: &Barcode| {
        let [null, alternative] = [rest, alternative.barcodes()]
            .map(|side| (near(side, barcode, radius, metric) + 1.0) / (side.len() + 1) as f64);
        alternative / null
    };
    let simulation = Simulation::run(draws.len(), progress, &|i| Ok::<_, Error>(ratio(&draws[i])))?;
    Ok(TestResult {
        method: "likelihood-ratio",
        null: "the barcode is that of a subsample of the first space",
        ..simulation.test(ratio(&observed.truncated(null.threshold())))?
    })
}

fn near(barcodes: &[Barcode], center: &Barcode, radius: f64, metric: BarcodeMetric) -> f64 {
    barcodes.iter().filter(|barcode| metric.distance(barcode, center) < radius).count() as f64
}
