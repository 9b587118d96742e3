//! A file as a metric space.

use tda_kit::io::{Data, Number, Settings, fingerprint};
use tda_kit::mm::{self, DistanceMatrix, Metric, MetricSpace, PointCloud, Subspace};

use super::Source;
use crate::failure::{About, Result};
use crate::flags::*;
use crate::system::terminal::note;
use crate::words::counted;

/// A data set with its distances, filtered as the flags ask.
pub(crate) struct Space {
    pub(crate) name: String,
    pub(crate) points: Box<dyn MetricSpace>,
    /// How it was made from the file.
    pub(crate) settings: Settings,
    /// The file's row for each point, if some were left out.
    rows: Option<Vec<usize>>,
}

impl Space {
    pub(crate) fn new(args: &Args, source: Source) -> Result<Self> {
        let name = source.name.clone();
        Self::of_source(args, source)?.filtered(args).about(name)
    }

    fn of_source(args: &Args, source: Source) -> Result<Self> {
        let (name, mut settings) = (source.name.clone(), Settings::default());
        let mut measured = |cloud: PointCloud| -> Result<Box<dyn MetricSpace>> {
            let chosen: String = args.value(&POINT_METRIC)?;
            let metric = Metric::ALL.into_iter().find(|metric| metric.name() == chosen);
            settings = Settings::default().with("point_metric", chosen);
            Ok(Box::new(cloud.with_metric(metric.unwrap_or_default()).about(&name)?))
        };
        let points = match source.data {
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
            Data::Distances(matrix) => Box::new(matrix),
            Data::Sparse(edges) => Box::new(edges),
            Data::Grid(_) => {
                return Err(source.mismatch(
                    "this job needs points or distances; `tda barcode FILE --complex cubical` \
                     gives an image's barcode",
                ));
            }
            _ => return Err(source.mismatch("this job needs points or distances")),
        };
        Ok(Self { name, points, settings, rows: None })
    }

    fn filtered(mut self, args: &Args) -> Result<Self> {
        if let Some(share) = args.get(&DENSEST)? {
            let neighbor = args.value(&DENSITY_NEIGHBOR)?;
            let rows = mm::densest_points(&*self.points, neighbor, share)?;
            self.points = match self.cloud() {
                Some(cloud) => Box::new(cloud.select(&rows)?),
                None => Box::new(DistanceMatrix::of(&Subspace::new(&*self.points, &rows[..])?)?),
            };
            note(format!("{}: kept the densest {}", self.name, counted(rows.len(), "point")));
            self.settings =
                self.settings.with("densest", Number(share)).with("density_neighbor", neighbor);
            self.rows = Some(rows);
        }
        if let Some(neighbors) = args.get(&GEODESIC)? {
            let graph = mm::neighbor_graph(&*self.points, neighbors)?;
            self.points = Box::new(mm::geodesic_distances(&graph, f64::INFINITY)?);
            self.settings = self.settings.with("geodesic", neighbors);
        }
        self.settings = self.settings.with("points", self.points.len());
        Ok(self)
    }

    /// The coordinates, if the distances come from any.
    pub(crate) fn cloud(&self) -> Option<&PointCloud> {
        self.points.coordinates().map(|(cloud, _)| cloud)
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
