//! The quotient against the routes that enter every edge, at any size and with any clusters.

use proptest::prelude::*;
use tda_barcode::Barcode;
use tda_base::bits::ones;
use tda_base::simd::Level;
use tda_mm::{DistanceMatrix, MetricSpace, PointCloud, Seed, Shape};

use super::*;
use crate::flag::route::{Route, by_quotient};
use crate::flag::tests::{levels, random_cloud};
use crate::flag::{FlagEngine, Life};

const SPARSE: Route = Route::Sparse { least_room: 256 };

/// The sparse route enters every edge.
fn by_edges(flag: &Flag) -> Vec<Barcode> {
    FlagEngine::default().barcodes_by(SPARSE, flag, &Options::default()).unwrap()
}

/// The clusters at a radius that takes in this share of the finite distances.
fn clusters_at(space: &DistanceMatrix, share: f64) -> Clusters {
    let mut values =
        Vec::from_iter(space.lower().iter().copied().filter(|value| value.is_finite()));
    values.sort_by(f64::total_cmp);
    let radius = values.get((share * values.len() as f64) as usize).copied().unwrap_or(0.0);
    clusters_within(space, radius)
}

fn clusters_within(space: &dyn MetricSpace, radius: f64) -> Clusters {
    let adjacent = |u, v| space.distance(u, v) <= radius;
    Clusters::grow(space, radius, adjacent, usize::MAX, &Default::default()).unwrap().unwrap()
}

/// Whether the quotient finished, and the bars that the reduction then holds.
fn hand_over(flag: &Flag, clusters: &Clusters, route: Route) -> (bool, Vec<Barcode>) {
    let (options, mut reduction) =
        (Options::default(), Reduction::with_simplices(&Options::default()));
    let early = Flag::rips(flag.space().unwrap(), clusters.radius).unwrap();
    let run = route.run(&early, &options, &mut reduction).unwrap();
    let is_done = finish(flag, clusters, &run.entered(), &options, &mut reduction).unwrap();
    for Life { birth, death } in reduction.lives(1, &run.vertex_of) {
        assert!(death.iter().chain([&birth]).all(|entry| flag.value(&entry.cell) == entry.value));
    }
    (is_done, reduction.finish(if is_done { flag.threshold() } else { clusters.radius }))
}

/// A cloud with a hole bored through it, or its distances with some of them stretched or absent.
fn spaces() -> impl Strategy<Value = DistanceMatrix> {
    (any::<u64>(), any::<bool>(), 1..140_usize, 2..5_usize, levels(), 0..3_usize).prop_map(
        |(seed, jitter, len, dim, levels, spoilt)| {
            let cloud = random_cloud(seed, len, dim, levels, jitter);
            let off_axis = |x: f64| (x / f64::from(levels - 1) - 0.5).abs() > 0.3;
            let keeps = |&at: &usize| at == 0 || cloud.point(at)[..2].iter().any(|&x| off_axis(x));
            let rows = Vec::from_iter((0..len).filter(keeps));
            let distance = |i: usize, j: usize| {
                let factor = if (i * 7 + j * j).is_multiple_of(11) {
                    [1.0, 2.0, f64::INFINITY][spoilt]
                } else {
                    1.0
                };
                (cloud.distance(rows[i], rows[j]) * factor).max(0.0)
            };
            DistanceMatrix::from_fn(rows.len(), distance).unwrap()
        },
    )
}

proptest! {
    #[test]
    fn any_radius_gives_the_same_bars(
        space in spaces(), share in 0.0..0.7_f64, reach in 1.0..6.0_f64,
        route in prop::sample::select(vec![Route::Dense, SPARSE]),
    ) {
        let clusters = clusters_at(&space, share * share);
        let threshold = if reach > 3.0 { f64::INFINITY } else { clusters.radius * reach };
        let (is_done, found) = hand_over(&Flag::rips(&space, threshold).unwrap(), &clusters, route);
        let reached = if is_done { threshold } else { clusters.radius };
        prop_assert_eq!(found, by_edges(&Flag::rips(&space, reached).unwrap()));
    }

    #[test]
    fn clusters_are_cliques_and_each_column_leads_to_one_earlier_bridge(space in spaces(), share in 0.0..0.5) {
        let clusters = clusters_at(&space, share);
        let slots = Slots::new(&space, &clusters);
        let bridges = Bridges::find(&slots, f64::INFINITY, &Options::default()).unwrap();
        for high in 0..clusters.count() {
            let rows = clusters.slots(high);
            prop_assert!(rows.clone().all(|a| rows.clone().all(|b| slots.distance(a, b) <= clusters.radius)));
            for low in 0..high {
                let (columns, mut led) = (clusters.slots(low), Vec::new());
                for bridge in &bridges.all[bridges.between(high, low)] {
                    let row = bridge.ends[0] as usize;
                    prop_assert!(columns.clone().all(|b| slots.distance(row, b) >= bridge.value));
                    for b in ones(bridge.columns).map(|column| columns.start + column) {
                        prop_assert!(rows.clone().all(|a| slots.distance(a, b) >= bridge.value));
                        led.push(b);
                    }
                }
                led.sort_unstable();
                prop_assert_eq!(led, Vec::from_iter(columns));
            }
        }
    }
}

#[test]
fn the_dense_route_hands_over_a_long_bar_at_every_vector_width() {
    let ring = Shape::ANNULUS.sample(700, &mut Seed(0).stream("ring", 0)).unwrap();
    let rounded = PointCloud::new(2, ring.coords().iter().map(|x| (30.0 * x).round()).collect());
    for cloud in [ring, rounded.unwrap()] {
        let (flag, mut engine) =
            (Flag::rips(&cloud, f64::INFINITY).unwrap(), FlagEngine::default());
        let expected = by_edges(&flag);
        for level in Level::ALL {
            let found = level.cap(|| engine.barcodes_by(Route::Dense, &flag, &Options::default()));
            assert_eq!(found.unwrap(), expected);
            assert!(engine.dense.matching.roots.len() < 700 * 700 / 8);
        }
    }
}

#[test]
fn a_large_torus_needs_no_table_of_pairs() {
    let torus = Shape::TORUS.sample(3000, &mut Seed(0).stream("torus", 0)).unwrap();
    let (flag, mut reduction) = (Flag::rips(&torus, f64::INFINITY).unwrap(), Reduction::default());
    let small = Options { max_memory: Some(16 << 20), ..Options::default() };
    assert!(by_quotient(&flag, &small, &mut reduction).unwrap().is_some());
    // Other primes are not handed over, and a torus has the same bars over all.
    let odd = Options { modulus: Prime::new(3).unwrap(), ..Options::default() };
    assert_eq!(reduction.finish(f64::INFINITY), crate::barcodes(&flag, &odd).unwrap());
    assert_eq!(reduction.finish(f64::INFINITY)[1], crate::barcodes(&flag, &small).unwrap()[1]);
}

#[test]
fn too_many_loops_at_once_leave_the_reduction_as_it_was() {
    let grid =
        PointCloud::from_rows((0..144).map(|at| [f64::from(at % 12), f64::from(at / 12)])).unwrap();
    // The loops of the squares start after the first radius, and before the second.
    for radius in [0.5, 1.0] {
        let clusters = clusters_within(&grid, radius);
        let found = hand_over(&Flag::rips(&grid, f64::INFINITY).unwrap(), &clusters, Route::Dense);
        assert_eq!(found, (false, by_edges(&Flag::rips(&grid, radius).unwrap())));
    }
}

#[test]
fn a_cloud_whose_early_edges_cannot_fit_is_refused_before_any_work() {
    let progress = tda_base::Progress::new(|_, _, _| Err(tda_base::Cancelled));
    let options = Options { max_memory: Some(1 << 20), progress, ..Options::default() };
    let flag = Flag::rips(random_cloud(0, 20_000, 2, 1000, true), f64::INFINITY).unwrap();
    assert!(matches!(crate::barcodes(&flag, &options), Err(Error::OutOfMemory { .. })));
}

#[test]
fn pairs_through_the_quotient_start_at_the_edges_of_a_full_record() {
    let rng = &mut Seed(0).stream("ring", 0);
    let ring = Shape::CIRCLE.sample(900, rng).unwrap();
    let noisy = tda_mm::with_gaussian_noise(&ring, 0.1, rng).unwrap();
    let (flag, options) = (Flag::rips(noisy, f64::INFINITY).unwrap(), Options::default());
    let births = |lives: Vec<Life>| {
        Vec::from_iter(lives.into_iter().filter_map(|life| Some((life.bar()?, life.birth.cell))))
    };
    let expected = births(crate::flag::Record::new(&flag, &options).unwrap().1);
    assert_eq!(births(crate::flag::lives(&flag, &options).unwrap()), expected);
}
