//! Adds edges to a graph of bitsets one by one, and finds the [`Matching`] of each one's link.

mod graph;
mod marks;
mod rows;
mod walk;

use tda_base::simd::{Masks, dispatch_masks};

use self::graph::Graph;
pub(super) use self::marks::Marks;
use self::rows::{GUESSES, Rows};
use self::walk::Walk;
use super::bits::{self, Bits};
use super::matching::{Matching, NO_APEX};
use crate::options::require_room;
use crate::{Options, Result};

/// An edge of a graph with at most [`Links::MOST_VERTICES`] vertices.
pub(super) type Ends = [u16; 2];

/// The growing graph: a closed neighbourhood for each vertex.
#[derive(Default)]
pub(super) struct Links {
    /// With one more row, which is full.
    graph: Graph,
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
    /// In top dimension 2, whether an edge with a connected link may go without a tree until the search starts.
    pub(super) skims: bool,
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
        Self { top_dim, search, skims: false, owners: usize::MAX, most_entries }
    }

    /// Fails if the work on `matching` stopped short.
    pub(super) fn check(&self, matching: &Matching, held: u64) -> Result<()> {
        require_room(held + matching.bytes(), held + Matching::bytes_for(self.most_entries))
    }
}

impl Links {
    pub(super) const MOST_VERTICES: usize = 1 << 16;
    /// Smaller graphs have no code for [`Marks`].
    pub(super) const FEWEST_TO_MARK: usize = 129;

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
        self.graph.reset(vertex_count + 1, Self::width_for(vertex_count));
        (0..vertex_count).for_each(|v| self.graph.row_mut(v)[v / 64] = 1 << (v % 64));
        self.graph.row_mut(vertex_count).fill(u64::MAX);
    }

    pub(super) fn vertex_count(&self) -> usize {
        self.graph.len - 1
    }

    /// The words of the set of a vertex and its neighbours so far.
    #[inline(always)]
    pub(super) fn neighborhood(&self, vertex: usize) -> &[u64] {
        self.graph.row(vertex)
    }

    /// Starts `marks` with the `edges` so far.
    pub(super) fn mark_all(&self, edges: &[Ends], marks: &mut Marks) {
        marks.graph.reset(self.vertex_count(), self.graph.width);
        marks.edges.clear();
        marks.edges.extend(edges.iter().copied().zip(0..));
        edges.iter().for_each(|&ends| marks.graph.toggle_if(ends, true));
    }

    /// Adds `edges` in order, and appends to `matching` what enters with each.
    ///
    /// With `marks`, the top dimension is 1 and all edges are owned. One that is left unmarked has class zero, and
    /// may get no apex.
    pub(super) fn add(
        &mut self,
        edges: &[Ends],
        request: Request,
        marks: Option<&mut Marks>,
        matching: &mut Matching,
    ) {
        macro_rules! by_width {
            ($($width:literal)*) => {
                match self.graph.width {
                    $($width => self.add_with::<$width>(edges, request, marks, matching),)*
                    _ => self.add_with::<1024>(edges, request, marks, matching),
                }
            };
        }
        by_width!(1 2 4 8 16 32 64 128 256);
    }

    fn add_with<const W: usize>(
        &mut self,
        edges: &[Ends],
        request: Request,
        marks: Option<&mut Marks>,
        matching: &mut Matching,
    ) {
        let graph = self.graph.rows::<W>();
        let mut roots = std::mem::take(&mut matching.roots);
        let first = roots.len();
        roots.resize(first + edges.len(), 0);
        let mut adder =
            Adder { owners: request.owners, walk: Walk::new(request, matching, &mut self.simplex) };
        let mut settled = None;
        let end = dispatch_masks(
            #[inline(always)]
            |masks| {
                if const { 64 * W >= Self::FEWEST_TO_MARK }
                    && let Some(marks) = marks
                {
                    return adder.add_marking(graph, marks, masks, edges, &mut roots, first);
                }
                let (mut rest, mut next) = (edges, first);
                if request.top_dim == 1 || request.skims {
                    // With no void alive, only a link in several parts matters, as it does for loops.
                    let stops = request.top_dim > 1;
                    (rest, next) =
                        adder.add::<true>(graph, masks, (edges, stops), &mut roots, first);
                    settled = stops.then(|| next - usize::from(adder.walk.is_searching()));
                }
                while !rest.is_empty() {
                    let (mut owned, mut len, mut taken) = ([[0; 2]; GUESSES], 0, 0);
                    while len < GUESSES && taken < rest.len() {
                        owned[len] = rest[taken];
                        len += usize::from(usize::from(rest[taken][0]) < request.owners);
                        taken += 1;
                    }
                    Rows(graph, masks).guess_centers(&owned[..len], &mut roots[next..]);
                    next = adder
                        .add::<false>(graph, masks, (&rest[..taken], false), &mut roots, next)
                        .1;
                    rest = &rest[taken..];
                }
                next
            },
        );
        roots.truncate(end);
        matching.roots = roots;
        matching.settled = settled.map_or(matching.settled, |edge| edge as u32);
    }
}

struct Adder<'a, const W: usize> {
    owners: usize,
    walk: Walk<'a, W>,
}

impl<const W: usize> Adder<'_, W> {
    /// Adds edges, writes the owned ones' roots from `next` on, and gives the place after them. If it
    /// `stops` once the search is on, it gives the edges that are left too.
    ///
    /// With `LOOPS` a link need only be connected. Otherwise it must be
    /// a cone on the guess that stands in `roots`.
    #[inline(always)]
    fn add<'e, const LOOPS: bool>(
        &mut self,
        graph: &mut [[u64; W]],
        masks: Masks,
        (edges, stops): (&'e [Ends], bool),
        roots: &mut [u32],
        mut next: usize,
    ) -> (&'e [Ends], usize) {
        let (owners, mut edges, mut left) = (self.owners, edges.iter(), &[][..]);
        while let Some(&ends) = edges.next() {
            let [u, v] = ends.map(usize::from);
            if u < owners {
                let (rows, root) = (Rows(graph, masks), &mut roots[next]);
                let link = rows.link(ends);
                let settled = if LOOPS {
                    let apex = link.first(masks);
                    *root = apex as u32;
                    rows.plainly_connected(&link, apex)
                } else {
                    (*root < 64 * W as u32) & link.minus(rows.of(*root as usize)).is_empty(masks)
                };
                if !settled {
                    std::hint::cold_path();
                    *root = self.walk.edge(graph, None, ends, next);
                    if LOOPS && stops && self.walk.is_searching() {
                        left = std::mem::take(&mut edges).as_slice();
                    }
                }
                next += 1;
            }
            bits::toggle(&mut graph[u], v);
            bits::toggle(&mut graph[v], u);
        }
        (left, next)
    }

    /// The same for loops, testing only the part of each link that a marked edge leads to.
    #[inline(always)]
    fn add_marking(
        &mut self,
        graph: &mut [[u64; W]],
        marks: &mut Marks,
        masks: Masks,
        edges: &[Ends],
        roots: &mut [u32],
        next: usize,
    ) -> usize {
        let marked = marks.graph.rows::<W>();
        for ((&ends, root), number) in edges.iter().zip(&mut roots[next..]).zip(next..) {
            let ([u, v], rows) = (ends.map(usize::from), Rows(graph, masks));
            let link = rows.link(ends);
            let doubtful = link.and(&Bits(marked[u]).or(&marked[v]).0);
            let is_zero = !link.minus(&doubtful.0).is_empty(masks);
            let settled = if is_zero {
                *root = NO_APEX;
                doubtful.is_empty(masks) || rows.plainly_reaches(&link, doubtful)
            } else {
                let apex = link.first(masks);
                *root = apex as u32;
                bits::toggle(&mut marked[u], v);
                bits::toggle(&mut marked[v], u);
                marks.edges.push((ends, number as u32));
                rows.plainly_connected(&link, apex)
            };
            if !settled {
                std::hint::cold_path();
                *root = self.walk.edge(graph, is_zero.then_some(marked), ends, number);
            }
            bits::toggle(&mut graph[u], v);
            bits::toggle(&mut graph[v], u);
        }
        next + edges.len()
    }
}
