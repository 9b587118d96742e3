//! Witness and weighted filtrations, the cells behind bars, and the searches that prepare data.

use std::fs::File;
use std::io::BufReader;

use tda_kit::complex::Flag;
use tda_kit::io::{Data, read};
use tda_kit::mm::{self, MetricSpace, PointCloud, Seed, Shape};
use tda_kit::persist::{Cycle, Options, Pair, barcodes, cycles, pairs};
use xtask::Result;

use super::{Race, Row};

const NONE: f64 = f64::INFINITY;

/// Races one function of `benches/peers/complexes.py`, which takes a cloud and a number.
fn row<T: Send>(
    race: &mut Race,
    (group, name): (&str, &str),
    (function, cloud, number): (&str, &PointCloud, f64),
    ours: impl FnMut() -> Result<T> + Send,
    answer: impl FnOnce(&T) -> Vec<f64>,
) -> Result {
    if !race.wants(group, name) {
        return Ok(());
    }
    let path = race.save("complexes", &[cloud.len(), cloud.dim()], cloud.coords())?;
    let peers = ["complexes", function, &path, &number.to_string()];
    race.row(&Row { group, name, peers: &peers, items: 1 }, ours, answer)
}

fn sample(shape: Shape, count: usize) -> Result<PointCloud> {
    Ok(shape.sample(count, &mut Seed(3).stream("race", 0))?)
}

fn cube(dim: usize, count: usize) -> Result<PointCloud> {
    sample(Shape::Box { dim, half_width: 0.5 }, count)
}

pub(super) fn rows(race: &mut Race) -> Result {
    filtrations(race)?;
    cells(race)?;
    searches(race)
}

fn filtrations(race: &mut Race) -> Result {
    let options = &Options::default();
    let mut witnessed = vec![("torus, 300 landmarks of 5,000", sample(Shape::TORUS, 5000)?, 300)];
    if let Some(path) = race.data("natural_images/nk15c30Dct.csv")
        && let Data::Points(cloud) =
            read(BufReader::new(File::open(&path)?), &path, &Default::default())?.data
    {
        witnessed.push(("natural images, 100 landmarks", cloud, 100));
    }
    for (name, cloud, count) in &witnessed {
        let landmarks = Vec::from_iter(0..*count);
        let ours = || Ok(barcodes(&Flag::lazy_witness(cloud, &landmarks, 1, NONE)?, options)?);
        row(race, ("witness", name), ("witness", cloud, *count as f64), ours, |b| {
            Race::summary(b)
        })?;
    }
    let torus = sample(Shape::TORUS, 800)?;
    let ours = || Ok(barcodes(&Flag::dtm_rips(&torus, 10, NONE)?, options)?);
    row(race, ("weighted", "torus, 800, k = 10"), ("dtm", &torus, 10.0), ours, |b| Race::summary(b))
}

fn total_length<'a, C: 'a>(pairs: impl Iterator<Item = &'a Pair<C>>) -> Vec<f64> {
    vec![pairs.map(|pair| pair.bar.length()).sum()]
}

/// No peer finds short cycles. Those rows stand beside Ripser's cocycles.
fn cells(race: &mut Race) -> Result {
    let options = &Options::default();
    for (name, shape, count, degree) in [
        ("torus, 1,500, H1", Shape::TORUS, 1500, 1),
        ("annulus, 1,000, H1", Shape::ANNULUS, 1000, 1),
        ("sphere, 120, H2", Shape::SPHERE, 120, 2),
    ] {
        let cloud = sample(shape, count)?;
        let (rips, input) =
            (Flag::rips(&cloud, NONE)?, |function| (function, &cloud, degree as f64));
        let ours = || Ok(pairs(&rips, degree, options)?);
        row(race, ("pairs", name), input("pairs"), ours, |found| total_length(found.iter()))?;
        let ours = || Ok(cycles(&rips, degree, usize::MAX, options)?);
        let answer = |found: &Vec<Cycle<_>>| total_length(found.iter().map(|cycle| &cycle.pair));
        row(race, ("cycles", name), input("cocycles"), ours, answer)?;
    }
    Ok(())
}

fn searches(race: &mut Race) -> Result {
    let sum = |values: &[f64]| vec![values.iter().filter(|x| x.is_finite()).sum()];
    for (name, dim, count, radius) in [
        ("100,000 in 2D", 2, 100_000, 0.008),
        ("15,000 in 8D", 8, 15_000, 0.45),
        ("2,000 in 100D", 100, 2000, 3.5),
        ("2,000 in 784D", 784, 2000, 10.8),
    ] {
        let cloud = &cube(dim, count)?;
        let ours = || {
            let mut pairs = Vec::new();
            cloud.pairs_within(radius, &mut |i, j, _| pairs.push([i, j]));
            Ok(pairs)
        };
        let label = ("search", &*format!("close pairs, {name}"));
        row(race, label, ("close_pairs", cloud, radius), ours, |pairs| vec![pairs.len() as f64])?;

        let ours = || Ok(mm::distance_to_measure(cloud, 15)?);
        let label = ("search", &*format!("15 nearest, {name}"));
        row(race, label, ("nearest", cloud, 15.0), ours, |values| sum(values))?;

        let ours = || Ok(mm::farthest_points(cloud, 500, 0)?.indices);
        let answer = |indices: &Vec<usize>| indices.iter().map(|&index| index as f64).collect();
        row(
            race,
            ("search", &format!("500 farthest, {name}")),
            ("farthest", cloud, 500.0),
            ours,
            answer,
        )?;

        let half = |start| cloud.select(&Vec::from_iter((start..count).step_by(2)));
        let (even, odd) = (half(0)?, half(1)?);
        let ours = || Ok(mm::hausdorff(&even, &odd)?);
        row(
            race,
            ("search", &format!("Hausdorff, {name}")),
            ("hausdorff", cloud, 0.0),
            ours,
            |&x| vec![x],
        )?;
    }
    let torus = &sample(Shape::TORUS, 1000)?;
    let ours = || Ok(mm::geodesic_distances(&mm::neighbor_graph(torus, 10)?, NONE)?);
    row(race, ("search", "geodesics, torus, 1,000"), ("geodesics", torus, 10.0), ours, |matrix| {
        sum(matrix.lower())
    })
}
