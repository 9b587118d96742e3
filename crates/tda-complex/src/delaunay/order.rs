//! The order of points along a Hilbert curve, which keeps each insertion near the last.

use std::array;

use tda_base::sort::Sorter;

/// More points than this in one box of the grid are ordered again on a grid of their own, so that
/// tight clusters and far outliers cost nothing.
const CROWD: usize = 8;

/// The indices of `points` in the order of the curve.
pub(super) fn hilbert_order<const D: usize>(points: &[[f64; D]]) -> Vec<u32> {
    let mut places: Vec<(u32, u32)> = (0..points.len() as u32).map(|index| (0, index)).collect();
    let mut sorter = Sorter::default();
    let mut crowds = vec![(0, places.len())];
    while let Some((mut start, end)) = crowds.pop() {
        let crowd = &mut places[start..end];
        if !place_on_curve(points, crowd) {
            continue;
        }
        sorter.sort(crowd, |place| f64::from(place.0));
        for run in crowd.chunk_by(|a, b| a.0 == b.0) {
            if run.len() > CROWD && run.len() < crowd.len() {
                crowds.push((start, start + run.len()));
            }
            start += run.len();
        }
    }
    places.into_iter().map(|place| place.1).collect()
}

/// Gives each (place, index) its place on a curve through their bounding cube, if that has a size.
fn place_on_curve<const D: usize>(points: &[[f64; D]], crowd: &mut [(u32, u32)]) -> bool {
    let (mut low, mut high) = ([f64::INFINITY; D], [f64::NEG_INFINITY; D]);
    for point in crowd.iter().map(|place| &points[place.1 as usize]) {
        low = array::from_fn(|d| low[d].min(point[d]));
        high = array::from_fn(|d| high[d].max(point[d]));
    }
    let side = (0..D).map(|d| high[d] - low[d]).fold(0.0, f64::max);
    if side == 0.0 {
        return false;
    }
    let levels = (crowd.len().ilog2() / D as u32 + 2).min(30 / D as u32);
    let scale = (f64::from(1 << levels) - 0.5) / side;
    let turns = &const { turns(D as u32) };
    for (place, index) in crowd {
        let point = &points[*index as usize];
        let grid: [u32; D] = array::from_fn(|d| ((point[d] - low[d]) * scale) as u32);
        let mut state = 0;
        *place = (0..levels).rev().fold(0, |place, level| {
            let corner = (0..D).fold(0, |corner, d| corner | (grid[d] >> level & 1) << d);
            let turn = u32::from(turns[(state | corner) as usize % turns.len()]);
            state = turn & !15;
            place << D | turn & 15
        });
    }
    true
}

/// The curve in up to four dimensions, as a state machine built on the Gray code. A state is an axis and an
/// entry corner, in bits 8–9 and 4–7. With a corner in bits 0–3, it gives the next state and the
/// corner's rank.
const fn turns(dim: u32) -> [u16; 1024] {
    const fn gray(rank: u32) -> u32 {
        rank ^ rank >> 1
    }
    const fn rotated(bits: u32, by: u32, dim: u32) -> u32 {
        (bits << by | bits >> (dim - by)) & ((1 << dim) - 1)
    }
    let mut table = [0; 1024];
    let mut case = 0;
    while case < dim << 8 {
        let (axis, entry, rank) = (case >> 8, case >> 4 & 15, case & 15);
        if entry < 1 << dim && rank < 1 << dim {
            let corner = rotated(gray(rank), axis + 1, dim) ^ entry;
            let before = rank.saturating_sub(1);
            let next_entry = entry ^ rotated(gray(before & !1), axis + 1, dim);
            let turn = if rank == 0 { 0 } else { (before | 1).trailing_ones() };
            let next_axis = (axis + turn + 1) % dim;
            table[(case & !15 | corner) as usize] =
                (next_axis << 8 | next_entry << 4 | rank) as u16;
        }
        case += 1;
    }
    table
}

#[cfg(test)]
mod tests {
    use super::*;

    fn steps_to_neighbors<const D: usize>(offset: f64) -> bool {
        let grid = (0..1 << (3 * D)).map(|i| array::from_fn(|d| f64::from(i >> (3 * d) & 7)));
        let points: Vec<[f64; D]> = grid.chain([[offset; D]]).collect();
        let mut order = hilbert_order(&points);
        order.retain(|&i| i < 1 << (3 * D));
        order.array_windows().all(|&[i, j]| {
            let (p, q) = (points[i as usize], points[j as usize]);
            (0..D).map(|d| (p[d] - q[d]).abs()).sum::<f64>() == 1.0
        })
    }

    #[test]
    fn the_curve_through_a_grid_takes_unit_steps_even_beside_an_outlier() {
        for offset in [0.0, 1e12] {
            assert!(steps_to_neighbors::<2>(offset) && steps_to_neighbors::<3>(offset));
            assert!(steps_to_neighbors::<4>(offset));
        }
    }
}
