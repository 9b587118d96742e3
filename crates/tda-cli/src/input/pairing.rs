//! Whether the i-th members of groups are one subject, as far as their names show.

use std::collections::HashSet;

use crate::failure::{Failure, Result};
use crate::system::terminal::note;

/// Groups that name any subject alike must name all alike, in one order.
pub(crate) fn check_pairing(groups: &[Vec<String>]) -> Result<()> {
    let [first, rest @ ..] = groups else { return Ok(()) };
    let subjects = distinctive_parts(first);
    let known: HashSet<_> = subjects.iter().filter(|part| !part.is_empty()).collect();
    for group in rest {
        let others = distinctive_parts(group);
        let Some(at) = subjects.iter().zip(&others).position(|(a, b)| a != b) else { continue };
        let (a, b) = (&first[at], &group[at]);
        if others.iter().any(|part| known.contains(part)) {
            return Err(Failure::run(format!(
                "{a} would be paired with {b}, which by their names are different subjects; give \
                 each group the same subjects in the same order, or name the files of a pair alike"
            )));
        }
        note(format!(
            "the names do not show the pairs, so members are paired in order: {a} with {b}, and so on"
        ));
    }
    Ok(())
}

/// The words and numbers of each name, less those with which all the names start or end.
fn distinctive_parts(names: &[String]) -> Vec<Vec<&[u8]>> {
    let mut parts: Vec<Vec<&[u8]>> = names.iter().map(|name| words(name)).collect();
    // Once from each end.
    for _ in 0..2 {
        while let Some(&word) = parts.first().and_then(|first| first.last())
            && parts.iter().all(|part| part.last() == Some(&word))
        {
            parts.iter_mut().for_each(|part| part.truncate(part.len() - 1));
        }
        parts.iter_mut().for_each(|part| part.reverse());
    }
    parts
}

/// Runs of digits, of punctuation, and of all else. `07` is `7`.
fn words(name: &str) -> Vec<&[u8]> {
    let kind = |byte: &u8| (byte.is_ascii_digit(), byte.is_ascii_punctuation());
    let runs = name.as_bytes().chunk_by(|a, b| kind(a) == kind(b));
    runs.filter(|run| !run[0].is_ascii_punctuation())
        .map(|run| &run[run.iter().take_while(|&&byte| byte == b'0').count()..])
        .collect()
}
