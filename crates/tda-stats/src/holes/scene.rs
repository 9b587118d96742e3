//! The rows that are searched, in one view.

use tda_barcode::Bar;
use tda_base::Seed;
use tda_base::draw::below;
use tda_mm::{MetricSpace, View};

use super::levels::ratio;

/// The triangles that are measured, and by how much rounding may make one fail.
const TRIANGLES: usize = 300;
const ROUNDING: f64 = 1.01;

/// Row `i` is point `rows[i]` of the space.
pub(super) struct Scene<'a> {
    pub(super) view: View,
    pub(super) space: &'a dyn MetricSpace,
    rows: &'a [usize],
    /// The distances are about this power of a metric: 2 for squares and correlations, and more for arbitrary numbers.
    pub(super) power: f64,
    /// Whether each point of the space is one step of a series after the last.
    pub(super) is_path: bool,
}

impl<'a> Scene<'a> {
    pub(super) fn new(
        view: View,
        space: &'a dyn MetricSpace,
        rows: &'a [usize],
        is_path: bool,
    ) -> Self {
        let (rng, mut power) = (&mut Seed(0).stream("triangles", 0), 1.0);
        for _ in 0..TRIANGLES.min(rows.len().saturating_pow(2)) {
            let [a, b, c] = [(); 3].map(|()| rows[below(rows.len(), rng)]);
            let mut sides = [(a, b), (b, c), (c, a)].map(|(from, to)| space.distance(from, to));
            sides.sort_by(f64::total_cmp);
            let root = |side: usize, power: f64| (sides[side] / sides[2]).powf(1.0 / power);
            while sides[0] > 0.0
                && sides[2].is_finite()
                && ROUNDING * (root(0, power) + root(1, power)) < 1.0
            {
                power *= 2.0;
            }
        }
        Self { view, space, rows, power, is_path }
    }

    pub(super) fn points(&self, rows: impl IntoIterator<Item = usize>) -> Vec<usize> {
        rows.into_iter().map(|row| self.rows[row]).collect()
    }

    /// A bar's death over its birth in that metric, where it is known what noise reaches.
    pub(super) fn ratio(&self, bar: Bar) -> f64 {
        ratio(bar).powf(1.0 / self.power)
    }
}

#[cfg(test)]
mod tests {
    use tda_mm::DistanceMatrix;

    use super::*;

    #[test]
    fn the_power_is_read_off_the_triangles_with_three_proper_sides() {
        let power = |distance: fn(f64) -> f64| {
            let space = DistanceMatrix::from_fn(6, |i, j| distance(i.abs_diff(j) as f64)).unwrap();
            Scene::new(View::default(), &space, &[0, 1, 2, 3, 4, 5], false).power
        };
        assert_eq!([power(|d| d), power(|d| d * d), power(|d| d.powi(4))], [1.0, 2.0, 4.0]);
        assert_eq!(power(|d| if d > 2.0 { f64::INFINITY } else { d }), 1.0);
        assert_eq!(power(|d| if d == 1.0 { 0.0 } else { d }), 1.0);
    }
}
