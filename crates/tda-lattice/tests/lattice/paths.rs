use proptest::collection::vec;
use proptest::prelude::*;
use tda_barcode::Barcode;
use tda_lattice::Step::{Birth, Death};
use tda_lattice::{BirthDeathProcess, DyckPath, Error, KsDistance, LatticePath, catalan, compare};

use crate::assert_close;

fn barcode(pairs: &[(f64, f64)]) -> Barcode {
    Barcode::from_pairs(1, pairs.iter().copied()).unwrap()
}

/// Barcodes with ties, negative births, infinite bars, or no bars.
fn barcodes() -> impl Strategy<Value = Barcode> {
    let length = prop_oneof![9 => (0..5).prop_map(f64::from), 1 => Just(f64::INFINITY)];
    let bar = ((-3..9).prop_map(f64::from), length).prop_map(|(birth, l)| (birth, birth + l));
    vec(bar, 0..14).prop_map(|pairs| barcode(&pairs))
}

#[test]
fn the_four_bar_example() {
    let nested = barcode(&[(1.0, 4.0), (2.0, 7.0), (3.0, 5.0), (6.0, 8.0)]);
    let process = BirthDeathProcess::of(&nested);
    assert_eq!(process.lattice_path().heights(), [0, 0, 0, 2]);
    assert!(process.step_function().jumps().eq([0.0, 1.0 / 12.0, 1.0 / 6.0, 0.5]));

    let comparison = compare(&nested, &barcode(&[(1.0, 2.0), (3.0, 4.0), (5.0, 6.0), (7.0, 8.0)]));
    assert_eq!(comparison.distance.value(), 0.5);
    assert_close(comparison.nominal_p_value, 27.0 / 35.0, 1e-15);
    assert_close(comparison.nominal_p_value_with_ties, 23.0 / 35.0, 1e-15);

    let paired_otherwise = barcode(&[(1.0, 7.0), (2.0, 4.0), (3.0, 5.0), (6.0, 8.0)]);
    assert_eq!(BirthDeathProcess::of(&paired_otherwise), process);
}

#[test]
fn catalan_numbers_count_the_paths() {
    for bars in 0..=7 {
        let steps =
            |mask: u32| (0..2 * bars).map(move |i| [Birth, Death][(mask >> i & 1) as usize]);
        let walks =
            (0..1 << (2 * bars)).filter_map(|mask| DyckPath::new(steps(mask).collect()).ok());
        let mut paths: Vec<LatticePath> = walks.map(|walk| walk.lattice_path()).collect();
        paths.sort();
        assert_eq!(paths, LatticePath::all(bars).collect::<Vec<_>>());
        assert_eq!(catalan(bars), Some(paths.len() as u128));
    }
    let by_first_return = (0..69).map(|i| catalan(i).unwrap() * catalan(68 - i).unwrap()).sum();
    assert_eq!(catalan(69), Some(by_first_return));
    assert_eq!(catalan(usize::MAX), None);
}

#[test]
fn conversions_round_trip_on_every_small_path() {
    for path in (0..=7).flat_map(LatticePath::all) {
        let (walk, bars) = (path.dyck_path(), path.heights().len());
        assert_eq!(DyckPath::new(walk.steps().to_vec()).unwrap().lattice_path(), path);
        assert_eq!(LatticePath::new(path.heights().to_vec()).as_ref(), Ok(&path));
        assert_eq!(walk.area() + 2 * path.area(), (bars * bars) as u64);
        assert_eq!(path.points().last(), Some(&(bars, bars)));

        let phi = path.step_function();
        assert_eq!(phi.lattice_path(), path);
        assert!(phi.jumps().map(|t| phi.at(t)).eq(1..=bars));
        assert_eq!((phi.at(-1e-9), phi.at(1.0)), (0, bars));
    }
}

#[test]
fn what_is_not_a_path_is_refused() {
    assert_eq!(DyckPath::new(vec![Birth, Death, Death]), Err(Error::DeathBeforeBirth { step: 2 }));
    assert_eq!(DyckPath::new(vec![Birth]), Err(Error::UnfinishedPath { alive: 1 }));
    assert_eq!(LatticePath::new(vec![0, 2]), Err(Error::InvalidHeight { column: 1, height: 2 }));
    assert_eq!(LatticePath::new(vec![0, 1, 0]), Err(Error::InvalidHeight { column: 2, height: 0 }));
}

#[test]
fn augmentation_parts_the_births_and_keeps_the_path() {
    let process = BirthDeathProcess::of(&barcode(&[(0.0, 3.0), (0.0, 1.0), (0.0, 1.0)]));
    let augmented = process.augmented(0.125).unwrap();
    assert_eq!(augmented.births(), [0.0, 0.125, 0.25]);
    assert_eq!(augmented.lattice_path().heights(), [0, 0, 0]);
    for spacing in [0.5, 0.0, -1.0, f64::NAN, f64::INFINITY] {
        assert!(process.augmented(spacing).is_err());
    }
}

proptest! {
    #[test]
    fn a_process_follows_the_betti_curve(bars in barcodes()) {
        let process = BirthDeathProcess::of(&bars);
        let events = process.events();
        prop_assert!(events.is_sorted_by_key(|&(step, value)| (value, step == Birth)));
        let levels: Vec<usize> = process.dyck_path().levels().collect();
        for t in (-4..14).map(f64::from) {
            let alive = bars.bars().iter().filter(|b| b.is_finite() && b.birth() <= t && t < b.death());
            prop_assert_eq!(levels[events.partition_point(|event| event.1 <= t)], alive.count());
        }
    }

    #[test]
    fn the_weighted_path_is_monotone_and_holds_the_process(bars in barcodes()) {
        let process = BirthDeathProcess::of(&bars);
        let path = process.weighted_path();
        prop_assert!(path.points().is_sorted_by(|a, b| a.0 <= b.0 && a.1 <= b.1));
        prop_assert_eq!(path.lattice_path(), &process.lattice_path());
        prop_assert_eq!(path.process(), process);
    }

    #[test]
    fn the_distance_is_the_largest_gap_and_a_metric(a in barcodes(), b in barcodes(), c in barcodes()) {
        // Fractions this small round to the same f64 only if they are equal.
        let jumps = |x| BirthDeathProcess::of(x).step_function().jumps().collect::<Vec<_>>();
        let comparison = compare(&a, &b);
        prop_assert_eq!(comparison.distance, KsDistance::between(&jumps(&a), &jumps(&b)).unwrap());
        prop_assert!(comparison.nominal_p_value_with_ties <= comparison.nominal_p_value + 1e-14);

        let d = |x, y| compare(x, y).distance.value();
        prop_assert_eq!((d(&a, &a), d(&a, &b)), (0.0, d(&b, &a)));
        prop_assert!(d(&a, &c) <= d(&a, &b) + d(&b, &c) + 1e-15);
    }
}
