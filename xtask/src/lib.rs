//! What both of xtask's binaries need: running other programs from the top of the repository.

use std::ffi::OsStr;
use std::path::Path;
use std::process::{Command, ExitCode, Stdio};

/// A task's outcome. Any failure is only ever printed.
pub type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error + Send + Sync>>;

/// The top of the repository.
pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask is inside the repository")
}

/// A command that runs at the top of the repository.
pub fn command<S: AsRef<OsStr>>(
    program: impl AsRef<OsStr>,
    args: impl IntoIterator<Item = S>,
) -> Command {
    let mut command = Command::new(program);
    command.args(args).current_dir(root());
    command
}

/// Cargo with arguments separated by spaces.
pub fn cargo(args: &str) -> Command {
    command(env!("CARGO"), args.split(' '))
}

/// Runs a command, which must succeed.
pub fn run(command: &mut Command) -> Result {
    output(command.stdout(Stdio::inherit())).map(drop)
}

/// The standard output of a command, which must succeed.
pub fn output(command: &mut Command) -> Result<String> {
    let output = command
        .stderr(Stdio::inherit())
        .output()
        .map_err(|error| format!("{command:?}: {error}"))?;
    if !output.status.success() {
        return Err(format!("{command:?}: {}", output.status).into());
    }
    Ok(String::from_utf8(output.stdout)?)
}

/// Prints a failure, and gives the exit code.
pub fn finish(outcome: Result) -> ExitCode {
    outcome
        .inspect_err(|error| eprintln!("xtask: {error}"))
        .map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}
