//! Cuts a graph into blocks small enough for bitsets, and matches the edges of each.
//!
//! An edge's link lies within its owner's neighbourhood. So a block needs only some owners, their
//! neighbours and the edges among those, and blocks are independent of each other.

use tda_base::sort::Sorter;

use super::graph::Graph;
use crate::flag::links::{Ends, Links, Request};
use crate::flag::matching::Matching;

/// Blocks may read the average edge this many times before wider ones are tried.
const MOST_READS: usize = 10;

pub(super) struct Block {
    /// Labels: the owners, then their other neighbours.
    pub(super) members: Vec<u32>,
    owners: usize,
}

/// Blocks of about `room` members, or of more where a few large neighbourhoods would otherwise have
/// the same edges read over and over.
pub(super) fn cut(graph: &Graph, mut room: usize) -> Vec<Block> {
    let reads = |blocks: &[Block]| -> usize {
        blocks.iter().flat_map(|block| &block.members).map(|&label| graph.owned(label).len()).sum()
    };
    let mut blocks = grow(graph, room);
    while reads(&blocks) > MOST_READS * graph.values.len() && 2 * room <= Links::MOST_VERTICES {
        // Twice the room makes each bitset twice as long, so it must spare more than half the reads.
        let wider = grow(graph, 2 * room);
        if 2 * reads(&wider) >= reads(&blocks) {
            break;
        }
        (blocks, room) = (wider, 2 * room);
    }
    blocks
}

/// Grows blocks breadth first, each to about `room` members. One owner alone may need more.
fn grow(graph: &Graph, room: usize) -> Vec<Block> {
    let labels = graph.labels() as u32;
    let mut free: Vec<bool> = (0..labels).map(|label| !graph.owned(label).is_empty()).collect();
    let (mut blocks, mut block_of, mut seed) = (Vec::new(), vec![u32::MAX; labels as usize], 0);
    while seed < labels {
        let (block, mut members, mut owners) = (blocks.len() as u32, Vec::new(), 0);
        for next in 0.. {
            if next == members.len() {
                seed = (seed..labels).find(|&label| free[label as usize]).unwrap_or(labels);
                if seed == labels || members.len() >= room {
                    break;
                }
                block_of[seed as usize] = block;
                members.push(seed);
            }
            let (label, before) = (members[next], members.len());
            if !free[label as usize] {
                continue;
            }
            for neighbors in graph.neighbors(label) {
                let mut len = members.len();
                members.resize(len + neighbors.len(), 0);
                for &neighbor in neighbors {
                    members[len] = neighbor;
                    len += usize::from(
                        std::mem::replace(&mut block_of[neighbor as usize], block) != block,
                    );
                }
                members.truncate(len);
            }
            if members.len() > room && owners > 0 {
                members.truncate(before);
                break;
            }
            free[label as usize] = false;
            members.swap(owners, next);
            owners += 1;
        }
        blocks.push(Block { members, owners });
    }
    blocks
}

#[derive(Clone, Copy, Default)]
struct LocalEdge {
    value: f64,
    number: u32,
    ends: Ends,
}

/// A block's matching, with the graph's numbers for its edges.
pub(super) struct Part {
    pub(super) matching: Matching,
    pub(super) edges: Vec<u32>,
}

/// One thread's buffers.
#[derive(Default)]
pub(super) struct Matcher {
    /// By label, one more than the place among the members, or 0.
    local: Vec<u32>,
    edges: Vec<LocalEdge>,
    ends: Vec<Ends>,
    sorter: Sorter<LocalEdge>,
    links: Links,
}

impl Matcher {
    pub(super) fn run(&mut self, graph: &Graph, block: &Block, request: Request) -> Part {
        if self.local.is_empty() {
            self.local = vec![0; graph.labels()];
        }
        (1..).zip(&block.members).for_each(|(place, &label)| self.local[label as usize] = place);
        // Listed by label, the edges are in order of number, which the stable sort keeps for ties.
        let mut labels = block.members.clone();
        labels.sort_unstable();
        let mut len = 0;
        for &label in &labels {
            let (owned, owner) = (graph.owned(label), (self.local[label as usize] - 1) as u16);
            if self.edges.len() < len + owned.len() {
                self.edges.resize(len + owned.len(), LocalEdge::default());
            }
            let row = graph.targets[owned.clone()].iter().zip(&graph.values[owned.clone()]);
            for (number, (&target, &value)) in (owned.start as u32..).zip(row) {
                let other = self.local[target as usize];
                self.edges[len] =
                    LocalEdge { value, number, ends: [owner, other.wrapping_sub(1) as u16] };
                len += usize::from(other != 0);
            }
        }
        labels.iter().for_each(|&label| self.local[label as usize] = 0);

        let edges = &mut self.edges[..len];
        self.sorter.sort(edges, |edge| edge.value);
        self.ends.clear();
        self.ends.extend(edges.iter().map(|edge| edge.ends));
        let mut matching = Matching::default();
        self.links.reset(labels.len());
        self.links.add(
            &self.ends,
            Request { owners: block.owners, ..request },
            None,
            &mut matching,
        );

        let (mut numbers, mut kept) = (vec![0; matching.roots.len() + 1], 0);
        for edge in &*edges {
            numbers[kept] = edge.number;
            kept += usize::from(usize::from(edge.ends[0]) < block.owners);
        }
        Part { matching, edges: numbers }
    }
}
