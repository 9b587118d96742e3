//! The exact path count, without ties and through long runs of them.

use criterion::Criterion;
use tda_kit::lattice::{KsDistance, ks_test};

pub(crate) fn bench(criterion: &mut Criterion) {
    for (sizes, numerator) in [([2000, 2331], 200_000), ([10_000, 9001], 1_800_000)] {
        let distance = KsDistance::new(sizes, numerator).unwrap();
        criterion.bench_function(&format!("lattice/count/{}", sizes[0]), |bencher| {
            bencher.iter(|| std::hint::black_box(distance).p_value());
        });
    }
    let dice = |throws: u32, faces: u32| (0..throws).map(|i| f64::from(i % faces / 10)).collect();
    let (a, b): (Vec<f64>, Vec<f64>) = (dice(10_000, 60), dice(9001, 59));
    criterion.bench_function("lattice/ties", |bencher| bencher.iter(|| ks_test(&a, &b)));
}
