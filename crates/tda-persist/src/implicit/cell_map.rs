//! A number for some of the cells of one dimension.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};

use tda_complex::Filtration;

/// A hash table for keys that we made ourselves, which SipHash would only slow down.
pub(crate) type FastMap<K, V> = HashMap<K, V, BuildHasherDefault<FoldHasher>>;

/// Mixes in each word by folding the halves of a wide product.
#[derive(Default)]
pub(crate) struct FoldHasher(u64);

impl Hasher for FoldHasher {
    #[inline]
    fn finish(&self) -> u64 {
        self.0
    }

    fn write(&mut self, bytes: &[u8]) {
        for word in bytes.chunks(8) {
            self.write_u64(word.iter().fold(0, |word, &byte| word << 8 | u64::from(byte)));
        }
    }

    #[inline]
    fn write_u32(&mut self, word: u32) {
        self.write_u64(word.into());
    }

    #[inline]
    fn write_u64(&mut self, word: u64) {
        let product = u128::from(self.0 ^ word ^ 0x243f_6a88_85a3_08d3) * 0x9e37_79b9_7f4a_7c15;
        self.0 = (product >> 64) as u64 ^ product as u64;
    }
}

/// An array where the filtration gives its cells an index, and a hash table where it does not.
pub(crate) struct CellMap<'a, F: Filtration> {
    filtration: &'a F,
    by_index: Vec<u32>,
    by_name: FastMap<F::Cell, u32>,
}

impl<'a, F: Filtration> CellMap<'a, F> {
    pub(crate) fn new(filtration: &'a F) -> Self {
        Self { filtration, by_index: Vec::new(), by_name: FastMap::default() }
    }

    #[inline]
    pub(crate) fn get(&self, cell: &F::Cell) -> Option<usize> {
        let number = match self.filtration.index(cell) {
            Some(index) => self.by_index.get(index).filter(|&&number| number != u32::MAX),
            None => self.by_name.get(cell),
        };
        number.map(|&number| number as usize)
    }

    /// The number must be below `u32::MAX`.
    #[inline]
    pub(crate) fn insert(&mut self, cell: &F::Cell, number: usize) {
        let Some(index) = self.filtration.index(cell) else {
            self.by_name.insert(cell.clone(), number as u32);
            return;
        };
        if index >= self.by_index.len() {
            self.by_index.resize(index + index / 4 + 1, u32::MAX);
        }
        self.by_index[index] = number as u32;
    }
}
