//! Exact assignment by shortest augmenting paths, with costs computed on the fly.
//!
//! Rows enter longest first. Each has a private exit to the diagonal, and a column's dual value
//! starts at its own cost of going there. Dijkstra's search scans all columns at each step.

use std::cell::RefCell;

use tda_base::simd::dispatch;

use super::cost::Cost;
use crate::Bar;
use crate::distance::lanes::{Lanes, WIDTH, lane_of, lanes, least, min};
use crate::distance::matching::NONE;

/// The dual value of padding, and of a column while the search has it settled.
const HIDDEN: f64 = f64::NEG_INFINITY;

/// Eight columns.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Block {
    births: Lanes,
    deaths: Lanes,
    duals: Lanes,
    distances: Lanes,
    /// The step of the search that gave each distance.
    steps: Lanes,
    owners: [usize; WIDTH],
}

/// A column that the search has settled, whose owner it then scans.
struct Step {
    column: usize,
    dual: f64,
    distance: f64,
    previous: usize,
}

struct Solver {
    blocks: Vec<Block>,
    row_duals: Vec<f64>,
    steps: Vec<Step>,
}

/// Writes the column of each row in a cheapest matching.
pub(super) fn solve(rows: &[Bar], columns: &[Bar], cost: &Cost, partners: &mut [usize]) {
    thread_local!(static SOLVER: RefCell<Solver> = const {
        RefCell::new(Solver { blocks: Vec::new(), row_duals: Vec::new(), steps: Vec::new() })
    });
    SOLVER.with_borrow_mut(|solver| {
        dispatch(
            #[inline(always)]
            || {
                solver.reset(columns, cost);
                for root in 0..rows.len() {
                    solver.augment(rows, root, cost);
                }
            },
        );
        partners.fill(NONE);
        for (column, &owner) in solver.blocks.iter().flat_map(|block| &block.owners).enumerate() {
            if owner != NONE {
                partners[owner] = column;
            }
        }
    });
}

impl Solver {
    #[inline(always)]
    fn reset(&mut self, columns: &[Bar], cost: &Cost) {
        self.row_duals.clear();
        self.blocks.clear();
        for bars in columns.chunks(WIDTH) {
            self.blocks.push(Block {
                births: lanes(|l| bars.get(l).map_or(0.0, |bar| bar.birth())),
                deaths: lanes(|l| bars.get(l).map_or(0.0, |bar| bar.death())),
                duals: lanes(|l| bars.get(l).map_or(HIDDEN, |&bar| cost.exit(bar))),
                distances: [0.0; WIDTH],
                steps: [0.0; WIDTH],
                owners: [NONE; WIDTH],
            });
        }
    }

    #[inline(always)]
    fn augment(&mut self, rows: &[Bar], root: usize, cost: &Cost) {
        let (mut row, mut offset) = (root, 0.0);
        let (mut exit_step, mut exit_distance) = (0, f64::INFINITY);
        // The path ends by giving `column`, or the diagonal, to the row scanned at `step`.
        let (mut column, mut step, length) = loop {
            let step = self.steps.len();
            if offset + cost.exit(rows[row]) < exit_distance {
                (exit_step, exit_distance) = (step, offset + cost.exit(rows[row]));
            }
            let (column, distance) = self.relax(rows[row], offset, step, cost);
            if exit_distance <= distance {
                break (NONE, exit_step, exit_distance);
            }
            let (block, lane) = (&mut self.blocks[column / WIDTH], column % WIDTH);
            let previous = block.steps[lane] as usize;
            row = block.owners[lane];
            if row == NONE {
                break (column, previous, distance);
            }
            self.steps.push(Step { column, dual: block.duals[lane], distance, previous });
            block.duals = lanes(|l| if l == lane { HIDDEN } else { block.duals[l] });
            block.distances = lanes(|l| if l == lane { f64::INFINITY } else { block.distances[l] });
            offset = distance - self.row_duals[row];
        };
        for &Step { column, dual, distance, .. } in &self.steps {
            let block = &mut self.blocks[column / WIDTH];
            block.duals[column % WIDTH] = dual - (length - distance);
            self.row_duals[block.owners[column % WIDTH]] += length - distance;
        }
        self.row_duals.push(length);
        loop {
            let from = self.steps.get(step.wrapping_sub(1));
            let row = from
                .map_or(root, |from| self.blocks[from.column / WIDTH].owners[from.column % WIDTH]);
            if column != NONE {
                self.blocks[column / WIDTH].owners[column % WIDTH] = row;
            }
            let Some(from) = from else { break };
            (column, step) = (from.column, from.previous);
        }
        self.steps.clear();
    }

    /// Offers every column the path through `row`, and returns the nearest with its distance.
    #[inline(always)]
    fn relax(&mut self, row: Bar, offset: f64, step: usize, cost: &Cost) -> (usize, f64) {
        let (mut nearest, mut places) = ([f64::INFINITY; WIDTH], [0.0; WIDTH]);
        let mut place = 0.0;
        for block in &mut self.blocks {
            let moves = cost.moves(
                lanes(|l| (block.births[l] - row.birth()).abs()),
                lanes(|l| (block.deaths[l] - row.death()).abs()),
            );
            let offers = lanes(|l| moves[l] - block.duals[l] + offset);
            let (known, steps) =
                if step == 0 { (offers, [0.0; WIDTH]) } else { (block.distances, block.steps) };
            block.steps = lanes(|l| if offers[l] < known[l] { step as f64 } else { steps[l] });
            let distances = lanes(|l| min(offers[l], known[l]));
            block.distances = distances;
            places = lanes(|l| if distances[l] < nearest[l] { place } else { places[l] });
            nearest = lanes(|l| min(distances[l], nearest[l]));
            place += WIDTH as f64;
        }
        let distance = least(&nearest);
        let lane = lane_of(&nearest, distance);
        (places[lane] as usize + lane, distance)
    }
}
