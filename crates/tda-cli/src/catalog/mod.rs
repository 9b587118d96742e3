//! Every command, with its help and the flags that it takes.

mod questions;
mod tools;

use self::questions::*;
use self::tools::*;
use crate::flags::{Command, Kind, ManualForm, OUTPUT, Reading, Shell};
use crate::manual;

const ANY: usize = usize::MAX;

/// In the order of the help. Later examples use the files that earlier ones write.
pub(crate) static COMMANDS: &[Command] = &[
    INFER,
    ANGLE,
    TEST,
    BARCODE,
    SAMPLE,
    SUBSAMPLE,
    MERGE,
    DISTANCE,
    VECTORIZE,
    AVERAGE,
    REGRESS,
    DENSITY,
    STUDY,
    LATTICE,
    PLOT,
    COMPLETIONS,
    MANUAL,
];

const COMPLETIONS: Command = Command {
    name: "completions",
    operands: "SHELL",
    arity: (1, 1),
    operand: Kind::Choice(Shell::names),
    reading: Reading::Whole,
    summary: "A completion script for a shell.",
    about: &[
        "Source the bash script, put the zsh script on fpath as _tda, or save the fish script as ~/.config/fish/completions/tda.fish.",
    ],
    examples: &["tda completions bash --output tda.bash"],
    own: &[&OUTPUT],
    shared: &[],
    run: |args| manual::completions(args, COMMANDS),
};

const MANUAL: Command = Command {
    name: "manual",
    operands: "FORM",
    arity: (1, 1),
    operand: Kind::Choice(ManualForm::names),
    reading: Reading::Whole,
    summary: "This reference, as a man page or in Markdown.",
    about: &["Read the man page with `man ./tda.1`."],
    examples: &["tda manual man --output tda.1"],
    own: &[&OUTPUT],
    shared: &[],
    run: |args| manual::manual(args, COMMANDS),
};

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_table_is_consistent() {
        for command in COMMANDS {
            assert!(!command.examples.is_empty(), "{}", command.name);
            for flag in command.flags() {
                let name = format!("{} --{}", command.name, flag.name);
                assert_eq!(command.flags().filter(|f| f.name == flag.name).count(), 1, "{name}");
                assert_eq!(
                    matches!(flag.kind, Kind::Switch),
                    flag.placeholder.is_empty(),
                    "{name}"
                );
                assert!(flag.default.is_none_or(|text| flag.kind.check(text).is_ok()), "{name}");
            }
        }
    }
}
