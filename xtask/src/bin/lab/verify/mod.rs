//! `cargo xtask verify`.

pub(crate) fn run(_args: &[String]) -> xtask::Result {
    Err("this task has no cases yet".into())
}
