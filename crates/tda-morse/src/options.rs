//! Which diagram to compute.

use tda_base::Progress;
use tda_persist::Prime;

use crate::{Error, Result};

/// Which level sets are followed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Direction {
    /// {f ≤ r} as r rises. Degree 0 finds valleys; on a surface, degree 1 finds peaks.
    #[default]
    Sublevel,
    /// {f ≥ r} as r falls. Degree 0 finds peaks; on a surface, degree 1 finds craters.
    Superlevel,
}

impl Direction {
    /// `sublevel` or `superlevel`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Sublevel => "sublevel",
            Self::Superlevel => "superlevel",
        }
    }

    /// The factor that turns these level sets into sublevel sets.
    ///
    /// ```
    /// assert_eq!(tda_morse::Direction::Superlevel.sign(), -1.0);
    /// ```
    pub fn sign(self) -> f64 {
        match self {
            Self::Sublevel => 1.0,
            Self::Superlevel => -1.0,
        }
    }
}

/// Which diagram of a function to compute.
///
/// ```
/// use tda_morse::{Direction, Options};
///
/// let peaks = Options { direction: Direction::Superlevel, max_degree: 0, ..Options::default() };
/// ```
#[derive(Clone, Debug)]
pub struct Options {
    /// Which level sets are followed. The default is sublevel sets.
    pub direction: Direction,
    /// The highest degree of homology. The default is every degree that the domain can have.
    pub max_degree: usize,
    /// Coefficients are integers modulo this. The default is 2.
    pub modulus: Prime,
    /// Work whose main tables would pass this many bytes is refused. The default is 8 GiB.
    pub max_memory: Option<u64>,
    /// Hears how far the work has come, and can cancel it.
    pub progress: Progress,
}

impl Default for Options {
    fn default() -> Self {
        let tda_persist::Options { modulus, max_memory, progress, .. } = Default::default();
        Self {
            direction: Direction::default(),
            max_degree: usize::MAX,
            modulus,
            max_memory,
            progress,
        }
    }
}

impl Options {
    #[inline]
    pub(crate) fn check_memory(&self, needed_bytes: usize) -> Result<()> {
        match (needed_bytes as u64, self.max_memory) {
            (needed_bytes, Some(limit_bytes)) if needed_bytes > limit_bytes => {
                Err(Error::OutOfMemory { needed_bytes, limit_bytes })
            }
            _ => Ok(()),
        }
    }
}
