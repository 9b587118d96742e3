//! Which rows together make one independent draw.

mod draw;
mod memory;

use std::sync::Arc;

use tda_base::{Lists, require};

use self::memory::{MEMORIES, stretch};
use crate::error::check_count;
use crate::space::{MOST_POINTS, repeats};
use crate::{MetricSpace, Result, Subspace};

/// What a result is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    /// The source that the data were drawn from.
    Population,
    /// These data alone. Another data set from the same source may well give another result.
    Data,
}

/// How the [`Units`] of a data set are known.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum UnitRule {
    /// Identical rows are one unit, and so is a stretch of rows if neighbours in the file are alike.
    #[default]
    Find,
    /// The same, for rows that share values with so many of the next, as sliding windows do. A stretch is at
    /// least twice as long as that.
    Overlapping(usize),
    /// Each row is a unit, even if it repeats another.
    Independent,
    /// Each so many rows in a run are a unit.
    Blocks(usize),
    /// Rows with the same label are a unit. There is a label for each row.
    Labels(Arc<[usize]>),
}

/// What the [`Units`] of a data set turned out to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum UnitKind {
    /// Single rows, as was stated.
    StatedRows,
    /// Single rows, since none repeats and their order shows no memory.
    Rows,
    /// The sets of identical rows.
    Copies,
    /// Stretches of this many rows, which outlast the likeness of neighbours.
    Stretches(usize),
    /// Blocks of this many rows, as was stated.
    Blocks(usize),
    /// The rows of each stated label.
    Labels,
}

/// A partition of the rows of a data set into *units*, each of which is one independent draw.
///
/// The copies of a row, the cells of one animal and a stretch of a recording are all units. Subsamples
/// [draw](Self::draw) units and then rows within them, and variances are taken over units.
///
/// With under [`FEWEST`](Self::FEWEST) units nothing can be said of a population. The rows are then drawn one by
/// one, and the [`scope`](Self::scope) is these data alone.
///
/// ```
/// use tda_mm::{PointCloud, Scope, UnitRule, Units};
///
/// let thrice = PointCloud::new(1, (0..90).map(|i| f64::from(i / 3 * 7 % 30)).collect())?;
/// assert_eq!(Units::of(&thrice, &UnitRule::Find)?.count(), 30);
/// assert_eq!(Units::of(&thrice, &UnitRule::Blocks(45))?.scope(), Scope::Data);
/// # Ok::<(), tda_mm::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Units {
    kind: UnitKind,
    count: usize,
    parts: Parts,
}

/// The sets of rows that are drawn: the units, unless those are too few.
#[derive(Clone, Debug)]
struct Parts {
    /// Each number of rows with the number of parts that have it, largest first.
    sizes: Vec<(usize, usize)>,
    /// The rows, part after part, unless they stand in that order.
    rows: Option<Arc<[u32]>>,
    /// Whether the rows of a part are identical, so that one stands for all.
    are_copies: bool,
}

impl Units {
    /// Fewer units than this tell nothing of how data sets vary.
    pub const FEWEST: usize = 10;

    /// The units of `space` under a `rule`.
    ///
    /// Finding them reads each row twice, to count identical ones exactly, and measures the likeness of
    /// neighbours on up to 25,000 rows. A table that is sorted, or joined from a few groups, keeps single rows.
    /// See the [type](Self) for an example.
    pub fn of(space: &dyn MetricSpace, rule: &UnitRule) -> Result<Self> {
        let len = space.len();
        check_count(len, MOST_POINTS)?;
        let (kind, parts) = match rule {
            UnitRule::Find => return Self::find(space, 0),
            &UnitRule::Overlapping(rows) => return Self::find(space, rows.saturating_mul(2)),
            UnitRule::Independent => return Ok(len.into()),
            &UnitRule::Blocks(length) => {
                require(length > 0, "length of a block", 0.0, "at least 1")?;
                (UnitKind::Blocks(length), Parts::blocks(len, length))
            }
            UnitRule::Labels(labels) => {
                let count = labels.len() as f64;
                require(labels.len() == len, "number of labels", count, "one for each row")?;
                (UnitKind::Labels, Parts::labelled(labels))
            }
        };
        Ok(Self::new(kind, parts, || Parts::copies(len, &repeats(space))))
    }

    fn find(space: &dyn MetricSpace, shortest: usize) -> Result<Self> {
        let (len, repeats) = (space.len(), repeats(space));
        let copies = || Parts::copies(len, &repeats);
        // Copies that stand together are no sign of memory.
        let follows =
            |&(row, _): &(u32, u32)| space.distance(row as usize, row as usize - 1) == 0.0;
        let length = if repeats.iter().any(follows) {
            let is_new = |&row: &usize| row == 0 || space.distance(row, row - 1) > 0.0;
            let changes = Subspace::new(space, Vec::from_iter((0..len).filter(is_new)))?;
            stretch(&changes)?.saturating_mul(len) / changes.len()
        } else {
            stretch(space)?
        };
        let Some(count) = len.checked_div(length.max(shortest)).filter(|_| len > 0) else {
            let kind = if repeats.is_empty() { UnitKind::Rows } else { UnitKind::Copies };
            return Ok(Self::new(kind, copies(), copies));
        };
        let length = len.div_ceil(count.max(1));
        let parts = if repeats.is_empty() {
            Parts::blocks(len, length)
        } else {
            // A recording that is given twice over is still one recording.
            let mut labels = Vec::from_iter((0..len).map(|row| row / length));
            repeats.iter().for_each(|&(row, first)| labels[row as usize] = labels[first as usize]);
            Parts::labelled(&labels)
        };
        Ok(Self::new(UnitKind::Stretches(length), parts, copies))
    }

    fn new(kind: UnitKind, units: Parts, rows: impl FnOnce() -> Parts) -> Self {
        let count = units.len();
        Self { kind, count, parts: if count < Self::FEWEST { rows() } else { units } }
    }

    /// Puts together what was stored: the [`kind`](Self::kind), [`count`](Self::count) and [`sizes`](Self::sizes).
    ///
    /// That is enough to redraw the units of a subsample. Its rows then count unit after unit.
    ///
    /// ```
    /// use tda_mm::{UnitKind, Units};
    ///
    /// assert_eq!(Units::from_sizes(UnitKind::Labels, 30, vec![(5, 10), (2, 20)])?.rows(), 90);
    /// # Ok::<(), tda_mm::Error>(())
    /// ```
    pub fn from_sizes(kind: UnitKind, count: usize, sizes: Vec<(usize, usize)>) -> Result<Self> {
        let rows: f64 = sizes.iter().map(|&(size, units)| size as f64 * units as f64).sum();
        let is_valid = rows <= MOST_POINTS as f64 && sizes.iter().all(|&(a, b)| a.min(b) > 0);
        require(is_valid, "number of rows in the units", rows, "below 2^32, with no empty unit")?;
        let are_copies = kind == UnitKind::Copies || count < Self::FEWEST;
        Ok(Self { kind, count, parts: Parts { sizes, rows: None, are_copies } })
    }

    /// What the units are.
    pub fn kind(&self) -> UnitKind {
        self.kind
    }

    /// The number of units.
    pub fn count(&self) -> usize {
        self.count
    }

    /// The number of rows in all.
    pub fn rows(&self) -> usize {
        self.parts.sizes.iter().map(|(size, units)| size * units).sum()
    }

    /// The number of rows, with copies counted once.
    pub fn points(&self) -> usize {
        if self.parts.are_copies { self.parts.len() } else { self.rows() }
    }

    /// For the sets of rows that are drawn, each number of rows and how many sets have it, largest first. The
    /// sets are numbered in that order. They are the units, or the distinct rows if the units are too few.
    pub fn sizes(&self) -> &[(usize, usize)] {
        &self.parts.sizes
    }

    /// The number of those sets.
    pub fn sets(&self) -> usize {
        self.parts.len()
    }

    /// The share of the variance of a mean that is missed by taking the units for independent.
    ///
    /// It is zero except for stretches, which are six memories long and still alike across their ends.
    pub fn missed_variance(&self) -> f64 {
        if matches!(self.kind, UnitKind::Stretches(_)) { MEMORIES.recip() } else { 0.0 }
    }

    /// What results from these units can be about.
    pub fn scope(&self) -> Scope {
        if self.count < Self::FEWEST { Scope::Data } else { Scope::Population }
    }

    /// The units of the rows that are `kept`, which are renumbered from 0. It takes time linear in all the rows.
    ///
    /// ```
    /// let line = tda_mm::PointCloud::new(1, (0..100).map(f64::from).collect())?;
    /// let pairs = tda_mm::Units::of(&line, &tda_mm::UnitRule::Blocks(2))?;
    /// assert_eq!(pairs.select(&Vec::from_iter(0..41)).sizes(), [(2, 20), (1, 1)]);
    /// # Ok::<(), tda_mm::Error>(())
    /// ```
    #[must_use]
    pub fn select(&self, kept: &[usize]) -> Self {
        let mut parts = Parts::blocks(kept.len(), 1);
        if self.sets() < self.rows() {
            let mut labels = vec![0_u32; self.rows()];
            for part in 0..self.sets() {
                self.parts.members(part).for_each(|row| labels[row] = part as u32);
            }
            parts = Parts::labelled(&Vec::from_iter(kept.iter().map(|&row| labels[row] as usize)));
            parts.are_copies = self.parts.are_copies;
        }
        // Units that a selection leaves too few are still the sets to draw.
        Self { kind: self.kind, count: self.count.min(parts.len().max(Self::FEWEST)), parts }
    }
}

/// So many rows, each a unit.
impl From<usize> for Units {
    fn from(rows: usize) -> Self {
        Self { kind: UnitKind::StatedRows, count: rows, parts: Parts::blocks(rows, 1) }
    }
}

/// Units are equal if they would be stored alike, whichever rows they hold.
impl PartialEq for Units {
    fn eq(&self, other: &Self) -> bool {
        (self.kind, self.count, self.sizes()) == (other.kind, other.count, other.sizes())
    }
}

impl Parts {
    fn blocks(len: usize, length: usize) -> Self {
        let mut sizes = vec![(length, len / length), (len % length, 1)];
        sizes.retain(|&(size, count)| size > 0 && count > 0);
        Self { sizes, rows: None, are_copies: false }
    }

    fn labelled(labels: &[usize]) -> Self {
        let mut rows = Vec::from_iter(0..labels.len() as u32);
        rows.sort_by_key(|&row| labels[row as usize]);
        Self::of_sets(rows.chunk_by(|&a, &b| labels[a as usize] == labels[b as usize]).collect())
    }

    /// `repeats` has each row that equals an earlier one, with the first such.
    fn copies(len: usize, repeats: &[(u32, u32)]) -> Self {
        if repeats.is_empty() {
            return Self::blocks(len, 1);
        }
        // Most rows of a large table are single, and are spared the sorting.
        let mut firsts: Vec<u32> = repeats.iter().map(|&(_, first)| first).collect();
        firsts.sort_unstable();
        firsts.dedup();
        let own = firsts.iter().copied().enumerate();
        let later =
            repeats.iter().map(|&(row, first)| (firsts.partition_point(|&f| f < first), row));
        let sets = Lists::group(firsts.len(), own.chain(later));
        let Self { mut sizes, rows, .. } =
            Self::of_sets((0..firsts.len()).map(|set| sets.of(set)).collect());
        let (repeated, mut is_single) = (rows.unwrap_or_default(), vec![true; len]);
        repeated.iter().for_each(|&row| is_single[row as usize] = false);
        sizes.extend(Self::blocks(len - repeated.len(), 1).sizes);
        let singles = (0..len as u32).filter(|&row| is_single[row as usize]);
        Self {
            sizes,
            rows: Some(repeated.iter().copied().chain(singles).collect()),
            are_copies: true,
        }
    }

    fn of_sets(mut sets: Vec<&[u32]>) -> Self {
        sets.sort_by_key(|set| std::cmp::Reverse(set.len()));
        let alike = sets.chunk_by(|a, b| a.len() == b.len());
        let sizes = alike.map(|sets| (sets[0].len(), sets.len())).collect();
        Self { sizes, rows: Some(sets.concat().into()), are_copies: false }
    }

    fn len(&self) -> usize {
        self.sizes.iter().map(|&(_, count)| count).sum()
    }

    /// Where the rows of a part stand among those of all parts.
    fn places(&self, mut part: usize) -> std::ops::Range<usize> {
        let mut start = 0;
        for &(size, count) in &self.sizes {
            if part < count {
                return start + part * size..start + (part + 1) * size;
            }
            (start, part) = (start + count * size, part - count);
        }
        start..start
    }

    fn row(&self, place: usize) -> usize {
        self.rows.as_ref().map_or(place, |rows| rows[place] as usize)
    }

    fn members(&self, part: usize) -> impl Iterator<Item = usize> {
        self.places(part).map(|place| self.row(place))
    }
}
