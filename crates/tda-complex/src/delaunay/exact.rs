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
        let vectors = differences(points, origin);
        let squared = vectors.iter().fold(-0.0, |total, vector| total + dot(vector, vector));
        let odd = if Self::DEGREE % 2 == 1 { squared.sqrt() } else { 1.0 };
        let size = (0..Self::DEGREE / 2).fold(odd, |size, _| size * squared);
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
        let vectors = differences(&points, &origin);
        let Bounded { value, error } = Self::at(&convert(&vectors, |x| Bounded::rounded(x, 0.0)));
        if error < tolerance * value.abs() {
            return Scaled { mantissa: value, exponent: 0 };
        }
        let lowest_bit = |least: i32, &x: &f64| least.min(odd_part(x).1);
        let unit = points.as_flattened().iter().chain(&origin).fold(1024, lowest_bit);
        let highest =
            vectors.as_flattened().iter().fold(0, |most, &x| most.max(biased_exponent(x)));
        let length = (highest - 1022 - unit).max(0);
        match (length, (Self::DEGREE * length + 13) / 64) {
            (..128, ..2) => Self::in_integers::<2, 2>(&points, &origin, unit),
            (..128, ..5) => Self::in_integers::<2, 5>(&points, &origin, unit),
            (..128, ..10) => Self::in_integers::<2, 10>(&points, &origin, unit),
            (_, ..34) => Self::in_integers::<34, 34>(&points, &origin, unit),
            // Degree 8 over the whole range of f64.
            _ => Self::in_integers::<34, 264>(&points, &origin, unit),
        }
    }

    /// The value, with every coordinate a whole multiple of 2^`unit`. The vectors must fit in `V`
    /// words, and the value in `L`.
    #[inline(never)]
    fn in_integers<const V: usize, const L: usize>(
        points: &[[f64; D]; K],
        origin: &[f64; D],
        unit: i32,
    ) -> Scaled {
        let whole = |x| Wide::<V>::of(x, unit);
        let vectors = differences(&convert(points, whole), &convert(&[*origin], whole)[0]);
        let Scaled { mantissa, exponent } =
            Self::at(&convert(&vectors, Wide::widened::<L>)).rounded();
        Scaled { mantissa, exponent: exponent + Self::DEGREE * unit }
    }
}

// These two are loops because `array::map` is not reliably inlined.
#[inline(always)]
fn convert<S: Copy, T: Copy, const D: usize, const K: usize>(
    points: &[[S; D]; K],
    number: impl Fn(S) -> T,
) -> [[T; D]; K] {
    let mut converted = [[number(points[0][0]); D]; K];
    for (new, &old) in converted.as_flattened_mut().iter_mut().zip(points.as_flattened()) {
        *new = number(old);
    }
    converted
}

#[inline(always)]
fn differences<T: Ring, const D: usize, const K: usize>(
    points: &[[T; D]; K],
    origin: &[T; D],
) -> [[T; D]; K] {
    let mut vectors = *points;
    for vector in &mut vectors {
        for d in 0..D {
            vector[d] = vector[d] - origin[d];
        }
    }
    vectors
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

/// The odd m and the e for which `x` = m·2ᵉ. Zero has the highest e there is.
#[inline]
fn odd_part(x: f64) -> (i64, i32) {
    let (fraction, biased) = (x.to_bits() as i64 & ((1 << 52) - 1), biased_exponent(x));
    let whole = if biased == 0 { fraction } else { fraction | 1 << 52 };
    let zeros = whole.trailing_zeros() % 64;
    let exponent = if x == 0.0 { 1024 } else { biased.max(1) - 1075 + zeros as i32 };
    (if x < 0.0 { -whole } else { whole } >> zeros, exponent)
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
    #[inline]
    fn of(x: f64, unit: i32) -> Self {
        let (odd, exponent) = odd_part(x);
        let shift = (exponent - unit) as usize;
        let bits = i128::from(odd) << (shift % 64);
        let word = |word: usize| match word.checked_sub(shift / 64) {
            None => 0,
            Some(0) => bits as u64,
            Some(1) => (bits >> 64) as u64,
            Some(_) => (bits >> 127) as u64,
        };
        Self(array::from_fn(word))
    }

    #[inline]
    fn widened<const M: usize>(self) -> Wide<M> {
        let mut words = [(self.0[L - 1] as i64 >> 63) as u64; M];
        words[..L].copy_from_slice(&self.0);
        Wide(words)
    }

    /// Whether the number is negative, its size, and how many words that fills.
    #[inline]
    fn magnitude(self) -> (bool, Self, usize) {
        let is_negative = self.0[L - 1] >> 63 == 1;
        let size = if is_negative { Self::ZERO - self } else { self };
        (is_negative, size, size.0.iter().rposition(|&word| word != 0).map_or(0, |top| top + 1))
    }

    /// The product of the first `words` of each number.
    #[inline(always)]
    fn times(&self, other: &Self, words: [usize; 2]) -> Self {
        let mut product = [0; L];
        for (shift, factor) in self.0[..words[0]].iter().enumerate() {
            let mut carry = 0;
            for (word, other) in product[shift..].iter_mut().zip(&other.0[..L.min(words[1] + 1)]) {
                (*word, carry) = factor.carrying_mul_add(*other, *word, carry);
            }
        }
        Self(product)
    }

    fn rounded(self) -> Scaled {
        let (is_negative, size, words) = self.magnitude();
        let (sign, top) = (if is_negative { -1.0 } else { 1.0 }, words.max(2) - 1);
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
        // The widest numbers are mostly sign, which is worth skipping.
        if L <= 10 {
            return self.times(&other, [L, L]);
        }
        let ((a_negative, a, a_words), (b_negative, b, b_words)) =
            (self.magnitude(), other.magnitude());
        let product = a.times(&b, [a_words, b_words]);
        if a_negative == b_negative { product } else { Self::ZERO - product }
    }
}
