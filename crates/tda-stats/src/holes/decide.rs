//! From what a survey found to a count and a verdict.

use tda_mm::View;

use super::{Candidate, Doubt, Finding, HoleCount, Large, Rules, Survey, Tally, Verdict};
use crate::Confidence;

/// The tallies that can be believed, each with the number of points behind it. They correct each other.
struct Checks<'a>(Vec<(usize, &'a Tally)>);

impl Checks<'_> {
    /// How many of some bars may be holes. A look that is blind to a gap takes its bridge for a hole, so one as
    /// large or larger, in any view, overrules it.
    fn possible(&self, size: usize, tally: &Tally) -> usize {
        let others = self.0.iter().filter(|&&(other, _)| other >= size).map(|&(_, other)| other);
        let left = |other: &Tally| other.bars().max(tally.bars()) - other.bridges;
        others.map(left).fold(left(tally), usize::min)
    }

    /// How many of its holes stand. Its undecided bars cannot answer for the bridges of a look that has as many
    /// bars as the rest of them.
    fn standing(&self, size: usize, tally: &Tally) -> usize {
        let decided = tally.bars() - tally.unsure;
        let covering =
            self.0.iter().filter(|&&(other, bars)| other >= size && bars.bars() >= decided);
        let left = covering.map(|(_, other)| other.bars() - other.bridges);
        left.fold(tally.holes.len().min(self.possible(size, tally)), usize::min)
    }
}

/// A survey, read at one confidence and under one set of rules.
struct Judge<'a> {
    survey: &'a Survey,
    confidence: Confidence,
    rules: &'a Rules,
    /// The findings that beat noise if each is taken alone, and those that still do among all the looks.
    believed: Vec<&'a Finding>,
    significant: Vec<&'a Finding>,
    checks: Checks<'a>,
    /// The largest size of a believed finding, which speaks for the large barcodes.
    top: usize,
}

/// What a number of holes rests on.
#[derive(Clone, Copy)]
enum Ground<'a> {
    Nothing,
    Agreement(&'a Finding),
    Large(&'a Large),
}

impl Survey {
    /// The count that [`count_holes`](crate::count_holes) gives, under any `rules`. See [`Survey::of`] for an example.
    pub fn count(&self, confidence: Confidence, rules: &Rules) -> HoleCount {
        let judge = Judge::new(self, confidence, rules);
        let (count, ground) = judge.most_holes();
        match self.noise_p_value.filter(|&p_value| count > 0 && p_value > confidence.alpha()) {
            Some(p_value) => HoleCount {
                verdict: Verdict::TooFewToTell(Doubt::LikeNoise(p_value)),
                bridges: 0,
                ..judge.account(0, Ground::Nothing)
            },
            None => judge.account(count, ground),
        }
    }
}

impl<'a> Judge<'a> {
    fn new(survey: &'a Survey, confidence: Confidence, rules: &'a Rules) -> Self {
        let passing = |looks| {
            let passes = |found: &&Finding| {
                found.agreement() >= rules.doubtful_agreement
                    && Candidate::new(found, 0, looks, confidence, rules).p_value
                        <= confidence.alpha()
            };
            Vec::from_iter(survey.findings.iter().filter(passes))
        };
        let (believed, significant) = (passing(1), passing(survey.looks));
        let larges = survey.large.iter().map(|large| (large.points, &large.tally));
        let checks =
            Checks(believed.iter().map(|found| (found.size, &found.tally)).chain(larges).collect());
        let top = believed.iter().map(|found| found.size).max().unwrap_or(0).min(survey.size);
        Self { survey, confidence, rules, believed, significant, checks, top }
    }

    /// The most holes that any look establishes. Of equal counts, the first stands.
    fn most_holes(&self) -> (usize, Ground<'a>) {
        let agreed = self.significant.iter().map(|&found| {
            (
                self.holes(found.size, found.overlap, found.view, &found.tally),
                Ground::Agreement(found),
            )
        });
        let larges = self
            .survey
            .large
            .iter()
            .map(|large| (self.holes_of_large(large), Ground::Large(large)));
        agreed
            .chain(larges)
            .fold((0, Ground::Nothing), |best, next| if next.0 > best.0 { next } else { best })
    }

    /// Whether a barcode is of a curve, measured along itself.
    fn is_traced(&self, large: &Large) -> bool {
        large.view != self.survey.view && large.view.graph.is_some()
    }

    /// How many holes of a look that takes this `share` of the units stand against the other looks.
    fn holes(&self, size: usize, share: f64, view: View, tally: &Tally) -> usize {
        // Measured along itself, a curve has no loop where it only passes near itself.
        let traced = self.survey.large.iter().find(|large| self.is_traced(large));
        // A look that leaves few points over can be fooled by some strays in a gap. Smaller subsamples have more
        // with which to measure it, and must confirm the holes among the same bars.
        let must_confirm = |other: &&&Finding| {
            4.0 * share > 1.0
                && other.size < size
                && other.view == view
                && other.tally.bars() == tally.bars()
        };
        let confirmed =
            self.believed.iter().filter(must_confirm).map(|other| other.tally.holes.len());
        let limits = confirmed.chain(traced.map(|large| large.tally.bars()));
        limits.fold(self.checks.standing(size, tally), usize::min)
    }

    /// No points are left over to show that a gap in a large barcode is blurred, so the largest subsamples speak for it.
    fn holes_of_large(&self, large: &Large) -> usize {
        if self.is_traced(large) {
            return large.tally.holes.len();
        }
        let largest = self.believed.iter().filter(|found| found.size >= self.top);
        let blurred = largest.map(|found| found.tally.unsure).max().unwrap_or(0);
        self.holes(self.top, 1.0, large.view, &large.tally).saturating_sub(blurred)
    }

    /// A count, with all that points to more.
    fn account(&self, count: usize, ground: Ground) -> HoleCount {
        let Self { survey, confidence, rules, checks, .. } = self;
        let candidate =
            |found, count, looks| Candidate::new(found, count, looks, *confidence, rules);
        let more =
            |found: &Finding| checks.possible(found.size, &found.tally).saturating_sub(count);
        let beyond = |large: &Large| checks.possible(self.top, &large.tally).saturating_sub(count);
        let borderline = self.significant.iter().map(|found| more(found)).max().unwrap_or(0);
        let prominent =
            survey.large.iter().filter(|large| beyond(large) > 0).max_by_key(|large| beyond(large));
        let rivals = survey.findings.iter().filter(|found| more(found) > 0);
        let rival = rivals.max_by(|a, b| a.agreement().total_cmp(&b.agreement()));
        let casts_doubt = |&found: &&'a Finding| {
            found.agreement() >= rules.doubtful_agreement
                || candidate(found, 0, 1).p_value <= confidence.alpha()
        };
        let doubts = [
            survey.has_few_edges.then_some(Doubt::FewEdges),
            (borderline > 0).then_some(Doubt::Borderline(borderline)),
            prominent.map(|large| Doubt::Prominent(beyond(large))),
            rival.filter(casts_doubt).map(|_| Doubt::Rival),
            (survey.size < rules.telling_size(survey.degree, count))
                .then_some(Doubt::SmallSubsamples),
        ];
        // A bar that one look takes for a bridge may be among the borderline ones of another.
        let left_out = |&(_, tally): &(usize, &Tally)| {
            tally.bars().saturating_sub(count).min(tally.bridges + borderline)
        };
        let (view, holes, support, large) = match ground {
            Ground::Nothing => (survey.view, &[][..], None, prominent),
            Ground::Agreement(found) => {
                (found.view, &found.tally.holes[..], Some(found), prominent)
            }
            Ground::Large(large) => (large.view, &large.tally.holes[..], None, Some(large)),
        };
        HoleCount {
            count,
            verdict: doubts
                .into_iter()
                .flatten()
                .next()
                .map_or(Verdict::Clear, Verdict::TooFewToTell),
            support: support.map(|found| candidate(found, count, survey.looks)),
            large: large.cloned(),
            rival: rival.map(|found| candidate(found, count + more(found), survey.looks)),
            bridges: checks.0.iter().map(left_out).fold(borderline, usize::max),
            bars: holes[..count].to_vec(),
            view,
            resolution: survey.resolution,
        }
    }
}
