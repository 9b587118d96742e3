//! A first look at the data, to choose a size at which subsamples show the holes that the data have.

use tda_mm::{MetricSpace, Replacement};
use tda_persist::Engine;
use tda_stats::{Confidence, Sampling, Subsamples, Survey, count_holes};

use super::copies::Copies;
use super::defaults::affordable_size;
use crate::{Complex, Error, Result, SubsampleOptions};

/// The most points of a survey, in affordable sizes. Its one barcode costs as much as some 70 subsamples.
const SURVEY_SIZES: usize = 4;
/// The largest size, in the same units. Subsamples agree on a hole a little before a survey is sure of it.
const MOST_SIZES: usize = 3;
/// The subsamples with which a size is tried.
const TRIAL_COUNT: usize = 24;
/// The agreement in a trial at which the run itself will seldom fall short.
const FIRM_AGREEMENT: f64 = 0.9;
/// Subsamples with fewer points than this for each hole cannot show them all.
const POINTS_A_HOLE: usize = 10;

/// The survey of `space`, if the size is ours to choose and noise has a known bound in this complex.
pub(super) fn survey(
    space: &dyn MetricSpace,
    options: &SubsampleOptions,
) -> Result<Option<Survey>> {
    let degree = options.degree;
    if options.size.is_some() || options.complex != Complex::Rips || !(1..=2).contains(&degree) {
        return Ok(None);
    }
    let affordable = affordable_size(space, options);
    let most = space.len().min(SURVEY_SIZES * affordable);
    if most > affordable {
        // Distances with no geometry have holes past counting, and their large barcodes take minutes.
        let glance = survey_of(affordable, space, options)?;
        if POINTS_A_HOLE * glance.prominent > MOST_SIZES * affordable {
            return Ok(Some(glance));
        }
    }
    survey_of(most, space, options).map(Some)
}

fn survey_of(
    mut points: usize,
    space: &dyn MetricSpace,
    options: &SubsampleOptions,
) -> Result<Survey> {
    loop {
        let sampling = Sampling::new(space.len(), points, options.seed, Replacement::Without)?;
        match options.barcodes(&mut Engine::default(), space, &sampling.indices(0)) {
            // Memory that holds a subsample is enough for the job, so survey what fits.
            Err(Error::Persist(tda_persist::Error::OutOfMemory { .. })) if points > 1 => {
                points /= 2
            }
            barcodes => return Ok(Survey::of_rips(&barcodes?[options.degree], points)),
        }
    }
}

/// Doubles the `usual` size until subsamples agree on all that the `survey` shows. If none will do, this is
/// the least size that shows the most.
pub(super) fn resolving(
    space: &dyn MetricSpace,
    copies: Copies,
    usual: Sampling,
    survey: Survey,
    options: &SubsampleOptions,
) -> Result<Sampling> {
    if survey.prominent == 0 {
        return Ok(usual);
    }
    let half = space.len() / copies.typical / 2;
    let largest = half.min(MOST_SIZES * affordable_size(space, options)).min(survey.points);
    if largest <= usual.size() || largest < POINTS_A_HOLE * survey.prominent {
        return Ok(usual);
    }
    let (mut best, mut most, mut size) = (usual, stable_bars(space, usual, options)?, usual.size());
    while most < (survey.prominent, true) && size < largest {
        size = largest.min(2 * size);
        let sampling = usual.with_size(size)?;
        let bars = stable_bars(space, sampling, options)?;
        if bars > most {
            (best, most) = (sampling, bars);
        }
    }
    Ok(best)
}

/// The holes and bridges on which a few subsamples agree, and whether they do so firmly.
fn stable_bars(
    space: &dyn MetricSpace,
    sampling: Sampling,
    options: &SubsampleOptions,
) -> Result<(usize, bool)> {
    let barcodes =
        |engine: &mut Engine, indices: &[usize]| options.barcodes(engine, space, indices);
    let trial = Subsamples::compute(
        sampling,
        0..TRIAL_COUNT,
        &options.progress,
        Engine::default,
        barcodes,
    )?;
    // So few subsamples can show agreement, but not its significance. The run itself tests that.
    let holes = count_holes(&trial, Confidence::new(0.5)?)?;
    let is_firm = holes.support.is_none_or(|found| found.agreement.estimate >= FIRM_AGREEMENT);
    Ok((holes.count + holes.bridges, is_firm))
}
