//! `tda vectorize`.

use rayon::prelude::*;
use tda_kit::barcode::{self, Barcode, ImageOptions, Landscape, ScaleGrid};
use tda_kit::io::{Data, Json, Number, Prefer, Settings};

use crate::failure::{Failure, Result};
use crate::flags::*;
use crate::input::{Job, Source};
use crate::plan::{self, Scale};
use crate::system::memory;
use crate::table::Table;

/// Turns the barcodes of one row, in one degree or in all, into its numbers.
type Features = Box<dyn Fn(&[Barcode]) -> barcode::Result<Vec<f64>> + Sync>;

pub(crate) fn run(args: &Args) -> Result<()> {
    let name: String = args.value(&SUMMARY)?;
    let sources = Source::read_all(args, Prefer::Barcodes)?;
    let files: Vec<_> = sources.iter().map(|source| source.name.clone()).collect();
    let by_file = if name == "euler" {
        all_degrees(args, sources)?
    } else {
        let singly =
            |barcodes: Vec<Barcode>| barcodes.into_iter().map(|barcode| vec![barcode]).collect();
        Source::comparable_barcodes(args, sources)?.into_iter().map(singly).collect()
    };
    let all: Vec<&Barcode> = by_file.iter().flatten().flatten().collect();
    let (columns, features, settings) = summary(args, &name, &all)?;
    args.accept(&JSON);
    args.refuse_unused(format_args!("--summary {name}"))?;

    let count = by_file.iter().map(Vec::len).sum::<usize>();
    require_room(count * columns.len())?;
    let rows_of = |rows: &Vec<Vec<Barcode>>| rows.par_iter().map(|row| features(row)).collect();
    let numbers: Vec<Vec<_>> = by_file.par_iter().map(rows_of).collect::<barcode::Result<_>>()?;
    let rows = files.iter().zip(numbers).flat_map(|(file, rows)| {
        rows.into_iter().enumerate().map(move |(sample, numbers)| {
            [file.as_str().into(), sample.into()]
                .into_iter()
                .chain(numbers.into_iter().map(Json::from))
                .collect()
        })
    });
    let columns = ["file".to_string(), "sample".into()].into_iter().chain(columns);
    Table::new("vectors", "vectors", settings, columns).emit(args, rows)
}

fn require_room(numbers: usize) -> Result<()> {
    memory::require(32.0 * numbers as f64, "this table", "lower --resolution or --levels")
}

fn all_degrees(args: &Args, sources: Vec<Source>) -> Result<Vec<Vec<Vec<Barcode>>>> {
    let scale = Scale::of(args, &sources)?;
    let read = |source: Source| match &source.data {
        Data::Barcodes(file) if file.has_degrees => {
            Ok(vec![Job::new(args, source, 0, scale)?.run()?])
        }
        _ => {
            Err(source.mismatch("an Euler curve needs one data set's barcodes with their degrees"))
        }
    };
    sources.into_iter().map(read).collect()
}

/// The names of a summary's columns, the function that fills them, and its settings.
fn summary(args: &Args, name: &str, all: &[&Barcode]) -> Result<(Vec<String>, Features, Settings)> {
    let mut settings = Settings::default().with("summary", name);
    if let (Some(first), true) = (all.first(), name != "euler") {
        settings = settings.with("degree", first.degree());
    }
    let numbered = |prefix: &str, count: usize| {
        (0..count).map(|at| format!("{prefix}_{at}")).collect::<Vec<_>>()
    };
    if name == "image" {
        let (options, side) = image_options(args, all)?;
        let settings = describe(
            describe(settings, "birth_edges", &options.births),
            "length_edges",
            &options.lengths,
        );
        let settings = settings
            .with("sigma", Number(options.sigma))
            .with("exponent", Number(options.exponent));
        let columns = (0..side).flat_map(|row| numbered(&format!("image_{row}"), side)).collect();
        return Ok((
            columns,
            Box::new(move |row| barcode::persistence_image(&row[0], &options)),
            settings,
        ));
    }
    if name == "statistics" {
        let (levels, exponent) = (args.value(&LEVELS)?, args.value(&EXPONENT)?);
        let (columns, features) = statistics(levels, exponent);
        return Ok((columns, features, settings.with("exponent", Number(exponent))));
    }
    let grid = plan::grid(args, all)?;
    let (columns, settings) =
        (numbered(name, grid.points().len()), describe(settings, "grid", &grid));
    Ok(match name {
        "landscape" => {
            let (levels, width): (usize, _) = (args.value(&LEVELS)?, grid.points().len());
            require_room(levels * width)?;
            let columns = (1..=levels)
                .flat_map(|level| numbered(&format!("landscape_{level}"), width))
                .collect();
            (columns, Box::new(move |row| barcode::landscape(&row[0], &grid, levels)), settings)
        }
        "silhouette" => {
            let exponent = args.value(&EXPONENT)?;
            let features: Features =
                Box::new(move |row| barcode::silhouette(&row[0], &grid, exponent));
            (columns, features, settings.with("exponent", Number(exponent)))
        }
        "betti" => {
            let curve = move |row: &[Barcode]| barcode::betti_curve(&row[0], &grid);
            (
                columns,
                Box::new(move |row| Ok(curve(row).into_iter().map(|n| n as f64).collect())),
                settings,
            )
        }
        _ => {
            let curve = move |row: &[Barcode]| barcode::euler_curve(row, &grid);
            (
                columns,
                Box::new(move |row| Ok(curve(row).into_iter().map(|n| n as f64).collect())),
                settings,
            )
        }
    })
}

fn statistics(levels: usize, exponent: f64) -> (Vec<String>, Features) {
    let whole = ["bars", "entropy", "total_persistence", "landscape_norm_1", "landscape_norm_2"]
        .map(String::from);
    let ranked = |prefix: &'static str| (1..=levels).map(move |rank| format!("{prefix}_{rank}"));
    let features = move |row: &[Barcode]| {
        let (barcode, landscape) = (&row[0], Landscape::new(&row[0], levels));
        let mut numbers =
            vec![barcode.len() as f64, barcode.entropy(), barcode.total_persistence(exponent)?];
        numbers.extend([landscape.norm(1.0)?, landscape.norm(2.0)?]);
        numbers.extend((1..=levels).map(|rank| barcode.nth_longest(rank)));
        numbers.extend((1..=levels).map(|rank| barcode.gap(rank)));
        Ok(numbers)
    };
    (whole.into_iter().chain(ranked("length")).chain(ranked("gap")).collect(), Box::new(features))
}

fn image_options(args: &Args, all: &[&Barcode]) -> Result<(ImageOptions, usize)> {
    let side: usize = args.get(&RESOLUTION)?.unwrap_or(20);
    require_room(side * side)?;
    let mut options = ImageOptions::covering(all.iter().copied(), side, args.get(&IMAGE_SIGMA)?)?;
    options.exponent = args.value(&EXPONENT)?;
    if let Some((start, end)) = args.ends(&RANGE)? {
        options.births = ScaleGrid::new(start, end, side + 1).map_err(Failure::usage)?;
        options.lengths = ScaleGrid::new(0.0, end - start, side + 1).map_err(Failure::usage)?;
        // With a range given, no row may depend on the other barcodes.
        options.sigma = args.get(&IMAGE_SIGMA)?.unwrap_or((end - start) / 20.0);
    }
    Ok((options, side))
}

fn describe(settings: Settings, key: &str, grid: &ScaleGrid) -> Settings {
    let points = grid.points();
    (settings.with(&format!("{key}_from"), Number(points[0])))
        .with(&format!("{key}_to"), Number(points[points.len() - 1]))
}
