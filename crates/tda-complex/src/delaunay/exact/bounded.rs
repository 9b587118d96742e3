//! Floating-point numbers that carry a bound on their error.

use std::ops::{Add, Mul, Sub};

/// Added to error bounds, to cover underflow.
pub(super) const UNDERFLOW: f64 = 1e-290;

/// A rounded value and a bound on its distance from the true one.
#[derive(Clone, Copy)]
pub(super) struct Bounded {
    pub(super) value: f64,
    pub(super) error: f64,
}

impl Bounded {
    #[inline]
    pub(super) fn rounded(value: f64, error: f64) -> Self {
        Self { value, error: error + f64::EPSILON / 2.0 * value.abs() }
    }
}

impl Add for Bounded {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        Self::rounded(self.value + other.value, self.error + other.error)
    }
}

impl Sub for Bounded {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        Self::rounded(self.value - other.value, self.error + other.error)
    }
}

impl Mul for Bounded {
    type Output = Self;
    #[inline]
    fn mul(self, other: Self) -> Self {
        let error = self.value.abs() * other.error + (other.value.abs() + other.error) * self.error;
        Self::rounded(self.value * other.value, error + UNDERFLOW)
    }
}
