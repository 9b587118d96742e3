use std::f64::consts::{PI, TAU};

use proptest::prelude::*;
use rand::RngExt;
use rand_distr::StandardNormal;
use statrs::distribution::{ContinuousCDF, Normal};
use tda_barcode::{Barcode, bottleneck};
use tda_complex::Explicit;
use tda_mm::{MetricSpace, PointCloud, Seed, Shape};
use tda_morse::manifold::{Disk, Flat, Manifold, Sphere, Surface};
use tda_morse::{
    Direction, Error, Feature, Grid, LeastFavorable, Mesh, Minimax, Options, Regression,
    RegressionOptions, regress,
};
use tda_persist::Prime;

use crate::manifolds::{ball, manifolds, scatter, scatter_unevenly};
use crate::support::{Cubical, reference};

pub(crate) fn noisy(values: &[f64], sigma: f64, seed: u64) -> Vec<f64> {
    let mut rng = Seed(seed).stream("noise", 0);
    values.iter().map(|value| value + sigma * rng.sample::<f64, _>(StandardNormal)).collect()
}

pub(crate) fn known(lipschitz: f64, sigma: f64) -> RegressionOptions {
    RegressionOptions { sigma: Some(sigma), ..RegressionOptions::new(lipschitz) }
}

pub(crate) fn sup_distance(f: &[f64], g: &[f64]) -> f64 {
    f.iter().zip(g).map(|(x, y)| (x - y).abs()).fold(0.0, f64::max)
}

fn significant(fit: &Regression) -> Vec<usize> {
    let features = &fit.diagram.as_ref().unwrap().features;
    features
        .iter()
        .map(|features| features.iter().filter(|f| fit.is_significant(f)).count())
        .collect()
}

#[test]
fn the_constants_are_the_papers() {
    let options = RegressionOptions { smoothness: 0.5, ..RegressionOptions::new(2.0) };
    let minimax = Minimax::new(&Sphere::new(2).unwrap(), 1_000_000, 3.0, &options).unwrap();
    let constant =
        2.0_f64.powf(2.0 / 3.0) * (9.0 * 4.0 * PI * 2.5 * 4.0 / (TAU * 0.25)).powf(1.0 / 6.0);
    let rate = (1e6_f64.ln() / 1e6).powf(1.0 / 6.0);
    let kappa = (constant * rate / 2.0).powi(-2);
    assert!(
        sup_distance(
            &[minimax.constant, minimax.rate, minimax.bandwidth],
            &[constant, rate, 1.0 / kappa]
        ) < 1e-12
    );
    assert_eq!(minimax.center_count, (7.45 * kappa * kappa * 81.0) as usize);
    assert_eq!(
        Minimax::new(&Sphere::new(2).unwrap(), 500, 1e-3, &options).unwrap().center_count,
        500
    );
}

/// The Voronoi cells of `centers` as a cell complex: a simplex for each point of the manifold at
/// which cells meet, found by trying every triple.
fn meetings(manifold: &dyn Manifold, centers: &PointCloud) -> Vec<Vec<u32>> {
    let count = centers.len() as u32;
    let lifted = |i: u32| match *centers.point(i as usize) {
        [x, y] => [x, y, x * x + y * y],
        [x, y, z] => [x, y, z],
        _ => unreachable!(),
    };
    let mut simplices = Vec::new();
    for triple in (0..count).flat_map(|a| (0..a).flat_map(move |b| (0..b).map(move |c| [c, b, a])))
    {
        let [a, b, c] = triple.map(lifted);
        let normal = [(1, 2), (2, 0), (0, 1)]
            .map(|(i, j)| (b[i] - a[i]) * (c[j] - a[j]) - (b[j] - a[j]) * (c[i] - a[i]));
        let candidates = match centers.dim() {
            2 => vec![vec![-normal[0] / normal[2] / 2.0, -normal[1] / normal[2] / 2.0]],
            _ => [1.0, -1.0]
                .map(|sign| {
                    normal.map(|x| sign * x / normal[0].hypot(normal[1]).hypot(normal[2])).to_vec()
                })
                .to_vec(),
        };
        for mut corner in candidates {
            let inside = manifold.project(&mut corner);
            let distance = |i: u32| manifold.distance(&corner, centers.point(i as usize));
            if inside && (0..count).all(|i| distance(i) > distance(triple[0]) - 1e-9) {
                simplices.push(triple.to_vec());
            }
        }
    }
    simplices
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(60))]

    #[test]
    fn the_estimate_and_its_band_follow_the_formulas(
        which in 0..manifolds().len(),
        n in 2..150_usize,
        sigma in prop::sample::select(&[0.0, 0.01, 0.5, 9.0][..]),
        beta in prop::sample::select(&[1.0, 0.6][..]),
        seed: u64,
    ) {
        let manifold = &*manifolds()[which].0;
        let points = scatter_unevenly(manifold, n, seed);
        let cone = |point| manifold.distance(points.point(0), point).powf(beta);
        let y = noisy(&Vec::from_iter(points.points().map(cone)), sigma, seed);
        let fit = regress(manifold, &points, &y, &RegressionOptions { smoothness: beta, ..known(2.0, sigma) }).unwrap();
        let net = manifold.net(fit.minimax.center_count).unwrap();
        let z = Normal::standard().inverse_cdf(1.0 - 0.05 / (2 * net.radii.len()) as f64);
        let mut band = 0.0_f64;
        for ((center, radius), value) in net.centers.points().zip(&net.radii).zip(&fit.values) {
            let distances: Vec<_> = points.points().map(|point| manifold.distance(center, point)).collect();
            let mut weights: Vec<_> = distances.iter().map(|d| (1.0 - (d / fit.minimax.bandwidth).powf(beta)).max(0.0)).collect();
            if weights.iter().all(|&weight| weight == 0.0) {
                let least = distances.iter().fold(f64::INFINITY, |a, &b| a.min(b));
                weights[(0..n).find(|&i| distances[i] < least + 1e-12 && y[i] == *value).unwrap()] = 1.0;
            }
            let total: f64 = weights.iter().sum();
            let mean = |f: &dyn Fn(usize) -> f64| (0..n).map(|i| weights[i] / total * f(i)).sum::<f64>();
            prop_assert!((value - mean(&|i| y[i])).abs() < 1e-7);
            let bias = 2.0 * (mean(&|i| distances[i].powf(beta)) + radius.powf(beta));
            band = band.max(bias + z * sigma * mean(&|i| weights[i] / total).sqrt());
        }
        prop_assert!((fit.band - band).abs() < 1e-6, "{} against {band}", fit.band);
    }

    #[test]
    fn the_diagram_is_that_of_the_voronoi_cells(on_disk: bool, n in 2..48_usize, seed: u64) {
        let (disk, sphere) = (Disk::new(2.0).unwrap(), Sphere::new(2).unwrap());
        let manifold: &dyn Manifold = if on_disk { &disk } else { &sphere };
        let fit = regress(manifold, &scatter(manifold, n, seed), &noisy(&vec![0.0; n], 0.03, seed), &known(1.0, 0.03)).unwrap();
        let cells = Mesh::new(fit.values.len(), meetings(manifold, &fit.centers)).unwrap();
        let value = |simplex: &[u32]| simplex.iter().map(|&v| fit.values[v as usize]).fold(f64::MIN, f64::max);
        let complex = Explicit::new((0..3).flat_map(|dim| cells.simplices(dim)).map(|s| (s, value(s)))).unwrap();
        prop_assert_eq!(fit.diagram.unwrap().barcodes(), reference(&complex, 3, Prime::TWO));
    }

    #[test]
    fn the_diagram_on_a_box_or_torus_is_that_of_the_estimate_as_an_image(periodic: bool, seed: u64) {
        let flat = if periodic { Flat::torus(&[2.0, 1.0]) } else { Flat::cuboid(&[[0.0, 2.0], [0.0, 1.0]]) }.unwrap();
        let fit = regress(&flat, &scatter(&flat, 32, seed), &noisy(&[0.0; 32], 0.01, seed), &known(1.0, 0.01)).unwrap();
        let pixel = |i: u32| [f64::from(i / 8), f64::from(i % 8)].map(|place| (place + 0.5) / 8.0);
        let image = fit.predict(&flat, &PointCloud::from_rows((0..128).map(pixel)).unwrap()).unwrap();
        let image = Grid::new(vec![16, 8], image).unwrap().with_periodic(vec![periodic; 2]).unwrap();
        let expected = reference(&Cubical(&image, Direction::Sublevel), 2 + usize::from(periodic), Prime::TWO);
        prop_assert_eq!(fit.diagram.unwrap().barcodes(), expected);
    }

    #[test]
    fn the_least_favorable_functions_are_in_the_class(which in 0..7_usize, beta in 0.5..=1.0, seed: u64) {
        let (manifold, options) = (&*manifolds()[which].0, RegressionOptions { smoothness: beta, ..known(3.0, 0.3) });
        let minimax = Minimax::new(manifold, 300, 0.3, &options).unwrap();
        let f = LeastFavorable::new(manifold, &minimax, &options, &mut Seed(seed).stream("signs", 0)).unwrap();
        let points = PointCloud::from_rows(f.centers.points().take(40).chain(scatter(manifold, 40, seed).points())).unwrap();
        let values = f.values(&points).unwrap();
        prop_assert!((values[0].abs() - minimax.error).abs() < 1e-6);
        for (i, j) in (0..points.len()).flat_map(|i| (0..i).map(move |j| (i, j))) {
            let distance = manifold.distance(points.point(i), points.point(j));
            prop_assert!((values[i] - values[j]).abs() <= 3.0 * distance.powf(beta) + 1e-6);
        }
    }
}

fn two_bumps(p: &[f64]) -> f64 {
    (2.0 - 0.4 * (p[0] + 1.5).hypot(p[1])).max(1.4 - 0.4 * (p[0] - 1.5).hypot(p[1])).max(0.0)
}

#[test]
fn the_two_bumps_have_the_papers_diagram() {
    let expected = Barcode::from_pairs(1, [(0.0, 2.0), (1.1, 1.4)]).unwrap();
    let holes = |f: &dyn Fn(&[f64]) -> f64| {
        let nodes =
            (0..81 * 81).map(|i| [f64::from(i / 81), f64::from(i % 81)].map(|x| x / 4.0 - 10.0));
        let values =
            nodes.map(|p| if p[0].hypot(p[1]) <= 10.0 { f(&p) } else { f64::NAN }).collect();
        Grid::masking_nan(vec![81, 81], values)
            .unwrap()
            .persistence(&Options::default())
            .unwrap()
            .barcode(1)
    };
    let (two, one) = (holes(&two_bumps), holes(&|p| (2.2 - 0.4 * p[0].hypot(p[1])).max(0.0)));
    assert!(two.len() == 2 && bottleneck(&two, &expected) < 1e-12);
    assert!((bottleneck(&two, &one) - 0.2).abs() < 1e-12);

    let disk = Disk::new(10.0).unwrap();
    let points = disk.net(30_000).unwrap().centers;
    let y = noisy(&points.points().map(two_bumps).collect::<Vec<_>>(), 0.01, 1);
    let fit = regress(&disk, &points, &y, &known(0.4, 0.01)).unwrap();
    assert!(bottleneck(&fit.diagram.as_ref().unwrap().barcode(1), &expected) <= fit.band);
    assert_eq!(significant(&fit), [1, 2, 0]);
}

#[test]
fn a_feature_is_significant_beyond_twice_the_band() {
    let (interval, points) =
        (Flat::interval(0.0, 1.0).unwrap(), PointCloud::new(1, vec![0.2, 0.8]).unwrap());
    let fit = regress(&interval, &points, &[0.0, 1.0], &known(1.0, 0.1)).unwrap();
    let lasting = |bands: f64| Feature {
        birth: 0.0,
        death: bands * fit.band,
        birth_site: 0,
        death_site: Some(0),
    };
    assert_eq!(
        [1.5, 2.0, 2.01, -2.01].map(|bands| fit.is_significant(&lasting(bands))),
        [false, false, true, true]
    );
}

/// The mean sup error over C₀ψₙ, and the share of trials in which the band held, on the circle.
fn simulate(n: usize, design: fn(f64) -> f64, sigma: Option<f64>) -> (f64, f64) {
    let (circle, trials) = (Flat::circle(TAU).unwrap(), 60);
    let options = RegressionOptions { sigma, slack: 0.25, ..RegressionOptions::new(1.0) };
    let minimax = Minimax::new(&circle, n, 0.3, &options).unwrap();
    let probes = circle.net(2000).unwrap().centers;
    let (mut ratio, mut covered) = (0.0, 0.0);
    for trial in 0..trials {
        let mut rng = Seed(trial).stream("design", 0);
        let f = LeastFavorable::new(&circle, &minimax, &options, &mut rng).unwrap();
        let points =
            PointCloud::new(1, (0..n).map(|_| TAU * design(rng.random())).collect()).unwrap();
        let fit =
            regress(&circle, &points, &noisy(&f.values(&points).unwrap(), 0.3, trial), &options)
                .unwrap();
        let error =
            sup_distance(&fit.predict(&circle, &probes).unwrap(), &f.values(&probes).unwrap());
        ratio += error / minimax.error / trials as f64;
        covered += f64::from(error <= fit.band) / trials as f64;
    }
    (ratio, covered)
}

#[test]
fn the_error_is_near_the_minimax_one_and_inside_the_band() {
    let (ratio, covered) = simulate(1000, |u| u, Some(0.3));
    assert!((0.85..1.15).contains(&ratio) && covered >= 0.95, "{ratio} {covered}");
    assert!(simulate(500, |u| u * u * u, None).1 >= 0.95);
    assert!(simulate(8, |u| u, None).1 >= 0.95);
}

#[test]
fn sigma_is_estimated_even_from_a_few_repeated_points() {
    let interval = Flat::interval(-2.0, 2.0).unwrap();
    let repeats = PointCloud::new(1, (0..4000).map(|i| f64::from(i % 3)).collect()).unwrap();
    for (seed, points) in (0..).zip([&scatter(&interval, 4000, 1), &repeats, &repeats, &repeats]) {
        let y = noisy(points.coords(), 0.3, seed);
        let fit = regress(&interval, points, &y, &RegressionOptions::new(1.0)).unwrap();
        assert!((fit.sigma / 0.3 - 1.0).abs() < 0.04, "{}", fit.sigma);
    }
}

#[test]
fn copied_rows_count_once_but_tied_measurements_all_count() {
    let interval = Flat::interval(-2.0, 2.0).unwrap();
    // One point is measured twice in earnest.
    let points = scatter(&interval, 500, 1).select(&Vec::from_iter((0..500).chain([0]))).unwrap();
    let y = noisy(&[0.0; 501], 0.3, 1);
    let twice = PointCloud::new(1, points.coords().repeat(2)).unwrap();
    for options in [RegressionOptions::new(1.0), known(1.0, 0.3)] {
        let once = regress(&interval, &points, &y, &options).unwrap();
        let copied = regress(&interval, &twice, &y.repeat(2), &options).unwrap();
        assert_eq!(
            (copied.sigma, copied.band, copied.values),
            (once.sigma, once.band, once.values)
        );
    }
    let one_point = PointCloud::new(1, vec![0.0; 4]).unwrap();
    let fit = regress(&interval, &one_point, &[0.0, 0.0, 0.0, 1.0], &known(1e-9, 1.0)).unwrap();
    assert!(fit.values.iter().all(|value| (value - 0.25).abs() < 1e-12), "{:?}", fit.values);
}

/// Two observations give σ one degree of freedom, whose quantiles are Cauchy's.
#[test]
fn an_estimated_sigma_widens_the_band() {
    let (interval, points) =
        (Flat::interval(0.0, 1.0).unwrap(), PointCloud::new(1, vec![0.25, 0.75]).unwrap());
    let fit = regress(&interval, &points, &[0.0, 1.0], &RegressionOptions::new(1e-9)).unwrap();
    assert!((fit.band - (0.475 * PI).tan() / 2.0).abs() < 1e-3, "{}", fit.band);
}

#[test]
fn a_mesh_finds_the_features_that_the_sphere_finds() {
    let (surface, vertices) = ball(4000);
    let y = noisy(&vertices.points().map(|p| p[2].abs().asin()).collect::<Vec<_>>(), 0.1, 1);
    for manifold in [&surface as &dyn Manifold, &Sphere::new(2).unwrap()] {
        let fit = regress(manifold, &vertices, &y, &RegressionOptions::new(1.0)).unwrap();
        assert_eq!(significant(&fit), [1, 1, 1]);
        let peak = fit.diagram.as_ref().unwrap().features[2][0].birth_site;
        assert!(fit.centers.point(peak)[2].abs() > 0.98);
    }
}

#[test]
fn results_do_not_depend_on_the_threads() {
    let points = Shape::SPHERE.sample(3000, &mut Seed(0).stream("points", 0)).unwrap();
    let [one, three] = [1, 3].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let y = noisy(&[0.0; 3000], 1.0, 0);
        pool.install(|| {
            regress(&Sphere::new(2).unwrap(), &points, &y, &RegressionOptions::new(1.0)).unwrap()
        })
    });
    assert_eq!((one.band, one.values), (three.band, three.values));
}

#[test]
fn a_fill_value_is_refused_and_long_tails_that_average_out_are_not() {
    let interval = Flat::interval(-2.0, 2.0).unwrap();
    let (points, mut y) = (scatter(&interval, 5000, 1), noisy(&[0.0; 5000], 0.3, 1));
    for options in [RegressionOptions::new(1.0), known(1.0, 0.3)] {
        y[7] = 4.0;
        assert_eq!(significant(&regress(&interval, &points, &y, &options).unwrap()), [1]);
        for fill in [-99.0, 1e20] {
            y[7] = fill;
            let refusal = regress(&interval, &points, &y, &options).unwrap_err();
            assert!(matches!(refusal, Error::Jump { values } if values.contains(&fill)));
        }
    }
}

#[test]
fn a_step_that_the_slope_or_the_band_allows_is_no_jump() {
    // The first point is 0.5 from the others, which leaves the band about half as wide as that.
    let x = Vec::from_iter([0.0].into_iter().chain((100..200).map(|at| f64::from(at) / 200.0)));
    let mut y = x.clone();
    y[50] += 0.1;
    let (interval, points) = (Flat::interval(0.0, 1.0).unwrap(), PointCloud::new(1, x).unwrap());
    let fit = regress(&interval, &points, &y, &known(1.0, 1e-3)).unwrap();
    assert!((0.2..0.4).contains(&fit.band), "{}", fit.band);
}

#[test]
fn bad_observations_are_refused() {
    let (interval, options) = (Flat::interval(0.0, 1.0).unwrap(), RegressionOptions::new(1.0));
    let fit = |x: &[f64], y: &[f64], options: &RegressionOptions| {
        regress(&interval, &PointCloud::new(1, x.to_vec()).unwrap(), y, options).unwrap_err()
    };
    assert!(matches!(fit(&[0.5, 1.1], &[0.0; 2], &options), Error::OutsideDomain { index: 1, .. }));
    assert!(matches!(fit(&[0.5, 0.6], &[0.0], &options), Error::Length { .. }));
    assert!(matches!(fit(&[0.5], &[0.0], &options), Error::InvalidParameter(_)));
    assert!(matches!(fit(&[0.5, 0.6], &[0.0, f64::NAN], &options), Error::InvalidParameter(_)));
    let rough = RegressionOptions { smoothness: 1.5, ..options.clone() };
    for options in [known(0.0, 1.0), known(1.0, -1.0), rough] {
        assert!(matches!(fit(&[0.5, 0.6], &[0.0; 2], &options), Error::InvalidParameter(_)));
    }
    let corners = PointCloud::from_rows([[0.0, 0.0], [1.0, 0.0], [0.0, 1.0], [5.0, 5.0]]).unwrap();
    let apart = Surface::new(&Mesh::new(4, [[0, 1, 2]]).unwrap(), &corners).unwrap();
    let result = regress(&apart, &corners.select(&[0, 1]).unwrap(), &[0.0; 2], &options);
    assert_eq!(result.unwrap_err(), Error::Unreachable { point: vec![5.0, 5.0] });
}
