//! A report as plain text.

use super::{Block, Report};
use crate::system::terminal::printable;
use crate::words::wrap;

pub(super) fn account(report: &Report) -> String {
    let paragraph = |text: &str| wrap("", &printable(text));
    let mut parts = vec![paragraph(&report.verdict)];
    parts.extend(report.blocks.iter().map(|block| match block {
        Block::Paragraph(text) => paragraph(text),
        Block::Table { caption, rows } => paragraph(&format!("{caption}:")) + &table(rows),
    }));
    let settings: Vec<_> =
        report.settings.iter().map(|(key, value)| format!("{key}={value}")).collect();
    parts.push(wrap("Settings: ", &settings.join(" ")));
    parts.join("\n")
}

fn table(rows: &[Vec<String>]) -> String {
    let rows: Vec<Vec<_>> =
        rows.iter().map(|row| row.iter().map(|cell| printable(cell)).collect()).collect();
    let width =
        |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
    let widths: Vec<_> = (0..rows[0].len()).map(width).collect();
    let line = |row: &Vec<String>| {
        let cells: String =
            row.iter().zip(&widths).map(|(cell, &width)| format!("  {cell:<width$}")).collect();
        format!("{}\n", cells.trim_end())
    };
    rows.iter().map(line).collect()
}
