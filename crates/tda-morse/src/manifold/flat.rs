//! Products of intervals or of circles.

use std::f64::consts::TAU;

use tda_base::require;
use tda_mm::{KdTree, PointCloud};

use super::{Manifold, Nerve, Net, Search, norm, search};
use crate::Result;
use crate::error::require_size;

/// An interval, box, circle or flat torus, in at most 8 dimensions.
///
/// A periodic coordinate may be any number, and is read modulo its period.
///
/// ```
/// use tda_morse::manifold::{Flat, Manifold};
///
/// let torus = Flat::torus(&[10.0, 10.0])?;
/// assert_eq!(torus.distance(&[1.0, 1.0], &[8.0, 5.0]), 5.0);
/// assert_eq!(Flat::cuboid(&[[0.0, 3.0], [-1.0, 1.0]])?.volume(), 6.0);
/// # Ok::<(), tda_morse::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Flat {
    lows: Vec<f64>,
    sides: Vec<f64>,
    periodic: bool,
}

impl Flat {
    /// The numbers from `low` to `high`.
    pub fn interval(low: f64, high: f64) -> Result<Self> {
        Self::cuboid(&[[low, high]])
    }

    /// The box with these ends on each axis, as [`PointCloud::bounds`] gives them.
    pub fn cuboid(bounds: &[[f64; 2]]) -> Result<Self> {
        let axes = bounds.len();
        require((1..=8).contains(&axes), "number of axes", axes as f64, "from 1 to 8")?;
        let (lows, sides): (Vec<_>, Vec<_>) =
            bounds.iter().map(|&[low, high]| (low, high - low)).unzip();
        sides.iter().try_for_each(|&side| require_size("side of the domain", side))?;
        Ok(Self { lows, sides, periodic: false })
    }

    /// The circle whose points are arc lengths: with 2π, angles in radians.
    pub fn circle(circumference: f64) -> Result<Self> {
        Self::torus(&[circumference])
    }

    /// The product of circles of these lengths.
    pub fn torus(periods: &[f64]) -> Result<Self> {
        let bounds: Vec<_> = periods.iter().map(|&period| [0.0, period]).collect();
        Ok(Self { periodic: true, ..Self::cuboid(&bounds)? })
    }

    /// How many boxes to lay along each axis. Short axes go first, since they round the most.
    fn shape(&self, count: usize) -> Vec<usize> {
        let mut axes: Vec<_> = (0..self.dim()).collect();
        axes.sort_by(|&a, &b| self.sides[a].total_cmp(&self.sides[b]));
        let (mut shape, mut volume, mut count) = (vec![1; self.dim()], self.volume(), count as f64);
        for (done, &axis) in axes.iter().enumerate() {
            let spacing = (volume / count).powf(1.0 / (self.dim() - done) as f64);
            let boxes = (self.sides[axis] / spacing).round().max(1.0);
            (shape[axis], volume, count) =
                (boxes as usize, volume / self.sides[axis], count / boxes);
        }
        shape
    }
}

impl Manifold for Flat {
    fn dim(&self) -> usize {
        self.sides.len()
    }

    fn coordinates(&self) -> usize {
        self.dim()
    }

    fn volume(&self) -> f64 {
        self.sides.iter().product()
    }

    fn project(&self, point: &mut [f64]) -> bool {
        point.iter_mut().zip(self.lows.iter().zip(&self.sides)).fold(
            true,
            |inside, (x, (&low, &side))| {
                let given = *x;
                *x = if self.periodic {
                    given.rem_euclid(side)
                } else {
                    given.clamp(low, low + side)
                };
                inside & (self.periodic || (*x - given).abs() <= 1e-6 * side)
            },
        )
    }

    fn distance(&self, a: &[f64], b: &[f64]) -> f64 {
        let gaps = a.iter().zip(b).zip(&self.sides).map(|((x, y), &side)| {
            let gap = (x - y).abs();
            let turned = if gap <= side { gap } else { gap % side };
            if self.periodic { turned.min(side - turned) } else { gap }
        });
        gaps.map(|gap| gap * gap).sum::<f64>().sqrt()
    }

    fn covering_constant(&self) -> f64 {
        self.volume() * ((self.dim() as f64).sqrt() / 2.0).powi(self.dim() as i32)
    }

    fn net(&self, count: usize) -> Result<Net> {
        let shape = self.shape(count);
        let steps: Vec<_> =
            self.sides.iter().zip(&shape).map(|(side, &boxes)| side / boxes as f64).collect();
        let count = shape.iter().product();
        let mut coords = vec![0.0; count * self.dim()];
        for (site, center) in coords.chunks_mut(self.dim()).enumerate() {
            for (axis, place) in crate::grid::position(&shape, site).into_iter().enumerate() {
                center[axis] = self.lows[axis] + (place as f64 + 0.5) * steps[axis];
            }
        }
        Ok(Net {
            centers: PointCloud::new(self.dim(), coords)?,
            radii: vec![norm(&steps) / 2.0; count],
            nerve: Some(Nerve::Boxes { shape, periodic: vec![self.periodic; self.dim()] }),
        })
    }

    fn search<'a>(&'a self, points: &'a PointCloud) -> Result<Box<dyn Search + 'a>> {
        if !self.periodic {
            return Ok(Box::new(KdTree::new(points)));
        }
        let on_circle = |(x, side): (&f64, &f64)| {
            <[f64; 2]>::from((TAU * x / side).sin_cos()).map(|y| y * side / TAU)
        };
        let embed =
            move |point: &[f64]| point.iter().zip(&self.sides).flat_map(on_circle).collect();
        search::by_chords(points, embed, |a, b| self.distance(a, b))
    }
}
