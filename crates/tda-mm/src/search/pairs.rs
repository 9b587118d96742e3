//! All pairs of a cloud at once.

use tda_base::simd::dispatch;

use super::blocks::{Blocks, LANES};
use crate::{Metric, MetricSpace};

const SIDE: usize = PairKeys::SIDE;

/// A *key* for every pair of points of a cloud: a non-negative number of which their distance is a
/// non-decreasing function, such as its square. Keys order pairs at a fraction of the cost.
///
/// ```
/// use tda_mm::{PairKeys, PointCloud};
///
/// let line = PointCloud::new(1, vec![0.0, 1.0, 5.0])?;
/// let keys = PairKeys::of(&line).expect("a cloud has coordinates");
/// keys.for_each_tile(|_, _, tile| assert_eq!(tile[2][..2], [25.0, 16.0]));
/// assert!(keys.bound(4.0) >= 16.0 && keys.distance(2, 1) == 4.0);
/// # Ok::<(), tda_mm::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct PairKeys {
    blocks: Blocks,
    len: usize,
}

impl PairKeys {
    /// Keys come in square tiles of this side.
    pub const SIDE: usize = 8;

    /// Copies the coordinates of a space, if it has any.
    pub fn of(space: &dyn MetricSpace) -> Option<Self> {
        let ((cloud, rows), len) = (space.coordinates()?, space.len());
        Some(Self { blocks: Blocks::new(cloud, len, |at| rows.map_or(at, |rows| rows[at])), len })
    }

    /// A number no less than the key of any pair within `radius`, and hardly more.
    pub fn bound(&self, radius: f64) -> f64 {
        self.blocks.metric.key_bound(radius)
    }

    /// The distance between two points, with the bits of [`MetricSpace::distance`].
    #[inline]
    pub fn distance(&self, i: usize, j: usize) -> f64 {
        let axes = self.blocks.block(i / LANES).iter().zip(self.blocks.block(j / LANES));
        let metric = self.blocks.metric;
        metric.distance_of(metric.key(axes.map(|(a, b)| a[i % LANES] - b[j % LANES])))
    }

    /// Visits `(a, b, tile)` for all b ≤ a, where `tile[i][j]` is the key of points 8a + i and
    /// 8b + j. The last point stands in for those past the end. The visitor runs under
    /// [`dispatch`], so mark it `#[inline(always)]`.
    #[inline]
    pub fn for_each_tile(&self, mut visit: impl FnMut(usize, usize, &[[f64; SIDE]; SIDE])) {
        dispatch(
            #[inline(always)]
            || {
                for a in 0..self.len.div_ceil(SIDE) {
                    for b in 0..a + 1 {
                        // A constant metric in each arm gives each its own loop.
                        match self.blocks.metric {
                            Metric::Manhattan => visit(a, b, &self.tile(Metric::Manhattan, a, b)),
                            Metric::Chebyshev => visit(a, b, &self.tile(Metric::Chebyshev, a, b)),
                            _ => visit(a, b, &self.tile(Metric::Euclidean, a, b)),
                        }
                    }
                }
            },
        );
    }

    #[inline(always)]
    fn tile(&self, metric: Metric, a: usize, b: usize) -> [[f64; SIDE]; SIDE] {
        let axes = |group: usize| {
            let block = self.blocks.block(group * SIDE / LANES).iter();
            block.map(move |axis| &axis.as_chunks::<SIDE>().0[group % (LANES / SIDE)])
        };
        let mut keys = [[0.0; SIDE]; SIDE];
        for (own, other) in axes(a).zip(axes(b)) {
            // Unrolled by hand, or the rows become the lanes and each key is gathered from memory.
            macro_rules! rows {
                ($($row:literal)*) => {$(
                    for lane in 0..SIDE {
                        keys[$row][lane] = metric.accumulate(keys[$row][lane], other[lane] - own[$row]);
                    }
                )*};
            }
            rows!(0 1 2 3 4 5 6 7);
        }
        keys
    }
}
