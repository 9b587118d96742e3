//! What a table or an array of numbers stands for: points, distances, an image or barcodes.

use std::io::Read;

use tda_mm::PointCloud;
use tda_morse::Grid;

use crate::npy::Array;
use crate::table::{self, Numbers, Request, Table, Triangle};
use crate::{Data, Error, Format, Input, Prefer, ReadOptions, Result};
use crate::{diagrams, distances, grid, stored};

/// An array with this many columns or more is as likely an image as a list of points.
const IMAGE_WIDTH: usize = 64;

pub(crate) fn read(
    reader: &mut dyn Read,
    format: Option<Format>,
    options: &ReadOptions,
) -> Result<Input> {
    let wants_barcodes =
        format.map_or(options.prefer == Prefer::Barcodes, |f| f == Format::Barcode);
    let recognize = |names: &[&str]| {
        let may_be_barcodes = wants_barcodes || format.is_none();
        if may_be_barcodes { diagrams::bar_columns(names, !wants_barcodes) } else { Vec::new() }
    };
    let request = Request {
        format,
        columns: &options.columns,
        numbered_header: !wants_barcodes,
        recognize: &recognize,
    };
    let mut notes = Vec::new();
    let mut input = match table::read(reader, &request, &mut notes)? {
        Numbers::Table(table) => interpret(table, format, options.prefer)?,
        Numbers::Triangle(shape, triangle) => {
            if format != Some(shape) {
                notes.push(format!("the rows form a triangle, so they are read as {shape}"));
            }
            Input::new(Data::Distances(distances::of_triangle(shape, triangle, &mut notes)?), shape)
        }
    };
    input.notes.splice(..0, notes);
    Ok(input)
}

pub(crate) fn of_array(array: Array, options: &ReadOptions) -> Result<Input> {
    let Array { shape, values } = array;
    let format = options.format.filter(|&format| format != Format::Npy);
    let is_grid =
        format.map_or(options.prefer == Prefer::Grid || shape.len() > 2, |f| f == Format::Grid);
    let mut notes = Vec::new();
    let data = if let Some(shape @ (Format::LowerDistance | Format::UpperDistance)) = format {
        let triangle = Triangle { values, row_lengths: Vec::new() };
        Data::Distances(distances::of_triangle(shape, triangle, &mut notes)?)
    } else if is_grid && options.columns.is_empty() {
        let masked = values.iter().filter(|value| value.is_nan()).count();
        notes.extend((masked > 0).then(|| format!("{masked} cells hold NaN and are masked")));
        Data::Grid(Grid::masking_nan(shape, values)?)
    } else if shape.len() > 2 {
        return Err(Error::expected("an array with one or two axes", format!("shape {shape:?}")));
    } else {
        let width = if values.is_empty() { 0 } else { shape.get(1).copied().unwrap_or(1) };
        let input =
            interpret(Table::of_array(values, width, &options.columns)?, format, options.prefer)?;
        notes = input.notes;
        if format.is_none() && width >= IMAGE_WIDTH && input.format == Format::PointCloud {
            notes.push(format!("the rows are read as points in {width} dimensions; for an image use --complex cubical"));
        }
        input.data
    };
    Ok(Input { notes, ..Input::new(data, Format::Npy) })
}

fn interpret(mut table: Table, format: Option<Format>, prefer: Prefer) -> Result<Input> {
    let mut notes = Vec::new();
    if format.map_or(prefer != Prefer::Grid, |format| format == Format::Distance) {
        distances::align_columns(&mut table, &mut notes);
    }
    let chosen = format.unwrap_or_else(|| choose(&table, prefer, &mut notes));
    if chosen != Format::Barcode && table.len() == 0 {
        return Err(Error::Empty("rows of numbers"));
    }
    let mut columns = Vec::new();
    let data = match chosen {
        Format::Barcode => stored::read(&table)?,
        Format::Sparse => Data::Sparse(distances::of_triplets(&table)?),
        Format::Perseus => Data::Grid(grid::of_perseus(&table.values)?),
        Format::Grid => {
            let shape = if table.width() == 1 {
                vec![table.len()]
            } else {
                vec![table.len(), table.width()]
            };
            Data::Grid(Grid::new(shape, table.values)?)
        }
        Format::Distance => Data::Distances(distances::of_square(&table, format.is_none())?),
        _ => {
            if let Some(at) = table.values.iter().position(|value| value.is_infinite()) {
                return Err(table.locate(
                    Error::InfiniteCoordinate,
                    at / table.width(),
                    at % table.width(),
                ));
            }
            let dim = table.width();
            if table.names.iter().any(|name| !name.is_empty()) {
                columns = std::mem::take(&mut table.names);
            }
            Data::Points(PointCloud::new(dim, table.values)?)
        }
    };
    Ok(Input { data, format: chosen, notes, columns })
}

fn choose(table: &Table, prefer: Prefer, notes: &mut Vec<String>) -> Format {
    let is_bare_column = table.width() == 1 && !table.has_preamble;
    if table.is_recognized || stored::holds_bars(table) {
        Format::Barcode
    } else if is_bare_column && grid::fits_perseus(&table.values, prefer == Prefer::Grid) {
        notes.push("read as a Perseus image; for points on a line use --format point-cloud".into());
        Format::Perseus
    } else if prefer == Prefer::Grid {
        Format::Grid
    } else if distances::is_matrix(table, notes) {
        Format::Distance
    } else if prefer == Prefer::Barcodes && diagrams::fits_bars(table) {
        Format::Barcode
    } else {
        Format::PointCloud
    }
}
