//! The count of holes, in plain words.

use tda_kit::Inference;
use tda_kit::io::{Json, Settings};
use tda_kit::stats::{Candidate, Confidence, Cut, Doubt, Survey, Verdict};

use crate::input::{Run, is_prepared};
use crate::report::{Report, verdict};
use crate::words::{counted, percent, rounded};

/// What all subsamples take from the whole data set, unseen by the jackknife.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Shared {
    Nothing,
    Witnesses,
    Preparation,
}

impl Shared {
    pub(super) fn of(run: &Run) -> Self {
        match (run.has_witnesses(), is_prepared(&run.settings)) {
            (true, _) => Self::Witnesses,
            (_, true) => Self::Preparation,
            _ => Self::Nothing,
        }
    }
}

pub(super) fn report(
    name: &str,
    inference: &Inference,
    confidence: Confidence,
    shared: Shared,
    settings: Settings,
) -> Report {
    let Inference { subsamples, holes, .. } = inference;
    let (degree, level) = (subsamples.degree(), percent(confidence.level()));
    let title = format!("How many holes does {name} have?");
    let mut report = Report::new(title, headline(inference), settings, json(inference, confidence));

    let drawn = match subsamples.sampling() {
        Some(sampling) => format!(
            "{} of {} each, drawn from the {}",
            counted(subsamples.count(), "random subsample"),
            counted(sampling.size(), "point"),
            counted(sampling.points(), "point")
        ),
        None => counted(subsamples.count(), "sample"),
    };
    let others = match shared {
        Shared::Nothing => "fresh samples of that size from the same source",
        Shared::Witnesses => "all such sets of landmarks in these data",
        Shared::Preparation => "all such subsamples of these data",
    };
    report.say(match &holes.support {
        Some(Candidate { agreement, cut: line, .. }) => format!(
            "This rests on {drawn}. Of these subsamples {} agree, counting the bars {}. With {level} confidence, \
             between {} and {} of {others} would agree too.",
            percent(agreement.estimate),
            cut(*line),
            percent(agreement.low),
            percent(agreement.high)
        ),
        None if holes.verdict != Verdict::Clear => format!("This rests on {drawn}."),
        None => format!("This rests on {drawn}. No {} shows in nearly all of them.", noun(degree)),
    });
    report.say(match holes.verdict {
        Verdict::Clear => limit(inference),
        Verdict::TooFewToTell(doubt) => reason(doubt, inference),
    });
    let borderline = match holes.verdict {
        Verdict::TooFewToTell(Doubt::Borderline(bars)) => bars,
        _ => 0,
    };
    if holes.bridges > borderline {
        let bridges = holes.bridges - borderline;
        report.say(format!(
            "Not counted: {} that only {} across gaps between separate parts of the data.",
            counted(bridges, "steady bar"),
            if bridges == 1 { "reaches" } else { "reach" }
        ));
    }
    if shared == Shared::Preparation {
        report.say(
            "--densest or --geodesic was fitted to all the points at once. So the count and every interval describe this one \
             data set, and not its source, for which they can be too sure.",
        );
    }
    if shared == Shared::Witnesses {
        report.say(
            "All subsamples share their witnesses. So the count and every interval describe this one data set, over all its \
             sets of landmarks, and not its source, for which they can be too sure. The rips complex answers for the source.",
        );
    }
    report.set("shared_witnesses", shared == Shared::Witnesses);
    report.set("shared_preparation", is_prepared(&report.settings));
    let rows = inference.bars.iter().enumerate().map(|(at, bar)| {
        [
            (at + 1).to_string(),
            rounded(bar.birth),
            rounded(bar.death),
            rounded(bar.length.estimate),
            verdict::range(&bar.length),
        ]
    });
    report.tabulate(
        "The longest bars of a typical subsample (a bar is the range of scales over which a hole stays open)",
        ["rank", "birth", "death", "length", &format!("{level} interval")],
        rows,
    );
    assumptions(&mut report, inference);
    report
}

/// "At best 45% of the subsamples agree on 3 holes".
fn agreement(rival: &Candidate, degree: usize) -> String {
    let share = percent(rival.agreement.estimate);
    format!("At best {share} of the subsamples agree on {}", amount(rival.count, degree))
}

/// What a clear count leaves open.
fn limit(inference: &Inference) -> String {
    let Inference { subsamples, holes, bars, .. } = inference;
    let rival = holes.rival.as_ref().map(|rival| agreement(rival, subsamples.degree()));
    let noise = bars.get(holes.count + holes.bridges).map(|bar| bar.length.estimate);
    let noise = noise.filter(|length| length.is_finite()).map(rounded);
    format!(
        "{}Features with bars as short as those of the noise{} cannot be seen. A larger --size can see smaller ones.",
        rival.map_or(String::new(), |rival| format!("{rival}, which noise alone can do. ")),
        noise.map_or(String::new(), |length| format!(", up to about {length},"))
    )
}

/// Why the count is only a lower bound, and the way out.
fn reason(doubt: Doubt, inference: &Inference) -> String {
    let Inference { subsamples, holes, .. } = inference;
    let sign = match (doubt, &holes.rival) {
        (Doubt::Survey(survey), _) => format!(
            "One barcode of {} has {} too long for noise, which is more than the subsamples show.",
            counted(survey.points, "point"),
            counted(survey.prominent, "bar")
        ),
        (Doubt::Borderline(bars), _) => format!(
            "Not counted: {} across what may be gaps between separate parts of the data, or only thin stretches.",
            counted(bars, "steady bar")
        ),
        (Doubt::Rival, Some(rival)) => agreement(rival, subsamples.degree()) + ".",
        (Doubt::FixedDeath(scale), _) => format!(
            "The longest bar left out is too short to count, but dies near {} nearly every time, as a hole would.",
            rounded(scale)
        ),
        (Doubt::LargeSubsamples, _) => {
            return "Subsamples of over half of the data agree on noise too. Lower --size.".into();
        }
        _ => "Subsamples this small can miss even large holes.".into(),
    };
    let can_grow = subsamples.sampling().is_some_and(|s| s.size() < s.points() / 2);
    let way_out = if can_grow { "A larger --size, up to half of the points," } else { "More data" };
    format!("{sign} {way_out} may settle it.")
}

fn noun(degree: usize) -> &'static str {
    if degree == 0 { "gap between clusters" } else { "hole" }
}

fn amount(count: usize, degree: usize) -> String {
    if degree == 0 { counted(count + 1, "cluster") } else { counted(count, "hole") }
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
    match (inference.holes.verdict, count) {
        (Verdict::Clear, 0) if degree > 0 => format!("The data show no holes ({kind})."),
        (Verdict::Clear, _) => format!("The data have {} ({kind}).", amount(count, degree)),
        (_, 0) => format!(
            "The data are too few to tell: no {} is established (degree {degree}).",
            noun(degree)
        ),
        _ => format!(
            "The data have at least {} ({kind}), and are too few to tell if there are more.",
            amount(count, degree)
        ),
    }
}

fn assumptions(report: &mut Report, inference: &Inference) {
    report.assume("The points are independent draws from one source. Points along a trajectory, or repeated measurements, vary less than that and make the intervals too narrow.");
    report.assume("Distances between points are meaningful: columns in different units should be rescaled first.");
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

fn json(inference: &Inference, confidence: Confidence) -> Json {
    let Inference { subsamples, holes, convergence, .. } = inference;
    let candidate = |candidate: &Candidate| {
        let (by, value) = match candidate.cut {
            Cut::Length(value) => ("length", value),
            Cut::Ratio(value) => ("ratio", value),
            Cut::Death(value) => ("death", value),
        };
        Json::object([
            ("holes", candidate.count.into()),
            ("agreement", verdict::interval(&candidate.agreement)),
            ("p_value", candidate.p_value.into()),
            ("cut", Json::object([("by", by.into()), ("value", value.into())])),
            ("shares", candidate.shares.clone().into()),
        ])
    };
    let bars = inference.bars.iter().map(|bar| {
        Json::object([
            ("birth", bar.birth.into()),
            ("death", bar.death.into()),
            ("length", verdict::interval(&bar.length)),
        ])
    });
    let survey = |survey: Survey| {
        Json::object([("points", survey.points.into()), ("prominent", survey.prominent.into())])
    };
    let (above, largest) = subsamples.largest_gap();
    let convergence = Json::object([
        ("is_enough", convergence.is_enough.into()),
        ("margin", convergence.margin.into()),
        ("design_effect", convergence.design_effect.into()),
        ("points_needed", convergence.points_needed.into()),
    ]);
    Json::object([
        ("holes", holes.count.into()),
        ("degree", subsamples.degree().into()),
        ("too_few_to_tell", (holes.verdict != Verdict::Clear).into()),
        ("survey", subsamples.survey().map(survey).into()),
        ("confidence", confidence.level().into()),
        ("support", holes.support.as_ref().map(candidate).into()),
        ("rival", holes.rival.as_ref().map(candidate).into()),
        ("bridges", holes.bridges.into()),
        ("bars", bars.collect()),
        ("gaps", subsamples.median_gaps(inference.bars.len()).into()),
        ("largest_gap", Json::object([("bars", above.into()), ("gap", largest.into())])),
        ("outlier_share", inference.outlier_share.into()),
        ("convergence", convergence),
    ])
}
