//! The project's automation: `cargo xtask TASK`.

use std::process::ExitCode;

use xtask::{cargo, finish, run};

const USAGE: &str = "usage: cargo xtask TASK
  race [DATA_DIR] [FILTER]  time us beside the peers, and compare answers
  verify DATA_DIR           check us against other tools' published answers
  calibrate [FILTER]        simulate levels, coverage and power
  reproduce [DATA_DIR]      regenerate the figures of Blumberg et al.";

fn main() -> ExitCode {
    let args: Vec<String> = std::env::args().skip(1).collect();
    finish(match args.first().map(String::as_str) {
        Some("race" | "verify" | "calibrate" | "reproduce") => {
            run(cargo("run --release --package xtask --features lab --bin lab --")
                .args(&args)
                .current_dir("."))
        }
        _ => Err(USAGE.into()),
    })
}
