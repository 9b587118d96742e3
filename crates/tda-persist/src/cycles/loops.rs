//! The shortest loop that represents a bar of degree 1.
//!
//! The birth edge and any path of earlier edges between its ends make a loop that is born with the
//! bar. It also dies with it, unless it winds round an older class that outlives the bar. So take
//! the shortest path, and if it does wind round such a class, search again among paths that do not:
//! Dijkstra's algorithm on pairs of a vertex and the winding numbers so far.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::graph::{Graph, Step};
use crate::general::{Rules, WorkingColumn};
use crate::hash::Map;

/// A search avoids at most this many older classes.
const MOST_AVOIDED: usize = 8;
/// The searches that avoid classes may take `BUDGET / (rank + 1) + LEAST_BUDGET` steps for a bar,
/// and some more for each vertex that the first search reached.
const BUDGET: usize = 1 << 24;
const LEAST_BUDGET: usize = 1 << 12;
const BUDGET_PER_VERTEX: usize = 128;
const UNSEEN: u32 = u32::MAX;

/// How often a chain winds round each avoided class, modulo the prime.
type Winding = [u32; MOST_AVOIDED];
const UNWOUND: Winding = [0; MOST_AVOIDED];

/// A closed walk, as its steps and the vertex that each reaches. The first is the birth edge.
pub(super) struct Walk {
    pub(super) steps: Vec<Step>,
    pub(super) vertices: Vec<u32>,
}

/// The best way yet found to a vertex with a certain winding.
struct State {
    /// The bits of the length, then the number of steps, which settles ties among edges of length 0.
    cost: (u64, u32),
    step: Step,
    previous: u32,
    winding: Winding,
}

pub(super) struct LoopFinder<'a> {
    graph: &'a Graph,
    rules: &'a Rules,
    /// The birth rows of the classes to avoid, and the windings of the edges met so far.
    avoided: Vec<u32>,
    windings: Map<u32, Winding>,
    budget: usize,
    states: Vec<State>,
    /// The place in `states` of each vertex when not wound, and of each that is.
    unwound: Vec<u32>,
    wound: Map<(u32, Winding), u32>,
}

impl<'a> LoopFinder<'a> {
    pub(super) fn new(graph: &'a Graph, rules: &'a Rules) -> Self {
        let (avoided, windings, states, wound) = Default::default();
        let unwound = vec![UNSEEN; graph.vertex_count];
        Self { graph, rules, avoided, windings, budget: 0, states, unwound, wound }
    }

    /// The loop for the bar from the edge in row `birth` to the value `death`, unless the search gives
    /// up, which it does sooner for a later `rank`. It never does for a bar that never dies.
    pub(super) fn find(&mut self, birth: u32, death: f64, rank: usize) -> Option<Walk> {
        self.avoided.clear();
        self.budget = BUDGET / (rank + 1) + LEAST_BUDGET;
        loop {
            let steps = self.shortest(birth, death)?;
            let mut column = WorkingColumn::new();
            self.graph.add_walk(&steps, &mut column, self.rules.p);
            match death.is_finite().then(|| self.rules.pivot(&mut column, death)).flatten() {
                None => {
                    return Some(Walk {
                        vertices: steps.iter().map(|step| step.to).collect(),
                        steps,
                    });
                }
                Some(_) if self.avoided.len() == MOST_AVOIDED => return None,
                Some((older, _)) => self.avoided.push(older),
            }
            if self.avoided.len() == 1 {
                self.budget += BUDGET_PER_VERTEX * self.states.len();
            }
            self.windings = Map::default();
        }
    }

    /// The shortest loop through the birth edge that winds round no avoided class.
    fn shortest(&mut self, birth: u32, death: f64) -> Option<Vec<Step>> {
        let (graph, edge) = (self.graph, self.graph.edges[birth as usize]);
        let floor = graph.edges[0].value.min(0.0);
        self.states.drain(..).for_each(|state| self.unwound[state.step.to as usize] = UNSEEN);
        self.wound = Map::default();

        let step = Step { row: birth, to: edge.head };
        let winding = self.wind(UNWOUND, step, death)?;
        let mut queue = BinaryHeap::new();
        queue.extend(self.offer(State { cost: (0, 0), step, previous: UNSEEN, winding }));
        let mut best = (u64::MAX, 0);
        while let Some(Reverse((cost, place))) = queue.pop() {
            let State { step: Step { to: vertex, .. }, winding, .. } = self.states[place as usize];
            if cost > self.states[place as usize].cost {
                continue;
            }
            if (vertex, winding) == (edge.tail, UNWOUND) {
                let previous = |state: &&State| self.states.get(state.previous as usize);
                let states = std::iter::successors(self.states.get(place as usize), previous);
                let mut steps: Vec<Step> = states.map(|state| state.step).collect();
                steps.reverse();
                return Some(steps);
            }
            for step in graph.steps(vertex, birth) {
                let length =
                    f64::from_bits(cost.0) + (graph.edges[step.row as usize].value - floor);
                let cost = (length.to_bits(), cost.1 + 1);
                // Edges come shortest first.
                if cost >= best {
                    break;
                }
                let winding = self.wind(winding, step, death)?;
                if (step.to, winding) == (edge.tail, UNWOUND) {
                    best = cost;
                }
                queue.extend(self.offer(State { cost, step, previous: place, winding }));
            }
        }
        None
    }

    /// Keeps a state if it is the best of its kind so far, and then returns its entry for the queue.
    #[inline]
    fn offer(&mut self, state: State) -> Option<Reverse<((u64, u32), u32)>> {
        let place = match state.winding == UNWOUND {
            true => &mut self.unwound[state.step.to as usize],
            false => self.wound.entry((state.step.to, state.winding)).or_insert(UNSEEN),
        };
        let cost = state.cost;
        match self.states.get_mut(*place as usize) {
            Some(known) if known.cost <= cost => return None,
            Some(known) => *known = state,
            None => {
                *place = self.states.len() as u32;
                self.states.push(state);
            }
        }
        Some(Reverse((cost, *place)))
    }

    /// The winding after one more step, unless the budget has run out.
    #[inline]
    fn wind(&mut self, so_far: Winding, step: Step, death: f64) -> Option<Winding> {
        if self.avoided.is_empty() {
            return Some(so_far);
        }
        let winding = self.winding(step.row, death)?;
        Some(self.plus(so_far, winding, self.graph.sign(step, self.rules.p)))
    }

    fn plus(&self, a: Winding, b: Winding, factor: u32) -> Winding {
        let p = self.rules.p;
        std::array::from_fn(|class| p.add(a[class], p.mul(b[class], factor)))
    }

    /// The coefficients of the avoided rows in an edge, once the rules that hold at `death` have
    /// rewritten it as far as they can. Boundaries therefore have winding zero.
    fn winding(&mut self, row: u32, death: f64) -> Option<Winding> {
        self.budget = self.budget.checked_sub(1)?;
        let earliest = *self.avoided.iter().min()?;
        let known = |windings: &Map<u32, Winding>, row| {
            if row < earliest { Some(UNWOUND) } else { windings.get(&row).copied() }
        };
        if let Some(winding) = known(&self.windings, row) {
            return Some(winding);
        }
        let mut stack = vec![row];
        while let Some(&top) = stack.last() {
            let (height, tail) = (stack.len(), self.rules.tail(top, death).unwrap_or_default());
            self.budget = self.budget.checked_sub(tail.len())?;
            let mut sum =
                std::array::from_fn(|class| u32::from(self.avoided.get(class) == Some(&top)));
            for &(earlier, coefficient) in tail {
                match known(&self.windings, earlier) {
                    Some(winding) => sum = self.plus(sum, winding, self.rules.p.neg(coefficient)),
                    None => stack.push(earlier),
                }
            }
            if stack.len() == height {
                self.windings.insert(top, sum);
                stack.pop();
            }
        }
        known(&self.windings, row)
    }
}
