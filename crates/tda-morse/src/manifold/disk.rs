//! The flat disk.

use std::f64::consts::{PI, TAU};

use tda_complex::Triangulation;
use tda_mm::{KdTree, PointCloud};

use super::{Manifold, Nerve, Net, ROUNDING, Search, cell_radii, norm, normal, straight_distance};
use crate::Result;
use crate::error::require_size;

/// The disk about the origin of the plane.
///
/// Its nets are rings that stop half a step short of the rim. Every corner of a Voronoi cell then
/// lies inside, so the nerve is the whole Delaunay triangulation.
///
/// ```
/// use tda_morse::manifold::{Disk, Manifold};
///
/// let disk = Disk::new(10.0)?;
/// assert!(disk.project(&mut [6.0, 8.0]) && !disk.project(&mut [8.0, 8.0]));
/// # Ok::<(), tda_morse::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Disk {
    radius: f64,
}

impl Disk {
    /// The disk of this radius.
    pub fn new(radius: f64) -> Result<Self> {
        require_size("radius", radius)?;
        Ok(Self { radius })
    }
}

impl Manifold for Disk {
    fn dim(&self) -> usize {
        2
    }

    fn coordinates(&self) -> usize {
        2
    }

    fn volume(&self) -> f64 {
        PI * self.radius * self.radius
    }

    fn project(&self, point: &mut [f64]) -> bool {
        let excess = (norm(point) / self.radius).max(1.0);
        point.iter_mut().for_each(|x| *x /= excess);
        excess <= 1.0 + ROUNDING
    }

    fn distance(&self, a: &[f64], b: &[f64]) -> f64 {
        straight_distance(a, b)
    }

    fn covering_constant(&self) -> f64 {
        0.5 * self.volume()
    }

    fn net(&self, count: usize) -> Result<Net> {
        let rings = ((count as f64 / 3.0).sqrt() as usize).max(1);
        let step = self.radius / (rings as f64 + 0.5);
        let polar =
            |radius: f64, turns: f64| [radius * (TAU * turns).cos(), radius * (TAU * turns).sin()];
        let ring = |k: usize| {
            (0..(6 * k).max(1))
                .map(move |i| polar(k as f64 * step, i as f64 / (6 * k).max(1) as f64))
        };
        let centers: Vec<_> = (0..=rings).flat_map(ring).collect();
        let triangles = Triangulation::planar(&centers)?.cells;
        let mut radii = cell_radii(centers.len(), &triangles, |triangle| {
            let [a, b, c] = triangle.map(|vertex| [centers[vertex][0], centers[vertex][1], 0.0]);
            let sides =
                straight_distance(&a, &b) * straight_distance(&b, &c) * straight_distance(&c, &a);
            sides / (2.0 * norm(&normal([a, b, c])))
        });
        // The outer cells reach the rim, halfway to their neighbours.
        let to_rim = straight_distance(
            &[rings as f64 * step, 0.0],
            &polar(self.radius, 1.0 / (12 * rings) as f64),
        );
        radii.iter_mut().rev().take(6 * rings).for_each(|radius| *radius = radius.max(to_rim));
        let nerve = Some(Nerve::of_centers(centers.len(), &triangles)?);
        Ok(Net { centers: PointCloud::from_rows(centers)?, radii, nerve })
    }

    fn search<'a>(&'a self, points: &'a PointCloud) -> Result<Box<dyn Search + 'a>> {
        Ok(Box::new(KdTree::new(points)))
    }
}
