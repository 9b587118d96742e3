//! What can go wrong in this crate.

use std::fmt;

/// The result of a fallible operation of this crate.
pub type Result<T> = std::result::Result<T, Error>;

/// Why an input was refused or work was stopped.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Error {
    /// The ends of a bar are NaN or not in increasing order.
    InvalidBar {
        /// The birth given.
        birth: f64,
        /// The death given.
        death: f64,
    },
    /// A number is outside the range in which it has a meaning.
    InvalidParameter {
        /// What the number is.
        name: &'static str,
        /// The number given.
        value: f64,
        /// What it must be.
        expected: &'static str,
    },
    /// A table of results has more entries than the limit, or than memory holds.
    TooLarge {
        /// Its rows.
        rows: usize,
        /// Its columns.
        columns: usize,
    },
    /// A distribution or a mean was asked of no barcodes.
    NoBarcodes,
    /// There is not one weight for each barcode.
    WeightCount {
        /// The number of barcodes.
        barcodes: usize,
        /// The number of weights.
        weights: usize,
    },
    /// A path or a mean was asked between barcodes that are infinitely far apart.
    InfiniteDistance,
    /// A matching was asked of the sliced Wasserstein distance.
    NoMatching,
    /// The progress hook stopped the work.
    Cancelled,
}

impl Error {
    pub(crate) fn require(
        valid: bool,
        name: &'static str,
        value: f64,
        expected: &'static str,
    ) -> Result<()> {
        if valid { Ok(()) } else { Err(Self::InvalidParameter { name, value, expected }) }
    }

    pub(crate) fn require_positive(name: &'static str, value: f64) -> Result<()> {
        Self::require(value > 0.0 && value.is_finite(), name, value, "positive and finite")
    }

    pub(crate) fn require_non_negative(name: &'static str, value: f64) -> Result<()> {
        Self::require(value >= 0.0 && value.is_finite(), name, value, "finite and at least 0")
    }

    pub(crate) fn require_order(order: f64) -> Result<()> {
        Self::require(order >= 1.0 && order.is_finite(), "order", order, "finite and at least 1")
    }
}

/// The most entries in any table: 8 GiB of them.
const MOST_ENTRIES: usize = 1 << 30;

/// A table of zeros, or an error where `vec!` would abort.
pub(crate) fn zeros(rows: usize, columns: usize) -> Result<Vec<f64>> {
    let (len, mut values) = (rows.saturating_mul(columns), Vec::new());
    if len > MOST_ENTRIES || values.try_reserve_exact(len).is_err() {
        return Err(Error::TooLarge { rows, columns });
    }
    values.resize(len, 0.0);
    Ok(values)
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::InvalidBar { birth, death } => {
                write!(f, "[{birth}, {death}) is not a bar: the birth must be less than the death")
            }
            Self::InvalidParameter { name, value, expected } => {
                write!(f, "the {name} is {value}, but must be {expected}")
            }
            Self::TooLarge { rows, columns } => write!(
                f,
                "a table of {rows} by {columns} values is too large to hold: ask for fewer"
            ),
            Self::NoBarcodes => f.write_str("there are no barcodes: give at least one"),
            Self::WeightCount { barcodes, weights } => {
                write!(f, "there are {barcodes} barcodes but {weights} weights: give one for each")
            }
            Self::InfiniteDistance => f.write_str(
                "the barcodes are infinitely far apart, as their infinite bars do not pair up: \
                 cut them at a threshold first",
            ),
            Self::NoMatching => f.write_str(
                "the sliced distance has no matching: use the bottleneck or Wasserstein distance",
            ),
            Self::Cancelled => tda_base::Cancelled.fmt(f),
        }
    }
}

impl std::error::Error for Error {}

impl From<tda_base::Cancelled> for Error {
    fn from(_: tda_base::Cancelled) -> Self {
        Self::Cancelled
    }
}
