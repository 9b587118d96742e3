//! Whether the loops of a series' windows are more than noise of its spectrum makes.

use rayon::prelude::*;
use tda_barcode::Bar;
use tda_base::Progress;
use tda_base::draw::distinct;
use tda_mm::{MetricSpace, PointCloud, Seed, Surrogates};
use tda_persist::Engine;

use crate::{Complex, Result};

const SURROGATES: usize = 399;
/// The windows in each barcode.
const POINTS: usize = 400;

/// The p-value of the hypothesis that `windows` are those of Gaussian noise, with Bonferroni's correction for the
/// two scores. It is a property of the series, so it takes no seed.
pub(super) fn p_value(windows: &dyn MetricSpace, progress: &Progress) -> Result<f64> {
    let surrogates = Surrogates::of(windows)?;
    let len = surrogates.recording().len();
    let rows = distinct(len, len.min(POINTS), &mut Seed(0).stream("windows", 0));
    let observed = scores(&mut Engine::default(), surrogates.recording(), &rows)?;
    let task = progress.task("series of noise", SURROGATES);
    let draw = |engine: &mut Engine, number: usize| {
        task.advance(1).map_err(tda_stats::Error::from)?;
        scores(engine, &surrogates.draw(&mut Seed(0).stream("surrogate", number as u64))?, &rows)
    };
    let drawn = (0..SURROGATES).into_par_iter().map_init(Engine::default, draw);
    let drawn: Vec<[f64; 2]> = drawn.collect::<Result<_>>()?;
    let as_high = |score: usize| drawn.iter().filter(|one| one[score] >= observed[score]).count();
    Ok((2.0 * (1 + as_high(0).min(as_high(1))) as f64 / (1 + SURROGATES) as f64).min(1.0))
}

/// The deepest loop, which sees any shape, and how empty the centre of the first plane is, which sees a ring of
/// uneven width best. Neither changes with the scale.
fn scores(engine: &mut Engine, cloud: &PointCloud, rows: &[usize]) -> Result<[f64; 2]> {
    let squares =
        |axes| cloud.points().map(move |x| x.iter().take(axes).map(|x| x * x).sum::<f64>());
    let options = Default::default();
    let loops =
        &Complex::Rips.barcodes_with(engine, cloud, Some(rows), f64::INFINITY, &options)?[1];
    let spread = squares(cloud.dim()).sum::<f64>().sqrt().max(f64::MIN_POSITIVE);
    let nearness = squares(2).map(f64::recip).sum::<f64>() * squares(2).sum::<f64>();
    // In the thin outskirts of noise, bars are long but born late.
    let depth = |bar: &Bar| bar.length() * (bar.length() / bar.death());
    Ok([loops.bars().iter().map(depth).fold(0.0, f64::max) / spread, -nearness.min(f64::MAX)])
}
