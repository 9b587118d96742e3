//! Columns of numbers that only all their rows show to be no coordinates.

use std::collections::HashSet;

use super::Table;
use crate::error::listed;
use crate::names::names_time;
use crate::time::is_steady;
use crate::{Error, Time};

/// Fewer rows than this may count upward or be whole by chance.
const ROWS_TO_JUDGE: usize = 8;
/// Fewer rows than this may pass for edges by chance.
const ROWS_OF_EDGES: usize = 10;

impl Table {
    /// Leaves out the columns that count the rows or time them, and those that only name the data
    /// sets. If the rows may be a series, the first of the former gives their times.
    pub(crate) fn leave_out_counters(&mut self, time: &Time, notes: &mut Vec<String>) {
        if self.len() < ROWS_TO_JUDGE || self.width < 2 {
            return;
        }
        let is_series = *time == Time::Any || (*time == Time::OfOneChannel && self.width == 2);
        let sets = self.sets();
        let is_counter = |j: usize| {
            let name = self.names.get(j).map_or("", String::as_str);
            if names_time(name) {
                4 * self.steps(j, &sets).filter(|&step| step > 0.0).count()
                    > 3 * (self.len() - sets.1)
                    || is_steady(self.steps(j, &sets))
            } else {
                let may_count = (is_series && j == 0) || (!name.is_empty() && self.is_whole(j));
                // The graph of a function has no loops, so its `x` is a time.
                may_count
                    && (!self.is_axis(j) || (is_series && j == 0 && self.width == 2))
                    && is_steady(self.steps(j, &sets))
            }
        };
        let names_sets = |j: usize| {
            (sets.1 > 1 || self.file_rows.is_some())
                && !self.is_axis(j)
                && self.is_whole(j)
                && self.steps(j, &sets).all(|step| step == 0.0)
        };
        let (counters, others): (Vec<_>, Vec<_>) = (0..self.width).partition(|&j| is_counter(j));
        let (constant, taken): (Vec<_>, Vec<_>) = others.into_iter().partition(|&j| names_sets(j));
        if taken.is_empty() || taken.len() == self.width {
            return;
        }
        for (columns, why) in
            [(&counters, "the rows' count or time"), (&constant, "constant in each data set")]
        {
            let titles: Vec<String> = columns.iter().map(|&j| self.title(j)).collect();
            notes.extend(
                (!titles.is_empty()).then(|| format!("left out {}: {why}", listed(&titles))),
            );
        }
        let named = counters.iter().find(|&&j| names_time(&self.title(j)));
        if *time != Time::Ignored {
            self.times = named.or(counters.first()).map(|&j| self.column(j).collect());
        }
        self.keep_columns(&taken);
    }

    /// Whether the first two columns, or all of up to four, read as the nodes of edges or facets.
    pub(crate) fn may_be_network(&self) -> bool {
        let is_open =
            |&j: &usize| !self.is_axis(j) && !names_time(&self.title(j)) && self.is_whole(j);
        let whole = (0..self.width).take(4).take_while(is_open).count();
        // Small counts beside a counter of the rows use every number too.
        let is_series = || {
            let counts: HashSet<u64> = self.column(1).map(f64::to_bits).collect();
            is_steady(self.steps(0, &self.sets())) && 2 * counts.len() < self.len()
        };
        self.width <= 4
            && whole >= 2
            && (self.joins_nodes(2) || self.joins_nodes(whole))
            && !is_series()
    }

    /// The refusal of whole numbers that may be labels or coordinates, if there are any.
    pub(crate) fn doubt(&self) -> Option<Error> {
        if self.len() < ROWS_TO_JUDGE && !self.lacks_name {
            return None;
        }
        let is_open = |&j: &usize| !self.is_axis(j) && self.is_whole(j);
        let (mut whole, sure): (Vec<_>, Vec<_>) = (0..self.width).partition(is_open);
        let sets = self.sets();
        whole.retain(|&j| self.steps(j, &sets).any(|step| step != 0.0));
        if sure.is_empty() {
            // Among counts, a code shows only by keeping its rows together.
            whole.retain(|&j| self.is_named() && self.width > 2 && self.is_in_runs(j));
        }
        if whole.is_empty() || (self.width == 2 && !self.is_named()) {
            return None;
        }
        // A number serves where a name is missing, repeated, or would be cut at its comma.
        let has_flaw =
            |name: &String| name.is_empty() || name.contains(',') || name.parse::<u64>().is_ok();
        let by_number = self.names.iter().any(has_flaw)
            || self.names.iter().collect::<HashSet<_>>().len() < self.width;
        let item =
            |j: usize| if by_number { (self.sources[j] + 1).to_string() } else { self.title(j) };
        Some(Error::LabelsOrCoordinates {
            doubtful: whole.iter().map(|&j| self.title(j)).collect(),
            without: (0..self.width)
                .filter(|j| whole.binary_search(j).is_err())
                .map(item)
                .collect(),
            with: (0..self.width).map(item).collect(),
        })
    }

    /// Each row's change since the last row of its data set, where neither value is missing.
    fn steps(
        &self,
        column: usize,
        (sets, count): &(impl AsRef<[u32]>, usize),
    ) -> impl Iterator<Item = f64> + Clone {
        crate::time::steps(self.column(column), sets.as_ref(), *count)
    }

    fn is_whole(&self, column: usize) -> bool {
        self.column(column).all(|value| value as i64 as f64 == value || value.is_nan())
    }

    /// Whether a column is named `x`, `y` or `z`, or is a longitude or a latitude. R calls an index `X`, so that needs a `Y`.
    fn is_axis(&self, column: usize) -> bool {
        match self.names.get(column).map_or("", String::as_str) {
            "X" => self.find(&["y"]).is_some(),
            name => {
                ["x", "y", "z"].iter().any(|axis| axis.eq_ignore_ascii_case(name))
                    || crate::places::axis(name).is_some()
            }
        }
    }

    /// Whether the rows of each value stand together, in runs that are mostly not short.
    fn is_in_runs(&self, column: usize) -> bool {
        let (mut seen, mut last) = (HashSet::new(), None);
        self.column(column)
            .map(f64::to_bits)
            .all(|value| last.replace(value) == Some(value) || seen.insert(value))
            && ROWS_TO_JUDGE * seen.len() <= self.len()
    }

    /// Whether the first columns read as the nodes of edges or facets: they use every number from
    /// 0 or 1 up, and no row has a node twice or is there twice.
    fn joins_nodes(&self, columns: usize) -> bool {
        let rows = self.rows().map(|row| &row[..columns]);
        let most = self.len() * columns;
        let is_simplex = |row: &[f64]| {
            (0..columns)
                .all(|j| (0.0..=most as f64).contains(&row[j]) && !row[..j].contains(&row[j]))
        };
        if self.len() < ROWS_OF_EDGES || !rows.clone().all(is_simplex) {
            return false;
        }
        let (mut is_used, mut seen) = (vec![false; most + 1], HashSet::new());
        rows.clone().flatten().for_each(|&node| is_used[node as usize] = true);
        let key = |row: &[f64]| [0, 1, 2, 3].map(|j| row.get(j).map(|&node| node as usize));
        is_used[1..].is_sorted_by(|a, b| a >= b) && rows.map(key).all(|row| seen.insert(row))
    }
}
