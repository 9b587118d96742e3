//! Covering rows by push–relabel matching, with edges that a tree finds on demand.
//!
//! A probe at δ either covers the rows or finds a set of them with too few neighbors. The next
//! probe is at the least δ that gives this set enough, and goes on from the same matching.

use std::cell::OnceCell;
use std::collections::{BinaryHeap, VecDeque};

use tda_base::simd::dispatch;

use super::separation;
use crate::Bar;
use crate::distance::matching::NONE;
use crate::distance::tree::{BarTree, HIDDEN, Subset};
use crate::float::{between, max};

/// After this many probes every other one bisects, which bounds their number.
const PROBES_FROM_BELOW: usize = 16;

/// The least δ from `low` up at which `rows` are covered.
pub(super) fn cover(rows: &[Bar], columns: &[Bar], mut low: f64) -> f64 {
    let graph = Graph::new(rows, columns);
    let (mut failed, mut high) =
        (graph.empty_cover(), rows.first().map_or(0.0, |row| row.half_length()));
    let mut probes = 0;
    while low < high {
        probes += 1;
        let delta =
            if probes > PROBES_FROM_BELOW && probes % 2 == 0 { between(low, high) } else { low };
        let mut cover = failed.clone();
        match graph.probe(&mut cover, delta) {
            Ok(()) => high = graph.cost(&cover),
            Err(needed) => (low, failed) = (needed, cover),
        }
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
    column_tree: BarTree,
    row_tree: OnceCell<BarTree>,
}

#[derive(Clone)]
struct Cover {
    partners: Vec<usize>,
    owners: Vec<usize>,
    waiting: VecDeque<usize>,
    /// The search that last failed. What it reached is still reached at any larger δ.
    failed: Option<Search>,
}

/// The rows from which no evictions are known to lead to a free column, and the labels of the columns.
#[derive(Clone)]
struct Search {
    unreached: Subset,
    labels: Vec<f64>,
}

impl<'a> Graph<'a> {
    fn new(rows: &'a [Bar], columns: &'a [Bar]) -> Self {
        Self { rows, columns, column_tree: BarTree::new(columns), row_tree: OnceCell::new() }
    }

    fn row_tree(&self) -> &BarTree {
        self.row_tree.get_or_init(|| BarTree::new(self.rows))
    }

    fn empty_cover(&self) -> Cover {
        Cover {
            partners: vec![NONE; self.rows.len()],
            owners: vec![NONE; self.columns.len()],
            waiting: (0..self.rows.len()).collect(),
            failed: None,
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
            cover.owners[std::mem::replace(partner, NONE)] = NONE;
        }
        cover.waiting.retain(|&row| row < long);
        if cover.failed.is_none() {
            self.push(cover, delta, &self.free_labels(cover), HIDDEN, long);
        }
        while !cover.waiting.is_empty() {
            let labels = self.relabel(cover, delta, long)?;
            self.push(cover, delta, &labels, 1.0, long / 2 + 1);
        }
        Ok(())
    }

    /// Labels the free columns below 1, with the longest lowest, and hides the rest.
    fn free_labels(&self, cover: &Cover) -> Vec<f64> {
        let label = |(column, &owner): (usize, &usize)| {
            if owner == NONE { column as f64 / self.columns.len() as f64 } else { HIDDEN }
        };
        cover.owners.iter().enumerate().map(label).collect()
    }

    /// Lets waiting rows take their lowest labeled neighbor from its owner and `raise` its label,
    /// at most `budget` times.
    fn push(&self, cover: &mut Cover, delta: f64, labels: &[f64], raise: f64, budget: usize) {
        let (mut labels, mut stuck) =
            (self.column_tree.values(|column| labels[column]), Vec::new());
        dispatch(
            #[inline(always)]
            || {
                for _ in 0..budget {
                    let Some(row) = cover.waiting.pop_front() else { break };
                    let (mut column, mut label) = (NONE, HIDDEN);
                    self.column_tree.search(
                        self.rows[row],
                        &labels,
                        HIDDEN,
                        within(delta),
                        |lower, value| {
                            (column, label) = (lower, value);
                            value
                        },
                    );
                    if column == NONE {
                        stuck.push(row);
                        continue;
                    }
                    self.column_tree.set(&mut labels, column, label.floor() + raise);
                    cover.partners[row] = column;
                    let evicted = std::mem::replace(&mut cover.owners[column], row);
                    if evicted != NONE {
                        cover.partners[evicted] = NONE;
                        cover.waiting.push_back(evicted);
                    }
                }
            },
        );
        cover.waiting.extend(stuck);
    }

    /// Labels each column with the number of evictions that lead from it to a free one, by a
    /// breadth-first search. Fails if no evictions can place some waiting row.
    fn relabel(&self, cover: &mut Cover, delta: f64, long: usize) -> Result<Vec<f64>, f64> {
        let (tree, mut labels, earlier) =
            (self.row_tree(), self.free_labels(cover), cover.failed.take());
        let is_left = |row| {
            row < long && earlier.as_ref().is_none_or(|search| tree.holds(&search.unreached, row))
        };
        let mut unreached = tree.subset(is_left);
        for (label, &old) in labels.iter_mut().zip(earlier.iter().flat_map(|search| &search.labels))
        {
            *label = label.min(old);
        }
        let mut queue: VecDeque<_> =
            (0..labels.len()).filter(|&column| labels[column] != HIDDEN).collect();
        let mut missing = cover.waiting.iter().filter(|&&row| is_left(row)).count();
        dispatch(
            #[inline(always)]
            || {
                while missing > 0
                    && let Some(column) = queue.pop_front()
                {
                    let label = labels[column].floor() + 1.0;
                    tree.take_within(
                        self.columns[column],
                        delta,
                        &mut unreached,
                        |row| match cover.partners[row] {
                            NONE => missing -= 1,
                            partner => {
                                labels[partner] = label;
                                queue.push_back(partner);
                            }
                        },
                    );
                }
            },
        );
        if missing > 0 {
            let needed = self.relief(&unreached, &labels, missing);
            cover.failed = Some(Search { unreached, labels });
            return Err(needed);
        }
        let last = labels.iter().copied().filter(|&label| label != HIDDEN).fold(0.0, max);
        Ok(labels.into_iter().map(|known| known.min(last.floor() + 1.0)).collect())
    }

    /// The least δ at which the `crowded` rows, whose neighbors are all unlabeled, have `missing`
    /// more places: labeled columns in reach, or the diagonal.
    fn relief(&self, crowded: &Subset, labels: &[f64], missing: usize) -> f64 {
        let tree = self.row_tree();
        // The costs of the cheapest places so far, as bits, which are ordered as the costs are.
        let shortest = (0..self.rows.len()).rev().filter(|&row| tree.holds(crowded, row));
        let mut cheapest: BinaryHeap<u64> =
            shortest.take(missing).map(|row| self.rows[row].half_length().to_bits()).collect();
        let crowded = &tree.values(|row| if tree.holds(crowded, row) { 0.0 } else { HIDDEN });
        dispatch(
            #[inline(always)]
            || {
                for (&column, _) in
                    self.columns.iter().zip(labels).filter(|entry| *entry.1 != HIDDEN)
                {
                    let Some(mut dearest) = cheapest.peek_mut() else { break };
                    let key = |x, y, value| max(x, y) + value;
                    tree.search(column, crowded, f64::from_bits(*dearest), key, |_, cost| {
                        *dearest = cost.to_bits();
                        cost
                    });
                }
            },
        );
        cheapest.pop().map_or(f64::INFINITY, f64::from_bits)
    }
}

/// The search key that keeps the values of bars within `delta` and hides the others.
#[inline(always)]
fn within(delta: f64) -> impl Fn(f64, f64, f64) -> f64 {
    move |x, y, value| max(value, if max(x, y) <= delta { 0.0 } else { HIDDEN })
}
