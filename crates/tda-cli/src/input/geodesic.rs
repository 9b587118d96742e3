//! Whether the distances of `--geodesic` will fit.

use tda_kit::Preparation;
use tda_kit::mm::DistanceMatrix;

use crate::failure::{Failure, Result};
use crate::system::memory;

pub(super) const SHORTEST_PATHS: &str = "finding shortest paths";

/// Refuses `points` whose geodesics cannot be held, with the ways out that do help. All the distances
/// are found before any subsample, landmark or threshold is chosen, so none of those does.
pub(super) fn require_room(preparation: &Preparation, points: usize) -> Result<()> {
    if preparation.geodesic.is_none() {
        return Ok(());
    }
    let kept = (preparation.densest.map_or(1.0, |(_, share)| share) * points as f64).round();
    let bytes = |points: f64| points * points * (size_of::<f64>() / 2) as f64;
    // Three quarters of the memory are left for the barcode.
    let most =
        (memory::limit() as f64 / 4.0 / bytes(1.0)).sqrt().min(DistanceMatrix::MAX_LEN as f64);
    // Rounded up, the share could keep too many again.
    let share = (1e4 * most / points as f64).floor() / 1e4;
    let job = format!("--geodesic holds a distance for each pair of the {kept} points, which");
    let way_out = format!(
        "give it a random {most:.0} of the rows or fewer, keep only the densest with --densest {share:.4}, \
         or leave --geodesic out"
    );
    if kept > DistanceMatrix::MAX_LEN as f64 {
        let limit = DistanceMatrix::MAX_LEN;
        return Err(Failure::run(format!("{job} are more than {limit}; {way_out}")));
    }
    memory::require(bytes(kept), &job, &way_out)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_ways_out_keep_no_more_points_than_a_matrix_holds() {
        let room = |densest| require_room(&Preparation { densest, geodesic: Some(9) }, 100_000);
        let Err(Failure::Run(message)) = room(None) else { panic!() };
        assert!(message.contains("random 65536 of") && message.contains(" 0.6553,"), "{message}");
        assert!(room(Some((5, 0.6553))).is_ok() && room(Some((5, 0.6554))).is_err());
    }
}
