//! The jackknife's covariance of mean scores, within and between several runs on one data set.

use super::Jackknife;
use crate::order::mean;

/// The covariance matrix, row by row, of the means of all the columns of scores of all the `runs`.
///
/// The runs are drawn independently, so only the units that they share tie them together. Noise can leave the
/// matrix with negative eigenvalues.
pub(crate) fn covariance(runs: &[(Jackknife, Vec<Vec<f64>>)]) -> Vec<f64> {
    let width: usize = runs.iter().map(|(_, columns)| columns.len()).sum();
    let (mut parts, mut first) = (Vec::new(), 0);
    for (jackknife, columns) in runs.iter().filter(|(_, columns)| !columns.is_empty()) {
        parts.push(Part::new(jackknife, columns, first));
        first += columns.len();
    }
    let (mut matrix, mut influence) = (vec![0.0; width * width], vec![0.0; width]);
    while let Some(unit) = parts.iter().filter_map(Part::unit).min() {
        // A unit in one subsample alone gives no product of two.
        let is_shared = parts.iter().map(|part| part.holders(unit).len()).sum::<usize>() > 1;
        if is_shared {
            influence.fill(0.0);
            parts.iter_mut().for_each(|part| part.add_influence(unit, &mut influence));
            add_product(&mut matrix, width, 0, 1.0, &influence);
        }
        parts.iter_mut().for_each(|part| part.next += usize::from(part.unit() == Some(unit)));
    }
    for Part { jackknife, rows, first, products, .. } in parts {
        for (row, products) in rows.iter().zip(products) {
            let weight = 1.0 + jackknife.factor * (jackknife.offset - f64::from(products));
            add_product(&mut matrix, width, first, weight, row);
        }
    }
    matrix
}

struct Part<'a> {
    jackknife: &'a Jackknife,
    /// Each subsample's centred scores over the count.
    rows: Vec<Vec<f64>>,
    /// Where its columns start among all.
    first: usize,
    /// How often each row's product with itself has entered the matrix.
    products: Vec<u32>,
    /// The place of its next unit.
    next: usize,
}

impl<'a> Part<'a> {
    fn new(jackknife: &'a Jackknife, columns: &[Vec<f64>], first: usize) -> Self {
        let (count, centers) = (jackknife.count, Vec::from_iter(columns.iter().map(|c| mean(c))));
        let row = |k: usize| {
            columns
                .iter()
                .zip(&centers)
                .map(|(column, center)| (column[k] - center) / count as f64)
                .collect()
        };
        Self {
            jackknife,
            rows: (0..count).map(row).collect(),
            first,
            products: vec![0; count],
            next: 0,
        }
    }

    fn unit(&self) -> Option<u32> {
        self.jackknife.units.get(self.next).copied()
    }

    fn holders(&self, unit: u32) -> &'a [u32] {
        if self.unit() == Some(unit) { self.jackknife.holders.of(self.next) } else { &[] }
    }

    fn add_influence(&mut self, unit: u32, influence: &mut [f64]) {
        let weight = self.jackknife.factor.sqrt();
        for &subsample in self.holders(unit) {
            self.products[subsample as usize] += 1;
            let row = &self.rows[subsample as usize];
            influence[self.first..].iter_mut().zip(row).for_each(|(sum, x)| *sum += weight * x);
        }
    }
}

/// Adds a multiple of `vector` times its transpose to the block of the matrix that starts at `first`.
fn add_product(matrix: &mut [f64], width: usize, first: usize, times: f64, vector: &[f64]) {
    for (row, x) in matrix.chunks_mut(width).skip(first).zip(vector) {
        row[first..].iter_mut().zip(vector).for_each(|(sum, y)| *sum += times * x * y);
    }
}

#[cfg(test)]
mod tests {
    use tda_barcode::Barcode;
    use tda_mm::Seed;

    use super::*;
    use crate::{Replacement, Sampling, Subsamples};

    #[test]
    fn multiples_of_one_score_vary_as_the_jackknife_says() {
        let sampling = Sampling::new(30, 4, Seed(0), Replacement::Without).unwrap();
        let none = vec![Barcode::new(1, vec![]); 200];
        let subsamples = Subsamples::from_parts(sampling, 0, none, vec![]).unwrap();
        let jackknife = Jackknife::new(&subsamples).unwrap();
        let sum = |replicate| sampling.indices(replicate).iter().sum::<usize>() as f64;
        let scores = Vec::from_iter((0..200).map(sum));
        let variance = jackknife.mean(&scores).unwrap().variance;
        let opposite = scores.iter().map(|x| -2.0 * x).collect();
        let runs =
            [(jackknife.clone(), vec![scores.clone()]), (jackknife.clone(), vec![scores.clone()])];
        let apart = covariance(&runs);
        assert!([apart[0], apart[3]].iter().all(|found| (found / variance - 1.0).abs() < 1e-9));
        let matrix = covariance(&[(jackknife, vec![scores, opposite])]);
        for (found, times) in matrix.into_iter().zip([1.0, -2.0, -2.0, 4.0]) {
            assert!((found / variance - times).abs() < 1e-9, "{found} and {variance}");
        }
    }
}
