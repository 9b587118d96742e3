//! Wide tables of counts or pixels, whose squared distances are exact in 16-bit integers.

use std::array::from_fn;
use std::ops::Range;

use tda_base::simd::Masks;

use super::pairs::{SIDE, Tile};
use crate::{Cloud, Metric};

/// No two values are this many steps apart, so 128 squares add up to less than 2³¹.
const STEPS: f64 = 4096.0;
pub(super) const MOST_AXES: usize = 128;

/// Points in blocks of eight, each stored two axes at a time, as steps above the least value.
pub(super) struct WholeBlocks {
    pub(super) dim: usize,
    values: Vec<[[i16; 2]; SIDE]>,
    squared_step: f64,
}

impl WholeBlocks {
    /// Lays out rows `row(0)` to `row(len - 1)`, if their values are few multiples of one power of two.
    ///
    /// No operation of the usual kernel then rounds, so both give the same bits.
    pub(super) fn new(cloud: &Cloud, len: usize, row: impl Fn(usize) -> usize) -> Option<Self> {
        let point = |at: usize| cloud.point(row(at.min(len - 1)));
        if cloud.metric() != Metric::Euclidean || len == 0 {
            return None;
        }
        // Nearly any other cloud is told by its first row.
        grid([point(0)].into_iter())?;
        let (least, step) = grid((0..len).map(point))?;
        let (dim, per_step) = (cloud.dim(), step.recip());
        let mut values = vec![[[0; 2]; SIDE]; len.div_ceil(SIDE) * dim.div_ceil(2)];
        let mut own = vec![0; dim.next_multiple_of(2)];
        for (first, block) in (0..).step_by(SIDE).zip(values.chunks_mut(dim.div_ceil(2))) {
            for lane in 0..SIDE {
                let steps = point(first + lane)
                    .iter()
                    .map(|x| ((x - least) * per_step + SHIFT).to_bits() as i16);
                own.iter_mut().zip(steps).for_each(|(slot, steps)| *slot = steps);
                block.iter_mut().zip(own.as_chunks().0).for_each(|(lanes, &two)| lanes[lane] = two);
            }
        }
        Some(Self { dim, values, squared_step: step * step })
    }

    /// Adds to `keys` what up to [`MOST_AXES`] axes, from an even one on, give between blocks `a` and `b`.
    #[inline(always)]
    pub(super) fn add_axes(
        &self,
        masks: Masks,
        keys: Tile,
        [a, b]: [usize; 2],
        axes: Range<usize>,
    ) -> Tile {
        let block = |at: usize| {
            &self.values[at * self.dim.div_ceil(2)..][axes.start / 2..axes.end.div_ceil(2)]
        };
        let mut sums = [[0_i32; SIDE]; SIDE];
        for (own, other) in block(a).iter().zip(block(b)) {
            for row in 0..SIDE {
                sums[row] = masks.add_squares(sums[row], other, own[row]);
            }
        }
        from_fn(|i| from_fn(|j| keys[i][j] + f64::from(sums[i][j]) * self.squared_step))
    }
}

/// Adding this rounds a small number to a whole one, and leaves that in the low bits.
const SHIFT: f64 = (3_u64 << 51) as f64;

/// The least value and the step, if every value is a multiple of it.
fn grid<'a>(points: impl Iterator<Item = &'a [f64]> + Clone) -> Option<(f64, f64)> {
    let (mut least, mut most) = ([f64::INFINITY; SIDE], [f64::NEG_INFINITY; SIDE]);
    let mut widen = |group: &[f64]| {
        for ((least, most), &x) in least.iter_mut().zip(&mut most).zip(group) {
            (*least, *most) =
                (if x < *least { x } else { *least }, if x > *most { x } else { *most });
        }
    };
    for (groups, rest) in points.clone().map(<[f64]>::as_chunks::<SIDE>) {
        groups.iter().for_each(|group| widen(group));
        widen(rest);
    }
    let (least, most) = (least.into_iter().reduce(f64::min)?, most.into_iter().reduce(f64::max)?);
    let step = 2.0
        * f64::from_bits(((most - least).max(1e-9) / STEPS).to_bits() & f64::INFINITY.to_bits());
    let per_step = step.recip();
    let is_whole = |point: &[f64]| {
        point.iter().fold(true, |all, &x| all & ((x * per_step + SHIFT - SHIFT) * step == x))
    };
    (most.max(-least) * per_step < 1e15 && points.into_iter().all(is_whole))
        .then_some((least, step))
}
