//! Distances between barcodes, and their vector summaries.

use criterion::Criterion;
use tda_kit::barcode::{
    Barcode, BarcodeMetric, Ground, ImageOptions, ScaleGrid, Wasserstein, landscape,
    persistence_image,
};
use tda_kit::complex::Flag;
use tda_kit::mm::{Seed, Shape};
use tda_kit::persist::{Options, barcodes};

pub(crate) fn bench(criterion: &mut Criterion) {
    for (name, shape, size, threshold) in [
        ("annulus 75", Shape::ANNULUS, 75, 0.75),
        ("torus 150", Shape::TORUS, 150, 1.1),
        ("torus 500", Shape::TORUS, 500, 1.1),
    ] {
        let barcode = |at| {
            let cloud = shape.sample(size, &mut Seed(0).stream("bench", at)).unwrap();
            let flag = Flag::rips(cloud, threshold).unwrap();
            barcodes(&flag, &Options::default()).unwrap()[1].truncated(threshold)
        };
        let all: Vec<Barcode> = (0..100).map(barcode).collect();
        let mut pairs =
            all.iter().enumerate().flat_map(|(i, a)| all[..i].iter().map(move |b| (a, b))).cycle();
        for (label, metric) in [
            ("bottleneck", BarcodeMetric::Bottleneck),
            ("W1", BarcodeMetric::Wasserstein(Wasserstein::default())),
            ("W2", BarcodeMetric::Wasserstein(Wasserstein::new(2.0, Ground::Two).unwrap())),
        ] {
            criterion.bench_function(&format!("{label}/{name}"), |bencher| {
                bencher.iter(|| pairs.next().map(|(a, b)| metric.distance(a, b)));
            });
        }
        let (grid, mut each) = (ScaleGrid::covering(&all, 100).unwrap(), all.iter().cycle());
        criterion.bench_function(&format!("landscape/{name}"), |bencher| {
            bencher.iter(|| landscape(each.next().unwrap(), &grid, 5));
        });
        let image = ImageOptions::covering(&all, 20, None).unwrap();
        criterion.bench_function(&format!("persistence image/{name}"), |bencher| {
            bencher.iter(|| persistence_image(each.next().unwrap(), &image));
        });
    }
}
