//! The edges of a simplicial filtration, and the cliques that they allow.

use tda_base::Lists;

use crate::Simplex;

/// The far end of an edge, and the edge's value. Packing saves a quarter of a large graph.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C, packed(4))]
struct Neighbor {
    vertex: u32,
    value: f64,
}

/// Each vertex's neighbours, in increasing order.
#[derive(Clone, Debug)]
pub(crate) struct Graph {
    vertex_count: u32,
    neighbors: Lists<Neighbor>,
}

impl Graph {
    pub(crate) fn new(vertex_count: usize, edges: &[(u32, u32, f64)]) -> Self {
        let ends = edges.iter().flat_map(|&(u, v, value)| {
            [
                (u as usize, Neighbor { vertex: v, value }),
                (v as usize, Neighbor { vertex: u, value }),
            ]
        });
        let mut neighbors = Lists::group(vertex_count, ends);
        (0..vertex_count).for_each(|v| neighbors.of_mut(v).sort_unstable_by_key(|n| n.vertex));
        Self { vertex_count: vertex_count as u32, neighbors }
    }

    pub(crate) fn repeated_edge(&self) -> Option<(u32, u32)> {
        (0..self.vertex_count).find_map(|u| {
            let mut pairs = self.neighbors.of(u as usize).windows(2);
            pairs.find(|pair| pair[0].vertex == pair[1].vertex).map(|pair| (u, pair[0].vertex))
        })
    }

    /// The value of an edge, or infinity if there is none.
    #[inline]
    pub(crate) fn value(&self, u: u32, v: u32) -> f64 {
        let list = self.neighbors.of(u as usize);
        // A vertex that is joined to all others has each at a known place.
        match list.get((v - u32::from(v > u)) as usize) {
            Some(neighbor) if neighbor.vertex == v => neighbor.value,
            _ => list
                .binary_search_by_key(&v, |n| n.vertex)
                .map_or(f64::INFINITY, |at| list[at].value),
        }
    }

    /// Visits (larger end, smaller end, value) for each edge of value at most `radius`.
    #[inline]
    pub(crate) fn edges(&self, radius: f64, mut visit: impl FnMut(u32, u32, f64)) {
        for u in 0..self.vertex_count {
            let lower = self.neighbors.of(u as usize).iter().take_while(|n| n.vertex < u);
            lower.filter(|n| n.value <= radius).for_each(|n| visit(u, n.vertex, n.value));
        }
    }

    /// In increasing order, each vertex from `from` on that is joined to all of a simplex by edges
    /// of value at most `bound`, with the latest such value.
    #[inline]
    fn apexes(&self, simplex: &Simplex, from: u32, bound: f64) -> impl Iterator<Item = (u32, f64)> {
        let (vertices, bound) = (simplex.vertices(), bound.min(f64::MAX));
        let list = |v: u32| self.neighbors.of(v as usize);
        let loneliest = vertices.iter().copied().min_by_key(|&v| list(v).len());
        let candidates = loneliest.map(list).unwrap_or_default();
        let candidates = &candidates[candidates.partition_point(|n| n.vertex < from)..];
        candidates.iter().filter(move |n| n.value <= bound).filter_map(
            move |&Neighbor { vertex, value }| {
                let others = vertices.iter().filter(|&&v| Some(v) != loneliest);
                let mut values = others.map(|&v| self.value(v, vertex));
                let latest =
                    values.try_fold(value, |latest, x| (x <= bound).then(|| x.max(latest)));
                latest.map(|latest| (vertex, latest))
            },
        )
    }

    /// Visits the cliques of a dimension, until `visit` returns false.
    pub(crate) fn cliques(&self, dim: usize, visit: &mut impl FnMut(Simplex) -> bool) {
        (0..self.vertex_count).all(|v| self.extend(Simplex::new([v]), dim, visit));
    }

    fn extend(
        &self,
        simplex: Simplex,
        more: usize,
        visit: &mut impl FnMut(Simplex) -> bool,
    ) -> bool {
        if more == 0 {
            return visit(simplex);
        }
        let later = self.apexes(&simplex, simplex.vertices()[simplex.dim()] + 1, f64::INFINITY);
        let mut larger = later.filter_map(|(apex, _)| simplex.cofacet(apex));
        larger.all(|(larger, _)| self.extend(larger, more - 1, visit))
    }

    /// The cliques with one more vertex, and the sign of `simplex` in the boundary of each.
    #[inline]
    pub(crate) fn cofacets(&self, simplex: &Simplex) -> impl Iterator<Item = (Simplex, i32)> {
        self.apexes(simplex, 0, f64::INFINITY).filter_map(|(apex, _)| simplex.cofacet(apex))
    }

    /// The earliest cofacet, up to `threshold`, of a simplex whose value is `own`. `value` takes an
    /// apex and a lower bound: no cofacet precedes its edges or the simplex.
    ///
    /// The first pass tries the cofacets that could tie with the simplex, and usually ends at once.
    #[inline]
    pub(crate) fn first_cofacet(
        &self,
        simplex: &Simplex,
        own: f64,
        threshold: f64,
        value: impl Fn(u32, f64) -> f64,
    ) -> Option<(Simplex, i32)> {
        let mut first = (threshold.min(f64::MAX), u32::MAX);
        for could_tie in [true, false] {
            for (apex, latest) in self.apexes(simplex, 0, if could_tie { own } else { first.0 }) {
                if (latest <= own) == could_tie && (latest, apex) < first {
                    let found = (value(apex, latest.max(own)), apex);
                    if found < first && found.0 <= own {
                        return simplex.cofacet(apex);
                    }
                    first = if found < first { found } else { first };
                }
            }
        }
        simplex.cofacet(first.1).filter(|_| first.1 != u32::MAX)
    }
}
