//! The flags that say how a file becomes barcodes.

use tda_kit::Complex;
use tda_kit::io::{Format, Shard};
use tda_kit::mm::Metric;
use tda_kit::persist::Prime;

use super::*;

pub(crate) const FORMAT: Flag = Flag::new(
    "format F",
    Choice(|| Format::ALL.map(Format::name).into()),
    "The format of the input, if its extension and content should not decide.",
);
pub(crate) const COLUMNS: Flag = Flag::new(
    "columns LIST",
    List,
    "The columns of a table to use: names, numbers from 1, or ranges, as in x,y or 2-4.",
);
pub(crate) const READING: Section =
    Section { title: "Reading", flags: &[&FORMAT, &COLUMNS, &WHERE, &DROP_MISSING, &WEIGHTS] };

pub(crate) const CHAIN: Flag = Flag::new(
    "chain ID",
    List,
    "The chains to use. In a comparison, A,B gives each side its own, and A+B gives one side two. Default: all.",
);
pub(crate) const MODEL: Flag = Flag::new(
    "model N",
    Whole(0, MOST),
    "The model to use, by its number in the file. Default: the first, or all in a group.",
);
pub(crate) const HETATM: Flag = Flag::new(
    "hetatm",
    Switch,
    "Also use water, ions and HETATM records: ligands and modified residues.",
);
pub(crate) const ALPHA_CARBONS: Flag =
    Flag::new("alpha-carbons", Switch, "Use only the alpha carbon of each residue.");
pub(crate) const ALTLOC: Flag = Flag::new(
    "altloc LETTER",
    Text(|text| text.chars().count() == 1, "one character"),
    "The alternate location to use where an atom has it. Default: the first.",
);
pub(crate) const STRUCTURES: Section = Section {
    title: "Molecular structures",
    flags: &[&CHAIN, &MODEL, &HETATM, &ALPHA_CARBONS, &ALTLOC, &VAN_DER_WAALS],
};

pub(crate) const POINT_METRIC: Flag = Flag::new(
    "point-metric NAME",
    Choice(|| Metric::ALL.map(Metric::name).into()),
    "The distance between two points. haversine takes longitude and latitude in degrees, by name or in that order, and gives kilometres.",
)
.or("euclidean");
pub(crate) const DENSEST: Flag = Flag::new(
    "densest SHARE",
    Number(|x| x > 0.0 && x <= 1.0, "a number above 0 and at most 1"),
    "Keep only this share of the points, those where the data are densest. The default test applies it within each subsample.",
);
pub(crate) const DENSITY_NEIGHBOR: Flag = Flag::new(
    "density-neighbor K",
    ONE_OR_MORE,
    "--densest ranks points by the distance to their K-th nearest neighbour.",
)
.or("15");
pub(crate) const GEODESIC: Flag = Flag::new(
    "geodesic K",
    ONE_OR_MORE,
    "Measure distances along the graph that joins each point to its K nearest. The default test applies it within each subsample.",
);
pub(crate) const POINTS: Section = Section {
    title: "Points",
    flags: &[
        &POINT_METRIC,
        &DENSEST,
        &DENSITY_NEIGHBOR,
        &GEODESIC,
        &STANDARDIZE,
        &COMPONENTS,
        &DIFFUSION,
        &RESISTANCE,
        &AS_GIVEN,
    ],
};

/// The complex of an image, which is no [`Complex`] of a space.
pub(crate) const CUBICAL: &str = "cubical";
pub(crate) const COMPLEX: Flag = Flag::new(
    "complex NAME",
    Choice(|| Complex::ALL.map(Complex::name).into_iter().chain([CUBICAL]).collect()),
    "The filtration. cech and alpha need Euclidean points, dtm discounts outliers, and cubical reads a table as an image.",
)
.or("rips");
pub(crate) const THRESHOLD: Flag = Flag::new(
    "threshold T",
    Number(|x| x > f64::NEG_INFINITY, "a number, or inf"),
    "Stop the filtration at this value. Default: none.",
);
pub(crate) const SCALE: Flag = Flag::new("scale NAME", Choice(|| tda_kit::stats::Scale::ALL.map(tda_kit::stats::Scale::name).into()), "The unit of thresholds, references and results: edge length, or half of it. A file written by tda keeps its scale unless this is given.").or("diameter");
pub(crate) const MODULUS: Flag = Flag::new(
    "modulus P",
    Text(|text| text.parse().is_ok_and(|p| Prime::new(p).is_ok()), "a prime below 2^31"),
    "Take coefficients modulo this prime.",
)
.or("2");
pub(crate) const LANDMARKS: Flag = Flag::new(
    "landmarks N",
    ONE_OR_MORE,
    "Build the complex on this many of the points. Default: 100 for a witness complex, else all. In subsamples of a witness complex it is the same as --size.",
);
pub(crate) const LANDMARK_RULE: Flag = Flag::new(
    "landmark-rule NAME",
    Choice(Landmarks::names),
    "How the landmarks of one barcode are chosen: at random, or each as far as can be from those before it, from a random point (farthest) or from the first (greedy).",
)
.or("random");
pub(crate) const NU: Flag = Flag::new(
    "nu N",
    Whole(0, MOST),
    "In lazy-witness, each witness subtracts its distance to its N-th nearest landmark. Default: 1.",
);
pub(crate) const NEIGHBORS: Flag = Flag::new(
    "neighbors K",
    ONE_OR_MORE,
    "In dtm, how many nearest points measure a point's isolation. Default: 5.",
);
pub(crate) const COMPLEXES: Section = Section {
    title: "Complexes",
    flags: &[&COMPLEX, &THRESHOLD, &SCALE, &MODULUS, &LANDMARKS, &LANDMARK_RULE, &NU, &NEIGHBORS],
};

pub(crate) const VALUES: Flag =
    Flag::new("values FILE", Path, "A function on a mesh: one value for each vertex, in order.");
pub(crate) const SUPERLEVEL: Flag = Flag::new(
    "superlevel",
    Switch,
    "Sweep from high values to low, so that degree 0 finds peaks. Births are then above deaths.",
);
pub(crate) const PERIODIC: Flag = Flag::new(
    "periodic AXES",
    List,
    "The axes of an image that wrap round: all, or numbers from 0.",
);
pub(crate) const VALUES_ON: Flag = Flag::new(
    "values-on NAME",
    Choice(Carrier::names),
    "What an image's values belong to. Default: cells, as in GUDHI, but vertices for a DIPHA file.",
);
pub(crate) const MASK: Flag = Flag::new(
    "mask FILE",
    Path,
    "An image of the same shape. The cells where it is 0 are left out.",
);
pub(crate) const FUNCTIONS: Section = Section {
    title: "Images and meshes",
    flags: &[&VALUES, &SUPERLEVEL, &PERIODIC, &VALUES_ON, &MASK],
};

pub(crate) const DIM: Flag =
    Flag::new("dim K", DEGREES, "Compute all degrees of homology from 0 to K.").or("1");
pub(crate) const DEGREE: Flag = Flag::new("degree K", DEGREES, "The degree of homology: 0 for clusters, 1 for loops, 2 for voids. A file of subsamples keeps its own.").or("1");
pub(crate) const SIZE: Flag = Flag::new(
    "size N",
    ONE_OR_MORE,
    "The number of points in a subsample. Default: chosen from the number of points. The count of holes also tries a third and a ninth of it, and one large barcode.",
);
pub(crate) const COUNT: Flag = Flag::new(
    "count K",
    ONE_OR_MORE,
    "The number of subsamples. Default: chosen from the number of points and the size.",
);
pub(crate) const REPLACEMENT: Flag = Flag::new(
    "replacement",
    Switch,
    "Let a subsample hold a point more than once, as Blumberg et al. do.",
);
pub(crate) const SUBSAMPLES: Section =
    Section { title: "Subsamples", flags: &[&DEGREE, &SIZE, &COUNT, &REPLACEMENT] };

pub(crate) const SHARD: Flag = Flag::new(
    "shard I/N",
    Text(|text| text.parse::<Shard>().is_ok(), "I/N, with I from 0 to N-1"),
    "Compute only part I of N, counting from 0. `tda merge` joins the parts.",
);
pub(crate) const INDICES: Flag = Flag::new(
    "indices",
    Switch,
    "List each subsample's rows, counted from 0, in place of its bars.",
);
pub(crate) const GROUP: Flag = Flag::new(
    "group",
    Switch,
    "Start a group: the files that follow are its members, one for each subject. A folder is a group too, and so is a structure of several models.",
);
