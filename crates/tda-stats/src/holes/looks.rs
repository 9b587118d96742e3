//! One look at the data: subsamples of one size, or one large barcode, in one view.

use rayon::prelude::*;
use tda_barcode::{Bar, Barcode};
use tda_base::draw::distinct;
use tda_base::{Task, find_root};
use tda_mm::{MetricSpace, Replacement, Units};

use super::candidate::{p_value, trials};
use super::clusters::between_clusters;
use super::gaps::{self, Probes};
use super::levels::{self, Level};
use super::scene::Scene;
use super::survey::{Kind, Look, POINTS_A_PART};
use super::{Large, LocatedBar, Survey, SurveyOptions, Tally, large};
use crate::{Confidence, Design, Error, Result, Sampling};

/// Subsamples are drawn in rounds of this many, for as long as they could still raise the count.
pub(super) const ROUND: usize = 12;
/// The points in all the subsamples of a usual look, unless that leaves fewer subsamples than the next.
const POINTS_A_LOOK: usize = 50_000;
const LEAST_COUNT: usize = 4 * ROUND;
/// The subsamples whose gaps are measured.
const MEASURED: usize = 48;
/// Distances with more bars than this for each point have no geometry, and larger barcodes of them take minutes.
const BARS_A_POINT: usize = 8;

type Features<'a, E> =
    dyn Fn(&dyn MetricSpace, &[usize], f64) -> Result<Vec<LocatedBar>, E> + Sync + 'a;

pub(super) struct Search<'a, E> {
    pub(super) units: &'a Units,
    pub(super) options: &'a SurveyOptions,
    pub(super) features: &'a Features<'a, E>,
    pub(super) task: &'a Task<'a>,
}

impl<E: From<Error> + Send> Search<'_, E> {
    fn design(&self, size: usize) -> Result<Design> {
        let sampling =
            Sampling::new(self.units.rows(), size, self.options.seed, Replacement::Without)?;
        Design::new(sampling, self.units.clone())
    }

    /// Adds what subsamples of one size show. If larger ones are affordable, it gives the latest birth of a leading bar.
    pub(super) fn look(
        &self,
        scene: &Scene,
        (size, threshold): (usize, f64),
        survey: &mut Survey,
    ) -> Result<Option<f64>, E> {
        let (SurveyOptions { degree, rules, .. }, design) = (self.options, self.design(size)?);
        let known = survey.count(Confidence::default(), rules);
        let draw = |replicate| -> Result<_, E> {
            self.task.advance(0).map_err(Error::from)?;
            let points = scene.points(design.indices(replicate));
            let mut features = (self.features)(scene.space, &points, threshold)?;
            if *degree == 0 {
                features = between_clusters(features, rules);
            }
            let bars = features.iter().filter_map(|feature| feature.cut(threshold)).collect();
            Ok((Barcode::new(*degree, bars), features))
        };
        let (mut barcodes, mut features): (Vec<_>, Vec<_>) = Default::default();
        let most = self.options.count.max(LEAST_COUNT);
        let usual = (POINTS_A_LOOK / size).clamp(LEAST_COUNT, most);
        let is_significant = |share, subsamples| {
            let trials = trials(subsamples, design.overlap(), rules);
            p_value(share, trials, survey.looks, rules) <= Confidence::default().alpha()
        };
        let levels = loop {
            let drawn = barcodes.len();
            let end = (drawn + ROUND.max(drawn / 2)).min(if drawn < usual { usual } else { most });
            let round = (drawn..end).into_par_iter().map(draw);
            let (more, theirs): (Vec<_>, Vec<_>) = round.collect::<Result<_, E>>()?;
            barcodes.extend(more);
            features.extend(theirs);
            let levels = levels::best(&barcodes, rules.most_holes(size));
            let is_open = |&Level { bars, agreement, .. }: &Level| {
                let error = (agreement * (1.0 - agreement) / end as f64).sqrt();
                let could_change = if end < usual {
                    agreement >= rules.doubtful_agreement - 0.5 / end as f64
                        && (agreement < 1.0 || 3 * end < usual)
                } else {
                    // Past the usual number, only a near miss is worth more.
                    !is_significant(agreement, end) && is_significant(agreement + 2.0 * error, most)
                };
                bars > known.count && could_change
            };
            if end == most || !levels.iter().any(is_open) {
                break levels;
            }
        };
        let tally = |level: &Level| {
            let above = |replicate: usize| {
                let cut =
                    features[replicate].iter().filter_map(|one| Some((one.cut(threshold)?, one)));
                let above = Vec::from_iter(cut.filter(|&(bar, _)| level.cut.is_below(bar)));
                (above.len() == level.bars).then_some((replicate, above))
            };
            let agreeing: Vec<_> = (0..barcodes.len()).filter_map(above).take(MEASURED).collect();
            if *degree == 0 {
                let bars =
                    agreeing.iter().map(|(_, above)| above.iter().map(|one| one.0).collect());
                return Tally::new(&vec![Kind::Hole; level.bars], &Vec::from_iter(bars));
            }
            let measure = |(replicate, above): &(usize, Vec<(Bar, &LocatedBar)>)| {
                let others = scene.points(self.units.outside(&design.sets(*replicate)));
                let probes = Probes::new(scene, &others).ok()?;
                Some(
                    above
                        .iter()
                        .map(|(bar, feature)| (*bar, probes.gap(&feature.simplex)))
                        .collect(),
                )
            };
            gaps::tally(
                agreeing.par_iter().filter_map(measure).collect(),
                scene,
                (*degree, size),
                rules,
            )
        };
        let look = Look { view: scene.view, size, overlap: design.overlap(), barcodes: &barcodes };
        let findings = look.findings(&levels, rules, tally);
        let resolution = look.resolution(&findings, rules);
        let leading = findings.iter().map(|found| found.tally.bars()).max().unwrap_or(1);
        let births = barcodes.iter().flat_map(|barcode| barcode.bars().iter().take(leading));
        let birth = births.map(|bar| bar.birth()).reduce(f64::max).unwrap_or(f64::INFINITY);
        survey.findings.extend(findings);
        if scene.view == survey.count(Confidence::default(), rules).view {
            survey.resolution = resolution;
        }
        Ok((barcodes[0].len() <= BARS_A_POINT * size).then_some(birth))
    }

    /// Adds the large barcode, in which cycles close by the given `birth`. If it shows more than is known, and the
    /// rows are enough, subsamples as large say whether they agree.
    pub(super) fn look_closer(
        &self,
        scene: &Scene,
        has_all_rows: bool,
        birth: f64,
        survey: &mut Survey,
    ) -> Result<(), E> {
        let SurveyOptions { degree, threshold, rules, large: points, .. } = self.options;
        let known = survey.count(Confidence::default(), rules).count;
        // Following a long bar to its death is most of the cost, and this far tells that it is long.
        let stop = threshold.min(birth * rules.sure_ratio(*degree, *points).powf(scene.power));
        let mut large = self.large(scene, has_all_rows, stop)?;
        let size = large.points.min(self.units.points() / 2);
        if large.tally.bars() - large.tally.bridges > known && size > 2 * survey.size {
            survey.looks += 1;
            self.look(scene, (size, stop), survey)?;
        }
        if large.tally.holes.len() > survey.count(Confidence::default(), rules).count
            && stop < *threshold
        {
            large = self.large(scene, has_all_rows, *threshold)?;
        }
        survey.large.extend((large.tally.bars() > 0).then_some(large));
        Ok(())
    }

    /// One barcode of many independent rows, up to `stop`.
    pub(super) fn large(&self, scene: &Scene, has_all_rows: bool, stop: f64) -> Result<Large, E> {
        let SurveyOptions { degree, threshold, rules, seed, large, .. } = self.options;
        let rng = &mut seed.stream("large barcode", 0);
        let rows = self.units.one_of_each(rng);
        let picks = distinct(rows.len(), rows.len().min(*large), rng);
        let points = scene.points(picks.into_iter().map(|pick| rows[pick]));
        let is_whole = has_all_rows && points.len() == self.units.points();
        let mut features = (self.features)(scene.space, &points, stop)?;
        if stop < *threshold {
            features.retain_mut(|feature| feature.cut(stop).map(|bar| feature.bar = bar).is_some());
        }
        let is_given = scene.view == self.options.view;
        let tally = large::tally(
            scene,
            (&points, is_whole),
            &features,
            (*degree, *threshold),
            is_given,
            rules,
        )?;
        Ok(Large { view: scene.view, points: points.len(), tally })
    }

    pub(super) fn has_few_edges(&self, scene: &Scene, size: usize) -> Result<bool> {
        let points = scene.points(self.design(size)?.indices(0));
        let (mut parents, mut parts) = (Vec::from_iter(0..size as u32), size);
        let reach = self.options.threshold.min(f64::MAX);
        for (i, j) in (0..size).flat_map(|j| (j + 1..size).map(move |i| (i, j))) {
            if parts <= 1 + size / POINTS_A_PART {
                return Ok(false);
            }
            if scene.space.distance(points[i], points[j]) <= reach {
                let [a, b] = [i, j].map(|point| find_root(&mut parents, point as u32));
                parts -= usize::from(a != b);
                parents[a as usize] = b;
            }
        }
        Ok(parts > 1 + size / POINTS_A_PART)
    }
}
