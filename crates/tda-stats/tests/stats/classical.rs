//! Expected values are SciPy's.

use proptest::prelude::*;
use tda_stats::*;

use crate::{assert_close, barcode};

const TIED: [&[f64]; 2] = [
    &[1., 2., 2., 3., 5., 5., 5., 8., 9., 12., 13.],
    &[2., 4., 5., 6., 8., 8., 10., 11., 14., 15., 15., 16., 20.],
];
const UNTIED: [&[f64]; 2] =
    [&[0.3, 1.7, 2.9, 4.1, 7.7], &[1.1, 3.3, 5.2, 6.4, 8.8, 9.1, 9.9, 12.5, 13.0, 15.2]];

#[test]
fn mann_whitney_matches_scipy() {
    for ([a, b], u, p) in [(TIED, 36.5, 0.044737068243666675), (UNTIED, 8.0, 0.03996003996003995)] {
        let result = mann_whitney(a, b).unwrap();
        assert_eq!(result.statistic, u);
        assert_close(result.p_value, p);
    }
    assert_eq!(mann_whitney(&[1.0; 9], &[1.0; 4]).unwrap().p_value, 1.0);
}

#[test]
fn kolmogorov_smirnov_matches_scipy() {
    for ([a, b], law, p) in [
        (TIED, KsLaw::Continuous, 0.2076194322122442),
        (TIED, KsLaw::Asymptotic, 0.28082567135398184),
        (UNTIED, KsLaw::Exact, 0.16583416583416583),
        (UNTIED, KsLaw::Asymptotic, 0.18130044993812283),
        // From `permutation_test`, over all relabelings.
        ([&TIED[0][..6], &TIED[1][..7]], KsLaw::Exact, 0.13752913752913754),
    ] {
        assert_close(kolmogorov_smirnov(a, b, law).unwrap().p_value, p);
    }
}

#[test]
fn chi_square_matches_scipy() {
    let result = chi_square(&[12, 0, 30, 7], &[40, 0, 51, 29, 0]).unwrap();
    assert_close(result.statistic, 5.024173280423281);
    assert_close(result.p_value, 0.08109883846566235);
    let histograms = chi_square_histograms(&[0.0, 0.9, 1.0, 3.0], &[2.0, 2.5, 3.0], 3).unwrap();
    assert_eq!(histograms, chi_square(&[2, 1, 1], &[0, 0, 3]).unwrap());
    assert_eq!(chi_square_histograms(&[1.0], &[1.0, 1.0], 25).unwrap().p_value, 1.0);
}

#[test]
fn the_mass_test_matches_the_paper() {
    assert_close(mass_test(31, 1000, 0.05).unwrap().p_value, 0.0021958022437049913);
}

#[test]
fn corrections_match_their_definitions() {
    let p_values = [0.01, 0.04, 0.03, 0.005, 0.04, 0.9];
    let holms = [0.05, 0.12, 0.12, 0.03, 0.12, 0.9];
    holm(&p_values).unwrap().into_iter().zip(holms).for_each(|(x, y)| assert_close(x, y));
    let scipys = [0.03, 0.048, 0.048, 0.03, 0.048, 0.9];
    benjamini_hochberg(&p_values)
        .unwrap()
        .into_iter()
        .zip(scipys)
        .for_each(|(x, y)| assert_close(x, y));
}

#[test]
fn the_universal_null_follows_its_formula() {
    let e = std::f64::consts::E;
    // ln ln of the ratios is 2 and 0, with mean 1.
    let bars = barcode(&[(1.0, (e * e).exp()), (1.0, e)]);
    for (law, a) in [(UniversalLaw::Rips, 1.0), (UniversalLaw::Cech, 0.5)] {
        let expected = (-f64::exp(a - 0.5772156649015329)).exp();
        assert_close(universal_null(&bars, law).unwrap()[0].p_value, expected);
    }
    let alive = barcode(&[(1.0, f64::INFINITY)]).with_threshold(2.0);
    assert_eq!(universal_null(&alive, UniversalLaw::Rips).unwrap()[0].p_value, 1.0);
}

#[test]
fn bad_input_is_an_error() {
    assert!(mann_whitney(&[], &[1.0]).is_err());
    assert!(kolmogorov_smirnov(&[f64::NAN], &[1.0], KsLaw::Exact).is_err());
    assert!(chi_square(&[0], &[1]).is_err());
    assert!(chi_square_histograms(&[f64::INFINITY], &[1.0], 5).is_err());
    assert!(mass_test(5, 4, 0.5).is_err() && mass_test(1, 4, f64::NAN).is_err());
    assert!(holm(&[1.5]).is_err());
    assert!(universal_null(&barcode(&[(0.0, 1.0)]), UniversalLaw::Rips).is_err());
}

proptest! {
    #[test]
    fn the_exact_rank_sum_law_is_that_of_all_relabelings(len in 2..10_u32, mask in any::<u32>()) {
        let mask = 1 + mask % ((1 << len) - 2);
        let side = |mask: u32| (0..len).filter(move |i| mask >> i & 1 == 1).map(f64::from);
        let excess = |mask| side(mask).map(|rank| rank - f64::from(len - 1) / 2.0).sum::<f64>().abs();
        let masks: Vec<u32> = (0..1 << len).filter(|m: &u32| m.count_ones() == mask.count_ones()).collect();
        let hits = masks.iter().filter(|&&other| excess(other) >= excess(mask)).count();
        let result = mann_whitney(&Vec::from_iter(side(mask)), &Vec::from_iter(side(!mask))).unwrap();
        assert_close(result.p_value, hits as f64 / masks.len() as f64);
    }
}

#[test]
fn the_universal_null_reads_only_ratios_and_ignores_bars_of_rounding() {
    let noise = Vec::from_iter((1..40).map(|k| (1.0, 1.0 + f64::from(k) / 100.0)));
    let p_value = |more: &[(f64, f64)], unit: fn(f64) -> f64| {
        let moved = noise.iter().map(|&(birth, death)| (unit(death) * birth, unit(death) * death));
        let pairs = Vec::from_iter(moved.chain([(1.0, 4.0)]).chain(more.iter().copied()));
        universal_null(&barcode(&pairs), UniversalLaw::Rips).unwrap()[0].p_value
    };
    let plain = p_value(&[], |_| 1.0);
    assert_close(p_value(&[], |death| death.powi(-9)), plain);
    assert_close(p_value(&[(1.0, 1.0 + 1e-12); 60], |_| 1.0), plain);
}
