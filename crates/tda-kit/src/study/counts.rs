//! A grid of places in the diagram, and the features near each.

use rayon::prelude::*;

use crate::StudyOptions;
use crate::morse::{Diagram, Direction};

/// The map has this many places along each axis of the diagram.
const RESOLUTION: usize = 40;

/// How many of each subject's features lie near each place that has any.
pub(super) struct Counts {
    pub(super) places: Vec<[f64; 2]>,
    pub(super) radius: f64,
    pub(super) by_subject: Vec<Vec<f64>>,
}

impl Counts {
    pub(super) fn new(diagrams: &[Diagram], options: &StudyOptions) -> Self {
        let points = |diagram: &Diagram| {
            let finite = diagram.features[options.degree].iter().filter(|f| f.length().is_finite());
            finite.map(|f| [f.birth, f.death]).collect::<Vec<_>>()
        };
        let subjects: Vec<_> = diagrams.iter().map(points).collect();
        let levels = subjects.iter().flatten().flatten().copied();
        let low = levels.clone().reduce(f64::min).unwrap_or(0.0);
        let range = levels.reduce(f64::max).map_or(1.0, |high| high - low);
        let (radius, step) =
            (options.radius.unwrap_or(range / 20.0), range / (RESOLUTION - 1) as f64);
        let level = |index: usize| low + step * index as f64;
        let near = |x: f64| {
            ((x - radius - low) / step) as usize
                ..=(((x + radius - low) / step).ceil() as usize).min(RESOLUTION - 1)
        };
        let count = |points: &Vec<[f64; 2]>| {
            let mut counts = vec![0.0; RESOLUTION * RESOLUTION];
            for &[birth, death] in points {
                for (i, j) in near(birth).flat_map(|i| near(death).map(move |j| (i, j))) {
                    let offset = [level(i) - birth, level(j) - death].map(|gap| gap / radius);
                    counts[i * RESOLUTION + j] +=
                        f64::from(offset[0] * offset[0] + offset[1] * offset[1] <= 1.0);
                }
            }
            counts
        };
        let full: Vec<_> = subjects.par_iter().map(count).collect();
        let is_beside_the_features = |place: &usize| match options.direction {
            Direction::Sublevel => place / RESOLUTION <= place % RESOLUTION,
            Direction::Superlevel => place / RESOLUTION >= place % RESOLUTION,
        };
        let places = (0..RESOLUTION * RESOLUTION).filter(is_beside_the_features);
        let used: Vec<_> =
            places.filter(|&place| full.iter().any(|counts| counts[place] > 0.0)).collect();
        Self {
            places: used
                .iter()
                .map(|place| [level(place / RESOLUTION), level(place % RESOLUTION)])
                .collect(),
            radius,
            by_subject: full
                .iter()
                .map(|counts| used.iter().map(|&place| counts[place]).collect())
                .collect(),
        }
    }
}
