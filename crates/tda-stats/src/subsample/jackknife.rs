//! The variance, over data sets from one population, of a mean over subsamples.

use statrs::distribution::{ContinuousCDF, StudentsT};
use tda_base::sort::Sorter;
use tda_base::{Lists, require};

use crate::interval::normal_margin;
use crate::order::mean;
use crate::{Confidence, Design, Error, Interval, Replacement, Result, Subsamples};

/// With fewer subsamples than this, not even their own spread is known.
pub(crate) const FEWEST_SUBSAMPLES: usize = 10;
/// Past this many degrees of freedom, Student's law is the normal one for any purpose.
const MOST_FREEDOM: f64 = 1e4;
/// The standard errors that an interval adds to a noisy variance. Student's law would widen it far more
/// than coverage needs, for the variance cannot fall below its Monte Carlo part.
const ALLOWANCE: f64 = 0.75;

/// The infinitesimal jackknife for means over subsamples, which are incomplete U-statistics.
///
/// Subsamples of one data set share points, so their mean score does not converge to the
/// population's as their number grows. With centered scores h of mean square s², and cᵢ the sum of
/// h/K over the subsamples that draw on unit i, n of N units in each, the variance of the mean is estimated by
///
/// V = max(0, (N−1)/N · (N/(N−n))² · (Σcᵢ² − n(1−n/N)s²/K)) + s²/K.
///
/// If unit i is drawn with a chance πᵢ of its own, (N/(N−n))² becomes Σπᵢ² / Σπᵢ²(1−πᵢ)². That takes a unit which
/// nearly every subsample holds to sway them as much as the others do.
/// V is s²/K for independent samples, and infinite if a subsample is over half of the data, for
/// then the data hold no two independent subsamples. Time and memory are O(nK) for any N.
///
/// ```
/// use tda_barcode::Barcode;
/// use tda_stats::{Jackknife, Replacement, Sampling, Subsamples};
///
/// // Scores that are means of 20 among the numbers 0 to 999, whose variance is about 1000²/12.
/// let sampling = Sampling::new(1000, 20, Default::default(), Replacement::Without)?;
/// let subsamples = Subsamples::from_parts(sampling, 0, vec![Barcode::new(1, vec![]); 4000], vec![])?;
/// let score = |k| sampling.indices(k).iter().sum::<usize>() as f64 / 20.0;
/// let mean = Jackknife::new(&subsamples)?.mean(&(0..4000).map(score).collect::<Vec<_>>())?;
/// assert!((mean.variance / (1000.0 / 12.0) - 1.0).abs() < 0.15);
/// # Ok::<(), tda_stats::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Jackknife {
    pub(super) count: usize,
    /// The units that some subsample draws on, in order, and the subsamples that hold each.
    pub(super) units: Vec<u32>,
    pub(super) holders: Lists<u32>,
    /// What the products of different subsamples are multiplied by. It is 0 for independent samples.
    pub(super) factor: f64,
    /// Centering makes those products negative by this many Monte Carlo variances when no unit matters.
    pub(super) offset: f64,
    /// The number of units in all.
    all: f64,
}

/// A mean score over subsamples, as an estimate of the population's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mean {
    /// The mean over the subsamples.
    pub estimate: f64,
    /// Its variance over data sets and draws of subsamples.
    pub variance: f64,
    /// The part of the variance that more subsamples would remove, s²/K.
    pub monte_carlo_variance: f64,
    /// The variance of `variance` itself, for which intervals and tests make allowance.
    pub variance_noise: f64,
}

impl Jackknife {
    /// Redraws the indices of the subsamples, of which there must be at least 10.
    ///
    /// Time and memory are O(nK), so keep it for all the scores of one run. See the [type](Self) for an example.
    pub fn new(subsamples: &Subsamples) -> Result<Self> {
        let count = subsamples.count();
        Error::require_count("subsamples", count, FEWEST_SUBSAMPLES)?;
        let Some(design) = subsamples.design().filter(|design| design.is_small()) else {
            let factor = if subsamples.design().is_some() { f64::INFINITY } else { 0.0 };
            let holders = Lists::group(0, std::iter::empty());
            return Ok(Self { count, units: Vec::new(), holders, factor, offset: 0.0, all: 1.0 });
        };
        let draws = count.saturating_mul(design.sampling().size());
        let expected = "at most 2^30: lower one of them";
        require(draws <= 1 << 30, "size times count", draws as f64, expected)?;
        let mut drawn = Vec::with_capacity(draws);
        for (subsample, replicate) in (0..).zip(subsamples.replicates()) {
            drawn.extend(design.sets(replicate).into_iter().map(|unit| (unit as u32, subsample)));
        }
        let (factor, offset) = weights(design, &drawn, count);
        let factor = factor / (1.0 - design.units().missed_variance());
        let all = design.units().sets();
        let units =
            if all > drawn.len() { renumber(&mut drawn) } else { (0..all as u32).collect() };
        let holders = Lists::group(units.len(), drawn.iter().map(|&(unit, k)| (unit as usize, k)));
        Ok(Self { count, units, holders, factor, offset, all: all as f64 })
    }

    /// The mean of one finite score a subsample.
    ///
    /// ```
    /// use tda_barcode::Barcode;
    /// use tda_stats::{Jackknife, Subsamples};
    ///
    /// let jackknife = Jackknife::new(&Subsamples::independent(vec![Barcode::new(1, vec![]); 16])?)?;
    /// let mean = jackknife.mean(&[0.0, 2.0].repeat(8))?;
    /// assert_eq!((mean.estimate, mean.variance), (1.0, 1.0 / 16.0));
    /// # Ok::<(), tda_stats::Error>(())
    /// ```
    pub fn mean(&self, scores: &[f64]) -> Result<Mean> {
        Ok(self.means(&[scores])?[0])
    }

    /// The means of several scores, which is faster than taking each alone.
    ///
    /// Each of the `columns` has one finite score a subsample.
    ///
    /// ```
    /// use tda_barcode::Barcode;
    /// use tda_stats::{Jackknife, Subsamples};
    ///
    /// let jackknife = Jackknife::new(&Subsamples::independent(vec![Barcode::new(1, vec![]); 16])?)?;
    /// let means = jackknife.means(&[[1.0; 16], [3.0; 16]])?;
    /// assert_eq!([means[0].estimate, means[1].estimate], [1.0, 3.0]);
    /// # Ok::<(), tda_stats::Error>(())
    /// ```
    pub fn means(&self, columns: &[impl AsRef<[f64]>]) -> Result<Vec<Mean>> {
        let mut means = Vec::with_capacity(columns.len());
        for columns in columns.chunks(LANES) {
            let mut centers = [0.0; LANES];
            let mut rows = vec![[0.0; LANES]; self.count];
            for (lane, column) in columns.iter().map(AsRef::as_ref).enumerate() {
                let counts = "counts of subsamples and of scores";
                Error::require_equal(counts, self.count as f64, column.len() as f64)?;
                let center = mean(column);
                require(center.is_finite(), "mean score", center, "finite")?;
                centers[lane] = center;
                for (row, score) in rows.iter_mut().zip(column) {
                    row[lane] = (score - center) / self.count as f64;
                }
            }
            let [sums, squares] = self.cross_terms(&rows);
            means.extend((0..columns.len()).map(|lane| {
                let monte_carlo = rows.iter().map(|row| row[lane] * row[lane]).sum();
                self.assemble(centers[lane], monte_carlo, sums[lane], squares[lane])
            }));
        }
        Ok(means)
    }

    /// The sum, and sum of squares, of uᵢ: cᵢ² less each subsample's product with itself.
    fn cross_terms(&self, rows: &[[f64; LANES]]) -> [[f64; LANES]; 2] {
        tda_base::simd::dispatch(
            #[inline(always)]
            || {
                let (mut sums, mut squares) = ([0.0; LANES], [0.0; LANES]);
                for unit in 0..self.units.len() {
                    let (mut influence, mut half) = ([0.0; LANES], [0.0; LANES]);
                    for &subsample in self.holders.of(unit) {
                        let row = &rows[subsample as usize];
                        for lane in 0..LANES {
                            half[lane] += influence[lane] * row[lane];
                            influence[lane] += row[lane];
                        }
                    }
                    for lane in 0..LANES {
                        sums[lane] += 2.0 * half[lane];
                        squares[lane] += 4.0 * half[lane] * half[lane];
                    }
                }
                [sums, squares]
            },
        )
    }

    fn assemble(&self, estimate: f64, monte_carlo: f64, sum: f64, squares: f64) -> Mean {
        let mut variance = monte_carlo;
        let mut noise = 2.0 * monte_carlo * monte_carlo / (self.count - 1) as f64;
        if self.factor.is_finite() {
            variance += self.factor * (sum + self.offset * monte_carlo).max(0.0);
            noise += self.factor.powi(2) * (squares - sum * sum / self.all).max(0.0);
        } else {
            variance = f64::INFINITY;
        }
        Mean { estimate, variance, monte_carlo_variance: monte_carlo, variance_noise: noise }
    }
}

/// Scores that share one pass over the points.
const LANES: usize = 8;

/// The jackknife's factor and offset, from how often the `count` subsamples drew units of each size.
fn weights(design: &Design, drawn: &[(u32, u32)], count: usize) -> (f64, f64) {
    let sizes = design.units().sizes();
    let ends =
        sizes.iter().scan(0, |end, &(_, units)| Some(std::mem::replace(end, *end + units) + units));
    let (ends, mut hits): (Vec<usize>, _) = (ends.collect(), vec![0_u32; sizes.len()]);
    drawn
        .iter()
        .for_each(|&(unit, _)| hits[ends.partition_point(|&end| end <= unit as usize)] += 1);
    let (mut overlap, mut seen) = (0.0, 0.0);
    for (&(_, units), hits) in sizes.iter().zip(hits) {
        let chance = f64::from(hits) / (count * units) as f64;
        overlap += units as f64 * chance * chance;
        seen += units as f64 * (chance * (1.0 - chance)).powi(2);
    }
    match design.sampling().replacement() {
        Replacement::With => (1.0, overlap / design.sampling().size() as f64),
        Replacement::Without => {
            ((1.0 - 1.0 / design.units().sets() as f64) * overlap / seen, overlap)
        }
    }
}

/// Numbers the distinct units from 0, and returns their old numbers.
fn renumber(drawn: &mut [(u32, u32)]) -> Vec<u32> {
    Sorter::default().sort(drawn, |&(unit, _)| f64::from(unit));
    let runs = drawn.chunk_by_mut(|a, b| a.0 == b.0).zip(0..);
    let renumbered = |(run, number): (&mut [(u32, u32)], u32)| {
        let unit = run[0].0;
        run.iter_mut().for_each(|entry| entry.0 = number);
        unit
    };
    runs.map(renumbered).collect()
}

impl Mean {
    /// The interval for the population's mean score, with the variance raised by three quarters of
    /// its own standard error.
    ///
    /// ```
    /// let mean = tda_stats::Mean { estimate: 5.0, variance: 1.0, monte_carlo_variance: 1.0, variance_noise: 0.0 };
    /// assert!((mean.interval(Default::default()).high - 6.96).abs() < 1e-3);
    /// ```
    pub fn interval(&self, confidence: Confidence) -> Interval {
        let margin = self.margin(confidence);
        let estimate = self.estimate;
        Interval { estimate, low: estimate - margin, high: estimate + margin }
    }

    pub(crate) fn margin(&self, confidence: Confidence) -> f64 {
        normal_margin(confidence) * (self.variance + ALLOWANCE * self.variance_noise.sqrt()).sqrt()
    }

    /// The difference from an independent mean.
    pub(crate) fn minus(&self, other: &Self) -> Self {
        Self {
            estimate: self.estimate - other.estimate,
            variance: self.variance + other.variance,
            monte_carlo_variance: self.monte_carlo_variance + other.monte_carlo_variance,
            variance_noise: self.variance_noise + other.variance_noise,
        }
    }

    /// How many standard errors the estimate lies above `value`.
    pub(crate) fn z(&self, value: f64) -> f64 {
        if self.estimate == value { 0.0 } else { (self.estimate - value) / self.variance.sqrt() }
    }

    /// The chance of lying more than `z` standard errors above the population's mean, by
    /// Student's law with Satterthwaite's degrees of freedom.
    pub(crate) fn tail(&self, z: f64) -> f64 {
        // `min` also takes care of 0/0, where the variance is zero and any law will do.
        let freedom = (2.0 * self.variance.powi(2) / self.variance_noise).min(MOST_FREEDOM);
        StudentsT::new(0.0, 1.0, freedom.max(2.0)).expect("the freedom is positive").sf(z)
    }
}
