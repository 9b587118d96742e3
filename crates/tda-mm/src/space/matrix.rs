//! Every distance, stored.

use rayon::prelude::*;

use super::MetricSpace;
use crate::error::{Error, Result, check_count};
use crate::search::PairKeys;

/// Two listings of one distance may differ by this share: the error of printing four digits.
const PRINTING_ERROR: f64 = 1e-3;

/// All distances between n points, as a lower triangle of 4n² bytes.
///
/// Infinity is an absent edge and zero is an edge. NaN and negative entries are refused.
///
/// ```
/// use tda_mm::{DistanceMatrix, MetricSpace};
///
/// let matrix = DistanceMatrix::from_lower(vec![1.0, 2.0, 3.0])?;
/// assert_eq!((matrix.len(), matrix.distance(0, 2)), (3, 2.0));
/// assert_eq!(matrix, DistanceMatrix::from_full(3, &[0., 1., 2., 1., 0., 3., 2., 3., 0.])?);
/// # Ok::<(), tda_mm::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct DistanceMatrix {
    len: usize,
    lower: Vec<f64>,
}

impl DistanceMatrix {
    /// The most points for which a matrix is computed. It then takes 16 GiB.
    pub const MAX_LEN: usize = 1 << 16;

    /// Takes the entries below the diagonal by rows: d(1,0), d(2,0), d(2,1), … None make one point.
    pub fn from_lower(mut lower: Vec<f64>) -> Result<Self> {
        let len = len_of_triangle(lower.len())?;
        for i in 1..len {
            for (j, value) in lower[row_start(i)..][..i].iter_mut().enumerate() {
                *value = checked_distance(i, j, *value)?;
            }
        }
        Ok(Self { len, lower })
    }

    /// Takes the entries above the diagonal by rows: d(0,1), d(0,2), …, d(1,2), …
    ///
    /// ```
    /// let matrix = tda_mm::DistanceMatrix::from_upper(&[1.0, 2.0, 3.0, 4.0, 5.0, 6.0])?;
    /// assert_eq!(matrix.lower(), [1.0, 2.0, 4.0, 3.0, 5.0, 6.0]);
    /// # Ok::<(), tda_mm::Error>(())
    /// ```
    pub fn from_upper(upper: &[f64]) -> Result<Self> {
        let len = len_of_triangle(upper.len())?;
        Self::from_fn(len, |i, j| upper[j * len + i - row_start(j + 2)])
    }

    /// Takes a square matrix by rows. The diagonal must be zero. The lower triangle is kept, and
    /// the upper one must agree with it to a relative 1e-3.
    pub fn from_full(len: usize, entries: &[f64]) -> Result<Self> {
        if len.checked_mul(len) != Some(entries.len()) {
            return Err(Error::InvalidMatrixSize { count: entries.len() });
        }
        for i in 0..len {
            for j in 0..=i {
                let forward = checked_distance(i, j, entries[i * len + j])?;
                check_symmetry(i, j, forward, checked_distance(j, i, entries[j * len + i])?)?;
            }
        }
        Self::from_fn(len, |i, j| entries[i * len + j])
    }

    /// Calls `distance(i, j)` once for each `i > j`, in the order of [`from_lower`](Self::from_lower).
    ///
    /// More than [`MAX_LEN`](Self::MAX_LEN) points are refused before the first call.
    ///
    /// ```
    /// let path = tda_mm::DistanceMatrix::from_fn(3, |i, j| (i - j) as f64)?;
    /// assert_eq!(path.lower(), [1.0, 2.0, 1.0]);
    /// # Ok::<(), tda_mm::Error>(())
    /// ```
    pub fn from_fn(len: usize, mut distance: impl FnMut(usize, usize) -> f64) -> Result<Self> {
        check_count(len, Self::MAX_LEN)?;
        let mut lower = Vec::with_capacity(row_start(len));
        for i in 1..len {
            lower.extend((0..i).map(|j| distance(i, j)));
        }
        Ok(Self { len, ..Self::from_lower(lower)? })
    }

    /// Computes and stores every distance of a space.
    ///
    /// ```
    /// let line = tda_mm::PointCloud::new(1, vec![0.0, 1.0, 5.0])?;
    /// assert_eq!(tda_mm::DistanceMatrix::of(&line)?.lower(), [1.0, 5.0, 4.0]);
    /// # Ok::<(), tda_mm::Error>(())
    /// ```
    pub fn of(space: &dyn MetricSpace) -> Result<Self> {
        check_count(space.len(), Self::MAX_LEN)?;
        if let Some(keys) = PairKeys::of(space) {
            return Self::from_rows(space.len(), |mut rows| keys.fill_distances(&mut rows));
        }
        Self::from_rows(space.len(), |rows| {
            rows.into_par_iter().with_min_len(128).for_each(|row| {
                let i = row.len();
                row.iter_mut().enumerate().for_each(|(j, slot)| *slot = space.distance(i, j));
            });
        })
    }

    /// Has `fill` write the rows. Row `i` holds the distances from point `i` to the `i` before it.
    pub(crate) fn from_rows(len: usize, fill: impl FnOnce(Vec<&mut [f64]>)) -> Result<Self> {
        let mut lower = vec![0.0; row_start(len)];
        let mut rest = &mut lower[..];
        fill((0..len).filter_map(|i| rest.split_off_mut(..i)).collect());
        Ok(Self { len, ..Self::from_lower(lower)? })
    }

    /// The entries below the diagonal, by rows.
    pub fn lower(&self) -> &[f64] {
        &self.lower
    }
}

impl MetricSpace for DistanceMatrix {
    #[inline]
    fn len(&self) -> usize {
        self.len
    }

    #[inline]
    fn distance(&self, i: usize, j: usize) -> f64 {
        if i == j { 0.0 } else { self.lower[row_start(i.max(j)) + i.min(j)] }
    }

    fn stored(&self) -> Option<(&DistanceMatrix, Option<&[usize]>)> {
        Some((self, None))
    }
}

#[inline]
fn row_start(i: usize) -> usize {
    i * i.saturating_sub(1) / 2
}

fn len_of_triangle(count: usize) -> Result<usize> {
    let len = (2 * count).isqrt() + 1;
    if row_start(len) == count { Ok(len) } else { Err(Error::InvalidMatrixSize { count }) }
}

/// The distance with `-0.0` made `0.0`, if it is one.
#[inline]
pub(super) fn checked_distance(i: usize, j: usize, value: f64) -> Result<f64> {
    if value == 0.0 || (value > 0.0 && i != j) {
        Ok(value + 0.0)
    } else {
        Err(Error::InvalidDistance { i, j, value })
    }
}

#[inline]
pub(super) fn check_symmetry(i: usize, j: usize, forward: f64, backward: f64) -> Result<()> {
    if forward.min(backward) >= forward.max(backward) * (1.0 - PRINTING_ERROR) {
        Ok(())
    } else {
        Err(Error::Asymmetric { i, j, forward, backward })
    }
}
