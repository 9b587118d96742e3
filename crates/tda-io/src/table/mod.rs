//! Tables of numbers as people save them.
//!
//! The first rows settle the separator (`dialect`), the header (`head`) and the use of each column
//! (`columns`). The rest then streams through `body`, and a row that does not fit the `layout` is an
//! error.

mod body;
mod cell;
mod columns;
mod dialect;
mod head;
mod layout;
mod tags;
mod triangle;

use std::io::Read;

use self::cell::Kind;
use self::columns::{Columns, Role};
use self::dialect::{Dialect, SPACES, has_content};
use self::head::{Head, Row};
use self::layout::{Layout, Owner};
use self::tags::{Labeled, may_be_tagged};
pub(crate) use self::triangle::Triangle;
use crate::error::quoted;
use crate::text::{Window, lines};
use crate::{Error, Format, Prefer, Result};

/// The rows that settle the layout: this many, or fewer if they are very long.
const SAMPLE_ROWS: usize = 200;
const LEAST_SAMPLE_ROWS: usize = 12;
const SAMPLE_BYTES: usize = 1 << 16;

/// The numbers of a table, by rows.
#[derive(Default)]
pub(crate) struct Table {
    pub(crate) values: Vec<f64>,
    /// One for each column of `values`; empty where the table gives none.
    pub(crate) names: Vec<String>,
    /// The comments above the data, without their `#`.
    pub(crate) comments: Vec<String>,
    /// Whether anything but comments stands above the data.
    pub(crate) has_preamble: bool,
    /// Whether the rows are numbers between spaces, with no header and no other column.
    pub(crate) is_bare: bool,
    /// Whether the request's `recognize` picked the columns.
    pub(crate) is_recognized: bool,
    /// Where each column of `values` lies in the file.
    sources: Vec<usize>,
    first_line: usize,
    /// The lines among the data that hold no row, in order.
    skipped: Vec<usize>,
}

pub(crate) enum Numbers {
    Table(Table),
    Triangle(Format, Triangle),
}

/// What the caller knows of a table before it is read.
pub(crate) struct Request<'a> {
    pub(crate) format: Option<Format>,
    pub(crate) columns: &'a [String],
    pub(crate) prefer: Prefer,
    /// What the header's names say, when `columns` is empty.
    pub(crate) recognize: &'a dyn Fn(&[&str]) -> Recognized,
}

/// What is known of a table of bars from its header.
#[derive(Default)]
pub(crate) struct Recognized {
    /// The columns to take, or none to take the usual ones.
    pub(crate) columns: Vec<String>,
    /// The columns that say whose bars these are.
    pub(crate) owners: Vec<usize>,
    /// What the user should know of this reading.
    pub(crate) note: Option<&'static str>,
}

pub(crate) fn read(
    reader: &mut dyn Read,
    request: &Request,
    notes: &mut Vec<String>,
) -> Result<Numbers> {
    let mut window = Window::new(reader);
    while window.grow()? && !sample(window.text()?, &has_content).1 {}
    let text = window.text()?;
    let with_tags = sample(text, &|line| has_content(line) || may_be_tagged(line)).0;
    let labeled = Labeled::of_first(&sample(text, &has_content).0, &with_tags);
    // A line that may be a row is kept, so that it is refused with the rest of the body.
    let is_tagged = |line: &str| labeled.is_some_and(|rows| rows.is_row(line).unwrap_or(true));
    let (mut sample, is_full) = sample(text, &|line| has_content(line) || is_tagged(line));
    if let (Some(rows), [(_, first), (_, second), ..]) = (labeled, &sample[..])
        && rows.numbers_columns(first)
        && has_content(second)
    {
        sample.remove(0);
    }
    let mut dialect = Dialect::of(&sample);
    let rows = sample.iter().map(|&(line, text)| Row::new(dialect, line, text));
    let rows = rows.collect::<Result<Vec<Row>>>()?;

    let triangle = match request.format {
        Some(Format::LowerDistance | Format::UpperDistance) => request.format,
        None | Some(Format::Distance) => triangle::shape(&rows, !is_full),
        Some(_) => None,
    };
    if let Some(format) = triangle {
        if !request.columns.is_empty() {
            return Err(Error::NoColumns(format));
        }
        dialect.settle_mark(number_cells(&rows, &|_| true))?;
        return Ok(Numbers::Triangle(format, triangle::read(&mut window, dialect)?));
    }

    let head = Head::new(&rows, dialect);
    let first_line = head.body.first().map_or(usize::MAX, |row| row.line);
    let above = lines(text).take_while(|&(line, _)| line < first_line);
    let comments: Vec<&str> = above.filter_map(|(_, line)| line.trim().strip_prefix('#')).collect();
    let last_comment = comments.last().and_then(|comment| Row::new(dialect, 0, comment).ok());
    let columns = Columns::new(&head, last_comment.as_ref(), dialect);
    let names: Vec<&str> = (0..columns.len()).map(|j| columns.name(j)).collect();
    let Recognized { columns: recognized, owners, note } = if request.columns.is_empty() {
        (request.recognize)(&names)
    } else {
        Recognized::default()
    };
    notes.extend(note.map(String::from));
    let mut roles = match (request.columns, &recognized[..]) {
        ([], [])
            if dialect.separator == b',' && !head.body.is_empty() && head.may_be_one_column() =>
        {
            return Err(Error::PossibleDecimalComma.at(first_line));
        }
        // The ends of edges are whole numbers under any name.
        ([], []) if request.format == Some(Format::Sparse) && names.len() == 3 => {
            (0..3).map(Role::Number).collect()
        }
        ([], []) => columns.default_roles(&head, request.prefer, &owners, notes)?,
        ([], asked) | (asked, _) => columns.picked_roles(asked, notes)?,
    };
    let width = sources(&roles).len();
    if request.prefer == Prefer::Values && request.columns.is_empty() && width > 0 {
        // These are read after the values, to be checked and dropped.
        for (j, place) in columns.row_numbers(&head, &roles).into_iter().zip(width..) {
            roles[j] = Role::Number(place);
        }
    }
    let sources = sources(&roles);
    let mut table = Table {
        names: sources.iter().map(|&j| columns.name(j).into()).collect(),
        comments: comments.iter().map(|comment| comment.trim().into()).collect(),
        has_preamble: !head.preamble.is_empty(),
        is_bare: dialect.separator == SPACES && head.preamble.is_empty() && width == names.len(),
        is_recognized: !recognized.is_empty(),
        sources,
        first_line,
        ..Table::default()
    };
    if head.body.is_empty() {
        return if is_full {
            Err(Error::Empty("numbers in its first rows"))
        } else {
            Ok(Numbers::Table(table))
        };
    } else if table.sources.is_empty() {
        return Err(Error::Empty("column of numbers"));
    }
    notes.extend(preamble_note(&head, &sample));
    dialect
        .settle_mark(number_cells(head.body, &|j| matches!(roles.get(j), Some(Role::Number(_)))))?;
    let labeled = labeled.or_else(|| Labeled::of_head(&head, dialect));
    let owner = |column: usize| Owner {
        column,
        name: names[column].into(),
        value: head.body[0].cell(column).text.into(),
    };
    let owners = owners.into_iter().map(owner).collect();
    Layout { dialect, roles, labeled, owners, width: table.width() }
        .read(&mut window, &mut table)?;
    table.drop_row_numbers(width)?;
    Ok(Numbers::Table(table))
}

/// The first lines that are rows, and whether they are as many as wanted.
fn sample<'a>(text: &'a str, is_row: &dyn Fn(&str) -> bool) -> (Vec<(usize, &'a str)>, bool) {
    let (mut sample, mut bytes) = (Vec::new(), 0);
    for line in lines(text).filter(|(_, line)| is_row(line)) {
        sample.push(line);
        bytes += line.1.len();
        if sample.len() == SAMPLE_ROWS
            || (sample.len() >= LEAST_SAMPLE_ROWS && bytes > SAMPLE_BYTES)
        {
            return (sample, true);
        }
    }
    (sample, false)
}

fn number_cells<'a>(
    rows: &'a [Row],
    wanted: &'a dyn Fn(usize) -> bool,
) -> impl Iterator<Item = (usize, usize, cell::Cell<'a>)> + Clone {
    rows.iter().flat_map(move |row| {
        let numbers = (0..row.width()).filter(move |&j| row.kind(j) == Kind::Number && wanted(j));
        numbers.map(|j| (row.line, j, row.cell(j)))
    })
}

/// The columns that hold numbers, in the order in which they are taken.
fn sources(roles: &[Role]) -> Vec<usize> {
    let taken = roles.iter().enumerate().filter_map(|(j, role)| match role {
        Role::Number(place) => Some((place, j)),
        _ => None,
    });
    let mut taken: Vec<_> = taken.collect();
    taken.sort_unstable();
    taken.into_iter().map(|(_, j)| j).collect()
}

/// Owns up to passing over a line that holds numbers.
fn preamble_note(head: &Head, sample: &[(usize, &str)]) -> Option<String> {
    let has_numbers = |row: &Row| row.count(Kind::Number) > 0 && row.kind(0) == Kind::Number;
    let (line, text) = sample[head.preamble.iter().position(has_numbers)?];
    Some(format!("line {line}, {}, is read as a header and not as data", quoted(text)))
}

impl Table {
    /// Numbers that come from an array and have no lines.
    pub(crate) fn of_array(values: Vec<f64>, width: usize, asked: &[String]) -> Result<Self> {
        if asked.is_empty() {
            return Ok(Self { values, names: vec![String::new(); width], ..Self::default() });
        }
        let picked = sources(&Columns::unnamed(width).picked_roles(asked, &mut Vec::new())?);
        let values = values.chunks(width).flat_map(|row| picked.iter().map(|&j| row[j])).collect();
        Self::of_array(values, picked.len(), &[])
    }

    pub(crate) fn width(&self) -> usize {
        self.names.len()
    }

    pub(crate) fn len(&self) -> usize {
        self.values.len().checked_div(self.width()).unwrap_or(0)
    }

    pub(crate) fn rows(&self) -> impl Iterator<Item = &[f64]> + Clone {
        self.values.chunks(self.width().max(1))
    }

    /// Moves column `order[j]` to place j.
    pub(crate) fn reorder(&mut self, order: &[usize]) {
        fn reorder<T: Clone>(items: &mut [T], order: &[usize]) {
            let moved: Vec<T> = order.iter().map(|&j| items[j].clone()).collect();
            items.clone_from_slice(&moved);
        }
        self.values.chunks_mut(order.len()).for_each(|row| reorder(row, order));
        reorder(&mut self.names, order);
        reorder(&mut self.sources, order);
    }

    /// Keeps the first `width` columns, unless a later one numbers the rows out of order.
    fn drop_row_numbers(&mut self, width: usize) -> Result<()> {
        if width == self.width() {
            return Ok(());
        }
        for j in width..self.width() {
            let column: Vec<f64> = self.rows().map(|row| row[j]).collect();
            if let Some(row) = column.windows(2).position(|pair| pair[0] > pair[1])
                && crate::numbers_rows(&column)
            {
                return Err(self.locate(Error::Shuffled, row + 1, j));
            }
        }
        self.values = self.rows().flat_map(|row| &row[..width]).copied().collect();
        self.names.truncate(width);
        self.sources.truncate(width);
        Ok(())
    }

    /// The column with one of these names, in any case.
    pub(crate) fn find(&self, names: &[&str]) -> Option<usize> {
        self.names.iter().position(|own| names.iter().any(|name| name.eq_ignore_ascii_case(own)))
    }

    /// Places `error` at the line and column of the file that `row` and `column` came from.
    pub(crate) fn locate(&self, error: Error, row: usize, column: usize) -> Error {
        let Some(&source) = self.sources.get(column) else { return error };
        let step_over = |line: usize, &skipped: &usize| line + usize::from(skipped <= line);
        error.in_cell(self.skipped.iter().fold(self.first_line + row, step_over), source)
    }

    /// The value at `row` and `column`, which should be `what`: a whole number from 0.
    pub(crate) fn index(&self, row: usize, column: usize, what: &'static str) -> Result<usize> {
        let value = self.values[row * self.width() + column];
        if f64::from(value as u32) == value {
            Ok(value as usize)
        } else {
            Err(self.locate(Error::expected(what, crate::Number(value)), row, column))
        }
    }
}
