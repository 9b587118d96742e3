//! Monte Carlo tests of the gap statistics (Blumberg et al., section 6.3).

use tda_base::{Progress, require};

use crate::{Error, Result, Simulation, Subsamples, TestResult};

/// Tests a null model against a gap after the bar of this `rank` from 1 (g_m), or after any (g).
///
/// `null` gets the number of a draw, simulates a whole data set, and returns its subsamples, drawn as the
/// `observed` ones were. The level is then exact for the population, at the cost of `draws` such runs.
///
/// ```
/// use tda_barcode::Barcode;
/// use tda_stats::{Subsamples, gap_test};
///
/// let subsamples = |second| Subsamples::independent(vec![Barcode::from_pairs(1, [(0.0, 5.0), (0.0, second)])?; 9]);
/// let null = |_| subsamples(4.0);
/// assert_eq!(gap_test(&subsamples(1.0)?, Some(1), 19, &Default::default(), &null)?.p_value, 0.05);
/// assert_eq!(gap_test(&subsamples(1.0)?, Some(2), 19, &Default::default(), &null)?.p_value, 1.0);
/// # Ok::<(), tda_stats::Error>(())
/// ```
pub fn gap_test<E: From<Error> + Send>(
    observed: &Subsamples,
    rank: Option<usize>,
    draws: usize,
    progress: &Progress,
    null: &(dyn Fn(usize) -> Result<Subsamples, E> + Sync),
) -> Result<TestResult, E> {
    if let Some(rank) = rank {
        require((1..=1_000_000).contains(&rank), "rank", rank as f64, "from 1 to a million")
            .map_err(Error::from)?;
    }
    let gap = |subsamples: &Subsamples| match rank {
        Some(rank) => subsamples.median_gaps(rank)[rank - 1],
        None => subsamples.largest_gap().1,
    };
    let simulated = |draw| {
        let subsamples = null(draw)?;
        observed.check_comparable(&subsamples)?;
        Ok::<_, E>(gap(&subsamples))
    };
    let result = Simulation::run(draws, progress, &simulated)?.test(gap(observed))?;
    Ok(TestResult { method: "gap", ..result })
}
