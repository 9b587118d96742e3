//! The tables of bars that several commands write.

use tda_kit::barcode::Barcode;
use tda_kit::io::{Json, Number, Settings, SubsampleFile, write_barcodes};
use tda_kit::morse::{Diagram, Feature};

use super::Table;
use crate::failure::Result;
use crate::flags::{Args, JSON};
use crate::system::output;

const COLUMN_NAMES: [&str; 3] = ["dim", "birth", "death"];

/// Writes plain barcodes as the command's result.
pub(crate) fn emit(args: &Args, barcodes: &[Barcode], settings: Settings) -> Result<()> {
    if !args.has(&JSON) {
        return output::emit(args, |out| write_barcodes(out, barcodes, &settings));
    }
    let sign = settings.sign();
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

pub(crate) fn longest_first(diagram: &mut Diagram) {
    let sign = diagram.direction.sign();
    for features in &mut diagram.features {
        features.sort_by(|a, b| {
            (b.length().total_cmp(&a.length()))
                .then((sign * a.birth).total_cmp(&(sign * b.birth)))
                .then(a.birth_site.cmp(&b.birth_site))
        });
    }
}

/// Each feature with its degree.
pub(crate) fn features(diagram: &Diagram) -> impl Iterator<Item = (usize, &Feature)> {
    diagram
        .features
        .iter()
        .enumerate()
        .flat_map(|(degree, features)| features.iter().map(move |f| (degree, f)))
}

/// Writes subsamples as the command's result.
pub(crate) fn emit_subsamples(args: &Args, file: &SubsampleFile) -> Result<()> {
    if !args.has(&JSON) {
        return output::emit(args, |out| file.write(out));
    }
    let settings = (file.settings.clone().with("count", file.count).with("degree", file.degree))
        .with("threshold", Number(file.threshold))
        .with("shard", file.shard);
    let rows = file.shard.range(file.count).zip(&file.barcodes).flat_map(|(sample, barcode)| {
        let bars = barcode.bars().iter();
        bars.map(move |bar| {
            [vec![Json::from(sample)], row(file.degree, bar.birth(), bar.death())].concat()
        })
    });
    Table::new("subsample", "bars", settings, ["sample", "dim", "birth", "death"]).emit(args, rows)
}
