//! The minimax estimator's error and rate, and the coverage of the bands round functions.

use std::f64::consts::TAU;

use rand::RngExt;
use rand_distr::StandardNormal;
use tda_kit::barcode::bottleneck;
use tda_kit::mm::{PointCloud, Seed};
use tda_kit::morse::manifold::{Disk, Flat, Manifold, Sphere};
use tda_kit::morse::{
    Confidence, DensityFunction, DensityOptions, LeastFavorable, Minimax, Options,
    RegressionOptions, density, regress,
};
use xtask::Result;

use super::{Table, Target};

const SIGMA: f64 = 0.3;

/// Takes two uniform numbers to a uniform point.
type Chart = fn(f64, f64) -> Vec<f64>;

const ON_CIRCLE: Chart = |u, _| vec![(TAU * u).cos(), (TAU * u).sin()];
const ON_SPHERE: Chart = |u, v| {
    let radius = 2.0 * (u * (1.0 - u)).sqrt();
    vec![radius * (TAU * v).cos(), radius * (TAU * v).sin(), 1.0 - 2.0 * u]
};

pub(super) fn rows(table: &mut Table) -> Result {
    let (circle, sphere) = (Sphere::new(1)?, Sphere::new(2)?);
    coverage(table, "circle", &circle, ON_CIRCLE)?;
    coverage(table, "sphere", &sphere, ON_SPHERE)?;
    coverage(table, "torus", &Flat::torus(&[1.0, 1.0])?, |u, v| vec![u, v])?;
    coverage(table, "disk", &Disk::new(1.0)?, |u, v| {
        ON_CIRCLE(v, 0.0).iter().map(|x| x * u.sqrt()).collect()
    })?;
    density_coverage(table)?;
    errors(table, "circle", &circle, ON_CIRCLE)?;
    errors(table, "sphere", &sphere, ON_SPHERE)
}

/// Points whose first chart coordinate is raised to the power `skew`.
fn design(chart: Chart, count: usize, skew: i32, seed: Seed) -> Result<PointCloud> {
    let mut rng = seed.stream("design", 0);
    Ok(PointCloud::from_rows(
        (0..count).map(|_| chart(rng.random::<f64>().powi(skew), rng.random())),
    )?)
}

fn normals(seed: Seed) -> impl Iterator<Item = f64> {
    seed.stream("noise", 0).sample_iter(StandardNormal)
}

fn noisy(values: Vec<f64>, seed: Seed) -> Vec<f64> {
    values.into_iter().zip(normals(seed)).map(|(value, noise)| value + SIGMA * noise).collect()
}

fn sup_distance(f: &[f64], g: &[f64]) -> f64 {
    f.iter().zip(g).map(|(x, y)| (x - y).abs()).fold(0.0, f64::max)
}

/// The truth is a least favourable function, and σ is estimated.
fn coverage(table: &mut Table, name: &str, manifold: &dyn Manifold, chart: Chart) -> Result {
    for (spread, skew, count, smoothness) in [
        ("uniform", 1, 20, 1.0),
        ("uniform", 1, 1000, 1.0),
        ("skewed", 3, 1000, 1.0),
        ("uniform", 1, 1000, 0.5),
    ] {
        let options = RegressionOptions { smoothness, ..RegressionOptions::new(1.0) };
        let minimax = Minimax::new(manifold, count, SIGMA, &options)?;
        let probes = manifold.net(4000)?.centers;
        let case = format!("{name}, {count} {spread} points, β = {smoothness}");
        table.simulate(["regression band", &case], 500, Target::AtLeast(0.95), &|seed| {
            let f =
                LeastFavorable::new(manifold, &minimax, &options, &mut seed.stream("signs", 0))?;
            let points = design(chart, count, skew, seed)?;
            let fit = regress(manifold, &points, &noisy(f.values(&points)?, seed), &options)?;
            let probes = PointCloud::from_rows(probes.points().chain(f.centers.points()))?;
            Ok(sup_distance(&fit.predict(manifold, &probes)?, &f.values(&probes)?) <= fit.band)
        })?;
    }
    Ok(())
}

/// The truth is the distance to a net as fine as the kernel, σ is known and δ is 0.25.
fn errors(table: &Table, name: &str, manifold: &dyn Manifold, chart: Chart) -> Result {
    if !table.wants("regression error", name) {
        return Ok(());
    }
    let options =
        RegressionOptions { sigma: Some(SIGMA), slack: 0.25, ..RegressionOptions::new(1.0) };
    let (dim, mut curve) = (manifold.dim() as f64, Vec::new());
    for (count, trials) in [(1000, 200), (10_000, 100), (100_000, 30)] {
        let minimax = Minimax::new(manifold, count, SIGMA, &options)?;
        let pits = manifold
            .net((manifold.covering_constant() / (2.0 * minimax.bandwidth).powf(dim)) as usize)?
            .centers;
        let search = manifold.search(&pits)?;
        let f = |points: &PointCloud| {
            points.points().map(|p| search.k_nearest(p, 1)[0].distance).collect::<Vec<_>>()
        };
        let probes = manifold.net(20_000.max(4 * minimax.center_count))?;
        let truth = f(&probes.centers);
        let barcodes =
            probes.nerve.ok_or("no nerve")?.persistence(&truth, &Options::default())?.barcodes();
        let outcomes = table.outcomes(trials, &|seed| {
            let points = design(chart, count, 1, seed)?;
            let fit = regress(manifold, &points, &noisy(f(&points), seed), &options)?;
            let error = sup_distance(&fit.predict(manifold, &probes.centers)?, &truth);
            let found = fit.diagram.ok_or("no diagram")?.barcodes();
            let distance =
                barcodes.iter().zip(&found).map(|(a, b)| bottleneck(a, b)).fold(0.0, f64::max);
            Ok([error, distance, fit.band].map(|x| x / minimax.error))
        })?;
        let trials = outcomes.len();
        let [error, distance, band] =
            [0, 1, 2].map(|i| outcomes.iter().map(|x| x[i]).sum::<f64>() / trials as f64);
        show(&format!("{name}, {count} points: sup error / C₀ψₙ"), trials, error, [0.8, 1.15])?;
        show(
            &format!("{name}, {count} points: bottleneck error / C₀ψₙ"),
            trials,
            distance,
            [0.0, 1.0],
        )?;
        show(&format!("{name}, {count} points: band / C₀ψₙ"), trials, band, [1.0, 2.5])?;
        curve.push([((count as f64).ln() / count as f64).ln(), (error * minimax.error).ln()]);
    }
    let (slope, exponent) =
        ((curve[2][1] - curve[0][1]) / (curve[2][0] - curve[0][0]), 1.0 / (2.0 + dim));
    show(
        &format!("{name}: exponent of ln n / n"),
        table.trials(30),
        slope,
        [exponent - 0.03, exponent + 0.03],
    )
}

fn show(case: &str, trials: usize, value: f64, [low, high]: [f64; 2]) -> Result {
    println!("| regression error | {case} | {trials} | {value:.3} | {low:.2} to {high:.2} |");
    if (low..=high).contains(&value) { Ok(()) } else { Err(format!("{case} is {value}").into()) }
}

/// The population is normal in the plane, and its function is taken from 400,000 points.
fn density_coverage(table: &mut Table) -> Result {
    let sample = |count: usize, seed| PointCloud::new(2, normals(seed).take(2 * count).collect());
    let options = DensityOptions {
        resolution: Some(15),
        bounds: Some(vec![[-3.0, 3.0]; 2]),
        ..DensityOptions::default()
    };
    for (name, function) in [
        ("kernel of width 0.4", DensityFunction::Kernel { bandwidth: 0.4 }),
        ("distance to measure of mass 0.1", DensityFunction::DistanceToMeasure { mass: 0.1 }),
    ] {
        if !table.wants("density band", name) {
            continue;
        }
        let confidence = Confidence::new(0.5)?;
        let once = DensityOptions { draws: 1, confidence, ..options.clone() };
        let truth = density(&sample(400_000, Seed(u64::MAX))?, function, &once)?.grid;
        for count in [100, 1000] {
            let outcomes = table.outcomes(1000, &|seed| {
                let found = density(
                    &sample(count, seed)?,
                    function,
                    &DensityOptions { seed, ..options.clone() },
                )?;
                Ok(sup_distance(found.grid.values(), truth.values()) <= found.band)
            })?;
            table.row(
                ["density band", &format!("{name}, {count} points")],
                outcomes,
                Target::AtLeast(0.92),
            );
        }
    }
    Ok(())
}
