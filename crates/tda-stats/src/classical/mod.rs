//! Textbook tests, for independent observations.

mod binomial;
mod chi_square;
mod kolmogorov_smirnov;
mod mann_whitney;

pub use binomial::mass_test;
pub use chi_square::{chi_square, chi_square_histograms};
pub use kolmogorov_smirnov::{KsLaw, kolmogorov_smirnov};
pub use mann_whitney::mann_whitney;

pub(crate) use binomial::fair_coin_rank;

const ONE_DISTRIBUTION: &str = "the two samples are independent draws from one distribution";
