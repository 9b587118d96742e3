//! Standardised columns, principal components and graph distances.

use proptest::prelude::*;
use tda_mm::*;

fn ring(dim: usize, noise: f64, seed: u64) -> PointCloud {
    let rng = &mut Seed(seed).stream("ring", 0);
    let circle = Shape::CIRCLE.sample(300, rng).unwrap();
    let wide = circle.points().map(|point| point.repeat(dim / 2));
    with_gaussian_noise(&PointCloud::from_rows(wide).unwrap(), noise, rng).unwrap()
}

fn views(cloud: &PointCloud) -> Vec<View> {
    View::worth_trying(cloud).unwrap().into_iter().map(|(view, _)| view).collect()
}

proptest! {
    #[test]
    fn an_embedding_keeps_every_distance(a: [i8; 3], b: [i8; 3], dim in 4..40_usize) {
        let pair = PointCloud::from_rows([a, b].map(|point| point.map(f64::from))).unwrap();
        prop_assert!((embedded(&pair, dim).unwrap().distance(0, 1) - pair.distance(0, 1)).abs() < 1e-9);
        prop_assert!(embedded(&pair, 3).is_err());
    }

    #[test]
    fn all_the_components_keep_every_distance_and_are_uncorrelated(
        rows in prop::collection::vec(prop::array::uniform4((-2..3).prop_map(f64::from)), 1..25),
    ) {
        let cloud = PointCloud::from_rows(&rows).unwrap();
        let turned = PrincipalComponents::of(&cloud, 4).unwrap().project(&cloud, 4).unwrap();
        for (i, j) in (0..rows.len()).flat_map(|i| (0..i).map(move |j| (i, j))) {
            prop_assert!((turned.distance(i, j) - cloud.distance(i, j)).abs() < 1e-6);
        }
        let product = |a: usize, b: usize| turned.points().map(|point| point[a] * point[b]).sum::<f64>();
        for axis in 1..turned.dim() {
            prop_assert!(product(axis - 1, axis).abs() < 1e-6);
            prop_assert!(product(axis - 1, axis - 1) + 1e-6 >= product(axis, axis));
        }
    }

    #[test]
    fn standardised_columns_do_not_depend_on_their_units(
        rows in prop::collection::vec(prop::array::uniform2((-2..3).prop_map(f64::from)), 1..25),
    ) {
        let other = PointCloud::from_rows(rows.iter().map(|[x, y]| [1e9 * x, y / 7.0 + 1e3])).unwrap();
        let [a, b] = [PointCloud::from_rows(&rows).unwrap(), other].map(|cloud| standardized(&cloud).unwrap());
        prop_assert!(a.coords().iter().zip(b.coords()).all(|(a, b)| (a - b).abs() < 1e-9));
    }
}

#[test]
fn a_view_is_tried_only_where_it_could_matter() {
    let plane = View { components: Some(Components::Count(2)), ..View::default() };
    assert_eq!(views(&ring(40, 1.0, 0)), [plane]);
    assert_eq!(views(&ring(2, 0.1, 0)), []);
    let cube = Shape::Box { dim: 40, half_width: 1.0 }.sample(300, &mut Seed(0).stream("cube", 0));
    assert_eq!(views(&cube.unwrap()), []);
    let stretched = PointCloud::from_rows(ring(2, 0.1, 0).points().map(|p| [50.0 * p[0], p[1]]));
    assert_eq!(views(&stretched.unwrap()), [View { standardize: true, ..View::default() }]);
}

/// On a cycle of n nodes, a walk's distribution and the resistance have closed forms.
#[test]
fn graph_distances_on_a_cycle_are_those_of_their_definitions() {
    let n = 24;
    let corner = |k: u32| <[f64; 2]>::from((std::f64::consts::TAU * f64::from(k) / 24.0).sin_cos());
    // Out of order, the graph grows from several parts. Row k is corner 7k, and corner k is row 7k.
    let cycle = PointCloud::from_rows((0..24).map(|row| corner(7 * row))).unwrap();
    let mut walk = Vec::from_iter((0..n).map(|node| f64::from(node == 0)));
    for _ in 0..8 {
        walk = (0..n)
            .map(|node| f64::midpoint(walk[(node + 1) % n], walk[(node + n - 1) % n]))
            .collect();
    }
    let [diffusion, resistance] = [GraphDistance::Diffusion(2), GraphDistance::Resistance(2)]
        .map(|graph| graph.apply(&cycle).unwrap());
    for k in 2..=12 {
        let apart: f64 = (0..n).map(|node| (walk[node] - walk[(node + k) % n]).powi(2)).sum();
        assert!((diffusion.distance(0, 7 * k % n).powi(2) - 24.0 * apart).abs() < 1e-6, "{k}");
        let corrected = (k * (n - k)) as f64 / 24.0 - 1.0;
        assert!((resistance.distance(0, 7 * k % n).powi(2) - corrected).abs() < 1e-6, "{k}");
    }
}

#[test]
fn a_very_wide_table_is_standardised_to_a_fine_grid() {
    let noise = Shape::Box { dim: 1000, half_width: 1.0 }
        .sample(12, &mut Seed(0).stream("wide", 0))
        .unwrap();
    let uneven = noise.coords().iter().enumerate().map(|(at, x)| x * (1 + at % 1000) as f64);
    let cloud = PointCloud::new(1000, uneven.collect()).unwrap();
    let views = View::worth_trying(&cloud).unwrap();
    let (_, rounded) = views.iter().find(|(view, _)| view.components.is_none()).unwrap();
    let exact = standardized(&cloud).unwrap();
    let is_near = |(x, y): (&f64, &f64)| (32.0 * x).fract() == 0.0 && (x - y).abs() <= 1.0 / 64.0;
    assert!(rounded.coords().iter().zip(exact.coords()).all(is_near));
}

#[test]
fn no_points_can_be_projected_but_no_components_cannot() {
    let (none, cloud) = (PointCloud::new(2, vec![]).unwrap(), ring(2, 0.1, 0));
    assert!(PrincipalComponents::of(&none, 2).unwrap().project(&none, 2).unwrap().is_empty());
    assert!(PrincipalComponents::of(&cloud, 2).unwrap().project(&cloud, 0).is_err());
    assert!(PrincipalComponents::of(&cloud, 0).is_err());
}

#[test]
fn there_are_no_more_components_than_rows() {
    let few = ring(20, 0.1, 0).select(&[0, 1, 2]).unwrap();
    assert_eq!(PrincipalComponents::of(&few, 10).unwrap().shares().count(), 3);
}

#[test]
fn a_graph_names_the_view_beneath_it_only_if_there_is_one() {
    let graph = View { graph: Some(GraphDistance::Geodesic(5)), ..View::default() };
    assert_eq!(graph.to_string(), "geodesic distances among 5 neighbours");
    let both = View { components: Some(Components::Count(2)), ..graph };
    assert_eq!(both.to_string(), format!("{graph} in the first 2 principal components"));
    let all = View { standardize: true, ..both };
    assert_eq!(all.to_string(), format!("{both} of the standardised columns"));
}

#[test]
fn one_wide_point_is_not_embedded_by_too_large_a_matrix() {
    assert!(embedded(&PointCloud::new(40_000, vec![0.0; 40_000]).unwrap(), 40_001).is_err());
}

#[test]
fn only_the_ratio_of_the_spreads_that_are_not_zero_calls_for_standardising() {
    let large =
        PointCloud::from_rows(ring(2, 0.1, 0).points().map(|p| [90.0 * p[0], 70.0 * p[1], 5.0]));
    assert_eq!(views(&large.unwrap()), []);
    let mut coords = ring(40, 1.0, 0).coords().to_vec();
    coords.iter_mut().step_by(40).for_each(|x| *x *= 1e3);
    let plane = View { standardize: true, components: Some(Components::Count(2)), graph: None };
    assert!(views(&PointCloud::new(40, coords).unwrap()).contains(&plane));
}

#[test]
fn columns_are_viewed_only_for_the_chosen_rows_of_a_plain_euclidean_cloud() {
    let view = View { standardize: true, ..View::default() };
    let line = PointCloud::new(1, vec![0.0, 9.0, 4.0]).unwrap();
    let ends = Subspace::new(&line, &[2, 0]).unwrap();
    assert_eq!(view.apply(&ends).unwrap().distance(0, 1), 2.0);
    for other in [line.clone().with_metric(Metric::Manhattan), line.with_radii(vec![1.0; 3])] {
        assert_eq!(view.apply(&other.unwrap()).err(), Some(Error::NotEuclidean));
    }
}

/// On a path of n nodes, the walk has the eigenvalues cos(πk / (n − 1)), and cosines for vectors.
#[test]
fn the_parts_of_a_graph_are_joined_and_64_eigenvectors_are_kept() {
    // Each point is nearest to the one before it, except after the leap in the middle.
    let place = |i: u32| f64::from(i * i + i / 100 * 1000);
    let line = PointCloud::new(1, (0..200).map(place).collect()).unwrap();
    let found = GraphDistance::Resistance(1).apply(&line).unwrap();
    for (i, j) in [(0, 199), (99, 100), (20, 23)] {
        let term = |k: u32| {
            let wave =
                |node: usize| (std::f64::consts::PI * f64::from(k) * node as f64 / 199.0).cos();
            wave(1).powi(2) / (1.0 - wave(1)) * (wave(i) - wave(j)).powi(2) / 199.0
        };
        let expected: f64 = (1..=64).map(term).sum();
        assert!((found.distance(i, j).powi(2) / expected - 1.0).abs() < 1e-8, "{i}, {j}");
    }
}
