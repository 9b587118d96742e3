//! The class of any simplex, worked out through the matching on demand and remembered.
//!
//! A simplex paired with a cofacet has the class that makes that cofacet's boundary zero. One paired
//! with a facet has class zero. A critical one was given its class when it entered.

use std::hint::select_unpredictable;
use std::ops::Range;

use tda_complex::Simplex;

use super::classes::{Class, Classes};
use super::matching::{Matching, Partner};
use crate::Prime;
use crate::hash::Map;

/// The numbering and the order of the edges that have entered.
pub(super) trait Edges {
    /// The number of the edge between two vertices, the smaller first.
    fn number(&self, low: u32, high: u32) -> u32;

    /// Whichever of two edges entered later.
    fn later(&self, a: u32, b: u32) -> u32;

    /// Edges enter in order of this, and then of number.
    fn time(&self, edge: u32) -> f64;

    /// The edge with which the simplex on these increasing vertices entered.
    #[inline]
    fn last(&self, vertices: &[u32]) -> u32 {
        let mut last = self.number(vertices[0], vertices[1]);
        for (at, &high) in vertices.iter().enumerate().skip(2) {
            for &low in &vertices[..at] {
                last = self.later(last, self.number(low, high));
            }
        }
        last
    }
}

/// The edges that have entered, with their matching.
#[derive(Clone, Copy)]
pub(super) struct Entered<'a> {
    pub(super) graph: &'a dyn Edges,
    pub(super) matching: &'a Matching,
    /// What both call each vertex. It is empty if they call each by its own number.
    pub(super) label_of: &'a [u32],
}

impl Entered<'_> {
    pub(super) fn label(&self, vertex: usize) -> u32 {
        self.label_of.get(vertex).copied().unwrap_or(vertex as u32)
    }
}

/// A simplex whose facets are being summed.
struct Boundary {
    simplex: Simplex,
    /// The place of the vertex whose facet is left out, because the sum is to give its class.
    skipped: usize,
    next: usize,
    total: Class,
}

/// An edge, by number, with the way round it through its apex and the numbers of those two edges.
#[derive(Clone, Copy)]
struct Detour {
    edge: u32,
    path: [u32; 3],
    sides: [u32; 2],
}

#[derive(Default)]
pub(super) struct Cocycle {
    pub(super) classes: Classes,
    /// By number, each from its smaller vertex to its larger.
    edges: Vec<Class>,
    higher: Map<Simplex, Class>,
    detours: Vec<Detour>,
    pending: Vec<Boundary>,
}

impl Cocycle {
    pub(super) fn reset(&mut self, modulus: Prime) {
        self.classes.reset(modulus);
        self.edges.clear();
        self.higher.clear();
    }

    pub(super) fn bytes(&self) -> u64 {
        let higher = self.higher.capacity() * size_of::<(Simplex, Class)>();
        self.classes.bytes().saturating_add(higher as u64)
    }

    /// Makes room for the edges up to this one.
    #[inline]
    fn reach(&mut self, edge: u32) {
        if self.edges.len() <= edge as usize {
            self.edges.resize(edge as usize + 256, Class::UNKNOWN);
        }
    }

    #[inline]
    pub(super) fn set_edge(&mut self, edge: u32, class: Class) {
        self.reach(edge);
        self.edges[edge as usize] = class;
    }

    /// Gives the class zero to the edges with these numbers, but leaves those of the `others` to be worked out.
    pub(super) fn set_zero_except(
        &mut self,
        numbers: Range<usize>,
        others: impl Iterator<Item = u32>,
    ) {
        self.reach(numbers.end as u32);
        self.edges[numbers].fill(Class::ZERO);
        others.for_each(|edge| self.edges[edge as usize] = Class::UNKNOWN);
    }

    /// Whether the edge with these ends and this number has class zero by now.
    #[inline]
    pub(super) fn is_zero(
        &mut self,
        ends: [u32; 2],
        number: u32,
        graph: &impl Edges,
        matching: &Matching,
    ) -> bool {
        let mut class = self.edges.get(number as usize).copied().unwrap_or(Class::UNKNOWN);
        if class == Class::UNKNOWN {
            class = self.edge(ends, graph, matching);
        }
        let is_zero = self.classes.is_zero(class);
        self.edges[number as usize] = select_unpredictable(is_zero, Class::ZERO, class);
        is_zero
    }

    /// Gives a critical simplex of dimension 2 or more a class other than zero.
    pub(super) fn set(&mut self, simplex: Simplex, class: Class) {
        self.higher.insert(simplex, class);
    }

    /// The class of the boundary of a simplex of dimension 2 or more.
    pub(super) fn boundary(
        &mut self,
        vertices: &[u32],
        graph: &impl Edges,
        matching: &Matching,
    ) -> Class {
        if let [u, v, w] = *vertices {
            let (a, c) = (u.min(v).min(w), u.max(v).max(w));
            let b = u ^ v ^ w ^ a ^ c;
            let [ab, bc, ac] =
                [[a, b], [b, c], [a, c]].map(|ends| self.edge(ends, graph, matching));
            let path = self.classes.add(ab, bc);
            return self.classes.add(path, self.classes.negate_if(ac, true));
        }
        let start = |simplex, skipped| Boundary { simplex, skipped, next: 0, total: Class::ZERO };
        let mut current = start(Simplex::new(vertices), usize::MAX);
        loop {
            current.next += usize::from(current.next == current.skipped);
            let class = if current.next <= current.simplex.dim() {
                let facet = current.simplex.facet(current.next);
                match self.known(&facet, graph, matching) {
                    Ok(class) => class,
                    Err(apex) => {
                        let place = facet.vertices().partition_point(|&vertex| vertex < apex);
                        let cofacet = facet.cofacet(apex).map_or(facet, |cofacet| cofacet.0);
                        self.pending.push(std::mem::replace(&mut current, start(cofacet, place)));
                        continue;
                    }
                }
            } else {
                let Some(outer) = self.pending.pop() else { return current.total };
                let class = self.classes.negate_if(current.total, current.skipped % 2 == 0);
                self.higher.insert(current.simplex.facet(current.skipped), class);
                current = outer;
                class
            };
            let signed = self.classes.negate_if(class, current.next % 2 == 1);
            current.total = self.classes.add(current.total, signed);
            current.next += 1;
        }
    }

    /// The class of a simplex, or else the vertex that makes the cofacet from which to work it out.
    #[inline]
    fn known(
        &self,
        simplex: &Simplex,
        graph: &impl Edges,
        matching: &Matching,
    ) -> Result<Class, u32> {
        let vertices = simplex.vertices();
        let edge = graph.last(vertices);
        if edge < matching.settled {
            return Ok(Class::ZERO);
        }
        match matching.locate(edge, vertices).1 {
            Partner::Facet => Ok(Class::ZERO),
            Partner::None => Ok(self.higher.get(simplex).copied().unwrap_or(Class::ZERO)),
            Partner::Cofacet(apex) => self.higher.get(simplex).copied().ok_or(apex),
        }
    }

    /// The same for an edge, which is most of the work and needs no tree: uv is uw + wv.
    pub(super) fn edge(
        &mut self,
        [low, high]: [u32; 2],
        graph: &(impl Edges + ?Sized),
        matching: &Matching,
    ) -> Class {
        self.reach(matching.roots.len() as u32);
        let (known, wanted) = (&mut self.edges[..], graph.number(low, high));
        let split = |edge: u32, [from, to]: [u32; 2]| {
            let apex = matching.apex(edge);
            let number = |end: u32| graph.number(end.min(apex), end.max(apex));
            Detour { edge, path: [from, apex, to], sides: [number(from), number(to)] }
        };
        if known[wanted as usize] != Class::UNKNOWN {
            return known[wanted as usize];
        }
        let mut detour = split(wanted, [low, high]);
        loop {
            let Detour { edge, path: [from, apex, to], sides } = detour;
            let [first, second] = sides.map(|side| known[side as usize]);
            if (first == Class::UNKNOWN) | (second == Class::UNKNOWN) {
                self.detours.push(detour);
                let (side, end) =
                    select_unpredictable(first == Class::UNKNOWN, (sides[0], from), (sides[1], to));
                detour = split(side, [end.min(apex), end.max(apex)]);
                continue;
            }
            let first = self.classes.negate_if(first, apex < from);
            let second = self.classes.negate_if(second, to < apex);
            known[edge as usize] = self.classes.add(first, second);
            match self.detours.pop() {
                Some(waiting) => detour = waiting,
                None => return known[edge as usize],
            }
        }
    }
}
