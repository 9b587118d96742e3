//! Exact assignment by shortest augmenting paths, with costs computed on the fly.
//!
//! Each row has a private exit to the diagonal. Dijkstra's search scans all columns at each step.

use tda_base::bits::ordered_bits;
use tda_base::simd::dispatch;

use super::cost::Kernel;
use super::side::{PADDING, Side, UNAVAILABLE};
use crate::distance::matching::NONE;
use crate::float::{max, min};

/// A column that the search has settled, whose owner it then scans.
struct Step {
    column: usize,
    dual: f64,
    distance: f64,
    row: usize,
    /// What the row adds to each of its offers.
    offset: f64,
}

/// The buffers of the search.
#[derive(Default)]
pub(super) struct Paths {
    distances: Vec<f64>,
    /// For each column, its number, with a higher bit if it is taken. That rides in the last bits of its distance,
    /// and breaks ties for a free column.
    tags: Vec<i64>,
    steps: Vec<Step>,
}

impl Paths {
    /// Settles every row, longest first. No settled bar of either side becomes unsettled.
    pub(super) fn settle(&mut self, rows: &mut Side, columns: &mut Side, kernel: impl Kernel) {
        let taken = columns.duals.len().next_power_of_two() as i64;
        self.distances.resize(columns.duals.len(), 0.0);
        self.tags.clear();
        self.tags.extend(
            (0..)
                .zip(&columns.partners)
                .map(|(column, &row)| column | if row == NONE { 0 } else { taken }),
        );
        dispatch(
            #[inline(always)]
            || {
                for root in 0..rows.len() {
                    if rows.is_unsettled(root) {
                        self.augment(rows, columns, root, taken, kernel);
                    }
                }
            },
        );
    }

    #[inline(always)]
    fn augment(
        &mut self,
        rows: &mut Side,
        columns: &mut Side,
        root: usize,
        taken: i64,
        kernel: impl Kernel,
    ) {
        let (mut row, mut offset) = (root, 0.0);
        let (mut exit_step, mut exit_distance) = (0, f64::INFINITY);
        // The path ends by giving `column`, or the diagonal, to some row that was scanned.
        let (mut column, length) = loop {
            let step = self.steps.len();
            if offset + rows.exits[row] < exit_distance {
                (exit_step, exit_distance) = (step, offset + rows.exits[row]);
            }
            let (birth, death) = (rows.births[row], rows.deaths[row]);
            let offer = |x: f64, y: f64, dual: f64| {
                kernel((x - birth).abs(), (y - death).abs()) - dual + offset
            };
            let column = (relax(columns, offer, step == 0, &mut self.distances, &self.tags, taken)
                & (taken - 1)) as usize;
            let distance = std::mem::replace(&mut self.distances[column], f64::INFINITY);
            if exit_distance <= distance {
                break (NONE, exit_distance);
            }
            row = columns.partners[column];
            if row == NONE {
                self.tags[column] |= taken;
                break (column, distance);
            }
            let dual = std::mem::replace(&mut columns.duals[column], UNAVAILABLE);
            offset = distance - rows.duals[row];
            self.steps.push(Step { column, dual, distance, row, offset });
        };
        // Only now is it asked which row made a column's best offer: that of a step, from 1, or else the root.
        let bidder = |rows: &Side, columns: &Side, column: usize, dual: f64, steps: &[Step]| {
            let offer = |row, offset| rows.cost(row, columns, column, kernel) - dual + offset;
            let offers = steps.iter().map(|step| offer(step.row, step.offset)).zip(1..);
            offers
                .fold((offer(root, 0.0), 0), |best, next| if next.0 < best.0 { next } else { best })
                .1
        };
        let mut step = match column {
            NONE => exit_step,
            _ => bidder(rows, columns, column, columns.duals[column], &self.steps),
        };
        for &Step { column, dual, distance, row, .. } in &self.steps {
            columns.duals[column] = dual - (length - distance);
            rows.duals[row] += length - distance;
        }
        rows.duals[root] = length;
        loop {
            let from = self.steps.get(step.wrapping_sub(1));
            let row = from.map_or(root, |from| from.row);
            rows.partners[row] = column;
            match column {
                NONE => rows.duals[row] = rows.exits[row],
                _ => columns.partners[column] = row,
            }
            let Some(from) = from else { break };
            (column, step) = (
                from.column,
                bidder(rows, columns, from.column, from.dual, &self.steps[..step - 1]),
            );
        }
        self.steps.clear();
    }
}

/// Makes each column the `offer` for its birth, death and dual, and returns the tagged distance of the nearest.
#[inline(always)]
fn relax(
    columns: &Side,
    offer: impl Fn(f64, f64, f64) -> f64,
    is_first: bool,
    distances: &mut [f64],
    tags: &[i64],
    taken: i64,
) -> i64 {
    let len = distances.len() / PADDING * PADDING;
    let (births, deaths, duals) =
        (&columns.births[..len], &columns.deaths[..len], &columns.duals[..len]);
    let (distances, tags, mut nearest) = (&mut distances[..len], &tags[..len], i64::MAX);
    // A first offer replaces whatever the last search left.
    let floor = if is_first { f64::INFINITY } else { f64::NEG_INFINITY };
    for column in 0..len {
        let offer = offer(births[column], deaths[column], duals[column]);
        distances[column] = min(offer, max(distances[column], floor));
        nearest = nearest.min(ordered_bits(distances[column]) & -(2 * taken) | tags[column]);
    }
    nearest
}
