//! Rips barcodes of subsamples at each level of vector instructions, and the sort behind them.

use criterion::{BatchSize, Criterion};
use tda_kit::base::simd::Level;
use tda_kit::base::sort::Sorter;
use tda_kit::complex::Flag;
use tda_kit::mm::{Seed, Shape};
use tda_kit::persist::{Engine, Options};

pub(crate) fn bench(criterion: &mut Criterion) {
    for (name, shape, size, max_degree, threshold) in [
        ("annulus", Shape::ANNULUS, 75, 1, 0.75),
        ("torus", Shape::TORUS, 150, 1, 1.1),
        ("two circles", Shape::TwoCircles, 300, 1, 1.5),
        ("sphere", Shape::SPHERE, 150, 2, 1.1),
    ] {
        // Many clouds in turn, or the branch predictor learns the one by heart.
        let cloud = |at| shape.sample(size, &mut Seed(0).stream("bench", at)).unwrap();
        let flags: Vec<_> = (0..200).map(|at| Flag::rips(cloud(at), threshold).unwrap()).collect();
        let (mut engine, options) =
            (Engine::default(), Options { max_degree, ..Options::default() });
        for level in Level::ALL.into_iter().filter(|&level| level <= Level::current()) {
            let mut flags = flags.iter().cycle();
            criterion.bench_function(&format!("rips/{name}/{level:?}"), |bencher| {
                level.cap(|| bencher.iter(|| engine.barcodes(flags.next().unwrap(), &options)));
            });
        }
    }
    let values = Shape::BOX.sample(10_000, &mut Seed(0).stream("bench", 0)).unwrap();
    let mut sorter = Sorter::default();
    criterion.bench_function("sort/30000", |bencher| {
        let fresh = || values.coords().to_vec();
        bencher.iter_batched_ref(
            fresh,
            |values| sorter.sort(values, |&x| x),
            BatchSize::LargeInput,
        );
    });
}
