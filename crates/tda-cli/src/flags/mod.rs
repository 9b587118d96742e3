//! The one table of flags, what a command is, and the parser that they drive.

mod args;
mod choices;
mod parse;
mod suggest;
mod table;
mod value;

pub(crate) use args::Args;
pub(crate) use choices::*;
pub(crate) use parse::{Request, parse};
pub(crate) use table::*;
pub(crate) use value::{Bytes, Kind};

use crate::failure::{Failure, Result};

/// A flag. Two flags may share a name if no command takes both.
pub(crate) struct Flag {
    pub(crate) name: &'static str,
    pub(crate) short: Option<char>,
    /// What stands for the value in the help.
    pub(crate) placeholder: &'static str,
    pub(crate) kind: Kind,
    /// The value used when the flag is absent, if there is a fixed one.
    pub(crate) default: Option<&'static str>,
    pub(crate) help: &'static str,
}

impl Flag {
    /// A flag whose `usage` is its name, then the placeholder of its value if it takes one.
    const fn new(usage: &'static str, kind: Kind, help: &'static str) -> Self {
        let mut end = 0;
        while end < usage.len() && usage.as_bytes()[end] != b' ' {
            end += 1;
        }
        let (name, placeholder) = usage.split_at(end);
        Self { name, short: None, placeholder: placeholder.trim_ascii(), kind, default: None, help }
    }

    /// The failure of a command line that lacks this flag.
    pub(crate) fn missing(&self) -> Failure {
        Failure::usage(format!(
            "--{} {} is needed. {}",
            self.name,
            self.placeholder,
            self.meaning()
        ))
    }

    /// What a flag does, with its choices and its default.
    pub(crate) fn meaning(&self) -> String {
        let mut text = self.help.to_string();
        if let Kind::Choice(names) = self.kind {
            text += &format!(" One of {}.", names().join(", "));
        }
        if let Some(default) = self.default {
            text += &format!(" Default: {default}.");
        }
        text
    }

    const fn or(self, default: &'static str) -> Self {
        Self { default: Some(default), ..self }
    }

    const fn short(self, letter: char) -> Self {
        Self { short: Some(letter), ..self }
    }
}

/// Flags that the help lists under one heading.
pub(crate) struct Section {
    pub(crate) title: &'static str,
    pub(crate) flags: &'static [&'static Flag],
}

/// How much of a data set a command looks at.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Reading {
    Whole,
    Subsamples,
    /// It judges by subsamples, and then answers for each row.
    SubsamplesThenRows,
}

/// A subcommand of `tda`.
pub(crate) struct Command {
    pub(crate) name: &'static str,
    /// The operands as the help shows them.
    pub(crate) operands: &'static str,
    /// The fewest and the most operands.
    pub(crate) arity: (usize, usize),
    /// The kind of each operand.
    pub(crate) operand: Kind,
    pub(crate) reading: Reading,
    pub(crate) summary: &'static str,
    /// Paragraphs.
    pub(crate) about: &'static [&'static str],
    /// Command lines. The tests run them all, in order, in one folder.
    pub(crate) examples: &'static [&'static str],
    /// The command's own flags.
    pub(crate) own: &'static [&'static Flag],
    /// The flags that it shares with other commands.
    pub(crate) shared: &'static [&'static Section],
    pub(crate) run: fn(&Args) -> Result<()>,
}

impl Command {
    pub(crate) fn flags(&self) -> impl Iterator<Item = &'static Flag> {
        self.own.iter().chain(self.shared.iter().flat_map(|section| section.flags)).copied()
    }
}
