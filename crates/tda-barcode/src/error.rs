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
