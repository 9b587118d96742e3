//! The domains on which functions are estimated.
//!
//! | type | manifolds | a point is | diagram from |
//! |---|---|---|---|
//! | [`Flat`] | interval, box, circle, flat torus | its coordinates | a grid of boxes |
//! | [`Disk`] | disk about the origin | x, y | a Delaunay triangulation |
//! | [`Sphere`] | unit sphere of any dimension | a unit vector | the same, up to dimension 2 |
//! | [`Surface`] | any triangle mesh | a position at or near a vertex | the mesh |

mod disk;
mod flat;
mod search;
mod sphere;
mod surface;

pub use disk::Disk;
pub use flat::Flat;
pub use search::Search;
pub use sphere::Sphere;
pub use surface::Surface;
use tda_mm::PointCloud;

use crate::error::check_length;
use crate::{Diagram, Error, Grid, Mesh, Options, Result};

/// Coordinates printed to three digits may leave a curved domain by this share of its size.
const ROUNDING: f64 = 0.01;

/// A compact Riemannian manifold, with or without boundary, whose points are rows of numbers.
///
/// ```
/// use tda_morse::manifold::{Flat, Manifold};
///
/// let clock = Flat::circle(24.0)?;
/// assert_eq!((clock.dim(), clock.volume(), clock.distance(&[23.0], &[1.0])), (1, 24.0, 2.0));
/// assert_eq!(clock.net(4)?.centers.coords(), [3.0, 9.0, 15.0, 21.0]);
/// # Ok::<(), tda_morse::Error>(())
/// ```
pub trait Manifold: Sync {
    /// Its own dimension.
    fn dim(&self) -> usize;

    /// How many numbers make a point.
    fn coordinates(&self) -> usize;

    /// Its length, area or volume.
    fn volume(&self) -> f64;

    /// Whether a point lies on the manifold, up to rounding. It may be moved to lie there exactly.
    fn project(&self, point: &mut [f64]) -> bool;

    /// The geodesic distance between two of its points.
    fn distance(&self, a: &[f64], b: &[f64]) -> f64;

    /// The constant C₁ for which a [`net`](Self::net) of m points leaves no point farther than about
    /// (C₁/m)^(1/dim) from one of them (Bubenik et al., Lemma 3.1).
    fn covering_constant(&self) -> f64;

    /// About `count` nearly equidistant points, or the fewest that show the manifold's topology.
    fn net(&self, count: usize) -> Result<Net>;

    /// An index for neighbour search among some of its points.
    ///
    /// The default is right if no straight line between two rows is longer than their distance.
    fn search<'a>(&'a self, points: &'a PointCloud) -> Result<Box<dyn Search + 'a>> {
        search::by_chords(points, <[f64]>::to_vec, |a, b| self.distance(a, b))
    }
}

/// Nearly equidistant points of a manifold, and how their Voronoi cells fit together.
/// See [`Manifold::net`].
#[derive(Clone, Debug)]
pub struct Net {
    /// The points.
    pub centers: PointCloud,
    /// For each, a distance that no point of its cell exceeds.
    pub radii: Vec<f64>,
    /// A complex with the topology of every union of cells, if one is known.
    pub nerve: Option<Nerve>,
}

/// A complex on which a function that is constant on each Voronoi cell has its true diagram.
#[derive(Clone, Debug)]
pub enum Nerve {
    /// The cells are boxes, in the order of a [`Grid`] of this shape.
    Boxes {
        /// How many boxes lie along each axis.
        shape: Vec<usize>,
        /// Whether each axis wraps round.
        periodic: Vec<bool>,
    },
    /// A triangulation of the manifold.
    Triangulation {
        /// The simplices.
        mesh: Mesh,
        /// The cell in which each vertex lies.
        cells: Vec<u32>,
    },
}

impl Nerve {
    /// The triangulation whose vertices are the `count` centres.
    fn of_centers(count: usize, triangles: &[[u32; 3]]) -> Result<Self> {
        Ok(Self::Triangulation {
            mesh: Mesh::new(count, triangles)?,
            cells: (0..count as u32).collect(),
        })
    }

    /// The diagram of the function with `values` on the cells. Its sites are cells.
    ///
    /// ```
    /// use tda_morse::{Options, manifold::Nerve};
    ///
    /// let ring = Nerve::Boxes { shape: vec![4], periodic: vec![true] };
    /// let diagram = ring.persistence(&[0.0, 2.0, 1.0, 3.0], &Options::default())?;
    /// assert_eq!(diagram.critical_counts(), [2, 2, 0]);
    /// # Ok::<(), tda_morse::Error>(())
    /// ```
    pub fn persistence(&self, values: &[f64], options: &Options) -> Result<Diagram> {
        match self {
            Self::Boxes { shape, periodic } => Grid::new(shape.clone(), values.to_vec())?
                .with_periodic(periodic.clone())?
                .persistence(options),
            Self::Triangulation { mesh, cells } => {
                let expected = cells.iter().max().map_or(0, |&last| last as usize + 1);
                check_length("values, one a cell,", expected, values.len())?;
                let values: Vec<_> = cells.iter().map(|&cell| values[cell as usize]).collect();
                let mut diagram = mesh.persistence(&values, options)?;
                for feature in diagram.features.iter_mut().flatten() {
                    feature.birth_site = cells[feature.birth_site] as usize;
                    feature.death_site = feature.death_site.map(|site| cells[site] as usize);
                }
                Ok(diagram)
            }
        }
    }
}

/// A copy of the given `rows` of `points`, with each put exactly on the manifold.
pub(crate) fn projected(
    manifold: &dyn Manifold,
    points: &PointCloud,
    rows: impl Iterator<Item = usize> + Clone,
) -> Result<PointCloud> {
    let dim = points.dim();
    check_length("coordinates in a point", manifold.coordinates(), dim)?;
    let mut coords = vec![0.0; points.coords().len()];
    for (copy, row) in coords.chunks_exact_mut(dim).zip(rows.clone()) {
        copy.copy_from_slice(points.point(row));
    }
    let outside = coords
        .chunks_exact_mut(dim)
        .zip(rows)
        .filter_map(|(point, row)| (!manifold.project(point)).then_some(row));
    match outside.min() {
        Some(index) => Err(Error::OutsideDomain { index, point: points.point(index).to_vec() }),
        None => Ok(PointCloud::new(dim, coords)?),
    }
}

fn straight_distance(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(x, y)| (x - y) * (x - y)).sum::<f64>().sqrt()
}

/// The cross product of two sides of a triangle in space, whose length is twice its area.
fn normal([a, b, c]: [[f64; 3]; 3]) -> [f64; 3] {
    [(1, 2), (2, 0), (0, 1)]
        .map(|(i, j)| (b[i] - a[i]) * (c[j] - a[j]) - (b[j] - a[j]) * (c[i] - a[i]))
}

fn norm(vector: &[f64]) -> f64 {
    vector.iter().map(|x| x * x).sum::<f64>().sqrt()
}

/// For each of `count` points, the largest `circumradius` of a triangle at it.
fn cell_radii(
    count: usize,
    triangles: &[[u32; 3]],
    circumradius: impl Fn([usize; 3]) -> f64,
) -> Vec<f64> {
    let mut radii = vec![0.0_f64; count];
    for triangle in triangles.iter().map(|triangle| triangle.map(|vertex| vertex as usize)) {
        let radius = circumradius(triangle);
        triangle.into_iter().for_each(|vertex| radii[vertex] = radii[vertex].max(radius));
    }
    radii
}
