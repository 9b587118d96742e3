//! The step function φ of a lattice path, and the distance D between two of them.

use std::cmp::Ordering;

use crate::ks::Merge;
use crate::{KsDistance, LatticePath};

/// The function φ on [0, 1] that counts the jumps tᵢ ≤ t (Chung and Ombao, Theorem 1).
///
/// In a run of r equal box heights h, member j = 0, …, r − 1 jumps at t = (h + j/r)/q. Jumps are
/// kept as exact fractions. The first is at 0, so the paper's φ(0) = 0 is the limit from the left.
///
/// The map from paths to step functions is one to one, and [`lattice_path`](Self::lattice_path)
/// inverts it. The values and the pairing of births and deaths cannot be recovered.
///
/// ```
/// let phi = tda_lattice::LatticePath::new(vec![0, 0, 0, 2])?.step_function();
/// assert_eq!(phi.jumps().collect::<Vec<_>>(), [0.0, 1.0 / 12.0, 1.0 / 6.0, 0.5]);
/// assert_eq!(phi.at(0.25), 3);
/// assert_eq!(phi.lattice_path().heights(), [0, 0, 0, 2]);
/// # Ok::<(), tda_lattice::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct StepFunction {
    pub(crate) jumps: Vec<Fraction>,
}

impl StepFunction {
    pub(crate) fn of(path: &LatticePath) -> Self {
        let bars = path.heights().len() as u64;
        let spread = |run: &[usize]| {
            let (height, length) = (run[0] as u64, run.len() as u64);
            (0..length).map(move |j| Fraction { above: height * length + j, below: length * bars })
        };
        Self { jumps: path.heights().chunk_by(|a, b| a == b).flat_map(spread).collect() }
    }

    /// The q places at which φ rises by one, in increasing order, rounded to `f64`.
    pub fn jumps(&self) -> impl ExactSizeIterator<Item = f64> + '_ {
        self.jumps.iter().map(Fraction::rounded)
    }

    /// φ(t): how many of the [`jumps`](Self::jumps) are at most `t`.
    pub fn at(&self, t: f64) -> usize {
        self.jumps.partition_point(|jump| jump.rounded() <= t)
    }

    /// The path that has this step function: hᵢ = ⌊q·tᵢ⌋.
    pub fn lattice_path(&self) -> LatticePath {
        let bars = self.jumps.len() as u64;
        let heights = self.jumps.iter().map(|jump| (jump.above / (jump.below / bars)) as usize);
        LatticePath { heights: heights.collect() }
    }

    /// The topological distance D = sup |φ₁/q₁ − φ₂/q₂|, exactly and in linear time.
    pub fn distance(&self, other: &Self) -> KsDistance {
        Merge(&self.jumps, &other.jumps).distance()
    }
}

/// A fraction that compares by value. Rounding would part jumps that tie, and so change D.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Fraction {
    above: u64,
    below: u64,
}

impl Fraction {
    fn rounded(&self) -> f64 {
        self.above as f64 / self.below as f64
    }
}

impl PartialOrd for Fraction {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        let cross = |a: &Self, b: &Self| u128::from(a.above) * u128::from(b.below);
        Some(cross(self, other).cmp(&cross(other, self)))
    }
}

impl PartialEq for Fraction {
    fn eq(&self, other: &Self) -> bool {
        self.partial_cmp(other) == Some(Ordering::Equal)
    }
}
