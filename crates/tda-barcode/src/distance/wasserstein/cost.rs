//! The cost of moving a bar, in units of a scale that keeps it within floating-point range.

use crate::Bar;
use crate::distance::lanes::{Lanes, WIDTH, lanes, max};
use crate::float::power;

/// The norm in which two bars, as points (birth, death), are compared.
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
        let (births, deaths) = ((x.birth() - y.birth()).abs(), (x.death() - y.death()).abs());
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

/// Distance in units of a scale, to the power of the order.
#[derive(Clone, Copy)]
pub(super) struct Cost {
    ground: Ground,
    order: f64,
    per_unit: f64,
}

impl Cost {
    /// No bar pays more than this to reach the diagonal, so that a huge death cannot swamp the
    /// other costs. A matching that is best with the cap and never pays it is best without.
    pub(super) const CAP: f64 = 4.0;

    pub(super) fn new(ground: Ground, order: f64, scale: f64) -> Self {
        Self { ground, order, per_unit: scale.clamp(f64::MIN_POSITIVE, f64::MAX).recip() }
    }

    #[inline(always)]
    pub(super) fn of(&self, distance: f64) -> f64 {
        power(distance * self.per_unit, self.order)
    }

    #[inline(always)]
    pub(super) fn uncapped_exit(&self, bar: Bar) -> f64 {
        self.of(self.ground.to_diagonal(bar))
    }

    /// The cost of going to the diagonal.
    #[inline(always)]
    pub(super) fn exit(&self, bar: Bar) -> f64 {
        self.uncapped_exit(bar).min(Self::CAP)
    }

    #[inline(always)]
    pub(super) fn between(&self, x: Bar, y: Bar) -> f64 {
        self.of(self.ground.between(x, y))
    }

    /// The costs of moves by the given absolute differences in birth and in death.
    #[inline(always)]
    pub(super) fn moves(&self, x: Lanes, y: Lanes) -> Lanes {
        let unit = self.per_unit;
        let base = match self.ground {
            Ground::Infinity => lanes(|l| max(x[l], y[l]) * unit),
            Ground::One => lanes(|l| (x[l] + y[l]) * unit),
            Ground::Two => {
                let squares =
                    lanes(|l| (x[l] * unit) * (x[l] * unit) + (y[l] * unit) * (y[l] * unit));
                if self.order == 2.0 {
                    return squares;
                }
                lanes(|l| squares[l].sqrt())
            }
        };
        match self.order {
            1.0 => base,
            2.0 => lanes(|l| base[l] * base[l]),
            order => powers(base, order),
        }
    }
}

#[inline(never)]
fn powers(mut base: Lanes, order: f64) -> Lanes {
    let mut exponent = order as u32;
    if f64::from(exponent) != order {
        return base.map(|x| x.powf(order));
    }
    let mut result = [1.0; WIDTH];
    while exponent > 0 {
        if exponent % 2 == 1 {
            result = lanes(|l| result[l] * base[l]);
        }
        (base, exponent) = (lanes(|l| base[l] * base[l]), exponent / 2);
    }
    result
}
