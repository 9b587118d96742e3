//! The lattice-path tests at a nominal 5%: the paper's p-value beside the permutation tests.

use tda_kit::barcode::Barcode;
use tda_kit::complex::Flag;
use tda_kit::lattice::compare;
use tda_kit::mm::{PointCloud, Seed, Shape, Subspace};
use tda_kit::persist::{Engine, Options};
use tda_kit::stats::LatticeStatistic::{BirthsAndDeaths, StepFunctions};
use tda_kit::stats::{PermutationOptions, lattice_test, pooled_lattice_test};
use xtask::Result;

use super::{Table, Target};

const GROUP: &str = "lattice";
const ALPHA: f64 = 0.05;
const LEVEL: Target = Target::AtMost(0.07);

/// Uniform points in a square or a cube.
fn cloud(dim: usize, points: usize, side: f64, seed: Seed, subject: usize) -> Result<PointCloud> {
    let shape = Shape::Box { dim, half_width: side / 2.0 };
    Ok(shape.sample(points, &mut seed.stream("lattice", subject as u64))?)
}

fn loops(engine: &mut Engine, cloud: &PointCloud, rows: &[usize]) -> Result<Barcode> {
    let rips = Flag::rips(Subspace::new(cloud, rows)?, f64::INFINITY)?;
    Ok(engine.barcodes(&rips, &Options::default())?.swap_remove(1))
}

/// The barcodes of independent clouds, one for each of the `sides`.
fn subjects(dim: usize, points: usize, sides: &[f64], seed: Seed) -> Result<Vec<Barcode>> {
    let (mut engine, all) = (Engine::default(), Vec::from_iter(0..points));
    let barcode =
        |(subject, &side)| loops(&mut engine, &cloud(dim, points, side, seed, subject)?, &all);
    sides.iter().enumerate().map(barcode).collect()
}

pub(super) fn rows(table: &mut Table) -> Result {
    for (name, dim, points) in [("square", 2, 200), ("cube", 3, 200), ("square", 2, 1000)] {
        let case = format!("level of the nominal p-value, {name}, {points} points");
        table.simulate(
            [GROUP, &case],
            if points > 200 { 500 } else { 2000 },
            Target::None,
            &|seed| {
                let pair = subjects(dim, points, &[1.0; 2], seed)?;
                Ok(compare(&pair[0], &pair[1]).nominal_p_value <= ALPHA)
            },
        )?;
    }
    groups(table, "level, square, groups of 5 and 5", 2, [5, 5], 1.0)?;
    groups(table, "level, cube, groups of 5 and 5", 3, [5, 5], 1.0)?;
    groups(table, "level, square, groups of 3 and 8", 2, [3, 8], 1.0)?;
    groups(table, "power, square a quarter larger, groups of 5 and 5", 2, [5, 5], 1.25)?;
    pooled(table, "level, square, pooled points", 1.0)?;
    pooled(table, "power, square half as large again, pooled points", 1.5)
}

/// One row for each statistic. The second side's clouds are `scale` times as wide.
fn both_statistics(
    table: &mut Table,
    case: &str,
    scale: f64,
    p_values: &(dyn Fn(Seed) -> Result<[f64; 2]> + Sync),
) -> Result {
    if table.wants(GROUP, case) {
        let outcomes = table.outcomes(if scale == 1.0 { 1000 } else { 200 }, p_values)?;
        let targets = if scale == 1.0 { [LEVEL; 2] } else { [Target::AtLeast(0.8), Target::None] };
        for (at, name) in ["default", "D"].into_iter().enumerate() {
            let rejections = outcomes.iter().map(|p_values| p_values[at] <= ALPHA);
            table.row([GROUP, &format!("{case}, {name}")], rejections, targets[at]);
        }
    }
    Ok(())
}

fn groups(table: &mut Table, case: &str, dim: usize, sizes: [usize; 2], scale: f64) -> Result {
    both_statistics(table, case, scale, &|seed| {
        let barcodes =
            subjects(dim, 200, &[vec![1.0; sizes[0]], vec![scale; sizes[1]]].concat(), seed)?;
        let (a, b) = barcodes.split_at(sizes[0]);
        let options = PermutationOptions { draws: 999, seed, ..PermutationOptions::default() };
        let p_value = |statistic| lattice_test(a, b, statistic, &options).map(|test| test.p_value);
        Ok([p_value(BirthsAndDeaths)?, p_value(StepFunctions)?])
    })
}

fn pooled(table: &mut Table, case: &str, scale: f64) -> Result {
    both_statistics(table, case, scale, &|seed| {
        let (a, b) = (cloud(2, 100, 1.0, seed, 0)?, cloud(2, 100, scale, seed, 1)?);
        let pool = PointCloud::new(2, [a.coords(), b.coords()].concat())?;
        let options = PermutationOptions { draws: 39, seed, ..PermutationOptions::default() };
        let barcode = |engine: &mut Engine, rows: &[usize]| loops(engine, &pool, rows);
        let p_value = |statistic| {
            pooled_lattice_test([100, 100], statistic, &options, Engine::default, barcode)
                .map(|test| test.p_value)
        };
        Ok([p_value(BirthsAndDeaths)?, p_value(StepFunctions)?])
    })
}
