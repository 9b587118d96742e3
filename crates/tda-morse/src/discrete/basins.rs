//! Following the gradient from any node to a critical one.

use std::ops::Range;

use tda_base::simd::dispatch;

use super::merge::{Link, time};
use super::{Critical, Gradient};

/// This many nodes are followed together, so that their loads overlap and no branch is mispredicted.
const BATCH: usize = 512;
/// Paths that last longer than this are rare, and are remembered, which keeps the work linear.
const ROUNDS: usize = 32;

/// The basins of the critical nodes in a range of slots.
pub(super) struct Basins<'a, G, const UP: bool> {
    gradient: &'a G,
    slots: Range<usize>,
    /// For each 32 slots, a bit for each critical one, and how many are critical up to the last.
    critical: Vec<(u32, u32)>,
    count: usize,
    /// The slots outside the range at which paths stopped. They are numbered after the nodes.
    pub outside: Vec<u32>,
    /// For each slot on a long path, one more than the slot at which the path stops.
    remembered: Vec<u32>,
}

impl<'a, G: Gradient, const UP: bool> Basins<'a, G, UP> {
    pub(super) fn new(gradient: &'a G, slots: Range<usize>, nodes: &[Critical]) -> Self {
        let mut critical = vec![(0, 0); slots.len().div_ceil(32)];
        for (node, number) in nodes.iter().zip(1..) {
            let slot = gradient.slot(node.cell) - slots.start;
            let (bits, count) = &mut critical[slot / 32];
            (*bits, *count) = (*bits | 1 << (slot % 32), number);
        }
        Self {
            gradient,
            slots,
            critical,
            count: nodes.len(),
            outside: Vec::new(),
            remembered: Vec::new(),
        }
    }

    /// The unpaired `edges` between different basins, in order. The first few have `moved_ends`.
    pub(super) fn links(
        &mut self,
        edges: &[Critical],
        paired: &[bool],
        moved_ends: &[[u32; 2]],
    ) -> Vec<Link> {
        let (mut unpaired, mut count) = (vec![0; edges.len()], 0);
        for (&paired, edge) in paired.iter().zip(0_u32..) {
            unpaired[count] = edge;
            count += usize::from(!paired);
        }
        let mut links = Vec::with_capacity(count);
        let mut ends = Vec::with_capacity(BATCH / 2);
        for batch in unpaired[..count].chunks(BATCH / 2) {
            ends.clear();
            ends.extend(batch.iter().map(|&edge| match moved_ends.get(edge as usize) {
                Some(&ends) => ends,
                None => self.gradient.ends::<UP>(edges[edge as usize].cell),
            }));
            self.number(ends.as_flattened_mut());
            let link = |(&edge, &ends): (&u32, _)| Link {
                time: time::<UP>(&edges[edge as usize]),
                edge,
                ends,
            };
            links.extend(batch.iter().zip(&ends).map(link));
        }
        links
    }

    /// The number of the node that each slot flows to.
    pub(super) fn numbers(&mut self, mut slots: Vec<u32>) -> Vec<u32> {
        slots.chunks_mut(BATCH).for_each(|batch| self.number(batch));
        slots
    }

    fn number(&mut self, batch: &mut [u32]) {
        for walker in walk::<UP>(self.gradient, batch) {
            batch[walker] = self.long_walk(batch[walker]);
        }
        let (critical, outside) = (&self.critical[..], &mut self.outside);
        let (start, len, first_outside) = (self.slots.start, self.slots.len(), self.count);
        dispatch(
            #[inline(always)]
            move || {
                for node in batch {
                    let slot = (*node as usize).wrapping_sub(start);
                    *node = if slot < len {
                        let (bits, count) = critical[slot / 32];
                        count - (bits >> (slot % 32)).count_ones()
                    } else {
                        outside.push(*node);
                        (first_outside + outside.len() - 1) as u32
                    };
                }
            },
        );
    }

    /// The slot at which the path from `start` ends, or leaves the range.
    fn long_walk(&mut self, mut start: u32) -> u32 {
        if self.remembered.is_empty() {
            self.remembered = vec![0; self.slots.len()];
        }
        let place = |slot: u32| (slot as usize).wrapping_sub(self.slots.start);
        let mut stop = start;
        while self.remembered.get(place(stop)) == Some(&0) && self.gradient.step::<UP>(stop) != stop
        {
            stop = self.gradient.step::<UP>(stop);
        }
        let end =
            self.remembered.get(place(stop)).and_then(|end| end.checked_sub(1)).unwrap_or(stop);
        while start != stop {
            self.remembered[place(start)] = end + 1;
            start = self.gradient.step::<UP>(start);
        }
        end
    }
}

/// Moves each node along its path, and lists those that have not reached the end.
fn walk<const UP: bool>(gradient: &impl Gradient, nodes: &mut [u32]) -> Vec<usize> {
    let mut walking: [u16; BATCH] = std::array::from_fn(|i| i as u16);
    let mut moving = nodes.len();
    for _ in 0..ROUNDS {
        for i in 0..std::mem::take(&mut moving) {
            let walker = walking[i % BATCH];
            let node = &mut nodes[usize::from(walker)];
            let before = gradient.step::<UP>(gradient.step::<UP>(*node));
            *node = gradient.step::<UP>(before);
            walking[moving % BATCH] = walker;
            moving += usize::from(*node != before);
        }
        if moving == 0 {
            break;
        }
    }
    walking[..moving].iter().map(|&walker| usize::from(walker)).collect()
}
