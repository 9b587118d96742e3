//! The shortest loop that represents a bar of degree 1.
//!
//! The birth edge and any path of earlier edges between its ends make a loop that is born with the
//! bar. It also dies with it, unless it winds round an older class that outlives the bar. So take
//! the shortest path, and if it does wind round such a class, search again among paths that do not:
//! Dijkstra's algorithm on pairs of a vertex and the winding numbers so far, from both ends.

use super::frontier::{Cost, Frontier, MOST_AVOIDED, State, UNWOUND, Winding};
use super::graph::{Graph, Step};
use crate::general::{Rules, WorkingColumn};
use crate::hash::Map;

/// The searches that avoid classes may take `BUDGET / (rank + 1) + LEAST_BUDGET` steps for a bar,
/// and some more for each vertex that the first search reached.
const BUDGET: usize = 1 << 24;
const LEAST_BUDGET: usize = 1 << 12;
const BUDGET_PER_VERTEX: usize = 128;

/// A closed walk, as its steps and the vertex that each reaches. The first is the birth edge.
pub(super) struct Walk {
    pub(super) steps: Vec<Step>,
    pub(super) vertices: Vec<u32>,
}

pub(super) struct LoopFinder<'a> {
    graph: &'a Graph,
    rules: &'a Rules,
    /// The birth rows of the classes to avoid, and the windings of the edges met so far.
    avoided: Vec<u32>,
    windings: Map<u32, Winding>,
    budget: usize,
    /// From the head of the birth edge, and from its tail. They meet with equal windings.
    sides: [Frontier; 2],
}

impl<'a> LoopFinder<'a> {
    pub(super) fn new(graph: &'a Graph, rules: &'a Rules) -> Self {
        let sides = [(); 2].map(|()| Frontier::new(graph.vertex_count));
        Self { graph, rules, avoided: Vec::new(), windings: Map::default(), budget: 0, sides }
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
                let reached = self.sides[0].states.len() + self.sides[1].states.len();
                self.budget += BUDGET_PER_VERTEX * reached;
            }
            self.windings = Map::default();
        }
    }

    /// The shortest loop through the birth edge that winds round no avoided class.
    fn shortest(&mut self, birth: u32, death: f64) -> Option<Vec<Step>> {
        let (graph, edge) = (self.graph, self.graph.edges[birth as usize]);
        let floor = graph.edges[0].value.min(0.0);
        let step = Step { row: birth, to: edge.head };
        let winding = self.wind(UNWOUND, step, death)?;
        self.sides[0].start(step, winding);
        self.sides[1].start(Step { row: birth, to: edge.tail }, UNWOUND);
        let (mut best, mut meeting) = (Cost::NEVER, None);
        while let [Some(ahead), Some(behind)] = self.sides.each_ref().map(Frontier::radius)
            && ahead.plus(behind) < best
        {
            let (own, beyond) = if ahead <= behind { (0, behind) } else { (1, ahead) };
            let Some(previous) = self.sides[own].pop() else { continue };
            let from = self.sides[own].states[previous as usize];
            for step in graph.steps(from.step.to, birth) {
                let cost =
                    from.cost.plus(Cost::of_step(graph.edges[step.row as usize].value - floor));
                // Edges come shortest first, and the other side has tried those that it is past.
                if cost.plus(beyond) >= best {
                    break;
                }
                let winding = self.wind(from.winding, step, death)?;
                if let Some(place) = self.sides[own].offer(State { cost, step, previous, winding })
                    && let Some(other) = self.sides[1 - own].find(step.to, winding)
                    && let total = cost.plus(self.sides[1 - own].states[other as usize].cost)
                    && total < best
                {
                    (best, meeting) =
                        (total, Some(if own == 0 { [place, other] } else { [other, place] }));
                }
            }
        }
        let [ahead, behind] = meeting?;
        let (mut steps, back) = (self.sides[0].steps_back(ahead), self.sides[1].steps_back(behind));
        steps.reverse();
        steps.extend(back.windows(2).map(|pair| Step { row: pair[0].row, to: pair[1].to }));
        Some(steps)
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
