//! Finding the loops in a subsample, as the simplest cocycles with integer values.

use rayon::prelude::*;
use tda_barcode::{Bar, Barcode};
use tda_base::require;
use tda_complex::{Flag, Simplex};
use tda_mm::{MetricSpace, Subspace};
use tda_persist::{Options, Prime};

use super::graph::{Cochain, Graph, Scale};
use super::{AngleOptions, Loops, Pool, USUAL_SIZE};
use crate::error::refuse;
use crate::{Complex, Result};

/// So large a prime that no data have torsion of its order, and that small integers keep their size.
const MODULUS: u64 = (1 << 31) - 1;
/// The subsamples among which one with typical bars is sought.
const TRIALS: usize = 7;
/// The greatest denominator that a lift clears.
const MOST_MULTIPLE: u32 = 1000;
/// A bound on the rounds of simplifying, of which two or three are usual.
const MOST_ROUNDS: usize = 20;

/// A loop, and how often a walk along each edge of the landmarks goes round it.
pub(super) struct Class {
    pub(super) bar: Bar,
    pub(super) cochain: Cochain,
    /// The longest edge on which its angle is smoothed.
    pub(super) reach: f64,
}

pub(super) struct Found {
    pub(super) landmarks: Vec<usize>,
    pub(super) classes: Vec<Class>,
    pub(super) without_angle: Vec<Bar>,
}

pub(super) fn find(
    space: &dyn MetricSpace,
    pool: &Pool,
    loops: &Loops,
    options: &AngleOptions,
) -> Result<Found> {
    let persist = Options { max_memory: options.max_memory, ..Default::default() };
    let (landmarks, chosen) = choose(space, pool, loops, options, &persist)?;
    let (subsample, modulus) = (Subspace::new(space, &landmarks[..])?, Prime::new(MODULUS)?);
    let rips = Flag::rips(&subsample, f64::INFINITY)?;
    let persist = Options { modulus, progress: options.progress.clone(), ..persist };
    // But for torsion, the bars modulo 2 are also those over the integers.
    let barcode = tda_persist::barcodes(&rips, &persist)?.swap_remove(1);
    let (wanted, _) = nearest(&chosen, &barcode, 1.0 / 3.0);
    let is_other = |at: &usize| wanted.iter().all(|(_, place)| *place != Some(*at));
    let others = Vec::from_iter((0..barcode.len()).filter(is_other).map(|at| barcode.bars()[at]));
    let count = wanted.iter().filter_map(|&(_, place)| Some(place? + 1)).max().unwrap_or(0);
    let cocycles = tda_persist::cocycles(&rips, 1, count, &persist)?;
    let (mut classes, mut without_angle) = (Vec::new(), Vec::new());
    for (bar, place) in wanted {
        let class = place.map(|at| &cocycles[at]).and_then(|cocycle| {
            let bar = cocycle.pair.bar;
            Some(Class {
                bar,
                cochain: lift(&cocycle.cochain, modulus)?,
                reach: reach(bar, &others),
            })
        });
        match class {
            Some(class) => classes.push(class),
            None => without_angle.push(bar),
        }
    }
    if classes.len() > 1 {
        classes = simplest(&subsample, &classes);
    }
    Ok(Found { landmarks: landmarks.clone(), classes, without_angle })
}

/// A length at which the chance gaps among the `others` are closed, but well short of the death of `bar`. Across
/// an open slit the angle could jump by half a turn, and the way round would be lost.
fn reach(bar: Bar, others: &[Bar]) -> f64 {
    let Scale { radius, death, .. } = Scale::of(bar);
    let is_open = others.iter().any(|other| (radius..death).contains(&other.death()));
    if is_open { radius.midpoint(death).min(death.next_down()) } else { radius }
}

/// Each bar that is asked for: the nearest in a barcode and its place there, or else itself.
type Wanted = Vec<(Bar, Option<usize>)>;

/// The most typical of a few subsamples, and the bars that are wanted of its barcode modulo 2.
fn choose(
    space: &dyn MetricSpace,
    pool: &Pool,
    loops: &Loops,
    options: &AngleOptions,
    persist: &Options,
) -> Result<(Vec<usize>, Vec<Bar>)> {
    let size = options.size.unwrap_or(USUAL_SIZE.min(space.len()));
    if size > space.len() {
        return Err(tda_mm::Error::TooFewPoints { size, available: space.len() }.into());
    }
    let draw = |trial: usize| pool.draw(size, options.seed, "loops", trial);
    let samples = match &options.landmarks {
        Some(landmarks) => vec![landmarks.clone()],
        None if size >= pool.len() => vec![draw(0)?],
        None => (0..TRIALS).map(draw).collect::<Result<_>>()?,
    };
    let trial = |sample: Vec<usize>| {
        let barcodes = Complex::Rips.barcodes(space, Some(&sample), f64::INFINITY, persist);
        Ok((barcodes?.swap_remove(1), sample))
    };
    let mut trials: Vec<_> = samples.into_par_iter().map(trial).collect::<Result<_>>()?;
    match loops {
        Loops::Like(bars) => {
            let matched = trials
                .into_iter()
                .map(|(found, sample)| (nearest(bars, &found, 2.0 / 3.0), sample));
            let best = matched.min_by(|a, b| a.0.1.total_cmp(&b.0.1));
            let ((wanted, _), sample) = best.expect("there is a trial");
            Ok((sample, wanted.into_iter().map(|(bar, _)| bar).collect()))
        }
        Loops::Ranked(ranks) => {
            for (at, &rank) in ranks.iter().enumerate() {
                let is_new = rank > 0 && !ranks[..at].contains(&rank);
                require(is_new, "rank of a bar", rank as f64, "at least 1, and named only once")?;
            }
            trials.retain(|(found, _)| ranks.iter().all(|&rank| rank <= found.len()));
            if trials.is_empty() {
                return refuse("the barcode in degree 1 has no bar of that rank");
            }
            let length = |found: &Barcode| ranks.iter().map(|&m| found.nth_longest(m)).sum::<f64>();
            trials.sort_by(|a, b| length(&a.0).total_cmp(&length(&b.0)));
            let (found, sample) = trials.swap_remove(trials.len() / 2);
            Ok((sample, ranks.iter().map(|&m| found.bars()[m - 1]).collect()))
        }
    }
}

/// Matches `bars` with different bars of a barcode, the closest first, and gives the total misfit.
///
/// The misfit of two bars is the share of their union that is not common to them. With more than
/// `most` they are not the same loop.
fn nearest(bars: &[Bar], barcode: &Barcode, most: f64) -> (Wanted, f64) {
    let misfit = |a: Bar, b: Bar| {
        let (a, b) = (Scale::of(a), Scale::of(b));
        let common = a.death.min(b.death) - a.birth.max(b.birth);
        1.0 - common / (a.death.max(b.death) - a.birth.min(b.birth))
    };
    let mut offers = Vec::new();
    for (at, &bar) in bars.iter().enumerate() {
        let all =
            barcode.bars().iter().enumerate().map(|(to, &other)| (misfit(bar, other), at, to));
        offers.extend(all.filter(|offer| offer.0 <= most));
    }
    offers.sort_by(|a, b| a.0.total_cmp(&b.0));
    let mut wanted: Wanted = bars.iter().map(|&bar| (bar, None)).collect();
    let mut total = bars.len() as f64;
    for (misfit, at, to) in offers {
        if wanted[at].1.is_none() && wanted.iter().all(|taken| taken.1 != Some(to)) {
            (wanted[at], total) = ((barcode.bars()[to], Some(to)), total - 1.0 + misfit);
        }
    }
    (wanted, total)
}

/// The least multiple of a cocycle modulo `p` that is one over the integers, if there is a small one.
///
/// The sum round a triangle is a multiple of p. So if no value reaches p/3 it is 0, which checks the
/// lift without a look at any triangle. Asking for √p leaves no room for a multiple that fits by chance.
fn lift(cochain: &[(Simplex, u32)], p: Prime) -> Option<Cochain> {
    let modulus = i64::from(p.get());
    let lifted = |multiple: u32| {
        let term = |(edge, value): &(Simplex, u32)| {
            let residue = i64::from(p.mul(*value, multiple));
            let integer = if 2 * residue > modulus { residue - modulus } else { residue };
            let ends = [edge.vertices()[0], edge.vertices()[1]];
            (integer * integer < modulus).then_some((ends, integer as f64))
        };
        cochain.iter().map(term).collect()
    };
    (1..=MOST_MULTIPLE).find_map(lifted)
}

/// Takes whole multiples of the classes from each other for as long as that makes them smoother.
///
/// A cocycle of one loop may also go round others. This is Gauss's reduction of the lattice of
/// classes, as Scoccola et al. proposed for tori, with each class measured at its own scale.
fn simplest(subsample: &dyn MetricSpace, classes: &[Class]) -> Vec<Class> {
    let count = classes.len();
    let scales: Vec<_> = classes.iter().map(|class| Scale::of(class.bar)).collect();
    let holds_at = |class: usize, at: usize| scales[at].radius < classes[class].bar.death();
    let products_at = |at: usize| {
        let graph = Graph::new(subsample, scales[at].radius, |_| true);
        let flow = |class: usize| match holds_at(class, at) {
            true => graph.smooth_cocycle(&classes[class].cochain).steps,
            false => Vec::new(),
        };
        let flows: Vec<_> = (0..count).map(flow).collect();
        flows.iter().flat_map(|a| flows.iter().map(|b| graph.product(a, b))).collect::<Vec<_>>()
    };
    let products: Vec<_> = (0..count).into_par_iter().map(products_at).collect();
    let unit = |i| (0..count).map(|j| f64::from(u8::from(i == j))).collect::<Vec<_>>();
    let mut basis: Vec<_> = (0..count).map(unit).collect();
    let terms =
        |sum: &[f64]| Vec::from_iter(sum.iter().copied().enumerate().filter(|t| t.1 != 0.0));
    for _ in 0..MOST_ROUNDS {
        let before = basis.clone();
        for (i, j) in (0..count).flat_map(|i| (0..count).map(move |j| (i, j))) {
            let (own, other) = (terms(&basis[i]), terms(&basis[j]));
            if i == j || !other.iter().all(|&(class, _)| holds_at(class, i)) {
                continue;
            }
            let product = |a: &[(usize, f64)], b: &[(usize, f64)]| -> f64 {
                let pairs = a.iter().flat_map(|a| b.iter().map(move |b| (a, b)));
                pairs.map(|(a, b)| a.1 * b.1 * products[i][a.0 * count + b.0]).sum()
            };
            let (energy, shared, size) =
                (product(&own, &own), product(&own, &other), product(&other, &other));
            let times = (shared / size).round();
            let left = (energy - 2.0 * times * shared + times * times * size) / energy;
            // Nothing is left of a class that differs from the other only at a larger scale.
            if 1e-6 < left && left < 1.0 - 1e-6 {
                other.iter().for_each(|&(class, x)| basis[i][class] -= times * x);
            }
        }
        if basis == before {
            break;
        }
    }
    let combined = |(class, sum): (&Class, &Vec<f64>)| {
        let (mut cochain, mut reach) = (Cochain::new(), class.reach);
        for (part, times) in terms(sum) {
            // The sum is a cocycle only while all of its parts are alive.
            reach = reach.min(classes[part].bar.death().next_down());
            for (&edge, value) in &classes[part].cochain {
                *cochain.entry(edge).or_default() += times * value;
            }
        }
        Class { cochain, reach, ..*class }
    };
    classes.iter().zip(&basis).map(combined).collect()
}

#[cfg(test)]
mod tests {
    use std::f64::consts::TAU;

    use tda_mm::PointCloud;

    use super::*;

    #[test]
    fn a_lift_clears_denominators_and_refuses_what_has_none() {
        let p = Prime::new(MODULUS).unwrap();
        let on_edges =
            |values: [u32; 2]| [0, 1].map(|v| (Simplex::new([v, 2]), values[v as usize]));
        let lifted = lift(&on_edges([1, p.neg(p.inverse(2))]), p).unwrap();
        assert_eq!([lifted[&[0, 2]], lifted[&[1, 2]]], [2.0, -1.0]);
        assert_eq!(lift(&on_edges([1, p.inverse(5003)]), p), None);
    }

    #[test]
    fn a_class_takes_no_part_of_one_that_is_dead_at_its_scale() {
        let square = tda_mm::Shape::Box { dim: 2, half_width: 1.0 };
        let cloud = square.sample(50, &mut tda_mm::Seed(74).stream("cloud", 0)).unwrap();
        let loops = Loops::Ranked((1..=5).collect());
        let found = find(&cloud, &Pool::of(&cloud), &loops, &Default::default()).unwrap();
        let length = |[a, b]: [u32; 2]| {
            cloud.distance(found.landmarks[a as usize], found.landmarks[b as usize])
        };
        for Class { bar, cochain, reach } in &found.classes {
            for c in 0..50 {
                for (a, b) in (0..c).flat_map(|b| (0..b).map(move |a| (a, b))) {
                    let sides = [[a, b], [b, c], [a, c]];
                    if sides.iter().all(|&side| length(side) <= *reach) {
                        let [ab, bc, ac] = sides.map(|side| cochain.get(&side).map_or(0.0, |x| *x));
                        assert_eq!(ab + bc, ac, "{bar:?}");
                    }
                }
            }
        }
    }

    #[test]
    fn the_misfit_is_the_share_of_the_union_that_is_not_common() {
        let barcode = Barcode::from_pairs(1, [(1.0, 4.0)]).unwrap();
        let (wanted, misfit) = nearest(&[Bar::new(2.0, 5.0).unwrap()], &barcode, 1.0);
        assert_eq!((wanted[0].1, misfit), (Some(0), 0.5));
    }

    #[test]
    fn a_class_that_takes_in_another_reaches_no_further_than_its_death() {
        let corner = |at: u32| {
            let (sin, cos) = (TAU * f64::from(at) / 6.0).sin_cos();
            [cos + 9.0 * f64::from(at / 6), sin]
        };
        let hexagons = PointCloud::from_rows((0..12).map(corner)).unwrap();
        let class = |death, reach, edges: &[[u32; 2]]| Class {
            bar: Bar::new(1.0, death).unwrap(),
            cochain: edges.iter().map(|&edge| (edge, 1.0)).collect(),
            reach,
        };
        let classes = [class(1.7, 1.6, &[[0, 1], [6, 7]]), class(1.5, 1.2, &[[6, 7]])];
        let first = &simplest(&hexagons, &classes)[0];
        assert_eq!((first.cochain[&[6, 7]], first.reach), (0.0, 1.5_f64.next_down()));
    }
}
