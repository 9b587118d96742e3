//! The number of holes, with no threshold to choose.

mod bridges;
mod levels;

use statrs::distribution::{ContinuousCDF, Normal};

use crate::interval::normal_margin;
use crate::order::indicator;
use crate::{Confidence, Interval, Jackknife, Mean, Result, Sampling, Subsamples};
pub use levels::Cut;
use levels::Level;

/// The agreement that noise reaches in the population: 1/e if its bars were Poisson, and in practice
/// more, because long bars take up room and so repel each other.
const NOISE_AGREEMENT: f64 = 0.6;
/// A count needs this agreement however sure the jackknife is, which cannot see repeated or
/// dependent points.
const LEAST_AGREEMENT: f64 = 0.8;
/// The agreement from which a count that fell short still casts doubt.
const DOUBTFUL_AGREEMENT: f64 = 0.7;
/// Subsamples are worth at most this many independent ones for each disjoint block of the data.
const MOST_PER_BLOCK: f64 = 8.0;
/// Smaller subsamples miss even a clean circle too often for "no hole" to mean anything.
const SMALLEST_TELLING_SIZE: usize = 20;

/// How many holes the population has, and how sure that is. See [`count_holes`].
#[derive(Clone, Debug, PartialEq)]
pub struct HoleCount {
    /// The number of holes that the data establish. In degree 0 it is one less than that of clusters.
    pub count: usize,
    /// Whether the data settle the count.
    pub verdict: Verdict,
    /// The evidence for the count, unless it is 0.
    pub support: Option<Candidate>,
    /// Of the larger counts, the one on which most subsamples agree, if there are bars enough for any.
    pub rival: Option<Candidate>,
    /// Stable bars that are not holes, because they only bridge gaps between separate parts of the data.
    pub bridges: usize,
}

/// Whether the data settle the number of holes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// No larger count comes near. Holes with bars as short as the noise's can still be hidden.
    Clear,
    /// The count is only a lower bound: the data are too few to tell whether there are more holes.
    TooFewToTell,
}

/// A number of holes, and how many subsamples show just so many.
#[derive(Clone, Debug, PartialEq)]
pub struct Candidate {
    /// The number of holes.
    pub count: usize,
    /// What parts these bars best from the rest.
    pub cut: Cut,
    /// The share of subsamples that agree, with its interval for subsamples of the population.
    pub agreement: Interval,
    /// The p-value of the hypothesis that the population's agreement is no more than that of noise.
    pub p_value: f64,
    /// The shares of subsamples with 0, 1, 2, ... bars above the cut, bridges included.
    pub shares: Vec<f64>,
}

/// Counts the holes of the population from its subsamples, in any units and with no threshold.
///
/// The number of *noise* bars above any cut varies from one subsample to the next, much as a Poisson
/// count does, whatever the dimension, density or tails. So no cut makes many more than half of the
/// subsamples agree on a number other than 0. Holes are there every time. The count is the largest m
/// for which some [`Cut`] leaves exactly m bars in at least 80% of the subsamples, and in significantly
/// more than 60% of the population's, by a one-sided test at `confidence` with the [`Jackknife`]'s variance.
///
/// A stable bar is left out as a *bridge* if its birth is fixed by a gap in the data, not by the spacing
/// of the sample, and its death is under 3^(1/degree) times its birth. Such are the loop through four
/// clusters, or across the mouth of a C. That step needs the [`merges`](Subsamples::merges).
///
/// The cost is that of sorting the bars.
///
/// ```
/// use tda_barcode::Barcode;
/// use tda_stats::{Subsamples, Verdict, count_holes};
///
/// // Two long bars every time, and up to three short ones.
/// let barcode = |k: usize| Barcode::from_pairs(1, [(1.0, 9.0), (1.0, 6.0)].into_iter().chain(vec![(1.0, 2.0); k % 4]));
/// let subsamples = Subsamples::independent((0..100).map(barcode).collect::<Result<_, _>>()?)?;
/// let holes = count_holes(&subsamples, Default::default())?;
/// assert_eq!((holes.count, holes.verdict), (2, Verdict::Clear));
/// # Ok::<(), tda_stats::Error>(())
/// ```
pub fn count_holes(subsamples: &Subsamples, confidence: Confidence) -> Result<HoleCount> {
    let judge = Judge::new(subsamples, confidence)?;
    let mut levels = levels::best_levels(subsamples);
    levels.sort_by(|a, b| b.agreement.total_cmp(&a.agreement));
    let (mut support, mut rivals, mut bridges) = (None::<Candidate>, Vec::new(), 0);
    for level in &levels {
        let best = support.as_ref().map_or(0, |support| support.count);
        let has_rival = rivals.iter().any(|rival: &Candidate| rival.count > best);
        if has_rival && level.agreement < LEAST_AGREEMENT {
            break;
        }
        // Only bars that are there nearly every time have a birth to speak of.
        let is_stable = level.agreement >= DOUBTFUL_AGREEMENT;
        let bridged = if is_stable { bridges::count(subsamples, level) } else { bridges };
        bridges = bridges.max(bridged);
        if level.bars > best + bridged {
            let candidate = judge.candidate(level, level.bars - bridged)?;
            if level.agreement >= LEAST_AGREEMENT && candidate.p_value <= confidence.alpha() {
                support = Some(candidate);
            } else {
                rivals.push(candidate);
            }
        }
    }
    let count = support.as_ref().map_or(0, |support| support.count);
    let rival = rivals.into_iter().find(|rival| rival.count > count);
    let is_doubtful = rival.as_ref().is_some_and(|r| r.agreement.estimate >= DOUBTFUL_AGREEMENT);
    let is_blind = |s: &Sampling| s.size() < SMALLEST_TELLING_SIZE || !s.is_small();
    let is_clear = !is_doubtful && !subsamples.sampling().is_some_and(is_blind);
    let verdict = if is_clear { Verdict::Clear } else { Verdict::TooFewToTell };
    Ok(HoleCount { count, verdict, support, rival, bridges })
}

/// Puts the population's uncertainty on a level's agreement.
struct Judge<'a> {
    subsamples: &'a Subsamples,
    jackknife: Jackknife,
    confidence: Confidence,
}

impl<'a> Judge<'a> {
    fn new(subsamples: &'a Subsamples, confidence: Confidence) -> Result<Self> {
        Ok(Self { subsamples, jackknife: Jackknife::new(subsamples)?, confidence })
    }

    fn candidate(&self, level: &Level, count: usize) -> Result<Candidate> {
        let barcodes = self.subsamples.barcodes().iter();
        let above: Vec<usize> = barcodes.map(|barcode| level.cut.bars(barcode).count()).collect();
        let mut tallies = vec![0_u32; above.iter().max().map_or(0, |most| most + 1)];
        above.iter().for_each(|&bars| tallies[bars] += 1);
        let shares = tallies.iter().map(|&tally| f64::from(tally) / above.len() as f64).collect();
        let agrees: Vec<f64> = above.iter().map(|&bars| indicator(bars == level.bars)).collect();
        let mean = self.jackknife.mean(&agrees)?;
        let (share, trials) = (mean.estimate, self.effective_count(&mean));
        let z = (share - NOISE_AGREEMENT)
            * (trials / (NOISE_AGREEMENT * (1.0 - NOISE_AGREEMENT))).sqrt();
        let p_value = Normal::standard().sf(z);
        let agreement = wilson(share, trials, normal_margin(self.confidence));
        Ok(Candidate { count, cut: level.cut, agreement, p_value, shares })
    }

    /// How many independent subsamples would give a share this variance. It is at least the number of
    /// disjoint blocks (Hoeffding's bound), and unanimity, which has no variance, gets the cap.
    fn effective_count(&self, mean: &Mean) -> f64 {
        let count = self.subsamples.count() as f64;
        let Some(sampling) = self.subsamples.sampling() else { return count };
        let blocks = (sampling.points() as f64 / sampling.size() as f64).min(count);
        if !sampling.is_small() {
            return blocks;
        }
        let trials = mean.estimate * (1.0 - mean.estimate) / mean.variance;
        trials.min(MOST_PER_BLOCK * blocks).min(count).max(blocks)
    }
}

/// Wilson's score interval for a share.
fn wilson(share: f64, trials: f64, z: f64) -> Interval {
    let pull = z * z / trials;
    let center = (share + pull / 2.0) / (1.0 + pull);
    let margin = (pull * share * (1.0 - share) + pull * pull / 4.0).sqrt() / (1.0 + pull);
    let (low, high) = ((center - margin).clamp(0.0, share), (center + margin).clamp(share, 1.0));
    Interval { estimate: share, low, high }
}
