//! `tda infer`.

mod figures;
mod holes;
mod hypotheses;
mod models;

use tda_kit::io::{Data, Prefer};

use self::hypotheses::Questions;
use self::models::Models;
use crate::failure::{About, Result};
use crate::flags::*;
use crate::input::{Draw, Run, Source};
use crate::plan::{self, Scale};

pub(crate) fn run(args: &Args) -> Result<()> {
    let source = Source::read_one(args, Prefer::Space)?;
    let (name, columns, scale) =
        (source.name.clone(), source.columns.clone(), Scale::of(args, [&source])?);
    args.accept(&JSON);
    let ask = |degree, seed| {
        let questions = Questions::new(args, degree, scale, seed)?;
        let models = Models::read(args, &questions)?;
        args.refuse_unused("this inference").map(|()| (questions, models))
    };
    let ((questions, models), run, draw) = if let Data::Subsamples(_) = source.data {
        let run = Run::read(args, source, scale)?;
        (ask(run.subsamples.degree(), run.seed(args)?)?, run, None)
    } else {
        let draw = Draw::new(args, source, scale)?;
        (ask(draw.options.degree, draw.options.seed)?, draw.run(&draw.plan()?)?, Some(draw))
    };
    let simulated = models.subsample(args, &run, scale)?;
    let shared = holes::Shared::of(&run);

    let inference = tda_kit::infer_subsamples(run.subsamples, &questions.options).about(&name)?;
    let confidence = questions.options.estimate.bootstrap.confidence;
    let settings = plan::joined(run.settings, &questions.settings);
    let mut report = holes::report(&name, &inference, confidence, shared, settings);
    questions.answer(&mut report, &inference)?;
    simulated.answer(&mut report, &inference, &questions)?;
    report.emit(args, || figures::draw(&inference, &questions.options, draw.as_ref(), &columns))
}
