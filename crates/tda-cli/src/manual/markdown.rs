//! The command reference, in Markdown.

use std::collections::hash_map::{Entry, HashMap};

use super::{CONVENTIONS, paragraphs, shared_sections, synopsis, usage};
use crate::flags::{Command, Flag};

pub(super) fn page(commands: &[Command]) -> String {
    let mut page = format!(
        "# Commands\n\n`tda manual markdown` writes this page, and `tda COMMAND --help` prints a command's part of it.\n\n{}\n\n",
        CONVENTIONS.join("\n\n")
    );
    let title = |command: &Command| format!("tda {}", command.name);
    page.extend(commands.iter().map(|c| format!("- {}: {}\n", link(&title(c)), c.summary)));

    // Each flag is described once: in a shared section if it has one, or else under its first command.
    let mut homes = HashMap::new();
    let mut shared = String::from("\n## Shared flags\n");
    for (section, _) in shared_sections(commands).into_iter().rev() {
        let flags = describe(section.flags, section.title, &mut homes);
        shared += &format!("\n### {}\n{flags}", section.title);
    }
    for command in commands {
        page += &format!("\n## {}\n\n`{}`\n", title(command), synopsis(command));
        page.extend(paragraphs(command).iter().map(|text| format!("\n{}\n", prose(text))));
        page += &format!("\n```sh\n{}\n```\n", command.examples.join("\n"));
        page += &describe(command.own, &title(command), &mut homes);
        let links = Vec::from_iter(command.shared.iter().map(|section| link(section.title)));
        if !links.is_empty() {
            page += &format!("\nShared flags: {}.\n", links.join(", "));
        }
    }
    page + &shared
}

/// Lists the flags that are new under this `heading`, and links the others to the heading that has them.
fn describe(flags: &[&Flag], heading: &str, homes: &mut HashMap<String, String>) -> String {
    let (mut list, mut others) = (String::new(), Vec::new());
    for flag in flags {
        match homes.entry(format!("- `{}`: {}\n", usage(flag), prose(&flag.meaning()))) {
            Entry::Occupied(home) => {
                others.push(format!("[`--{}`](#{})", flag.name, anchor(home.get())));
            }
            Entry::Vacant(new) => {
                list += new.key();
                new.insert(heading.into());
            }
        }
    }
    if !others.is_empty() {
        list += &format!("- Also {}.\n", others.join(", "));
    }
    if list.is_empty() { list } else { format!("\n{list}") }
}

fn anchor(heading: &str) -> String {
    heading.to_lowercase().replace(' ', "-").replace(',', "")
}

fn link(heading: &str) -> String {
    format!("[{heading}](#{})", anchor(heading))
}

/// Sets the flags that a text mentions as code.
fn prose(text: &str) -> String {
    let word = |word: &str| {
        let name = word.trim_start_matches('(').trim_end_matches(['.', ',', ';', ':', ')']);
        if name.starts_with("--") { word.replace(name, &format!("`{name}`")) } else { word.into() }
    };
    text.split(' ').map(word).collect::<Vec<_>>().join(" ")
}
