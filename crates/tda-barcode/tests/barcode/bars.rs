use proptest::prelude::*;
use tda_barcode::{Bar, Barcode};

use crate::inputs::*;

proptest! {
    #[test]
    fn the_order_of_input_does_not_matter(original in any_bars(12), turn in 0..12_usize) {
        let mut bars = original.bars().to_vec();
        prop_assert!(bars.is_sorted_by(|x, y| x.length() >= y.length()));
        bars.reverse();
        bars.rotate_left(turn % original.len().max(1));
        prop_assert_eq!(Barcode::new(1, bars), original);
    }
}

#[test]
fn what_is_not_an_interval_is_refused() {
    for (birth, death) in [(2.0, 1.0), (f64::NAN, 1.0), (0.0, f64::NAN), (INF, -INF)] {
        assert!(Barcode::from_pairs(0, [(birth, death)]).is_err());
    }
    assert!(Bar::new(INF, INF).is_err());
    assert!(barcode(&[(INF, INF), (-0.0, 0.0)]).is_empty());
    for factor in [0.0, -1.0, f64::NAN, INF, 1e300] {
        assert!(barcode(&[(0.0, 1e10)]).scaled(factor).is_err());
    }
}

#[test]
fn a_bar_whose_length_overflows_is_still_finite() {
    let wide = barcode(&[(-f64::MAX, f64::MAX), (5.0, INF)]);
    assert_eq!(wide.finite_bars(), [Bar::new(-f64::MAX, f64::MAX).unwrap()]);
}

#[test]
fn truncation_stops_at_what_is_known() {
    let cut_off = barcode(&[(0.0, INF), (1.0, 2.0)]).with_threshold(3.0);
    assert_eq!(cut_off.truncated(9.0), barcode(&[(0.0, 3.0), (1.0, 2.0)]).with_threshold(3.0));
}

#[test]
fn reduction_drops_one_surviving_component() {
    let components = |pairs: &[_]| Barcode::from_pairs(0, pairs.iter().copied()).unwrap();
    let all = components(&[(1.0, INF), (0.0, INF), (0.0, 1.0)]);
    let rest = components(&[(1.0, INF), (0.0, 1.0)]);
    assert_eq!(all.truncated(5.0).reduced(), rest.truncated(5.0));
    assert_eq!(all.reduced(), rest);
    assert_eq!(barcode(&[(0.0, INF)]).reduced().len(), 1);
}
