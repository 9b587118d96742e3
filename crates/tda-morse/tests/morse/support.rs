//! Plain references and generators.

use proptest::prelude::*;
use tda_barcode::Barcode;
use tda_complex::{Explicit, Filtration};
use tda_morse::{Diagram, Direction, Grid, Mesh, Options, ValuesOn};
use tda_persist::Prime;

pub(crate) fn options() -> impl Strategy<Value = Options> {
    let direction = prop::sample::select(&[Direction::Sublevel, Direction::Superlevel][..]);
    let modulus = prop::sample::select(&[2, 3, 5][..]);
    let max_degree = prop::sample::select(&[0, 1, usize::MAX, usize::MAX, usize::MAX][..]);
    (direction, modulus, max_degree).prop_map(|(direction, modulus, max_degree)| Options {
        direction,
        max_degree,
        modulus: Prime::new(modulus).unwrap(),
        ..Options::default()
    })
}

/// Values that range from all plateaus to no ties.
pub(crate) fn values(count: usize) -> impl Strategy<Value = Vec<f64>> {
    prop::sample::select(&[1, 2, 5, 1000][..])
        .prop_flat_map(move |top| prop::collection::vec((-1..top).prop_map(f64::from), count))
}

pub(crate) fn sign(direction: Direction) -> f64 {
    if direction == Direction::Sublevel { 1.0 } else { -1.0 }
}

pub(crate) fn reference(
    filtration: &impl Filtration,
    degrees: usize,
    modulus: Prime,
) -> Vec<Barcode> {
    let options = tda_persist::Options { max_degree: degrees - 1, modulus, ..Default::default() };
    tda_persist::reference::barcodes(filtration, &options).unwrap()
}

pub(crate) fn lower_star(mesh: &Mesh, levels: &[f64]) -> Explicit {
    let value =
        |simplex: &[u32]| simplex.iter().map(|&v| levels[v as usize]).fold(f64::MIN, f64::max);
    let simplices = (0..=mesh.dim()).flat_map(|dim| mesh.simplices(dim));
    Explicit::new(simplices.map(|simplex| (simplex, value(simplex)))).unwrap()
}

pub(crate) fn assert_sites_hold_the_levels(diagram: &Diagram, values: &[f64]) {
    for feature in diagram.features.iter().flatten() {
        assert_eq!(values[feature.birth_site], feature.birth);
        let never = sign(diagram.direction) * f64::INFINITY;
        assert_eq!(feature.death_site.map_or(never, |site| values[site]), feature.death);
    }
}

/// A grid's cubical complex, straight from the definition. A cell's coordinates are doubled, so
/// that it extends along the axes where they are odd.
pub(crate) struct Cubical<'a>(pub &'a Grid, pub Direction);

impl Cubical<'_> {
    fn on_vertices(&self) -> bool {
        self.0.values_on() == ValuesOn::Vertices
    }

    fn side(&self, axis: usize) -> usize {
        match (self.0.periodic()[axis], self.on_vertices()) {
            (true, _) => 2 * self.0.shape()[axis],
            (false, true) => 2 * self.0.shape()[axis] - 1,
            (false, false) => 2 * self.0.shape()[axis] + 1,
        }
    }

    fn beside(&self, axis: usize, x: usize) -> impl Iterator<Item = (usize, i32)> {
        let (side, periodic) = (self.side(axis), self.0.periodic()[axis]);
        let lower = (periodic || x > 0).then_some(((x + side - 1) % side, -1));
        lower.into_iter().chain((periodic || x + 1 < side).then_some(((x + 1) % side, 1)))
    }

    fn incident(&self, cell: &[usize], parity: usize, mut visit: impl FnMut(Vec<usize>, i32)) {
        // On a circle of one edge, the two ends cancel.
        for axis in (0..cell.len()).filter(|&axis| cell[axis] % 2 == parity && self.side(axis) != 2)
        {
            let flips = cell[..axis].iter().sum::<usize>() + 1 - parity;
            for (x, sign) in self.beside(axis, cell[axis]) {
                let mut other = cell.to_vec();
                other[axis] = x;
                visit(other, if flips.is_multiple_of(2) { sign } else { -sign });
            }
        }
    }
}

impl Filtration for Cubical<'_> {
    type Cell = Vec<usize>;

    fn value(&self, cell: &Vec<usize>) -> f64 {
        let Some(axis) = cell.iter().position(|x| (x % 2 == 1) == self.on_vertices()) else {
            let site =
                cell.iter().zip(self.0.shape()).fold(0, |site, (x, side)| site * side + x / 2);
            return (sign(self.1) * self.0.values()[site]).min(f64::INFINITY);
        };
        let values = self.beside(axis, cell[axis]).map(|(x, _)| {
            let mut other = cell.clone();
            other[axis] = x;
            self.value(&other)
        });
        values.reduce(if self.on_vertices() { f64::max } else { f64::min }).unwrap()
    }

    fn cells(&self, dim: usize, visit: impl FnMut(Vec<usize>)) {
        let all = (0..self.0.shape().len()).fold(vec![vec![]], |cells: Vec<Vec<usize>>, axis| {
            let longer =
                |cell: Vec<usize>| (0..self.side(axis)).map(move |x| [&cell[..], &[x]].concat());
            cells.into_iter().flat_map(longer).collect()
        });
        all.into_iter()
            .filter(|cell| cell.iter().map(|x| x % 2).sum::<usize>() == dim)
            .for_each(visit);
    }

    fn facets(&self, cell: &Vec<usize>, visit: impl FnMut(Vec<usize>, i32)) {
        self.incident(cell, 1, visit);
    }

    fn cofacets(&self, cell: &Vec<usize>, visit: impl FnMut(Vec<usize>, i32)) {
        self.incident(cell, 0, visit);
    }
}
