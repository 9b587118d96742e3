//! Subsamples, drawn now or read from a file. Those drawn now pass through the stored form, so
//! that a merged file gives exactly what the direct run gives.

use tda_kit::io::{Data, Number, Settings, Shard, SubsampleFile};
use tda_kit::mm::{Replacement, Seed};
use tda_kit::stats::{Sampling, Subsamples, Survey};
use tda_kit::{Complex, Plan, Preparation, SubsampleOptions};

use super::{Source, Space};
use crate::failure::{About, Failure, Result};
use crate::flags::*;
use crate::plan::{self, Scale};
use crate::system::memory;
use crate::system::terminal::{note, progress};

/// The flags whose values a file of subsamples has fixed, each under its own name.
const FIXED: [&Flag; 9] =
    [&DEGREE, &SIZE, &COUNT, &THRESHOLD, &COMPLEX, &MODULUS, &NU, &NEIGHBORS, &REPLACEMENT];

/// The least that one subsample's barcode and merges take in memory.
const BYTES_A_SUBSAMPLE: f64 = 128.0;

/// The keys under which a file keeps its survey.
const SURVEYED: &str = "surveyed";
const PROMINENT: &str = "prominent";
/// How often the average row occurs, which is stated only if more than once.
const COPIES: &str = "copies";

/// A data set and the way to subsample it.
pub(crate) struct Draw {
    pub(crate) space: Space,
    pub(crate) options: SubsampleOptions,
    pub(crate) scale: Scale,
    settings: Settings,
}

impl Draw {
    /// The whole data set is prepared, once.
    pub(crate) fn new(args: &Args, source: Source, scale: Scale) -> Result<Self> {
        note_dependence(&source);
        let space = Space::uncopied(args, source)?.prepared(args)?;
        Self::of_space(args, space, Preparation::default(), scale)
    }

    /// Each subsample is prepared on its own, which a test needs for its level to hold.
    pub(crate) fn to_test(args: &Args, source: Source, scale: Scale) -> Result<Self> {
        note_dependence(&source);
        let mut space = Space::uncopied(args, source)?;
        let preparation = space.preparation(args)?;
        space.settings = space.settings.with("points", space.points.len());
        Self::of_space(args, space, preparation, scale)
    }

    fn of_space(args: &Args, space: Space, preparation: Preparation, scale: Scale) -> Result<Self> {
        let (complex, settings) = plan::complex(args, space.settings.clone()).about(&space.name)?;
        let landmarks = if complex.has_witnesses() { args.get(&LANDMARKS)? } else { None };
        let size = args.get(&SIZE)?.or(landmarks);
        if landmarks.is_some() && landmarks != size {
            return Err(Failure::usage(
                "in a witness complex a subsample is the set of landmarks, so --size and --landmarks are one number; keep one",
            ));
        }
        let options = SubsampleOptions {
            degree: args.value(&DEGREE)?,
            size,
            count: args.get(&COUNT)?,
            threshold: plan::threshold(args, scale)?,
            preparation,
            complex,
            modulus: plan::modulus(args)?,
            seed: plan::seed(args)?,
            replacement: replacement(args.has(&REPLACEMENT)),
            max_memory: memory::allowance(),
            progress: progress(),
        };
        let settings = settings.with("modulus", options.modulus).with("scale", scale);
        Ok(Self { space, options, scale, settings })
    }

    /// What `tda infer` and `tda subsample` choose.
    pub(crate) fn plan(&self) -> Result<Plan> {
        tda_kit::plan(&*self.space.points, &self.options).about(&self.space.name)
    }

    /// All that defines the run, apart from what every file of subsamples states.
    pub(crate) fn settings(&self, plan: &Plan) -> Settings {
        let Plan { sampling, .. } = plan;
        let settings = (self.settings.clone().with("size", sampling.size()))
            .with("replacement", sampling.replacement() == Replacement::With)
            .with("seed", sampling.seed().0);
        if sampling.copies() > 1 { settings.with(COPIES, sampling.copies()) } else { settings }
    }

    pub(crate) fn file(&self, plan: &Plan, shard: Shard) -> Result<SubsampleFile> {
        let range = shard.range(plan.count);
        let job = format!("keeping {} subsamples", range.len());
        memory::require(
            BYTES_A_SUBSAMPLE * range.len() as f64,
            &job,
            "lower --count, or use --shard",
        )?;
        let drawn = plan.run(&*self.space.points, range).about(&self.space.name)?;
        let drawn = drawn.scaled(self.scale.factor())?;
        let mut settings = self.settings(plan);
        if let Some(Survey { points, prominent }) = plan.survey {
            settings = settings.with(SURVEYED, points).with(PROMINENT, prominent);
        }
        Ok(SubsampleFile {
            count: plan.count,
            degree: self.options.degree,
            threshold: plan.threshold * self.scale.factor(),
            shard,
            barcodes: drawn.barcodes().to_vec(),
            merges: drawn.merges().to_vec(),
            settings,
        })
    }

    pub(crate) fn run(&self, plan: &Plan) -> Result<Run> {
        Run::of_file(self.file(plan, Shard::WHOLE)?, self.scale)
    }
}

/// A whole run of subsamples, in the chosen scale.
pub(crate) struct Run {
    pub(crate) subsamples: Subsamples,
    pub(crate) settings: Settings,
}

impl Run {
    /// Takes a stored run. Flags may repeat its settings, but not contradict them.
    pub(crate) fn read(args: &Args, source: Source, scale: Scale) -> Result<Self> {
        let Data::Subsamples(file) = source.data else {
            return Err(source.mismatch("this job needs subsamples"));
        };
        let run = file
            .whole()
            .map_err(Into::into)
            .and_then(|file| Self::of_file(file, scale))
            .about(&source.name)?;
        for flag in FIXED {
            let (Some(stored), Some(given)) =
                (run.settings.get(flag.name), args.clone().get::<String>(flag)?)
            else {
                continue;
            };
            let same_number = given.parse::<f64>().is_ok_and(|given| stored.parse() == Ok(given));
            if !(given == stored || same_number || (given.is_empty() && stored == "true")) {
                return Err(Failure::run(format!(
                    "{}: these subsamples have {name} {stored}, which --{name} cannot change; leave it out, or start from the data",
                    source.name,
                    name = flag.name
                )));
            }
            args.accept(flag);
        }
        Ok(run)
    }

    /// Takes a stored run, or else draws one from the data.
    pub(crate) fn of_source(args: &Args, source: Source, scale: Scale) -> Result<Self> {
        if let Data::Subsamples(_) = source.data {
            return Self::read(args, source, scale);
        }
        let draw = Draw::new(args, source, scale)?;
        draw.run(&draw.plan()?)
    }

    fn of_file(file: SubsampleFile, scale: Scale) -> Result<Self> {
        let stored = &file.settings;
        let (points, size) = (setting(stored, "points")?, setting(stored, "size")?);
        let sampling = Sampling::new(
            points,
            size,
            Seed(setting(stored, "seed")?),
            replacement(setting(stored, "replacement")?),
        )?
        .with_copies(stored.get(COPIES).map_or(Ok(1), |_| setting(stored, COPIES))?);
        let subsamples = Subsamples::from_parts(sampling, 0, file.barcodes, file.merges)?;
        let survey = |_| -> Result<_> {
            Ok(Survey {
                points: setting(stored, SURVEYED)?,
                prominent: setting(stored, PROMINENT)?,
            })
        };
        let survey = stored.get(SURVEYED).map(survey).transpose()?;
        let subsamples = subsamples.with_survey(survey).scaled(scale.factor_from(stored))?;
        Ok(Self::new(subsamples, stored, scale))
    }

    pub(crate) fn new(subsamples: Subsamples, stored: &Settings, scale: Scale) -> Self {
        let first = (Settings::default()
            .with("degree", subsamples.degree())
            .with("count", subsamples.count()))
        .with("threshold", Number(subsamples.threshold()));
        let rest = stored.iter().filter(|(key, _)| !["data", SURVEYED, PROMINENT].contains(key));
        let settings = rest
            .fold(first, |settings, (key, value)| settings.with(key, value))
            .with("scale", scale);
        Self { subsamples, settings }
    }

    /// Whether the subsamples are the landmarks of a witness complex.
    pub(crate) fn has_witnesses(&self) -> bool {
        setting(&self.settings, "complex").is_ok_and(Complex::has_witnesses)
    }

    /// The seed of any further draws: that of `--seed`, or else the run's own.
    pub(crate) fn seed(&self, args: &Args) -> Result<Seed> {
        plan::seed(&self.imposed_on(args))
    }

    /// `args` with this run's settings for the flags that were not given.
    pub(crate) fn imposed_on(&self, args: &Args) -> Args {
        let stored = FIXED
            .into_iter()
            .chain([&SEED])
            .filter_map(|flag| Some((flag, self.settings.get(flag.name)?)));
        stored
            .filter(|&(_, value)| value != "false")
            .fold(args.clone(), |args, (flag, value)| args.or(flag, value))
    }
}

fn note_dependence(source: &Source) {
    if let Data::Structure(_) = source.data {
        note(
            "the atoms of a molecule are not independent draws, so intervals and p-values describe no population",
        );
    }
}

fn setting<T: std::str::FromStr>(settings: &Settings, key: &str) -> Result<T> {
    settings.get(key).and_then(|text| text.parse().ok()).ok_or_else(|| {
        Failure::run(format!(
            "the `# {key}:` line is missing or damaged; write the file again with `tda subsample`"
        ))
    })
}

fn replacement(is_on: bool) -> Replacement {
    if is_on { Replacement::With } else { Replacement::Without }
}
