//! The rows of data, read in parallel once the head has settled their layout.

use std::borrow::Cow;
use std::ops::Range;

use rayon::prelude::*;

use super::dialect::has_content;
use super::layout::{Layout, Record};
use super::window::Window;
use crate::cell::Cell;
use crate::labels::Dictionary;
use crate::rows::Table;
use crate::text::split_line;
use crate::{Error, Result};

/// Bytes that one thread parses at a time.
const PIECE: usize = 1 << 16;

/// Labels of a last row that sums up the others.
const SUMMARIES: [&str; 7] = ["total", "totals", "grand total", "sum", "mean", "average", "avg"];

/// What a run of lines held. Its lines are counted from 0.
#[derive(Default)]
struct Piece<'a> {
    values: Vec<f64>,
    labels: Vec<Coded<'a>>,
    rows: usize,
    lines: usize,
    /// Lines that held no row.
    skipped: Vec<usize>,
    /// Rows that follow a line of empty cells.
    after_empty: Vec<usize>,
    /// The text from the last row on, and that row's line.
    last_row: Option<(&'a str, usize)>,
    /// What was wrong with the last line read.
    error: Option<Error>,
}

/// A piece's part of a column of labels.
#[derive(Default)]
struct Coded<'a> {
    codes: Vec<u32>,
    /// The labels that no earlier window had, each with the rows that await its code.
    new: Vec<(Cow<'a, str>, Range<usize>)>,
}

impl<'a> Coded<'a> {
    #[inline]
    fn push(&mut self, cell: Cell<'a>, known: &Dictionary) {
        let (row, label) = (self.codes.len(), cell.label());
        if let Some((last, rows)) = self.new.last_mut().filter(|(_, rows)| rows.end == row)
            && *last == label
        {
            rows.end += 1;
            return self.codes.push(0);
        }
        let code = known.find(&label);
        self.codes.push(code.unwrap_or_default());
        self.new.extend(code.is_none().then_some((label, row..row + 1)));
    }

    fn append_to(mut self, known: &mut Dictionary) {
        self.new.into_iter().for_each(|(label, rows)| self.codes[rows].fill(known.code(&label)));
        known.codes.append(&mut self.codes);
    }
}

impl Layout {
    /// Appends to `table` the rows from its first line on, which lies in `window`.
    pub(super) fn read(
        &self,
        window: &mut Window,
        table: &mut Table,
        labels: &mut [Dictionary],
    ) -> Result<()> {
        let (mut last_row, mut last_line, mut rows, mut skipped) =
            (String::new(), 0, 0, Vec::new());
        loop {
            let mut text = window.text()?;
            let mut line = window.first_line();
            while line < table.first_line {
                (text, line) = (split_line(text).1, line + 1);
            }
            let parse = |text| self.parse(text, table.width, labels);
            let pieces = match pieces(text) {
                only if only.len() == 1 => vec![parse(only[0])],
                several => several.into_par_iter().map(parse).collect(),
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
                piece
                    .labels
                    .into_iter()
                    .zip(&mut *labels)
                    .for_each(|(new, all)| new.append_to(all));
                skipped.extend(piece.skipped.iter().map(|offset| line + offset));
                table.after_empty.extend(piece.after_empty.iter().map(|offset| rows + offset));
                (line, rows) = (line + piece.lines, rows + piece.rows);
            }
            if !window.slide(line - window.first_line())? {
                table.values.shrink_to_fit();
                table.skipped = skipped.into();
                table.after_empty.retain(|&row| row < rows);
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
    fn any_line<'a>(&self, line: &'a str, row: &mut Record<'a>) -> Result<bool> {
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

    fn parse<'a>(&self, mut text: &'a str, width: usize, known: &[Dictionary]) -> Piece<'a> {
        let mut piece = Piece { values: Vec::with_capacity(text.len() / 8), ..Piece::default() };
        piece.labels.resize_with(known.len(), Coded::default);
        let mut row =
            Record { numbers: vec![0.0; width], labels: vec![Cell::default(); known.len()] };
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
                piece.values.extend_from_slice(&row.numbers);
                for ((coded, &cell), known) in piece.labels.iter_mut().zip(&row.labels).zip(known) {
                    coded.push(cell, known);
                }
                piece.rows += 1;
                piece.last_row = Some((text, piece.lines));
            } else {
                piece.skipped.push(piece.lines);
                piece.after_empty.extend(text.starts_with([',', ';']).then_some(piece.rows));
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
