//! Sorting by a floating-point value, which every filtration starts with.

mod finish;

use self::finish::{exchange_all, insert_all};
use crate::simd::dispatch;

/// Runs up to this length are left to the finishing pass.
const SHORT: usize = 24;
/// Up to this many items fit in cache, and get at least a bucket each.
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
    buckets: Buckets,
}

#[derive(Clone, Debug, Default)]
struct Buckets {
    /// The bucket of each item of the pass in hand.
    of: Vec<u16>,
    /// The end of each bucket, for that pass and those that wait for it.
    ends: Vec<u32>,
}

impl<T> Default for Sorter<T> {
    fn default() -> Self {
        Self { spare: Vec::new(), buckets: Buckets::default() }
    }
}

impl<T: Copy> Sorter<T> {
    /// Sorts `items` by increasing `value`, keeping the order of ties.
    pub fn sort(&mut self, items: &mut [T], value: impl Fn(&T) -> f64 + Copy) {
        if let Some(missing) = items.get(self.spare.len()..) {
            self.spare.extend_from_slice(missing);
            self.buckets.of.resize(items.len(), 0);
        }
        sort(items, &mut self.spare[..items.len()], &mut self.buckets, value, MOST_PASSES);
    }
}

fn sort<T: Copy>(
    items: &mut [T],
    spare: &mut [T],
    buckets: &mut Buckets,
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
    // Bare numbers are finished in vectors, which makes fuller buckets cheap.
    let in_vectors = size_of::<T>() == size_of::<f64>() && items.len() <= CACHED;
    let count = match items.len() {
        len if in_vectors => len,
        len @ ..=CACHED => 3 * len / 2,
        _ => RUNS,
    };
    let scale = (count - 1) as f64 / (high - low);
    if items.len() <= SHORT || items.len() > u32::MAX as usize || passes == 0 || !scale.is_normal()
    {
        return items.sort_by(|a, b| (value(a) + 0.0).total_cmp(&(value(b) + 0.0)));
    }
    let base = buckets.ends.len();
    buckets.ends.resize(base + count, 0);
    let longest = dispatch(
        #[inline(always)]
        || {
            for (bucket, item) in buckets.of.iter_mut().zip(&*items) {
                // Adding 2^52 rounds to an integer in the low bits, at less cost than a cast.
                *bucket = ((value(item) - low) * scale + (1_u64 << 52) as f64).to_bits() as u16;
            }
            scatter(items, spare, &buckets.of[..items.len()], &mut buckets.ends[base..])
        },
    );
    if longest > SHORT {
        let mut start = 0;
        for at in base..base + count {
            let end = buckets.ends[at] as usize;
            if end - start > SHORT {
                sort(&mut spare[start..end], &mut items[start..end], buckets, value, passes - 1);
            }
            start = end;
        }
    }
    buckets.ends.truncate(base);
    if in_vectors { exchange_all(spare, items, value) } else { insert_all(spare, items, value) }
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
#[inline(always)]
fn scatter<T: Copy>(from: &[T], to: &mut [T], buckets: &[u16], ends: &mut [u32]) -> usize {
    buckets.iter().for_each(|&bucket| ends[usize::from(bucket)] += 1);
    let longest = ends.iter().fold(0, |most, &len| len.max(most));
    let mut total = 0;
    for end in ends.iter_mut() {
        total += std::mem::replace(end, total);
    }
    for (item, &bucket) in from.iter().zip(buckets) {
        let end = &mut ends[usize::from(bucket)];
        to[*end as usize] = *item;
        *end += 1;
    }
    longest as usize
}
