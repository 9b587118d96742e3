//! Integers of a fixed number of words, from and to `f64`.

use std::array;
use std::ops::{Add, Mul, Sub};

/// `mantissa`·2^`exponent`, which may lie beyond the range of `f64`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Scaled {
    pub(crate) mantissa: f64,
    pub(crate) exponent: i32,
}

impl Scaled {
    /// The quotient. The mantissas are first brought near 1, since theirs may overflow where it does not.
    pub(crate) fn over(self, divisor: Self) -> Self {
        let [above, below] = [self, divisor].map(|Self { mantissa, exponent }| {
            let shift = biased_exponent(mantissa) - 1023;
            Self { mantissa: mantissa * 2.0_f64.powi(-shift), exponent: exponent + shift }
        });
        Self {
            mantissa: above.mantissa / below.mantissa,
            exponent: above.exponent - below.exponent,
        }
    }

    pub(crate) fn to_f64(self) -> f64 {
        // The power of two may overflow where the product does not, so it is applied in halves.
        let half = self.exponent / 2;
        self.mantissa * 2.0_f64.powi(half) * 2.0_f64.powi(self.exponent - half)
    }
}

pub(super) fn biased_exponent(x: f64) -> i32 {
    (x.to_bits() >> 52 & 0x7ff) as i32
}

/// The odd m and the e for which `x` = m·2ᵉ. Zero has the highest e there is.
#[inline]
pub(super) fn odd_part(x: f64) -> (i64, i32) {
    let (fraction, biased) = (x.to_bits() as i64 & ((1 << 52) - 1), biased_exponent(x));
    let whole = if biased == 0 { fraction } else { fraction | 1 << 52 };
    let zeros = whole.trailing_zeros() % 64;
    let exponent = if x == 0.0 { 1024 } else { biased.max(1) - 1075 + zeros as i32 };
    (if x < 0.0 { -whole } else { whole } >> zeros, exponent)
}

/// An integer modulo 2^(64·`L`), least significant word first. Only the final result must fit.
#[derive(Clone, Copy)]
pub(super) struct Wide<const L: usize>([u64; L]);

impl<const L: usize> Wide<L> {
    const ZERO: Self = Self([0; L]);

    /// `x` / 2^`unit`, which is whole.
    #[inline]
    pub(super) fn of(x: f64, unit: i32) -> Self {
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
    pub(super) fn widened<const M: usize>(self) -> Wide<M> {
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

    pub(super) fn rounded(self) -> Scaled {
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
