#![doc = include_str!("../README.md")]

mod diagram;
mod discrete;
mod error;
mod grid;
mod mesh;

pub use diagram::{CriticalPoint, Diagram, Direction, Feature, Options};
pub use error::{Error, Result};
pub use grid::{Grid, ValuesOn};
pub use mesh::Mesh;
