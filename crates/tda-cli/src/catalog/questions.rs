//! The commands that answer a statistical question.

use super::ANY;
use crate::commands::*;
use crate::flags::*;

pub(super) const INFER: Command = Command {
    name: "infer",
    operands: "FILE",
    arity: (1, 1),
    operand: Kind::Path,
    reading: Reading::Subsamples,
    summary: "How many holes do the data have, and how sure is that?",
    about: &[
        "FILE holds points, distances, a structure, or the output of `tda subsample`. No flag is needed: \
         the command draws random subsamples of several sizes, and counts the holes on which nearly all \
         of them agree. It also tries standardised columns and principal components, and names the view \
         that its answer rests on. It finds duplicate rows and autocorrelation, and says whether \
         the answer is about the source of the data or about these data alone.",
        "With --json, `holes` is the count, `too_few_to_tell` is true if there may be more, and `scope` is \
         `population` or `data`. With --reference, `mhd` has the `estimate`, `low` and `high` of the median \
         distance to the reference. In degree 0 the count is one less than the number of clusters. With \
         several degrees, `betti` lists their Betti numbers and `results` has the answer in each.",
    ],
    examples: &[
        "tda infer ring.csv --report ring.html",
        "tda infer ring.csv --threshold 0.75 --reference one-hole.txt --json",
    ],
    own: &[
        &REPORT,
        &COLOR_BY,
        &JSON,
        &CONFIDENCE,
        &REFERENCE,
        &ALTERNATIVE,
        &HYPOTHESIS,
        &INTERVAL,
        &DRAWS,
        &TRIM,
        &WITHIN,
        &MASS,
        &VERSUS,
        &NULL,
        &GAP,
        &LONG_BAR,
    ],
    shared: &[
        &INFERENCE,
        &UNITS,
        &COMPLEXES,
        &METRICS,
        &READING,
        &POINTS,
        &KINDS,
        &STRUCTURES,
        &RUNNING,
    ],
    run: infer::run,
};

pub(super) const ANGLE: Command = Command {
    name: "angle",
    operands: "FILE",
    arity: (1, 1),
    operand: Kind::Path,
    reading: Reading::SubsamplesThenRows,
    summary: "Where is each row on each loop?",
    about: &[
        "FILE holds points or distances. No flag is needed: every row gets an angle round each loop that \
         `tda infer` counts. An angle grows evenly with length along its loop, however the rows crowd, \
         and a torus gets its two simplest angles.",
        "The output is CSV. `row` counts from 0, without the header. For each loop, `angle_1` is in radians, \
         `spread_1` is its standard deviation over subsamples, and `off_loop_1` is TRUE for an outlier or \
         a row on another part of the shape. The report also lists the columns that vary most round each loop.",
    ],
    examples: &[
        "tda angle ring.csv --output angles.csv --report angles.html",
        "tda angle circles.csv --bar 1,2 --landmarks 100",
    ],
    own: &[
        &BAR,
        &REPORT,
        &COLOR_BY,
        &JSON,
        &CONFIDENCE,
        &SIZE,
        &SPREAD_COUNT,
        &LANDMARKS,
        &LANDMARK_RULE,
        &SCALE,
    ],
    shared: &[&UNITS, &READING, &POINTS, &KINDS, &STRUCTURES, &RUNNING],
    run: angle::run,
};

pub(super) const TEST: Command = Command {
    name: "test",
    operands: "A B",
    arity: (1, ANY),
    operand: Kind::Path,
    reading: Reading::Subsamples,
    summary: "Do two data sets, or several groups, have the same topology?",
    about: &[
        "A and B hold data or the output of `tda subsample`. No flag is needed. The default, jackknife, \
         is valid for the sources that the data came from, does not change when a data set is moved or \
         rotated, and says which features of the barcodes differ.",
        "pooled permutes the points of two clouds in the same coordinates, and blocks permutes subsamples \
         that share no point. Both are exact. ks, mann-whitney, chi-square, nearest and long-bars are the \
         tests of Blumberg et al., and concern these two data sets only.",
        "Groups have one file of data or barcodes for each subject. One long table is a whole study with \
         --by for its subjects and --group-by for their groups. If every file is bare numbers that can be \
         either points or bars, --format must say which.",
        "The default for groups, combined, draws the same number of points from each subject, and tests several \
         features and distances at once. energy and robinson-turner use one distance, and all points \
         unless --size is given. All three give each feature's difference with an interval, and with \
         three groups or more also compare each pair. independence asks whether the i-th barcodes of two \
         groups are related.",
        "With --json the keys are `p_value`, `statistic`, `method`, `null` and `scope`, and for groups \
         `contrasts`. If the rows make too few independent draws, `p_value` is null.",
    ],
    examples: &[
        "tda test ring.csv circles.csv --report test.html",
        "tda test --group rings/* --group circles/* --method robinson-turner",
    ],
    own: &[
        &METHOD,
        &REPORT,
        &JSON,
        &CONFIDENCE,
        &GROUP,
        &PAIRED,
        &STRATA,
        &COVARIATES,
        &ALL_POINTS,
        &DRAWS,
        &REFERENCE,
        &ALTERNATIVES,
        &LONG_BAR,
    ],
    shared: &[
        &SUBSAMPLES,
        &UNITS,
        &COMPLEXES,
        &METRICS,
        &READING,
        &POINTS,
        &KINDS,
        &BATCHES,
        &STRUCTURES,
        &FUNCTIONS,
        &RUNNING,
    ],
    run: test::run,
};

pub(super) const REGRESS: Command = Command {
    name: "regress",
    operands: "FILE --domain D --lipschitz L",
    arity: (1, 1),
    operand: Kind::Path,
    reading: Reading::Whole,
    summary: "Which peaks and holes of a noisy function are real?",
    about: &[
        "Each row of FILE is a point's coordinates and then its value. With --values, FILE holds only \
         points or a mesh. The function is estimated as by Bubenik et al., and the output is its barcode \
         as CSV, with where each bar starts and ends, and whether it is longer than twice the band. The \
         band holds at any sample size if the noise is independent and normal.",
        "With --json the keys are `band` (the half-width), `sigma`, and `bars`, each with `dim`, `birth`, \
         `death` and `significant`.",
    ],
    examples: &[
        "tda regress waves.csv --domain circle --lipschitz 3 --report waves.html",
        "tda regress mesh.off --values heights.txt --domain mesh --lipschitz 1 --superlevel --json",
    ],
    own: &[
        &DOMAIN,
        &LIPSCHITZ,
        &SMOOTHNESS,
        &NOISE_SIGMA,
        &SUPERLEVEL,
        &REPORT,
        &JSON,
        &CONFIDENCE,
        &VALUES,
        &MESH,
        &BOUNDS,
        &PERIOD,
        &DOMAIN_RADIUS,
        &FITTED,
        &SLACK,
        &ALL_DIM,
        &MODULUS,
    ],
    shared: &[&READING, &RUNNING],
    run: regress::run,
};

pub(super) const DENSITY: Command = Command {
    name: "density",
    operands: "FILE",
    arity: (1, 1),
    operand: Kind::Path,
    reading: Reading::Whole,
    summary: "Which modes and holes of a cloud's density are real?",
    about: &[
        "A kernel density estimate or the distance to measure is computed on a grid, with a bootstrap \
         band. Both ignore scattered outliers. The output is that of `tda regress`.",
    ],
    examples: &["tda density ring.csv --bandwidth 0.3 --resolution 32 --report density.html"],
    own: &[
        &BANDWIDTH,
        &DTM_MASS,
        &NODES,
        &BOUNDS,
        &REPORT,
        &JSON,
        &CONFIDENCE,
        &DRAWS,
        &ALL_DIM,
        &MODULUS,
    ],
    shared: &[&UNITS, &READING, &VIEWS, &STRUCTURES, &RUNNING],
    run: density::run,
};

pub(super) const STUDY: Command = Command {
    name: "study",
    operands: "GROUP GROUP... --mesh FILE",
    arity: (2, ANY),
    operand: Kind::Path,
    reading: Reading::Whole,
    summary: "Do groups differ in a function on a shared mesh, and where?",
    about: &[
        "Each GROUP is a table with one row for each vertex and one column for each subject, or a folder \
         of one file for each subject. The result is a permutation test of the subjects' barcodes, and \
         a map of the places in the diagram where the groups have different numbers of features.",
        "With --json the keys are those of `tda test`, and `map`.",
    ],
    examples: &[
        "tda study controls.csv patients.csv --mesh mesh.off --degree 0 --report study.html",
    ],
    own: &[
        &STUDY_MESH,
        &DEGREE,
        &SUPERLEVEL,
        &MAP_RADIUS,
        &REPORT,
        &JSON,
        &CONFIDENCE,
        &GROUP,
        &PAIRED,
        &DRAWS,
    ],
    shared: &[&METRICS, &READING, &RUNNING],
    run: study::run,
};

pub(super) const LATTICE: Command = Command {
    name: "lattice",
    operands: "A B",
    arity: (2, ANY),
    operand: Kind::Path,
    reading: Reading::Whole,
    summary: "Compare two barcodes, or two groups, as lattice paths.",
    about: &[
        "A and B hold barcodes, points or structures. Two single barcodes give the distance D of Chung and \
         Ombao and no verdict: their p-value rejects a true null far too often, and is called nominal. \
         Groups, or --pooled, give a valid permutation test.",
        "With --json the keys are `distance` and `nominal_p_value`, and for a test those of `tda test`.",
    ],
    examples: &[
        "tda lattice ring.bars circles.bars --report lattice.html",
        "tda lattice rings circles",
    ],
    own: &[&DEGREE, &REPORT, &JSON, &GROUP, &POOLED, &STATISTIC, &PAIRED, &DRAWS, &CONFIDENCE],
    shared: &[&STRUCTURES, &COMPLEXES, &READING, &POINTS, &KINDS, &FUNCTIONS, &RUNNING],
    run: lattice::run,
};
