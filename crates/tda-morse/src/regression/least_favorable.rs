//! The functions that are hardest to estimate.

use rand::{Rng, RngExt};
use tda_mm::{MetricSpace, PointCloud};

use super::{Minimax, RegressionOptions};
use crate::Result;
use crate::manifold::{Manifold, projected};

/// A member of the least favourable family of Bubenik et al., section 6.2: the sum of as many bumps
/// θ L (κ^(−β) − ρ^β)₊ as fit, each just too small to be told from noise. It tests estimators.
///
/// The paper lets bumps touch, but for β < 1 two of opposite sign are then too steep. Here their
/// centres are 2^(1/β)/κ apart, which keeps the sum in the Hölder class.
///
/// ```
/// use tda_mm::Seed;
/// use tda_morse::{LeastFavorable, Minimax, RegressionOptions, manifold::Sphere};
///
/// let (sphere, options) = (Sphere::new(2)?, RegressionOptions::new(1.0));
/// let minimax = Minimax::new(&sphere, 1000, 0.3, &options)?;
/// let f = LeastFavorable::new(&sphere, &minimax, &options, &mut Seed(0).stream("signs", 0))?;
/// assert!((f.values(&f.centers)?[0].abs() - minimax.error).abs() < 1e-12);
/// # Ok::<(), tda_morse::Error>(())
/// ```
#[derive(Clone)]
pub struct LeastFavorable<'a> {
    /// The bumps' centres.
    pub centers: PointCloud,
    /// The factor θ of each bump. Any from −1 to 1 stays in the family.
    pub factors: Vec<f64>,
    manifold: &'a dyn Manifold,
    radius: f64,
    options: RegressionOptions,
}

impl<'a> LeastFavorable<'a> {
    /// The member with random signs, for the bandwidth in `minimax`.
    pub fn new(
        manifold: &'a dyn Manifold,
        minimax: &Minimax,
        options: &RegressionOptions,
        rng: &mut dyn Rng,
    ) -> Result<Self> {
        let candidates = manifold.net(minimax.center_count)?.centers;
        let search = manifold.search(&candidates)?;
        let spacing = 2.0_f64.powf(options.smoothness.recip()) * minimax.bandwidth;
        let (mut crowded, mut chosen) = (vec![false; candidates.len()], Vec::new());
        for (index, point) in candidates.points().enumerate() {
            if !crowded[index] {
                search.within(point, spacing).iter().for_each(|near| crowded[near.index] = true);
                chosen.push(index);
            }
        }
        let factors = chosen.iter().map(|_| if rng.random() { 1.0 } else { -1.0 }).collect();
        Ok(Self {
            centers: candidates.select(&chosen)?,
            factors,
            manifold,
            radius: minimax.bandwidth,
            options: options.clone(),
        })
    }

    /// The function at each of `points`.
    pub fn values(&self, points: &PointCloud) -> Result<Vec<f64>> {
        let points = projected(self.manifold, points, 0..points.len())?;
        let (search, height) =
            (self.manifold.search(&points)?, self.options.change_over(self.radius));
        let mut values = vec![0.0; points.len()];
        for (center, factor) in self.centers.points().zip(&self.factors) {
            for near in search.within(center, self.radius) {
                values[near.index] += factor * (height - self.options.change_over(near.distance));
            }
        }
        Ok(values)
    }
}
