//! The norm in which bars are compared.

use crate::Bar;
use crate::float::max;

/// The norm in which two bars, as points (birth, death), are compared.
///
/// ```
/// use tda_barcode::{Barcode, Ground, Wasserstein};
///
/// let (bar, none) = (Barcode::from_pairs(1, [(0.0, 2.0)])?, Barcode::new(1, vec![]));
/// assert_eq!(Wasserstein::new(1.0, Ground::One)?.distance(&bar, &none), 2.0);
/// assert_eq!(Wasserstein::new(1.0, Ground::Infinity)?.distance(&bar, &none), 1.0);
/// # Ok::<(), tda_barcode::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Ground {
    /// The sum of the two differences. A bar is its length from the diagonal.
    One,
    /// The Euclidean norm. A bar is its length over √2 from the diagonal.
    Two,
    /// The larger of the two differences. A bar is half its length from the diagonal.
    #[default]
    Infinity,
}

impl Ground {
    #[inline]
    pub(super) fn between(self, x: Bar, y: Bar) -> f64 {
        self.norm((x.birth() - y.birth()).abs(), (x.death() - y.death()).abs())
    }

    #[inline(always)]
    pub(super) fn norm(self, births: f64, deaths: f64) -> f64 {
        match self {
            Self::One => births + deaths,
            Self::Two => match births * births + deaths * deaths {
                square if square.is_normal() => square.sqrt(),
                _ => births.hypot(deaths),
            },
            Self::Infinity => max(births, deaths),
        }
    }

    #[inline]
    pub(super) fn to_diagonal(self, bar: Bar) -> f64 {
        bar.half_length()
            * match self {
                Self::One => 2.0,
                Self::Two => std::f64::consts::SQRT_2,
                Self::Infinity => 1.0,
            }
    }
}
