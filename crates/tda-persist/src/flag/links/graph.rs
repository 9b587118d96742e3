//! A set of vertices for each vertex.

use super::Ends;

/// Rows of `width` words, which start on a cache line.
#[derive(Default)]
pub(super) struct Graph {
    words: Vec<u64>,
    offset: usize,
    pub(super) width: usize,
    pub(super) len: usize,
}

impl Graph {
    /// Starts again with `len` empty rows.
    pub(super) fn reset(&mut self, len: usize, width: usize) {
        self.words.clear();
        self.words.resize(len * width + 7, 0);
        (self.offset, self.width, self.len) =
            (self.words.as_ptr().align_offset(64).min(7), width, len);
    }

    #[inline(always)]
    pub(super) fn row(&self, vertex: usize) -> &[u64] {
        &self.words[self.offset + vertex * self.width..][..self.width]
    }

    #[inline(always)]
    pub(super) fn row_mut(&mut self, vertex: usize) -> &mut [u64] {
        &mut self.words[self.offset + vertex * self.width..][..self.width]
    }

    /// The rows, whose width must be `W`.
    #[inline(always)]
    pub(super) fn rows<const W: usize>(&mut self) -> &mut [[u64; W]] {
        &mut self.words[self.offset..].as_chunks_mut().0[..self.len]
    }

    /// Adds an edge or takes it out, if `wanted`.
    #[inline(always)]
    pub(super) fn toggle_if(&mut self, ends: Ends, wanted: bool) {
        let [u, v] = ends.map(usize::from);
        self.words[self.offset + u * self.width + v / 64] ^= u64::from(wanted) << (v % 64);
        self.words[self.offset + v * self.width + u / 64] ^= u64::from(wanted) << (u % 64);
    }
}
