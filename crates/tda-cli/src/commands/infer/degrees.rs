//! The answers in several degrees, as one report of Betti numbers.

use tda_kit::io::Json;
use tda_kit::mm::Scope;
use tda_kit::stats::Verdict;

use super::Answer;
use crate::report::{Block, Figure, Report, units};

pub(super) fn joined(mut answers: Vec<Answer>) -> (Report, Vec<Figure>) {
    let degrees = Vec::from_iter(answers.iter().map(|answer| answer.inference.subsamples.degree()));
    let betti = Vec::from_iter(answers.iter().map(|answer| answer.inference.betti_number()));
    if answers.len() == 1 {
        let Answer { mut report, figures, .. } = answers.remove(0);
        report.set("betti", betti);
        return (report, figures);
    }
    let is_open = |answer: &Answer| answer.inference.holes.verdict != Verdict::Clear;
    let is_general = answers.iter().all(|answer| answer.inference.scope == Scope::Population);
    let number = |(answer, number): (&Answer, &usize)| {
        if is_open(answer) { format!("at least {number}") } else { number.to_string() }
    };
    let listed = Vec::from_iter(degrees.iter().map(usize::to_string)).join(", ");
    let verdict = format!(
        "The Betti numbers of {} in degrees {listed} are {}.",
        if is_general { "the data" } else { "these data alone" },
        Vec::from_iter(answers.iter().zip(&betti).map(number)).join(", ")
    );
    let json = Json::object([
        ("betti", betti.into()),
        ("degrees", degrees.into()),
        ("too_few_to_tell", answers.iter().any(is_open).into()),
        ("scope", units::scope(if is_general { Scope::Population } else { Scope::Data })),
    ]);
    let first = &answers[0].report;
    let mut settings = first.settings.clone();
    for key in ["degree", "size", "count"] {
        let values = answers.iter().filter_map(|answer| answer.report.settings.get(key));
        settings = settings.with(key, Vec::from_iter(values).join(","));
    }
    let mut whole = Report::new(first.title.clone(), verdict, settings, json);
    whole.assumptions = assumptions(&answers);
    let (mut results, mut all_figures) = (Vec::new(), Vec::new());
    for Answer { report, figures, inference } in answers {
        whole.say(&report.verdict);
        let is_new = |block: &Block| {
            let Block::Paragraph(text) = block else { return true };
            !whole.blocks.iter().any(|old| matches!(old, Block::Paragraph(old) if old == text))
        };
        let blocks = Vec::from_iter(report.blocks.into_iter().filter(is_new));
        whole.blocks.extend(blocks);
        results.push(report.json.with("verdict", report.verdict));
        let degree = inference.subsamples.degree();
        let named =
            |Figure { svg, caption }| Figure::new(svg, format!("Degree {degree}. {caption}"));
        all_figures.extend(figures.into_iter().map(named));
    }
    whole.set("results", results.into_iter().collect::<Json>());
    (whole, all_figures)
}

/// What all the answers assume, and then what only some do, such as a projection, with its degree.
fn assumptions(answers: &[Answer]) -> Vec<String> {
    let is_shared =
        |text: &&String| answers.iter().all(|answer| answer.report.assumptions.contains(text));
    let mut all = Vec::from_iter(answers[0].report.assumptions.iter().filter(is_shared).cloned());
    for Answer { report, inference, .. } in answers {
        let own = report.assumptions.iter().filter(|text| !is_shared(text));
        all.extend(own.map(|text| format!("Degree {}. {text}", inference.subsamples.degree())));
    }
    all
}
