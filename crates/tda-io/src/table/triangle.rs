//! Lists of numbers whose rows vary in length: the triangles of distance matrices.

use super::cell::Kind;
use super::dialect::{Dialect, has_content};
use super::head::Row;
use crate::text::{Window, lines};
use crate::{Error, Format, Result};

/// Numbers in the order of the file, and how many each line held.
#[derive(Default)]
pub(crate) struct Triangle {
    pub(crate) values: Vec<f64>,
    pub(crate) row_lengths: Vec<usize>,
}

/// The format whose rows grow or shrink by one number as these do.
pub(super) fn shape(rows: &[Row], whole_file: bool) -> Option<Format> {
    let only_numbers = |row: &Row| row.count(Kind::Number) + row.count(Kind::Empty) == row.width();
    if rows.len() < 3 || !rows.iter().all(only_numbers) {
        return None;
    }
    let lengths: Vec<usize> = rows.iter().map(|row| row.count(Kind::Number)).collect();
    if lengths.iter().copied().eq(1..=rows.len()) {
        return Some(Format::LowerDistance);
    }
    let shrinks = lengths.windows(2).all(|pair| pair[0] == pair[1] + 1);
    (shrinks && (!whole_file || lengths[0] == rows.len())).then_some(Format::UpperDistance)
}

pub(super) fn read(window: &mut Window, dialect: Dialect) -> Result<Triangle> {
    let mut triangle = Triangle::default();
    loop {
        let mut count = 0;
        for (offset, line) in lines(window.text()?) {
            count = offset;
            if has_content(line) {
                let pushed = triangle.push_row(line, dialect);
                pushed.map_err(|error| error.at(window.first_line() + offset - 1))?;
            }
        }
        if !window.slide(count)? {
            return Ok(triangle);
        }
    }
}

impl Triangle {
    /// Empty cells may come before and after the numbers, as a spreadsheet leaves them.
    fn push_row(&mut self, line: &str, dialect: Dialect) -> Result<()> {
        let (start, mut gap) = (self.values.len(), None);
        for (index, cell) in dialect.cells(line).enumerate() {
            let cell = cell?;
            if cell.text.is_empty() {
                gap = gap.or((self.values.len() > start).then_some(index));
            } else if let Some(gap) = gap {
                return Err(Error::Missing(String::new()).in_cell(0, gap));
            } else {
                self.values.push(dialect.number(cell).map_err(|error| error.in_cell(0, index))?);
            }
        }
        self.row_lengths.push(self.values.len() - start);
        Ok(())
    }
}
