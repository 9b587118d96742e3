//! The route for graphs in which a fair share of all pairs are edges: one key for every pair.

mod bands;
mod idle;
mod keys;
mod marking;
mod picker;
#[cfg(test)]
mod tests;
mod values;

use tda_complex::Flag;

use self::bands::Bands;
use self::keys::Keys;
use self::marking::Marking;
use self::values::Values;
use super::cocycle::Entered;
use super::links::{Ends, Links, Request};
use super::matching::{Critical, Matching, NO_APEX};
use super::quotient::{self, Clusters};
use super::reduction::{Reducer, Reduction};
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
    marking: Marking,
    pub(super) matching: Matching,
    batch: Vec<Ends>,
}

/// What is known of the loops to come.
enum Births {
    /// To be looked for once this many edges have entered.
    Unknown(usize),
    /// The slots of the edges that start them, in order.
    Known(Vec<usize>),
}

impl Dense {
    pub(super) fn bytes_for(vertex_count: usize) -> u64 {
        Keys::bytes_for(vertex_count) + 2 * Links::bytes_for(vertex_count)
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
        let values = &self.keys.fill(flag)?;
        self.bands.reset(&self.keys);
        self.links.reset(vertex_count);
        self.marking.stop();
        self.matching.clear();
        let task = options.progress.task("edges", self.bands.total).uneven();
        let mut births = Births::Unknown(4 * vertex_count);
        while let Some(size) = self.bands.choose(&self.keys, self.matching.roots.len()) {
            let (entered, size) = (self.matching.roots.len() as u64, size as u64);
            let held = fixed + EDGE_BYTES[0] * (entered + size) + EDGE_BYTES[1] * size;
            options.check_memory(held)?;
            // A loop that outlives a whole band is likely to last.
            let older = reduction.loop_count();
            self.bands.take(&self.keys, values);
            for start in (0..self.bands.edges.len()).step_by(BATCH) {
                self.enter_batch(start, held, values, options, reduction)?;
                task.advance(self.batch.len())?;
                if options.max_degree <= 1 && self.is_idle(&mut births, values, reduction) {
                    return Ok(());
                }
            }
            if quotient::space(flag, options).is_some()
                && self.marking.marks().is_none()
                && reduction.living_loops().next().is_some_and(|life| life < older)
                && self.hand_over(values, options, reduction)?
            {
                return Ok(());
            }
            if let Births::Known(starts) = &births
                && reduction.alive.get(1) == Some(&0)
                && !reduction.is_recorded
                && let Some(next) = starts.iter().find(|&&place| self.keys.is_waiting(place))
            {
                task.advance(self.skip_to(self.keys.slots[*next], values, options, reduction))?;
            }
        }
        Ok(())
    }

    fn enter_batch(
        &mut self,
        start: usize,
        held: u64,
        values: &Values,
        options: &Options,
        reduction: &mut Reduction,
    ) -> Result<()> {
        let (edges, keys) = (&self.bands.edges[start..], &mut self.keys);
        let ranks = self.matching.roots.len() as u32..u32::MAX;
        self.batch.clear();
        self.batch.extend(edges[..edges.len().min(BATCH)].iter().zip(ranks).map(
            |(&packed, rank)| {
                let place = keys.unpack(packed).0;
                keys.slots[place] = rank;
                keys.ends(place)
            },
        ));
        let search = options.max_degree > 0 && reduction.alive[options.max_degree] > 0;
        let skims = options.max_degree == 2 && !search && !reduction.is_recorded;
        let request = Request { search, skims, ..Request::new(options, held) };
        self.matching.clear_critical();
        let first = self.matching.roots.len();
        self.links.add(&self.batch, request, self.marking.marks(), &mut self.matching);
        self.marking.settle(first..self.matching.roots.len(), reduction);
        request.check(&self.matching, held)?;

        let value = |critical: Critical| {
            let vertices = self.matching.vertices(critical);
            values.of(vertices[0], vertices[1])
        };
        let (matching, held) = (&self.matching, held + self.matching.bytes());
        let mut reducer = Reducer { graph: &self.keys, matching, held, options, reduction };
        matching
            .critical
            .iter()
            .try_for_each(|&critical| reducer.enter(critical, None, || value(critical)))?;
        if first == 0 && options.max_degree == 1 && !reduction.is_recorded {
            self.marking.consider(&self.links, &self.batch, reduction.alive[1]);
        }
        self.marking.refresh(self.batch.len(), &self.keys, matching, reduction);
        Ok(())
    }

    /// Between bands, has the quotient follow the living loops to the end, if that is likely to pay.
    /// It is tried once the edges so far have cost as much as it would.
    fn hand_over(
        &self,
        values: &Values,
        options: &Options,
        reduction: &mut Reduction,
    ) -> Result<bool> {
        let (Some(space), Some(&last)) =
            (quotient::space(values.flag, options), self.bands.edges.last())
        else {
            return Ok(false);
        };
        let (keys, count) = (&self.keys, self.matching.roots.len());
        let dim = space.coordinates().map_or(0, |(cloud, _)| cloud.dim());
        let is_due =
            count * (self.links.neighborhood(0).len() + 8) > keys.slots.len() * (16 + dim) / 14;
        let is_promising = (1..=quotient::MOST_ALIVE / 2).contains(&reduction.alive[1])
            && 3 * count < self.bands.total;
        if !is_due || !is_promising || reduction.is_recorded {
            return Ok(false);
        }
        let [u, v] = keys.ends(keys.unpack(last).0).map(u32::from);
        let radius = values.of(u, v);
        // Edges with different keys can have one value, and all of that value must have entered.
        if values
            .source
            .as_ref()
            .is_some_and(|source| keys.bound_of(source, radius) >= self.bands.next)
        {
            return Ok(false);
        }
        let adjacent = |u, v| !keys.is_waiting(keys::place(u, v));
        let entered = Entered { graph: keys, matching: &self.matching, label_of: &[] };
        Clusters::grow(
            space,
            radius,
            adjacent,
            quotient::most_clusters(count / 4),
            &options.progress,
        )?
        .map_or(Ok(false), |clusters| {
            quotient::finish(values.flag, &clusters, &entered, options, reduction)
        })
    }

    /// Whether no loop is alive and none can start. If so, it joins the remaining components.
    fn is_idle(&mut self, births: &mut Births, values: &Values, reduction: &mut Reduction) -> bool {
        match reduction.alive[..] {
            [1] => return true,
            [_, loops] if loops > 0 => return false,
            _ => {}
        }
        let (keys, entered) = (&self.keys, self.matching.roots.len());
        let worth_it = self.bands.last >= keys::WAITING
            && self.bands.total - entered > 16 * keys.vertex_count + keys.slots.len() / 16;
        if matches!(*births, Births::Unknown(due) if worth_it && entered >= due) {
            *births = Births::Unknown(2 * entered);
            if let Some(lone) = idle::lone_edges(keys, &self.links, values, self.bands.last) {
                self.lone.sort(lone, keys, values);
                let mut components = reduction.components.clone();
                let starts_loop = |&place: &usize| {
                    let [u, v] = keys.ends(place).map(u32::from);
                    components.join(u, v).is_none() && reduction.alive.len() > 1
                };
                let places = self.lone.edges.iter().map(|&packed| keys.unpack(packed).0);
                *births = Births::Known(places.filter(starts_loop).collect());
            }
        }
        let is_over = |starts: &[usize]| starts.last().is_none_or(|&last| !keys.is_waiting(last));
        if !matches!(births, Births::Known(starts) if is_over(starts)) {
            return false;
        }
        self.join_below(u32::MAX, values, reduction);
        true
    }

    /// Joins the components that the waiting edges with smaller keys do.
    fn join_below(&self, key: u32, values: &Values, reduction: &mut Reduction) {
        let places = self.lone.edges.iter().map(|&packed| self.keys.unpack(packed).0);
        for place in places.take_while(|&place| self.keys.slots[place] < key) {
            let [u, v] = self.keys.ends(place).map(u32::from);
            reduction.merge(u, v, || values.of(u, v));
        }
    }

    /// Adds the edges with smaller keys, unsorted and untested, and counts them. No loop is alive or
    /// starts among them, so each has class zero, and they can share one number.
    fn skip_to(
        &mut self,
        key: u32,
        values: &Values,
        options: &Options,
        reduction: &mut Reduction,
    ) -> usize {
        self.join_below(key, values, reduction);
        let count = self.bands.skip_to(key, &self.keys);
        if count > 0 {
            let number = self.matching.roots.len() as u32;
            self.matching.roots.push(NO_APEX);
            reduction.set_zero(number);
            let (mut places, add) =
                (self.bands.picked(), Request { owners: 0, ..Request::new(options, 0) });
            for _ in 0..count.div_ceil(BATCH) {
                self.batch.clear();
                for place in places.by_ref().take(BATCH) {
                    self.keys.slots[place] = number;
                    self.batch.push(self.keys.ends(place));
                }
                self.links.add(&self.batch, add, None, &mut self.matching);
            }
        }
        count
    }
}
