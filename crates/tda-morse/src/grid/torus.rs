//! A grid as a cubical torus, so that no loop has to treat its border apart.

use super::Grid;
use crate::{Error, Result};

/// The most axes longer than 1: a set of axes is one byte.
const MOST_AXES: usize = 8;
/// A shorter fastest axis is swapped for the longest, so that rows fill vector registers.
const SHORT_ROW: usize = 16;

#[derive(Clone, Copy, Debug)]
pub(super) struct Axis {
    /// How many places hold values.
    pub length: usize,
    /// The length, plus one masked place if the axis is not periodic.
    pub side: usize,
    /// The step between neighbours, on the torus and among the grid's values.
    pub stride: usize,
    pub grid_stride: usize,
}

impl Axis {
    /// The step of one whole turn.
    pub(super) fn span(&self) -> usize {
        self.side * self.stride
    }

    #[inline(always)]
    pub(super) fn next(&self, place: u32) -> u32 {
        let (stride, span) = (self.stride as u32, self.span() as u32);
        if place % span + stride < span { place + stride } else { place + stride - span }
    }

    #[inline(always)]
    pub(super) fn previous(&self, place: u32) -> u32 {
        let (stride, span) = (self.stride as u32, self.span() as u32);
        if place % span >= stride { place - stride } else { place + span - stride }
    }
}

/// The axes of a grid that have any extent, fastest first.
pub(super) fn axes(grid: &Grid) -> Result<Vec<Axis>> {
    let mut axes = Vec::new();
    let mut grid_stride = 1;
    for (&length, &periodic) in grid.shape.iter().zip(&grid.periodic).rev() {
        let side = length + usize::from(!periodic);
        if length > 1 {
            axes.push(Axis { length, side, stride: 0, grid_stride });
        } else if periodic {
            // Two equal places make the same circle as one, without an edge that is a loop.
            axes.push(Axis { length: 2, side: 2, stride: 0, grid_stride: 0 });
        }
        grid_stride *= length;
    }
    if axes.len() > MOST_AXES {
        return Err(Error::TooLarge { what: "grid axes", limit: MOST_AXES });
    }
    if axes.first().is_some_and(|axis| axis.length < SHORT_ROW) {
        axes.sort_by_key(|axis| std::cmp::Reverse(axis.length));
    }
    let mut places = 1;
    for axis in &mut axes {
        axis.stride = places;
        places = places.saturating_mul(axis.side);
    }
    // A cell is named by 32 bits: its lowest corner, then the set of axes along which it extends.
    let limit = (1 << (31 - axes.len())) * 2 - 1;
    if places > limit {
        return Err(Error::TooLarge { what: "grid values for this many axes", limit });
    }
    Ok(axes)
}
