//! The boundaries of critical cells, by following the gradient.

use super::Gradient;
use super::chains::{Chain, Chains};
use crate::{Options, Result};

/// The map that takes a cell along the gradient to a chain of critical cells.
pub(super) struct Flow<'a, G> {
    gradient: &'a G,
    dim: usize,
    /// The bits of each cell's chain.
    images: Vec<u32>,

    frames: Vec<Frame>,
    /// The facets that the frames wait for, with their signs.
    facets: Vec<(u32, bool)>,
}

/// A matched cell, whose image is that of the rest of its cofacet's boundary.
struct Frame {
    slot: usize,
    negative: bool,
    /// Where its facets start on their stack.
    start: usize,
    sum: Chain,
}

impl<'a, G: Gradient> Flow<'a, G> {
    /// The flow on the cells of dimension `dim`. Critical cells that are not in `fixed` map to zero.
    pub(super) fn new(
        gradient: &'a G,
        dim: usize,
        fixed: impl Iterator<Item = (u32, Chain)>,
    ) -> Self {
        let mut images = vec![Chain::UNKNOWN.0; gradient.slots(dim)];
        fixed.for_each(|(cell, chain)| images[gradient.slot(cell)] = chain.0);
        Self { gradient, dim, images, frames: Vec::new(), facets: Vec::new() }
    }

    /// The image of a cell's boundary. Paths can be very long, so the stack is explicit.
    pub(super) fn boundary(
        &mut self,
        cell: u32,
        chains: &mut Chains,
        options: &Options,
    ) -> Result<Chain> {
        let Self { gradient, dim, images, frames, facets } = self;
        let mut frame = Frame { slot: 0, negative: false, start: 0, sum: Chain::ZERO };
        gradient.facets(*dim + 1, cell, |facet, negative| facets.push((facet, negative)));
        loop {
            let image = if let Some(&(facet, negative)) = facets[frame.start..].last() {
                facets.pop();
                let slot = gradient.slot(facet);
                if Chain(images[slot]) == Chain::UNKNOWN {
                    if let Some(cofacet) = gradient.cofacet(*dim, facet) {
                        let inner = Frame { slot, negative, start: facets.len(), sum: Chain::ZERO };
                        frames.push(std::mem::replace(&mut frame, inner));
                        let mut own_sign = false;
                        gradient.facets(*dim + 1, cofacet, |other, negative| {
                            if other == facet {
                                own_sign = negative;
                            } else {
                                facets.push((other, negative));
                            }
                        });
                        facets[frame.start..].iter_mut().for_each(|other| other.1 ^= !own_sign);
                    }
                    continue;
                }
                Chain(images[slot]).negated_if(negative)
            } else {
                let Some(outer) = frames.pop() else { return Ok(frame.sum) };
                chains.check_size(options)?;
                let done = std::mem::replace(&mut frame, outer);
                images[done.slot] = done.sum.0;
                done.sum.negated_if(done.negative)
            };
            frame.sum = chains.sum(frame.sum, image);
        }
    }
}
