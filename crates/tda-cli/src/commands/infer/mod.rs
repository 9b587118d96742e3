//! `tda infer`.

mod figures;
mod holes;
mod hypotheses;

use tda_kit::io::{Data, Prefer};

use self::hypotheses::Questions;
use crate::failure::{About, Result};
use crate::flags::*;
use crate::input::{Draw, Run, Source};
use crate::plan::{self, Scale};

pub(crate) fn run(args: &Args) -> Result<()> {
    let source = Source::read_one(args, Prefer::Space)?;
    let (name, columns, scale) =
        (source.name.clone(), source.columns.clone(), Scale::of(args, [&source])?);
    args.has(&JSON);
    let (run, questions, draw) = if let Data::Subsamples(_) = source.data {
        let run = Run::read(args, source, scale)?;
        let questions = Questions::new(args, run.subsamples.degree(), scale, run.seed(args)?)?;
        args.refuse_unused("this inference from stored subsamples")?;
        (run, questions, None)
    } else {
        let draw = Draw::new(args, source, scale)?;
        let questions = Questions::new(args, draw.options.degree, scale, draw.options.seed)?;
        args.refuse_unused("this inference")?;
        (draw.run(&draw.plan()?)?, questions, Some(draw))
    };

    let inference = tda_kit::infer_subsamples(run.subsamples, &questions.options).about(&name)?;
    let confidence = questions.options.estimate.bootstrap.confidence;
    let mut report = holes::report(
        &name,
        &inference,
        confidence,
        plan::joined(run.settings, &questions.settings),
    );
    questions.answer(&mut report, &inference)?;
    report.emit(args, || figures::draw(&inference, &questions.options, draw.as_ref(), &columns))
}
