//! A run of subsamples with every setting decided.

use std::ops::Range;

use tda_mm::{MetricSpace, Replacement, Subspace};
use tda_persist::Engine;
use tda_stats::{Sampling, Subsamples, Survey};

use super::copies::Copies;
use super::defaults::{self, FEWEST_POINTS};
use super::{pilot, uncopied};
use crate::{Result, SubsampleOptions};

/// The most witnesses of a set of landmarks. More would cost time and barely move a bar.
const MOST_WITNESSES: usize = 20_000;

/// A run of subsamples with every setting decided. Any range of it can be run on any machine.
///
/// ```
/// use tda_kit::prelude::*;
///
/// let cloud = Shape::ANNULUS.sample(200, &mut Seed(0).stream("example", 0))?;
/// let plan = tda_kit::plan(&cloud, &Default::default())?;
/// assert_eq!(plan.run(&cloud, 3..5)?.barcodes(), &plan.run(&cloud, 0..5)?.barcodes()[3..]);
/// # Ok::<(), tda_kit::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Plan {
    /// How the indices are drawn.
    pub sampling: Sampling,
    /// The number of subsamples in the whole run.
    pub count: usize,
    /// Where bars are cut, or infinity.
    pub threshold: f64,
    /// What one barcode of many more points showed, if the size was chosen by it.
    pub survey: Option<Survey>,
    /// How many of a subsample's points are landmarks, if it alone witnesses them.
    landmarks: Option<usize>,
    options: SubsampleOptions,
}

/// Decides what `options` leave open, as [`infer`](crate::infer) and [`subsample`] do.
///
/// The size is half of the points up to 250, then a quarter up to 500, with lower caps for costlier degrees
/// and complexes, and counting repeated points once. The count is between 250 and 1,000.
///
/// For Rips in degrees 1 and 2, choosing the size takes a [`Survey`] of up to four times the cap. If that shows
/// holes which a few trial subsamples miss, the size is raised to find them, as far as half of the points or
/// three times the cap, and the count falls as far as 200. The survey and trials add about a tenth to a run.
///
/// ```
/// use tda_kit::prelude::*;
///
/// let ring = Shape::ANNULUS.sample(120, &mut Seed(0).stream("example", 0))?;
/// let plan = tda_kit::plan(&ring, &Default::default())?;
/// assert_eq!((plan.sampling.size(), plan.count), (60, 1000));
/// # Ok::<(), tda_kit::Error>(())
/// ```
pub fn plan(space: &dyn MetricSpace, options: &SubsampleOptions) -> Result<Plan> {
    let copies = Copies::of(space);
    let sampling =
        sampling(space, copies, defaults::size_to_infer(space, copies, options), options)?;
    let usual = Plan::new(sampling, defaults::count_to_infer(sampling.size(), options), options);
    let Some(survey) = pilot::survey(space, options)? else { return Ok(usual) };
    let sampling = pilot::resolving(space, copies, sampling, survey, options)?;
    let count = defaults::count_to_resolve(space, sampling.size(), options);
    Ok(Plan { survey: Some(survey), ..Plan::new(sampling, count, options) })
}

/// Decides what `options` leave open, as [`test`](crate::test()) does.
///
/// With N points in the smaller space, less any [copies](Sampling::copies), the size is the lesser of N/5 and
/// √(10N), up to half of the cap in [`plan`], and the count is 1,000. A density filter raises the size to leave
/// as many, up to ten times and N/4.
///
/// Witnesses that all subsamples shared would move every barcode at once, unseen by the jackknife. So here
/// a witness complex takes the size as its landmarks, and draws with them witnesses of their own: four
/// times as many points in all, or a quarter of the data if that is less.
///
/// ```
/// use tda_kit::prelude::*;
///
/// let ring = Shape::ANNULUS.sample(120, &mut Seed(0).stream("example", 0))?;
/// let [plan, _] = tda_kit::plan_test([&ring, &ring], &Default::default())?;
/// assert_eq!((plan.sampling.size(), plan.count), (24, 1000));
/// # Ok::<(), tda_kit::Error>(())
/// ```
pub fn plan_test(spaces: [&dyn MetricSpace; 2], options: &SubsampleOptions) -> Result<[Plan; 2]> {
    let sides = spaces.map(|space| (space, Copies::of(space)));
    let [a, b] = sides.map(|(space, copies)| defaults::size_to_test(space, copies, options));
    let [a, b] = sides.map(|(space, copies)| sampling(space, copies, a.min(b), options));
    let fewest = spaces[0].len().min(spaces[1].len());
    let plan = |sampling: Sampling| {
        if let Some((_, share)) = options.preparation.densest {
            let (found, needed) =
                ((share * sampling.size() as f64).round() as usize, FEWEST_POINTS / 2);
            if found < needed {
                let what = "points left in a subsample by the density filter";
                return Err(tda_stats::Error::TooFew { what, found, needed }.into());
            }
        }
        let landmarks = options.complex.has_witnesses().then_some(sampling.size());
        let size = landmarks.map_or(sampling.size(), |n| (4 * n).min(fewest / 4).max(n));
        let sampling = sampling.with_size(size)?;
        Ok::<_, crate::Error>(Plan {
            landmarks,
            ..Plan::new(sampling, defaults::COUNT_TO_TEST, options)
        })
    };
    Ok([plan(a?)?, plan(b?)?])
}

/// The barcodes of random subsamples of `space`: the whole [`plan`] of its
/// [`uncopied_points`](crate::uncopied_points).
///
/// It costs one barcode a subsample, in parallel. The result does not depend on the number of threads.
///
/// ```
/// use tda_kit::prelude::*;
///
/// let ring = Shape::ANNULUS.sample(120, &mut Seed(0).stream("example", 0))?;
/// let options = SubsampleOptions { size: Some(40), count: Some(10), ..Default::default() };
/// assert!(subsample(&ring, &options)?.barcodes().iter().all(|barcode| barcode.nth_longest(1) > 0.2));
/// # Ok::<(), tda_kit::Error>(())
/// ```
pub fn subsample(space: &dyn MetricSpace, options: &SubsampleOptions) -> Result<Subsamples> {
    let space = &*uncopied(space)?;
    let plan = plan(space, options)?;
    plan.run(space, 0..plan.count)
}

fn sampling(
    space: &dyn MetricSpace,
    copies: Copies,
    chosen: usize,
    options: &SubsampleOptions,
) -> Result<Sampling> {
    if options.size.is_none() {
        check_points(space.len())?;
    }
    let size = options.size.unwrap_or(chosen);
    let sampling = Sampling::new(space.len(), size, options.seed, options.replacement)?;
    Ok(sampling.with_copies(copies.suspect))
}

pub(crate) fn check_points(found: usize) -> Result<()> {
    let too_few =
        tda_stats::Error::TooFew { what: "points to infer anything", found, needed: FEWEST_POINTS };
    if found < FEWEST_POINTS { Err(too_few.into()) } else { Ok(()) }
}

impl Plan {
    fn new(sampling: Sampling, chosen_count: usize, options: &SubsampleOptions) -> Self {
        let count = options.count.unwrap_or(chosen_count);
        Self {
            sampling,
            count,
            threshold: options.threshold(),
            survey: None,
            landmarks: None,
            options: options.clone(),
        }
    }

    /// The witnesses to use in place of the whole space, if that is too large.
    fn witnesses(&self) -> Result<Option<Vec<usize>>> {
        let points = self.sampling.points();
        if !self.options.complex.has_witnesses() || points <= MOST_WITNESSES {
            return Ok(None);
        }
        Ok(Some(
            Sampling::new(points, MOST_WITNESSES, self.sampling.seed(), Replacement::Without)?
                .indices(usize::MAX),
        ))
    }

    /// The subsamples numbered `replicates`, in parallel. `space` must be the one that was planned for.
    ///
    /// See the [type](Self) for an example.
    pub fn run(&self, space: &dyn MetricSpace, replicates: Range<usize>) -> Result<Subsamples> {
        let (first, second) = (self.sampling.points() as f64, space.len() as f64);
        if first != second {
            let what = "numbers of points in the plan and in the space";
            return Err(tda_stats::Error::Mismatch { what, first, second }.into());
        }
        let options = SubsampleOptions { threshold: Some(self.threshold), ..self.options.clone() };
        let witnesses = self.witnesses()?;
        let barcodes = |engine: &mut Engine, indices: &[usize]| {
            let (points, landmarks) = match (self.landmarks, &witnesses) {
                (Some(landmarks), _) => (indices.to_vec(), landmarks),
                (None, Some(witnesses)) => ([indices, witnesses].concat(), indices.len()),
                (None, None) => return options.barcodes(engine, space, indices),
            };
            options.barcodes(engine, &Subspace::new(space, points)?, &Vec::from_iter(0..landmarks))
        };
        let Self { sampling, survey, .. } = *self;
        Subsamples::compute(sampling, replicates, &options.progress, Engine::default, barcodes)
            .map(|subsamples| subsamples.with_survey(survey))
    }
}
