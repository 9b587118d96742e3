//! The route for graphs in which a fair share of all pairs are edges: one key for every pair.

mod bands;
mod idle;
mod keys;

use tda_complex::Flag;

use self::bands::Bands;
use self::keys::Keys;
use super::links::{Ends, Links, Request};
use super::matching::{Critical, Matching};
use super::reduction::{Entry, Reduction};
use crate::{Options, Result};

/// Edges enter in batches of this many, between which the reduction catches up.
const BATCH: usize = 1024;
/// The bytes that an entered edge keeps, and those that one in the current band takes.
const EDGE_BYTES: [u64; 2] = [8, 16];

#[derive(Default)]
pub(super) struct Dense {
    pub(super) keys: Keys,
    bands: Bands,
    /// The waiting edges with empty links, once they are known.
    lone: Bands,
    links: Links,
    pub(super) matching: Matching,
    batch: Vec<Ends>,
}

/// How far it is to the point from which only components can change.
#[derive(Clone, Copy)]
enum Horizon {
    /// To be looked for once this many edges have entered.
    Unknown(usize),
    /// No loop starts after the edge in this cell, if there is one, has entered.
    After(Option<usize>),
}

impl Dense {
    pub(super) fn bytes_for(vertex_count: usize) -> u64 {
        Keys::bytes_for(vertex_count) + Links::bytes_for(vertex_count)
    }

    pub(super) fn run(
        &mut self,
        flag: &Flag,
        options: &Options,
        reduction: &mut Reduction,
    ) -> Result<()> {
        let vertex_count = flag.vertex_count();
        reduction.reset((0..vertex_count as u32).map(|vertex| flag.vertex_value(vertex)), options);
        let fixed = Self::bytes_for(vertex_count);
        options.check_memory(fixed)?;
        self.keys.fill(flag)?;
        self.bands.reset(&self.keys);
        self.links.reset(vertex_count);
        self.matching.clear();
        let task = options.progress.task("edges", self.bands.total);
        let mut horizon = Horizon::Unknown(4 * vertex_count);
        while let Some(size) = self.bands.choose(&self.keys, self.matching.roots.len()) {
            let (entered, size) = (self.matching.roots.len() as u64, size as u64);
            let held = fixed + EDGE_BYTES[0] * (entered + size) + EDGE_BYTES[1] * size;
            options.check_memory(held)?;
            self.bands.take(size as usize, &self.keys, flag);
            for start in (0..self.bands.edges.len()).step_by(BATCH) {
                self.enter_batch(start, held, flag, options, reduction)?;
                task.advance(self.batch.len())?;
                if options.max_degree <= 1 && self.is_idle(&mut horizon, flag, reduction) {
                    return Ok(());
                }
            }
        }
        Ok(())
    }

    fn enter_batch(
        &mut self,
        start: usize,
        held: u64,
        flag: &Flag,
        options: &Options,
        reduction: &mut Reduction,
    ) -> Result<()> {
        let (edges, keys) = (&self.bands.edges[start..], &mut self.keys);
        let ranks = self.matching.roots.len() as u32..u32::MAX;
        self.batch.clear();
        self.batch.extend(edges[..edges.len().min(BATCH)].iter().zip(ranks).map(
            |(&packed, rank)| {
                let place = keys.unpack(packed).0;
                keys.cells[place] = rank;
                keys.ends(place)
            },
        ));
        let search = options.max_degree > 0 && reduction.alive[options.max_degree] > 0;
        let request = Request { search, ..Request::new(options, held) };
        self.matching.clear_critical();
        self.links.add(&self.batch, request, &mut self.matching);
        request.check(&self.matching, held)?;

        let value = |critical: Critical| {
            let vertices = self.matching.vertices(critical);
            self.keys.value(flag, vertices[0], vertices[1])
        };
        let (matching, held) = (&self.matching, held + self.matching.bytes());
        let mut entry = Entry { graph: &self.keys, matching, held, options, reduction };
        matching
            .critical
            .iter()
            .try_for_each(|&critical| entry.enter(critical, None, || value(critical)))
    }

    /// Whether no loop is alive and none can start. If so, it joins the remaining components.
    fn is_idle(&mut self, horizon: &mut Horizon, flag: &Flag, reduction: &mut Reduction) -> bool {
        match reduction.alive[..] {
            [1] => return true,
            [_, loops] if loops > 0 => return false,
            _ => {}
        }
        let (keys, entered) = (&self.keys, self.matching.roots.len());
        let ends = |packed| keys.ends(keys.unpack(packed).0).map(u32::from);
        let worth_it = self.bands.last >= keys::WAITING
            && self.bands.total - entered > 16 * keys.vertex_count + keys.cells.len() / 16;
        if worth_it && matches!(*horizon, Horizon::Unknown(due) if entered >= due) {
            *horizon = Horizon::Unknown(2 * entered);
            if let Some(lone) = idle::lone_edges(keys, &self.links, flag, self.bands.last) {
                self.lone.edges = lone;
                self.lone.sort(keys, flag);
                let (mut components, mut last_loop) = (reduction.components.clone(), None);
                for &packed in &self.lone.edges {
                    let [u, v] = ends(packed);
                    if components.join(u, v).is_none() && reduction.alive.len() > 1 {
                        last_loop = Some(keys.unpack(packed).0);
                    }
                }
                *horizon = Horizon::After(last_loop);
            }
        }
        let entered = |place: usize| keys.cells[place] < keys::WAITING;
        if !matches!(*horizon, Horizon::After(last_loop) if last_loop.is_none_or(entered)) {
            return false;
        }
        for [u, v] in self.lone.edges.iter().map(|&packed| ends(packed)) {
            reduction.merge(u, v, || keys.value(flag, u, v));
        }
        true
    }
}
