//! The persistence diagram of a function, and what can be read from it.

use tda_barcode::{Bar, Barcode};

use crate::{Direction, Options};

/// A bar with the places where it starts and ends. A *site* is an index into the function's values.
///
/// Levels are the function's own, so a superlevel feature is born above its death. Where values
/// tie, the site is one of the tied ones.
///
/// ```
/// use tda_morse::{Direction, Grid, Options};
///
/// let options = Options { direction: Direction::Superlevel, ..Options::default() };
/// let peaks = Grid::series(vec![5.0, 1.0, 3.0])?.persistence(&options)?;
/// let lower = peaks.features[0].iter().find(|peak| peak.birth_site == 2).unwrap();
/// assert_eq!((lower.birth, lower.death, lower.death_site), (3.0, 1.0, Some(1)));
/// # Ok::<(), tda_morse::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Feature {
    /// The level at which the class appears.
    pub birth: f64,
    /// The level at which it is gone: ∞ if never, or −∞ for superlevel sets.
    pub death: f64,
    /// The vertex or pixel whose entry creates it.
    pub birth_site: usize,
    /// The vertex or pixel whose entry ends it, if any does.
    pub death_site: Option<usize>,
}

impl Feature {
    /// How long it lives, which is always positive.
    pub fn length(&self) -> f64 {
        (self.death - self.birth).abs()
    }
}

/// A site at which the homology of the level sets changes. See [`Diagram::critical_points`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CriticalPoint {
    /// The vertex or pixel.
    pub site: usize,
    /// The function's value there.
    pub value: f64,
    /// The dimension of the cell that is attached. For sublevel sets on a surface, 0 is a minimum,
    /// 1 a saddle and 2 a maximum.
    pub index: usize,
}

/// The features of a function in each degree.
///
/// ```
/// use tda_morse::{Grid, Options};
///
/// let diagram = Grid::series(vec![0.0, 3.0, 1.0, 4.0])?.persistence(&Options::default())?;
/// assert_eq!(diagram.barcode(0).len(), 2);
/// assert_eq!((diagram.betti(0, 1.0, 2.0), diagram.betti(0, 1.0, 3.0)), (2, 1));
/// assert_eq!(diagram.multiplicity(0, 1.0, 3.0), 1);
/// assert_eq!(diagram.critical_points().iter().map(|c| c.site).collect::<Vec<_>>(), [0, 2, 1]);
/// assert_eq!((diagram.critical_counts(), diagram.morse_slack()), (vec![2, 1], vec![1, 0]));
/// assert_eq!(diagram.euler_characteristic(1.0), 2);
/// # Ok::<(), tda_morse::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Diagram {
    /// Which level sets were followed.
    pub direction: Direction,
    /// The features by degree, in a fixed but unspecified order within each.
    pub features: Vec<Vec<Feature>>,
}

impl Diagram {
    /// An empty diagram for a domain with no homology above `top_degree`.
    pub(crate) fn empty(top_degree: usize, options: &Options) -> Self {
        let features = vec![Vec::new(); top_degree.min(options.max_degree) + 1];
        Self { direction: options.direction, features }
    }

    /// Records the classes that live at all, each from the (level, site) of its birth and its death
    /// under the signed function.
    #[inline]
    pub(crate) fn record(
        &mut self,
        degree: usize,
        classes: impl IntoIterator<Item = [(f64, u32); 2]>,
    ) {
        let (sign, classes) = (self.direction.sign(), classes.into_iter());
        let Some(features) = self.features.get_mut(degree) else { return classes.for_each(drop) };
        features.reserve(classes.size_hint().0);
        for [birth, death] in classes.filter(|[birth, death]| birth.0 < death.0) {
            features.push(Feature {
                birth: sign * birth.0,
                death: sign * death.0,
                birth_site: birth.1 as usize,
                death_site: (death.0 < f64::INFINITY).then_some(death.1 as usize),
            });
        }
    }

    fn degree(&self, degree: usize) -> impl Iterator<Item = &Feature> {
        self.features.get(degree).into_iter().flatten()
    }

    /// The bars of one degree. Bars rise, so for superlevel sets they are those of −f.
    pub fn barcode(&self, degree: usize) -> Barcode {
        let sign = self.direction.sign();
        let bars = self.degree(degree).flat_map(|f| Bar::new(sign * f.birth, sign * f.death));
        Barcode::new(degree, bars.collect())
    }

    /// The [`barcode`](Self::barcode) of each degree.
    pub fn barcodes(&self) -> Vec<Barcode> {
        (0..self.features.len()).map(|degree| self.barcode(degree)).collect()
    }

    /// The persistent Betti number β: how many classes are born by the level `from` and still
    /// alive at the level `to` (Bubenik et al., Definition 2.1).
    pub fn betti(&self, degree: usize, from: f64, to: f64) -> usize {
        let sign = self.direction.sign();
        let alive = |f: &Feature| f.death_site.is_none() || sign * f.death > sign * to;
        self.degree(degree).filter(|f| sign * f.birth <= sign * from && alive(f)).count()
    }

    /// The multiplicity μ: how many classes are born at exactly `birth` and die at exactly `death`.
    pub fn multiplicity(&self, degree: usize, birth: f64, death: f64) -> usize {
        self.degree(degree).filter(|f| f.birth == birth && f.death == death).count()
    }

    /// The Euler characteristic of the level set at `level`, if every degree was computed.
    pub fn euler_characteristic(&self, level: f64) -> i64 {
        let betti = (0..self.features.len()).map(|degree| self.betti(degree, level, level) as i64);
        betti.rev().fold(0, |higher, betti| betti - higher)
    }

    /// The critical points in the order of their entry: a birth in degree k has index k, and a
    /// death index k + 1.
    ///
    /// A degenerate point, such as a monkey saddle, is listed once for each class that it changes.
    /// A plateau is listed only as often as its level changes the homology.
    pub fn critical_points(&self) -> Vec<CriticalPoint> {
        let mut points = Vec::new();
        for (index, features) in self.features.iter().enumerate() {
            for f in features {
                points.push(CriticalPoint { site: f.birth_site, value: f.birth, index });
                let death = |site| CriticalPoint { site, value: f.death, index: index + 1 };
                points.extend(f.death_site.map(death));
            }
        }
        let level = |point: &CriticalPoint| self.direction.sign() * point.value + 0.0;
        points.sort_by(|a, b| level(a).total_cmp(&level(b)).then(a.index.cmp(&b.index)));
        points
    }

    /// How many critical points have each index, up to the highest degree computed plus one.
    pub fn critical_counts(&self) -> Vec<usize> {
        let slack = self.morse_slack();
        let deaths = [0].iter().chain(&slack);
        (0..slack.len()).zip(deaths).map(|(k, deaths)| self.degree(k).count() + deaths).collect()
    }

    /// By how much each Morse inequality holds: entry k is (mₖ − mₖ₋₁ + …) − (βₖ − βₖ₋₁ + …), for
    /// the [`critical_counts`](Self::critical_counts) m and the domain's Betti numbers β.
    ///
    /// It is the number of finite bars in degree k. The last entry is 0, which says that both
    /// alternating sums are the Euler characteristic.
    pub fn morse_slack(&self) -> Vec<usize> {
        let finite = |k| self.degree(k).filter(|f| f.death_site.is_some()).count();
        (0..=self.features.len()).map(finite).collect()
    }
}
