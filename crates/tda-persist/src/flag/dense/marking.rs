//! When marks pay, and how they keep in step with the classes.

use std::ops::Range;

use super::keys::Keys;
use crate::flag::links::{Ends, Links, Marks};
use crate::flag::matching::Matching;
use crate::flag::reduction::Reduction;

/// With more vertices, the sets are so long that marks pay in any data.
const ALWAYS: usize = 512;
/// With fewer, they pay if the first batch leaves a loop alive for every so many vertices.
const VERTICES_A_LOOP: usize = 6;
/// Once the loops have this many edges each, they are long bars, whose links are quicker to test than their classes.
const EDGES_A_LOOP: usize = 256;

#[derive(Default)]
pub(super) struct Marking {
    marks: Marks,
    is_on: bool,
    /// How many marks are older than the batch, and how many edges have entered since those were checked.
    old: usize,
    unchecked: usize,
}

impl Marking {
    pub(super) fn stop(&mut self) {
        self.is_on = false;
    }

    pub(super) fn marks(&mut self) -> Option<&mut Marks> {
        self.is_on.then_some(&mut self.marks)
    }

    /// After the first batch of a run in degree 1, marks all of it if marks are likely to pay.
    pub(super) fn consider(&mut self, links: &Links, batch: &[Ends], loops: usize) {
        let vertex_count = links.vertex_count();
        self.is_on = vertex_count > ALWAYS
            || (vertex_count >= Links::FEWEST_TO_MARK && VERTICES_A_LOOP * loops > vertex_count);
        if self.is_on {
            links.mark_all(batch, &mut self.marks);
            (self.old, self.unchecked) = (0, 0);
        }
    }

    /// Before a batch with these `numbers` is reduced, gives its unmarked edges their class.
    pub(super) fn settle(&self, numbers: Range<usize>, reduction: &mut Reduction) {
        if self.is_on {
            reduction
                .cocycle
                .set_zero_except(numbers, self.marks.edges[self.old..].iter().map(|edge| edge.1));
        }
    }

    /// After that, unmarks what has class zero. Old marks are checked only as often as the new edges pay for.
    pub(super) fn refresh(
        &mut self,
        entered: usize,
        keys: &Keys,
        matching: &Matching,
        reduction: &mut Reduction,
    ) {
        if !self.is_on {
            return;
        }
        self.unchecked += entered;
        let (loops, cocycle) = (reduction.alive[1], &mut reduction.cocycle);
        let checks_all = self.unchecked >= self.old || loops == 0;
        self.marks.clear(if checks_all { 0 } else { self.old }, |[u, v], number| {
            cocycle.is_zero([v.into(), u.into()], number, keys, matching)
        });
        self.old = self.marks.edges.len();
        if checks_all {
            (self.unchecked, self.is_on) = (0, self.old <= EDGES_A_LOOP * (loops + 1));
        }
    }
}
