//! The textbook reduction, kept as the judge of the fast ones.

use std::collections::BTreeMap;

use tda_barcode::Barcode;
use tda_complex::Filtration;

use crate::engine::bar_of;
use crate::{Error, Options, Prime, Result};

/// Non-zero coefficients by row.
type Column = BTreeMap<usize, u32>;

/// The barcodes in degrees 0 to `options.max_degree`, by the plain column reduction of the boundary
/// matrix (Zomorodian and Carlsson, 2005).
///
/// It lists every cell, reads only `cells`, `value` and `facets`, takes no shortcut and can cost
/// the cube of the number of cells. Use it on small inputs, to test [`barcodes`](crate::barcodes).
///
/// ```
/// use tda_persist::{Options, barcodes, reference};
///
/// let circle = tda_mm::metric_circle(6, 1.0)?;
/// let (rips, options) = (tda_complex::Flag::rips(&circle, f64::INFINITY)?, Options::default());
/// assert_eq!(reference::barcodes(&rips, &options)?, barcodes(&rips, &options)?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn barcodes(filtration: &impl Filtration, options: &Options) -> Result<Vec<Barcode>> {
    options.check_degree()?;
    let p = options.modulus;
    let task = options.progress.task("degrees", options.max_degree + 1);
    let mut barcodes = Vec::new();
    let mut rows = sorted_cells(filtration, 0)?;
    let mut starts_class = vec![true; rows.len()];
    for degree in 0..=options.max_degree {
        let cells = sorted_cells(filtration, degree + 1)?;
        let mut columns = boundary_matrix(filtration, &rows, &cells, p)?;
        let column_with_pivot = reduce(&mut columns, p);
        let bars = (0..rows.len()).filter(|&row| starts_class[row]).filter_map(|row| {
            bar_of(filtration, rows[row].0, column_with_pivot.get(&row).map(|&at| cells[at].0))
        });
        let barcode = Barcode::new(degree, bars.collect());
        barcodes.push(barcode.with_threshold(filtration.threshold()));
        starts_class = columns.iter().map(Column::is_empty).collect();
        rows = cells;
        task.advance(1)?;
    }
    Ok(barcodes)
}

/// The present cells of one dimension with their values, in filtration order.
pub(crate) fn sorted_cells<F: Filtration>(
    filtration: &F,
    dim: usize,
) -> Result<Vec<(f64, F::Cell)>> {
    let mut cells = Vec::new();
    filtration.cells(dim, |cell| cells.push((filtration.value(&cell) + 0.0, cell)));
    if let Some((_, cell)) = cells.iter().find(|(x, _)| x.is_nan() || *x == f64::NEG_INFINITY) {
        return Err(Error::broken_law("no value is NaN or -inf", cell));
    }
    cells.retain(|&(value, _)| value.is_finite() && value <= filtration.threshold());
    cells.sort_by(|a, b| a.0.total_cmp(&b.0).then_with(|| a.1.cmp(&b.1)));
    Ok(cells)
}

fn boundary_matrix<F: Filtration>(
    filtration: &F,
    rows: &[(f64, F::Cell)],
    cells: &[(f64, F::Cell)],
    p: Prime,
) -> Result<Vec<Column>> {
    let row_of: BTreeMap<_, _> = rows.iter().enumerate().map(|(row, (_, c))| (c, row)).collect();
    let mut columns = vec![Column::new(); cells.len()];
    for ((value, cell), column) in cells.iter().zip(&mut columns) {
        let mut lawful = true;
        filtration.facets(cell, |facet, coefficient| match row_of.get(&facet) {
            Some(&row) if rows[row].0 <= *value => add(column, row, p.reduce(coefficient), p),
            _ => lawful = false,
        });
        if !lawful {
            return Err(Error::broken_law("a facet is listed, and enters no later", cell));
        }
    }
    Ok(columns)
}

/// Adds earlier columns to later ones until no two end in the same row.
fn reduce(columns: &mut [Column], p: Prime) -> BTreeMap<usize, usize> {
    let mut column_with_pivot = BTreeMap::new();
    for at in 0..columns.len() {
        let mut column = std::mem::take(&mut columns[at]);
        while let Some((&pivot, &coefficient)) = column.last_key_value() {
            let earlier = *column_with_pivot.entry(pivot).or_insert(at);
            if earlier == at {
                break;
            }
            let factor = p.neg(p.mul(coefficient, p.inverse(columns[earlier][&pivot])));
            for (&row, &entry) in &columns[earlier] {
                add(&mut column, row, p.mul(entry, factor), p);
            }
        }
        columns[at] = column;
    }
    column_with_pivot
}

fn add(column: &mut Column, row: usize, term: u32, p: Prime) {
    let sum = p.add(column.remove(&row).unwrap_or(0), term);
    if sum != 0 {
        column.insert(row, sum);
    }
}
