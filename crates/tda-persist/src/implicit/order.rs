//! The one order on the cells of a dimension: by value, then by name.

use std::cmp::Ordering;
use std::collections::BinaryHeap;

use tda_base::sort::Sorter;
use tda_complex::Filtration;

use crate::{Error, Prime, Result};

/// A cell with its value.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Entry<C> {
    pub(crate) value: f64,
    pub(crate) cell: C,
}

impl<C> Entry<C> {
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
    sorter: Sorter<(f64, usize)>,
    keys: Vec<(f64, usize)>,
}

impl EntrySorter {
    pub(crate) fn sorted<C: Ord + Clone>(&mut self, entries: Vec<Entry<C>>) -> Vec<Entry<C>> {
        self.keys.clear();
        self.keys.extend(entries.iter().map(|entry| entry.value).zip(0..));
        self.sorter.sort(&mut self.keys, |key| key.0);
        let mut sorted: Vec<_> = self.keys.iter().map(|key| entries[key.1].clone()).collect();
        for ties in sorted.chunk_by_mut(|a, b| a.value == b.value).filter(|ties| ties.len() > 1) {
            ties.sort_unstable_by(|a, b| a.cell.cmp(&b.cell));
        }
        sorted
    }
}

/// A column under reduction: a sum of terms, gathered only when their row is the greatest.
pub(crate) struct WorkingColumn<R>(BinaryHeap<(R, u32)>);

impl<R: Ord> WorkingColumn<R> {
    pub(crate) fn new() -> Self {
        Self(BinaryHeap::new())
    }

    pub(crate) fn bytes(&self) -> usize {
        self.0.len() * size_of::<(R, u32)>()
    }

    pub(crate) fn clear(&mut self) {
        self.0.clear();
    }

    #[inline]
    pub(crate) fn add(&mut self, row: R, coefficient: u32) {
        self.0.push((row, coefficient));
    }

    /// Removes the greatest row whose terms do not cancel, and gives their sum.
    #[inline]
    pub(crate) fn pop(&mut self, p: Prime) -> Option<(R, u32)> {
        loop {
            let (row, mut sum) = self.0.pop()?;
            while let Some(&(_, more)) = self.0.peek().filter(|next| next.0 == row) {
                sum = p.add(sum, more);
                self.0.pop();
            }
            if sum != 0 {
                return Some((row, sum));
            }
        }
    }
}
