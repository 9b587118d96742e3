//! The field of coefficients.

use std::fmt;

use crate::{Error, Result};

/// A prime p below 2³¹, with the arithmetic of the field Z/p on the numbers `0..p`.
///
/// ```
/// use tda_persist::Prime;
///
/// let p = Prime::new(7)?;
/// assert_eq!((p.reduce(-1), p.add(4, 5), p.mul(3, p.inverse(3))), (6, 2, 1));
/// assert!(Prime::new(9).is_err());
/// # Ok::<(), tda_persist::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Prime(u32);

impl Prime {
    /// The default, for which signs do not matter.
    pub const TWO: Self = Self(2);

    /// Checks that `modulus` is a prime below 2³¹.
    pub fn new(modulus: u64) -> Result<Self> {
        let prime = (2..1 << 31).contains(&modulus)
            && (2..=modulus.isqrt()).all(|divisor| !modulus.is_multiple_of(divisor));
        if prime { Ok(Self(modulus as u32)) } else { Err(Error::InvalidModulus(modulus)) }
    }

    /// The prime itself.
    #[inline]
    pub fn get(self) -> u32 {
        self.0
    }

    /// The element that an integer stands for.
    #[inline]
    pub fn reduce(self, integer: i32) -> u32 {
        match integer {
            1 => 1,
            -1 => self.0 - 1,
            _ => integer.rem_euclid(self.0 as i32) as u32,
        }
    }

    /// The sum of two elements.
    #[inline]
    pub fn add(self, a: u32, b: u32) -> u32 {
        let sum = a + b;
        sum.min(sum.wrapping_sub(self.0))
    }

    /// The negative of an element.
    #[inline]
    pub fn neg(self, a: u32) -> u32 {
        if a == 0 { 0 } else { self.0 - a }
    }

    /// The product of two elements.
    #[inline]
    pub fn mul(self, a: u32, b: u32) -> u32 {
        // Nearly every coefficient is ±1, which needs no division.
        match b {
            1 => a,
            _ if b == self.0 - 1 => self.neg(a),
            _ => (u64::from(a) * u64::from(b) % u64::from(self.0)) as u32,
        }
    }

    /// The inverse of a non-zero element, by Fermat's little theorem.
    #[inline]
    pub fn inverse(self, a: u32) -> u32 {
        if a == 1 || a == self.0 - 1 {
            return a;
        }
        (0..31).rev().fold(1, |power, bit| {
            let square = self.mul(power, power);
            if ((self.0 - 2) >> bit) & 1 == 1 { self.mul(square, a) } else { square }
        })
    }
}

impl Default for Prime {
    fn default() -> Self {
        Self::TWO
    }
}

impl fmt::Display for Prime {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
