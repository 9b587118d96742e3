//! The first rows of a table: where titles end, which rows name the columns, where data begin.

use std::collections::{BTreeSet, HashSet};
use std::ops::Range;

use super::Request;
use super::dialect::{Dialect, SPACES};
use crate::cell::{Cell, Kind};
use crate::rounding::{are_close, rounding_error};
use crate::{Format, Result, names};

/// A line in cells, without the empty ones at its end.
pub(super) struct Row<'a> {
    pub(super) line: usize,
    pub(super) cells: Vec<Cell<'a>>,
    kinds: Vec<Kind>,
    /// Whether it had any such cell.
    pub(super) ends_empty: bool,
}

impl<'a> Row<'a> {
    pub(super) fn new(dialect: Dialect, line: usize, text: &'a str) -> Result<Self> {
        let cells: Result<Vec<Cell>> = dialect.cells(text).collect();
        let mut cells = cells.map_err(|error| error.at(line))?;
        let ends_empty = cells.last().is_some_and(|cell| cell.text.is_empty());
        while cells.pop_if(|cell| cell.text.is_empty()).is_some() {}
        Ok(Self { line, kinds: cells.iter().map(Cell::kind).collect(), cells, ends_empty })
    }

    pub(super) fn cell(&self, index: usize) -> Cell<'a> {
        self.cells.get(index).copied().unwrap_or_default()
    }

    pub(super) fn kind(&self, index: usize) -> Kind {
        self.kinds.get(index).copied().unwrap_or(Kind::Empty)
    }

    pub(super) fn count(&self, kind: Kind) -> usize {
        self.kinds.iter().filter(|&&k| k == kind).count()
    }

    /// The cells that name the ends of an edge, if it is such a header.
    pub(super) fn end_columns(&self) -> Option<[usize; 2]> {
        names::end_columns(&self.cells.iter().take(64).map(|cell| cell.text).collect::<Vec<_>>())
    }

    pub(super) fn width(&self) -> usize {
        self.cells.len()
    }
}

/// The first rows of a table, told apart.
pub(super) struct Head<'r, 'a> {
    /// All that precedes the data: titles, then rows of names or units.
    pub(super) preamble: &'r [Row<'a>],
    pub(super) body: &'r [Row<'a>],
    /// The usual number of cells in a row of data.
    pub(super) width: usize,
}

impl<'r, 'a> Head<'r, 'a> {
    pub(super) fn new(rows: &'r [Row<'a>], dialect: Dialect) -> Self {
        let has_figures = |row: &&Row| row.count(Kind::Number) + row.count(Kind::Malformed) > 0;
        let with_figures: Vec<&Row> = rows.iter().filter(has_figures).collect();
        // The later rows are data whatever comes first, so they show what data look like.
        let typical = &with_figures[with_figures.len() / 3..];
        let support = |width: &usize| {
            let as_wide = |rows: &[&Row]| rows.iter().filter(|row| row.width() == *width).count();
            (as_wide(typical), as_wide(&with_figures), *width)
        };
        let widths: BTreeSet<usize> = typical.iter().map(|row| row.width()).collect();
        let Some(width) = widths.into_iter().max_by_key(support) else {
            return Self { preamble: rows, body: &[], width: rows.last().map_or(0, Row::width) };
        };
        let is_numeric = |j: usize| {
            let count = |kind| typical.iter().filter(|row| row.kind(j) == kind).count();
            count(Kind::Number) + count(Kind::Malformed) > count(Kind::Text)
        };
        let numeric: Vec<usize> = (0..width).filter(|&j| is_numeric(j)).collect();
        let is_data = |row: &Row| {
            let count = |kind| numeric.iter().filter(|&&j| row.kind(j) == kind).count();
            // Over plain numbers, `450 nm` and `95%` are names.
            let is_name = |j: usize| {
                row.cell(j).text.contains(|c: char| c.is_alphabetic() || c == '%')
                    && typical.iter().any(|other| other.kind(j) == Kind::Number)
            };
            let malformed =
                numeric.iter().filter(|&&j| row.kind(j) == Kind::Malformed && !is_name(j));
            // Beside other names, `Na` is sodium and `-` is the lack of a unit.
            let missing = if count(Kind::Text) == 0 { count(Kind::Missing) } else { 0 };
            let spoilt = malformed.count() + missing;
            let values = count(Kind::Number) + if row.width() >= width { spoilt } else { 0 };
            values > 0 && (values >= count(Kind::Text) || row.kind(0) == Kind::Number)
        };
        // Details like `Rows,40` resemble data. They are passed over only if a header follows.
        let is_detail = |row: &Row| {
            row.kind(0) == Kind::Text && (numeric.first() == Some(&0) || row.width() < width)
        };
        let lead = rows.iter().take_while(|row| !is_data(row) || is_detail(row)).count();
        let mut start = rows[..lead].iter().rposition(|row| !is_data(row)).map_or(0, |i| i + 1);
        // Just under a header, a row that holds numbers or names no column is spoilt data.
        let is_header = |row: &Row| row.width() == width && row.count(Kind::Number) == 0;
        let is_spoilt = |row: &Row| {
            let is_name = |&j: &usize| matches!(row.kind(j), Kind::Text | Kind::Malformed);
            // Neither `about 1.5` nor a label that the data repeat is a name or a unit.
            let is_datum = |(j, cell): (usize, &Cell)| {
                let is_fraction = |word: &str| word.contains('.') && word.parse::<f64>().is_ok();
                cell.text.split(' ').skip(1).any(is_fraction)
                    || (row.kind(j) == Kind::Text
                        && typical.iter().any(|other| other.cell(j).text == cell.text))
            };
            let has_data =
                row.count(Kind::Number) > 0 || row.cells.iter().enumerate().any(is_datum);
            !numeric.iter().any(is_name) || (row.width() == width && has_data)
        };
        let spoilt = rows[..start].iter().rev().take_while(|row| is_spoilt(row)).count();
        if rows[..start - spoilt].last().is_some_and(is_header) {
            start -= spoilt;
        }
        // pandas writes its header `0,1` between commas or tabs, and Hera a bar between spaces.
        let numbered = dialect.separator != SPACES;
        // Numbers that have names above them are data, even if they are `0,1`. The names may lack a
        // cell over the row labels, and a second row with an empty corner continues the header.
        let is_named = |row: &Row| {
            rows[..start].last().is_some_and(|above| {
                above.count(Kind::Number) == 0
                    && (width - 1..=width).contains(&above.width())
                    && above.count(Kind::Text) >= row.count(Kind::Number)
                    && [above.kind(0), row.kind(0)] != [Kind::Empty; 2]
            })
        };
        if start + 1 < rows.len()
            && !is_named(&rows[start])
            && names_by_numbers(&rows[start], &rows[start + 1..], numbered)
        {
            start += 1;
        }
        Self { preamble: &rows[..start], body: &rows[start..], width }
    }

    /// The head of a list of edges, whose rows may hold no number: it has a header that names their
    /// ends, or else is mostly words.
    pub(super) fn of_edges(rows: &'r [Row<'a>], request: &Request) -> Option<Self> {
        if 2 * rows.iter().filter(|row| row.count(Kind::Number) == 0).count() <= rows.len() {
            return None;
        }
        let is_picked = |cell: &Cell| request.options.columns.iter().any(|name| name == cell.text);
        let start = match rows.iter().position(|row| row.end_columns().is_some()) {
            Some(header) => header + 1,
            None if request.format != Some(Format::Edges) => return None,
            None => usize::from(rows[0].cells.iter().any(is_picked)),
        };
        let (preamble, body) = rows.split_at(start);
        Some(Self { preamble, body, width: body.first()?.width() })
    }

    /// Whether the column is mostly text. A few codes in it may read as numbers, but none as a fraction.
    pub(super) fn holds_text(&self, index: usize) -> bool {
        let count = |kind| self.body.iter().filter(|row| row.kind(index) == kind).count();
        count(Kind::Text) > count(Kind::Number) + count(Kind::Malformed)
            && !self
                .column(index)
                .any(|cell| cell.text.contains(['.', ',']) && cell.number().is_some())
    }

    pub(super) fn is_blank(&self, index: usize) -> bool {
        self.column(index).all(|cell| cell.text.is_empty())
    }

    /// Whether the column holds numbers that seldom turn back.
    pub(super) fn is_sorted(&self, index: usize) -> bool {
        let numbers: Vec<f64> = self.column(index).filter_map(|cell| cell.number()).collect();
        let turns =
            |sign: f64| numbers.windows(2).filter(|pair| sign * pair[0] > sign * pair[1]).count();
        8 * turns(1.0).min(turns(-1.0)) < numbers.len()
    }

    /// Whether two columns draw their words from one stock, as the ends of edges do.
    pub(super) fn joins_names(&self, from: usize, to: usize) -> bool {
        let rows = if self.body.is_empty() { self.preamble } else { self.body };
        let words = |j| {
            rows.iter()
                .filter(move |row| row.kind(j) == Kind::Text)
                .map(move |row| row.cell(j).text)
        };
        let tails: HashSet<&str> = words(from).collect();
        let pairs: HashSet<_> = words(from).zip(words(to)).filter(|(a, b)| a != b).collect();
        2 * pairs.len() > rows.len() && words(to).any(|word| tails.contains(word))
    }

    /// The column's cells in the body.
    pub(super) fn column(&self, index: usize) -> impl Iterator<Item = Cell<'a>> + Clone {
        self.body.iter().map(move |row| row.cell(index))
    }

    /// Whether two columns of digits may be one with decimal commas: they have one name between
    /// them, or the second has leading zeros.
    pub(super) fn may_be_one_column(&self) -> bool {
        let is_split = |row: &Row| {
            let is_digits =
                |cell: Cell| !cell.quoted && cell.text.bytes().all(|b| b.is_ascii_digit());
            row.cell(0).text.parse::<i64>().is_ok() && is_digits(row.cell(1))
        };
        let is_padded = |cell: Cell| cell.text.len() > 1 && cell.text.starts_with('0');
        let has_one_name =
            self.preamble.last().is_some_and(|row| row.width() == 1 && !row.ends_empty);
        self.width == 2
            && !self.body.is_empty()
            && self.body.iter().all(is_split)
            && (has_one_name || (self.preamble.is_empty() && self.column(1).any(is_padded)))
    }

    /// Whether the column holds one unquoted word, in three rows or more.
    pub(super) fn repeats_word(&self, index: usize) -> bool {
        self.body.len() > 2
            && self.body[0].kind(index) == Kind::Text
            && self.column(index).all(|c| !c.quoted && c.text == self.body[0].cell(index).text)
    }

    /// Whether the column holds a number that is not whole.
    pub(super) fn has_fraction(&self, index: usize) -> bool {
        self.column(index).any(|cell| cell.number().is_some_and(|value| value.fract() != 0.0))
    }

    /// Whether the column holds 0, 1, 2, ... or 1, 2, 3, ...
    pub(super) fn counts_rows(&self, index: usize) -> bool {
        (0..2).any(|first| self.column(index).zip(first..).all(|(cell, i)| cell.whole() == Some(i)))
    }

    /// Whether the column holds whole numbers, none twice.
    pub(super) fn identifies_rows(&self, index: usize) -> bool {
        let mut seen = HashSet::new();
        self.column(index).all(|cell| cell.whole().is_some_and(|id| seen.insert(id)))
    }

    /// Whether the first column holds numbers that label the rows of a distance matrix.
    pub(super) fn labels_matrix(&self) -> bool {
        are_distinct_numbers(self.column(0)) && starts_matrix(self.body, 1..self.width)
    }
}

fn are_distinct_numbers<'a>(mut cells: impl Iterator<Item = Cell<'a>>) -> bool {
    let mut seen = HashSet::new();
    cells.all(|cell| cell.number().is_some() && seen.insert(cell.text))
}

/// Whether these columns of `rows` are the top of a distance matrix, or nearly, so that a flaw in it
/// is reported. Three rows could be so by chance.
fn starts_matrix(rows: &[Row], columns: Range<usize>) -> bool {
    let n = rows.len();
    if !(4..=columns.len()).contains(&n) {
        return false;
    }
    let entry = |i: usize, j: usize| rows[i].cell(columns.start + j).number().unwrap_or(f64::NAN);
    let pairs = (0..n).flat_map(|i| (0..i).map(move |j| (entry(i, j), entry(j, i))));
    let mirrored: Vec<f64> =
        pairs.filter(|&(a, b)| a > 0.0 && are_close(a, b)).map(|(a, _)| a).collect();
    let error = rounding_error(&mirrored);
    4 * mirrored.len() > n * (n - 1) && (0..n).all(|i| entry(i, i).abs() <= error)
}

/// Whether the numbers in `row` name the columns of the rows `below` it.
fn names_by_numbers(row: &Row, below: &[Row], numbered: bool) -> bool {
    let at: Vec<usize> = (0..row.width()).filter(|&j| row.kind(j) == Kind::Number).collect();
    // A header may have no cell over the row names.
    let shift = usize::from(below.iter().all(|other| other.width() == row.width() + 1));
    let under = || below.iter().flat_map(|other| at.iter().map(|&j| other.cell(j + shift)));
    if at.is_empty() || row.count(Kind::Missing) > 0 {
        return false;
    }
    let labels_matrix = at[0] <= 1
        && are_distinct_numbers(at.iter().map(|&j| row.cell(j)))
        && starts_matrix(below, at[0] + shift..at[0] + shift + at.len());
    let Some(names) = at.iter().map(|&j| row.cell(j).whole()).collect::<Option<Vec<u64>>>() else {
        return labels_matrix;
    };
    let consecutive = names.windows(2).all(|pair| pair[1].checked_sub(pair[0]) == Some(1));
    let quoted_alone = row.cells.iter().all(|cell| cell.quoted || cell.text.is_empty())
        && under().all(|cell| !cell.quoted);
    let labels = &row.cells[1 - shift..];
    let repeats_first_column = labels.len() > 2
        && (shift == 1 || row.kind(0) != Kind::Number)
        && below.len() >= 3
        && labels.iter().zip(below).all(|(name, other)| name.text == other.cell(0).text);
    let counts_rows = below.iter().zip(0..).all(|(other, i)| other.cell(0).whole() == Some(i));
    let over_index = match shift {
        0 => row.kind(0) == Kind::Empty && below[0].kind(0) != Kind::Empty,
        _ => row.width() > 1 && counts_rows,
    };
    // A few short fractions may have been typed, under a first row that happens to be whole.
    let is_printed = |cell: Cell| cell.text.len() > 6 || cell.text.ends_with(".0");
    let over_fractions = numbered
        && (under().count() >= 12 || under().any(is_printed))
        && shift == 0
        && names.len() > 1
        && (names[0] == 0 || row.kind(0) == Kind::Text)
        && under().all(|cell| cell.text.parse::<i64>().is_err());
    let over_matrix = at.len() > 2
        && (3..=at.len()).contains(&below.len())
        && below.iter().zip(&at).all(|(other, &j)| other.cell(j).number() == Some(0.0));
    quoted_alone
        || labels_matrix
        || repeats_first_column
        || (shift == 0 && over_index && counts_rows)
        || (consecutive && (over_fractions || (names[0] == 0 && (over_index || over_matrix))))
}
