//! Sorting by a floating-point value, which every filtration starts with.

/// Runs up to this length are left to the final insertion pass.
const SHORT: usize = 24;
/// One pass scatters to at most this many buckets, so that their heads stay in cache.
const MOST_BUCKETS: usize = 1 << 13;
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
    ends: Vec<usize>,
}

impl<T> Default for Sorter<T> {
    fn default() -> Self {
        Self { spare: Vec::new(), ends: Vec::new() }
    }
}

impl<T: Copy> Sorter<T> {
    /// Sorts `items` by increasing `value`, keeping the order of ties.
    pub fn sort(&mut self, items: &mut [T], value: impl Fn(&T) -> f64 + Copy) {
        self.scatter(items, value, MOST_PASSES);
        for i in 1..items.len() {
            let item = items[i];
            let mut place = i;
            while place > 0 && value(&items[place - 1]) > value(&item) {
                items[place] = items[place - 1];
                place -= 1;
            }
            items[place] = item;
        }
    }

    /// Leaves every item within `SHORT` places of its own.
    fn scatter(&mut self, items: &mut [T], value: impl Fn(&T) -> f64 + Copy, passes: u32) {
        if items.len() <= SHORT {
            return;
        }
        let (mut low, mut high) = (f64::INFINITY, f64::NEG_INFINITY);
        for x in items.iter().map(value) {
            low = if x < low { x } else { low };
            high = if x > high { x } else { high };
        }
        if low == high {
            return;
        }
        let buckets = (2 * items.len()).min(MOST_BUCKETS);
        let scale = (buckets - 1) as f64 / (high - low);
        if passes == 0 || !scale.is_normal() {
            return items.sort_by(|a, b| (value(a) + 0.0).total_cmp(&(value(b) + 0.0)));
        }
        let base = self.ends.len();
        self.ends.resize(base + buckets, 0);
        let ends = &mut self.ends[base..];
        let bucket = |item: &T| ((value(item) - low) * scale) as u32 as usize;
        for item in &*items {
            ends[bucket(item)] += 1;
        }
        let (mut total, mut longest) = (0, 0);
        for end in ends.iter_mut() {
            longest = longest.max(*end);
            total += std::mem::replace(end, total);
        }
        self.spare.clear();
        self.spare.extend_from_slice(items);
        for item in &self.spare {
            let end = &mut ends[bucket(item)];
            items[*end] = *item;
            *end += 1;
        }
        if longest > SHORT {
            let mut start = 0;
            for index in base..base + buckets {
                let end = self.ends[index];
                self.scatter(&mut items[start..end], value, passes - 1);
                start = end;
            }
        }
        self.ends.truncate(base);
    }
}
