//! Sorting by a floating-point value, which every filtration starts with.

use std::hint::select_unpredictable;

use crate::simd::dispatch;

/// Runs up to this length are left to the insertion pass.
const SHORT: usize = 24;
/// Up to this many items fit in cache, and get more than a bucket each.
const CACHED: usize = 1 << 15;
/// More are first cut into this many runs.
const RUNS: usize = 1 << 10;
/// Values so skewed that this many passes do not part them go to a comparison sort.
const MOST_PASSES: u32 = 4;

/// A stable bucket sort by an `f64` value, with reusable buffers.
///
/// It takes linear time on values with a smooth distribution or many ties, and O(n log n) on any.
/// Values may be infinite but not NaN; `-0.0` and `0.0` tie.
///
/// ```
/// let mut edges = [(2.5, 'a'), (-1.0, 'b'), (2.5, 'c'), (0.0, 'd')];
/// tda_base::sort::Sorter::default().sort(&mut edges, |edge| edge.0);
/// assert_eq!(edges.map(|edge| edge.1), ['b', 'd', 'a', 'c']);
/// ```
#[derive(Clone, Debug)]
pub struct Sorter<T> {
    spare: Vec<T>,
    ends: Vec<u32>,
}

impl<T> Default for Sorter<T> {
    fn default() -> Self {
        Self { spare: Vec::new(), ends: Vec::new() }
    }
}

impl<T: Copy> Sorter<T> {
    /// Sorts `items` by increasing `value`, keeping the order of ties.
    pub fn sort(&mut self, items: &mut [T], value: impl Fn(&T) -> f64 + Copy) {
        if let Some(missing) = items.get(self.spare.len()..) {
            self.spare.extend_from_slice(missing);
        }
        sort(items, &mut self.spare[..items.len()], &mut self.ends, value, MOST_PASSES);
    }
}

fn sort<T: Copy>(
    items: &mut [T],
    spare: &mut [T],
    ends: &mut Vec<u32>,
    value: impl Fn(&T) -> f64 + Copy,
    passes: u32,
) {
    let (low, high) = dispatch(
        #[inline(always)]
        || range(items, value),
    );
    if low >= high {
        return;
    }
    let buckets = if items.len() <= CACHED { 3 * items.len() / 2 } else { RUNS };
    let scale = (buckets - 1) as f64 / (high - low);
    if items.len() <= SHORT || items.len() > u32::MAX as usize || passes == 0 || !scale.is_normal()
    {
        return items.sort_by(|a, b| (value(a) + 0.0).total_cmp(&(value(b) + 0.0)));
    }
    // Adding 2^52 rounds to an integer in the low bits, at less cost than a saturating cast.
    let bucket = |item: &T| ((value(item) - low) * scale + (1_u64 << 52) as f64).to_bits() as u32;
    let base = ends.len();
    ends.resize(base + buckets, 0);
    if scatter(items, spare, &mut ends[base..], bucket) > SHORT {
        let mut start = 0;
        for at in base..base + buckets {
            let end = ends[at] as usize;
            if end - start > SHORT {
                sort(&mut spare[start..end], &mut items[start..end], ends, value, passes - 1);
            }
            start = end;
        }
    }
    ends.truncate(base);
    insert_all(spare, items, value);
}

#[inline(always)]
fn range<T>(items: &[T], value: impl Fn(&T) -> f64) -> (f64, f64) {
    const LANES: usize = 8;
    let (mut low, mut high) = ([f64::INFINITY; LANES], [f64::NEG_INFINITY; LANES]);
    let mut widen = |lane: usize, x: f64| {
        low[lane] = if x < low[lane] { x } else { low[lane] };
        high[lane] = if x > high[lane] { x } else { high[lane] };
    };
    let (groups, rest) = items.as_chunks::<LANES>();
    for group in groups {
        (0..LANES).for_each(|lane| widen(lane, value(&group[lane])));
    }
    rest.iter().for_each(|item| widen(0, value(item)));
    (low.into_iter().fold(f64::INFINITY, f64::min), high.into_iter().fold(-f64::INFINITY, f64::max))
}

/// Copies `from` to `to` by bucket, leaves each bucket's end in `ends`, and gives the longest.
fn scatter<T: Copy>(
    from: &[T],
    to: &mut [T],
    ends: &mut [u32],
    bucket: impl Fn(&T) -> u32,
) -> usize {
    from.iter().for_each(|item| ends[bucket(item) as usize] += 1);
    let longest = dispatch(
        #[inline(always)]
        || ends.iter().fold(0, |most, &len| len.max(most)),
    );
    let mut total = 0;
    for end in ends.iter_mut() {
        total += std::mem::replace(end, total);
    }
    for item in from {
        let end = &mut ends[bucket(item) as usize];
        to[*end as usize] = *item;
        *end += 1;
    }
    longest as usize
}

/// An insertion sort of three items or more. It holds the two largest so far apart, so that a move
/// of one or two places, which is all that most items need, takes no branch.
fn insert_all<T: Copy>(from: &[T], to: &mut [T], value: impl Fn(&T) -> f64) {
    let order = |a: T, b: T| {
        let swap = value(&a) > value(&b);
        (select_unpredictable(swap, b, a), select_unpredictable(swap, a, b))
    };
    let (mut second, mut largest) = order(from[0], from[1]);
    for (mut place, &next) in from[2..].iter().enumerate() {
        let (item, rest);
        (rest, largest) = order(largest, next);
        (item, second) = order(second, rest);
        while place > 0 && value(&to[place - 1]) > value(&item) {
            to[place] = to[place - 1];
            place -= 1;
        }
        to[place] = item;
    }
    to[from.len() - 2..].copy_from_slice(&[second, largest]);
}
