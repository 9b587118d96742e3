use rand::RngExt;
use tda_barcode::Barcode;
use tda_stats::LatticeStatistic::{BirthsAndDeaths, StepFunctions};
use tda_stats::*;

fn options(seed: u64) -> PermutationOptions {
    PermutationOptions { draws: 99, seed: Seed(seed), ..PermutationOptions::default() }
}

/// Bars that share a random shift, so that, as in real barcodes, they are not independent.
fn group(seed: u64, side: u64, length: f64) -> Vec<Barcode> {
    let mut rng = Seed(seed).stream("lattice", side);
    let barcode = |_| {
        let shift = rng.random_range(0.0..0.2);
        let births: Vec<f64> = (0..rng.random_range(20..30)).map(|_| rng.random()).collect();
        Barcode::from_pairs(1, births.iter().map(|b| (b + shift, b + 2.0 * shift + length)))
            .unwrap()
    };
    (0..6).map(barcode).collect()
}

fn rejections(p_value: impl Fn(u64) -> Result<TestResult>) -> usize {
    (0..300).filter(|&seed| p_value(seed).unwrap().p_value <= 0.05).count()
}

#[test]
fn groups_are_rejected_at_the_level_unless_their_deaths_differ() {
    for statistic in [BirthsAndDeaths, StepFunctions] {
        let test = |length, seed| {
            lattice_test(&group(seed, 0, 0.1), &group(seed, 1, length), statistic, &options(seed))
        };
        assert!((5..=25).contains(&rejections(|seed| test(0.1, seed))));
        assert!(rejections(|seed| test(0.7, seed)) > 270);
    }
}

#[test]
fn pooled_points_are_rejected_at_the_level() {
    let test = |seed| {
        let mut rng = Seed(seed).stream("lattice", 0);
        let points: Vec<f64> = (0..60).map(|_| rng.random()).collect();
        let bars = |(): &mut (), rows: &[usize]| {
            let spans = rows.windows(2).map(|w| (points[w[0]], points[w[0]] + points[w[1]]));
            Ok(Barcode::from_pairs(1, spans)?)
        };
        pooled_lattice_test([23, 37], BirthsAndDeaths, &options(seed), || (), bars)
    };
    assert!((5..=25).contains(&rejections(test)));
}

#[test]
fn groups_must_be_comparable() {
    let (a, b) = (group(0, 0, 0.1), group(0, 1, 0.1));
    let test = |b: &[Barcode]| lattice_test(&a, b, BirthsAndDeaths, &options(0));
    assert!(matches!(test(&[]), Err(Error::TooFew { .. })));
    assert!(matches!(test(&[b[0].clone().with_threshold(9.0)]), Err(Error::Mismatch { .. })));
    assert!(matches!(test(&[Barcode::new(2, Vec::new())]), Err(Error::Mismatch { .. })));
}
