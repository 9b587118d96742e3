//! Weighted alpha values: for each face of the regular triangulation, the least power at which the
//! growing balls of its vertices meet within their power cells.
//!
//! That is the squared radius of the smallest sphere at right angles to those balls, unless a
//! cofacet's other ball cuts deeper into it; the face then enters with its first cofacet.

use rayon::prelude::*;
use tda_mm::{Cloud, MetricSpace};

use super::alpha::PRECISION;
use super::faces::Faces;
use super::span::Span;
use super::triangulated::{faces_of, varying_axes};
use crate::delaunay::exact::{Polynomial, Ring, Scaled, cross, dot};
use crate::delaunay::predicates::{SquaredArea, Volume};
use crate::delaunay::weighted::{Ball, Offset, lifted, split};
use crate::{Error, Result};

/// The faces of the regular triangulation and their values. A hidden ball's is infinite.
pub(super) fn filtration(cloud: &Cloud, radii: &[f64]) -> Result<(Faces, [Vec<f64>; 5])> {
    let axes = varying_axes(cloud);
    if axes.len() > 3 {
        return Err(Error::TooManyDimensions { limit: 3 });
    } else if cloud.is_empty() {
        return Ok(Default::default());
    }
    let span = Span::along(cloud, &axes).padded(2);
    let faces = faces_of(&span, |span| Faces::regular(span, radii))?;
    let centers = span.points::<3>();
    let ball = |&row: &u32| Ball { center: centers[row as usize], radius: radii[row as usize] };
    let balls: Vec<Ball<3>> = faces.rows.iter().map(ball).collect();

    let mut values: [Vec<f64>; 5] = std::array::from_fn(|dim| match dim {
        0 => vec![f64::INFINITY; balls.len()],
        _ => vec![f64::INFINITY; faces.all_facets(dim).len() / (dim + 1)],
    });
    let mut is_attached = vec![false; values[3].len()];
    for dim in [3, 2, 1] {
        let (lower, upper) = values.split_at_mut(dim);
        let judge = |(index, value): (usize, &mut f64)| {
            let vertices = faces.vertices(dim, index as u32);
            let corners: [_; 4] = std::array::from_fn(|k| balls[vertices[k.min(dim)] as usize]);
            let corners = &corners[..=dim];
            if !is_attached[index] {
                *value = value.min(power(corners));
            }
            (0..=dim).fold(0, |mask, gone| mask | u8::from(encroaches(corners, gone)) << gone)
        };
        let masks: Vec<u8> =
            upper[0].par_iter_mut().enumerate().with_min_len(1024).map(judge).collect();
        is_attached = vec![false; lower[dim - 1].len()];
        for ((facets, mask), value) in
            faces.all_facets(dim).chunks(dim + 1).zip(masks).zip(&upper[0])
        {
            for (gone, facet) in facets.iter().map(|&facet| facet as usize).enumerate() {
                lower[dim - 1][facet] = lower[dim - 1][facet].min(*value);
                is_attached[facet] |= mask >> gone & 1 == 1;
            }
        }
    }
    // Balls that all share a centre have no edge, and the largest hides the rest.
    let largest = (0..balls.len()).max_by(|&a, &b| balls[a].radius.total_cmp(&balls[b].radius));
    for (vertex, value) in values[0].iter_mut().enumerate() {
        let is_shown = value.is_finite() || (faces.edges.is_empty() && Some(vertex) == largest);
        if is_shown && !is_attached[vertex] {
            *value = value.min(0.0 - balls[vertex].radius.powi(2));
        }
    }
    Ok((faces, values))
}

/// The squared radius of the smallest sphere at right angles to two, three or four balls.
fn power(corners: &[Ball<3>]) -> f64 {
    let center = |k: usize| corners[k].center;
    let (above, below) = match *corners {
        [a, b] => (value::<Power, 1>([a], b), value::<SquaredLength, 1>([a], b)),
        [a, b, c] => (
            value::<Power, 2>([a, b], c),
            SquaredArea::within(PRECISION, [center(0), center(1)], center(2)),
        ),
        _ => {
            let volume = Volume::within(PRECISION, [0, 1, 2].map(center), center(3));
            let above = value::<Power, 3>([corners[0], corners[1], corners[2]], corners[3]);
            (above.over(volume), volume)
        }
    };
    above.over(Scaled { exponent: below.exponent + 2, ..below }).to_f64().min(f64::MAX)
}

/// Whether ball `gone` cuts deeper than at right angles into the smallest such sphere of the others.
#[inline(always)]
fn encroaches(corners: &[Ball<3>], gone: usize) -> bool {
    let next =
        |k: usize| corners[if k + 1 < corners.len() { k + usize::from(k >= gone) } else { gone }];
    let (ball, a, b, c) = (corners[gone], next(0), next(1), next(2));
    match corners.len() {
        2 => is_deeper([ball], a),
        3 => is_deeper([a, ball], b),
        _ => is_deeper([a, b, ball], c),
    }
}

#[inline(always)]
fn is_deeper<const K: usize>(balls: [Ball<3>; K], last: Ball<3>) -> bool
where
    Excess: Polynomial<5, K>,
{
    let (points, origin) = lifted(&balls, &last);
    Excess::determinant_sign(&points, &origin) < 0.0
}

fn value<P: Polynomial<5, K>, const K: usize>(balls: [Ball<3>; K], last: Ball<3>) -> Scaled {
    let (points, origin) = lifted(&balls, &last);
    P::within(PRECISION, points, origin)
}

/// Four times the squared radius of the ball from which the offset is taken.
#[inline(always)]
fn squared_diameter<T: Ring>(offset: &Offset<T>) -> T {
    (offset[4] - offset[3]) * (offset[4] - offset[3])
}

struct SquaredLength;

impl Polynomial<5, 1> for SquaredLength {
    const DEGREE: i32 = 2;

    #[inline(always)]
    fn at<T: Ring>([u]: &[Offset<T>; 1]) -> T {
        dot(&split(u).0, &split(u).0)
    }
}

/// Four times the power, times the squared length, area or volume that the vectors span.
struct Power;

impl Polynomial<5, 1> for Power {
    const DEGREE: i32 = 4;

    #[inline(always)]
    fn at<T: Ring>([offset]: &[Offset<T>; 1]) -> T {
        let (u, height) = split(offset);
        height * height - squared_diameter(offset) * dot(&u, &u)
    }
}

impl Polynomial<5, 2> for Power {
    const DEGREE: i32 = 6;

    #[inline(always)]
    fn at<T: Ring>([first, second]: &[Offset<T>; 2]) -> T {
        let ((u, hu), (v, hv)) = (split(first), split(second));
        let (turned, normal) = ([0, 1, 2].map(|d| hu * v[d] - hv * u[d]), cross(&u, &v));
        dot(&turned, &turned) - squared_diameter(first) * dot(&normal, &normal)
    }
}

impl Polynomial<5, 3> for Power {
    const DEGREE: i32 = 8;

    #[inline(always)]
    fn at<T: Ring>([first, second, third]: &[Offset<T>; 3]) -> T {
        let ((u, hu), (v, hv), (w, hw)) = (split(first), split(second), split(third));
        let normals = [cross(&v, &w), cross(&w, &u), cross(&u, &v)];
        let center = [0, 1, 2].map(|d| dot(&[hu, hv, hw], &normals.map(|normal| normal[d])));
        let volume = dot(&u, &normals[0]);
        dot(&center, &center) - squared_diameter(first) * volume * volume
    }
}

/// A positive multiple of the last ball's power at the centre of the others' sphere, less theirs.
struct Excess;

impl Polynomial<5, 1> for Excess {
    const DEGREE: i32 = 2;

    #[inline(always)]
    fn at<T: Ring>([ball]: &[Offset<T>; 1]) -> T {
        split(ball).1
    }
}

impl Polynomial<5, 2> for Excess {
    const DEGREE: i32 = 4;

    #[inline(always)]
    fn at<T: Ring>([first, ball]: &[Offset<T>; 2]) -> T {
        let ((u, hu), (w, hw)) = (split(first), split(ball));
        hw * dot(&u, &u) - hu * dot(&u, &w)
    }
}

impl Polynomial<5, 3> for Excess {
    const DEGREE: i32 = 6;

    #[inline(always)]
    fn at<T: Ring>([first, second, ball]: &[Offset<T>; 3]) -> T {
        let ((u, hu), (v, hv), (w, hw)) = (split(first), split(second), split(ball));
        let (turned, normal) = ([0, 1, 2].map(|d| hu * v[d] - hv * u[d]), cross(&u, &v));
        hw * dot(&normal, &normal) - dot(&w, &cross(&turned, &normal))
    }
}
