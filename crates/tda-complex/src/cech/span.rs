//! Coordinates for a cloud within the line, plane or space that it spans.

use tda_mm::PointCloud;

/// A coordinate may be off a flat by this much of its size: the rounding of a rotation, and ours.
const SLACK: f64 = 64.0 * f64::EPSILON;

/// The most dimensions that are triangulated.
const MOST_DIMS: usize = 4;

/// A cloud in `dim` coordinates.
pub(super) struct Span {
    pub(super) dim: usize,
    /// One list for each coordinate.
    columns: Vec<Vec<f64>>,
    len: usize,
}

impl Span {
    /// The cloud in at most four dimensions, if it fits.
    ///
    /// Constant coordinates are dropped, which is exact. A cloud that lies within rounding error
    /// of a smaller, tilted flat is projected onto that.
    pub(super) fn of(cloud: &PointCloud) -> Option<Self> {
        let first = cloud.points().next().unwrap_or_default();
        let varies = |&axis: &usize| cloud.points().any(|point| point[axis] != first[axis]);
        let axes: Vec<usize> = (0..first.len()).filter(varies).collect();
        if axes.len() > 1 {
            let mut projection = Projection::new(cloud);
            while projection.span.dim < (axes.len() - 1).min(MOST_DIMS) {
                projection.add_axis();
                if projection.is_complete() {
                    return Some(projection.span);
                }
            }
        }
        let column = |&axis: &usize| cloud.points().map(|point| point[axis]).collect();
        let (dim, len) = (axes.len(), cloud.points().len());
        (dim <= MOST_DIMS).then(|| Self { dim, columns: axes.iter().map(column).collect(), len })
    }

    /// The points, with zeros for the coordinates that they lack.
    pub(super) fn points<const D: usize>(&self) -> Vec<[f64; D]> {
        let mut points = vec![[0.0; D]; self.len];
        for (d, column) in self.columns.iter().enumerate() {
            points.iter_mut().zip(column).for_each(|(point, &x)| point[d] = x);
        }
        points
    }

    /// The cloud projected onto `dim` of its directions, for when it is known to have no more.
    pub(super) fn projected(cloud: &PointCloud, dim: usize) -> Self {
        let mut projection = Projection::new(cloud);
        (0..dim).for_each(|_| projection.add_axis());
        projection.span
    }
}

/// Gram–Schmidt on the points, taking the farthest as each next direction.
struct Projection<'a> {
    cloud: &'a PointCloud,
    /// The point nearest zero, whose rounding is least.
    origin: &'a [f64],
    axes: Vec<Vec<f64>>,
    span: Span,
    /// What the axes leave of each point.
    residuals: Vec<f64>,
}

impl<'a> Projection<'a> {
    fn new(cloud: &'a PointCloud) -> Self {
        let sized = cloud.points().map(|point| (size(point), point));
        let origin = sized.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(&[][..], |least| least.1);
        let mut residuals = cloud.coords().to_vec();
        residuals.chunks_exact_mut(cloud.dim()).for_each(|point| subtract(point, 1.0, origin));
        let span = Span { dim: 0, columns: Vec::new(), len: cloud.points().len() };
        Self { cloud, origin, axes: Vec::new(), span, residuals }
    }

    fn add_axis(&mut self) {
        let sized = self.residuals.chunks_exact(self.cloud.dim()).map(|rest| (size(rest), rest));
        let farthest = sized.max_by(|a, b| a.0.total_cmp(&b.0)).filter(|most| most.0 > 0.0);
        if let Some((extent, farthest)) = farthest {
            let mut axis: Vec<f64> = farthest.iter().map(|x| x / extent).collect();
            for earlier in &self.axes {
                remove_component(&mut axis, earlier);
            }
            let length = axis.iter().map(|x| x * x).sum::<f64>().sqrt().max(f64::MIN_POSITIVE);
            axis.iter_mut().for_each(|x| *x /= length);
            let residuals = self.residuals.chunks_exact_mut(axis.len());
            self.span.columns.push(residuals.map(|rest| remove_component(rest, &axis)).collect());
            self.axes.push(axis);
        }
        self.span.dim += 1;
    }

    /// Whether all that is left could be rounding. It must be small beside its own column and its
    /// own point, lest large units or a far outlier hide a real dimension.
    fn is_complete(&self) -> bool {
        let largest = size(self.cloud.coords());
        if self.residuals.iter().any(|rest| rest.abs() > SLACK * largest) {
            return false;
        }
        let column = |axis: usize| self.cloud.points().map(|p| p[axis].abs()).fold(0.0, f64::max);
        let columns: Vec<f64> = (0..self.cloud.dim()).map(column).collect();
        self.cloud.points().zip(self.residuals.chunks_exact(columns.len())).all(|(point, rest)| {
            let own = size(point) + size(self.origin) + largest * 1e-6;
            rest.iter().zip(&columns).all(|(rest, column)| rest.abs() <= SLACK * column.min(own))
        })
    }
}

fn size(vector: &[f64]) -> f64 {
    vector.iter().fold(0.0, |most, x| super::ball::greater(x.abs(), most))
}

fn subtract(vector: &mut [f64], times: f64, other: &[f64]) {
    vector.iter_mut().zip(other).for_each(|(x, y)| *x -= times * y);
}

/// Takes the part along a unit vector out of `vector`, and returns its signed length.
fn remove_component(vector: &mut [f64], axis: &[f64]) -> f64 {
    let component = vector.iter().zip(axis).map(|(x, y)| x * y).sum();
    subtract(vector, component, axis);
    component
}
