//! Searches from every point of a tree, a leaf at a time.
//!
//! The points of a leaf walk the tree together, one in each vector lane. So they share the cost of
//! the walk, and each leaf that they reach is fetched once for all of them.

use tda_base::bits::ones;
use tda_base::simd::dispatch;

use super::{KdTree, LANES, Neighbor, Node, Shortlist, lanes_within, larger, mask_within};
use crate::Metric;

impl KdTree {
    pub(crate) fn leaf_count(&self) -> usize {
        self.root().count as usize
    }

    /// The points of a leaf.
    #[inline(always)]
    pub(crate) fn leaf(&self, leaf: usize) -> &[u32] {
        &self.order[leaf * LANES..self.order.len().min((leaf + 1) * LANES)]
    }

    /// A bit for each point of a leaf.
    #[inline(always)]
    pub(super) fn filled_lanes(&self, leaf: usize) -> u32 {
        u32::MAX >> (LANES - self.leaf(leaf).len())
    }

    /// For each point of a block, a key that no point of `node` beats.
    #[inline(always)]
    pub(super) fn gaps(&self, node: Node, block: &[[f64; LANES]]) -> [f64; LANES] {
        #[inline(always)]
        fn kernel(metric: Metric, sides: &[[f64; 2]], block: &[[f64; LANES]]) -> [f64; LANES] {
            let mut keys = [0.0; LANES];
            for (&[low, high], axis) in sides.iter().zip(block) {
                for (key, x) in keys.iter_mut().zip(axis) {
                    *key = metric.accumulate(*key, larger(larger(low - x, x - high), 0.0));
                }
            }
            keys
        }
        with_constant_metric!(self.leaves.metric, |metric| kernel(metric, self.bounds(node), block))
    }

    /// From each point of leaf `own` of the tree `from`, visits the leaves of this one that may hold a
    /// key within its lane's bound, under nodes that the lane `wants`. A visit takes the lane, the leaf
    /// and its keys, and returns that lane's bound from then on. Keys beyond the bound may be NaN, unless
    /// the trees differ. Leaves near the first point come first.
    #[inline(always)]
    pub(super) fn search_from(
        &self,
        from: &KdTree,
        own: usize,
        mut bounds: [f64; LANES],
        wants: impl Fn(Node, usize) -> bool,
        mut visit: impl FnMut(usize, usize, &[f64; LANES]) -> f64,
    ) {
        let (block, dim) = (from.leaves.block(own), self.leaves.dim);
        let points: Vec<f64> = (0..LANES * dim).map(|at| block[at % dim][at / dim]).collect();
        let mut stack = [self.root(); 32];
        let mut height = usize::from(!self.order.is_empty());
        while height > 0 {
            height -= 1;
            let node = stack[height];
            let mut excess = self.gaps(node, block);
            for (lane, (gap, bound)) in excess.iter_mut().zip(bounds).enumerate() {
                *gap = if wants(node, lane) { *gap - bound } else { 1.0 };
            }
            let lanes = mask_within(&excess, 0.0) & from.filled_lanes(own);
            match node.children() {
                _ if lanes == 0 => {}
                Some([left, right]) => {
                    let axis = self.axes[node.id as usize] as usize;
                    let is_left = points[axis] <= self.bounds(left)[axis][1];
                    (stack[height], stack[height + 1]) =
                        if is_left { (right, left) } else { (left, right) };
                    height += 2;
                }
                None => {
                    let leaf = node.first as usize;
                    let screen = || self.screened((own, &bounds), lanes, (leaf, &[-1.0; LANES]));
                    let screened = std::ptr::eq(self, from).then(screen).flatten();
                    for lane in
                        ones(screened.as_ref().map_or(lanes, |pairs| pairs.lanes & lanes).into())
                    {
                        let keys = match &screened {
                            Some(pairs) => pairs.keys(lane),
                            None => self.leaves.keys(leaf, &points[lane * dim..][..dim]),
                        };
                        bounds[lane] = visit(lane, leaf, &keys);
                    }
                }
            }
        }
    }

    /// As [`MetricSpace::pairs_within`](crate::MetricSpace::pairs_within).
    pub(crate) fn pairs_within(&self, radius: f64, visit: &mut dyn FnMut(usize, usize, f64)) {
        let (metric, bound) = (self.leaves.metric, self.leaves.metric.key_bound(radius));
        for own in 0..self.leaf_count() {
            dispatch(
                #[inline(always)]
                || {
                    self.search_from(
                        self,
                        own,
                        [bound; LANES],
                        |node, _| node.first as usize <= own,
                        #[inline(always)]
                        |lane, leaf, keys| {
                            let (i, others) = (self.leaf(own)[lane], self.leaf(leaf));
                            for other in
                                lanes_within(keys, bound, if leaf == own { lane } else { LANES })
                            {
                                let (j, distance) =
                                    (others[other], metric.distance_of(keys[other]));
                                if distance <= radius {
                                    visit(i.max(j) as usize, i.min(j) as usize, distance);
                                }
                            }
                            bound
                        },
                    )
                },
            );
        }
    }

    /// The `k` points nearest to each point of a leaf, nearest first. `k` is at least 1.
    pub(crate) fn k_nearest_of_leaf(
        &self,
        own: usize,
        k: usize,
    ) -> impl Iterator<Item = Vec<Neighbor>> {
        let mut found: Vec<Shortlist> = self.leaf(own).iter().map(|_| Shortlist::new(k)).collect();
        dispatch(
            #[inline(always)]
            || {
                self.search_from(
                    self,
                    own,
                    [f64::INFINITY; LANES],
                    |_, _| true,
                    #[inline(always)]
                    |lane, leaf, keys| found[lane].offer(self.leaf(leaf), keys),
                )
            },
        );
        found.into_iter().map(|nearest| nearest.finish(self.leaves.metric))
    }

    /// The greatest distance from a point of `from` to its nearest point here.
    pub(crate) fn farthest_from(&self, from: &KdTree) -> f64 {
        let mut farthest = 0.0;
        for own in 0..from.leaf_count() {
            let mut least = [f64::INFINITY; LANES];
            dispatch(
                #[inline(always)]
                || {
                    self.search_from(
                        from,
                        own,
                        [f64::INFINITY; LANES],
                        |_, _| true,
                        #[inline(always)]
                        |lane, _, keys| {
                            // Keys order as their bits do, which have a vector minimum.
                            let bits = keys
                                .iter()
                                .fold(least[lane].to_bits(), |least, key| least.min(key.to_bits()));
                            least[lane] = f64::from_bits(bits);
                            // A point that cannot be the farthest need look no further.
                            if least[lane] <= farthest { -1.0 } else { least[lane].next_down() }
                        },
                    )
                },
            );
            farthest = least[..from.leaf(own).len()].iter().copied().fold(farthest, f64::max);
        }
        if farthest.is_finite() { self.leaves.metric.distance_of(farthest) } else { farthest }
    }
}
