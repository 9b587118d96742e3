//! The law of the Kolmogorov–Smirnov distance: the exact path count, and its limit.
//!
//! Let P(u, v) be the share of the paths from (0, 0) to (u, v) that have left the band. It is 1
//! outside the band, the axes included, and (u·P(u−1, v) + v·P(u, v−1))/(u + v) inside. Nothing is
//! subtracted, so a tiny P keeps its precision. The sweep goes by diagonals u + v = s: their cells
//! are independent, so the loop vectorises, and a run of ties is a stretch of unchecked diagonals.

use std::f64::consts::{PI, TAU};
use std::ops::Range;

use crate::KsDistance;

const fn power_of_two(exponent: i64) -> f64 {
    f64::from_bits(((1023 + exponent) as u64) << 52)
}

/// Shares are scaled so that 1 is `ALL`, and 0 is `NONE`, which underflows when scaled back.
/// Means of these never become subnormal, which is slow on many processors.
const ALL: f64 = power_of_two(450);
const NONE: f64 = power_of_two(-700);
/// Anything whose logarithm is below this rounds to zero.
const LOG_UNDERFLOW: f64 = -746.0;

/// The share of paths that are at least `distance` from the diagonal after one of the numbers of
/// steps in `checks`, which increase up to q₁ + q₂.
pub(crate) fn exact(distance: &KsDistance, checks: &mut dyn Iterator<Item = usize>) -> f64 {
    let [a, b] = distance.sizes();
    let (long, short, limit) = (a.max(b), a.min(b), distance.numerator());
    if limit == 0 {
        return 1.0;
    }
    if log_upper_bound(long as f64, short as f64, limit as f64) < LOG_UNDERFLOW {
        return 0.0;
    }
    let mut diagonal = Diagonal::origin(long, short);
    for steps in checks {
        let band = diagonal.band(steps, limit);
        if band.is_empty() {
            return 1.0;
        }
        diagonal.advance(steps, band);
    }
    (diagonal.shares[0] / ALL).min(1.0)
}

/// Serfling's inequality for sampling without replacement, summed over the diagonals.
fn log_upper_bound(long: f64, short: f64, limit: f64) -> f64 {
    let total = long + short;
    (2.0 * total).ln() - 2.0 * limit * limit / (total * short * (long + 1.0))
}

/// P along one diagonal. Cell k is the point with k values of the shorter sample still to come.
struct Diagonal {
    long: usize,
    short: usize,
    steps: usize,
    shares: Vec<f64>,
    /// Every other cell of the diagonal holds `ALL`.
    live: Range<usize>,
}

impl Diagonal {
    fn origin(long: usize, short: usize) -> Self {
        let mut shares = vec![ALL; short + 2];
        shares[short] = NONE;
        Self { long, short, steps: 0, shares, live: short..short + 1 }
    }

    /// The cells of a diagonal that lie in the rectangle.
    fn cells(&self, steps: usize) -> Range<usize> {
        self.short.saturating_sub(steps)..self.short.min(self.long + self.short - steps) + 1
    }

    /// The cells of a diagonal with |u·q₂ − v·q₁| below `limit`.
    fn band(&self, steps: usize, limit: u64) -> Range<usize> {
        let total = (self.long + self.short) as u64;
        let center = (total - steps as u64) * self.short as u64;
        let start = center.checked_sub(limit).map_or(0, |low| low / total + 1);
        overlap(start as usize..(center + limit).div_ceil(total) as usize, self.cells(steps))
    }

    /// Moves on to diagonal `steps`, where the paths outside `band` count as having left.
    fn advance(&mut self, steps: usize, band: Range<usize>) {
        // Stepping through a run of ties widens the live cells by one each time. A leap costs each
        // cell a sum of some 40√run terms, each as slow as ten cells of a step.
        let run = steps - self.steps;
        if run > 16 && run * (run + band.len()) > 10 * band.len() * run.min(40 * run.isqrt()) {
            let shares: Vec<f64> = band.clone().map(|cell| self.leap(steps, cell)).collect();
            self.shares[self.live.clone()].fill(ALL);
            self.shares[band.clone()].copy_from_slice(&shares);
            (self.steps, self.live) = (steps, band);
            return;
        }
        (0..run).for_each(|_| self.step());
        let kept = overlap(band, self.live.clone());
        self.shares[self.live.start..kept.start].fill(ALL);
        self.shares[kept.end..self.live.end].fill(ALL);
        self.live = kept;
    }

    fn step(&mut self) {
        self.steps += 1;
        let reached = self.live.start.saturating_sub(1)..self.live.end;
        self.live = overlap(reached, self.cells(self.steps));
        let (steps, first_v) = (self.steps as f64, (self.short - self.live.start) as f64);
        let scale = steps.recip();
        let row = &mut self.shares[self.live.start..self.live.end + 1];
        for k in 0..row.len() - 1 {
            let v = first_v - f64::from(k as i32);
            row[k] = ((steps - v) * row[k] + v * row[k + 1]) * scale;
        }
    }

    /// P at a cell of the later diagonal `steps`: the mean of this diagonal under the
    /// hypergeometric law of the place where a path to that cell crosses it.
    fn leap(&self, steps: usize, cell: usize) -> f64 {
        let (before, v) = (self.steps, self.short - cell);
        let u = steps - v;
        let (least, most) = (before.saturating_sub(u), before.min(v));
        let mode = ((before + 1) * (v + 1) / (steps + 2)).clamp(least, most);
        // The chance of crossing at height j + 1, over that at j.
        let ratio =
            |j: usize| ((v - j) * (before - j)) as f64 / ((j + 1) * (u + j + 1 - before)) as f64;
        let (mut total, mut sum) = (ALL, ALL * self.shares[self.short - mode]);
        let mut add = |j: usize, weight: f64| {
            total += weight;
            sum += weight * self.shares[self.short - j];
            Some(weight).filter(|&weight| weight > NONE)
        };
        (mode..most).try_fold(ALL, |weight, j| add(j + 1, weight * ratio(j)));
        (least..mode).try_rfold(ALL, |weight, j| add(j, weight / ratio(j)));
        sum / total
    }
}

/// The part of `range` within `bounds`. It lies within them even if it is empty.
fn overlap(range: Range<usize>, bounds: Range<usize>) -> Range<usize> {
    let start = range.start.clamp(bounds.start, bounds.end);
    start..range.end.clamp(start, bounds.end)
}

/// The chance that a Brownian bridge reaches ±`z`, for positive `z`.
pub(crate) fn limit(z: f64) -> f64 {
    // Six terms of either series reach full precision on its side of 1.
    let terms = (1..=6).rev().map(f64::from);
    if z < 1.0 {
        let theta: f64 = terms.map(|j| (-((2.0 * j - 1.0) * PI / z).powi(2) / 8.0).exp()).sum();
        1.0 - TAU.sqrt() / z * theta
    } else {
        2.0 * terms.fold(0.0, |tail, j| (-2.0 * (j * z).powi(2)).exp() - tail)
    }
}
