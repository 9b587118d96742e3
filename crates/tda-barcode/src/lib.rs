#![doc = include_str!("../README.md")]

mod bar;
mod barcode;
mod distance;
mod error;
mod float;

pub use bar::Bar;
pub use barcode::Barcode;
pub use distance::*;
pub use error::{Error, Result};
