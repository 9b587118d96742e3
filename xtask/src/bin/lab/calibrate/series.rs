//! Loops in the sliding windows of noise, and of rhythms.

use std::f64::consts::TAU;

use rand::RngExt;
use rand::rngs::ChaCha8Rng;
use tda_kit::mm::{PointCloud, Series, UnitRule, Window};
use tda_kit::{SubsampleOptions, infer};
use xtask::Result;

use super::populations::normal;
use super::{Table, Target};

type Source = fn(usize, &mut ChaCha8Rng) -> Vec<f64>;

const SELDOM: Target = Target::AtMost(0.1);
const USUALLY: Target = Target::AtLeast(0.9);

/// Each with its number of loops. A resonance forgets its phase in 1 / (1 − r) steps. In 300 steps the slowest
/// can hardly be told from the faintest sine, so those two have no target.
const SOURCES: [(&str, Source, usize, Target); 12] = [
    ("white noise", |n, rng| resonance(n, 0.0, 1.0, rng), 0, SELDOM),
    ("random walk", |n, rng| walk(n, 1.0, rng), 0, SELDOM),
    ("resonance, r = 0.9", |n, rng| resonance(n, 0.9, 9.0, rng), 0, SELDOM),
    ("resonance, r = 0.97", |n, rng| resonance(n, 0.97, 14.0, rng), 0, SELDOM),
    ("resonance, r = 0.99", |n, rng| resonance(n, 0.99, 17.0, rng), 0, SELDOM),
    ("resonance, r = 0.997", |n, rng| resonance(n, 0.997, 25.0, rng), 0, Target::None),
    ("band of ± 25%", |n, rng| band(n, 0.25, rng), 0, SELDOM),
    ("band of ± 8%", |n, rng| band(n, 0.08, rng), 0, SELDOM),
    ("sine, noise of 0.4", |n, rng| rhythm(n, 0.0, 0.4, f64::sin, rng), 1, USUALLY),
    ("sine, noise of 0.9", |n, rng| rhythm(n, 0.0, 0.9, f64::sin, rng), 1, Target::None),
    ("drifting sine", |n, rng| rhythm(n, 0.12, 0.3, f64::sin, rng), 1, USUALLY),
    ("sawtooth", |n, rng| rhythm(n, 0.02, 0.2, |x| x.rem_euclid(TAU) / 3.0, rng), 1, USUALLY),
];

pub(super) fn rows(table: &mut Table) -> Result {
    for (name, source, loops, target) in SOURCES {
        for len in [300, 1500] {
            let group = if loops == 0 { "series, false loops" } else { "series, right count" };
            let case = format!("{name}; N = {len}");
            table.simulate([group, &case], if len > 300 { 60 } else { 200 }, target, &|seed| {
                let values = PointCloud::new(1, source(len, &mut seed.stream(name, 0)))?;
                let series = Series::new(&values, None, None)?;
                let window = Window::spanning(series.period(), None);
                let windows = series.windows(window)?;
                let cloud = windows.to_cloud(&Vec::from_iter(0..len - window.span()))?;
                let units = UnitRule::Overlapping(window.span());
                let options =
                    SubsampleOptions { units, seed, count: Some(10), ..Default::default() };
                let count = infer(&cloud, &options, &Default::default())?.holes.count;
                Ok(if loops == 0 { count > 0 } else { count == loops })
            })?;
        }
    }
    Ok(())
}

/// White noise through two poles of radius `r`.
fn resonance(len: usize, r: f64, period: f64, rng: &mut ChaCha8Rng) -> Vec<f64> {
    let step = |last: &mut [f64; 2], _| {
        *last = [2.0 * r * (TAU / period).cos() * last[0] - r * r * last[1] + normal(rng), last[0]];
        Some(last[0])
    };
    (0..len + 3000).scan([0.0; 2], step).skip(3000).collect()
}

fn walk(len: usize, step: f64, rng: &mut ChaCha8Rng) -> Vec<f64> {
    let mut place = 0.0;
    Vec::from_iter((0..len).map(|_| {
        place += step * normal(rng);
        place
    }))
}

/// A flat spectrum within this share of the frequency of a period of 16.
fn band(len: usize, share: f64, rng: &mut ChaCha8Rng) -> Vec<f64> {
    let mut wave =
        |_| (TAU / 16.0 * (1.0 + rng.random_range(-share..share)), rng.random_range(0.0..TAU));
    let waves = Vec::from_iter((0..300).map(&mut wave));
    (0..len)
        .map(|t| waves.iter().map(|(rate, phase)| (rate * t as f64 + phase).sin()).sum())
        .collect()
}

fn rhythm(
    len: usize,
    drift: f64,
    noise: f64,
    form: fn(f64) -> f64,
    rng: &mut ChaCha8Rng,
) -> Vec<f64> {
    let (rate, phases) = (TAU / rng.random_range(10.0..35.0), walk(len, drift, rng));
    (0..len).map(|t| form(rate * t as f64 + phases[t]) + noise * normal(rng)).collect()
}
