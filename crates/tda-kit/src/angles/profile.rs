//! How the columns of a cloud vary round a loop.

use std::f64::consts::TAU;

use rayon::prelude::*;
use tda_mm::{Cloud, MetricSpace, PointCloud};

use super::LoopAngles;
use crate::Result;

/// The most sectors into which the circle is cut, and the points that there should be for each.
const MOST_SECTORS: usize = 24;
const POINTS_A_SECTOR: usize = 10;

/// One column's course round a loop. It is a description: the angle was fitted to these same columns,
/// so no p-value would be valid.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ColumnProfile {
    /// Its number, from 0.
    pub column: usize,
    /// The share of its variance that lies between the sectors, less what chance would put there.
    pub share: f64,
    /// The angle at which it is highest.
    pub peak: f64,
    /// Its mean in each of up to 24 equal sectors from the angle 0 on, or NaN where there is no point.
    pub means: Vec<f64>,
}

/// The course of each column of `cloud` over the points on a loop, the one that follows it most closely first.
///
/// The cloud must have a row for each angle, and need not be the view that the angles come from. The
/// cost is two passes over it.
///
/// ```
/// use tda_kit::prelude::*;
/// use tda_kit::{Loops, angles, column_profiles};
///
/// let ring = Shape::CIRCLE.sample(200, &mut Seed(0).stream("example", 0))?;
/// let found = angles(&ring, &Loops::Ranked(vec![1]), &Default::default())?;
/// assert!(column_profiles(&ring, &found.loops[0])?[1].share > 0.95);
/// # Ok::<(), tda_kit::Error>(())
/// ```
pub fn column_profiles(cloud: &Cloud, angles: &LoopAngles) -> Result<Vec<ColumnProfile>> {
    let sectors = Sectors::new(cloud, angles)?;
    let points = sectors.counts.iter().sum::<f64>();
    let profile = |column: usize| {
        let mean =
            |(mean, &count): (&Vec<f64>, &f64)| if count > 0.0 { mean[column] } else { f64::NAN };
        let means = sectors.means.iter().zip(&sectors.counts).map(mean).collect();
        let whole =
            sectors.means.iter().zip(&sectors.counts).map(|(m, n)| m[column] * (n / points));
        let whole: f64 = whole.sum();
        let (mut within, mut total) = (0.0, 0.0);
        for (row, angle) in angles.on_loop() {
            let value = cloud.point(row)[column];
            within += (value - sectors.means[sectors.of(angle)][column]).powi(2);
            total += (value - whole).powi(2);
        }
        let left = within / total * (points - 1.0) / (points - sectors.filled().count() as f64);
        // A constant column has no variance but that of rounding.
        let varies = total > points * (1e-12 * whole).powi(2);
        let peak = sectors
            .filled()
            .max_by(|a, b| a.1[column].total_cmp(&b.1[column]))
            .map_or(0.0, |top| top.0);
        ColumnProfile {
            column,
            share: if varies { (1.0 - left).max(0.0) } else { 0.0 },
            peak,
            means,
        }
    };
    let mut profiles: Vec<_> = (0..cloud.dim()).into_par_iter().map(profile).collect();
    profiles.sort_by(|a, b| b.share.total_cmp(&a.share));
    Ok(profiles)
}

/// The cloud projected at right angles on the plane that shows a loop most open: that of the ellipse
/// which best follows the loop's centre line. The cost is two passes over the cloud.
///
/// ```
/// use tda_kit::prelude::*;
/// use tda_kit::{Loops, angles, loop_plane};
///
/// let ring = Shape::CIRCLE.sample(200, &mut Seed(0).stream("example", 0))?;
/// let upright = PointCloud::from_rows(ring.points().map(|p| [7.0, p[0], p[1]]))?;
/// let found = angles(&upright, &Loops::Ranked(vec![1]), &Default::default())?;
/// let flat = loop_plane(&upright, &found.loops[0])?;
/// assert!((flat.distance(0, 1) - ring.distance(0, 1)).abs() < 1e-9);
/// # Ok::<(), tda_kit::Error>(())
/// ```
pub fn loop_plane(cloud: &Cloud, angles: &LoopAngles) -> Result<PointCloud> {
    let sectors = Sectors::new(cloud, angles)?;
    let count = sectors.filled().count() as f64;
    let mean = |column: usize| sectors.filled().map(|(_, mean)| mean[column] / count).sum::<f64>();
    let centre: Vec<_> = (0..cloud.dim()).map(mean).collect();
    let [first, second] = [f64::cos, f64::sin].map(|wave| -> Vec<f64> {
        let along = |(column, centre): (usize, &f64)| {
            sectors.filled().map(|(angle, mean)| wave(angle) * (mean[column] - centre)).sum()
        };
        centre.iter().enumerate().map(along).collect()
    });
    let unit = |axis: Vec<f64>| -> Vec<f64> {
        let length = axis.iter().fold(f64::MIN_POSITIVE, |length, x| length.hypot(*x));
        axis.into_iter().map(|x| x / length).collect()
    };
    let first = unit(first);
    let shared: f64 = first.iter().zip(&second).map(|(a, b)| a * b).sum();
    let second = unit(second.iter().zip(&first).map(|(b, a)| b - shared * a).collect());
    let along = |point: &[f64], axis: &[f64]| -> f64 {
        point.iter().zip(&centre).zip(axis).map(|((x, centre), a)| (x - centre) * a).sum()
    };
    Ok(PointCloud::from_rows(cloud.points().map(|p| [along(p, &first), along(p, &second)]))?)
}

/// The mean point and the number of points in each sector of a loop.
struct Sectors {
    means: Vec<Vec<f64>>,
    counts: Vec<f64>,
}

impl Sectors {
    fn new(cloud: &Cloud, angles: &LoopAngles) -> Result<Self> {
        if cloud.len() != angles.angles.len() {
            let (first, second) = (cloud.len() as f64, angles.angles.len() as f64);
            let what = "numbers of rows and of angles";
            return Err(tda_stats::Error::Mismatch { what, first, second }.into());
        }
        let count = (angles.on_loop().count() / POINTS_A_SECTOR).clamp(4, MOST_SECTORS);
        let mut all = Self { means: vec![vec![0.0; cloud.dim()]; count], counts: vec![0.0; count] };
        for (row, angle) in angles.on_loop() {
            let at = all.of(angle);
            all.counts[at] += 1.0;
            let share = all.counts[at].recip();
            all.means[at]
                .iter_mut()
                .zip(cloud.point(row))
                .for_each(|(m, x)| *m += share * (x - *m));
        }
        Ok(all)
    }

    fn of(&self, angle: f64) -> usize {
        ((angle / TAU * self.counts.len() as f64) as usize).min(self.counts.len() - 1)
    }

    /// The middle angle and the mean point of each sector that has points.
    fn filled(&self) -> impl Iterator<Item = (f64, &[f64])> {
        let middle = |at: usize| (at as f64 + 0.5) * TAU / self.counts.len() as f64;
        let filled = (0..self.counts.len()).filter(|&at| self.counts[at] > 0.0);
        filled.map(move |at| (middle(at), &self.means[at][..]))
    }
}
