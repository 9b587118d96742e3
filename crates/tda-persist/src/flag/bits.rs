//! Sets of vertices as a fixed number of words, which the compiler keeps in vector registers.

#[derive(Clone, Copy)]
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
    pub(super) fn is_empty(&self) -> bool {
        let mut any = 0;
        for word in &self.0 {
            any |= word;
        }
        any == 0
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
    pub(super) fn first(&self) -> usize {
        if W <= 4 {
            let mut first = 64 * W;
            for (at, &word) in self.0.iter().enumerate().rev() {
                let here = 64 * at + word.trailing_zeros() as usize;
                first = std::hint::select_unpredictable(word != 0, here, first);
            }
            return first;
        }
        for (group, words) in self.0.chunks(64).enumerate() {
            let mut filled = 0_u64;
            for (at, &word) in words.iter().enumerate() {
                filled |= u64::from(word != 0) << at;
            }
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

#[inline(always)]
pub(super) fn toggle<const W: usize>(words: &mut [u64; W], vertex: usize) {
    if W <= 8 {
        // A wide load that follows a narrow store stalls, so write the whole set.
        for (at, word) in words.iter_mut().enumerate() {
            *word ^= u64::from(at == vertex / 64) << (vertex % 64);
        }
    } else {
        words[vertex / 64 % W] ^= 1 << (vertex % 64);
    }
}

/// The places of the ones of a word, lowest first.
#[inline(always)]
pub(super) fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    (0..word.count_ones()).map(move |_| {
        let place = word.trailing_zeros() as usize;
        word &= word.wrapping_sub(1);
        place
    })
}
