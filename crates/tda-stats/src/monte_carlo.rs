//! P-values and intervals from simulating a model.

use rayon::prelude::*;
use tda_base::{Progress, require};

use crate::test_result::{is_as_extreme, monte_carlo_p};
use crate::{Calibration, Confidence, Error, Interval, Result, TestResult, order};

/// The most simulations or bootstrap draws, whose values are all kept.
const MOST_DRAWS: usize = 100_000_000;

/// The values of a statistic on data sets simulated from a model, such as a null hypothesis.
///
/// This is how Blumberg et al. (sections 6.3 and 6.4) calibrate the gap statistics, HD and MHD. For a
/// result about the population, each simulation must redraw the whole data set, not only subsamples.
///
/// ```
/// use rand::RngExt;
/// use tda_stats::{Error, Simulation};
///
/// let uniform = |i| Ok::<f64, Error>(tda_mm::Seed(0).stream("null", i as u64).random());
/// let null = Simulation::run(999, &Default::default(), &uniform)?;
/// assert_eq!(null.test(2.0)?.p_value, 0.001);
/// assert!(null.interval(Default::default()).contains(0.9));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Simulation {
    sorted: Vec<f64>,
}

impl Simulation {
    /// Calls `statistic` with each number below `draws`, in parallel.
    ///
    /// There are at most 100 million, and NaN is refused. See the [type](Self) for an example.
    pub fn run<E: From<Error> + Send>(
        draws: usize,
        progress: &Progress,
        statistic: &(dyn Fn(usize) -> Result<f64, E> + Sync),
    ) -> Result<Self, E> {
        let valid = (1..=MOST_DRAWS).contains(&draws);
        require(valid, "number of draws", draws as f64, "from 1 to 100 million")
            .map_err(Error::from)?;
        let task = progress.task("draws", draws);
        let draw = |number| {
            task.advance(1).map_err(Error::from)?;
            statistic(number)
        };
        let values: Vec<f64> = (0..draws).into_par_iter().map(draw).collect::<Result<_, E>>()?;
        order::check(&values, 1)?;
        Ok(Self { sorted: order::sorted(values) })
    }

    /// Tests the model, against a statistic that is `observed` too large.
    ///
    /// The p-value is (1 + hits) / (1 + draws), and a tie is a hit.
    ///
    /// ```
    /// use tda_stats::{Error, Simulation};
    ///
    /// let model = Simulation::run(99, &Default::default(), &|draw| Ok::<_, Error>(draw as f64))?;
    /// assert_eq!(model.test(95.0)?.p_value, 0.05);
    /// # Ok::<(), tda_stats::Error>(())
    /// ```
    pub fn test(&self, observed: f64) -> Result<TestResult> {
        require(!observed.is_nan(), "test statistic", observed, "a number")?;
        let hits = self.sorted.iter().filter(|&&value| is_as_extreme(value, observed)).count();
        Ok(TestResult {
            method: "monte-carlo",
            null: "the data come from the simulated model",
            statistic: observed,
            p_value: monte_carlo_p(hits, self.sorted.len()),
            calibration: Calibration::MonteCarlo(self.sorted.len()),
        })
    }

    /// The statistic's median under the model, and the central range that holds it with `confidence`.
    ///
    /// ```
    /// use tda_stats::{Error, Simulation};
    ///
    /// let model = Simulation::run(99, &Default::default(), &|draw| Ok::<_, Error>(draw as f64))?;
    /// let range = model.interval(Default::default());
    /// assert_eq!([range.low, range.estimate, range.high], [2.0, 49.0, 96.0]);
    /// # Ok::<(), tda_stats::Error>(())
    /// ```
    pub fn interval(&self, confidence: Confidence) -> Interval {
        Interval {
            estimate: order::median_of_sorted(&self.sorted),
            low: self.quantile(confidence.alpha() / 2.0),
            high: self.quantile(1.0 - confidence.alpha() / 2.0),
        }
    }

    pub(crate) fn quantile(&self, level: f64) -> f64 {
        order::quantile(&self.sorted, level)
    }
}

/// How many random draws a bootstrap makes, and the confidence that it aims for.
#[derive(Clone, Debug)]
pub struct BootstrapOptions {
    /// The default is 95%.
    pub confidence: Confidence,
    /// The default is 999.
    pub draws: usize,
    /// The source of the draws.
    pub seed: tda_mm::Seed,
    /// Hears of each draw, and can cancel.
    pub progress: Progress,
}

impl Default for BootstrapOptions {
    fn default() -> Self {
        let (confidence, seed, progress) = Default::default();
        Self { confidence, draws: 999, seed, progress }
    }
}
