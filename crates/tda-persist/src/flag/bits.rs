//! Sets of vertices as a fixed number of words, which the compiler keeps in vector registers.

use std::hint::select_unpredictable;

use tda_base::simd::Masks;

/// Aligned, because a spilled copy that straddles two cache lines is slow to read back.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Bits<const W: usize>(pub(super) [u64; W]);

impl<const W: usize> Bits<W> {
    pub(super) const EMPTY: Self = Self([0; W]);

    #[inline(always)]
    fn zip(mut self, other: &[u64; W], combine: impl Fn(u64, u64) -> u64) -> Self {
        for (word, &other) in self.0.iter_mut().zip(other) {
            *word = combine(*word, other);
        }
        self
    }

    #[inline(always)]
    pub(super) fn and(self, other: &[u64; W]) -> Self {
        self.zip(other, |a, b| a & b)
    }

    #[inline(always)]
    pub(super) fn or(self, other: &[u64; W]) -> Self {
        self.zip(other, |a, b| a | b)
    }

    #[inline(always)]
    pub(super) fn minus(self, other: &[u64; W]) -> Self {
        self.zip(other, |a, b| a & !b)
    }

    #[inline(always)]
    pub(super) fn is_empty(&self, masks: Masks) -> bool {
        masks.are_zero(&self.0)
    }

    #[inline(always)]
    pub(super) fn len(&self) -> u32 {
        let mut len = 0;
        for word in &self.0 {
            len += word.count_ones();
        }
        len
    }

    /// The least member, or at least 64 W if there is none. Up to 64 words it takes no branch.
    #[inline(always)]
    pub(super) fn first(&self, masks: Masks) -> usize {
        if W <= 2 {
            let high = if W == 2 { 64 + self.0[W - 1].trailing_zeros() } else { 64 };
            return select_unpredictable(self.0[0] != 0, self.0[0].trailing_zeros(), high) as usize;
        }
        for (group, words) in self.0.chunks(64).enumerate() {
            let filled = masks.nonzero(words);
            if W <= 64 || filled != 0 {
                let at = 64 * group + filled.trailing_zeros() as usize;
                return 64 * at + self.0[at % W].trailing_zeros() as usize;
            }
        }
        64 * W
    }

    /// The set with `vertex` added or taken out.
    #[inline(always)]
    pub(super) fn toggle(mut self, vertex: usize) -> Self {
        toggle(&mut self.0, vertex);
        self
    }
}

static SINGLETONS: [Bits<8>; 512] = {
    let (mut sets, mut vertex) = ([Bits::EMPTY; 512], 0);
    while vertex < 512 {
        sets[vertex].0[vertex / 64] = 1 << (vertex % 64);
        vertex += 1;
    }
    sets
};

#[inline(always)]
pub(super) fn toggle<const W: usize>(words: &mut [u64; W], vertex: usize) {
    if W <= 8 {
        // A wide load that follows a narrow store stalls, so write the whole set.
        *words = Bits(*words).zip(&SINGLETONS[vertex % 512].0.as_chunks().0[0], |a, b| a ^ b).0;
    } else {
        words[vertex / 64 % W] ^= 1 << (vertex % 64);
    }
}
