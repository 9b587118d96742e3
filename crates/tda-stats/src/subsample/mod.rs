//! The distribution of the barcodes of random subsamples.

mod jackknife;
mod projection;
mod sampling;

use std::ops::Range;

use rand::seq::index;
use rayon::prelude::*;
use tda_barcode::Barcode;
use tda_base::{Progress, require};

use crate::pool::{Lease, Pool};
use crate::{Error, Result};
pub use jackknife::{Jackknife, Mean};
pub use sampling::Sampling;

pub(crate) use projection::length;

/// The most subsamples of one run. Their barcodes alone would fill tens of gigabytes.
const MOST_SUBSAMPLES: usize = 100_000_000;

/// The barcodes, in one degree, of random subsamples of one data set: the empirical approximation
/// to the distribution Φ of Blumberg et al. (Definition 5.1).
///
/// Bars are cut at the threshold, and degree 0 is reduced.
#[derive(Clone, Debug, PartialEq)]
pub struct Subsamples {
    sampling: Option<Sampling>,
    first: usize,
    barcodes: Vec<Barcode>,
    merges: Vec<Vec<f64>>,
}

impl Subsamples {
    /// Draws the subsamples numbered `replicates` and finds their barcodes (Algorithm 7.2).
    ///
    /// `barcodes` turns a subsample's indices into its barcodes of degree 0 up to the one wanted,
    /// which comes last. It may use the indices as points or as landmarks (section 8.3). It runs in
    /// parallel, reusing a `workspace` within each thread, and the result does not depend on threads.
    ///
    /// ```
    /// use tda_barcode::Barcode;
    /// use tda_stats::{Error, Replacement, Sampling, Subsamples};
    ///
    /// // Degree 0 of the points 0, 1, 2, ... on a line: one bar for each gap.
    /// let gaps = |_: &mut (), indices: &[usize]| {
    ///     let mut points = indices.to_vec();
    ///     points.sort_unstable();
    ///     let gaps = points.windows(2).map(|pair| (0.0, (pair[1] - pair[0]) as f64));
    ///     Ok::<_, Error>(vec![Barcode::from_pairs(0, gaps.chain([(0.0, f64::INFINITY)]))?])
    /// };
    /// let sampling = Sampling::new(100, 10, Default::default(), Replacement::Without)?;
    /// let subsamples = Subsamples::compute(sampling, 0..50, &Default::default(), || (), gaps)?;
    /// assert!(subsamples.barcodes().iter().all(|barcode| barcode.len() == 9));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn compute<W: Send, E: From<Error> + Send>(
        sampling: Sampling,
        replicates: Range<usize>,
        progress: &Progress,
        workspace: impl Fn() -> W + Sync,
        barcodes: impl Fn(&mut W, &[usize]) -> Result<Vec<Barcode>, E> + Sync,
    ) -> Result<Self, E> {
        let first = replicates.start;
        let run = |workspace: &mut W, replicate| barcodes(workspace, &sampling.indices(replicate));
        let subsamples = Self::simulate(replicates, progress, workspace, run)?;
        Ok(Self { sampling: Some(sampling), first, ..subsamples })
    }

    /// Like [`compute`](Self::compute), for independent samples straight from a population
    /// (Algorithm 7.1). `barcodes` gets the sample's number, and draws the sample itself.
    pub fn simulate<W: Send, E: From<Error> + Send>(
        replicates: Range<usize>,
        progress: &Progress,
        workspace: impl Fn() -> W + Sync,
        barcodes: impl Fn(&mut W, usize) -> Result<Vec<Barcode>, E> + Sync,
    ) -> Result<Self, E> {
        let (first, count) = (replicates.start, replicates.len());
        let expected = "at most 100 million";
        require(count <= MOST_SUBSAMPLES, "count of subsamples", count as f64, expected)
            .map_err(Error::from)?;
        let task = progress.task("subsamples", count);
        let pool = Pool::default();
        let run = |lease: &mut Lease<'_, W>, replicate| {
            let barcodes = barcodes(lease.get(&workspace), replicate)?;
            task.advance(1).map_err(Error::from)?;
            Ok(summarize(barcodes)?)
        };
        let samples = replicates.into_par_iter().map_init(|| pool.lease(), run);
        let (barcodes, merges): (Vec<_>, Vec<_>) = samples.collect::<Result<_, E>>()?;
        Ok(Self::checked(None, first, barcodes, merges)?)
    }

    /// Like [`compute`](Self::compute), for at most `most` subsamples that share no point, and so
    /// are independent samples from the population.
    pub fn blocks<W: Send, E: From<Error> + Send>(
        sampling: Sampling,
        most: usize,
        progress: &Progress,
        workspace: impl Fn() -> W + Sync,
        barcodes: impl Fn(&mut W, &[usize]) -> Result<Vec<Barcode>, E> + Sync,
    ) -> Result<Self, E> {
        let (points, size) = (sampling.points(), sampling.size());
        let count = most.min(points / size);
        let mut rng = sampling.seed().stream("blocks", 0);
        let order = index::sample(&mut rng, points, count * size).into_vec();
        let run = |workspace: &mut W, block| barcodes(workspace, &order[block * size..][..size]);
        Self::simulate(0..count, progress, workspace, run)
    }

    /// Puts together what was stored. `barcodes[0]` is that of subsample number `first`.
    ///
    /// `merges` is as [`merges`](Self::merges) gave it, or empty if it was not kept.
    pub fn from_parts(
        sampling: Sampling,
        first: usize,
        barcodes: Vec<Barcode>,
        merges: Vec<Vec<f64>>,
    ) -> Result<Self> {
        Self::checked(Some(sampling), first, barcodes, merges)
    }

    /// Takes the barcodes of samples that share no points, such as one a subject, and cuts each at
    /// its threshold.
    pub fn independent(barcodes: Vec<Barcode>) -> Result<Self> {
        Self::checked(None, 0, barcodes.into_iter().map(cut).collect(), Vec::new())
    }

    fn checked(
        sampling: Option<Sampling>,
        first: usize,
        barcodes: Vec<Barcode>,
        mut merges: Vec<Vec<f64>>,
    ) -> Result<Self> {
        let fits = first.checked_add(barcodes.len()).is_some();
        require(fits, "first subsample's number", first as f64, "less than 2^64")?;
        if merges.is_empty() {
            merges.resize(barcodes.len(), Vec::new());
        }
        let counts = "counts of barcodes and of lists of merges";
        Error::require_equal(counts, barcodes.len() as f64, merges.len() as f64)?;
        for &merge in merges.iter().flatten() {
            require(!merge.is_nan(), "scale of a merge", merge, "a number")?;
        }
        let subsamples = Self { sampling, first, barcodes, merges };
        for barcode in &subsamples.barcodes {
            let degree = subsamples.degree() as f64;
            Error::require_equal("degrees of the barcodes", degree, barcode.degree() as f64)?;
            let threshold = subsamples.threshold();
            Error::require_equal("thresholds of the barcodes", threshold, barcode.threshold())?;
        }
        Ok(subsamples)
    }

    /// How the subsamples were drawn, or `None` if they are independent.
    pub fn sampling(&self) -> Option<&Sampling> {
        self.sampling.as_ref()
    }

    /// The numbers of the subsamples held.
    pub fn replicates(&self) -> Range<usize> {
        self.first..self.first + self.count()
    }

    /// The number of subsamples, K.
    pub fn count(&self) -> usize {
        self.barcodes.len()
    }

    /// One barcode a subsample, in order.
    pub fn barcodes(&self) -> &[Barcode] {
        &self.barcodes
    }

    /// For each subsample, the scales at which its components merge: the 1st, 2nd, 3rd, 4th, 6th,
    /// 8th, 12th, 16th, ... largest deaths in degree 0. They tell the hole count how finely the
    /// subsample covers the data.
    pub fn merges(&self) -> &[Vec<f64>] {
        &self.merges
    }

    /// The homology degree.
    pub fn degree(&self) -> usize {
        self.barcodes.first().map_or(0, Barcode::degree)
    }

    /// Where the bars were cut, or infinity.
    pub fn threshold(&self) -> f64 {
        self.barcodes.first().map_or(f64::INFINITY, Barcode::threshold)
    }

    /// Refuses to compare with subsamples of another degree, threshold, size or way of drawing, which
    /// would differ for that reason alone.
    pub fn check_comparable(&self, other: &Self) -> Result<()> {
        Error::require_count("subsamples", self.count().min(other.count()), 2)?;
        Error::require_equal("two degrees", self.degree() as f64, other.degree() as f64)?;
        Error::require_equal("two thresholds", self.threshold(), other.threshold())?;
        let (Some(a), Some(b)) = (self.sampling(), other.sampling()) else { return Ok(()) };
        if a.replacement() != b.replacement() {
            let reason = "only one side was drawn with replacement: draw both in the same way";
            return Err(Error::NotApplicable { reason });
        }
        Error::require_equal("two subsample sizes", a.size() as f64, b.size() as f64)
    }

    /// Multiplies every length by `factor`: 0.5 turns diameters into radii.
    pub fn scaled(&self, factor: f64) -> Result<Self> {
        let barcodes = self.barcodes.iter().map(|barcode| barcode.scaled(factor));
        let scale = |merges: &Vec<f64>| merges.iter().map(|merge| merge * factor).collect();
        Ok(Self {
            barcodes: barcodes.collect::<Result<_, _>>()?,
            merges: self.merges.iter().map(scale).collect(),
            ..*self
        })
    }
}

/// The ranks, from 1 for the largest, of the merges that are kept.
pub(crate) fn merge_ranks() -> impl Iterator<Item = usize> {
    std::iter::once(1).chain((0..30).flat_map(|power| [2 << power, 3 << power]))
}

/// Keeps the last of a subsample's barcodes, and a sketch of the first.
fn summarize(mut barcodes: Vec<Barcode>) -> Result<(Barcode, Vec<f64>)> {
    let mut deaths = Vec::new();
    if let Some(components) = barcodes.first().filter(|barcode| barcode.degree() == 0) {
        deaths.extend(components.bars().iter().map(|bar| bar.death().min(components.threshold())));
        deaths.sort_unstable_by(|a, b| b.total_cmp(a));
    }
    // The component that never dies sits at place 0.
    let merges = merge_ranks().map_while(|rank| deaths.get(rank).copied()).collect();
    let last = barcodes.pop().ok_or(Error::TooFew { what: "barcodes", found: 0, needed: 1 })?;
    Ok((cut(last.reduced()), merges))
}

fn cut(barcode: Barcode) -> Barcode {
    let threshold = barcode.threshold();
    let is_cut = barcode.bars().iter().all(|bar| bar.death() <= threshold);
    if is_cut { barcode } else { barcode.truncated(threshold) }
}
