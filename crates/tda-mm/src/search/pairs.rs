//! All pairs of a space at once, in square tiles.

use std::array::from_fn;
use std::ops::Range;

use rayon::prelude::*;
use tda_base::simd::{Level, Masks, dispatch, dispatch_masks};

use super::blocks::Blocks;
use super::whole::WholeBlocks;
use crate::{DistanceMatrix, Metric, MetricSpace};

pub(super) const SIDE: usize = PairKeys::SIDE;
/// A patch of this many tiles each way is summed over [`AXES`] axes at a time. The coordinates that
/// this reads stay in cache, however wide the table is.
const PATCH: usize = 16;
const AXES: usize = super::whole::MOST_AXES;
/// From this dimension on, patches are quicker than single tiles.
const WIDE: usize = 48;
/// A wide cloud of up to this many points keeps its keys: one alone costs as much as a row of a tile.
const MOST_KEPT: usize = 1024;
/// So does one of up to this many points a column. Its distances are so alike that rounded keys often
/// tie, and the keys take at most twice the room of its coordinates.
const KEPT_A_COLUMN: usize = 4;

/// Up to this many points, threads would cost more than they save.
const MOST_SERIAL: usize = 640;

pub(super) type Tile = [[f64; SIDE]; SIDE];

/// A *key* for every pair of points of a cloud or a matrix: a non-negative number of which their
/// distance is a non-decreasing function, such as its square.
pub struct PairKeys<'a> {
    space: &'a dyn MetricSpace,
    source: Source<'a>,
    len: usize,
    /// Empty, or the tiles of the lower triangle by rows.
    kept: Vec<Tile>,
}

enum Source<'a> {
    Cloud(Blocks<SIDE>),
    Whole(WholeBlocks),
    /// With the row of each point, padded to whole tiles.
    Matrix(&'a DistanceMatrix, Vec<[usize; SIDE]>),
}

impl<'a> PairKeys<'a> {
    /// Keys come in square tiles of this side.
    pub const SIDE: usize = 8;

    /// Copies the coordinates of a space or borrows its matrix, if it has either.
    pub fn of(space: &'a dyn MetricSpace) -> Option<Self> {
        let len = space.len();
        let row = |rows: Option<&[usize]>, at: usize| rows.map_or(at, |rows| rows[at]);
        let source = if let Some((cloud, rows)) = space.coordinates() {
            let whole =
                (cloud.dim() >= WIDE).then(|| WholeBlocks::new(cloud, len, |at| row(rows, at)));
            whole.flatten().map_or_else(
                || Source::Cloud(Blocks::new(cloud, len, |at| row(rows, at))),
                Source::Whole,
            )
        } else {
            let (matrix, rows) = space.stored()?;
            let group = |first: usize| from_fn(|at| row(rows, (first + at).min(len - 1)));
            Source::Matrix(matrix, (0..len).step_by(SIDE).map(group).collect())
        };
        Some(Self { space, source, len, kept: Vec::new() })
    }

    /// A metric that turns keys into distances as the space does.
    #[inline(always)]
    fn metric(&self) -> Metric {
        match &self.source {
            Source::Cloud(blocks) => blocks.metric,
            Source::Whole(_) => Metric::Euclidean,
            Source::Matrix(..) => Metric::Manhattan,
        }
    }

    /// A number no less than the key of any pair within `radius`, and hardly more.
    pub fn bound(&self, radius: f64) -> f64 {
        self.metric().key_bound(radius)
    }

    /// The distance between two points, with the bits of [`MetricSpace::distance`].
    #[inline]
    pub fn distance(&self, i: usize, j: usize) -> f64 {
        let ([a, b], [i, j]) =
            ([i.max(j) / SIDE, i.min(j) / SIDE], [i.max(j) % SIDE, i.min(j) % SIDE]);
        let key = match (&self.source, self.kept.get(a * (a + 1) / 2 + b)) {
            (_, Some(tile)) => tile[i][j],
            (Source::Matrix(matrix, rows), _) => matrix.distance(rows[a][i], rows[b][j]),
            (Source::Cloud(blocks), _) if blocks.dim <= SIDE => {
                let axes = blocks.block(a).iter().zip(blocks.block(b));
                blocks.metric.key(axes.map(|(own, other)| own[i] - other[j]))
            }
            // In its block, a point has a cache line for each axis.
            _ => return self.space.distance(a * SIDE + i, b * SIDE + j),
        };
        self.metric().distance_of(key)
    }

    /// Visits `(part, a, b, tile)` for all b ≤ a, where `tile[i][j]` is the key of points 8a + i and 8b + j. The last
    /// point stands in for those past the end.
    ///
    /// Each strip of rows of tiles gets a part from `part_for`, in order, and large spaces visit their strips in
    /// parallel. The visitor runs under [`dispatch`], so mark it `#[inline(always)]`.
    #[inline]
    pub fn for_each_tile<P: Send>(
        &mut self,
        mut part_for: impl FnMut(Range<usize>) -> P,
        visit: impl Fn(&mut P, usize, usize, &Tile) + Sync,
    ) {
        let (groups, mut kept) = (self.len.div_ceil(SIDE), Vec::new());
        let before = |a: usize| a * (a + 1) / 2;
        let dim = self.space.coordinates().map_or(0, |(cloud, _)| cloud.dim());
        if dim >= WIDE && self.len <= MOST_KEPT.max(KEPT_A_COLUMN * dim) {
            kept.resize(before(groups), Tile::default());
        }
        let mut rest = &mut kept[..];
        let mut strip = |rows: Range<usize>| {
            let own = rest.split_off_mut(..before(rows.end) - before(rows.start));
            (rows.clone(), part_for(rows), own.unwrap_or_default())
        };
        let run = |(rows, mut part, kept): (Range<usize>, P, &mut [Tile])| {
            let first = before(rows.start);
            self.tiles_of(
                rows,
                #[inline(always)]
                |a, b, tile| {
                    if let Some(slot) = kept.get_mut(before(a) + b - first) {
                        *slot = *tile;
                    }
                    visit(&mut part, a, b, tile);
                },
            );
        };
        if self.len <= MOST_SERIAL {
            run(strip(0..groups));
        } else {
            let strips = (0..groups).step_by(PATCH).map(|top| strip(top..groups.min(top + PATCH)));
            Vec::from_iter(strips).into_par_iter().rev().with_max_len(1).for_each(run);
        }
        self.kept = kept;
    }

    /// Writes to row `i` the distances from point `i` to those before it, in parallel.
    pub(crate) fn fill_distances(&self, rows: &mut [&mut [f64]]) {
        rows.par_chunks_mut(PATCH * SIDE).with_max_len(1).enumerate().for_each(|(strip, rows)| {
            let first = strip * PATCH;
            self.tiles_of(first..first + rows.len().div_ceil(SIDE), |a, b, tile| {
                for (row, keys) in rows[(a - first) * SIDE..].iter_mut().zip(tile) {
                    row[b * SIDE..].iter_mut().zip(keys).for_each(|(slot, &key)| *slot = key);
                }
            });
            dispatch(
                #[inline(always)]
                || rows.iter_mut().for_each(|row| self.metric().to_distances(row)),
            );
        });
    }

    /// The tiles of some rows of tiles, which start at a multiple of [`PATCH`].
    #[inline(always)]
    fn tiles_of(&self, rows: Range<usize>, mut visit: impl FnMut(usize, usize, &Tile)) {
        if let Source::Cloud(blocks) = &self.source
            && blocks.dim < WIDE
        {
            return dispatch(
                #[inline(always)]
                || {
                    for a in rows {
                        for b in 0..a + 1 {
                            let (own, other) = (blocks.block(a), blocks.block(b));
                            with_constant_metric!(blocks.metric, |metric| {
                                visit(a, b, &add_axes(metric, None, Tile::default(), own, other));
                            });
                        }
                    }
                },
            );
        }
        let mut patch = vec![Tile::default(); PATCH * PATCH.min(rows.len())];
        for top in rows.clone().step_by(PATCH) {
            for left in (0..=top).step_by(PATCH) {
                let rows = top..rows.end.min(top + PATCH);
                self.fill_patch(rows.clone(), left, &mut patch);
                dispatch(
                    #[inline(always)]
                    || {
                        for (a, tiles) in rows.zip(patch.chunks(PATCH)) {
                            for (b, tile) in (left..a + 1).zip(tiles) {
                                visit(a, b, tile);
                            }
                        }
                    },
                );
            }
        }
    }

    /// Computes the tiles of these rows from column `left` on, but none past the diagonal.
    fn fill_patch(&self, rows: Range<usize>, left: usize, patch: &mut [Tile]) {
        // Only the widest level is sure to have fused instructions.
        let one = (Level::current() == Level::Avx512).then(|| std::hint::black_box(1.0));
        match &self.source {
            Source::Matrix(matrix, groups) => {
                for (a, tiles) in rows.zip(patch.chunks_mut(PATCH)) {
                    for (i, &from) in groups[a].iter().enumerate() {
                        for (tile, group) in tiles.iter_mut().zip(&groups[left..=a]) {
                            tile[i] = from_fn(|j| matrix.distance(from, group[j]));
                        }
                    }
                }
            }
            Source::Whole(blocks) => sum_patch(
                (rows, left, patch),
                blocks.dim,
                #[inline(always)]
                |masks, sums, pair, axes| blocks.add_axes(masks, sums, pair, axes),
            ),
            Source::Cloud(blocks) => sum_patch(
                (rows, left, patch),
                blocks.dim,
                #[inline(always)]
                |_, sums, [a, b], axes| {
                    let (own, other) = (&blocks.block(a)[axes.clone()], &blocks.block(b)[axes]);
                    with_constant_metric!(blocks.metric, |metric| match one {
                        Some(one) => add_axes(metric, Some(one), sums, own, other),
                        None => add_axes(metric, None, sums, own, other),
                    })
                },
            ),
        }
    }
}

/// Has `add` take a few axes at a time into each tile of a patch.
#[inline(always)]
fn sum_patch(
    (rows, left, patch): (Range<usize>, usize, &mut [Tile]),
    dim: usize,
    add: impl Fn(Masks, Tile, [usize; 2], Range<usize>) -> Tile,
) {
    dispatch_masks(
        #[inline(always)]
        |masks| {
            for start in (0..dim).step_by(AXES) {
                for (a, tiles) in rows.clone().zip(patch.chunks_mut(PATCH)) {
                    for (b, tile) in (left..a + 1).zip(tiles) {
                        let sums = if start == 0 { Tile::default() } else { *tile };
                        *tile = add(masks, sums, [a, b], start..dim.min(start + AXES));
                    }
                }
            }
        },
    );
}

/// Takes more axes into the keys between two groups of points.
///
/// Each term costs two additions and one product, so the adders are the limit. Given `one`, half of the
/// differences are taken as a fused x · 1 − y, which has the same bits and runs on the multipliers.
#[inline(always)]
fn add_axes(
    metric: Metric,
    one: Option<f64>,
    mut keys: Tile,
    own: &[[f64; SIDE]],
    other: &[[f64; SIDE]],
) -> Tile {
    for (own, other) in own.iter().zip(other) {
        // Unrolled by hand, or the rows become the lanes and each key is gathered from memory.
        macro_rules! rows {
            ($($row:literal)*) => {$(
                for lane in 0..SIDE {
                    let difference = match one {
                        Some(one) if $row < SIDE / 2 => other[lane].mul_add(one, -own[$row]),
                        _ => other[lane] - own[$row],
                    };
                    keys[$row][lane] = metric.accumulate(keys[$row][lane], difference);
                }
            )*};
        }
        rows!(0 1 2 3 4 5 6 7);
    }
    keys
}
