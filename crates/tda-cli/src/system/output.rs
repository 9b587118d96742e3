//! Where results go. A file is replaced only once its successor is complete.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use super::terminal;
use crate::failure::{About, Failure, Result};
use crate::flags::{ALTERNATIVES, Args, OUTPUT, REPORT};
use crate::input::files_in;

/// The file being written, which must not be left behind.
static UNFINISHED: Mutex<Option<PathBuf>> = Mutex::new(None);

/// Writes the command's result to `--output`, or else to standard output.
pub(crate) fn emit(
    args: &Args,
    content: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<()> {
    args.refuse_unused("this job")?;
    write(args.path(&OUTPUT).unwrap_or(Path::new("-")), content)
}

/// Writes a file, or standard output if `path` is `-`.
pub(crate) fn write(
    path: &Path,
    content: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<()> {
    let (result, name) = if path.as_os_str() == "-" {
        terminal::finish();
        (buffered(io::stdout().lock(), content), Path::new("standard output"))
    } else if is_stream(path) {
        (File::options().append(true).open(path).and_then(|stream| buffered(stream, content)), path)
    } else {
        (replace(path, content), path)
    };
    match result {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Err(Failure::ClosedPipe),
        result => result.about(format_args!("cannot write {}", name.display())),
    }
}

/// Refuses, before any work, a destination that cannot be written or that the run also uses.
pub(super) fn check_destinations(args: &Args) -> Result<()> {
    for flag in [&OUTPUT, &REPORT] {
        let Some(path) = args.path(flag) else { continue };
        if path.as_os_str() == "-" || is_stream(path) {
            continue;
        }
        let target = resolve(path);
        if other_files(args, flag.name)?.iter().any(|other| resolve(other) == target) {
            return Err(Failure::usage(format!(
                "--{} would overwrite {}, which this command also uses; choose another name",
                flag.name,
                path.display()
            )));
        }
        let trial = if target.is_dir() {
            Err(io::ErrorKind::IsADirectory.into())
        } else {
            create_beside(&target).map(drop)
        };
        discard_unfinished();
        trial.about(format_args!("cannot write {}", path.display()))?;
    }
    Ok(())
}

/// Every file that the run may use, however it is reached, but for that of the flag `except`.
fn other_files(args: &Args, except: &str) -> Result<Vec<PathBuf>> {
    let mut files: Vec<PathBuf> = args.clone().list(&ALTERNATIVES)?;
    for (_, path) in args.files().filter(|&(by, _)| by != Some(except)) {
        // A folder that cannot be listed is reported when it is read.
        let path = if path.as_os_str() == "-" { Path::new("/dev/stdin") } else { path };
        files.extend(files_in(path).unwrap_or_default());
    }
    Ok(files)
}

/// A device, a pipe or an open descriptor, which is written in place.
fn is_stream(path: &Path) -> bool {
    let is_descriptor =
        ["/dev/stdout", "/dev/stderr", "/dev/fd"].iter().any(|p| path.starts_with(p));
    is_descriptor || path.metadata().is_ok_and(|found| !found.is_file() && !found.is_dir())
}

/// Follows links, so that they survive and so that two names of one file compare equal.
fn resolve(path: &Path) -> PathBuf {
    path.canonicalize().or_else(|_| std::path::absolute(path)).unwrap_or_else(|_| path.into())
}

fn buffered(
    sink: impl Write,
    content: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let mut sink = BufWriter::with_capacity(1 << 16, sink);
    content(&mut sink)?;
    sink.flush()
}

fn replace(path: &Path, content: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let target = resolve(path);
    let result = create_beside(&target).and_then(|(file, draft)| {
        if let Ok(old) = target.metadata() {
            file.set_permissions(old.permissions())?;
        }
        buffered(&file, content)?;
        file.sync_all()?;
        fs::rename(draft, &target)
    });
    discard_unfinished();
    result
}

/// Creates a hidden file in the target's folder. Nodes of a cluster may share the folder and
/// process ids, so a name that is taken is passed over.
fn create_beside(target: &Path) -> io::Result<(File, PathBuf)> {
    let mut attempt = 0;
    loop {
        let draft = target.with_file_name(format!(".tda-{}-{attempt}.partial", std::process::id()));
        match File::create_new(&draft) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => attempt += 1,
            created => {
                let (file, name) = (created?, draft.clone());
                if let Ok(mut unfinished) = UNFINISHED.lock() {
                    *unfinished = Some(name);
                }
                return Ok((file, draft));
            }
        }
    }
}

/// Removes the file being written, if it is still there.
pub(super) fn discard_unfinished() {
    if let Some(draft) = UNFINISHED.try_lock().ok().and_then(|mut unfinished| unfinished.take()) {
        let _ = fs::remove_file(draft);
    }
}
