//! The edge-link engine: barcodes of a flag filtration in any degree, without listing its simplices.
//!
//! All that enters with an edge is that edge joined to a clique of its link, the common neighbours
//! of its ends. So homology changes only where a link has homology of its own, and nearly always a
//! few word operations show that it has none. The work has two stages:
//!
//! 1. `links` adds the edges in order to a graph of bitsets, and pairs off the simplices of each in
//!    a `matching`. `dense` and `sparse` feed it, for graphs with many edges and with few.
//! 2. `reduction` takes the few unpaired simplices in order. Each starts a class or ends one, as
//!    the class of its boundary says; `cocycle` works that out, in the algebra of `classes`.
//!
//! A `record` of both stages gives the cells and cycles behind the bars.

mod bits;
mod classes;
mod cocycle;
mod components;
mod dense;
mod links;
mod matching;
mod record;
mod reduction;
mod sparse;
#[cfg(test)]
mod tests;

use tda_barcode::Barcode;
use tda_complex::{Filtration, Flag};

use self::dense::Dense;
use self::links::Links;
pub(crate) use self::record::{Life, Place, Record};
use self::reduction::Reduction;
use crate::{Error, Options, Result};

/// Up to this many vertices, a key for every pair costs less than finding out the alternative.
const ALWAYS_DENSE: usize = 1024;
/// Up to this many vertices, looking for repeated points would cost more than it saves.
const KEEP_REPEATS: usize = 200;
/// Up to this many vertices, keys find the components sooner than a spanning forest does.
const SMALL_FOR_FOREST: usize = 512;
/// The least number of vertices in a block of the sparse route.
const LEAST_ROOM: usize = 256;
const SAMPLED_PAIRS: u64 = 4096;

#[derive(Clone, Copy, Debug)]
enum Route {
    Dense,
    Sparse { least_room: usize },
}

#[derive(Default)]
pub(crate) struct FlagEngine {
    dense: Dense,
    reduction: Reduction,
}

impl FlagEngine {
    pub(crate) fn barcodes(&mut self, flag: &Flag, options: &Options) -> Result<Vec<Barcode>> {
        let distinct =
            if flag.vertex_count() > KEEP_REPEATS { flag.without_repeats() } else { None };
        let flag = distinct.as_ref().map_or(flag, |distinct| &distinct.0);
        if options.max_degree == 0
            && flag.vertex_count() > SMALL_FOR_FOREST
            && let Some(edges) = flag.spanning_edges(&options.progress)?
        {
            self.reduction.reset(std::iter::repeat_n(0.0, flag.vertex_count()), options);
            for (u, v, value) in edges {
                self.reduction.merge(u, v, || value);
            }
            return Ok(self.reduction.finish(flag.threshold()));
        }
        self.barcodes_by(route(flag, options)?, flag, options)
    }

    fn barcodes_by(
        &mut self,
        route: Route,
        flag: &Flag,
        options: &Options,
    ) -> Result<Vec<Barcode>> {
        match route {
            Route::Dense => self.dense.run(flag, options, &mut self.reduction)?,
            Route::Sparse { least_room } => {
                sparse::run(flag, least_room, options, &mut self.reduction)?;
            }
        }
        Ok(self.reduction.finish(flag.threshold()))
    }
}

/// Picks a route from a sample of the pairs, and refuses at once a graph that cannot fit.
fn route(flag: &Flag, options: &Options) -> Result<Route> {
    let vertex_count = flag.vertex_count();
    if vertex_count <= ALWAYS_DENSE {
        return Ok(Route::Dense);
    }
    let (edge_count, pair_count) =
        (flag.estimated_edge_count(SAMPLED_PAIRS), (vertex_count as u64).pow(2) / 2);
    // The sparse route gains as the bitsets of the dense one grow long.
    let crowded = edge_count > pair_count / (1 << 16) * vertex_count.min(8192) as u64;
    if crowded && vertex_count <= Links::MOST_VERTICES {
        return Ok(Route::Dense);
    }
    // A few lucky pairs are no ground for a refusal.
    if edge_count > 16 * (pair_count / SAMPLED_PAIRS) {
        options.check_memory(sparse::bytes_for(edge_count / 2))?;
    }
    Ok(Route::Sparse { least_room: LEAST_ROOM })
}

/// Checks against a limit that comes from the width of an index as well as from the options.
fn require_room(needed_bytes: u64, limit_bytes: u64) -> Result<()> {
    if needed_bytes <= limit_bytes {
        Ok(())
    } else {
        Err(Error::OutOfMemory { needed_bytes, limit_bytes })
    }
}
