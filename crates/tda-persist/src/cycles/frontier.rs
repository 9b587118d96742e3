//! One side of a two-sided run of Dijkstra's algorithm, on pairs of a vertex and a winding.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::graph::Step;
use crate::hash::Map;

/// A search avoids at most this many older classes.
pub(super) const MOST_AVOIDED: usize = 8;
const UNSEEN: u32 = u32::MAX;

/// How often a chain winds round each avoided class, modulo the prime.
pub(super) type Winding = [u32; MOST_AVOIDED];
pub(super) const UNWOUND: Winding = [0; MOST_AVOIDED];

/// The bits of a length, then the number of steps, which settles ties among edges of length 0.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Cost(u64, u32);

impl Cost {
    pub(super) const NEVER: Self = Self(f64::INFINITY.to_bits(), u32::MAX);

    #[inline]
    pub(super) fn of_step(length: f64) -> Self {
        Self((length + 0.0).to_bits(), 1)
    }

    #[inline]
    pub(super) fn plus(self, other: Self) -> Self {
        Self((f64::from_bits(self.0) + f64::from_bits(other.0)).to_bits(), self.1 + other.1)
    }
}

/// The best way yet found to a vertex with a certain winding.
#[derive(Clone, Copy)]
pub(super) struct State {
    pub(super) cost: Cost,
    pub(super) step: Step,
    pub(super) previous: u32,
    pub(super) winding: Winding,
}

pub(super) struct Frontier {
    pub(super) states: Vec<State>,
    /// The place in `states` of each vertex when not wound, and of each that is.
    unwound: Vec<u32>,
    wound: Map<(u32, Winding), u32>,
    queue: BinaryHeap<Reverse<(Cost, u32)>>,
}

impl Frontier {
    pub(super) fn new(vertex_count: usize) -> Self {
        let (states, wound, queue) = Default::default();
        Self { states, unwound: vec![UNSEEN; vertex_count], wound, queue }
    }

    /// Starts again, from where `step` leads.
    pub(super) fn start(&mut self, step: Step, winding: Winding) {
        self.states.drain(..).for_each(|state| self.unwound[state.step.to as usize] = UNSEEN);
        self.wound = Map::default();
        self.queue.clear();
        self.offer(State { cost: Cost(0, 0), step, previous: UNSEEN, winding });
    }

    /// Keeps a state if it is the best of its kind so far, and then gives its place.
    #[inline]
    pub(super) fn offer(&mut self, state: State) -> Option<u32> {
        let place = match state.winding == UNWOUND {
            true => &mut self.unwound[state.step.to as usize],
            false => self.wound.entry((state.step.to, state.winding)).or_insert(UNSEEN),
        };
        match self.states.get_mut(*place as usize) {
            Some(known) if known.cost <= state.cost => return None,
            Some(known) => *known = state,
            None => {
                *place = self.states.len() as u32;
                self.states.push(state);
            }
        }
        self.queue.push(Reverse((state.cost, *place)));
        Some(*place)
    }

    #[inline]
    pub(super) fn find(&self, vertex: u32, winding: Winding) -> Option<u32> {
        match winding == UNWOUND {
            true => Some(self.unwound[vertex as usize]).filter(|&place| place != UNSEEN),
            false => self.wound.get(&(vertex, winding)).copied(),
        }
    }

    /// No state that is still to be left costs less than this.
    pub(super) fn radius(&self) -> Option<Cost> {
        self.queue.peek().map(|entry| entry.0.0)
    }

    /// Takes the next entry of the queue, and gives its place unless a better way has replaced it.
    pub(super) fn pop(&mut self) -> Option<u32> {
        let Reverse((cost, place)) = self.queue.pop()?;
        (cost == self.states[place as usize].cost).then_some(place)
    }

    /// The steps that led to a state, latest first.
    pub(super) fn steps_back(&self, place: u32) -> Vec<Step> {
        let previous = |state: &&State| self.states.get(state.previous as usize);
        let states = std::iter::successors(self.states.get(place as usize), previous);
        states.map(|state| state.step).collect()
    }
}
