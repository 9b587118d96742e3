//! Stable bars that are not holes of the population's support.
//!
//! A hole's loop closes once the widest chance gap along it is crossed. On a support of dimension d,
//! that birth is about (ln n)^(1/d) times the typical spacing, and its logarithm spreads by about
//! 1/(d ln n). Spread over log-excess is therefore much the same in every dimension. A loop that must
//! cross a real gap is born at that gap's width every time, far above the spacing and with little spread.
//! Noise blurs a gap, and then its birth spreads too, but is still later than chance would have it.

use tda_barcode::Bar;

use super::levels::{Level, ratio};
use crate::subsample::merge_ranks;
use crate::{Subsamples, order};

/// A bar that lives to this multiple of its birth, in degree 1, is a hole even if it bridges gaps:
/// a ring of ten clusters is a ring. Loops through randomly placed clusters stay below it.
const HOLE_RATIO: f64 = 3.0;
/// The least interquartile range of the log birth, in degree 1, for each unit of its log excess.
/// Higher cycles need wider simplices, so their excess is greater and their spread less.
const LEAST_SPREAD: f64 = 0.115;
/// Below this the birth is surely fixed. Above it, a sparse part of the data may be the cause.
const FIXED_SPREAD: f64 = 0.085;
/// On a curve, the data set itself may lack points for this many of its own spacings by chance, which
/// fixes a birth as a real gap would.
const CHANCE_GAP: f64 = 20.0;
/// A birth within this many spacings has no excess: such gaps arise by chance in any dimension.
const USUAL_GAP: f64 = 1.5;
/// Where points fill an area or more, a loop can skirt chance gaps of this many spacings.
const WIDE_GAP: f64 = 3.0;
/// In a narrow band the chance gaps are wider, as the square of the merges' tail, and a loop that lives
/// longer may have wider ones. This factor parts noisy rings from pairs of noisy arcs in simulations.
const BAND_GAP: f64 = 0.56;
/// A gap of this many spacings is notable in a loop that dies before `BRIEF_RATIO` times its birth.
const NOTABLE_GAP: f64 = 2.5;
const BRIEF_RATIO: f64 = 1.7;
/// A birth within this multiple of the last merge means that the loop has a second gap like its widest.
const LIKE_GAPS: f64 = 1.22;
/// A loop born within this many spacings crosses no gap, however brief noise in many dimensions makes it.
const POSSIBLE_GAP: f64 = 1.8;
/// Along a curve, an eighth of the merges exceed this many spacings. In an area far fewer do.
const CURVE_TAIL: f64 = 2.0;

/// How many of a level's bars are left out of the count.
#[derive(Clone, Copy, Default)]
pub(super) struct Bridges {
    /// Those that cross a gap in the support.
    pub(super) sure: usize,
    /// Those that cross either a gap or a thinly sampled stretch.
    pub(super) borderline: usize,
}

impl Bridges {
    /// Judges each of a level's bars. They are told apart by the order of their births.
    pub(super) fn of(subsamples: &Subsamples, level: &Level) -> Self {
        let mut bridges = Self::default();
        let degree = subsamples.degree() as f64;
        let Some(merges) = Merges::of(subsamples).filter(|_| degree > 0.0) else { return bridges };
        let by_birth = |barcode| {
            let mut bars: Vec<Bar> = level.cut.bars(barcode).collect();
            bars.sort_by(|a, b| a.birth().total_cmp(&b.birth()));
            Some(bars).filter(|bars| bars.len() == level.bars)
        };
        let rows: Vec<Vec<Bar>> = subsamples.barcodes().iter().filter_map(by_birth).collect();
        // Among many bars, a few look like bridges by chance.
        let allowance = (level.bars as f64 / 4.0).max(1.0).cbrt();
        // More points close the chance gaps of a hole, so that it stands out in the survey. A bridge does not.
        let is_unconfirmed = subsamples.survey().is_some_and(|survey| survey.prominent == 0);
        for place in 0..level.bars {
            let births = order::sorted(rows.iter().map(|row| row[place].birth()));
            let life = order::median(rows.iter().map(|row| ratio(row[place]))).powf(degree);
            let Some(spread) = order::log_spread(&births).filter(|_| life < HOLE_RATIO) else {
                continue;
            };
            // The middle one of several like holes varies less than any one of them.
            let spread = allowance * spread * ((place + 1).min(level.bars - place) as f64).sqrt();
            let birth = order::quantile(&births, 0.5);
            let excess = (birth / (USUAL_GAP * merges.spacing)).ln().max(0.0);
            let unit = excess / (degree * degree);
            let is_last_loop = degree == 1.0 && place + 1 == level.bars;
            let may_cross_gaps = merges.has_blurred_gaps(birth, life, allowance)
                || (is_unconfirmed && birth > POSSIBLE_GAP * merges.spacing);
            if spread < FIXED_SPREAD * unit && !merges.may_be_chance(birth) {
                bridges.sure += 1;
            } else if spread < LEAST_SPREAD * unit || (is_last_loop && may_cross_gaps) {
                bridges.borderline += 1;
            }
        }
        bridges
    }

    pub(super) fn all(self) -> usize {
        self.sure + self.borderline
    }
}

/// The scales at which a typical subsample's components merge.
struct Merges {
    /// The median merge, which is 0 if most points are repeats.
    spacing: f64,
    /// The merge that an eighth of them exceed.
    tail: f64,
    last: f64,
    /// The share of the data that a subsample holds.
    share: f64,
}

impl Merges {
    fn of(subsamples: &Subsamples) -> Option<Self> {
        let (sampling, merges) = (subsamples.sampling()?, subsamples.merges());
        let (size, share) = (sampling.size(), sampling.size() as f64 / sampling.points() as f64);
        let near_rank = |most: usize| {
            let place = merge_ranks().take_while(|&rank| rank <= most).count().saturating_sub(1);
            order::median(merges.iter().map(|merges| merges.get(place).copied().unwrap_or(0.0)))
        };
        let [spacing, tail, last] = [size / 2, size / 8, 1].map(near_rank);
        let is_known = merges.iter().any(|merges| !merges.is_empty());
        is_known.then_some(Self { spacing, tail, last, share })
    }

    fn is_curve(&self) -> bool {
        self.tail >= CURVE_TAIL * self.spacing
    }

    fn may_be_chance(&self, gap: f64) -> bool {
        self.is_curve() && gap < CHANCE_GAP * self.share * self.spacing
    }

    /// Whether a loop seems to join separate parts. Its widest gap is its `birth`, and its next is at
    /// most the last merge.
    fn has_blurred_gaps(&self, birth: f64, life: f64, allowance: f64) -> bool {
        let spacings = |gap: f64| gap / (allowance * self.spacing);
        let gaps = (spacings(birth) * spacings(birth.min(self.last))).sqrt();
        let tail = self.tail / self.spacing;
        let is_too_wide = !self.is_curve() && gaps > WIDE_GAP.max(BAND_GAP * tail * tail * life);
        let is_pinched = life < BRIEF_RATIO && birth < LIKE_GAPS * self.last;
        is_too_wide || (is_pinched && spacings(birth) > NOTABLE_GAP)
    }
}
