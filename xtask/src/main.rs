//! The project's automation: `cargo xtask TASK`.

mod layout;
mod lint;
mod package;
mod render;

use std::process::ExitCode;

use xtask::{cargo, finish, run};

const USAGE: &str = "usage: cargo xtask TASK
  ci                        lint, then the tests
  lint                      layout, rustfmt, clippy, rustdoc, each crate alone, and ruff
  package                   package the crates, install the command from them and from git
  render                    open a report in headless Chromium
  race [DATA_DIR] [FILTER]  time us beside the peers, and compare answers; first --rounds N repeats each
  verify DATA_DIR           check us against other tools' published answers
  calibrate [FILTER]        simulate levels, coverage and power
  reproduce [DATA_DIR]      regenerate the figures of Blumberg et al.";

fn main() -> ExitCode {
    let args: Vec<String> = std::env::args().skip(1).collect();
    finish(match args.first().map(String::as_str) {
        Some("ci") => lint::check().and_then(|()| run(&mut cargo("test"))),
        Some("lint") => lint::check(),
        Some("package") => package::check(),
        Some("render") => render::check(),
        Some("race" | "verify" | "calibrate" | "reproduce") => {
            let mut lab = cargo("run --release --package xtask --features lab --bin lab --");
            run(lab.args(&args).current_dir("."))
        }
        _ => Err(USAGE.into()),
    })
}
