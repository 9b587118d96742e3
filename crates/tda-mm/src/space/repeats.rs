//! Points that stand in a space more than once.

use std::array::from_fn;

use tda_base::require;
use tda_base::sort::Sorter;

use super::MetricSpace;
use crate::Result;

/// The first of each group of equal points, in order.
///
/// Points are equal if their coordinates are, which takes linear time. Without coordinates, they are equal if
/// they have the same distance to every point, which is checked on every pair if any are at distance zero. Where a
/// zero joins points that differ, equal points may be kept too.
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
    let mut originals = Vec::from_iter(0..space.len());
    let repeats = repeats(space);
    repeats.iter().for_each(|&(at, first)| originals[at as usize] = first as usize);
    if repeats.is_empty() || space.coordinates().is_some() || are_alike(space, &originals) {
        return originals;
    }
    Vec::from_iter(0..space.len())
}

/// Each point that equals an earlier one, with the first such. Without coordinates, points are equal if their
/// distance is zero. The cost is about linear in the points.
pub(crate) fn repeats(space: &dyn MetricSpace) -> Vec<(u32, u32)> {
    let Some((cloud, rows)) = space.coordinates() else { return repeats_by_distance(space) };
    let point = |at: u32| cloud.point(rows.map_or(at as usize, |rows| rows[at as usize]));
    let mix = |hash: u64, x: &f64| {
        let hash = (hash ^ (x + 0.0).to_bits()).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        hash ^ hash >> 32
    };
    let hash = |at| {
        // Each product waits for the one before, so a wide row goes in several chains.
        let (groups, rest) = point(at).as_chunks::<8>();
        let chains =
            groups.iter().fold([0; 8], |chains, group| from_fn(|at| mix(chains[at], &group[at])));
        let start = if groups.is_empty() {
            0
        } else {
            chains.iter().fold(0, |all: u64, one| all.rotate_left(7) ^ one)
        };
        rest.iter().fold(start, mix).wrapping_mul(0xD6E8_FEB8_6659_FD93)
    };
    let mut suspects = suspects(space.len(), hash);
    Sorter::default().sort(&mut suspects, |entry| entry.0);

    let (mut repeats, mut firsts) = (Vec::new(), Vec::new());
    for alike in suspects.chunk_by(|a, b| a.0 == b.0).filter(|alike| alike.len() > 1) {
        firsts.clear();
        for &(_, at) in alike {
            match firsts.iter().find(|&&first| point(first) == point(at)) {
                Some(&first) => repeats.push((at, first)),
                None => firsts.push(at),
            }
        }
    }
    repeats
}

/// The points whose hash may be another's too, each after that hash. Two Bloom filters rule out nearly all the rest.
fn suspects(len: usize, hash: impl Fn(u32) -> u64) -> Vec<(f64, u32)> {
    let filter = |keys: usize| vec![0_u64; keys / 4 + 1];
    let cell = |words: usize, hash: u64| {
        let bits = [8, 14, 20, 26].iter().fold(0, |bits, shift| bits | 1 << (hash >> shift & 63));
        ((((hash >> 32) * words as u64) >> 32) as usize, bits)
    };
    let (mut seen, mut again, mut batch) = (filter(len), Vec::new(), Vec::new());
    for start in (0..len).step_by(1024) {
        // With the hashes at hand, the processor can wait for many words of the filter at once.
        batch.clear();
        batch.extend((start..len.min(start + 1024)).map(|at| hash(at as u32)));
        for &hash in &batch {
            let (word, bits): (_, u64) = cell(seen.len(), hash);
            if seen[word] & bits == bits {
                again.push(hash);
            }
            seen[word] |= bits;
        }
    }
    if again.is_empty() {
        return Vec::new();
    }
    seen = filter((8 * again.len()).min(len));
    for hash in again {
        let (word, bits) = cell(seen.len(), hash);
        seen[word] |= bits;
    }
    let suspect = |at| {
        let hash = hash(at);
        let (word, bits) = cell(seen.len(), hash);
        (seen[word] & bits == bits).then_some(((hash >> 11) as f64, at))
    };
    (0..len as u32).filter_map(suspect).collect()
}

/// Equal points are equally far from any other, so the distances to one point split a set into smaller ones.
fn repeats_by_distance(space: &dyn MetricSpace) -> Vec<(u32, u32)> {
    let (len, mut repeats) = (space.len(), Vec::new());
    if (0..len).any(|other| space.distance(0, other).is_infinite()) {
        // Absent edges split nothing, but then the pairs are listed.
        let mut firsts = Vec::from_iter(0..len as u32);
        space.pairs_within(0.0, &mut |i, j, _| firsts[i] = firsts[i].min(j as u32));
        (0..len).for_each(|at| firsts[at] = firsts[firsts[at] as usize]);
        return (0..).zip(firsts).filter(|(at, first)| at != first).collect();
    }
    let (mut sets, mut sorter) = (vec![Vec::from_iter(0..len as u32)], Sorter::default());
    while let Some(set) = sets.pop() {
        let [first, rest @ ..] = &set[..] else { continue };
        let distance = |&at: &u32| (space.distance(*first as usize, at as usize), at);
        let mut others: Vec<_> = rest.iter().map(distance).collect();
        sorter.sort(&mut others, |entry| entry.0);
        for alike in others.chunk_by(|a, b| a.0 == b.0) {
            let points = alike.iter().map(|entry| entry.1);
            if alike[0].0 == 0.0 {
                repeats.extend(points.map(|at| (at, *first)));
            } else if alike.len() > 1 {
                sets.push(points.collect());
            }
        }
    }
    repeats
}

/// With no triangle inequality, a distance of zero does not make two points alike. This reads every pair.
fn are_alike(space: &dyn MetricSpace, originals: &[usize]) -> bool {
    let mut sizes = vec![0_usize; space.len()];
    originals.iter().for_each(|&first| sizes[first] += 1);
    // Absent pairs are not visited, so those present must be as many as the originals imply.
    let mut implied: usize = sizes.iter().map(|size| size * size.saturating_sub(1) / 2).sum();
    let (mut are_alike, mut present) = (true, 0);
    space.pairs_within(f64::INFINITY, &mut |i, j, distance| {
        are_alike &= distance == space.distance(originals[i], originals[j]);
        implied += sizes[i] * sizes[j];
        present += 1;
    });
    are_alike && present == implied
}
