//! A filtration from nothing but a value for each simplex.

use tda_base::Lists;
use tda_mm::MetricSpace;

use crate::edges::list_edges;
use crate::{Error, Filtration, Result, Simplex};

/// The rule that says when each simplex enters. Any `Fn(&[u32]) -> f64` is one.
pub trait SimplexValue: Sync {
    /// The value of the simplex on these vertices, which increase, or infinity if it never enters.
    /// It must be at least that of each face, rounding included.
    fn value(&self, vertices: &[u32]) -> f64;
}

impl<F: Fn(&[u32]) -> f64 + Sync> SimplexValue for F {
    #[inline]
    fn value(&self, vertices: &[u32]) -> f64 {
        self(vertices)
    }
}

/// The simplicial filtration in which each simplex enters at the value that a rule gives it.
///
/// This type enumerates, orders and signs the simplices. It stores only the edges (at most 2²⁷), and
/// asks the rule about a larger simplex only if all its edges are present.
///
/// ```
/// use tda_complex::{Filtration, Simplicial};
///
/// // Each simplex enters at its dimension: a tetrahedron, cut off before it is filled.
/// let skeleta = Simplicial::new(4, 2.0, |vertices: &[u32]| vertices.len() as f64 - 1.0)?;
/// let mut triangles = 0;
/// skeleta.cells(2, |_| triangles += 1);
/// assert_eq!(triangles, 4);
/// # Ok::<(), tda_complex::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Simplicial<V> {
    rule: V,
    threshold: f64,
    vertex_values: Vec<f64>,
    /// Each vertex's neighbours in increasing order, with the values of the edges to them.
    neighbors: Lists<(u32, f64)>,
}

/// Points that are all at distance zero, so that every pair is a candidate edge.
struct Coincident(usize);

impl MetricSpace for Coincident {
    fn len(&self) -> usize {
        self.0
    }

    fn distance(&self, _: usize, _: usize) -> f64 {
        0.0
    }
}

impl<V: SimplexValue> Simplicial<V> {
    /// The filtration on vertices `0..vertex_count`, up to `threshold`. It tries every pair.
    pub fn new(vertex_count: usize, threshold: f64, rule: V) -> Result<Self> {
        Self::build(&Coincident(vertex_count), threshold.max(0.0), threshold, rule)
    }

    /// The filtration on the points of a space, for a rule under which no edge enters before its
    /// length. Edges are found by neighbour search, so a small threshold suits a large space.
    pub fn on_space(space: &dyn MetricSpace, threshold: f64, rule: V) -> Result<Self> {
        if threshold < 0.0 {
            return Err(Error::InvalidThreshold(threshold));
        }
        Self::build(space, threshold, threshold, rule)
    }

    fn build(space: &dyn MetricSpace, radius: f64, threshold: f64, rule: V) -> Result<Self> {
        if threshold.is_nan() {
            return Err(Error::InvalidThreshold(threshold));
        }
        let edges = list_edges(space, radius, |u, v, _| match rule.value(&[v, u]) {
            value if value > threshold => f64::INFINITY,
            value => value,
        })?;
        let len = space.len();
        let vertex_values: Vec<f64> = (0..len as u32).map(|v| rule.value(&[v])).collect();
        if let Some(vertex) =
            vertex_values.iter().position(|x| x.is_nan() || *x == f64::NEG_INFINITY)
        {
            return Err(Error::InvalidVertexValue { vertex, value: vertex_values[vertex] });
        }
        let enters = |v: u32| vertex_values[v as usize];
        if let Some(&(u, v, value)) = edges.iter().find(|e| e.2 < enters(e.0).max(enters(e.1))) {
            return Err(Error::InvalidEdge { u, v, value });
        }
        let ends = edges.iter().flat_map(|&(u, v, x)| [(u as usize, (v, x)), (v as usize, (u, x))]);
        let mut neighbors = Lists::group(len, ends);
        (0..len).for_each(|v| neighbors.of_mut(v).sort_unstable_by_key(|neighbor| neighbor.0));
        Ok(Self { rule, threshold, vertex_values, neighbors })
    }

    /// Visits in increasing order, while `visit` returns true, each vertex from `from` on that is
    /// joined to all of `vertices` by edges of value at most `bound`, and the latest such value.
    #[inline]
    fn common_neighbors(
        &self,
        vertices: &[u32],
        from: u32,
        bound: f64,
        mut visit: impl FnMut(u32, f64) -> bool,
    ) -> bool {
        let Some((&first, others)) = vertices.split_first() else { return true };
        let candidates = self.neighbors.of(first as usize);
        let candidates = &candidates[candidates.partition_point(|n| n.0 < from)..];
        candidates.iter().filter(|n| n.1 <= bound).all(|&(apex, value)| {
            let latest = others.iter().try_fold(value, |latest, &v| {
                self.edge_value(v, apex).filter(|&x| x <= bound).map(|x| x.max(latest))
            });
            latest.is_none_or(|latest| visit(apex, latest))
        })
    }

    #[inline]
    fn edge_value(&self, u: u32, v: u32) -> Option<f64> {
        let list = self.neighbors.of(u as usize);
        // A vertex joined to all others has each at a known place.
        match list.get((v - u32::from(v > u)) as usize) {
            Some(&(neighbor, value)) if neighbor == v => Some(value),
            _ => list.binary_search_by_key(&v, |n| n.0).ok().map(|at| list[at].1),
        }
    }

    /// Visits the cliques that add `more` later vertices to `simplex`.
    fn extend(
        &self,
        simplex: Simplex,
        more: usize,
        visit: &mut impl FnMut(Simplex) -> bool,
    ) -> bool {
        if more == 0 {
            return visit(simplex);
        }
        let after = simplex.vertices()[simplex.dim()] + 1;
        self.common_neighbors(simplex.vertices(), after, f64::INFINITY, |apex, _| {
            simplex.cofacet(apex).is_none_or(|(larger, _)| self.extend(larger, more - 1, visit))
        })
    }
}

impl<V: SimplexValue> Filtration for Simplicial<V> {
    type Cell = Simplex;

    #[inline]
    fn value(&self, cell: &Simplex) -> f64 {
        match *cell.vertices() {
            [v] => self.vertex_values[v as usize],
            [u, v] => self.edge_value(u, v).unwrap_or(f64::INFINITY),
            _ => self.rule.value(cell.vertices()),
        }
    }

    fn cells(&self, dim: usize, mut visit: impl FnMut(Simplex)) {
        self.cells_while(dim, |cell| {
            visit(cell);
            true
        });
    }

    fn cells_while(&self, dim: usize, mut visit: impl FnMut(Simplex) -> bool) {
        (0..self.vertex_values.len() as u32)
            .all(|v| self.extend(Simplex::new([v]), dim, &mut visit));
    }

    #[inline]
    fn facets(&self, cell: &Simplex, mut visit: impl FnMut(Simplex, i32)) {
        cell.facets().for_each(|(facet, sign)| visit(facet, sign));
    }

    #[inline]
    fn cofacets(&self, cell: &Simplex, mut visit: impl FnMut(Simplex, i32)) {
        self.common_neighbors(cell.vertices(), 0, f64::INFINITY, |apex, _| {
            cell.cofacet(apex).into_iter().for_each(|(cofacet, sign)| visit(cofacet, sign));
            true
        });
    }

    fn threshold(&self) -> f64 {
        self.threshold
    }

    /// No cofacet precedes its edges or `cell`, which spares most calls to the rule. The first pass
    /// tries those that could tie with `cell`, in their order, and usually ends at once.
    fn first_cofacet(&self, cell: &Simplex) -> Option<(Simplex, i32)> {
        let (own, mut least, mut first) =
            (self.value(cell), self.threshold.min(f64::MAX), u32::MAX);
        for could_tie in [true, false] {
            let bound = if could_tie { own } else { least };
            let exhausted = self.common_neighbors(cell.vertices(), 0, bound, |apex, latest| {
                if (latest <= own) == could_tie && latest <= least {
                    let value = cell.cofacet(apex).map_or(f64::INFINITY, |(c, _)| self.value(&c));
                    if (value, apex) < (least, first) {
                        (least, first) = (value, apex);
                    }
                }
                least > own || first == u32::MAX
            });
            if !exhausted {
                break;
            }
        }
        cell.cofacet(first).filter(|_| first != u32::MAX)
    }

    #[inline]
    fn index(&self, cell: &Simplex) -> Option<usize> {
        if let [vertex] = *cell.vertices() { Some(vertex as usize) } else { None }
    }

    fn vertices(&self, cell: &Simplex, mut visit: impl FnMut(usize)) {
        cell.vertices().iter().for_each(|&vertex| visit(vertex as usize));
    }
}
