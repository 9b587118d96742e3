//! Permutation tests of any statistic.

use rand::seq::SliceRandom;
use rayon::prelude::*;
use tda_base::{Progress, require};
use tda_mm::Seed;

use crate::test_result::{is_as_extreme, monte_carlo_p};
use crate::{Calibration, Error, Result, TestResult};

/// How a permutation test relabels its items.
#[derive(Clone, Debug)]
pub struct PermutationOptions {
    /// The number of random relabelings. The default is 9,999.
    pub draws: usize,
    /// Whether item `j` of every group comes from one subject, and is exchanged only with those.
    pub paired: bool,
    /// The source of the relabelings.
    pub seed: Seed,
    /// Hears of each relabeling, and can cancel.
    pub progress: Progress,
}

impl Default for PermutationOptions {
    fn default() -> Self {
        Self { draws: 9999, paired: false, seed: Seed(0), progress: Progress::default() }
    }
}

/// Tests that items are exchangeable between groups, by a statistic that is large when they are not.
///
/// Items are numbered group after group, and `sizes` holds the size of each group. `statistic` gets
/// a reordering of the numbers, whose first `sizes[0]` entries make the first group, and so on. It is
/// called once for the identity and once for each draw, in parallel. The level is exact. Callers
/// replace the result's `method` and `null` with their own.
///
/// ```
/// use tda_stats::{Error, PermutationOptions, permutation_test};
///
/// let values = [9.0, 8.0, 7.0, 6.0, 1.0, 2.0, 3.0, 4.0];
/// let first_sum = |order: &[usize]| Ok::<_, Error>(order[..4].iter().map(|&i| values[i]).sum());
/// let result = permutation_test(&[4, 4], &PermutationOptions::default(), &first_sum)?;
/// assert!((result.p_value - 1.0 / 70.0).abs() < 0.005);
/// # Ok::<(), Error>(())
/// ```
pub fn permutation_test<E: From<Error> + Send>(
    sizes: &[usize],
    options: &PermutationOptions,
    statistic: &(dyn Fn(&[usize]) -> Result<f64, E> + Sync),
) -> Result<TestResult, E> {
    check(sizes, options)?;
    let identity: Vec<usize> = (0..sizes.iter().sum()).collect();
    let observed = statistic(&identity)?;
    require(!observed.is_nan(), "test statistic", observed, "a number").map_err(Error::from)?;
    let task = options.progress.task("permutations", options.draws);
    let is_hit = |order: &mut Vec<usize>, draw: usize| {
        task.advance(1).map_err(Error::from)?;
        let mut rng = options.seed.stream("permutation", draw as u64);
        order.clone_from(&identity);
        if options.paired {
            shuffle_within_subjects(order, sizes[0], &mut rng);
        } else {
            order.shuffle(&mut rng);
        }
        Ok::<_, E>(usize::from(is_as_extreme(statistic(order)?, observed)))
    };
    let draws = (0..options.draws).into_par_iter();
    let hits = draws.map_init(Vec::new, is_hit).try_reduce(|| 0, |a, b| Ok(a + b))?;
    Ok(TestResult {
        method: "permutation",
        null: "the items are exchangeable between the groups",
        statistic: observed,
        p_value: monte_carlo_p(hits, options.draws),
        calibration: Calibration::Permutation(options.draws),
    })
}

fn check(sizes: &[usize], options: &PermutationOptions) -> Result<()> {
    Error::require_count("permutations", options.draws, 1)?;
    Error::require_count("groups", sizes.len(), 1)?;
    for &size in sizes {
        Error::require_count("members of a group", size, 1)?;
        if options.paired {
            Error::require_equal("sizes of paired groups", sizes[0] as f64, size as f64)?;
        }
    }
    Ok(())
}

fn shuffle_within_subjects(order: &mut [usize], subjects: usize, rng: &mut impl rand::Rng) {
    let mut members = Vec::new();
    for subject in 0..subjects {
        members.clear();
        members.extend((subject..order.len()).step_by(subjects));
        members.shuffle(rng);
        for (place, &member) in order[subject..].iter_mut().step_by(subjects).zip(&members) {
            *place = member;
        }
    }
}
