//! Series, and the sliding windows that turn what repeats in them into loops.

mod period;
mod surrogates;

use std::ops::Range;

use rand::Rng;
use tda_base::{draw, require};

pub use self::surrogates::Surrogates;
use crate::error::{check_count, check_index};
use crate::space::MOST_COMPUTED;
use crate::{Cloud, Error, MetricSpace, PointCloud, Result};

/// A step longer than this many usual steps is a gap: nearer to two than to one.
const GAP: f64 = 1.5;

/// The rows of a cloud as readings of one channel or several, at even steps between any gaps.
///
/// ```
/// use tda_mm::{MetricSpace, PointCloud, Series, Window};
///
/// let values = PointCloud::new(1, vec![3.0, 1.0, 4.0, 1.0, 5.0, 9.0])?;
/// let times = [0.0, 1.0, 2.0, 7.0, 8.0, 9.0];
/// let series = Series::new(&values, Some(&times), None)?;
/// let windows = series.windows(Window { width: 2, lag: 2 })?;
/// assert_eq!((series.gaps(), windows.len(), windows.first_row(1)), (1, 2, 3));
/// assert_eq!(windows.to_cloud(&[0, 1])?.coords(), [3.0, 4.0, 1.0, 9.0]);
/// # Ok::<(), tda_mm::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Series<'a> {
    values: &'a Cloud<'a>,
    /// The rows in order of time, unless that is their own.
    order: Option<Vec<usize>>,
    /// The stretches of that order between gaps.
    runs: Vec<Range<usize>>,
}

/// The shape of a sliding window: row t stands for rows t, t + `lag`, …, t + (`width` − 1)·`lag`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Window {
    /// How many rows it holds.
    pub width: usize,
    /// The steps from each of them to the next.
    pub lag: usize,
}

impl Window {
    /// How many steps lie between its first row and its last.
    pub fn span(self) -> usize {
        self.width.saturating_sub(1).saturating_mul(self.lag)
    }
}

impl<'a> Series<'a> {
    /// Takes a time for each row, if they have any, and the number of its unit, if several series are
    /// in one table. It costs a sort of the steps in time.
    ///
    /// The rows of a unit are put in order of time, unless a time repeats: they are then recordings
    /// one after another. There is a gap where the unit changes, and where time is NaN, fails to
    /// advance, or advances by more than 1.5 times its median step.
    pub fn new(
        values: &'a Cloud<'a>,
        times: Option<&[f64]>,
        units: Option<&[u32]>,
    ) -> Result<Self> {
        let len = values.len();
        for count in times.map(<[_]>::len).into_iter().chain(units.map(<[_]>::len)) {
            require(count == len, "number of times or units", count as f64, "one for each row")?;
        }
        let unit = |row: usize| units.map_or(0, |units| units[row]);
        let mut order: Vec<usize> = (0..len).collect();
        order.sort_by_key(|&row| unit(row));
        if let Some(times) = times {
            for rows in order.chunk_by_mut(|&a, &b| unit(a) == unit(b)) {
                rows.sort_by(|&a, &b| times[a].total_cmp(&times[b]));
                if rows.windows(2).any(|pair| times[pair[0]] == times[pair[1]]) {
                    rows.sort_unstable();
                }
            }
        }
        let step = |pair: &[usize]| match times {
            _ if unit(pair[0]) != unit(pair[1]) => f64::NAN,
            Some(times) => times[pair[1]] - times[pair[0]],
            None => 1.0,
        };
        let mut steps: Vec<f64> =
            order.windows(2).map(step).filter(|step| !step.is_nan()).collect();
        let middle = steps.len().saturating_sub(1) / 2;
        let usual = if steps.is_empty() {
            1.0
        } else {
            *steps.select_nth_unstable_by(middle, f64::total_cmp).1
        };
        if usual == 0.0 {
            return Err(Error::TimeStandsStill);
        }
        let is_even = |end: &usize| {
            let steps = step(&order[end - 1..]) / usual;
            steps > 0.0 && steps <= GAP
        };
        let ends = (1..len).filter(|end| !is_even(end)).chain([len]);
        let runs = ends.scan(0, |start, end| Some(std::mem::replace(start, end)..end)).collect();
        Ok(Self { values, order: (!order.is_sorted()).then_some(order), runs })
    }

    /// How often the series is broken.
    pub fn gaps(&self) -> usize {
        self.runs.len() - 1
    }

    /// The windows that cross no gap. It fails if there are none.
    pub fn windows(&self, window: Window) -> Result<Windows<'_>> {
        for (name, count) in [("window", window.width), ("lag", window.lag)] {
            require(count > 0, name, 0.0, "at least 1")?;
        }
        let (mut runs, mut len) = (Vec::new(), 0);
        for run in self.runs.iter().filter(|run| run.len() > window.span()) {
            runs.push((len, run.start));
            len += run.len() - window.span();
        }
        if len == 0 {
            let (rows, longest) = (window.span().saturating_add(1), self.longest_run());
            return Err(Error::WindowTooLong { rows, longest, gaps: self.gaps() });
        }
        Ok(Windows { series: self, window, runs, len })
    }

    fn longest_run(&self) -> usize {
        self.runs.iter().map(Range::len).max().unwrap_or(0)
    }

    #[inline]
    fn row(&self, place: usize) -> usize {
        self.order.as_ref().map_or(place, |order| order[place])
    }

    #[inline]
    fn reading(&self, place: usize) -> &[f64] {
        self.values.point(self.row(place))
    }
}

/// The sliding windows of a [`Series`] in order of time, at Euclidean distances. No number is copied.
///
/// Windows that overlap are not independent draws. See [`Series`] for an example.
#[derive(Clone, Debug)]
pub struct Windows<'a> {
    series: &'a Series<'a>,
    window: Window,
    /// For each run that holds any, its first window and that window's place in the series.
    runs: Vec<(usize, usize)>,
    len: usize,
}

impl Windows<'_> {
    /// The row at which a window starts, which must exist.
    pub fn first_row(&self, window: usize) -> usize {
        self.series.row(self.place(window))
    }

    /// A copy of these windows as points, each with its rows side by side. Searches are far faster in
    /// a cloud. More than 2³⁰ numbers are refused.
    pub fn to_cloud(&self, windows: &[usize]) -> Result<PointCloud> {
        windows.iter().try_for_each(|&window| check_index(window, self.len))?;
        check_count(windows.len(), MOST_COMPUTED / self.dim())?;
        let mut coords = Vec::with_capacity(windows.len() * self.dim());
        windows.iter().for_each(|&window| coords.extend(self.coords(window)));
        PointCloud::new(self.dim(), coords)
    }

    /// Increasing numbers of windows that hold in all about as many numbers as the series, or `least`
    /// if that is more. One is drawn from each stretch, since even steps could keep pace with a cycle.
    ///
    /// ```
    /// use tda_mm::{PointCloud, Seed, Series, Window};
    ///
    /// let values = PointCloud::new(1, (0..100).map(f64::from).collect())?;
    /// let series = Series::new(&values, None, None)?;
    /// let windows = series.windows(Window { width: 10, lag: 1 })?;
    /// assert_eq!(windows.spread(0, &mut Seed(0).stream("windows", 0)).len(), 10);
    /// assert_eq!(windows.spread(1000, &mut Seed(0).stream("windows", 0)).len(), 91);
    /// # Ok::<(), tda_mm::Error>(())
    /// ```
    pub fn spread(&self, least: usize, rng: &mut impl Rng) -> Vec<usize> {
        let count = (self.series.values.coords().len().max(least) / self.dim()).clamp(1, self.len);
        let bound = |stretch: usize| (stretch as u64 * self.len as u64 / count as u64) as usize;
        (0..count)
            .map(|stretch| bound(stretch) + draw::below(bound(stretch + 1) - bound(stretch), rng))
            .collect()
    }

    /// How many numbers a window holds.
    pub fn dim(&self) -> usize {
        self.window.width * self.series.values.dim()
    }

    fn place(&self, window: usize) -> usize {
        let (first, place) = self.runs[self.runs.partition_point(|run| run.0 <= window) - 1];
        place + window - first
    }

    fn coords(&self, window: usize) -> impl Iterator<Item = &f64> {
        let places = (self.place(window)..).step_by(self.window.lag).take(self.window.width);
        places.flat_map(|place| self.series.reading(place))
    }
}

impl MetricSpace for Windows<'_> {
    fn len(&self) -> usize {
        self.len
    }

    fn distance(&self, i: usize, j: usize) -> f64 {
        self.coords(i).zip(self.coords(j)).map(|(a, b)| (a - b) * (a - b)).sum::<f64>().sqrt()
    }
}
