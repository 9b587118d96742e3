//! The commands that make and handle data and barcodes.

use super::ANY;
use crate::commands::*;
use crate::flags::*;

pub(super) const BARCODE: Command = Command {
    name: "barcode",
    operands: "FILE...",
    arity: (1, ANY),
    operand: Kind::Path,
    reading: Reading::Whole,
    summary: "The barcode of points, distances, a network, an image or a function on a mesh.",
    about: &[
        "The output is CSV with the columns dim, birth and death, the longest bars of each degree first. \
         A bar that is alive at the threshold has death inf, and bars of no length are left out. A \
         barcode file from another tool is rewritten in this form.",
        "Several files, a folder, --by and --stack give one table of many barcodes, whose first columns \
         identify each bar's data set.",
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
        &APPROXIMATE,
        &RATIO,
        &TOP,
        &CELLS,
        &CYCLES,
        &COCYCLES,
        &CRITICAL,
        &SIGNIFICANCE,
        &CORRECTION,
        &CONFIDENCE,
        &DRAWS,
        &REPORT,
        &JSON,
    ],
    shared: &[
        &COMPLEXES,
        &FUNCTIONS,
        &READING,
        &POINTS,
        &KINDS,
        &BATCHES,
        &STRUCTURES,
        &UNITS,
        &RUNNING,
    ],
    run: barcode::run,
};

pub(super) const SAMPLE: Command = Command {
    name: "sample",
    operands: "SHAPE",
    arity: (1, 1),
    operand: Kind::Choice(ShapeName::names),
    reading: Reading::Whole,
    summary: "Random points from a known shape.",
    about: &[
        "The output is CSV with one point a row. metric-circle gives the distance matrix of evenly spaced points, one apart along a circle.",
    ],
    examples: &["tda sample torus --count 5000 --gaussian 0.02 --outliers 0.01 --output torus.csv"],
    own: &[
        &POINT_COUNT,
        &EMBED,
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
};

pub(super) const SUBSAMPLE: Command = Command {
    name: "subsample",
    operands: "FILE",
    arity: (1, 1),
    operand: Kind::Path,
    reading: Reading::Subsamples,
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
    shared: &[&SUBSAMPLES, &UNITS, &COMPLEXES, &READING, &POINTS, &KINDS, &STRUCTURES, &RUNNING],
    run: subsample::run,
};

pub(super) const MERGE: Command = Command {
    name: "merge",
    operands: "SHARD...",
    arity: (1, ANY),
    operand: Kind::Path,
    reading: Reading::Whole,
    summary: "Join the shards of `tda subsample` into what one run gives.",
    about: &[
        "The result is the same byte for byte, in whatever order the shards, or a folder of them, are given. Shards that are missing, repeated, cut off, or from different data or settings are refused.",
    ],
    examples: &["tda merge part-0.sub part-1.sub --output circles.sub"],
    own: &[&JSON],
    shared: &[&RUNNING],
    run: merge::run,
};

pub(super) const DISTANCE: Command = Command {
    name: "distance",
    operands: "A [B...]",
    arity: (1, ANY),
    operand: Kind::Path,
    reading: Reading::Whole,
    summary: "Distances between barcodes, or between distributions of barcodes.",
    about: &[
        "Two barcodes give one number. Infinite bars match only each other, so unequal numbers of them \
         give inf. A file of plain `birth death` lines has no degrees, and is taken whole.",
        "One file of subsamples, or more than two files, give the matrix of distances between all their \
         barcodes, as CSV with no header. A folder stands for its files, in order of name.",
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
    shared: &[&READING, &POINTS, &KINDS, &STRUCTURES, &BATCHES, &RUNNING],
    run: distance::run,
};

pub(super) const VECTORIZE: Command = Command {
    name: "vectorize",
    operands: "FILE...",
    arity: (1, ANY),
    operand: Kind::Path,
    reading: Reading::Whole,
    summary: "One row of numbers for each barcode or data set, for scikit-learn or R.",
    about: &[
        "Each FILE holds a barcode, subsamples or data, or is a folder of such files. Data take the flags of `tda barcode`. \
         The first two columns are the file and the number of the sample or data set in it, and any labels follow. \
         All rows share one grid, which the `#` lines give. A bar that is alive at a threshold is cut \
         there. One that never dies counts in Betti and Euler curves, bar counts and lengths, and is \
         left out of the rest.",
    ],
    examples: &[
        "tda vectorize ring.sub circles.sub --levels 2 --resolution 50 --output features.csv",
        "tda vectorize ring.bars circles.bars --summary statistics",
        "tda vectorize rings circles --degree 0-1 --summary betti --resolution 20",
    ],
    own: &[&SUMMARY, &DEGREE_LIST, &LEVELS, &RESOLUTION, &RANGE, &IMAGE_SIGMA, &EXPONENT, &JSON],
    shared: &[&COMPLEXES, &FUNCTIONS, &READING, &POINTS, &KINDS, &BATCHES, &STRUCTURES, &RUNNING],
    run: vectorize::run,
};

pub(super) const AVERAGE: Command = Command {
    name: "average",
    operands: "FILE...",
    arity: (1, ANY),
    operand: Kind::Path,
    reading: Reading::Whole,
    summary: "The mean, medoid or clusters of many barcodes.",
    about: &[
        "Each FILE holds a barcode or subsamples, or is a folder of such files. Means are local minima of the squared 2-Wasserstein \
         distance, so another seed may find another. k-means also gives a length that separates long bars \
         from short ones.",
    ],
    examples: &[
        "tda average ring.sub --method medoid",
        "tda average ring.sub circles.sub --method k-means --labels",
    ],
    own: &[&AVERAGE_METHOD, &DEGREE, &CLUSTERS, &LABELS, &AT, &SCALE, &JSON],
    shared: &[&METRICS, &READING, &BATCHES, &RUNNING],
    run: average::run,
};

pub(super) const PLOT: Command = Command {
    name: "plot",
    operands: "FILE...",
    arity: (1, ANY),
    operand: Kind::Path,
    reading: Reading::Whole,
    summary: "A picture of data, barcodes or subsamples, as SVG.",
    about: &[
        "diagram and barcode draw the bars of one file, in all degrees unless --degree is given. cloud \
         draws points, projected on a plane if need be. angle draws them on the plane of a loop that \
         `tda infer` counts, coloured by their angle round it. density shows where the bars of many barcodes \
         lie. landscape draws one barcode's landscapes, or the mean landscapes of many with their bands.",
        "histogram and distribution draw one series for each file: for subsamples, the length of each \
         one's longest bar or its distance to --reference, and for a barcode, the lengths of its bars. \
         path, weighted-path and steps draw lattice paths and their step functions.",
    ],
    examples: &[
        "tda plot ring.bars --output diagram.svg",
        "tda plot circles.csv --cycles --top 2 --output cycles.svg",
        "tda plot ring.csv --kind angle --output angle.svg",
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
        &COLOR_BY,
        &LOOP,
        &BAR,
        &LEVELS,
        &RESOLUTION,
        &RANGE,
        &CONFIDENCE,
        &DRAWS,
        &REFERENCE,
    ],
    shared: &[
        &COMPLEXES,
        &METRICS,
        &READING,
        &POINTS,
        &KINDS,
        &STRUCTURES,
        &FUNCTIONS,
        &BATCHES,
        &RUNNING,
    ],
    run: plot::run,
};
