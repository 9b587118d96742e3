//! The words that tests and estimates share.

use std::path::Path;

use tda_kit::barcode::Barcode;
use tda_kit::io::Json;
use tda_kit::stats::{Confidence, Interval, TestResult};

use super::Report;
use crate::words::{percent, rounded};

/// Gives a report the verdict and the JSON keys of a test that the `sides`, a plural noun, differ.
pub(crate) fn of_test(
    report: &mut Report,
    result: &TestResult,
    sides: &str,
    confidence: Confidence,
) {
    let (p_value, rejects) = (p_value(result.p_value), result.p_value <= confidence.alpha());
    report.verdict = if rejects {
        format!("The {sides} differ in topology ({p_value}).")
    } else {
        format!("No difference in topology was found between the {sides} ({p_value}).")
    };
    let caveat =
        if rejects { "" } else { " That is no proof of it: a small difference can go unseen." };
    report.say(format!(
        "The null hypothesis is that {}. It is {}rejected at the {} level.{caveat}",
        result.null,
        if rejects { "" } else { "not " },
        percent(confidence.alpha()),
    ));
    report.say(format!(
        "Method: {}. Statistic: {}. Calibration: {}.",
        result.method,
        rounded(result.statistic),
        result.calibration
    ));
    report.set("p_value", result.p_value);
    report.set("statistic", result.statistic);
    report.set("method", result.method);
    report.set("null", result.null);
    report.set("calibration", result.calibration.to_string());
}

/// "p = 0.031". Digits far out in a tail would claim more than any calibration can.
pub(crate) fn p_value(p: f64) -> String {
    if p < 1e-6 { "p < 0.000001".into() } else { format!("p = {}", rounded(p)) }
}

/// "0.12 to 0.15".
pub(crate) fn range(interval: &Interval) -> String {
    format!("{} to {}", rounded(interval.low), rounded(interval.high))
}

pub(crate) fn interval(interval: &Interval) -> Json {
    Json::object([
        ("estimate", interval.estimate.into()),
        ("low", interval.low.into()),
        ("high", interval.high.into()),
    ])
}

/// Adds the table of groups of subjects.
pub(crate) fn of_groups(report: &mut Report, names: &[String], groups: &[Vec<Barcode>]) {
    let row = |(name, group): (&String, &Vec<Barcode>)| {
        let mean = |score: fn(&Barcode) -> f64| {
            rounded(group.iter().map(score).sum::<f64>() / group.len() as f64)
        };
        let longest =
            |barcode: &Barcode| barcode.finite_bars().first().map_or(0.0, |bar| bar.length());
        [name.clone(), group.len().to_string(), mean(|barcode| barcode.len() as f64), mean(longest)]
    };
    let header = ["group", "members", "mean number of bars", "mean longest finite bar"];
    report.tabulate("The groups", header, names.iter().zip(groups).map(row));
    report.set("group_sizes", groups.iter().map(Vec::len).collect::<Vec<_>>());
    report.assume("The members are independent of each other, such as one for each subject, apart from any pairing.");
}

/// Short, different names for the sides of a picture.
pub(crate) fn labels(names: &[String]) -> Vec<String> {
    let label = |(side, name): (usize, &String)| {
        let file = Path::new(name).file_name().map_or(name.into(), |file| file.to_string_lossy());
        format!("{}: {file}", side + 1)
    };
    names.iter().enumerate().map(label).collect()
}
