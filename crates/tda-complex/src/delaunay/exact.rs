//! Signs and values of polynomials in floating-point coordinates, free of rounding error.
//!
//! A polynomial is written once, over any [`Ring`]. It is tried in `f64` against a crude bound,
//! then with a running bound on its error, and only then in integers as wide as it needs.

use std::array;
use std::ops::{Add, Mul, Sub};

/// Added to error bounds, to cover underflow.
const UNDERFLOW: f64 = 1e-290;

pub(crate) trait Ring:
    Copy + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self>
{
}

impl<T: Copy + Add<Output = T> + Sub<Output = T> + Mul<Output = T>> Ring for T {}

/// A homogeneous polynomial in `K` vectors of `D` coordinates, with at most 2¹² terms.
pub(crate) trait Polynomial<const D: usize, const K: usize> {
    const DEGREE: i32;

    fn at<T: Ring>(vectors: &[[T; D]; K]) -> T;

    /// A number with the sign of the polynomial at the vectors from `origin` to `points`.
    ///
    /// Only for the orientation and in-sphere determinants: the first bound relies on their terms
    /// being rounded under 32 times, and summing to at most the total norm to the `DEGREE`.
    #[inline(always)]
    fn determinant_sign(points: &[[f64; D]; K], origin: &[f64; D]) -> f64 {
        let vectors = differences(points, origin, |x, o| x - o);
        let squares = vectors.iter().map(|v| dot(v, v));
        let squared = squares.fold(-0.0, |total, square| total + square);
        let odd = if Self::DEGREE % 2 == 1 { squared.sqrt() } else { 1.0 };
        let size = if Self::DEGREE >= 4 { squared * squared * odd } else { squared * odd };
        let value = Self::at(&vectors);
        if value.abs() > 16.0 * f64::EPSILON * size + UNDERFLOW {
            value
        } else {
            Self::within(0.5, *points, *origin).mantissa
        }
    }

    /// The value at the vectors from `origin` to `points`, to a relative error of `tolerance`.
    #[inline(never)]
    fn within(tolerance: f64, points: [[f64; D]; K], origin: [f64; D]) -> Scaled {
        let Bounded { value, error } =
            Self::at(&differences(&points, &origin, |x, o| Bounded::rounded(x - o, 0.0)));
        if error < tolerance * value.abs() {
            return Scaled { mantissa: value, exponent: 0 };
        }
        let coordinates = points.as_flattened().iter().chain(&origin);
        let unit = coordinates.filter(|&&x| x != 0.0).map(|&x| odd_part(x).1).min().unwrap_or(0);
        let lengths = differences(&points, &origin, |x, o| biased_exponent(x - o) - 1022);
        let length = lengths.as_flattened().iter().fold(0, |most, &bits| most.max(bits - unit));
        match (Self::DEGREE * length + 13) / 64 {
            0..2 => Self::in_integers::<2>(&points, &origin, unit),
            2..5 => Self::in_integers::<5>(&points, &origin, unit),
            5..10 => Self::in_integers::<10>(&points, &origin, unit),
            10..40 => Self::in_integers::<40>(&points, &origin, unit),
            // Degree 8 over the whole range of f64.
            _ => Self::in_integers::<264>(&points, &origin, unit),
        }
    }

    /// The value, with every coordinate a whole multiple of 2^`unit`.
    #[inline(never)]
    fn in_integers<const L: usize>(points: &[[f64; D]; K], origin: &[f64; D], unit: i32) -> Scaled {
        let vectors = differences(points, origin, |x, o| Wide::of(x, unit) - Wide::of(o, unit));
        let Scaled { mantissa, exponent } = Self::at::<Wide<L>>(&vectors).rounded();
        Scaled { mantissa, exponent: exponent + Self::DEGREE * unit }
    }
}

#[inline(always)]
fn differences<T, const D: usize, const K: usize>(
    points: &[[f64; D]; K],
    origin: &[f64; D],
    minus: impl Fn(f64, f64) -> T,
) -> [[T; D]; K] {
    array::from_fn(|k| array::from_fn(|d| minus(points[k][d], origin[d])))
}

#[inline(always)]
pub(crate) fn dot<T: Ring, const D: usize>(u: &[T; D], v: &[T; D]) -> T {
    (1..D).fold(u[0] * v[0], |sum, d| sum + u[d] * v[d])
}

#[inline(always)]
pub(crate) fn cross<T: Ring>(u: &[T; 3], v: &[T; 3]) -> [T; 3] {
    [u[1] * v[2] - u[2] * v[1], u[2] * v[0] - u[0] * v[2], u[0] * v[1] - u[1] * v[0]]
}

/// `mantissa`·2^`exponent`, which may lie beyond the range of `f64`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Scaled {
    pub(crate) mantissa: f64,
    pub(crate) exponent: i32,
}

fn biased_exponent(x: f64) -> i32 {
    (x.to_bits() >> 52 & 0x7ff) as i32
}

/// The odd m and the e for which |`x`| = m·2ᵉ. `x` is not zero.
fn odd_part(x: f64) -> (u64, i32) {
    let (fraction, biased) = (x.to_bits() & ((1 << 52) - 1), biased_exponent(x));
    let whole = if biased == 0 { fraction } else { fraction | 1 << 52 };
    (whole >> whole.trailing_zeros(), biased.max(1) - 1075 + whole.trailing_zeros() as i32)
}

/// A rounded value and a bound on its distance from the true one.
#[derive(Clone, Copy)]
struct Bounded {
    value: f64,
    error: f64,
}

impl Bounded {
    #[inline]
    fn rounded(value: f64, error: f64) -> Self {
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

/// An integer modulo 2^(64·`L`), least significant word first. Only the final result must fit.
#[derive(Clone, Copy)]
struct Wide<const L: usize>([u64; L]);

impl<const L: usize> Wide<L> {
    const ZERO: Self = Self([0; L]);

    /// `x` / 2^`unit`, which is whole.
    fn of(x: f64, unit: i32) -> Self {
        if x == 0.0 {
            return Self::ZERO;
        }
        let (odd, exponent) = odd_part(x);
        let shift = (exponent - unit) as usize;
        let bits = u128::from(odd) << (shift % 64);
        let size = Self(array::from_fn(|word| match word.wrapping_sub(shift / 64) {
            0 => bits as u64,
            1 => (bits >> 64) as u64,
            _ => 0,
        }));
        if x < 0.0 { Self::ZERO - size } else { size }
    }

    fn rounded(self) -> Scaled {
        let (size, sign) =
            if self.0[L - 1] >> 63 == 1 { (Self::ZERO - self, -1.0) } else { (self, 1.0) };
        let top = size.0.iter().rposition(|&word| word != 0).unwrap_or(0).max(1);
        let leading = u128::from(size.0[top]) << 64 | u128::from(size.0[top - 1]);
        Scaled { mantissa: sign * leading as f64, exponent: 64 * (top as i32 - 1) }
    }

    #[inline]
    fn carried(mut self, other: Self, step: impl Fn(u64, u64, bool) -> (u64, bool)) -> Self {
        let mut carry = false;
        for (word, other) in self.0.iter_mut().zip(other.0) {
            (*word, carry) = step(*word, other, carry);
        }
        self
    }
}

impl<const L: usize> Add for Wide<L> {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        self.carried(other, u64::carrying_add)
    }
}

impl<const L: usize> Sub for Wide<L> {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        self.carried(other, u64::borrowing_sub)
    }
}

impl<const L: usize> Mul for Wide<L> {
    type Output = Self;
    fn mul(self, other: Self) -> Self {
        let mut product = [0; L];
        for (shift, factor) in self.0.into_iter().enumerate() {
            let mut carry = 0;
            for (word, other) in product[shift..].iter_mut().zip(&other.0) {
                (*word, carry) = factor.carrying_mul_add(*other, *word, carry);
            }
        }
        Self(product)
    }
}
