//! The cheapest matching of bars that lie in order on a line, as an edit distance.

use tda_base::simd::dispatch;

use super::cost::Cost;
use crate::Bar;
use crate::distance::lanes::{Lanes, WIDTH, lanes, min};

/// The least total cost, with no cap. It takes O(nm) time and O(n + m) memory.
///
/// Cell (i, j) is the cost of the first i rows against the first j columns. The cells of one
/// antidiagonal are independent, so they are filled a vector at a time.
pub(super) fn total_cost(rows: &[Bar], columns: &[Bar], cost: &Cost) -> f64 {
    let (n, m) = (rows.len(), columns.len());
    let shared_birth = rows.iter().chain(columns).all(|bar| bar.birth() == rows[0].birth());
    let place = |bar: Bar| if shared_birth { bar.death() } else { bar.birth() };
    // Row i - 1 sits at index i, and column j - 1 at index m - j.
    let mut buffer = vec![0.0; 2 * (n + 1 + WIDTH) + 2 * (m + 1 + WIDTH)];
    let (row_data, column_data) = buffer.split_at_mut(2 * (n + 1 + WIDTH));
    let (row_places, row_exits) = row_data.split_at_mut(n + 1 + WIDTH);
    let (column_places, column_exits) = column_data.split_at_mut(m + 1 + WIDTH);
    for (i, &bar) in rows.iter().enumerate() {
        (row_places[i + 1], row_exits[i + 1]) = (place(bar), cost.uncapped_exit(bar));
    }
    for (j, &bar) in columns.iter().rev().enumerate() {
        (column_places[j], column_exits[j]) = (place(bar), cost.uncapped_exit(bar));
    }
    // Cell (i, j) sits at index i + 1 of its antidiagonal, with infinity on both sides of the table.
    let [mut older, mut old, mut new] = [(); 3].map(|()| vec![f64::INFINITY; n + 3 + WIDTH]);
    old[1] = 0.0;
    dispatch(
        #[inline(always)]
        || {
            for sum in 1..=n + m {
                let (first, last) = (sum.saturating_sub(m), sum.min(n));
                for i in (first..last + 1).step_by(WIDTH) {
                    let j = m + i - sum;
                    let (x, y) = (load(row_places, i), load(column_places, j));
                    let moves = cost.moves(lanes(|l| (x[l] - y[l]).abs()), [0.0; WIDTH]);
                    let (both, above, left) = (load(&older, i), load(&old, i), load(&old, i + 1));
                    let (row_exit, column_exit) = (load(row_exits, i), load(column_exits, j));
                    let cells = lanes(|l| {
                        min(
                            both[l] + moves[l],
                            min(above[l] + row_exit[l], left[l] + column_exit[l]),
                        )
                    });
                    new[i + 1..][..WIDTH].copy_from_slice(&cells);
                }
                new[last + 2] = f64::INFINITY;
                std::mem::swap(&mut older, &mut old);
                std::mem::swap(&mut old, &mut new);
            }
        },
    );
    old[n + 1]
}

#[inline(always)]
fn load(values: &[f64], start: usize) -> Lanes {
    let values = &values[start..start + WIDTH];
    lanes(|lane| values[lane])
}
