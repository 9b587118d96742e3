//! Degree 0 and the top degree: basins merge along links, and the younger of two is paired.
//!
//! Ties go to the lower number in both graphs. Any rule gives the same bars, since each pairing
//! cancels two cells whatever the order of their equals; only which tied site is named can differ.

use std::hint::select_unpredictable;

use tda_base::find_root;

use super::{Critical, sort_by_value};

/// When a cell enters. In the dual graph time runs backward.
#[inline(always)]
pub(super) fn time<const UP: bool>(cell: &Critical) -> f64 {
    if UP { -cell.value } else { cell.value }
}

/// A critical edge, by its number, with the numbers of the nodes that it joins.
#[derive(Clone, Copy)]
pub(super) struct Link {
    pub time: f64,
    pub edge: u32,
    pub ends: [u32; 2],
}

#[derive(Clone, Copy)]
struct Node {
    /// NaN if unknown, which makes it nobody's elder.
    time: f64,
    /// The time of its earliest link in this round, and that link's edge and other end.
    earliest: (f64, u64),
}

/// Critical nodes and the links between them, both in the order of their numbers.
pub(super) struct Graph {
    nodes: Vec<Node>,
    /// An elder of the same set for each paired node. Any other node is its own.
    parents: Vec<u32>,
    /// The nodes that may still be paired.
    candidates: Vec<u32>,
    pub links: Vec<Link>,
    /// Each node paired so far, and its edge.
    pub pairs: Vec<[u32; 2]>,
}

impl Graph {
    pub(super) fn new<const UP: bool>(nodes: &[Critical], links: Vec<Link>) -> Self {
        let node = |(own, cell)| Node { time: time::<UP>(cell), earliest: (f64::INFINITY, own) };
        let parents: Vec<_> = (0..nodes.len() as u32).collect();
        let (candidates, pairs) = (parents.clone(), Vec::with_capacity(2 * nodes.len()));
        Self { nodes: (0..).zip(nodes).map(node).collect(), parents, candidates, links, pairs }
    }

    /// Adds `unknown` nodes, and keeps them and those that lack some links from being paired.
    pub(super) fn hold_back(&mut self, unknown: usize, incomplete: &[u32]) {
        let mut held = vec![false; self.nodes.len() + 1];
        incomplete.iter().for_each(|&node| held[self.nodes.len().min(node as usize)] = true);
        self.candidates.retain(|&node| !held[node as usize]);
        self.parents.extend((self.nodes.len() as u32..).take(unknown));
        self.nodes.resize(self.parents.len(), Node { time: f64::NAN, earliest: (0.0, 0) });
    }

    /// Whether node `a` comes before node `b`.
    #[inline(always)]
    fn is_elder(nodes: &[Node], a: u32, b: u32) -> bool {
        let (x, y) = (nodes[a as usize].time, nodes[b as usize].time);
        (x < y) | (x == y) & (a < b)
    }

    /// Pairs each node whose earliest link leads to an elder, for as long as that pays.
    ///
    /// A round needs no sorting and reads memory nearly in order, and it pairs over half of the
    /// nodes of a noisy function.
    pub(super) fn contract(&mut self) {
        self.find_earliest_links();
        loop {
            let (work, paired) = (self.links.len() + self.candidates.len(), self.pairs.len());
            self.pair_with_elders();
            self.find_earliest_links();
            if 24 * (self.pairs.len() - paired) <= work {
                return;
            }
        }
    }

    /// Also moves the links' ends to their roots, and drops the links that become loops.
    fn find_earliest_links(&mut self) {
        let (nodes, links, mut kept) = (&mut self.nodes[..], &mut self.links[..], 0);
        for i in 0..links.len() {
            let Link { time, edge, ends: [a, b] } = links[i];
            let (a, b) = (self.parents[a as usize], self.parents[b as usize]);
            links[kept] = Link { time, edge, ends: [a, b] };
            kept += usize::from(a != b);
        }
        self.links.truncate(kept);
        for &Link { time, edge, ends: [a, b] } in &self.links {
            for (node, other) in [(a, b), (b, a)] {
                let (least, link) = &mut nodes[node as usize].earliest;
                let earlier = time < *least;
                *link =
                    select_unpredictable(earlier, u64::from(edge) << 32 | u64::from(other), *link);
                *least = if earlier { time } else { *least };
            }
        }
    }

    fn pair_with_elders(&mut self) {
        let (count, before, mut kept) = (self.candidates.len(), self.pairs.len(), 0);
        self.pairs.resize(before + count, [0; 2]);
        let (nodes, parents) = (&mut self.nodes[..], &mut self.parents[..]);
        let (candidates, pairs) = (&mut self.candidates[..], &mut self.pairs[before..]);
        for i in 0..count {
            let node = candidates[i];
            let none = (f64::INFINITY, u64::from(node));
            let (_, link) = std::mem::replace(&mut nodes[node as usize].earliest, none);
            let dies = Self::is_elder(nodes, link as u32, node);
            parents[node as usize] = select_unpredictable(dies, link as u32, node);
            (candidates[kept], pairs[i - kept]) = (node, [node, (link >> 32) as u32]);
            kept += usize::from(!dies);
        }
        for &[node, _] in &pairs[..count - kept] {
            parents[node as usize] = find_root(parents, node);
        }
        self.candidates.truncate(kept);
        self.pairs.truncate(before + count - kept);
    }

    /// Takes the remaining links in order, by union-find, and returns all the pairs.
    pub(super) fn finish(mut self) -> Vec<[u32; 2]> {
        for (edge, [a, b]) in
            sort_by_value(self.links.iter().map(|link| (link.time, (link.edge, link.ends))))
        {
            let (a, b) = (find_root(&mut self.parents, a), find_root(&mut self.parents, b));
            if a != b {
                let (elder, younger) =
                    select_unpredictable(Self::is_elder(&self.nodes, a, b), (a, b), (b, a));
                self.parents[younger as usize] = elder;
                self.pairs.push([younger, edge]);
            }
        }
        self.pairs
    }
}
