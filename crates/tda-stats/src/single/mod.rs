//! Which bars of one data set's own barcode are more than noise.

mod band;
mod universal;

pub use band::{Band, bottleneck_band, hausdorff_band};
pub use universal::{BarTest, UniversalLaw, universal_null};
