//! Turns critical simplices into the births and deaths of bars.

use tda_barcode::{Bar, Barcode};
use tda_complex::Simplex;

use super::classes::Class;
use super::cocycle::{Cocycle, Edges, Entered};
use super::components::Components;
use super::matching::{Critical, Matching};
use crate::general::Entry;
use crate::{Options, Result};

/// A class, perhaps of no length, with the simplices that start and end it.
pub(crate) struct Life {
    pub(crate) birth: Entry<Simplex>,
    pub(crate) death: Option<Entry<Simplex>>,
}

impl Life {
    pub(crate) fn bar(&self) -> Option<Bar> {
        Bar::new(self.birth.value, self.death.as_ref().map_or(f64::INFINITY, |death| death.value))
            .ok()
    }
}

#[derive(Default)]
pub(super) struct Reduction {
    pub(super) components: Components,
    pub(super) cocycle: Cocycle,
    /// By degree, births and deaths. Those of degree 0 are noted as they end, the others as they
    /// start. Many end as they start.
    lives: Vec<Vec<(f64, f64)>>,
    /// By degree, how many classes are alive.
    pub(super) alive: Vec<usize>,
    /// Empty, or by degree the simplices that start and end the `lives` from degree 1 up.
    simplices: Vec<Vec<Ends>>,
    /// Whether every edge up to the last event must be matched, so that none may be skipped.
    pub(super) is_recorded: bool,
}

/// All of a reduction that [`Reduction::begin`], `end` and `merge` change.
pub(super) struct BarsSoFar(Components, Vec<Vec<(f64, f64)>>, Vec<usize>, Vec<Vec<Ends>>);

/// The simplices that start and end a class.
type Ends = (Simplex, Option<Simplex>);

impl Reduction {
    /// A reduction that notes the simplices that start and end its classes.
    pub(super) fn with_simplices(options: &Options) -> Self {
        Self { simplices: vec![Vec::new(); options.max_degree + 1], ..Self::default() }
    }

    /// The same, for a caller that will read the matching too.
    pub(super) fn recorded(options: &Options) -> Self {
        Self { is_recorded: true, ..Self::with_simplices(options) }
    }

    pub(super) fn keeps_simplices(&self) -> bool {
        !self.simplices.is_empty()
    }

    pub(super) fn reset(&mut self, vertex_values: impl Iterator<Item = f64>, options: &Options) {
        self.components.reset(vertex_values);
        self.cocycle.reset(options.modulus);
        self.lives.resize_with(options.max_degree + 1, Vec::new);
        self.lives.iter_mut().for_each(Vec::clear);
        self.simplices.iter_mut().for_each(Vec::clear);
        self.alive.clear();
        self.alive.resize(options.max_degree + 1, 0);
        self.alive[0] = self.components.vertex_count();
    }

    /// Joins the components of an edge's ends. False if they are one already.
    #[inline]
    pub(super) fn merge(&mut self, u: u32, v: u32, value: impl FnOnce() -> f64) -> bool {
        let Some(birth) = self.components.join(u, v) else { return false };
        self.lives[0].push((birth, value()));
        self.alive[0] -= 1;
        true
    }

    /// Gives the edges of this number the class zero.
    pub(super) fn set_zero(&mut self, edge: u32) {
        self.cocycle.set_edge(edge, Class::ZERO);
    }

    #[inline]
    fn start(&mut self, vertices: &[u32], value: f64) -> Class {
        let life = self.begin(vertices, value);
        self.cocycle.classes.create(life)
    }

    /// Notes the birth of a class at a simplex, and gives its number.
    #[inline]
    pub(super) fn begin(&mut self, vertices: &[u32], value: f64) -> u32 {
        let degree = vertices.len() - 1;
        if let Some(simplices) = self.simplices.get_mut(degree) {
            simplices.push((Simplex::new(vertices), None));
        }
        let life = self.lives[degree].len() as u32;
        self.lives[degree].push((value, f64::INFINITY));
        self.alive[degree] += 1;
        life
    }

    pub(super) fn bars_so_far(&self) -> BarsSoFar {
        BarsSoFar(
            self.components.clone(),
            self.lives.clone(),
            self.alive.clone(),
            self.simplices.clone(),
        )
    }

    pub(super) fn go_back_to(&mut self, earlier: BarsSoFar) {
        BarsSoFar(self.components, self.lives, self.alive, self.simplices) = earlier;
    }

    /// Ends the class of this number at a simplex one dimension up.
    #[inline]
    pub(super) fn end(&mut self, life: u32, vertices: &[u32], value: f64) {
        let degree = vertices.len() - 2;
        if let Some(simplices) = self.simplices.get_mut(degree) {
            simplices[life as usize].1 = Some(Simplex::new(vertices));
        }
        self.lives[degree][life as usize].1 = value;
        self.alive[degree] -= 1;
    }

    /// The numbers of the living loops, which grow with their births.
    pub(super) fn living_loops(&self) -> impl Iterator<Item = u32> {
        (0..)
            .zip(self.lives.get(1).into_iter().flatten())
            .filter(|(_, life)| life.1 == f64::INFINITY)
            .map(|life| life.0)
    }

    /// How many loops have started.
    pub(super) fn loop_count(&self) -> u32 {
        self.lives.get(1).map_or(0, |lives| lives.len() as u32)
    }

    /// The numbers of the living loops in the class of an edge that has entered.
    pub(super) fn loops_of(
        &mut self,
        [u, v]: [u32; 2],
        entered: &Entered,
    ) -> impl Iterator<Item = u32> + use<'_> {
        let class = self.cocycle.edge([u.min(v), u.max(v)], entered.graph, entered.matching);
        self.cocycle.classes.tags(class)
    }

    /// The classes of a degree whose simplices were noted, with the vertex of each label.
    pub(super) fn lives(&self, degree: usize, vertex_of: &[u32]) -> Vec<Life> {
        let entry =
            |value, simplex| Entry { value, cell: Simplex::new(renamed(simplex, vertex_of)) };
        let lives = self.lives[degree].iter().zip(&self.simplices[degree]);
        lives
            .map(|(values, (birth, death))| Life {
                birth: entry(values.0, birth),
                death: death.as_ref().map(|death| entry(values.1, death)),
            })
            .collect()
    }

    pub(super) fn finish(&mut self, threshold: f64) -> Vec<Barcode> {
        let present = self.components.births().filter(|&birth| birth <= threshold);
        self.lives[0].extend(present.map(|birth| (birth, f64::INFINITY)));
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

/// A reduction, with all that it needs to take the critical simplices of a matching.
pub(super) struct Reducer<'a, G> {
    pub(super) reduction: &'a mut Reduction,
    pub(super) graph: &'a G,
    pub(super) matching: &'a Matching,
    /// The bytes in use outside the reduction.
    pub(super) held: u64,
    pub(super) options: &'a Options,
}

impl<G: Edges> Reducer<'_, G> {
    /// Enters a simplex, after all earlier ones of its dimension and the one below.
    #[inline]
    pub(super) fn enter(
        &mut self,
        critical: Critical,
        prepared: Option<Class>,
        value: impl Fn() -> f64,
    ) -> Result<()> {
        let (vertices, reduction) = (self.matching.vertices(critical), &mut *self.reduction);
        let (below, max_degree) = (vertices.len() - 2, self.options.max_degree);
        if let [u, v] = *vertices {
            let closes_loop = !reduction.merge(u, v, &value) && max_degree > 0;
            let class = if closes_loop { reduction.start(vertices, value()) } else { Class::ZERO };
            reduction.cocycle.set_edge(critical.edge, class);
            return Ok(());
        }
        if reduction.alive.get(below).is_some_and(|&alive| alive > 0) {
            let boundary = prepared
                .unwrap_or_else(|| reduction.cocycle.boundary(vertices, self.graph, self.matching));
            self.options.check_memory(reduction.cocycle.bytes().saturating_add(self.held))?;
            if let Some(life) = reduction.cocycle.classes.kill(boundary) {
                reduction.end(life, vertices, value());
                return Ok(());
            }
        }
        if below < max_degree {
            let class = reduction.start(vertices, value());
            reduction.cocycle.set(Simplex::new(vertices), class);
        }
        Ok(())
    }

    /// Works out a boundary ahead of its turn, which any time after the dimension below will do.
    pub(super) fn prepare(&mut self, critical: Critical) -> Class {
        let vertices = self.matching.vertices(critical);
        self.reduction.cocycle.boundary(vertices, self.graph, self.matching)
    }
}

pub(super) fn renamed(simplex: &Simplex, names: &[u32]) -> Vec<u32> {
    simplex.vertices().iter().map(|&vertex| names[vertex as usize]).collect()
}
