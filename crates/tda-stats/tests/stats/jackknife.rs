use proptest::prelude::*;
use tda_mm::{Seed, UnitKind, Units};
use tda_stats::*;

use crate::{assert_close, barcode, uniform};

fn jackknife(sampling: Sampling, first: usize, count: usize) -> Jackknife {
    let subsamples = Subsamples::from_parts(sampling, first, vec![barcode(&[]); count], vec![]);
    Jackknife::new(&subsamples.unwrap()).unwrap()
}

proptest! {
    #[test]
    fn the_variance_is_that_of_the_formula(
        points in prop_oneof![8..30_usize, 500..600_usize],
        size in 1..=4_usize,
        columns in prop::collection::vec(prop::collection::vec((0..3).prop_map(f64::from), 40), 1..11),
        seed: u64,
    ) {
        let sampling = Sampling::new(points, size, Seed(seed), Replacement::Without).unwrap();
        let means = jackknife(sampling, 7, 40).means(&columns).unwrap();
        for (scores, mean) in columns.iter().zip(means) {
            let (all, n, count) = (points as f64, size as f64, 40.0);
            let center = scores.iter().sum::<f64>() / count;
            let square = scores.iter().map(|h| (h - center).powi(2)).sum::<f64>() / count;
            let mut c = vec![0.0; points];
            for (k, h) in scores.iter().enumerate() {
                sampling.indices(7 + k).into_iter().for_each(|i| c[i] += (h - center) / count);
            }
            let excess = c.iter().map(|c| c * c).sum::<f64>() - n * (1.0 - n / all) * square / count;
            let scale = (all - 1.0) / all * (all / (all - n)).powi(2);
            assert_close(mean.variance, (scale * excess).max(0.0) + square / count);
        }
    }
}

#[test]
fn the_variance_of_a_mean_of_points_is_known() {
    let points = uniform(300, 0);
    for replacement in [Replacement::Without, Replacement::With] {
        let sampling = Sampling::new(300, 60, Seed(0), replacement).unwrap();
        let score = |k| sampling.indices(k).iter().map(|&i| points[i]).sum::<f64>() / 60.0;
        let mean =
            jackknife(sampling, 0, 5000).mean(&Vec::from_iter((0..5000).map(score))).unwrap();
        assert!((mean.variance * 12.0 * 300.0 - 1.0).abs() < 0.2, "{mean:?}");
    }
}

#[test]
fn a_vast_data_set_costs_no_memory_and_a_large_subsample_tells_nothing() {
    let scores = uniform(50, 0);
    let mean = |points, size| {
        jackknife(Sampling::new(points, size, Seed(0), Replacement::Without).unwrap(), 0, 50)
            .mean(&scores)
    };
    let vast = mean(1 << 31, 100).unwrap();
    assert!((vast.variance / vast.monte_carlo_variance - 1.0).abs() < 1e-4);
    assert_eq!(mean(100, 51).unwrap().interval(Confidence::default()).high, f64::INFINITY);
}

#[test]
fn few_subsamples_with_replacement_do_not_inflate_the_variance_from_the_points() {
    let points = uniform(300, 0);
    let from_points = |seed| {
        let sampling = Sampling::new(300, 60, Seed(seed), Replacement::With).unwrap();
        let score = |k| sampling.indices(k).iter().map(|&i| points[i]).sum::<f64>() / 60.0;
        let scores = Vec::from_iter((0..100).map(score));
        let mean = jackknife(sampling, 0, 100).mean(&scores).unwrap();
        mean.variance - mean.monte_carlo_variance
    };
    let times = (0..20).map(from_points).sum::<f64>() / 20.0 * 12.0 * 300.0;
    assert!((times - 1.0).abs() < 0.2, "{times}");
}

#[test]
fn stretches_get_back_the_sixth_of_the_variance_that_they_miss() {
    let from_units = |kind| {
        let sampling = Sampling::new(120, 8, Seed(0), Replacement::Without).unwrap();
        let design = Design::new(sampling, Units::from_sizes(kind, 40, vec![(3, 40)]).unwrap());
        let design = design.unwrap();
        let score = |k| design.indices(k).iter().sum::<usize>() as f64;
        let scores = Vec::from_iter((0..200).map(score));
        let subsamples = Subsamples::from_parts(design, 0, vec![barcode(&[]); 200], vec![]);
        let mean = Jackknife::new(&subsamples.unwrap()).unwrap().mean(&scores).unwrap();
        mean.variance - mean.monte_carlo_variance
    };
    assert_close(from_units(UnitKind::Blocks(3)) / from_units(UnitKind::Stretches(3)), 5.0 / 6.0);
}
