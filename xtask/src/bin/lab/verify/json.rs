//! Just enough JSON to read a list of flat objects.

use std::collections::HashMap;

use xtask::Result;

/// Each object's members, with strings unescaped and other values as they are written.
pub(super) fn flat_objects(text: &str) -> Result<Vec<HashMap<String, String>>> {
    let (mut objects, mut words) = (Vec::new(), Vec::new());
    let mut chars = text.chars().peekable();
    while let Some(c) = chars.next() {
        match c {
            '"' => words.push(string(&mut chars)?),
            '}' => {
                let members = std::mem::take(&mut words);
                objects.push(
                    members
                        .as_chunks()
                        .0
                        .iter()
                        .map(|[key, value]| (key.clone(), value.clone()))
                        .collect(),
                );
            }
            '[' | ']' | '{' | ',' | ':' | ' ' | '\t' | '\r' | '\n' => {}
            _ => {
                let rest = std::iter::from_fn(|| {
                    chars.next_if(|c| c.is_alphanumeric() || "+-.".contains(*c))
                });
                words.push([c].into_iter().chain(rest).collect::<String>());
            }
        }
    }
    Ok(objects)
}

fn string(chars: &mut impl Iterator<Item = char>) -> Result<String> {
    let mut text = String::new();
    loop {
        text.push(match chars.next().ok_or("a string does not end")? {
            '"' => return Ok(text),
            '\\' => match chars.next() {
                Some('n') => '\n',
                Some(c @ ('"' | '\\' | '/')) => c,
                other => return Err(format!("unsupported escape {other:?}").into()),
            },
            c => c,
        });
    }
}
