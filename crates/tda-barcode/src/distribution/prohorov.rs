//! The Prohorov distance, by maximum flows.
//!
//! Let u(r) be the mass that cannot be coupled within distance r. It falls as r grows, and the
//! distance is the least max(r, u(r)). Any r and its u(r) bracket the distance, so few probes do.

use super::BarcodeDistribution;
use crate::flow::{Neighbors, Plan};
use crate::{DistanceOptions, Result, cross_distances};

impl BarcodeDistribution {
    /// The exact Prohorov distance: the least ε such that some coupling has mass at most ε on pairs
    /// more than ε apart. It is at most 1, and is not proportional to the scale of the bars.
    ///
    /// From a distribution of subsample barcodes to a reference, this is the homological distance
    /// HD (Blumberg et al., Definition 6.2). Time and memory are mostly those of the
    /// [`cross_distances`].
    ///
    /// ```
    /// use tda_barcode::{Barcode, BarcodeDistribution, DistanceOptions};
    ///
    /// let (hole, none) = (Barcode::from_pairs(1, [(0.0, 9.0)])?, Barcode::new(1, vec![]));
    /// let observed = BarcodeDistribution::weighted(vec![hole.clone(), none], vec![3.0, 1.0])?;
    /// let reference = BarcodeDistribution::uniform(vec![hole])?;
    /// assert_eq!(observed.prohorov(&reference, &DistanceOptions::default())?, 0.25);
    /// # Ok::<(), tda_barcode::Error>(())
    /// ```
    pub fn prohorov(&self, other: &Self, options: &DistanceOptions) -> Result<f64> {
        let table = cross_distances(&self.barcodes, &other.barcodes, options)?;
        let mut start = Plan::coupling(&self.masses, &other.masses);
        let (mut low, mut high) = (0.0_f64, 1.0_f64);
        while low < high {
            options.progress.announce("flows")?;
            let radius = low.midpoint(high).min(high.next_down());
            let (graph, mut plan) = (Neighbors::within(&table, radius), start.clone());
            graph.saturate(&mut plan);
            let unsent = plan.unsent();
            low = low.max(unsent.min(graph.shortest_left_out));
            high = high.min(unsent.max(graph.longest));
            if unsent > radius {
                start = plan;
            }
        }
        Ok(high)
    }
}
