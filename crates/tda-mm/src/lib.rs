#![doc = include_str!("../README.md")]

mod error;
mod search;
mod seed;
mod space;

pub use error::{Error, Result};
pub use search::{KdTree, Neighbor};
pub use seed::Seed;
pub use space::{DistanceMatrix, Metric, MetricSpace, PointCloud, SparseDistances, Subspace};
