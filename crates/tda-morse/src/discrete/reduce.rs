//! The degrees between the ends: boundaries of critical cells, and their reduction.
//!
//! The general reduction in `tda-persist` would walk the same stretch of gradient again for each
//! column, through a heap. Here every cell is followed once and its image is shared.

use super::chains::{Chain, Chains};
use super::{Gradient, MorseComplex, NEGATIVE, UNPAIRED};
use crate::{Options, Result};

impl<G: Gradient> MorseComplex<G> {
    /// Pairs the unpaired cells of dimension `degree` with those one higher.
    pub(super) fn reduce(
        &self,
        degree: usize,
        orders: &[Vec<u32>],
        fates: &mut [Vec<u32>],
        options: &Options,
    ) -> Result<()> {
        let unpaired = |dim: usize| -> Vec<u32> {
            orders[dim].iter().copied().filter(|&id| fates[dim][id as usize] == UNPAIRED).collect()
        };
        let (rows, columns) = (unpaired(degree), unpaired(degree + 1));
        if rows.is_empty() || columns.is_empty() {
            return Ok(());
        }
        let modulus = options.modulus;
        let mut flow = Flow {
            gradient: &self.gradient,
            dim: degree,
            images: vec![Chain::UNKNOWN.0; self.gradient.slots(degree)],
            chains: Chains::new(rows.len(), modulus),
            frames: Vec::new(),
            facets: Vec::new(),
        };
        for (&id, row) in rows.iter().zip(0..) {
            let cell = self.critical[degree][id as usize].cell;
            flow.images[self.gradient.slot(degree, cell)] = Chain::of_row(row).0;
        }
        // The cells are stored by place, and neighbours share their flow.
        let boundaries: Vec<_> = (self.critical[degree + 1].iter().zip(&fates[degree + 1]))
            .map(
                |(cell, &fate)| {
                    if fate == UNPAIRED { flow.boundary(cell.cell) } else { Chain::ZERO }
                },
            )
            .collect();
        let mut chains = flow.chains;

        let task = options.progress.task("columns", columns.len());
        let mut with_pivot = vec![Chain::ZERO; rows.len()];
        for batch in columns.chunks(1024) {
            task.advance(batch.len())?;
            for &column in batch {
                let mut chain = boundaries[column as usize];
                if !chain.is_zero() && !with_pivot[chains.pivot(chain).0 as usize].is_zero() {
                    chains.add(chain, 1);
                    while let Some((row, coefficient)) = chains.highest() {
                        let earlier = with_pivot[row as usize];
                        if earlier.is_zero() {
                            break;
                        }
                        let ratio =
                            modulus.mul(coefficient, modulus.inverse(chains.pivot(earlier).1));
                        chains.add(earlier, modulus.neg(ratio));
                    }
                    chain = chains.store();
                }
                if !chain.is_zero() {
                    let row = chains.pivot(chain).0 as usize;
                    with_pivot[row] = chain;
                    fates[degree][rows[row] as usize] = column;
                    fates[degree + 1][column as usize] = NEGATIVE;
                }
            }
        }
        Ok(())
    }
}

/// The map that takes a cell along the gradient to a chain of critical cells.
struct Flow<'a, G> {
    gradient: &'a G,
    dim: usize,
    /// The bits of each cell's chain.
    images: Vec<u32>,
    chains: Chains,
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

impl<G: Gradient> Flow<'_, G> {
    /// The image of a cell's boundary. Paths can be very long, so the stack is explicit.
    fn boundary(&mut self, cell: u32) -> Chain {
        let Self { gradient, dim, images, chains, frames, facets } = self;
        let mut frame = Frame { slot: 0, negative: false, start: 0, sum: Chain::ZERO };
        gradient.facets(*dim + 1, cell, |facet, negative| facets.push((facet, negative)));
        loop {
            let image = if let Some(&(facet, negative)) = facets[frame.start..].last() {
                facets.pop();
                let slot = gradient.slot(*dim, facet);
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
                let Some(outer) = frames.pop() else { return frame.sum };
                let done = std::mem::replace(&mut frame, outer);
                images[done.slot] = done.sum.0;
                done.sum.negated_if(done.negative)
            };
            frame.sum = chains.sum(frame.sum, image);
        }
    }
}
