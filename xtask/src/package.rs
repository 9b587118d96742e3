//! Checks the ways in which the project reaches its users, from outside the repository.

use std::fs;
use std::path::Path;
use std::process::Command;

use xtask::{Result, cargo, command, output, root, run};

use crate::layout::LAYERS;

const VERSION: &str = env!("CARGO_PKG_VERSION");

pub(crate) fn check() -> Result {
    let outside = std::env::temp_dir().join(format!("tda-kit-package-{}", std::process::id()));
    fs::create_dir(&outside)?;
    let outcome = check_from(&outside);
    fs::remove_dir_all(&outside)?;
    outcome
}

fn check_from(outside: &Path) -> Result {
    let target = root().join("target/outside");
    // Cargo's own verification keeps each crate's sources by name and version, and would build
    // against those of an earlier run. Every archive is built below instead, freshly unpacked.
    let mut package = cargo(
        "package --no-verify --allow-dirty --workspace --exclude xtask --exclude tda-benches --exclude tda-workspace",
    );
    run(package.env("CARGO_TARGET_DIR", &target))?;

    // The unpacked crates stand in for the registry, for everything below this folder.
    let mut patches = String::from("[patch.crates-io]\n");
    for (layer, _) in LAYERS {
        let archive = target.join(format!("package/tda-{layer}-{VERSION}.crate"));
        run(command("tar", ["-xzmf"]).arg(archive).current_dir(outside))?;
        patches += &format!("tda-{layer} = {{ path = \"tda-{layer}-{VERSION}\" }}\n");
    }
    fs::create_dir(outside.join(".cargo"))?;
    fs::write(outside.join(".cargo/config.toml"), patches)?;
    let cargo_in = |folder: &Path, args: &str| {
        let mut command = cargo(args);
        command.current_dir(folder).env("CARGO_TARGET_DIR", &target);
        command
    };

    for (layer, _) in &LAYERS[..LAYERS.len() - 1] {
        run(&mut cargo_in(outside, &format!("new --quiet --vcs none uses-{layer}")))?;
        let user = outside.join(format!("uses-{layer}"));
        let manifest = fs::read_to_string(user.join("Cargo.toml"))?;
        fs::write(user.join("Cargo.toml"), format!("{manifest}tda-{layer} = \"{VERSION}\"\n"))?;
        fs::write(user.join("src/main.rs"), format!("use tda_{layer} as _;\nfn main() {{}}\n"))?;
        run(&mut cargo_in(&user, "build"))?;
    }

    let from_crate = cargo_in(outside, &format!("install --path tda-cli-{VERSION}"));
    check_install(from_crate, &outside.join("from-crate"))?;
    // Cargo takes a git checkout never to change, and would link the layers of an earlier commit.
    let layers = LAYERS.map(|(layer, _)| format!("--package tda-{layer}")).join(" ");
    run(&mut cargo_in(root(), &format!("clean --release {layers}")))?;
    let mut from_git = cargo_in(&std::env::temp_dir(), "install --locked tda-cli --git");
    from_git.arg(format!("file://{}", root().display()));
    check_install(from_git, &outside.join("from-git"))
}

/// Installs the command under `prefix`, and runs the main job there.
fn check_install(mut install: Command, prefix: &Path) -> Result {
    run(install.arg("--root").arg(prefix))?;
    let tda =
        |args: &str| output(command(prefix.join("bin/tda"), args.split(' ')).current_dir(prefix));
    tda("sample two-circles --count 1000 --output points.csv")?;
    let answer = tda("infer points.csv --json")?.replace(char::is_whitespace, "");
    if answer.contains("\"holes\":2,") {
        Ok(())
    } else {
        Err(format!("the installed command did not find two holes in two circles: {answer}").into())
    }
}
