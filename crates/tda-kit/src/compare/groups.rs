//! Do groups of subjects differ, in what, and by how much?

use rayon::prelude::*;
use tda_barcode::{Barcode, BarcodeMetric, DistanceOptions, SlicedWasserstein};
use tda_stats::{
    self as stats, CombinedTest, Confidence, Covariate, Effect, Feature, GroupOptions,
    PermutationOptions, Subsamples, TestResult,
};

use super::{Cohort, Method, TestOptions, test_subsamples};
use crate::Result;
use crate::error::refuse;

/// Enough directions for a sliced distance that only has to rank relabelings.
const DIRECTIONS: usize = 16;

/// What a comparison of groups allows for. Subjects are numbered group after group.
#[derive(Clone, Debug, Default)]
pub struct Design {
    /// The stratum of each subject, such as its batch, or nothing. Subjects are compared and exchanged
    /// only within a stratum.
    pub strata: Vec<usize>,
    /// What else may move the barcodes. Only [`Method::Combined`] can allow for these.
    pub covariates: Vec<Covariate>,
    /// The confidence of the effects' intervals.
    pub confidence: Confidence,
}

/// All that [`compare_groups`] finds.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct GroupComparison {
    /// The verdict on all the groups together.
    pub result: TestResult,
    /// Each two groups that the design lets one compare.
    pub contrasts: Vec<Contrast>,
    /// For each of [`Feature::ALL`] and each group, every subject's mean over the rounds.
    pub values: Vec<Vec<Vec<f64>>>,
}

/// How two of the groups differ.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Contrast {
    /// The two groups, counted from 0. An effect is the second less the first.
    pub groups: [usize; 2],
    /// The p-value of the same test on these two alone, with Holm's correction for the other contrasts.
    pub p_value: f64,
    /// The features that vary between these subjects, the strongest evidence first.
    pub features: Vec<FeatureEffect>,
}

/// How two groups differ in one feature.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct FeatureEffect {
    /// What is compared.
    pub feature: Feature,
    /// The size of the difference.
    pub effect: Effect,
    /// Its p-value, adjusted for the other features and the other contrasts.
    pub p_value: f64,
}

/// Tests whether groups of independent barcodes, one a subject, have the same distribution.
///
/// Barcodes of unequal numbers of points differ for that alone. [`compare_groups`] can allow for that,
/// and tells more.
///
/// ```
/// use tda_kit::prelude::*;
///
/// let group = |from: i32| (from..from + 6).map(|death| Barcode::from_pairs(1, [(0.0, death.into())]));
/// let groups: [Vec<Barcode>; 2] = [group(10).collect::<Result<_, _>>()?, group(20).collect::<Result<_, _>>()?];
/// assert!(tda_kit::test_groups(&groups, &Default::default())?.p_value < 0.01);
/// # Ok::<(), tda_kit::Error>(())
/// ```
pub fn test_groups(groups: &[impl AsRef<[Barcode]>], options: &TestOptions) -> Result<TestResult> {
    Test::new(&Design::default(), options)?
        .verdict(&Vec::from_iter(groups.iter().map(AsRef::as_ref)))
}

/// Tests whether groups of subjects differ, and finds which groups, in which features and by how much.
///
/// The test is [`Method::Combined`] unless `options` name another. It is run on each round of the cohort,
/// and the middle p-value counts, so that the verdict rests on no one draw. With three groups or more it
/// is also run on each two.
///
/// ```
/// use tda_kit::{Cohort, compare_groups, prelude::*};
///
/// let group = |from: i32| (from..from + 6).map(|death| Barcode::from_pairs(1, [(0.0, death.into())])).collect();
/// let cohort = Cohort::new([10, 11, 20].map(group).into_iter().collect::<Result<_, _>>()?);
/// let found = compare_groups(&cohort, &Default::default(), &Default::default())?;
/// let [same, apart, _] = &found.contrasts[..] else { unreachable!() };
/// assert!(same.p_value > 0.05 && apart.p_value < 0.05);
/// assert_eq!(apart.features[0].effect.difference.estimate.round(), 10.0);
/// # Ok::<(), tda_kit::Error>(())
/// ```
pub fn compare_groups(
    cohort: &Cohort,
    design: &Design,
    options: &TestOptions,
) -> Result<GroupComparison> {
    let (test, sizes) =
        (Test::new(design, options)?, Vec::from_iter(cohort.rounds()[0].iter().map(Vec::len)));
    let all = Vec::from_iter(0..sizes.len());
    let (result, features) = test.over_rounds(cohort, &all)?;
    let values = feature_values(cohort)?;
    if test.method == Method::Independence {
        return Ok(GroupComparison { result, contrasts: Vec::new(), values });
    }
    let contrast = |groups: [usize; 2]| -> Result<Contrast> {
        let members = |group: usize| {
            let start: usize = sizes[..group].iter().sum();
            start..start + sizes[group]
        };
        let pair = test.among(&Vec::from_iter(groups.into_iter().flat_map(members)));
        let (result, p_values) = match sizes.len() {
            2 => (result.clone(), features.clone()),
            _ => pair.over_rounds(cohort, &groups)?,
        };
        let mut features = Vec::new();
        for ((feature, values), p_value) in Feature::ALL.into_iter().zip(&values).zip(p_values) {
            let sides = groups.map(|group| &values[group][..]);
            if sides.iter().copied().flatten().any(|&value| value != sides[0][0]) {
                let permutation = &pair.grouping.permutation;
                let effect =
                    stats::group_effect(sides, &pair.covariates, permutation, design.confidence)?;
                features.push(FeatureEffect { feature, effect, p_value });
            }
        }
        let size = |one: &FeatureEffect| one.effect.standardized.estimate.abs();
        features.sort_by(|a, b| a.p_value.total_cmp(&b.p_value).then(size(b).total_cmp(&size(a))));
        Ok(Contrast { groups, p_value: result.p_value, features })
    };
    let mut contrasts = Vec::new();
    for groups in all.iter().flat_map(|&a| all[a + 1..].iter().map(move |&b| [a, b])) {
        match contrast(groups) {
            // Two groups may share no stratum, or be too small alone, though all together are not.
            Err(crate::Error::Stats(stats::Error::Confounded | stats::Error::TooFew { .. })) => {}
            contrast => contrasts.push(contrast?),
        }
    }
    let adjusted = stats::holm(&Vec::from_iter(contrasts.iter().map(|one| one.p_value)))?;
    for (contrast, &p_value) in contrasts.iter_mut().zip(&adjusted) {
        contrast.p_value = p_value;
        for FeatureEffect { p_value, .. } in &mut contrast.features {
            *p_value = (*p_value * adjusted.len() as f64).min(1.0);
        }
    }
    Ok(GroupComparison { result, contrasts, values })
}

/// By feature and group, each subject's mean over the rounds.
fn feature_values(cohort: &Cohort) -> Result<Vec<Vec<Vec<f64>>>> {
    let rounds = cohort.rounds();
    let mut values = vec![Vec::new(); Feature::ALL.len()];
    for group in 0..rounds[0].len() {
        let tables = rounds.iter().map(|round| Feature::table(&round[group]));
        let tables = tables.collect::<stats::Result<Vec<_>>>()?;
        for (feature, values) in values.iter_mut().enumerate() {
            let sum = |at: usize| tables.iter().map(|table| table[feature][at]).sum::<f64>();
            values.push(
                (0..rounds[0][group].len()).map(|at| sum(at) / rounds.len() as f64).collect(),
            );
        }
    }
    Ok(values)
}

/// A test, with what it allows for.
struct Test<'a> {
    method: Method,
    options: &'a TestOptions,
    grouping: GroupOptions,
    covariates: Vec<Covariate>,
}

impl<'a> Test<'a> {
    fn new(design: &Design, options: &'a TestOptions) -> Result<Self> {
        let method = options.method.unwrap_or(Method::Combined);
        options.check_read_by(method)?;
        if !design.covariates.is_empty() && method != Method::Combined {
            return refuse("only the combined test can allow for covariates");
        }
        if !design.covariates.is_empty() && options.metric != BarcodeMetric::default() {
            return refuse(
                "with covariates the test compares features alone, so it takes no distance between barcodes",
            );
        }
        if !design.strata.is_empty() && !method.relabels_groups() {
            return refuse("only the combined, energy and robinson-turner tests can have strata");
        }
        let mut grouping = options.grouping(PermutationOptions::default().draws);
        grouping.permutation.strata.clone_from(&design.strata);
        Ok(Self { method, options, grouping, covariates: design.covariates.clone() })
    }

    /// The same test of some of the subjects.
    fn among(&self, subjects: &[usize]) -> Self {
        let mut grouping = self.grouping.clone();
        let strata = &mut grouping.permutation.strata;
        *strata = subjects.iter().filter_map(|&subject| strata.get(subject).copied()).collect();
        let covariates = self.covariates.iter().map(|one| one.select(subjects)).collect();
        Self { grouping, covariates, ..*self }
    }

    /// The middle verdict on some of the groups, and the middle p-value of each feature.
    fn over_rounds(&self, cohort: &Cohort, chosen: &[usize]) -> Result<(TestResult, Vec<f64>)> {
        let of_round = |round: &Vec<Vec<Barcode>>| {
            let groups = Vec::from_iter(chosen.iter().map(|&group| &round[group][..]));
            Ok(match self.method {
                Method::Combined => self.combined(&groups).map(|all| (all.result, all.features))?,
                Method::Independence => (self.verdict(&groups)?, Vec::new()),
                _ => (self.verdict(&groups)?, self.combined(&groups)?.features),
            })
        };
        let mut found = cohort.rounds().par_iter().map(of_round).collect::<Result<Vec<_>>>()?;
        let middle = found.len() / 2;
        let of_feature = |feature: usize| {
            let mut all = Vec::from_iter(found.iter().map(|(_, features)| features[feature]));
            *all.select_nth_unstable_by(middle, f64::total_cmp).1
        };
        let features = (0..found[0].1.len()).map(of_feature).collect();
        found.sort_by(|a, b| a.0.p_value.total_cmp(&b.0.p_value));
        Ok((found.swap_remove(middle).0, features))
    }

    /// The test of all features, with distances too if it is the one asked for and can have them.
    fn combined(&self, groups: &[&[Barcode]]) -> Result<CombinedTest> {
        let mut metrics = Vec::new();
        if self.method == Method::Combined && self.covariates.is_empty() {
            let sliced = BarcodeMetric::SlicedWasserstein(SlicedWasserstein::new(DIRECTIONS)?);
            metrics = vec![self.grouping.metric, sliced];
        }
        Ok(stats::combined_test(groups, &metrics, &self.covariates, &self.grouping.permutation)?)
    }

    fn verdict(&self, groups: &[&[Barcode]]) -> Result<TestResult> {
        let Self { grouping, options, .. } = self;
        match (self.method, groups) {
            (Method::Combined, _) => Ok(self.combined(groups)?.result),
            (Method::Energy, _) => Ok(stats::energy_test(groups, grouping)?),
            (Method::RobinsonTurner, _) => Ok(stats::robinson_turner_test(groups, grouping)?),
            (Method::Independence, [a, b]) => {
                let distances =
                    DistanceOptions { metric: options.metric, progress: options.progress.clone() };
                let [a, b] = [a, b].map(|side| stats::barcode_distances(side, &distances));
                Ok(stats::independence_test(&a?, &b?, &grouping.permutation)?)
            }
            (_, [a, b]) => {
                let [a, b] = [a, b].map(|side| Subsamples::independent(side.to_vec()));
                Ok(test_subsamples(a?, b?, options)?.result)
            }
            _ => refuse(
                "this test compares exactly two groups: use combined, energy or robinson-turner",
            ),
        }
    }
}
