//! The two valid tests: between groups of barcodes, and by pooling the points of two clouds.

use tda_kit::barcode::Barcode;
use tda_kit::mm::{MetricSpace, PointCloud};
use tda_kit::persist::{Engine, Options};
use tda_kit::stats::{self, Confidence, LatticeStatistic, PermutationOptions, TestResult};

use crate::failure::{Failure, Result};
use crate::flags::*;
use crate::input::{Job, Subjects};
use crate::plan;
use crate::report::{Report, verdict};

/// Each relabeling of pooled points costs two whole barcodes.
const POOLED_DRAWS: usize = 199;

/// A valid test on a lattice distance.
pub(super) struct Test {
    name: String,
    statistic: LatticeStatistic,
    options: PermutationOptions,
    confidence: Confidence,
}

impl Test {
    pub(super) fn new(args: &Args, is_pooled: bool) -> Result<Self> {
        let name: String = args.value(&STATISTIC)?;
        let statistic = if name == "steps" {
            LatticeStatistic::StepFunctions
        } else {
            LatticeStatistic::BirthsAndDeaths
        };
        let mut options = plan::permutation(args)?;
        if is_pooled && !args.has(&DRAWS) {
            options.draws = POOLED_DRAWS;
        }
        Ok(Self { name, statistic, options, confidence: plan::confidence(args)? })
    }

    pub(super) fn groups(&self, a: &[Barcode], b: &[Barcode]) -> Result<TestResult> {
        Ok(stats::lattice_test(a, b, self.statistic, &self.options)?)
    }

    pub(super) fn pooled(&self, subjects: &Subjects) -> Result<TestResult> {
        let unfit = || {
            Failure::run("--pooled needs two point clouds with the same columns, and no landmarks")
        };
        let (Job::Space(a, recipe), Job::Space(b, _)) =
            (&subjects.jobs[0][0], &subjects.jobs[1][0])
        else {
            return Err(unfit());
        };
        let (a, b) = a
            .cloud()
            .zip(b.cloud())
            .filter(|(a, b)| a.dim() == b.dim() && recipe.landmarks.is_none())
            .ok_or_else(unfit)?;
        let pool =
            PointCloud::new(a.dim(), [a.coords(), b.coords()].concat())?.with_metric(a.metric())?;
        let each = Options { progress: Default::default(), ..recipe.options.clone() };
        let barcode = |engine: &mut Engine, points: &[usize]| -> tda_kit::Result<Barcode> {
            let mut all = recipe.complex.barcodes_with(
                engine,
                &pool,
                Some(points),
                recipe.threshold,
                &each,
            )?;
            Ok(all.swap_remove(subjects.degree))
        };
        Ok(stats::pooled_lattice_test(
            [a.len(), b.len()],
            self.statistic,
            &self.options,
            Engine::default,
            barcode,
        )?)
    }

    pub(super) fn describe(&self, report: &mut Report, result: &TestResult, sides: &str) {
        verdict::of_test(report, result, sides, self.confidence);
        let settings = std::mem::take(&mut report.settings).with("statistic", &self.name);
        report.settings =
            settings.with("draws", self.options.draws).with("seed", self.options.seed.0);
    }
}
