//! How crowded the space is around each point.

use tda_base::{require, require_share};

use crate::search::map_nearest;
use crate::{MetricSpace, Result};

/// The indices, in increasing order, of the `fraction` of points (rounded to the nearest whole
/// number) whose `k`-th nearest other point is closest. Ties go to the lower index.
///
/// This is the density filter X(k, p) of Carlsson, Ishkhanov, de Silva and Zomorodian, used in
/// section 8 of Blumberg, Gal, Mandell and Pancia. It costs a `k`-nearest search from each point.
///
/// ```
/// let line = tda_mm::PointCloud::new(1, vec![0.0, 9.0, 0.1, 0.3])?;
/// assert_eq!(tda_mm::densest_points(&line, 1, 0.75)?, [0, 2, 3]);
/// # Ok::<(), tda_mm::Error>(())
/// ```
pub fn densest_points(space: &dyn MetricSpace, k: usize, fraction: f64) -> Result<Vec<usize>> {
    require_neighbors(k)?;
    require_share("fraction to keep", fraction)?;
    let radii =
        map_nearest(space, k, |nearest| nearest.get(k - 1).map_or(f64::INFINITY, |n| n.distance))?;
    let mut kept: Vec<usize> = (0..radii.len()).collect();
    let count = (fraction * radii.len() as f64).round() as usize;
    if count < kept.len() {
        kept.select_nth_unstable_by(count, |&i, &j| radii[i].total_cmp(&radii[j]).then(i.cmp(&j)));
    }
    kept.truncate(count);
    kept.sort_unstable();
    Ok(kept)
}

/// Each point's distance to the uniform measure at mass k/n (Chazal, Cohen-Steiner and Mérigot):
/// the root mean square of the distances to its `k` nearest points, itself among them.
///
/// Outliers get large values. A point with fewer than `k` at a finite distance gets infinity.
///
/// ```
/// let line = tda_mm::PointCloud::new(1, vec![0.0, 0.0, 2.0])?;
/// assert_eq!(tda_mm::distance_to_measure(&line, 2)?, [0.0, 0.0, 2.0_f64.sqrt()]);
/// # Ok::<(), tda_mm::Error>(())
/// ```
pub fn distance_to_measure(space: &dyn MetricSpace, k: usize) -> Result<Vec<f64>> {
    require_neighbors(k)?;
    map_nearest(space, k - 1, |others| {
        // Scaling by the largest keeps the squares in range.
        let scale = others.last().map_or(0.0, |last| last.distance).max(f64::MIN_POSITIVE);
        let squares = others.iter().fold(0.0, |sum, n| sum + (n.distance / scale).powi(2));
        if others.len() + 1 < k { f64::INFINITY } else { scale * (squares / k as f64).sqrt() }
    })
}

pub(crate) fn require_neighbors(k: usize) -> Result<()> {
    Ok(require(k > 0, "number of neighbours", 0.0, "at least 1")?)
}
