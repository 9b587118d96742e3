//! Instances of the steps by which Bubenik et al. bound the sup error from above and from below.

use statrs::distribution::{ContinuousCDF, Normal};
use tda_mm::{MetricSpace, PointCloud};
use tda_morse::manifold::{Manifold, Sphere};
use tda_morse::{LeastFavorable, Minimax, RegressionOptions, Seed, regress};

use crate::regression::{known, noisy, sup_distance};

const SIGMA: f64 = 0.3;

/// Evenly spread observations on a sphere, as the paper has them.
struct Design {
    sphere: Sphere,
    points: PointCloud,
    options: RegressionOptions,
    minimax: Minimax,
}

impl Design {
    fn new(dim: usize, smoothness: f64, observations: usize) -> Self {
        let sphere = Sphere::new(dim).unwrap();
        let options = RegressionOptions { smoothness, ..known(1.0, SIGMA) };
        let minimax = Minimax::new(&sphere, observations, SIGMA, &options).unwrap();
        Self { sphere, points: sphere.net(observations).unwrap().centers, options, minimax }
    }

    fn all() -> [Self; 3] {
        [Self::new(1, 1.0, 2000), Self::new(1, 0.6, 4000), Self::new(2, 1.0, 3000)]
    }

    /// The parts of C₀ψₙ that are noise and bias.
    fn shares(&self) -> [f64; 2] {
        let (d, beta) = (self.sphere.dim() as f64, self.options.smoothness);
        [2.0 * beta, d].map(|share| self.minimax.error * share / (2.0 * beta + d))
    }

    /// The estimate from `values`, at the observations.
    fn fitted(&self, values: &[f64]) -> Vec<f64> {
        let fit = regress(&self.sphere, &self.points, values, &self.options).unwrap();
        fit.predict(&self.sphere, &self.points).unwrap()
    }

    /// A least favourable function whose bumps have `scale` times the radius 1/κ.
    fn bumps(&self, scale: f64, seed: u64) -> LeastFavorable<'_> {
        let minimax = Minimax { bandwidth: scale * self.minimax.bandwidth, ..self.minimax };
        let mut rng = Seed(seed).stream("signs", 0);
        LeastFavorable::new(&self.sphere, &minimax, &self.options, &mut rng).unwrap()
    }

    /// A bound below the mean sup error of every estimator, when the signs of the bumps are random.
    ///
    /// An estimate with the wrong sign at a centre is off by the bump's height. The bumps see
    /// disjoint observations, and no test tells ±J apart more often than Φ(‖J‖/σ).
    fn bayes_bound(&self, scale: f64) -> f64 {
        let (f, radius) = (self.bumps(scale, 0), scale * self.minimax.bandwidth);
        let values = f.values(&self.points).unwrap();
        let search = self.sphere.search(&self.points).unwrap();
        let right = |center| {
            let squares =
                search.within(center, radius).into_iter().map(|n| values[n.index].powi(2));
            Normal::standard().cdf(squares.sum::<f64>().sqrt() / SIGMA)
        };
        let height = f.values(&f.centers).unwrap()[0].abs();
        height * (1.0 - f.centers.points().map(right).product::<f64>())
    }
}

/// Lemma 6.1, and the variance from which it follows. The estimator is linear, so its estimate from
/// noise alone is its distance from its mean.
#[test]
fn the_noise_stays_within_its_share() {
    const TRIALS: u64 = 40;
    for design in Design::all() {
        let (n, d) = (design.points.len(), design.sphere.dim() as f64);
        let ([share, _], beta) = (design.shares(), design.options.smoothness);
        let (mut variance, mut beyond) = (0.0, 0);
        for trial in 0..TRIALS {
            let noise = noisy(&vec![0.0; n], SIGMA, trial);
            let fit = regress(&design.sphere, &design.points, &noise, &design.options).unwrap();
            let squares: f64 = fit.values.iter().map(|value| value * value).sum();
            variance += squares / (fit.values.len() as f64 * TRIALS as f64);
            let limit = (1.0 + design.options.slack) * share;
            beyond += u64::from(fit.values.iter().any(|value| value.abs() > limit));
        }
        let theory = share * share * (2.0 * beta + d) / (2.0 * d * (n as f64).ln());
        assert!((variance / theory - 1.0).abs() < 0.1, "{variance} against {theory}");
        assert!(beyond <= TRIALS / 4, "{beyond}");
    }
}

/// Lemma 6.2. A cone whose tip is a centre has the most bias there that the class allows.
#[test]
fn the_bias_stays_within_its_share_and_a_cone_takes_it() {
    for design in Design::all() {
        let [_, share] = design.shares();
        let centers = design.sphere.net(design.minimax.center_count).unwrap().centers;
        let height = |point| design.sphere.distance(centers.point(0), point);
        let cone = design.points.points().map(|x| height(x).powf(design.options.smoothness));
        let cone: Vec<_> = cone.collect();
        let fit = regress(&design.sphere, &design.points, &cone, &design.options).unwrap();
        assert!((fit.values[0] / share - 1.0).abs() < 0.03, "{} against {share}", fit.values[0]);
        for f in [cone, design.bumps(1.0, 0).values(&design.points).unwrap()] {
            let bias = sup_distance(&design.fitted(&f), &f);
            assert!(bias <= (1.0 + design.options.slack) * share, "{bias} against {share}");
        }
    }
}

/// Lemma 6.3. The balls do not overlap, and yet at every radius they fill a fixed share of the volume.
#[test]
fn disjoint_balls_are_as_many_as_kappa_to_the_dimension() {
    for (dim, unit_ball) in [(1, 2.0), (2, std::f64::consts::PI)] {
        for observations in [300, 3000, 30_000] {
            let design = Design::new(dim, 1.0, observations);
            let (centers, radius) = (design.bumps(1.0, 0).centers, design.minimax.bandwidth);
            for (i, j) in (0..centers.len()).flat_map(|i| (0..i).map(move |j| (i, j))) {
                assert!(design.sphere.distance(centers.point(i), centers.point(j)) >= 2.0 * radius);
            }
            let filled = centers.len() as f64 * unit_ball * radius.powi(dim as i32);
            assert!(filled > 0.5 * design.sphere.volume(), "{dim} {observations} {filled}");
        }
    }
}

/// Theorem 4.2. The bound tends to C₀ψₙ only as slowly as a logarithm.
#[test]
fn no_estimator_does_much_better_than_the_minimax_error() {
    let best = |observations| {
        let design = Design::new(1, 1.0, observations);
        let bounds = [0.6, 0.7, 0.8, 0.9].map(|scale| design.bayes_bound(scale));
        bounds.into_iter().fold(0.0, f64::max) / design.minimax.error
    };
    let ratios = [300, 5000, 80_000].map(best);
    assert!(ratios.is_sorted() && ratios[0] > 0.55 && ratios[2] > 0.7, "{ratios:?}");

    let design = Design::new(1, 1.0, 2000);
    let error = |trial| {
        let f = design.bumps(0.7, trial).values(&design.points).unwrap();
        sup_distance(&design.fitted(&noisy(&f, SIGMA, trial)), &f)
    };
    let ours = (0..20).map(error).sum::<f64>() / 20.0;
    assert!((1.0..2.0).contains(&(ours / design.bayes_bound(0.7))), "{ours}");
}
