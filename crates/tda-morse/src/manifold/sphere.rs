//! Unit spheres.

use std::f64::consts::{FRAC_PI_2, FRAC_PI_4, PI, TAU};

use statrs::function::gamma::gamma;
use tda_base::require;
use tda_complex::Triangulation;
use tda_mm::{KdTree, Neighbor, PointCloud};

use super::{Manifold, Nerve, Net, ROUNDING, Search, cell_radii, norm, normal, straight_distance};
use crate::Result;

/// Up to this chord, [`short_arc`] is exact to rounding.
const SHORT_CHORD: f64 = 0.25;

/// The unit sphere, whose points are unit vectors and whose distances are angles in radians.
///
/// From dimension 3 on, its nets have no nerve: a function can be estimated, but gets no diagram.
///
/// ```
/// use tda_morse::manifold::{Manifold, Sphere};
///
/// let sphere = Sphere::new(2)?;
/// assert!((sphere.volume() - 4.0 * std::f64::consts::PI).abs() < 1e-12);
/// assert!(sphere.net(1000)?.radii.iter().all(|&radius| radius < 0.087));
/// # Ok::<(), tda_morse::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sphere {
    dim: usize,
}

impl Sphere {
    /// The sphere whose points have `dim + 1` coordinates, for `dim` from 1 to 250.
    pub fn new(dim: usize) -> Result<Self> {
        require((1..=250).contains(&dim), "dimension of the sphere", dim as f64, "from 1 to 250")?;
        Ok(Self { dim })
    }

    /// The volume of the unit sphere in a space of this many coordinates.
    pub(crate) fn volume_in(coordinates: usize) -> f64 {
        let half = coordinates as f64 / 2.0;
        2.0 * PI.powf(half) / gamma(half)
    }

    /// A grid of equal angles on each face of the cube, seen from its centre.
    fn cubed_net(self, count: usize) -> Result<Net> {
        let (dim, faces) = (self.dim as f64, 2 * (self.dim + 1));
        let side = ((count as f64 / faces as f64).powf(1.0 / dim).next_up() as usize).max(1);
        let mut coords = Vec::new();
        for cell in 0..side.pow(self.dim as u32) {
            let slope =
                |place: usize| (FRAC_PI_2 * (place as f64 + 0.5) / side as f64 - FRAC_PI_4).tan();
            let slopes: Vec<_> =
                crate::grid::position(&vec![side; self.dim], cell).into_iter().map(slope).collect();
            for face in 0..faces {
                let mut center = slopes.clone();
                center.insert(face / 2, if face % 2 == 0 { 1.0 } else { -1.0 });
                coords.extend(center.iter().map(|x| x / norm(&slopes).hypot(1.0)));
            }
        }
        // The map from angles to the sphere stretches no length by more than √2.
        let radius = match side {
            1 => (dim + 1.0).sqrt().recip().acos(),
            _ => ((2.0 * dim).sqrt() * FRAC_PI_4 / side as f64).min(FRAC_PI_2),
        };
        let radii = vec![radius; coords.len() / (self.dim + 1)];
        Ok(Net { centers: PointCloud::new(self.dim + 1, coords)?, radii, nerve: None })
    }
}

fn polygon_net(count: usize) -> Result<Net> {
    let angles = (0..count).map(|i| TAU * i as f64 / count as f64);
    let centers = PointCloud::from_rows(angles.map(|angle| [angle.cos(), angle.sin()]))?;
    let nerve = Some(Nerve::Boxes { shape: vec![count], periodic: vec![true] });
    Ok(Net { centers, radii: vec![PI / count as f64; count], nerve })
}

fn fibonacci_net(count: usize) -> Result<Net> {
    let golden_angle = PI * (3.0 - 5.0_f64.sqrt());
    let center = |i: usize| {
        let (z, angle) = (1.0 - (2 * i + 1) as f64 / count as f64, golden_angle * i as f64);
        let radius = (1.0 - z * z).sqrt();
        [radius * angle.cos(), radius * angle.sin(), z]
    };
    let centers: Vec<_> = (0..count).map(center).collect();
    let triangles = Triangulation::spherical(&centers)?.cells;
    let radii = cell_radii(count, &triangles, |triangle| {
        let outward = normal(triangle.map(|vertex| centers[vertex]));
        arc(straight_distance(&outward.map(|x| x / norm(&outward)), &centers[triangle[0]]))
    });
    let nerve = Some(Nerve::of_centers(count, &triangles)?);
    Ok(Net { centers: PointCloud::from_rows(centers)?, radii, nerve })
}

impl Manifold for Sphere {
    fn dim(&self) -> usize {
        self.dim
    }

    fn coordinates(&self) -> usize {
        self.dim + 1
    }

    fn volume(&self) -> f64 {
        Self::volume_in(self.dim + 1)
    }

    fn project(&self, point: &mut [f64]) -> bool {
        let length = norm(point);
        point.iter_mut().for_each(|x| *x /= length);
        (length - 1.0).abs() <= ROUNDING
    }

    fn distance(&self, a: &[f64], b: &[f64]) -> f64 {
        arc(straight_distance(a, b))
    }

    fn covering_constant(&self) -> f64 {
        match self.dim as f64 {
            1.0 => PI,
            2.0 => 7.45,
            dim => 2.0 * (dim + 1.0) * ((2.0 * dim).sqrt() * FRAC_PI_4).powf(dim),
        }
    }

    fn net(&self, count: usize) -> Result<Net> {
        match self.dim {
            1 => polygon_net(count.max(3)),
            2 => fibonacci_net(count.max(12)),
            _ => self.cubed_net(count),
        }
    }

    fn search<'a>(&'a self, points: &'a PointCloud) -> Result<Box<dyn Search + 'a>> {
        Ok(Box::new(Arcs(KdTree::new(points))))
    }
}

fn arc(chord: f64) -> f64 {
    if chord <= SHORT_CHORD { short_arc(chord) } else { 2.0 * (chord / 2.0).min(1.0).asin() }
}

/// The Taylor series of 2 asin(chord / 2), which unlike `asin` can be vectorised.
#[inline(always)]
fn short_arc(chord: f64) -> f64 {
    const TERMS: [f64; 7] = [
        143.0 / 10240.0,
        231.0 / 13312.0,
        63.0 / 2816.0,
        35.0 / 1152.0,
        5.0 / 112.0,
        3.0 / 40.0,
        1.0 / 6.0,
    ];
    let square = chord * chord / 4.0;
    chord + chord * TERMS.iter().fold(0.0, |sum, term| (sum + term) * square)
}

/// Chords are in the same order as their arcs.
struct Arcs(KdTree);

fn chord(arc: f64) -> f64 {
    if arc < PI { 2.0 * (arc / 2.0).sin() } else { f64::INFINITY }
}

fn along_arcs(mut found: Vec<Neighbor>) -> Vec<Neighbor> {
    found.iter_mut().filter(|n| n.distance.is_finite()).for_each(|n| n.distance = arc(n.distance));
    found
}

impl Search for Arcs {
    fn within(&self, point: &[f64], radius: f64) -> Vec<Neighbor> {
        along_arcs(self.0.within(point, chord(radius)))
    }

    fn k_nearest(&self, point: &[f64], k: usize) -> Vec<Neighbor> {
        along_arcs(self.0.k_nearest(point, k))
    }

    fn batches_within(&self, point: &[f64], radius: f64, visit: &mut dyn FnMut(&[u32], &[f64])) {
        let reach = chord(radius);
        self.0.batches_within(
            point,
            reach,
            #[inline(always)]
            |indices, chords| {
                if reach <= SHORT_CHORD {
                    chords
                        .iter_mut()
                        .for_each(|x| *x = if *x <= reach { short_arc(*x) } else { PI });
                } else {
                    chords.iter_mut().for_each(|x| *x = if *x <= reach { arc(*x) } else { PI });
                }
                visit(indices, chords);
            },
        );
    }

    fn nearest_others(&self, _: &PointCloud) -> Vec<Neighbor> {
        along_arcs(self.0.nearest_others())
    }
}
