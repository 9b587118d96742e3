//! Benchmarks.

pub(crate) fn bench(_criterion: &mut criterion::Criterion) {}
