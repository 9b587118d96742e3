//! The reductions for any [`Filtration`]. Each finds the same pairs as the textbook one.
//!
//! A complex whose cells all have an index goes to `stored`, which works on arrays of ranks. Any
//! other goes to `implicit`, which holds only the few cells that it must.

mod cell_map;
mod cohomology;
mod column;
mod forest;
mod implicit;
mod order;
mod rules;
mod stored;

use tda_complex::Filtration;

pub(crate) use cell_map::CellMap;
pub(crate) use column::WorkingColumn;
pub(crate) use order::{Entry, EntrySorter, list};
pub(crate) use rules::{Chain, Rules};

use crate::{Error, Options, Result};

/// Takes a degree, the cell that starts a class and the one, if any, that ends it.
type Emit<'a, C> = dyn FnMut(usize, Entry<&C>, Option<Entry<&C>>) -> Result<()> + 'a;

/// Emits every pair up to `options.max_degree`, those of no length too, in no particular order.
pub(crate) fn pairs<F: Filtration>(
    filtration: &F,
    options: &Options,
    sorter: &mut EntrySorter,
    mut emit: impl FnMut(usize, Entry<&F::Cell>, Option<Entry<&F::Cell>>),
) -> Result<()> {
    options.check_degree()?;
    let emit: &mut Emit<F::Cell> = &mut |degree, birth, death| {
        if let Some(early) = death.as_ref().filter(|death| death.value < birth.value) {
            return Err(Error::broken_law("no cell enters before a facet", early.cell));
        }
        emit(degree, birth, death);
        Ok(())
    };
    if (0..=options.max_degree + 1).all(|dim| stored::is_stored(filtration, dim)) {
        stored::pairs(filtration, options, sorter, emit)
    } else {
        implicit::pairs(filtration, options, sorter, emit)
    }
}
