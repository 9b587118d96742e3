//! Adds edges to a graph of bitsets one by one, and finds the [`Matching`] of each one's link.

use tda_base::simd::{Masks, dispatch_masks};

use super::bits::{self, Bits};
use super::matching::{Matching, NO_APEX, Node};
use crate::{Options, Result};

/// An edge of a graph with at most [`Links::MOST_VERTICES`] vertices.
pub(super) type Ends = [u16; 2];

/// The growing graph: a closed neighbourhood for each vertex.
#[derive(Default)]
pub(super) struct Links {
    words: Vec<u64>,
    /// Rows start on a cache line.
    offset: usize,
    width: usize,
    vertex_count: usize,
    simplex: Vec<u32>,
}

/// What to find out about the edges that are added.
#[derive(Clone, Copy)]
pub(super) struct Request {
    /// Simplices up to this dimension are matched. It is at least 1.
    pub(super) top_dim: usize,
    /// Whether to look for critical simplices one dimension higher from the start. They can only
    /// end classes, so without one alive the search waits for a critical simplex of `top_dim`.
    pub(super) search: bool,
    /// Edges whose first end is this or more are only added, and get no root.
    pub(super) owners: usize,
    /// The work stops short once the matching has more entries than this.
    pub(super) most_entries: usize,
}

impl Request {
    /// Everything that `options` needs, in the memory left after `held` bytes.
    pub(super) fn new(options: &Options, held: u64) -> Self {
        let room =
            options.max_memory.unwrap_or(u64::MAX).saturating_sub(held) / Matching::bytes_for(1);
        let most_entries = room.min(Matching::MOST_ENTRIES as u64) as usize;
        let (top_dim, search) = (options.max_degree.max(1), options.max_degree > 0);
        Self { top_dim, search, owners: usize::MAX, most_entries }
    }

    /// Fails if the work on `matching` stopped short.
    pub(super) fn check(&self, matching: &Matching, held: u64) -> Result<()> {
        super::require_room(held + matching.bytes(), held + Matching::bytes_for(self.most_entries))
    }
}

impl Links {
    pub(super) const MOST_VERTICES: usize = 1 << 16;

    fn width_for(vertex_count: usize) -> usize {
        // Each width is compiled apart, so the widest, which memory limits anyway, are one.
        let width = vertex_count.div_ceil(64).next_power_of_two();
        if width == 512 { 1024 } else { width }
    }

    pub(super) fn bytes_for(vertex_count: usize) -> u64 {
        8 * Self::width_for(vertex_count) as u64 * vertex_count as u64
    }

    /// Starts again with this many vertices and no edges.
    pub(super) fn reset(&mut self, vertex_count: usize) {
        let width = Self::width_for(vertex_count);
        self.words.clear();
        self.words.resize((vertex_count + 1) * width + 7, 0);
        self.offset = self.words.as_ptr().align_offset(64).min(7);
        (self.width, self.vertex_count) = (width, vertex_count);
        let rows = &mut self.words[self.offset..];
        for vertex in 0..vertex_count {
            rows[vertex * width + vertex / 64] = 1 << (vertex % 64);
        }
        rows[vertex_count * width..].fill(u64::MAX);
    }

    /// The words of the set of a vertex and its neighbours so far.
    #[inline(always)]
    pub(super) fn neighborhood(&self, vertex: usize) -> &[u64] {
        &self.words[self.offset + vertex * self.width..][..self.width]
    }

    /// Adds `edges` in order, and appends to `matching` what enters with each.
    pub(super) fn add(&mut self, edges: &[Ends], request: Request, matching: &mut Matching) {
        macro_rules! by_width {
            ($($width:literal)*) => {
                match self.width {
                    $($width => self.add_with::<$width>(edges, request, matching),)*
                    _ => self.add_with::<1024>(edges, request, matching),
                }
            };
        }
        by_width!(1 2 4 8 16 32 64 128 256);
    }

    fn add_with<const W: usize>(
        &mut self,
        edges: &[Ends],
        request: Request,
        matching: &mut Matching,
    ) {
        let rows = &mut self.words[self.offset..].as_chunks_mut::<W>().0[..=self.vertex_count];
        let mut walk =
            Walk { request, matching, edge: 0, simplex: &mut self.simplex, frames: Vec::new() };
        dispatch_masks(
            #[inline(always)]
            |masks| {
                if request.top_dim == 1 {
                    walk.add::<true>(rows, masks, edges);
                } else {
                    walk.add::<false>(rows, masks, edges);
                }
            },
        );
    }
}

/// The neighbourhoods, then a full row that stands for the first member of an empty set. That row
/// lets the common cases run without a branch.
#[derive(Clone, Copy)]
struct Rows<'a, const W: usize>(&'a [[u64; W]], Masks);

impl<'a, const W: usize> Rows<'a, W> {
    #[inline(always)]
    fn of(self, vertex: usize) -> &'a [u64; W] {
        &self.0[vertex.min(self.0.len() - 1)]
    }

    /// Whether a few steps from `apex` show that `set` is connected. False if it is empty.
    #[inline(always)]
    fn plainly_connected(self, set: &Bits<W>, apex: usize) -> bool {
        let (mut reached, mut rest) = (set.and(self.of(apex)), set.minus(self.of(apex)));
        loop {
            let row = self.of(rest.first(self.1));
            if reached.and(row).is_empty() {
                return false;
            }
            rest = rest.minus(row);
            if rest.is_empty() {
                return true;
            }
            reached = set.minus(&rest.0);
        }
    }

    /// A member adjacent to all others, if there is one. It is adjacent to every far vertex of any
    /// other member, so a few of those rule out all the rest.
    #[inline(always)]
    fn dominator(self, set: &Bits<W>) -> Option<usize> {
        let (mut candidates, mut apex) = (*set, set.first(self.1));
        let mut far = set.minus(self.of(apex));
        loop {
            // Once the apex is found a round changes nothing, and costs less than a branch.
            for _ in 0..1 + usize::from(W > 8) {
                candidates = candidates.and(self.of(apex)).and(self.of(far.first(self.1)));
                apex = candidates.first(self.1);
                far = set.minus(self.of(apex));
            }
            if far.is_empty() {
                return (apex < 64 * W).then_some(apex);
            }
        }
    }

    /// A member of a non-empty set with few others far from it, and whether none is.
    #[inline(always)]
    fn center(self, set: &Bits<W>) -> (usize, bool) {
        let mut apex = set.first(self.1);
        let (mut candidates, mut best) = (*set, (u32::MAX, apex));
        loop {
            let far = set.minus(self.of(apex));
            if far.is_empty() {
                return (apex, true);
            }
            best = best.min((far.len(), apex));
            candidates = candidates.and(self.of(far.first(self.1))).and(self.of(apex));
            if candidates.is_empty() {
                return (best.1, false);
            }
            apex = candidates.first(self.1);
        }
    }
}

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
            if self.untried.is_empty() {
                if self.waiting.is_empty() {
                    return None;
                }
                let vertex = self.waiting.first(rows.1);
                self.waiting = self.waiting.toggle(vertex);
                break (vertex, Bits::EMPTY);
            }
            let vertex = self.untried.first(rows.1);
            self.untried = self.untried.toggle(vertex);
            let neighbors = self.placed.and(rows.of(vertex));
            if !neighbors.is_empty() {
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
struct Walk<'a, const W: usize> {
    request: Request,
    matching: &'a mut Matching,
    edge: u32,
    simplex: &'a mut Vec<u32>,
    /// The levels above the current one, each with its node.
    frames: Vec<(Frame<W>, usize)>,
}

impl<const W: usize> Walk<'_, W> {
    /// `LOOPS` says that the top dimension is 1, which needs no trees.
    #[inline(always)]
    fn add<const LOOPS: bool>(&mut self, graph: &mut [[u64; W]], masks: Masks, edges: &[Ends]) {
        let (mut roots, owners) = (std::mem::take(&mut self.matching.roots), self.request.owners);
        let mut next = roots.len();
        roots.resize(next + edges.len(), 0);
        for &[u, v] in edges {
            let (u, v) = (usize::from(u), usize::from(v));
            if u < owners {
                let (rows, link) = (Rows(graph, masks), Bits(graph[u]).and(&graph[v]));
                let (apex, settled) = if LOOPS {
                    let apex = link.first(masks);
                    (apex, rows.plainly_connected(&link, apex))
                } else {
                    rows.dominator(&link).map_or((0, false), |apex| (apex, true))
                };
                roots[next] = apex as u32;
                if !settled {
                    std::hint::cold_path();
                    self.edge = next as u32;
                    self.simplex.clear();
                    self.simplex.extend_from_slice(&[u as u32, v as u32]);
                    if link.is_empty() {
                        roots[next] = NO_APEX;
                        self.critical();
                    } else if LOOPS {
                        self.further_components(rows, &link, apex);
                    } else {
                        roots[next] = self.tree(rows, &link, rows.center(&link).0);
                    }
                }
                next += 1;
            }
            bits::toggle(&mut graph[u], v);
            bits::toggle(&mut graph[v], u);
        }
        roots.truncate(next);
        self.matching.roots = roots;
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
            if set.is_empty() {
                self.push_node(vertex, NO_APEX);
                self.critical();
            } else if self.simplex.len() > self.request.top_dim {
                let apex = set.first(rows.1);
                self.push_node(vertex, apex as u32);
                if self.request.search && !rows.plainly_connected(&set, apex) {
                    self.further_components(rows, &set, apex);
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

    /// Each component of a top simplex's set, after that of its apex, gives a critical cofacet.
    #[inline(always)]
    fn further_components(&mut self, rows: Rows<W>, set: &Bits<W>, apex: usize) {
        if !self.request.search {
            return;
        }
        let mut frame = Frame::new(set, rows.of(apex));
        while let Some((vertex, neighbors)) = frame.next(rows) {
            if neighbors.is_empty() {
                self.simplex.push(vertex as u32);
                self.critical();
                self.simplex.pop();
            }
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
