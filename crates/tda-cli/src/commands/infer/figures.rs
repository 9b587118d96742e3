//! The pictures in the report of `tda infer`.

use tda_kit::barcode::{Bar, ScaleGrid};
use tda_kit::io::svg::{self, Series};
use tda_kit::mm::{Cloud, MetricSpace};
use tda_kit::persist::{Cycle, Options};
use tda_kit::stats::Subsamples;
use tda_kit::{InferOptions, Inference, Plan, SubsampleOptions};

use crate::failure::Result;
use crate::input::Draw;
use crate::report::loops::{MOST_LOOPS, Scene};
use crate::report::pictures::{self, titled, with_axes};
use crate::report::{Dye, Figure};
use crate::words::percent;

/// More curves than this cannot be told apart.
const MOST_LEVELS: usize = 6;
/// The subsamples that are drawn for the pictures, if the holes showed in another view or at a larger size.
const REDRAWN: usize = 48;

pub(super) fn draw(
    inference: &Inference,
    options: &InferOptions,
    data: Option<(&Draw, Option<&Dye>)>,
    columns: &[String],
) -> Result<Vec<Figure>> {
    let Inference { subsamples, holes, .. } = inference;
    let bootstrap = &options.estimate.bootstrap;
    let level = percent(bootstrap.confidence.level());
    let (draw, dye) = (data.map(|data| data.0), data.and_then(|data| data.1));
    let mut figures = draw.map_or(Ok(Vec::new()), |draw| planes(inference, draw, columns, dye))?;
    let evidence = draw
        .filter(|draw| draw.space.cloud().is_some())
        .map(|draw| Evidence::new(inference, draw))
        .transpose()?;
    if let Some((evidence, cloud)) =
        evidence.as_ref().and_then(|evidence| Some((evidence, evidence.cloud()?)))
    {
        let cycles = evidence.cycles(&holes.bars)?;
        let is_viewed = evidence.space.coordinates().is_some() && !inference.view.is_empty();
        let (columns, title) = if is_viewed {
            (&[][..], format!("The data, in {}", inference.view))
        } else {
            (columns, "The data".into())
        };
        let caption = match (cycles.is_empty(), cloud.dim() > 2) {
            (true, false) => "The points.",
            (true, true) => "The points, projected on a plane.",
            (false, false) => "The points, with a cycle round each hole of one subsample.",
            (false, true) => {
                "The points, projected on a plane, with a cycle round each hole of one subsample."
            }
        };
        figures.push(Figure::new(
            pictures::dyed_cloud(
                cloud,
                columns,
                dye.filter(|_| cloud.len() == evidence.draw.space.points.len()),
                &cycles,
                subsamples.record().scale.factor(),
                &titled(&title),
            ),
            caption,
        ));
    }
    if !inference.bars.is_empty() && inference.view == subsamples.record().view {
        let row = |(at, bar): (usize, &tda_kit::stats::TypicalBar)| svg::IntervalRow {
            label: format!("bar {}", at + 1),
            estimate: bar.length.estimate,
            low: bar.length.low,
            high: bar.length.high,
        };
        let rows: Vec<_> = inference.bars.iter().enumerate().map(row).collect();
        figures.push(Figure::new(
            svg::intervals(
                &rows,
                &[("", 0.0)],
                &with_axes(&titled("The longest bars"), "length", ""),
            ),
            format!("The median length of each subsample's longest bars, with {level} intervals."),
        ));
    }
    let shown =
        evidence.as_ref().and_then(|evidence| evidence.subsamples.as_ref()).unwrap_or(subsamples);
    figures.push(Figure::new(
        svg::density(shown.barcodes(), &titled("Bars of all subsamples")),
        "Noise hugs the diagonal. A hole is an island away from it.",
    ));
    let (grid, levels) =
        (ScaleGrid::covering(shown.barcodes(), 100)?, (holes.count + 1).min(MOST_LEVELS));
    let landscapes = pictures::mean_landscapes(shown, &grid, levels, bootstrap)?;
    figures.push(Figure::new(
        svg::curves(&landscapes, &with_axes(&titled("Mean landscapes"), "scale", "landscape")),
        format!("Level k is high at the scales where k holes are open at once. Each band holds its whole curve with {level} confidence."),
    ));
    if let (Some(reference), Some(distance)) = (&options.reference, &inference.distance) {
        let series = Series {
            label: String::new(),
            values: subsamples.distances_to(reference, options.metric),
        };
        figures.push(Figure::new(
            svg::histogram(
                &[series],
                &[("estimate", distance.estimate)],
                &with_axes(&titled("Distance to the reference"), "distance", ""),
            ),
            "The distance from each subsample's barcode to the reference.",
        ));
    }
    Ok(figures)
}

/// The plane of each loop of a cloud that has over two columns, coloured by its angle.
fn planes(
    inference: &Inference,
    draw: &Draw,
    columns: &[String],
    dye: Option<&Dye>,
) -> Result<Vec<Figure>> {
    let is_wide = |cloud: &&Cloud| {
        cloud.dim() > 2
            && inference.has_angles()
            && (1..=MOST_LOOPS).contains(&inference.holes.count)
    };
    let Some(given) = draw.space.cloud().filter(is_wide) else { return Ok(Vec::new()) };
    let points = &*draw.space.points;
    let (angles, viewed) =
        (inference.angles(points, &(&draw.options).into())?, inference.view.apply(points)?);
    let clouds = Some([given, viewed.coordinates().map_or(given, |(cloud, _)| cloud)]);
    let scene = Scene { loops: &angles.loops, clouds, columns, dye };
    let planes = (0..angles.loops.len()).map(|at| scene.planes(at));
    Ok(planes.collect::<Result<Vec<_>>>()?.into_iter().flatten().collect())
}

/// The data in the view, and subsamples of the size, that showed the holes.
struct Evidence<'a> {
    draw: &'a Draw,
    plan: Plan,
    space: Box<dyn MetricSpace + 'a>,
    /// `None` if the inference's own subsamples will do.
    subsamples: Option<Subsamples>,
}

impl<'a> Evidence<'a> {
    fn new(inference: &Inference, draw: &'a Draw) -> Result<Self> {
        let (own, points) = (&inference.subsamples, &*draw.space.points);
        let own_size = own.sampling().map_or(0, |sampling| sampling.size());
        let size = inference
            .holes
            .size()
            .filter(|&size| size > own_size || inference.view != own.record().view);
        let options = SubsampleOptions {
            view: Some(inference.view),
            size: size.or(Some(own_size)),
            ..draw.options.clone()
        };
        let plan = tda_kit::plan(points, &options)?.without_survey();
        let is_redrawn = size.is_some() && inference.holes.support.is_some();
        let subsamples = is_redrawn.then(|| plan.run(points, 0..REDRAWN)).transpose()?;
        Ok(Self { draw, space: plan.prepared(points)?, plan, subsamples })
    }

    /// A view with no coordinates of its own is drawn on the file's, unless a filter has left points out.
    fn cloud(&self) -> Option<&Cloud<'_>> {
        let given = self.draw.space.cloud().filter(|cloud| cloud.len() == self.space.len());
        self.space.coordinates().map(|(cloud, _)| cloud).or(given)
    }

    /// For each typical bar, the cycle of the nearest bar of the first subsample.
    fn cycles(&self, typical: &[Bar]) -> Result<Vec<Cycle<Vec<usize>>>> {
        let SubsampleOptions { degree, complex, modulus, max_memory, scale, .. } =
            self.draw.options;
        if typical.is_empty() || !(1..=2).contains(&degree) {
            return Ok(Vec::new());
        }
        let options = Options { max_degree: degree, modulus, max_memory, ..Default::default() };
        let (points, threshold) =
            (self.plan.design()?.indices(0), self.plan.threshold / scale.factor());
        let barcode =
            complex.barcodes(&*self.space, Some(&points), threshold, &options)?.remove(degree);
        let mut ranks = Vec::new();
        for bar in typical {
            let distance = |&rank: &usize| {
                let other = barcode.bars()[rank];
                let [birth, death] =
                    [other.birth(), other.death().min(threshold)].map(|end| end * scale.factor());
                (birth - bar.birth()).abs()
                    + if death == bar.death() { 0.0 } else { (death - bar.death()).abs() }
            };
            let free = (0..barcode.len()).filter(|rank| !ranks.contains(rank));
            ranks.extend(free.min_by(|a, b| distance(a).total_cmp(&distance(b))));
        }
        let count = ranks.iter().max().map_or(0, |last| last + 1);
        let cycles =
            complex.cycles(&*self.space, Some(&points), threshold, degree, count, &options)?;
        Ok(cycles
            .into_iter()
            .enumerate()
            .filter(|(rank, _)| ranks.contains(rank))
            .map(|(_, cycle)| cycle)
            .collect())
    }
}
