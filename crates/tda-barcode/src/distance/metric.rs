//! The choice of a distance between barcodes, as a value.

use super::{Matching, SlicedWasserstein, Wasserstein, bottleneck, bottleneck_matching};
use crate::{Barcode, Error, Result};

/// A distance between barcodes, with its parameters.
///
/// ```
/// use tda_barcode::{Barcode, BarcodeMetric, Ground, Wasserstein};
///
/// let a = Barcode::from_pairs(1, [(0.0, 2.0), (5.0, 9.0)])?;
/// let empty = Barcode::new(1, vec![]);
/// assert_eq!(BarcodeMetric::Bottleneck.distance(&a, &empty), 2.0);
/// let metric = BarcodeMetric::Wasserstein(Wasserstein::new(1.0, Ground::Infinity)?);
/// assert_eq!(metric.distance(&a, &empty), 3.0);
/// assert_eq!(metric.matching(&a, &empty)?.pairs, [(Some(0), None), (Some(1), None)]);
/// # Ok::<(), tda_barcode::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum BarcodeMetric {
    /// The largest move in a best matching. See [`bottleneck`].
    #[default]
    Bottleneck,
    /// The p-norm of the moves in a best matching.
    Wasserstein(Wasserstein),
    /// A mean of distances between projections on lines.
    SlicedWasserstein(SlicedWasserstein),
}

impl BarcodeMetric {
    /// The distance between `a` and `b`, which is never NaN.
    #[inline]
    pub fn distance(&self, a: &Barcode, b: &Barcode) -> f64 {
        match self {
            Self::Bottleneck => bottleneck(a, b),
            Self::Wasserstein(metric) => metric.distance(a, b),
            Self::SlicedWasserstein(metric) => metric.distance(a, b),
        }
    }

    /// A matching that attains the distance. The sliced distance has none, which is an error.
    pub fn matching(&self, a: &Barcode, b: &Barcode) -> Result<Matching> {
        match self {
            Self::Bottleneck => Ok(bottleneck_matching(a, b)),
            Self::Wasserstein(metric) => Ok(metric.matching(a, b)),
            Self::SlicedWasserstein(_) => Err(Error::NoMatching),
        }
    }
}
