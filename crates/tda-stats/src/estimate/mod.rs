//! Numerical summaries of a distribution of barcodes, with their uncertainty.

mod band;
mod center;
mod convergence;
mod gaps;
mod hypotheses;
mod likelihood;
mod longest;
mod robustness;

pub use band::mean_band;
pub use center::{Center, EstimateOptions, IntervalMethod, estimate};
pub use convergence::{Convergence, convergence};
pub use gaps::gap_test;
pub use hypotheses::{
    Hypothesis, distance_difference, homological_distance, median_distance, rank_hypotheses,
};
pub use likelihood::{likelihood, likelihood_ratio_test};
pub use longest::{TypicalBar, longest_bars};
pub use robustness::Robustness;
