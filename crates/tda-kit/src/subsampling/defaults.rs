//! The size and count of subsamples when the user gives none. They depend only on how many rows and units there
//! are, and the work that they ask for does not grow with large data.

use tda_mm::{MetricSpace, Preparation, UnitRule, Units};
use tda_stats::SurveyOptions;

use crate::{Complex, SubsampleOptions};

/// Fewer points than this tell nothing about a population.
pub(super) const FEWEST_POINTS: usize = 20;

/// The size for intervals: as large as time allows, but never over half of the data, and from 1,000 points
/// up at most a quarter, which keeps them tight.
pub(super) fn size_to_infer(units: &Units, affordable: usize) -> usize {
    let points = units.points().max(FEWEST_POINTS);
    (points / 4).max(250).min(points / 2).min(affordable)
}

/// The size for comparing two data sets. The test gains power from having many nearly independent
/// subsamples, so they are smaller, and take one row of each of a few units.
pub(super) fn size_to_test(units: &Units, affordable: usize, options: &SubsampleOptions) -> usize {
    let points = units.sets();
    let size = (10 * points).isqrt().min(points / 5).max(FEWEST_POINTS / 2).min(affordable / 2);
    // A filter should leave about as many, and it and a graph need more points than their neighbors.
    let Preparation { densest, geodesic } = options.preparation;
    let (neighbor, share) = densest.unwrap_or((0, 1.0));
    let filtered = ((size as f64 / share.max(0.1)) as usize).min(points / 4).max(size);
    let graph = options.view.and_then(|view| view.graph).map(|graph| graph.neighbors());
    let joined = (geodesic.map_or(0.0, |k| k as f64 + 1.0) / share).ceil() as usize;
    filtered.max(neighbor.max(graph.unwrap_or(0)).saturating_add(1)).max(joined)
}

/// The count for intervals. Large subsamples cost more and vary less, so there are fewer of them.
pub(super) fn count_to_infer(size: usize, options: &SubsampleOptions) -> usize {
    let effort = if options.degree > 1 || !options.is_rips() { 2 } else { 1 };
    (150_000 / (effort * size)).clamp(500 / effort, 1000)
}

/// The count for comparing. With many fewer, the noise in the jackknife's variance costs power.
pub(super) const COUNT_TO_TEST: usize = 1000;

/// The size and count of the test's second run.
pub(super) fn smaller_to_test(size: usize, count: usize) -> (usize, usize) {
    ((size / 3).max(FEWEST_POINTS / 2), count.saturating_mul(5))
}

/// The largest size at which one barcode takes a few milliseconds.
pub(super) fn affordable_size(space: &dyn MetricSpace, options: &SubsampleOptions) -> usize {
    let dim = space.coordinates().map_or(0, |(cloud, _)| cloud.dim());
    let by_degree: [usize; 5] = match options.complex {
        _ if options.custom.is_some() => [500, 100, 50, 30, 24],
        Complex::Witness | Complex::LazyWitness { .. } => [100, 100, 100, 60, 40],
        Complex::Cech if dim > 3 => [500, 100, 50, 30, 24],
        _ => [500, 500, 300, 80, 40],
    };
    by_degree[options.degree.min(4)]
}

/// How far the survey of a run of this `size` and `count` looks. Beside a given size it costs about a tenth of the run.
pub(super) fn survey(
    size: usize,
    count: usize,
    affordable: usize,
    options: &SubsampleOptions,
) -> SurveyOptions {
    let &SubsampleOptions { degree, seed, rules, .. } = options;
    let largest = match (options.is_rips(), degree) {
        (true, 0 | 1) => rules.largest_size as usize,
        (true, 2) => rules.largest_size as usize * 3 / 4,
        _ => affordable,
    };
    let [least, most] = match (options.is_rips(), degree) {
        (true, 1) => [1000, 4000],
        (true, 2) => [500, 1800],
        _ => [0, 0],
    };
    let usual = SurveyOptions {
        degree,
        size: largest,
        large: most,
        view: options.view.unwrap_or_default(),
        tries_views: options.view.is_none() && options.preparation.is_empty() && options.is_rips(),
        are_windows: matches!(options.units, UnitRule::Overlapping(_)),
        threshold: options.threshold(),
        rules,
        seed,
        progress: options.progress.clone(),
        ..SurveyOptions::default()
    };
    if options.size.is_none() {
        return usual;
    }
    let large = (size.saturating_mul((count / 32).isqrt().max(2))).clamp(least, most);
    SurveyOptions { size, large, count: usual.count.min(count / 8), ..usual }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_large_barcode_has_at_least_twice_a_given_size() {
        let options = SubsampleOptions { size: Some(700), ..Default::default() };
        assert_eq!([10, 288].map(|count| survey(700, count, 500, &options).large), [1400, 2100]);
    }
}
