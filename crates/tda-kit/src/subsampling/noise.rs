//! Whether the loops of a series' windows are more than noise of its spectrum makes.

use std::f64::consts::TAU;

use rayon::prelude::*;
use tda_barcode::Bar;
use tda_base::Progress;
use tda_base::draw::distinct;
use tda_base::eigen::dot;
use tda_mm::{MetricSpace, PointCloud, Seed, Surrogates};
use tda_persist::Engine;

use crate::{Complex, Result};

const SURROGATES: usize = 399;
/// The windows in each barcode.
const POINTS: usize = 400;
/// Frequencies are counted in quarters of a cycle in the whole recording, and a peak is compared with so many
/// on either side.
const QUARTERS: usize = 4;
const BESIDE: usize = 16;

/// The p-value of the hypothesis that `windows` are those of Gaussian noise, with Bonferroni's correction for the
/// three scores. It is a property of the series, so it takes no seed.
pub(super) fn p_value(windows: &dyn MetricSpace, progress: &Progress) -> Result<f64> {
    let surrogates = Surrogates::of(windows)?;
    let (recording, len) = (surrogates.recording(), surrogates.recording().len());
    let rows = distinct(len, len.min(POINTS), &mut Seed(0).stream("windows", 0));
    let band = strongest_band(recording);
    let scores = |engine: &mut Engine, cloud: &PointCloud| -> Result<_> {
        Ok([deepest_loops(engine, cloud, &rows)?, emptiness(cloud), purity(cloud, &band)])
    };
    let observed = scores(&mut Engine::default(), recording)?;
    let task = progress.task("series of noise", SURROGATES);
    let draw = |engine: &mut Engine, number: usize| {
        task.advance(1).map_err(tda_stats::Error::from)?;
        scores(engine, &surrogates.draw(&mut Seed(0).stream("surrogate", number as u64))?)
    };
    let drawn = (0..SURROGATES).into_par_iter().map_init(Engine::default, draw);
    let drawn: Vec<_> = drawn.collect::<Result<_>>()?;
    let lower = |at: usize| drawn.iter().filter(|one| one[at] < observed[at]).count();
    let rank = 1 + SURROGATES - (0..observed.len()).map(lower).max().unwrap_or(0);
    Ok(((observed.len() * rank) as f64 / (1 + SURROGATES) as f64).min(1.0))
}

/// The two deepest loops, which see any shape. A length is weighed by its share of the death, since in the thin outskirts of noise
/// bars are long but born late.
fn deepest_loops(engine: &mut Engine, cloud: &PointCloud, rows: &[usize]) -> Result<f64> {
    let barcodes = Complex::Rips.barcodes_with(
        engine,
        cloud,
        Some(rows),
        f64::INFINITY,
        &Default::default(),
    )?;
    let depth = |bar: &Bar| bar.length() * (bar.length() / bar.death());
    let mut depths = Vec::from_iter(barcodes[1].bars().iter().map(depth));
    depths.sort_by(|a, b| b.total_cmp(a));
    Ok(depths.iter().take(2).sum::<f64>() / dot(cloud.coords(), cloud.coords()).sqrt())
}

/// How far the first plane keeps from its centre. It sees a ring of uneven width best.
fn emptiness(cloud: &PointCloud) -> f64 {
    let squares = || cloud.points().map(|point| point.iter().take(2).map(|x| x * x).sum::<f64>());
    -squares().map(f64::recip).sum::<f64>() * squares().sum::<f64>()
}

/// The share of a band's power at its peak. It sees a steady rhythm under heavy noise best.
fn purity(cloud: &PointCloud, band: &[Wave]) -> f64 {
    let axis = first_axis(cloud);
    let powers = Vec::from_iter(band.iter().map(|wave| wave.power(&axis)));
    powers.iter().copied().fold(0.0, f64::max) / powers.iter().sum::<f64>()
}

fn strongest_band(cloud: &PointCloud) -> Vec<Wave> {
    let (axis, wave) = (first_axis(cloud), |quarters| Wave::new(quarters, cloud.len()));
    let powers = (0..QUARTERS * cloud.len() / 2)
        .into_par_iter()
        .map(|at| (wave(at).power(&axis).to_bits(), at));
    let peak = powers.max().map_or(0, |peak| peak.1);
    (peak.saturating_sub(BESIDE)..=peak + BESIDE).map(wave).collect()
}

fn first_axis(cloud: &PointCloud) -> Vec<f64> {
    cloud.points().map(|point| point[0]).collect()
}

/// The sines and cosines of one frequency.
struct Wave {
    sines: Vec<f64>,
    cosines: Vec<f64>,
}

impl Wave {
    fn new(quarters: usize, len: usize) -> Self {
        let rate = TAU * quarters as f64 / (QUARTERS * len) as f64;
        let (sines, cosines) = (0..len).map(|step| (rate * step as f64).sin_cos()).unzip();
        Self { sines, cosines }
    }

    fn power(&self, values: &[f64]) -> f64 {
        dot(&self.sines, values).powi(2) + dot(&self.cosines, values).powi(2)
    }
}
