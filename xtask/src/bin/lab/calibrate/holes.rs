//! How often the default count of holes is right.

use tda_kit::{SubsampleOptions, infer};
use xtask::Result;

use super::populations::*;
use super::{Table, Target};

/// A name, the population, its number of points, the degree, and the number of trials or of holes.
type Case = (&'static str, Population, usize, usize, usize);

const HOLE_FREE: [Case; 17] = [
    ("square", SQUARE, 30, 1, 1000),
    ("square", SQUARE, 100, 1, 1000),
    ("Gaussian", GAUSSIAN, 100, 1, 1000),
    ("heavy tails", HEAVY_TAILS, 100, 1, 1000),
    ("clusters", CLUSTERS, 100, 1, 1000),
    ("grid", GRID, 100, 1, 1000),
    ("repeats", REPEATS, 100, 1, 1000),
    ("arc", ARC, 100, 1, 1000),
    ("Gaussian", GAUSSIAN, 100, 0, 1000),
    ("cube", CUBE, 100, 2, 1000),
    ("cube", CUBE, 1000, 1, 100),
    ("sphere", SPHERE, 1000, 1, 100),
    ("heavy tails", HEAVY_TAILS, 1000, 1, 100),
    ("clusters", CLUSTERS, 1000, 1, 200),
    ("grid", GRID, 1000, 1, 100),
    ("repeats", REPEATS, 1000, 1, 100),
    ("Gaussian in 30 dimensions", GAUSSIAN_30, 200, 1, 100),
];

const SHAPES: [Case; 11] = [
    ("circle", CIRCLE, 50, 1, 1),
    ("noisy circle", NOISY_CIRCLE, 200, 1, 1),
    ("figure eight", FIGURE_EIGHT, 200, 1, 2),
    ("circles of radii 50 and 500", UNEQUAL_CIRCLES, 300, 1, 2),
    ("four circles", FOUR_CIRCLES, 500, 1, 4),
    ("four circles", FOUR_CIRCLES, 500, 0, 3),
    ("annulus with 10% outliers", ANNULUS_WITH_OUTLIERS, 1000, 1, 1),
    ("two circles", TWO_CIRCLES, 1000, 1, 2),
    ("torus", TORUS, 5000, 1, 2),
    ("Klein bottle", KLEIN_BOTTLE, 2000, 1, 2),
    ("sphere", SPHERE, 200, 2, 1),
];

pub(super) fn rows(table: &mut Table) -> Result {
    for case in SHAPES {
        let holes = case.4;
        row(table, "right count", case, 40, Target::AtLeast(0.9), &|count| count == holes)?;
    }
    for case in HOLE_FREE {
        row(table, "false holes", case, case.4, Target::AtMost(0.05), &|count| count > 0)?;
    }
    Ok(())
}

fn row(
    table: &mut Table,
    group: &str,
    (name, population, points, degree, _): Case,
    trials: usize,
    target: Target,
    is_hit: &(dyn Fn(usize) -> bool + Sync),
) -> Result {
    table.simulate(
        [group, &format!("{name}; N = {points}; degree {degree}")],
        trials,
        target,
        &|seed| {
            let cloud = population(points, &mut seed.stream(name, 0))?;
            let options = SubsampleOptions { degree, seed, ..Default::default() };
            Ok(is_hit(infer(&cloud, &options, &Default::default())?.holes.count))
        },
    )
}
