//! The result of `tda infer` for programs.

use tda_kit::Inference;
use tda_kit::io::Json;
use tda_kit::stats::{Candidate, Confidence, Cut, Large, Verdict};

use crate::report::{units, verdict};

pub(super) fn json(inference: &Inference, confidence: Confidence) -> Json {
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
            ("view", candidate.view.to_string().into()),
            ("size", candidate.size.into()),
            ("count", candidate.subsamples.into()),
        ])
    };
    let bars = inference.bars.iter().map(|bar| {
        Json::object([
            ("birth", bar.birth.into()),
            ("death", bar.death.into()),
            ("length", verdict::interval(&bar.length)),
        ])
    });
    let survey = |large: &Large| {
        Json::object([("points", large.points.into()), ("prominent", large.tally.bars().into())])
    };
    let hole = |bar: &tda_kit::barcode::Bar| {
        Json::object([("birth", bar.birth().into()), ("death", bar.death().into())])
    };
    let large =
        holes.large.as_ref().or(subsamples.survey().and_then(|survey| survey.large.first()));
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
        ("scope", units::scope(inference.scope)),
        ("units", subsamples.design().map(|design| design.units().count()).into()),
        ("view", inference.view.to_string().into()),
        ("hole_bars", holes.bars.iter().map(hole).collect()),
        ("resolution", holes.resolution.into()),
        ("survey", large.map(survey).into()),
        ("noise_p_value", subsamples.survey().and_then(|survey| survey.noise_p_value).into()),
        ("confidence", confidence.level().into()),
        ("support", holes.support.as_ref().map(candidate).into()),
        ("rival", holes.rival.as_ref().map(candidate).into()),
        ("bridges", holes.bridges.into()),
        ("bars", bars.collect()),
        ("gaps", subsamples.median_gaps(inference.bars.len()).into()),
        ("largest_gap", Json::object([("bars", above.into()), ("gap", largest.into())])),
        ("outlier_share", inference.outlier_share.into()),
        ("convergence", convergence),
        ("shared_witnesses", subsamples.record().shares_witnesses.into()),
        ("shared_preparation", subsamples.record().shares_preparation().into()),
    ])
}
