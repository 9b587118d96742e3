//! A few points to stand for many.

use rand::Rng;
use tda_base::simd::dispatch;

use crate::error::check_index;
use crate::{DistanceRows, Error, Measure, MetricSpace, Replacement, Result};

/// How to choose landmarks.
///
/// ```
/// use tda_mm::{LandmarkRule, Seed, Shape};
///
/// let rng = &mut Seed(0).stream("landmarks", 0);
/// let cloud = Shape::CIRCLE.sample(100, rng)?;
/// assert_eq!(LandmarkRule::Farthest.choose(&cloud, 10, rng)?.len(), 10);
/// # Ok::<(), tda_mm::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum LandmarkRule {
    /// Uniformly, without replacement. They follow the density, and so mostly miss outliers.
    #[default]
    Random,
    /// By [`farthest_points`] from a random start. They spread evenly, and so seek outliers out.
    Farthest,
}

impl LandmarkRule {
    /// The indices of `size` different points.
    pub fn choose(
        self,
        space: &dyn MetricSpace,
        size: usize,
        rng: &mut dyn Rng,
    ) -> Result<Vec<usize>> {
        let random = Measure::uniform(space.len()).draw(size, Replacement::Without, rng)?;
        match (self, random.first()) {
            (Self::Farthest, Some(&start)) => Ok(farthest_points(space, size, start)?.indices),
            _ => Ok(random),
        }
    }
}

/// Points in the order that [`farthest_points`] chose them.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct FarthestPoints {
    /// The points, all different.
    pub indices: Vec<usize>,
    /// Each one's distance from those before it: infinite at first, then never increasing. Every
    /// point of the space is within `radii[m]` of the first `m`.
    pub radii: Vec<f64>,
}

/// Chooses `size` points from `start` on, each as far as can be from those before it.
///
/// Ties go to the lower index, and no index is chosen twice even where points coincide. It costs
/// `size` vectorised passes over the space.
///
/// ```
/// let line = tda_mm::PointCloud::new(1, vec![0.0, 1.0, 4.0, 10.0])?;
/// let chosen = tda_mm::farthest_points(&line, 3, 0)?;
/// assert_eq!((chosen.indices, chosen.radii), (vec![0, 3, 2], vec![f64::INFINITY, 10.0, 4.0]));
/// # Ok::<(), tda_mm::Error>(())
/// ```
pub fn farthest_points(
    space: &dyn MetricSpace,
    size: usize,
    start: usize,
) -> Result<FarthestPoints> {
    let available = space.len();
    if size > available {
        return Err(Error::TooFewPoints { size, available });
    }
    check_index(start, available)?;
    let all: Vec<usize> = (0..available).collect();
    let rows = DistanceRows::new(space, &all)?;
    // Distances are held as their bits, which order as they do and have vector minima and maxima.
    let mut gaps = vec![f64::INFINITY.to_bits() as i64; available];
    let (mut row, mut chosen, mut next) = (vec![0.0; available], FarthestPoints::default(), start);
    for _ in 0..size {
        chosen.indices.push(next);
        chosen.radii.push(f64::from_bits(std::mem::replace(&mut gaps[next], -1) as u64));
        rows.fill(next, &mut row);
        next = dispatch(
            #[inline(always)]
            || shrink(&mut gaps, &row),
        );
    }
    Ok(chosen)
}

/// Lowers each gap to the new distance, and returns the first place of the widest.
#[inline(always)]
fn shrink(gaps: &mut [i64], row: &[f64]) -> usize {
    const RUN: usize = 512;
    let (mut widest, mut start) = (-1, 0);
    for (run, (gaps, row)) in gaps.chunks_mut(RUN).zip(row.chunks(RUN)).enumerate() {
        let mut most = -1;
        for (gap, distance) in gaps.iter_mut().zip(row) {
            *gap = (*gap).min(distance.abs().to_bits() as i64);
            most = most.max(*gap);
        }
        if most > widest {
            (widest, start) = (most, run * RUN);
        }
    }
    start + gaps[start..].iter().take_while(|&&gap| gap < widest).count()
}
