//! Groups of eight values, whose plain loops compile to vector instructions.

pub(super) const WIDTH: usize = 8;

pub(super) type Lanes = [f64; WIDTH];

#[inline(always)]
pub(super) fn lanes(value: impl Fn(usize) -> f64) -> Lanes {
    let mut values = [0.0; WIDTH];
    for (lane, slot) in values.iter_mut().enumerate() {
        *slot = value(lane);
    }
    values
}

/// One instruction, unlike `f64::min`, which also sorts out NaN.
#[inline(always)]
pub(crate) fn min(x: f64, y: f64) -> f64 {
    if x < y { x } else { y }
}

#[inline(always)]
pub(crate) fn max(x: f64, y: f64) -> f64 {
    if x > y { x } else { y }
}

#[inline(always)]
pub(super) fn least(v: &Lanes) -> f64 {
    let half = [min(v[0], v[4]), min(v[1], v[5]), min(v[2], v[6]), min(v[3], v[7])];
    min(min(half[0], half[2]), min(half[1], half[3]))
}

/// The first lane that holds `value`.
#[inline(always)]
pub(super) fn lane_of(values: &Lanes, value: f64) -> usize {
    let mut mask = 0_u8;
    for (lane, &x) in values.iter().enumerate() {
        mask |= u8::from(x == value) << lane;
    }
    mask.trailing_zeros() as usize % WIDTH
}
