//! The edges that may have a class other than zero.
//!
//! In noise of many dimensions, links are seldom plainly connected, but few edges belong to any loop. A path u w v
//! of unmarked edges has class zero, so all such w count as one component, and only the others need a test.

use super::Ends;
use super::graph::Graph;

#[derive(Default)]
pub(in crate::flag) struct Marks {
    pub(super) graph: Graph,
    /// The same edges in order of entry, each with its number.
    pub(in crate::flag) edges: Vec<(Ends, u32)>,
}

impl Marks {
    /// Takes the mark off each edge from place `start` on whose class is zero.
    pub(in crate::flag) fn clear(
        &mut self,
        start: usize,
        mut is_zero: impl FnMut(Ends, u32) -> bool,
    ) {
        let mut kept = start;
        for at in start..self.edges.len() {
            let (ends, number) = self.edges[at];
            let is_zero = is_zero(ends, number);
            self.graph.toggle_if(ends, is_zero);
            self.edges[kept] = (ends, number);
            kept += usize::from(!is_zero);
        }
        self.edges.truncate(kept);
    }
}
