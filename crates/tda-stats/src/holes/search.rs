//! Looking for holes at several sizes and in several views.

use tda_barcode::Bar;
use tda_base::draw::distinct;
use tda_base::{Progress, Seed};
use tda_mm::{
    DistanceMatrix, GraphDistance, MetricSpace, Scope, Subspace, Units, View, neighbor_graph,
};

use super::looks::{ROUND, Search};
use super::scene::Scene;
use super::{Rules, Survey, Tally};
use crate::{Error, Result};

/// The search works on at most this many times its largest size in rows.
const WORKING_SIZES: usize = 10;
/// Each size is this many times the next.
const STEP: usize = 3;
/// One pass along a curve is also measured along itself, through two neighbours on either side. A longer one
/// is dense enough to show its loops as it is.
const CURVE_NEIGHBORS: usize = 4;
const LONGEST_CURVE: usize = 1000;
const ALONG_A_CURVE: View = View {
    standardize: false,
    components: None,
    graph: Some(GraphDistance::Geodesic(CURVE_NEIGHBORS)),
};

/// A bar with the simplex that makes it.
#[derive(Clone, Debug, PartialEq)]
pub struct LocatedBar {
    /// The bar.
    pub bar: Bar,
    /// The points of the simplex that starts it. In degree 0, those of the edge that ends it, if one does.
    pub simplex: Vec<usize>,
}

impl LocatedBar {
    pub(super) fn cut(&self, threshold: f64) -> Option<Bar> {
        Bar::new(self.bar.birth(), self.bar.death().min(threshold)).ok()
    }
}

/// How far a [`Survey`] looks.
#[derive(Clone, Debug)]
pub struct SurveyOptions {
    /// The homology degree.
    pub degree: usize,
    /// The largest size of subsample, which is lowered to half of the points. A third and a ninth are tried too.
    pub size: usize,
    /// The most subsamples of one size in one view, if that is over 48.
    pub count: usize,
    /// The points of the large barcode, or 0 for none. It is for the Rips complex alone.
    pub large: usize,
    /// The view that the space is in already.
    pub view: View,
    /// Whether to try the [views that are worth it](View::worth_trying) too.
    pub tries_views: bool,
    /// Whether the rows are the sliding windows of a series, in order. A gap that they step across is then no gap.
    pub are_windows: bool,
    /// Where the filtration stops.
    pub threshold: f64,
    /// The tuned numbers.
    pub rules: Rules,
    /// The source of the draws.
    pub seed: Seed,
    /// Hears of the work, and can cancel.
    pub progress: Progress,
}

impl SurveyOptions {
    /// The fewest subsamples of one size in one view.
    pub const ROUND: usize = ROUND;
}

impl Default for SurveyOptions {
    fn default() -> Self {
        let (view, rules, seed, progress): (_, Rules, _, _) = Default::default();
        let (size, threshold) = (rules.largest_size as usize, f64::INFINITY);
        Self {
            degree: 1,
            size,
            count: 16 * ROUND,
            large: 0,
            view,
            tries_views: false,
            are_windows: false,
            threshold,
            rules,
            seed,
            progress,
        }
    }
}

impl Survey {
    /// Searches `space`, whose rows fall into `units`, for holes.
    ///
    /// `features` gives the bars, in the degree asked, of the complex on some points of a space, up to a
    /// threshold. For each view and size it is called from 12 to 192 times, in parallel. The result does not
    /// depend on the threads.
    ///
    /// ```
    /// use tda_mm::{MetricSpace, PointCloud};
    /// use tda_stats::{Error, LocatedBar, Survey, SurveyOptions};
    ///
    /// // Two clusters on a line, where each gap ends a bar of degree 0.
    /// let line = PointCloud::new(1, (0..200).map(|i| (f64::from(i) * 0.618).fract() + f64::from(i % 2 * 2)).collect())?;
    /// let gaps = |_: &dyn MetricSpace, points: &[usize], _| {
    ///     let mut points = points.to_vec();
    ///     points.sort_by(|&a, &b| line.coords()[a].total_cmp(&line.coords()[b]));
    ///     let gap = |pair: &[usize]| Ok(LocatedBar { bar: tda_barcode::Bar::new(0.0, line.distance(pair[0], pair[1]))?, simplex: pair.to_vec() });
    ///     points.windows(2).map(gap).collect::<Result<_, Error>>()
    /// };
    /// let survey = Survey::of(&line, &200.into(), &SurveyOptions { degree: 0, ..Default::default() }, gaps)?;
    /// assert_eq!(survey.count(Default::default(), &Default::default()).count, 1);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn of<E: From<Error> + Send>(
        space: &dyn MetricSpace,
        units: &Units,
        options: &SurveyOptions,
        features: impl Fn(&dyn MetricSpace, &[usize], f64) -> Result<Vec<LocatedBar>, E> + Sync,
    ) -> Result<Self, E> {
        Self::with_distances(space, space, units, options, features)
    }

    /// The same search, reading the distances of the data as given from a quicker copy, such as a
    /// [`DistanceMatrix`] of a wide table. The other views still come from `space`.
    ///
    /// ```
    /// use tda_stats::{Error, Survey};
    ///
    /// let line = tda_mm::PointCloud::new(1, (0..40).map(f64::from).collect())?;
    /// let matrix = tda_mm::DistanceMatrix::of(&line)?;
    /// let survey = Survey::with_distances(&line, &matrix, &40.into(), &Default::default(), |_, _, _| Ok::<_, Error>(vec![]))?;
    /// assert_eq!(survey.count(Default::default(), &Default::default()).count, 0);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn with_distances<E: From<Error> + Send>(
        space: &dyn MetricSpace,
        distances: &dyn MetricSpace,
        units: &Units,
        options: &SurveyOptions,
        features: impl Fn(&dyn MetricSpace, &[usize], f64) -> Result<Vec<LocatedBar>, E> + Sync,
    ) -> Result<Self, E> {
        Error::require_equal(
            "numbers of points in the space and its copy",
            space.len() as f64,
            distances.len() as f64,
        )?;
        let (rows, units) = working_rows(space, units, options)?;
        let top = options.size.min(units.points() / 2).max(1);
        let lower = |&size: &usize| {
            Some(size / STEP).filter(|&size| size as f64 >= options.rules.smallest_size)
        };
        let mut sizes = Vec::from_iter(std::iter::successors(Some(top), lower).take(3));
        sizes.reverse();
        let working = Subspace::new(space, &rows[..]).map_err(Error::from)?;
        let (mut views, mut traced) = (Vec::new(), None);
        if options.tries_views {
            options.progress.announce("looking for other views").map_err(Error::from)?;
            views = View::worth_trying(&working).map_err(Error::from)?;
            let is_curve =
                options.degree == 1 && units.scope() == Scope::Data && traces_a_curve(&working)?;
            // A threshold is in the units of the columns, and another view can make a curve cross itself.
            views.retain(|(view, cloud)| {
                cloud.dim() > options.degree
                    && !(view.standardize && options.threshold.is_finite())
                    && !is_curve
            });
            traced =
                is_curve.then(|| ALONG_A_CURVE.apply(&working)).transpose().map_err(Error::from)?;
        }
        let own = Vec::from_iter(0..rows.len());
        // If a matrix paid for the data as given, it pays for a view that keeps all their columns.
        let shared_dim = distances.stored().and(space.coordinates()).map(|(cloud, _)| cloud.dim());
        let mut spaces: Vec<(View, Box<dyn MetricSpace>)> = Vec::new();
        for (view, cloud) in views {
            spaces.push(if Some(cloud.dim()) == shared_dim {
                (view, Box::new(DistanceMatrix::of(&cloud).map_err(Error::from)?))
            } else {
                (view, Box::new(cloud))
            });
        }
        let views = spaces;
        let is_path = options.are_windows && rows.len() == space.len();
        let others = views.iter().map(|(view, space)| Scene::new(*view, &**space, &own, is_path));
        let given = Scene::new(options.view, distances, &rows, options.are_windows);

        let looks = sizes.len() * (1 + views.len());
        let work = (1 + views.len())
            * (sizes.iter().map(|size| size * size).sum::<usize>() + top * top / 2);
        let task = &options.progress.task("steps of the search for holes", work).uneven();
        task.advance(0).map_err(Error::from)?;
        let search = Search { units: &units, options, features: &features, task };
        let has_few_edges = options.degree > 0 && search.has_few_edges(&given, top)?;
        let SurveyOptions { degree, view, .. } = *options;
        let mut survey = Self { degree, view, size: top, looks, has_few_edges, ..Self::default() };
        for scene in std::iter::once(given).chain(others) {
            let mut birth = Some(f64::INFINITY);
            for &size in &sizes {
                if birth.is_some() {
                    birth = search.look(&scene, (size, options.threshold), &mut survey)?;
                }
                task.advance(size * size).map_err(Error::from)?;
            }
            if let Some(birth) = birth.filter(|_| options.large > 0 && degree > 0) {
                search.look_closer(&scene, rows.len() == space.len(), birth, &mut survey)?;
            }
            task.advance(top * top / 2).map_err(Error::from)?;
        }
        if let Some(space) = &traced {
            let scene = Scene::new(ALONG_A_CURVE, space, &own, is_path);
            let mut large = search.large(&scene, false, options.threshold)?;
            // One chance edge of so thin a graph splits a loop in two, so it can only show that there is one.
            let Tally { holes, unsure, .. } = &mut large.tally;
            *unsure += holes.drain(holes.len().min(1)..).count();
            survey.large.extend((!holes.is_empty()).then_some(large));
        }
        Ok(survey)
    }
}

/// Whether each row leads on to the next, as the frames of a film do.
fn traces_a_curve(space: &dyn MetricSpace) -> Result<bool> {
    if !(CURVE_NEIGHBORS + 1..=LONGEST_CURVE).contains(&space.len()) {
        return Ok(false);
    }
    let graph = neighbor_graph(space, CURVE_NEIGHBORS)?;
    Ok(4 * (1..space.len()).filter(|&row| graph.distance(row - 1, row).is_finite()).count()
        > 3 * space.len())
}

/// The rows that are searched, and their units.
fn working_rows(
    space: &dyn MetricSpace,
    units: &Units,
    options: &SurveyOptions,
) -> Result<(Vec<usize>, Units)> {
    let len = space.len();
    Error::require_equal(
        "numbers of points and of rows in the units",
        len as f64,
        units.rows() as f64,
    )?;
    let most = options.size.saturating_mul(WORKING_SIZES).max(options.large);
    // Copies are no evidence, so they take no room.
    let most = (most as f64 * len as f64 / units.points() as f64) as usize;
    if len <= most {
        return Ok(((0..len).collect(), units.clone()));
    }
    let mut rows = distinct(len, most, &mut options.seed.stream("working rows", 0));
    rows.sort_unstable();
    let units = units.select(&rows);
    Ok((rows, units))
}
