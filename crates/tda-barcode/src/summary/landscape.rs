//! Persistence landscapes as exact piecewise linear functions.

use tda_base::require;

use super::{ScaleGrid, bounded};
use crate::float::{interpolate, norm, power, root};
use crate::{Barcode, Result};

/// The corners (t, value) of a function that is linear between them and zero outside, by t.
type Level = Vec<(f64, f64)>;

/// Bubenik's persistence landscape, or a mean of several, held exactly by its corners.
///
/// Level k at t is the k-th largest of max(0, min(t − birth, death − t)). Levels are indexed from
/// 0. Infinite bars are [cut or left out](crate#infinite-bars).
///
/// ```
/// use tda_barcode::{Barcode, Landscape};
///
/// let landscape = Landscape::new(&Barcode::from_pairs(1, [(0.0, 4.0), (2.0, 6.0)])?, usize::MAX);
/// assert_eq!(landscape.levels()[1], [(2.0, 0.0), (3.0, 1.0), (4.0, 0.0)]);
/// assert_eq!(landscape.value(0, 1.5), 1.5);
/// assert_eq!(landscape.norm(f64::INFINITY)?, 2.0);
/// assert_eq!(Landscape::mean(&[landscape, Landscape::default()]).value(1, 3.0), 0.5);
/// # Ok::<(), tda_barcode::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Landscape {
    levels: Vec<Level>,
}

impl Landscape {
    /// The first `levels` levels; `usize::MAX` gives all. After one sort each takes linear time, and
    /// n bars can have n levels with n² corners in all.
    pub fn new(barcode: &Barcode, levels: usize) -> Self {
        let mut bars = by_birth(barcode);
        Self { levels: (0..levels).map_while(|_| peel(&mut bars)).collect() }
    }

    /// The corners (t, value) of each level that is not zero, in increasing t.
    pub fn levels(&self) -> &[Vec<(f64, f64)>] {
        &self.levels
    }

    /// The value of `level` at `t`.
    pub fn value(&self, level: usize, t: f64) -> f64 {
        let corners = self.level(level);
        value_before(corners, corners.partition_point(|corner| corner.0 < t), t)
    }

    /// The values of `level` on `grid`.
    pub fn sample(&self, level: usize, grid: &ScaleGrid) -> Vec<f64> {
        grid.points().iter().map(|&t| self.value(level, t)).collect()
    }

    /// The pointwise mean, which is zero for no landscapes.
    pub fn mean(landscapes: &[Self]) -> Self {
        match landscapes {
            [] => Self::default(),
            [only] => only.clone(),
            _ => {
                let (left, right) = landscapes.split_at(landscapes.len() / 2);
                let share = right.len() as f64 / landscapes.len() as f64;
                Self::mean(left).combine(&Self::mean(right), |x, y| interpolate(x, y, share))
            }
        }
    }

    /// The Lᵖ norm over all levels, for an `order` p from 1 to infinity.
    pub fn norm(&self, order: f64) -> Result<f64> {
        require(order >= 1.0, "order", order, "at least 1")?;
        let highest = self.levels.iter().flatten().fold(0.0_f64, |m, corner| m.max(corner.1.abs()));
        if highest == 0.0 || order.is_infinite() {
            return Ok(highest);
        }
        let pieces = self.levels.iter().flat_map(|level| level.windows(2));
        let half_integral = pieces.map(|piece| {
            (0.5 * piece[1].0 - 0.5 * piece[0].0)
                * mean_power(piece[0].1 / highest, piece[1].1 / highest, order)
        });
        Ok(highest * root(2.0 * half_integral.sum::<f64>(), order))
    }

    /// The [norm](Self::norm) of the difference. For order infinity it is at most the bottleneck
    /// distance between the barcodes.
    pub fn distance(&self, other: &Self, order: f64) -> Result<f64> {
        self.combine(other, |x, y| x - y).norm(order)
    }

    fn level(&self, level: usize) -> &[(f64, f64)] {
        self.levels.get(level).map_or(&[], Vec::as_slice)
    }

    /// Applies a `linear` function of two values at every corner of either landscape.
    fn combine(&self, other: &Self, linear: impl Fn(f64, f64) -> f64) -> Self {
        let merge = |level: usize| {
            let (x, y) = (self.level(level), other.level(level));
            let (mut i, mut j, mut corners) = (0, 0, Vec::with_capacity(x.len() + y.len()));
            while i < x.len() || j < y.len() {
                let [s, t] = [x.get(i), y.get(j)]
                    .map(|corner| corner.map_or(f64::INFINITY, |corner| corner.0));
                let next = s.min(t);
                corners.push((next, linear(value_before(x, i, next), value_before(y, j, next))));
                (i, j) = (i + usize::from(s == next), j + usize::from(t == next));
            }
            corners
        };
        Self { levels: (0..self.levels.len().max(other.levels.len())).map(merge).collect() }
    }
}

/// The [distance](Landscape::distance) between the mean landscapes of two lists of barcodes, over
/// all levels.
///
/// It holds one level at a time, so memory is linear in the bars. Time is linear in the corners,
/// of which n overlapping bars can have n².
///
/// ```
/// use tda_barcode::{Barcode, landscape_distance};
///
/// let (tent, none) = (Barcode::from_pairs(1, [(0.0, 4.0)])?, Barcode::new(1, vec![]));
/// assert_eq!(landscape_distance(&[tent, none.clone()], &[none], 1.0)?, 2.0);
/// # Ok::<(), tda_barcode::Error>(())
/// ```
pub fn landscape_distance(a: &[Barcode], b: &[Barcode], order: f64) -> Result<f64> {
    let mut sides = [a, b].map(|side| side.iter().map(by_birth).collect::<Vec<_>>());
    let mut distances = Vec::new();
    loop {
        let next_level = |bars: &mut Vec<_>| Landscape { levels: peel(bars).into_iter().collect() };
        let [x, y] = sides
            .each_mut()
            .map(|side| Landscape::mean(&side.iter_mut().map(next_level).collect::<Vec<_>>()));
        distances.push(x.distance(&y, order)?);
        if x.levels.is_empty() && y.levels.is_empty() {
            return Ok(norm(distances.into_iter(), order));
        }
    }
}

fn by_birth(barcode: &Barcode) -> Vec<(f64, f64)> {
    let mut bars: Vec<_> = bounded(barcode).iter().map(|bar| (bar.birth(), bar.death())).collect();
    bars.sort_by(|x, y| x.0.total_cmp(&y.0));
    bars
}

/// The upper envelope of the tents of `bars`, sorted by birth. What it hides is left in `bars`: the
/// lower of two crossing tents is itself a tent.
fn peel(bars: &mut Vec<(f64, f64)>) -> Option<Level> {
    let peak = |birth: f64, death: f64| (0.5 * birth + 0.5 * death, 0.5 * death - 0.5 * birth);
    let (mut corners, mut end) = (Vec::new(), f64::NEG_INFINITY);
    bars.retain_mut(|(birth, death)| {
        if *death <= end {
            return true;
        }
        let crosses = *birth < end;
        if crosses {
            corners.push(peak(*birth, end));
        } else {
            corners
                .extend([(end, 0.0), (*birth, 0.0)].iter().filter(|corner| corner.0.is_finite()));
        }
        corners.push(peak(*birth, *death));
        std::mem::swap(death, &mut end);
        crosses
    });
    corners.push((end, 0.0));
    corners.dedup_by_key(|corner| corner.0);
    end.is_finite().then_some(corners)
}

/// The value at `t`, where `next` is the first corner at or after it.
fn value_before(corners: &[(f64, f64)], next: usize, t: f64) -> f64 {
    match (corners.get(next.wrapping_sub(1)), corners.get(next)) {
        (_, Some(&(at, value))) if at == t => value,
        (Some(&(start, from)), Some(&(end, to))) if from != to => {
            interpolate(from, to, (t - start) / (end - start))
        }
        (Some(_), Some(&(_, level))) => level,
        _ => 0.0,
    }
}

/// The mean of |f|ᵖ where f runs linearly from `from` to `to`.
fn mean_power(from: f64, to: f64, p: f64) -> f64 {
    let (low, high) = (from.abs().min(to.abs()), from.abs().max(to.abs()));
    if (from < 0.0) != (to < 0.0) {
        return (low * power(low, p) + high * power(high, p)) / ((p + 1.0) * (low + high));
    }
    // (highᵖ⁺¹ − lowᵖ⁺¹) / ((p + 1)(high − low)), without its cancellation.
    match p {
        1.0 => 0.5 * (low + high),
        2.0 => (low * low + low * high + high * high) / 3.0,
        _ if low == high => power(high, p),
        _ => {
            let fall = (high - low) / high;
            power(high, p) * -((p + 1.0) * (-fall).ln_1p()).exp_m1() / ((p + 1.0) * fall)
        }
    }
}
