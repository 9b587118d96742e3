//! The crate's integration tests, in one binary.

mod density;
mod grids;
mod manifolds;
mod meshes;
mod minimax;
mod regression;
mod support;
