//! The barcode of points or distances, with the cells and cycles of its bars.

use tda_kit::barcode::{Bar, Barcode};
use tda_kit::io::{Json, Number};
use tda_kit::persist::Pair;

use super::significance::{Significance, Verdicts};
use super::{page, passes};
use crate::failure::Result;
use crate::flags::*;
use crate::input::Space;
use crate::plan::{self, Recipe};
use crate::table::bars::{emit, row, wide_table};

pub(super) fn run(args: &Args, space: &Space, recipe: &Recipe) -> Result<()> {
    let (ratio, top) = (args.get::<f64>(&RATIO)?, args.get::<usize>(&TOP)?);
    let (wants_cycles, significance) = (args.has(&CYCLES), Significance::new(args, recipe)?);
    let wants_cells = args.has(&CELLS) || wants_cycles;
    args.accept(&JSON);
    args.refuse_unused(format_args!("this {} barcode", recipe.complex))?;

    let mut settings = recipe.settings.clone();
    if let Some(ratio) = ratio {
        settings = settings.with("ratio", Number(ratio));
    }
    if let Some(top) = top {
        settings = settings.with("top", top);
    }
    // The places of the bars that are shown.
    let shown = |barcode: &Barcode| -> Vec<usize> {
        let is_shown = |bar: Bar| ratio.is_none_or(|r| passes(r, bar.birth(), bar.death()));
        (0..barcode.len())
            .filter(|&at| is_shown(barcode.bars()[at]))
            .take(top.unwrap_or(usize::MAX))
            .collect()
    };
    let locate = |degree, count| locate(space, recipe, degree, wants_cycles.then_some(count));
    // Where every bar is located, that run gives the barcodes too.
    let locates_all = wants_cells && !(wants_cycles && (ratio.is_some() || top.is_some()));
    let degrees = 0..if locates_all { recipe.options.max_degree + 1 } else { 0 };
    let mut located =
        degrees.map(|degree| locate(degree, usize::MAX)).collect::<Result<Vec<_>>>()?;
    let barcodes = if locates_all {
        let bars = located.iter().map(|bars| bars.iter().map(|(bar, _)| *bar).collect());
        recipe.barcodes_of(bars)?
    } else {
        recipe.barcodes(space)?
    };
    let filter = |barcode: &Barcode| {
        let bars = shown(barcode).into_iter().map(|at| barcode.bars()[at]).collect();
        Barcode::new(barcode.degree(), bars).with_threshold(barcode.threshold())
    };
    let filtered: Option<Vec<_>> =
        (ratio.is_some() || top.is_some()).then(|| barcodes.iter().map(filter).collect());
    let plain = filtered.as_ref().unwrap_or(&barcodes);
    let mut verdicts = Vec::new();
    if let Some(significance) = &significance {
        for barcode in &barcodes {
            // Every bar counts in the judging, shown or not.
            let all = significance.judge(space, recipe, barcode)?;
            let bars = shown(barcode).into_iter().map(|at| all.bars[at].clone()).collect();
            verdicts.push(Verdicts { bars, ..all });
        }
        settings = plan::joined(settings, &significance.settings);
    }
    page::write(
        args,
        plain,
        &settings,
        significance.as_ref().map(|method| (method, &verdicts[..])),
    )?;
    if !wants_cells && significance.is_none() {
        return emit(args, plain, settings);
    }

    let (mut columns, mut rows) = (Vec::new(), Vec::new());
    if wants_cells {
        columns.extend(["birth_cell", "death_cell"]);
        columns.extend(if wants_cycles {
            &["cycle", "simplices", "coefficients"][..]
        } else {
            &[]
        });
        settings = settings.with("first_row", 0);
    }
    if let Some(significance) = &significance {
        columns.extend(significance.columns());
    }
    for (index, barcode) in barcodes.iter().enumerate() {
        let (degree, places) = (barcode.degree(), shown(barcode));
        if wants_cells && !locates_all {
            located.push(locate(degree, places.last().map_or(0, |last| last + 1))?);
        }
        for (rank, at) in places.into_iter().enumerate() {
            let mut cells = row(degree, barcode.bars()[at].birth(), barcode.bars()[at].death());
            cells.extend(
                located
                    .get_mut(index)
                    .map(|bars| std::mem::take(&mut bars[at].1))
                    .unwrap_or_default(),
            );
            cells.extend(verdicts.get(index).iter().flat_map(|found| found.bars[rank].cells()));
            rows.push(cells);
        }
    }
    wide_table(settings, recipe.options.max_degree, &columns).emit(args, rows.into_iter())
}

fn rows_of(space: &Space, points: &[usize]) -> Json {
    points.iter().map(|&point| space.row(point)).collect()
}

fn cells(space: &Space, pair: &Pair<Vec<usize>>) -> Vec<Json> {
    vec![rows_of(space, &pair.birth), pair.death.as_ref().map(|cell| rows_of(space, cell)).into()]
}

/// The bars of one degree as diameters, each with its cells; or so many of the longest, with `cycles` too.
fn locate(
    space: &Space,
    recipe: &Recipe,
    degree: usize,
    cycles: Option<usize>,
) -> Result<Vec<(Bar, Vec<Json>)>> {
    let Some(count) = cycles else {
        let pairs = recipe.pairs(space, degree)?;
        return Ok(pairs.iter().map(|pair| (pair.bar, cells(space, pair))).collect());
    };
    let cycles = recipe.cycles(space, degree, count)?.into_iter().map(|cycle| {
        let mut row = cells(space, &cycle.pair);
        row.push(rows_of(space, &cycle.vertices));
        row.push(cycle.chain.iter().map(|(simplex, _)| rows_of(space, simplex)).collect());
        row.push(cycle.chain.iter().map(|&(_, coefficient)| coefficient).collect());
        (cycle.pair.bar, row)
    });
    Ok(cycles.collect())
}
