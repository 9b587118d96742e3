//! The constants of the minimax estimator.

use tda_base::require_non_negative;

use super::RegressionOptions;
use crate::Result;
use crate::manifold::{Manifold, Sphere};

/// What the theory of Bubenik et al. sets for n evenly spread observations.
///
/// With dimension d, volume V and S the volume of the unit sphere of dimension d − 1:
///
/// ```text
/// C₀ = L^(d/(2β+d)) (σ² V (β+d) d² / (S β²))^(β/(2β+d))      ψₙ = (ln n / n)^(β/(2β+d))
/// κ = (C₀ψₙ / L)^(−1/β)                                       m = ⌊C₁ κ^d ((2β+d)/(δd))^(d/β)⌋
/// ```
///
/// ```
/// use tda_morse::{Minimax, RegressionOptions, manifold::Sphere};
///
/// // How many observations bring the error under 0.1?
/// let error = |n| Minimax::new(&Sphere::new(2)?, n, 0.3, &RegressionOptions::new(1.0)).map(|m| m.error);
/// assert!(error(100_000)? > 0.1 && error(300_000)? < 0.1);
/// # Ok::<(), tda_morse::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Minimax {
    /// The sharp constant C₀.
    pub constant: f64,
    /// The rate ψₙ.
    pub rate: f64,
    /// C₀ψₙ. As n grows, it bounds the expected bottleneck error (Corollary 4.4), and no estimator
    /// has a smaller worst sup error (Theorem 4.2). At any one n it predicts but bounds nothing.
    pub error: f64,
    /// The radius 1/κ of the kernel.
    pub bandwidth: f64,
    /// The number m of centres, held to at most n.
    pub center_count: usize,
}

impl Minimax {
    /// The constants for `observations` with noise of standard deviation `sigma`.
    pub fn new(
        manifold: &dyn Manifold,
        observations: usize,
        sigma: f64,
        options: &RegressionOptions,
    ) -> Result<Self> {
        options.check(observations)?;
        require_non_negative("noise level", sigma)?;
        let (n, d) = (observations as f64, manifold.dim() as f64);
        let (lipschitz, beta) = (options.lipschitz, options.smoothness);
        let exponent = beta / (2.0 * beta + d);
        let geometry =
            manifold.volume() / Sphere::volume_in(manifold.dim()) * (beta + d) * (d / beta).powi(2);
        let constant = lipschitz.powf(1.0 - 2.0 * exponent)
            * sigma.powf(2.0 * exponent)
            * geometry.powf(exponent);
        let rate = (n.ln() / n).powf(exponent);
        let error = constant * rate;
        let bandwidth = (error / lipschitz).powf(1.0 / beta);
        let cell_radius =
            (error / lipschitz * options.slack * d / (2.0 * beta + d)).powf(1.0 / beta);
        let center_count =
            (manifold.covering_constant() / cell_radius.powf(d)).min(n).max(1.0) as usize;
        Ok(Self { constant, rate, error, bandwidth, center_count })
    }
}
