//! The hook through which long work reports its progress and is cancelled.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

type Hook = dyn Fn(&'static str, u64, u64) -> Result<(), Cancelled> + Send + Sync;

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
        Self(Some(Arc::new(hook)))
    }

    /// Starts counting `total` steps, named by a plural noun.
    pub fn task(&self, name: &'static str, total: usize) -> Task<'_> {
        Task { hook: self.0.as_deref(), name, done: AtomicU64::new(0), total: total as u64 }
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
    name: &'static str,
    done: AtomicU64,
    total: u64,
}

impl Task<'_> {
    /// Counts `steps` more as done and asks the hook whether to go on.
    #[inline]
    pub fn advance(&self, steps: usize) -> Result<(), Cancelled> {
        let Some(hook) = self.hook else { return Ok(()) };
        let steps = steps as u64;
        hook(self.name, self.done.fetch_add(steps, Ordering::Relaxed) + steps, self.total)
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
