//! The check of a numeric parameter, and its one error.

use std::fmt;

use crate::Number;

/// A number outside the range in which it has a meaning. Each crate's error wraps it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct InvalidParameter {
    /// What the number is, as a noun with no article.
    pub name: &'static str,
    /// The number given.
    pub value: f64,
    /// What it must be.
    pub expected: &'static str,
}

impl fmt::Display for InvalidParameter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { name, value, expected } = *self;
        write!(f, "the {name} is {}, but must be {expected}", Number(value))
    }
}

impl std::error::Error for InvalidParameter {}

type Checked = Result<(), InvalidParameter>;

/// Refuses the parameter `name` unless it is `valid`. Write the condition so that NaN fails it.
///
/// ```
/// let message = |x| tda_base::require(x == 2.0, "order", x, "2").unwrap_err().to_string();
/// assert_eq!(message(1.0), "the order is 1, but must be 2");
/// assert_eq!(message(-1e300), "the order is -1e300, but must be 2");
/// assert_eq!(message(2.5e-9), "the order is 2.5e-9, but must be 2");
/// assert_eq!(message(f64::NAN), "the order is NaN, but must be 2");
/// ```
pub fn require(valid: bool, name: &'static str, value: f64, expected: &'static str) -> Checked {
    if valid { Ok(()) } else { Err(InvalidParameter { name, value, expected }) }
}

/// [Requires](require) a finite number above 0.
///
/// ```
/// assert!(tda_base::require_positive("radius", 0.0).is_err());
/// ```
pub fn require_positive(name: &'static str, value: f64) -> Checked {
    require(value > 0.0 && value.is_finite(), name, value, "finite and above 0")
}

/// [Requires](require) a finite number that is at least 0.
///
/// ```
/// assert!(tda_base::require_non_negative("tolerance", 0.0).is_ok());
/// ```
pub fn require_non_negative(name: &'static str, value: f64) -> Checked {
    require(value >= 0.0 && value.is_finite(), name, value, "finite and at least 0")
}

/// [Requires](require) a number from 0 to 1, these included.
///
/// ```
/// assert!(tda_base::require_share("mass", f64::NAN).is_err());
/// ```
pub fn require_share(name: &'static str, value: f64) -> Checked {
    require((0.0..=1.0).contains(&value), name, value, "from 0 to 1")
}
