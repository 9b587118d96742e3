//! The vertices and edges of a filtration, with edges numbered in the order that they enter.

use tda_base::Lists;

use crate::Prime;
use crate::general::{Chain, WorkingColumn};

/// An edge whose boundary is `head` minus `tail`.
#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub(super) tail: u32,
    pub(super) head: u32,
    pub(super) value: f64,
}

/// A move along the edge in `row` to the vertex `to`.
#[derive(Clone, Copy, Default)]
pub(super) struct Step {
    pub(super) row: u32,
    pub(super) to: u32,
}

pub(super) struct Graph {
    pub(super) vertex_count: usize,
    pub(super) edges: Vec<Edge>,
    steps: Lists<Step>,
}

impl Graph {
    /// Takes the edges in the order that they enter.
    pub(super) fn new(vertex_count: usize, edges: Vec<Edge>) -> Self {
        let both_ways = edges.iter().zip(0..).flat_map(|(&Edge { tail, head, .. }, row)| {
            [(tail as usize, Step { row, to: head }), (head as usize, Step { row, to: tail })]
        });
        Self { vertex_count, steps: Lists::group(vertex_count, both_ways), edges }
    }

    /// The steps from a vertex along edges earlier than row `before`, earliest first.
    #[inline]
    pub(super) fn steps(&self, from: u32, before: u32) -> impl Iterator<Item = Step> {
        self.steps.of(from as usize).iter().copied().take_while(move |step| step.row < before)
    }

    /// The coefficient of an edge in a walk that takes this step.
    #[inline]
    pub(super) fn sign(&self, step: Step, p: Prime) -> u32 {
        p.reduce(if self.edges[step.row as usize].head == step.to { 1 } else { -1 })
    }

    /// Adds the edges of a walk to a column.
    pub(super) fn add_walk(&self, steps: &[Step], column: &mut WorkingColumn<u32>, p: Prime) {
        steps.iter().for_each(|&step| column.add(step.row, self.sign(step, p)));
    }

    /// The edges of a walk as a chain, latest first.
    pub(super) fn chain(&self, steps: &[Step], p: Prime) -> Chain {
        let mut column = WorkingColumn::new();
        self.add_walk(steps, &mut column, p);
        std::iter::from_fn(|| column.pop(p)).collect()
    }
}
