//! Every route of the engine against the textbook reduction, and against each other at sizes that
//! the textbook cannot reach.

use proptest::prelude::*;
use rand::RngExt;
use tda_barcode::Bar;
use tda_base::simd::Level;
use tda_mm::{DistanceMatrix, Metric, PointCloud, Seed};

use super::*;
use crate::Error;
use crate::general::WorkingColumn;
use crate::{Prime, reference};

const ROUTES: [Route; 3] =
    [Route::Dense, Route::Sparse { least_room: 4 }, Route::Sparse { least_room: 256 }];

fn options(max_degree: usize, modulus: u64) -> Options {
    Options { max_degree, modulus: Prime::new(modulus).unwrap(), ..Options::default() }
}

fn any_options(degrees: std::ops::Range<usize>) -> impl Strategy<Value = Options> {
    (degrees, prop::sample::select(vec![2, 3, 2_147_483_647]))
        .prop_map(|(degree, p)| options(degree, p))
}

fn assert_routes_give(expected: &[Barcode], flag: &Flag, options: &Options) {
    let mut engine = FlagEngine::default();
    for route in ROUTES {
        for level in Level::ALL {
            let found = level.cap(|| engine.barcodes_by(route, flag, options)).unwrap();
            assert_eq!(found, expected, "{route:?} at {level:?}");
        }
        if let [_, .., top] = expected {
            assert_cycles_represent(top, route, flag, options);
        }
    }
}

/// The integration tests also show, by linear algebra, that each dies when its bar does.
fn assert_cycles_represent(top: &Barcode, route: Route, flag: &Flag, options: &Options) {
    let (p, mut ends) = (options.modulus, Vec::new());
    let (mut record, lives) = Record::by(route, flag, options).unwrap();
    for Life { birth, death } in lives {
        assert_eq!((flag.value(&birth.cell), birth.cell.dim()), (birth.value, top.degree()));
        let death = death.map_or(f64::INFINITY, |death| flag.value(&death.cell));
        ends.push((birth.value, death));
        if top.degree() == 1 && death == f64::INFINITY {
            continue;
        }
        let (cycle, mut boundary) = (record.cycle(&birth.cell).unwrap(), WorkingColumn::new());
        assert_eq!(cycle[0], (birth.cell, 1));
        for (simplex, x) in cycle {
            assert!(flag.value(&simplex) <= birth.value);
            simplex
                .facets()
                .for_each(|(facet, sign)| boundary.add(facet, p.mul(x, p.reduce(sign))));
        }
        assert_eq!(boundary.pop(p), None);
    }
    assert_eq!(Barcode::from_pairs(top.degree(), ends).unwrap().bars(), top.bars());
}

fn assert_matches_reference(flag: &Flag, options: &Options) {
    assert_routes_give(&reference::barcodes(flag, options).unwrap(), flag, options);
}

/// Values from `levels` steps, some moved by less than an `f32` can tell.
fn random_value(rng: &mut impl RngExt, levels: u32, jitter: bool) -> f64 {
    let nudge = if jitter { f64::from(rng.random_range(0..3)) * 1e-12 } else { 0.0 };
    f64::from(rng.random_range(0..levels)) + nudge
}

pub(super) fn random_cloud(
    seed: u64,
    len: usize,
    dim: usize,
    levels: u32,
    jitter: bool,
) -> PointCloud {
    let mut rng = Seed(seed).stream("cloud", 0);
    PointCloud::new(dim, (0..len * dim).map(|_| random_value(&mut rng, levels, jitter)).collect())
        .unwrap()
}

pub(super) fn levels() -> impl Strategy<Value = u32> {
    prop::sample::select(vec![2, 3, 5, 12, 1000])
}

proptest! {
    #[test]
    fn graphs_match_the_reference(
        seed: u64, jitter: bool, len in 0..13_u32, levels in levels(), cut in 0.3..1.5_f64, options in any_options(0..5),
    ) {
        let mut rng = Seed(seed).stream("graph", 0);
        let vertices: Vec<_> = (0..len).map(|_| -random_value(&mut rng, levels.min(3), jitter)).collect();
        let pairs = (0..len).flat_map(|u| (0..u).map(move |v| (v, u)));
        let edges = pairs.map(|(u, v)| (u, v, random_value(&mut rng, levels, jitter))).collect();
        let flag = Flag::from_edges(vertices, edges, (f64::from(levels) * cut).floor() - 1.0).unwrap();
        assert_matches_reference(&flag, &options);
    }

    #[test]
    fn clouds_match_the_reference(
        seed: u64, jitter: bool, len in 0..16_usize, dim in 1..7_usize, levels in levels(), cut in 0.0..4.0_f64,
        metric in prop::sample::select(&Metric::ALL[..3]), scale in prop::sample::select(vec![1.0, 1e-30, 1e30]),
        options in any_options(0..4),
    ) {
        let coords = random_cloud(seed, len, dim, levels, jitter).coords().iter().map(|x| x * scale).collect();
        let cloud = PointCloud::new(dim, coords).unwrap().with_metric(metric).unwrap();
        let threshold = if cut > 2.0 { f64::INFINITY } else { scale * (f64::from(levels) * cut).round() };
        assert_matches_reference(&Flag::rips(&cloud, threshold).unwrap(), &options);
    }
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(40))]

    #[test]
    fn random_matrices_with_many_classes_match_the_reference(
        seed: u64, len in 16..25_usize, levels in levels(), options in any_options(2..4),
    ) {
        let mut rng = Seed(seed).stream("matrix", 0);
        let matrix = DistanceMatrix::from_fn(len, |_, _| random_value(&mut rng, levels, false)).unwrap();
        assert_matches_reference(&Flag::rips(&matrix, 0.7 * f64::from(levels)).unwrap(), &options);
    }

    /// Keys come by patches from a wide cloud or a matrix, and one by one from a list of edges.
    #[test]
    fn every_source_of_keys_gives_one_answer(
        seed: u64, jitter: bool, len in 0..150_usize, dim in 48..140_usize, levels in levels(),
    ) {
        let (cloud, options) = (random_cloud(seed, len, dim, levels, jitter), options(1, 2));
        let value = |i, j| if (i + j) % 5 == 0 { f64::INFINITY } else { tda_mm::MetricSpace::distance(&cloud, i, j) };
        let holed = DistanceMatrix::from_fn(len, value).unwrap();
        for flag in [Flag::rips(&cloud, f64::INFINITY).unwrap(), Flag::rips(&holed, f64::INFINITY).unwrap()] {
            let mut edges = Vec::new();
            flag.edges(f64::INFINITY, |u, v, value| edges.push((u, v, value))).unwrap();
            let listed = Flag::from_edges(vec![0.0; len], edges, f64::INFINITY).unwrap();
            prop_assert_eq!(crate::barcodes(&flag, &options), crate::barcodes(&listed, &options));
        }
    }

    /// The sparse route knows no classes while it matches, so it neither marks edges nor skims.
    #[test]
    fn noise_gives_one_answer_with_marks_and_without(
        seed: u64, jitter: bool, len in 129..200_usize, dim in 8..40_usize, levels in levels(), options in any_options(1..2),
    ) {
        let flag = Flag::rips(random_cloud(seed, len, dim, levels, jitter), f64::INFINITY).unwrap();
        let mut engine = FlagEngine::default();
        let whole = engine.barcodes_by(ROUTES[2], &flag, &options).unwrap();
        let level = Level::ALL[seed as usize % 3];
        prop_assert_eq!(level.cap(|| engine.barcodes_by(Route::Dense, &flag, &options)).unwrap(), whole);
    }

    #[test]
    fn voids_are_the_same_when_quiet_edges_are_skimmed(
        seed: u64, jitter: bool, len in 60..110_usize, dim in 3..6_usize, levels in levels(), options in any_options(2..3),
    ) {
        let flag = Flag::rips(random_cloud(seed, len, dim, levels, jitter), f64::INFINITY).unwrap();
        let mut engine = FlagEngine::default();
        let whole = engine.barcodes_by(ROUTES[2], &flag, &options).unwrap();
        prop_assert_eq!(engine.barcodes_by(Route::Dense, &flag, &options).unwrap(), whole);
    }

    /// Only the dense route has bands, an enclosing radius and an early stop.
    #[test]
    fn large_clouds_give_one_answer(
        seed: u64, jitter: bool, len in 100..300_usize, dim in 2..5_usize, levels in levels(),
        islands in 1..6_usize, options in any_options(0..2),
    ) {
        let mut coords = random_cloud(seed, len, dim, levels, jitter).coords().to_vec();
        // Far groups on a ring join late, and may close a late loop.
        for (at, point) in coords.chunks_mut(dim).enumerate().take(3 * islands).skip(3) {
            let (sin, cos) = (1.2 * (at / 3) as f64).sin_cos();
            point[0] += 9.0 * f64::from(levels) * (cos - 1.0);
            point[1] += 9.0 * f64::from(levels) * sin;
        }
        let flag = Flag::rips(PointCloud::new(dim, coords).unwrap(), f64::INFINITY).unwrap();
        let mut engine = FlagEngine::default();
        let whole = engine.barcodes_by(ROUTES[2], &flag, &options).unwrap();
        prop_assert_eq!(&engine.barcodes_by(Route::Dense, &flag, &options).unwrap(), &whole);
        prop_assert_eq!(engine.barcodes(&flag, &options).unwrap(), whole);
    }
}

#[test]
fn wide_bitsets_match_the_reference() {
    for len in [65, 129, 257, 513, 1025, 2049, 4097] {
        let cloud = random_cloud(1, len, 2, (1.5 * (len as f64).sqrt()) as u32, true);
        assert_matches_reference(&Flag::rips(&cloud, 2.3).unwrap(), &options(2, 3));
    }
}

#[test]
fn threads_share_a_dense_barcode_and_change_no_bar() {
    for (len, dim, levels) in [(700, 50, 1000), (900, 6, 5)] {
        let flag =
            Flag::rips(random_cloud(2, len, dim, levels, levels > 5), f64::INFINITY).unwrap();
        let barcodes = |threads, route| {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            pool.install(|| FlagEngine::default().barcodes_by(route, &flag, &options(1, 3)))
                .unwrap()
        };
        let whole = barcodes(2, ROUTES[2]);
        assert!(barcodes(1, Route::Dense) == whole && barcodes(3, Route::Dense) == whole, "{dim}");
    }
}

#[test]
fn a_hub_costs_no_more_than_its_edges() {
    let spokes = 100_000;
    let rim = (1..=spokes).map(|v| (v, v % spokes + 1, 1.0));
    let edges = rim.chain((1..=spokes).map(|v| (0, v, 2.0))).collect();
    let wheel = Flag::from_edges(vec![0.0; spokes as usize + 1], edges, f64::INFINITY).unwrap();
    let barcodes = crate::barcodes(&wheel, &Options::default()).unwrap();
    assert_eq!(barcodes[1].bars(), [Bar::new(1.0, 2.0).unwrap()]);
}

#[test]
fn skipping_idle_edges_changes_no_bar() {
    for seed in 0..12 {
        // Tight clusters at two scales and far outliers: loops come in bursts, with none between.
        let mut coords =
            random_cloud(seed, 260, 2, [6, 1000][seed as usize % 2], true).coords().to_vec();
        let centers = random_cloud(seed + 99, 40, 2, 30, false);
        for (at, point) in coords.chunks_mut(2).enumerate() {
            let (center, scale) = if at % 10 == 0 { (at / 10 + 6, 1e8) } else { (at % 6, 1e4) };
            point.iter_mut().zip(centers.point(center)).for_each(|(x, c)| *x += scale * c);
        }
        let (flag, options) =
            (Flag::rips(PointCloud::new(2, coords).unwrap(), 2e9).unwrap(), options(1, 3));
        let mut engine = FlagEngine::default();
        let whole = engine.barcodes_by(ROUTES[2], &flag, &options).unwrap();
        assert_eq!(engine.barcodes_by(Route::Dense, &flag, &options).unwrap(), whole);
        assert!(engine.dense.matching.roots.len() < 260 * 259 / 2 * 3 / 4, "{seed} skips nothing");
        // The search for loops needs every edge's apex, so it must not skip.
        let found = crate::cycles(&flag, 1, 5, &options).unwrap();
        assert!(found.iter().all(|cycle| cycle.is_loop), "{seed}");
    }
}

#[test]
fn a_link_that_is_a_long_path_is_connected() {
    // The rim is numbered out of order, so that no sweep in order follows it.
    let rim = |at: u32| 2 + at * 37 % 101;
    for gap in [None, Some(60)] {
        let path = (0..100).filter(|&at| Some(at) != gap).map(|at| (rim(at), rim(at + 1), 1.0));
        let spokes = (2..103).flat_map(|v| [(0, v, 1.0), (1, v, 1.0)]);
        let edges = path.chain(spokes).chain([(0, 1, 2.0)]).collect();
        let flag = Flag::from_edges(vec![0.0; 103], edges, f64::INFINITY).unwrap();
        assert_matches_reference(&flag, &options(1, 2));
    }
}

#[test]
fn components_need_no_table_of_pairs() {
    let flag = Flag::rips(random_cloud(0, 1500, 3, 40, true), f64::INFINITY).unwrap();
    let expected = FlagEngine::default().barcodes_by(Route::Dense, &flag, &options(0, 2));
    let small = Options { max_memory: Some(1 << 20), ..options(0, 2) };
    assert_eq!(crate::barcodes(&flag, &small).unwrap(), expected.unwrap());
}

#[test]
fn repeats_cost_no_edges() {
    let corners = random_cloud(0, 200_000, 2, 2, false);
    let flag = Flag::rips(corners, f64::INFINITY).unwrap();
    let barcodes = crate::barcodes(&flag, &Options::default()).unwrap();
    assert_eq!(barcodes[1].bars(), [Bar::new(1.0, 2_f64.sqrt()).unwrap()]);
}

#[test]
fn work_that_cannot_fit_is_refused() {
    let small = Options { max_memory: Some(1 << 20), ..options(6, 2) };
    for (len, dim) in [(200_000, 2), (2000, 2), (500, 40)] {
        let flag = Flag::rips(random_cloud(0, len, dim, 1000, false), f64::INFINITY).unwrap();
        assert!(matches!(crate::barcodes(&flag, &small), Err(Error::OutOfMemory { .. })), "{len}");
    }
}

#[test]
fn cancelling_gives_an_error() {
    let progress = tda_base::Progress::new(|_, _, _| Err(tda_base::Cancelled));
    let options = Options { progress, ..Options::default() };
    let flag = Flag::rips(random_cloud(0, 50, 2, 1000, false), f64::INFINITY).unwrap();
    for route in ROUTES {
        assert_eq!(
            FlagEngine::default().barcodes_by(route, &flag, &options),
            Err(Error::Cancelled)
        );
    }
}
