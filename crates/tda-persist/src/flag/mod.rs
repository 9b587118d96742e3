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

mod bits;
mod classes;
mod cocycle;
mod components;
mod dense;
mod links;
mod matching;
mod reduction;
mod sparse;
#[cfg(test)]
mod tests;

use tda_barcode::Barcode;
use tda_complex::{Filtration, Flag};

use self::dense::Dense;
use self::links::Links;
use self::reduction::Reduction;
use crate::{Error, Options, Result};

/// Up to this many vertices, a key for every pair costs less than finding out the alternative.
const ALWAYS_DENSE: usize = 1024;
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
                sparse::run(flag, least_room, options, &mut self.reduction)?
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
    // Multiples of two irrational numbers spread evenly over the pairs.
    let vertex =
        |at: u64, step: u64| (((at.wrapping_mul(step) >> 32) * vertex_count as u64) >> 32) as u32;
    let present = |&at: &u64| {
        let (u, v) = (vertex(at, 0xC13F_A9A9_02A6_328F), vertex(at, 0x91E1_0DA5_C79E_7B1C));
        u != v && flag.edge_value(u, v) <= flag.threshold().min(f64::MAX)
    };
    let hits = (1..=SAMPLED_PAIRS).filter(present).count() as u64;
    let edge_count = ((vertex_count as u64).pow(2) / 2 / SAMPLED_PAIRS).saturating_mul(hits);
    let crowded = hits * 64 * 1024 > SAMPLED_PAIRS * (vertex_count as u64).min(8192);
    if crowded && vertex_count <= Links::MOST_VERTICES {
        return Ok(Route::Dense);
    }
    if hits >= 16 {
        options.check_memory(sparse::bytes_for(edge_count / 2))?;
    }
    Ok(Route::Sparse { least_room: LEAST_ROOM })
}

/// Checks against a limit that comes from the width of an index as well as from the options.
fn require_room(needed_bytes: u64, limit_bytes: u64) -> Result<()> {
    if needed_bytes <= limit_bytes {
        Ok(())
    } else {
        Err(Error::TooLarge { needed_bytes, limit_bytes })
    }
}
