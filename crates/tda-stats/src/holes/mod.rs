//! The number of holes, with no threshold to choose.
//!
//! `search` takes `looks` at several sizes and in several views. `levels` finds the numbers of bars on which
//! they agree, `gaps` tells which of those bars are bridges, and `large` reads one large barcode. What they find
//! is kept in a `survey`, from which `decide` takes the count.

mod candidate;
mod clusters;
mod decide;
mod gaps;
mod large;
mod levels;
mod looks;
mod rules;
mod scene;
mod search;
mod survey;

use tda_barcode::Bar;
use tda_mm::View;

pub use self::candidate::Candidate;
pub use self::levels::Cut;
pub use self::rules::Rules;
pub use self::search::{LocatedBar, SurveyOptions};
pub use self::survey::{Finding, Large, Survey, Tally};
use crate::subsample::FEWEST_SUBSAMPLES;
use crate::{Confidence, Error, Result, Subsamples};

/// How many holes the population has, and how sure that is. See [`count_holes`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct HoleCount {
    /// The number of holes that the data establish. In degree 0 it is one less than that of clusters.
    pub count: usize,
    /// Whether the data settle the count.
    pub verdict: Verdict,
    /// The agreement of subsamples that the count rests on, unless it is 0 or rests on the large barcode.
    pub support: Option<Candidate>,
    /// The large barcode, if the count rests on it or it shows more.
    pub large: Option<Large>,
    /// Of the larger counts, the one on which most subsamples agree, if there are bars enough for any.
    pub rival: Option<Candidate>,
    /// Steady bars that are not counted, because they bridge gaps between separate parts of the data, or may.
    pub bridges: usize,
    /// The typical bar of each hole, longest first.
    pub bars: Vec<Bar>,
    /// The view that those bars are in.
    pub view: View,
    /// About how wide a hole must be to be found in that view. It is `None` if noise left no bars.
    pub resolution: Option<f64>,
}

impl HoleCount {
    /// The number of points in the subsamples, or the large barcode, that the count rests on, unless it is 0.
    pub fn size(&self) -> Option<usize> {
        let large = self.large.as_ref().filter(|_| self.count > 0).map(|large| large.points);
        self.support.as_ref().map(|support| support.size).or(large).filter(|&size| size > 0)
    }
}

/// Whether the data settle the number of holes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verdict {
    /// Nothing points to more holes. Those narrower than the [`resolution`](HoleCount::resolution) can be hidden.
    Clear,
    /// The count is only a lower bound.
    TooFewToTell(Doubt),
}

/// Why there may be more holes than were counted. Of several reasons, the first here is given.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Doubt {
    /// A subsample is over half of the data, so that subsamples would agree on noise too.
    LargeSubsamples,
    /// The threshold, or the absent edges, leave a subsample in too many parts to show a shape.
    FewEdges,
    /// The windows of a series show holes, but so would noise of its spectrum, with this p-value.
    LikeNoise(f64),
    /// So many steady bars may be holes or bridges, which only the data themselves can tell.
    Unchecked(usize),
    /// So many steady bars cross either a gap between separate parts or a thinly sampled stretch.
    Borderline(usize),
    /// The [`large`](HoleCount::large) barcode has so many more bars that are long for noise, or that never die.
    Prominent(usize),
    /// More subsamples agree on the [`rival`](HoleCount::rival) than noise makes agree, but not significantly.
    Rival,
    /// The subsamples are too small to rule out even a large hole.
    SmallSubsamples,
}

/// Counts the holes of the population, in any units and with no threshold.
///
/// The number of *noise* bars above any [`Cut`] varies from one subsample to the next, much as a Poisson
/// count does, whatever the dimension, density or tails. So no cut makes many more than half of the
/// subsamples agree on a number other than 0. Holes are there every time. The count is the largest on which
/// subsamples agree significantly more often than noise lets them, at any size and in any view of the
/// [`Survey`], or that its large barcode shows. Bridges are left out: the loop through four clusters, or across
/// the mouth of a C. A bridge that one size sees is taken off the counts of that size and smaller ones in every view.
///
/// Subsamples with no survey are judged on their own bars. A steady bar is then counted only if it is too long,
/// and born too early, to be a bridge. The cost is that of sorting the bars.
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
    if let Some(survey) = subsamples.survey() {
        return Ok(survey.count(confidence, &Rules::default()));
    }
    Error::require_count("subsamples", subsamples.count(), FEWEST_SUBSAMPLES)?;
    let mut holes = Survey::of_bars(subsamples).count(confidence, &Rules::default());
    if let Verdict::TooFewToTell(Doubt::Borderline(bars)) = holes.verdict {
        holes.verdict = Verdict::TooFewToTell(Doubt::Unchecked(bars));
    }
    if subsamples.design().is_some_and(|design| !design.is_small()) {
        holes.verdict = Verdict::TooFewToTell(Doubt::LargeSubsamples);
    }
    Ok(holes)
}
