//! The flags of every run.

use super::*;
use crate::flags::Bytes;

pub(crate) const OUTPUT: Flag = Flag::new(
    "output FILE",
    Path,
    "Write the result to this file. An old file is replaced only once the new one is complete.",
)
.short('o');
pub(crate) const JSON: Flag = Flag::new("json", Switch, "Write the result as JSON.");
pub(crate) const REPORT: Flag = Flag::new(
    "report FILE.html",
    Path,
    "Also write one self-contained page with the verdict, pictures, tables and assumptions.",
);
pub(crate) const SEED: Flag =
    Flag::new("seed S", Whole(0, u64::MAX), "The seed of every random choice.").or("0");
pub(crate) const THREADS: Flag =
    Flag::new("threads N", Whole(1, 1024), "How many threads to use. Default: one for each core.");
pub(crate) const MAX_MEMORY: Flag = Flag::new(
    "max-memory SIZE",
    Text(|text| text.parse::<Bytes>().is_ok(), "an amount such as 500M or 4G"),
    "Stop rather than use more memory than this, such as 500M or 4G. Default: what the machine has free.",
);
pub(crate) const QUIET: Flag =
    Flag::new("quiet", Switch, "Show no notes and no progress.").short('q');

pub(crate) const RUNNING: Section =
    Section { title: "Running", flags: &[&OUTPUT, &SEED, &THREADS, &MAX_MEMORY, &QUIET] };
