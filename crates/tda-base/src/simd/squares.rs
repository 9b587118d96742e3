//! Sums of squares of 16-bit differences, for which compilers do not find the vector instruction either.

#[cfg(target_arch = "x86_64")]
use std::arch::x86_64::*;

use super::Masks;

#[allow(unsafe_code)]
impl Masks {
    /// Adds to each sum the squared distance from its point of the plane to `from`. Nothing may overflow.
    ///
    /// ```
    /// let sums = tda_base::simd::dispatch_masks(|masks| masks.add_squares([1; 8], &[[4, 3]; 8], [1, -1]));
    /// assert_eq!(sums, [26; 8]);
    /// ```
    #[inline(always)]
    pub fn add_squares(self, sums: [i32; 8], points: &[[i16; 2]; 8], from: [i16; 2]) -> [i32; 8] {
        #[cfg(target_arch = "x86_64")]
        if self.0 >= super::Level::Avx2 {
            use std::mem::transmute;
            // SAFETY: the processor has AVX2, and each transmutation is between plain integers of one size.
            return unsafe {
                let from = _mm256_set1_epi32(transmute::<[i16; 2], i32>(from));
                let steps = _mm256_sub_epi16(transmute::<[[i16; 2]; 8], __m256i>(*points), from);
                let squares = _mm256_madd_epi16(steps, steps);
                transmute::<__m256i, [i32; 8]>(_mm256_add_epi32(
                    transmute::<[i32; 8], __m256i>(sums),
                    squares,
                ))
            };
        }
        let square = |lane: usize, axis: usize| i32::from(points[lane][axis] - from[axis]).pow(2);
        std::array::from_fn(|lane| sums[lane] + square(lane, 0) + square(lane, 1))
    }
}
