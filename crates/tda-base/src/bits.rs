//! Words as sets, and floats as integers.

/// The places of the ones of a word, lowest first.
///
/// ```
/// assert!(tda_base::bits::ones(0b1_0110).eq([1, 2, 4]));
/// ```
#[inline(always)]
pub fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    (0..word.count_ones()).map(move |_| {
        let place = word.trailing_zeros() as usize;
        word &= word.wrapping_sub(1);
        place
    })
}

/// An integer that is ordered as `x` is by [`f64::total_cmp`]. A minimum of integers vectorizes,
/// and one of floats does not.
///
/// ```
/// let values = [f64::NEG_INFINITY, -2.0, -1.0, -0.0, 0.0, 1e-300, f64::INFINITY];
/// assert!(values.map(tda_base::bits::ordered_bits).is_sorted_by(|a, b| a < b));
/// ```
#[inline(always)]
pub fn ordered_bits(x: f64) -> i64 {
    let bits = x.to_bits() as i64;
    bits ^ (bits >> 63 & i64::MAX)
}
