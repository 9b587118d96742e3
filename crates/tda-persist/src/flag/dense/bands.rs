//! Sorts the edges a band at a time, so that those never reached are never sorted.

use super::keys::{Keys, WAITING};
use super::picker::Picker;
use super::values::Values;

/// Up to this many edges are one band.
const SHORT: usize = 4096;
/// From this many, two threads each sort a half.
const LONG: usize = 1 << 14;
const SAMPLES: usize = 512;

#[derive(Default)]
pub(super) struct Bands {
    /// The current band, packed and in the order of entry: by value, then by place.
    pub(super) edges: Vec<f64>,
    /// How many edges were waiting at the start, at most.
    pub(super) total: usize,
    /// How many more have entered than have numbers.
    skipped: usize,
    /// No later band holds a key below the first, or above the second.
    pub(super) next: u32,
    pub(super) last: u32,
    enclosed: bool,
    /// For the lower half of the band and the upper, which may be empty.
    pickers: [Picker; 2],
    sizes: [usize; 2],
    samples: Vec<u32>,
    scratch: Vec<u32>,
}

impl Bands {
    pub(super) fn reset(&mut self, keys: &Keys) {
        (self.next, self.last, self.enclosed) = (WAITING, keys.bound, false);
        self.samples.clear();
        self.skipped = 0;
        self.total = self.pickers[0].pick(keys, WAITING..=self.last);
    }

    /// Chooses the band that follows `entered` edges and gives its size, if any may be left.
    pub(super) fn choose(&mut self, keys: &Keys, entered: usize) -> Option<usize> {
        let wanted = (8 * keys.vertex_count).max(SHORT).max(entered / 2).max(keys.slots.len() / 32);
        let entered = entered + self.skipped;
        let rest = self.total - entered;
        let whole = rest <= wanted + wanted / 2;
        // Hardly any space is enclosed before a quarter of its pairs are edges.
        if !self.enclosed && 4 * (entered + if whole { rest } else { wanted }) > keys.slots.len() {
            self.enclosed = true;
            self.last = self.last.min(keys.enclosing_radius(&mut self.scratch));
        }
        if self.next > self.last {
            return None;
        }
        let end = if whole { self.last } else { self.quantile(keys, entered + wanted) };
        let size = if whole { rest } else { wanted };
        let is_shared = size >= LONG && rayon::current_num_threads() > 1;
        let middle = if is_shared { self.quantile(keys, entered + size / 2) } else { end };
        let [lower, upper] = &mut self.pickers;
        self.sizes = if middle < end {
            rayon::join(
                || lower.pick(keys, WAITING..=middle),
                || upper.pick(keys, middle + 1..=end),
            )
            .into()
        } else if entered == 0 && end == keys.bound {
            [self.total, 0]
        } else {
            [lower.pick(keys, WAITING..=end), 0]
        };
        self.next = end + 1;
        Some(self.sizes[0] + self.sizes[1])
    }

    /// Makes `key` the least of the next band, and counts the edges that this passes over. They are
    /// the [`picked`](Self::picked) ones, and are to share a number.
    pub(super) fn skip_to(&mut self, key: u32, keys: &Keys) -> usize {
        let count = if key > self.next { self.pickers[0].pick(keys, WAITING..=key - 1) } else { 0 };
        (self.next, self.skipped) = (key, self.skipped + count.saturating_sub(1));
        count
    }

    pub(super) fn picked(&self) -> impl Iterator<Item = usize> {
        self.pickers[0].places()
    }

    /// A key with about `count` edges up to it.
    fn quantile(&mut self, keys: &Keys, count: usize) -> u32 {
        if self.samples.is_empty() {
            let spread =
                |at: u32| u64::from(at.wrapping_mul(0x9E37_79B9)) * keys.slots.len() as u64;
            self.samples
                .extend((0..SAMPLES as u32).map(|at| keys.slots[(spread(at) >> 32) as usize]));
            self.samples.retain(|key| (WAITING..=keys.bound).contains(key));
            self.samples.sort_unstable();
        }
        let fresh = self.samples.partition_point(|&key| key < self.next);
        let at = (self.samples.len() * count / self.total).max(fresh);
        self.samples.get(at).map_or(self.last, |&key| key.min(self.last))
    }

    /// Puts the chosen band in `edges`.
    pub(super) fn take(&mut self, keys: &Keys, values: &Values) {
        self.edges.resize(self.sizes[0] + self.sizes[1], 0.0);
        let ([lower, upper], (early, late)) =
            (&mut self.pickers, self.edges.split_at_mut(self.sizes[0]));
        if late.is_empty() {
            lower.take(early, keys, values);
        } else {
            rayon::join(|| lower.take(early, keys, values), || upper.take(late, keys, values));
        }
        self.cut(keys, values);
    }

    /// Makes these `edges` the band.
    pub(super) fn sort(&mut self, edges: Vec<f64>, keys: &Keys, values: &Values) {
        self.edges = edges;
        self.pickers[0].sort(&mut self.edges, keys, values);
        self.cut(keys, values);
    }

    /// Drops the edges that only rounding brought within the threshold.
    fn cut(&mut self, keys: &Keys, values: &Values) {
        while self
            .edges
            .pop_if(|&mut packed| keys.value(packed, values) > values.threshold())
            .is_some()
        {}
    }
}
