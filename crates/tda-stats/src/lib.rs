#![doc = include_str!("../README.md")]

mod error;
mod interval;
mod permutation;
mod pool;
mod subsample;
mod test_result;

pub use error::{Error, Result};
pub use interval::{Confidence, Interval};
pub use permutation::{PermutationOptions, permutation_test};
pub use subsample::{Sampling, Subsamples};
pub use test_result::{Calibration, TestResult};
