//! Simultaneous bands for the mean of a curve, such as a landscape.

use rand::RngExt;
use rand_distr::StandardNormal;

use crate::interval::normal_margin;
use crate::{BootstrapOptions, Error, Interval, Jackknife, Mean, Result, Simulation, Subsamples};

/// A band of constant width that holds the population's whole mean curve with the given confidence.
///
/// `curves` has one curve for each of the `subsamples`, all sampled at the same places: a landscape,
/// silhouette or Betti curve. The width comes from the multiplier bootstrap of Chazal, Fasy, Lecci,
/// Rinaldo and Wasserman, widened by the [`Jackknife`] if the subsamples share points. The cost is
/// the size of `curves` for each draw.
///
/// ```
/// use tda_barcode::Barcode;
/// use tda_stats::{Subsamples, mean_band};
///
/// let subsamples = Subsamples::independent(vec![Barcode::new(1, vec![]); 40])?;
/// let curves: Vec<Vec<f64>> = (0..40).map(|k| vec![0.0, f64::from(k % 2), 0.0]).collect();
/// let band = mean_band(&subsamples, &curves, &Default::default())?;
/// assert!(band[1].contains(0.6) && !band[1].contains(0.8));
/// # Ok::<(), tda_stats::Error>(())
/// ```
pub fn mean_band(
    subsamples: &Subsamples,
    curves: &[Vec<f64>],
    options: &BootstrapOptions,
) -> Result<Vec<Interval>> {
    let places = curves.first().map_or(0, Vec::len);
    Error::require_count("places on a curve", places, 1)?;
    for curve in curves {
        Error::require_equal("lengths of the curves", places as f64, curve.len() as f64)?;
    }
    let column = |place: usize| curves.iter().map(|curve| curve[place]).collect::<Vec<_>>();
    let means = Jackknife::new(subsamples)?.means(&(0..places).map(column).collect::<Vec<_>>())?;
    let largest_deviation = |draw| {
        let mut rng = options.seed.stream("multipliers", draw as u64);
        let mut sums = vec![0.0; places];
        for curve in curves {
            let multiplier: f64 = rng.sample(StandardNormal);
            for ((sum, value), mean) in sums.iter_mut().zip(curve).zip(&means) {
                *sum += multiplier * (value - mean.estimate);
            }
        }
        Ok::<_, Error>(sums.iter().fold(0.0, |most, sum| sum.abs().max(most)) / curves.len() as f64)
    };
    let simulation = Simulation::run(options.draws, &options.progress, &largest_deviation)?;
    let widest = |margin: &dyn Fn(&Mean) -> f64| means.iter().map(margin).fold(0.0, f64::max);
    let true_margin = widest(&|mean| mean.margin(options.confidence));
    let naive_margin =
        widest(&|mean| normal_margin(options.confidence) * mean.monte_carlo_variance.sqrt());
    let margin = if naive_margin > 0.0 {
        simulation.quantile(options.confidence.level()) * true_margin / naive_margin
    } else {
        true_margin
    };
    let band = |&Mean { estimate, .. }| Interval {
        estimate,
        low: estimate - margin,
        high: estimate + margin,
    };
    Ok(means.iter().map(band).collect())
}
