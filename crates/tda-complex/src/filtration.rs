//! The trait through which reductions read a complex.

use std::fmt::Debug;
use std::hash::Hash;

use crate::Flag;

/// A finite cell complex in which each cell enters at a value. It may stay implicit.
///
/// Four methods make a filtration. They may visit cells in any order, but each cell once only.
/// The laws, which `tda_persist::check` tests, are:
///
/// - No value is NaN or minus infinity, and no cell enters before one of its facets.
/// - `facets` and `cofacets` list the same incidences with the same non-zero coefficients.
/// - The boundary of a boundary is zero.
///
/// A cell whose value is infinite or above the [`threshold`](Self::threshold) is *absent*. Readers
/// skip it, so methods need not. Within a dimension, cells are ordered by value and then by `Ord`.
///
/// ```
/// use tda_complex::Filtration;
///
/// /// A circle as one vertex, cell 0, and one loop, cell 1, whose two ends cancel.
/// struct Circle;
///
/// impl Filtration for Circle {
///     type Cell = usize;
///
///     fn value(&self, cell: &usize) -> f64 {
///         *cell as f64
///     }
///     fn cells(&self, dim: usize, visit: impl FnMut(usize)) {
///         (0..2).filter(|&cell| cell == dim).for_each(visit);
///     }
///     fn facets(&self, _: &usize, _: impl FnMut(usize, i32)) {}
///     fn cofacets(&self, _: &usize, _: impl FnMut(usize, i32)) {}
/// }
///
/// assert_eq!((Circle.threshold(), Circle.first_cofacet(&0)), (f64::INFINITY, None));
/// ```
pub trait Filtration: Sync {
    /// A name for a cell, unique across all dimensions and cheap to clone.
    type Cell: Clone + Ord + Hash + Debug + Send + Sync;

    /// The value at which a cell enters.
    fn value(&self, cell: &Self::Cell) -> f64;

    /// Visits the cells of dimension `dim`, if there are any.
    fn cells(&self, dim: usize, visit: impl FnMut(Self::Cell));

    /// Visits each cell in the boundary of `cell`, with its coefficient there.
    fn facets(&self, cell: &Self::Cell, visit: impl FnMut(Self::Cell, i32));

    /// Visits each cell that has `cell` in its boundary, with the coefficient of `cell` there.
    fn cofacets(&self, cell: &Self::Cell, visit: impl FnMut(Self::Cell, i32));

    /// The value at which the filtration is cut off. Cells at exactly this value are present.
    fn threshold(&self) -> f64 {
        f64::INFINITY
    }

    /// The relative error of computed values, if equal ones may come out unequal. A bar no longer
    /// than this share of its birth counts as having no length.
    fn rounding(&self) -> f64 {
        0.0
    }

    /// As [`cells`](Self::cells), until `visit` returns false. Override it if there can be so many
    /// cells that cancelled work should not wait for them all to pass.
    fn cells_while(&self, dim: usize, mut visit: impl FnMut(Self::Cell) -> bool) {
        let mut going = true;
        self.cells(dim, |cell| going = going && visit(cell));
    }

    /// The earliest present cofacet, with its coefficient. Override it for speed only.
    #[inline]
    fn first_cofacet(&self, cell: &Self::Cell) -> Option<(Self::Cell, i32)> {
        let (mut least, mut first) = (self.threshold().min(f64::MAX), None);
        self.cofacets(cell, |cofacet, coefficient| {
            let value = self.value(&cofacet);
            if value < least || (value == least && first.as_ref().is_none_or(|(c, _)| cofacet < *c))
            {
                (least, first) = (value, Some((cofacet, coefficient)));
            }
        });
        first
    }

    /// The latest facet of a present cell, with its coefficient. Override it for speed only.
    #[inline]
    fn last_facet(&self, cell: &Self::Cell) -> Option<(Self::Cell, i32)> {
        let (mut most, mut last) = (f64::NEG_INFINITY, None);
        self.facets(cell, |facet, coefficient| {
            let value = self.value(&facet);
            if value > most || (value == most && last.as_ref().is_none_or(|(c, _)| facet > *c)) {
                (most, last) = (value, Some((facet, coefficient)));
            }
        });
        last
    }

    /// The cell's place, from 0, among those that [`cells`](Self::cells) visits for its dimension,
    /// under any fixed numbering. A complex that stores its cells should give one for all those of a dimension:
    /// readers then use arrays in place of hash tables.
    #[inline]
    fn index(&self, _cell: &Self::Cell) -> Option<usize> {
        None
    }

    /// The numbers of a cell's vertices, which for a complex on data are its row numbers. Cycles are
    /// reported through it. The default, for cells that have no such numbers, visits nothing.
    fn vertices(&self, _cell: &Self::Cell, _visit: impl FnMut(usize)) {}

    /// The same filtration as a [`Flag`], if it is one. Reductions then take their fastest route.
    fn as_flag(&self) -> Option<&Flag<'_>> {
        None
    }
}
