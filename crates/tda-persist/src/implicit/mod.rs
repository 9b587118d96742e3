//! The reduction for any [`Filtration`].
//!
//! Degree by degree, it pairs the cells that did not end a class in the degree below (clearing).
//! Degree 0 and the top degree of a manifold need only union-find, in `forest`; the rest goes
//! through `cohomology`. Every route finds the same pairs as the textbook reduction.

mod cell_map;
mod cohomology;
mod forest;
mod order;

use rayon::prelude::*;
use tda_base::Task;
use tda_complex::Filtration;

pub(crate) use cell_map::CellMap;
use cohomology::{Cohomology, apparent_cofacet, apparent_facet};
use forest::{Forest, Term};
pub(crate) use order::{Entry, EntrySorter, WorkingColumn};

use crate::{Error, Options, Result};

/// Cells are sifted, and progress is reported, this many at a time.
const BATCH: usize = 1 << 13;

/// Takes a degree, the cell that starts a class and the one, if any, that ends it.
pub(crate) type Emit<'a, C> = dyn FnMut(usize, &Entry<C>, Option<&Entry<C>>) + 'a;

/// Emits every pair up to `options.max_degree`, those of no length too, in no particular order.
pub(crate) fn pairs<F: Filtration>(
    filtration: &F,
    options: &Options,
    sorter: &mut EntrySorter,
    emit: &mut Emit<'_, F::Cell>,
) -> Result<()> {
    options.check_degree()?;
    let degrees = options.progress.task("degrees", options.max_degree + 1);
    let mut run = Run { filtration, options, degrees, emit };
    let edges = sorter.sorted(list(filtration, 1, options)?);
    let mut edges_left = run.join_vertices(edges)?;
    let mut cleared = CellMap::new(filtration);
    let first = usize::from(edges_left.is_some());
    run.degrees.advance(first)?;
    for degree in first..=options.max_degree {
        let columns = match edges_left.take() {
            Some(edges) => run.sift_edges(edges)?,
            None => sorter.sorted(run.columns(degree, &cleared)?),
        };
        cleared = match run.join_cofacets(degree, &columns)? {
            Some(pivots) => pivots,
            None => run.reduce(degree, &columns)?,
        };
        run.degrees.advance(1)?;
    }
    Ok(())
}

/// Hands over the cells of a dimension a batch at a time, until that fails.
fn for_each_batch<F: Filtration>(
    filtration: &F,
    dim: usize,
    take: &mut dyn FnMut(&mut Vec<F::Cell>) -> Result<()>,
) -> Result<()> {
    let (mut batch, mut outcome) = (Vec::new(), Ok(()));
    filtration.cells_while(dim, |cell| {
        batch.push(cell);
        if batch.len() == BATCH {
            outcome = take(&mut batch);
            batch.clear();
        }
        outcome.is_ok()
    });
    outcome.and_then(|()| take(&mut batch))
}

/// Refuses a list of cells that is too long to sort.
fn check_room<C>(entries: &[Entry<C>], options: &Options) -> Result<()> {
    options.check_count(entries.len(), 2 * size_of::<Entry<C>>() as u64 + 32)
}

/// The present cells of a dimension, in the filtration's own order of visit.
pub(crate) fn list<F: Filtration>(
    filtration: &F,
    dim: usize,
    options: &Options,
) -> Result<Vec<Entry<F::Cell>>> {
    let mut entries = Vec::new();
    for_each_batch(filtration, dim, &mut |batch| {
        for cell in batch.drain(..) {
            entries.extend(Entry::of(filtration, cell)?);
        }
        check_room(&entries, options)
    })?;
    Ok(entries)
}

struct Run<'a, 'e, F: Filtration> {
    filtration: &'a F,
    options: &'a Options,
    degrees: Task<'a>,
    emit: &'a mut Emit<'e, F::Cell>,
}

impl<'a, F: Filtration> Run<'a, '_, F> {
    #[inline]
    fn pair(
        &mut self,
        degree: usize,
        birth: &Entry<F::Cell>,
        death: Option<&Entry<F::Cell>>,
    ) -> Result<()> {
        if let Some(early) = death.filter(|death| death.value < birth.value) {
            return Err(Error::broken_law("no cell enters before a facet", &early.cell));
        }
        (self.emit)(degree, birth, death);
        Ok(())
    }

    /// The boundaries or coboundaries of some cells, if `row` knows all their rows and each has at
    /// most two.
    fn short_columns<const UP: bool>(
        &self,
        columns: &[Entry<F::Cell>],
        row: impl Fn(&F::Cell) -> Option<usize>,
    ) -> Option<Vec<[Term; 2]>> {
        let mut short = Vec::with_capacity(columns.len());
        for column in columns {
            let (mut terms, mut count) = ([Term::default(); 2], 0);
            let visit = |cell, sign| match row(&cell) {
                Some(row) if count < 2 => {
                    terms[count] =
                        Term { row: row as u32, coefficient: self.options.modulus.reduce(sign) };
                    count += 1;
                }
                _ => count = 3,
            };
            match UP {
                true => self.filtration.cofacets(&column.cell, visit),
                false => self.filtration.facets(&column.cell, visit),
            }
            short.push((count <= 2).then_some(terms)?);
        }
        Some(short)
    }

    /// Pairs degree 0 by union-find, if edges have at most two ends, and returns the edges left.
    fn join_vertices(
        &mut self,
        mut edges: Vec<Entry<F::Cell>>,
    ) -> Result<Option<Vec<Entry<F::Cell>>>> {
        let vertices = list(self.filtration, 0, self.options)?;
        let mut places = CellMap::new(self.filtration);
        vertices.iter().enumerate().for_each(|(place, vertex)| places.insert(&vertex.cell, place));
        let Some(columns) = self.short_columns::<false>(&edges, |cell| places.get(cell)) else {
            return Ok(None);
        };
        let mut forest = Forest::new(vertices.iter().map(|_| true), self.options.modulus);
        let (mut alive, mut left) = (vec![true; vertices.len()], 0);
        for (at, column) in columns.into_iter().enumerate() {
            if let Some(row) = forest.add(column, |a, b| vertices[a] > vertices[b]) {
                alive[row] = false;
                self.pair(0, &vertices[row], Some(&edges[at]))?;
            } else {
                edges.swap(left, at);
                left += 1;
            }
        }
        for (vertex, _) in vertices.iter().zip(alive).filter(|&(_, alive)| alive) {
            self.pair(0, vertex, None)?;
        }
        edges.truncate(left);
        Ok(Some(edges))
    }

    /// Pairs a degree by union-find, if its cells have at most two cofacets and those have an index.
    fn join_cofacets(
        &mut self,
        degree: usize,
        columns: &[Entry<F::Cell>],
    ) -> Result<Option<CellMap<'a, F>>> {
        let filtration = self.filtration;
        let Some(short) = self.short_columns::<true>(columns, |cell| filtration.index(cell)) else {
            return Ok(None);
        };
        let count = short
            .iter()
            .flatten()
            .filter(|term| term.coefficient != 0)
            .map(|term| term.row as usize + 1)
            .max();
        let mut cofacets = vec![None; count.unwrap_or(0)];
        if count.is_some() {
            for cofacet in list(filtration, degree + 1, self.options)? {
                if let Some(slot) =
                    filtration.index(&cofacet.cell).and_then(|row| cofacets.get_mut(row))
                {
                    *slot = Some(cofacet);
                }
            }
        }
        let mut forest = Forest::new(cofacets.iter().map(Option::is_some), self.options.modulus);
        let mut pivots = CellMap::new(filtration);
        for (birth, column) in columns.iter().zip(short).rev() {
            let pivot = forest.add(column, |a, b| cofacets[a] < cofacets[b]);
            let death = pivot.and_then(|row| cofacets[row].as_ref());
            if let Some(death) = death.filter(|_| degree < self.options.max_degree) {
                pivots.insert(&death.cell, 0);
            }
            self.pair(degree, birth, death)?;
        }
        Ok(Some(pivots))
    }

    /// Pairs a degree by column reduction.
    fn reduce(&mut self, degree: usize, columns: &[Entry<F::Cell>]) -> Result<CellMap<'a, F>> {
        let task = self.options.progress.task("columns", columns.len());
        let mut cohomology = Cohomology::new(self.filtration, self.options);
        for some in columns.rchunks(64) {
            for birth in some.iter().rev() {
                let death = cohomology.reduce(&birth.cell, || Ok(task.advance(0)?))?;
                self.pair(degree, birth, death.as_ref())?;
            }
            task.advance(some.len())?;
        }
        Ok(cohomology.pivots)
    }

    /// The cells of a degree that are neither cleared nor in an apparent pair.
    fn columns(&mut self, degree: usize, cleared: &CellMap<'a, F>) -> Result<Vec<Entry<F::Cell>>> {
        let mut columns = Vec::new();
        for_each_batch(self.filtration, degree, &mut |batch| {
            self.sift(degree, batch, cleared, &mut columns)
        })?;
        Ok(columns)
    }

    /// As [`columns`](Self::columns), from the edges that union-find left, whose order it keeps.
    fn sift_edges(&mut self, edges: Vec<Entry<F::Cell>>) -> Result<Vec<Entry<F::Cell>>> {
        if edges.first().is_none_or(|edge| self.filtration.index(&edge.cell).is_some()) {
            return Ok(edges);
        }
        let (mut columns, cleared) = (Vec::new(), CellMap::new(self.filtration));
        for batch in edges.chunks(BATCH) {
            let cells: Vec<_> = batch.iter().map(|edge| edge.cell.clone()).collect();
            self.sift(1, &cells, &cleared, &mut columns)?;
        }
        Ok(columns)
    }

    fn sift(
        &mut self,
        degree: usize,
        cells: &[F::Cell],
        cleared: &CellMap<'a, F>,
        columns: &mut Vec<Entry<F::Cell>>,
    ) -> Result<()> {
        let filtration = self.filtration;
        let examine = |cell: &F::Cell| -> Result<_> {
            let entry =
                Entry::of(filtration, cell.clone())?.filter(|_| cleared.get(cell).is_none());
            let entry = entry.filter(|entry| apparent_facet(filtration, entry).is_none());
            Ok(entry.map(|entry| (apparent_cofacet(filtration, &entry), entry)))
        };
        // Only cells that are computed rather than stored are worth sharing out.
        let examined: Vec<_> = if cells.len() == BATCH && filtration.index(&cells[0]).is_none() {
            cells.par_iter().with_min_len(256).map(examine).collect()
        } else {
            cells.iter().map(examine).collect()
        };
        for found in examined {
            match found? {
                Some((Some(cell), birth)) => {
                    self.pair(degree, &birth, Some(&Entry { value: birth.value, cell }))?
                }
                Some((None, column)) => columns.push(column),
                None => {}
            }
        }
        self.degrees.advance(0)?;
        check_room(columns, self.options)
    }
}
