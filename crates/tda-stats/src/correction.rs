//! Corrections for testing many hypotheses at once.

use tda_base::require_share;

use crate::Result;

/// Holm's adjusted p-values, in the order given. Rejecting where they are at most α makes any false
/// rejection at all with chance at most α, under any dependence.
///
/// ```
/// assert_eq!(tda_stats::holm(&[0.25, 0.0625, 0.125])?, [0.25, 0.1875, 0.25]);
/// # Ok::<(), tda_stats::Error>(())
/// ```
pub fn holm(p_values: &[f64]) -> Result<Vec<f64>> {
    let mut adjusted = p_values.to_vec();
    let mut floor = 0.0_f64;
    for (rank, index) in increasing(p_values)?.into_iter().enumerate() {
        floor = floor.max(p_values[index] * (p_values.len() - rank) as f64).min(1.0);
        adjusted[index] = floor;
    }
    Ok(adjusted)
}

/// Benjamini and Hochberg's adjusted p-values, in the order given. Rejecting where they are at most α
/// keeps the expected share of false rejections at most α, for independent or positively dependent tests.
///
/// ```
/// assert_eq!(tda_stats::benjamini_hochberg(&[0.25, 0.0625, 0.125])?, [0.25, 0.1875, 0.1875]);
/// # Ok::<(), tda_stats::Error>(())
/// ```
pub fn benjamini_hochberg(p_values: &[f64]) -> Result<Vec<f64>> {
    let mut adjusted = p_values.to_vec();
    let mut ceiling = 1.0_f64;
    for (rank, index) in increasing(p_values)?.into_iter().enumerate().rev() {
        ceiling = ceiling.min(p_values[index] * p_values.len() as f64 / (rank + 1) as f64);
        adjusted[index] = ceiling;
    }
    Ok(adjusted)
}

fn increasing(p_values: &[f64]) -> Result<Vec<usize>> {
    for &p in p_values {
        require_share("p-value", p)?;
    }
    let mut order: Vec<usize> = (0..p_values.len()).collect();
    order.sort_by(|&i, &j| p_values[i].total_cmp(&p_values[j]));
    Ok(order)
}
