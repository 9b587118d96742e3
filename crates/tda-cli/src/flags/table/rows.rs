//! The flags that say which rows belong together, and in which view they are seen.

use super::*;

pub(crate) const BLOCK: Flag = Flag::new(
    "block L",
    ONE_OR_MORE,
    "Each L rows in a run, such as a stretch of a recording, make one independent draw.",
);
pub(crate) const INDEPENDENT: Flag = Flag::new(
    "independent",
    Switch,
    "Every row is an independent draw. Without one of these three flags, identical rows and runs of alike rows are found.",
);
pub(crate) const UNITS: Section =
    Section { title: "Independent draws", flags: &[&UNIT, &BLOCK, &INDEPENDENT] };

pub(crate) const STANDARDIZE: Flag =
    Flag::new("standardize", Switch, "Give each column mean 0 and standard deviation 1.");
pub(crate) const COMPONENTS: Flag = Flag::new(
    "components K",
    Text(
        |text| text == "auto" || text.parse().is_ok_and(|count: u32| count > 0),
        "a whole number from 1, or auto",
    ),
    "Keep the first K principal components, or with auto those above the noise.",
);
pub(crate) const DIFFUSION: Flag = Flag::new(
    "diffusion K",
    ONE_OR_MORE,
    "Use the diffusion distance on the graph that joins each point to its K nearest. 15 is usual.",
);
pub(crate) const RESISTANCE: Flag =
    Flag::new("resistance K", ONE_OR_MORE, "Use the effective resistance on that graph.");
pub(crate) const AS_GIVEN: Flag = Flag::new(
    "as-given",
    Switch,
    "Keep to the columns as they are. Without this or --standardize, --components, --diffusion or --resistance, the count of holes tries other views too.",
);

pub(crate) const VIEWS: Section = Section { title: "Views", flags: &[&STANDARDIZE, &COMPONENTS] };

pub(crate) const INFER_DEGREES: Flag = Flag::new(
    "degree LIST",
    List,
    "The degree of homology: 0 for clusters, 1 for loops, 2 for voids, or several, as in 0-2. A file of subsamples keeps its own.",
)
.or("1");
pub(crate) const INFERENCE: Section =
    Section { title: "Subsamples", flags: &[&INFER_DEGREES, &SIZE, &COUNT, &REPLACEMENT] };
