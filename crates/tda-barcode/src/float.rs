//! Floating-point helpers that neither overflow nor stall.

/// One instruction, unlike `f64::min`, which also sorts out NaN.
#[inline(always)]
pub(crate) fn min(x: f64, y: f64) -> f64 {
    if x < y { x } else { y }
}

#[inline(always)]
pub(crate) fn max(x: f64, y: f64) -> f64 {
    if x > y { x } else { y }
}

/// A value in `[low, high)` for `0 <= low < high`, halfway in the count of floats between them, so
/// that a bisection ends within 64 steps at any scale.
pub(crate) fn between(low: f64, high: f64) -> f64 {
    f64::from_bits(low.to_bits().midpoint(high.to_bits()))
}

/// `x` to the power `p`, quickly for the usual powers.
#[inline(always)]
pub(crate) fn power(x: f64, p: f64) -> f64 {
    match p {
        1.0 => x,
        2.0 => x * x,
        3.0 => x * x * x,
        4.0 => (x * x) * (x * x),
        _ => x.powf(p),
    }
}

/// The `p`-th root of `x`.
#[inline(always)]
pub(crate) fn root(x: f64, p: f64) -> f64 {
    match p {
        1.0 => x,
        2.0 => x.sqrt(),
        _ => x.powf(p.recip()),
    }
}

/// The `p`-norm of non-negative values, scaled by the largest so that no power overflows.
#[inline]
pub(crate) fn norm(values: impl Iterator<Item = f64> + Clone, p: f64) -> f64 {
    if p == 1.0 {
        return values.fold(0.0, |sum, x| sum + x);
    }
    if p == 2.0
        && let squares @ 1e-200..1e200 = values.clone().map(|x| x * x).sum::<f64>()
    {
        return squares.sqrt();
    }
    let largest = values.clone().fold(0.0, max);
    if largest == 0.0 || largest.is_infinite() {
        return largest;
    }
    largest * root(values.map(|x| power(x / largest, p)).sum(), p)
}

/// The point a share `t` of the way from `x` to `y`, which is exact at both ends.
#[inline]
pub(crate) fn interpolate(x: f64, y: f64, t: f64) -> f64 {
    if x == y || t == 1.0 { y } else { (1.0 - t) * x + t * y }
}

/// The largest normal power of two that is at most `x`, or the least one. Dividing by it is exact.
#[inline]
pub(crate) fn power_of_two_below(x: f64) -> f64 {
    f64::from_bits(x.clamp(f64::MIN_POSITIVE, f64::MAX).to_bits() & f64::INFINITY.to_bits())
}
