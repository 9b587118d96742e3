//! Turns critical simplices, taken in order, into the births and deaths of bars.

use petgraph::unionfind::UnionFind;
use tda_barcode::{Bar, Barcode};
use tda_complex::{Flag, Simplex};

use super::classes::{Class, Generator};
use super::cocycle::{Cocycle, Edges};
use super::matching::Matching;
use crate::{Options, Result};

#[derive(Default)]
pub(super) struct Reduction {
    pub(super) components: UnionFind<u32>,
    /// For the root of each component, the value at which it began.
    births: Vec<f64>,
    cocycle: Cocycle,
    /// By degree, births and deaths. Those of degree 0 are noted as they end, the others as they
    /// start. Many end as they start.
    lives: Vec<Vec<(f64, f64)>>,
    /// By degree, the generators of `lives`.
    generators: Vec<Vec<Generator>>,
    /// By degree, how many classes are alive.
    pub(super) alive: Vec<usize>,
}

impl Reduction {
    pub(super) fn reset(&mut self, flag: &Flag, options: &Options) {
        let (vertex_count, degrees) = (flag.vertex_count(), options.max_degree + 1);
        self.components = UnionFind::new(vertex_count);
        self.births.clear();
        self.births.extend((0..vertex_count as u32).map(|vertex| flag.vertex_value(vertex)));
        self.cocycle.reset(options.modulus);
        self.lives.resize_with(degrees, Vec::new);
        self.lives.iter_mut().for_each(Vec::clear);
        self.generators.resize_with(degrees, Vec::new);
        self.generators.iter_mut().for_each(Vec::clear);
        self.alive.clear();
        self.alive.resize(degrees, 0);
        self.alive[0] = vertex_count;
    }

    pub(super) fn bytes(&self) -> u64 {
        let lives: usize = self.lives.iter().map(|lives| size_of_val(&lives[..])).sum();
        self.cocycle.bytes().saturating_add(lives as u64)
    }

    /// Enters the critical simplices of `matching`, in order. `held` bytes are in use elsewhere.
    pub(super) fn enter(
        &mut self,
        (flag, graph, matching): (&Flag, &impl Edges, &Matching),
        held: u64,
        options: &Options,
    ) -> Result<()> {
        let task = options.progress.task("critical simplices", matching.critical.len());
        for (at, &critical) in matching.critical.iter().enumerate() {
            if at % 1024 == 1023 {
                options.check_memory(self.bytes().saturating_add(held))?;
                task.advance(1024)?;
            }
            let vertices = matching.vertices(critical);
            let value = || flag.edge_value(vertices[0], vertices[1]);
            if let [u, v] = *vertices {
                if options.max_degree > 0 {
                    let closes_loop = !self.merge(flag, u, v);
                    let class = if closes_loop { self.start(1, value()) } else { Class::ZERO };
                    self.cocycle.reach(critical.edge);
                    self.cocycle.set_edge(critical.edge, class);
                } else {
                    self.merge(flag, u, v);
                }
                continue;
            }
            let below = vertices.len() - 2;
            if below >= options.max_degree && self.alive.get(below).is_none_or(|&alive| alive == 0)
            {
                continue;
            }
            let simplex = Simplex::new(vertices);
            if self.alive[below] > 0 {
                let boundary = self.cocycle.boundary(&simplex, graph, matching);
                if let Some(generator) = self.cocycle.classes.kill(boundary) {
                    let life = self.generators[below].partition_point(|&other| other < generator);
                    self.lives[below][life].1 = value();
                    self.alive[below] -= 1;
                    continue;
                }
            }
            if below < options.max_degree {
                let class = self.start(below + 1, value());
                self.cocycle.set(simplex, class);
            }
        }
        Ok(())
    }

    fn start(&mut self, degree: usize, value: f64) -> Class {
        let (generator, class) = self.cocycle.classes.create();
        self.generators[degree].push(generator);
        self.lives[degree].push((value, f64::INFINITY));
        self.alive[degree] += 1;
        class
    }

    /// Joins the components of two vertices, the younger dying. False if they are one already.
    pub(super) fn merge(&mut self, flag: &Flag, u: u32, v: u32) -> bool {
        let roots = [u, v].map(|end| self.components.find_mut(end));
        if !self.components.union(roots[0], roots[1]) {
            return false;
        }
        let [a, b] = roots.map(|root| self.births[root as usize]);
        roots.iter().for_each(|&root| self.births[root as usize] = a.min(b));
        self.lives[0].push((a.max(b), flag.edge_value(u, v)));
        self.alive[0] -= 1;
        true
    }

    pub(super) fn finish(&mut self, threshold: f64) -> Vec<Barcode> {
        for (vertex, &birth) in (0..).zip(&self.births) {
            if self.components.find_mut(vertex) == vertex && birth <= threshold {
                self.lives[0].push((birth, f64::INFINITY));
            }
        }
        let barcode = |(degree, lives): (usize, &Vec<(f64, f64)>)| {
            // Backwards, the bars of degree 0 are in order already.
            let mut bars = Vec::with_capacity(lives.len());
            bars.extend(
                lives.iter().rev().filter_map(|&(birth, death)| Bar::new(birth, death).ok()),
            );
            Barcode::new(degree, bars).with_threshold(threshold)
        };
        self.lives.iter().enumerate().map(barcode).collect()
    }
}
