//! `tda test`.

mod groups;
mod pair;

use std::path::PathBuf;

use tda_kit::io::{Data, Number, Prefer, Settings};
use tda_kit::mm::Seed;
use tda_kit::{Method, TestOptions, TestSetting};

use crate::failure::{Failure, Result};
use crate::flags::*;
use crate::input::{Source, read_groups, read_reference};
use crate::plan::{self, Scale};
use crate::system::terminal::progress;

pub(crate) fn run(args: &Args) -> Result<()> {
    // One barcode cannot be tested, so only the members of groups may be either.
    let has_groups = args.has(&GROUP) || args.operands.iter().any(|path| path.is_dir());
    // Groups are as often of points as of bars.
    let groups = read_groups(args, if has_groups { Prefer::Either } else { Prefer::Space }, true)?;
    args.accept(&JSON);
    let is_pair = args.has(&BY) && matches!(&groups[..], [only] if only.members.len() == 2);
    if groups.len() < 2 && !is_pair {
        return Err(Failure::usage(
            "there is only one group; give two files, start each group with --group, or name a column that holds the groups with --group-by",
        ));
    }
    if !is_pair && groups.iter().any(|group| group.members.len() > 1) {
        return groups::run(args, groups);
    }
    let sources: Vec<_> = groups.into_iter().flat_map(|group| group.members).collect();
    if let Some(single) = sources.iter().find(|source| matches!(source.data, Data::Barcodes(_))) {
        return Err(single.mismatch(
            "one barcode cannot show how much barcodes vary; give the data, subsamples, or a --group of barcodes",
        ));
    }
    let sources = <[Source; 2]>::try_from(sources).map_err(|_| {
        Failure::usage(
            "tda test compares two data sets, or groups of them: files that each follow a --group, or the subjects of a table, named with --by",
        )
    })?;
    pair::run(args, sources)
}

/// Reads the flags that `method` uses, and no others.
fn options(
    args: &Args,
    method: Method,
    degree: usize,
    scale: Scale,
    seed: Seed,
) -> Result<(TestOptions, Settings)> {
    let mut options =
        TestOptions { method: Some(method), seed, progress: progress(), ..Default::default() };
    let mut settings =
        Settings::default().with("confidence", Number(plan::confidence(args)?.level()));
    if method.reads(TestSetting::Draws) {
        options.draws = args.get(&DRAWS)?;
        options.paired = method.relabels_groups() && args.has(&PAIRED);
        settings = settings.with("seed", seed.0).with("paired", options.paired);
    }
    if method.reads(TestSetting::LongBar) {
        let length = args.value(&LONG_BAR)?;
        options.long_bar = Some(length);
        settings = settings.with("long_bar", Number(length));
    }
    if method.reads(TestSetting::References) {
        let mut paths: Vec<PathBuf> = args.path(&REFERENCE).map(Into::into).into_iter().collect();
        if method == Method::Nearest {
            paths.extend(args.list(&ALTERNATIVES)?);
        }
        options.references =
            paths.iter().map(|path| read_reference(path, degree, scale)).collect::<Result<_>>()?;
    }
    let lacks_reference = method == Method::Jackknife && options.references.is_empty();
    if method.reads(TestSetting::Metric) && !lacks_reference {
        (options.metric, settings) = plan::metric(args, settings)?;
    }
    Ok((options, settings))
}
