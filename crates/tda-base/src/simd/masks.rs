//! Comparisons whose results are packed one to a bit.
//!
//! This is a step for which compilers do not find the vector instruction in a plain loop, and
//! it sits on the critical path of every edge of a Rips complex.

#[cfg(target_arch = "x86_64")]
use std::arch::x86_64::*;
use std::ops::RangeInclusive;

use super::Level;

/// Proof, from [`dispatch_masks`](super::dispatch_masks), that the processor has a [`Level`].
///
/// ```
/// tda_base::simd::dispatch_masks(|masks| {
///     assert_eq!(masks.nonzero(&[0, 7, 0, 1]), 0b1010);
///     assert_eq!(masks.within(&std::array::from_fn(|at| at as u32), 1..=2), 0b110);
/// });
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Masks(pub(super) Level);

#[allow(unsafe_code)]
impl Masks {
    /// A bit for each of up to 64 words, set if the word is not zero.
    #[inline(always)]
    pub fn nonzero(self, words: &[u64]) -> u64 {
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            Level::Avx512 if words.len().is_multiple_of(8) => pack(
                words,
                #[inline(always)]
                |group: &[u64; 8]| {
                    // SAFETY: the processor has this level, and the load covers just the group.
                    unsafe {
                        let group = _mm512_loadu_si512(group.as_ptr().cast());
                        _mm512_test_epi64_mask(group, group).into()
                    }
                },
            ),
            #[cfg(target_arch = "x86_64")]
            Level::Avx512 | Level::Avx2 if words.len().is_multiple_of(4) => pack(
                words,
                #[inline(always)]
                |group: &[u64; 4]| {
                    // SAFETY: as above.
                    unsafe {
                        let group = _mm256_loadu_si256(group.as_ptr().cast());
                        let zero = _mm256_cmpeq_epi64(group, _mm256_setzero_si256());
                        _mm256_movemask_pd(_mm256_castsi256_pd(zero)) as u64 ^ 0xF
                    }
                },
            ),
            _ => pack(
                words,
                #[inline(always)]
                |&[word]| u64::from(word != 0),
            ),
        }
    }

    /// Whether all the words are zero.
    #[inline(always)]
    pub fn are_zero(self, words: &[u64]) -> bool {
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            // SAFETY: the processor has this level, and each load covers just its group.
            Level::Avx512 if words.len().is_multiple_of(8) => unsafe {
                let mut any = _mm512_setzero_si512();
                for group in words.as_chunks::<8>().0 {
                    any = _mm512_or_si512(any, _mm512_loadu_si512(group.as_ptr().cast()));
                }
                _mm512_test_epi32_mask(any, any) == 0
            },
            #[cfg(target_arch = "x86_64")]
            // SAFETY: as above.
            Level::Avx512 | Level::Avx2 if words.len().is_multiple_of(4) => unsafe {
                let mut any = _mm256_setzero_si256();
                for group in words.as_chunks::<4>().0 {
                    any = _mm256_or_si256(any, _mm256_loadu_si256(group.as_ptr().cast()));
                }
                _mm256_testz_si256(any, any) != 0
            },
            _ => words.iter().fold(0, |any, word| any | word) == 0,
        }
    }

    /// A bit for each value, set if the value lies in a range that is not empty.
    #[inline(always)]
    pub fn within(self, values: &[u32; 64], range: RangeInclusive<u32>) -> u64 {
        let (start, width) = (*range.start(), range.end().wrapping_sub(*range.start()));
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            Level::Avx512 => pack(
                values,
                #[inline(always)]
                |group: &[u32; 16]| {
                    // SAFETY: as above.
                    unsafe {
                        let group = _mm512_loadu_si512(group.as_ptr().cast());
                        let offsets = _mm512_sub_epi32(group, _mm512_set1_epi32(start as i32));
                        _mm512_cmple_epu32_mask(offsets, _mm512_set1_epi32(width as i32)).into()
                    }
                },
            ),
            // Bytes of 0 and 1 come from narrower vectors too, and a product gathers eight of them.
            _ => {
                let mut bytes = [0; 64];
                for (byte, &value) in bytes.iter_mut().zip(values) {
                    *byte = u8::from(value.wrapping_sub(start) <= width);
                }
                pack(
                    &bytes,
                    #[inline(always)]
                    |&group| u64::from_le_bytes(group).wrapping_mul(0x0102_0408_1020_4080) >> 56,
                )
            }
        }
    }
}

#[inline(always)]
fn pack<T, const N: usize>(items: &[T], bits_of: impl Fn(&[T; N]) -> u64) -> u64 {
    let mut bits = 0;
    for (at, group) in items.as_chunks().0.iter().enumerate() {
        bits |= bits_of(group) << (N * at);
    }
    bits
}
