//! The evidence for one number of holes.

use statrs::distribution::{ContinuousCDF, Normal};

use super::levels::{Cut, Level};
use crate::interval::normal_margin;
use crate::order::indicator;
use crate::{Confidence, Interval, Jackknife, Mean, Result, Subsamples};

/// The agreement that noise reaches in the population: 1/e if its bars were Poisson, and in practice
/// more, because long bars take up room and so repel each other.
const NOISE_AGREEMENT: f64 = 0.6;
/// Subsamples are worth at most this many independent ones for each disjoint block of the data.
const MOST_PER_BLOCK: f64 = 8.0;

/// A number of holes, and how many subsamples show just so many.
///
/// See [`count_holes`](crate::count_holes) for an example.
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

/// Puts the population's uncertainty on a level's agreement.
pub(super) struct Judge<'a> {
    subsamples: &'a Subsamples,
    jackknife: Jackknife,
    confidence: Confidence,
}

impl<'a> Judge<'a> {
    pub(super) fn new(subsamples: &'a Subsamples, confidence: Confidence) -> Result<Self> {
        Ok(Self { subsamples, jackknife: Jackknife::new(subsamples)?, confidence })
    }

    pub(super) fn candidate(&self, level: &Level, count: usize) -> Result<Candidate> {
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
