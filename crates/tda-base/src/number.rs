//! How numbers are written, in files and in errors.

use std::fmt;

/// Prints the shortest decimal that reads back as the same `f64`, with an exponent only for very
/// small and very large values. Infinity is `inf`.
///
/// ```
/// use tda_base::Number;
/// let shown = [2.0, 0.1, 1e-300, f64::INFINITY].map(|x| Number(x).to_string());
/// assert_eq!(shown, ["2", "0.1", "1e-300", "inf"]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Number(pub f64);

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.0 == 0.0 || (1e-5..1e16).contains(&self.0.abs()) {
            fmt::Display::fmt(&self.0, f)
        } else {
            fmt::LowerExp::fmt(&self.0, f)
        }
    }
}
