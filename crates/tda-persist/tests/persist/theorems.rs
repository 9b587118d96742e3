//! Results of Blumberg, Gal, Mandell and Pancia, as properties.

use proptest::prelude::*;
use tda_barcode::{Barcode, bottleneck};
use tda_complex::{Cech, Flag};
use tda_mm::{
    DistanceMatrix, MetricSpace, PointCloud, Seed, Shape, gromov_hausdorff, hausdorff,
    metric_circle, with_gaussian_noise,
};
use tda_persist::{barcodes, betti_numbers};

use crate::inputs::*;

fn rips(space: &dyn MetricSpace, threshold: f64, p: u64) -> Vec<Barcode> {
    barcodes(&Flag::rips(space, threshold).unwrap(), &options(2, p)).unwrap()
}

fn farthest(x: &dyn MetricSpace, y: &dyn MetricSpace, p: u64) -> f64 {
    rips(x, INF, p).iter().zip(&rips(y, INF, p)).map(|(a, b)| bottleneck(a, b)).fold(0.0, f64::max)
}

/// The disjoint union of two spaces, with each point of one at distance `gap` from the other's.
fn union(x: &dyn MetricSpace, y: &dyn MetricSpace, gap: f64) -> DistanceMatrix {
    let distance = |i: usize, j: usize| match (i.checked_sub(x.len()), j.checked_sub(x.len())) {
        (None, None) => x.distance(i, j),
        (Some(i), Some(j)) => y.distance(i, j),
        _ => gap,
    };
    DistanceMatrix::from_fn(x.len() + y.len(), distance).unwrap()
}

proptest! {
    /// Theorem 2.9, whose constant is 2 on the diameter scale.
    #[test]
    fn barcodes_are_stable_in_gromov_hausdorff_distance(x in clouds(8), y in clouds(8), p in moduli()) {
        prop_assert!(farthest(&x, &y, p) <= 2.0 * gromov_hausdorff(&x, &y)?.lower + 1e-12);
    }

    #[test]
    fn barcodes_are_stable_under_small_noise(x in clouds(40), sigma in 0.0..0.2, seed: u64, p in moduli()) {
        let y = with_gaussian_noise(&x, sigma, &mut Seed(seed).stream("noise", 0))?;
        prop_assert!(farthest(&x, &y, p) <= 2.0 * hausdorff(&x, &y)? + 1e-12);
    }

    /// Lemma 4.5. The bar that it promises is in fact the whole barcode.
    #[test]
    fn the_metric_circle_keeps_its_loop_for_a_third_of_the_way(count in 4..40_usize, step in 0.1..9.0, p in moduli()) {
        let barcodes = rips(&metric_circle(count, step)?, INF, p);
        prop_assert_eq!(ends(&barcodes[1]), [(step, count.div_ceil(3) as f64 * step)]);
    }

    /// Proposition 4.3. The clouds' diameters are below 11.
    #[test]
    fn one_point_moves_the_gromov_hausdorff_distance_without_bound(x in clouds(6), z in clouds(6), far in 100.0..1e9) {
        let spoiled = union(&x, &PointCloud::new(1, vec![0.0])?, far);
        let moved = gromov_hausdorff(&z, &spoiled)?.lower - gromov_hausdorff(&z, &x)?.upper;
        prop_assert!(moved > far / 2.0 - 11.0);
    }

    /// Propositions 4.6 and 4.7: four points add any loop that lasts to twice its birth.
    #[test]
    fn four_points_add_a_loop_of_any_length(x in clouds(12), step in 100.0..1e9, p in moduli()) {
        let before = &rips(&x, INF, p)[1];
        let after = &rips(&union(&x, &metric_circle(4, step)?, 2.0 * step), INF, p)[1];
        prop_assert_eq!(ends(after), [ends(before), vec![(step, 2.0 * step)]].concat());
        prop_assert_eq!(bottleneck(before, after), step / 2.0);
    }
}

#[test]
fn the_constant_of_stability_is_attained() {
    let [x, y] = [2.0, 3.0].map(|far| PointCloud::new(1, vec![0.0, far]).unwrap());
    assert_eq!((farthest(&x, &y, 2), gromov_hausdorff(&x, &y).unwrap().upper), (1.0, 0.5));
}

/// Theorem 2.5, of Niyogi, Smale and Weinberger.
#[test]
fn the_cech_complex_of_a_dense_sample_has_the_manifolds_homology() {
    let cases = [
        (Shape::CIRCLE, 200, [1, 1, 0]),
        (Shape::SPHERE, 800, [1, 0, 1]),
        (Shape::TORUS, 1500, [1, 2, 1]),
    ];
    for (shape, points, expected) in cases {
        let cloud = shape.sample(points, &mut Seed(0).stream("manifold", 0)).unwrap();
        let cech = Cech::new(&cloud, 0.6).unwrap();
        assert_eq!(betti_numbers(&cech, &options(2, 3)).unwrap(), expected, "{shape:?}");
    }
}

/// The curve is the edge of a Möbius band, which fills in at 0.8. There it becomes twice the band's own loop.
#[test]
fn a_long_curve_that_winds_twice_dies_early_only_modulo_two() {
    let place = |step| {
        let angle = std::f64::consts::TAU * f64::from(step) / 600.0;
        [(2.0 * angle).cos(), (2.0 * angle).sin(), 0.4 * angle.cos(), 0.4 * angle.sin()]
    };
    let flag =
        Flag::rips(tda_mm::PointCloud::from_rows((0..600).map(place)).unwrap(), INF).unwrap();
    let death = |p| {
        let loops = barcodes(&flag, &options(1, p)).unwrap().swap_remove(1);
        loops.bars().iter().find(|bar| bar.birth() < 0.1).unwrap().death()
    };
    assert!(death(2) < 0.9 && death(3) > 1.7);
}

#[test]
fn a_void_that_comes_late_is_found_beside_a_long_loop() {
    let ring = (0..520).map(|step| (std::f64::consts::TAU * f64::from(step) / 520.0).sin_cos());
    let octahedron =
        (0..6).map(|k| [0, 1, 2].map(|d| 9.0 + f64::from(d == k / 2) * [1.0, -1.0][k % 2]));
    let cloud = tda_mm::PointCloud::from_rows(ring.map(|(x, y)| [x, y, 0.0]).chain(octahedron));
    let found = barcodes(&Flag::rips(cloud.unwrap(), 1.7).unwrap(), &options(2, 2)).unwrap();
    assert_eq!(found[2].bars(), [tda_barcode::Bar::new(2.0_f64.sqrt(), INF).unwrap()]);
}
