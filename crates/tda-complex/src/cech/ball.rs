//! The diameter of the smallest ball around a simplex, from the lengths of its edges.
//!
//! The ball is that of a facet, or else its center is inside the simplex. Each value is built on
//! those of the facets, so none is below them, even after rounding.

use tda_mm::MetricSpace;

use crate::SimplexValue;

/// Values this close, relative to their size, are one value computed in two ways. Keeping them
/// apart would fill the barcode of a grid with bars as short as the rounding.
pub(super) const ROUNDING: f64 = 32.0 * f64::EPSILON;

/// The ball of a triangle: on its longest side unless it is acute, and then its circumcircle.
#[inline]
pub(super) fn triangle([a, b, c]: [f64; 3]) -> f64 {
    let (low, high) = (lesser(a, b), greater(a, b));
    let longest = greater(high, c);
    let (x, y) = (greater(low, lesser(high, c)) / longest, lesser(low, c) / longest);
    // The widest angle is at least 60°, so its sine is well conditioned. Repeated points give NaN.
    let cosine = greater((x * x - 1.0 + y * y) / (2.0 * x * y), 0.0);
    longest / (1.0 - lesser(cosine, 0.5).powi(2)).sqrt()
}

/// The ball of a tetrahedron, given the largest of its facets' and the length of each edge i < j.
#[inline]
pub(super) fn tetrahedron(facets: f64, length: impl Fn(usize, usize) -> f64) -> f64 {
    simplex(3, facets, length, &mut [0.0; 16])
}

/// The same in dimension `dim`, with room for (`dim` + 1)² numbers in `scratch`.
///
/// For any weights λ ≥ 0 that sum to 1, the squared radius is at least Σ λᵢλⱼdᵢⱼ², with equality
/// at the barycentric coordinates of the center. That sum has no cancellation and is stationary
/// there, so it stays accurate on slivers, whose centers cannot be found accurately.
#[inline(always)]
pub(super) fn simplex(
    dim: usize,
    facets: f64,
    length: impl Fn(usize, usize) -> f64,
    scratch: &mut [f64],
) -> f64 {
    let scale = facets.recip();
    let squared = |i, j| if i == j { 0.0 } else { (length(i, j) * scale).powi(2) };
    // Twice the Gram matrix of the edges from the last vertex, then the right-hand side.
    let (system, weights) = scratch.split_at_mut(dim * (dim + 1));
    let at = |row: usize, column: usize| row * (dim + 1) + column;
    for i in 0..dim {
        for j in i..=dim {
            system[at(i, j)] =
                squared(i, dim) + if j < dim { squared(j, dim) - squared(i, j) } else { 0.0 };
        }
    }
    for pivot in 0..dim {
        system[at(pivot, pivot)] = system[at(pivot, pivot)].recip();
        for i in pivot + 1..dim {
            let factor = system[at(pivot, i)] * system[at(pivot, pivot)];
            for j in i..=dim {
                system[at(i, j)] -= factor * system[at(pivot, j)];
            }
        }
    }
    weights[dim] = 1.0;
    for i in (0..dim).rev() {
        let rest =
            (i + 1..dim).fold(system[at(i, dim)], |rest, j| rest - system[at(i, j)] * weights[j]);
        weights[i] = rest * system[at(i, i)];
        weights[dim] -= weights[i];
    }
    if !weights[..=dim].iter().fold(true, |inside, &weight| inside & (weight > 0.0)) {
        return facets;
    }
    let pairs = (0..dim).flat_map(|i| (i + 1..=dim).map(move |j| (i, j)));
    let growth =
        2.0 * pairs.map(|(i, j)| weights[i] * weights[j] * squared(i, j)).sum::<f64>().sqrt();
    if growth > 1.0 + ROUNDING { facets * growth } else { facets }
}

/// One instruction each, unlike `f64::max` and `f64::min`. If `a` is NaN they give `b`.
#[inline]
pub(super) fn greater(a: f64, b: f64) -> f64 {
    if a > b { a } else { b }
}

#[inline]
fn lesser(a: f64, b: f64) -> f64 {
    if a < b { a } else { b }
}

/// The Čech value of any simplex on the points of a Euclidean space.
pub(super) struct Balls(pub(super) Box<dyn MetricSpace + Send>);

impl SimplexValue for Balls {
    fn value(&self, vertices: &[u32]) -> f64 {
        let length =
            |i: usize, j: usize| self.0.distance(vertices[j] as usize, vertices[i] as usize);
        match vertices.len() {
            0 | 1 => 0.0,
            2 => length(0, 1),
            3 => triangle([length(0, 1), length(0, 2), length(1, 2)]),
            4 => {
                let (ab, ac, ad) = (length(0, 1), length(0, 2), length(0, 3));
                let (bc, bd, cd) = (length(1, 2), length(1, 3), length(2, 3));
                let facets = [[ab, ac, bc], [ab, ad, bd], [ac, ad, cd], [bc, bd, cd]].map(triangle);
                let lengths = [[ab, ac, ad], [0.0, bc, bd], [0.0, 0.0, cd]];
                tetrahedron(facets.into_iter().fold(0.0, greater), |i, j| lengths[i][j - 1])
            }
            count => through_every_face(count, &length),
        }
    }
}

/// Finds the ball of each face in turn, by its set of vertices as a bit mask.
fn through_every_face(count: usize, length: &dyn Fn(usize, usize) -> f64) -> f64 {
    let (mut balls, mut scratch) = (vec![0.0; 1 << count], vec![0.0; count * count]);
    let mut face = Vec::with_capacity(count);
    for mask in 1..balls.len() {
        face.clear();
        face.extend((0..count).filter(|vertex| mask >> vertex & 1 == 1));
        let edge = |i: usize, j: usize| balls[1 << face[i] | 1 << face[j]];
        balls[mask] = match face[..] {
            [_] => 0.0,
            [i, j] => length(i, j),
            [_, _, _] => triangle([edge(0, 1), edge(0, 2), edge(1, 2)]),
            _ => {
                let facets = face.iter().map(|vertex| balls[mask ^ 1 << vertex]).fold(0.0, greater);
                simplex(face.len() - 1, facets, edge, &mut scratch)
            }
        };
    }
    balls[balls.len() - 1]
}
