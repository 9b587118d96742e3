//! `tda barcode`.

mod function;
mod page;
mod significance;
mod space;

use tda_kit::barcode::Barcode;
use tda_kit::io::{Data, Json, Prefer, Settings, write_barcodes};

pub(super) use self::function::{features, longest_first};
use crate::failure::Result;
use crate::flags::*;
use crate::input::{Function, Job, Source, Space};
use crate::plan::{self, Recipe, Scale};
use crate::system::output;
use crate::table::Table;

const COLUMN_NAMES: [&str; 3] = ["dim", "birth", "death"];

pub(crate) fn run(args: &Args) -> Result<()> {
    let source = Source::read_one(args, Prefer::Space)?;
    if Function::is_meant(args, &source) {
        return function::run(args, source);
    }
    let scale = Scale::of(args, [&source])?;
    if let Data::Barcodes(_) = source.data {
        return rewrite(args, source, scale);
    }
    let space = Space::new(args, source)?;
    space::run(args, &space, &Recipe::new(args, &space, args.value(&DIM)?, scale)?)
}

/// Gives another tool's barcodes in our format. Bars that have no degree are put in that of `--dim`.
fn rewrite(args: &Args, source: Source, scale: Scale) -> Result<()> {
    let mut settings = source.settings().cloned().unwrap_or_default();
    if settings.get("scale").is_some() {
        settings = settings.with("scale", scale);
    }
    let mut barcodes = match &source.data {
        Data::Barcodes(file) if file.has_degrees => Job::new(args, source, 0, scale)?.run()?,
        _ => Job::in_degree(args, source, args.value(&DIM)?, scale)?.run()?,
    };
    let max_degree = args.get(&DIM)?.unwrap_or(usize::MAX);
    barcodes.retain(|barcode| barcode.degree() <= max_degree);
    page::write(args, &barcodes, &settings)?;
    emit(args, &barcodes, settings)
}

/// Writes plain barcodes as the command's result.
pub(crate) fn emit(args: &Args, barcodes: &[Barcode], settings: Settings) -> Result<()> {
    if !args.has(&JSON) {
        return output::emit(args, |out| write_barcodes(out, barcodes, &settings));
    }
    let sign = plan::sign(&settings);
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

/// Whether `--ratio` shows a bar. As in Ripser, one that never dies passes any ratio.
fn passes(ratio: f64, birth: f64, death: f64) -> bool {
    death.is_infinite() || death > ratio * birth
}
