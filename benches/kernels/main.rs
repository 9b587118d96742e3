//! Criterion benchmarks of the kernels that `cargo xtask race` times against the peers.

mod cech;
mod distances;
mod functions;
mod lattice;
mod rips;

use criterion::{criterion_group, criterion_main};

criterion_group!(
    kernels,
    rips::bench,
    cech::bench,
    distances::bench,
    functions::bench,
    lattice::bench
);
criterion_main!(kernels);
