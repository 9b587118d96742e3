//! The tasks that measure the library. `cargo xtask` builds this optimised and runs it.

mod calibrate;
mod race;
mod reproduce;
mod verify;

use std::process::ExitCode;

fn main() -> ExitCode {
    let args: Vec<String> = std::env::args().skip(1).collect();
    xtask::finish(match args.split_first().map(|(task, args)| (task.as_str(), args)) {
        Some(("calibrate", args)) => calibrate::run(args),
        Some(("race", args)) => race::run(args),
        Some(("reproduce", args)) => reproduce::run(args),
        Some(("verify", args)) => verify::run(args),
        _ => Err("run `cargo xtask` for the list of tasks".into()),
    })
}
