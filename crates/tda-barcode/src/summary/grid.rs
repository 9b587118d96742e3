//! Evenly spaced values at which summaries are sampled.

use std::ops::Range;

use tda_base::require;

use super::bounded;
use crate::float::interpolate;
use crate::{Bar, Barcode, Result};

const MOST_POINTS: usize = 10_000_000;

/// Evenly spaced values from a start to an end, both included.
///
/// ```
/// let grid = tda_barcode::ScaleGrid::new(0.0, 1.0, 5)?;
/// assert_eq!(grid.points(), [0.0, 0.25, 0.5, 0.75, 1.0]);
/// # Ok::<(), tda_barcode::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct ScaleGrid {
    points: Vec<f64>,
    per_step: f64,
}

impl ScaleGrid {
    /// `len` values, from 2 to ten million, between finite ends with `start < end`.
    pub fn new(start: f64, end: f64, len: usize) -> Result<Self> {
        require(start.is_finite(), "start of the grid", start, "finite")?;
        require(
            end > start && end.is_finite(),
            "end of the grid",
            end,
            "finite and above its start",
        )?;
        require(
            (2..=MOST_POINTS).contains(&len),
            "number of grid points",
            len as f64,
            "from 2 to ten million",
        )?;
        let steps = (len - 1) as f64;
        let point = |index: usize| match (end - start) * index as f64 {
            _ if index + 1 == len => end,
            stretch if ((end - start) * steps).is_finite() => (start + stretch / steps).min(end),
            _ => interpolate(start, end, index as f64 / steps),
        };
        Ok(Self { points: (0..len).map(point).collect(), per_step: steps / (end - start) })
    }

    /// `len` values from the first finite end of a bar to the last, where a bar alive at a finite
    /// threshold ends there. With no such range, it has width 1, from 0 if there are no bars.
    ///
    /// ```
    /// use tda_barcode::{Barcode, ScaleGrid};
    ///
    /// let barcodes = [Barcode::from_pairs(1, [(1.0, 2.0)])?, Barcode::from_pairs(1, [(2.0, 5.0)])?];
    /// assert_eq!(ScaleGrid::covering(&barcodes, 3)?.points(), [1.0, 3.0, 5.0]);
    /// # Ok::<(), tda_barcode::Error>(())
    /// ```
    pub fn covering<'a>(
        barcodes: impl IntoIterator<Item = &'a Barcode>,
        len: usize,
    ) -> Result<Self> {
        let mut span = Span::default();
        for barcode in barcodes {
            for bar in bounded(barcode).iter().chain(barcode.split().0) {
                span.include(bar.birth());
                span.include(bar.death());
            }
        }
        span.grid(0.0, len)
    }

    /// The values, in increasing order.
    pub fn points(&self) -> &[f64] {
        &self.points
    }

    /// The indices of the points inside `bar`.
    #[inline]
    pub(super) fn inside(&self, bar: Bar) -> Range<usize> {
        self.count_below(bar.birth())..self.count_below(bar.death())
    }

    /// The number of points less than `x`.
    #[inline]
    pub(super) fn count_below(&self, x: f64) -> usize {
        let points = &self.points;
        let guess = (((x - points[0]) * self.per_step + 1.0) as usize).min(points.len());
        if (guess == 0 || points[guess - 1] < x) && points.get(guess).is_none_or(|&next| x <= next)
        {
            return guess;
        }
        points.partition_point(|&point| point < x)
    }
}

/// The range of the finite values seen.
#[derive(Default)]
pub(super) struct Span(Option<(f64, f64)>);

impl Span {
    pub(super) fn include(&mut self, x: f64) {
        if x.is_finite() {
            self.0 = Some(self.0.map_or((x, x), |(low, high)| (low.min(x), high.max(x))));
        }
    }

    pub(super) fn width(&self) -> f64 {
        self.0.map_or(0.0, |(low, high)| high - low)
    }

    /// A grid over the range and `margin` more on each side.
    pub(super) fn grid(&self, margin: f64, len: usize) -> Result<ScaleGrid> {
        let (low, high) = self.0.unwrap_or_default();
        let (start, end) = (low - margin, high + margin);
        ScaleGrid::new(
            start,
            if end > start { end } else { (start + 1.0).max(start.next_up()) },
            len,
        )
    }
}
