//! The parts into which a run of subsamples is cut.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use crate::{Error, Result};

/// One of several parts of a run, written `I/N` with I from 0.
///
/// ```
/// let shard: tda_io::Shard = "1/3".parse()?;
/// assert_eq!((shard, shard.range(10)), (tda_io::Shard::new(1, 3)?, 3..6));
/// # Ok::<(), tda_io::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    index: usize,
    total: usize,
}

impl Shard {
    /// The whole run.
    pub const WHOLE: Self = Self { index: 0, total: 1 };

    /// Part `index` of `total`, where `index < total`.
    pub fn new(index: usize, total: usize) -> Result<Self> {
        if index < total {
            Ok(Self { index, total })
        } else {
            Err(Error::InvalidShard(format!("{index}/{total}")))
        }
    }

    /// Which part this is, from 0.
    pub fn index(self) -> usize {
        self.index
    }

    /// How many parts there are.
    pub fn total(self) -> usize {
        self.total
    }

    /// This part's share of the samples `0..count`. The parts tile them in order.
    pub fn range(self, count: usize) -> Range<usize> {
        let start = |index: usize| (index as u128 * count as u128 / self.total as u128) as usize;
        start(self.index)..start(self.index + 1)
    }
}

impl Default for Shard {
    fn default() -> Self {
        Self::WHOLE
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.total)
    }
}

impl FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let parts =
            text.split_once('/').and_then(|(i, n)| Some((i.parse().ok()?, n.parse().ok()?)));
        let (index, total) = parts.ok_or_else(|| Error::InvalidShard(text.into()))?;
        Self::new(index, total)
    }
}
