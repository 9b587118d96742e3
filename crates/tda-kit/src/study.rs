//! Comparing groups of subjects who each have one function on a shared mesh.

use std::f64::consts::PI;
use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;
use tda_base::{require, require_positive};

use crate::Result;
use crate::barcode::Barcode;
use crate::morse::{self, Diagram, Direction, Mesh};
use crate::stats::{GroupOptions, TestResult, energy_test, permutation_test};

/// The map has this many places along each axis of the diagram.
const RESOLUTION: usize = 40;

/// What [`study`] compares, and how.
#[derive(Clone, Debug)]
pub struct StudyOptions {
    /// The degree of the features. The default is 1: for sublevel sets on a surface, the peaks.
    pub degree: usize,
    /// Which level sets are followed. The default is sublevel sets.
    pub direction: Direction,
    /// The radius within which features are counted. By default a twentieth of the levels' range.
    pub radius: Option<f64>,
    /// The distance between barcodes, and the relabelings, paired or not.
    pub groups: GroupOptions,
}

impl Default for StudyOptions {
    fn default() -> Self {
        Self {
            degree: 1,
            direction: Direction::Sublevel,
            radius: None,
            groups: GroupOptions::default(),
        }
    }
}

/// How crowded one place of the diagram is in each group.
#[derive(Clone, Debug, PartialEq)]
pub struct Concentration {
    /// The place's birth level.
    pub birth: f64,
    /// Its death level.
    pub death: f64,
    /// For each group, the mean number of features near it, for each unit of area.
    pub means: Vec<f64>,
    /// The share of the variance of that number that lies between the groups.
    pub statistic: f64,
    /// The p-value against equal groups, corrected for looking at every place.
    pub p_value: f64,
}

/// The result of [`study`].
#[derive(Clone, Debug)]
pub struct Study {
    /// Each subject's barcode, by group. For superlevel sets they are those of −f.
    pub barcodes: Vec<Vec<Barcode>>,
    /// The energy test of whether the groups differ at all.
    pub test: TestResult,
    /// Where they differ: the places of a 40 by 40 grid that have a feature near them.
    pub map: Vec<Concentration>,
    /// The radius that was used.
    pub radius: f64,
}

/// Tests whether groups differ in the topology of a function, and maps where in the diagram they do.
///
/// This is the study of section 5 of Bubenik, Carlsson, Kim and Luo. `groups[g][s]` holds the values
/// of subject s of group g, one for each vertex. The map counts each subject's finite features near
/// each place, and judges a place against the largest statistic of each relabeling, so that equal
/// groups show any place at all with at most the nominal probability.
///
/// ```
/// use tda_kit::morse::Mesh;
/// use tda_kit::{StudyOptions, study};
///
/// let tent = Mesh::new(4, [[0, 1, 3], [1, 2, 3], [0, 2, 3]])?;
/// let group = |peak: f64| (0..6).map(|s| vec![0.0, 0.0, 0.0, peak + 0.01 * f64::from(s)]).collect();
/// let groups: [Vec<_>; 2] = [group(3.0), group(4.0)];
/// let study = study(&tent, &groups, &StudyOptions::default())?;
/// assert!(study.test.p_value < 0.01);
/// assert!(study.map.iter().any(|place| place.p_value < 0.01 && place.means[1] > place.means[0]));
/// # Ok::<(), tda_kit::Error>(())
/// ```
pub fn study(mesh: &Mesh, groups: &[Vec<Vec<f64>>], options: &StudyOptions) -> Result<Study> {
    let (degree, permutation) = (options.degree, &options.groups.permutation);
    require(degree <= mesh.dim(), "degree", degree as f64, "at most the dimension of the mesh")?;
    options.radius.map_or(Ok(()), |radius| require_positive("radius", radius))?;
    let persistence =
        morse::Options { direction: options.direction, max_degree: degree, ..Default::default() };
    let sizes: Vec<_> = groups.iter().map(Vec::len).collect();
    let task = permutation.progress.task("subjects", sizes.iter().sum());
    let diagram = |values: &Vec<f64>| {
        task.advance(1)?;
        mesh.persistence(values, &persistence)
    };
    let diagrams: Vec<_> =
        groups.par_iter().flatten().map(diagram).collect::<morse::Result<_>>()?;
    let mut all = diagrams.iter().map(|diagram| diagram.barcode(degree));
    let barcodes: Vec<Vec<_>> =
        sizes.iter().map(|&size| all.by_ref().take(size).collect()).collect();
    let test = energy_test(&barcodes, &options.groups)?;

    let Counts { places, radius, by_subject } = Counts::new(&diagrams, options);
    let scores = standardized(by_subject.clone(), permutation.paired.then(|| sizes[0]));
    let maxima = Mutex::new(Vec::new());
    permutation_test(&sizes, permutation, &|order| {
        let largest = shares_between(&scores, &sizes, order).into_iter().fold(0.0, f64::max);
        maxima.lock().unwrap_or_else(PoisonError::into_inner).push(largest);
        Ok::<_, crate::Error>(largest)
    })?;
    // These include the observed labeling, so no p-value is zero.
    let maxima = maxima.into_inner().unwrap_or_else(PoisonError::into_inner);
    let observed = shares_between(&scores, &sizes, &(0..scores.len()).collect::<Vec<_>>());
    let concentration = |(place, ([birth, death], statistic)): (usize, ([f64; 2], f64))| {
        let mut counts = by_subject.iter().map(|counts| counts[place]);
        let mean = |&size: &usize| {
            counts.by_ref().take(size).sum::<f64>() / (size as f64 * PI * radius * radius)
        };
        let hits = maxima.iter().filter(|&&largest| largest >= statistic - 1e-10).count();
        let p_value = hits as f64 / maxima.len() as f64;
        Concentration { birth, death, means: sizes.iter().map(mean).collect(), statistic, p_value }
    };
    let map = places.into_iter().zip(observed).enumerate().map(concentration).collect();
    Ok(Study { barcodes, test, map, radius })
}

/// How many of each subject's features lie near each place that has any.
struct Counts {
    places: Vec<[f64; 2]>,
    radius: f64,
    by_subject: Vec<Vec<f64>>,
}

impl Counts {
    fn new(diagrams: &[Diagram], options: &StudyOptions) -> Self {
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

/// Centres each place's counts, within each of so many subjects if paired, and scales their squares
/// to sum to 1.
fn standardized(mut rows: Vec<Vec<f64>>, paired_subjects: Option<usize>) -> Vec<Vec<f64>> {
    let blocks = paired_subjects.unwrap_or(1);
    for place in 0..rows[0].len() {
        for block in 0..blocks {
            let members = rows[block..].iter().step_by(blocks).map(|row| row[place]);
            let mean = members.clone().sum::<f64>() / members.len() as f64;
            rows[block..].iter_mut().step_by(blocks).for_each(|row| row[place] -= mean);
        }
        let norm = rows.iter().map(|row| row[place] * row[place]).sum::<f64>().sqrt();
        rows.iter_mut().for_each(|row| row[place] /= norm.max(f64::MIN_POSITIVE));
    }
    rows
}

/// For each place, the share of variance between the groups that `order` makes.
fn shares_between(scores: &[Vec<f64>], sizes: &[usize], order: &[usize]) -> Vec<f64> {
    let (mut shares, mut members) = (vec![0.0; scores[0].len()], order.iter());
    for &size in sizes {
        let mut sums = vec![0.0; shares.len()];
        for &member in members.by_ref().take(size) {
            sums.iter_mut().zip(&scores[member]).for_each(|(sum, score)| *sum += score);
        }
        shares.iter_mut().zip(sums).for_each(|(share, sum)| *share += sum * sum / size as f64);
    }
    shares
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::mm::{Seed, Shape};

    /// A path of 31 vertices under noise, with a deep pit in the middle if `pit`.
    fn group(size: u64, seed: u64, pit: bool) -> Vec<Vec<f64>> {
        let subject = |subject| {
            let noise = Shape::Box { dim: 1, half_width: 1.0 }
                .sample(31, &mut Seed(seed).stream("subject", subject));
            let mut values = noise.unwrap().coords().to_vec();
            values[0] = -9.0;
            if pit {
                values[15] = -4.0;
            }
            values
        };
        (0..size).map(subject).collect()
    }

    fn run(groups: &[Vec<Vec<f64>>], paired: bool) -> Result<Study> {
        let mut options = StudyOptions { degree: 0, radius: Some(0.5), ..StudyOptions::default() };
        (options.groups.permutation.draws, options.groups.permutation.paired) = (99, paired);
        study(&Mesh::new(31, (0..30).map(|v| [v, v + 1]))?, groups, &options)
    }

    #[test]
    fn the_map_finds_a_planted_feature_and_nothing_else() {
        for paired in [false, true] {
            let study =
                run(&[group(9, 1, false), group(9, 2, false), group(9, 3, true)], paired).unwrap();
            let found: Vec<_> = study.map.iter().filter(|place| place.p_value <= 0.02).collect();
            assert!(study.test.p_value <= 0.02 && !found.is_empty());
            assert!(found.iter().all(|place| place.birth <= -3.5 && place.means[..2] == [0.0; 2]));
            let best = found.iter().max_by(|a, b| a.statistic.total_cmp(&b.statistic)).unwrap();
            assert!(
                (best.statistic - 1.0).abs() < 1e-12 && (best.means[2] - 4.0 / PI).abs() < 1e-12
            );
        }
    }

    #[test]
    fn equal_groups_show_a_place_at_the_nominal_rate() {
        let shows = |&trial: &u64| {
            let study =
                run(&[group(5, 2 * trial, false), group(8, 2 * trial + 1, false)], false).unwrap();
            study.map.iter().any(|place| place.p_value <= 0.1)
        };
        let shown = (0..300).filter(shows).count();
        assert!((15..=42).contains(&shown), "{shown}");
    }

    #[test]
    fn flat_functions_have_an_empty_map_and_bad_groups_are_refused() {
        let flat = vec![vec![0.0; 31]; 3];
        assert_eq!(run(&[flat.clone(), flat.clone()], false).unwrap().map, []);
        for groups in
            [vec![], vec![flat.clone()], vec![flat.clone(), vec![]], vec![flat, vec![vec![0.0]]]]
        {
            assert!(run(&groups, false).is_err());
        }
    }
}
