//! The flags of the commands that make data, barcodes, summaries and pictures.

use super::*;

pub(crate) const POINT_COUNT: Flag =
    Flag::new("count N", ONE_OR_MORE, "The number of points.").or("1000");
pub(crate) const EMBED: Flag = Flag::new(
    "embed D",
    ONE_OR_MORE,
    "Embed the shape in this many dimensions, before any noise is added.",
);
pub(crate) const GAUSSIAN: Flag = Flag::new(
    "gaussian SIGMA",
    Kind::NOT_NEGATIVE,
    "Add normal noise of this standard deviation to every coordinate.",
);
pub(crate) const OUTLIERS: Flag = Flag::new(
    "outliers FRACTION",
    FRACTION,
    "Replace this share of the points by uniform ones with coordinates from -2 to 2.",
);
pub(crate) const LINKAGE: Flag = Flag::new(
    "linkage FRACTION",
    FRACTION,
    "The chance that a point of the annulus lies on its diameter instead.",
);
pub(crate) const SHAPE_RADIUS: Flag = Flag::new(
    "radius R",
    Kind::POSITIVE,
    "The radius of the circle or sphere (1), or half the side of the box (2).",
);
pub(crate) const RADII: Flag = Flag::new(
    "radii SMALL,LARGE",
    List,
    "The two radii of the annulus (0.8,1.2) or torus (0.5,1).",
);
pub(crate) const SHAPE_DIM: Flag =
    Flag::new("dim D", ONE_OR_MORE, "The dimension of the sphere (2) or box (3).");

pub(crate) const APPROXIMATE: Flag = Flag::new(
    "approximate E",
    Kind::Number(|x| x > 0.0 && x <= 100.0, "a number above 0 and at most 100"),
    "Let each end of a Rips bar be up to 1 + E times the true one. Points of low intrinsic dimension then \
     need memory in proportion to their number. It gives bars alone, without cells, cycles or significance.",
);
pub(crate) const RATIO: Flag = Flag::new(
    "ratio R",
    Kind::NOT_NEGATIVE,
    "Show only the bars whose death is more than R times their birth.",
);
pub(crate) const TOP: Flag =
    Flag::new("top N", ONE_OR_MORE, "Show only the N longest bars of each degree.");
pub(crate) const CELLS: Flag = Flag::new(
    "cells",
    Switch,
    "Add the simplex, pixel or vertex at which each bar is born, and that at which it dies. Rows count from 0, without the header.",
);
pub(crate) const CYCLES: Flag = Flag::new(
    "cycles",
    Switch,
    "Add the cells, and a cycle for each bar: its rows (in order round a loop), its simplices and their coefficients.",
);
pub(crate) const COCYCLES: Flag = Flag::new(
    "cocycles",
    Switch,
    "Add the cells, and a cocycle for each bar: its simplices and its values on them. A cocycle can be large, so add --top.",
);
pub(crate) const CRITICAL: Flag = Flag::new(
    "critical",
    Switch,
    "List a function's critical points with their index, in place of its bars.",
);

pub(crate) const SUMMARY: Flag = Flag::new("summary NAME", Choice(Summary::names), "What each row holds. statistics is the bar count, entropy, total persistence, landscape norms, and the longest bars with their gaps.").or("landscape");
pub(crate) const LEVELS: Flag = Flag::new(
    "levels K",
    Whole(1, 100_000),
    "How many levels of the landscape, or how many of the longest bars.",
)
.or("3");
pub(crate) const RESOLUTION: Flag = Flag::new(
    "resolution N",
    Whole(2, 10_000_000),
    "The number of values along a curve (100), or of pixels along an image's side (20).",
);
pub(crate) const RANGE: Flag = Flag::new(
    "range FROM,TO",
    List,
    "The scales to cover. Give it to make the rows of separate runs comparable. Default: those of all the bars.",
);
pub(crate) const IMAGE_SIGMA: Flag = Flag::new(
    "sigma S",
    Kind::POSITIVE,
    "The standard deviation of the spot around each bar of an image. Default: a twentieth of the range.",
);
pub(crate) const EXPONENT: Flag = Flag::new(
    "exponent P",
    Kind::NOT_NEGATIVE,
    "In silhouettes, images and total persistence, a bar weighs its length to this power.",
)
.or("1");

pub(crate) const AVERAGE_METHOD: Flag = Flag::new(
    "method NAME",
    Choice(Average::names),
    "The Fréchet mean, the most central barcode, the means of clusters, or a barcode between two.",
)
.or("mean");
pub(crate) const CLUSTERS: Flag =
    Flag::new("clusters K", ONE_OR_MORE, "The number of clusters of k-means.").or("2");
pub(crate) const LABELS: Flag = Flag::new(
    "labels",
    Switch,
    "List the cluster of each barcode, in place of the clusters' means.",
);
pub(crate) const AT: Flag =
    Flag::new("at SHARE", FRACTION, "How far along the geodesic to go.").or("0.5");

pub(crate) const KIND: Flag = Flag::new(
    "kind NAME",
    Choice(Picture::names),
    "The picture. Default: cloud for points, density for subsamples, else diagram.",
);
pub(crate) const TITLE: Flag =
    Flag::new("title TEXT", Text(|_| true, "text"), "The title above the picture.");
pub(crate) const WIDTH: Flag =
    Flag::new("width PIXELS", Whole(240, 20_000), "The width of the picture.").or("640");
pub(crate) const HEIGHT: Flag =
    Flag::new("height PIXELS", Whole(160, 20_000), "The height of the picture.").or("420");
pub(crate) const BAND: Flag = Flag::new(
    "band C",
    Kind::NOT_NEGATIVE,
    "Shade a diagram's confidence band of half-width C, which holds the bars no longer than 2C.",
);
pub(crate) const DRAW_CYCLES: Flag =
    Flag::new("cycles", Switch, "Draw the cycles of the longest bars on the cloud.");
pub(crate) const COLOR_BY: Flag = Flag::new(
    "color-by COLUMN",
    Text(|_| true, "text"),
    "Colour the points by this column of numbers or labels. It is not used as a coordinate, unless --columns names it too.",
);
pub(crate) const LOOP: Flag =
    Flag::new("loop K", ONE_OR_MORE, "Which of the loops --kind angle shows.").or("1");
pub(crate) const CYCLE_COUNT: Flag =
    Flag::new("top N", ONE_OR_MORE, "How many cycles to draw.").or("3");
