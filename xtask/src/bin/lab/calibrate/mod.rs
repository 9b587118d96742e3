//! `cargo xtask calibrate [--trials T] [FILTER...]`: simulates error rates, coverage and power.

mod angles;
mod dependent;
mod groups;
mod holes;
mod intervals;
mod lattice;
mod others;
mod populations;
mod regression;
mod series;
mod table;
mod two_sample;
mod unseen;

use table::{Table, Target};

pub(crate) fn run(args: &[String]) -> xtask::Result {
    let table = &mut Table::new(args)?;
    two_sample::rows(table)?;
    intervals::rows(table)?;
    holes::rows(table)?;
    series::rows(table)?;
    angles::rows(table)?;
    groups::rows(table)?;
    others::rows(table)?;
    lattice::rows(table)?;
    regression::rows(table)?;
    table.finish()
}
