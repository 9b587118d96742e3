//! Alpha values: for each face, the diameter of the smallest empty sphere through its vertices.
//!
//! That is the face's own smallest circumsphere, unless a vertex of a cofacet lies inside it; the
//! face then enters with its first cofacet. A sliver's circumsphere is far too sensitive for plain
//! `f64`, so everything here is evaluated to a set precision.

use super::faces::Faces;
use crate::delaunay::exact::{Polynomial, Ring, Scaled, cross, dot};
use crate::delaunay::predicates::{SquaredArea, Volume};

/// The bound on the relative error of a diameter. The error itself is far smaller.
pub(super) const PRECISION: f64 = 1e-13;

/// The values of the faces of each dimension, given the position of each vertex.
pub(super) fn values(faces: &Faces, points: &[[f64; 3]], lengths: &[f64]) -> [Vec<f64>; 5] {
    let mut values =
        [0, 1, 2, 3, 4].map(|dim| vec![f64::MAX; faces.all_facets(dim).len() / (dim + 1)]);
    let mut attached = values.each_ref().map(|values| vec![false; values.len()]);
    for dim in [3, 2] {
        for index in 0..values[dim].len() {
            let corners = faces.vertices(dim, index as u32).map(|vertex| points[vertex as usize]);
            let corners = &corners[..=dim];
            if !attached[dim][index] {
                values[dim][index] = values[dim][index].min(circumdiameter(corners));
            }
            for (gone, &facet) in faces.facets(dim, index as u32).iter().enumerate() {
                let facet = facet as usize;
                values[dim - 1][facet] = values[dim - 1][facet].min(values[dim][index]);
                attached[dim - 1][facet] = attached[dim - 1][facet] || encroaches(corners, gone);
            }
        }
    }
    for ((value, attached), &length) in values[1].iter_mut().zip(&attached[1]).zip(lengths) {
        *value = if *attached { *value } else { value.min(length) };
    }
    values[0] = vec![0.0; points.len()];
    values
}

/// The diameter of the smallest sphere through a triangle or a tetrahedron.
fn circumdiameter(corners: &[[f64; 3]]) -> f64 {
    let root = |x: Scaled| Scaled { mantissa: x.mantissa.sqrt(), exponent: x.exponent / 2 };
    let (a, b, c) = (corners[0], corners[1], corners[2]);
    let (above, below) = match corners.get(3) {
        Some(&d) => (
            CenterNumerator::within(PRECISION, [a, b, c], d),
            Volume::within(PRECISION, [a, b, c], d),
        ),
        None => (
            SquaredSides::within(PRECISION, [a, b], c),
            root(SquaredArea::within(PRECISION, [a, b], c)),
        ),
    };
    root(above).over(below).to_f64().abs()
}

/// Whether corner `gone` is strictly inside the smallest sphere through the other corners.
fn encroaches(corners: &[[f64; 3]], gone: usize) -> bool {
    let [point, a, b, c] = [0, 1, 2, 3].map(|k| corners[(gone + k) % corners.len()]);
    let power = match corners.len() {
        3 => EdgePower::within(0.5, [a, b], point),
        _ => TrianglePower::within(0.5, [a, b, point], c),
    };
    power.mantissa < 0.0
}

/// The product of a triangle's squared sides: its squared circumdiameter times [`SquaredArea`].
struct SquaredSides;

impl Polynomial<3, 2> for SquaredSides {
    const DEGREE: i32 = 6;

    fn at<T: Ring>([u, v]: &[[T; 3]; 2]) -> T {
        let w = [u[0] - v[0], u[1] - v[1], u[2] - v[2]];
        dot(u, u) * dot(v, v) * dot(&w, &w)
    }
}

/// A tetrahedron's squared circumdiameter times the square of its [`Volume`].
struct CenterNumerator;

impl Polynomial<3, 3> for CenterNumerator {
    const DEGREE: i32 = 8;

    fn at<T: Ring>([u, v, w]: &[[T; 3]; 3]) -> T {
        let (squares, normals) =
            ([dot(u, u), dot(v, v), dot(w, w)], [cross(v, w), cross(w, u), cross(u, v)]);
        let center = [0, 1, 2].map(|d| dot(&squares, &normals.map(|normal| normal[d])));
        dot(&center, &center)
    }
}

/// The power of the origin with respect to the smallest sphere through two points.
struct EdgePower;

impl Polynomial<3, 2> for EdgePower {
    const DEGREE: i32 = 2;

    fn at<T: Ring>([u, v]: &[[T; 3]; 2]) -> T {
        dot(u, v)
    }
}

/// A positive multiple of the power of the last point with respect to the smallest sphere through
/// the origin and the other two.
struct TrianglePower;

impl Polynomial<3, 3> for TrianglePower {
    const DEGREE: i32 = 6;

    fn at<T: Ring>([u, v, w]: &[[T; 3]; 3]) -> T {
        let normal = cross(u, v);
        let toward_center =
            dot(u, u) * dot(w, &cross(v, &normal)) + dot(v, v) * dot(w, &cross(&normal, u));
        dot(w, w) * dot(&normal, &normal) - toward_center
    }
}
