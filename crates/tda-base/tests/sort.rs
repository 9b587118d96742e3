//! The bucket sort against the standard library's.

use proptest::prelude::*;
use tda_base::simd::Level;
use tda_base::sort::Sorter;

fn assert_sorts(values: Vec<f64>) {
    let mut items: Vec<_> = values.into_iter().zip(0..).collect();
    let mut expected: Vec<(f64, u32)> = items.clone();
    expected.sort_by(|a, b| a.0.partial_cmp(&b.0).unwrap());
    Sorter::default().sort(&mut items, |item| item.0);
    assert_eq!(items, expected);

    // Items as narrow as a number take another path.
    let narrow = |&(value, at): &(f64, u32)| ((value as f32).to_bits(), at);
    let value = |item: &(u32, u32)| f64::from(f32::from_bits(item.0));
    items.sort_by_key(|item| item.1);
    let items: Vec<_> = items.iter().map(narrow).collect();
    let mut expected = items.clone();
    expected.sort_by(|a, b| value(a).partial_cmp(&value(b)).unwrap());
    for level in Level::ALL {
        let mut items = items.clone();
        level.cap(|| Sorter::default().sort(&mut items, value));
        assert_eq!(items, expected);
    }
}

proptest! {
    #[test]
    fn sort_is_stable_on_ties_and_skewed_values(
        draws in prop::collection::vec((0..4, -3..4, 0.0..1.0_f64), 0..600),
        odd in prop::collection::vec(prop::num::f64::ANY.prop_filter("NaN", |x| !x.is_nan()), 0..2),
    ) {
        let value = |(kind, step, x): (i32, i32, f64)| [f64::from(step), x, x.powi(40), -0.0][kind as usize];
        assert_sorts(draws.into_iter().map(value).chain(odd).collect());
    }
}

#[test]
fn sort_takes_more_than_fits_in_cache() {
    assert_sorts((0..100_000).map(|at| (f64::from(at).sin() * 3e4).round()).collect());
}
