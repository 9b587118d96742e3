//! Standard error: notes, errors and, on a terminal, progress with the time left.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use tda_kit::base::Progress;

const ERASE_LINE: &str = "\r\x1b[K";

static IS_QUIET: AtomicBool = AtomicBool::new(false);
static SHOWS_PROGRESS: AtomicBool = AtomicBool::new(false);
static LINE_IS_DRAWN: AtomicBool = AtomicBool::new(false);
static NOTES: Mutex<Vec<String>> = Mutex::new(Vec::new());
static STAGE: Mutex<Option<Stage>> = Mutex::new(None);

/// How far the current piece of work has come.
#[derive(Clone, Copy)]
struct Stage {
    name: &'static str,
    done: u64,
    total: u64,
    /// When we first heard of it, and how much was done by then.
    first: (Instant, u64),
}

/// Starts to draw progress a second from now, if anyone is watching.
pub(super) fn start(quiet: bool) {
    IS_QUIET.store(quiet, Relaxed);
    if quiet || !io::stderr().is_terminal() || std::env::var_os("TERM").is_some_and(|t| t == "dumb")
    {
        return;
    }
    SHOWS_PROGRESS.store(true, Relaxed);
    let started = Instant::now();
    std::thread::spawn(move || {
        std::thread::sleep(Duration::from_secs(1));
        loop {
            let stage = *STAGE.lock().unwrap_or_else(PoisonError::into_inner);
            let line = match stage.filter(|stage| stage.done < stage.total) {
                Some(stage) => stage.describe(stage.first.0.elapsed()),
                None => format!("working, {} so far", duration(started.elapsed().as_secs_f64())),
            };
            let mut stderr = io::stderr().lock();
            if !SHOWS_PROGRESS.load(Relaxed) {
                return;
            }
            LINE_IS_DRAWN.store(true, Relaxed);
            let _ = write!(stderr, "{ERASE_LINE}{line}");
            drop(stderr);
            std::thread::sleep(Duration::from_millis(200));
        }
    });
}

/// The hook to hand to the libraries.
pub(crate) fn progress() -> Progress {
    if !SHOWS_PROGRESS.load(Relaxed) {
        return Progress::default();
    }
    Progress::new(|name, done, total| {
        // Workers never wait for the display: a report that is missed is soon followed by another.
        if let Ok(mut stage) = STAGE.try_lock() {
            let same = stage.filter(|s| (s.name, s.total) == (name, total) && s.done / 2 <= done);
            let first = same.map_or_else(|| (Instant::now(), done), |stage| stage.first);
            *stage = Some(Stage { name, done, total, first });
        }
        Ok(())
    })
}

impl Stage {
    fn describe(&self, elapsed: Duration) -> String {
        let Self { name, done, total, first: (_, done_at_first) } = *self;
        let line =
            format!("{name}: {done} of {total} ({:.0}%)", 100.0 * done as f64 / total as f64);
        if done <= done_at_first {
            return line;
        }
        let left = elapsed.as_secs_f64() * (total - done) as f64 / (done - done_at_first) as f64;
        format!("{line}, about {} left", duration(left))
    }
}

fn duration(seconds: f64) -> String {
    match seconds.ceil() as u64 {
        s @ ..120 => format!("{s} s"),
        s @ ..7200 => format!("{} min", s / 60),
        s => format!("{} h {} min", s / 3600, s / 60 % 60),
    }
}

/// Stops and erases the progress line.
pub(crate) fn finish() {
    SHOWS_PROGRESS.store(false, Relaxed);
    say("");
}

/// Tells the user of a choice or an assumption, unless `--quiet`.
pub(crate) fn note(message: impl Display) {
    let message = printable(&message.to_string());
    let mut notes = NOTES.lock().unwrap_or_else(PoisonError::into_inner);
    if notes.contains(&message) {
        return;
    }
    if !IS_QUIET.load(Relaxed) {
        say(&format!("note: {message}\n"));
    }
    notes.push(message);
}

/// The notes so far, which a report repeats.
pub(crate) fn notes() -> Vec<String> {
    NOTES.lock().unwrap_or_else(PoisonError::into_inner).clone()
}

/// Prints the error that ends the run.
pub(crate) fn last_words(message: &str) {
    finish();
    say(&format!("error: {}\n", printable(message)));
}

fn say(text: &str) {
    let mut stderr = io::stderr().lock();
    let erase = if LINE_IS_DRAWN.swap(false, Relaxed) { ERASE_LINE } else { "" };
    // If standard error is closed there is nobody left to tell.
    let _ = write!(stderr, "{erase}{text}");
}

/// Spells out control characters, so that a name from a file cannot steer the terminal.
pub(crate) fn printable(text: &str) -> String {
    let spell = |c: char| if c.is_control() { c.escape_default().collect() } else { c.to_string() };
    text.chars().map(spell).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn time_left_follows_the_pace_since_the_first_report() {
        let stage =
            Stage { name: "subsamples", done: 300, total: 1200, first: (Instant::now(), 100) };
        let line = |seconds| stage.describe(Duration::from_secs(seconds));
        assert_eq!(line(4), "subsamples: 300 of 1200 (25%), about 18 s left");
        assert_eq!(line(2000), "subsamples: 300 of 1200 (25%), about 2 h 30 min left");
    }
}
