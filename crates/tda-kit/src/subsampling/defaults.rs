//! The size and count of subsamples when the user gives none. They depend on nothing that moving or
//! rescaling the data would change, and the work that they ask for does not grow with large data.

use tda_mm::MetricSpace;

use super::copies::Copies;
use crate::{Complex, Preparation, SubsampleOptions};

/// Fewer points than this tell nothing about a population.
pub(super) const FEWEST_POINTS: usize = 20;

/// The size for counting holes: as large as time allows, so that small holes show, but never over half
/// of the data, and from 1,000 points up at most a quarter, which keeps the intervals tight.
pub(super) fn size_to_infer(
    space: &dyn MetricSpace,
    copies: Copies,
    options: &SubsampleOptions,
) -> usize {
    let size =
        |points: usize| (points / 4).max(250).min(points / 2).min(affordable_size(space, options));
    let points = space.len();
    // Repeated points make subsamples overlap more than their size says, and so agree on noise. If
    // they hold every point of a lattice anyway, each bar is exact and there is no noise to agree on.
    let is_saturated = copies.suspect == 1 && copies.typical * size(points) >= 4 * points;
    size(if is_saturated { points } else { (points / copies.typical).max(FEWEST_POINTS) })
}

/// The size for comparing two data sets. The test gains power from having many nearly independent
/// subsamples, so they are smaller than those for counting. The jackknife cannot see a point that nearly all
/// of them hold, so copies count once.
pub(super) fn size_to_test(
    space: &dyn MetricSpace,
    copies: Copies,
    options: &SubsampleOptions,
) -> usize {
    let points = space.len() / copies.suspect;
    let size = (10 * points).isqrt().min(points / 5).max(FEWEST_POINTS / 2);
    let size = size.min(affordable_size(space, options) / 2);
    // A filter should leave about as many, and it and a graph need more points than their neighbors.
    let Preparation { densest, geodesic } = options.preparation;
    let (neighbor, share) = densest.unwrap_or((0, 1.0));
    let filtered = ((size as f64 / share.max(0.1)) as usize).min(points / 4).max(size);
    let joined = (geodesic.map_or(0.0, |k| k as f64 + 1.0) / share).ceil() as usize;
    filtered.max(neighbor.saturating_add(1)).max(joined)
}

/// The count for counting holes. Large subsamples cost more and vary less, so there are fewer of them.
pub(super) fn count_to_infer(size: usize, options: &SubsampleOptions) -> usize {
    let effort = if options.degree > 1 || options.complex != Complex::Rips { 2 } else { 1 };
    (150_000 / (effort * size)).clamp(500 / effort, 1000)
}

/// The count at a size that may have been raised past the affordable one, to resolve small holes.
pub(super) fn count_to_resolve(
    space: &dyn MetricSpace,
    size: usize,
    options: &SubsampleOptions,
) -> usize {
    let affordable = affordable_size(space, options).min(size);
    (count_to_infer(size, options) * affordable.pow(2) / size.pow(2)).max(200)
}

/// The count for comparing. With many fewer, the noise in the jackknife's variance costs power.
pub(super) const COUNT_TO_TEST: usize = 1000;

/// The largest size at which one barcode takes a few milliseconds.
pub(super) fn affordable_size(space: &dyn MetricSpace, options: &SubsampleOptions) -> usize {
    let dim = space.coordinates().map_or(0, |(cloud, _)| cloud.dim());
    let by_degree: [usize; 5] = match options.complex {
        Complex::Witness | Complex::LazyWitness { .. } => [100, 100, 100, 60, 40],
        Complex::Cech if dim > 3 => [500, 100, 50, 30, 24],
        _ => [500, 500, 300, 80, 40],
    };
    by_degree[options.degree.min(4)]
}
