//! `tda subsample`.

use tda_kit::io::{Prefer, Shard};

use crate::failure::Result;
use crate::flags::*;
use crate::input::{Draw, Source};
use crate::plan::Scale;
use crate::system::terminal::note;
use crate::table::Table;
use crate::table::bars::emit_subsamples;
use crate::words::counted;

pub(crate) fn run(args: &Args) -> Result<()> {
    let draw = Draw::new(args, Source::read_one(args, Prefer::Space)?, Scale::of(args, [])?)?;
    let (shard, wants_indices) = (args.get(&SHARD)?.unwrap_or(Shard::WHOLE), args.has(&INDICES));
    args.accept(&JSON);
    args.refuse_unused(format_args!(
        "subsamples of the {} complex of this input",
        draw.options.complex
    ))?;

    let plan = draw.plan()?;
    if draw.options.size.and(draw.options.count).is_none() {
        note(format!(
            "drawing {} of {}",
            counted(plan.count, "subsample"),
            counted(plan.sampling.size(), "point")
        ));
    }
    if wants_indices {
        let rows = shard.range(plan.count).flat_map(|sample| {
            let rows = plan.sampling.indices(sample).into_iter().map(|point| draw.space.row(point));
            rows.map(move |row| vec![sample.into(), row.into()])
        });
        return Table::new("indices", "indices", draw.settings(&plan), ["sample", "row"])
            .emit(args, rows);
    }
    let mut file = draw.file(&plan, shard)?;
    file.settings = file.settings.with("data", format_args!("{:016x}", draw.space.fingerprint()));
    emit_subsamples(args, &file)
}
