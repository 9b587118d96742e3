//! The size and count of subsamples when the user gives none. They depend on nothing that moving or
//! rescaling the data would change, and the work that they ask for does not grow past 2,000 points.

use tda_mm::MetricSpace;

use crate::{Complex, SubsampleOptions};

/// Fewer points than this tell nothing about a population.
pub(super) const FEWEST_POINTS: usize = 20;

/// The size for counting holes: as large as time allows, so that small holes show, but never over half
/// of the data, and from 1,000 points up at most a quarter, which keeps the intervals tight.
pub(super) fn size_to_infer(space: &dyn MetricSpace, options: &SubsampleOptions) -> usize {
    let points = space.len();
    (points / 4).max(250).min(points / 2).min(affordable_size(space, options))
}

/// The size for comparing two data sets. The test gains power from having many nearly independent
/// subsamples, so they are smaller than those for counting.
pub(super) fn size_to_test(space: &dyn MetricSpace, options: &SubsampleOptions) -> usize {
    let points = space.len();
    let size = (10 * points).isqrt().min(points / 5).max(FEWEST_POINTS / 2);
    size.min(affordable_size(space, options) / 2)
}

/// The count for counting holes. Large subsamples cost more and vary less, so there are fewer of them.
pub(super) fn count_to_infer(size: usize, options: &SubsampleOptions) -> usize {
    let effort = if options.degree > 1 || options.complex != Complex::Rips { 2 } else { 1 };
    (150_000 / (effort * size)).clamp(500 / effort, 1000)
}

/// The count for comparing. With many fewer, the noise in the jackknife's variance costs power.
pub(super) const COUNT_TO_TEST: usize = 1000;

/// The largest size at which one barcode takes a few milliseconds.
fn affordable_size(space: &dyn MetricSpace, options: &SubsampleOptions) -> usize {
    let dim = space.coordinates().map_or(0, |(cloud, _)| cloud.dim());
    let by_degree: [usize; 5] = match options.complex {
        Complex::Witness | Complex::LazyWitness { .. } => [100, 100, 100, 60, 40],
        Complex::Cech if dim > 3 => [500, 100, 50, 30, 24],
        _ => [500, 500, 300, 80, 40],
    };
    by_degree[options.degree.min(4)]
}
