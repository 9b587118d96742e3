//! Hera's published bottleneck and Wasserstein distances.

use std::collections::HashMap;

use tda_kit::barcode::{Barcode, Ground, Wasserstein, bottleneck};
use tda_kit::io::{Data, Error, Format, ReadOptions, read};
use xtask::Result;

use super::{Checks, Folder, equal, json, misread, near};

/// Hera allows points below the diagonal. They are not bars, and we must refuse these files.
pub(super) const BELOW_DIAGONAL: [&str; 5] =
    ["inf_1_A", "inf_2_A", "inf_2_B", "inf_3_A", "inf_3_B"];

pub(super) fn check(checks: &mut Checks, data: &Folder) {
    checks.run("hera: bottleneck", || {
        let cases = json::flat_objects(&data.text("hera/bottleneck_cases.json")?)?;
        for (index, case) in cases.iter().enumerate() {
            check_bottleneck(case).map_err(|error| format!("case {index}: {error}"))?;
        }
        Ok(equal(cases.len(), 793)? + " pairs")
    });
    checks.run("hera: Wasserstein", || {
        let list = data.text("hera/wasserstein/test_list.txt")?;
        let cases: Vec<&str> = list.lines().filter(|line| !line.contains("test_inf")).collect();
        for case in &cases {
            check_wasserstein(data, case).map_err(|error| format!("{case}: {error}"))?;
        }
        Ok(equal(cases.len(), 21)? + " pairs")
    });
    checks.run("hera: points below the diagonal are refused", || {
        let refused = |name: &&&str| {
            let text = data.text(&format!("hera/wasserstein/test_{name}"));
            text.is_ok_and(|text| is_refused(&barcode(&text)))
        };
        Ok(equal(BELOW_DIAGONAL.iter().filter(refused).count(), BELOW_DIAGONAL.len())? + " files")
    });
}

fn barcode(text: &str) -> Result<Barcode> {
    match read(
        text.as_bytes(),
        "",
        &ReadOptions { format: Some(Format::Barcode), ..Default::default() },
    )?
    .data
    {
        Data::Barcodes(file) => Ok(file.degree(0)?),
        other => Err(misread("a diagram", &other)),
    }
}

fn is_refused(outcome: &Result<Barcode>) -> bool {
    let error = outcome.as_ref().err().and_then(|error| error.downcast_ref::<Error>());
    error.is_some_and(|error| matches!(error.cause(), Error::Barcode(_)))
}

fn check_bottleneck(case: &HashMap<String, String>) -> Result<String> {
    let member = |key: &str| case.get(key).ok_or_else(|| format!("no `{key}`"));
    let (a, b) = (barcode(member("a_text")?), barcode(member("b_text")?));
    if case.contains_key("has_death_below_birth") {
        return equal(is_refused(&a) || is_refused(&b), true);
    }
    let ours = bottleneck(&a?, &b?);
    if let Some(exact) = case.get("exact_recomputed") {
        near(ours, exact.parse()?, 1e-12 * ours.min(f64::MAX))?;
    }
    // Hera's own answers have about six digits.
    let listed: f64 = member("hera_answer")?.parse()?;
    near(ours, listed, 1e-5 * listed.max(1.0))
}

fn check_wasserstein(data: &Folder, case: &str) -> Result<String> {
    let [a, b, order, ground, listed] = case.split_whitespace().collect::<Vec<_>>()[..] else {
        return Err("not `A B order norm answer`".into());
    };
    let barcode = |name: &str| -> Result<Barcode> {
        Ok(data.barcodes(&name.replace("data/", "hera/wasserstein/"))?.degree(0)?)
    };
    let ground = match ground {
        "-1.0" => Ground::Infinity,
        "1.0" => Ground::One,
        "2.0" => Ground::Two,
        _ => return Err("unknown norm".into()),
    };
    let ours = Wasserstein::new(order.parse()?, ground)?.distance(&barcode(a)?, &barcode(b)?);
    // The listed answers come from an approximation.
    let listed: f64 = listed.parse()?;
    near(ours, listed, 1e-4 * listed)
}
