//! Points that stand in a space more than once.

use tda_base::require;
use tda_base::sort::Sorter;

use super::MetricSpace;
use crate::Result;

/// The first of each group of equal points, in order.
///
/// Points are equal if their coordinates are, which takes linear time. Without coordinates, they are equal if
/// their distance is zero, unless some two such points differ in their distance to a third. That reads every pair.
///
/// ```
/// let line = tda_mm::PointCloud::new(1, vec![5.0, 2.0, 5.0, 7.0, 2.0])?;
/// assert_eq!(tda_mm::distinct_points(&line), [0, 1, 3]);
/// assert_eq!(tda_mm::distinct_points(&tda_mm::DistanceMatrix::of(&line)?), [0, 1, 3]);
/// # Ok::<(), tda_mm::Error>(())
/// ```
pub fn distinct_points(space: &dyn MetricSpace) -> Vec<usize> {
    let originals = originals(space);
    (0..originals.len()).filter(|&at| originals[at] == at).collect()
}

/// The points that are left, in order, once the number of times that each occurs is divided by the greatest
/// common divisor of all those numbers. It is `None` if that is 1.
///
/// A table in which every row comes twice was copied, and knows no more than its half. Both have the same
/// distribution. With `places`, which has a point for each of the space's, those at each place have a divisor
/// of their own. It costs as much as [`distinct_points`].
///
/// ```
/// let line = |coords: &[f64]| tda_mm::PointCloud::new(1, coords.to_vec());
/// let doubled = line(&[5.0, 2.0, 5.0, 5.0, 2.0, 5.0])?;
/// assert_eq!(tda_mm::without_copies(&doubled, None)?, Some(vec![0, 1, 2]));
/// assert_eq!(tda_mm::without_copies(&doubled, Some(&doubled))?, Some(vec![0, 1]));
/// assert_eq!(tda_mm::without_copies(&line(&[5.0, 2.0, 5.0])?, None)?, None);
/// # Ok::<(), tda_mm::Error>(())
/// ```
pub fn without_copies(
    space: &dyn MetricSpace,
    places: Option<&dyn MetricSpace>,
) -> Result<Option<Vec<usize>>> {
    let (len, firsts) = (space.len(), originals(space));
    let places = places.map_or_else(|| vec![0; len], originals);
    require(places.len() == len, "number of places", places.len() as f64, "one for each point")?;
    let (mut counts, mut divisors) = (vec![0; len], vec![0; len]);
    firsts.iter().for_each(|&first| counts[first] += 1);
    for (&count, &place) in counts.iter().zip(&places) {
        divisors[place] = common_divisor(divisors[place], count);
    }
    let mut seen = vec![0; len];
    let is_kept = |&at: &usize| {
        seen[firsts[at]] += divisors[places[firsts[at]]];
        seen[firsts[at]] <= counts[firsts[at]]
    };
    Ok(Some((0..len).filter(is_kept).collect()).filter(|kept: &Vec<_>| kept.len() < len))
}

fn common_divisor(a: usize, b: usize) -> usize {
    if b == 0 { a } else { common_divisor(b, a % b) }
}

/// For each point, the first that equals it.
pub(crate) fn originals(space: &dyn MetricSpace) -> Vec<usize> {
    let Some((cloud, rows)) = space.coordinates() else { return originals_by_distance(space) };
    let point = |at: usize| cloud.point(rows.map_or(at, |rows| rows[at]));
    let mix = |hash: u64, x: &f64| {
        (hash.rotate_left(26) ^ (x + 0.0).to_bits().swap_bytes())
            .wrapping_mul(0x9E37_79B9_7F4A_7C15)
    };
    let hash = |at| (point(at).iter().fold(0, mix) >> 11) as f64;
    let mut hashed: Vec<_> = (0..space.len()).map(|at| (hash(at), at)).collect();
    Sorter::default().sort(&mut hashed, |entry| entry.0);

    let (mut originals, mut firsts) = (Vec::from_iter(0..hashed.len()), Vec::new());
    for alike in hashed.chunk_by(|a, b| a.0 == b.0).filter(|alike| alike.len() > 1) {
        firsts.clear();
        for &(_, at) in alike {
            match firsts.iter().find(|&&first| point(first) == point(at)) {
                Some(&first) => originals[at] = first,
                None => firsts.push(at),
            }
        }
    }
    originals
}

fn originals_by_distance(space: &dyn MetricSpace) -> Vec<usize> {
    let mut originals = Vec::from_iter(0..space.len());
    space.pairs_within(0.0, &mut |i, j, _| originals[i] = originals[i].min(j));
    if originals.iter().enumerate().all(|(at, &first)| at == first) {
        return originals;
    }
    // With no triangle inequality, a distance of zero does not make two points alike.
    let mut are_alike = originals.iter().all(|&first| originals[first] == first);
    let mut degrees = vec![0_usize; space.len()];
    space.pairs_within(f64::INFINITY, &mut |i, j, distance| {
        are_alike &= distance == space.distance(originals[i], originals[j]);
        degrees[i] += 1;
        degrees[j] += 1;
    });
    are_alike &= originals.iter().zip(&degrees).all(|(&first, &degree)| degree == degrees[first]);
    if are_alike { originals } else { Vec::from_iter(0..space.len()) }
}
