//! The reduced boundary matrix of a flag filtration, guided by its barcode.
//!
//! In degree 1 no triangle is listed. An edge with a common earlier neighbour of its ends, an
//! *apex*, is rewritten at once by that triangle. Any other triangle is looked for only at a value
//! where the barcode says that a class dies, and only until as many have died as it says.

use std::ops::Range;

use tda_barcode::Barcode;
use tda_base::sort::Sorter;
use tda_complex::{Flag, Simplex};

use super::collapse::collapse;
use super::graph::{Edge, Graph, Step};
use super::{Reduced, RowPair, boundary};
use crate::general::{Entry, Rules, WorkingColumn};
use crate::hash::Map;
use crate::{Options, Result};

/// The memory that an edge takes in the graph, the sort and the rules.
const BYTES_PER_EDGE: u64 = 88;
const NONE: u32 = u32::MAX;

/// As [`boundary::reduce`].
pub(super) fn reduce(flag: &Flag, for_cycles: bool, options: &Options) -> Result<Reduced<Simplex>> {
    let barcode = crate::barcodes(flag, options)?.swap_remove(options.max_degree);
    // Nothing that enters after the last finite end of a bar matters.
    let ends = barcode.bars().iter().flat_map(|bar| [bar.birth(), bar.death()]);
    let horizon = ends.filter(|end| end.is_finite()).fold(f64::MIN, f64::max);
    let (mut edges, mut room) = (Vec::new(), Ok(()));
    flag.edges(horizon, |head, tail, value| {
        if room.is_ok() {
            edges.push(Edge { tail, head, value });
            room = options.check_count(edges.len(), BYTES_PER_EDGE);
        }
    })?;
    room?;
    Sorter::default().sort(&mut edges, |edge| edge.value);
    if options.max_degree > 1 {
        collapse(flag.vertex_count(), &mut edges, options)?;
    }
    if options.max_degree != 1 {
        let vertices = (0..flag.vertex_count() as u32).map(|v| flag.vertex_value(v)).collect();
        let edges = edges.into_iter().map(|edge| (edge.tail, edge.head, edge.value)).collect();
        return boundary::reduce(&Flag::from_edges(vertices, edges, horizon)?, for_cycles, options);
    }

    let graph = Graph::new(flag.vertex_count(), edges);
    let mut sweep = Sweep::new(&graph, options);
    let pairs = sweep.pairs(&barcode, options)?;
    let rules = sweep.rules;
    let ends: Vec<[u32; 2]> = graph.edges.iter().map(|edge| [edge.tail, edge.head]).collect();
    let cell = Box::new(move |row: u32| Simplex::new(ends[row as usize]));
    let vertices = (0..flag.vertex_count() as u32).map(|v| Simplex::new([v])).collect();
    Ok(Reduced { pairs, rules, cell, graph: Some(graph), vertices })
}

struct Sweep<'a> {
    graph: &'a Graph,
    rules: Rules,
    /// The row of the edge from the vertex in hand to each other, or `NONE`.
    row_to: Vec<u32>,
}

impl<'a> Sweep<'a> {
    /// Gives each edge that has an apex its rule.
    fn new(graph: &'a Graph, options: &Options) -> Self {
        let p = options.modulus;
        let mut rules = Rules::new(graph.edges.len(), p);
        let mut row_to = vec![NONE; graph.vertex_count];
        for tail in 0..graph.vertex_count as u32 {
            graph.steps(tail, NONE).for_each(|step| row_to[step.to as usize] = step.row);
            for Step { row, to: head } in graph.steps(tail, NONE).filter(|step| step.to > tail) {
                if let Some(out) = graph.steps(head, row).find(|out| row_to[out.to as usize] < row)
                {
                    // Tails are the lower vertices, so signs need no look at the edges.
                    let sign = |from, to| p.reduce(if from < to { 1 } else { -1 });
                    let others = [
                        (out.row, sign(head, out.to)),
                        (row_to[out.to as usize], sign(out.to, tail)),
                    ];
                    rules.set(row, graph.edges[row as usize].value, others.into_iter());
                }
            }
            graph.steps(tail, NONE).for_each(|step| row_to[step.to as usize] = NONE);
        }
        Self { graph, rules, row_to }
    }

    fn pairs(&mut self, barcode: &Barcode, options: &Options) -> Result<Vec<RowPair<Simplex>>> {
        let graph = self.graph;
        let sorted = |end: fn(tda_barcode::Bar) -> f64| {
            let mut ends: Vec<f64> = barcode.bars().iter().map(|&bar| end(bar)).collect();
            ends.sort_unstable_by(f64::total_cmp);
            ends.into_iter().peekable()
        };
        let (mut births, mut deaths) = (sorted(|bar| bar.birth()), sorted(|bar| bar.death()));
        let mut components = petgraph::unionfind::UnionFind::new(graph.vertex_count);
        let (mut alive, mut betti, mut pairs) = (Map::default(), 0, Vec::new());
        let (task, mut rows) = (options.progress.task("edges", graph.edges.len()), 0..0);
        for ties in graph.edges.chunk_by(|a, b| a.value == b.value) {
            let value = ties[0].value;
            rows = rows.end..rows.end + ties.len() as u32;
            for (row, edge) in rows.clone().zip(ties) {
                if self.rules.tail(row, value).is_none() && !components.union(edge.tail, edge.head)
                {
                    alive.insert(row, value);
                }
            }
            betti += std::iter::from_fn(|| births.next_if(|&birth| birth <= value)).count();
            betti -= std::iter::from_fn(|| deaths.next_if(|&death| death <= value)).count();
            if alive.len() > betti {
                for (row, cell) in
                    self.kill(rows.clone(), alive.len() - betti, || task.advance(0))?
                {
                    let death = Some(Entry { value, cell });
                    pairs.extend(
                        alive.remove(&row).and_then(|birth| RowPair::new(row, birth, death)),
                    );
                }
                options.check_memory(self.rules.bytes())?;
            }
            if rows.start >> 12 != rows.end >> 12 {
                task.advance(((rows.end >> 12) - (rows.start >> 12)) as usize * (1 << 12))?;
            }
        }
        pairs.extend(alive.into_iter().filter_map(|(row, birth)| RowPair::new(row, birth, None)));
        pairs.sort_unstable_by_key(|pair| pair.birth);
        Ok(pairs)
    }

    /// Finds `count` triangles on the edges in `rows` that end a class, and the row of each class.
    fn kill(
        &mut self,
        rows: Range<u32>,
        count: usize,
        poll: impl Fn() -> std::result::Result<(), tda_base::Cancelled>,
    ) -> Result<Vec<(u32, Simplex)>> {
        let (mut killed, mut column) = (Vec::new(), WorkingColumn::new());
        for row in rows {
            let Edge { tail, head, value } = self.graph.edges[row as usize];
            for [out, back] in self.link_components(row).into_iter().skip(1) {
                self.graph.add_walk(
                    &[Step { row, to: head }, out, back],
                    &mut column,
                    self.rules.p,
                );
                let birth = self.rules.insert(&mut column, value);
                killed.extend(birth.map(|birth| (birth, Simplex::new([tail, head, out.to]))));
                if killed.len() == count {
                    return Ok(killed);
                }
            }
            poll()?;
        }
        Ok(killed)
    }

    /// For each component of an edge's link, the two steps from its head to its tail through one
    /// vertex of it. Triangles over one component are homologous, and the apex's component is first.
    fn link_components(&mut self, row: u32) -> Vec<[Step; 2]> {
        let (graph, row_to) = (self.graph, &mut self.row_to);
        let Edge { tail, head, .. } = graph.edges[row as usize];
        graph.steps(tail, row).for_each(|step| row_to[step.to as usize] = step.row);
        let ways = graph
            .steps(head, row)
            .map(|out| [out, Step { row: row_to[out.to as usize], to: tail }]);
        let link: Vec<_> = ways.filter(|[_, back]| back.row != NONE).collect();
        graph.steps(tail, row).for_each(|step| row_to[step.to as usize] = NONE);

        // From here on `row_to` marks the vertices of the link that are still to be reached.
        link.iter().for_each(|[out, _]| row_to[out.to as usize] = row);
        let (mut firsts, mut unreached, mut stack) = (Vec::new(), link.len(), Vec::new());
        let mut reach = |vertex: u32| std::mem::replace(&mut row_to[vertex as usize], NONE) != NONE;
        for way in link {
            if reach(way[0].to) {
                firsts.push(way);
                unreached -= 1;
                stack.push(way[0].to);
            }
            while let Some(vertex) = stack.pop().filter(|_| unreached > 0) {
                let height = stack.len();
                stack.extend(graph.steps(vertex, row).map(|step| step.to).filter(|&to| reach(to)));
                unreached -= stack.len() - height;
            }
        }
        firsts
    }
}
