//! From a space to the barcodes of its subsamples.

mod custom;
mod defaults;
mod noise;
mod options;
mod plan;
mod run;
mod sharing;

pub use custom::{BuildFiltration, CustomComplex};
pub use options::SubsampleOptions;
pub use plan::{Plan, plan, plan_test, subsample};

pub(crate) use plan::{check_points, plan_pair};
