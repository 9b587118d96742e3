use std::slice::from_ref;

use proptest::collection::vec;
use proptest::prelude::*;
use statrs::distribution::{ContinuousCDF, Normal};
use tda_barcode::*;

use crate::inputs::*;

/// Grids that hit the ends of whole-number bars, and grids that miss or cut off the bars.
fn grid() -> impl Strategy<Value = ScaleGrid> {
    let any = (-4.0..6.0, 0.1..12.0, 2..40_usize)
        .prop_map(|(start, width, len)| ScaleGrid::new(start, start + width, len).unwrap());
    prop_oneof![Just(ScaleGrid::new(-3.0, 9.0, 25).unwrap()), any]
}

/// A barcode, which may have a threshold, and the bars that its summaries should read.
fn cut_off() -> impl Strategy<Value = (Barcode, Vec<Bar>)> {
    (any_bars(14), prop_oneof![Just(INF), Just(8.0)]).prop_map(|(barcode, threshold)| {
        (
            barcode.clone().with_threshold(threshold),
            barcode.truncated(threshold).finite_bars().to_vec(),
        )
    })
}

fn tent(bar: &Bar, t: f64) -> f64 {
    (t - bar.birth()).min(bar.death() - t).max(0.0)
}

fn level_at(bars: &[Bar], level: usize, t: f64) -> f64 {
    let mut tents: Vec<f64> = bars.iter().map(|bar| tent(bar, t)).collect();
    tents.sort_by(|x, y| y.total_cmp(x));
    tents.get(level).copied().unwrap_or(0.0)
}

fn exact(barcode: &Barcode) -> Landscape {
    Landscape::new(barcode, usize::MAX)
}

proptest! {
    #[test]
    fn landscapes_are_the_kth_largest_tent((barcode, bars) in cut_off(), grid in grid(), levels in 1..9_usize) {
        let sampled = landscape(&barcode, &grid, levels).unwrap();
        prop_assert_eq!(sampled.len(), levels * grid.points().len());
        for (level, values) in sampled.chunks(grid.points().len()).enumerate() {
            let from_corners = Landscape::new(&barcode, levels).sample(level, &grid);
            for (index, &t) in grid.points().iter().enumerate() {
                assert_close(values[index], level_at(&bars, level, t));
                assert_close(from_corners[index], level_at(&bars, level, t));
            }
        }
    }

    #[test]
    fn landscapes_are_stable(a in finite(10), b in finite(10), noise in vec(-0.1..0.1, 20)) {
        let moved = a.bars().iter().zip(noise.chunks(2));
        let near: Vec<_> = moved.filter_map(|(bar, e)| Bar::new(bar.birth() + e[0], bar.death() + e[1]).ok()).collect();
        for other in [b, Barcode::new(1, near)] {
            prop_assert!(exact(&a).distance(&exact(&other), INF).unwrap() <= bottleneck(&a, &other) + 1e-12);
        }
    }

    /// The levels at t are the tents at t in another order, so the norm is that of the tents.
    #[test]
    fn landscape_norms_have_a_closed_form(a in finite(10), order in 1.0..6.0) {
        let integral: f64 = a.bars().iter().map(|bar| 2.0 * (bar.length() / 2.0).powf(order + 1.0) / (order + 1.0)).sum();
        assert_close(exact(&a).norm(order).unwrap(), integral.powf(1.0 / order));
    }

    #[test]
    fn landscape_distances_are_integrals(a in finite(3), b in finite(3), order in 1.0..4.0) {
        let points = ScaleGrid::new(-2.0, 8.0, 1001).unwrap();
        let [x, y] = [&a, &b].map(|barcode| landscape(barcode, &points, 3).unwrap());
        let integral: f64 = x.iter().zip(&y).map(|(x, y)| 0.01 * (x - y).abs().powf(order)).sum();
        prop_assert!((exact(&a).distance(&exact(&b), order).unwrap() - integral.powf(1.0 / order)).abs() < 5e-3);
    }

    #[test]
    fn mean_landscapes_are_pointwise(barcodes in vec(finite(5), 1..8), level in 0..3_usize, t in -2.0..8.0) {
        let mean = Landscape::mean(&barcodes.iter().map(exact).collect::<Vec<_>>());
        let sum: f64 = barcodes.iter().map(|barcode| level_at(barcode.bars(), level, t)).sum();
        assert_close(mean.value(level, t), sum / barcodes.len() as f64);
    }

    #[test]
    fn one_level_at_a_time_gives_the_distance_of_the_means(
        a in vec(any_bars(8), 0..4), b in vec(any_bars(8), 0..4), order in prop::sample::select(vec![1.0, 2.0, 3.5, INF]),
    ) {
        let [x, y] = [&a, &b].map(|side| Landscape::mean(&side.iter().map(exact).collect::<Vec<_>>()));
        let found = landscape_distance(&a, &b, order).unwrap();
        assert_close(found, x.distance(&y, order).unwrap());
        // Whole orders have formulas of their own.
        assert_close(found, x.distance(&y, order + 1e-12).unwrap());
    }

    #[test]
    fn counts_of_bars_give_the_distance_that_corners_give(a in any_bars(60), b in any_bars(60)) {
        let expected = exact(&a).distance(&exact(&b), 1.0).unwrap();
        assert_close(landscape_distance(&[a], &[b], 1.0).unwrap(), expected);
    }

    #[test]
    fn curves_follow_their_definitions((odd, bars) in cut_off(), other in any_bars(8), grid in grid(), exponent in 0.0..3.0) {
        let even = Barcode::new(2, other.bars().to_vec());
        let (outline, betti) = (silhouette(&odd, &grid, exponent).unwrap(), betti_curve(&odd, &grid));
        let euler = euler_curve(&[odd.clone(), even.clone()], &grid);
        let total: f64 = bars.iter().map(|bar| bar.length().powf(exponent)).sum();
        for (index, &t) in grid.points().iter().enumerate() {
            let alive = |barcode: &Barcode| barcode.bars().iter().filter(|bar| bar.birth() <= t && t < bar.death()).count();
            prop_assert_eq!(betti[index], alive(&odd));
            prop_assert_eq!(euler[index], alive(&even) as i64 - alive(&odd) as i64);
            assert_close(outline[index], bars.iter().map(|bar| bar.length().powf(exponent) / total * tent(bar, t)).sum());
        }
    }

    #[test]
    fn pixels_are_integrals_of_gaussians((barcode, bars) in cut_off(), births in grid(), sigma in 0.01..2.0) {
        let options = ImageOptions { births, lengths: ScaleGrid::new(0.0, 6.0, 4).unwrap(), sigma, exponent: 1.5 };
        let mass = |center: f64, edges: &[f64]| {
            let normal = Normal::new(center, sigma).unwrap();
            normal.cdf(edges[1]) - normal.cdf(edges[0])
        };
        let mut pixels = persistence_image(&barcode, &options).unwrap().into_iter();
        for row in options.lengths.points().windows(2) {
            for column in options.births.points().windows(2) {
                let share = |bar: &Bar| bar.length().powf(1.5) * mass(bar.birth(), column) * mass(bar.length(), row);
                let error = pixels.next().unwrap() - bars.iter().map(share).sum::<f64>();
                prop_assert!(error.abs() <= 1e-9 * barcode.total_persistence(1.5).unwrap());
            }
        }
        prop_assert_eq!(pixels.next(), None);
    }

    #[test]
    fn numbers_follow_their_definitions((barcode, bars) in cut_off()) {
        let total: f64 = bars.iter().map(|bar| bar.length()).sum();
        assert_close(barcode.total_persistence(1.0).unwrap(), total);
        assert_close(barcode.entropy(), bars.iter().map(|bar| bar.length() / total * (total / bar.length()).ln()).sum());
        assert_close((1..20).map(|m| barcode.gap(m)).sum(), barcode.nth_longest(1));
    }
}

#[test]
fn lower_levels_do_not_inherit_peaks() {
    let (barcode, grid) =
        (barcode(&[(0.0, 4.0), (0.0, 4.0), (2.0, 8.0)]), ScaleGrid::new(0.0, 8.0, 9).unwrap());
    let expected = [
        [0, 1, 2, 1, 2, 3, 2, 1, 0],
        [0, 1, 2, 1, 0, 0, 0, 0, 0],
        [0, 0, 0, 1, 0, 0, 0, 0, 0],
        [0; 9],
    ]
    .map(|level| level.map(f64::from));
    assert_eq!(landscape(&barcode, &grid, 4).unwrap(), expected.as_flattened());
    assert_eq!([0, 1, 2, 3].map(|level| exact(&barcode).sample(level, &grid)), expected);
}

#[test]
fn extreme_barcodes_give_no_nan() {
    let cases: [&[_]; 6] = [
        &[],
        &[(0.0, INF), (-INF, INF), (-INF, 0.0)],
        &[(0.0, 5e-324)],
        &[(1e300, 1e300_f64.next_up())],
        &[(0.0, f64::MAX), (0.0, f64::MAX), (1.0, 2.0)],
        &[(-f64::MAX, f64::MAX), (-f64::MAX, -1e308), (1e308, f64::MAX)],
    ];
    let metrics = [
        BarcodeMetric::Bottleneck,
        BarcodeMetric::Wasserstein(Wasserstein::default()),
        BarcodeMetric::Wasserstein(Wasserstein::new(2.0, Ground::One).unwrap()),
        BarcodeMetric::Wasserstein(Wasserstein::new(3.0, Ground::Two).unwrap()),
        BarcodeMetric::SlicedWasserstein(SlicedWasserstein::default()),
    ];
    for a in cases.map(barcode) {
        let grid = ScaleGrid::covering([&a], 7).unwrap();
        let image =
            ImageOptions { births: grid.clone(), lengths: grid.clone(), sigma: 1.0, exponent: 2.0 };
        let mut values = vec![
            a.entropy(),
            a.gap(1),
            a.total_persistence(2.0).unwrap(),
            exact(&a).norm(2.0).unwrap(),
        ];
        values.extend(landscape(&a, &grid, 2).unwrap());
        values.extend(exact(&a).sample(0, &grid));
        values.extend(silhouette(&a, &grid, 2.0).unwrap());
        values.extend(persistence_image(&a, &image).unwrap());
        for b in cases.map(barcode) {
            values.extend(metrics.map(|metric| metric.distance(&a, &b)));
            values.push(exact(&a).distance(&exact(&b), 1.0).unwrap());
        }
        assert!(values.iter().all(|&value| value >= 0.0), "{a:?}: {values:?}");
    }
}

#[test]
fn bad_parameters_are_errors() {
    for (start, end, len) in
        [(0.0, 1.0, 1), (1.0, 1.0, 5), (0.0, INF, 5), (f64::NAN, 1.0, 5), (0.0, 1.0, usize::MAX)]
    {
        assert!(ScaleGrid::new(start, end, len).is_err());
    }
    let (a, grid) = (barcode(&[(0.0, 1.0)]), ScaleGrid::new(0.0, 1.0, 5).unwrap());
    assert!(landscape(&a, &grid, 0).is_err() && landscape(&a, &grid, usize::MAX).is_err());
    assert!(silhouette(&a, &grid, -1.0).is_err() && exact(&a).norm(0.5).is_err());
    assert!(landscape_distance(from_ref(&a), from_ref(&a), 0.5).is_err());
    assert!(ImageOptions::covering([&a], 0, None).is_err());
    assert!(ImageOptions::covering([&a], 5, Some(0.0)).is_err());
}

#[test]
fn landscapes_of_many_bars_follow_their_definition() {
    for shape in 0..SHAPES {
        let (a, b) = large_pair(shape, 700, 1);
        let (x, y) = (exact(&a), exact(&b));
        for (level, t) in [(0, 0.4), (3, 0.9), (90, 0.3), (300, 0.8), (600, 0.01), (699, 4.5)] {
            assert_close(x.value(level, t), level_at(a.bars(), level, t));
        }
        for order in [1.0, 2.0] {
            let found = landscape_distance(from_ref(&a), from_ref(&b), order).unwrap();
            assert_close(found, x.distance(&y, order).unwrap());
        }
    }
}

#[test]
fn a_huge_death_costs_the_first_order_no_precision() {
    let distance =
        |a: &[_], b: &[_]| landscape_distance(&[barcode(a)], &[barcode(b)], 1.0).unwrap();
    assert_close(distance(&[(0.0, 1e30)], &[(3.0, 1e30)]), 1.5e30);
    assert_close(distance(&[(0.0, 1e30), (1.0, 3.0)], &[(0.0, 1e30)]), 1.0);
}

#[test]
fn the_landscapes_of_empty_barcodes_are_no_distance_apart() {
    assert_eq!(landscape_distance(&[barcode(&[])], &[barcode(&[])], 1.0), Ok(0.0));
}
