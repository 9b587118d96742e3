//! A simplex as its sorted vertices.

use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};

/// Simplices of up to this many vertices need no allocation.
const INLINE: usize = 5;

/// A set of vertices, kept in increasing order, which is also its orientation.
///
/// It stores the vertices themselves, so no dimension or vertex count can overflow an index.
/// Simplices are ordered lexicographically.
///
/// ```
/// use tda_complex::Simplex;
///
/// let triangle = Simplex::new([7, 2, 4]);
/// assert_eq!((triangle.vertices(), triangle.dim()), (&[2, 4, 7][..], 2));
/// assert_eq!(triangle.facets().nth(1), Some((Simplex::new([2, 7]), -1)));
/// assert_eq!(triangle.facet(0), Simplex::new([4, 7]));
/// assert_eq!(Simplex::new([2, 7]).cofacet(4), Some((triangle, -1)));
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Simplex(Vertices);

/// Inline whenever it fits, with unused slots zero, so that equal sets are equal values.
#[derive(Clone, PartialEq, Eq)]
enum Vertices {
    Inline(u8, [u32; INLINE]),
    Heap(Box<[u32]>),
}

impl Simplex {
    /// The simplex on these vertices, given in any order. Repeats count once.
    pub fn new(vertices: impl AsRef<[u32]>) -> Self {
        let vertices = vertices.as_ref();
        if vertices.is_sorted_by(|a, b| a < b) {
            return Self::from_fn(vertices.len(), |at| vertices[at]);
        }
        let empty = Self::from_fn(0, |_| 0);
        vertices.iter().fold(empty, |simplex, &v| simplex.cofacet(v).map_or(simplex, |next| next.0))
    }

    #[inline]
    fn from_fn(len: usize, vertex: impl Fn(usize) -> u32) -> Self {
        Self(if len <= INLINE {
            let padded = std::array::from_fn(|at| if at < len { vertex(at) } else { 0 });
            Vertices::Inline(len as u8, padded)
        } else {
            Vertices::Heap((0..len).map(vertex).collect())
        })
    }

    /// The vertices in increasing order.
    #[inline]
    pub fn vertices(&self) -> &[u32] {
        match &self.0 {
            Vertices::Inline(len, vertices) => &vertices[..usize::from(*len)],
            Vertices::Heap(vertices) => vertices,
        }
    }

    /// One less than the number of vertices (0 for the empty set, which is in no complex).
    #[inline]
    pub fn dim(&self) -> usize {
        self.vertices().len().saturating_sub(1)
    }

    /// The boundary: each facet with its sign, leaving out the first vertex, then the second, and so
    /// on. A vertex has none.
    #[inline]
    pub fn facets(&self) -> impl Iterator<Item = (Simplex, i32)> {
        let dim = self.dim();
        (0..if dim == 0 { 0 } else { dim + 1 }).map(|gone| (self.facet(gone), sign(gone)))
    }

    /// The facet without the vertex in place `gone`, counted from 0.
    #[inline]
    pub fn facet(&self, gone: usize) -> Simplex {
        let vertices = self.vertices();
        Self::from_fn(self.dim(), |at| vertices[at + usize::from(at >= gone)])
    }

    /// The simplex with one more vertex, and the sign of `self` in its boundary, unless the vertex
    /// is already there.
    #[inline]
    pub fn cofacet(&self, vertex: u32) -> Option<(Simplex, i32)> {
        let vertices = self.vertices();
        let place = vertices.iter().filter(|&&v| v < vertex).count();
        let merged = |at| if at == place { vertex } else { vertices[at - usize::from(at > place)] };
        (vertices.get(place) != Some(&vertex))
            .then(|| (Self::from_fn(vertices.len() + 1, merged), sign(place)))
    }
}

#[inline]
fn sign(place: usize) -> i32 {
    if place.is_multiple_of(2) { 1 } else { -1 }
}

impl Ord for Simplex {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        // Only a first vertex can be 0, so the padding sorts a prefix first, as it should.
        let packed = |[a, b, c, d, e]: [u32; INLINE], len| {
            ([a, b, c, d].iter().fold(0, |high, &low| high << 32 | u128::from(low)), e, len)
        };
        match (&self.0, &other.0) {
            (&Vertices::Inline(m, a), &Vertices::Inline(n, b)) => packed(a, m).cmp(&packed(b, n)),
            _ => self.vertices().cmp(other.vertices()),
        }
    }
}

impl PartialOrd for Simplex {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Hash for Simplex {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_usize(self.vertices().len());
        self.vertices().iter().for_each(|&vertex| state.write_u32(vertex));
    }
}

impl fmt::Debug for Simplex {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.vertices().fmt(f)
    }
}
