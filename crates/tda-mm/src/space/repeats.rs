//! Points that stand in a cloud more than once.

use tda_base::sort::Sorter;

use super::MetricSpace;

/// The first of each group of points with the same coordinates, in order, if the space has
/// coordinates. It takes linear time.
///
/// ```
/// let line = tda_mm::PointCloud::new(1, vec![5.0, 2.0, 5.0, 7.0, 2.0])?;
/// assert_eq!(tda_mm::distinct_points(&line), Some(vec![0, 1, 3]));
/// # Ok::<(), tda_mm::Error>(())
/// ```
pub fn distinct_points(space: &dyn MetricSpace) -> Option<Vec<usize>> {
    let (cloud, rows) = space.coordinates()?;
    let point = |at: usize| cloud.point(rows.map_or(at, |rows| rows[at]));
    let mix = |hash: u64, x: &f64| {
        (hash.rotate_left(26) ^ (x + 0.0).to_bits().swap_bytes())
            .wrapping_mul(0x9E37_79B9_7F4A_7C15)
    };
    let hash = |at| (point(at).iter().fold(0, mix) >> 11) as f64;
    let mut hashed: Vec<_> = (0..space.len()).map(|at| (hash(at), at)).collect();
    Sorter::default().sort(&mut hashed, |entry| entry.0);

    let mut is_first = vec![false; hashed.len()];
    let mut firsts = Vec::new();
    for alike in hashed.chunk_by(|a, b| a.0 == b.0) {
        firsts.clear();
        for &(_, at) in alike {
            if firsts.iter().all(|&first| point(first) != point(at)) {
                firsts.push(at);
                is_first[at] = true;
            }
        }
    }
    Some((0..is_first.len()).filter(|&at| is_first[at]).collect())
}
