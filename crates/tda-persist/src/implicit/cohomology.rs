//! Column reduction of a coboundary matrix that is never stored.

use std::cmp::Reverse;
use std::ops::Range;

use tda_complex::Filtration;

use super::{CellMap, Entry, WorkingColumn};
use crate::{Options, Result};

/// The earliest cofacet of a cell, if it enters with the cell and has no later facet.
///
/// The two then cancel whatever else the filtration holds (Bauer, 2021), so such *apparent pairs*,
/// nearly all pairs of a clique complex, are found again when needed instead of stored. Cells with
/// an index are stored anyway, and take no part in this.
#[inline]
pub(super) fn apparent_cofacet<F: Filtration>(
    filtration: &F,
    entry: &Entry<F::Cell>,
) -> Option<F::Cell> {
    filtration.index(&entry.cell).is_none().then_some(())?;
    let (cofacet, _) = filtration.first_cofacet(&entry.cell)?;
    is_apparent(filtration, &cofacet, entry, filtration.last_facet(&cofacet)).then_some(cofacet)
}

/// The other way round from [`apparent_cofacet`], with the coefficient between the two.
#[inline]
pub(super) fn apparent_facet<F: Filtration>(
    filtration: &F,
    entry: &Entry<F::Cell>,
) -> Option<(F::Cell, i32)> {
    filtration.index(&entry.cell).is_none().then_some(())?;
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
        && filtration.index(partner).is_none()
        && filtration.value(partner) == entry.value
}

/// A reduced column, scaled so that its pivot has coefficient 1, as a range of terms.
#[derive(Clone)]
enum Reduced {
    /// The cells whose coboundaries sum to it: short, where a coboundary has thousands of rows.
    Cochain(Range<usize>),
    /// Its own rows after the pivot: short, where cells are stored and so have few cofacets.
    Rows(Range<usize>),
}

/// The reduced columns of one degree, which arrive latest first.
pub(super) struct Cohomology<'a, F: Filtration> {
    filtration: &'a F,
    options: &'a Options,
    /// For each pivot, the place of its column in `reduced`.
    pub(super) pivots: CellMap<'a, F>,
    reduced: Vec<Reduced>,
    cochains: Vec<(F::Cell, u32)>,
    rows: Vec<(Entry<F::Cell>, u32)>,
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
            rows: Vec::new(),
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
        self.cochain.add(cell.clone(), 1);
        if p.reduce(sign) != 0
            && self.pivots.get(&first).is_none()
            && let Some(pivot) = Entry::of(filtration, first)?
            && apparent_facet(filtration, &pivot).is_none()
        {
            self.keep(&pivot.cell, p.reduce(sign), false);
            return Ok(Some(pivot));
        }

        self.add_coboundary(cell, 1, None)?;
        let mut steps = 0_usize;
        while let Some((Reverse(pivot), coefficient)) = self.column.pop(p) {
            let factor = p.neg(coefficient);
            if let Some(place) = self.pivots.get(&pivot.cell) {
                self.add_reduced(place, factor, &pivot)?;
            } else if let Some((facet, sign)) = apparent_facet(filtration, &pivot) {
                let factor = p.mul(factor, p.reduce(sign));
                self.add_coboundary(&facet, factor, Some(&pivot))?;
                self.cochain.add(facet, factor);
            } else {
                self.keep(&pivot.cell, coefficient, filtration.index(&pivot.cell).is_some());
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
        let kept = size_of_val(&self.cochains[..]) + size_of_val(&self.rows[..]);
        self.options.check_memory((kept + self.column.bytes() + self.cochain.bytes()) as u64)
    }

    /// Adds the rows after `pivot` only, since the caller knows that the others cancel.
    #[inline]
    fn add_coboundary(
        &mut self,
        cell: &F::Cell,
        factor: u32,
        pivot: Option<&Entry<F::Cell>>,
    ) -> Result<()> {
        let (filtration, p, mut outcome) = (self.filtration, self.options.modulus, Ok(()));
        filtration.cofacets(cell, |cofacet, sign| match Entry::of(filtration, cofacet) {
            Ok(Some(row)) if pivot.is_none_or(|pivot| row > *pivot) => {
                self.column.add(Reverse(row), p.mul(factor, p.reduce(sign)));
            }
            Ok(_) => {}
            Err(error) => outcome = Err(error),
        });
        outcome
    }

    fn add_reduced(&mut self, place: usize, factor: u32, pivot: &Entry<F::Cell>) -> Result<()> {
        let p = self.options.modulus;
        match self.reduced[place].clone() {
            Reduced::Rows(range) => {
                for (row, coefficient) in &self.rows[range] {
                    self.column.add(Reverse(row.clone()), p.mul(factor, *coefficient));
                }
            }
            Reduced::Cochain(range) => {
                for at in range {
                    let (cell, coefficient) = self.cochains[at].clone();
                    self.add_coboundary(&cell, p.mul(factor, coefficient), Some(pivot))?;
                    if self.filtration.index(&pivot.cell).is_none() {
                        self.cochain.add(cell, p.mul(factor, coefficient));
                    }
                }
            }
        }
        Ok(())
    }

    /// Stores the column under reduction, whose pivot has just been taken out of it.
    fn keep(&mut self, pivot: &F::Cell, coefficient: u32, as_rows: bool) {
        let p = self.options.modulus;
        let scale = p.inverse(coefficient);
        self.pivots.insert(pivot, self.reduced.len());
        self.reduced.push(if as_rows {
            let start = self.rows.len();
            while let Some((Reverse(row), coefficient)) = self.column.pop(p) {
                self.rows.push((row, p.mul(coefficient, scale)));
            }
            Reduced::Rows(start..self.rows.len())
        } else {
            let start = self.cochains.len();
            while let Some((cell, coefficient)) = self.cochain.pop(p) {
                self.cochains.push((cell, p.mul(coefficient, scale)));
            }
            Reduced::Cochain(start..self.cochains.len())
        });
    }
}
