//! What the search for holes found, in a form that can be stored.

use tda_barcode::{Bar, Barcode};
use tda_mm::View;

use super::levels::{self, Level, ratio};
use super::{Cut, Rules};
use crate::subsample::merge_ranks;
use crate::{Result, Subsamples, order};

/// Without the data, a steady bar is a hole only if it lives to this multiple of its birth, in degree 1,
/// and is born within that multiple of the gaps that chance leaves everywhere.
const SURE_RATIO: f64 = 2.2;
/// The rank of a merge that is such a gap, and no gap between clusters.
const CHANCE_RANK: usize = 8;
/// A subsample has few edges if its parts have under this many points on average.
pub(super) const POINTS_A_PART: usize = 20;

/// What a data set shows at several sizes and in several views: all that [`count_holes`](crate::count_holes)
/// needs of it. See [`Survey::of`].
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Survey {
    /// The homology degree.
    pub degree: usize,
    /// The view of the data that the search started from.
    pub view: View,
    /// The largest size of subsample.
    pub size: usize,
    /// The number of pairs of a view and a size that were tried.
    pub looks: usize,
    /// For each of those, the numbers of bars on which most subsamples agree.
    pub findings: Vec<Finding>,
    /// The large barcodes that have prominent bars, at most one for each view.
    pub large: Vec<Large>,
    /// The width of the holes that noise makes in the largest subsamples, in the view that shows most holes.
    pub resolution: Option<f64>,
    /// Whether a subsample stays in many parts, up to the threshold.
    pub has_few_edges: bool,
    /// For the windows of a series, the p-value of the hypothesis that it is noise. No hole counts unless that is rejected.
    pub noise_p_value: Option<f64>,
}

/// A number of bars that many subsamples of one size have above one cut.
#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    /// The view of the data.
    pub view: View,
    /// The number of points in a subsample, or 0 if that is not known.
    pub size: usize,
    /// The share of its units that a subsample has in common with another.
    pub overlap: f64,
    /// What parts these bars best from the rest.
    pub cut: Cut,
    /// How many subsamples have 0, 1, 2, ... bars above the cut.
    pub counts: Vec<usize>,
    /// What the bars are. If few subsamples agree, that is not looked into.
    pub tally: Tally,
}

/// The bars of one barcode of many points that are long for noise.
#[derive(Clone, Debug, PartialEq)]
pub struct Large {
    /// The view of the data.
    pub view: View,
    /// The number of points.
    pub points: usize,
    /// What the bars are.
    pub tally: Tally,
}

/// Some bars, parted into holes and bridges.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tally {
    /// The typical bar of each hole, longest first.
    pub holes: Vec<Bar>,
    /// The number of bars that cross a gap in the data.
    pub bridges: usize,
    /// The number that may be holes or not.
    pub unsure: usize,
}

/// What one steady bar is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Kind {
    Hole,
    Bridge,
    Unsure,
}

impl Tally {
    /// The number of all the bars.
    pub fn bars(&self) -> usize {
        self.holes.len() + self.bridges + self.unsure
    }

    /// Each of the `rows` has one subsample's bars, in the order of their `kinds`.
    pub(super) fn new(kinds: &[Kind], rows: &[Vec<Bar>]) -> Self {
        let count = |wanted| kinds.iter().filter(|&&kind| kind == wanted).count();
        let holes = |row: &Vec<Bar>| {
            let holes = row.iter().zip(kinds).filter(|&(_, &kind)| kind == Kind::Hole);
            Barcode::new(0, holes.map(|(&bar, _)| bar).collect())
        };
        let rows: Vec<Barcode> = rows.iter().map(holes).collect();
        let typical = |place: usize| {
            let end =
                |end: fn(Bar) -> f64| order::median(rows.iter().map(|row| end(row.bars()[place])));
            Bar::new(end(Bar::birth), end(Bar::death)).unwrap_or(rows[0].bars()[place])
        };
        let holes = (0..count(Kind::Hole)).map(typical).collect();
        Self { holes, bridges: count(Kind::Bridge), unsure: count(Kind::Unsure) }
    }

    fn scaled(&self, factor: f64) -> Result<Self> {
        let holes =
            self.holes.iter().map(|bar| Bar::new(factor * bar.birth(), factor * bar.death()));
        Ok(Self { holes: holes.collect::<Result<_, _>>()?, ..*self })
    }
}

impl Finding {
    /// The number of subsamples.
    pub fn subsamples(&self) -> usize {
        self.counts.iter().sum()
    }

    /// The share of them that have just the bars of the tally above the cut.
    pub fn agreement(&self) -> f64 {
        let agreeing = self.counts.get(self.tally.bars()).copied().unwrap_or(0);
        agreeing as f64 / self.subsamples().max(1) as f64
    }
}

/// The barcodes of subsamples of one size in one view.
pub(super) struct Look<'a> {
    pub(super) view: View,
    pub(super) size: usize,
    pub(super) overlap: f64,
    pub(super) barcodes: &'a [Barcode],
}

impl Look<'_> {
    /// The steady `levels`, each with the `tally` of its bars, and the best level past them all.
    pub(super) fn findings(
        &self,
        levels: &[Level],
        rules: &Rules,
        tally: impl Fn(&Level) -> Tally,
    ) -> Vec<Finding> {
        let is_steady = |level: &&Level| level.agreement >= rules.doubtful_agreement;
        let most = levels.iter().filter(is_steady).map(|level| level.bars).max().unwrap_or(0);
        let rival = levels.iter().filter(|level| level.bars > most);
        let rival = rival.max_by(|a, b| a.agreement.total_cmp(&b.agreement));
        let finding = |level: &Level, tally| {
            let mut counts = Vec::new();
            for bars in self.barcodes.iter().map(|barcode| level.cut.bars(barcode).count()) {
                counts.resize(counts.len().max(bars + 1), 0);
                counts[bars] += 1;
            }
            let Self { view, size, overlap, .. } = *self;
            Finding { view, size, overlap, cut: level.cut, counts, tally }
        };
        let steady = levels.iter().filter(is_steady).map(|level| finding(level, tally(level)));
        let unsure = |level: &Level| Tally { unsure: level.bars, ..Tally::default() };
        steady.chain(rival.map(|level| finding(level, unsure(level)))).collect()
    }

    /// The death that the longest bar in no steady finding stays under in nine subsamples of ten.
    pub(super) fn resolution(&self, findings: &[Finding], rules: &Rules) -> Option<f64> {
        let steady = findings.iter().filter(|found| found.agreement() >= rules.doubtful_agreement);
        let is_noise = |bar: &&Bar| !steady.clone().any(|found| found.cut.is_below(**bar));
        let longest =
            self.barcodes.iter().filter_map(|barcode| barcode.bars().iter().find(is_noise));
        let deaths = order::sorted(longest.map(|bar| bar.death()));
        (!deaths.is_empty())
            .then(|| order::quantile(&deaths, 0.9))
            .filter(|death| death.is_finite())
    }
}

impl Survey {
    /// What the bars of one run show, when the data are not at hand.
    pub(super) fn of_bars(subsamples: &Subsamples) -> Self {
        let (degree, barcodes, rules) =
            (subsamples.degree(), subsamples.barcodes(), &Rules::default());
        let (view, design) = (subsamples.record().view, subsamples.design());
        let size = design.map(|design| design.sampling().size());
        let overlap = design.map_or(0.0, |design| design.overlap());
        let look = Look { view, size: size.unwrap_or(0), overlap, barcodes };
        let merge = |rank| {
            let place = merge_ranks().take_while(|&kept| kept <= rank).count().saturating_sub(1);
            let merges = subsamples.merges().iter();
            order::median(
                merges.map(|merges| merges.get(place).copied().unwrap_or(f64::NEG_INFINITY)),
            )
        };
        let chance = Some(merge(CHANCE_RANK)).filter(|&gap| gap >= 0.0).unwrap_or(f64::INFINITY);
        let tally = |level: &Level| {
            let by_birth = |barcode| {
                let mut bars: Vec<Bar> = level.cut.bars(barcode).collect();
                bars.sort_by(|a, b| a.birth().total_cmp(&b.birth()));
                Some(bars).filter(|bars| bars.len() == level.bars)
            };
            let rows: Vec<Vec<Bar>> = barcodes.iter().filter_map(by_birth).collect();
            let kind = |place: usize| {
                let median =
                    |of: fn(Bar) -> f64| order::median(rows.iter().map(|row| of(row[place])));
                let is_long = median(ratio).powi(degree as i32) > SURE_RATIO;
                let is_hole = degree == 0 || (is_long && median(Bar::birth) <= SURE_RATIO * chance);
                if is_hole { Kind::Hole } else { Kind::Unsure }
            };
            Tally::new(&Vec::from_iter((0..level.bars).map(kind)), &rows)
        };
        let points = size.unwrap_or(barcodes.iter().map(Barcode::len).max().unwrap_or(0) + 1);
        let most =
            if degree == 0 || size.is_some() { rules.most_holes(points) } else { usize::MAX };
        let findings = look.findings(&levels::best(barcodes, most), rules, tally);
        Self {
            degree,
            view,
            size: size.unwrap_or(usize::MAX),
            looks: 1,
            resolution: look.resolution(&findings, rules),
            findings,
            large: Vec::new(),
            noise_p_value: None,
            has_few_edges: degree > 0
                && merge(points / POINTS_A_PART + 1) >= subsamples.threshold(),
        }
    }

    /// Whether any look found a bar that could be counted.
    ///
    /// ```
    /// assert!(!tda_stats::Survey::default().has_bars());
    /// ```
    pub fn has_bars(&self) -> bool {
        let tallies = self.findings.iter().map(|found| &found.tally);
        tallies
            .chain(self.large.iter().map(|large| &large.tally))
            .any(|tally| !tally.holes.is_empty())
    }

    /// Multiplies every length by `factor`.
    ///
    /// ```
    /// let survey = tda_stats::Survey { resolution: Some(3.0), ..Default::default() };
    /// assert_eq!(survey.scaled(0.5)?.resolution, Some(1.5));
    /// # Ok::<(), tda_stats::Error>(())
    /// ```
    pub fn scaled(&self, factor: f64) -> Result<Self> {
        let mut scaled =
            Self { resolution: self.resolution.map(|width| factor * width), ..self.clone() };
        for finding in &mut scaled.findings {
            finding.tally = finding.tally.scaled(factor)?;
            if let Cut::Length(length) | Cut::Death(length) = &mut finding.cut {
                *length *= factor;
            }
        }
        for large in &mut scaled.large {
            large.tally = large.tally.scaled(factor)?;
        }
        Ok(scaled)
    }
}
