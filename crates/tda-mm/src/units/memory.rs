//! How long neighbours in a file stay alike.
//!
//! Each row is described by the ranks of its distances to a few fixed rows. Their mean says how central the
//! row is, and the rest says where it lies. Both are series with an autocorrelation ρ. Blocks of L rows miss a
//! share τ/L of the variance of a mean, where τ = 2Σlρ(l) / (1 + 2Σρ(l)), so a unit is a few times τ long.

use std::ops::Range;

use tda_base::draw::distinct;
use tda_base::sort::Sorter;

use super::Units;
use crate::{DistanceRows, MetricSpace, Result, Seed};

/// The length of a unit over τ.
pub(super) const MEMORIES: f64 = 6.0;
/// The standard errors by which neighbours must be alike. Independent rows pass it once in about 1,000 files.
const EVIDENCE: f64 = 4.0;
/// In an arrangement, the next row is nearer than a later one at most this often. In a path it nearly always is.
const ARRANGED: f64 = 0.65;
const ANCHORS: usize = 32;
/// The most rows of one series. A longer file is read at several strides, each so many times the next.
const MOST_ROWS: usize = 8192;
const REFINEMENT: usize = 32;
/// The runs, spread over the file, that make a series at a fine stride.
const RUNS: usize = 4;

/// The length from which stretches of rows are nearly independent, or 0 if single rows are.
pub(super) fn stretch(space: &dyn MetricSpace) -> Result<usize> {
    let len = space.len();
    if len < 2 * Units::FEWEST || is_sorted_sample(space) {
        return Ok(0);
    }
    let anchors = distinct(len, len.min(ANCHORS), &mut Seed(0).stream("anchors", 0));
    let anchors = DistanceRows::new(space, &anchors)?;
    let (mut stride, mut longest) = (len.div_ceil(MOST_ROWS), 0.0_f64);
    let mut rows = Vec::from_iter((0..len).step_by(stride));
    loop {
        let features = Features::of(&anchors, len.min(ANCHORS), &rows);
        let memories = features.map(|features| features.memory(|| is_path(space, &rows)));
        let memory = memories.into_iter().fold(0.0, f64::max);
        longest = longest.max(MEMORIES * memory * stride as f64);
        // A stride cannot measure a memory shorter than itself.
        if memory >= 2.0 || stride == 1 {
            return Ok(longest.ceil() as usize);
        }
        stride = stride.div_ceil(REFINEMENT);
        let run = |run| (run * (len / RUNS)..).step_by(stride).take(MOST_ROWS / RUNS);
        rows = (0..RUNS).flat_map(run).filter(|&row| row < len).collect();
    }
}

/// Whether the rows were sorted by a coordinate, which leaves nothing of their order. The gaps between sorted
/// draws are uneven, unlike those of a clock, and many differ, unlike those of a code.
fn is_sorted_sample(space: &dyn MetricSpace) -> bool {
    let Some((cloud, rows)) = space.coordinates() else { return false };
    let len = space.len();
    (0..cloud.dim()).any(|axis| {
        let value = |at: usize| cloud.point(rows.map_or(at, |rows| rows[at]))[axis];
        let mean = (value(len - 1) - value(0)) / (len - 1) as f64;
        let gaps = (1..len).map(|at| (value(at) - value(at - 1)) / mean);
        gaps.clone().all(|gap| gap >= 0.0)
            && gaps.clone().filter(|&gap| gap > 0.0).count() > len.isqrt()
            && gaps.filter(|&gap| gap < 0.5).count() > len / 4
    })
}

/// Whether the rows move on by small steps, and do not merely stand in some arrangement.
fn is_path(space: &dyn MetricSpace, rows: &[usize]) -> bool {
    let steps = rows.windows((rows.len() / 40).max(4) + 1);
    let is_nearer = |run: &&[usize]| {
        space.distance(run[0], run[1]) < space.distance(run[0], run[run.len() - 1])
    };
    steps.clone().filter(is_nearer).count() as f64 > ARRANGED * steps.len() as f64
}

/// Centred series of one length, as their running sums from 0.
struct Features {
    sums: Vec<Vec<f64>>,
    squares: f64,
}

impl Features {
    /// Where the rows lie, and how central they are.
    fn of(anchors: &DistanceRows, count: usize, rows: &[usize]) -> [Self; 2] {
        let (mut series, mut distances) = (vec![Vec::new(); count], vec![0.0; count]);
        for &row in rows {
            anchors.fill(row, &mut distances);
            series.iter_mut().zip(&distances).for_each(|(one, &distance)| one.push(distance));
        }
        series.iter_mut().for_each(|one| center_ranks(one));
        let mean = |at: usize| series.iter().map(|one| one[at]).sum::<f64>() / count as f64;
        let mut central: Vec<f64> = (0..rows.len()).map(mean).collect();
        for one in &mut series {
            one.iter_mut().zip(&central).for_each(|(rank, mean)| *rank -= mean);
        }
        center_ranks(&mut central);
        [Self::new(series), Self::new(vec![central])]
    }

    fn new(mut sums: Vec<Vec<f64>>) -> Self {
        let squares = sums.iter().flatten().map(|x| x * x).sum();
        for one in &mut sums {
            one.insert(0, 0.0);
            (1..one.len()).for_each(|at| one[at] += one[at - 1]);
        }
        Self { sums, squares }
    }

    /// The mean autocorrelation at the lags from `first` up to, but not including, `end`.
    fn correlation(&self, first: usize, end: usize) -> f64 {
        self.part_of_correlation(first, end, 0..usize::MAX)
    }

    /// What these `rows` add to it.
    fn part_of_correlation(&self, first: usize, end: usize, rows: Range<usize>) -> f64 {
        let product = |sums: &Vec<f64>| {
            let later = sums[first..].iter().zip(&sums[end..]).map(|(from, to)| to - from);
            let products = sums.windows(2).zip(later).skip(rows.start).take(rows.len());
            products.map(|(own, later)| (own[1] - own[0]) * later).sum::<f64>()
        };
        self.sums.iter().map(product).sum::<f64>() / self.squares / (end - first) as f64
    }

    /// Whether the likeness of rows under `end` apart looks like that of a few groups, put one after another: it
    /// lasts for a sixteenth of the file, or a quarter of the file has three quarters of it.
    fn is_of_few_groups(&self, end: usize) -> bool {
        let len = self.sums[0].len() - 1;
        let mut eighths: [f64; 8] = std::array::from_fn(|at| {
            self.part_of_correlation(1, end, at * len / 8..(at + 1) * len / 8)
        });
        eighths.sort_by(f64::total_cmp);
        let whole: f64 = eighths.iter().sum();
        self.correlation(len / 16, next(len / 16)) > whole / 2.0
            || eighths[6] + eighths[7] > 0.75 * whole
    }

    /// τ, or 0 if neighbours are not alike.
    fn memory(&self, is_path: impl Fn() -> bool) -> f64 {
        let len = self.sums[0].len() - 1;
        let ends = std::iter::successors(Some(2), |&end| Some(2 * end));
        let evidence =
            |end| (self.correlation(1, end) * ((end - 1) as f64 * len as f64).sqrt(), end);
        let best = ends.take_while(|&end| end <= (len / 100).max(2)).map(evidence);
        let Some((_, sure)) =
            best.filter(|&(z, _)| z > EVIDENCE).max_by(|a, b| a.0.total_cmp(&b.0))
        else {
            return 0.0;
        };
        if self.is_of_few_groups(sure) && !is_path() {
            return 0.0;
        }
        let (mut total, mut moment, mut squares, mut lag) = (1.0_f64, 0.0, 1.0_f64, 1);
        while next(lag) < len / 2 {
            let (mean, width) = (self.correlation(lag, next(lag)), (next(lag) - lag) as f64);
            // Bartlett's variance, for a band of lags.
            let variance = squares.min(total * total / width) / len as f64;
            if lag >= sure && mean < variance.sqrt() {
                break;
            }
            let mass = 2.0 * width * mean.max(0.0);
            total += mass;
            moment += mass * (lag as f64 + (width - 1.0) / 2.0);
            squares += mass * mean;
            lag = next(lag);
        }
        moment / total
    }
}

/// The end of the band of lags that starts here.
fn next(lag: usize) -> usize {
    lag + lag.div_ceil(2)
}

/// Replaces values by their ranks less the mean rank. Equal values share theirs.
fn center_ranks(values: &mut [f64]) {
    let mut order: Vec<(f64, usize)> = values.iter().copied().zip(0..).collect();
    Sorter::default().sort(&mut order, |entry| entry.0);
    let mut below = 0;
    for run in order.chunk_by(|a, b| a.0 == b.0) {
        let rank = below as f64 + (run.len() as f64 - values.len() as f64) / 2.0;
        run.iter().for_each(|&(_, at)| values[at] = rank);
        below += run.len();
    }
}
