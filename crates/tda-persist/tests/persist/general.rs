//! The reduction for any filtration.

use proptest::collection::vec;
use proptest::prelude::*;
use tda_base::{Cancelled, Progress};
use tda_complex::{Explicit, Simplex, Simplicial};
use tda_persist::{Error, Options, Prime, barcodes, betti_numbers, check, reference};

use crate::inputs::*;

proptest! {
    #![proptest_config(ProptestConfig::with_cases(1500))]

    #[test]
    fn cell_complexes_match_the_reference(table in tables(), degree in 0..4_usize, p in moduli()) {
        let options = options(degree, p);
        prop_assert_eq!(barcodes(&table, &options)?, reference::barcodes(&table, &options)?);
    }
}

proptest! {
    #[test]
    fn explicit_complexes_conform_and_obey_euler_poincare(complex in explicit_complexes(), p in moduli()) {
        check(&complex, &options(4, p))?;
        let betti = betti_numbers(&complex, &options(4, p))?;
        let alternating = betti.iter().rev().fold(0, |above, &rank| rank as i64 - above);
        prop_assert_eq!(alternating, complex.euler_characteristic());
    }

    #[test]
    fn simplex_rules_conform(len in 0..8_usize, delays in vec(0..12_u8, 128), threshold in thresholds(), p in moduli()) {
        // A simplex waits for each of its faces, and larger faces tend to be later.
        let own = |set: usize| match delays[set] {
            11 => INF,
            delay => f64::from(u32::from(delay) * set.count_ones().min(3) / 5),
        };
        let rule = |vertices: &[u32]| {
            let set: usize = vertices.iter().map(|v| 1 << v).sum();
            (1..=set).filter(|face| face & !set == 0).map(own).fold(0.0, f64::max)
        };
        let complex = Simplicial::new(len, threshold, rule)?;
        check(&complex, &options(3, p))?;

        let subsets = (1..1_u32 << len).map(|set| Vec::from_iter((0..7).filter(|v| set >> v & 1 == 1)));
        let listed = subsets.map(|vertices| (vertices.clone(), rule(&vertices)));
        let listed = Explicit::new(listed.filter(|&(_, value)| value <= threshold && value < INF))?;
        let all_ends = |barcodes: Vec<_>| Vec::from_iter(barcodes.iter().map(ends));
        prop_assert_eq!(all_ends(barcodes(&complex, &options(3, p))?), all_ends(barcodes(&listed, &options(3, p))?));
    }

    #[test]
    fn simplices_are_ordered_as_their_vertices(a in vec(0..7_u32, 0..9), b in vec(0..7_u32, 0..9)) {
        let (a, b) = (Simplex::new(a), Simplex::new(b));
        prop_assert!(a.vertices().is_sorted_by(|u, v| u < v));
        prop_assert_eq!(a.cmp(&b), a.vertices().cmp(b.vertices()));
    }

    #[test]
    fn field_arithmetic_is_integer_arithmetic(p in moduli(), a: i32, b: i32) {
        let (field, modulus) = (Prime::new(p)?, p as i64);
        let (x, y) = (field.reduce(a), field.reduce(b));
        prop_assert_eq!(i64::from(field.add(x, field.neg(y))), (i64::from(a) - i64::from(b)).rem_euclid(modulus));
        prop_assert_eq!(i64::from(field.mul(x, y)), (i64::from(a) * i64::from(b)).rem_euclid(modulus));
        prop_assert!(x == 0 || field.mul(x, field.inverse(x)) == 1);
    }
}

#[test]
fn the_projective_plane_has_torsion() {
    let plane = Explicit::unfiltered(PROJECTIVE_PLANE).unwrap();
    assert_eq!(plane.euler_characteristic(), 1);
    for (p, expected) in [(2, [1, 1, 1]), (3, [1, 0, 0]), (2_147_483_647, [1, 0, 0])] {
        assert_eq!(betti_numbers(&plane, &options(2, p)).unwrap(), expected);
        assert_eq!(betti_numbers(&Table::of(&plane), &options(2, p)).unwrap(), expected);
    }
}

#[test]
fn only_primes_below_two_to_the_31_are_moduli() {
    for modulus in [0, 1, 4, 6, 9, 46_337 * 46_337, 2_147_483_659, u64::MAX] {
        assert_eq!(Prime::new(modulus), Err(Error::InvalidModulus(modulus)));
    }
}

/// A filtration whose higher skeleta are far too large to list.
fn huge() -> Simplicial<impl Fn(&[u32]) -> f64> {
    Simplicial::new(60, INF, |vertices: &[u32]| vertices.len() as f64).unwrap()
}

#[test]
fn limits_end_the_work() {
    let small = Options { max_memory: Some(1 << 20), ..options(30, 2) };
    assert!(matches!(barcodes(&huge(), &small), Err(Error::OutOfMemory { .. })));
    assert!(matches!(barcodes(&huge(), &options(usize::MAX, 2)), Err(Error::DegreeTooHigh { .. })));
}

#[test]
fn cancelling_gives_an_error() {
    let progress =
        Progress::new(
            |name, done, _| if name == "degrees" && done == 2 { Err(Cancelled) } else { Ok(()) },
        );
    assert_eq!(barcodes(&huge(), &Options { progress, ..options(30, 2) }), Err(Error::Cancelled));
}
