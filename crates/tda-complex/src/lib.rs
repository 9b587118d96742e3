#![doc = include_str!("../README.md")]

mod edges;
mod error;
mod explicit;
mod filtration;
mod simplex;
mod simplicial;

pub use error::{Error, Result};
pub use explicit::Explicit;
pub use filtration::Filtration;
pub use simplex::Simplex;
pub use simplicial::{SimplexValue, Simplicial};
