//! Signs of holes whose bars are no longer than those of a subsample's noise.

use tda_barcode::{Bar, Barcode};

use super::levels::{Level, ratio};
use crate::{Subsamples, order};

/// Noise's deaths spread about as much as its births, and seldom under this share of that.
const LEAST_DEATH_SPREAD: f64 = 0.5;
/// Deaths that take fewer values than this between their quartiles agree by ties, as on a lattice.
const FEWEST_DEATHS: usize = 10;

/// What one barcode of many more points than a subsample shows.
///
/// A bar of noise is a chance gap, and the gaps around it are not much smaller. So its death is a small
/// multiple of its birth, whatever the units or the density, and the multiple is greatest in the plane.
/// Among n points there, a Rips bar of degree 1 passes 1.3 + 0.24 ln n in about one sample of sixty, by
/// simulation from 50 to 2,000 points. In degree k the bound is the k-th root of that. The bars above it
/// are *prominent*. One outlier can hide such a bar, so a survey casts doubt on a count but never makes one.
///
/// ```
/// use tda_barcode::Barcode;
/// use tda_stats::Survey;
///
/// let barcode = Barcode::from_pairs(1, [(0.1, 0.5), (1.0, 2.5)])?;
/// assert_eq!(Survey::of_rips(&barcode, 1000).prominent, 1);
/// # Ok::<(), tda_stats::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Survey {
    /// The number of points.
    pub points: usize,
    /// The number of prominent bars in their barcode.
    pub prominent: usize,
}

impl Survey {
    /// Reads the Rips `barcode` of so many `points`, in degree 1 or more, cut at its threshold.
    ///
    /// ```
    /// let barcode = tda_barcode::Barcode::from_pairs(2, [(1.0, 2.0)])?;
    /// assert_eq!(tda_stats::Survey::of_rips(&barcode, 1000).prominent, 1);
    /// # Ok::<(), tda_stats::Error>(())
    /// ```
    pub fn of_rips(barcode: &Barcode, points: usize) -> Self {
        let noise = (1.3 + 0.24 * (points as f64).ln()).powf(1.0 / barcode.degree() as f64);
        let barcode = barcode.truncated(barcode.threshold());
        Self { points, prominent: barcode.bars().iter().filter(|&&bar| ratio(bar) > noise).count() }
    }
}

/// The scale at which the longest bar that is in no `stable` level dies, if that hardly varies.
///
/// Chance sets both ends of a bar of noise. A hole's birth is chance too, but its death is its width.
pub(super) fn fixed_death(subsamples: &Subsamples, stable: &[&Level]) -> Option<f64> {
    let longest = |barcode: &Barcode| {
        barcode
            .bars()
            .iter()
            .copied()
            .find(|&bar| !stable.iter().any(|level| level.cut.is_below(bar)))
    };
    let bars: Vec<Bar> = subsamples.barcodes().iter().filter_map(longest).collect();
    if 2 * bars.len() <= subsamples.count() {
        return None;
    }
    let [births, deaths] =
        [Bar::birth, Bar::death].map(|end| order::sorted(bars.iter().map(|&bar| end(bar))));
    let distinct = deaths[bars.len() / 4..3 * bars.len() / 4].chunk_by(|a, b| a == b).count();
    let is_fixed = order::log_spread(&deaths)? < LEAST_DEATH_SPREAD * order::log_spread(&births)?;
    (is_fixed && distinct >= FEWEST_DEATHS).then(|| order::median_of_sorted(&deaths))
}
