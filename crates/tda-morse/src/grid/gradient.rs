//! The matching on a cubical torus, and how to follow it.
//!
//! A cell's *kind* is the set of axes along which it extends, and its *place* is its lowest corner.

use super::torus::Axis;
use crate::discrete::Gradient;

// A cell's arrow is 0 if it is critical. A cube and the face that it is matched with share an
// arrow: the axis on which they differ, in the lowest three bits, and these flags.
pub(super) const MATCHED: u8 = 128;
/// The face is the cube's upper one.
pub(super) const UPPER: u8 = 8;
/// The cube is the first, or the last, along the axis.
pub(super) const FIRST: u8 = 16;
pub(super) const LAST: u8 = 32;

pub(super) struct CubicalGradient {
    axes: Vec<Axis>,
    places: usize,
    /// Every cell's arrow, by kind and then by place.
    pub arrows: Vec<u8>,
    /// For each kind, the first slot among the cells of its dimension.
    first_slots: Vec<usize>,
    /// The change of place that each arrow means, for a vertex and for a top cell.
    steps: [[u32; 256]; 2],
}

impl CubicalGradient {
    /// A gradient with no arrows yet.
    pub(super) fn new(axes: Vec<Axis>) -> Self {
        let places = axes[axes.len() - 1].span();
        let arrows = vec![0; places << axes.len()];
        let mut counts = vec![0; axes.len() + 1];
        let first_slots = (0..1_usize << axes.len()).map(|kind| {
            let count = &mut counts[kind.count_ones() as usize];
            *count += places;
            *count - places
        });
        let first_slots = first_slots.collect();
        let mut steps = [[0; 256]; 2];
        for (axis, number) in axes.iter().zip(0..) {
            for end in [0, FIRST, LAST] {
                let stride = axis.stride as u32;
                let step = |at| stride.wrapping_sub(if end == at { axis.span() as u32 } else { 0 });
                let lower = usize::from(MATCHED | number | end);
                let upper = lower | usize::from(UPPER);
                (steps[0][lower], steps[0][upper]) = (step(LAST), step(LAST).wrapping_neg());
                (steps[1][lower], steps[1][upper]) = (step(FIRST).wrapping_neg(), step(LAST));
            }
        }
        Self { axes, places, arrows, first_slots, steps }
    }

    /// A cell's place and kind.
    #[inline(always)]
    fn split(&self, cell: u32) -> (u32, u32) {
        (cell >> self.axes.len(), cell & ((1 << self.axes.len()) - 1))
    }
}

impl Gradient for CubicalGradient {
    fn slots(&self, dim: usize) -> usize {
        let kinds =
            (0..1_usize << self.axes.len()).filter(|kind| kind.count_ones() as usize == dim);
        kinds.count() * self.places
    }

    #[inline(always)]
    fn slot(&self, cell: u32) -> usize {
        let (place, kind) = self.split(cell);
        self.first_slots[kind as usize] + place as usize
    }

    #[inline(always)]
    fn ends<const UP: bool>(&self, edge: u32) -> [u32; 2] {
        let (place, kind) = self.split(edge);
        if UP {
            [place, self.axes[kind.trailing_ones() as usize].previous(place)]
        } else {
            [place, self.axes[kind.trailing_zeros() as usize].next(place)]
        }
    }

    #[inline(always)]
    fn step<const UP: bool>(&self, node: u32) -> u32 {
        let start = if UP { self.arrows.len() - self.places } else { 0 };
        node.wrapping_add(
            self.steps[usize::from(UP)][usize::from(self.arrows[start + node as usize])],
        )
    }

    #[inline(always)]
    fn cofacet(&self, _: usize, cell: u32) -> Option<u32> {
        let (place, kind) = self.split(cell);
        let arrow = self.arrows[kind as usize * self.places + place as usize];
        let bit = 1 << (arrow & 7);
        let step = if arrow & UPPER == 0 { 0 } else { self.steps[0][usize::from(arrow)] };
        (arrow != 0 && kind & bit == 0)
            .then(|| place.wrapping_add(step) << self.axes.len() | kind | bit)
    }

    #[inline(always)]
    fn facets(&self, _: usize, cell: u32, mut visit: impl FnMut(u32, bool)) {
        let (place, kind) = self.split(cell);
        let (mut rest, mut negative) = (kind, false);
        while rest != 0 {
            let axis = rest.trailing_zeros();
            let next = self.axes[axis as usize].next(place);
            visit(cell ^ 1 << axis, !negative);
            visit(next << self.axes.len() | kind ^ 1 << axis, negative);
            (rest, negative) = (rest & (rest - 1), !negative);
        }
    }
}
