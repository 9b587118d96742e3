//! A minimum spanning forest by Borůvka's algorithm: in each round, every component is joined to the
//! nearest other one.
//!
//! A point's few nearest neighbours mostly hold its nearest in another component, or show that it
//! is too far inside its own to matter. The tree is searched only for the rest.

use petgraph::unionfind::UnionFind;
use tda_base::simd::dispatch;
use tda_base::{Cancelled, Task};

use super::{KdTree, LANES, Neighbor, Node, lanes_within};
use crate::MetricSpace;
use crate::search::nearest::map_nearest_in;

const NEIGHBORS: usize = 6;
/// The component of a node whose points are in several.
const MIXED: u32 = u32::MAX;

/// What a point knows of its neighbours.
#[derive(Clone, Copy, Default)]
struct Near {
    /// Nearest first, padded with the last.
    points: [u32; NEIGHBORS],
    /// No other point of another component is nearer.
    floor: f64,
}

/// The shortest way out of a component found so far.
type Exit = (f64, [u32; 2]);

struct Round<'a> {
    tree: &'a KdTree,
    /// The component of each point, and of each node.
    components: Vec<u32>,
    nodes: Vec<u32>,
    exits: Vec<Exit>,
}

impl KdTree {
    /// The edges, of length at most `radius`, of a minimum spanning forest of the tree's `space`.
    pub(crate) fn spanning_forest(
        &self,
        space: &dyn MetricSpace,
        radius: f64,
        task: &Task,
    ) -> Result<Vec<(usize, usize, f64)>, Cancelled> {
        let (len, mut edges) = (space.len(), Vec::new());
        if len < 2 {
            return Ok(edges);
        }
        let mut near = map_nearest_in(self, NEIGHBORS.min(len - 1), |found: &[Neighbor]| Near {
            points: std::array::from_fn(|at| found[at.min(found.len() - 1)].index as u32),
            floor: found[found.len() - 1].distance,
        });
        let mut forest = UnionFind::<u32>::new(len);
        loop {
            let components: Vec<_> = (0..len as u32).map(|i| forest.find_mut(i)).collect();
            let exits = vec![(radius.min(f64::MAX).next_up(), [0; 2]); len];
            let mut round =
                Round { tree: self, components, nodes: vec![0; self.axes.len()], exits };
            for (i, near) in (0..).zip(&near) {
                let own = round.components[i as usize];
                if let Some(&j) = near.points.iter().find(|&&j| round.components[j as usize] != own)
                {
                    round.offer(i, j, space.distance(i as usize, j as usize));
                }
            }
            round.label(self.root());
            for leaf in 0..self.leaf_count() {
                round.search(leaf, &mut near);
                task.advance(0)?;
            }
            let before = edges.len();
            let joins = round.exits.into_iter().filter(|exit| forest.union(exit.1[0], exit.1[1]));
            edges.extend(
                joins.map(|(length, [i, j])| (i.max(j) as usize, i.min(j) as usize, length)),
            );
            task.advance(edges.len() - before)?;
            if edges.len() == before || edges.len() == len - 1 {
                return Ok(edges);
            }
        }
    }
}

impl Round<'_> {
    fn exit(&mut self, point: u32) -> &mut Exit {
        &mut self.exits[self.components[point as usize] as usize]
    }

    fn offer(&mut self, from: u32, to: u32, distance: f64) {
        if distance < self.exit(from).0 {
            *self.exit(from) = (distance, [from, to]);
        }
    }

    fn label(&mut self, node: Node) -> u32 {
        let shared = |a, b| if a == b { a } else { MIXED };
        self.nodes[node.id as usize] = match node.children() {
            Some([left, right]) => shared(self.label(left), self.label(right)),
            None => {
                let points = self.tree.leaf(node.first as usize).iter();
                points.map(|&i| self.components[i as usize]).reduce(shared).unwrap_or(MIXED)
            }
        };
        self.nodes[node.id as usize]
    }

    /// Looks for shorter exits from those points of a leaf that may have one.
    fn search(&mut self, leaf: usize, near: &mut [Near]) {
        let (tree, metric) = (self.tree, self.tree.leaves.metric);
        let (points, mut bounds, mut own) = (tree.leaf(leaf), [-1.0; LANES], [MIXED; LANES]);
        for (lane, &i) in points.iter().enumerate() {
            own[lane] = self.components[i as usize];
            if near[i as usize].floor < self.exit(i).0 {
                bounds[lane] = metric.key_bound(self.exit(i).0);
            }
        }
        if bounds == [-1.0; LANES] {
            return;
        }
        let nodes = std::mem::take(&mut self.nodes);
        dispatch(
            #[inline(always)]
            || {
                tree.search_from(
                    tree,
                    leaf,
                    bounds,
                    #[inline(always)]
                    |node, lane| nodes[node.id as usize] != own[lane],
                    #[inline(always)]
                    |lane, other, keys| {
                        let (i, others) = (points[lane], tree.leaf(other));
                        let bound = metric.key_bound(self.exit(i).0);
                        for at in lanes_within(keys, bound, others.len()) {
                            if self.components[others[at] as usize] != own[lane] {
                                self.offer(i, others[at], metric.distance_of(keys[at]));
                            }
                        }
                        metric.key_bound(self.exit(i).0)
                    },
                )
            },
        );
        self.nodes = nodes;
        for &i in points {
            near[i as usize].floor = near[i as usize].floor.max(self.exit(i).0);
        }
    }
}
