//! Delaunay triangulation by insertion (Bowyer, Watson), in a biased random order (Amenta, Choi,
//! Rote).
//!
//! Each facet of the hull is joined to a vertex at infinity, so that every cell has all its
//! neighbours. A new point removes the cells whose spheres hold it, and is joined to the wall of
//! that cavity.

use std::array;

use super::order::hilbert_order;
use super::predicates::Point;
use crate::{Error, Result};

/// The vertex at infinity.
pub(crate) const INFINITE: u32 = u32::MAX;
/// Vertex and cell numbers leave two bits for a slot.
const MOST_CELLS: usize = 1 << 29;
/// A cavity with up to this many vertices is sewn through a table of all their pairs.
const SMALL_CAVITY: usize = 64;

/// A facet seen from one of its two cells: the cell, and the slot of the vertex opposite.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Side(u32);

impl Side {
    #[inline]
    pub(crate) fn new(cell: usize, slot: usize) -> Self {
        Self((cell << 2 | slot) as u32)
    }

    #[inline]
    pub(crate) fn cell(self) -> usize {
        (self.0 >> 2) as usize
    }

    #[inline]
    pub(crate) fn slot(self) -> usize {
        (self.0 & 3) as usize
    }
}

/// A positively oriented simplex, with each facet as its neighbour sees it.
#[derive(Clone, Copy)]
pub(crate) struct Cell<const N: usize> {
    pub(crate) vertices: [u32; N],
    pub(crate) across: [Side; N],
}

impl<const N: usize> Cell<N> {
    /// A cell out of use. It counts as infinite.
    fn unused() -> Self {
        Self { vertices: [INFINITE; N], across: [Side::default(); N] }
    }

    #[inline]
    pub(crate) fn is_finite(&self) -> bool {
        self.vertices.iter().fold(true, |finite, &vertex| finite & (vertex != INFINITE))
    }

    /// The slots in an order that ends with `last` and keeps the orientation.
    #[inline(always)]
    pub(crate) fn slots_ending_with(last: usize) -> [usize; N] {
        const TURNS: [[usize; 3]; 4] = [[1, 2, 0], [2, 0, 1], [0, 1, 2], [0, 1, 2]];
        array::from_fn(|k| if N == 3 { TURNS[last & 3][k] } else { (k ^ 3 ^ last) & 3 })
    }
}

/// A triangulation whose vertices are numbered along a Hilbert curve.
pub(crate) struct Mesh<const N: usize> {
    /// The index in the input of each vertex.
    pub(crate) rows: Vec<u32>,
    pub(crate) cells: Vec<Cell<N>>,
    /// Each vertex left out, with the vertex in the same place.
    pub(crate) repeats: Vec<(u32, u32)>,
}

impl<const N: usize> Mesh<N> {
    /// Triangulates finite points, which must not all lie in one hyperplane.
    pub(crate) fn new<const D: usize>(points: &[[f64; D]]) -> Result<Self>
    where
        [f64; D]: Point<N>,
    {
        // Typical points make 2 or 7 cells each, but points on curves in space can make n²/4 in all.
        let limit = (points.len().saturating_mul(32) + (1 << 24)).min(MOST_CELLS);
        let too_large = Error::TriangulationTooLarge { points: points.len(), limit };
        if points.len() > MOST_CELLS / 2 {
            return Err(too_large);
        }
        let rows = hilbert_order(points);
        let points: Vec<[f64; D]> = rows.iter().map(|&row| points[row as usize]).collect();
        let order = insertion_order(points.len());
        let simplex = first_simplex(&points, &order).ok_or(Error::FlatPoints { dim: D })?;
        let mut builder = Builder::new(&points, simplex);
        for vertex in order.into_iter().filter(|vertex| !simplex.contains(vertex)) {
            builder.insert(vertex);
            if builder.cells.len() > limit {
                return Err(too_large);
            }
        }
        Ok(Self { rows, cells: builder.cells, repeats: builder.repeats })
    }
}

/// Rounds of scattered vertices, each about eight times the last and each along the curve.
fn insertion_order(count: usize) -> Vec<u32> {
    let first = (count / 16).max(1).ilog2() / 3;
    let mut rounds = vec![Vec::new(); first as usize + 1];
    for vertex in 0..count as u32 {
        let mixed = u64::from(vertex + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let mixed = (mixed ^ mixed >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        rounds[first.saturating_sub(mixed.leading_zeros() / 3) as usize].push(vertex);
    }
    rounds.concat()
}

/// The first `N` affinely independent vertices, positively oriented.
fn first_simplex<P: Point<N>, const N: usize>(points: &[P], order: &[u32]) -> Option<[u32; N]> {
    let (mut simplex, mut corners) = ([0; N], [*points.first()?; N]);
    let mut candidates = order.iter();
    for k in 0..N {
        simplex[k] = *candidates.find(|&&vertex| points[vertex as usize].is_off(&corners[..k]))?;
        corners[k] = points[simplex[k] as usize];
    }
    if P::orientation(&corners) < 0.0 {
        simplex.swap(0, 1);
    }
    Some(simplex)
}

struct Builder<'a, P, const N: usize> {
    points: &'a [P],
    cells: Vec<Cell<N>>,
    repeats: Vec<(u32, u32)>,
    /// A finite cell on the latest vertex, where the next search starts.
    latest: usize,
    /// The cells of the cavity, and any left over from earlier ones.
    free: Vec<u32>,
    /// The sides by which the cavity may grow; in the end, its wall as seen from outside.
    wall: Vec<Side>,
    /// The new cell on each facet of the wall.
    created: Vec<u32>,
    /// For each cell in space, the last vertex whose cavity held it.
    dug_by: Vec<u32>,
    /// A note on each vertex (and on infinity, first) that lasts for one insertion.
    notes: Vec<(u32, u32)>,
    /// The side of a new cell on each directed edge of a small cavity's wall.
    seams: Vec<Side>,
}

impl<'a, P: Point<N>, const N: usize> Builder<'a, P, N> {
    /// Starts from the two infinite cells on one facet of `simplex`, and adds its last vertex.
    fn new(points: &'a [P], simplex: [u32; N]) -> Self {
        let swapped = |slot: usize| if slot < 2 { 1 - slot } else { slot };
        let front: [u32; N] = array::from_fn(|k| if k + 1 < N { simplex[k] } else { INFINITE });
        let mut cells = Vec::with_capacity(points.len() * if N == 3 { 2 } else { 7 });
        for (vertices, other) in [(front, 1), (array::from_fn(|k| front[swapped(k)]), 0)] {
            cells.push(Cell { vertices, across: array::from_fn(|k| Side::new(other, swapped(k))) });
        }
        let mut builder = Self {
            points,
            cells,
            repeats: Vec::new(),
            latest: 0,
            free: Vec::new(),
            wall: Vec::new(),
            created: Vec::new(),
            dug_by: Vec::new(),
            notes: vec![(INFINITE, 0); points.len() + 1],
            seams: vec![Side::default(); if N == 3 { 0 } else { SMALL_CAVITY * SMALL_CAVITY }],
        };
        builder.dig(0, simplex[N - 1]);
        builder.fill(simplex[N - 1]);
        builder
    }

    fn insert(&mut self, vertex: u32) {
        match self.locate(&self.points[vertex as usize]) {
            Ok(cell) => {
                self.dig(cell, vertex);
                self.fill(vertex);
            }
            Err(twin) => self.repeats.push((vertex, twin)),
        }
    }

    /// Walks towards `point` as far as a cell in conflict with it, or else a vertex in its place.
    fn locate(&mut self, point: &P) -> std::result::Result<usize, u32> {
        let (mut index, mut entrance) = (self.latest, N);
        loop {
            let cell = &self.cells[index];
            if !cell.is_finite() {
                return Ok(index);
            }
            let corners = cell.vertices.map(|vertex| self.points[vertex as usize]);
            if let Some(slot) = corners.iter().position(|corner| corner == point) {
                self.latest = index;
                return Err(cell.vertices[slot]);
            }
            // A cell that holds the point has no exit, but then its sphere holds the point too.
            let is_exit = |&slot: &usize| {
                let moved = array::from_fn(|k| if k == slot { *point } else { corners[k] });
                slot != entrance && P::orientation(&moved) < 0.0
            };
            let exit = if point.is_inside(&corners) { None } else { (0..N).find(is_exit) };
            let Some(exit) = exit else { return Ok(index) };
            (index, entrance) = (cell.across[exit].cell(), cell.across[exit].slot());
        }
    }

    #[inline(always)]
    fn conflicts(&self, cell: &Cell<N>, point: &P) -> bool {
        if cell.is_finite() {
            point.is_inside(&array::from_fn(|k| self.points[cell.vertices[k] as usize]))
        } else {
            self.conflicts_at_infinity(cell, point)
        }
    }

    /// The sphere of an infinite cell is the open half-space beyond its facet of the hull, and
    /// within that facet's plane it is the sphere of the finite neighbour.
    #[inline(never)]
    fn conflicts_at_infinity(&self, cell: &Cell<N>, point: &P) -> bool {
        let corners = cell.vertices.map(|v| *self.points.get(v as usize).unwrap_or(point));
        let height = P::orientation(&corners);
        let inner = |slot: usize| &self.cells[cell.across[slot].cell()];
        let conflicts_within =
            |slot| cell.vertices[slot] == INFINITE && self.conflicts(inner(slot), point);
        height > 0.0 || (height == 0.0 && (0..N).any(conflicts_within))
    }

    /// Frees every cell in conflict with `vertex`, starting from one, and finds the cavity's wall.
    ///
    /// The outcome of a test cannot be predicted, so the loop does not branch on it: it always
    /// writes, and moves the end of a list only if the entry is wanted.
    fn dig(&mut self, first: usize, vertex: u32) {
        let point = self.points[vertex as usize];
        let (mut sides, mut free) =
            (std::mem::take(&mut self.wall), std::mem::take(&mut self.free));
        free.push(first as u32);
        sides.clear();
        sides.extend(self.cells[first].across);
        if N > 3 {
            self.dug_by.resize(self.cells.len(), INFINITE);
            self.dug_by[first] = vertex;
        }
        let (mut walled, mut tested, mut queued, mut freed) = (0, 0, N, free.len());
        while tested < queued {
            if queued + N > sides.len() || freed == free.len() {
                sides.resize(2 * queued + 32 * (N - 2), Side::default());
                free.resize(2 * freed + 16 * (N - 2), 0);
            }
            let side = sides[tested];
            let cell = &self.cells[side.cell()];
            let conflict = self.conflicts(cell, &point);
            // In the plane the cavity is a tree, so no cell is reached twice.
            let is_new = conflict & (N == 3 || self.dug_by[side.cell()] != vertex);
            if N > 3 {
                self.dug_by[side.cell()] = if conflict { vertex } else { INFINITE };
            }
            let onward = Cell::<N>::slots_ending_with(side.slot());
            for (entry, slot) in sides[queued..queued + N - 1].iter_mut().zip(onward) {
                *entry = cell.across[slot];
            }
            (sides[walled], free[freed]) = (side, side.cell() as u32);
            tested += 1;
            walled += usize::from(!conflict);
            freed += usize::from(is_new);
            queued += usize::from(is_new) * (N - 1);
        }
        sides.truncate(walled);
        free.truncate(freed);
        (self.wall, self.free) = (sides, free);
    }

    /// Joins `vertex` to each facet of the wall.
    fn fill(&mut self, vertex: u32) {
        while self.free.len() < self.wall.len() {
            self.free.push(self.cells.len() as u32);
            self.cells.push(Cell::unused());
        }
        let spare = self.free.len() - self.wall.len();
        self.created.clear();
        self.created.extend(self.free.drain(spare..));
        for &index in &self.free {
            self.cells[index as usize] = Cell::unused();
        }
        for (&outside, &index) in self.wall.iter().zip(&self.created) {
            let neighbor = &mut self.cells[outside.cell()];
            neighbor.across[outside.slot()] = Side::new(index as usize, N - 1);
            let mut vertices =
                Cell::<N>::slots_ending_with(outside.slot()).map(|slot| neighbor.vertices[slot]);
            vertices.swap(0, 1);
            vertices[N - 1] = vertex;
            let cell = Cell { vertices, across: [outside; N] };
            self.latest = if cell.is_finite() { index as usize } else { self.latest };
            self.cells[index as usize] = cell;
        }
        if N == 3 { self.sew_triangles() } else { self.sew_tetrahedra(vertex) }
    }

    /// Links each new triangle to the one whose edge of the wall starts where its own ends.
    fn sew_triangles(&mut self) {
        for &index in &self.created {
            self.notes[note(self.cells[index as usize].vertices[0])].1 = index;
        }
        for index in self.created.iter().map(|&index| index as usize) {
            let next = self.notes[note(self.cells[index].vertices[1])].1 as usize;
            self.cells[index].across[0] = Side::new(next, 1);
            self.cells[next].across[1] = Side::new(index, 0);
        }
    }

    /// Links the two new tetrahedra on each edge of the wall, which run along it in opposite ways.
    fn sew_tetrahedra(&mut self, vertex: u32) {
        // The wall is a sphere, so by Euler's formula it has this many vertices.
        if self.created.len() / 2 + 2 > SMALL_CAVITY {
            return self.sew_by_sorting();
        }
        let mut labels = [[0; 3]; 2 * SMALL_CAVITY];
        let mut count = 0;
        for (&index, labels) in self.created.iter().zip(&mut labels) {
            for (&corner, label) in self.cells[index as usize].vertices.iter().zip(&mut *labels) {
                let note = &mut self.notes[note(corner)];
                let is_new = note.0 != vertex;
                *note = (vertex, std::hint::select_unpredictable(is_new, count, note.1));
                *label = note.1 as u8;
                count += u32::from(is_new);
            }
            for slot in 0..3 {
                let seam = seam(labels[(slot + 1) % 3], labels[(slot + 2) % 3]);
                self.seams[seam] = Side::new(index as usize, slot);
            }
        }
        for (&index, labels) in self.created.iter().zip(&labels) {
            for slot in 0..3 {
                let seam = seam(labels[(slot + 2) % 3], labels[(slot + 1) % 3]);
                self.cells[index as usize].across[slot] = self.seams[seam];
            }
        }
    }

    #[cold]
    fn sew_by_sorting(&mut self) {
        let mut seams = Vec::with_capacity(3 * self.created.len());
        for (index, slot) in self.created.iter().flat_map(|&i| [0, 1, 2].map(|k| (i as usize, k))) {
            let [u, v] = [1, 2].map(|k| u64::from(self.cells[index].vertices[(slot + k) % 3]));
            seams.push((u.min(v) << 32 | u.max(v), Side::new(index, slot)));
        }
        seams.sort_unstable_by_key(|seam| seam.0);
        for &[(_, a), (_, b)] in seams.as_chunks().0 {
            self.cells[a.cell()].across[a.slot()] = b;
            self.cells[b.cell()].across[b.slot()] = a;
        }
    }
}

#[inline]
fn note(vertex: u32) -> usize {
    vertex.wrapping_add(1) as usize
}

#[inline]
fn seam(from: u8, to: u8) -> usize {
    usize::from(from) * SMALL_CAVITY + usize::from(to)
}
