//! Every check that runs no test.

use xtask::{Result, cargo, command, run};

use crate::layout;

pub(crate) fn check() -> Result {
    layout::check()?;
    run(&mut cargo("fmt --all --check"))?;
    run(&mut cargo("clippy --locked --workspace --all-targets --all-features -- -D warnings"))?;
    // A workspace build merges features, and so hides one that a crate forgot to ask for.
    for (layer, _) in layout::LAYERS {
        run(&mut cargo(&format!("check --package tda-{layer}")))?;
    }
    run(cargo("doc --no-deps").env("RUSTDOCFLAGS", "-D warnings"))?;
    if command("ruff", ["--version"]).output().is_err() {
        return Err(
            "the Rust checks passed; to check the Python too, run `pip install ruff`".into()
        );
    }
    run(&mut command("ruff", ["check"]))?;
    run(&mut command("ruff", ["format", "--check"]))
}
