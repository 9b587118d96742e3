//! The rows of data, read in parallel once the head has settled their layout.

use rayon::prelude::*;

use super::Table;
use super::dialect::has_content;
use super::layout::Layout;
use crate::text::{Window, split_line};
use crate::{Error, Result};

/// Bytes that one thread parses at a time.
const PIECE: usize = 1 << 16;

/// Labels of a last row that sums up the others.
const SUMMARIES: [&str; 7] = ["total", "totals", "grand total", "sum", "mean", "average", "avg"];

/// What a run of lines held. Its lines are counted from 0.
#[derive(Default)]
struct Piece<'a> {
    values: Vec<f64>,
    lines: usize,
    /// Lines that held no row.
    skipped: Vec<usize>,
    /// The text from the last row on, and that row's line.
    last_row: Option<(&'a str, usize)>,
    /// What was wrong with the last line read.
    error: Option<Error>,
}

impl Layout {
    /// Appends to `table` the rows from its first line on, which lies in `window`.
    pub(super) fn read(&self, window: &mut Window, table: &mut Table) -> Result<()> {
        let (mut last_row, mut last_line) = (String::new(), 0);
        loop {
            let mut text = window.text()?;
            let mut line = window.first_line();
            while line < table.first_line {
                (text, line) = (split_line(text).1, line + 1);
            }
            let pieces = match pieces(text)[..] {
                [only] => vec![self.parse(only)],
                ref several => several.par_iter().map(|text| self.parse(text)).collect(),
            };
            for piece in pieces {
                if let Some(error) = piece.error {
                    return Err(error.at(line + piece.lines));
                }
                if let Some((row, offset)) = piece.last_row {
                    split_line(row).0.clone_into(&mut last_row);
                    last_line = line + offset;
                }
                table.values.extend_from_slice(&piece.values);
                table.skipped.extend(piece.skipped.iter().map(|offset| line + offset));
                line += piece.lines;
            }
            if !window.slide(line - window.first_line())? {
                table.values.shrink_to_fit();
                return self.summary(&last_row).map_or(Ok(()), |error| Err(error.at(last_line)));
            }
        }
    }

    fn summary(&self, row: &str) -> Option<Error> {
        let mut cells = self.dialect.cells(row).map_while(Result::ok);
        let label = cells.find(|cell| {
            SUMMARIES.iter().any(|word| word.eq_ignore_ascii_case(cell.text.trim_end_matches(':')))
        });
        label.map(|cell| Error::SummaryRow(cell.text.into()))
    }

    /// Reads a line into `row` if it holds one.
    fn any_line(&self, line: &str, row: &mut [f64]) -> Result<bool> {
        // This is how pandas writes a missing value in a lone column.
        let is_missing = self.roles.len() == 1 && line == "\"\"";
        if is_missing
            || has_content(line)
            || self.labeled.map_or(Ok(false), |rows| rows.is_row(line))?
        {
            return self.any_row(line, row).map(|()| true);
        }
        Ok(false)
    }

    fn parse<'a>(&self, mut text: &'a str) -> Piece<'a> {
        let mut piece = Piece { values: Vec::with_capacity(text.len() / 8), ..Piece::default() };
        let mut row = vec![0.0; self.width];
        while !text.is_empty() {
            let (held_row, rest) = if let Some(rest) = self.plain_row(text, &mut row) {
                (true, rest)
            } else {
                let (line, rest) = split_line(text);
                match self.any_line(line, &mut row) {
                    Ok(held_row) => (held_row, rest),
                    Err(error) => return Piece { error: Some(error), ..piece },
                }
            };
            if held_row {
                piece.values.extend_from_slice(&row);
                piece.last_row = Some((text, piece.lines));
            } else {
                piece.skipped.push(piece.lines);
            }
            (text, piece.lines) = (rest, piece.lines + 1);
        }
        piece
    }
}

/// `text` in runs of whole lines.
fn pieces(mut text: &str) -> Vec<&str> {
    let mut pieces = Vec::new();
    while text.len() > 2 * PIECE {
        let rest = split_line(&text[text.ceil_char_boundary(PIECE)..]).1;
        pieces.push(&text[..text.len() - rest.len()]);
        text = rest;
    }
    pieces.push(text);
    pieces
}
