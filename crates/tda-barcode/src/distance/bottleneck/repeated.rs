//! Covering by flows between piles of equal bars, for barcodes of images and lattices, whose ends
//! take few values.

use super::separation;
use crate::float::{between, max, min};
use crate::flow::{Neighbors, Plan};
use crate::{Bar, DistanceTable};

/// Smaller barcodes are scanned in less time than a flow takes to set up.
const FEWEST_BARS: usize = 256;
/// The table between piles may have this many entries for each bar.
const ENTRIES_PER_BAR: usize = 16;

/// The larger of `floor` and the distance, if few of the bars are distinct.
#[inline]
pub(super) fn distance(a: &[Bar], b: &[Bar], floor: f64) -> Option<f64> {
    if !(seems_repetitive(a) && seems_repetitive(b)) {
        return None;
    }
    let most_entries = ENTRIES_PER_BAR * (a.len() + b.len());
    let [a, b] = [a, b].map(|bars| bars.chunk_by(Bar::eq).collect::<Vec<_>>());
    (a.len() * b.len() <= most_entries).then(|| cover(&b, &a, cover(&a, &b, floor)))
}

/// Looks at a few bars only, because a scan often takes less than linear time.
#[inline]
fn seems_repetitive(bars: &[Bar]) -> bool {
    bars.len() >= FEWEST_BARS
        && bars.windows(2).step_by(bars.len() / 8).filter(|pair| pair[0] == pair[1]).count() >= 6
}

/// The least δ from `low` up at which the piles of `rows` are covered.
fn cover(rows: &[&[Bar]], columns: &[&[Bar]], mut low: f64) -> f64 {
    let half_length = |row: usize| rows.get(row).map_or(0.0, |pile| pile[0].half_length());
    let sizes = |piles: &[&[Bar]]| piles.iter().map(|pile| pile.len() as f64).collect::<Vec<_>>();
    let mut values = Vec::with_capacity(rows.len() * columns.len());
    for row in rows {
        values.extend(columns.iter().map(|column| separation(row[0], column[0])));
    }
    let table = DistanceTable { rows: rows.len(), columns: columns.len(), values };
    let (mut delta, mut high) = (low, half_length(0));
    while low < high {
        let long = rows.partition_point(|pile| pile[0].half_length() > delta);
        let graph = Neighbors::within(&table, delta);
        let mut plan = Plan::new(sizes(&rows[..long]), sizes(columns));
        graph.saturate(&mut plan);
        if plan.supply.iter().all(|&left| left == 0.0) {
            high = max(graph.longest, half_length(long));
        } else {
            low = min(graph.shortest_left_out, half_length(long - 1));
        }
        delta = between(low, high);
    }
    low
}
