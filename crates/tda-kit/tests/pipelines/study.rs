//! The study of groups of functions.

use std::f64::consts::PI;

use tda_kit::mm::{Seed, Shape};
use tda_kit::morse::Mesh;
use tda_kit::{Result, Study, StudyOptions, study};

/// A path of 31 vertices under noise, with a deep pit in the middle if `pit`.
fn group(size: u64, seed: u64, pit: bool) -> Vec<Vec<f64>> {
    let subject = |subject| {
        let noise = Shape::Box { dim: 1, half_width: 1.0 }
            .sample(31, &mut Seed(seed).stream("subject", subject));
        let mut values = noise.unwrap().coords().to_vec();
        values[0] = -9.0;
        if pit {
            values[15] = -4.0;
        }
        values
    };
    (0..size).map(subject).collect()
}

fn run(groups: &[Vec<Vec<f64>>], paired: bool) -> Result<Study> {
    let mut options = StudyOptions { degree: 0, radius: Some(0.5), ..StudyOptions::default() };
    (options.groups.permutation.draws, options.groups.permutation.paired) = (99, paired);
    study(&Mesh::new(31, (0..30).map(|v| [v, v + 1]))?, groups, &options)
}

#[test]
fn the_map_finds_a_planted_feature_and_nothing_else() {
    for paired in [false, true] {
        let study =
            run(&[group(9, 1, false), group(9, 2, false), group(9, 3, true)], paired).unwrap();
        let found: Vec<_> = study.map.iter().filter(|place| place.p_value <= 0.02).collect();
        assert!(study.test.p_value <= 0.02 && !found.is_empty());
        assert!(found.iter().all(|place| place.birth <= -3.5 && place.means[..2] == [0.0; 2]));
        let best = found.iter().max_by(|a, b| a.statistic.total_cmp(&b.statistic)).unwrap();
        assert!((best.statistic - 1.0).abs() < 1e-12 && (best.means[2] - 4.0 / PI).abs() < 1e-12);
    }
}

#[test]
fn equal_groups_show_a_place_at_the_nominal_rate() {
    let shows = |&trial: &u64| {
        let study =
            run(&[group(5, 2 * trial, false), group(8, 2 * trial + 1, false)], false).unwrap();
        study.map.iter().any(|place| place.p_value <= 0.1)
    };
    let shown = (0..300).filter(shows).count();
    assert!((15..=42).contains(&shown), "{shown}");
}

#[test]
fn flat_functions_have_an_empty_map_and_bad_groups_are_refused() {
    let flat = vec![vec![0.0; 31]; 3];
    assert_eq!(run(&[flat.clone(), flat.clone()], false).unwrap().map, []);
    for groups in
        [vec![], vec![flat.clone()], vec![flat.clone(), vec![]], vec![flat, vec![vec![0.0]]]]
    {
        assert!(run(&groups, false).is_err());
    }
}
