//! The nearest neighbours of every point, with each distance serving both of its ends.
//!
//! In high dimension a tree rules out little and distances are the whole cost, so this halves it.
//! All points hold their candidates at once, which is why it is not the only search.

use tda_base::bits::ones;
use tda_base::simd::dispatch;

use super::{KdTree, LANES, Neighbor, Node, Shortlist, lanes_within, larger, mask_within};

/// Pairs of nodes with fewer leaves than this stay on one thread.
const FEWEST_PARALLEL_LEAVES: usize = 8;

/// The candidates of a leaf's points, and the greatest key that each still wants.
struct Leaf {
    found: Vec<Shortlist>,
    bounds: [f64; LANES],
}

/// A node with its leaves.
type Part<'a> = (Node, &'a mut [Leaf]);

impl KdTree {
    /// Whether [`mutual_k_nearest`](Self::mutual_k_nearest) pays, and takes memory on the order of
    /// the cloud's.
    pub(crate) fn suits_mutual_search(&self, k: usize) -> bool {
        self.leaves.dim >= k.max(24)
    }

    /// For each leaf, the `k` points nearest to each of its points, nearest first. `k` is at least 1.
    pub(crate) fn mutual_k_nearest(&self, k: usize) -> Vec<Vec<Vec<Neighbor>>> {
        let start = |leaf| {
            let found: Vec<_> = self.leaf(leaf).iter().map(|_| Shortlist::new(k)).collect();
            let bound = |lane| if lane < found.len() { f64::INFINITY } else { -1.0 };
            Leaf { bounds: std::array::from_fn(bound), found }
        };
        let mut leaves: Vec<Leaf> = (0..self.leaf_count()).map(start).collect();
        self.meet_within((self.root(), &mut leaves));
        let finish = |found: Shortlist| found.finish(self.leaves.metric);
        leaves.into_iter().map(|leaf| leaf.found.into_iter().map(finish).collect()).collect()
    }

    fn meet_within(&self, (node, leaves): Part) {
        let Some([(left, lower), (right, upper)]) = halves(node, leaves) else {
            return self.offer(node, &mut leaves[0], u32::MAX, node, None);
        };
        rayon::join(|| self.meet_within((left, lower)), || self.meet_within((right, upper)));
        self.meet((left, lower), (right, upper));
    }

    /// Offers the points of two nodes to each other, in an order that no thread count changes.
    fn meet(&self, (a, of_a): Part, (b, of_b): Part) {
        let sides = self.bounds(a).iter().zip(self.bounds(b));
        let gaps = sides.map(|(a, b)| larger(larger(a[0] - b[1], b[0] - a[1]), 0.0));
        let gap = self.leaves.metric.key(gaps);
        let wants = |leaf: &Leaf| leaf.bounds.iter().any(|&bound| gap <= bound);
        if !of_a.iter().chain(&*of_b).any(wants) {
            return;
        }
        let is_large = of_a.len() >= FEWEST_PARALLEL_LEAVES;
        let both = |first: [Part; 2], second: [Part; 2]| {
            let meet = |[a, b]: [Part; 2]| self.meet(a, b);
            if is_large {
                rayon::join(|| meet(first), || meet(second));
            } else {
                meet(first);
                meet(second);
            }
        };
        match (halves(a, of_a), halves(b, of_b)) {
            (Some([(a0, of_a0), (a1, of_a1)]), Some([(b0, of_b0), (b1, of_b1)])) => {
                both([(a0, of_a0), (b0, of_b0)], [(a1, of_a1), (b1, of_b1)]);
                both([(a0, of_a0), (b1, of_b1)], [(a1, of_a1), (b0, of_b0)]);
            }
            (Some(halves), None) => halves.into_iter().for_each(|half| self.meet(half, (b, of_b))),
            (None, Some(halves)) => halves.into_iter().for_each(|half| self.meet((a, of_a), half)),
            (None, None) => self.meet_leaves((a, &mut of_a[0]), (b, &mut of_b[0])),
        }
    }

    fn meet_leaves(&self, (a, of_a): (Node, &mut Leaf), (b, of_b): (Node, &mut Leaf)) {
        let [from_a, from_b] = [(a, &*of_a, b), (b, &*of_b, a)].map(|(own, leaf, other)| {
            dispatch(
                #[inline(always)]
                || {
                    let gaps = self.gaps(other, self.leaves.block(own.first as usize));
                    mask_within(&std::array::from_fn(|lane| gaps[lane] - leaf.bounds[lane]), 0.0)
                },
            )
        });
        if from_a.count_ones() + from_b.count_ones() > LANES as u32 {
            self.offer(a, of_a, from_a, b, Some(of_b));
        } else {
            self.offer(a, of_a, from_a, b, None);
            self.offer(b, of_b, from_b, a, None);
        }
    }

    /// Offers the points of leaf `other` to the given lanes of leaf `own`, and if asked, all of `own`
    /// `back`.
    fn offer(&self, own: Node, leaf: &mut Leaf, lanes: u32, other: Node, back: Option<&mut Leaf>) {
        let (own, other, mut back) = (own.first as usize, other.first as usize, back);
        let back_bounds = back.as_ref().map_or(&[-1.0; LANES], |back| &back.bounds);
        let screened = self.screened((own, &leaf.bounds), lanes, (other, back_bounds));
        let lanes = screened
            .as_ref()
            .map_or(if back.is_some() { u32::MAX } else { lanes }, |pairs| pairs.lanes);
        let mut point = Vec::new();
        dispatch(
            #[inline(always)]
            || {
                for lane in ones((lanes & self.filled_lanes(own)).into()) {
                    let keys = if let Some(pairs) = &screened {
                        pairs.keys(lane)
                    } else {
                        point.clear();
                        point.extend(self.leaves.block(own).iter().map(|axis| axis[lane]));
                        self.leaves.keys(other, &point)
                    };
                    leaf.bounds[lane] = leaf.found[lane].offer(self.leaf(other), &keys);
                    if let Some(back) = &mut back {
                        let excess = std::array::from_fn(|at| keys[at] - back.bounds[at]);
                        for at in lanes_within(&excess, 0.0, LANES) {
                            back.bounds[at] = back.found[at].add(self.leaf(own)[lane], keys[at]);
                        }
                    }
                }
            },
        );
    }
}

fn halves(node: Node, leaves: &mut [Leaf]) -> Option<[Part<'_>; 2]> {
    let [left, right] = node.children()?;
    let (lower, upper) = leaves.split_at_mut(left.count as usize);
    Some([(left, lower), (right, upper)])
}
