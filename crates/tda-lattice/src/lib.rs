#![doc = include_str!("../README.md")]

mod comparison;
mod error;
mod ks;
mod law;
mod path;
mod process;
mod step_function;

pub use comparison::{PathComparison, compare};
pub use error::{Error, Result};
pub use ks::{KsDistance, KsTest, ks_test};
pub use path::{DyckPath, LatticePath, Step, catalan};
pub use process::{BirthDeathProcess, WeightedLatticePath};
pub use step_function::StepFunction;
