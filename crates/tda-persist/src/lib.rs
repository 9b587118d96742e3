#![doc = include_str!("../README.md")]

mod engine;
mod error;
mod options;
mod prime;
pub mod reference;

pub use engine::{Engine, barcodes};
pub use error::{Error, Result};
pub use options::Options;
pub use prime::Prime;
