//! The choice of a test, and what each needs.

use tda_barcode::{Barcode, BarcodeMetric};
use tda_base::{Progress, Seed};
use tda_stats::{GroupOptions, PermutationOptions};

use crate::error::refuse;
use crate::{Method, Result, TestSetting};

/// Which test to run, and what it needs. The default needs nothing.
///
/// Start from the method, or from the constructor of one that needs more. A setting that the
/// method does not [read](Method::reads) is refused.
///
/// | Method | Start from | It also reads |
/// |---|---|---|
/// | `Jackknife`, `Ks`, `MannWhitney`, `ChiSquare` | `method.into()` | one of `references`, `metric` |
/// | `Nearest` | [`nearest`](Self::nearest) | `metric` |
/// | `LongBars` | [`long_bars`](Self::long_bars) | |
/// | `Pooled`, `Blocks`, `Independence` | `method.into()` | `metric`, `draws`, `seed` |
/// | `Combined`, `Energy`, `RobinsonTurner` | `method.into()` | `metric`, `draws`, `seed`, `paired` |
///
/// ```
/// use tda_kit::prelude::*;
///
/// let groups = [0.0, 9.0].map(|birth| vec![Barcode::from_pairs(1, [(birth, 20.0)]).unwrap(); 6]);
/// let energy = TestOptions { draws: Some(199), ..tda_kit::Method::Energy.into() };
/// assert!(tda_kit::test_groups(&groups, &energy)?.p_value < 0.05);
/// assert!(tda_kit::test_groups(&groups, &TestOptions { long_bar: Some(1.0), ..energy }).is_err());
/// # Ok::<(), tda_kit::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct TestOptions {
    /// The test. By default [`Method::Jackknife`] for two data sets and [`Method::Combined`] for groups.
    pub method: Option<Method>,
    /// Reference barcodes, chosen without looking at the data: two or more for [`Method::Nearest`], and at
    /// most one for the tests on distances and the default.
    pub references: Vec<Barcode>,
    /// The length above which a bar is long, for [`Method::LongBars`].
    pub long_bar: Option<f64>,
    /// The distance between barcodes.
    pub metric: BarcodeMetric,
    /// The relabelings of a permutation test. By default 9,999, or 199 for [`Method::Pooled`].
    pub draws: Option<usize>,
    /// Whether barcode `j` of every group comes from one subject.
    pub paired: bool,
    /// The source of the relabelings.
    pub seed: Seed,
    /// Hears of each relabeling, and can cancel.
    pub progress: Progress,
}

impl From<Method> for TestOptions {
    fn from(method: Method) -> Self {
        Self { method: Some(method), ..Self::default() }
    }
}

impl TestOptions {
    /// [`Method::Nearest`], with two or more references.
    ///
    /// ```
    /// use tda_kit::prelude::*;
    ///
    /// let hole_or_none = vec![Barcode::from_pairs(1, [(0.5, 1.5)])?, Barcode::new(1, vec![])];
    /// assert_eq!(TestOptions::nearest(hole_or_none).method, Some(tda_kit::Method::Nearest));
    /// # Ok::<(), tda_kit::Error>(())
    /// ```
    pub fn nearest(references: Vec<Barcode>) -> Self {
        Self { references, ..Method::Nearest.into() }
    }

    /// [`Method::LongBars`], which counts the bars that are longer than `length`.
    ///
    /// ```
    /// assert_eq!(tda_kit::TestOptions::long_bars(0.4).method, Some(tda_kit::Method::LongBars));
    /// ```
    pub fn long_bars(length: f64) -> Self {
        Self { long_bar: Some(length), ..Method::LongBars.into() }
    }

    /// Refuses a setting that `method` would ignore.
    pub(super) fn check_read_by(&self, method: Method) -> Result<()> {
        use TestSetting::*;
        let has_metric = self.metric != BarcodeMetric::default();
        let given = [
            (
                LongBar,
                self.long_bar.is_some(),
                "only the long-bars test takes the length of a long bar",
            ),
            (References, !self.references.is_empty(), "this test takes no reference barcode"),
            (
                Draws,
                self.draws.is_some(),
                "this test relabels nothing, so it takes no number of draws",
            ),
            (Paired, self.paired, "only tests of groups can be paired"),
            (Metric, has_metric, "this test counts bars, so it takes no distance between barcodes"),
        ];
        match given.into_iter().find(|&(setting, is_set, _)| is_set && !method.reads(setting)) {
            Some((.., reason)) => refuse(reason),
            None if has_metric && method == Method::Jackknife && self.references.is_empty() => {
                refuse("the default test takes a distance between barcodes only with a reference")
            }
            None => Ok(()),
        }
    }

    pub(super) fn grouping(&self, draws: usize) -> GroupOptions {
        let Self { metric, paired, seed, .. } = *self;
        let (draws, progress) = (self.draws.unwrap_or(draws), self.progress.clone());
        let permutation = PermutationOptions { draws, paired, seed, progress, strata: Vec::new() };
        GroupOptions { metric, permutation }
    }

    /// Refuses, before any work, what does not suit a test of two data sets.
    pub(super) fn check_for_two(&self) -> Result<()> {
        let method = self.method.unwrap_or(Method::Jackknife);
        self.check_read_by(method)?;
        match method {
            _ if method.is_for_groups() => refuse(
                "this test needs independent barcodes, and subsamples of one data set share points: \
                 use the default test, or blocks",
            ),
            Method::Nearest if self.references.len() < 2 => {
                refuse("the nearest test needs two or more reference barcodes")
            }
            Method::Nearest => Ok(()),
            Method::LongBars if !self.long_bar.is_some_and(|long| long >= 0.0) => {
                refuse("the long-bars test needs the length, at least 0, above which a bar is long")
            }
            _ if self.references.len() > 1 => {
                refuse("only the nearest test takes several references")
            }
            _ => Ok(()),
        }
    }
}
