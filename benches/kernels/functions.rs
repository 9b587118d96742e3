//! Images at each level of vector instructions, a mesh, and regression on the sphere.

use criterion::Criterion;
use tda_kit::base::simd::Level;
use tda_kit::mm::{Seed, Shape};
use tda_kit::morse::manifold::{Manifold, Sphere};
use tda_kit::morse::{Grid, Options, RegressionOptions, regress};

fn noise(count: usize) -> Vec<f64> {
    let line = Shape::Box { dim: 1, half_width: 1.0 };
    line.sample(count, &mut Seed(0).stream("bench", 0)).unwrap().coords().to_vec()
}

pub(crate) fn bench(criterion: &mut Criterion) {
    let options = Options::default();
    let waves =
        (0..1 << 18).map(|i| (f64::from(i / 512) / 5.0).sin() + (f64::from(i % 512) / 7.0).sin());
    for (name, shape, values) in [
        ("noisy image", vec![512; 2], noise(1 << 18)),
        ("smooth image", vec![512; 2], waves.collect()),
        ("noisy volume", vec![32; 3], noise(1 << 15)),
    ] {
        let grid = Grid::new(shape, values).unwrap();
        for level in Level::ALL.into_iter().filter(|&level| level <= Level::current()) {
            criterion.bench_function(&format!("functions/{name}/{level:?}"), |bencher| {
                level.cap(|| bencher.iter(|| grid.persistence(&options)));
            });
        }
    }
    let (sphere, values) = (Sphere::new(2).unwrap(), noise(40_000));
    let nerve = sphere.net(values.len()).unwrap().nerve.unwrap();
    criterion.bench_function("functions/mesh", |bencher| {
        bencher.iter(|| nerve.persistence(&values, &options))
    });
    let points = Shape::SPHERE.sample(values.len(), &mut Seed(1).stream("bench", 0)).unwrap();
    criterion.bench_function("functions/regression", |bencher| {
        bencher.iter(|| regress(&sphere, &points, &values, &RegressionOptions::new(1.0)));
    });
}
