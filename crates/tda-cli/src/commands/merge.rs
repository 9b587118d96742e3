//! `tda merge`.

use tda_kit::io::{Data, Prefer, SubsampleFile};

use crate::failure::Result;
use crate::flags::Args;
use crate::input::Source;
use crate::table::bars::emit_subsamples;

pub(crate) fn run(args: &Args) -> Result<()> {
    let shards =
        Source::read_all(args, Prefer::Space)?.into_iter().map(|source| match source.data {
            Data::Subsamples(shard) => Ok(shard),
            _ => Err(source
                .mismatch("only the shards that `tda subsample --shard` writes can be merged")),
        });
    emit_subsamples(args, &SubsampleFile::merge(shards.collect::<Result<_>>()?)?)
}
