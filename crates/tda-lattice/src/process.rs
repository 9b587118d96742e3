//! A barcode as sorted births and deaths, and the path that keeps their values.

use tda_barcode::Barcode;

use crate::ks::Merge;
use crate::{DyckPath, Error, KsDistance, LatticePath, Result, Step, StepFunction};

/// The births and the deaths of a barcode, each sorted, without their pairing.
///
/// Infinite bars are left out. A death comes before a birth of the same value, as bars are half
/// open.
///
/// ```
/// use tda_barcode::Barcode;
/// use tda_lattice::BirthDeathProcess;
///
/// let barcode = Barcode::from_pairs(1, [(2.0, 3.0), (1.0, 2.0), (0.0, f64::INFINITY)])?;
/// let process = BirthDeathProcess::of(&barcode);
/// assert_eq!(process.births(), [1.0, 2.0]);
/// assert_eq!(process.events()[1], (tda_lattice::Step::Death, 2.0));
/// assert_eq!(process.lattice_path().heights(), [0, 1]);
/// # Ok::<(), tda_barcode::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct BirthDeathProcess {
    births: Vec<f64>,
    deaths: Vec<f64>,
}

impl BirthDeathProcess {
    /// The process of the q finite bars of `barcode`, in O(q log q).
    pub fn of(barcode: &Barcode) -> Self {
        let finite = barcode.bars().iter().filter(|bar| bar.is_finite());
        let (mut births, mut deaths): (Vec<f64>, Vec<f64>) =
            finite.map(|bar| (bar.birth(), bar.death())).unzip();
        births.sort_unstable_by(f64::total_cmp);
        deaths.sort_unstable_by(f64::total_cmp);
        Self { births, deaths }
    }

    /// The births, in increasing order.
    pub fn births(&self) -> &[f64] {
        &self.births
    }

    /// The deaths, in increasing order.
    pub fn deaths(&self) -> &[f64] {
        &self.deaths
    }

    /// The 2q births and deaths in the order in which they happen.
    pub fn events(&self) -> Vec<(Step, f64)> {
        let (mut births, mut deaths) = (self.births.iter(), self.deaths.iter());
        let event = |&step: &Step| {
            let value = if step == Step::Birth { births.next() } else { deaths.next() };
            value.map(|&value| (step, value))
        };
        self.dyck_path().steps().iter().filter_map(event).collect()
    }

    /// The paper's augmentation for degree 0, where all bars are born together: birth i, from 0,
    /// moves up by i·`spacing`.
    ///
    /// The spacing must be small enough to leave the order of events alone, so only the weighted
    /// path changes: its births no longer lie on one another.
    ///
    /// ```
    /// # use {tda_barcode::Barcode, tda_lattice::BirthDeathProcess};
    /// let components = Barcode::from_pairs(0, [(0.0, 1.0), (0.0, 2.0), (0.0, 4.0)])?;
    /// let process = BirthDeathProcess::of(&components);
    /// assert_eq!(process.augmented(0.25)?.births(), [0.0, 0.25, 0.5]);
    /// assert!(process.augmented(0.5).is_err());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn augmented(&self, spacing: f64) -> Result<Self> {
        let moved = self.births.iter().enumerate().map(|(i, birth)| birth + i as f64 * spacing);
        let augmented = Self { births: moved.collect(), deaths: self.deaths.clone() };
        if spacing > 0.0 && spacing.is_finite() && augmented.lattice_path() == self.lattice_path() {
            Ok(augmented)
        } else {
            Err(Error::InvalidSpacing { spacing })
        }
    }

    /// The order of events as a Dyck path.
    pub fn dyck_path(&self) -> DyckPath {
        self.lattice_path().dyck_path()
    }

    /// The order of events as a lattice path: hᵢ counts the deaths at or before birth i.
    pub fn lattice_path(&self) -> LatticePath {
        let mut dead = 0;
        let height = |birth: &f64| {
            dead += self.deaths[dead..].iter().take_while(|death| *death <= birth).count();
            dead
        };
        LatticePath { heights: self.births.iter().map(height).collect() }
    }

    /// The step function φ of the lattice path.
    pub fn step_function(&self) -> StepFunction {
        self.lattice_path().step_function()
    }

    /// The lattice path with each step drawn as far as its value.
    pub fn weighted_path(&self) -> WeightedLatticePath {
        let origin = self.births.first().map_or(0.0, |first| first.min(0.0));
        let path = self.lattice_path();
        let last = |values: &[f64], count: usize| values[..count].last().map_or(origin, |&x| x);
        let place = |(born, dead)| (last(&self.births, born), last(&self.deaths, dead));
        WeightedLatticePath { points: path.points().into_iter().map(place).collect(), path }
    }

    /// The Kolmogorov–Smirnov distances between the births of two processes and between their
    /// deaths, in linear time. Unlike D, these see a change of scale.
    ///
    /// ```
    /// # use {tda_barcode::Barcode, tda_lattice::BirthDeathProcess};
    /// let early = BirthDeathProcess::of(&Barcode::from_pairs(1, [(0.0, 1.0)])?);
    /// let late = BirthDeathProcess::of(&Barcode::from_pairs(1, [(0.0, 2.0)])?);
    /// assert_eq!(early.ks_distances(&late).map(|distance| distance.value()), [0.0, 1.0]);
    /// # Ok::<(), tda_barcode::Error>(())
    /// ```
    pub fn ks_distances(&self, other: &Self) -> [KsDistance; 2] {
        [(&self.births, &other.births), (&self.deaths, &other.deaths)]
            .map(|(ours, theirs)| Merge(ours, theirs).distance())
    }
}

/// A lattice path that goes right to the value of each birth and up to the value of each death.
///
/// It starts at the origin, or at (b, b) if the first birth b is negative. It holds the whole
/// process, but not which death belongs to which birth.
///
/// ```
/// # use {tda_barcode::Barcode, tda_lattice::BirthDeathProcess};
/// let process = BirthDeathProcess::of(&Barcode::from_pairs(1, [(1.0, 4.0), (2.0, 3.0)])?);
/// let path = process.weighted_path();
/// assert_eq!(path.points(), [(0.0, 0.0), (1.0, 0.0), (2.0, 0.0), (2.0, 3.0), (2.0, 4.0)]);
/// assert_eq!(path.process(), process);
/// # Ok::<(), tda_barcode::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct WeightedLatticePath {
    points: Vec<(f64, f64)>,
    /// Tied values make steps of no length, whose direction the points do not show.
    path: LatticePath,
}

impl WeightedLatticePath {
    /// The 2q + 1 points of the path, as (latest birth, latest death).
    pub fn points(&self) -> &[(f64, f64)] {
        &self.points
    }

    /// The path without its weights.
    pub fn lattice_path(&self) -> &LatticePath {
        &self.path
    }

    /// The process that the path was drawn from.
    pub fn process(&self) -> BirthDeathProcess {
        let (mut births, mut deaths) = (Vec::new(), Vec::new());
        for (step, &(birth, death)) in self.path.dyck_path().steps().iter().zip(&self.points[1..]) {
            match step {
                Step::Birth => births.push(birth),
                Step::Death => deaths.push(death),
            }
        }
        BirthDeathProcess { births, deaths }
    }
}
