//! Lists of numbers with no columns to settle: triangles of distances, facets, and very long lines.

use super::dialect::{Dialect, has_content};
use super::head::Row;
use super::window::Window;
use super::{Numbers, Request, number_cells, of_array};
use crate::cell::Kind;
use crate::rows::Triangle;
use crate::text::lines;
use crate::{Error, Format, Result};

/// A first line of numbers that is longer than this streams, and cannot be a header.
const LONG_LINE: usize = 1 << 22;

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

/// Reads a file whose first line is very long and starts with plain numbers, if this is one.
pub(super) fn read_long_lines(window: &mut Window, request: &Request) -> Result<Option<Numbers>> {
    let start = window.unfinished();
    if start.len() < LONG_LINE || lines(window.text()?).any(|(_, line)| has_content(line)) {
        return Ok(None);
    }
    let start = String::from_utf8_lossy(&start[..4096]).into_owned();
    let start = start.trim_end_matches(|c: char| !",;|\t ".contains(c));
    let mut dialect = Dialect::of(&[(0, start)]);
    let row = [Row::new(dialect, 0, start)?];
    let is_header = row[0].cells.iter().zip(0..).all(|(cell, i)| cell.whole() == Some(i));
    if row[0].width() < 2 || row[0].count(Kind::Number) < row[0].width() || is_header {
        return Ok(None);
    }
    dialect.settle_mark(number_cells(&row, &|_| true))?;
    window.cut = Some(dialect.separator);
    let list = read(window, dialect, 0)?;
    let width = list.row_lengths[0];
    Ok(Some(match (request.format, list.row_lengths.iter().find(|&&len| len != width)) {
        (Some(format @ (Format::LowerDistance | Format::UpperDistance)), _) => {
            request.expect_no_columns(format)?;
            Numbers::Triangle(format, list)
        }
        (_, Some(&found)) => return Err(Error::Ragged { found, expected: width }),
        _ => Numbers::Table(Box::new(of_array(list.values, width, request)?)),
    }))
}

/// The last line of what stands above a list of facets, and whether each row ends in a value: the
/// header says so, or only last numbers have a decimal mark.
pub(super) fn head_of_facets(rows: &[Row], dialect: &mut Dialect) -> Result<(usize, bool)> {
    let (above, body) =
        rows.split_at(rows.iter().take_while(|row| row.kind(0) == Kind::Text).count());
    if above.len() > 1 && body.is_empty() {
        return Err(Error::expected("the number of a vertex, from 0", rows[1].cell(0).text)
            .at(rows[1].line));
    }
    dialect.settle_mark(number_cells(body, &|_| true))?;
    let last = |row: &Row| row.cells.last().map_or(String::new(), |cell| cell.text.to_lowercase());
    let is_named =
        above.last().is_some_and(|row| ["value", "weight", "filtration"].contains(&&*last(row)));
    let is_marked =
        body.iter().any(|row| last(row).contains(['.', ',']) && !row.cell(0).text.contains('.'));
    Ok((above.last().map_or(0, |row| row.line), is_named || is_marked))
}

/// Reads the numbers below the line `header`.
pub(super) fn read(window: &mut Window, dialect: Dialect, header: usize) -> Result<Triangle> {
    // The cells of the present line that earlier windows held.
    let (mut triangle, mut earlier) = (Triangle::default(), 0);
    loop {
        let (text, mut ended) = (window.text()?, 0);
        for (offset, line) in lines(text) {
            let is_cut = line.as_bytes().as_ptr_range().end == text.as_bytes().as_ptr_range().end;
            if has_content(line) && window.first_line() + offset - 1 > header {
                let pushed = triangle.push_cells(line, dialect, earlier);
                pushed.map_err(|error| error.at(window.first_line() + offset - 1))?;
                earlier = triangle.row_lengths[triangle.row_lengths.len() - 1];
            }
            if !is_cut {
                (ended, earlier) = (offset, 0);
            }
        }
        if !window.slide(ended)? {
            return Ok(triangle);
        }
    }
}

impl Triangle {
    /// Empty cells may come before and after a row's numbers, as a spreadsheet leaves them.
    fn push_cells(&mut self, line: &str, dialect: Dialect, earlier: usize) -> Result<()> {
        let (start, mut gap) = (self.values.len() - earlier, None);
        for (index, cell) in (earlier..).zip(dialect.cells(line)) {
            let cell = cell?;
            if cell.text.is_empty() {
                gap = gap.or((self.values.len() > start).then_some(index));
            } else if let Some(gap) = gap {
                return Err(Error::Missing(String::new()).in_cell(0, gap));
            } else {
                self.values.push(dialect.number(cell).map_err(|error| error.in_cell(0, index))?);
            }
        }
        self.row_lengths.pop_if(|_| earlier > 0);
        self.row_lengths.push(self.values.len() - start);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_header_is_left_to_the_reader_of_tables() {
        let request = Request { format: None, options: &Default::default(), by: &[] };
        // pandas numbers the columns of a wide table. Only the start of the line is looked at.
        let line = "0,1,2,".to_string() + &"3".repeat(LONG_LINE);
        let mut reader = line.as_bytes();
        let mut window = Window::new(&mut reader);
        while window.unfinished().len() < LONG_LINE {
            window.grow().unwrap();
        }
        assert!(matches!(read_long_lines(&mut window, &request), Ok(None)));
    }
}
