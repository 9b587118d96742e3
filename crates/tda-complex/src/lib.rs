#![doc = include_str!("../README.md")]

mod error;
mod filtration;
mod simplex;

pub use error::{Error, Result};
pub use filtration::Filtration;
pub use simplex::Simplex;
