//! A filtration from nothing but a value for each simplex.

use tda_base::require;
use tda_mm::MetricSpace;

use crate::edges::{checked_threshold, list_edges};
use crate::graph::Graph;
use crate::{Error, Filtration, Result, Simplex};

/// The rule that says when each simplex of a [`Simplicial`] enters. Any `Fn(&[u32]) -> f64` is one.
///
/// ```
/// use tda_complex::{Filtration, Simplex, SimplexValue, Simplicial};
///
/// struct Sum(Vec<f64>);
///
/// impl SimplexValue for Sum {
///     fn value(&self, vertices: &[u32]) -> f64 {
///         vertices.iter().map(|&vertex| self.0[vertex as usize]).sum()
///     }
/// }
///
/// let sums = Simplicial::new(3, f64::INFINITY, Sum(vec![1.0, 2.0, 4.0]))?;
/// assert_eq!(sums.value(&Simplex::new([0, 2])), 5.0);
/// # Ok::<(), tda_complex::Error>(())
/// ```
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
    graph: Graph,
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
        Self::build(space, checked_threshold(threshold)?, threshold, rule)
    }

    fn build(space: &dyn MetricSpace, radius: f64, threshold: f64, rule: V) -> Result<Self> {
        require(!threshold.is_nan(), "threshold", threshold, "a number, or inf for none")?;
        let edges = list_edges(space, radius, |u, v| match rule.value(&[v, u]) {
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
        Ok(Self { rule, threshold, vertex_values, graph: Graph::new(len, &edges) })
    }
}

impl<V: SimplexValue> Filtration for Simplicial<V> {
    type Cell = Simplex;

    #[inline]
    fn value(&self, cell: &Simplex) -> f64 {
        match *cell.vertices() {
            [v] => self.vertex_values[v as usize],
            [u, v] => self.graph.value(u, v),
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
        self.graph.cliques(dim, &mut visit);
    }

    #[inline]
    fn facets(&self, cell: &Simplex, mut visit: impl FnMut(Simplex, i32)) {
        cell.facets().for_each(|(facet, sign)| visit(facet, sign));
    }

    #[inline]
    fn cofacets(&self, cell: &Simplex, mut visit: impl FnMut(Simplex, i32)) {
        self.graph.cofacets(cell).for_each(|(cofacet, sign)| visit(cofacet, sign));
    }

    fn threshold(&self) -> f64 {
        self.threshold
    }

    fn first_cofacet(&self, cell: &Simplex) -> Option<(Simplex, i32)> {
        self.graph.first_cofacet(cell, self.value(cell), self.threshold, |apex, _| {
            cell.cofacet(apex).map_or(f64::INFINITY, |(cofacet, _)| self.value(&cofacet))
        })
    }

    #[inline]
    fn index(&self, cell: &Simplex) -> Option<usize> {
        if let [vertex] = *cell.vertices() { Some(vertex as usize) } else { None }
    }

    fn vertices(&self, cell: &Simplex, mut visit: impl FnMut(usize)) {
        cell.vertices().iter().for_each(|&vertex| visit(vertex as usize));
    }
}
