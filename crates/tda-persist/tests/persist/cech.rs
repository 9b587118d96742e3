//! Čech and alpha filtrations against smallest balls found by exhaustion.

use std::f64::consts::TAU;

use proptest::collection::vec;
use proptest::prelude::*;
use rand::RngExt;
use tda_barcode::{Bar, Barcode, bottleneck};
use tda_complex::{Cech, Delaunay, Error, Filtration, Simplicial};
use tda_mm::{DistanceMatrix, Metric, MetricSpace, PointCloud, Seed, Subspace};
use tda_persist::{Options, Prime, barcodes, check, pairs, reference};

use crate::inputs::{INF, mixed_magnitudes};

fn dot(u: &[f64], v: &[f64]) -> f64 {
    u.iter().zip(v).map(|(x, y)| x * y).sum()
}

fn plus(u: &[f64], times: f64, v: &[f64]) -> Vec<f64> {
    u.iter().zip(v).map(|(x, y)| x + times * y).collect()
}

fn distance(u: &[f64], v: &[f64]) -> f64 {
    dot(&plus(u, -1.0, v), &plus(u, -1.0, v)).sqrt()
}

/// The center of the smallest sphere through those points that are affinely independent.
fn circumcenter(points: &[&[f64]]) -> Vec<f64> {
    let (mut center, mut normals) = (points[0].to_vec(), Vec::<Vec<f64>>::new());
    for point in &points[1..] {
        let edge = plus(point, -1.0, points[0]);
        let least = 1e-15 * dot(&edge, &edge);
        let normal = normals.iter().fold(edge, |v, n| plus(&v, -dot(&v, n) / dot(n, n), n));
        if dot(&normal, &normal) > least {
            let excess = distance(point, &center).powi(2) - distance(points[0], &center).powi(2);
            center = plus(&center, excess / 2.0 / dot(&normal, &normal), &normal);
            normals.push(normal);
        }
    }
    center
}

/// The diameter of the smallest ball, by trying the circumcenter of every subset.
fn smallest_ball(cloud: &PointCloud, rows: &[usize]) -> f64 {
    let from_first = |&row: &usize| plus(cloud.point(row), -1.0, cloud.point(rows[0]));
    let points: Vec<Vec<f64>> = rows.iter().map(from_first).collect();
    let diameter = |mask: usize| {
        let chosen = (0..rows.len()).filter(|k| mask >> k & 1 == 1).map(|k| &points[k][..]);
        let center = circumcenter(&chosen.collect::<Vec<_>>());
        points.iter().map(|point| 2.0 * distance(point, &center)).fold(0.0, f64::max)
    };
    (1..1 << rows.len()).map(diameter).fold(INF, f64::min)
}

/// The barcodes of all simplices, with values rounded so that equal balls tie.
fn brute_force(cloud: &PointCloud, threshold: f64, options: &Options) -> Vec<Barcode> {
    let value = |vertices: &[u32]| {
        let rows: Vec<usize> = vertices.iter().map(|&v| v as usize).collect();
        let ball = smallest_ball(cloud, &rows);
        f64::from_bits((ball.to_bits() + (1 << 21)) >> 22 << 22)
    };
    reference::barcodes(&Simplicial::new(cloud.len(), threshold, value).unwrap(), options).unwrap()
}

/// The same bars up to rounding, and no others however short.
#[track_caller]
fn assert_same(found: &[Barcode], expected: &[Barcode]) {
    // A true bar can be shorter than brute force resolves, but one made by rounding is far shorter.
    let unresolved = |bar: &&Bar| (1e-12..1e-8).contains(&(bar.length() / bar.death()));
    let count = |code: &Barcode| code.len() - code.bars().iter().filter(unresolved).count();
    let close = |(a, b): (&Barcode, &Barcode)| count(a) == count(b) && bottleneck(a, b) < 1e-6;
    let same = found.len() == expected.len() && found.iter().zip(expected).all(close);
    assert!(same, "{found:?}\nis not\n{expected:?}");
}

/// The same bars to eight digits, however their sizes differ.
#[track_caller]
fn assert_same_digits(found: &[Barcode], expected: &[Barcode]) {
    let logarithms = |barcode: &Barcode| {
        let ends = barcode.bars().iter().map(|bar| (bar.birth().ln().max(-1e3), bar.death().ln()));
        Barcode::from_pairs(0, ends.filter(|(birth, death)| birth < death)).unwrap()
    };
    for (found, expected) in found.iter().zip(expected) {
        let gap = bottleneck(&logarithms(found), &logarithms(expected));
        assert!(gap < 1e-8, "{found:?}\nis not\n{expected:?}");
    }
}

fn rows_of<F: Filtration>(filtration: &F, cell: &F::Cell) -> Vec<usize> {
    let mut rows = Vec::new();
    filtration.vertices(cell, |row| rows.push(row));
    rows
}

fn up_to(max_degree: usize) -> Options {
    Options { max_degree, modulus: Prime::new(3).unwrap(), ..Options::default() }
}

/// Points of a small grid, so that many are repeated, collinear, coplanar or cospherical.
fn clouds(dims: std::ops::RangeInclusive<usize>, most: usize) -> impl Strategy<Value = PointCloud> {
    (dims, prop_oneof![Just(2), Just(4), Just(30)]).prop_flat_map(move |(dim, side)| {
        let rows = vec(vec((0..side).prop_map(f64::from), dim), 0..=most);
        rows.prop_map(move |rows| PointCloud::new(dim, rows.concat()).unwrap())
    })
}

/// An isometric copy in `dim` dimensions, tilted and shifted so that every coordinate is rounded.
fn tilted(cloud: &PointCloud, dim: usize) -> PointCloud {
    let mirror: Vec<f64> = (0..dim).map(|d| (d as f64 + 0.7).sin()).collect();
    let place = |point: &[f64]| {
        let padded: Vec<f64> = (0..dim).map(|d| point.get(d).unwrap_or(&0.0) + 0.1).collect();
        plus(&padded, -2.0 * dot(&padded, &mirror) / dot(&mirror, &mirror), &mirror)
    };
    PointCloud::new(dim, cloud.points().flat_map(place).collect()).unwrap()
}

fn cech(space: &dyn MetricSpace, max_degree: usize) -> Vec<Barcode> {
    barcodes(&Cech::new(space, INF).unwrap(), &up_to(max_degree)).unwrap()
}

fn alpha(space: &dyn MetricSpace, max_degree: usize) -> Vec<Barcode> {
    barcodes(&Delaunay::alpha(space, INF).unwrap(), &up_to(max_degree)).unwrap()
}

fn without_short_bars(barcodes: Vec<Barcode>) -> Vec<Barcode> {
    let long =
        |code: &Barcode| code.bars().iter().filter(|bar| bar.length() > 1e-11).copied().collect();
    barcodes.iter().map(|code| Barcode::new(code.degree(), long(code))).collect()
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(96))]

    #[test]
    fn delaunay_cech_and_alpha_equal_brute_force_cech(
        cloud in clouds(1..=3, 10),
        threshold in prop_oneof![Just(INF), Just(2.0), Just(17.3)],
    ) {
        let options = up_to(2);
        let expected = brute_force(&cloud, threshold, &options);
        let (cech, alpha) = (Cech::new(&cloud, threshold).unwrap(), Delaunay::alpha(&cloud, threshold).unwrap());
        check(&cech, &options).unwrap();
        check(&alpha, &options).unwrap();
        assert_same(&barcodes(&cech, &options).unwrap(), &expected);
        assert_same(&barcodes(&alpha, &options).unwrap(), &expected);
    }

    #[test]
    fn cech_in_high_dimension_equals_brute_force(cloud in clouds(4..=7, 7)) {
        let (cech, options) = (Cech::new(&cloud, INF).unwrap(), up_to(3));
        check(&cech, &options).unwrap();
        assert_same(&barcodes(&cech, &options).unwrap(), &brute_force(&cloud, INF, &options));
    }

    #[test]
    fn delaunay_cech_in_four_dimensions_equals_brute_force(cloud in clouds(4..=4, 9)) {
        let (cech, options) = (Delaunay::cech(&cloud, INF).unwrap(), up_to(3));
        check(&cech, &options).unwrap();
        assert_same(&barcodes(&cech, &options).unwrap(), &brute_force(&cloud, INF, &options));
    }

    /// The cloud is also laid exactly in a flat, by a repeated column, and roughly, by a tilt.
    #[test]
    fn fill_values_and_tiny_clusters_change_no_other_bar(cloud in mixed_magnitudes(1..=4, 5), more in 0..4_usize) {
        let repeated = PointCloud::from_rows(cloud.points().map(|point| [point, &point[..1]].concat()))?;
        for cloud in [tilted(&cloud, cloud.dim() + more), repeated, cloud] {
            let expected = brute_force(&cloud, INF, &up_to(2));
            assert_same_digits(&cech(&cloud, 2), &expected);
            match Delaunay::alpha(&cloud, INF) {
                Ok(alpha) => {
                    check(&alpha, &up_to(2))?;
                    assert_same_digits(&barcodes(&alpha, &up_to(2))?, &expected);
                }
                Err(error) => assert!(cloud.dim() > 3 && error == Error::TooManyDimensions { limit: 3 }),
            }
        }
    }

    /// Čech ⊆ Rips ⊆ Čech at twice the scale; by Jung's theorem √2 times the scale is enough.
    #[test]
    fn values_are_smallest_balls_and_interleave_with_rips(cloud in prop_oneof![clouds(1..=6, 7), mixed_magnitudes(1..=6, 3)]) {
        let cech = Cech::new(&cloud, INF).unwrap();
        for dim in 0..=4 {
            cech.cells(dim, |cell| {
                let (rows, value) = (rows_of(&cech, &cell), cech.value(&cell));
                let pairs = rows.iter().flat_map(|&i| rows.iter().map(move |&j| (i, j)));
                let rips = pairs.map(|(i, j)| cloud.distance(i, j)).fold(0.0, f64::max);
                assert!(rips <= value && value <= 2_f64.sqrt() * rips);
                assert!((value - smallest_ball(&cloud, &rows)).abs() <= 1e-12 * value);
            });
        }
    }

    #[test]
    fn a_tilted_flat_is_triangulated_in_its_own_dimension(cloud in clouds(1..=3, 30), more in 0..8_usize) {
        let (tilted, expected) = (tilted(&cloud, cloud.dim() + more), cech(&cloud, 2));
        assert_same(&without_short_bars(cech(&tilted, 2)), &expected);
        assert_same(&without_short_bars(alpha(&tilted, 2)), &expected);
    }

    /// A top cell enters at its circumsphere, and no face enters before its smallest ball.
    #[test]
    fn alpha_values_are_empty_spheres(cloud in clouds(2..=3, 12)) {
        let alpha = Delaunay::alpha(&cloud, INF).unwrap();
        for dim in 1..=3 {
            alpha.cells(dim, |cell| {
                let points: Vec<&[f64]> = rows_of(&alpha, &cell).iter().map(|&row| cloud.point(row)).collect();
                let center = circumcenter(&points);
                let radius = distance(&center, points[0]);
                // Rounding in a tilted plane can turn three points in line into a sliver.
                if points.iter().any(|point| (distance(&center, point) - radius).abs() > 1e-6 * radius) {
                    assert!(alpha.value(&cell) > 1e10 && cloud.dim() > dim);
                    return;
                }
                let is_empty = cloud.points().all(|point| distance(&center, point) >= radius * (1.0 - 1e-10));
                let first = alpha.first_cofacet(&cell).map(|(cofacet, _)| alpha.value(&cofacet));
                let expected = if is_empty { 2.0 * radius } else { first.unwrap() };
                assert!((alpha.value(&cell) - expected).abs() <= 1e-10 * expected);
            });
        }
    }
}

#[test]
fn coplanar_cocircular_and_repeated_points() {
    let rows =
        [[0, 0, 1], [6, 0, 1], [6, 8, 1], [0, 8, 1], [6, 0, 1]].map(|row| row.map(f64::from));
    let cloud = PointCloud::from_rows(rows).unwrap();
    let components = Barcode::from_pairs(0, [(0.0, 6.0), (0.0, 6.0), (0.0, 8.0), (0.0, INF)]);
    let expected = [components.unwrap(), Barcode::from_pairs(1, [(8.0, 10.0)]).unwrap()];
    assert_eq!(alpha(&cloud, 1), expected);
    assert_eq!(cech(&cloud, 1), expected);
}

#[test]
fn a_grid_of_rounded_numbers_has_only_the_bars_of_its_squares_and_cubes() {
    let grid = (0..216).map(|i| [i % 6, i / 6 % 6, i / 36].map(|x| 0.1 * f64::from(x)));
    let cloud = PointCloud::from_rows(grid).unwrap();
    let (square, cube) = (0.1 * 2_f64.sqrt(), 0.1 * 3_f64.sqrt());
    let loops = Barcode::from_pairs(1, vec![(0.1, square); 3 * 5 * 36 - 215]).unwrap();
    let expected = [loops, Barcode::from_pairs(2, vec![(square, cube); 125]).unwrap()];
    assert_same(&cech(&cloud, 2)[1..], &expected);
    assert_same(&alpha(&cloud, 2)[1..], &expected);
}

#[test]
fn a_regular_polygon_has_one_loop_at_any_scale() {
    for (corners, size) in [(100, 1.0), (101, 1e-140), (360, 1e140)] {
        let corner = |k| (TAU * f64::from(k) / f64::from(corners)).sin_cos();
        let cloud =
            PointCloud::from_rows((0..corners).map(corner).map(|(y, x)| [size * x, size * y]))
                .unwrap();
        let expected =
            Barcode::from_pairs(1, [(2.0 * (TAU / 2.0 / f64::from(corners)).sin(), 2.0)]);
        for found in [cech(&cloud, 1), alpha(&cloud, 1)] {
            assert_same(&[found[1].scaled(size.recip()).unwrap()], &[expected.clone().unwrap()]);
        }
    }
}

#[test]
fn large_units_and_far_outliers_hide_no_dimension() {
    let mut rng = Seed(0).stream("cech", 0);
    let cloud = PointCloud::new(3, (0..600).map(|_| rng.random()).collect()).unwrap();
    let expected = cech(&cloud, 2);
    assert_same(&alpha(&cloud, 2), &expected);
    let with_outlier = PointCloud::new(3, [cloud.coords(), &[1e16, 2e16, 3e16]].concat()).unwrap();
    assert_same(&cech(&with_outlier, 2)[1..], &expected[1..]);

    let dated =
        PointCloud::from_rows([[1e18, 0.0], [1e18, 2.0], [1e18, 1.0], [2e18, 0.5]]).unwrap();
    let deaths: Vec<f64> = cech(&dated, 0)[0].bars().iter().map(|bar| bar.death()).collect();
    assert_eq!(deaths, [INF, 1e18, 1.0, 1.0]);

    let rows: Vec<usize> = (0..200).step_by(3).collect();
    assert_eq!(
        cech(&Subspace::new(&cloud, &rows).unwrap(), 2),
        cech(&cloud.select(&rows).unwrap(), 2)
    );
}

#[test]
fn a_fill_value_leaves_the_loop_of_a_square() {
    let square = PointCloud::from_rows([[0.0, 0.0], [3.0, 0.0], [3.0, 4.0], [0.0, 4.0]]).unwrap();
    let expected = [Barcode::from_pairs(1, [(4.0, 5.0)]).unwrap()];
    for (dim, fill) in [(2, 1e20), (2, -9.97e36), (3, 1e20), (9, 1e150)] {
        let coords = [tilted(&square, dim).coords(), &vec![fill; dim]].concat();
        let cloud = PointCloud::new(dim, coords).unwrap();
        assert_same(&cech(&cloud, 1)[1..], &expected);
        assert_same(&alpha(&cloud, 1)[1..], &expected);
    }
}

#[test]
fn copies_far_out_and_directions_lost_to_rounding() {
    let copies = [[1e20, 0.0], [1e20, -3.0], [1e20, -3.0], [1e20, 0.0], [0.0, 0.0]];
    let fill = [-1.994e37, -9.97e36];
    for rows in [&copies[..], &[[0.0, 0.0], [0.0, -1.0], [-1.0, 0.0], fill, fill, fill]] {
        let repeated = PointCloud::from_rows(rows.iter().map(|&[x, y]| [x, y, x])).unwrap();
        for cloud in [tilted(&PointCloud::from_rows(rows).unwrap(), 2), repeated] {
            assert_same_digits(&cech(&cloud, 1), &brute_force(&cloud, INF, &up_to(1)));
        }
    }
}

#[test]
fn near_twins_do_not_keep_a_tilted_plane_from_its_triangulation() {
    let corner = |k| <[f64; 2]>::from((TAU * f64::from(k) / 50.0).sin_cos());
    let closed = tilted(&PointCloud::from_rows((0..=50).map(corner)).unwrap(), 9);
    assert!(closed.distance(0, 50) > 0.0);
    assert_eq!(without_short_bars(alpha(&closed, 1))[1].len(), 1);
}

#[test]
fn a_tilted_plane_is_found_in_any_unit_and_when_moved_to_zero() {
    let rows = [[0.0, 0.0], [1e-6, 0.0], [3.0, 0.0], [3.0, 4.0], [0.0, 4.0]];
    let plane = tilted(&PointCloud::from_rows(rows).unwrap(), 9);
    for unit in [1e-100, 1.0, 1e100] {
        let moved =
            plane.points().map(|point| plus(&[0.0; 9], unit, &plus(point, -1.0, plane.point(0))));
        let loops = &alpha(&PointCloud::from_rows(moved).unwrap(), 1)[1];
        assert!((loops.bars()[0].death() / unit - 5.0).abs() < 1e-5, "{unit}");
    }
}

#[test]
fn both_routes_agree_in_four_dimensions() {
    let mut rng = Seed(0).stream("cech", 1);
    for levels in [3, 1 << 20] {
        let mut draw = || f64::from(rng.random_range(0..levels)) / f64::from(levels);
        let cloud = PointCloud::new(4, (0..240).map(|_| draw()).collect()).unwrap();
        let sparse = barcodes(&Cech::new(&cloud, 0.7).unwrap(), &up_to(3)).unwrap();
        let stored = barcodes(&Delaunay::cech(&cloud, 0.7).unwrap(), &up_to(3)).unwrap();
        assert_same(&sparse, &stored);
        let implicit = Cech::new(&cloud, 0.7).unwrap();
        assert_eq!(pairs(&implicit, 3, &up_to(3)).unwrap().len(), stored[3].len());
        assert_same(&without_short_bars(cech(&tilted(&cloud, 9), 3)), &cech(&cloud, 3));
    }
}

#[test]
fn what_has_no_cech_complex_is_refused() {
    let corners = (0..5).map(|i| [0, 1, 2, 3].map(|d| f64::from(d == i)));
    let simplex = PointCloud::from_rows(corners).unwrap();
    assert_eq!(Delaunay::alpha(&simplex, INF).err(), Some(Error::TooManyDimensions { limit: 3 }));
    assert!(matches!(Cech::new(&simplex, -1.0), Err(Error::InvalidParameter(_))));
    assert!(matches!(Delaunay::cech(&simplex, -1.0), Err(Error::InvalidParameter(_))));
    let wider = PointCloud::from_rows((0..6).map(|i| [0, 1, 2, 3, 4].map(|d| f64::from(d == i))));
    assert_eq!(
        Delaunay::cech(&wider.unwrap(), INF).err(),
        Some(Error::TooManyDimensions { limit: 4 })
    );
    assert_eq!(
        Cech::new(&DistanceMatrix::of(&simplex).unwrap(), INF).err(),
        Some(Error::NotEuclidean)
    );
    assert_eq!(
        Cech::new(&simplex.with_metric(Metric::Manhattan).unwrap(), INF).err(),
        Some(Error::NotEuclidean)
    );
}
