//! The conformance check must name each way of breaking a filtration.

use tda_complex::{Explicit, Filtration};
use tda_persist::{Error, barcodes, check};

use crate::inputs::*;

fn triangle() -> Table {
    Table::of(&Explicit::unfiltered([[0, 1, 2]]).unwrap())
}

#[track_caller]
fn assert_breaks(filtration: &impl Filtration, expected: &str) {
    match check(filtration, &options(1, 2)) {
        Err(Error::BrokenLaw { law, .. }) => assert!(law.contains(expected), "{law}"),
        other => panic!("{other:?}"),
    }
}

#[test]
fn faults_in_the_cells_are_named() {
    let broken = |fault: fn(&mut (usize, f64, Boundary))| {
        let mut table = triangle();
        fault(&mut table.cells[6]);
        table
    };
    assert_eq!(check(&triangle(), &options(1, 2)), Ok(()));
    assert_breaks(&broken(|cell| cell.1 = f64::NAN), "NaN");
    assert_breaks(&broken(|cell| cell.1 = -1.0), "no later");
    assert_breaks(&broken(|cell| cell.2[0].1 *= -1), "boundary of a boundary");
    assert_breaks(&broken(|cell| cell.2[0].1 = 0), "is zero");
    assert_breaks(&broken(|cell| cell.2.push(cell.2[0])), "visited once");
    assert_breaks(&broken(|cell| cell.2[0].0 = 0), "cofacets");
    assert!(barcodes(&broken(|cell| cell.1 = -1.0), &options(1, 2)).is_err());
}

/// A triangle with one method, named by the string, gone wrong.
struct Faulty(Table, &'static str);

impl Filtration for Faulty {
    type Cell = usize;

    fn value(&self, cell: &usize) -> f64 {
        self.0.value(cell)
    }

    fn cells(&self, dim: usize, mut visit: impl FnMut(usize)) {
        (0..1 + usize::from(self.1 == "listed once")).for_each(|_| self.0.cells(dim, &mut visit));
    }

    fn facets(&self, cell: &usize, visit: impl FnMut(usize, i32)) {
        self.0.facets(cell, visit);
    }

    fn cofacets(&self, cell: &usize, mut visit: impl FnMut(usize, i32)) {
        self.0.cofacets(cell, |cofacet, sign| {
            visit(cofacet, if self.1 == "`cofacets`" { 1 } else { sign })
        });
    }

    fn first_cofacet(&self, cell: &usize) -> Option<(usize, i32)> {
        self.0.first_cofacet(cell).filter(|_| self.1 != "first_cofacet")
    }

    fn last_facet(&self, cell: &usize) -> Option<(usize, i32)> {
        self.0.last_facet(cell).filter(|_| self.1 != "last_facet")
    }

    fn index(&self, cell: &usize) -> Option<usize> {
        (self.1 == "indices").then_some(cell / 2)
    }
}

#[test]
fn faults_in_the_methods_are_named() {
    for fault in ["listed once", "`cofacets`", "first_cofacet", "last_facet", "indices"] {
        assert_breaks(&Faulty(triangle(), fault), fault);
    }
}
