//! Carrying out a plan.

use std::ops::Range;

use tda_base::draw::distinct;
use tda_mm::{MetricSpace, Preparation, Subspace};
use tda_persist::Engine;
use tda_stats::{Subsamples, Survey};

use super::{Plan, noise};
use crate::Result;

/// The most witnesses of a set of landmarks. More would cost time and barely move a bar.
const MOST_WITNESSES: usize = 20_000;

impl Plan {
    /// The subsamples numbered `replicates`, in parallel. `space` must be the one that was planned for.
    ///
    /// The range that starts at 0 also carries the [`Survey`], if the plan has one. See the [type](Self) for an example.
    pub fn run(&self, space: &dyn MetricSpace, replicates: Range<usize>) -> Result<Subsamples> {
        let (given, prepared) = (space, &*self.prepared(space)?);
        let shared = self.shared_pairs(prepared, &replicates)?;
        let space = shared.as_ref().map_or(prepared, |matrix| matrix);
        let (design, options) = (self.design()?, self.each());
        let witnesses = self.witnesses();
        // Landmarks come first among the points of their complex.
        let witnessed = |indices: &[usize]| match (self.landmarks, &witnesses) {
            (Some(landmarks), _) => Some((indices.to_vec(), Vec::from_iter(0..landmarks))),
            (None, Some(all)) => Some(([indices, all].concat(), Vec::from_iter(0..indices.len()))),
            (None, None) => None,
        };
        let features = |space: &dyn MetricSpace, indices: &[usize], threshold| {
            let Some((points, landmarks)) = witnessed(indices) else {
                return options.features(space, indices, threshold);
            };
            let mut features =
                options.features(&Subspace::new(space, points)?, &landmarks, threshold)?;
            let vertices = features.iter_mut().flat_map(|feature| &mut feature.simplex);
            vertices.for_each(|vertex| *vertex = indices[*vertex]);
            Ok(features)
        };
        let surveyed = self.survey.as_ref().filter(|_| replicates.start == 0);
        let mut survey = surveyed
            .map(|how| Survey::with_distances(prepared, space, design.units(), how, features))
            .transpose()?;
        if let Some(survey) = &mut survey
            && surveyed.is_some_and(|how| how.are_windows)
            && options.degree > 0
            && survey.has_bars()
        {
            survey.noise_p_value = Some(noise::p_value(given, &options.progress)?);
        }
        let barcodes = |engine: &mut Engine, indices: &[usize]| match witnessed(indices) {
            Some((points, landmarks)) => {
                options.barcodes(engine, &Subspace::new(space, points)?, &landmarks)
            }
            None => options.barcodes(engine, space, indices),
        };
        let drawn =
            Subsamples::compute(design, replicates, &options.progress, Engine::default, barcodes)?;
        Ok(drawn.with_survey(survey).in_scale(options.scale)?.with_record(self.record()))
    }

    /// The space that the subsamples are drawn from: `space` itself, after all that is fitted to it once.
    ///
    /// ```
    /// use tda_kit::prelude::*;
    ///
    /// let ring = Shape::ANNULUS.sample(120, &mut Seed(0).stream("example", 0))?;
    /// let preparation = tda_kit::Preparation { densest: Some((5, 0.5)), geodesic: None };
    /// let plan = tda_kit::plan(&ring, &SubsampleOptions { preparation, ..Default::default() })?;
    /// assert_eq!(plan.prepared(&ring)?.len(), 60);
    /// # Ok::<(), tda_kit::Error>(())
    /// ```
    pub fn prepared<'a>(&self, space: &'a dyn MetricSpace) -> Result<Box<dyn MetricSpace + 'a>> {
        if self.rows != space.len() {
            let (what, first) =
                ("numbers of points in the plan and in the space", self.rows as f64);
            return Err(
                tda_stats::Error::Mismatch { what, first, second: space.len() as f64 }.into()
            );
        }
        if !self.is_fitted_once {
            return Ok(Box::new(space));
        }
        self.options.progress.announce("fitting the view, filter or graph")?;
        let mut space = self.options.view.unwrap_or_default().apply(space)?;
        if let Some(kept) = &self.kept {
            space = Subspace::new(&*space, &kept[..])?.to_space()?;
        }
        Ok(Preparation { densest: None, ..self.options.preparation }.apply(space)?.space)
    }

    /// The witnesses to use in place of the whole space, if that is too large.
    fn witnesses(&self) -> Option<Vec<usize>> {
        let (points, seed) = (self.sampling.points(), self.sampling.seed());
        let are_many = self.options.has_witnesses() && points > MOST_WITNESSES;
        are_many.then(|| distinct(points, MOST_WITNESSES, &mut seed.stream("subsample", u64::MAX)))
    }
}
