//! The two exact questions that a triangulation asks of its points.

use super::exact::{Polynomial, Ring, cross, dot};

/// A point of the space in which a full simplex has `N` vertices.
pub(crate) trait Point<const N: usize>: Copy + PartialEq {
    /// A number with the sign of the determinant of the vectors from the last vertex to the others.
    fn orientation(simplex: &[Self; N]) -> f64;

    /// Whether `self` is strictly inside the sphere through a positively oriented simplex.
    ///
    /// Counting a point on the sphere as outside is a symbolic perturbation: on the paraboloid of
    /// the lifting map, each new point lies infinitely further above it than those before.
    fn is_inside(&self, simplex: &[Self; N]) -> bool;

    /// Whether `self` is off the flat through fewer than `N` affinely independent points.
    fn is_off(&self, flat: &[Self]) -> bool;
}

impl Point<3> for [f64; 2] {
    #[inline(always)]
    fn orientation(&[a, b, c]: &[Self; 3]) -> f64 {
        Volume::determinant_sign(&[a, b], &c)
    }

    #[inline(always)]
    fn is_inside(&self, simplex: &[Self; 3]) -> bool {
        LiftedVolume::determinant_sign(simplex, self) > 0.0
    }

    fn is_off(&self, flat: &[Self]) -> bool {
        match *flat {
            [a, b] => Self::orientation(&[a, b, *self]) != 0.0,
            _ => !flat.contains(self),
        }
    }
}

impl Point<4> for [f64; 3] {
    #[inline(always)]
    fn orientation(&[a, b, c, d]: &[Self; 4]) -> f64 {
        Volume::determinant_sign(&[a, b, c], &d)
    }

    #[inline(always)]
    fn is_inside(&self, simplex: &[Self; 4]) -> bool {
        LiftedVolume::determinant_sign(simplex, self) > 0.0
    }

    fn is_off(&self, flat: &[Self]) -> bool {
        match *flat {
            [a, b, c] => Self::orientation(&[a, b, c, *self]) != 0.0,
            [a, b] => SquaredArea::within(0.5, [a, b], *self).mantissa != 0.0,
            _ => !flat.contains(self),
        }
    }
}

/// The determinant of as many vectors as there are coordinates.
pub(crate) struct Volume;

impl Polynomial<2, 2> for Volume {
    const DEGREE: i32 = 2;

    #[inline(always)]
    fn at<T: Ring>([u, v]: &[[T; 2]; 2]) -> T {
        u[0] * v[1] - u[1] * v[0]
    }
}

impl Polynomial<3, 3> for Volume {
    const DEGREE: i32 = 3;

    #[inline(always)]
    fn at<T: Ring>([u, v, w]: &[[T; 3]; 3]) -> T {
        dot(u, &cross(v, w))
    }
}

/// The determinant of vectors that each gain their squared length as a last coordinate.
struct LiftedVolume;

impl Polynomial<2, 3> for LiftedVolume {
    const DEGREE: i32 = 4;

    #[inline(always)]
    fn at<T: Ring>(&[a, b, c]: &[[T; 2]; 3]) -> T {
        let term = |u, v, w| dot(&u, &u) * Volume::at(&[v, w]);
        term(a, b, c) + term(b, c, a) + term(c, a, b)
    }
}

impl Polynomial<3, 4> for LiftedVolume {
    const DEGREE: i32 = 5;

    #[inline(always)]
    fn at<T: Ring>([a, b, c, d]: &[[T; 3]; 4]) -> T {
        let (ab, cd) = (cross(a, b), cross(c, d));
        (dot(d, d) * dot(c, &ab) - dot(c, c) * dot(d, &ab))
            + (dot(b, b) * dot(a, &cd) - dot(a, a) * dot(b, &cd))
    }
}

/// The squared area of the parallelogram on two vectors.
pub(crate) struct SquaredArea;

impl Polynomial<3, 2> for SquaredArea {
    const DEGREE: i32 = 4;

    fn at<T: Ring>([u, v]: &[[T; 3]; 2]) -> T {
        let normal = cross(u, v);
        dot(&normal, &normal)
    }
}
