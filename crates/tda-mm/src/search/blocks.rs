//! Coordinates laid out so that one point is compared with many at once.

use std::array::from_fn;

use tda_base::bits::ones;

use crate::{Cloud, Metric};

/// Points in a block: enough independent sums to keep the vector units busy.
pub(crate) const LANES: usize = 32;

/// Evaluates `body` with a constant metric that has the same keys, so that each gets its own loop.
macro_rules! with_constant_metric {
    ($value:expr, |$metric:ident| $body:expr) => {
        match $value {
            Metric::Manhattan => {
                let $metric = Metric::Manhattan;
                $body
            }
            Metric::Chebyshev => {
                let $metric = Metric::Chebyshev;
                $body
            }
            _ => {
                let $metric = Metric::Euclidean;
                $body
            }
        }
    };
}

/// Points in blocks of `N`, each stored axis by axis. The last point pads the last block.
#[derive(Clone, Debug)]
pub(crate) struct Blocks<const N: usize = LANES> {
    pub(crate) dim: usize,
    pub(crate) metric: Metric,
    /// From `start` on, which is at a cache line so that no vector load straddles two.
    values: Vec<f64>,
    start: usize,
}

impl<const N: usize> Blocks<N> {
    /// Lays out rows `row(0)` to `row(len - 1)` of a cloud.
    pub(crate) fn new(cloud: &Cloud, len: usize, row: impl Fn(usize) -> usize) -> Self {
        let dim = cloud.dim();
        let mut values: Vec<f64> = vec![0.0; len.div_ceil(N) * dim * N + 7];
        let start = values.as_ptr().addr().wrapping_neg() % 64 / size_of::<f64>();
        let blocks = values[start..].as_chunks_mut::<N>().0.chunks_exact_mut(dim);
        for (first, block) in (0..len).step_by(N).zip(blocks) {
            let points: [_; N] =
                from_fn(|lane| &cloud.embedded(row((first + lane).min(len - 1)))[..dim]);
            for (axis, lanes) in block.iter_mut().enumerate() {
                *lanes = from_fn(|lane| points[lane][axis]);
            }
        }
        Self { dim, metric: cloud.metric(), values, start }
    }

    #[inline(always)]
    pub(crate) fn block(&self, block: usize) -> &[[f64; N]] {
        &self.values[self.start + block * self.dim * N..].as_chunks().0[..self.dim]
    }
}

impl Blocks {
    /// The keys from `point` to each point of a block.
    #[inline(always)]
    pub(crate) fn keys(&self, block: usize, point: &[f64]) -> [f64; LANES] {
        #[inline(always)]
        fn kernel(metric: Metric, axes: &[[f64; LANES]], point: &[f64]) -> [f64; LANES] {
            let mut keys = [0.0; LANES];
            for (axis, &x) in axes.iter().zip(point) {
                for lane in 0..LANES {
                    keys[lane] = metric.accumulate(keys[lane], axis[lane] - x);
                }
            }
            keys
        }
        with_constant_metric!(self.metric, |metric| kernel(metric, self.block(block), point))
    }
}

/// The lanes below `count` whose key is at most `bound`.
#[inline(always)]
pub(crate) fn lanes_within(
    keys: &[f64; LANES],
    bound: f64,
    count: usize,
) -> impl Iterator<Item = usize> + use<> {
    ones(u64::from(mask_within(keys, bound)) & ((1 << count.min(LANES)) - 1))
}

/// A bit for each lane whose key is at most `bound`.
#[inline(always)]
pub(crate) fn mask_within(keys: &[f64; LANES], bound: f64) -> u32 {
    let mut mask = 0;
    for (lane, &key) in keys.iter().enumerate() {
        mask |= u32::from(key <= bound) << lane;
    }
    mask
}
