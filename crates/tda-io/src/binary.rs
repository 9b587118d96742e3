//! Numbers in binary files. Nothing is allocated until the bytes for it have been seen.

use crate::{Error, Result};

/// A type of number, with its size in bytes: 1, 2, 4 or 8.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Scalar {
    Signed(usize),
    Unsigned(usize),
    Float(usize),
}

impl Scalar {
    fn size(self) -> usize {
        let (Self::Signed(size) | Self::Unsigned(size) | Self::Float(size)) = self;
        size
    }

    #[inline(always)]
    fn value(self, bits: u64) -> f64 {
        match self {
            Self::Unsigned(_) => bits as f64,
            Self::Signed(size) => ((bits << (64 - 8 * size)) as i64 >> (64 - 8 * size)) as f64,
            Self::Float(8) => f64::from_bits(bits),
            Self::Float(4) => f32::from_bits(bits as u32).into(),
            Self::Float(_) => half_precision(bits as u16),
        }
    }
}

fn half_precision(bits: u16) -> f64 {
    let (exponent, fraction) = (bits >> 10 & 31, f64::from(bits & 1023));
    let magnitude = match exponent {
        0 => fraction / f64::from(1 << 24),
        31 if fraction == 0.0 => f64::INFINITY,
        31 => f64::NAN,
        _ => (1024.0 + fraction) * f64::from(1 << exponent) / f64::from(1 << 25),
    };
    if bits >> 15 == 1 { -magnitude } else { magnitude }
}

/// The unread part of a binary file.
pub(crate) struct Bytes<'a> {
    pub(crate) rest: &'a [u8],
    pub(crate) big_endian: bool,
}

impl<'a> Bytes<'a> {
    /// The bytes of `count` `items` of `size` bytes each.
    pub(crate) fn take(
        &mut self,
        count: usize,
        size: usize,
        items: &'static str,
    ) -> Result<&'a [u8]> {
        let taken = self.rest.split_off(..count.saturating_mul(size));
        taken.ok_or_else(|| Error::cut_off(items, count, self.rest.len() / size))
    }

    pub(crate) fn number(&mut self, scalar: Scalar) -> Result<f64> {
        let bytes = self.take(scalar.size(), 1, "bytes of a number")?;
        Ok(scalar.value(self.bits(bytes)))
    }

    pub(crate) fn numbers(&mut self, count: usize, scalar: Scalar) -> Result<Vec<f64>> {
        let bytes = self.take(count, scalar.size(), "values")?;
        Ok(match scalar.size() {
            1 => self.decode::<1>(bytes, scalar),
            2 => self.decode::<2>(bytes, scalar),
            4 => self.decode::<4>(bytes, scalar),
            _ => self.decode::<8>(bytes, scalar),
        })
    }

    fn decode<const SIZE: usize>(&self, bytes: &[u8], scalar: Scalar) -> Vec<f64> {
        bytes.as_chunks::<SIZE>().0.iter().map(|item| scalar.value(self.bits(item))).collect()
    }

    #[inline(always)]
    fn bits(&self, item: &[u8]) -> u64 {
        let mut padded = [0; 8];
        padded[..item.len()].copy_from_slice(item);
        if self.big_endian {
            u64::from_be_bytes(padded) >> (64 - 8 * item.len())
        } else {
            u64::from_le_bytes(padded)
        }
    }

    pub(crate) fn finish(self) -> Result<()> {
        if self.rest.is_empty() { Ok(()) } else { Err(Error::Surplus) }
    }
}
