//! The Delaunay triangulation alone, then with Čech values and the reduction.

use criterion::Criterion;
use tda_kit::complex::{Cech, Triangulation};
use tda_kit::mm::{Seed, Shape};
use tda_kit::persist::{Engine, Options};

pub(crate) fn bench(criterion: &mut Criterion) {
    let cube = |dim, size| {
        let shape = Shape::Box { dim, half_width: 0.5 };
        shape.sample(size, &mut Seed(0).stream("bench", 0)).unwrap()
    };
    let (plane, space) = (cube(2, 20_000), cube(3, 5000));
    criterion.bench_function("delaunay/square", |bencher| {
        bencher.iter(|| Triangulation::planar(plane.coords().as_chunks().0));
    });
    criterion.bench_function("delaunay/cube", |bencher| {
        bencher.iter(|| Triangulation::spatial(space.coords().as_chunks().0));
    });
    // Most of a lattice's predicates tie, and so go to exact arithmetic.
    let lattice: Vec<[f64; 3]> =
        (0..1000).map(|at| [at % 10, at / 10 % 10, at / 100].map(|x| 0.1 * f64::from(x))).collect();
    criterion.bench_function("delaunay/lattice", |bencher| {
        bencher.iter(|| Triangulation::spatial(&lattice));
    });
    let mut engine = Engine::default();
    for (name, cloud, max_degree) in
        [("square", plane, 1), ("cube", space, 2), ("8-cube", cube(8, 100), 1)]
    {
        let options = Options { max_degree, ..Options::default() };
        criterion.bench_function(&format!("cech/{name}"), |bencher| {
            bencher.iter(|| engine.barcodes(&Cech::new(&cloud, f64::INFINITY).unwrap(), &options));
        });
    }
}
