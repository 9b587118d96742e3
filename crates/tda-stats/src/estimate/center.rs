//! The median or trimmed mean of one number a subsample, and its intervals.

use rand::RngExt;
use tda_base::require;

use crate::classical::fair_coin_rank;
use crate::interval::normal_margin;
use crate::order::{self, indicator, median_of_sorted, quantile};
use crate::{
    BootstrapOptions, Confidence, Error, Interval, Jackknife, Result, Simulation, Subsamples,
};

/// A robust center of a distribution of numbers (Blumberg et al., Definition 6.5).
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Center {
    /// The median.
    #[default]
    Median,
    /// The mean of what is left when this share, below one half, is dropped from each end.
    TrimmedMean(f64),
}

/// What an interval covers, and how it is found.
///
/// Only the default covers the population's value. The others, from Blumberg et al. (sections 6.4 and
/// 6.5), cover the value of this one data set, and shrink to nothing as subsamples are added.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum IntervalMethod {
    /// By the [`Jackknife`]. Unbounded if a subsample is over half of the data.
    #[default]
    Population,
    /// For the median only: order statistics chosen by the binomial law.
    OrderStatistic,
    /// Definition 6.8 for the median, and the Winsorized variance for a trimmed mean.
    Asymptotic,
    /// Percentiles of the estimate over resamples of the subsamples.
    Bootstrap,
}

/// Which center to estimate, and with which interval. The default is the median with a 95% interval
/// for the population.
///
/// ```
/// use tda_stats::{Center, EstimateOptions, Subsamples, estimate};
///
/// let subsamples = Subsamples::independent(vec![tda_barcode::Barcode::new(1, vec![]); 12])?;
/// let options = EstimateOptions { center: Center::TrimmedMean(0.25), ..Default::default() };
/// assert_eq!(estimate(&subsamples, &[0.0, 1.0, 2.0, 99.0].repeat(3), &options)?.estimate, 1.5);
/// # Ok::<(), tda_stats::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct EstimateOptions {
    /// What is estimated.
    pub center: Center,
    /// How its interval is found.
    pub method: IntervalMethod,
    /// The confidence of any interval, and the draws of a bootstrap one.
    pub bootstrap: BootstrapOptions,
}

/// The center of `values`, one for each of the `subsamples`, with its interval.
///
/// ```
/// use tda_barcode::Barcode;
/// use tda_stats::{EstimateOptions, IntervalMethod, Subsamples, estimate};
///
/// let subsamples = Subsamples::independent(vec![Barcode::new(1, vec![]); 100])?;
/// let values: Vec<f64> = (1..=100).map(f64::from).collect();
/// let options = EstimateOptions { method: IntervalMethod::Asymptotic, ..Default::default() };
/// let median = estimate(&subsamples, &values, &options)?;
/// assert_eq!([median.low, median.estimate, median.high], [40.0, 50.5, 61.0]);
/// # Ok::<(), tda_stats::Error>(())
/// ```
pub fn estimate(
    subsamples: &Subsamples,
    values: &[f64],
    options: &EstimateOptions,
) -> Result<Interval> {
    let counts = "counts of subsamples and of values";
    Error::require_equal(counts, subsamples.count() as f64, values.len() as f64)?;
    let sample = Sample::new(values, options.center)?;
    let confidence = options.bootstrap.confidence;
    match options.method {
        IntervalMethod::Population => sample.population(&Jackknife::new(subsamples)?, confidence),
        IntervalMethod::OrderStatistic => sample.order_statistics(confidence),
        IntervalMethod::Asymptotic => Ok(sample.asymptotic(confidence)),
        IntervalMethod::Bootstrap => sample.bootstrap(&options.bootstrap),
    }
}

/// Values in the order of their subsamples, and sorted, with their center.
pub(crate) struct Sample<'a> {
    values: &'a [f64],
    sorted: Vec<f64>,
    center: Center,
    estimate: f64,
}

impl<'a> Sample<'a> {
    pub(crate) fn new(values: &'a [f64], center: Center) -> Result<Self> {
        order::check(values, 2)?;
        if let Center::TrimmedMean(trim) = center {
            require((0.0..0.5).contains(&trim), "trimmed share", trim, "from 0 up to 0.5")?;
        }
        let sorted = order::sorted(values.iter().copied());
        let estimate = center.of(&sorted);
        let valid = center == Center::Median || estimate.is_finite();
        require(valid, "trimmed mean", estimate, "finite: set a threshold")?;
        Ok(Self { values, sorted, center, estimate })
    }

    /// Scores whose mean moves with the estimate: on the scale of ranks for the median, and on the
    /// values' own for a trimmed mean.
    pub(crate) fn scores(&self) -> Vec<f64> {
        match self.center {
            Center::Median => {
                // At an atom, the side that splits the values more evenly is the one that matters.
                let below = self.sorted.partition_point(|&value| value < self.estimate);
                let above =
                    self.sorted.len() - self.sorted.partition_point(|&v| v <= self.estimate);
                let is_high =
                    |value| value > self.estimate || (value == self.estimate && below > above);
                self.values.iter().map(|&value| indicator(is_high(value))).collect()
            }
            Center::TrimmedMean(trim) => {
                let dropped = (trim * self.sorted.len() as f64) as usize;
                let (low, high) =
                    (self.sorted[dropped], self.sorted[self.sorted.len() - 1 - dropped]);
                self.values
                    .iter()
                    .map(|value| value.clamp(low, high) / (1.0 - 2.0 * trim))
                    .collect()
            }
        }
    }

    /// The interval for the population.
    pub(crate) fn population(
        &self,
        jackknife: &Jackknife,
        confidence: Confidence,
    ) -> Result<Interval> {
        let margin = jackknife.mean(&self.scores())?.margin(confidence);
        if margin.is_infinite() {
            return Ok(self.between(f64::NEG_INFINITY, f64::INFINITY));
        }
        let Center::TrimmedMean(trim) = self.center else { return Ok(self.around_median(margin)) };
        // A symmetric margin misses how far a few more rare points could move skewed or tied values. The
        // median's margin is on the scale of ranks and sees it, at the median and over all the kept ranks.
        let median = Self::new(self.values, Center::Median)?;
        let ranks = jackknife.mean(&median.scores())?.margin(confidence);
        let median = median.around_median(ranks);
        let count = self.sorted.len();
        let kept = (trim * count as f64) as usize..count - (trim * count as f64) as usize;
        let shifted = |by: f64| {
            let moved = |place: usize| ((place as f64 + by * count as f64) as usize).min(count - 1);
            let steps = kept.clone().map(|place| self.sorted[moved(place)] - self.sorted[place]);
            steps.sum::<f64>().abs() / kept.len() as f64
        };
        let below = margin.max(median.estimate - median.low).max(shifted(-ranks));
        let above = margin.max(median.high - median.estimate).max(shifted(ranks));
        Ok(self.between(self.estimate - below, self.estimate + above))
    }

    /// The quantiles at this `margin` on either side of one half.
    fn around_median(&self, margin: f64) -> Interval {
        if margin.is_infinite() {
            return self.between(f64::NEG_INFINITY, f64::INFINITY);
        }
        let [low, high] = [0.5 - margin, 0.5 + margin].map(|level| quantile(&self.sorted, level));
        // A margin past the last value says that a few points decide the median. With heavy tails,
        // other data sets then have points far beyond any of this one's.
        let overshoot = 2.0 * margin - 1.0;
        let beyond = if overshoot > 0.0 && high > low { overshoot * (high - low) } else { 0.0 };
        self.between(low, high + beyond)
    }

    fn order_statistics(&self, confidence: Confidence) -> Result<Interval> {
        if self.center != Center::Median {
            let reason = "order statistics bound only the median: choose another interval";
            return Err(Error::NotApplicable { reason });
        }
        Ok(self.ranked(fair_coin_rank(self.sorted.len(), confidence.alpha() / 2.0)))
    }

    fn asymptotic(&self, confidence: Confidence) -> Interval {
        let count = self.sorted.len() as f64;
        if self.center == Center::Median {
            return self
                .ranked(((count + 1.0 - count.sqrt() * normal_margin(confidence)) / 2.0) as usize);
        }
        let scores = self.scores();
        let center = order::mean(&scores);
        let spread: f64 = scores.iter().map(|score| (score - center).powi(2)).sum();
        let margin = normal_margin(confidence) * (spread / (count * (count - 1.0))).sqrt();
        self.between(self.estimate - margin, self.estimate + margin)
    }

    fn bootstrap(&self, options: &BootstrapOptions) -> Result<Interval> {
        let count = self.sorted.len();
        let resample = |draw| {
            let mut rng = options.seed.stream("bootstrap", draw as u64);
            let values = (0..count).map(|_| self.sorted[rng.random_range(0..count)]);
            Ok::<_, Error>(self.center.of(&order::sorted(values)))
        };
        let simulation = Simulation::run(options.draws, &options.progress, &resample)?;
        let percentiles = simulation.interval(options.confidence);
        Ok(self.between(percentiles.low, percentiles.high))
    }

    /// From the `rank`-th smallest value to the `rank`-th largest. Rank 0 is no bound.
    fn ranked(&self, rank: usize) -> Interval {
        match rank {
            0 => self.between(f64::NEG_INFINITY, f64::INFINITY),
            _ => self.between(self.sorted[rank - 1], self.sorted[self.sorted.len() - rank]),
        }
    }

    fn between(&self, low: f64, high: f64) -> Interval {
        let estimate = self.estimate;
        Interval { estimate, low: low.min(estimate), high: high.max(estimate) }
    }
}

impl Center {
    fn of(self, sorted: &[f64]) -> f64 {
        let Self::TrimmedMean(trim) = self else { return median_of_sorted(sorted) };
        // The integral of the quantile function, so a value on the cut counts in part.
        let count = sorted.len() as f64;
        let (start, end) = (trim * count, count - trim * count);
        let weight = |place: usize| end.min(place as f64 + 1.0) - start.max(place as f64);
        let kept = (0..sorted.len()).filter(|&place| weight(place) > 0.0);
        // Measured from the median, equal values give exactly their own mean.
        let median = median_of_sorted(sorted);
        median
            + kept.map(|place| weight(place) * (sorted[place] - median)).sum::<f64>()
                / (end - start)
    }
}
