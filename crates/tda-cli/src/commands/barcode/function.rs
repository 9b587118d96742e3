//! The barcode of an image or of a function on a mesh, with the places of its bars.

use tda_kit::barcode::Barcode;
use tda_kit::io::{Json, Number};
use tda_kit::morse::Diagram;

use super::{page, passes};
use crate::failure::{About, Failure, Result};
use crate::flags::*;
use crate::input::{Function, Source};
use crate::table::Table;
use crate::table::bars::{emit, features, longest_first, row, wide_table};

pub(super) fn run(args: &Args, source: Source) -> Result<()> {
    args.accept(&JSON);
    if args.has(&CRITICAL) {
        return critical_points(args, source);
    }
    let (name, max_degree) = (source.name.clone(), args.value(&DIM)?);
    let function = Function::new(args, source, max_degree)?;
    let (level, top) = (args.get::<f64>(&THRESHOLD)?, args.get::<usize>(&TOP)?);
    let sign = function.settings.sign();
    // In superlevel sets deaths are below births, and their ratio would mean the opposite.
    let ratio = if sign > 0.0 { args.get::<f64>(&RATIO)? } else { None };
    let wants_cells = args.has(&CELLS);
    args.refuse_unused("this barcode of an image or of a function on a mesh")?;

    let (mut diagram, mut settings) = (function.diagram().about(name)?, function.settings.clone());
    if let Some(level) = level {
        stop_at(&mut diagram, level, sign);
        settings = settings.with("threshold", Number(level));
    }
    if let Some(ratio) = ratio {
        for features in &mut diagram.features {
            features.retain(|feature| passes(ratio, feature.birth, feature.death));
        }
        settings = settings.with("ratio", Number(ratio));
    }
    if wants_cells || top.is_some() {
        longest_first(&mut diagram);
    }
    if let Some(top) = top {
        diagram.features.iter_mut().for_each(|features| features.truncate(top));
        settings = settings.with("top", top);
    }
    let threshold = level.map_or(f64::INFINITY, |level| sign * level);
    let barcode = |degree| diagram.barcode(degree).with_threshold(threshold);
    let barcodes: Vec<Barcode> = (0..=max_degree).map(barcode).collect();
    page::write(args, &barcodes, &settings, None)?;
    if !wants_cells {
        return emit(args, &barcodes, settings);
    }
    let rows = features(&diagram).map(|(degree, feature)| {
        let mut cells = row(degree, feature.birth, feature.death);
        cells.push(function.position(feature.birth_site).into());
        cells.push(feature.death_site.map(|site| function.position(site)).into());
        cells
    });
    wide_table(settings, max_degree, &["birth_cell", "death_cell"]).emit(args, rows)
}

/// Leaves what is known once the level sets have reached `level`.
fn stop_at(diagram: &mut Diagram, level: f64, sign: f64) {
    for features in &mut diagram.features {
        features.retain(|feature| sign * feature.birth <= sign * level);
        for feature in features.iter_mut().filter(|feature| sign * feature.death > sign * level) {
            (feature.death, feature.death_site) = (sign * f64::INFINITY, None);
        }
    }
}

fn critical_points(args: &Args, source: Source) -> Result<()> {
    let name = source.name.clone();
    let function = Function::new(args, source, usize::MAX)?;
    if args.has(&REPORT) {
        return Err(Failure::usage(
            "--report is about the bars, and --critical replaces them; run each alone",
        ));
    }
    args.refuse_unused("--critical")?;
    let diagram = function.diagram().about(name)?;
    let spaced =
        |counts: Vec<usize>| counts.iter().map(usize::to_string).collect::<Vec<_>>().join(" ");
    let end = function.settings.sign() * f64::MAX;
    let settings = (function.settings.clone())
        .with("counts_by_index", spaced(diagram.critical_counts()))
        .with("morse_slack", spaced(diagram.morse_slack()))
        .with("euler_characteristic", diagram.euler_characteristic(end));
    let rows = diagram.critical_points().into_iter().map(|point| -> Vec<Json> {
        vec![point.index.into(), point.value.into(), function.position(point.site).into()]
    });
    Table::new("critical", "critical_points", settings, ["index", "value", "cell"]).emit(args, rows)
}
