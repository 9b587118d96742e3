//! Suggestions for a mistyped name.

/// "; did you mean X?" for the name nearest to `typed`, or nothing if none is near.
pub(super) fn did_you_mean<'a>(
    typed: &str,
    names: impl Iterator<Item = &'a str>,
    prefix: &str,
) -> String {
    let typed = typed.to_lowercase();
    let is_part = |name: &str| {
        typed.len().min(name.len()) >= 3 && (name.contains(&typed) || typed.contains(name))
    };
    names
        .map(|name| (edit_distance(typed.as_bytes(), name.as_bytes()), name))
        .filter(|&(edits, name)| edits <= name.len().div_ceil(3) || is_part(name))
        .min_by_key(|&(edits, _)| edits)
        .map_or_else(String::new, |(_, name)| format!("; did you mean {prefix}{name}?"))
}

fn edit_distance(a: &[u8], b: &[u8]) -> usize {
    let mut row: Vec<usize> = (0..=b.len()).collect();
    for (i, x) in a.iter().enumerate() {
        let mut diagonal = std::mem::replace(&mut row[0], i + 1);
        for (j, y) in b.iter().enumerate() {
            let best = (diagonal + usize::from(x != y)).min(row[j] + 1).min(row[j + 1] + 1);
            diagonal = std::mem::replace(&mut row[j + 1], best);
        }
    }
    row[b.len()]
}
