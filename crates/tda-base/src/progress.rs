//! The hook through which long work reports its progress and is cancelled.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

type Hook = dyn Fn(Report) -> Result<(), Cancelled> + Send + Sync;

/// How far one piece of work has come. See [`Progress::of_reports`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// What is counted, as a plural noun.
    pub name: &'static str,
    /// The steps done.
    pub done: u64,
    /// The steps in all.
    pub total: u64,
    /// Whether the steps take about equally long and all are taken, so that the pace tells the time left.
    pub is_even: bool,
}

/// A hook that hears how far long work has come, and can cancel it. The default does nothing.
///
/// Cancelled work returns an error, never a partial result. Cloning is cheap.
///
/// ```
/// use tda_base::{Cancelled, Progress};
///
/// let progress = Progress::new(|_, done, total| if 2 * done > total { Err(Cancelled) } else { Ok(()) });
/// let task = progress.task("subsamples", 10);
/// assert_eq!(task.advance(5), Ok(()));
/// assert_eq!(task.advance(1), Err(Cancelled));
/// ```
#[derive(Clone, Default)]
pub struct Progress(Option<Arc<Hook>>);

impl Progress {
    /// Wraps a function of (what is counted, steps done, steps in all). Any thread may call it, often.
    pub fn new(
        hook: impl Fn(&'static str, u64, u64) -> Result<(), Cancelled> + Send + Sync + 'static,
    ) -> Self {
        Self::of_reports(move |report| hook(report.name, report.done, report.total))
    }

    /// Wraps a function of whole [`Report`]s.
    ///
    /// ```
    /// let progress = tda_base::Progress::of_reports(|report| Ok(assert!(!report.is_even)));
    /// progress.task("columns", 10).uneven().advance(1)?;
    /// # Ok::<(), tda_base::Cancelled>(())
    /// ```
    pub fn of_reports(
        hook: impl Fn(Report) -> Result<(), Cancelled> + Send + Sync + 'static,
    ) -> Self {
        Self(Some(Arc::new(hook)))
    }

    /// Starts counting `total` steps, named by a plural noun.
    pub fn task(&self, name: &'static str, total: usize) -> Task<'_> {
        let start = Report { name, done: 0, total: total as u64, is_even: true };
        Task { hook: self.0.as_deref(), start, done: AtomicU64::new(0) }
    }

    /// Reports the start of a step that has no parts to count.
    ///
    /// ```
    /// let impatient = tda_base::Progress::new(|_, _, _| Err(tda_base::Cancelled));
    /// assert!(impatient.announce("measuring all pairs").is_err());
    /// ```
    pub fn announce(&self, name: &'static str) -> Result<(), Cancelled> {
        self.task(name, 1).advance(0)
    }
}

impl fmt::Debug for Progress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Progress").finish_non_exhaustive()
    }
}

/// The step counter of one piece of work, shared by its threads. See [`Progress`].
pub struct Task<'a> {
    hook: Option<&'a Hook>,
    start: Report,
    done: AtomicU64,
}

impl Task<'_> {
    /// Says that the steps differ widely in cost, or that the work may end before the last.
    #[must_use]
    pub fn uneven(mut self) -> Self {
        self.start.is_even = false;
        self
    }

    /// Counts `steps` more as done and asks the hook whether to go on.
    #[inline]
    pub fn advance(&self, steps: usize) -> Result<(), Cancelled> {
        let Some(hook) = self.hook else { return Ok(()) };
        let steps = steps as u64;
        hook(Report { done: self.done.fetch_add(steps, Ordering::Relaxed) + steps, ..self.start })
    }
}

/// The error with which a [`Progress`] hook stops work.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cancelled;

impl fmt::Display for Cancelled {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("cancelled")
    }
}

impl std::error::Error for Cancelled {}
