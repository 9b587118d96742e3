//! The level and power of the default test, with default settings.

use tda_kit::mm::{PointCloud, Seed};
use tda_kit::stats::Error::TooFewUnits;
use tda_kit::{Complex, Method, Preparation, SubsampleOptions, TestOptions, test, test_subsamples};
use xtask::Result;

use super::dependent::*;
use super::populations::*;
use super::{Table, Target};

const LEVEL: Target = Target::AtMost(0.07);

const MOVED_ANNULUS: Population = |n, rng| moved(&ANNULUS(n, rng)?, 1.0, 1.0);
const MOVED_GRID: Population = |n, rng| moved(&GRID(n, rng)?, 1.0, 1.0);
const WIDER_ANNULUS: Population = |n, rng| moved(&ANNULUS(n, rng)?, 0.0, 1.25);
const WIDER_CUBE: Population = |n, rng| moved(&CUBE(n, rng)?, 0.0, 1.25);

const RING: Population = |n, rng| circles(&[[0.0, 0.0, 1.0]], 0.15, n, rng);
const NOISIER_RING: Population = |n, rng| circles(&[[0.0, 0.0, 1.0]], 0.18, n, rng);
const LARGER_RING: Population = |n, rng| moved(&RING(n, rng)?, 0.0, 1.04);
const LARGER_RECORDING: Population = |n, rng| moved(&MEMORY_10(n, rng)?, 0.0, 1.5);
const SORTED_RING: Population = |n, rng| {
    let ring = RING(n, rng)?;
    let mut rows = Vec::from_iter(ring.points());
    rows.sort_by(|a, b| a[0].total_cmp(&b[0]));
    Ok(PointCloud::from_rows(rows)?)
};
const LARGER_SORTED_RING: Population = |n, rng| moved(&SORTED_RING(n, rng)?, 0.0, 1.15);

/// The annulus, with 50 more points on its diameter.
const LINKED_ANNULUS: Population = |n, rng| {
    let diameter = (0..50).flat_map(|_| [0.0, rand::RngExt::random_range(rng, -0.8..0.8)]);
    let mut coords: Vec<f64> = diameter.collect();
    coords.extend(ANNULUS(n, rng)?.coords());
    Ok(PointCloud::new(2, coords)?)
};

/// A name, the two populations, their numbers of points, and the degree.
type Case = (&'static str, [Population; 2], [usize; 2], usize);

const NULLS: [Case; 20] = [
    ("ring", [RING; 2], [500; 2], 1),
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

const DEPENDENT_NULLS: [Case; 8] = [
    ("memory 10", [MEMORY_10; 2], [2000; 2], 1),
    ("memory 50", [MEMORY_50; 2], [4000; 2], 1),
    ("memory 10", [MEMORY_10; 2], [1500, 6000], 1),
    ("memory under heavy noise", [HIDDEN_MEMORY; 2], [3000; 2], 1),
    ("smoothed noise", [SMOOTHED; 2], [2000; 2], 1),
    ("sliding windows", [WINDOWS; 2], [2000; 2], 1),
    ("five readings of each point", [READINGS; 2], [1000; 2], 1),
    ("Zipf copies", [ZIPF_COPIES; 2], [300; 2], 1),
];

/// Each with the power that it must have.
const SLIGHT_ALTERNATIVES: [(Case, f64); 2] = [
    (("ring, 4% larger", [RING, LARGER_RING], [500; 2], 1), 0.45),
    (("ring, a fifth more noise", [RING, NOISIER_RING], [500; 2], 1), 0.75),
];

const ALTERNATIVES: [Case; 6] = [
    ("sorted ring, 15% larger", [SORTED_RING, LARGER_SORTED_RING], [500; 2], 1),
    ("memory 10, half as large again", [MEMORY_10, LARGER_RECORDING], [6000; 2], 1),
    ("annulus, 50 points added on its diameter", [ANNULUS, LINKED_ANNULUS], [1000; 2], 1),
    ("annulus, 25% larger", [ANNULUS, WIDER_ANNULUS], [1000; 2], 1),
    ("cube, 25% larger", [CUBE, WIDER_CUBE], [1000; 2], 1),
    ("one hole against two", [CIRCLE, FIGURE_EIGHT], [1000; 2], 1),
];

pub(super) fn rows(table: &mut Table) -> Result {
    for case in ALTERNATIVES {
        row(table, "power", case, &Default::default(), 100, Target::AtLeast(0.9))?;
    }
    for (case, power) in SLIGHT_ALTERNATIVES {
        row(table, "power", case, &Default::default(), 400, Target::AtLeast(power))?;
    }
    for case in NULLS.into_iter().chain(DEPENDENT_NULLS) {
        // Voids and large subsamples cost the most.
        let is_costly =
            case.3 > 1 || (case.2[0] > 1000 && NULLS.iter().any(|null| null.0 == case.0));
        row(table, "level", case, &Default::default(), if is_costly { 200 } else { 400 }, LEVEL)?;
    }
    let labelled = SubsampleOptions { units: subject_labels(900), ..Default::default() };
    row(
        table,
        "level",
        ("30 labelled subjects", [SUBJECTS; 2], [900; 2], 1),
        &labelled,
        400,
        LEVEL,
    )?;
    for complex in [Complex::Witness, Complex::LazyWitness { nu: 1 }, Complex::Dtm { neighbors: 5 }]
    {
        let case = ("mixture", [MIXTURE; 2], [200, 400], 1);
        let options = SubsampleOptions { complex, ..Default::default() };
        let trials = if complex.has_witnesses() { 200 } else { 1000 };
        row(table, &format!("level with {complex}"), case, &options, trials, LEVEL)?;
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
    let (stream, populations, [first, second], degree) = case;
    let points = if first == second { first.to_string() } else { format!("{first} and {second}") };
    let name = format!("{stream}; N = {points}; degree {degree}");
    if !table.wants(group, &name) {
        return Ok(());
    }
    // Whether the default test rejects, and the paper's on the same subsamples.
    let trial = |seed: Seed| {
        let rng = &mut seed.stream(stream, 0);
        let (a, b) = (populations[0](first, rng)?, populations[1](second, rng)?);
        let options = SubsampleOptions { degree, seed, ..options.clone() };
        let found = match test(&a, &b, &options, &Default::default()) {
            Err(tda_kit::Error::Stats(TooFewUnits { .. })) => return Ok(None),
            found => found?,
        };
        let ([a, b], paper) =
            (found.subsamples, TestOptions { method: Some(Method::Ks), ..Default::default() });
        let papers = group == "level" && test_subsamples(a, b, &paper)?.result.p_value <= 0.05;
        Ok(Some([found.result.p_value <= 0.05, papers]))
    };
    let outcomes = table.outcomes(trials, &trial)?;
    let rejections =
        |test: usize| outcomes.iter().map(move |pair| pair.is_some_and(|pair| pair[test]));
    table.row([group, &name], rejections(0), target);
    if outcomes.contains(&None) {
        table.row(
            ["too few units to test", &name],
            outcomes.iter().map(Option::is_none),
            Target::None,
        );
    }
    if group == "level" {
        table.row(["paper's KS on D²", &name], rejections(1), Target::None);
    }
    Ok(())
}
