//! Exact assignment by shortest augmenting paths, with costs computed on the fly.
//!
//! Each row has a private exit to the diagonal. Dijkstra's search scans all columns at each step.

use std::hint::select_unpredictable;

use tda_base::bits::ordered_bits;
use tda_base::simd::dispatch;

use super::cost::Kernel;
use super::side::{Side, UNAVAILABLE};
use crate::distance::matching::NONE;

/// A column that the search has settled, whose owner it then scans.
struct Step {
    column: usize,
    dual: f64,
    distance: f64,
    /// The step whose row leads here, counting from 1, or 0 for the root.
    previous: usize,
}

/// The buffers of the search.
#[derive(Default)]
pub(super) struct Paths {
    distances: Vec<f64>,
    previous: Vec<usize>,
    steps: Vec<Step>,
}

impl Paths {
    /// Settles every row, longest first. No settled bar of either side becomes unsettled.
    pub(super) fn settle(&mut self, rows: &mut Side, columns: &mut Side, kernel: impl Kernel) {
        self.distances.resize(columns.duals.len(), 0.0);
        self.previous.resize(columns.duals.len(), 0);
        dispatch(
            #[inline(always)]
            || {
                for root in 0..rows.len() {
                    if rows.is_unsettled(root) {
                        self.augment(rows, columns, root, kernel);
                    }
                }
            },
        );
    }

    #[inline(always)]
    fn augment(&mut self, rows: &mut Side, columns: &mut Side, root: usize, kernel: impl Kernel) {
        let (mut row, mut offset) = (root, 0.0);
        let (mut exit_step, mut exit_distance) = (0, f64::INFINITY);
        // The path ends by giving `column`, or the diagonal, to the row scanned at `step`.
        let (mut column, mut step, length) = loop {
            let step = self.steps.len();
            if offset + rows.exits[row] < exit_distance {
                (exit_step, exit_distance) = (step, offset + rows.exits[row]);
            }
            let (birth, death) = (rows.births[row], rows.deaths[row]);
            let offer = |x: f64, y: f64, dual: f64| {
                kernel((x - birth).abs(), (y - death).abs()) - dual + offset
            };
            let column = relax(columns, offer, step, &mut self.distances, &mut self.previous);
            let (distance, previous) = (self.distances[column], self.previous[column]);
            if exit_distance <= distance {
                break (NONE, exit_step, exit_distance);
            }
            row = columns.partners[column];
            if row == NONE {
                break (column, previous, distance);
            }
            let dual = std::mem::replace(&mut columns.duals[column], UNAVAILABLE);
            self.steps.push(Step { column, dual, distance, previous });
            offset = distance - rows.duals[row];
        };
        for &Step { column, dual, distance, .. } in &self.steps {
            columns.duals[column] = dual - (length - distance);
            rows.duals[columns.partners[column]] += length - distance;
        }
        rows.duals[root] = length;
        loop {
            let from = self.steps.get(step.wrapping_sub(1));
            let row = from.map_or(root, |from| columns.partners[from.column]);
            rows.partners[row] = column;
            match column {
                NONE => rows.duals[row] = rows.exits[row],
                _ => columns.partners[column] = row,
            }
            let Some(from) = from else { break };
            (column, step) = (from.column, from.previous);
        }
        self.steps.clear();
    }
}

/// Makes each column the `offer` for its birth, death and dual, and returns the nearest.
#[inline(always)]
fn relax(
    columns: &Side,
    offer: impl Fn(f64, f64, f64) -> f64,
    step: usize,
    distances: &mut [f64],
    previous: &mut [usize],
) -> usize {
    let len = distances.len();
    let (births, deaths, duals) =
        (&columns.births[..len], &columns.deaths[..len], &columns.duals[..len]);
    let (partners, previous) = (&columns.partners[..len], &mut previous[..len]);
    // The column rides in the last bits of its distance, after one that breaks ties for a free column.
    let taken = len.next_power_of_two() as i64;
    let mut nearest = i64::MAX;
    for column in 0..len {
        let offer = offer(births[column], deaths[column], duals[column]);
        let replace = (step == 0) | (offer < distances[column]) | (duals[column] == UNAVAILABLE);
        let distance = select_unpredictable(replace, offer, distances[column]);
        distances[column] = distance;
        previous[column] = select_unpredictable(replace, step, previous[column]);

        let tag = column as i64 | if partners[column] == NONE { 0 } else { taken };
        nearest = nearest.min(ordered_bits(distance) & -(2 * taken) | tag);
    }
    (nearest & (taken - 1)) as usize
}
