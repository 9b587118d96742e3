//! Stable bars that are not holes of the population's support.
//!
//! A hole's loop closes once the widest chance gap along it is crossed. On a support of dimension d,
//! that birth is about (ln n)^(1/d) times the typical spacing, and its logarithm spreads by about
//! 1/(d ln n). Spread over log-excess is therefore much the same in every dimension. A loop that must
//! cross a real gap is born at that gap's width every time, far above the spacing and with little spread.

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
/// A birth within this many spacings has no excess: such gaps arise by chance in any dimension.
const USUAL_GAP: f64 = 1.5;

/// How many of a level's bars are bridges. Bars are told apart by the order of their births.
pub(super) fn count(subsamples: &Subsamples, level: &Level) -> usize {
    let degree = subsamples.degree() as f64;
    let Some(spacing) = spacing(subsamples).filter(|_| degree > 0.0) else { return 0 };
    let by_birth = |barcode| {
        let mut bars: Vec<Bar> = level.cut.bars(barcode).collect();
        bars.sort_by(|a, b| a.birth().total_cmp(&b.birth()));
        Some(bars).filter(|bars| bars.len() == level.bars)
    };
    let rows: Vec<Vec<Bar>> = subsamples.barcodes().iter().filter_map(by_birth).collect();
    let is_bridge = |&place: &usize| {
        let births = order::sorted(rows.iter().map(|row| row[place].birth()));
        let [low, middle, high] = [0.25, 0.5, 0.75].map(|level| order::quantile(&births, level));
        if low <= 0.0 {
            return false;
        }
        let life = order::median(rows.iter().map(|row| ratio(row[place])));
        // The middle one of several like holes varies less than any one of them.
        let crowding = (place + 1).min(level.bars - place) as f64;
        let spread = (high / low).ln() * crowding.sqrt();
        let excess = (middle / (USUAL_GAP * spacing)).ln().max(0.0);
        let least = LEAST_SPREAD * excess / (degree * degree);
        life.powf(degree) < HOLE_RATIO && spread < least
    };
    (0..level.bars).filter(is_bridge).count()
}

/// The median merge of a typical subsample, which is 0 if most of its points are repeats.
fn spacing(subsamples: &Subsamples) -> Option<f64> {
    let half = subsamples.sampling()?.size() / 2;
    let place = merge_ranks().take_while(|&rank| rank <= half).count().checked_sub(1)?;
    let merges = subsamples.merges();
    let merge = |merges: &Vec<f64>| merges.get(place).copied().unwrap_or(0.0);
    merges.iter().any(|merges| !merges.is_empty()).then(|| order::median(merges.iter().map(merge)))
}
