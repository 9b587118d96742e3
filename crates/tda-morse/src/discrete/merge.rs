//! Degree 0 and the top degree, by union-find.

use std::hint::select_unpredictable;

use super::basins::basins;
use super::{Gradient, MorseComplex, NEGATIVE, UNPAIRED};

impl<G: Gradient> MorseComplex<G> {
    /// Pairs minima with edges or, if `UP`, maxima with their facets. `order` sorts the edges.
    ///
    /// Each set's root is its eldest node, and the younger root of two is paired when they meet.
    pub(super) fn merge<const UP: bool>(&self, order: &[u32], fates: &mut [Vec<u32>]) {
        let top = self.critical.len() - 1;
        let (node_dim, edge_dim) = if UP { (top, top - 1) } else { (0, 1) };
        let (nodes, edges) = (&self.critical[node_dim], &self.critical[edge_dim]);
        let ends = basins::<UP>(&self.gradient, node_dim, nodes, edges, &fates[edge_dim]);
        let mut parents: Vec<u32> = (0..nodes.len() as u32).collect();
        let mut killers = vec![UNPAIRED; nodes.len()];
        let mut batch = [(0, [0; 2]); 256];
        let mut join = |edges: &mut dyn Iterator<Item = &[u32]>| {
            for edges in edges {
                // Fetching apart from the unpredictable loop below lets the cache misses overlap.
                let mut count = 0;
                for i in 0..edges.len() {
                    let edge = edges[if UP { edges.len() - 1 - i } else { i }];
                    let [a, b] = ends[edge as usize];
                    batch[count] = (edge, [a, b]);
                    count += usize::from(a != b);
                }
                for (_, ends) in &mut batch[..count] {
                    *ends = ends.map(|node| parents[parents[node as usize] as usize]);
                }
                for &(edge, ends) in &batch[..count] {
                    let [a, b] = ends.map(|node| root(&mut parents, node));
                    if a != b {
                        let (x, y) = (nodes[a as usize].value, nodes[b as usize].value);
                        let a_is_elder = ((x < y) | ((x == y) & (a < b))) != UP;
                        let (elder, younger) = select_unpredictable(a_is_elder, (a, b), (b, a));
                        parents[younger as usize] = elder;
                        killers[younger as usize] = edge;
                    }
                }
            }
        };
        if UP {
            join(&mut order.rchunks(256))
        } else {
            join(&mut order.chunks(256))
        }
        for (&edge, node) in killers.iter().zip(0..).filter(|(edge, _)| **edge != UNPAIRED) {
            fates[edge_dim][edge as usize] = if UP { node } else { NEGATIVE };
            fates[node_dim][node as usize] = if UP { NEGATIVE } else { edge };
        }
    }
}

#[inline(always)]
fn root(parents: &mut [u32], mut node: u32) -> u32 {
    loop {
        let parent = parents[node as usize];
        let grandparent = parents[parent as usize];
        parents[node as usize] = grandparent;
        if parent == grandparent {
            return parent;
        }
        node = grandparent;
    }
}
