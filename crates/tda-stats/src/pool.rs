//! One workspace a thread. Rayon asks for a new one at every split, so finished jobs hand theirs on.

use std::sync::Mutex;

/// The workspaces that no job is using.
pub(crate) struct Pool<W>(Mutex<Vec<W>>);

/// One job's hold on a workspace, which goes back to the pool when the job ends.
pub(crate) struct Lease<'a, W> {
    pool: &'a Pool<W>,
    workspace: Option<W>,
}

impl<W> Default for Pool<W> {
    fn default() -> Self {
        Self(Default::default())
    }
}

impl<W> Pool<W> {
    pub(crate) fn lease(&self) -> Lease<'_, W> {
        Lease { pool: self, workspace: self.0.lock().ok().and_then(|mut idle| idle.pop()) }
    }
}

impl<W> Lease<'_, W> {
    pub(crate) fn get(&mut self, make: impl FnOnce() -> W) -> &mut W {
        self.workspace.get_or_insert_with(make)
    }
}

impl<W> Drop for Lease<'_, W> {
    fn drop(&mut self) {
        if let Ok(mut idle) = self.pool.0.lock() {
            idle.extend(self.workspace.take());
        }
    }
}
