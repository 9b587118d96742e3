//! Rows of the race.

use super::Race;

pub(super) fn rows(_race: &mut Race) -> xtask::Result {
    Ok(())
}
