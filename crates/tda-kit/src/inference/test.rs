//! Do two data sets, or several groups, have the same topology?

use tda_barcode::{Barcode, BarcodeMetric, DistanceOptions};
use tda_base::Progress;
use tda_mm::{MetricSpace, PointCloud, Seed};
use tda_persist::Engine;
use tda_stats::{
    self as stats, Difference, GroupOptions, PermutationOptions, Subsamples, TestResult,
};

use super::plan::check_points;
use crate::{Method, Plan, Result, SubsampleOptions, plan_test};

/// The bins of the paper's histograms.
const BINS: usize = 25;
/// The subsamples of each side, and the relabelings, of the pooled test, which pays for their product.
const POOLED_COUNT: usize = 100;
const POOLED_DRAWS: usize = 199;
/// The most disjoint blocks of each side.
const MOST_BLOCKS: usize = 200;

const THESE_DATA: &str = "subsamples of these two data sets, not of their populations, have the same \
                          distribution of barcodes";

/// Which test to run, and what it needs. The default needs nothing.
#[derive(Clone, Debug, Default)]
pub struct TestOptions {
    /// The test. By default [`Method::Jackknife`] for two data sets and [`Method::Energy`] for groups.
    pub method: Option<Method>,
    /// Reference barcodes, chosen without looking at the data: two or more for [`Method::Nearest`], and at
    /// most one for the tests on distances and the default.
    pub references: Vec<Barcode>,
    /// The length above which a bar is long, for [`Method::LongBars`].
    pub long: Option<f64>,
    /// The distance between barcodes.
    pub metric: BarcodeMetric,
    /// The relabelings of a permutation test. By default 9,999, or 199 for [`Method::Pooled`].
    pub draws: Option<usize>,
    /// Whether barcode `j` of every group comes from one subject.
    pub paired: bool,
    /// The source of the relabelings.
    pub seed: Seed,
    /// Hears of each relabeling, and can cancel.
    pub progress: Progress,
}

/// All that [`test()`] finds.
#[derive(Clone, Debug, PartialEq)]
pub struct Comparison {
    /// The verdict.
    pub result: TestResult,
    /// Where the two differ, the strongest evidence first. Only the default test tells.
    pub differences: Vec<Difference>,
    /// The barcodes of each side, with the settings that were chosen.
    pub subsamples: [Subsamples; 2],
}

/// Tests whether two data sets have the same topology, with no setting needed.
///
/// The default is valid for the populations, and does not change when a data set is moved or rotated. See
/// [`Method`] for the others and [`plan_test`] for the settings that are chosen.
///
/// ```
/// use tda_kit::prelude::*;
///
/// let cloud = |shape: Shape, seed| shape.sample(200, &mut Seed(seed).stream("example", 0));
/// let (ring, same, other) = (cloud(Shape::ANNULUS, 0)?, cloud(Shape::ANNULUS, 1)?, cloud(Shape::TwoCircles, 2)?);
/// let p_value = |b| tda_kit::test(&ring, b, &Default::default(), &Default::default()).map(|c| c.result.p_value);
/// assert!(p_value(&same)? > 0.05 && p_value(&other)? < 0.001);
/// # Ok::<(), tda_kit::Error>(())
/// ```
pub fn test(
    a: &dyn MetricSpace,
    b: &dyn MetricSpace,
    subsampling: &SubsampleOptions,
    options: &TestOptions,
) -> Result<Comparison> {
    check_points(a.len().min(b.len()))?;
    options.check_for_two()?;
    let plans = plan_test([a, b], subsampling)?;
    if options.method.is_some_and(Method::needs_points) && subsampling.complex.has_witnesses() {
        return refuse(
            "this test needs barcodes that depend on a subsample alone: use another complex",
        );
    }
    match options.method {
        Some(Method::Pooled) => pooled([a, b], plans, subsampling, options),
        Some(Method::Blocks) => blocks([a, b], plans, subsampling, options),
        _ => {
            let count = plans[0].count;
            test_subsamples(plans[0].run(a, 0..count)?, plans[1].run(b, 0..count)?, options)
        }
    }
}

/// [`test()`] from subsamples that were stored or made with another complex. They must have the same
/// degree, size and threshold.
pub fn test_subsamples(a: Subsamples, b: Subsamples, options: &TestOptions) -> Result<Comparison> {
    let method = options.method.unwrap_or(Method::Jackknife);
    if a.sampling().or(b.sampling()).is_none() && method.is_for_groups() {
        let result = test_groups(&[a.barcodes(), b.barcodes()], options)?;
        return Ok(Comparison { result, differences: Vec::new(), subsamples: [a, b] });
    }
    options.check_for_two()?;
    a.check_comparable(&b)?;
    for sampling in [&a, &b].into_iter().filter_map(Subsamples::sampling) {
        check_points(sampling.points())?;
    }
    let (result, differences) = if method == Method::Jackknife {
        let reference = options.references.first().map(|reference| (reference, options.metric));
        let outcome = stats::population_test(&a, &b, reference)?;
        (outcome.result, outcome.differences)
    } else {
        (paper_test([&a, &b], method, options)?, Vec::new())
    };
    Ok(Comparison { result, differences, subsamples: [a, b] })
}

/// Tests whether groups of independent barcodes, one a subject, have the same distribution.
///
/// ```
/// use tda_kit::prelude::*;
///
/// let group = |from: i32| (from..from + 6).map(|death| Barcode::from_pairs(1, [(0.0, death.into())]));
/// let groups: [Vec<Barcode>; 2] = [group(10).collect::<Result<_, _>>()?, group(20).collect::<Result<_, _>>()?];
/// assert!(tda_kit::test_groups(&groups, &Default::default())?.p_value < 0.01);
/// # Ok::<(), tda_kit::Error>(())
/// ```
pub fn test_groups(groups: &[impl AsRef<[Barcode]>], options: &TestOptions) -> Result<TestResult> {
    let grouping = options.grouping(PermutationOptions::default().draws);
    match (options.method.unwrap_or(Method::Energy), groups) {
        (Method::Energy, _) => Ok(stats::energy_test(groups, &grouping)?),
        (Method::RobinsonTurner, _) => Ok(stats::robinson_turner_test(groups, &grouping)?),
        (Method::Independence, [a, b]) => {
            let distances =
                DistanceOptions { metric: options.metric, progress: options.progress.clone() };
            let [a, b] = [a, b].map(|side| stats::barcode_distances(side.as_ref(), &distances));
            Ok(stats::independence_test(&a?, &b?, &grouping.permutation)?)
        }
        (_, [a, b]) => {
            let [a, b] = [a, b].map(|side| Subsamples::independent(side.as_ref().to_vec()));
            Ok(test_subsamples(a?, b?, options)?.result)
        }
        _ => refuse("this test compares exactly two groups: use energy or robinson-turner"),
    }
}

/// The tests of Blumberg et al., section 6.2, which take the subsamples for independent.
fn paper_test(
    sides: [&Subsamples; 2],
    method: Method,
    options: &TestOptions,
) -> Result<TestResult> {
    let distances = || {
        sides.map(|side| match options.references.first() {
            Some(reference) => side.distances_to(reference, options.metric),
            None => side.pair_distances(options.metric),
        })
    };
    let on_distances = |test: fn(&[f64], &[f64]) -> stats::Result<TestResult>| {
        let [a, b] = distances();
        test(&a, &b)
    };
    let on_counts = |[a, b]: [Vec<usize>; 2]| stats::chi_square(&a, &b);
    let result = match (method, options.long) {
        (Method::Ks, _) => on_distances(|a, b| stats::kolmogorov_smirnov(a, b, Default::default())),
        (Method::MannWhitney, _) => on_distances(stats::mann_whitney),
        (Method::ChiSquare, _) => on_distances(|a, b| stats::chi_square_histograms(a, b, BINS)),
        (Method::Nearest, _) => {
            on_counts(sides.map(|side| side.nearest_counts(&options.references, options.metric)))
        }
        (Method::LongBars, Some(long)) => on_counts(sides.map(|side| side.long_bar_counts(long))),
        _ => return refuse("this test needs the points themselves, not their barcodes"),
    }?;
    let null =
        if sides.iter().any(|side| side.sampling().is_some()) { THESE_DATA } else { result.null };
    Ok(TestResult { method: method.name(), null, ..result })
}

fn pooled(
    spaces: [&dyn MetricSpace; 2],
    plans: [Plan; 2],
    subsampling: &SubsampleOptions,
    options: &TestOptions,
) -> Result<Comparison> {
    let cloud = pool(spaces)?;
    let count = subsampling.count.unwrap_or(POOLED_COUNT);
    let samplings = [plans[0].sampling, plans[1].sampling];
    let barcodes = |engine: &mut Engine, indices: &[usize]| {
        subsampling.barcodes(engine, &cloud, Some(indices))
    };
    let result = stats::pooled_test(
        samplings,
        count,
        &options.grouping(POOLED_DRAWS),
        Engine::default,
        barcodes,
    )?;
    let subsamples = [plans[0].run(spaces[0], 0..count)?, plans[1].run(spaces[1], 0..count)?];
    Ok(Comparison { result, differences: Vec::new(), subsamples })
}

/// The points of both spaces as one cloud.
fn pool(spaces: [&dyn MetricSpace; 2]) -> Result<PointCloud> {
    let [Some(a), Some(b)] = spaces.map(MetricSpace::coordinates) else {
        return refuse("the pooled test needs coordinates, and distances alone cannot be pooled");
    };
    if (a.0.dim(), a.0.metric()) != (b.0.dim(), b.0.metric()) {
        return refuse("the pooled test needs two clouds of the same dimension and metric");
    }
    let points = [a, b].into_iter().zip(spaces).flat_map(|((cloud, rows), space)| {
        (0..space.len()).map(move |i| cloud.point(rows.map_or(i, |rows| rows[i])))
    });
    Ok(PointCloud::from_rows(points)?.with_metric(a.0.metric())?)
}

fn blocks(
    spaces: [&dyn MetricSpace; 2],
    plans: [Plan; 2],
    subsampling: &SubsampleOptions,
    options: &TestOptions,
) -> Result<Comparison> {
    let most = subsampling.count.unwrap_or(MOST_BLOCKS);
    let side = |i: usize| {
        let barcodes = |engine: &mut Engine, indices: &[usize]| {
            subsampling.barcodes(engine, spaces[i], Some(indices))
        };
        Subsamples::blocks(
            plans[i].sampling,
            most,
            &subsampling.progress,
            Engine::default,
            barcodes,
        )
    };
    let subsamples = [side(0)?, side(1)?];
    let groups = subsamples.each_ref().map(Subsamples::barcodes);
    let result =
        stats::energy_test(&groups, &options.grouping(PermutationOptions::default().draws))?;
    let null = "subsamples of the two populations have the same distribution of barcodes";
    let result = TestResult { method: Method::Blocks.name(), null, ..result };
    Ok(Comparison { result, differences: Vec::new(), subsamples })
}

impl TestOptions {
    fn grouping(&self, draws: usize) -> GroupOptions {
        let Self { metric, paired, seed, .. } = *self;
        let (draws, progress) = (self.draws.unwrap_or(draws), self.progress.clone());
        GroupOptions { metric, permutation: PermutationOptions { draws, paired, seed, progress } }
    }

    /// Refuses, before any work, what does not suit a test of two data sets.
    fn check_for_two(&self) -> Result<()> {
        match self.method.unwrap_or(Method::Jackknife) {
            method if method.is_for_groups() => refuse(
                "this test needs independent barcodes, and subsamples of one data set share points: \
                 use the default test, or blocks",
            ),
            _ if self.paired => refuse("only the energy and robinson-turner tests can be paired"),
            Method::Nearest if self.references.len() < 2 => {
                refuse("the nearest test needs two or more reference barcodes")
            }
            Method::Nearest => Ok(()),
            Method::LongBars if !self.long.is_some_and(|long| long >= 0.0) => {
                refuse("the long-bars test needs the length, at least 0, above which a bar is long")
            }
            _ if self.references.len() > 1 => {
                refuse("only the nearest test takes several references")
            }
            _ => Ok(()),
        }
    }
}

pub(super) fn refuse<T>(reason: &'static str) -> Result<T> {
    Err(stats::Error::NotApplicable { reason }.into())
}
