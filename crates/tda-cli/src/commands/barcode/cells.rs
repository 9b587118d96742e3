//! `--cells` and `--cycles`: which rows of the file make each bar.

use tda_kit::barcode::{Bar, Barcode};
use tda_kit::io::Json;
use tda_kit::persist::Pair;

use crate::failure::Result;
use crate::flags::*;
use crate::input::Space;
use crate::plan::Recipe;

pub(super) struct Cells<'a> {
    space: &'a Space,
    recipe: &'a Recipe,
    with_cycles: bool,
    /// For each degree so far, the longest bars as diameters, each with its part of a row.
    found: Vec<Vec<(Bar, Vec<Json>)>>,
}

impl<'a> Cells<'a> {
    /// `None` unless they are asked for.
    pub(super) fn new(args: &Args, space: &'a Space, recipe: &'a Recipe) -> Option<Self> {
        let with_cycles = args.has(&CYCLES);
        let is_asked = args.has(&CELLS) || with_cycles;
        is_asked.then_some(Self { space, recipe, with_cycles, found: Vec::new() })
    }

    pub(super) fn columns(&self) -> &'static [&'static str] {
        let all = &["birth_cell", "death_cell", "cycle", "simplices", "coefficients"];
        &all[..if self.with_cycles { 5 } else { 2 }]
    }

    /// The barcodes. The run that finds the cells gives them too, unless it would find cycles that a
    /// filter then hides.
    pub(super) fn barcodes(&mut self, is_filtered: bool) -> Result<Vec<Barcode>> {
        if self.with_cycles && is_filtered {
            return self.recipe.barcodes(self.space);
        }
        let degrees = 0..=self.recipe.options.max_degree;
        self.found = degrees.map(|degree| self.find(degree, usize::MAX)).collect::<Result<_>>()?;
        let bars = self.found.iter().map(|bars| bars.iter().map(|(bar, _)| *bar).collect());
        self.recipe.barcodes_of(bars)
    }

    /// The [`columns`](Self::columns) of the bars at these increasing places. Degrees come in order.
    pub(super) fn take(&mut self, degree: usize, places: &[usize]) -> Result<Vec<Vec<Json>>> {
        if degree == self.found.len() {
            self.found.push(self.find(degree, places.last().map_or(0, |last| last + 1))?);
        }
        Ok(places.iter().map(|&at| std::mem::take(&mut self.found[degree][at].1)).collect())
    }

    fn find(&self, degree: usize, count: usize) -> Result<Vec<(Bar, Vec<Json>)>> {
        if !self.with_cycles {
            let pairs = self.recipe.pairs(self.space, degree)?;
            return Ok(pairs.iter().map(|pair| (pair.bar, self.ends(pair))).collect());
        }
        let cycles = self.recipe.cycles(self.space, degree, count)?.into_iter().map(|cycle| {
            let mut row = self.ends(&cycle.pair);
            row.push(self.rows(&cycle.vertices));
            row.push(cycle.chain.iter().map(|(simplex, _)| self.rows(simplex)).collect());
            row.push(cycle.chain.iter().map(|&(_, coefficient)| coefficient).collect());
            (cycle.pair.bar, row)
        });
        Ok(cycles.collect())
    }

    fn ends(&self, pair: &Pair<Vec<usize>>) -> Vec<Json> {
        vec![self.rows(&pair.birth), pair.death.as_ref().map(|cell| self.rows(cell)).into()]
    }

    fn rows(&self, points: &[usize]) -> Json {
        points.iter().map(|&point| self.space.row(point)).collect()
    }
}
