//! The tests that can be asked for by name.

use std::fmt;
use std::str::FromStr;

use crate::{Error, Result};

/// A field of [`TestOptions`](crate::TestOptions) that only some methods [read](Method::reads).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TestSetting {
    /// The reference barcodes.
    References,
    /// The length above which a bar is long.
    LongBar,
    /// The distance between barcodes. The default test of two data sets reads it only with a reference.
    Metric,
    /// The number of relabelings, and their seed.
    Draws,
    /// Whether the subjects are paired.
    Paired,
}

/// A test of whether data sets differ.
///
/// ```
/// use tda_kit::Method;
///
/// let method: Method = "mann-whitney".parse()?;
/// assert!(method.is_about_the_data_only() && !Method::Jackknife.is_about_the_data_only());
/// # Ok::<(), tda_kit::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Method {
    /// The default for two data sets: [`tda_stats::population_test`].
    Jackknife,
    /// [`tda_stats::pooled_test`], for two point clouds in the same coordinates.
    Pooled,
    /// [`tda_stats::energy_test`] on subsamples that share no point.
    Blocks,
    /// The paper's Kolmogorov–Smirnov test: on D_B if there is a reference, else on D².
    Ks,
    /// The paper's Mann–Whitney test, on the same distances.
    MannWhitney,
    /// The paper's χ² test on histograms of the same distances, with 25 bins.
    ChiSquare,
    /// The paper's χ² test on which of two or more references is nearest.
    Nearest,
    /// The paper's χ² test on the number of long bars.
    LongBars,
    /// The default for groups of barcodes: [`tda_stats::combined_test`] of all features, the chosen metric
    /// and a sliced Wasserstein distance.
    Combined,
    /// [`tda_stats::energy_test`], for groups of barcodes.
    Energy,
    /// [`tda_stats::robinson_turner_test`], for groups of barcodes.
    RobinsonTurner,
    /// [`tda_stats::independence_test`], for two lists of barcodes of the same subjects.
    Independence,
}

impl Method {
    /// Every method.
    pub const ALL: [Self; 12] = [
        Self::Jackknife,
        Self::Pooled,
        Self::Blocks,
        Self::Ks,
        Self::MannWhitney,
        Self::ChiSquare,
        Self::Nearest,
        Self::LongBars,
        Self::Combined,
        Self::Energy,
        Self::RobinsonTurner,
        Self::Independence,
    ];

    /// Its name, such as `mann-whitney`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Jackknife => "jackknife",
            Self::Pooled => "pooled",
            Self::Blocks => "blocks",
            Self::Ks => "ks",
            Self::MannWhitney => "mann-whitney",
            Self::ChiSquare => "chi-square",
            Self::Nearest => "nearest",
            Self::LongBars => "long-bars",
            Self::Combined => "combined",
            Self::Energy => "energy",
            Self::RobinsonTurner => "robinson-turner",
            Self::Independence => "independence",
        }
    }

    /// Whether `setting` changes what it does. A test refuses the settings that it does not read.
    ///
    /// ```
    /// use tda_kit::{Method, TestSetting};
    ///
    /// assert!(Method::Energy.reads(TestSetting::Draws) && !Method::Ks.reads(TestSetting::Draws));
    /// ```
    pub fn reads(self, setting: TestSetting) -> bool {
        let relabels = self.is_for_groups() || self.needs_points();
        match setting {
            TestSetting::References => !relabels && self != Self::LongBars,
            TestSetting::LongBar => self == Self::LongBars,
            TestSetting::Metric => self != Self::LongBars,
            TestSetting::Draws => relabels,
            TestSetting::Paired => self.is_for_groups(),
        }
    }

    /// Whether it compares groups of independent barcodes, one a subject, rather than two data sets.
    pub fn is_for_groups(self) -> bool {
        self.relabels_groups() || self == Self::Independence
    }

    /// Whether it exchanges subjects between two or more groups, and so can keep to pairs or strata.
    pub fn relabels_groups(self) -> bool {
        matches!(self, Self::Combined | Self::Energy | Self::RobinsonTurner)
    }

    /// Whether it needs the points themselves, so that stored subsamples will not do.
    pub fn needs_points(self) -> bool {
        matches!(self, Self::Pooled | Self::Blocks)
    }

    /// Whether its p-value on subsamples is about these two data sets only, and not their populations.
    pub fn is_about_the_data_only(self) -> bool {
        self != Self::Jackknife && !self.is_for_groups() && !self.needs_points()
    }
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for Method {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let known = Self::ALL.into_iter().find(|method| method.name() == name);
        known.ok_or_else(|| Error::UnknownName { kind: "test", name: name.into() })
    }
}
