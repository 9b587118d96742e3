//! The count of holes, in plain words.

use tda_kit::Inference;
use tda_kit::io::Settings;
use tda_kit::mm::{Scope, View};
use tda_kit::stats::{Candidate, Confidence, Cut, Doubt, Verdict};

use super::json::json;
use crate::report::{Report, units, verdict};
use crate::words::{counted, percent, rounded};

pub(super) fn report(
    name: &str,
    inference: &Inference,
    confidence: Confidence,
    settings: Settings,
) -> Report {
    let Inference { subsamples, holes, .. } = inference;
    let title = format!("How many holes does {name} have?");
    let mut report = Report::new(title, headline(inference), settings, json(inference, confidence));
    report.say(evidence(inference, confidence));
    match holes.verdict {
        Verdict::Clear => {
            report.blocks.extend(limit(inference).map(crate::report::Block::Paragraph))
        }
        Verdict::TooFewToTell(doubt) => report.say(reason(doubt, inference)),
    }
    let unsure = match holes.verdict {
        Verdict::TooFewToTell(Doubt::Borderline(bars) | Doubt::Unchecked(bars)) => bars,
        _ => 0,
    };
    if let bridges @ 1.. = holes.bridges - unsure {
        report.say(format!(
            "Not counted: {} that {} only by reaching across a gap in the data.",
            counted(bridges, "cycle"),
            if bridges == 1 { "closes" } else { "close" }
        ));
    }
    report.say(draws(inference));
    let typical = holes.bars.iter().zip(1..);
    report.tabulate(
        format!(
            "What was counted{}, with the scales at which each opens and closes",
            seen_in(inference.view)
        ),
        [if subsamples.degree() == 0 { "gap" } else { "hole" }, "birth", "death"],
        typical.map(|(bar, number): (_, usize)| {
            [number.to_string(), rounded(bar.birth()), rounded(bar.death())]
        }),
    );
    if inference.view == subsamples.record().view {
        typical_bars(&mut report, inference, confidence);
    }
    assumptions(&mut report, inference);
    report
}

/// The intervals, which would only mislead beside a count that rests on another view than theirs.
fn typical_bars(report: &mut Report, inference: &Inference, confidence: Confidence) {
    let subsamples = &inference.subsamples;
    let rows = inference.bars.iter().zip(1..).map(|(bar, rank): (_, usize)| {
        let [birth, death, length] = [bar.birth, bar.death, bar.length.estimate].map(rounded);
        [rank.to_string(), birth, death, length, verdict::range(&bar.length)]
    });
    let size = subsamples
        .sampling()
        .map_or(String::new(), |drawn| format!(" of {}", counted(drawn.size(), "point")));
    let about = if inference.scope == Scope::Population { "" } else { ", for these data alone" };
    report.tabulate(
        format!("The longest bars of a typical subsample{size}{}", seen_in(inference.view)),
        [
            "rank",
            "birth",
            "death",
            "length",
            &format!("{} interval{about}", percent(confidence.level())),
        ],
        rows,
    );
}

fn noun(degree: usize) -> &'static str {
    if degree == 0 { "gap between clusters" } else { "hole" }
}

fn amount(count: usize, degree: usize) -> String {
    if degree == 0 { counted(count + 1, "cluster") } else { counted(count, "hole") }
}

/// ", in the standardised columns", unless the data are as given.
fn seen_in(view: View) -> String {
    if view.is_empty() { String::new() } else { format!(", in {view}") }
}

fn headline(inference: &Inference) -> String {
    let (count, degree) = (inference.holes.count, inference.subsamples.degree());
    let kind = match (degree, count) {
        (0, _) => format!("{} in degree 0", counted(count, "hole")),
        (1, 1) => "a loop, degree 1".into(),
        (1, _) => "loops, degree 1".into(),
        (2, 1) => "an enclosed void, degree 2".into(),
        (2, _) => "enclosed voids, degree 2".into(),
        _ => format!("degree {degree}"),
    };
    let (amount, view) = (amount(count, degree), seen_in(inference.view));
    let data = if inference.scope == Scope::Population { "The data" } else { "These data alone" };
    match (inference.holes.verdict, count) {
        (Verdict::Clear, 0) if degree > 0 => format!("{data} show no holes ({kind}){view}."),
        (Verdict::Clear, _) => format!("{data} have {amount} ({kind}){view}."),
        (_, 0) => format!(
            "{data} do not settle it: no {} is established, and none is ruled out ({kind}){view}.",
            noun(degree)
        ),
        _ => format!("{data} have at least {amount} ({kind}){view}, and may have more."),
    }
}

/// "48 random subsamples of 500 points".
fn drawn(candidate: &Candidate) -> String {
    match candidate.size {
        0 => counted(candidate.subsamples, "sample"),
        size => format!(
            "{} of {}",
            counted(candidate.subsamples, "random subsample"),
            counted(size, "point")
        ),
    }
}

/// What the count rests on.
fn evidence(inference: &Inference, confidence: Confidence) -> String {
    let Inference { subsamples, holes, .. } = inference;
    match (&holes.support, &holes.large) {
        (Some(support @ Candidate { agreement, .. }), _) => {
            let others = match inference.scope {
                Scope::Population => "fresh samples of that size from the same source",
                Scope::Data => "all such subsamples of these data",
            };
            format!(
                "Of {}, {} agree on this, counting the bars {}. That is more than chance gaps would give ({}). \
                 With {} confidence, at least {} of {others} would agree too.",
                drawn(support),
                percent(agreement.estimate),
                cut(support.cut),
                verdict::p_value(support.p_value),
                percent(confidence.level()),
                percent(agreement.low),
            )
        }
        (None, Some(large)) if holes.count > 0 => format!(
            "This rests on one barcode of {}, in which {} far longer than chance gaps do.",
            counted(large.points, "point"),
            if holes.count == 1 {
                "one bar lasts".into()
            } else {
                format!("{} bars last", holes.count)
            }
        ),
        _ if matches!(holes.verdict, Verdict::TooFewToTell(Doubt::LikeNoise(_))) => {
            "The windows show a hole, but noise with the spectrum of this series often shows one as large.".into()
        }
        _ => {
            let size = subsamples
                .survey()
                .map(|survey| survey.size)
                .or(subsamples.sampling().map(|drawn| drawn.size()));
            format!(
                "No {} came back steadily in random subsamples{}, as a real one would.",
                noun(subsamples.degree()),
                size.map_or(String::new(), |size| format!(" of up to {}", counted(size, "point")))
            )
        }
    }
}

/// What a clear count leaves open.
fn limit(inference: &Inference) -> Option<String> {
    let (width, what) = (rounded(inference.holes.resolution?), noun(inference.subsamples.degree()));
    Some(format!(
        "Chance leaves gaps up to about {width} across in the largest subsamples, so a narrower {what} could have been missed."
    ))
}

/// Why the count is only a lower bound, and the way out.
fn reason(doubt: Doubt, inference: &Inference) -> String {
    let Inference { subsamples, holes, .. } = inference;
    let size = subsamples
        .survey()
        .map(|survey| survey.size)
        .or(subsamples.sampling().map(|drawn| drawn.size()));
    let half = subsamples.design().map(|design| design.units().points() / 2);
    let way_out = match size < half {
        true => "A larger --size, up to half of the points, may settle it.",
        false => "The points are too few to tell, and more of them may settle it.",
    };
    match (doubt, &holes.rival, &holes.large) {
        (Doubt::LargeSubsamples, ..) => "Subsamples of over half of the data agree on chance gaps too. Lower --size.".into(),
        (Doubt::FewEdges, ..) => "A subsample has too few edges to hang together, so it cannot show a shape. Raise or drop \
             --threshold. For a network, `tda barcode` uses all of its edges."
            .into(),
        (Doubt::LikeNoise(p_value), ..) => format!(
            "Noise in a narrow band of frequencies swings like a rhythm, and this series is too short to tell it from one ({}). \
             A longer series would settle it.",
            verdict::p_value(p_value)
        ),
        (Doubt::Unchecked(bars), ..) => format!(
            "The subsamples agree on {} more, but this file lacks what tells a hole from a cycle that reaches across a gap. \
             Run `tda infer` on the data, or draw the subsamples again.",
            counted(bars, "bar")
        ),
        (Doubt::Borderline(bars), ..) => format!(
            "Undecided: {} on which the subsamples agree. Each crosses a stretch so thinly sampled that it may be a gap in the data. More points would tell.",
            counted(bars, "cycle")
        ),
        (Doubt::Prominent(bars), _, Some(large)) => format!(
            "One barcode of {} has {} more that chance gaps seldom give{}. {way_out}",
            counted(large.points, "point"),
            counted(bars, "long bar"),
            seen_in(large.view)
        ),
        (Doubt::Rival, Some(rival), _) => format!(
            "Of {}{}, {} agree on {}. Chance gaps seldom do that, but it is not significant ({}). {way_out}",
            drawn(rival),
            seen_in(rival.view),
            percent(rival.agreement.estimate),
            amount(rival.count, subsamples.degree()),
            verdict::p_value(rival.p_value)
        ),
        _ => format!("Subsamples this small can miss even large holes. {way_out}"),
    }
}

/// What was taken for an independent draw, and why the answer may be about these data alone.
fn draws(inference: &Inference) -> String {
    let (record, design) = (inference.subsamples.record(), inference.subsamples.design());
    let account = design.map_or("The samples are taken for independent draws.".into(), |design| {
        units::account("The", design.units())
    });
    let cause = match inference.scope {
        Scope::Population => return account,
        _ if record.shares_witnesses => "All subsamples share their witnesses",
        _ if record.shares_preparation() => {
            "A filter or graph was fitted to all the points at once"
        }
        _ if inference.subsamples.scope() == Scope::Data => {
            "Those are too few draws to show how data sets vary"
        }
        _ => "The edges are too few for subsamples to stand for a source",
    };
    format!(
        "{account} {cause}, so the count and the intervals describe these data alone, and not their source."
    )
}

fn assumptions(report: &mut Report, inference: &Inference) {
    report.assume(units::ASSUMPTION);
    if inference.view.components.is_some() {
        report.assume("The directions that were left out hold only noise. A projection can close a helix into a loop; --as-given does without one.");
    }
    if let Some(share) = inference.outlier_share {
        report.assume(format!(
            "Outliers, wherever they lie, cannot carry the medians beyond the range of the clean subsamples if they are \
             at most {}% of the points. Scattered outliers are tolerated in far greater numbers.",
            rounded(100.0 * share)
        ));
    }
}

fn cut(cut: Cut) -> String {
    match cut {
        Cut::Length(length) => format!("longer than {}", rounded(length)),
        Cut::Ratio(ratio) => format!("whose death is over {} times their birth", rounded(ratio)),
        Cut::Death(death) => format!("that die after {}", rounded(death)),
    }
}
