//! The flags of the commands that compare, estimate and test.

use super::*;

pub(crate) const METRIC: Flag =
    Flag::new("metric NAME", Choice(Distance::names), "The distance between two barcodes.")
        .or("bottleneck");
pub(crate) const ANY_METRIC: Flag = Flag::new(
    "metric NAME",
    Choice(AnyDistance::names),
    "The distance. landscape compares (mean) landscapes, and the last two compare data sets in place of barcodes.",
)
.or("bottleneck");
pub(crate) const ORDER: Flag = Flag::new(
    "order P",
    Number(|x| x >= 1.0, "a number, 1 or more"),
    "The order of a Wasserstein or landscape distance.",
)
.or("1");
pub(crate) const GROUND: Flag = Flag::new(
    "ground NORM",
    Choice(Norm::names),
    "The norm in which the Wasserstein distance compares two bars.",
)
.or("inf");
pub(crate) const TOLERANCE: Flag = Flag::new(
    "tolerance E",
    Kind::NOT_NEGATIVE,
    "The relative error allowed in a Wasserstein distance. 0.01 is much faster on large barcodes.",
)
.or("0");
pub(crate) const DIRECTIONS: Flag = Flag::new(
    "directions M",
    Whole(1, 1_000_000),
    "The number of directions of the sliced Wasserstein distance.",
)
.or("50");
pub(crate) const METRICS: Section = Section {
    title: "Barcode metrics",
    flags: &[&METRIC, &ORDER, &GROUND, &TOLERANCE, &DIRECTIONS],
};

pub(crate) const MATCHING: Flag = Flag::new(
    "matching",
    Switch,
    "List the pairs of bars in a best matching. An empty side is the diagonal.",
);
pub(crate) const BETWEEN: Flag = Flag::new("between NAME", Choice(Between::names), "The distance between two distributions of barcodes. pairs is the table of all distances across them.").or("prohorov");
pub(crate) const BETWEEN_ORDER: Flag = Flag::new(
    "between-order P",
    Number(|x| x >= 1.0 && x.is_finite(), "a number, 1 or more"),
    "The order of --between wasserstein.",
)
.or("1");

pub(crate) const CONFIDENCE: Flag =
    Flag::new("confidence LEVEL", Kind::SHARE, "The confidence of intervals, bands and verdicts.")
        .or("0.95");
pub(crate) const DRAWS: Flag = Flag::new(
    "draws N",
    ONE_OR_MORE,
    "The number of bootstrap resamples or permutations. Default: chosen by the method.",
);
pub(crate) const PAIRED: Flag = Flag::new(
    "paired",
    Switch,
    "The i-th members of all groups come from one subject. Groups whose files are named for different subjects, or in another order, are refused.",
);

pub(crate) const SIGNIFICANCE: Flag = Flag::new(
    "significance NAME",
    Choice(BarTest::names),
    "Mark the bars that stand out from noise: by p-values under the conjectured universal null, or by a bootstrap or Hausdorff band.",
);
pub(crate) const CORRECTION: Flag = Flag::new(
    "correction NAME",
    Choice(Correction::names),
    "How the p-values of the bars of one degree are adjusted.",
)
.or("holm");

pub(crate) const REFERENCE: Flag = Flag::new(
    "reference BARCODE",
    Path,
    "A barcode that stands for a hypothesis. Each subsample's distance to it is used.",
);

pub(crate) const STATISTIC: Flag = Flag::new(
    "statistic NAME",
    Choice(PathStatistic::names),
    "What a test compares: the larger gap between the births and between the deaths, or D.",
)
.or("births-and-deaths");
pub(crate) const POOLED: Flag = Flag::new(
    "pooled",
    Switch,
    "Test two clouds of independent points by permuting their pooled points. It is not valid for molecules.",
);

pub(crate) const ALTERNATIVE: Flag = Flag::new(
    "alternative BARCODE",
    Path,
    "A second hypothesis. Adds an interval for how much better the reference fits.",
);
pub(crate) const HYPOTHESIS: Flag = Flag::new(
    "hypothesis BIRTH,DEATH",
    List,
    "Rank the hypotheses of 0, 1, 2, ... copies of this bar.",
);
pub(crate) const INTERVAL: Flag = Flag::new(
    "interval NAME",
    Choice(IntervalKind::names),
    "The interval of a distance to a hypothesis. All but the first describe this one data set, not its source.",
)
.or("population");
pub(crate) const TRIM: Flag = Flag::new(
    "trim SHARE",
    Number(|x| (0.0..0.5).contains(&x), "a number from 0 up to 0.5"),
    "Summarise distances by a mean trimmed by this share at each end, in place of their median.",
);
pub(crate) const WITHIN: Flag = Flag::new(
    "within R",
    Kind::POSITIVE,
    "Add the likelihood score: the share of subsamples nearer than R to the reference.",
);
pub(crate) const MASS: Flag = Flag::new(
    "mass SHARE",
    Kind::SHARE,
    "Add a binomial test that at least this share of subsamples lies --within R.",
);
pub(crate) const VERSUS: Flag = Flag::new(
    "versus FILE",
    Path,
    "With --within, add a likelihood-ratio test of the reference, between these data and FILE.",
);
pub(crate) const NULL: Flag = Flag::new(
    "null FOLDER",
    Path,
    "Data sets simulated from a null model, each with as many points as the data. Adds a Monte Carlo test of the largest median gap between bar lengths.",
);
pub(crate) const GAP: Flag = Flag::new(
    "gap M",
    Whole(1, 1_000_000),
    "With --null, test the gap after the M-th longest bar.",
);
pub(crate) const LONG_BAR: Flag = Flag::new(
    "long-bar LENGTH",
    Kind::NOT_NEGATIVE,
    "Count each subsample's bars that are longer than this.",
);

pub(crate) const METHOD: Flag = Flag::new(
    "method NAME",
    Choice(|| tda_kit::Method::ALL.map(tda_kit::Method::name).into()),
    "The test. Default: jackknife for two data sets, combined for groups.",
);
pub(crate) const STRATA: Flag = Flag::new(
    "strata COLUMN",
    List,
    "Compare subjects only with others that have the same label in this column, such as a batch or a site.",
);
pub(crate) const COVARIATES: Flag = Flag::new(
    "covariates LIST",
    List,
    "Columns to allow for in a test of groups, such as age,sex. Numbers are measurements, and text is categories.",
);
pub(crate) const ALL_POINTS: Flag = Flag::new(
    "all-points",
    Switch,
    "Use every point of each subject, though their numbers differ: for points that are not a random sample, such as atoms.",
);
pub(crate) const BAR: Flag = Flag::new(
    "bar RANKS",
    List,
    "Take the angles round these bars, from 1 for the longest, in place of the loops that are counted.",
);
pub(crate) const SPREAD_COUNT: Flag = Flag::new(
    "count K",
    Whole(0, 10_000),
    "The number of subsamples over which an angle's spread is taken. Default: 10.",
);
pub(crate) const ALTERNATIVES: Flag =
    Flag::new("alternative BARCODES", List, "The further references of --method nearest.");

pub(crate) const DOMAIN: Flag = Flag::new(
    "domain D",
    Choice(DomainKind::names),
    "Where the points lie. A circle takes angles or unit vectors, a torus angles, a sphere unit vectors, and an image is a box of pixels.",
);
pub(crate) const LIPSCHITZ: Flag = Flag::new(
    "lipschitz L",
    Kind::POSITIVE,
    "The steepest slope that the true function can have: the height of a plausible peak over its radius. It cannot be estimated from the data. Too large a value only widens the band, but too small a one invalidates it.",
);
pub(crate) const SMOOTHNESS: Flag = Flag::new(
    "smoothness BETA",
    Number(|x| x > 0.0 && x <= 1.0, "a number above 0 and at most 1"),
    "The function changes by at most L times distance to this power. Go below 1 only if it has cusps.",
)
.or("1");
pub(crate) const NOISE_SIGMA: Flag = Flag::new(
    "sigma S",
    Kind::NOT_NEGATIVE,
    "The standard deviation of the noise. Default: estimated from neighbouring observations.",
);
pub(crate) const SLACK: Flag = Flag::new(
    "slack DELTA",
    Kind::POSITIVE,
    "The extra bias allowed from the width of the estimate's cells, as a fraction. Less gives more cells.",
)
.or("0.5");
pub(crate) const BOUNDS: Flag = Flag::new(
    "bounds LOW,HIGH",
    List,
    "The ends of every axis, or of each in turn. Default: chosen from the points.",
);
pub(crate) const PERIOD: Flag = Flag::new(
    "period P",
    List,
    "The period of every angle of a circle or torus, or of each in turn. Default: 2 pi.",
);
pub(crate) const DOMAIN_RADIUS: Flag = Flag::new(
    "radius R",
    Kind::POSITIVE,
    "The radius of the sphere or circle (1), or of the disk (that of the farthest point).",
);
pub(crate) const MESH: Flag = Flag::new(
    "mesh FILE",
    Path,
    "The surface of --domain mesh, if the input is not itself a mesh.",
);
pub(crate) const FITTED: Flag = Flag::new(
    "fitted",
    Switch,
    "List the estimate at the centre of each of its cells, in place of its bars.",
);
pub(crate) const ALL_DIM: Flag = Flag::new(
    "dim K",
    DEGREES,
    "Compute all degrees of homology from 0 to K. Default: all that the domain has.",
);

pub(crate) const BANDWIDTH: Flag = Flag::new(
    "bandwidth H",
    Kind::POSITIVE,
    "Use a Gaussian kernel density with this standard deviation: about the smallest feature of interest.",
);
pub(crate) const DTM_MASS: Flag = Flag::new(
    "mass SHARE",
    Kind::SHARE,
    "Use the distance to measure, over this share of the points: more than the share of outliers nearby.",
);
pub(crate) const NODES: Flag = Flag::new(
    "resolution N",
    Whole(2, MOST),
    "The nodes along each axis. Default: enough to show features as small as the bandwidth or mass allows.",
);

pub(crate) const STUDY_MESH: Flag =
    Flag::new("mesh FILE", Path, "The mesh that all subjects share.");
pub(crate) const MAP_RADIUS: Flag = Flag::new(
    "radius R",
    Kind::POSITIVE,
    "The map counts the features this near to each place of the diagram. Default: a twentieth of the range of levels.",
);
