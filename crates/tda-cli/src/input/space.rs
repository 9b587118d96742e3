//! A file as a metric space.

use tda_kit::Prepared;
use tda_kit::io::{Data, Json, Labels, Settings, fingerprint};
use tda_kit::mm::{Cloud, MetricSpace, PointCloud, UnitRule};

use super::geodesic::SHORTEST_PATHS;
use super::{Source, kinds, labels};
use crate::failure::{About, Failure, Result};
use crate::flags::*;
use crate::plan;
use crate::system::terminal::{doing, note};
use crate::words::counted;

/// Whether these settings are of a space that a filter or a graph made.
pub(crate) fn is_prepared(settings: &Settings) -> bool {
    [DENSEST.name, GEODESIC.name, DIFFUSION.name, RESISTANCE.name]
        .iter()
        .any(|key| settings.get(key).is_some())
}

/// A data set with its distances, filtered as the flags ask.
pub(crate) struct Space {
    pub(crate) name: String,
    pub(crate) points: Box<dyn MetricSpace>,
    /// How it was made from the file.
    pub(crate) settings: Settings,
    /// For each point, the number from 0 of its label in the column of `--unit`.
    units: Option<Vec<usize>>,
    /// How many of the next points share rows of the file with a point, as sliding windows do.
    pub(crate) overlap: usize,
    /// The file's row for each point, if some were left out.
    rows: Option<Vec<usize>>,
    /// A label for each point, as in [`Source`].
    labels: Vec<(&'static str, Labels)>,
    /// The name of each node of a network or a matrix, by its row.
    nodes: Vec<String>,
}

impl Space {
    pub(crate) fn new(args: &Args, source: Source) -> Result<Self> {
        Self::of_source(args, source)?.prepared(args)
    }

    /// Prepares the whole data set.
    pub(crate) fn prepared(mut self, args: &Args) -> Result<Self> {
        let (view, preparation) = (plan::view(args)?.unwrap_or_default(), plan::preparation(args)?);
        self.settings = plan::joined(self.settings, &tda_kit::view_settings(view, preparation));
        if let Some(viewed) =
            doing("changing the view", || view.owned(&*self.points)).about(&self.name)?
        {
            self.points = viewed;
        }
        super::geodesic::require_room(&preparation, self.points.len()).about(&self.name)?;
        let activity = if preparation.geodesic.is_some() {
            SHORTEST_PATHS
        } else {
            "finding the densest points"
        };
        let Prepared { space: points, kept } =
            doing(activity, || preparation.apply(self.points)).about(&self.name)?;
        self.points = points;
        if let Some(kept) = kept {
            note(format!("{}: kept the densest {}", self.name, counted(kept.len(), "point")));
            self.keep(&kept);
        }
        let is_apart = |point| self.points.distance(0, point).is_infinite();
        if preparation.geodesic.is_some() && (0..self.points.len()).any(is_apart) {
            note(format!(
                "{}: the graph of --geodesic falls into parts, which can cut a hole open; a larger K joins them",
                self.name
            ));
        }
        self.settings = self.settings.with("points", self.points.len());
        Ok(self)
    }

    /// The points as the file has them.
    pub(super) fn of_source(args: &Args, source: Source) -> Result<Self> {
        let name = source.name.clone();
        let measured = |cloud: PointCloud| kinds::of_points(args, cloud).about(&name);
        let is_network = source.format.is_some_and(|format| format.is_network());
        let (points, settings) = match source.data {
            Data::Points(cloud) => measured(cloud)?,
            Data::Mesh(vertices, _) => {
                note(format!(
                    "{name}: its vertices are taken as points, and its faces are not used"
                ));
                measured(vertices)?
            }
            Data::Structure(mut models) if !models.is_empty() => {
                if models.len() > 1 {
                    note(format!(
                        "{name}: using the first of {} models; --model picks one",
                        models.len()
                    ));
                }
                measured(models.swap_remove(0))?
            }
            Data::Distances(matrix) => (Box::new(matrix) as _, Settings::default()),
            Data::Sparse(edges) => kinds::of_edges(args, edges, is_network).about(&name)?,
            Data::Grid(_) => {
                return Err(source.mismatch(
                    "this job needs points or distances; `tda barcode FILE --complex cubical` \
                     gives an image's barcode",
                ));
            }
            _ => return Err(source.mismatch("this job needs points or distances")),
        };
        let Source { rows, labels, nodes, made, overlap, .. } = source;
        let settings = plan::joined(settings, &made);
        let mut space = Self { name, points, settings, units: None, overlap, rows, labels, nodes };
        space.number_units();
        Ok(space)
    }

    /// Has the rows, labels and units follow the points, of which only those `kept` are left.
    pub(crate) fn keep(&mut self, kept: &[usize]) {
        self.rows = Some(kept.iter().map(|&point| self.row(point)).collect());
        self.labels.iter_mut().for_each(|(_, labels)| *labels = labels.select(kept));
        self.number_units();
    }

    fn number_units(&mut self) {
        let units = self.labels.iter().find(|(flag, _)| *flag == UNIT.name);
        self.units =
            units.map(|(_, units)| units.codes().iter().map(|&unit| unit as usize).collect());
    }

    /// For each column that a flag names, the label of each point.
    pub(crate) fn labels(&self, args: &Args, flag: &Flag) -> Result<Vec<Labels>> {
        Ok(labels::of_flag(args, flag, &self.labels).cloned().collect())
    }

    /// What the file calls a point: its node's name, or else its [row](Self::row).
    pub(crate) fn point_name(&self, point: usize) -> Json {
        let row = self.row(point);
        match self.nodes.get(row) {
            Some(name) => name
                .parse::<usize>()
                .ok()
                .filter(|n| n.to_string() == *name)
                .map_or(name.as_str().into(), Json::from),
            None => row.into(),
        }
    }

    /// Which rows make one independent draw, as the flags say.
    pub(crate) fn unit_rule(&self, args: &Args) -> Result<UnitRule> {
        args.accept(&UNIT);
        match (&self.units, args.get(&BLOCK)?, args.has(&INDEPENDENT)) {
            (None, None, false) if self.overlap > 0 => Ok(UnitRule::Overlapping(self.overlap)),
            (None, None, false) => Ok(UnitRule::Find),
            (Some(labels), None, false) => Ok(UnitRule::Labels(labels[..].into())),
            (None, Some(length), false) => Ok(UnitRule::Blocks(length)),
            (None, None, true) => Ok(UnitRule::Independent),
            _ => Err(Failure::usage(
                "--unit, --block and --independent each say what one draw is; keep one",
            )),
        }
    }

    /// The coordinates, if the distances come from any.
    pub(crate) fn cloud(&self) -> Option<&Cloud<'_>> {
        self.points.coordinates().map(|(cloud, _)| cloud)
    }

    /// Whether the points are balls.
    pub(crate) fn has_radii(&self) -> bool {
        self.cloud().is_some_and(|cloud| cloud.radii().is_some())
    }

    /// The row of the file, from 0 and not counting its header, that holds a point.
    pub(crate) fn row(&self, point: usize) -> usize {
        self.rows.as_ref().map_or(point, |rows| rows[point])
    }

    /// A hash of the data, by which shards know that they belong together.
    pub(crate) fn fingerprint(&self) -> u64 {
        if let Some(cloud) = self.cloud() {
            return fingerprint(cloud.coords().iter().copied());
        }
        let mut sum = 0u64;
        self.points.pairs_within(f64::INFINITY, &mut |i, j, distance| {
            sum = sum.wrapping_add(fingerprint([i as f64, j as f64, distance]));
        });
        sum
    }
}
