//! Figures 12 to 15: median distances to the hypotheses m[a,b).

use tda_kit::barcode::Barcode;
use tda_kit::mm::Shape;
use tda_kit::stats::median_distance;
use xtask::Result;

use super::{Experiment, Noise, heading, noisy, paper_interval, row};

const CUTOFF: f64 = 0.55;

pub(super) fn figures_12_to_15() -> Result {
    use Noise::{Gaussian, Uniform};
    let cube = [(Uniform(0.0), 1, ".09 .08 .075"), (Uniform(0.0), 2, ".0175 .085 .095")];
    figure("Figure 12: uniform noise in a box", Shape::BOX, 0.4, &cube)?;
    let sphere = [
        (Uniform(0.0), 1, ".0925 .195 .205"),
        (Uniform(0.05), 1, ".095 .175 .185"),
        (Uniform(0.1), 1, ".0975 .15 .18"),
        (Uniform(0.2), 1, ".0975 .115 .145"),
        (Uniform(0.0), 2, ".07 .02 .075"),
        (Uniform(0.05), 2, ".065 .025 .075"),
        (Uniform(0.1), 2, ".06 .03 .075"),
        (Uniform(0.2), 2, ".0525 .045 .075"),
    ];
    figure("Figure 13: the sphere", Shape::SPHERE, 0.4, &sphere)?;
    let torus = [
        (Uniform(0.0), 1, ".1575 .0925 .1"),
        (Uniform(0.05), 1, ".15 .095 .0975"),
        (Uniform(0.1), 1, ".145 .0975 .0975"),
        (Uniform(0.2), 1, ".14 .0925 .0975"),
    ];
    figure("Figure 14: the torus", Shape::TORUS, 0.3, &torus)?;
    let blurred = [
        (Gaussian(0.01), 1, ".145 .085 .115"),
        (Gaussian(0.05), 1, ".1275 .0775 .11"),
        (Gaussian(0.1), 1, ".095 .0875 .105"),
    ];
    figure("Figure 15: the torus with Gaussian noise", Shape::TORUS, 0.3, &blurred)
}

/// Each row is the noise, the degree and the paper's medians.
fn figure(title: &str, shape: Shape, birth: f64, rows: &[(Noise, usize, &str)]) -> Result {
    heading(
        &format!("{title}, against m[{birth}, {CUTOFF})"),
        "noise | degree | m = 0 | m = 1 | m = 2",
    );
    for &(noise, degree, paper) in rows {
        let experiment = Experiment { degree, size: 150, cutoff: CUTOFF };
        let subsamples = experiment.run(&noisy(shape, 1000, noise, 0)?, 0)?;
        let cell = |copies| {
            let reference = Barcode::from_pairs(degree, vec![(birth, CUTOFF); copies])?;
            let median =
                median_distance(&subsamples, &reference, Default::default(), &paper_interval())?;
            Ok(format!("{:.4} [{:.4}, {:.4}]", median.estimate, median.low, median.high))
        };
        let label = match noise {
            Noise::Uniform(share) => format!("{:.0}% | {degree}", 100.0 * share),
            Noise::Gaussian(variance) => format!("σ² = {variance} | {degree}"),
        };
        row(&label, (0..3).map(cell).collect::<Result<Vec<_>>>()?, paper);
    }
    Ok(())
}
