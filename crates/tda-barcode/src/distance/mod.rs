//! Distances between two barcodes, and tables of them.

mod bottleneck;
mod geodesic;
mod matching;
mod metric;
pub(crate) mod scale;
mod sliced;
mod table;
mod tree;
mod wasserstein;

pub use bottleneck::{bottleneck, bottleneck_matching};
pub use geodesic::{geodesic, midpoint};
pub use matching::Matching;
pub use metric::BarcodeMetric;
pub use sliced::SlicedWasserstein;
pub use table::{DistanceOptions, DistanceTable, cross_distances, distance_matrix};
pub use wasserstein::{Ground, Wasserstein};
