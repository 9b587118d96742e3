#![doc = include_str!("../README.md")]

mod error;
mod grid;
mod mesh;

pub use error::{Error, Result};
pub use grid::{Grid, ValuesOn};
pub use mesh::Mesh;
