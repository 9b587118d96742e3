//! Every face of a Delaunay triangulation, numbered, with its facets.

use std::array;

use tda_base::Lists;
use tda_base::sort::Sorter;

use super::span::Span;
use crate::Result;
use crate::delaunay::mesh::{Mesh, Side};

/// The faces of each dimension, as the numbers of their facets. A face's vertices are taken in
/// increasing order, and its facet k leaves out vertex k, so the signs of a boundary alternate.
#[derive(Clone, Debug, Default)]
pub(super) struct Faces {
    /// The row of the data for each vertex.
    pub(super) rows: Vec<u32>,
    pub(super) edges: Vec<[u32; 2]>,
    pub(super) triangles: Vec<[u32; 3]>,
    pub(super) tetrahedra: Vec<[u32; 4]>,
}

impl Faces {
    pub(super) fn of(span: &Span) -> Result<Self> {
        Ok(match span.dim {
            0 | 1 => Self::of_line(&span.points),
            2 => {
                let points: Vec<[f64; 2]> = span.points.iter().map(|&[x, y, _]| [x, y]).collect();
                let Mesh::<3> { rows, cells, repeats } = Mesh::new(&points)?;
                let mut triangles = Vec::with_capacity(cells.len());
                triangles.extend(
                    cells.iter().filter(|cell| cell.is_finite()).map(|cell| sorted(cell.vertices)),
                );
                drop(cells);
                Self::of_triangles(rows, triangles, &repeats)
            }
            _ => Self::of_tetrahedra(Mesh::new(&span.points)?),
        })
    }

    fn of_line(points: &[[f64; 3]]) -> Self {
        let mut places: Vec<(f64, u32)> = points.iter().map(|point| point[0]).zip(0..).collect();
        Sorter::default().sort(&mut places, |place| place.0);
        let edges = (1..points.len() as u32).map(|vertex| [vertex, vertex - 1]).collect();
        Self { rows: places.iter().map(|place| place.1).collect(), edges, ..Self::default() }
    }

    /// Numbers the edges of triangles given by their sorted vertices. A repeated point hangs from
    /// its twin by an edge of its own.
    fn of_triangles(rows: Vec<u32>, mut triangles: Vec<[u32; 3]>, repeats: &[(u32, u32)]) -> Self {
        // Each edge is found at its lower vertex, where a note on the higher one tells if it is new.
        let corners = (0..).zip(&triangles).flat_map(|(index, &[a, b, c]): (u32, _)| {
            [
                (a as usize, (c, 3 * index + 1)),
                (a as usize, (b, 3 * index + 2)),
                (b as usize, (c, 3 * index)),
            ]
        });
        let by_lower_vertex = Lists::group(rows.len(), corners);
        let facets = triangles.as_flattened_mut();
        let mut edges = Vec::with_capacity(rows.len() + facets.len() / 3 + repeats.len());
        let mut edge_to = vec![u32::MAX; rows.len()];
        let mut count = 0;
        for lower in 0..rows.len() {
            let (first, uses) = (count, by_lower_vertex.of(lower));
            edges.resize(count as usize + uses.len(), [0, lower as u32]);
            for &(higher, place) in uses {
                let known = edge_to[higher as usize];
                let is_new = known.wrapping_sub(first) >= count - first;
                let edge = std::hint::select_unpredictable(is_new, count, known);
                (edge_to[higher as usize], facets[place as usize]) = (edge, edge);
                edges[edge as usize] = [higher, lower as u32];
                count += u32::from(is_new);
            }
        }
        edges.truncate(count as usize);
        edges.extend(repeats.iter().map(|&(copy, twin)| [copy.max(twin), copy.min(twin)]));
        Self { rows, edges, triangles, tetrahedra: Vec::new() }
    }

    /// Numbers each triangle when the first of its two cells is met.
    fn of_tetrahedra(Mesh { rows, cells, repeats }: Mesh<4>) -> Self {
        let mut numbers = vec![[u32::MAX; 4]; cells.len()];
        let mut tetrahedra = Vec::with_capacity(cells.len());
        let (mut triangles, mut count) = (vec![[0; 3]; 2 * cells.len() + 1], 0);
        for (index, cell) in cells.iter().enumerate().filter(|(_, cell)| cell.is_finite()) {
            let order: [u32; 4] =
                sorted(array::from_fn(|slot| cell.vertices[slot] << 2 | slot as u32));
            tetrahedra.push(array::from_fn(|gone| {
                let slot = order[gone] as usize & 3;
                let (known, across): (u32, Side) = (numbers[index][slot], cell.across[slot]);
                let triangle = known.min(count);
                numbers[across.cell()][across.slot()] = triangle;
                triangles[count as usize] =
                    array::from_fn(|k| order[k + usize::from(k >= gone)] >> 2);
                count += u32::from(known == u32::MAX);
                triangle
            }));
        }
        triangles.truncate(count as usize);
        drop((cells, numbers));
        Self { tetrahedra, ..Self::of_triangles(rows, triangles, &repeats) }
    }

    /// The facets of all faces of a dimension, one face after another.
    #[inline]
    pub(super) fn all_facets(&self, dim: usize) -> &[u32] {
        match dim {
            1 => self.edges.as_flattened(),
            2 => self.triangles.as_flattened(),
            3 => self.tetrahedra.as_flattened(),
            _ => &[],
        }
    }

    #[inline]
    pub(super) fn facets(&self, dim: usize, index: u32) -> &[u32] {
        match dim {
            1 => &self.edges[index as usize],
            2 => &self.triangles[index as usize],
            3 => &self.tetrahedra[index as usize],
            _ => &[],
        }
    }

    /// The vertices of a face, in its first `dim` + 1 places.
    pub(super) fn vertices(&self, dim: usize, index: u32) -> [u32; 4] {
        let [without_first, .., without_last] = *self.facets(dim, index) else { return [index; 4] };
        let mut vertices = self.vertices(dim - 1, without_last);
        vertices[dim] = (1..dim).rev().fold(without_first, |face, dim| self.facets(dim, face)[0]);
        vertices
    }
}

/// A sorting network, as the order of a cell's vertices cannot be predicted.
#[inline]
fn sorted<const N: usize>(mut items: [u32; N]) -> [u32; N] {
    for (i, j) in [(0, 1), (2, 3), (0, 2), (1, 3), (1, 2)] {
        if j < N {
            (items[i], items[j]) = (items[i].min(items[j]), items[i].max(items[j]));
        }
    }
    items
}
