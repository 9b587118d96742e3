#![doc = include_str!("../README.md")]

mod choice;
mod error;
mod inference;
pub mod prelude;
mod study;

pub use tda_barcode as barcode;
pub use tda_base as base;
pub use tda_complex as complex;
pub use tda_io as io;
pub use tda_lattice as lattice;
pub use tda_mm as mm;
pub use tda_morse as morse;
pub use tda_persist as persist;
pub use tda_stats as stats;

pub use choice::Complex;
pub use error::{Error, Result};
pub use inference::*;
pub use study::{Concentration, Study, StudyOptions, study};
