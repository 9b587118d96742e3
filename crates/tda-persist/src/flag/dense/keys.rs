//! One 32-bit key for every pair of vertices, in an order that never contradicts their values.
//!
//! An edge that has not entered holds [`WAITING`] and the bits of an `f32`; equal keys are told
//! apart by exact values when they are sorted. An edge that has entered holds its rank.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use tda_base::simd::dispatch;
use tda_complex::{Filtration, Flag};
use tda_mm::internal::PairKeys;

use super::values::Values;
use crate::Result;
use crate::flag::cocycle::Edges;
use crate::flag::links::Ends;

/// The least key of an edge that has not entered.
pub(super) const WAITING: u32 = 1 << 31;
const ABSENT: u32 = u32::MAX;
/// Distances are computed in square tiles of this side, and rows are padded to it with zeros.
pub(super) const TILE: usize = PairKeys::SIDE;
/// From place `TILE - n` on, a mask that keeps n keys.
const BEFORE: [u32; 2 * TILE] = [!0, !0, !0, !0, !0, !0, !0, !0, 0, 0, 0, 0, 0, 0, 0, 0];
/// The bits at the end of an `f64` that are zero when it comes from an `f32`.
const SPARE_BITS: u32 = 29;

/// The lower triangle, by rows.
#[derive(Default)]
pub(in crate::flag) struct Keys {
    /// For each pair, its key while it waits, and its rank once it has entered. Ranks are less than
    /// all keys, so one comparison orders any two edges.
    pub(super) slots: Vec<u32>,
    pub(super) vertex_count: usize,
    /// No present edge has a larger key.
    pub(super) bound: u32,
    /// Whether equal keys mean equal values, as with small integers.
    pub(super) exact: bool,
    /// The bits of an `f64` that hold a slot's place while it is sorted.
    place_mask: u64,
    /// The ends of the first slot of every `TILE`.
    ends: Vec<Ends>,
}

#[inline(always)]
fn row_start(u: usize) -> usize {
    let block = u / TILE;
    (TILE * block / 2 + u % TILE) * TILE * (block + 1)
}

#[inline(always)]
pub(super) fn place(u: usize, v: usize) -> usize {
    row_start(u.max(v)) + u.min(v)
}

impl Keys {
    pub(super) fn bytes_for(vertex_count: usize) -> u64 {
        row_start(vertex_count.next_multiple_of(TILE)) as u64 * 37 / 8
    }

    /// Gives every pair its key, and returns the way to their exact values.
    pub(super) fn fill<'a>(&mut self, flag: &'a Flag) -> Result<Values<'a>> {
        self.resize(flag.vertex_count());
        if let Some(mut source) = flag.space().and_then(PairKeys::of) {
            self.fill_by_tiles(&mut source, flag.threshold());
            return Ok(Values { flag, source: Some(source) });
        }
        for u in 0..self.vertex_count.next_multiple_of(TILE) {
            let row = &mut self.slots[row_start(u)..row_start(u + 1)];
            let (edges, padding) = row.split_at_mut(if u < self.vertex_count { u } else { 0 });
            edges.fill(ABSENT);
            padding.fill(0);
        }
        let vertices = 0..self.vertex_count as u32;
        let least = vertices.map(|v| flag.vertex_value(v)).fold(f64::INFINITY, f64::min);
        let (round, mut exact) = (self.rounding(), least == 0.0);
        flag.edges(f64::INFINITY, |u, v, value| {
            let key = round(value - least);
            exact &= number(key) == value;
            self.slots[place(u as usize, v as usize)] = key;
        })?;
        (self.bound, self.exact) = (ABSENT - 1, exact);
        Ok(Values { flag, source: None })
    }

    fn resize(&mut self, vertex_count: usize) {
        let padded = vertex_count.next_multiple_of(TILE);
        let len = row_start(padded);
        if len != self.slots.len() {
            // Fresh zeroed pages cost nothing until they are written.
            self.slots = vec![0; len];
            let row = |u: usize| (0..=u / TILE).map(move |tile| [u as u16, (TILE * tile) as u16]);
            self.ends.clear();
            (0..padded).for_each(|u| self.ends.extend(row(u)));
        }
        self.vertex_count = vertex_count;
        self.place_mask = len.next_power_of_two().max(1 << SPARE_BITS) as u64 - 1;
    }

    /// The function from a non-negative number to its key.
    fn rounding(&self) -> impl Fn(f64) -> u32 + Copy + use<> {
        let kept = !(self.place_mask >> SPARE_BITS) as u32;
        move |number| {
            ((number as f32).to_bits() & !WAITING).min(f32::MAX.to_bits()) & kept | WAITING
        }
    }

    fn fill_by_tiles(&mut self, source: &mut PairKeys, threshold: f64) {
        let round = self.rounding();
        let (slots, exact) = (self.slots.as_chunks_mut::<TILE>().0, AtomicBool::new(true));
        let (start, mut rest) = (|a: usize| row_start(TILE * a) / TILE, &mut slots[..]);
        source.for_each_tile(
            |rows| {
                let own = rest.split_off_mut(..start(rows.end) - start(rows.start));
                (start(rows.start), own.unwrap_or_default())
            },
            #[inline(always)]
            |(first, own), a, b, tile| {
                let (numbers, mut keys) = (tile.as_flattened(), [[0; TILE]; TILE]);
                for (key, &number) in keys.as_flattened_mut().iter_mut().zip(numbers) {
                    *key = round(number) | if number == f64::INFINITY { ABSENT } else { 0 };
                }
                if exact.load(Relaxed) {
                    let pairs = keys.as_flattened().iter().zip(numbers);
                    if !pairs.fold(true, |all, (&key, &value)| all & (number(key) == value)) {
                        exact.store(false, Relaxed);
                    }
                }
                let rows = &mut own[start(a) - *first + b..][..=(TILE - 1) * (a + 1)];
                for (u, keys) in keys.into_iter().enumerate() {
                    rows[u * (a + 1)] = keys;
                }
            },
        );
        for u in 0..self.vertex_count {
            let keys = &mut slots[place(u, u) / TILE];
            *keys = std::array::from_fn(|v| keys[v] & BEFORE[TILE - u % TILE + v]);
        }
        self.slots[row_start(self.vertex_count)..].fill(0);
        self.bound = self.bound_of(source, threshold);
        self.exact = exact.into_inner();
    }

    /// A key that no edge within `radius` exceeds.
    pub(super) fn bound_of(&self, source: &PairKeys, radius: f64) -> u32 {
        self.rounding()(source.bound(radius))
    }

    pub(super) fn is_waiting(&self, place: usize) -> bool {
        self.slots[place] >= WAITING
    }

    /// The keys of the edges from `u` to smaller vertices, then padding.
    #[inline(always)]
    pub(super) fn row(&self, u: usize) -> &[u32] {
        &self.slots[row_start(u)..row_start(u + 1)]
    }

    #[inline(always)]
    pub(super) fn ends(&self, place: usize) -> Ends {
        let [u, v] = self.ends[place / TILE];
        [u, v + (place % TILE) as u16]
    }

    /// A waiting edge as one number, which sorts by its key and then its place.
    #[inline(always)]
    pub(super) fn pack(key: u32, place: usize) -> f64 {
        // Subnormal numbers are slow, so zero becomes a normal one below every other `f32`.
        f64::from_bits(number(key).to_bits().max(1 << 52) | place as u64)
    }

    /// The place of a packed edge, and bits that are equal where keys are.
    #[inline(always)]
    pub(super) fn unpack(&self, packed: f64) -> (usize, u64) {
        ((packed.to_bits() & self.place_mask) as usize, packed.to_bits() & !self.place_mask)
    }

    #[inline]
    pub(super) fn value(&self, packed: f64, values: &Values) -> f64 {
        let [u, v] = self.ends(self.unpack(packed).0);
        values.of(u.into(), v.into())
    }

    /// The least key at which one vertex is adjacent to all. From there on the complex is a cone.
    pub(super) fn enclosing_radius(&self, farthest: &mut Vec<u32>) -> u32 {
        farthest.clear();
        farthest.resize(self.vertex_count + TILE, 0);
        dispatch(
            #[inline(always)]
            || {
                for u in 0..self.vertex_count {
                    let mut own = 0;
                    for (farthest, &key) in farthest.iter_mut().zip(self.row(u)) {
                        (*farthest, own) = (key.max(*farthest), key.max(own));
                    }
                    farthest[u] = own;
                }
            },
        );
        farthest[..self.vertex_count].iter().copied().min().unwrap_or(0)
    }
}

#[inline(always)]
fn number(key: u32) -> f64 {
    f64::from(f32::from_bits(key & !WAITING))
}

impl Edges for Keys {
    #[inline(always)]
    fn number(&self, low: u32, high: u32) -> u32 {
        self.slots[row_start(high as usize) + low as usize]
    }

    #[inline(always)]
    fn later(&self, a: u32, b: u32) -> u32 {
        a.max(b)
    }

    fn time(&self, edge: u32) -> f64 {
        edge.into()
    }
}
