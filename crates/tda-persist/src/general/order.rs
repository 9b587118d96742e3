//! The one order on the cells of a dimension: by value, then by name.

use std::cmp::Ordering;

use tda_base::sort::Sorter;
use tda_complex::Filtration;

use crate::{Error, Options, Result};

/// Cells are listed and sifted this many at a time.
pub(super) const BATCH: usize = 1 << 13;

/// A cell with its value.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Entry<C> {
    pub(crate) value: f64,
    pub(crate) cell: C,
}

impl<C: Clone> Entry<&C> {
    pub(crate) fn cloned(&self) -> Entry<C> {
        Entry { value: self.value, cell: self.cell.clone() }
    }
}

impl<C> Entry<C> {
    #[inline]
    pub(crate) fn as_ref(&self) -> Entry<&C> {
        Entry { value: self.value, cell: &self.cell }
    }

    /// The entry for a cell, unless it is absent.
    #[inline]
    pub(crate) fn of(filtration: &impl Filtration<Cell = C>, cell: C) -> Result<Option<Self>>
    where
        C: std::fmt::Debug,
    {
        let value = filtration.value(&cell);
        if value.is_nan() || value == f64::NEG_INFINITY {
            return Err(Error::broken_law("no value is NaN or -inf", &cell));
        }
        Ok((value.is_finite() && value <= filtration.threshold()).then_some(Self { value, cell }))
    }
}

impl<C: Eq> Eq for Entry<C> {}

impl<C: Ord> Ord for Entry<C> {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        let by_value = self.value.partial_cmp(&other.value).unwrap_or(Ordering::Equal);
        by_value.then_with(|| self.cell.cmp(&other.cell))
    }
}

impl<C: Ord> PartialOrd for Entry<C> {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// Sorts entries of any type of cell, with reusable buffers.
#[derive(Default)]
pub(crate) struct EntrySorter {
    sorter: Sorter<(f64, u32)>,
    keys: Vec<(f64, u32)>,
}

impl EntrySorter {
    /// Sorts by value, keeping the order of ties.
    pub(super) fn sort_keys(&mut self, keys: &mut [(f64, u32)]) {
        self.sorter.sort(keys, |key| key.0);
    }

    pub(crate) fn sorted<C: Ord + Clone>(&mut self, entries: Vec<Entry<C>>) -> Vec<Entry<C>> {
        self.keys.clear();
        self.keys.extend(entries.iter().map(|entry| entry.value).zip(0..));
        self.sorter.sort(&mut self.keys, |key| key.0);
        let mut sorted: Vec<_> =
            self.keys.iter().map(|key| entries[key.1 as usize].clone()).collect();
        for ties in sorted.chunk_by_mut(|a, b| a.value == b.value).filter(|ties| ties.len() > 1) {
            ties.sort_unstable_by(|a, b| a.cell.cmp(&b.cell));
        }
        sorted
    }
}

/// Hands over the cells of a dimension a batch at a time, until that fails.
pub(super) fn for_each_batch<F: Filtration>(
    filtration: &F,
    dim: usize,
    take: &mut dyn FnMut(&mut Vec<F::Cell>) -> Result<()>,
) -> Result<()> {
    let (mut batch, mut outcome) = (Vec::new(), Ok(()));
    filtration.cells_while(dim, |cell| {
        batch.push(cell);
        if batch.len() == BATCH {
            outcome = take(&mut batch);
            batch.clear();
        }
        outcome.is_ok()
    });
    outcome.and_then(|()| take(&mut batch))
}

/// Refuses a list of cells that is too long to sort.
pub(super) fn check_room<C>(entries: &[Entry<C>], options: &Options) -> Result<()> {
    options.check_count(entries.len(), 2 * size_of::<Entry<C>>() as u64 + 32)
}

/// The present cells of a dimension, in the filtration's own order of visit.
pub(crate) fn list<F: Filtration>(
    filtration: &F,
    dim: usize,
    options: &Options,
) -> Result<Vec<Entry<F::Cell>>> {
    let mut entries = Vec::new();
    for_each_batch(filtration, dim, &mut |batch| {
        for cell in batch.drain(..) {
            entries.extend(Entry::of(filtration, cell)?);
        }
        check_room(&entries, options)
    })?;
    Ok(entries)
}
