//! The steepest-descent matching on a mesh.
//!
//! A simplex is matched with its join to the lowest vertex that can be joined to it, if that vertex
//! is lower than all of its own. Among equal values, the earlier vertex is the lower.

use std::hint::select_unpredictable;

use super::Mesh;
use crate::discrete::{Critical, Gradient};

const NONE: u32 = u32::MAX;

pub(super) struct MeshGradient<'a> {
    mesh: &'a Mesh,
    sides: &'a [[u32; 2]],
    /// For each dimension, the cofacet that each simplex is matched with.
    cofacets: Vec<Vec<u32>>,
    /// The next node from each vertex, and from each top simplex.
    steps: [Vec<u32>; 2],
}

/// The gradient of `levels` and its critical cells. `sides` is the dual graph, if it may be used.
pub(super) fn steepest<'a>(
    mesh: &'a Mesh,
    levels: &[f64],
    sides: Option<&'a [[u32; 2]]>,
) -> (MeshGradient<'a>, Vec<Vec<Critical>>) {
    let top = mesh.dim();
    let cofacets = (0..top).map(|dim| match dim {
        // Known widths unroll the loop over a simplex's vertices.
        0 => match_upward(mesh, levels, 0),
        1 => match_upward(mesh, levels, 1),
        _ => match_upward(mesh, levels, dim),
    });
    let cofacets: Vec<_> = cofacets.collect();
    let mut critical: Vec<_> =
        (0..=top).map(|dim| unmatched(mesh, levels, &cofacets, dim)).collect();

    let mut steps = [0, top].map(|dim| (0..=mesh.simplices(dim).len() as u32).collect::<Vec<_>>());
    let matched =
        |dim: usize| cofacets.get(dim).into_iter().flatten().zip(0..).filter(|m| *m.0 != NONE);
    for (&edge, vertex) in matched(0) {
        let ends = &mesh.vertices[1][2 * edge as usize..];
        steps[0][vertex as usize] = ends[0] ^ ends[1] ^ vertex;
    }
    if let Some(sides) = sides {
        for (&simplex, facet) in matched(top - 1) {
            let [a, b] = sides[facet as usize];
            steps[1][simplex as usize] = a ^ b ^ simplex;
        }
        if top >= 2 {
            // The outside enters last, which is never, so it adds no feature.
            let cell = mesh.simplices(top).len() as u32;
            critical[top].push(Critical { value: f64::INFINITY, site: 0, cell });
        }
    }
    let gradient = MeshGradient { mesh, sides: sides.unwrap_or_default(), cofacets, steps };
    (gradient, critical)
}

/// The cofacet that each simplex of dimension `dim` is matched with.
#[inline(always)]
fn match_upward(mesh: &Mesh, levels: &[f64], dim: usize) -> Vec<u32> {
    let mut best = vec![NONE; mesh.simplices(dim).len()];
    let mut best_levels = vec![f64::NAN; best.len()];
    let cofacets = mesh.vertices[dim + 1].chunks_exact(dim + 2);
    for ((vertices, facets), cofacet) in
        cofacets.zip(mesh.facets[dim + 1].chunks_exact(dim + 2)).zip(0..)
    {
        let (mut lowest, mut facet) = (levels[vertices[0] as usize], facets[0]);
        for (&vertex, &opposite) in vertices[1..].iter().zip(&facets[1..]) {
            let level = levels[vertex as usize];
            facet = select_unpredictable(level < lowest, opposite, facet);
            lowest = if level < lowest { level } else { lowest };
        }
        // A facet meets its cofacets in the order of the joined vertex, so the first wins a tie.
        let (best, best_level) = (&mut best[facet as usize], &mut best_levels[facet as usize]);
        *best = select_unpredictable(*best_level <= lowest, *best, cofacet);
        *best_level = best_level.min(lowest);
    }
    best
}

fn unmatched(mesh: &Mesh, levels: &[f64], cofacets: &[Vec<u32>], dim: usize) -> Vec<Critical> {
    let count = mesh.simplices(dim).len();
    let mut free = vec![true; count + 1];
    for (free, &cofacet) in free.iter_mut().zip(cofacets.get(dim).map_or(&[][..], Vec::as_slice)) {
        *free = cofacet == NONE;
    }
    if dim > 0 {
        cofacets[dim - 1].iter().for_each(|&cell| free[(cell as usize).min(count)] = false);
    }
    let (mut cells, mut found) = (vec![0; count], 0);
    for (&free, cell) in free[..count].iter().zip(0..) {
        cells[found] = cell;
        found += usize::from(free);
    }
    let critical = cells[..found].iter().map(|&cell| {
        let vertices = &mesh.vertices[dim][cell as usize * (dim + 1)..][..=dim];
        let higher =
            |a: u32, &b: &u32| select_unpredictable(levels[b as usize] >= levels[a as usize], b, a);
        let site = vertices[1..].iter().fold(vertices[0], higher);
        Critical { value: levels[site as usize], site, cell }
    });
    critical.collect()
}

impl Gradient for MeshGradient<'_> {
    fn slots(&self, dim: usize) -> usize {
        self.mesh.simplices(dim).len() + 1
    }

    fn slot(&self, cell: u32) -> usize {
        cell as usize
    }

    #[inline]
    fn ends<const UP: bool>(&self, edge: u32) -> [u32; 2] {
        if UP {
            self.sides[edge as usize]
        } else {
            self.mesh.vertices[1].as_chunks().0[edge as usize]
        }
    }

    #[inline]
    fn step<const UP: bool>(&self, node: u32) -> u32 {
        self.steps[usize::from(UP)][node as usize]
    }

    #[inline]
    fn cofacet(&self, dim: usize, cell: u32) -> Option<u32> {
        Some(self.cofacets[dim][cell as usize]).filter(|&cofacet| cofacet != NONE)
    }

    #[inline]
    fn facets(&self, dim: usize, cell: u32, mut visit: impl FnMut(u32, bool)) {
        let facets = &self.mesh.facets[dim][cell as usize * (dim + 1)..][..=dim];
        facets.iter().enumerate().for_each(|(i, &facet)| visit(facet, i % 2 == 1));
    }
}
