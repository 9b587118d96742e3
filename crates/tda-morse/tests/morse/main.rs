//! The crate's integration tests, in one binary.

mod grids;
mod meshes;
mod support;
