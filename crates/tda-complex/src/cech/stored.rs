//! The two filtrations of a Delaunay triangulation.

use std::sync::OnceLock;

use tda_base::Lists;
use tda_mm::{MetricSpace, PointCloud};

use super::faces::Faces;
use super::span::Span;
use super::{alpha, ball, euclidean};
use crate::{Error, Filtration, Result};

/// A face of a [`Delaunay`] filtration. [`Filtration::vertices`] gives its points.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Face {
    dim: u32,
    index: u32,
}

/// The Delaunay [triangulation](crate::Triangulation) of a cloud that spans at most three
/// dimensions, filtered by Čech or by alpha values on the diameter scale.
///
/// Both have the barcodes of the whole Čech complex (Bauer and Edelsbrunner, *The Morse theory of
/// Čech and Delaunay complexes*), with typically 6n faces in the plane and 29n in space. A repeated
/// point is a vertex, joined to its twin at 0. For barcodes alone, use [`Cech`](crate::Cech).
///
/// ```
/// use tda_complex::{Delaunay, Filtration};
///
/// let obtuse = tda_mm::PointCloud::from_rows([[-2.0, 0.0], [2.0, 0.0], [0.0, 1.0]])?;
/// let cech = Delaunay::cech(&obtuse, f64::INFINITY)?;
/// cech.cells(2, |triangle| assert_eq!(cech.value(&triangle), 4.0));
/// let alpha = Delaunay::alpha(&obtuse, f64::INFINITY)?;
/// alpha.cells(2, |triangle| assert_eq!(alpha.value(&triangle), 5.0));
/// # Ok::<(), tda_complex::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Delaunay {
    faces: Faces,
    values: [Vec<f64>; 4],
    /// For each face, its cofacets: twice the index, plus one if its coefficient there is −1.
    cofacets: [OnceLock<Lists<u32>>; 3],
    threshold: f64,
}

impl Delaunay {
    /// Each face enters at the diameter of the smallest ball around it.
    pub fn cech(space: &dyn MetricSpace, threshold: f64) -> Result<Self> {
        let cloud = euclidean(space, threshold)?;
        Self::cech_in(&cloud, Span::of(&cloud).ok_or(Error::TooManyDimensions)?, threshold)
    }

    /// Each face enters at the diameter of the smallest empty sphere through its vertices, to a
    /// relative error of about 10⁻¹³. GUDHI's alpha value is the square of half of it.
    pub fn alpha(space: &dyn MetricSpace, threshold: f64) -> Result<Self> {
        let cloud = euclidean(space, threshold)?;
        let mut span = Span::of(&cloud).ok_or(Error::TooManyDimensions)?;
        let faces = triangulate(&cloud, &mut span)?;
        let points: Vec<[f64; 3]> =
            faces.rows.iter().map(|&row| span.points[row as usize]).collect();
        let values = alpha::values(&faces, &points, &lengths(&cloud, &faces));
        Ok(Self { faces, values, cofacets: Default::default(), threshold })
    }

    pub(super) fn cech_in(cloud: &PointCloud, mut span: Span, threshold: f64) -> Result<Self> {
        let faces = triangulate(cloud, &mut span)?;
        let edges = lengths(cloud, &faces);
        let sides = |triangle: &[u32; 3]| triangle.map(|edge| edges[edge as usize]);
        let triangles: Vec<f64> =
            faces.triangles.iter().map(|t| ball::triangle(sides(t))).collect();
        let tetrahedra = faces.tetrahedra.iter().map(|facets| {
            let [[cd, bd, bc], [_, ad, ab], [_, ac, _]] =
                [0, 2, 3].map(|gone| sides(&faces.triangles[facets[gone] as usize]));
            let lengths = [[ab, ac, ad], [0.0, bc, bd], [0.0, 0.0, cd]];
            let latest =
                facets.iter().map(|&facet| triangles[facet as usize]).fold(0.0, ball::greater);
            ball::tetrahedron(latest, |i, j| lengths[i][j - 1])
        });
        let tetrahedra = tetrahedra.collect();
        let values = [vec![0.0; faces.rows.len()], edges, triangles, tetrahedra];
        Ok(Self { faces, values, cofacets: Default::default(), threshold })
    }

    fn list_cofacets(&self, dim: usize) -> Lists<u32> {
        let cofacets = self.faces.all_facets(dim + 1).chunks_exact(dim + 2).zip(0..);
        let entries = cofacets.flat_map(|(facets, index): (_, u32)| {
            facets
                .iter()
                .zip(0..)
                .map(move |(&facet, k): (_, u32)| (facet as usize, 2 * index + k % 2))
        });
        Lists::group(self.values[dim].len(), entries)
    }
}

/// Triangulates the span, or a smaller one if the exact predicates find it flat after all.
fn triangulate(cloud: &PointCloud, span: &mut Span) -> Result<Faces> {
    loop {
        match Faces::of(span) {
            Err(Error::FlatPoints { dim }) => *span = Span::projected(cloud, dim - 1),
            faces => return faces,
        }
    }
}

/// The length of each edge, from the cloud's own coordinates so that it is the same as in Rips.
fn lengths(cloud: &PointCloud, faces: &Faces) -> Vec<f64> {
    let row = |vertex: u32| faces.rows[vertex as usize] as usize;
    faces.edges.iter().map(|&[u, v]| cloud.distance(row(u), row(v))).collect()
}

impl Filtration for Delaunay {
    type Cell = Face;

    #[inline]
    fn value(&self, cell: &Face) -> f64 {
        self.values[cell.dim as usize][cell.index as usize]
    }

    #[inline]
    fn cells(&self, dim: usize, mut visit: impl FnMut(Face)) {
        let count = self.values.get(dim).map_or(0, Vec::len);
        (0..count as u32).for_each(|index| visit(Face { dim: dim as u32, index }));
    }

    #[inline]
    fn facets(&self, cell: &Face, mut visit: impl FnMut(Face, i32)) {
        for (k, &index) in self.faces.facets(cell.dim as usize, cell.index).iter().enumerate() {
            visit(Face { dim: cell.dim - 1, index }, 1 - 2 * (k as i32 % 2));
        }
    }

    #[inline]
    fn cofacets(&self, cell: &Face, mut visit: impl FnMut(Face, i32)) {
        let Some(lists) = self.cofacets.get(cell.dim as usize) else { return };
        for entry in
            lists.get_or_init(|| self.list_cofacets(cell.dim as usize)).of(cell.index as usize)
        {
            visit(Face { dim: cell.dim + 1, index: entry / 2 }, 1 - 2 * (entry % 2) as i32);
        }
    }

    fn threshold(&self) -> f64 {
        self.threshold
    }

    #[inline]
    fn index(&self, cell: &Face) -> Option<usize> {
        Some(cell.index as usize)
    }

    /// Visits the rows in the order that orients the face, which need not be increasing.
    fn vertices(&self, cell: &Face, mut visit: impl FnMut(usize)) {
        let vertices = self.faces.vertices(cell.dim as usize, cell.index);
        vertices[..=cell.dim as usize]
            .iter()
            .for_each(|&v| visit(self.faces.rows[v as usize] as usize));
    }
}
