//! `tda barcode`.

mod function;
mod significance;
mod space;

use tda_kit::barcode::Barcode;
use tda_kit::io::{Data, Json, Prefer, Settings, write_barcodes};

use crate::failure::Result;
use crate::flags::*;
use crate::input::{Function, Job, Source, Space};
use crate::plan::{Recipe, Scale};
use crate::system::output;
use crate::table::Table;

pub(crate) const COLUMN_NAMES: [&str; 3] = ["dim", "birth", "death"];

pub(crate) fn run(args: &Args) -> Result<()> {
    let source = Source::read_one(args, Prefer::Space)?;
    if Function::is_meant(args, &source) {
        return function::run(args, source);
    }
    let (max_degree, scale) = (args.value(&DIM)?, Scale::of(args, [&source])?);
    if let Data::Barcodes(file) = &source.data {
        // Another tool's barcodes come out in our format.
        let degrees = file
            .barcodes
            .iter()
            .map(Barcode::degree)
            .filter(|&degree| degree <= max_degree || !args.has(&DIM));
        let (degrees, settings): (Vec<_>, _) = (degrees.collect(), file.settings.clone());
        let settings =
            if settings.get("scale").is_some() { settings.with("scale", scale) } else { settings };
        if !file.has_degrees {
            return Err(source.mismatch(
                "they have no degrees; `tda barcode` takes data, or barcodes with degrees",
            ));
        }
        let mut barcodes = Job::new(args, source, max_degree, scale)?.run()?;
        barcodes.retain(|barcode| degrees.contains(&barcode.degree()));
        return emit(args, &barcodes, settings);
    }
    let space = Space::new(args, source)?;
    space::run(args, &space, &Recipe::new(args, &space, max_degree, scale)?)
}

/// Writes plain barcodes as the command's result.
pub(crate) fn emit(args: &Args, barcodes: &[Barcode], settings: Settings) -> Result<()> {
    if !args.has(&JSON) {
        return output::emit(args, |out| write_barcodes(out, barcodes, &settings));
    }
    let sign = if settings.get("direction") == Some("superlevel") { -1.0 } else { 1.0 };
    let rows = barcodes.iter().flat_map(|barcode| {
        barcode
            .bars()
            .iter()
            .map(|bar| row(barcode.degree(), sign * bar.birth(), sign * bar.death()))
    });
    Table::new("barcode", "bars", settings, COLUMN_NAMES).emit(args, rows)
}

/// The heading of barcodes in degrees up to `max_degree`, with more columns than the plain ones.
pub(crate) fn wide_table(settings: Settings, max_degree: usize, more: &[&'static str]) -> Table {
    let degrees: Vec<_> = (0..=max_degree).map(|degree| degree.to_string()).collect();
    let columns = COLUMN_NAMES.iter().chain(more).copied();
    Table::new("barcode", "bars", settings.with("degrees", degrees.join(" ")), columns)
}

pub(crate) fn row(degree: usize, birth: f64, death: f64) -> Vec<Json> {
    vec![degree.into(), (birth + 0.0).into(), (death + 0.0).into()]
}
