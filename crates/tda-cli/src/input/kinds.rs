//! Points that are places, balls or in a box, and networks, each as a metric space.

use tda_kit::io::{Data, Number, Settings, place_columns};
use tda_kit::mm::{self, Metric, MetricSpace, PeriodicCloud, PointCloud, SparseDistances};

use super::Source;
use super::geodesic::SHORTEST_PATHS;
use crate::failure::{About, Failure, Result};
use crate::flags::*;
use crate::plan::for_each_axis;
use crate::system::memory;
use crate::system::terminal::{doing, note};

/// Whether the command judges data by their subsamples.
pub(super) fn subsamples(args: &Args) -> bool {
    args.command.reading != Reading::Whole
}

impl Source {
    /// Picks the columns of places, gives points their radii, and names the columns that are used.
    pub(super) fn settle_points(&mut self, args: &Args, file: &str) -> Result<()> {
        let radii = self.labels(args, &POINT_RADII)?.pop();
        let Data::Points(cloud) = &mut self.data else {
            return match radii {
                Some(_) => Err(self.mismatch("--point-radii needs points")),
                None => {
                    self.name_columns();
                    Ok(())
                }
            };
        };
        let takes = |flag: &Flag| args.command.flags().any(|own| own.name == flag.name);
        let metric =
            args.clone().has(&POINT_METRIC).then(|| point_metric(&args.clone())).transpose()?;
        match (place_columns(&self.columns), metric) {
            (Some(places), Some(Metric::Haversine)) => {
                *cloud = PointCloud::from_rows(cloud.points().map(|row| places.map(|j| row[j])))?;
                self.columns = places.map(|j| self.columns[j].clone()).into();
            }
            (Some(_), None) if takes(&POINT_METRIC) => note(format!(
                "{file}: longitude and latitude are taken as flat coordinates; --point-metric haversine gives kilometres on the globe"
            )),
            _ => {}
        }
        if let Some(labels) = radii {
            let unread = || {
                Failure::run(format!(
                    "{file}: the radii in column `{}` are not all numbers",
                    labels.name()
                ))
            };
            *cloud =
                cloud.clone().with_radii(labels.numbers().ok_or_else(unread)?).about(&self.name)?;
            self.made = Settings::default().with("point_radii", labels.name());
        } else if let Some(name) =
            self.columns.iter().find(|name| name.eq_ignore_ascii_case("radius"))
            && takes(&POINT_RADII)
        {
            note(format!(
                "{file}: column `{name}` is read as a coordinate; --point-radii {name} makes the points balls"
            ));
        }
        self.name_columns();
        Ok(())
    }

    fn name_columns(&mut self) {
        // The placeholders of our own tables, like no names at all, say nothing.
        let names = match &self.columns[..] {
            all if all.iter().zip(1..).all(|(name, at)| *name == format!("x{at}")) => return,
            all @ [first, .., last] if all.len() > 24 => {
                format!("{first} to {last} ({} columns)", all.len())
            }
            all => all.join(" "),
        };
        self.made = std::mem::take(&mut self.made).with("columns", names);
    }
}

fn point_metric(args: &Args) -> Result<Metric> {
    let chosen: String = args.value(&POINT_METRIC)?;
    let known = Metric::ALL.into_iter().find(|metric| metric.name() == chosen);
    known.ok_or_else(|| POINT_METRIC.missing())
}

/// Points under the distance that the flags ask for, and the settings that say which.
pub(super) fn of_points(
    args: &Args,
    cloud: PointCloud,
) -> Result<(Box<dyn MetricSpace>, Settings)> {
    let metric = point_metric(args)?;
    let settings = Settings::default().with("point_metric", metric.name());
    let Some(sides) = for_each_axis(&args.list::<f64>(&BOX)?, cloud.dim(), &BOX)? else {
        let cloud = cloud.with_metric(metric).map_err(|error| match error {
            mm::Error::NotGeographic { .. } | mm::Error::OffGlobe { .. } => {
                Failure::run(format!("{error}; pick them with --columns, longitude first"))
            }
            error => error.into(),
        })?;
        return Ok((Box::new(cloud), settings));
    };
    if metric != Metric::Euclidean {
        return Err(Failure::usage(format!(
            "--box has Euclidean distances, and not {metric}; leave one out"
        )));
    }
    let periodic = PeriodicCloud::new(&cloud, &sides)?;
    if cloud.bounds().iter().zip(&sides).any(|([low, high], side)| high - low > 2.0 * side) {
        note(
            "the points spread over more than twice the side of --box, and are wrapped into it; check its unit",
        );
    }
    let sides: Vec<String> = sides.into_iter().map(|side| Number(side).to_string()).collect();
    Ok((Box::new(periodic), settings.with("box", sides.join(" "))))
}

/// A network's edges or its shortest paths, and the settings that say which.
pub(super) fn of_edges(
    args: &Args,
    edges: SparseDistances,
    is_network: bool,
) -> Result<(Box<dyn MetricSpace>, Settings)> {
    let asked = args.get::<Network>(&NETWORK)?;
    // A subsample of the nodes keeps almost none of the edges.
    let takes_paths = asked.map_or(is_network && subsamples(args), |kind| kind == Network::Paths);
    let mut settings = Settings::default();
    if is_network || asked.is_some() {
        settings =
            settings.with("network", if takes_paths { Network::Paths } else { Network::Edges });
    }
    if is_network {
        settings = settings.with("weights", args.value::<Weighting>(&WEIGHTS)?);
    }
    if !takes_paths {
        return Ok((Box::new(edges), settings));
    } else if asked.is_none() {
        note(
            "nodes are as far apart as the shortest path between them; `tda barcode` gives the cycles of the edges themselves",
        );
    }
    let job = format!("holding the shortest paths between {} nodes", edges.len());
    memory::require(
        4.0 * (edges.len() as f64).powi(2),
        &job,
        "use `tda barcode` with --network edges",
    )?;
    Ok((
        Box::new(doing(SHORTEST_PATHS, || mm::geodesic_distances(&edges, f64::INFINITY))?),
        settings,
    ))
}
