//! From a space to the barcodes of its subsamples.

mod copies;
mod defaults;
mod options;
mod pilot;
mod plan;

pub use copies::uncopied_points;
pub use options::SubsampleOptions;
pub use plan::{Plan, plan, plan_test, subsample};

pub(crate) use copies::uncopied;
pub(crate) use plan::check_points;
