//! The number of holes, with no threshold to choose.

mod bridges;
mod candidate;
mod hidden;
mod levels;

use crate::{Confidence, Result, Subsamples};
use bridges::Bridges;
pub use candidate::Candidate;
use candidate::Judge;
pub use hidden::Survey;
pub use levels::Cut;

/// A count needs this agreement however sure the jackknife is, which cannot see repeated or
/// dependent points.
pub(crate) const LEAST_AGREEMENT: f64 = 0.8;
/// The agreement from which a count that fell short still casts doubt.
const DOUBTFUL_AGREEMENT: f64 = 0.7;
/// Smaller subsamples miss even a clean circle too often for any count to be complete.
const SMALLEST_TELLING_SIZE: usize = 20;
/// Smaller subsamples of a torus look like those of a ball, so they cannot show that there is no hole.
/// These are for degrees 0, 1, and 2 or more.
const SMALLEST_SIZE_FOR_NONE: [usize; 3] = [SMALLEST_TELLING_SIZE, 100, 250];

/// How many holes the population has, and how sure that is. See [`count_holes`].
#[derive(Clone, Debug, PartialEq)]
pub struct HoleCount {
    /// The number of holes that the data establish. In degree 0 it is one less than that of clusters.
    pub count: usize,
    /// Whether the data settle the count.
    pub verdict: Verdict,
    /// The evidence for the count, unless it is 0.
    pub support: Option<Candidate>,
    /// Of the larger counts, the one on which most subsamples agree, if there are bars enough for any.
    pub rival: Option<Candidate>,
    /// Stable bars that are not counted, because they bridge gaps between separate parts of the data, or may.
    pub bridges: usize,
}

/// Whether the data settle the number of holes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verdict {
    /// Nothing points to more holes. Those with bars as short as the noise's can still be hidden.
    Clear,
    /// The count is only a lower bound: the data are too few to tell whether there are more holes.
    TooFewToTell(Doubt),
}

/// Why there may be more holes than were counted. Of several reasons, the first here is given.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Doubt {
    /// A subsample is over half of the data, so that subsamples would agree on noise too.
    LargeSubsamples,
    /// This survey has more prominent bars than there are holes and bridges.
    Survey(Survey),
    /// So many stable bars cross either a gap between separate parts or a thinly sampled stretch.
    Borderline(usize),
    /// At least 70% of the subsamples agree on the [`rival`](HoleCount::rival).
    Rival,
    /// The longest bar left out dies near this scale nearly every time, which noise does not do.
    FixedDeath(f64),
    /// A subsample has under 20 points, or shows no hole and has under 100 in degree 1, or 250 above it.
    SmallSubsamples,
}

/// Counts the holes of the population from its subsamples, in any units and with no threshold.
///
/// The number of *noise* bars above any cut varies from one subsample to the next, much as a Poisson
/// count does, whatever the dimension, density or tails. So no cut makes many more than half of the
/// subsamples agree on a number other than 0. Holes are there every time. The count is the largest m
/// for which some [`Cut`] leaves exactly m bars in at least 80% of the subsamples, and in significantly
/// more than 60% of the population's, by a one-sided test at `confidence` with the variance of the
/// [`Jackknife`](crate::Jackknife).
///
/// A stable bar is left out as a *bridge* if its birth is fixed by a gap in the data, not by the spacing
/// of the sample, and its death is under 3^(1/degree) times its birth. Such are the loop through four
/// clusters, or across the mouth of a C. That step needs the [`merges`](Subsamples::merges).
///
/// The verdict is clear unless there is a [`Doubt`].
///
/// The cost is that of sorting the bars.
///
/// ```
/// use tda_barcode::Barcode;
/// use tda_stats::{Subsamples, Verdict, count_holes};
///
/// // Two long bars every time, and up to three short ones.
/// let barcode = |k: usize| Barcode::from_pairs(1, [(1.0, 9.0), (1.0, 6.0)].into_iter().chain(vec![(1.0, 2.0); k % 4]));
/// let subsamples = Subsamples::independent((0..100).map(barcode).collect::<Result<_, _>>()?)?;
/// let holes = count_holes(&subsamples, Default::default())?;
/// assert_eq!((holes.count, holes.verdict), (2, Verdict::Clear));
/// # Ok::<(), tda_stats::Error>(())
/// ```
pub fn count_holes(subsamples: &Subsamples, confidence: Confidence) -> Result<HoleCount> {
    let judge = Judge::new(subsamples, confidence)?;
    let mut levels = levels::best_levels(subsamples);
    levels.sort_by(|a, b| b.agreement.total_cmp(&a.agreement));
    let (mut support, mut rivals, mut bridges) = (None::<Candidate>, Vec::new(), 0);
    let (mut stable, mut possible) = (Vec::new(), 0);
    for level in &levels {
        let best = support.as_ref().map_or(0, |support| support.count);
        let has_rival = rivals.iter().any(|rival: &Candidate| rival.count > best);
        if has_rival && level.agreement < LEAST_AGREEMENT {
            break;
        }
        // Only bars that are there nearly every time have a birth to speak of.
        let mut bridged = bridges;
        if level.agreement >= DOUBTFUL_AGREEMENT {
            // The best cut for so many bars judges them. A worse one sees only some of their births.
            let best_cut = levels.iter().find(|best| best.bars == level.bars).unwrap_or(level);
            let found = Bridges::of(subsamples, best_cut);
            (bridged, bridges) = (found.all(), bridges.max(found.all()));
            if found.borderline > 0 {
                possible = possible.max(level.bars - found.sure);
            }
            stable.push(level);
        }
        if level.bars > best + bridged {
            let candidate = judge.candidate(level, level.bars - bridged)?;
            if level.agreement >= LEAST_AGREEMENT && candidate.p_value <= confidence.alpha() {
                support = Some(candidate);
            } else {
                rivals.push(candidate);
            }
        }
    }
    let count = support.as_ref().map_or(0, |support| support.count);
    let rival = rivals.into_iter().find(|rival| rival.count > count);
    // A bar that looks like a bridge on its own can be a hole among its fellows.
    let bridges = bridges.min(stable.iter().map(|level| level.bars).max().unwrap_or(0) - count);
    let survey = subsamples.survey().filter(|survey| survey.prominent > count + bridges);
    let is_near = |rival: &&Candidate| rival.agreement.estimate >= DOUBTFUL_AGREEMENT;
    let sampling = subsamples.sampling();
    let size_for_none = SMALLEST_SIZE_FOR_NONE[subsamples.degree().min(2)];
    let least_size = if count == 0 { size_for_none } else { SMALLEST_TELLING_SIZE };
    let doubt = (sampling.filter(|s| !s.is_small()).map(|_| Doubt::LargeSubsamples))
        .or(survey.map(Doubt::Survey))
        .or_else(|| (possible > count).then(|| Doubt::Borderline(possible - count)))
        .or_else(|| rival.as_ref().filter(is_near).map(|_| Doubt::Rival))
        .or_else(|| hidden::fixed_death(subsamples, &stable).map(Doubt::FixedDeath))
        .or_else(|| sampling.filter(|s| s.size() < least_size).map(|_| Doubt::SmallSubsamples));
    let verdict = doubt.map_or(Verdict::Clear, Verdict::TooFewToTell);
    Ok(HoleCount { count, verdict, support, rival, bridges })
}
