#![doc = include_str!("../README.md")]

mod compare;
mod density;
mod error;
mod geodesic;
mod landmarks;
mod measure;
mod preparation;
mod sample;
mod search;
mod series;
mod space;
mod spacing;
mod spanning;
mod sparsified;
mod units;
mod view;

pub use compare::{GromovHausdorff, distortion, gromov_hausdorff, hausdorff, hausdorff_in};
pub use density::{densest_points, distance_to_measure};
pub use error::{Error, Result};
pub use geodesic::{geodesic_distances, neighbor_graph};
pub use landmarks::{FarthestPoints, LandmarkRule, farthest_points};
pub use measure::{Measure, Replacement};
pub use preparation::{Preparation, Prepared};
pub use sample::{
    OUTLIER_HALF_WIDTH, Shape, embedded, metric_circle, with_gaussian_noise, with_outliers,
};
pub use search::{DistanceRows, KdTree, Neighbor};
pub use series::{Series, Surrogates, Window, Windows};
pub use space::{
    Cloud, DistanceMatrix, FnSpace, Metric, MetricSpace, PeriodicCloud, PointCloud,
    SparseDistances, Subspace, distinct_points, without_copies,
};
pub use spacing::is_evenly_spaced;
pub use spanning::spanning_forest;
pub use sparsified::Sparsified;
pub use tda_base::Seed;
pub use units::{Scope, UnitKind, UnitRule, Units};
pub use view::{Components, GraphDistance, PrincipalComponents, View, standardized};

/// What `tda-persist` needs beyond the API. It may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::search::PairKeys;
}
