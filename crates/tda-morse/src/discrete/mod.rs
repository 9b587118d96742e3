//! Persistence by discrete Morse theory, shared by grids and meshes.
//!
//! A domain matches nearly all its cells in pairs that enter together, which leaves a few critical
//! cells with the same persistence. Degree 0 pairs them by union-find, and so does the top degree,
//! by duality. Only the degrees between need a matrix.

mod basins;
mod chains;
mod merge;
mod reduce;

use tda_base::sort::Sorter;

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
    fn slot(&self, dim: usize, cell: u32) -> usize;

    /// The two nodes that an edge joins.
    fn ends<const UP: bool>(&self, edge: u32) -> [u32; 2];

    /// The node across the edge that `node` is matched with, or itself if it is critical.
    fn step<const UP: bool>(&self, node: u32) -> u32;

    /// The cofacet that a cell is matched with, if any.
    fn cofacet(&self, dim: usize, cell: u32) -> Option<u32>;

    /// Visits a cell's facets, each with whether its sign is negative.
    fn facets(&self, dim: usize, cell: u32, visit: impl FnMut(u32, bool));
}

/// The fate of a cell that has no partner yet.
const UNPAIRED: u32 = u32::MAX;
/// The fate of a cell that ends a class. A lower fate is the number of the cell that ends this one's.
const NEGATIVE: u32 = u32::MAX - 1;

/// The critical cells of a gradient. Those of one dimension enter by value, then by number.
pub(crate) struct MorseComplex<G> {
    pub gradient: G,
    /// The critical cells of each dimension.
    pub critical: Vec<Vec<Critical>>,
    /// Whether the top cells can be oriented so that their boundaries form a graph.
    pub has_dual_graph: bool,
    /// Whether this is the dual of the complex asked about, with the values negated.
    pub is_dual: bool,
}

impl<G: Gradient> MorseComplex<G> {
    /// Adds every feature to `diagram`.
    pub(crate) fn record(&self, diagram: &mut Diagram, options: &Options) -> Result<()> {
        let fates = self.fates(options)?;
        let top = self.critical.len() - 1;
        for (dim, (cells, fates)) in self.critical.iter().zip(&fates).enumerate() {
            let finite_degree = if self.is_dual { top.wrapping_sub(dim + 1) } else { dim };
            if let Some(features) = diagram.features.get_mut(finite_degree) {
                features.reserve(fates.iter().filter(|&&fate| fate != NEGATIVE).count() + 1);
            }
            for (cell, &fate) in cells.iter().zip(fates).filter(|(_, fate)| **fate != NEGATIVE) {
                let killer = (fate != UNPAIRED).then(|| &self.critical[dim + 1][fate as usize]);
                let (degree, birth, death) = match killer {
                    Some(killer) if self.is_dual => (finite_degree, killer, Some(cell)),
                    None if self.is_dual => (top - dim, cell, None),
                    _ => (dim, cell, killer),
                };
                let level = |c: &Critical| (if self.is_dual { -c.value } else { c.value }, c.site);
                diagram.record(degree, level(birth), death.map_or((f64::INFINITY, 0), level));
            }
        }
        Ok(())
    }

    /// The fate of each critical cell, by dimension.
    fn fates(&self, options: &Options) -> Result<Vec<Vec<u32>>> {
        let top = self.critical.len() - 1;
        let mut fates: Vec<_> = self.critical.iter().map(|c| vec![UNPAIRED; c.len()]).collect();
        let use_dual = self.has_dual_graph && top >= 2;
        let needs_order = |dim| dim > 0 && (dim < top || !use_dual);
        let orders: Vec<_> = (self.critical.iter().enumerate())
            .map(|(dim, cells)| if needs_order(dim) { entry_order(cells) } else { Vec::new() })
            .collect();
        let all_degrees = options.max_degree > 0;
        if top >= 1 && (all_degrees || !self.is_dual) {
            self.merge::<false>(&orders[1], &mut fates);
        }
        if use_dual && (all_degrees || self.is_dual) {
            self.merge::<true>(&orders[top - 1], &mut fates);
        }
        if all_degrees {
            // Downward, so that the columns that would reduce to zero are known beforehand.
            for degree in (1..top - usize::from(use_dual)).rev() {
                self.reduce(degree, &orders, &mut fates, options)?;
            }
        }
        Ok(fates)
    }
}

/// The cells' numbers in the order of their entry.
fn entry_order(cells: &[Critical]) -> Vec<u32> {
    // Padding and masks give infinite values, which would spoil the bucket sort.
    let (mut order, mut last) = (Vec::new(), Vec::new());
    let mut finite = Vec::with_capacity(cells.len());
    for (cell, id) in cells.iter().zip(0..) {
        match cell.value {
            f64::NEG_INFINITY => order.push(id),
            f64::INFINITY => last.push(id),
            value => finite.push((value, id)),
        }
    }
    Sorter::default().sort(&mut finite, |item| item.0);
    order.extend(finite.iter().map(|item| item.1).chain(last));
    order
}
