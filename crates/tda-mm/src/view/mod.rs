//! Other ways to look at the same rows.

mod components;
mod spectral;

use std::borrow::Cow;
use std::fmt;

pub use components::PrincipalComponents;
pub use spectral::GraphDistance;

use rayon::prelude::*;
use tda_base::simd::dispatch;

use crate::{Cloud, Error, Metric, MetricSpace, PointCloud, Result};

/// The rows of a data set under another distance. The default leaves them as they are given.
///
/// A shape can be hidden by the unit of one column, or by the noise of many. The steps that bring it out are
/// taken in the order of the fields.
///
/// ```
/// use tda_mm::{PointCloud, View};
///
/// let cloud = PointCloud::from_rows([[0.0, 0.0], [200.0, 0.0], [0.0, 2.0], [200.0, 2.0]])?;
/// let square = View { standardize: true, ..View::default() }.apply(&cloud)?;
/// assert_eq!([square.distance(0, 1), square.distance(0, 2)], [2.0, 2.0]);
/// # Ok::<(), tda_mm::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct View {
    /// Whether each column is [`standardized`].
    pub standardize: bool,
    /// The [`PrincipalComponents`] that are kept.
    pub components: Option<Components>,
    /// A distance through the graph of nearest neighbours.
    pub graph: Option<GraphDistance>,
}

/// How many [`PrincipalComponents`] to keep.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Components {
    /// Those [above the noise](PrincipalComponents::ranks), or all if no noise stands apart.
    Auto,
    /// So many, or all if there are fewer.
    Count(usize),
}

impl View {
    /// Whether it leaves a space as it is.
    pub fn is_empty(self) -> bool {
        self == Self::default()
    }

    /// All the rows of `space` in this view, at the cost of each step. See the [type](Self) for an example.
    pub fn apply(self, space: &dyn MetricSpace) -> Result<Box<dyn MetricSpace + '_>> {
        Ok(self.owned(space)?.unwrap_or_else(|| Box::new(space)))
    }

    /// The same as a space that borrows nothing, or `None` if the view [is empty](Self::is_empty).
    pub fn owned<'a>(self, space: &dyn MetricSpace) -> Result<Option<Box<dyn MetricSpace + 'a>>> {
        let mut cloud = None;
        if self.standardize {
            cloud = Some(standardized(&*euclidean(space)?)?);
        }
        if let Some(components) = self.components {
            let given = cloud.map_or_else(|| euclidean(space), |cloud| Ok(Cow::Owned(cloud)))?;
            let (found, count) = match components {
                Components::Count(count) => (PrincipalComponents::of(&given, count)?, Some(count)),
                Components::Auto => {
                    let found = PrincipalComponents::of(&given, PrincipalComponents::USUAL)?;
                    let count = found.ranks().last().copied();
                    (found, count)
                }
            };
            cloud = Some(match count {
                Some(count) => found.project(&given, count)?,
                None => Cloud::into_owned(given.into_owned()),
            });
        }
        Ok(match self.graph {
            Some(graph) => Some(graph.apply(cloud.as_ref().map_or(space, |cloud| cloud))?),
            None => cloud.map(|cloud| Box::new(cloud) as _),
        })
    }

    /// The views that could show more of `space` than it shows as given, each with its cloud.
    ///
    /// Columns are standardised if their spreads differ over threefold. Either way, each of the
    /// [`ranks`](PrincipalComponents::ranks) of the principal components gives a view. A space that is no
    /// Euclidean cloud has none. From 1,000 columns on, the standardised cloud is rounded to 1/32.
    ///
    /// ```
    /// let cloud = tda_mm::PointCloud::from_rows([[0.0, 0.0], [200.0, 0.0], [0.0, 2.0]])?;
    /// assert!(tda_mm::View::worth_trying(&cloud)?[0].0.standardize);
    /// # Ok::<(), tda_mm::Error>(())
    /// ```
    pub fn worth_trying(space: &dyn MetricSpace) -> Result<Vec<(Self, PointCloud)>> {
        let Ok(given) = euclidean(space) else { return Ok(Vec::new()) };
        let projections = |cloud: &Cloud, standardize| -> Result<Vec<_>> {
            let found = PrincipalComponents::of(cloud, PrincipalComponents::USUAL)?;
            let view =
                |rank| Self { standardize, components: Some(Components::Count(rank)), graph: None };
            found
                .ranks()
                .into_iter()
                .map(|rank| Ok((view(rank), found.project(cloud, rank)?)))
                .collect()
        };
        let mut views = projections(&given, false)?;
        let spreads = moments(&given).into_iter().map(|(_, spread)| spread).filter(|&x| x > 0.0);
        let (least, most) = spreads.fold((f64::INFINITY, 0.0), |(a, b), x| (x.min(a), x.max(b)));
        if most > UNLIKE_SPREADS * least {
            let even = standardized_to(&given, (given.dim() >= COARSE_COLUMNS).then_some(STEPS))?;
            let projected = projections(&even, true)?;
            views.push((Self { standardize: true, ..Self::default() }, even));
            views.extend(projected);
        }
        Ok(views)
    }
}

/// From this many columns, a standardised view is rounded to so many steps a standard deviation. That adds
/// under a ten-thousandth to a column's variance, and lets distances be summed in small integers.
const COARSE_COLUMNS: usize = 1000;
const STEPS: f64 = 32.0;

/// Columns whose spreads differ by less than this factor show much the same once standardised.
const UNLIKE_SPREADS: f64 = 3.0;

/// "the first 3 principal components of the standardised columns".
impl fmt::Display for View {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(graph) = self.graph {
            write!(f, "{} distances among {} neighbours", graph.name(), graph.neighbors())?;
            if (Self { graph: None, ..*self }).is_empty() {
                return Ok(());
            }
            f.write_str(" in ")?;
        }
        match self.components {
            Some(Components::Auto) => f.write_str("the principal components above the noise")?,
            Some(Components::Count(count)) => write!(f, "the first {count} principal components")?,
            None if self.standardize => return f.write_str("the standardised columns"),
            None => return f.write_str("the data as given"),
        }
        f.write_str(if self.standardize { " of the standardised columns" } else { "" })
    }
}

/// The cloud with each column moved to mean 0 and scaled to standard deviation 1, in linear time.
///
/// The deviation divides by the number of points. A constant column becomes 0.
///
/// ```
/// let cloud = tda_mm::PointCloud::from_rows([[10.0, 7.0], [30.0, 7.0]])?;
/// assert_eq!(tda_mm::standardized(&cloud)?.coords(), [-1.0, 0.0, 1.0, 0.0]);
/// # Ok::<(), tda_mm::Error>(())
/// ```
pub fn standardized(cloud: &Cloud) -> Result<PointCloud> {
    standardized_to(cloud, None)
}

fn standardized_to(cloud: &Cloud, steps: Option<f64>) -> Result<PointCloud> {
    let (moments, mut coords) = (moments(cloud), vec![0.0; cloud.coords().len()]);
    let rows = coords.par_chunks_mut(cloud.dim()).zip(cloud.coords().par_chunks(cloud.dim()));
    rows.with_min_len(256).for_each(|(row, point)| {
        dispatch(
            #[inline(always)]
            || {
                for ((slot, x), &(mean, spread)) in row.iter_mut().zip(point).zip(&moments) {
                    let score = if spread > 0.0 { (x - mean) / spread } else { 0.0 };
                    *slot = steps.map_or(score, |steps| (score * steps).round_ties_even() / steps);
                }
            },
        );
    });
    PointCloud::new(cloud.dim(), coords)
}

/// The mean and standard deviation of each column. A constant column has exactly its value and 0.
fn moments(cloud: &Cloud) -> Vec<(f64, f64)> {
    let mut moments = vec![(0.0, 0.0); cloud.dim()];
    for (count, point) in (1_u32..).zip(cloud.points()) {
        let weight = 1.0 / f64::from(count);
        for ((mean, variance), x) in moments.iter_mut().zip(point) {
            let step = x - *mean;
            *mean += weight * step;
            *variance = (1.0 - weight) * (*variance + weight * step * step);
        }
    }
    moments.into_iter().map(|(mean, variance): (f64, f64)| (mean, variance.sqrt())).collect()
}

fn euclidean(space: &dyn MetricSpace) -> Result<Cow<'_, Cloud<'_>>> {
    let is_plain =
        |(cloud, _): &(&Cloud, _)| cloud.metric() == Metric::Euclidean && cloud.radii().is_none();
    match space.coordinates().filter(is_plain) {
        Some((cloud, Some(rows))) if !rows.iter().copied().eq(0..cloud.len()) => {
            Ok(Cow::Owned(cloud.select(rows)?))
        }
        Some((cloud, _)) => Ok(Cow::Borrowed(cloud)),
        None => Err(Error::NotEuclidean),
    }
}
