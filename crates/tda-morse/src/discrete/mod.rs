//! Persistence by discrete Morse theory, shared by grids and meshes.
//!
//! A domain matches nearly all its cells in pairs that enter together, which leaves a few critical
//! cells with the same persistence. Degree 0 pairs them by merging basins, and so does the top
//! degree, by duality. Only the degrees between need a matrix.

mod basins;
mod chains;
mod flow;
mod merge;
mod reduce;
mod strips;

use tda_base::sort::Sorter;

use self::basins::Basins;
use self::merge::Graph;
use crate::{Diagram, Options, Result};

/// An unmatched cell.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Critical {
    pub value: f64,
    /// The site whose value it takes.
    pub site: u32,
    pub cell: u32,
}

/// An acyclic matching of cells with cofacets of equal value.
///
/// `UP = false` concerns the graph of vertices and edges. `UP = true` concerns the dual graph, whose
/// nodes are the top cells and whose edges are their facets. A node is named by its slot.
pub(crate) trait Gradient {
    /// How many cells have this dimension.
    fn slots(&self, dim: usize) -> usize;

    /// A cell's number among those of its dimension.
    fn slot(&self, cell: u32) -> usize;

    /// The two nodes that an edge joins.
    fn ends<const UP: bool>(&self, edge: u32) -> [u32; 2];

    /// The node across the edge that `node` is matched with, or itself if it is critical.
    fn step<const UP: bool>(&self, node: u32) -> u32;

    /// The cofacet that a cell is matched with, if any.
    fn cofacet(&self, dim: usize, cell: u32) -> Option<u32>;

    /// Visits a cell's facets, each with whether its sign is negative.
    fn facets(&self, dim: usize, cell: u32, visit: impl FnMut(u32, bool));
}

/// The critical cells of a gradient, as they are paired into features.
pub(crate) struct MorseComplex {
    /// The critical cells of each dimension. They enter by value, then in this order. Vertices and
    /// top cells are in the order of their slots.
    pub critical: Vec<Vec<Critical>>,
    /// Whether each of them has its partner.
    paired: Vec<Vec<bool>>,
    /// For each graph, the ends of the first few edges, which simplification has moved.
    moved_ends: [Vec<[u32; 2]>; 2],
    /// Whether this is the dual of the complex asked about, with the values negated.
    is_dual: bool,
    diagram: Diagram,
}

impl MorseComplex {
    /// A complex of dimension `top` with no cells yet, whose features will go to `diagram`.
    pub(crate) fn new(top: usize, is_dual: bool, diagram: Diagram) -> Self {
        let (critical, paired) = (vec![Vec::new(); top + 1], vec![Vec::new(); top + 1]);
        Self { critical, paired, moved_ends: Default::default(), is_dual, diagram }
    }

    /// Pairs every cell. `has_dual_graph` says that the top cells can be oriented so that their
    /// boundaries form a graph.
    pub(crate) fn into_diagram(
        mut self,
        gradient: &impl Gradient,
        has_dual_graph: bool,
        options: &Options,
    ) -> Result<Diagram> {
        let top = self.top();
        self.paired = self.critical.iter().map(|cells| vec![false; cells.len()]).collect();
        let (use_dual, all_degrees) = (has_dual_graph && top >= 2, options.max_degree > 0);
        if top >= 1 && (all_degrees || !self.is_dual) {
            self.merge::<false>(gradient);
        }
        if use_dual && (all_degrees || self.is_dual) {
            self.merge::<true>(gradient);
        }
        if all_degrees {
            // Downward, so that the columns that would reduce to zero are known beforehand.
            for dim in (1..top - usize::from(use_dual)).rev() {
                let pairs = reduce::pairs(gradient, &self, dim, options)?;
                self.record(dim, pairs.into_iter());
            }
        }
        for (dim, (cells, paired)) in self.critical.iter().zip(&self.paired).enumerate() {
            for (cell, _) in cells.iter().zip(paired).filter(|(_, paired)| !**paired) {
                let (degree, level) =
                    if self.is_dual { (top - dim, -cell.value) } else { (dim, cell.value) };
                self.diagram.record(degree, [[(level, cell.site), (f64::INFINITY, 0)]]);
            }
        }
        Ok(self.diagram)
    }

    fn top(&self) -> usize {
        self.critical.len() - 1
    }

    /// The dimensions of a graph's nodes and edges.
    fn graph_dims<const UP: bool>(&self) -> (usize, usize) {
        if UP { (self.top(), self.top() - 1) } else { (0, 1) }
    }

    fn merge<const UP: bool>(&mut self, gradient: &impl Gradient) {
        let (node_dim, edge_dim) = self.graph_dims::<UP>();
        let (nodes, edges) = (&self.critical[node_dim], &self.critical[edge_dim]);
        let mut basins = Basins::<_, UP>::new(gradient, 0..gradient.slots(node_dim), nodes);
        let links = basins.links(edges, &self.paired[edge_dim], &self.moved_ends[usize::from(UP)]);
        let mut graph = Graph::new::<UP>(nodes, links);
        graph.contract();
        self.record_merges::<UP>(&graph.finish(), [0, 0]);
    }

    /// Records pairs of a node and an edge, whose numbers count from `first`.
    fn record_merges<const UP: bool>(&mut self, pairs: &[[u32; 2]], first: [u32; 2]) {
        let (node_dim, edge_dim) = self.graph_dims::<UP>();
        let pairs = pairs.iter().map(|[node, edge]| [node + first[0], edge + first[1]]);
        self.record(
            node_dim.min(edge_dim),
            pairs.map(|[node, edge]| if UP { [edge, node] } else { [node, edge] }),
        );
    }

    /// Records pairs of a cell of dimension `dim` and one of the next.
    fn record(&mut self, dim: usize, pairs: impl Iterator<Item = [u32; 2]>) {
        let degree = if self.is_dual { self.top() - 1 - dim } else { dim };
        let (lows, highs, is_dual) =
            (&self.critical[dim][..], &self.critical[dim + 1][..], self.is_dual);
        let [lows_paired, highs_paired] = &mut self.paired[dim..dim + 2] else { unreachable!() };
        let ends = pairs.map(|[low, high]| {
            (lows_paired[low as usize], highs_paired[high as usize]) = (true, true);
            let (low, high) = (lows[low as usize], highs[high as usize]);
            if is_dual {
                [(-high.value, high.site), (-low.value, low.site)]
            } else {
                [(low.value, low.site), (high.value, high.site)]
            }
        });
        self.diagram.record(degree, ends);
    }
}

/// The items by increasing value, with ties in the order given.
fn sort_by_value<T: Copy>(items: impl Iterator<Item = (f64, T)>) -> Vec<T> {
    // Padding and masks give infinite values, which would spoil the bucket sort.
    let (mut sorted, mut last) = (Vec::new(), Vec::new());
    let mut finite = Vec::with_capacity(items.size_hint().1.unwrap_or(0));
    for (value, item) in items {
        match value {
            f64::NEG_INFINITY => sorted.push(item),
            f64::INFINITY => last.push(item),
            _ => finite.push((value, item)),
        }
    }
    Sorter::default().sort(&mut finite, |item| item.0);
    sorted.extend(finite.iter().map(|item| item.1).chain(last));
    sorted
}
