//! A number for some of the cells of one dimension.

use tda_complex::Filtration;

use super::Entry;
use crate::hash::Map;

/// An array where the filtration gives its cells an index, and a hash table where it does not.
pub(crate) struct CellMap<'a, F: Filtration> {
    filtration: &'a F,
    by_index: Vec<u32>,
    by_name: Map<F::Cell, u32>,
}

impl<'a, F: Filtration> CellMap<'a, F> {
    pub(crate) fn new(filtration: &'a F) -> Self {
        Self { filtration, by_index: Vec::new(), by_name: Map::default() }
    }

    /// Numbers cells by their places in a list.
    pub(crate) fn of(filtration: &'a F, entries: &[Entry<F::Cell>]) -> Self {
        let mut map = Self::new(filtration);
        entries.iter().enumerate().for_each(|(place, entry)| map.insert(&entry.cell, place));
        map
    }

    #[inline]
    pub(crate) fn get(&self, cell: &F::Cell) -> Option<u32> {
        match self.filtration.index(cell) {
            Some(index) => self.by_index.get(index).filter(|&&number| number != u32::MAX),
            None => self.by_name.get(cell),
        }
        .copied()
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
