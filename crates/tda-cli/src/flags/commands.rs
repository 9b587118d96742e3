//! Every command, with its help and the flags that it takes.

use super::table::*;
use super::{Command, Kind};
use crate::commands::*;
use crate::manual;

const ANY: usize = usize::MAX;

pub(crate) const COMMANDS: &[Command] = &[
    Command {
        name: "infer",
        operands: "FILE",
        arity: (1, 1),
        operand: Kind::Path,
        summary: "How many holes do the data have, and how sure is that?",
        about: &[
            "FILE holds points, distances, a structure, or the output of `tda subsample`. No flag is needed: \
             the command draws many random subsamples, counts the holes on which nearly all of them agree, \
             and says which settings it chose. Its intervals are for the source that the data came from, \
             whose points must be independent draws.",
            "With --json, `holes` is the count, and with --reference, `mhd` has the `estimate`, `low` and \
             `high` of the median distance to the reference. In degree 0 the count is one less than the \
             number of clusters.",
        ],
        examples: &[
            "tda infer ring.csv --report ring.html",
            "tda infer ring.csv --threshold 0.75 --reference one-hole.txt --json",
        ],
        own: &[
            &REPORT,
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
        shared: &[&SUBSAMPLES, &COMPLEXES, &METRICS, &READING, &POINTS, &STRUCTURES, &RUNNING],
        run: infer::run,
    },
    Command {
        name: "test",
        operands: "A B",
        arity: (2, ANY),
        operand: Kind::Path,
        summary: "Do two data sets, or several groups, have the same topology?",
        about: &[
            "A and B hold data or the output of `tda subsample`. No flag is needed. The default, jackknife, \
             is valid for the sources that the data came from, does not change when a data set is moved or \
             rotated, and says which features of the barcodes differ.",
            "pooled permutes the points of two clouds in the same coordinates, and blocks permutes subsamples \
             that share no point. Both are exact. ks, mann-whitney, chi-square, nearest and long-bars are the \
             tests of Blumberg et al., and concern these two data sets only.",
            "Groups have one file of data or barcodes for each subject. energy and robinson-turner compare two \
             or more groups. independence asks whether the i-th barcodes of two groups are related.",
            "With --json the keys are `p_value`, `statistic`, `method` and `null`.",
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
            &DRAWS,
            &REFERENCE,
            &ALTERNATIVES,
            &LONG_BAR,
        ],
        shared: &[
            &SUBSAMPLES,
            &COMPLEXES,
            &METRICS,
            &READING,
            &POINTS,
            &STRUCTURES,
            &FUNCTIONS,
            &RUNNING,
        ],
        run: test::run,
    },
    Command {
        name: "barcode",
        operands: "FILE",
        arity: (1, 1),
        operand: Kind::Path,
        summary: "The barcode of points, distances, an image or a function on a mesh.",
        about: &[
            "The output is CSV with the columns dim, birth and death, the longest bars of each degree first. \
             A bar that is alive at the threshold has death inf, and bars of no length are left out. A \
             barcode file from another tool is rewritten in this form.",
        ],
        examples: &[
            "tda barcode ring.csv --dim 1 --threshold 2 --output ring.bars",
            "tda barcode circles.csv --complex cech --output circles.bars",
            "tda barcode circles.csv --cycles --top 2",
            "tda barcode image.csv --complex cubical --superlevel --cells",
            "tda barcode mesh.off --values heights.txt",
        ],
        own: &[
            &DIM,
            &RATIO,
            &TOP,
            &CELLS,
            &CYCLES,
            &CRITICAL,
            &SIGNIFICANCE,
            &CORRECTION,
            &CONFIDENCE,
            &DRAWS,
            &REPORT,
            &JSON,
        ],
        shared: &[&COMPLEXES, &FUNCTIONS, &READING, &POINTS, &STRUCTURES, &RUNNING],
        run: barcode::run,
    },
    Command {
        name: "sample",
        operands: "SHAPE",
        arity: (1, 1),
        operand: Kind::Choice(|| {
            vec!["circle", "annulus", "two-circles", "sphere", "torus", "box", "metric-circle"]
        }),
        summary: "Random points from a known shape.",
        about: &[
            "The output is CSV with one point a row. metric-circle gives the distance matrix of evenly spaced points, one apart along a circle.",
        ],
        examples: &[
            "tda sample torus --count 5000 --gaussian 0.02 --outliers 0.01 --output torus.csv",
        ],
        own: &[
            &POINT_COUNT,
            &GAUSSIAN,
            &OUTLIERS,
            &SHAPE_RADIUS,
            &RADII,
            &LINKAGE,
            &SHAPE_DIM,
            &JSON,
        ],
        shared: &[&RUNNING],
        run: sample::run,
    },
    Command {
        name: "subsample",
        operands: "FILE",
        arity: (1, 1),
        operand: Kind::Path,
        summary: "The barcodes of many random subsamples.",
        about: &[
            "The output is CSV with the columns sample, dim, birth and death, with samples counted from 0. \
             Deaths are cut at the threshold, and degree 0 is reduced: it lacks the bar that never dies. The \
             `#` lines hold all that is needed to draw each sample again. In a witness complex the subsample \
             is the set of landmarks.",
            "The default size and count are those of `tda infer`. `tda test` chooses smaller subsamples, and \
             needs the same size on both sides.",
        ],
        examples: &[
            "tda subsample ring.csv --size 75 --count 200 --output ring.sub",
            "tda subsample circles.csv --size 75 --count 200 --shard 0/2 --output part-0.sub",
            "tda subsample circles.csv --size 75 --count 200 --shard 1/2 --output part-1.sub",
        ],
        own: &[&SHARD, &INDICES, &JSON],
        shared: &[&SUBSAMPLES, &COMPLEXES, &READING, &POINTS, &STRUCTURES, &RUNNING],
        run: subsample::run,
    },
    Command {
        name: "merge",
        operands: "SHARD...",
        arity: (1, ANY),
        operand: Kind::Path,
        summary: "Join the shards of `tda subsample` into what one run gives.",
        about: &[
            "The result is the same byte for byte, in whatever order the shards are given. Shards that are missing, repeated, cut off, or from different data or settings are refused.",
        ],
        examples: &["tda merge part-0.sub part-1.sub --output circles.sub"],
        own: &[&JSON],
        shared: &[&RUNNING],
        run: merge::run,
    },
    Command {
        name: "distance",
        operands: "A [B...]",
        arity: (1, ANY),
        operand: Kind::Path,
        summary: "Distances between barcodes, or between distributions of barcodes.",
        about: &[
            "Two barcodes give one number. Infinite bars match only each other, so unequal numbers of them \
             give inf. A file of plain `birth death` lines has no degrees, and is taken whole.",
            "One file of subsamples, or more than two files, give the matrix of distances between all their \
             barcodes, as CSV with no header.",
            "Two files of which at least one holds subsamples give the distance --between their distributions. \
             The Prohorov distance from subsamples to a reference is the homological distance HD. For means, \
             medoids and clusters see `tda average`.",
        ],
        examples: &[
            "tda distance ring.bars circles.bars",
            "tda distance ring.bars circles.bars --metric wasserstein --order 2 --matching",
            "tda distance ring.sub --output matrix.csv",
            "tda distance ring.sub circles.sub --between energy",
        ],
        own: &[
            &ANY_METRIC,
            &ORDER,
            &GROUND,
            &TOLERANCE,
            &DIRECTIONS,
            &DEGREE,
            &MATCHING,
            &BETWEEN,
            &BETWEEN_ORDER,
            &SCALE,
            &JSON,
        ],
        shared: &[&READING, &POINTS, &STRUCTURES, &RUNNING],
        run: distance::run,
    },
    Command {
        name: "vectorize",
        operands: "FILE...",
        arity: (1, ANY),
        operand: Kind::Path,
        summary: "One row of numbers for each barcode, for scikit-learn or R.",
        about: &[
            "Each FILE holds a barcode or subsamples. The first two columns are the file and the sample, and \
             all rows share one grid, which the `#` lines give. A bar that is alive at a threshold is cut \
             there. One that never dies counts in Betti and Euler curves, bar counts and lengths, and is \
             left out of the rest.",
        ],
        examples: &[
            "tda vectorize ring.sub circles.sub --levels 2 --resolution 50 --output features.csv",
            "tda vectorize ring.bars circles.bars --summary statistics",
        ],
        own: &[
            &SUMMARY,
            &DEGREE,
            &LEVELS,
            &RESOLUTION,
            &RANGE,
            &IMAGE_SIGMA,
            &EXPONENT,
            &SCALE,
            &JSON,
        ],
        shared: &[&READING, &RUNNING],
        run: vectorize::run,
    },
    Command {
        name: "average",
        operands: "FILE...",
        arity: (1, ANY),
        operand: Kind::Path,
        summary: "The mean, medoid or clusters of many barcodes.",
        about: &[
            "Each FILE holds a barcode or subsamples. Means are local minima of the squared 2-Wasserstein \
             distance, so another seed may find another. k-means also gives a length that parts long bars \
             from short ones.",
        ],
        examples: &[
            "tda average ring.sub --method medoid",
            "tda average ring.sub circles.sub --method k-means --labels",
        ],
        own: &[&AVERAGE, &DEGREE, &CLUSTERS, &LABELS, &AT, &SCALE, &JSON],
        shared: &[&METRICS, &READING, &RUNNING],
        run: average::run,
    },
    Command {
        name: "regress",
        operands: "FILE --domain D --lipschitz L",
        arity: (1, 1),
        operand: Kind::Path,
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
    },
    Command {
        name: "density",
        operands: "FILE",
        arity: (1, 1),
        operand: Kind::Path,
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
        shared: &[&READING, &STRUCTURES, &RUNNING],
        run: density::run,
    },
    Command {
        name: "study",
        operands: "GROUP GROUP... --mesh FILE",
        arity: (2, ANY),
        operand: Kind::Path,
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
    },
    Command {
        name: "lattice",
        operands: "A B",
        arity: (2, ANY),
        operand: Kind::Path,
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
        shared: &[&STRUCTURES, &COMPLEXES, &READING, &POINTS, &FUNCTIONS, &RUNNING],
        run: lattice::run,
    },
    Command {
        name: "plot",
        operands: "FILE...",
        arity: (1, ANY),
        operand: Kind::Path,
        summary: "A picture of data, barcodes or subsamples, as SVG.",
        about: &[
            "diagram and barcode draw the bars of one file, in all degrees unless --degree is given. cloud \
             draws points, projected on a plane if need be. density shows where the bars of many barcodes \
             lie. landscape draws one barcode's landscapes, or the mean landscapes of many with their bands.",
            "histogram and distribution draw one series for each file: for subsamples, the length of each \
             one's longest bar or its distance to --reference, and for a barcode, the lengths of its bars. \
             path, weighted-path and steps draw lattice paths and their step functions.",
        ],
        examples: &[
            "tda plot ring.bars --output diagram.svg",
            "tda plot circles.csv --cycles --top 2 --output cycles.svg",
            "tda plot ring.sub circles.sub --kind landscape --levels 1 --output landscapes.svg",
        ],
        own: &[
            &KIND,
            &TITLE,
            &WIDTH,
            &HEIGHT,
            &DEGREE,
            &DIM,
            &BAND,
            &DRAW_CYCLES,
            &CYCLE_COUNT,
            &LEVELS,
            &RESOLUTION,
            &RANGE,
            &CONFIDENCE,
            &DRAWS,
            &REFERENCE,
        ],
        shared: &[&COMPLEXES, &METRICS, &READING, &POINTS, &STRUCTURES, &FUNCTIONS, &RUNNING],
        run: plot::run,
    },
    Command {
        name: "completions",
        operands: "SHELL",
        arity: (1, 1),
        operand: Kind::Choice(|| vec!["bash", "zsh", "fish"]),
        summary: "A completion script for a shell.",
        about: &[
            "Source the bash script, put the zsh script on fpath as _tda, or save the fish script as ~/.config/fish/completions/tda.fish.",
        ],
        examples: &["tda completions bash --output tda.bash"],
        own: &[&OUTPUT],
        shared: &[],
        run: manual::completions,
    },
    Command {
        name: "manual",
        operands: "FORM",
        arity: (1, 1),
        operand: Kind::Choice(|| vec!["man", "markdown"]),
        summary: "This reference, as a man page or in Markdown.",
        about: &["Read the man page with `man ./tda.1`."],
        examples: &["tda manual man --output tda.1"],
        own: &[&OUTPUT],
        shared: &[],
        run: manual::manual,
    },
];
