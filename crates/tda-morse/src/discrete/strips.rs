//! Pairing most cells of a surface a strip at a time, while the strip is still in cache.
//!
//! A node can be paired as soon as all its links are known. Every path into a strip crosses its
//! border, so only the nodes that the border flows to have to wait.

use std::ops::Range;

use super::basins::Basins;
use super::merge::Graph;
use super::{Gradient, MorseComplex};

impl MorseComplex {
    /// How many critical edges have come since the last call of [`simplify`](Self::simplify).
    pub(crate) fn new_edges(&self) -> usize {
        self.critical[1].len() - self.paired[1].len()
    }

    /// Pairs and removes what it can of the cells that have come since the last call.
    ///
    /// Their nodes are the critical ones in `slots`, where the gradient must be complete. Elsewhere
    /// it may still lack arrows. Only the first and last `border` slots touch other edges.
    pub(crate) fn simplify(
        &mut self,
        gradient: &impl Gradient,
        slots: Range<usize>,
        border: usize,
    ) {
        let first = [0, 1, 2].map(|dim| self.paired[dim].len());
        for (paired, cells) in self.paired.iter_mut().zip(&self.critical) {
            paired.resize(cells.len(), false);
        }
        if slots.start == 0 {
            // Guessing the whole from the first strip saves copying the features as they grow.
            let scale = 1.1 * gradient.slots(0) as f64 / slots.len() as f64;
            let node_dims = if self.is_dual { [2, 0] } else { [0, 2] };
            for (features, dim) in self.diagram.features.iter_mut().zip(node_dims) {
                features.reserve((scale * self.critical[dim].len() as f64) as usize);
            }
        }
        let ends = [
            self.merge_strip::<false>(gradient, slots.clone(), border, first),
            self.merge_strip::<true>(gradient, slots, border, first),
        ];
        for (moved, ends) in self.moved_ends.iter_mut().zip(ends) {
            moved.extend(ends);
            remove_paired(moved, &self.paired[1], first[1]);
        }
        for ((cells, paired), first) in self.critical.iter_mut().zip(&mut self.paired).zip(first) {
            remove_paired(cells, paired, first);
            paired.truncate(first);
            paired.resize(cells.len(), false);
        }
    }

    /// Contracts one graph, and returns the slots that each new edge joins afterwards.
    fn merge_strip<const UP: bool>(
        &mut self,
        gradient: &impl Gradient,
        slots: Range<usize>,
        border: usize,
        first: [usize; 3],
    ) -> Vec<[u32; 2]> {
        let node_dim = self.graph_dims::<UP>().0;
        let (nodes, edges) =
            (&self.critical[node_dim][first[node_dim]..], &self.critical[1][first[1]..]);
        let mut basins = Basins::<_, UP>::new(gradient, slots.clone(), nodes);
        let mut graph =
            Graph::new::<UP>(nodes, basins.links(edges, &self.paired[1][first[1]..], &[]));
        let linked_outside = basins.outside.len();
        let borders = (slots.start..slots.start + border).chain(slots.end - border..slots.end);
        graph.hold_back(linked_outside, &basins.numbers(borders.map(|slot| slot as u32).collect()));
        graph.contract();

        let mut ends = vec![[0; 2]; edges.len()];
        let slot = |node: usize| match nodes.get(node) {
            Some(node) => gradient.slot(node.cell) as u32,
            None => basins.outside[node - nodes.len()],
        };
        for link in &graph.links {
            ends[link.edge as usize] = link.ends.map(|end| slot(end as usize));
        }
        self.record_merges::<UP>(&graph.pairs, [first[node_dim] as u32, first[1] as u32]);
        ends
    }
}

fn remove_paired<T: Copy>(items: &mut Vec<T>, paired: &[bool], first: usize) {
    let (tail, mut kept) = (&mut items[first..], 0);
    for (i, &paired) in paired[first..].iter().enumerate() {
        tail[kept] = tail[i];
        kept += usize::from(!paired);
    }
    items.truncate(first + kept);
}
