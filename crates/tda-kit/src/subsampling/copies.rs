//! Points that are there more than once, and so tell less than their number says.

use tda_mm::{MetricSpace, Subspace, distinct_points, without_copies};

use super::defaults::FEWEST_POINTS;
use crate::Result;

fn copies(space: &dyn MetricSpace, point: usize) -> usize {
    (0..space.len()).filter(|&other| other == point || space.distance(point, other) == 0.0).count()
}

/// A few rows, spread evenly. Past a million there are none, for each matters so little that copies do not.
fn probes(space: &dyn MetricSpace) -> impl Iterator<Item = usize> {
    let points = if space.len() <= 1_000_000 { space.len() } else { 0 };
    let count = (1_280_000 / points.max(1)).clamp(8, 64);
    (0..points).step_by(points.div_ceil(count).max(1))
}

/// What a few probes show of the points that are there more than once.
#[derive(Clone, Copy)]
pub(super) struct Copies {
    /// How many rows are worth one independent draw, if repeats are copies: the mean over rows of how often they occur.
    ///
    /// Allowing for chance repeats would cost a test most of its power. So it is 1 on a lattice, as of rounded
    /// values, and a point that is over a tenth of the rows is taken for an atom of the population.
    pub(super) suspect: usize,
    /// How often the median distinct point occurs, or `suspect` if that is more.
    pub(super) typical: usize,
}

impl Copies {
    pub(super) fn of(space: &dyn MetricSpace) -> Self {
        let counts: Vec<usize> = probes(space).map(|point| copies(space, point)).collect();
        let is_atom = |copies: usize| 10 * copies > space.len();
        let total: usize =
            counts.iter().map(|&copies| if is_atom(copies) { 1 } else { copies }).sum();
        let mean = (total + counts.len() / 2) / counts.len().max(1);
        let tied = || probes(space).filter(|&point| has_tied_neighbors(space, point)).count();
        let is_lattice = || 2 * tied() > counts.len();
        let suspect = if mean <= 1 || is_lattice() { 1 } else { mean };
        Self { suspect, typical: median_over_points(counts).max(suspect) }
    }
}

fn median_over_points(mut counts: Vec<usize>) -> usize {
    counts.sort_unstable();
    // A point is probed in proportion to its copies, which this weight undoes.
    let weight = |&copies: &usize| 1.0 / copies as f64;
    let mut left = counts.iter().map(weight).sum::<f64>() / 2.0;
    let passes_half = |copies: &usize| {
        left -= weight(copies);
        left <= 0.0
    };
    counts.into_iter().find(passes_half).unwrap_or(1)
}

/// Whether two different places are the nearest to `point`, to within rounding.
fn has_tied_neighbors(space: &dyn MetricSpace, point: usize) -> bool {
    let others = (0..space.len()).map(|other| (space.distance(point, other), other));
    let mut others = others.filter(|&(distance, _)| distance > 0.0);
    others.clone().min_by(|a, b| a.0.total_cmp(&b.0)).is_some_and(|(least, nearest)| {
        others.any(|(distance, other)| {
            distance <= 1.001 * least && space.distance(nearest, other) > 0.0
        })
    })
}

/// The points that count as evidence, if every point of `space` is there k times over.
///
/// Copies would pass for k times the evidence. See [`tda_mm::without_copies`]. Data with under 20 distinct
/// points are left whole, since their counts can have a common divisor by chance. It costs one distance for each
/// point if the first has no copy.
///
/// ```
/// let twice = tda_kit::mm::PointCloud::new(1, (0..60).map(|i| f64::from(i % 30)).collect())?;
/// assert_eq!(tda_kit::uncopied_points(&twice), Some((0..30).collect()));
/// # Ok::<(), tda_kit::Error>(())
/// ```
pub fn uncopied_points(space: &dyn MetricSpace) -> Option<Vec<usize>> {
    if space.is_empty() || copies(space, 0) == 1 {
        return None;
    }
    without_copies(space, None).ok()?.filter(|_| distinct_points(space).len() >= FEWEST_POINTS)
}

/// `space` with only its [`uncopied_points`].
pub(crate) fn uncopied(space: &dyn MetricSpace) -> Result<Box<dyn MetricSpace + '_>> {
    Ok(match uncopied_points(space) {
        Some(kept) => Box::new(Subspace::new(space, kept)?),
        None => Box::new(space),
    })
}
