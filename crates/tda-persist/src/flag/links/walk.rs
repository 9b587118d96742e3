//! The matching of an edge whose link is not plainly contractible.

use tda_base::simd::dispatch_masks;

use super::rows::Rows;
use super::{Ends, Request};
use crate::flag::bits::Bits;
use crate::flag::matching::{Matching, NO_APEX, Node};

/// The far vertices of one set, in the course of being placed.
struct Frame<const W: usize> {
    placed: Bits<W>,
    untried: Bits<W>,
    /// Those with no placed neighbour. Each that is placed so is critical, so they wait.
    waiting: Bits<W>,
}

impl<const W: usize> Frame<W> {
    #[inline(always)]
    fn new(set: &Bits<W>, apex_row: &[u64; W]) -> Self {
        Self { placed: set.and(apex_row), untried: set.minus(apex_row), waiting: Bits::EMPTY }
    }

    /// Places one more vertex, and gives it with its placed neighbours.
    #[inline(always)]
    fn next(&mut self, rows: Rows<W>) -> Option<(usize, Bits<W>)> {
        let (vertex, neighbors) = loop {
            if self.untried.is_empty(rows.1) {
                if self.waiting.is_empty(rows.1) {
                    return None;
                }
                let vertex = self.waiting.first(rows.1);
                self.waiting = self.waiting.toggle(vertex);
                break (vertex, Bits::EMPTY);
            }
            let vertex = self.untried.first(rows.1);
            self.untried = self.untried.toggle(vertex);
            let neighbors = self.placed.and(rows.of(vertex));
            if !neighbors.is_empty(rows.1) {
                break (vertex, neighbors);
            }
            self.waiting = self.waiting.toggle(vertex);
        };
        self.placed = self.placed.toggle(vertex);
        self.untried = self.untried.or(&self.waiting.and(rows.of(vertex)).0);
        self.waiting = self.waiting.minus(rows.of(vertex));
        Some((vertex, neighbors))
    }
}

/// The walk down one edge's tree of far vertices.
pub(super) struct Walk<'a, const W: usize> {
    request: Request,
    matching: &'a mut Matching,
    edge: u32,
    simplex: &'a mut Vec<u32>,
    /// The levels above the current one, each with its node.
    frames: Vec<(Frame<W>, usize)>,
}

impl<'a, const W: usize> Walk<'a, W> {
    pub(super) fn new(
        request: Request,
        matching: &'a mut Matching,
        simplex: &'a mut Vec<u32>,
    ) -> Self {
        Self { request, matching, edge: 0, simplex, frames: Vec::new() }
    }

    pub(super) fn is_searching(&self) -> bool {
        self.request.search
    }

    /// Matches what enters with the edge of this number, and gives its root. It stays out of line
    /// to leave the registers to the loop over all the other edges. With the `marked` edges, some path
    /// through the link has none of them.
    #[inline(never)]
    pub(super) fn edge(
        &mut self,
        graph: &[[u64; W]],
        marked: Option<&[[u64; W]]>,
        ends: Ends,
        number: usize,
    ) -> u32 {
        self.edge = number as u32;
        self.simplex.clear();
        self.simplex.extend_from_slice(&ends.map(u32::from));
        dispatch_masks(
            #[inline(always)]
            |masks| {
                let rows = Rows(graph, masks);
                let link = rows.link(ends);
                if link.is_empty(rows.1) {
                    self.critical();
                    return NO_APEX;
                }
                if self.request.top_dim == 1 {
                    let [u, v] = ends.map(usize::from);
                    let sure =
                        marked.map_or(link, |marked| link.minus(&marked[u]).minus(&marked[v]));
                    let apex = sure.first(masks);
                    let rest = if marked.is_some() { link.minus(&sure.0) } else { link };
                    self.further_components(rows, &link, rest.minus(rows.of(apex)));
                    return apex as u32;
                }
                match rows.center(&link) {
                    (apex, true) => apex as u32,
                    (apex, false) => self.tree(rows, &link, apex),
                }
            },
        )
    }

    #[inline(always)]
    fn tree(&mut self, rows: Rows<W>, link: &Bits<W>, apex: usize) -> u32 {
        let root = self.matching.next_tree();
        let mut node = self.push_node(0, apex as u32);
        let mut frame = Frame::new(link, rows.of(apex));
        loop {
            let room = self.matching.entries() <= self.request.most_entries;
            let Some((vertex, set)) = (if room { frame.next(rows) } else { None }) else {
                self.matching.nodes[node].size = (self.matching.nodes.len() - node) as u32;
                let Some(outer) = self.frames.pop() else { return root };
                (frame, node) = outer;
                self.simplex.pop();
                continue;
            };
            self.simplex.push(vertex as u32);
            if set.is_empty(rows.1) {
                self.push_node(vertex, NO_APEX);
                self.critical();
            } else if self.simplex.len() > self.request.top_dim {
                let apex = set.first(rows.1);
                self.push_node(vertex, apex as u32);
                if self.request.search && !rows.plainly_connected(&set, apex) {
                    self.further_components(rows, &set, set.minus(rows.of(apex)));
                }
            } else {
                let (apex, cone) = rows.center(&set);
                let inner = self.push_node(vertex, apex as u32);
                if !cone {
                    self.frames.push((frame, node));
                    (frame, node) = (Frame::new(&set, rows.of(apex)), inner);
                    continue;
                }
            }
            self.simplex.pop();
        }
    }

    /// Each component of a top simplex's set, but for those outside the `rest`, gives a critical cofacet.
    /// One too many does no harm: its boundary has class zero, so it ends nothing.
    #[inline(always)]
    fn further_components(&mut self, rows: Rows<W>, set: &Bits<W>, rest: Bits<W>) {
        if !self.request.search {
            return;
        }
        let mut rest = rows.unreached(set, rest);
        while !rest.is_empty(rows.1) {
            let vertex = rest.first(rows.1);
            self.simplex.push(vertex as u32);
            self.critical();
            self.simplex.pop();
            rest = rows.without_component(rest, vertex);
        }
    }

    #[inline(always)]
    fn push_node(&mut self, vertex: usize, apex: u32) -> usize {
        self.matching.nodes.push(Node { vertex: vertex as u32, apex, size: 1 });
        self.matching.nodes.len() - 1
    }

    #[inline(always)]
    fn critical(&mut self) {
        self.request.search |= self.simplex.len() > self.request.top_dim;
        self.matching.push_critical(self.edge, self.simplex);
    }
}
