//! A k-d tree whose leaves are searched with vector instructions.

use std::borrow::Cow;

use tda_base::simd::dispatch;

use super::blocks::{Blocks, LANES, lanes_within};
use crate::{MetricSpace, PointCloud};

/// A node's axis is chosen from about this many of its points.
const AXIS_SAMPLE: usize = 24;

/// A point found by a search.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Neighbor {
    /// Its number in the space that was searched.
    pub index: usize,
    /// Its distance from the query.
    pub distance: f64,
}

/// An index for exact neighbour search in a point cloud, under the cloud's own metric.
///
/// It holds a copy of the points and is built in O(n log n). A query costs O(log n) plus its output
/// in low dimension, and at worst one vectorised pass over all points. Distances have the same bits
/// as [`MetricSpace::distance`]. Which of several equally near points is found is fixed but
/// unspecified. Every query panics unless its point has the cloud's dimension.
///
/// ```
/// use tda_mm::{KdTree, PointCloud};
///
/// let tree = KdTree::new(&PointCloud::new(1, vec![0.0, 10.0, 4.0])?);
/// assert_eq!(tree.nearest(&[5.0]).map(|found| (found.index, found.distance)), Some((2, 1.0)));
/// assert_eq!(tree.k_nearest(&[9.0], 2)[1].index, 2);
/// # Ok::<(), tda_mm::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct KdTree {
    /// The point in each lane of each leaf.
    order: Vec<u32>,
    leaves: Blocks,
    /// For each node and axis, the least and greatest coordinate.
    boxes: Vec<[f64; 2]>,
}

/// A run of leaves. Nodes are numbered in preorder, so children need no links.
#[derive(Clone, Copy, Default)]
struct Node {
    id: u32,
    first: u32,
    count: u32,
}

impl Node {
    #[inline(always)]
    fn children(self) -> Option<[Node; 2]> {
        let (Node { id, first, count }, half) = (self, self.count / 2);
        let left = Node { id: id + 1, first, count: half };
        let right = Node { id: id + 2 * half, first: first + half, count: count - half };
        (half > 0).then_some([left, right])
    }
}

impl KdTree {
    /// Indexes every point of a cloud.
    pub fn new(cloud: &PointCloud) -> Self {
        Self::build(cloud, cloud.len(), |i| i)
    }

    /// Indexes a space, if it has coordinates.
    pub(crate) fn of(space: &dyn MetricSpace) -> Option<Self> {
        let (cloud, rows) = space.coordinates()?;
        Some(
            rows.map_or_else(
                || Self::new(cloud),
                |rows| Self::build(cloud, rows.len(), |i| rows[i]),
            ),
        )
    }

    fn build(cloud: &PointCloud, len: usize, row: impl Fn(usize) -> usize + Sync) -> Self {
        let mut keyed: Vec<(i64, u32)> = (0..len as u32).map(|i| (0, i)).collect();
        split(&mut keyed, &|i| cloud.embedded(row(i as usize)));
        let order: Vec<u32> = keyed.iter().map(|item| item.1).collect();
        let leaves = Blocks::new(cloud, len, |at| row(order[at] as usize));
        let boxes = vec![[0.0; 2]; 2 * len.div_ceil(LANES) * cloud.dim()];
        let mut tree = Self { order, leaves, boxes };
        if len > 0 {
            tree.fit_box(tree.root());
        }
        tree
    }

    /// The points, in an order that keeps near ones together.
    pub(crate) fn order(&self) -> &[u32] {
        &self.order
    }

    fn fit_box(&mut self, node: Node) {
        node.children().into_iter().flatten().for_each(|child| self.fit_box(child));
        let join = |a: [f64; 2], b: [f64; 2]| [a[0].min(b[0]), a[1].max(b[1])];
        for axis in 0..self.leaves.dim {
            self.boxes[node.id as usize * self.leaves.dim + axis] = match node.children() {
                Some([left, right]) => join(self.bounds(left)[axis], self.bounds(right)[axis]),
                None => {
                    let lanes = &self.leaves.block(node.first as usize)[axis];
                    lanes.iter().fold([lanes[0]; 2], |range, &x| join(range, [x, x]))
                }
            };
        }
    }

    #[inline(always)]
    fn root(&self) -> Node {
        Node { id: 0, first: 0, count: self.order.len().div_ceil(LANES) as u32 }
    }

    #[inline(always)]
    fn bounds(&self, node: Node) -> &[[f64; 2]] {
        &self.boxes[node.id as usize * self.leaves.dim..][..self.leaves.dim]
    }

    /// A key that no point of `node` beats, from anywhere in the box `from`.
    #[inline(always)]
    fn gap(&self, node: Node, from: impl Iterator<Item = [f64; 2]>) -> f64 {
        let larger = |a: f64, b: f64| if a > b { a } else { b };
        let sides = self.bounds(node).iter().zip(from);
        self.leaves.metric.key(sides.map(|(a, b)| larger(larger(a[0] - b[1], b[0] - a[1]), 0.0)))
    }

    /// Visits the leaves, nearer ones first, that may hold a key of at most `bound` from `point`.
    /// Each visit takes the leaf's points and keys, and returns the bound from then on.
    #[inline(always)]
    fn search(
        &self,
        point: &[f64],
        mut bound: f64,
        mut visit: impl FnMut(&[u32], &[f64; LANES]) -> f64,
    ) {
        let mut stack = [(Node::default(), 0.0); 32];
        stack[0].0 = self.root();
        let mut height = usize::from(!self.order.is_empty());
        while height > 0 {
            height -= 1;
            let (node, gap) = stack[height];
            if gap > bound {
                continue;
            }
            if let Some([left, right]) = node.children() {
                let left = (left, self.gap(left, point.iter().map(|&x| [x, x])));
                let right = (right, self.gap(right, point.iter().map(|&x| [x, x])));
                (stack[height], stack[height + 1]) =
                    if left.1 <= right.1 { (right, left) } else { (left, right) };
                height += 2;
            } else {
                let leaf = node.first as usize;
                bound = visit(&self.order[leaf * LANES..], &self.leaves.keys(leaf, point));
            }
        }
    }

    fn embed<'a>(&self, point: &'a [f64]) -> Cow<'a, [f64]> {
        assert_eq!(point.len(), self.leaves.dim, "the query must have the cloud's dimension");
        let mut point = Cow::from(point);
        if self.leaves.metric.is_angular() {
            self.leaves.metric.normalize(point.to_mut());
        }
        point
    }

    /// The point nearest to `point`, unless the cloud is empty or `point` is not finite.
    pub fn nearest(&self, point: &[f64]) -> Option<Neighbor> {
        self.nearest_beyond(&self.embed(point), f64::NEG_INFINITY)
    }

    /// The point nearest to an embedded point, or any within `enough` of it, which is quicker.
    pub(crate) fn nearest_beyond(&self, point: &[f64], enough: f64) -> Option<Neighbor> {
        let metric = self.leaves.metric;
        let (mut least, mut found) = (f64::INFINITY, None);
        dispatch(
            #[inline(always)]
            || {
                self.search(
                    point,
                    least,
                    #[inline(always)]
                    |indices, keys| {
                        for lane in lanes_within(keys, least, indices.len()) {
                            if keys[lane] < least {
                                (least, found) = (keys[lane], Some(indices[lane] as usize));
                            }
                        }
                        if metric.distance_of(least) <= enough { -1.0 } else { least.next_down() }
                    },
                )
            },
        );
        found.map(|index| Neighbor { index, distance: metric.distance_of(least) })
    }

    /// The `k` points nearest to `point`, nearest first, or all points if there are fewer.
    pub fn k_nearest(&self, point: &[f64], k: usize) -> Vec<Neighbor> {
        let mut found = Vec::new();
        self.k_nearest_into(&self.embed(point), k, &mut found);
        found
    }

    /// As [`k_nearest`](Self::k_nearest), from an embedded point and into a reusable buffer.
    pub(crate) fn k_nearest_into(&self, point: &[f64], k: usize, found: &mut Vec<Neighbor>) {
        // Until the end `distance` holds keys, whose bits sort as they do. Candidates pile up and
        // are cut back to k now and then, which costs less than a heap.
        let rank = |neighbor: &Neighbor| neighbor.distance.to_bits();
        let (mut bound, mut full) = (f64::INFINITY, k);
        found.clear();
        if k == 0 {
            return;
        }
        dispatch(
            #[inline(always)]
            || {
                self.search(
                    point,
                    bound,
                    #[inline(always)]
                    |indices, keys| {
                        for lane in lanes_within(keys, bound, indices.len()) {
                            found.push(Neighbor {
                                index: indices[lane] as usize,
                                distance: keys[lane],
                            });
                        }
                        if found.len() >= full {
                            bound = found
                                .select_nth_unstable_by_key(k - 1, rank)
                                .1
                                .distance
                                .next_down();
                            found.truncate(k);
                            full = k + k / 2 + 1;
                        }
                        bound
                    },
                )
            },
        );
        found.sort_unstable_by_key(rank);
        found.truncate(k);
        found.iter_mut().for_each(|n| n.distance = self.leaves.metric.distance_of(n.distance));
    }

    /// Every point at most `radius` from `point`, in no particular order.
    pub fn within(&self, point: &[f64], radius: f64) -> Vec<Neighbor> {
        let (point, metric) = (self.embed(point), self.leaves.metric);
        let (bound, mut found) = (metric.key_bound(radius), Vec::new());
        dispatch(
            #[inline(always)]
            || {
                self.search(
                    &point,
                    bound,
                    #[inline(always)]
                    |indices, keys| {
                        for lane in lanes_within(keys, bound, indices.len()) {
                            let distance = metric.distance_of(keys[lane]);
                            found.push(Neighbor { index: indices[lane] as usize, distance });
                        }
                        bound
                    },
                )
            },
        );
        found.retain(|neighbor| neighbor.distance <= radius);
        found
    }

    /// As [`MetricSpace::pairs_within`], by walking the tree against itself.
    pub(crate) fn pairs_within(&self, radius: f64, visit: &mut dyn FnMut(usize, usize, f64)) {
        let bound = self.leaves.metric.key_bound(radius);
        let mut point = vec![0.0; self.leaves.dim];
        // The first node of a pair is the second, or lies wholly after it.
        let mut pairs =
            Vec::from_iter((!self.order.is_empty()).then(|| (self.root(), self.root())));
        while let Some((a, b)) = pairs.pop() {
            if self.gap(a, self.bounds(b).iter().copied()) > bound {
                continue;
            }
            match (a.children(), b.children()) {
                (Some([left, right]), _) if a.id == b.id => {
                    pairs.extend([(right, right), (right, left), (left, left)]);
                }
                (Some([left, right]), _) if a.count >= b.count => {
                    pairs.extend([(right, b), (left, b)])
                }
                (_, Some([left, right])) => pairs.extend([(a, right), (a, left)]),
                _ => dispatch(
                    #[inline(always)]
                    || {
                        self.join_leaves(
                            [a, b].map(|leaf| leaf.first as usize),
                            bound,
                            &mut point,
                            #[inline(always)]
                            |i, j, key| {
                                let distance = self.leaves.metric.distance_of(key);
                                if distance <= radius {
                                    visit(i.max(j) as usize, i.min(j) as usize, distance);
                                }
                            },
                        )
                    },
                ),
            }
        }
    }

    /// Visits the pairs from leaf `a` and a leaf `b` not after it whose key is at most `bound`.
    #[inline(always)]
    fn join_leaves(
        &self,
        [a, b]: [usize; 2],
        bound: f64,
        point: &mut [f64],
        mut visit: impl FnMut(u32, u32, f64),
    ) {
        let (from, to) = (&self.order[a * LANES..], &self.order[b * LANES..]);
        for (lane, &i) in from.iter().enumerate().take(LANES) {
            point.iter_mut().zip(self.leaves.block(a)).for_each(|(x, axis)| *x = axis[lane]);
            let keys = self.leaves.keys(b, point);
            for other in lanes_within(&keys, bound, if a == b { lane } else { LANES }) {
                visit(i, to[other], keys[other]);
            }
        }
    }
}

/// Orders the points so that each node's lie together, halving along the axis of most variance.
fn split<'a>(items: &mut [(i64, u32)], point: &(impl Fn(u32) -> &'a [f64] + Sync)) {
    if items.len() <= LANES {
        return;
    }
    let sample = || items.iter().step_by(items.len() / AXIS_SAMPLE).map(|item| point(item.1));
    let origin = point(items[0].1);
    let spread = |axis: usize| {
        let [count, sum, squares] = sample().fold([0.0; 3], |[count, sum, squares], p| {
            let x = p[axis] - origin[axis];
            [count + 1.0, sum + x, squares + x * x]
        });
        squares - sum * (sum / count)
    };
    let spreads = (0..origin.len()).map(|axis| (spread(axis), axis));
    let axis = spreads.max_by(|a, b| a.0.total_cmp(&b.0)).map_or(0, |widest| widest.1);
    for item in items.iter_mut() {
        // An integer that sorts as the coordinate does.
        let bits = point(item.1)[axis].to_bits() as i64;
        item.0 = bits ^ ((bits >> 63) & i64::MAX);
    }
    let middle = items.len().div_ceil(LANES) / 2 * LANES;
    items.select_nth_unstable_by_key(middle, |item| item.0);
    let (left, right) = items.split_at_mut(middle);
    if middle < 1 << 13 {
        split(left, point);
        split(right, point);
    } else {
        rayon::join(|| split(left, point), || split(right, point));
    }
}
