//! The column that is being reduced.

use std::collections::BinaryHeap;

use crate::Prime;

/// A sum of terms, gathered only when their row is the greatest.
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
