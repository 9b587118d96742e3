//! The bars of one large barcode that stand above noise.
//!
//! A bar of noise is a chance gap, and the gaps around it are not much smaller. So its death is a small multiple of
//! its birth, whatever the units or the density.

use super::gaps::Probes;
use super::scene::Scene;
use super::survey::{Kind, Tally};
use super::{LocatedBar, Rules};
use crate::Result;

/// Judges the Rips `features` of the `points` of a `scene`. They are all the points if `is_whole`. Bars that fall
/// short are listed only if this barcode `casts_doubt`, since each view would add some by chance.
pub(super) fn tally(
    scene: &Scene,
    (points, is_whole): (&[usize], bool),
    features: &[LocatedBar],
    (degree, threshold): (usize, f64),
    casts_doubt: bool,
    rules: &Rules,
) -> Result<Tally> {
    let (doubtful, sure) =
        (rules.doubtful_ratio(degree, points.len()), rules.sure_ratio(degree, points.len()));
    let probes = Probes::new(scene, points)?;
    let judge = |feature: &LocatedBar| {
        let bar = feature.cut(threshold)?;
        let ratio = scene.ratio(bar);
        if ratio <= if casts_doubt { doubtful } else { sure } && feature.bar.is_finite() {
            return None;
        }
        // No points are left over to fill the gap. The widest that chance leaves would hold about ln n of as many
        // again, and it is credited with a third of that.
        let mut gap = probes.gap(&feature.simplex);
        if gap.found.is_finite() {
            gap.found = (points.len() as f64).ln() / 3.0;
        }
        let is_long = ratio > sure && (is_whole || bar.is_finite());
        let kind = Kind::of(gap.surplus(rules), ratio, 1, (degree, points.len()), rules);
        let kind = if kind == Kind::Hole && !is_long { Kind::Unsure } else { kind };
        Some((kind, bar))
    };
    let (kinds, bars): (Vec<_>, Vec<_>) = features.iter().filter_map(judge).unzip();
    Ok(Tally::new(&kinds, &[bars]))
}
