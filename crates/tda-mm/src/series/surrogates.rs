//! Gaussian noise with the spectrum of a recording.

use rand::Rng;
use rand_distr::{Distribution, StandardNormal};
use tda_base::eigen::{self, dot};
use tda_base::require;

use crate::{DistanceMatrix, MetricSpace, PointCloud, Result, Subspace};

/// A longer recording is read at a stride.
const MOST_ROWS: usize = 1024;
/// Enough for the torus of two rhythms.
const AXES: usize = 4;

/// A recording in its first four principal coordinates, and Gaussian noise that has its spectrum there.
///
/// Noise in a narrow band swings like a rhythm, and a short run of it can miss the centre of its windows by chance.
/// Surrogates show how often.
///
/// ```
/// use tda_mm::{MetricSpace, PointCloud, Seed, Surrogates};
///
/// let turns = PointCloud::from_rows((0..90).map(|t| [f64::from(t).cos(), f64::from(t).sin()]))?;
/// let surrogates = Surrogates::of(&turns)?;
/// let noise = surrogates.draw(&mut Seed(0).stream("example", 0))?;
/// assert_eq!((noise.len(), noise.dim()), (90, surrogates.recording().dim()));
/// # Ok::<(), tda_mm::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Surrogates {
    axes: Vec<Vec<f64>>,
    recording: PointCloud,
}

impl Surrogates {
    /// Takes the points of `space` for the steps of a recording, and keeps up to 1,024 of them at even steps.
    ///
    /// It costs the distances between those, and about 40 passes over them. See the [type](Self) for an example.
    pub fn of(space: &dyn MetricSpace) -> Result<Self> {
        let stride = space.len().div_ceil(MOST_ROWS).max(1);
        let rows = Subspace::new(space, Vec::from_iter((0..space.len()).step_by(stride)))?;
        let axes = principal_coordinates(&DistanceMatrix::of(&rows)?)?;
        let points = (0..rows.len()).flat_map(|row| axes.iter().map(move |axis| axis[row]));
        Ok(Self { recording: PointCloud::new(axes.len().max(1), points.collect())?, axes })
    }

    /// The rows that were kept, centred, in units of the largest distance between them.
    pub fn recording(&self) -> &PointCloud {
        &self.recording
    }

    /// As many rows of noise, whose expected autocovariance is that of the recording.
    ///
    /// The recording filters white noise, so the cost is quadratic. See the [type](Self) for an example.
    pub fn draw(&self, rng: &mut impl Rng) -> Result<PointCloud> {
        let len = self.recording.len();
        let white: Vec<f64> = StandardNormal.sample_iter(rng).take(2 * len).collect();
        let point = |step: usize| {
            let white = &white[step..][..len];
            self.axes.iter().map(move |axis| dot(axis, white) / (len as f64).sqrt())
        };
        PointCloud::new(self.recording.dim(), (0..len).flat_map(point).collect())
    }
}

/// Classical scaling, which for a cloud gives its principal components.
fn principal_coordinates(distances: &DistanceMatrix) -> Result<Vec<Vec<f64>>> {
    let len = distances.len();
    let unit = distances.lower().iter().fold(f64::MIN_POSITIVE, |most, &x| x.max(most));
    require(unit.is_finite(), "largest distance", unit, "finite")?;
    let entry = |at: usize| -0.5 * (distances.distance(at / len, at % len) / unit).powi(2);
    let matrix = Vec::from_iter((0..len * len).map(entry));
    let center = |vector: &mut [f64]| {
        let mean = vector.iter().sum::<f64>() / len as f64;
        vector.iter_mut().for_each(|x| *x -= mean);
    };
    let multiply = |x: &[f64], y: &mut [f64]| {
        let mut x = x.to_vec();
        center(&mut x);
        y.iter_mut().zip(matrix.chunks(len)).for_each(|(y, row)| *y = dot(row, &x));
        center(y);
    };
    let scaled = |axis: eigen::Eigenpair| {
        axis.vector.iter().map(|x| x * axis.value.max(0.0).sqrt()).collect()
    };
    Ok(eigen::largest(len, AXES, 2 * AXES + 30, multiply).into_iter().map(scaled).collect())
}
