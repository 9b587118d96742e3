//! The names of a table's columns, and which of them hold the numbers wanted.

use super::cell::Kind;
use super::dialect::{Dialect, SPACES};
use super::head::{Head, Row};
use crate::error::{listed, quoted};
use crate::{Error, Prefer, Result};

/// Names under which distinct whole numbers identify rows.
const ID_NAMES: [&str; 7] = ["id", "index", "idx", "row", "rowid", "no", "no."];
/// The ends of more such names, in just this case.
const ID_ENDS: [&str; 6] = ["_id", " id", ".id", "Id", "ID", "#"];
/// Names of what a row may be. Beside two more columns, a count under one is no coordinate.
const ROW_NAMES: [&str; 7] = ["vertex", "node", "point", "site", "sample", "subject", "obs"];
/// Names under which a count of the rows is a coordinate, with or without a unit.
const TIME_NAMES: [&str; 2] = ["t", "time"];
/// Names under which whole numbers probably stand for categories or dates.
const CLASS_NAMES: [&str; 8] =
    ["date", "day", "label", "class", "cluster", "group", "category", "target"];
/// Fewer rows than this may count upward by chance.
const ROWS_TO_SUSPECT_INDEX: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    /// Goes to this place in the row of numbers.
    Number(usize),
    LeftOut,
    /// Has no name and must stay empty.
    Blank,
}

/// The header of a table.
pub(super) struct Columns {
    /// For each column, what each row of the header calls it.
    names: Vec<Vec<String>>,
    /// The unnamed index that pandas and R write, which may have several levels.
    index: Vec<usize>,
    /// The first other column, if it may be one too, with no way to tell.
    possible_index: Option<usize>,
    /// The column that holds the numbers of labels like `Sample 1`, which spaces cut in two.
    label_number: Option<usize>,
}

impl Columns {
    /// `comment` is the last comment above the data, where NumPy puts the names.
    pub(super) fn new(head: &Head, comment: Option<&Row>, dialect: Dialect) -> Self {
        let mut width = head.width;
        let last = head.preamble.last();
        if dialect.separator != SPACES {
            width = width.max(last.map_or(0, Row::width));
        }
        let mut header: Vec<&Row> =
            head.preamble.iter().filter(|row| row.width() == width).collect();
        if last.is_none() {
            header.extend(comment.filter(|row| row.width() == width));
        }
        // R's `write.table` gives the row names no cell in the header.
        let short = last.filter(|row| header.is_empty() && row.width() + 1 == width);
        let row_names = head.counts_rows(0)
            || (dialect.separator != SPACES && head.identifies_rows(0))
            || head.body.iter().all(|row| row.kind(0) == Kind::Text)
            || head.body.iter().all(|row| row.cell(0).quoted && !row.cell(1).quoted);
        let shifted = short.filter(|row| row_names && (width > 2 || row.cell(0).quoted));
        let ends_unnamed = |row: &&Row| {
            row.ends_empty && shifted.is_none() && width > 2 && head.counts_rows(width - 1)
        };
        header.extend(short.filter(ends_unnamed));
        let names_of = |j: usize| {
            let shifted = shifted.filter(|_| j > 0).map(|row| row.cell(j - 1));
            let cells = header.iter().map(|row| row.cell(j)).chain(shifted);
            cells.filter(|cell| !cell.text.is_empty()).map(|cell| cell.name()).collect()
        };
        let names: Vec<Vec<String>> = (0..width).map(names_of).collect();
        let named = !header.is_empty() || shifted.is_some();
        let is_level = |j: usize| {
            names[..j].iter().all(Vec::is_empty)
                && head.column(j).all(|cell| cell.whole().is_some())
        };
        let is_index = |&j: &usize| match j {
            0 => head.column(0).any(|cell| !cell.text.is_empty()),
            _ => head.counts_rows(j) || (j + 1 < width && is_level(j)),
        };
        let unnamed = (0..width).filter(|&j| named && width > 1 && names[j].is_empty());
        let index: Vec<usize> = unnamed.filter(is_index).collect();
        let first = index.iter().zip(0..).take_while(|&(&j, at)| j == at).count();
        let fractions = |j| head.column(j).all(|cell| cell.text.parse::<i64>().is_err());
        let bare_count = head.body.len() >= ROWS_TO_SUSPECT_INDEX && head.counts_rows(first);
        let may_be_index = width > first + 2
            && if named {
                // Without a `Y` beside it, `X` may be R's name for an index that it has read back.
                let has_y = names.iter().flatten().any(|name| name.eq_ignore_ascii_case("y"));
                let is_other = |name: &String| name != "x" && !(name == "X" && has_y);
                bare_count
                    && names[first].first().is_some_and(is_other)
                    && (first + 1..width).any(|j| head.has_fraction(j))
            } else {
                (bare_count || (short.is_some() && head.identifies_rows(0)))
                    && (1..width).all(fractions)
            };
        let may_be_cut = dialect.separator == SPACES && header.is_empty();
        let label_number = (1..width).find(|&j| {
            may_be_cut
                && head.repeats_word(j - 1)
                && (head.counts_rows(j) || (short.is_some() && head.identifies_rows(j)))
                && (0..width).any(|other| head.has_fraction(other))
        });
        Self { names, index, possible_index: may_be_index.then_some(first), label_number }
    }

    /// Columns known only by their numbers.
    pub(super) fn unnamed(width: usize) -> Self {
        Self {
            names: vec![Vec::new(); width],
            index: Vec::new(),
            possible_index: None,
            label_number: None,
        }
    }

    pub(super) fn len(&self) -> usize {
        self.names.len()
    }

    /// The column's name, or nothing.
    pub(super) fn name(&self, index: usize) -> &str {
        self.names[index].first().map_or("", String::as_str)
    }

    fn title(&self, index: usize) -> String {
        self.names[index].first().cloned().unwrap_or_else(|| (index + 1).to_string())
    }

    fn is_among(&self, index: usize, names: &[&str]) -> bool {
        names.iter().any(|name| name.eq_ignore_ascii_case(self.name(index)))
    }

    /// Whether a column of numbers only tells the rows apart.
    fn is_id(&self, head: &Head, index: usize, prefer: Prefer) -> bool {
        let name = self.name(index);
        let says_id = self.is_among(index, &ID_NAMES) || ID_ENDS.iter().any(|e| name.ends_with(e));
        let is_only_design =
            prefer == Prefer::Observations && self.len() == 2 && name.ends_with('#');
        self.is_reread_index(head, index)
            || (self.len() > 1 && says_id && !is_only_design && head.identifies_rows(index))
            || (self.len() > 2 && self.is_among(index, &ROW_NAMES) && head.counts_rows(index))
            || (index == 0 && head.labels_matrix())
    }

    /// Whether a column counts the rows beside two more, under no name of an axis.
    fn is_stray_count(&self, head: &Head, index: usize) -> bool {
        self.possible_index == Some(index)
            || (self.len() > self.index.len() + 2
                && head.body.len() >= ROWS_TO_SUSPECT_INDEX
                && head.counts_rows(index)
                && !self.is_among(index, &["x", "y", "z"]))
    }

    /// Whether a column has the name that pandas, readr or R gives to an index that it reads back.
    fn is_reread_index(&self, head: &Head, index: usize) -> bool {
        let has = |name: &str| (0..self.len()).any(|j| self.name(j) == name);
        match self.name(index) {
            "X" | "X.1" => has("x") && !has("Y") && head.identifies_rows(index),
            name => name.to_lowercase().starts_with("unnamed: 0") || name == "...1",
        }
    }

    /// The columns left out that may number the rows. An index speaks only if no other column does,
    /// since sorting a data frame shuffles it.
    pub(super) fn row_numbers(&self, head: &Head, roles: &[Role]) -> Vec<usize> {
        let is_index = |&j: &usize| self.index.contains(&j) || self.is_reread_index(head, j);
        let is_number = |&j: &usize| {
            head.identifies_rows(j) && (roles[j] == Role::LeftOut || head.counts_rows(j))
        };
        let (indices, named): (Vec<_>, Vec<_>) =
            (0..self.len()).filter(is_number).partition(is_index);
        let numbers = if named.is_empty() { indices } else { named };
        numbers.into_iter().filter(|&j| roles[j] == Role::LeftOut).collect()
    }

    /// Takes every column of numbers, and leaves out indices, labels and `owners`.
    pub(super) fn default_roles(
        &self,
        head: &Head,
        prefer: Prefer,
        owners: &[usize],
        notes: &mut Vec<String>,
    ) -> Result<Vec<Role>> {
        let is_id = |j: usize| owners.contains(&j) || self.is_id(head, j, prefer);
        if let Some(j) = self.possible_index.filter(|&j| prefer != Prefer::Values && !is_id(j)) {
            let name = self.name(j);
            let word = name.split([' ', '_', '(', '[']).next().unwrap_or(name);
            let is_time = TIME_NAMES.iter().any(|time| time.eq_ignore_ascii_case(word));
            if !is_time && (prefer != Prefer::Observations || name.is_empty()) {
                return Err(Error::PossibleIndex.in_cell(head.body[0].line, j));
            }
        }
        let (mut roles, mut taken, mut left_out) = (Vec::new(), 0, Vec::new());
        for j in 0..self.len() {
            let count = |kind| head.body.iter().filter(|row| row.kind(j) == kind).count();
            let name = self.name(j);
            let is_label = count(Kind::Number) == 0 && count(Kind::Text) > count(Kind::Malformed);
            roles.push(if self.index.contains(&j) {
                Role::LeftOut
            } else if is_id(j) || is_label || self.label_number == Some(j) {
                left_out.push(self.title(j));
                Role::LeftOut
            } else if name.is_empty() && head.column(j).all(|cell| cell.text.is_empty()) {
                Role::Blank
            } else {
                if self.is_among(j, &CLASS_NAMES) && head.column(j).all(|c| c.whole().is_some()) {
                    let name = quoted(name);
                    notes.push(format!(
                        "column {name} is read as numbers; --columns can leave it out"
                    ));
                } else if self.is_stray_count(head, j) {
                    let name = quoted(&self.title(j));
                    notes.push(format!(
                        "column {name} counts the rows and is read as data; --columns can leave it out"
                    ));
                }
                taken += 1;
                Role::Number(taken - 1)
            });
        }
        if !left_out.is_empty() {
            let s = if left_out.len() == 1 { "" } else { "s" };
            notes.push(format!("left out the label column{s} {}", listed(&left_out)));
        }
        Ok(roles)
    }

    /// Takes the columns `asked` for, in that order. Names win over numbers if all are names.
    pub(super) fn picked_roles(
        &self,
        asked: &[String],
        notes: &mut Vec<String>,
    ) -> Result<Vec<Role>> {
        let all_names = asked.iter().all(|item| !self.called(item.trim()).is_empty());
        if all_names && asked.iter().any(|item| range(item).is_some()) {
            notes.push("--columns is read as names from the header, not as positions".into());
        }
        let (mut roles, mut taken) = (vec![Role::LeftOut; self.len()], 0);
        for item in asked.iter().map(|item| item.trim()) {
            let refuse = |reason| {
                let usable = (0..self.len()).filter(|&j| !self.index.contains(&j));
                let available = usable.map(|j| self.title(j)).collect();
                Error::Column { asked: item.into(), reason, available }
            };
            let positions = range(item).filter(|&(low, high)| {
                !all_names
                    && 1 <= low
                    && low <= high.min(self.len())
                    && (high <= self.len() || high == usize::MAX)
            });
            let indices = match (positions, self.called(item)) {
                (Some((low, high)), _) => (low - 1..high.min(self.len())).collect(),
                (None, called) if called.is_empty() => return Err(refuse("is not in the table")),
                (None, called) if called.len() > 1 => return Err(refuse("names several columns")),
                (None, called) => called,
            };
            for j in indices {
                if self.index.contains(&j) {
                    return Err(refuse("is the row index, which is never a coordinate"));
                } else if roles[j] != Role::LeftOut {
                    return Err(refuse("is picked twice"));
                }
                roles[j] = Role::Number(taken);
                taken += 1;
            }
        }
        Ok(roles)
    }

    /// The columns with exactly this name or, failing that, with it in another case.
    fn called(&self, name: &str) -> Vec<usize> {
        let matching = |same: &dyn Fn(&String) -> bool| -> Vec<usize> {
            (0..self.len()).filter(|&j| self.names[j].iter().any(same)).collect()
        };
        let exact = matching(&|own| own == name);
        if exact.is_empty() {
            matching(&|own| own.to_lowercase() == name.to_lowercase())
        } else {
            exact
        }
    }
}

/// The ends of `3`, `2-5` or `2-`.
fn range(item: &str) -> Option<(usize, usize)> {
    let (low, high) = item.split_once('-').unwrap_or((item, item));
    Some((low.parse().ok()?, if high.is_empty() { usize::MAX } else { high.parse().ok()? }))
}
