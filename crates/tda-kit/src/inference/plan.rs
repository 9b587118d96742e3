//! From a space to the barcodes of its subsamples.

use std::ops::Range;

use tda_barcode::Barcode;
use tda_base::Progress;
use tda_mm::{MetricSpace, Replacement, Seed, Subspace};
use tda_persist::{Engine, Prime};
use tda_stats::{Sampling, Subsamples};

use super::defaults::{self, FEWEST_POINTS};
use crate::{Complex, Result};

/// The most witnesses of a set of landmarks. More would cost time and barely move a bar.
const MOST_WITNESSES: usize = 20_000;

/// Which subsamples to draw and which barcodes to take of them. What is `None` is chosen.
#[derive(Clone, Debug)]
pub struct SubsampleOptions {
    /// The homology degree. The default is 1.
    pub degree: usize,
    /// The points in a subsample. In a witness complex they are the landmarks, and the witnesses are the
    /// whole space, or 20,000 random points of a larger one.
    pub size: Option<usize>,
    /// The number of subsamples.
    pub count: Option<usize>,
    /// Where bars are cut. By default they are not, for no procedure needs it and it saves little time.
    pub threshold: Option<f64>,
    /// The filtration.
    pub complex: Complex,
    /// The characteristic of the coefficients.
    pub modulus: Prime,
    /// The source of all random draws.
    pub seed: Seed,
    /// Whether a subsample may hold a point twice, as in the paper. That biases it for the population.
    pub replacement: Replacement,
    /// The most bytes that one barcode may take to compute.
    pub max_memory: Option<u64>,
    /// Hears of each subsample, and can cancel.
    pub progress: Progress,
}

impl Default for SubsampleOptions {
    fn default() -> Self {
        Self {
            degree: 1,
            size: None,
            count: None,
            threshold: None,
            complex: Complex::default(),
            modulus: Prime::default(),
            seed: Seed::default(),
            replacement: Replacement::Without,
            max_memory: None,
            progress: Progress::default(),
        }
    }
}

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
    /// How many of a subsample's points are landmarks, if it alone witnesses them.
    landmarks: Option<usize>,
    options: SubsampleOptions,
}

/// Decides what `options` leave open, as [`infer`](crate::infer) and [`subsample`] do.
///
/// The size is half of the points up to 250, then a quarter up to 500, with lower caps for costlier degrees
/// and complexes, and counting repeated points once. The count is between 250 and 1,000.
pub fn plan(space: &dyn MetricSpace, options: &SubsampleOptions) -> Result<Plan> {
    let sampling = sampling(space, defaults::size_to_infer(space, options), options)?;
    Ok(Plan::new(sampling, defaults::count_to_infer(sampling.size(), options), options))
}

/// Decides what `options` leave open, as [`test`](crate::test()) does.
///
/// With N points in the smaller space, the size is the lesser of N/5 and √(10N), up to half of the cap in
/// [`plan`], and the count is 1,000.
///
/// Witnesses that all subsamples shared would move every barcode at once, unseen by the jackknife. So here
/// a witness complex takes the size as its landmarks, and draws with them witnesses of their own: four
/// times as many points in all, or a quarter of the data if that is less.
pub fn plan_test(spaces: [&dyn MetricSpace; 2], options: &SubsampleOptions) -> Result<[Plan; 2]> {
    let [a, b] = spaces.map(|space| defaults::size_to_test(space, options));
    let [a, b] = spaces.map(|space| sampling(space, a.min(b), options));
    let fewest = spaces[0].len().min(spaces[1].len());
    let plan = |sampling: Sampling| {
        let landmarks = options.complex.has_witnesses().then_some(sampling.size());
        let size = landmarks.map_or(sampling.size(), |n| (4 * n).min(fewest / 4).max(n));
        let sampling = Sampling::new(sampling.points(), size, options.seed, options.replacement)?;
        Ok::<_, crate::Error>(Plan {
            landmarks,
            ..Plan::new(sampling, defaults::COUNT_TO_TEST, options)
        })
    };
    Ok([plan(a?)?, plan(b?)?])
}

/// The barcodes of random subsamples of `space`: the whole of its [`plan`].
pub fn subsample(space: &dyn MetricSpace, options: &SubsampleOptions) -> Result<Subsamples> {
    let plan = plan(space, options)?;
    plan.run(space, 0..plan.count)
}

fn sampling(
    space: &dyn MetricSpace,
    chosen: usize,
    options: &SubsampleOptions,
) -> Result<Sampling> {
    if options.size.is_none() {
        check_points(space.len())?;
    }
    let size = options.size.unwrap_or(chosen);
    Ok(Sampling::new(space.len(), size, options.seed, options.replacement)?)
}

pub(super) fn check_points(found: usize) -> Result<()> {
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
                (None, None) => return options.barcodes(engine, space, Some(indices)),
            };
            options.barcodes(
                engine,
                &Subspace::new(space, points)?,
                Some(&Vec::from_iter(0..landmarks)),
            )
        };
        Subsamples::compute(self.sampling, replicates, &options.progress, Engine::default, barcodes)
    }
}

impl SubsampleOptions {
    fn threshold(&self) -> f64 {
        self.threshold.unwrap_or(f64::INFINITY)
    }

    /// The barcodes of one set of vertices, up to the degree asked.
    pub(super) fn barcodes(
        &self,
        engine: &mut Engine,
        space: &dyn MetricSpace,
        vertices: Option<&[usize]>,
    ) -> Result<Vec<Barcode>> {
        let Self { degree: max_degree, modulus, max_memory, .. } = *self;
        let options =
            tda_persist::Options { max_degree, modulus, max_memory, ..Default::default() };
        self.complex.barcodes_with(engine, space, vertices, self.threshold(), &options)
    }
}
