//! Witness filtrations: a few landmarks are the vertices, and all points vouch for the edges.
//!
//! Each witness has a delay for each landmark, and an edge's value is the least, over witnesses, of
//! the larger of two delays. Witnesses with the same nearest landmark have much the same delays, so
//! they are taken in groups, and a group's least delays rule it out for nearly every edge at once.

use tda_base::Lists;
use tda_base::simd::dispatch;
use tda_mm::{DistanceMatrix, DistanceRows, MetricSpace};

use crate::edges::{MOST_EDGES, checked_threshold};
use crate::{Error, Flag, Result};

/// Witnesses in a group.
const GROUP: usize = 16;
/// Witnesses are grouped within batches of about this many for each landmark.
const BATCH_PER_LANDMARK: usize = 2 * GROUP;
/// A batch holds no more delays than this.
const MOST_DELAYS: usize = 1 << 24;

impl Flag<'static> {
    /// The weak witness filtration of Blumberg, Gal, Mandell and Pancia (Definition 8.2).
    ///
    /// Vertex i is the point `landmarks[i]`, and enters at 0. The edge between landmarks u and v
    /// enters at the least, over all points p of the space, of max(d(u, p), d(v, p)). This is a flag
    /// filtration, unlike GUDHI's complex of the same name. It is the
    /// [`lazy_witness`](Self::lazy_witness) filtration with `nu = 0`.
    ///
    /// ```
    /// let line = tda_mm::PointCloud::new(1, vec![0.0, 4.0, 10.0])?;
    /// let flag = tda_complex::Flag::weak_witness(&line, &[0, 2], f64::INFINITY)?;
    /// assert_eq!(flag.edge_value(0, 1), 6.0);
    /// # Ok::<(), tda_complex::Error>(())
    /// ```
    pub fn weak_witness(
        space: &dyn MetricSpace,
        landmarks: &[usize],
        threshold: f64,
    ) -> Result<Self> {
        Self::lazy_witness(space, landmarks, 0, threshold)
    }

    /// The lazy witness filtration of de Silva and Carlsson.
    ///
    /// As [`weak_witness`](Self::weak_witness), but each point p first subtracts its distance to its
    /// `nu`-th nearest landmark, and values below 0 become 0. `nu` is usually 1 or 2. A point with
    /// fewer than `nu` landmarks at a finite distance witnesses nothing.
    ///
    /// With N points and L landmarks (at most 2¹⁴) it computes NL distances, then takes O(NL²) steps
    /// at worst and far fewer on most data. Memory is O(L²).
    ///
    /// ```
    /// let line = tda_mm::PointCloud::new(1, vec![0.0, 4.0, 10.0])?;
    /// let flag = tda_complex::Flag::lazy_witness(&line, &[0, 2], 1, f64::INFINITY)?;
    /// assert_eq!(flag.edge_value(0, 1), 2.0);
    /// # Ok::<(), tda_complex::Error>(())
    /// ```
    pub fn lazy_witness(
        space: &dyn MetricSpace,
        landmarks: &[usize],
        nu: usize,
        threshold: f64,
    ) -> Result<Self> {
        let (count, threshold) = (landmarks.len(), checked_threshold(threshold)?);
        if nu > count {
            return Err(Error::TooFewLandmarks { count, nu });
        }
        if count.saturating_mul(count) / 2 > MOST_EDGES {
            return Err(Error::TooManyEdges { limit: MOST_EDGES });
        }
        if count == 0 {
            return Self::from_edges(Vec::new(), Vec::new(), threshold);
        }
        let rows = DistanceRows::new(space, landmarks)?;
        // Starting just past the threshold spares the search for edges that will be cut anyway.
        let mut edges = vec![threshold.next_up(); count * (count - 1) / 2];
        let batch = (count * BATCH_PER_LANDMARK).min(MOST_DELAYS / count);
        let (mut delays, mut scratch) = (Vec::new(), Vec::new());
        for start in (0..space.len()).step_by(batch) {
            delays.resize(batch.min(space.len() - start) * count, 0.0);
            let mut nearest = Vec::new();
            for (witness, row) in delays.chunks_exact_mut(count).enumerate() {
                rows.fill(start + witness, row);
                let landmark = dispatch(
                    #[inline(always)]
                    || to_delays(row, nu, &mut scratch),
                );
                nearest.extend(landmark.map(|landmark| (landmark, witness)));
            }
            let cells = Lists::group(count, nearest.into_iter());
            let groups = (0..count).flat_map(|landmark| cells.of(landmark).chunks(GROUP));
            let (mut by_landmark, mut least) = (vec![[0; GROUP]; count], vec![0; count]);
            for group in groups {
                let row = |at: usize| &delays[group[at.min(group.len() - 1)] * count..][..count];
                dispatch(
                    #[inline(always)]
                    || {
                        transpose(std::array::from_fn(row), &mut by_landmark, &mut least);
                        lower_edges(&mut edges, &by_landmark, &least, threshold);
                    },
                );
            }
        }
        edges
            .iter_mut()
            .filter(|value| **value > threshold)
            .for_each(|value| *value = f64::INFINITY);
        Self::rips(DistanceMatrix::from_lower(edges)?, threshold)
    }
}

/// Numbers of at least 0 order as their bits do, and integers have vector minima.
#[inline(always)]
fn bits(value: f64) -> i64 {
    value.abs().to_bits() as i64
}

/// Turns a witness's distances into its delays, and returns its nearest landmark if it has any use.
#[inline(always)]
fn to_delays(row: &mut [f64], nu: usize, scratch: &mut Vec<i64>) -> Option<usize> {
    let least = row.iter().fold(i64::MAX, |least, &x| least.min(bits(x)));
    let nearest = row.iter().position(|&x| bits(x) == least)?;
    let offset = f64::from_bits(match nu {
        0 => 0,
        1 => least,
        2 => row[..nearest]
            .iter()
            .chain(&row[nearest + 1..])
            .fold(i64::MAX, |second, &x| second.min(bits(x))),
        _ => {
            scratch.clear();
            scratch.extend(row.iter().map(|&x| bits(x)));
            *scratch.select_nth_unstable(nu - 1).1
        }
    } as u64);
    row.iter_mut().for_each(|x| *x = if *x > offset { *x - offset } else { 0.0 });
    offset.is_finite().then_some(nearest)
}

/// Gathers a group's delays by landmark, with the least for each.
#[inline(always)]
fn transpose(rows: [&[f64]; GROUP], by_landmark: &mut [[i64; GROUP]], least: &mut [i64]) {
    least.fill(i64::MAX);
    for (lane, row) in rows.into_iter().enumerate() {
        least.iter_mut().zip(row).for_each(|(least, &x)| *least = bits(x).min(*least));
        by_landmark.iter_mut().zip(row).for_each(|(delays, &x)| delays[lane] = bits(x));
    }
}

/// Lowers each edge of a lower triangle to what one group of witnesses gives it.
#[inline(always)]
fn lower_edges(edges: &mut [f64], by_landmark: &[[i64; GROUP]], least: &[i64], threshold: f64) {
    for u in (1..least.len()).filter(|&u| least[u] <= bits(threshold)) {
        let row = &mut edges[u * (u - 1) / 2..][..u];
        for (start, run) in (0..).step_by(64).zip(row.chunks_mut(64)) {
            let mut hopeful = 0_u64;
            for (at, (edge, &other)) in run.iter().zip(&least[start..]).enumerate() {
                hopeful |= u64::from(least[u].max(other) < edge.to_bits() as i64) << at;
            }
            while hopeful != 0 {
                let at = hopeful.trailing_zeros() as usize;
                hopeful &= hopeful - 1;
                let delays = by_landmark[u].iter().zip(&by_landmark[start + at]);
                let value = delays.fold(bits(run[at]), |value, (&a, &b)| value.min(a.max(b)));
                run[at] = f64::from_bits(value as u64);
            }
        }
    }
}
