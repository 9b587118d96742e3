//! One subsample's angle round one loop, and how it is carried to any point.

use std::f64::consts::TAU;

use tda_base::simd::dispatch;
use tda_mm::{DistanceRows, MetricSpace, Subspace};

use super::classes::Class;
use super::graph::{Flow, Graph, Scale, kernel};
use super::length::Ruler;
use super::{mean_turn, step};
use crate::Result;

/// Sums are taken in this many strands, whatever the width of the processor's vectors.
const LANES: usize = 8;
/// A point is on the loop if this many of the loop's landmarks are near it: a place and its two sides.
const LEAST_NEAR: f64 = 3.0;

/// Where a point is.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub(super) turn: f64,
    pub(super) is_on: bool,
}

pub(super) struct Chart {
    scale: Scale,
    /// The landmarks on the loop, and their smoothest angles.
    rows: Vec<usize>,
    turns: Vec<f64>,
    /// The cosines and the sines of those, times the landmarks' shares.
    vectors: [Vec<[f64; LANES]>; 2],
    /// From those angles to length along the loop.
    ruler: Ruler,
}

impl Chart {
    /// A chart for each class, on the landmarks that their cocycles are on.
    pub(super) fn of_classes(
        space: &dyn MetricSpace,
        landmarks: &[usize],
        classes: &[Class],
    ) -> Result<Vec<Self>> {
        let subsample = Subspace::new(space, landmarks)?;
        let solve = |class: &Class, keeps: &dyn Fn(usize) -> bool| {
            let graph = Graph::new(&subsample, class.reach, keeps);
            let flow = graph.smooth_cocycle(&class.cochain);
            (graph.product(&flow.steps, &flow.steps), graph, flow)
        };
        let whole: Vec<_> = classes.iter().map(|class| solve(class, &|_| true)).collect();
        let chart = |(at, class): (usize, &Class)| {
            let ((energy, graph, flow), scale) = (&whole[at], Scale::of(class.bar));
            let others = whole[..at].iter().chain(&whole[at + 1..]);
            let detours: Vec<_> = others.map(|other| graph.detours(flow, &other.2.turns)).collect();
            let keeps = |at: usize| !detours.iter().any(|is_detour| is_detour[at]);
            match (!detours.is_empty()).then(|| solve(class, &keeps)) {
                // Far less is left only if the loop itself was cut.
                Some((left, graph, flow)) if 4.0 * left > *energy => {
                    Self::new(landmarks, scale, &graph, &flow)
                }
                _ => Self::new(landmarks, scale, graph, flow),
            }
        };
        Self::measured(space, classes.iter().enumerate().map(chart).collect())
    }

    /// Charts on other landmarks that go round as the `guides` do, and start where they start. One
    /// places no point if the landmarks do not close its loop.
    pub(super) fn following(
        space: &dyn MetricSpace,
        landmarks: &[usize],
        guides: &[Locator],
    ) -> Result<Vec<Self>> {
        let subsample = Subspace::new(space, landmarks)?;
        let chart = |guide: &Locator| {
            let (places, scale) = (guide.turns_on_loop(landmarks), guide.chart.scale);
            let turns: Vec<_> = places.iter().map(|turn| turn.unwrap_or(0.0)).collect();
            // These landmarks may leave a wider gap than the guide's. Smoothing then flattens the angle.
            let widest = scale.death.next_down();
            for (radius, least) in
                [(scale.radius, 0.1), (scale.radius.midpoint(widest), 0.1), (widest, 1e-3)]
            {
                let graph = Graph::new(&subsample, radius, |at| places[at].is_some());
                let (rough, flow) = (graph.steps(&turns), graph.smooth_angle(turns.clone()));
                if graph.product(&flow.steps, &flow.steps) > least * graph.product(&rough, &rough) {
                    return Self::new(landmarks, Scale { radius, ..scale }, &graph, &flow);
                }
            }
            let (rows, turns, vectors, ruler) = Default::default();
            Self { scale, rows, turns, vectors, ruler }
        };
        let mut charts = Self::measured(space, guides.iter().map(chart).collect())?;
        for (chart, guide) in charts.iter_mut().zip(guides) {
            let Self { rows, turns, ruler, .. } = guide.chart;
            let own = Locator::new(space, chart)?.turns_on_loop(rows);
            let gaps =
                own.iter().zip(turns).filter_map(|(own, &to)| Some(step((*own)?, ruler.at(to))));
            chart.ruler.offset = mean_turn(gaps).0;
        }
        Ok(charts)
    }

    fn new(landmarks: &[usize], scale: Scale, graph: &Graph, flow: &Flow) -> Self {
        let moving = graph.moving(flow);
        let vectors = [f64::cos, f64::sin].map(|part| {
            let mut values = vec![[0.0; LANES]; moving.len().div_ceil(LANES)];
            for (value, &at) in values.as_flattened_mut().iter_mut().zip(&moving) {
                *value = graph.shares[at] * part(TAU * flow.turns[at]);
            }
            values
        });
        let (rows, turns) = moving.iter().map(|&at| (landmarks[at], flow.turns[at])).unzip();
        Self { scale, rows, turns, vectors, ruler: Ruler::default() }
    }

    /// Gives each chart its ruler, which must know of the other loops that share its landmarks.
    fn measured(space: &dyn MetricSpace, mut charts: Vec<Self>) -> Result<Vec<Self>> {
        let locators = Locator::of_all(space, &charts)?;
        let ruler = |(at, chart): (usize, &Self)| {
            let count = chart.rows.len().min(Ruler::MOST_POINTS);
            let (rows, mut others) = (&chart.rows[..count], Vec::new());
            for other in locators[..at].iter().chain(&locators[at + 1..]) {
                let places = other.places(rows);
                if 2 * places.iter().flatten().filter(|place| place.is_on).count() > count {
                    others.push(places.iter().map(|place| place.map_or(0.0, |p| p.turn)).collect());
                }
            }
            Ruler::fit(space, rows, chart.scale.radius, chart.turns[..count].to_vec(), &others)
        };
        let rulers = charts.iter().enumerate().map(ruler).collect::<Result<Vec<_>>>()?;
        drop(locators);
        charts.iter_mut().zip(rulers).for_each(|(chart, ruler)| chart.ruler = ruler);
        Ok(charts)
    }
}

/// A chart, ready to place points.
pub(super) struct Locator<'a> {
    chart: &'a Chart,
    distances: DistanceRows<'a>,
}

impl<'a> Locator<'a> {
    pub(super) fn new(space: &'a dyn MetricSpace, chart: &'a Chart) -> Result<Self> {
        Ok(Self { chart, distances: DistanceRows::new(space, &chart.rows)? })
    }

    pub(super) fn of_all(space: &'a dyn MetricSpace, charts: &'a [Chart]) -> Result<Vec<Self>> {
        charts.iter().map(|chart| Self::new(space, chart)).collect()
    }

    /// The weighted mean of the angles of the landmarks near a point, unless all are infinitely far.
    pub(super) fn place(&self, row: usize, scratch: &mut Vec<[f64; LANES]>) -> Option<Place> {
        let Chart { scale, vectors: [cosines, sines], ruler, .. } = self.chart;
        scratch.resize(cosines.len(), [0.0; LANES]);
        *scratch.last_mut()? = [f64::INFINITY; LANES];
        self.distances.fill(row, scratch.as_flattened_mut());
        // No gap along the loop is wider than its birth.
        let (near, unit) = ((2.0 * scale.birth).min(scale.death), scale.radius.recip());
        let (least, count, cos, sin) = dispatch(
            #[inline(always)]
            || {
                let (mut least, mut count) = ([f64::INFINITY; LANES], [0.0; LANES]);
                for block in scratch.iter() {
                    for lane in 0..LANES {
                        least[lane] =
                            if block[lane] < least[lane] { block[lane] } else { least[lane] };
                        count[lane] += if block[lane] <= near { 1.0 } else { 0.0 };
                    }
                }
                let least = least.into_iter().fold(f64::INFINITY, f64::min);
                // A far point looks as far past its nearest landmark as the graph looks past the birth.
                let limit = 1.0 + ((least * unit).powi(2) - (scale.birth * unit).powi(2)).max(0.0);
                let (mut cos, mut sin) = ([0.0; LANES], [0.0; LANES]);
                for ((block, cosines), sines) in scratch.iter().zip(cosines).zip(sines) {
                    for lane in 0..LANES {
                        let weight = kernel(limit - (block[lane] * unit) * (block[lane] * unit));
                        cos[lane] += weight * cosines[lane];
                        sin[lane] += weight * sines[lane];
                    }
                }
                let [count, cos, sin] = [count, cos, sin].map(|lanes| lanes.iter().sum::<f64>());
                (least, count, cos, sin)
            },
        );
        let place = || Place { turn: ruler.at(sin.atan2(cos) / TAU), is_on: count >= LEAST_NEAR };
        least.is_finite().then(place)
    }

    fn places(&self, rows: &[usize]) -> Vec<Option<Place>> {
        let mut scratch = Vec::new();
        rows.iter().map(|&row| self.place(row, &mut scratch)).collect()
    }

    fn turns_on_loop(&self, rows: &[usize]) -> Vec<Option<f64>> {
        let turn = |place: Option<Place>| place.filter(|place| place.is_on).map(|place| place.turn);
        self.places(rows).into_iter().map(turn).collect()
    }
}
