//! Reduction by union-find, for matrices with at most two entries in a column.
//!
//! That is the boundary of edges, and the coboundary of the cells next to the top dimension of a
//! manifold. A reduced column says that its pivot row equals a multiple of one other row, or zero,
//! so the reduced matrix is a forest and adding columns is following its links.

use crate::Prime;

/// A coefficient times a row. Any term with coefficient 0 stands for no entry.
#[derive(Clone, Copy, Default)]
pub(super) struct Term {
    pub(super) row: u32,
    pub(super) coefficient: u32,
}

/// What each row equals, modulo the columns so far. A root equals itself.
pub(super) struct Forest {
    links: Vec<Term>,
    p: Prime,
}

impl Forest {
    pub(super) fn new(rows: usize, p: Prime) -> Self {
        Self { links: (0..rows as u32).map(|row| Term { row, coefficient: 1 }).collect(), p }
    }

    /// The multiple of a root that a term equals, halving the path to it.
    #[inline]
    fn resolve(&mut self, mut term: Term) -> Term {
        while term.coefficient != 0 {
            let link = self.links[term.row as usize];
            let next = self.links[link.row as usize];
            let skip =
                Term { row: next.row, coefficient: self.p.mul(link.coefficient, next.coefficient) };
            self.links[term.row as usize] = skip;
            term =
                Term { row: skip.row, coefficient: self.p.mul(term.coefficient, skip.coefficient) };
            if link.row == next.row {
                break;
            }
        }
        term
    }

    /// Reduces columns in turn, and returns the [row, column] of each pivot.
    pub(super) fn pairs(mut self, columns: &[[Term; 2]]) -> Vec<[u32; 2]> {
        let mut pairs = Vec::with_capacity(columns.len().min(self.links.len()));
        for (start, batch) in (0..).step_by(64).zip(columns.chunks(64)) {
            // Reading ahead with no branch lets a large forest's cache misses overlap.
            let up = |row: u32| self.links[row as usize].row;
            let ahead = batch.as_flattened().iter().map(|term| up(up(up(term.row))));
            std::hint::black_box(ahead.fold(0, u32::wrapping_add));
            pairs.extend(
                (start..).zip(batch).filter_map(|(at, &column)| Some([self.add(column)?, at])),
            );
        }
        pairs
    }

    /// Reduces one more column and returns its pivot, the greatest row left in it.
    #[inline]
    pub(super) fn add(&mut self, column: [Term; 2]) -> Option<u32> {
        let (p, mut a, mut b) = (self.p, self.resolve(column[0]), self.resolve(column[1]));
        if a.row == b.row {
            a.coefficient = p.add(a.coefficient, std::mem::take(&mut b.coefficient));
        }
        if b.coefficient != 0 && (a.coefficient == 0 || b.row > a.row) {
            (a, b) = (b, a);
        }
        if a.coefficient == 0 {
            return None;
        }
        let coefficient = p.neg(p.mul(b.coefficient, p.inverse(a.coefficient)));
        self.links[a.row as usize] =
            Term { row: if coefficient == 0 { a.row } else { b.row }, coefficient };
        Some(a.row)
    }
}
