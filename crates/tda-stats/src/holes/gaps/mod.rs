//! Whether a steady bar is a hole or a bridge.
//!
//! A subsample's cycle closes when one last simplex spans the widest gap on it. Round a hole that gap is chance,
//! and the points that the subsample left out fill it, so that the data can be walked across. A bridge spans a gap
//! in the data themselves, which those points leave nearly empty.

use tda_barcode::Bar;
use tda_mm::{DistanceRows, MetricSpace};

use super::Rules;
use super::scene::Scene;
use super::survey::{Kind, Tally};
use crate::{Result, order};

/// How many of some points lie in the gap that a simplex spans: nearer to each of its vertices than its longest edge.
#[derive(Clone, Copy, Default)]
pub(super) struct Gap {
    /// It is infinite if a series steps straight across, as one with a sharp edge or a whole period does.
    pub(super) found: f64,
    /// How many lie in a simplex as large that leads away from either end of that edge, the fewer first.
    pub(super) usual: [f64; 2],
}

impl Gap {
    /// How much fuller it is than a hole's need be, in Anscombe's square roots, where each count has a spread of 1/2.
    pub(super) fn surplus(self, rules: &Rules) -> f64 {
        let [found, first, second] =
            [self.found, self.usual[0], self.usual[1]].map(|count| count + 0.375);
        // A harmonic mean follows the sparser side.
        found.sqrt() - (rules.fill * 2.0 * first * second / (first + second)).sqrt()
    }
}

impl Kind {
    /// What one of so many `bars` among `size` points is, from its gap's `surplus` and its death over its birth.
    pub(super) fn of(
        surplus: f64,
        ratio: f64,
        bars: usize,
        (degree, size): (usize, usize),
        rules: &Rules,
    ) -> Self {
        // The emptiest of many chance gaps is emptier, and a gap matters less the narrower it is beside its hole.
        let surplus = surplus + (bars as f64).ln() / 4.0;
        let length = degree as f64 * (ratio / rules.noise_ratio(degree, size)).ln();
        if surplus + length > rules.margin {
            Self::Hole
        } else if surplus + length.max(0.0) < -rules.margin
            && ratio < rules.sure_ratio(degree, size)
        {
            Self::Bridge
        } else {
            Self::Unsure
        }
    }
}

/// Points with which to measure gaps.
pub(super) struct Probes<'a> {
    space: &'a dyn MetricSpace,
    is_path: bool,
    points: &'a [usize],
    rows: DistanceRows<'a>,
}

impl<'a> Probes<'a> {
    pub(super) fn new(scene: &Scene<'a>, points: &'a [usize]) -> Result<Self> {
        let Scene { space, is_path, .. } = *scene;
        Ok(Self { space, is_path, points, rows: DistanceRows::new(space, points)? })
    }

    pub(super) fn gap(&self, simplex: &[usize]) -> Gap {
        let distance = |a: usize, b: usize| self.space.distance(a, b);
        let edges =
            (1..simplex.len()).flat_map(|at| simplex[..at].iter().map(move |&a| (a, simplex[at])));
        let Some((a, b)) = edges.max_by(|x, y| distance(x.0, x.1).total_cmp(&distance(y.0, y.1)))
        else {
            return Gap::default();
        };
        let (width, mut row) = (distance(a, b), vec![0.0; self.points.len()]);
        let steps_across = |from: usize, to| {
            from + 1 < self.space.len()
                && distance(from, from + 1) >= width
                && distance(from + 1, to) < width
        };
        if self.is_path && (steps_across(a, b) || steps_across(b, a)) {
            return Gap { found: f64::INFINITY, ..Gap::default() };
        }
        let balls = [a, b].map(|end| {
            self.rows.fill(end, &mut row);
            let near = row.iter().zip(self.points).filter(|&(&away, _)| 0.0 < away && away < width);
            Vec::from_iter(near.map(|(&away, &point)| (point, away)))
        });
        let is_inside =
            |point: usize| simplex.iter().all(|&vertex| distance(point, vertex) < width);
        let found = balls[0].iter().filter(|entry| is_inside(entry.0)).count() as f64;
        let usual = |ball: &[(usize, f64)], other: usize| {
            // Each new vertex is the point inside that is farthest from those so far, and out of the gap.
            let reach = |&(point, away): &(usize, f64)| {
                (point, if distance(point, other) < width { 0.0 } else { away })
            };
            let mut inside: Vec<_> = ball.iter().map(reach).collect();
            for _ in 1..simplex.len() {
                let Some(&(vertex, _)) = inside.iter().max_by(|x, y| x.1.total_cmp(&y.1)) else {
                    break;
                };
                inside.retain_mut(|(point, nearest)| {
                    let away = distance(*point, vertex);
                    *nearest = nearest.min(away);
                    *point != vertex && away < width
                });
            }
            inside.len() as f64
        };
        let (first, second) = (usual(&balls[0], b), usual(&balls[1], a));
        Gap { found, usual: [first.min(second), first.max(second)] }
    }
}

/// Judges the steady bars from their gaps in each of some subsamples of this `size`.
///
/// One gap holds too few points to tell, so they are averaged. Bars are told apart by the order of their gaps' sizes.
pub(super) fn tally(
    mut rows: Vec<Vec<(Bar, Gap)>>,
    scene: &Scene,
    (degree, size): (usize, usize),
    rules: &Rules,
) -> Tally {
    let extent = |entry: &(Bar, Gap)| entry.1.usual[0] + entry.1.usual[1];
    rows.iter_mut().for_each(|row| row.sort_by(|a, b| extent(b).total_cmp(&extent(a))));
    let bars = rows.first().map_or(0, Vec::len);
    let kind = |place: usize| {
        // Now and then an edge ends in a much denser part, so the outer quarters are left out.
        let all = order::sorted(rows.iter().map(|row| row[place].1.surplus(rules)));
        let middle = &all[all.len() / 4..all.len() - all.len() / 4];
        let ratio = order::median(rows.iter().map(|row| scene.ratio(row[place].0)));
        Kind::of(
            middle.iter().sum::<f64>() / middle.len() as f64,
            ratio,
            bars,
            (degree, size),
            rules,
        )
    };
    let kinds: Vec<Kind> = (0..bars).map(kind).collect();
    Tally::new(
        &kinds,
        &Vec::from_iter(rows.iter().map(|row| row.iter().map(|entry| entry.0).collect())),
    )
}

#[cfg(test)]
mod tests;
