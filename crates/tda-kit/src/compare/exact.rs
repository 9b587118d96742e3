//! The tests whose level is exact. They need the points, and not only barcodes of subsamples.

use tda_mm::{MetricSpace, PointCloud};
use tda_persist::Engine;
use tda_stats::{self as stats, PermutationOptions, Subsamples, TestResult};

use crate::error::refuse;
use crate::{Comparison, Method, Plan, Result, SubsampleOptions, TestOptions};

/// The subsamples of each side, and the relabelings, of the pooled test, which pays for their product.
const POOLED_COUNT: usize = 100;
const POOLED_DRAWS: usize = 199;
/// The most disjoint blocks of each side.
const MOST_BLOCKS: usize = 200;

pub(super) fn pooled(
    spaces: [&dyn MetricSpace; 2],
    plans: [Plan; 2],
    subsampling: &SubsampleOptions,
    options: &TestOptions,
) -> Result<Comparison> {
    let cloud = pool(spaces)?;
    let count = subsampling.count.unwrap_or(POOLED_COUNT);
    let samplings = [plans[0].sampling, plans[1].sampling];
    let barcodes =
        |engine: &mut Engine, indices: &[usize]| subsampling.barcodes(engine, &cloud, indices);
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
pub(super) fn pool(spaces: [&dyn MetricSpace; 2]) -> Result<PointCloud> {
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

pub(super) fn blocks(
    spaces: [&dyn MetricSpace; 2],
    plans: [Plan; 2],
    subsampling: &SubsampleOptions,
    options: &TestOptions,
) -> Result<Comparison> {
    let most = subsampling.count.unwrap_or(MOST_BLOCKS);
    let side = |i: usize| {
        let barcodes = |engine: &mut Engine, indices: &[usize]| {
            subsampling.barcodes(engine, spaces[i], indices)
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
