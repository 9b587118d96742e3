//! Ruling out pairs of two leaves before their keys are computed.
//!
//! In high dimension a tree rules out little, and keys are the whole cost. Dot products in single
//! precision bound a squared distance from below in a quarter of the time. The few pairs that pass get
//! their exact keys, so no result depends on the screen.

use std::array::from_fn;
use std::ops::RangeInclusive;
use std::sync::OnceLock;

use tda_base::bits::ones;
use tda_base::simd::dispatch;

use super::{KdTree, LANES, larger, mask_within};
use crate::Metric;

/// Below this a key costs little more than its test. Above it the bound on rounding does not hold.
const DIMS: RangeInclusive<usize> = 24..=1 << 20;
/// Where the boxes leave fewer lanes than this, the tree is doing its job and most pairs are near.
const FEWEST_LANES: u32 = 30;
/// So are those of leaves fewer than this many places apart.
const NEAR_LEAVES: usize = 4;
/// With more passing pairs than this, it is cheaper to compute them all.
const MOST_PASSING: u32 = 256;
/// So it is if rounding is over this share of the keys that are wanted.
const MOST_ROUNDING: f64 = 0.05;
/// Rows of dot products, and exact keys, that are summed side by side to keep the processor busy.
const ROWS: usize = 4;
const PAIRS: usize = 8;

/// Copies of those leaves of a tree that have been screened.
#[derive(Clone, Debug)]
pub(super) struct Screen {
    /// Taking this away and scaling by that puts every coordinate in [−1, 1].
    center: Vec<f64>,
    scale: f64,
    /// The most by which rounding changes a key, as a share of its points' squared lengths.
    rounding: f64,
    leaves: Vec<OnceLock<Leaf>>,
}

#[derive(Clone, Debug)]
struct Leaf {
    /// Moved and scaled, axis by axis.
    rough: Vec<Axis>,
    /// Their squared lengths, less the allowance for rounding and underflow.
    squares: [f64; LANES],
    /// As they are, point by point.
    exact: Vec<f64>,
}

#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
struct Axis([f32; LANES]);

/// A leaf's number, and the greatest key that each of its points wants.
pub(super) type Wants<'a> = (usize, &'a [f64; LANES]);

/// The pairs of two leaves that passed.
pub(super) struct Passed {
    /// The lanes that have any.
    pub(super) lanes: u32,
    /// For each lane, its partners, and where their keys start.
    partners: [u32; LANES],
    starts: [u16; LANES],
    keys: Vec<f64>,
}

impl KdTree {
    /// The pairs of two leaves whose key either end may want, unless it is cheaper to compute them all.
    /// The boxes allow the given `lanes` of `own` a partner.
    #[inline(always)]
    pub(super) fn screened(&self, own: Wants, lanes: u32, other: Wants) -> Option<Passed> {
        let is_promising = DIMS.contains(&self.leaves.dim)
            && lanes.count_ones() >= FEWEST_LANES
            && own.0.abs_diff(other.0) >= NEAR_LEAVES;
        is_promising
            .then(|| self.screen.get_or_init(|| Screen::new(self)))?
            .as_ref()?
            .pairs(self, own, other)
    }
}

impl Screen {
    fn new(tree: &KdTree) -> Option<Self> {
        let (dim, leaves) = (tree.leaves.dim, tree.leaf_count());
        // Rounding grows with the distance from the center, which outliers should not move.
        let median = |axis: usize| {
            let mut few: [f64; 7] = from_fn(|at| tree.leaves.block(at * leaves / 7)[axis][0]);
            *few.select_nth_unstable_by(3, f64::total_cmp).1
        };
        let center: Vec<f64> = (0..dim).map(median).collect();
        let sides = tree.bounds(tree.root()).iter().zip(&center);
        let reach = sides.map(|([low, high], x)| (high - x).max(x - low)).fold(0.0, f64::max);
        let is_squared = !matches!(tree.leaves.metric, Metric::Manhattan | Metric::Chebyshev);
        (is_squared && (1e-100..1e100).contains(&reach)).then(|| Self {
            center,
            scale: reach.recip(),
            // A sum of d products errs by at most d + 2 half-units of |a||b|, and this is twice that.
            rounding: (dim + 2) as f64 * f64::from(f32::EPSILON),
            leaves: vec![OnceLock::new(); leaves],
        })
    }

    fn leaf(&self, tree: &KdTree, leaf: usize) -> &Leaf {
        self.leaves[leaf].get_or_init(|| {
            let (block, mut squares) = (tree.leaves.block(leaf), [0.0; LANES]);
            let rough = |(axis, center): (&[f64; LANES], &f64)| {
                let moved: [f64; LANES] = from_fn(|lane| (axis[lane] - center) * self.scale);
                squares = from_fn(|lane| squares[lane] + moved[lane] * moved[lane]);
                Axis(from_fn(|lane| moved[lane] as f32))
            };
            let rough = block.iter().zip(&self.center).map(rough).collect();
            let mut exact = Vec::with_capacity(LANES * block.len());
            (0..LANES).for_each(|lane| exact.extend(block.iter().map(|axis| axis[lane])));
            Leaf {
                rough,
                squares: squares.map(|square| (1.0 - self.rounding) * square - 1e-30),
                exact,
            }
        })
    }

    fn pairs(
        &self,
        tree: &KdTree,
        (own, own_bounds): Wants,
        (other, other_bounds): Wants,
    ) -> Option<Passed> {
        let (own, factor) = (self.leaf(tree, own), self.scale * self.scale);
        if self.rounding * own.squares[0] > MOST_ROUNDING * factor * own_bounds[0] {
            return None;
        }
        let other = self.leaf(tree, other);
        let partners = passing([own, other], [own_bounds, other_bounds], factor);
        let count: u32 = partners.iter().map(|mask| mask.count_ones()).sum();
        if count > MOST_PASSING {
            return None;
        }
        let (mut pairs, mut starts, mut lanes) =
            (Vec::with_capacity(count as usize), [0; LANES], 0);
        for (lane, mask) in partners.into_iter().enumerate() {
            (starts[lane], lanes) = (pairs.len() as u16, lanes | u32::from(mask != 0) << lane);
            pairs.extend(ones(mask.into()).map(|at| [own.point(lane), other.point(at)]));
        }
        let keys = pairs.chunks(PAIRS).flat_map(exact_keys).collect();
        Some(Passed { lanes, partners, starts, keys })
    }
}

impl Leaf {
    fn point(&self, lane: usize) -> &[f64] {
        &self.exact[lane * self.rough.len()..][..self.rough.len()]
    }
}

impl Passed {
    /// A lane's keys. Those ruled out are NaN, which is within no bound.
    #[inline(always)]
    pub(super) fn keys(&self, lane: usize) -> [f64; LANES] {
        let mut keys = [f64::NAN; LANES];
        let passed = ones(self.partners[lane].into()).zip(&self.keys[self.starts[lane].into()..]);
        passed.for_each(|(at, &key)| keys[at] = key);
        keys
    }
}

/// For each lane of `own`, the lanes of `other` whose key may be within either's bound. Scaling multiplies
/// a key by `factor`.
fn passing([own, other]: [&Leaf; 2], bounds: [&[f64; LANES]; 2], factor: f64) -> [u32; LANES] {
    let mut dots = [[0.0_f32; LANES]; LANES];
    for (group, rows) in dots.as_chunks_mut().0.iter_mut().enumerate() {
        dispatch(
            #[inline(always)]
            move || *rows = dot_products(&own.rough, group, &other.rough),
        );
    }
    dispatch(
        #[inline(always)]
        || {
            let mut masks = [0; LANES];
            for (lane, mask) in masks.iter_mut().enumerate() {
                let mut excess = other.squares;
                for at in 0..LANES {
                    let wanted = larger(bounds[0][lane], bounds[1][at]) * factor;
                    excess[at] += own.squares[lane] - 2.0 * f64::from(dots[lane][at]) - wanted;
                }
                *mask = mask_within(&excess, 0.0);
            }
            masks
        },
    )
}

/// From a group of the lanes of `own` to every lane of `other`.
#[inline(always)]
fn dot_products(own: &[Axis], group: usize, other: &[Axis]) -> [[f32; LANES]; ROWS] {
    let [mut a, mut b, mut c, mut d] = [[0.0; LANES]; ROWS];
    for (Axis(own), Axis(other)) in own.iter().zip(other) {
        let own = own.as_chunks::<ROWS>().0[group];
        for lane in 0..LANES {
            a[lane] += own[0] * other[lane];
            b[lane] += own[1] * other[lane];
            c[lane] += own[2] * other[lane];
            d[lane] += own[3] * other[lane];
        }
    }
    [a, b, c, d]
}

/// The last pair stands in for any that are missing.
fn exact_keys(pairs: &[[&[f64]; 2]]) -> [f64; PAIRS] {
    let dim = pairs[0][0].len();
    let pairs: [_; PAIRS] = from_fn(|at| pairs[at.min(pairs.len() - 1)].map(|point| &point[..dim]));
    let mut keys = [0.0; PAIRS];
    for axis in 0..dim {
        for (key, [a, b]) in keys.iter_mut().zip(pairs) {
            *key = Metric::Euclidean.accumulate(*key, b[axis] - a[axis]);
        }
    }
    keys
}
