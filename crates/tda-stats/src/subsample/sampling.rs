//! The recipe from which each subsample's indices can be redrawn.

use tda_base::require;
use tda_mm::{Measure, Replacement, Seed};

use crate::{Error, Result};

/// The largest subsample. Only draws with replacement could ask for more than the data holds.
const MOST_POINTS: usize = 1 << 28;

/// How subsamples are drawn from a data set: all that is needed to redraw any of them.
///
/// ```
/// use tda_stats::{Replacement, Sampling, Seed};
///
/// let sampling = Sampling::new(1000, 75, Seed(0), Replacement::Without)?;
/// assert_eq!(sampling.indices(3).len(), 75);
/// assert_eq!(sampling.indices(3), sampling.indices(3));
/// # Ok::<(), tda_stats::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sampling {
    points: usize,
    size: usize,
    seed: Seed,
    replacement: Replacement,
}

impl Sampling {
    /// Subsamples of `size` among `points`. Definition 5.1 of Blumberg et al. draws with
    /// `replacement`, but only draws without it are unbiased for the population.
    pub fn new(points: usize, size: usize, seed: Seed, replacement: Replacement) -> Result<Self> {
        Error::require_count("points", points, 1)?;
        if size > points && replacement == Replacement::Without {
            return Err(Error::SizeTooLarge { size, points });
        }
        let valid = (1..=MOST_POINTS).contains(&size);
        require(valid, "subsample size", size as f64, "between 1 and 2^28")?;
        Ok(Self { points, size, seed, replacement })
    }

    /// The number of points in the data, N.
    pub fn points(&self) -> usize {
        self.points
    }

    /// The number of points in a subsample, n.
    pub fn size(&self) -> usize {
        self.size
    }

    /// The seed of all the draws.
    pub fn seed(&self) -> Seed {
        self.seed
    }

    /// Whether a subsample may hold a point twice.
    pub fn replacement(&self) -> Replacement {
        self.replacement
    }

    /// Whether the data hold two disjoint subsamples, without which they say nothing of how
    /// subsamples of the population vary.
    pub(crate) fn is_small(&self) -> bool {
        self.size <= self.points / 2
    }

    /// The points of subsample number `replicate`.
    pub fn indices(&self, replicate: usize) -> Vec<usize> {
        let mut rng = self.seed.stream("subsample", replicate as u64);
        let indices = Measure::uniform(self.points).draw(self.size, self.replacement, &mut rng);
        indices.expect("the size was checked")
    }
}
