//! Covering rows by bisection on δ, with Hopcroft–Karp phases whose edges a tree finds on demand.
//!
//! Each probe starts from the matching of the last probe that failed, so it deals only with the
//! rows left over. Both ends of the bracket move to costs that occur, so they meet exactly.

use tda_base::simd::dispatch;

use super::separation;
use crate::Bar;
use crate::distance::lanes::{Lanes, lanes, max};
use crate::distance::matching::NONE;
use crate::distance::tree::{BarTree, Values};
use crate::float::between;

const HIDDEN: f64 = f64::INFINITY;

/// The least δ from `low` up at which `rows` are covered.
pub(super) fn cover(rows: &[Bar], columns: &[Bar], mut low: f64) -> f64 {
    let graph = Graph::new(rows, columns);
    let mut failed = graph.empty_cover();
    let (mut delta, mut high) = (low, rows.first().map_or(0.0, |row| row.half_length()));
    while low < high {
        let mut cover = failed.clone();
        match graph.probe(&mut cover, delta) {
            Ok(()) => high = graph.cost(&cover),
            Err(needed) => (low, failed) = (needed, cover),
        }
        delta = between(low, high);
    }
    low
}

/// The column of each row in a cover at `delta`, which must exist.
pub(super) fn partners(rows: &[Bar], columns: &[Bar], delta: f64) -> Vec<usize> {
    let graph = Graph::new(rows, columns);
    let mut cover = graph.empty_cover();
    graph.probe(&mut cover, delta).expect("each barcode is covered at the bottleneck distance");
    cover.partners
}

struct Graph<'a> {
    rows: &'a [Bar],
    columns: &'a [Bar],
    tree: BarTree,
    all: Values,
    none: Values,
}

#[derive(Clone)]
struct Cover {
    partners: Vec<usize>,
    owners: Vec<usize>,
    /// The columns with no owner, valued by index so that searches prefer the longest.
    free: Values,
    waiting: Vec<usize>,
}

impl<'a> Graph<'a> {
    fn new(rows: &'a [Bar], columns: &'a [Bar]) -> Self {
        let tree = BarTree::new(columns);
        Self { rows, columns, all: tree.values(|_| 0.0), none: tree.values(|_| HIDDEN), tree }
    }

    fn empty_cover(&self) -> Cover {
        Cover {
            partners: vec![NONE; self.rows.len()],
            owners: vec![NONE; self.columns.len()],
            free: self.tree.values(|column| column as f64),
            waiting: (0..self.rows.len()).collect(),
        }
    }

    fn cost(&self, cover: &Cover) -> f64 {
        let cost = |(&row, &partner): (&Bar, &usize)| {
            self.columns.get(partner).map_or(row.half_length(), |&column| separation(row, column))
        };
        self.rows.iter().zip(&cover.partners).map(cost).fold(0.0, max)
    }

    /// Completes `cover` at `delta`, or gives a larger δ below which that cannot be done.
    fn probe(&self, cover: &mut Cover, delta: f64) -> Result<(), f64> {
        let long = self.rows.partition_point(|row| row.half_length() > delta);
        for partner in cover.partners[long..].iter_mut().filter(|partner| **partner != NONE) {
            let column = std::mem::replace(partner, NONE);
            cover.owners[column] = NONE;
            self.tree.set(&mut cover.free, column, column as f64);
        }
        for row in std::mem::take(&mut cover.waiting).into_iter().filter(|&row| row < long) {
            match self.best_within(row, delta, &cover.free, HIDDEN) {
                NONE => cover.waiting.push(row),
                column => self.assign(cover, row, column),
            }
        }
        while !cover.waiting.is_empty() {
            let mut layers = self.layers(cover, delta)?;
            for root in std::mem::take(&mut cover.waiting) {
                self.augment(cover, root, delta, &mut layers);
            }
        }
        Ok(())
    }

    /// Searches breadth first from the waiting rows until it has met as many free columns, and
    /// values each column by minus its depth. If there are too few, the rows met violate Hall's
    /// condition until one of them gains a neighbor or may go to the diagonal.
    fn layers(&self, cover: &Cover, delta: f64) -> Result<Values, f64> {
        let (mut unseen, mut layers) = (self.all.clone(), self.none.clone());
        let mut queue: Vec<_> = cover.waiting.iter().map(|&row| (row, 1.0)).collect();
        let (mut next, mut free, mut neighbors) = (0, 0, Vec::new());
        let mut last_depth = f64::INFINITY;
        while let Some(&(row, depth)) = queue.get(next).filter(|entry| entry.1 <= last_depth) {
            next += 1;
            self.within(row, delta, &unseen, HIDDEN, &mut |column, _| {
                neighbors.push(column);
                HIDDEN
            });
            for column in neighbors.drain(..) {
                self.tree.set(&mut unseen, column, HIDDEN);
                self.tree.set(&mut layers, column, -depth);
                match cover.owners[column] {
                    NONE => free += 1,
                    owner => queue.push((owner, depth + 1.0)),
                }
            }
            if free >= cover.waiting.len() {
                last_depth = depth;
            }
        }
        if last_depth.is_finite() {
            return Ok(layers);
        }
        Err(queue.iter().fold(f64::INFINITY, |needed, &(row, _)| {
            self.nearest(row, &unseen, needed.min(self.rows[row].half_length()))
        }))
    }

    /// Follows the layers depth first from `root` to a free column, using up what it passes.
    fn augment(&self, cover: &mut Cover, root: usize, delta: f64, layers: &mut Values) {
        let mut path = vec![root];
        while let Some(&row) = path.last() {
            let mut column = NONE;
            self.within(row, delta, layers, 1.0 - path.len() as f64, &mut |deeper, _| {
                column = deeper;
                f64::NEG_INFINITY
            });
            if column == NONE {
                path.pop();
                continue;
            }
            self.tree.set(layers, column, HIDDEN);
            if cover.owners[column] == NONE {
                for &row in path.iter().rev() {
                    let previous = cover.partners[row];
                    self.assign(cover, row, column);
                    column = previous;
                }
                return;
            }
            path.push(cover.owners[column]);
        }
        cover.waiting.push(root);
    }

    fn assign(&self, cover: &mut Cover, row: usize, column: usize) {
        (cover.partners[row], cover.owners[column]) = (column, row);
        self.tree.set(&mut cover.free, column, HIDDEN);
    }

    /// The column within `delta` of `row` with the least value below `limit`, or `NONE`.
    fn best_within(&self, row: usize, delta: f64, values: &Values, limit: f64) -> usize {
        let mut best = NONE;
        self.within(row, delta, values, limit, &mut |column, value| {
            best = column;
            value
        });
        best
    }

    /// A [`BarTree::search`] by value among the columns within `delta` of `row`.
    fn within(
        &self,
        row: usize,
        delta: f64,
        values: &Values,
        limit: f64,
        visit: &mut dyn FnMut(usize, f64) -> f64,
    ) {
        dispatch(
            #[inline(always)]
            || {
                self.tree.search(
                    self.rows[row],
                    values,
                    limit,
                    #[inline(always)]
                    |x: Lanes, y: Lanes, values: &Lanes| {
                        lanes(|lane| {
                            max(
                                values[lane],
                                if max(x[lane], y[lane]) <= delta { -HIDDEN } else { HIDDEN },
                            )
                        })
                    },
                    visit,
                );
            },
        );
    }

    /// The least of `limit` and the separations of `row` from the columns valued zero.
    fn nearest(&self, row: usize, values: &Values, mut limit: f64) -> f64 {
        let key =
            |x: Lanes, y: Lanes, values: &Lanes| lanes(|lane| max(x[lane], y[lane]) + values[lane]);
        self.tree.search(self.rows[row], values, limit, key, |_, separation| {
            limit = separation;
            limit
        });
        limit
    }
}
