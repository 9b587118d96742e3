//! Covering rows one at a time, longest first, by minimax augmenting paths.
//!
//! Half-lengths differ by at most the separation, so a row's candidates are a window of the columns.

use std::cell::RefCell;

use super::separation;
use crate::Bar;
use crate::distance::matching::NONE;
use crate::float::max;

// Columns that may be looked at before building a tree is the better bet.
const BASE_BUDGET: usize = 10_000;
const BUDGET_PER_COLUMN: usize = 20;
const BUDGET_PER_COVERED_ROW: usize = 100;

/// The slack of a column that the search has passed through.
const SETTLED: f64 = -1.0;

#[derive(Clone, Copy)]
struct Column {
    owner: usize,
    /// The least separation from a row of the current search.
    slack: f64,
    /// The column through which that row was reached, or `NONE` for the root.
    via: usize,
}

const UNUSED: Column = Column { owner: NONE, slack: f64::INFINITY, via: NONE };

/// Buffers for covering. Between calls every column is `UNUSED`, so a call pays only for the
/// columns that it touches.
pub(super) struct Scanner {
    columns: Vec<Column>,
    taken: Vec<usize>,
    /// The taken columns that the search has met; the settled ones come first.
    met: Vec<usize>,
    work: usize,
}

#[inline]
pub(super) fn with_scanner(work: impl FnOnce(&mut Scanner) -> f64) -> f64 {
    thread_local!(static SCANNER: RefCell<Scanner> = const {
        RefCell::new(Scanner { columns: Vec::new(), taken: Vec::new(), met: Vec::new(), work: 0 })
    });
    SCANNER.with_borrow_mut(work)
}

impl Scanner {
    /// The least δ from `delta` up at which `rows` are covered, or on giving up a lower bound.
    #[inline]
    pub(super) fn cover(
        &mut self,
        rows: &[Bar],
        columns: &[Bar],
        mut delta: f64,
    ) -> Result<f64, f64> {
        if self.columns.len() < columns.len() {
            self.columns.resize(columns.len(), UNUSED);
        }
        self.work = 0;
        let mut budget = BASE_BUDGET + BUDGET_PER_COLUMN * columns.len();
        let mut start = 0;
        for (index, &row) in rows.iter().enumerate() {
            let half = row.half_length();
            if half <= delta || self.work > budget {
                break;
            }
            budget += BUDGET_PER_COVERED_ROW;
            while start < columns.len()
                && (self.columns[start].owner != NONE
                    || columns[start].half_length() > half + delta)
            {
                start += 1;
            }
            // The longest free column is the one that later rows will miss least.
            let mut column = start;
            let found = loop {
                match columns.get(column) {
                    Some(&bar) if bar.half_length() >= half - delta => {
                        if (separation(row, bar) <= delta) & (self.columns[column].owner == NONE) {
                            break true;
                        }
                    }
                    _ => break false,
                }
                column += 1;
            };
            self.work += column - start;
            if found {
                self.columns[column].owner = index;
                self.taken.push(column);
            } else {
                delta = self.augment(rows, columns, index, start, delta, budget);
            }
        }
        for column in self.taken.drain(..) {
            self.columns[column].owner = NONE;
        }
        if self.work > budget { Err(delta) } else { Ok(delta) }
    }

    /// Gives `root` a column, or the diagonal, along the path whose largest step is least, and
    /// returns the new δ. No covered row is shorter than `root`, so none goes to the diagonal instead.
    #[inline]
    fn augment(
        &mut self,
        rows: &[Bar],
        bars: &[Bar],
        root: usize,
        start: usize,
        mut delta: f64,
        budget: usize,
    ) -> f64 {
        let columns = &mut self.columns[..bars.len()];
        let (mut exit, mut exit_cost) = (NONE, rows[root].half_length());
        let (mut row, mut via, mut pivot) = (rows[root], NONE, start);
        for settled in 0.. {
            let half = row.half_length();
            let mut look = |index: usize, excess: f64| {
                // The margin allows for rounding in the half-lengths.
                let inside = excess - 1e-15 * half <= exit_cost + f64::MIN_POSITIVE;
                let (cost, column) = (separation(row, bars[index]), &mut columns[index]);
                if cost < exit_cost && cost < column.slack {
                    column.via = via;
                    if column.owner == NONE {
                        (exit, exit_cost) = (index, cost);
                    } else if std::mem::replace(&mut column.slack, cost) == f64::INFINITY {
                        self.met.push(index);
                    }
                }
                inside && exit_cost > delta
            };
            self.work +=
                (pivot..bars.len()).take_while(|&j| look(j, half - bars[j].half_length())).count();
            self.work +=
                (0..pivot).rev().take_while(|&j| look(j, bars[j].half_length() - half)).count();

            let (mut next, mut slack) = (NONE, exit_cost);
            for place in settled..self.met.len() {
                if columns[self.met[place]].slack < slack {
                    (next, slack) = (place, columns[self.met[place]].slack);
                }
            }
            self.work += self.met.len() - settled;
            delta = max(delta, slack);
            if exit_cost <= delta || self.work > budget {
                break;
            }
            self.met.swap(settled, next);
            via = self.met[settled];
            columns[via].slack = SETTLED;
            (row, pivot) = (rows[columns[via].owner], via);
        }
        for column in self.met.drain(..) {
            columns[column].slack = f64::INFINITY;
        }
        if exit != NONE {
            self.taken.push(exit);
        }
        while exit != NONE {
            let via = columns[exit].via;
            columns[exit].owner = columns.get(via).map_or(root, |column| column.owner);
            exit = via;
        }
        delta
    }
}
