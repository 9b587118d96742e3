//! The Wasserstein distance: [`line`] serves degree 0, [`paths`] small barcodes and [`auction`]
//! large ones.

mod auction;
mod cost;
mod line;
mod paths;

use self::cost::Cost;
pub use self::cost::Ground;
use super::bottleneck::finite_distance;
use super::matching::{Matching, NONE, infinite_shifts, on_one_line};
use super::scale::{Fit, at_fitting_scale};
use crate::float::{norm, power_of_two_below, root};
use crate::{Bar, Barcode, Error, Result};

/// Up to this many bars in the smaller barcode, augmenting paths beat an exact auction.
const MOST_ROWS_FOR_PATHS: usize = 2000;
/// The same, when the auction may stop early or each cost takes a call to `powf`.
const FEWER_ROWS_FOR_PATHS: usize = 400;
/// A total this far below the largest cost in play has lost too many digits to it.
const LEAST_SHARE: f64 = 1e-5;

/// The Wasserstein distance of order p: the least, over matchings, of the p-norm of the moves.
///
/// A bar moves to its partner or to the diagonal, as measured in the [`Ground`] norm. Infinite bars
/// are matched among themselves, so unequal counts give infinity. The distance is exact up to
/// rounding unless a tolerance is set, and no order or death is large enough to overflow it.
///
/// Time is about quadratic in the bars up to a few thousand, and grows more slowly from there.
/// Memory is linear.
///
/// ```
/// use tda_barcode::{Barcode, Ground, Wasserstein};
///
/// let a = Barcode::from_pairs(1, [(0.0, 10.0)])?;
/// let b = Barcode::from_pairs(1, [(3.0, 14.0)])?;
/// assert_eq!(Wasserstein::default().distance(&a, &b), 4.0);
/// assert_eq!(Wasserstein::new(2.0, Ground::Two)?.distance(&a, &b), 5.0);
/// # Ok::<(), tda_barcode::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Wasserstein {
    order: f64,
    ground: Ground,
    tolerance: f64,
}

/// Order 1 in the maximum norm, exact.
impl Default for Wasserstein {
    fn default() -> Self {
        Self { order: 1.0, ground: Ground::Infinity, tolerance: 0.0 }
    }
}

impl Wasserstein {
    /// The metric in which means are taken.
    pub(crate) const EUCLIDEAN: Self = Self { order: 2.0, ground: Ground::Two, tolerance: 0.0 };

    /// The exact distance of a finite `order` of at least 1.
    pub fn new(order: f64, ground: Ground) -> Result<Self> {
        Error::require_order(order)?;
        Ok(Self { order, ground, tolerance: 0.0 })
    }

    /// Allows results of up to `1 + tolerance` times the distance, which is faster on large
    /// barcodes. The result is the cost of a real matching, so it is never too small.
    ///
    /// ```
    /// let within_one_percent = tda_barcode::Wasserstein::default().with_tolerance(0.01)?;
    /// assert_eq!(within_one_percent.tolerance(), 0.01);
    /// # Ok::<(), tda_barcode::Error>(())
    /// ```
    pub fn with_tolerance(self, tolerance: f64) -> Result<Self> {
        Error::require_non_negative("tolerance", tolerance)?;
        Ok(Self { tolerance, ..self })
    }

    /// The order p.
    pub fn order(&self) -> f64 {
        self.order
    }

    /// The norm in which bars are compared.
    pub fn ground(&self) -> Ground {
        self.ground
    }

    /// The relative error allowed, or 0.
    pub fn tolerance(&self) -> f64 {
        self.tolerance
    }

    /// The distance between `a` and `b`.
    pub fn distance(&self, a: &Barcode, b: &Barcode) -> f64 {
        self.with_infinite_bars(a, b, || {
            let (a, b) = (a.finite_bars(), b.finite_bars());
            let (rows, columns) = if a.len() <= b.len() { (a, b) } else { (b, a) };
            self.on_line(rows, columns)
                .unwrap_or_else(|| self.solve(rows, columns, &mut vec![NONE; rows.len()]))
        })
    }

    /// The distance with a matching that attains it.
    pub fn matching(&self, a: &Barcode, b: &Barcode) -> Matching {
        let (rows, columns) = (a.finite_bars(), b.finite_bars());
        let mut partners = vec![NONE; rows.len()];
        let finite = if rows.len() <= columns.len() {
            self.solve(rows, columns, &mut partners)
        } else {
            let mut owners = vec![NONE; columns.len()];
            let distance = self.solve(columns, rows, &mut owners);
            owners
                .iter()
                .enumerate()
                .filter(|pair| *pair.1 != NONE)
                .for_each(|(j, &i)| partners[i] = j);
            distance
        };
        Matching::new(a, b, &partners, self.with_infinite_bars(a, b, || finite))
    }

    fn with_infinite_bars(&self, a: &Barcode, b: &Barcode, finite: impl FnOnce() -> f64) -> f64 {
        match infinite_shifts(a.split().0, b.split().0) {
            Some(shifts) => norm(shifts.flatten().chain([finite()]), self.order),
            None => f64::INFINITY,
        }
    }

    fn on_line(&self, rows: &[Bar], columns: &[Bar]) -> Option<f64> {
        if rows.is_empty() || !on_one_line(rows, columns) {
            return None;
        }
        // In units of the bottleneck distance the total is at least 1.
        let scale = match finite_distance(rows, columns, 0.0) {
            0.0 => return Some(0.0),
            bottleneck => power_of_two_below(bottleneck),
        };
        let total = line::total_cost(rows, columns, &Cost::new(self.ground, self.order, scale));
        total.is_normal().then(|| scale * root(total, self.order))
    }

    /// Matches `rows` to at least as many `columns`, and returns the distance.
    fn solve(&self, rows: &[Bar], columns: &[Bar], partners: &mut [usize]) -> f64 {
        let mut moves = Vec::with_capacity(rows.len() + columns.len());
        let (Some(&row), Some(&column)) = (rows.first(), columns.first()) else {
            return self.evaluate(rows, columns, partners, &mut moves);
        };
        let farthest = self.ground.to_diagonal(row).max(self.ground.to_diagonal(column));
        let quick_paths = self.tolerance == 0.0 && self.order.fract() == 0.0;
        let most_rows = if quick_paths { MOST_ROWS_FOR_PATHS } else { FEWER_ROWS_FOR_PATHS };
        at_fitting_scale(farthest, |scale| {
            let cost = Cost::new(self.ground, self.order, scale);
            if rows.len() <= most_rows {
                paths::solve(rows, columns, &cost, partners);
            } else {
                let slack = (self.order * self.tolerance.ln_1p()).exp_m1().min(1e6);
                auction::solve(rows, columns, &cost, slack, partners);
            }
            let distance = self.evaluate(rows, columns, partners, &mut moves);
            let fit = if scale < farthest && moves.iter().any(|&x| cost.of(x) > Cost::CAP) {
                Fit::TooSmall
            } else if distance > 0.0 && cost.of(distance) < LEAST_SHARE {
                Fit::TooLarge
            } else {
                Fit::Good
            };
            (distance, fit)
        })
    }

    /// The cost of a matching from the bars themselves, free of the solvers' rounding.
    fn evaluate(
        &self,
        rows: &[Bar],
        columns: &[Bar],
        partners: &[usize],
        moves: &mut Vec<f64>,
    ) -> f64 {
        moves.clear();
        moves.extend(columns.iter().map(|&column| self.ground.to_diagonal(column)));
        for (&row, &partner) in rows.iter().zip(partners) {
            match columns.get(partner) {
                Some(&column) => moves[partner] = self.ground.between(row, column),
                None => moves.push(self.ground.to_diagonal(row)),
            }
        }
        norm(moves.iter().copied(), self.order)
    }
}
