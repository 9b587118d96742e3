//! Series as their sliding windows.

use tda_kit::io::{Data, Time};
use tda_kit::mm::{self, MetricSpace, Seed, Series, Window};

use super::Source;
use super::kinds::subsamples;
use crate::failure::{About, Failure, Result};
use crate::flags::*;
use crate::system::memory;
use crate::system::terminal::note;
use crate::words::counted;

/// A job that only subsamples the windows keeps as many numbers as the series has, or this many.
const LEAST_NUMBERS: usize = 1 << 22;

/// Whether the flags make a table a series. None counts as used yet.
pub(super) fn time(args: &Args) -> Result<Time> {
    let trial = args.clone();
    // A line has clusters, but no loops.
    let seeks_holes =
        subsamples(args) && trial.get::<String>(&DEGREE)?.is_none_or(|degree| degree != "0");
    Ok(match trial.get(&TIME)? {
        Some(column) => Time::Column(column),
        None if trial.has(&WINDOW) || trial.has(&LAG) => Time::Any,
        None if seeks_holes => Time::OfOneChannel,
        None => Time::Ignored,
    })
}

/// Replaces each series by its windows, which have one shape so that they can be compared.
pub(super) fn embed(args: &Args, sources: Vec<&mut Source>) -> Result<()> {
    let is_series =
        |source: &&mut Source| source.times.is_some() && matches!(source.data, Data::Points(_));
    let mut sources: Vec<_> = sources.into_iter().filter(is_series).collect();
    if sources.is_empty() {
        return Ok(());
    }
    args.accept(&TIME);
    let (lag, has_gaps) = (args.get(&LAG)?, !args.has(&IGNORE_GAPS));
    let window = match args.get::<String>(&WINDOW)?.and_then(|width| width.parse().ok()) {
        Some(width) => Window { width, lag: lag.unwrap_or(1) },
        None => {
            let period = |source: &&mut Source| Ok(series(source, has_gaps)?.period());
            let period =
                Window::usual_period(sources.iter().map(period).collect::<Result<Vec<_>>>()?);
            let window = Window::spanning(period, lag);
            let reason = match period {
                Some(period) => format!("they span its period of about {period} rows"),
                None => "they are short, since it has no clear period".into(),
            };
            note(format!(
                "the rows are read as a series, in sliding windows of {} rows at a lag of {}: {reason}; --window and --lag set others",
                window.width, window.lag
            ));
            window
        }
    };
    let (mut gaps, mut kept, mut all) = (0, 0, 0);
    for source in &mut sources {
        let series = series(source, has_gaps)?;
        let windows = series.windows(window).map_err(explained).about(&source.name)?;
        let chosen = match args.command.reading {
            Reading::Subsamples => windows.spread(LEAST_NUMBERS, &mut Seed(0).stream("windows", 0)),
            Reading::Whole | Reading::SubsamplesThenRows => (0..windows.len()).collect(),
        };
        let bytes = 8.0 * chosen.len() as f64 * windows.dim() as f64;
        memory::require(
            bytes,
            "holding the windows",
            "lower --window, and raise --lag to keep their span",
        )?;
        let cloud = windows.to_cloud(&chosen).about(&source.name)?;
        let rows: Vec<usize> = chosen.iter().map(|&window| windows.first_row(window)).collect();
        (gaps, kept, all) = (gaps + series.gaps(), kept + rows.len(), all + windows.len());
        source.overlap = window.span().saturating_mul(rows.len()).div_ceil(windows.len());
        source.labels.iter_mut().for_each(|(_, labels)| *labels = labels.select(&rows));
        source.rows = Some(
            rows.iter().map(|&row| source.rows.as_ref().map_or(row, |all| all[row])).collect(),
        );
        source.made =
            std::mem::take(&mut source.made).with("window", window.width).with("lag", window.lag);
        (source.data, source.times) = (Data::Points(cloud), None);
        source.columns = Vec::new();
    }
    if gaps > 0 {
        note(format!("no window crosses the {} in the series", counted(gaps, "gap")));
    }
    if kept < all {
        note(format!(
            "the subsamples come from {}, spread over all {all}",
            counted(kept, "window")
        ));
    }
    Ok(())
}

fn series(source: &Source, has_gaps: bool) -> Result<Series<'_>> {
    let Data::Points(values) = &source.data else {
        return Err(source.mismatch("a series is a table of numbers"));
    };
    let units = source.labels.iter().find(|(flag, _)| *flag == UNIT.name);
    let times = source.times.as_deref().filter(|_| has_gaps);
    Series::new(values, times, units.map(|(_, units)| units.codes()))
        .map_err(explained)
        .about(&source.name)
}

fn explained(error: mm::Error) -> Failure {
    let way_out = match error {
        mm::Error::WindowTooLong { gaps: 0, .. } => "lower --window or --lag",
        mm::Error::WindowTooLong { .. } => "lower --window or --lag, or use --ignore-gaps",
        mm::Error::TimeStandsStill => {
            "part them with --by, --unit or --where, or use --ignore-gaps"
        }
        _ => return error.into(),
    };
    Failure::run(format!("{error}; {way_out}"))
}
