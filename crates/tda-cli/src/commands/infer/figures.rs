//! The pictures in the report of `tda infer`.

use tda_kit::barcode::{Bar, ScaleGrid};
use tda_kit::io::svg::{self, Series};
use tda_kit::persist::{Cycle, Options};
use tda_kit::{InferOptions, Inference};

use crate::failure::Result;
use crate::input::Draw;
use crate::report::Figure;
use crate::report::pictures::{self, titled, with_axes};
use crate::words::percent;

/// More curves than this cannot be told apart.
const MOST_LEVELS: usize = 6;

pub(super) fn draw(
    inference: &Inference,
    options: &InferOptions,
    draw: Option<&Draw>,
    columns: &[String],
) -> Result<Vec<Figure>> {
    let Inference { subsamples, holes, .. } = inference;
    let bootstrap = &options.estimate.bootstrap;
    let level = percent(bootstrap.confidence.level());
    let mut figures = Vec::new();
    if let Some((draw, cloud)) = draw.and_then(|draw| Some((draw, draw.space.cloud()?))) {
        let cycles = cycles(inference, draw)?;
        let caption = match (cycles.is_empty(), cloud.dim() > 2) {
            (true, false) => "The points.",
            (true, true) => "The points, projected on a plane.",
            (false, false) => "The points, with a cycle round each hole of one subsample.",
            (false, true) => {
                "The points, projected on a plane, with a cycle round each hole of one subsample."
            }
        };
        figures.push(Figure::new(
            pictures::cloud(cloud, columns, &cycles, draw.scale.factor(), &titled("The data")),
            caption,
        ));
    }
    if !inference.bars.is_empty() {
        let row = |(at, bar): (usize, &tda_kit::stats::TypicalBar)| svg::IntervalRow {
            label: format!("bar {}", at + 1),
            estimate: bar.length.estimate,
            low: bar.length.low,
            high: bar.length.high,
        };
        let rows: Vec<_> = inference.bars.iter().enumerate().map(row).collect();
        figures.push(Figure::new(
            svg::intervals(
                &rows,
                &[("", 0.0)],
                &with_axes(&titled("The longest bars"), "length", ""),
            ),
            format!("The median length of each subsample's longest bars, with {level} intervals."),
        ));
    }
    figures.push(Figure::new(
        svg::density(subsamples.barcodes(), &titled("Bars of all subsamples")),
        "Noise hugs the diagonal. A hole is an island away from it.",
    ));
    let (grid, levels) =
        (ScaleGrid::covering(subsamples.barcodes(), 100)?, (holes.count + 1).min(MOST_LEVELS));
    let landscapes = pictures::mean_landscapes(subsamples, &grid, levels, bootstrap)?;
    figures.push(Figure::new(
        svg::curves(&landscapes, &with_axes(&titled("Mean landscapes"), "scale", "landscape")),
        format!("Level k is high at the scales where k holes are open at once. Each band holds its whole curve with {level} confidence."),
    ));
    if let (Some(reference), Some(distance)) = (&options.reference, &inference.distance) {
        let series = Series {
            label: String::new(),
            values: subsamples.distances_to(reference, options.metric),
        };
        figures.push(Figure::new(
            svg::histogram(
                &[series],
                &[("estimate", distance.estimate)],
                &with_axes(&titled("Distance to the reference"), "distance", ""),
            ),
            "The distance from each subsample's barcode to the reference.",
        ));
    }
    Ok(figures)
}

/// The cycles of the holes in the first subsample that agrees with the count.
fn cycles(inference: &Inference, draw: &Draw) -> Result<Vec<Cycle<Vec<usize>>>> {
    let Inference { subsamples, holes, .. } = inference;
    let (Some(support), Some(sampling), 1..=2) =
        (&holes.support, subsamples.sampling(), subsamples.degree())
    else {
        return Ok(Vec::new());
    };
    let mut above = subsamples
        .barcodes()
        .iter()
        .map(|barcode| support.cut.bars(barcode).collect::<Vec<Bar>>())
        .enumerate();
    let Some((sample, bars)) = above.find(|(_, bars)| bars.len() == holes.count + holes.bridges)
    else {
        return Ok(Vec::new());
    };
    let (factor, settings) = (draw.scale.factor(), &draw.options);
    let options = Options {
        modulus: settings.modulus,
        max_memory: settings.max_memory,
        ..Default::default()
    };
    let (points, threshold) = (sampling.indices(sample), subsamples.threshold() / factor);
    // Bars alive at the threshold lead the cycles, whatever their length once they are cut.
    let ranked = subsamples.barcodes()[sample].bars();
    let count = ranked
        .iter()
        .rposition(|bar| bars.contains(bar) || bar.death() >= subsamples.threshold())
        .map_or(0, |last| last + 1);
    let mut cycles = settings.complex.cycles(
        &*draw.space.points,
        Some(&points),
        threshold,
        settings.degree,
        count,
        &options,
    )?;
    let is_above = |bar: Bar| {
        bars.iter().any(|kept| {
            (kept.birth(), kept.death())
                == (bar.birth() * factor, bar.death().min(threshold) * factor)
        })
    };
    cycles.retain(|cycle| is_above(cycle.pair.bar));
    Ok(cycles)
}
