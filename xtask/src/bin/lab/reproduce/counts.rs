//! Figures 8 and 9: the long bars of the two circles.

use tda_kit::mm::Shape;
use tda_kit::stats::mass_test;
use xtask::Result;

use super::{Experiment, Noise, heading, noisy, row};

const POINTS: usize = 1500;

pub(super) fn figures_8_and_9() -> Result {
    let uniform = [
        "0 303 696 1 0 0",
        "0 305 589 106 0 0",
        "0 278 590 132 0 0",
        "0 285 594 119 2 0",
        "1 259 584 149 6 1",
        "0 289 553 154 4 0",
        "0 254 591 146 7 2",
        "0 277 564 154 5 0",
        "1 229 543 196 29 2",
        "0 229 533 207 28 3",
    ];
    heading(
        "Figure 8: subsamples by their number of long bars",
        "noise points | 0 | 1 | 2 | 3 | 4 | 5",
    );
    for (points, paper) in (0..).step_by(10).zip(uniform) {
        row(&points.to_string(), counts(Noise::Uniform(f64::from(points) / POINTS as f64))?, paper);
    }
    println!("\nBD(1000, 31, 0.05) = {:.6} (< 0.0022)", mass_test(31, 1000, 0.05)?.p_value);
    heading("Figure 9: the same with Gaussian noise", "σ² | 0 | 1 | 2 | 3");
    for (variance, paper) in
        [(0.05, "2 59 930 9"), (0.075, "44 351 585 20"), (0.1, "204 537 249 10")]
    {
        row(&variance.to_string(), counts(Noise::Gaussian(variance))?, paper);
    }
    Ok(())
}

fn counts(noise: Noise) -> Result<impl Iterator<Item = String>> {
    let cloud = noisy(Shape::TwoCircles, POINTS, noise, 0)?;
    let subsamples = Experiment { degree: 1, size: 300, cutoff: 0.75 }.run(&cloud, 0)?;
    let counts = subsamples.long_bar_counts(0.25).into_iter().chain(std::iter::repeat(0));
    Ok(counts.map(|count| count.to_string()))
}
