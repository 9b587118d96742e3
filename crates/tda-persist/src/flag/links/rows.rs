//! Quick answers about the shape of a set of vertices.

use tda_base::simd::Masks;

use super::Ends;
use crate::flag::bits::Bits;

/// Apexes are guessed for this many edges at once.
pub(super) const GUESSES: usize = 16;

/// The neighbourhoods, then a full row that stands for the first member of an empty set. That row
/// lets the common cases run without a branch.
#[derive(Clone, Copy)]
pub(super) struct Rows<'a, const W: usize>(pub(super) &'a [[u64; W]], pub(super) Masks);

impl<'a, const W: usize> Rows<'a, W> {
    #[inline(always)]
    pub(super) fn of(self, vertex: usize) -> &'a [u64; W] {
        &self.0[vertex.min(self.0.len() - 1)]
    }

    #[inline(always)]
    pub(super) fn link(self, [u, v]: Ends) -> Bits<W> {
        Bits(self.0[usize::from(u)]).and(&self.0[usize::from(v)])
    }

    /// Whether a few steps from `apex` show that `set` is connected. False if it is empty.
    #[inline(always)]
    pub(super) fn plainly_connected(self, set: &Bits<W>, apex: usize) -> bool {
        self.plainly_reaches(set, set.minus(self.of(apex)))
    }

    /// Whether a few steps join all of the `rest` of `set` to its other members.
    #[inline(always)]
    pub(super) fn plainly_reaches(self, set: &Bits<W>, mut rest: Bits<W>) -> bool {
        loop {
            let reached = set.minus(&rest.0);
            let row = self.of(rest.first(self.1));
            if reached.and(row).is_empty(self.1) {
                return false;
            }
            rest = rest.minus(row);
            if rest.is_empty(self.1) {
                return true;
            }
        }
    }

    /// Those of the `rest` of `set` that no path within it joins to its other members, and perhaps
    /// some that only a long path does.
    #[inline(always)]
    pub(super) fn unreached(self, set: &Bits<W>, mut rest: Bits<W>) -> Bits<W> {
        // The rest are few, so it is quicker for them to reach in than for the others to reach out.
        for _ in 0..3 {
            let (mut untried, mut has_grown) = (rest, false);
            while !untried.is_empty(self.1) {
                let vertex = untried.first(self.1);
                let row = self.of(vertex);
                if set.minus(&rest.0).and(row).is_empty(self.1) {
                    untried = untried.toggle(vertex);
                } else {
                    (rest, untried, has_grown) = (rest.minus(row), untried.minus(row), true);
                }
            }
            if !has_grown {
                break;
            }
        }
        rest
    }

    /// `set` without the component of `start`.
    #[inline(always)]
    pub(super) fn without_component(self, set: Bits<W>, start: usize) -> Bits<W> {
        let (mut open, mut rest) = (Bits::EMPTY.toggle(start), set.toggle(start));
        while !open.is_empty(self.1) && !rest.is_empty(self.1) {
            let vertex = open.first(self.1);
            open = open.toggle(vertex).or(&rest.and(self.of(vertex)).0);
            rest = rest.minus(self.of(vertex));
        }
        rest
    }

    /// For each edge, a common neighbour that is likely to be adjacent to all the others, or at
    /// least 64 W. These are the first rounds of [`center`](Self::center), a step at a time for all
    /// the edges, so that no step waits for the one before or mispredicts its exit.
    #[inline(always)]
    pub(super) fn guess_centers(self, edges: &[Ends], apexes: &mut [u32]) {
        let len = edges.len().min(apexes.len()).min(GUESSES);
        let (mut far, mut candidates) = ([0; GUESSES], [Bits::EMPTY; GUESSES]);
        for at in 0..len {
            candidates[at] = self.link(edges[at]);
            apexes[at] = candidates[at].first(self.1) as u32;
        }
        for _ in 0..2 + usize::from(W > 8) {
            for at in 0..len {
                far[at] = self.link(edges[at]).minus(self.of(apexes[at] as usize)).first(self.1);
            }
            for at in 0..len {
                candidates[at] =
                    candidates[at].and(self.of(apexes[at] as usize)).and(self.of(far[at]));
                apexes[at] = candidates[at].first(self.1) as u32;
            }
        }
    }

    /// A member of a non-empty set with few others far from it, and whether none is.
    ///
    /// A member adjacent to all others is adjacent to every far vertex met so far, so narrowing
    /// the candidates by those finds one if there is one.
    #[inline(always)]
    pub(super) fn center(self, set: &Bits<W>) -> (usize, bool) {
        let mut apex = set.first(self.1);
        let (mut candidates, mut best) = (*set, (u32::MAX, apex));
        loop {
            let far = set.minus(self.of(apex));
            if far.is_empty(self.1) {
                return (apex, true);
            }
            best = best.min((far.len(), apex));
            candidates = candidates.and(self.of(far.first(self.1))).and(self.of(apex));
            if candidates.is_empty(self.1) {
                return (best.1, false);
            }
            apex = candidates.first(self.1);
        }
    }
}
