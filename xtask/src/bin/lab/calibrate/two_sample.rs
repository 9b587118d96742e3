//! The level and power of the default test, with default settings.

use std::collections::hash_map::{Entry, HashMap};

use tda_kit::mm::{PointCloud, Seed};
use tda_kit::{
    Complex, Method, Preparation, SubsampleOptions, TestOptions, plan_test, test_subsamples,
};
use xtask::Result;

use super::populations::*;
use super::{Table, Target};

/// Each side has this many clouds in a batch, and each meets two of the other side's.
const BATCH: usize = 50;
const LEVEL: Target = Target::AtMost(0.07);

const MOVED_ANNULUS: Population = |n, rng| moved(&ANNULUS(n, rng)?, 1.0, 1.0);
const MOVED_GRID: Population = |n, rng| moved(&GRID(n, rng)?, 1.0, 1.0);
const WIDER_ANNULUS: Population = |n, rng| moved(&ANNULUS(n, rng)?, 0.0, 1.25);
const WIDER_CUBE: Population = |n, rng| moved(&CUBE(n, rng)?, 0.0, 1.25);

/// The annulus, with 50 more points on its diameter.
const LINKED_ANNULUS: Population = |n, rng| {
    let diameter = (0..50).flat_map(|_| [0.0, rand::RngExt::random_range(rng, -0.8..0.8)]);
    let mut coords: Vec<f64> = diameter.collect();
    coords.extend(ANNULUS(n, rng)?.coords());
    Ok(PointCloud::new(2, coords)?)
};

/// A name, the two populations, their numbers of points, and the degree.
type Case = (&'static str, [Population; 2], [usize; 2], usize);

const NULLS: [Case; 19] = [
    ("annulus", [ANNULUS; 2], [200; 2], 1),
    ("mixture", [MIXTURE; 2], [200; 2], 1),
    ("heavy tails", [HEAVY_TAILS; 2], [200; 2], 1),
    ("grid, one moved and rotated", [GRID, MOVED_GRID], [200; 2], 1),
    ("mixture", [MIXTURE; 2], [200, 5000], 1),
    ("heavy tails", [HEAVY_TAILS; 2], [200, 5000], 0),
    ("cube", [CUBE; 2], [200, 1000], 2),
    ("sphere", [SPHERE; 2], [200; 2], 2),
    ("annulus", [ANNULUS; 2], [1000; 2], 0),
    ("annulus, one moved and rotated", [ANNULUS, MOVED_ANNULUS], [1000; 2], 1),
    ("mixture", [MIXTURE; 2], [1000; 2], 1),
    ("torus", [TORUS; 2], [1000; 2], 1),
    ("cube", [CUBE; 2], [1000; 2], 1),
    ("heavy tails", [HEAVY_TAILS; 2], [1000; 2], 1),
    ("uneven copies", [UNEVEN_COPIES; 2], [1000; 2], 1),
    ("skewed copies", [SKEWED_COPIES; 2], [1000; 2], 1),
    ("torus", [TORUS; 2], [500; 2], 2),
    ("mixture", [MIXTURE; 2], [5000; 2], 0),
    ("annulus", [ANNULUS; 2], [5000; 2], 1),
];

const ALTERNATIVES: [Case; 4] = [
    ("annulus, 50 points added on its diameter", [ANNULUS, LINKED_ANNULUS], [1000; 2], 1),
    ("annulus, 25% larger", [ANNULUS, WIDER_ANNULUS], [1000; 2], 1),
    ("cube, 25% larger", [CUBE, WIDER_CUBE], [1000; 2], 1),
    ("one hole against two", [CIRCLE, FIGURE_EIGHT], [1000; 2], 1),
];

pub(super) fn rows(table: &mut Table) -> Result {
    for case in ALTERNATIVES {
        row(table, "power", case, &Default::default(), 100, Target::AtLeast(0.9))?;
    }
    for case in NULLS {
        row(table, "level", case, &Default::default(), 1000, LEVEL)?;
    }
    for complex in [Complex::Witness, Complex::LazyWitness { nu: 1 }, Complex::Dtm { neighbors: 5 }]
    {
        let case = ("mixture", [MIXTURE; 2], [200, 400], 1);
        let options = SubsampleOptions { complex, ..Default::default() };
        row(table, &format!("level with {complex}"), case, &options, 200, LEVEL)?;
    }
    for (name, densest, geodesic) in
        [("the densest 30%", Some((15, 0.3)), None), ("geodesics", None, Some(8))]
    {
        let options = SubsampleOptions {
            preparation: Preparation { densest, geodesic },
            ..Default::default()
        };
        let case = ("mixture", [MIXTURE; 2], [200, 400], 1);
        row(table, &format!("level with {name}"), case, &options, 200, LEVEL)?;
    }
    Ok(())
}

fn row(
    table: &mut Table,
    group: &str,
    case: Case,
    options: &SubsampleOptions,
    trials: usize,
    target: Target,
) -> Result {
    let (name, _, [first, second], degree) = case;
    let points = if first == second { first.to_string() } else { format!("{first} and {second}") };
    let name = format!("{name}; N = {points}; degree {degree}");
    if !table.wants(group, &name) {
        return Ok(());
    }
    let trials = table.trials(trials);
    let mut rejections = Vec::new();
    for batch in 0..trials.div_ceil(2 * BATCH) {
        rejections.extend(cycle(case, options, batch, BATCH.min(trials.div_ceil(2)).max(2))?);
    }
    table.row([group, &name], rejections.iter().map(|pair| pair[0]), target);
    if group == "level" {
        table.row(["paper's KS on D²", &name], rejections.iter().map(|pair| pair[1]), Target::None);
    }
    Ok(())
}

/// Whether the default test and the paper's reject, for the neighbors in a ring of clouds that come
/// from the two sides in turn. That halves the cost, and leaves each trial two independent clouds.
fn cycle(
    case: Case,
    options: &SubsampleOptions,
    batch: usize,
    clouds: usize,
) -> Result<Vec<[bool; 2]>> {
    let (name, populations, points, degree) = case;
    let options = SubsampleOptions { degree, seed: Seed(batch as u64), ..options.clone() };
    let mut ring = Vec::new();
    for number in 0..clouds as u64 {
        let rng = &mut options.seed.stream(name, number);
        ring.extend([populations[0](points[0], rng)?, populations[1](points[1], rng)?]);
    }
    // A cloud's subsamples serve both of its trials, unless copies give those different sizes.
    let mut runs = HashMap::new();
    let trial = |place: usize| {
        let places = [place, (place + 1) % ring.len()];
        let plans = plan_test([&ring[places[0]], &ring[places[1]]], &options)?;
        let keys = [0, 1].map(|side| (places[side], plans[side].sampling.size()));
        for (key, plan) in keys.into_iter().zip(&plans) {
            if let Entry::Vacant(slot) = runs.entry(key) {
                slot.insert(plan.run(&ring[key.0], 0..plan.count)?);
            }
        }
        let rejects = |method| -> Result<bool> {
            let [a, b] = keys.map(|key| runs[&key].clone());
            let options = TestOptions { method, ..Default::default() };
            Ok(test_subsamples(a, b, &options)?.result.p_value <= 0.05)
        };
        Ok([rejects(None)?, rejects(Some(Method::Ks))?])
    };
    (0..ring.len()).map(trial).collect()
}
