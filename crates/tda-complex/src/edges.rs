//! Listing the close pairs of a space, within a limit.

use tda_mm::MetricSpace;

use crate::{Error, Result};

/// The most edges that a complex will store. They take about 5 GiB while it is built.
pub(crate) const MOST_EDGES: usize = 1 << 27;
/// This many pairs are tried to foresee whether a listing would pass the limit.
const PROBES: u64 = 1 << 16;

/// The edges `(u, v, value(u, v, distance))`, among pairs within `threshold`, whose value is
/// finite and at most `threshold`.
pub(crate) fn list_edges(
    space: &dyn MetricSpace,
    threshold: f64,
    value: impl Fn(u32, u32, f64) -> f64,
) -> Result<Vec<(u32, u32, f64)>> {
    if threshold.is_nan() {
        return Err(Error::InvalidThreshold(threshold));
    }
    let count = space.len();
    let len = u32::try_from(count).map_err(|_| Error::TooManyVertices { count })?;
    let (threshold, too_many) =
        (threshold.min(f64::MAX), Error::TooManyEdges { limit: MOST_EDGES });
    let pairs = 0.5 * f64::from(len) * f64::from(len);
    if pairs > MOST_EDGES as f64 {
        // A listing cannot be stopped part-way, so one that is far too long must not start.
        let spread = |probe: u64, step: u64| {
            (((probe.wrapping_mul(step) >> 32) * u64::from(len)) >> 32) as u32
        };
        let probes = (0..PROBES)
            .map(|at| (spread(at, 0xc13f_a9a9_02a6_328f), spread(at, 0x91e1_0da5_c79e_7b1d)));
        let hits = probes.filter(|&(u, v)| {
            let distance = space.distance(u as usize, v as usize);
            u != v && distance <= threshold && value(u.max(v), u.min(v), distance) <= threshold
        });
        if hits.count().saturating_sub(32) as f64 / PROBES as f64 * pairs > 1.5 * MOST_EDGES as f64
        {
            return Err(too_many);
        }
    }
    let (mut edges, mut fault) = (Vec::new(), None);
    space.pairs_within(threshold, &mut |u, v, distance| {
        let (u, v) = (u as u32, v as u32);
        match value(u, v, distance) {
            value if value > threshold => {}
            value if value.is_nan() => fault = Some(Error::InvalidEdge { u, v, value }),
            _ if edges.len() == MOST_EDGES => fault = Some(too_many.clone()),
            value => edges.push((u, v, value)),
        }
    });
    fault.map_or(Ok(edges), Err)
}
