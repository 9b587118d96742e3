//! Dyck paths and lattice paths: the order of births and deaths, without their values.

use std::iter;

use crate::{Error, Result, StepFunction};

/// One step of a path.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Step {
    /// Up in a Dyck path, right in a lattice path.
    Birth,
    /// Down in a Dyck path, up in a lattice path.
    Death,
}

/// A walk of q births (up) and q deaths (down) that never goes below zero.
///
/// ```
/// use tda_lattice::{DyckPath, Step::{Birth, Death}};
///
/// let path = DyckPath::new(vec![Birth, Birth, Death, Birth, Death, Death])?;
/// assert_eq!(path.levels().collect::<Vec<_>>(), [0, 1, 2, 1, 2, 1, 0]);
/// assert_eq!(path.lattice_path().heights(), [0, 0, 1]);
/// assert_eq!(path.area(), 7);
/// # Ok::<(), tda_lattice::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct DyckPath {
    steps: Vec<Step>,
}

impl DyckPath {
    /// Checks that every death follows a birth of its own, and that nothing is left alive.
    pub fn new(steps: Vec<Step>) -> Result<Self> {
        let mut alive = 0_usize;
        for (step, kind) in steps.iter().enumerate() {
            alive = match kind {
                Step::Birth => alive + 1,
                Step::Death => alive.checked_sub(1).ok_or(Error::DeathBeforeBirth { step })?,
            };
        }
        if alive > 0 { Err(Error::UnfinishedPath { alive }) } else { Ok(Self { steps }) }
    }

    /// The 2q steps.
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// How many bars are alive at the start and after each step: 2q + 1 numbers.
    pub fn levels(&self) -> impl Iterator<Item = usize> + '_ {
        let after_each = self.steps.iter().scan(0, |alive, step| {
            *alive = if *step == Step::Birth { *alive + 1 } else { *alive - 1 };
            Some(*alive)
        });
        iter::once(0).chain(after_each)
    }

    /// The area under the path when each step is one wide and one high. It is q² less twice the
    /// [`LatticePath::area`]; the paper draws steps of length one, which halves it.
    pub fn area(&self) -> u64 {
        self.levels().map(|level| level as u64).sum()
    }

    /// The same path, turned so that births go right and deaths go up.
    pub fn lattice_path(&self) -> LatticePath {
        let births = self.steps.iter().enumerate().filter(|(_, step)| **step == Step::Birth);
        let heights = births.enumerate().map(|(column, (position, _))| position - column);
        LatticePath { heights: heights.collect() }
    }
}

/// A path from (0, 0) to (q, q), right for a birth and up for a death, never above the diagonal.
///
/// It is held as its box heights: hᵢ is the number of deaths before birth i, and so the number of
/// unit boxes under that step. Short bars make many boxes.
///
/// ```
/// use tda_lattice::LatticePath;
///
/// let path = LatticePath::new(vec![0, 0, 1])?;
/// assert_eq!((path.area(), &path.points()[..4]), (1, &[(0, 0), (1, 0), (2, 0), (2, 1)][..]));
/// assert_eq!(path.dyck_path().lattice_path(), path);
/// assert_eq!(LatticePath::all(3).count(), 5);
/// # Ok::<(), tda_lattice::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct LatticePath {
    pub(crate) heights: Vec<usize>,
}

impl LatticePath {
    /// Checks that the box heights never fall and that hᵢ ≤ i, counting from 0.
    pub fn new(heights: Vec<usize>) -> Result<Self> {
        let mut floor = 0;
        for (column, &height) in heights.iter().enumerate() {
            if height < floor || height > column {
                return Err(Error::InvalidHeight { column, height });
            }
            floor = height;
        }
        Ok(Self { heights })
    }

    /// All [`catalan`]`(bars)` paths, in lexicographic order of heights, made one at a time.
    pub fn all(bars: usize) -> impl Iterator<Item = Self> {
        iter::successors(Some(Self { heights: vec![0; bars] }), move |path| {
            let column = (0..bars).rfind(|&column| path.heights[column] < column)?;
            let mut heights = path.heights.clone();
            heights[column..].fill(path.heights[column] + 1);
            Some(Self { heights })
        })
    }

    /// The q box heights.
    pub fn heights(&self) -> &[usize] {
        &self.heights
    }

    /// The number of boxes under the path.
    pub fn area(&self) -> u64 {
        self.heights.iter().map(|&height| height as u64).sum()
    }

    /// The 2q + 1 points of the path, as (births so far, deaths so far).
    pub fn points(&self) -> Vec<(usize, usize)> {
        let point = |(taken, alive): (usize, usize)| ((taken + alive) / 2, (taken - alive) / 2);
        self.dyck_path().levels().enumerate().map(point).collect()
    }

    /// The same path, turned so that births go up and deaths go down.
    pub fn dyck_path(&self) -> DyckPath {
        let mut steps = vec![Step::Death; 2 * self.heights.len()];
        for (column, height) in self.heights.iter().enumerate() {
            steps[column + height] = Step::Birth;
        }
        DyckPath { steps }
    }

    /// The step function φ of Theorem 1.
    pub fn step_function(&self) -> StepFunction {
        StepFunction::of(self)
    }
}

/// The Catalan number C(2q, q)/(q + 1), which counts the paths of q bars. It is `None` from q = 70,
/// where it no longer fits.
///
/// ```
/// assert_eq!(tda_lattice::catalan(4), Some(14));
/// assert_eq!(tda_lattice::catalan(70), None);
/// ```
pub fn catalan(bars: usize) -> Option<u128> {
    (0..bars as u128).try_fold(1_u128, |count, q| {
        // The next is count·(4q + 2)/(q + 2); dividing first keeps the product from overflowing.
        let (up, down) = (4 * q + 2, q + 2);
        (count / down).checked_mul(up)?.checked_add(count % down * up / down)
    })
}
