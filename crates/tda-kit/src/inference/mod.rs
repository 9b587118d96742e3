//! Ready-made inference: from a space to its holes, or from two spaces to a p-value.

mod defaults;
mod infer;
mod method;
mod plan;
mod significance;
mod test;

pub use infer::{InferOptions, Inference, infer, infer_subsamples};
pub use method::Method;
pub use plan::{Plan, SubsampleOptions, plan, plan_test, subsample};
pub use significance::{BarMethod, Significance, significance};
pub use test::{Comparison, TestOptions, test, test_groups, test_subsamples};
