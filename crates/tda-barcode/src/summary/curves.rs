//! Functions of the filtration value, sampled on a grid.

use tda_base::simd::dispatch;
use tda_base::{require, require_non_negative};

use super::{ScaleGrid, bounded};
use crate::error::zeros;
use crate::float::{max, min, power};

use crate::{Bar, Barcode, Result};

#[inline(always)]
fn tent(bar: Bar, t: f64) -> f64 {
    max(min(t - bar.birth(), bar.death() - t), 0.0)
}

/// The first `levels` levels of the persistence landscape on `grid`, one level after another.
///
/// Level k at t is the k-th largest of max(0, min(t − birth, death − t)), with no factor of √2.
/// Infinite bars are [cut or left out](crate#infinite-bars). A bar below the last level costs
/// constant time. See [`Landscape`](crate::Landscape) for the exact function.
///
/// ```
/// use tda_barcode::{Barcode, ScaleGrid, landscape};
///
/// let barcode = Barcode::from_pairs(1, [(0.0, 4.0), (2.0, 4.0)])?;
/// let values = landscape(&barcode, &ScaleGrid::new(0.0, 4.0, 5)?, 2)?;
/// assert_eq!(values, [0.0, 1.0, 2.0, 1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0]);
/// # Ok::<(), tda_barcode::Error>(())
/// ```
pub fn landscape(barcode: &Barcode, grid: &ScaleGrid, levels: usize) -> Result<Vec<f64>> {
    require(levels > 0, "number of levels", 0.0, "at least 1")?;
    let (points, bars) = (grid.points(), bounded(barcode));
    let mut values = zeros(levels, points.len())?;
    let mut carried = Vec::with_capacity(points.len());
    dispatch(
        #[inline(always)]
        || {
            for (rank, &bar) in bars.iter().enumerate() {
                // No level is steeper than a tent, so one that is above it beside its peak is above it all.
                let after = grid.count_below(bar.midpoint());
                let beside = [after.saturating_sub(1), after.min(points.len() - 1)];
                let heights = beside.map(|index| tent(bar, points[index]));
                let rises = |level: usize| {
                    (0..2).any(|side| heights[side] > values[level * points.len() + beside[side]])
                };
                let first =
                    (0..levels.min(rank + 1)).rev().take_while(|&level| rises(level)).last();
                let Some(first) = first else { continue };
                let inside = grid.inside(bar);
                carried.clear();
                carried.extend(points[inside.clone()].iter().map(|&t| tent(bar, t)));
                for level in first..levels.min(rank + 1) {
                    for (value, carried) in
                        values[level * points.len()..][inside.clone()].iter_mut().zip(&mut carried)
                    {
                        (*value, *carried) = (max(*value, *carried), min(*value, *carried));
                    }
                }
            }
        },
    );
    Ok(values)
}

/// The mean of the bars' tents on `grid`, each weighted by its length to the power `exponent` ≥ 0.
///
/// It is zero with no bars. Infinite bars are [cut or left out](crate#infinite-bars).
///
/// ```
/// use tda_barcode::{Barcode, ScaleGrid, silhouette};
///
/// let barcode = Barcode::from_pairs(1, [(0.0, 4.0), (2.0, 4.0)])?;
/// assert_eq!(silhouette(&barcode, &ScaleGrid::new(0.0, 4.0, 5)?, 0.0)?, [0.0, 0.5, 1.0, 1.0, 0.0]);
/// # Ok::<(), tda_barcode::Error>(())
/// ```
pub fn silhouette(barcode: &Barcode, grid: &ScaleGrid, exponent: f64) -> Result<Vec<f64>> {
    require_non_negative("exponent", exponent)?;
    let bars = bounded(barcode);
    let longest = bars.first().map_or(0.0, |bar| bar.half_length());
    let weights: Vec<f64> =
        bars.iter().map(|bar| power(min(bar.half_length() / longest, 1.0), exponent)).collect();
    let total: f64 = weights.iter().sum();
    let mut values = vec![0.0; grid.points().len()];
    dispatch(
        #[inline(always)]
        || {
            for (&bar, weight) in bars.iter().zip(&weights) {
                let (inside, share) = (grid.inside(bar), weight / total);
                for (value, &t) in values[inside.clone()].iter_mut().zip(&grid.points()[inside]) {
                    *value += share * tent(bar, t);
                }
            }
        },
    );
    Ok(values)
}

/// The number of bars with birth ≤ t < death at each t of `grid`. Infinite bars count.
///
/// ```
/// use tda_barcode::{Barcode, ScaleGrid, betti_curve};
///
/// let barcode = Barcode::from_pairs(0, [(0.0, f64::INFINITY), (0.0, 1.0)])?;
/// assert_eq!(betti_curve(&barcode, &ScaleGrid::new(0.0, 2.0, 3)?), [2, 1, 1]);
/// # Ok::<(), tda_barcode::Error>(())
/// ```
pub fn betti_curve(barcode: &Barcode, grid: &ScaleGrid) -> Vec<usize> {
    let signed = euler_curve(std::slice::from_ref(barcode), grid);
    signed.into_iter().map(|count| count.unsigned_abs() as usize).collect()
}

/// The sum of the barcodes' [Betti curves](betti_curve), with a minus sign in odd degrees.
///
/// ```
/// use tda_barcode::{Barcode, ScaleGrid, euler_curve};
///
/// let circle = [Barcode::from_pairs(0, [(0.0, f64::INFINITY)])?, Barcode::from_pairs(1, [(1.0, 2.0)])?];
/// assert_eq!(euler_curve(&circle, &ScaleGrid::new(0.0, 2.0, 3)?), [1, 0, 1]);
/// # Ok::<(), tda_barcode::Error>(())
/// ```
pub fn euler_curve(barcodes: &[Barcode], grid: &ScaleGrid) -> Vec<i64> {
    let mut values = vec![0; grid.points().len() + 1];
    for barcode in barcodes {
        let sign = if barcode.degree() % 2 == 0 { 1 } else { -1 };
        for inside in barcode.bars().iter().map(|&bar| grid.inside(bar)) {
            values[inside.start] += sign;
            values[inside.end] -= sign;
        }
    }
    values.pop();
    for index in 1..values.len() {
        values[index] += values[index - 1];
    }
    values
}
