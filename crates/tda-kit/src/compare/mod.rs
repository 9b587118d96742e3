//! Do two data sets, or several groups, have the same topology?

mod cohort;
mod exact;
mod groups;
mod lattice;
mod method;
mod options;
mod paper;

use tda_mm::{MetricSpace, Scope};
use tda_stats::{self as stats, Difference, Subsamples, TestResult};

use crate::error::refuse;
use crate::subsampling::{check_points, plan_pair};
use crate::{Plan, Result, SubsampleOptions};
pub use cohort::{Cohort, CohortOptions};
pub use groups::{Contrast, Design, FeatureEffect, GroupComparison, compare_groups, test_groups};
pub use lattice::test_lattice;
pub use method::{Method, TestSetting};
pub use options::TestOptions;

/// All that [`test()`] finds.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Comparison {
    /// Whether the p-value is about the populations, or these two data sets alone.
    pub scope: Scope,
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
/// [`Method`] for the others and [`plan_test`](crate::plan_test) for the settings that are chosen. If the rows of
/// a data set make too few independent units, a test for the populations gives [`stats::Error::TooFewUnits`].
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
    let method = options.method.unwrap_or(Method::Jackknife);
    if method.needs_points() {
        return exact::test([a, b], method, subsampling, options);
    }
    let plans = plan_pair([a, b], method.is_about_the_data_only(), subsampling)?;
    let run = |[first, second]: &[Plan; 2]| -> Result<_> {
        Ok([first.run(a, 0..first.count)?, second.run(b, 0..second.count)?])
    };
    if method != Method::Jackknife {
        let [a, b] = run(&plans)?;
        return test_subsamples(a, b, options);
    }
    for plan in &plans {
        plan.design()?.check_testable()?;
    }
    let smaller = plans[0].smaller().zip(plans[1].smaller());
    let smaller = smaller.map(|pair| run(&pair.into())).transpose()?;
    by_jackknife(run(&plans)?, smaller, options)
}

fn by_jackknife(
    subsamples: [Subsamples; 2],
    smaller: Option<[Subsamples; 2]>,
    options: &TestOptions,
) -> Result<Comparison> {
    subsamples[0].check_references(&options.references)?;
    let reference = options.references.first().map(|reference| (reference, options.metric));
    let pairs =
        Vec::from_iter([&subsamples].into_iter().chain(&smaller).map(|pair| pair.each_ref()));
    let stats::PopulationTest { result, differences, .. } =
        stats::population_test_over_sizes(&pairs, reference)?;
    Ok(Comparison { scope: Scope::Population, result, differences, subsamples })
}

/// [`test()`] from subsamples that were drawn before, or [stored](crate::load). They must have the same degree,
/// size, threshold and complex. The second is brought to the scale of the first.
///
/// The default test takes time linear in the bars.
///
/// ```
/// use tda_kit::prelude::*;
///
/// let ring = Shape::ANNULUS.sample(120, &mut Seed(0).stream("example", 0))?;
/// let drawn = subsample(&ring, &SubsampleOptions { size: Some(20), count: Some(200), ..Default::default() })?;
/// let comparison = tda_kit::test_subsamples(drawn.scaled(2.0)?, drawn, &Default::default())?;
/// assert!(comparison.result.p_value < 0.01 && comparison.differences[0].superiority > 0.5);
/// # Ok::<(), tda_kit::Error>(())
/// ```
pub fn test_subsamples(a: Subsamples, b: Subsamples, options: &TestOptions) -> Result<Comparison> {
    let (method, b) = (options.method.unwrap_or(Method::Jackknife), b.in_scale(a.record().scale)?);
    if a.sampling().or(b.sampling()).is_none() && method.is_for_groups() {
        let result = test_groups(&[a.barcodes(), b.barcodes()], options)?;
        return Ok(Comparison {
            scope: Scope::Population,
            result,
            differences: Vec::new(),
            subsamples: [a, b],
        });
    }
    options.check_for_two()?;
    a.check_comparable(&b)?;
    for sampling in [&a, &b].into_iter().filter_map(Subsamples::sampling) {
        check_points(sampling.points())?;
    }
    if method == Method::Jackknife {
        return by_jackknife([a, b], None, options);
    }
    let points = |side: &Subsamples| side.sampling().map(|sampling| sampling.points());
    if a.record().shares_witnesses && points(&a) != points(&b) {
        return refuse(
            "witness barcodes depend on the number of points, which differs here: test the data in place of their subsamples",
        );
    }
    let scope = if points(&a).or(points(&b)).is_some() { Scope::Data } else { Scope::Population };
    let result = paper::test([&a, &b], method, options)?;
    Ok(Comparison { scope, result, differences: Vec::new(), subsamples: [a, b] })
}
