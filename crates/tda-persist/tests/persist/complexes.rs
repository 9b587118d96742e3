//! Witness and weighted filtrations against their definitions.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;
use tda_base::simd::Level;
use tda_complex::{Error, Flag, Simplicial};
use tda_mm::{MetricSpace, PointCloud, Seed, Shape, with_outliers};
use tda_persist::{barcodes, check};

use crate::inputs::*;

fn check_witness(
    space: &dyn MetricSpace,
    picks: &[Index],
    nu: usize,
    threshold: f64,
) -> Result<(), TestCaseError> {
    let landmarks = Vec::from_iter(
        picks.iter().filter(|_| !space.is_empty()).map(|pick| pick.index(space.len())),
    );
    let nu = nu.min(landmarks.len());
    let delays = Vec::from_iter((0..space.len()).filter_map(|p| {
        let distances = Vec::from_iter(landmarks.iter().map(|&u| space.distance(u, p)));
        let mut sorted = [&[0.0][..], &distances].concat();
        sorted.sort_by(f64::total_cmp);
        (sorted[nu] < INF)
            .then(|| Vec::from_iter(distances.iter().map(|d| (d - sorted[nu]).max(0.0))))
    }));
    let flags = Level::ALL
        .map(|level| level.cap(|| Flag::lazy_witness(space, &landmarks, nu, threshold).unwrap()));
    for u in 0..landmarks.len() {
        for v in 0..u {
            let value = delays.iter().map(|delays| delays[u].max(delays[v])).fold(INF, f64::min);
            for flag in &flags {
                prop_assert_eq!(
                    flag.edge_value(u as u32, v as u32),
                    if value <= threshold { value } else { INF }
                );
            }
        }
    }
    if landmarks.len() < 10 {
        check(&flags[0], &options(2, 3))?;
    }
    Ok(())
}

proptest! {
    #[test]
    fn witness_edges_of_clouds_follow_the_definition(
        cloud in clouds(300), picks in prop_oneof![vec(any::<Index>(), 0..10), vec(any::<Index>(), 60..75)], nu in 0..4_usize, threshold in thresholds(),
    ) {
        check_witness(&cloud, &picks, nu, threshold)?;
    }

    #[test]
    fn witness_edges_of_matrices_follow_the_definition(matrix in matrices(20), picks in vec(any::<Index>(), 0..10), nu in 0..4_usize, threshold in thresholds()) {
        check_witness(&matrix, &picks, nu, threshold)?;
    }

    #[test]
    fn weighted_rips_follows_the_definition(matrix in matrices(10), weights in vec((0..4).prop_map(|w| 0.5 * f64::from(w)), 10), threshold in thresholds(), p in moduli()) {
        // Two balls of radius t/2 - w must both exist, and meet.
        let meet = |u: usize, v: usize| (2.0 * weights[u]).max(matrix.distance(u, v) + (weights[u] + weights[v]));
        let rule = |vertices: &[u32]| {
            let pairs = vertices.iter().flat_map(|&u| vertices.iter().map(move |&v| meet(u as usize, v as usize)));
            pairs.fold(0.0, f64::max)
        };
        let (flag, options) = (Flag::weighted_rips(&matrix, &weights[..matrix.len()], threshold)?, options(2, p));
        check(&flag, &options)?;
        prop_assert_eq!(barcodes(&flag, &options)?, barcodes(&Simplicial::on_space(&matrix, threshold, rule)?, &options)?);
    }
}

#[test]
fn distance_to_measure_keeps_the_hole_that_outliers_fill() {
    let rng = &mut Seed(0).stream("outliers", 0);
    let cloud = with_outliers(&Shape::CIRCLE.sample(300, rng).unwrap(), 0.15, 1.0, rng).unwrap();
    let gap = |k| {
        let barcodes = barcodes(&Flag::dtm_rips(&cloud, k, INF).unwrap(), &options(1, 2)).unwrap();
        barcodes[1].bars()[0].length() / barcodes[1].bars().get(1).map_or(0.0, |bar| bar.length())
    };
    assert!(gap(20) > 10.0 && gap(20) > 3.0 * gap(1), "{} {}", gap(1), gap(20));
}

#[test]
fn bad_parameters_are_refused() {
    let line = PointCloud::new(1, vec![0.0, 1.0]).unwrap();
    let refusal = |flag: Result<Flag, Error>| flag.unwrap_err();
    assert!(matches!(refusal(Flag::weak_witness(&line, &[2], INF)), Error::Space(_)));
    assert!(matches!(
        refusal(Flag::weak_witness(&line, &[0], f64::NAN)),
        Error::InvalidParameter(_)
    ));
    assert!(matches!(
        refusal(Flag::weak_witness(&line, &[0; 20_000], INF)),
        Error::TooManyEdges { .. }
    ));
    assert!(matches!(
        refusal(Flag::lazy_witness(&line, &[0], 2, INF)),
        Error::TooFewLandmarks { .. }
    ));
    assert!(matches!(refusal(Flag::weighted_rips(&line, &[0.0], INF)), Error::WeightCount { .. }));
    assert!(matches!(
        refusal(Flag::weighted_rips(&line, &[0.0, -1.0], INF)),
        Error::InvalidWeight { .. }
    ));
    assert!(matches!(refusal(Flag::dtm_rips(&line, 3, INF)), Error::Space(_)));

    let crowd = PointCloud::new(1, vec![0.0; 200_000]).unwrap();
    let refused = barcodes(&Flag::dtm_rips(&crowd, 2, 1.0).unwrap(), &Default::default());
    assert!(matches!(refused, Err(tda_persist::Error::OutOfMemory { .. })));
    assert!(matches!(
        Simplicial::new(1 << 30, INF, |_: &[u32]| 0.0).err(),
        Some(Error::TooManyEdges { .. })
    ));
    assert!(matches!(
        Simplicial::new(2, INF, |v: &[u32]| -(v.len() as f64)).err(),
        Some(Error::InvalidEdge { .. })
    ));
}

#[test]
fn bad_lists_of_simplices_are_refused() {
    let refusal =
        |list: &[(&[u32], f64)]| tda_complex::Explicit::new(list.iter().copied()).unwrap_err();
    assert!(matches!(refusal(&[(&[0, 1], 1.0), (&[1], 2.0)]), Error::LateFace { .. }));
    assert!(matches!(refusal(&[(&Vec::from_iter(0..40), 1.0)]), Error::TooManySimplices { .. }));
    for bad in [(&[][..], 0.0), (&[1, 1], 0.0), (&[1], f64::NAN)] {
        assert!(matches!(refusal(&[bad]), Error::InvalidSimplex { .. }));
    }
}
