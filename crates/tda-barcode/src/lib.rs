#![doc = include_str!("../README.md")]

mod bar;
mod barcode;
mod distance;
mod distribution;
mod error;
mod float;
mod flow;
mod summary;

pub use bar::Bar;
pub use barcode::Barcode;
pub use distance::*;
pub use distribution::*;
pub use error::{Error, Result};
pub use summary::*;
pub use tda_base::{Progress, Seed};
