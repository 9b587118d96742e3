//! Representatives, judged by linear algebra on the boundary matrix.

use std::collections::BTreeMap;

use proptest::prelude::*;
use tda_complex::{Cech, Filtration, Flag, Simplex};
use tda_mm::{MetricSpace, PointCloud, Seed, Shape};
use tda_persist::{Cycle, Error, Options, Prime, barcodes, cocycles, cycles, pairs};

use crate::inputs::*;

type Chain<C> = BTreeMap<C, u32>;

fn add<C: Ord>(chain: &mut Chain<C>, cell: C, term: u32, p: Prime) {
    let sum = p.add(chain.remove(&cell).unwrap_or(0), term);
    chain.extend((sum != 0).then_some((cell, sum)));
}

fn boundary<F: Filtration>(filtration: &F, chain: &[(F::Cell, u32)], p: Prime) -> Chain<F::Cell> {
    let mut sum = Chain::new();
    for (cell, x) in chain {
        filtration.facets(cell, |facet, sign| add(&mut sum, facet, p.mul(*x, p.reduce(sign)), p));
    }
    sum
}

/// The boundaries of one degree in echelon form, each with the value at which it entered.
struct Boundaries<C>(BTreeMap<C, (f64, Chain<C>)>, Prime);

impl<C: Ord + Clone> Boundaries<C> {
    fn of(filtration: &impl Filtration<Cell = C>, degree: usize, p: Prime) -> Self {
        let mut cells = Vec::new();
        filtration.cells(degree + 1, |cell| cells.push((filtration.value(&cell), cell)));
        cells.retain(|(value, _)| *value <= filtration.threshold());
        cells.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut all = Self(BTreeMap::new(), p);
        for (value, cell) in cells {
            let mut column = boundary(filtration, &[(cell, 1)], p);
            all.eliminate(&mut column);
            all.0.extend(column.keys().last().cloned().map(|pivot| (pivot, (value, column))));
        }
        all
    }

    /// The value at which a chain becomes a boundary. What is left of it stays in `chain`.
    fn eliminate(&self, chain: &mut Chain<C>) -> f64 {
        let (p, mut filled) = (self.1, f64::NEG_INFINITY);
        while let Some((pivot, &x)) = chain.last_key_value() {
            let Some((value, column)) = self.0.get(pivot) else { return INF };
            let factor = p.neg(p.mul(x, p.inverse(column[pivot])));
            column.iter().for_each(|(cell, &y)| add(chain, cell.clone(), p.mul(factor, y), p));
            filled = filled.max(*value);
        }
        filled
    }
}

/// Checks every promise of `pairs` and `cycles`, and returns the cycles.
fn checked_cycles<F: Filtration<Cell: 'static>>(
    filtration: &F,
    options: &Options,
) -> Vec<Cycle<F::Cell>> {
    let (degree, p) = (options.max_degree, options.modulus);
    let found = cycles(filtration, degree, usize::MAX, options).unwrap();
    let bars = Vec::from_iter(found.iter().map(|cycle| cycle.pair.bar));
    assert_eq!(bars, barcodes(filtration, options).unwrap()[degree].bars());
    let paired = pairs(filtration, degree, options).unwrap();
    assert!(paired.iter().map(|pair| pair.bar).eq(bars));
    for pair in &paired {
        let death = pair.death.as_ref().map_or(INF, |cell| filtration.value(cell));
        assert_eq!((filtration.value(&pair.birth), death), (pair.bar.birth(), pair.bar.death()));
    }
    assert!(found.iter().map(|cycle| &cycle.pair).eq(&paired));
    assert_eq!(cycles(filtration, degree, 2, options).unwrap(), found[..found.len().min(2)]);

    let boundaries = Boundaries::of(filtration, degree, p);
    for Cycle { pair, chain, .. } in &found {
        assert_eq!(filtration.value(&pair.birth), pair.bar.birth());
        assert_eq!(
            pair.death.as_ref().map_or(INF, |cell| filtration.value(cell)),
            pair.bar.death()
        );
        assert_eq!(found.iter().filter(|other| other.pair.birth == pair.birth).count(), 1);
        assert!(chain.iter().any(|(cell, _)| *cell == pair.birth));
        assert!(chain.iter().all(
            |(cell, x)| filtration.value(cell) <= pair.bar.birth() && (1..p.get()).contains(x)
        ));
        assert!(boundary(filtration, chain, p).is_empty());
        let mut cycle = Chain::from_iter(chain.iter().cloned());
        assert_eq!(cycle.len(), chain.len());
        assert_eq!(boundaries.eliminate(&mut cycle), pair.bar.death());
    }
    check_cocycles(filtration, &found, options);
    found
}

/// Checks every promise of `cocycles`, against the cycles of all the bars.
fn check_cocycles<F: Filtration<Cell: 'static>>(
    filtration: &F,
    cycles: &[Cycle<F::Cell>],
    options: &Options,
) {
    let (degree, p) = (options.max_degree, options.modulus);
    let found = cocycles(filtration, degree, usize::MAX, options).unwrap();
    assert!(found.iter().map(|cocycle| &cocycle.pair).eq(cycles.iter().map(|cycle| &cycle.pair)));
    let sorted = |cochain: &[(F::Cell, u32)]| Chain::from_iter(cochain.iter().cloned());
    for (alone, among_all) in cocycles(filtration, degree, 1, options).unwrap().iter().zip(&found) {
        assert_eq!(sorted(&alone.cochain), sorted(&among_all.cochain));
    }
    for (cocycle, Cycle { pair, chain, .. }) in found.iter().zip(cycles) {
        let (values, life) = (sorted(&cocycle.cochain), pair.bar.birth()..pair.bar.death());
        assert_eq!((values.len(), values[&pair.birth]), (cocycle.cochain.len(), 1));
        let mut coboundary = Chain::new();
        for (cell, &x) in &values {
            assert!(life.contains(&filtration.value(cell)) && (1..p.get()).contains(&x));
            filtration.cofacets(cell, |cofacet, sign| {
                add(&mut coboundary, cofacet, p.mul(x, p.reduce(sign)), p)
            });
        }
        let is_present = |value| value < life.end && value <= filtration.threshold();
        assert!(!coboundary.keys().any(|cell| is_present(filtration.value(cell))));
        let terms = chain.iter().filter_map(|(cell, x)| Some(p.mul(*x, *values.get(cell)?)));
        assert_ne!(terms.fold(0, |sum, term| p.add(sum, term)), 0);
    }
}

fn walk_chain(walk: &[usize], p: Prime) -> Chain<Simplex> {
    let mut chain = Chain::new();
    for (&from, &to) in walk.iter().zip(walk.iter().cycle().skip(1)) {
        add(
            &mut chain,
            Simplex::new([from as u32, to as u32]),
            p.reduce(if from < to { 1 } else { -1 }),
            p,
        );
    }
    chain
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(600))]

    #[test]
    fn cycles_of_cell_complexes_represent_their_bars(table in tables(), degree in 0..3_usize, p in moduli()) {
        checked_cycles(&table, &options(degree, p));
    }

    #[test]
    fn cycles_of_flag_filtrations_represent_their_bars(matrix in matrices(13), threshold in thresholds(), degree in 0..4_usize, p in moduli()) {
        let options = options(degree, p);
        for cycle in checked_cycles(&Flag::rips(&matrix, threshold)?, &options) {
            if cycle.is_loop {
                prop_assert_eq!(walk_chain(&cycle.vertices, options.modulus), Chain::from_iter(cycle.chain));
            } else {
                let mut rows = Vec::from_iter(cycle.chain.iter().flat_map(|(cell, _)| cell.vertices()).map(|&v| v as usize));
                rows.sort();
                rows.dedup();
                prop_assert_eq!(cycle.vertices, rows);
            }
        }
    }
}

proptest! {
    #[test]
    fn cycles_of_weighted_clouds_represent_their_bars(cloud in clouds(25), k in 1..3_usize, degree in 0..3_usize, p in moduli()) {
        checked_cycles(&Flag::dtm_rips(&cloud, k.min(cloud.len()), 6.0)?, &options(degree, p));
    }

    #[test]
    fn cycles_of_graphs_with_late_vertices_represent_their_bars(
        vertices in prop::collection::vec(-2..4_i8, 0..11), delays in prop::collection::vec(-2..4_i8, 55),
        threshold in 0..6_i8, degree in 0..3_usize, p in moduli(),
    ) {
        let pairs = (0..vertices.len()).flat_map(|u| (0..u).map(move |v| (u, v)));
        let edge = |((u, v), delay): ((usize, usize), i8)| (u as u32, v as u32, f64::from(vertices[u].max(vertices[v]) + delay.max(0)));
        let edges = pairs.zip(delays).map(edge).collect();
        let flag = Flag::from_edges(vertices.iter().map(|&x| x.into()).collect(), edges, threshold.into())?;
        checked_cycles(&flag, &options(degree, p));
    }

    #[test]
    fn cycles_of_clouds_with_repeats_represent_their_bars(cloud in clouds(20), threshold in thresholds(), degree in 0..3_usize, p in moduli()) {
        checked_cycles(&Flag::rips(&cloud, threshold)?, &options(degree, p));
    }

    #[test]
    fn voids_of_spheres_represent_their_bars(count in 6..16_usize, seed: u64, p in moduli()) {
        let cloud = Shape::SPHERE.sample(count, &mut Seed(seed).stream("sphere", 0))?;
        checked_cycles(&Flag::rips(&cloud, INF)?, &options(2, p));
    }

    #[test]
    fn cycles_of_cech_filtrations_represent_their_bars(cloud in clouds(20), degree in 0..3_usize, p in moduli()) {
        checked_cycles(&Cech::new(&cloud, INF)?, &options(degree, p));
    }

    #[test]
    fn no_simple_loop_is_shorter(lengths in Just(Vec::from_iter(1..=45)).prop_shuffle(), p in moduli()) {
        let matrix = tda_mm::DistanceMatrix::from_lower(lengths.into_iter().map(f64::from).collect())?;
        let (flag, options) = (Flag::rips(&matrix, INF)?, options(1, p));
        let boundaries = Boundaries::of(&flag, 1, options.modulus);
        let length = |walk: &[usize]| -> f64 {
            walk.iter().zip(walk.iter().cycle().skip(1)).map(|(&a, &b)| matrix.distance(a, b)).sum()
        };
        for Cycle { pair, vertices, is_loop, .. } in checked_cycles(&flag, &options) {
            let ends = Vec::from_iter(pair.birth.vertices().iter().map(|&v| v as usize));
            let mut paths = vec![ends.clone()];
            while let Some(path) = paths.pop() {
                let steps = (0..matrix.len()).filter(|&to| matrix.distance(path[path.len() - 1], to) < pair.bar.birth());
                for to in steps {
                    if to == ends[0] && boundaries.eliminate(&mut walk_chain(&path, options.modulus)) == pair.bar.death() {
                        prop_assert!(is_loop && length(&vertices) <= length(&path));
                    } else if !path.contains(&to) {
                        paths.push([&path[..], &[to]].concat());
                    }
                }
            }
        }
    }
}

#[test]
fn cycles_of_a_large_sparse_lattice_represent_their_bars() {
    let rng = &mut Seed(0).stream("lattice", 0);
    let cloud = Shape::Box { dim: 3, half_width: 7.0 }.sample(1400, rng).unwrap();
    let cloud = PointCloud::new(3, cloud.coords().iter().map(|x| x.round()).collect()).unwrap();
    for degree in [1, 2] {
        assert!(checked_cycles(&Flag::rips(&cloud, 2.0).unwrap(), &options(degree, 3)).len() > 2);
    }
}

#[test]
fn each_of_two_circles_gets_its_own_loop() {
    let rng = &mut Seed(0).stream("circles", 0);
    let [near, far] = [Shape::CIRCLE; 2].map(|shape| shape.sample(150, rng).unwrap());
    let rows = near
        .points()
        .map(|p| [p[0], p[1]])
        .chain(far.points().map(|p| [2.0 * p[0] + 6.0, 2.0 * p[1]]));
    let flag = Flag::rips(PointCloud::from_rows(rows).unwrap(), INF).unwrap();
    let found = cycles(&flag, 1, 2, &Options::default()).unwrap();
    for (cycle, rows) in found.iter().zip([150..300, 0..150]) {
        assert!(cycle.is_loop && cycle.vertices.iter().all(|row| rows.contains(row)));
    }
    assert_eq!(found.len(), 2);
}

#[test]
fn cocycles_keep_to_the_limits_on_degree_and_on_memory() {
    let corners = [[0.0, 0.0], [3.0, 0.0], [3.0, 4.0], [0.0, 3.0]];
    let flag = Flag::rips(PointCloud::from_rows(corners.repeat(200)).unwrap(), INF).unwrap();
    let refusal = cocycles(&flag, Options::MAX_DEGREE + 1, 1, &Options::default());
    assert!(matches!(refusal, Err(Error::DegreeTooHigh { .. })));
    // The cocycle has one edge for each pair of copies of two corners.
    let bytes = 200 * 200 * size_of::<(Simplex, u32)>() as u64;
    let within =
        |limit| cocycles(&flag, 1, 1, &Options { max_memory: Some(limit), ..Options::default() });
    assert_eq!(within(bytes).unwrap()[0].cochain.len(), 200 * 200);
    assert!(matches!(within(bytes - 1), Err(Error::OutOfMemory { .. })));
}
