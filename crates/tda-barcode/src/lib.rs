#![doc = include_str!("../README.md")]

mod bar;
mod barcode;
mod error;

pub use bar::Bar;
pub use barcode::Barcode;
pub use error::{Error, Result};
