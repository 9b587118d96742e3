//! Figures 4 and 11: how often the paper's tests reject as noise is added.

use rand::RngExt;
use tda_kit::barcode::Barcode;
use tda_kit::mm::{PointCloud, Seed, Shape};
use tda_kit::stats::Subsamples;
use tda_kit::{Method, TestOptions, test_subsamples};
use xtask::Result;

use super::{Experiment, Noise, heading, noisy, row};

/// The paper's rates are all multiples of one in twenty.
const TRIALS: u64 = 20;
const COLUMNS: &str = "noise | χ² 99% | χ² 95% | χ² 90% | KS 99% | KS 95% | KS 90%";

pub(super) fn figure_4() -> Result {
    let on_pairs = [
        (0, "0 0 0 0 0 0"),
        (5, ".05 .05 .05 .2 .2 .2"),
        (10, ".05 .15 .15 .2 .45 .55"),
        (15, ".15 .2 .35 .25 .4 .65"),
        (20, ".2 .45 .55 .35 .5 .65"),
    ];
    let on_reference = [
        (0, "0 0 0 0 0 0"),
        (5, "0 0 0 0 0 0"),
        (15, "0 0 .05 0 .05 .1"),
        (20, "0 .1 .15 0 .1 .2"),
        (25, ".1 .15 .2 .35 .55 .65"),
    ];
    let experiment = Experiment { degree: 1, size: 75, cutoff: 0.375 };
    let clean = |trial| noisy(Shape::ANNULUS, 1000, Noise::Uniform(0.0), trial);
    let first: Vec<Subsamples> =
        (0..TRIALS).map(|trial| experiment.run(&clean(trial)?, trial)).collect::<Result<_>>()?;
    let reference = vec![Barcode::from_pairs(1, [(0.2, 0.375)])?];
    for (title, rows, references) in
        [("top: D²", on_pairs, vec![]), ("bottom: D_B", on_reference, reference)]
    {
        heading(&format!("Figure 4, {title}"), COLUMNS);
        for (added, paper) in rows {
            let pair = |trial: u64| {
                let rng = &mut Seed(trial).stream("diameter", 0);
                let mut coords = clean(trial)?.coords().to_vec();
                coords.extend((0..added).flat_map(|_| [0.0, rng.random_range(-0.8..0.8)]));
                let second = experiment.run(&PointCloud::new(2, coords)?, TRIALS + trial)?;
                Ok([first[trial as usize].clone(), second])
            };
            row(&format!("{}%", f64::from(added) / 10.0), rates(&pair, &references)?, paper);
        }
    }
    Ok(())
}

pub(super) fn figure_11() -> Result {
    let sphere = ["– 0 0 0 .05 .05", "– 0 0 0 0 .05", "– 0 .1 0 .1 .1", "– .1 .15 .1 .2 .35"];
    let torus = ["– 0 0 0 0 0", "– 0 0 0 0 .05", "– .05 .05 0 .05 .1", "– .1 .2 .15 .2 .3"];
    heading("Figure 11: D² against the noiseless model", COLUMNS);
    for (name, shape, points, degree, paper) in
        [("sphere", Shape::SPHERE, 1000, 2, sphere), ("torus", Shape::TORUS, 2000, 1, torus)]
    {
        let experiment = Experiment { degree, size: 150, cutoff: 0.55 };
        // Subsamples of so large a cloud hardly overlap, and stand for Algorithm 7.1.
        let model =
            experiment.run(&noisy(shape, 1_000_000, Noise::Uniform(0.0), TRIALS)?, TRIALS)?;
        for (percent, paper) in [1.0, 5.0, 10.0, 20.0].into_iter().zip(paper) {
            let pair = |trial| {
                let cloud = noisy(shape, points, Noise::Uniform(percent / 100.0), trial)?;
                Ok([model.clone(), experiment.run(&cloud, trial)?])
            };
            row(&format!("{name}, {percent}%"), rates(&pair, &[])?, paper);
        }
    }
    Ok(())
}

/// The shares of trials that reject, in the order of [`COLUMNS`].
fn rates(
    pair: &dyn Fn(u64) -> Result<[Subsamples; 2]>,
    references: &[Barcode],
) -> Result<Vec<String>> {
    let mut rejections = [[0_u32; 3]; 2];
    for trial in 0..TRIALS {
        let [a, b] = pair(trial)?;
        for (method, counts) in [Method::ChiSquare, Method::Ks].into_iter().zip(&mut rejections) {
            let options = TestOptions {
                method: Some(method),
                references: references.to_vec(),
                ..Default::default()
            };
            let p_value = test_subsamples(a.clone(), b.clone(), &options)?.result.p_value;
            for (alpha, count) in [0.01, 0.05, 0.1].into_iter().zip(counts) {
                *count += u32::from(p_value <= alpha);
            }
        }
    }
    let rate = |&count: &u32| format!("{}", f64::from(count) / TRIALS as f64);
    Ok(rejections.as_flattened().iter().map(rate).collect())
}
