//! Column reduction of a coboundary matrix that is never stored.

use std::cmp::Reverse;
use std::ops::Range;

use tda_complex::Filtration;

use super::{CellMap, Entry, WorkingColumn};
use crate::{Options, Result};

/// The earliest cofacet of a cell, if it enters with the cell and has no later facet.
///
/// The two then cancel whatever else the filtration holds (Bauer, 2021), so such *apparent pairs*,
/// nearly all pairs of a clique complex, are found again when needed instead of stored.
#[inline]
pub(super) fn apparent_cofacet<F: Filtration>(
    filtration: &F,
    entry: &Entry<F::Cell>,
) -> Option<F::Cell> {
    let (cofacet, _) = filtration.first_cofacet(&entry.cell)?;
    is_apparent(filtration, &cofacet, entry, filtration.last_facet(&cofacet)).then_some(cofacet)
}

/// The other way round from [`apparent_cofacet`], with the coefficient between the two.
#[inline]
pub(super) fn apparent_facet<F: Filtration>(
    filtration: &F,
    entry: &Entry<F::Cell>,
) -> Option<(F::Cell, i32)> {
    let (facet, coefficient) = filtration.last_facet(&entry.cell)?;
    let ties = filtration.value(&facet) == entry.value;
    (ties && is_apparent(filtration, &facet, entry, filtration.first_cofacet(&facet)))
        .then_some((facet, coefficient))
}

/// Whether `partner` ties with `entry` and, looking back, `found` it. The coefficient must be ±1,
/// so that it vanishes modulo no prime.
#[inline]
fn is_apparent<F: Filtration>(
    filtration: &F,
    partner: &F::Cell,
    entry: &Entry<F::Cell>,
    found: Option<(F::Cell, i32)>,
) -> bool {
    matches!(found, Some((cell, 1 | -1)) if cell == entry.cell)
        && filtration.value(partner) == entry.value
}

/// The reduced columns of one degree, which arrive latest first.
///
/// A column has thousands of rows, so each is kept as the few cells whose coboundaries sum to it,
/// scaled so that its pivot has coefficient 1.
pub(super) struct Cohomology<'a, F: Filtration> {
    filtration: &'a F,
    options: &'a Options,
    /// For each pivot, the place of its column in `reduced`.
    pub(super) pivots: CellMap<'a, F>,
    reduced: Vec<Range<usize>>,
    cochains: Vec<(F::Cell, u32)>,
    /// The column under reduction, and the cells whose coboundary it is.
    column: WorkingColumn<Reverse<Entry<F::Cell>>>,
    cochain: WorkingColumn<F::Cell>,
}

impl<'a, F: Filtration> Cohomology<'a, F> {
    pub(super) fn new(filtration: &'a F, options: &'a Options) -> Self {
        Self {
            filtration,
            options,
            pivots: CellMap::new(filtration),
            reduced: Vec::new(),
            cochains: Vec::new(),
            column: WorkingColumn::new(),
            cochain: WorkingColumn::new(),
        }
    }

    /// Reduces the coboundary of `cell` and returns its pivot. It calls `poll` during long work.
    pub(super) fn reduce(
        &mut self,
        cell: &F::Cell,
        poll: impl Fn() -> Result<()>,
    ) -> Result<Option<Entry<F::Cell>>> {
        let (filtration, p) = (self.filtration, self.options.modulus);
        let Some((first, sign)) = filtration.first_cofacet(cell) else { return Ok(None) };
        self.column.clear();
        self.cochain.clear();
        if p.reduce(sign) != 0
            && self.pivots.get(&first).is_none()
            && let Some(pivot) = Entry::of(filtration, first)?
            && apparent_facet(filtration, &pivot).is_none()
        {
            self.cochain.add(cell.clone(), 1);
            self.keep(&pivot.cell, p.reduce(sign));
            return Ok(Some(pivot));
        }

        self.add(cell.clone(), 1, None)?;
        let mut steps = 0_usize;
        while let Some((Reverse(pivot), coefficient)) = self.column.pop(p) {
            let factor = p.neg(coefficient);
            if let Some(place) = self.pivots.get(&pivot.cell) {
                for at in self.reduced[place as usize].clone() {
                    let (earlier, coefficient) = self.cochains[at].clone();
                    self.add(earlier, p.mul(factor, coefficient), Some(&pivot))?;
                }
            } else if let Some((facet, sign)) = apparent_facet(filtration, &pivot) {
                self.add(facet, p.mul(factor, p.reduce(sign)), Some(&pivot))?;
            } else {
                self.keep(&pivot.cell, coefficient);
                return self.check_memory().map(|()| Some(pivot));
            }
            steps += 1;
            if steps.is_multiple_of(256) {
                self.check_memory().and_then(|()| poll())?;
            }
        }
        Ok(None)
    }

    fn check_memory(&self) -> Result<()> {
        let kept = size_of_val(&self.cochains[..]);
        self.options.check_memory((kept + self.column.bytes() + self.cochain.bytes()) as u64)
    }

    /// Adds a multiple of a coboundary: the rows after `pivot` only, as the others cancel.
    #[inline]
    fn add(&mut self, cell: F::Cell, factor: u32, pivot: Option<&Entry<F::Cell>>) -> Result<()> {
        let (filtration, p, mut outcome) = (self.filtration, self.options.modulus, Ok(()));
        filtration.cofacets(&cell, |cofacet, sign| match Entry::of(filtration, cofacet) {
            Ok(Some(row)) if pivot.is_none_or(|pivot| row > *pivot) => {
                self.column.add(Reverse(row), p.mul(factor, p.reduce(sign)));
            }
            Ok(_) => {}
            Err(error) => outcome = Err(error),
        });
        self.cochain.add(cell, factor);
        outcome
    }

    /// Stores the column under reduction, whose pivot has this coefficient.
    fn keep(&mut self, pivot: &F::Cell, coefficient: u32) {
        let (p, start) = (self.options.modulus, self.cochains.len());
        let scale = p.inverse(coefficient);
        while let Some((cell, coefficient)) = self.cochain.pop(p) {
            self.cochains.push((cell, p.mul(coefficient, scale)));
        }
        self.pivots.insert(pivot, self.reduced.len());
        self.reduced.push(start..self.cochains.len());
    }
}
