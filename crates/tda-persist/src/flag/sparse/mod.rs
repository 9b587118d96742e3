//! The route for large graphs with few edges a vertex: memory in the edges, blocks in parallel.

mod blocks;
mod graph;

use rayon::prelude::*;
use tda_base::sort::Sorter;
use tda_complex::Flag;

use self::blocks::Matcher;
use self::graph::{EDGE_BYTES, Graph};
use super::links::{Links, Request};
use super::matching::Matching;
use super::reduction::Reduction;
use crate::{Options, Result};

/// Blocks are matched this many at a time, so that their parts never pile up.
const WAVE: usize = 64;

pub(super) fn bytes_for(edge_count: u64) -> u64 {
    edge_count.saturating_mul(EDGE_BYTES)
}

/// Blocks get room for at least `least_room` vertices.
pub(super) fn run(
    flag: &Flag,
    least_room: usize,
    options: &Options,
    reduction: &mut Reduction,
) -> Result<()> {
    let graph = Graph::new(flag, options)?;
    let edge_count = graph.values.len();
    // Eight neighbourhoods across keeps the share of a block's edges that it only borrows modest.
    let mean_degree = 2 * edge_count / graph.vertex_of.len().max(1);
    let room = (least_room * (1 + mean_degree / 32)).next_power_of_two().min(Links::MOST_VERTICES);
    let blocks = blocks::cut(&graph, room);
    let widest = blocks.iter().map(|block| block.members.len()).max().unwrap_or(0);
    super::require_room(Links::bytes_for(widest), Links::bytes_for(Links::MOST_VERTICES))?;
    let held = bytes_for(edge_count as u64) + Links::bytes_for(widest);
    options.check_memory(held)?;

    let request = Request::new(options, held);
    let mut matching = Matching::default();
    matching.roots.resize(edge_count, 0);
    let task = options.progress.task("blocks of edges", blocks.len());
    let mut matchers: Vec<Matcher> = Vec::new();
    matchers.resize_with(rayon::current_num_threads().min(WAVE), Matcher::default);
    for wave in blocks.chunks(WAVE) {
        let most_entries = (request.most_entries - matching.entries()) / wave.len();
        let share = Request { most_entries, ..request };
        let shares = wave.par_chunks(wave.len().div_ceil(matchers.len())).zip(&mut matchers);
        let parts: Vec<Vec<_>> = shares
            .map(|(blocks, matcher)| {
                blocks.iter().map(|block| matcher.run(&graph, block, share)).collect()
            })
            .collect();
        for part in parts.iter().flatten() {
            share.check(&part.matching, held)?;
            matching.absorb(&part.matching, &part.edges, &part.vertices);
        }
        task.advance(wave.len())?;
    }

    // Sorting twice leaves them by value, then by edge, then faces first.
    matching.critical.par_sort_by_key(|critical| critical.edge);
    let mut valued: Vec<_> =
        matching.critical.drain(..).map(|c| (graph.values[c.edge as usize], c)).collect();
    Sorter::default().sort(&mut valued, |critical: &(f64, _)| critical.0);
    matching.critical.extend(valued.into_iter().map(|critical| critical.1));
    reduction.enter((flag, &graph, &matching), held + matching.bytes(), options)
}
