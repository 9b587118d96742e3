//! `cargo xtask reproduce [DATA_DIR]`: the experiments of Blumberg, Gal, Mandell and Pancia.
//!
//! Lengths here are the paper's radii, half of the library's diameters, and subsamples are drawn with
//! replacement as it draws them. Each cell gives our value and then, in brackets, the paper's.

mod counts;
mod images;
mod medians;
mod rejections;

use std::path::Path;

use tda_kit::mm::{
    MetricSpace, OUTLIER_HALF_WIDTH, PointCloud, Replacement, Seed, Shape, with_gaussian_noise,
    with_outliers,
};
use tda_kit::stats::{EstimateOptions, IntervalMethod, Subsamples};
use tda_kit::{SubsampleOptions, subsample};
use xtask::Result;

pub(crate) fn run(args: &[String]) -> Result {
    rejections::figure_4()?;
    counts::figures_8_and_9()?;
    rejections::figure_11()?;
    medians::figures_12_to_15()?;
    match args.first() {
        Some(folder) => images::section_8(Path::new(folder))?,
        None => println!("\nSection 8 was left out: give the folder of public data to run it."),
    }
    Ok(())
}

/// The paper's two models of noise.
#[derive(Clone, Copy)]
enum Noise {
    /// This share of the points is replaced by uniform ones.
    Uniform(f64),
    /// Every point is moved by a Gaussian of this variance.
    Gaussian(f64),
}

fn noisy(shape: Shape, points: usize, noise: Noise, seed: u64) -> Result<PointCloud> {
    let rng = &mut Seed(seed).stream("cloud", 0);
    let cloud = shape.sample(points, rng)?;
    Ok(match noise {
        Noise::Uniform(share) => with_outliers(&cloud, share, OUTLIER_HALF_WIDTH, rng)?,
        Noise::Gaussian(variance) => with_gaussian_noise(&cloud, variance.sqrt(), rng)?,
    })
}

/// The settings of one experiment.
#[derive(Clone, Copy)]
struct Experiment {
    degree: usize,
    size: usize,
    cutoff: f64,
}

impl Experiment {
    /// Algorithm 7.2 with K = 1,000, on the radius scale.
    fn run(self, space: &dyn MetricSpace, seed: u64) -> Result<Subsamples> {
        let options = SubsampleOptions {
            degree: self.degree,
            size: Some(self.size),
            count: Some(1000),
            threshold: Some(2.0 * self.cutoff),
            seed: Seed(seed),
            replacement: Replacement::With,
            ..Default::default()
        };
        Ok(subsample(space, &options)?.scaled(0.5)?)
    }
}

/// Definition 6.8's interval.
fn paper_interval() -> EstimateOptions {
    EstimateOptions { method: IntervalMethod::Asymptotic, ..Default::default() }
}

fn heading(title: &str, columns: &str) {
    println!("\n### {title}\n\n| {columns} |\n|{}", "---|".repeat(columns.split('|').count()));
}

/// Prints our values beside the paper's, which are given as printed, with spaces between them.
fn row(label: &str, ours: impl IntoIterator<Item = String>, paper: &str) {
    let cell = |(ours, paper)| format!("{ours} ({paper})");
    let cells: Vec<String> = ours.into_iter().zip(paper.split(' ')).map(cell).collect();
    println!("| {label} | {} |", cells.join(" | "));
}
