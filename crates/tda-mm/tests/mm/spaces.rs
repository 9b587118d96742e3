//! What each kind of space accepts, refuses and measures.

use std::f64::consts::PI;

use proptest::prelude::*;
use tda_mm::*;

use crate::inputs::*;

fn cosine(a: &[f64], b: &[f64]) -> f64 {
    let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(x, y)| x * y).sum::<f64>();
    dot(a, b) / dot(a, a).sqrt() / dot(b, b).sqrt()
}

fn centered(point: &[f64]) -> Vec<f64> {
    // Measured from the first coordinate, so that the mean loses no digits far from zero.
    let mean = point.iter().map(|x| x - point[0]).sum::<f64>() / point.len() as f64;
    point.iter().map(|x| x - point[0] - mean).collect()
}

proptest! {
    #[test]
    fn metrics_follow_their_formulas(cloud in clouds(8)) {
        for (i, j, found) in pairs(&Plain(&cloud), INF) {
            let (a, b) = (cloud.point(i), cloud.point(j));
            let gaps = a.iter().zip(b).map(|(x, y)| (x - y).abs());
            let error = match cloud.metric() {
                Metric::Euclidean => found - gaps.map(|x| x * x).sum::<f64>().sqrt(),
                Metric::Manhattan => found - gaps.sum::<f64>(),
                Metric::Chebyshev => found - gaps.fold(0.0, f64::max),
                Metric::GreatCircle => found.cos() - cosine(a, b),
                Metric::Cosine => 1.0 - found - cosine(a, b),
                Metric::Correlation => 1.0 - found - cosine(&centered(a), &centered(b)),
                other => unreachable!("no cloud here has the metric {other}"),
            };
            prop_assert!(error.abs() < 1e-12, "{error}");
            prop_assert_eq!((cloud.distance(j, i), cloud.distance(i, i)), (found, 0.0));
        }
    }

    #[test]
    fn every_layout_gives_the_same_distances(cloud in clouds(12)) {
        let (len, matrix) = (cloud.len(), DistanceMatrix::of(&cloud)?);
        let full = Vec::from_iter((0..len * len).map(|at| cloud.distance(at / len, at % len)));
        prop_assert_eq!(&DistanceMatrix::from_full(len, &full)?, &matrix);
        let upper = Vec::from_iter((0..len * len).filter(|at| at / len < at % len).map(|at| full[at]));
        prop_assert!(len == 0 || DistanceMatrix::from_upper(&upper)? == matrix);
        let sparse = SparseDistances::new(len, (0..len * len).map(|at| (at / len, at % len, full[at])))?;
        prop_assert_eq!(pairs(&sparse, 0.2), pairs(&matrix, 0.2));
        prop_assert_eq!(DistanceMatrix::of(&sparse)?, matrix);
    }
}

#[test]
fn bad_clouds_are_refused() {
    for value in [f64::NAN, INF, 1e200] {
        let refusal = PointCloud::new(2, vec![0.0, 0.0, 1.0, value]);
        assert!(matches!(refusal, Err(Error::InvalidCoordinate { point: 1, axis: 1, .. })));
    }
    assert_eq!(PointCloud::new(1, vec![0.0, 1e-200]), Err(Error::TooClose { i: 0, j: 1 }));
    let beside_others = PointCloud::from_rows([[5.0, 1e-180], [1.0, 1e-180], [5.0, -1e-190]]);
    assert_eq!(beside_others, Err(Error::TooClose { i: 0, j: 2 }));
    assert!(PointCloud::from_rows([[5.0, 1e-180], [1.0, 0.0], [5.0, 1e-180]]).is_ok());
    let close_directions = PointCloud::from_rows([[1e100, 0.0], [1e100, 1e-80]]).unwrap();
    assert!(close_directions.with_metric(Metric::GreatCircle).is_err());
    assert!(matches!(PointCloud::new(0, vec![]), Err(Error::InvalidShape { .. })));
    assert!(matches!(PointCloud::new(2, vec![1.0]), Err(Error::InvalidShape { .. })));
    let ragged = PointCloud::from_rows([&[0.0][..], &[0.0, 1.0]]);
    assert_eq!(ragged, Err(Error::RaggedRow { row: 1, expected: 1, found: 2 }));

    let under = |metric, second| {
        PointCloud::from_rows([[1.0, 0.0, 0.0], second]).unwrap().with_metric(metric)
    };
    assert!(matches!(under(Metric::Cosine, [0.0; 3]), Err(Error::NoDirection { point: 1, .. })));
    assert!(matches!(
        under(Metric::Correlation, [0.1; 3]),
        Err(Error::NoDirection { point: 1, .. })
    ));
    assert!(matches!(under(Metric::GreatCircle, [2.0; 3]), Err(Error::OffSphere { point: 1, .. })));
    assert_eq!(under(Metric::GreatCircle, [-1.0, 0.0, 0.0]).unwrap().distance(0, 1), PI);
}

#[test]
fn bad_matrices_are_refused() {
    let two = |entries: [f64; 4]| DistanceMatrix::from_full(2, &entries);
    assert_eq!(two([0.0, 1.0005, 1.0, 0.0]).unwrap().lower(), [1.0]);
    assert_eq!(two([0.0, INF, INF, 0.0]).unwrap().lower(), [INF]);
    for upper in [1.002, 0.0, INF] {
        assert!(matches!(two([0.0, upper, 1.0, 0.0]), Err(Error::Asymmetric { i: 1, j: 0, .. })));
    }
    for entries in [[1.0, 2.0, 2.0, 1.0], [0.0, -1.0, -1.0, 0.0], [0.0, f64::NAN, 1.0, 0.0]] {
        assert!(matches!(two(entries), Err(Error::InvalidDistance { .. })));
    }
    assert_eq!(
        DistanceMatrix::from_lower(vec![1.0; 4]),
        Err(Error::InvalidMatrixSize { count: 4 })
    );
    assert!(matches!(metric_circle(1 << 20, 1.0), Err(Error::TooManyPoints { .. })));

    assert!(matches!(SparseDistances::new(2, [(0, 2, 1.0)]), Err(Error::IndexOutOfRange { .. })));
    assert!(matches!(
        SparseDistances::new(2, [(0, 1, 1.0), (1, 0, 2.0)]),
        Err(Error::Asymmetric { .. })
    ));
    assert!(Subspace::new(&metric_circle(3, 1.0).unwrap(), &[3]).is_err());
}

proptest! {
    /// The first two rows lie at the two ends, so that their sums come near to overflow.
    #[test]
    fn counts_have_the_bits_of_single_distances(
        seed: u64, len in 1..20_usize, dim in prop::sample::select(vec![48, 129, 300]),
        most in prop::sample::select(vec![0.0, 1.0, 255.0, 4095.0, 4096.0, 8000.0]),
        (step, least) in (prop::sample::select(vec![1.0, 0.25, 0.1, 1024.0]), prop::sample::select(vec![0.0, -7.0, 0.5, 1e6, -3.3e15])),
        level in prop::sample::select(tda_base::simd::Level::ALL.to_vec()),
    ) {
        let cube = Shape::Box { dim, half_width: 1.0 }.sample(len, &mut Seed(seed).stream("cube", 0)).unwrap();
        let value = |(at, x): (usize, &f64)| {
            let share = if at / dim < 2 { (at / dim) as f64 } else { x.abs() };
            least + step * (most * share).round()
        };
        let cloud = PointCloud::new(dim, cube.coords().iter().enumerate().map(value).collect()).unwrap();
        let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
        let found = pool.install(|| level.cap(|| DistanceMatrix::of(&cloud))).unwrap();
        prop_assert_eq!(found, DistanceMatrix::from_fn(len, |i, j| cloud.distance(i, j)).unwrap());
    }
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(24))]

    /// The sizes lie on both sides of a tile, a patch and a run of axes.
    #[test]
    fn tiles_and_rows_have_the_bits_of_single_distances(
        seed: u64, len in prop::sample::select(vec![0, 1, 9, 40, 141, 260]),
        dim in prop::sample::select(vec![3, 47, 48, 129, 300]),
        metric in prop::sample::select(vec![Metric::Euclidean, Metric::Manhattan, Metric::Chebyshev, Metric::Cosine]),
        start in 0..70_usize, width in 0..80_usize,
    ) {
        let cube = Shape::Box { dim, half_width: 1.0 }.sample(50, &mut Seed(seed).stream("cube", 0));
        let cloud = cube.unwrap().with_metric(metric).unwrap();
        let (matrix, rows) = (DistanceMatrix::of(&cloud).unwrap(), Vec::from_iter((0..len).map(|at| at * 7 % 50)));
        let expected = DistanceMatrix::from_fn(len, |i, j| cloud.distance(rows[i], rows[j])).unwrap();
        let all = Vec::from_iter(0..len);
        for whole in [&cloud as &dyn MetricSpace, &matrix, &Plain(&cloud)] {
            let outer = Subspace::new(whole, &rows[..]).unwrap();
            let space = Subspace::new(&outer, &all[..]).unwrap();
            prop_assert_eq!(&DistanceMatrix::of(&space).unwrap(), &expected);
            let mut row = vec![-1.0; width];
            if len > 0 {
                DistanceRows::new(&space, &all).unwrap().fill_at(len / 2, start, &mut row);
            }
            let wanted = |to| if to < len { expected.distance(len / 2, to) } else { -1.0 };
            prop_assert_eq!(row, Vec::from_iter((start..start + width).map(wanted)));
        }
    }
}

#[test]
fn half_steps_far_from_zero_are_not_rounded_to_whole_ones() {
    for far in [3.3e15, -3.3e15] {
        let cloud = PointCloud::from_rows([0.0, 0.5, 3000.0].map(|x| [far + x; 64])).unwrap();
        assert_eq!(DistanceMatrix::of(&cloud).unwrap().lower(), [4.0, 24_000.0, 23_996.0]);
    }
}

#[test]
fn a_function_is_asked_with_the_larger_index_first() {
    let space = FnSpace::new(3, |i, j| (10 * i + j) as f64);
    assert_eq!(
        [space.distance(1, 2), space.distance(2, 1), space.distance(2, 2)],
        [21.0, 21.0, 0.0]
    );
}

#[test]
fn a_sparsified_space_keeps_copies_together_in_either_order() {
    let cloud = PointCloud::new(1, vec![0.0, 5.0, 0.0]).unwrap();
    let sparse = Sparsified::new(&cloud, 0.5).unwrap();
    assert_eq!([sparse.distance(0, 2), sparse.distance(2, 0), sparse.distance(2, 2)], [0.0; 3]);
}

#[test]
fn a_wide_cloud_may_have_no_points() {
    let none = PointCloud::new(200, vec![]).unwrap();
    assert_eq!(pairs(&none, INF), []);
    assert_eq!(DistanceMatrix::of(&none).unwrap().len(), 0);
}

#[test]
fn neighbouring_numbers_are_refused_just_if_their_distance_is_lost() {
    for x in (0..400).map(|step| 1e-150 * 1.1_f64.powi(step)) {
        let is_refused = PointCloud::new(1, vec![x, x.next_up()]).is_err();
        assert_eq!(is_refused, x.next_up() - x < 1e-150, "{x}");
    }
}

#[test]
fn each_ball_has_one_radius_that_can_be_squared() {
    for radii in [vec![], vec![1.0; 2], vec![-1.0], vec![1e200], vec![f64::NAN]] {
        assert!(PointCloud::new(1, vec![0.0]).unwrap().with_radii(radii).is_err());
    }
}

#[test]
fn a_sparsified_edge_enters_when_its_balls_touch() {
    let cloud = PointCloud::new(1, vec![0.0, 6.0, 1.0]).unwrap();
    // The last ball stops at radius 2, so the one 5 away must grow to 3.
    let sparse = Sparsified::new(&cloud, 1.0).unwrap();
    assert_eq!(pairs(&sparse, INF), [(1, 0, 6.0), (2, 0, 1.0), (2, 1, 6.0)]);
    for epsilon in [0.0, -1.0, 101.0, f64::NAN] {
        assert!(Sparsified::new(&cloud, epsilon).is_err(), "{epsilon}");
    }
}

#[test]
fn wide_counts_keep_their_metric_and_a_large_last_column() {
    let rows =
        |last: f64| PointCloud::new(49, [&[0.0; 49][..], &[1.0; 48], &[last]].concat()).unwrap();
    let distance = |cloud: PointCloud| DistanceMatrix::of(&cloud).unwrap().distance(0, 1);
    assert_eq!(distance(rows(2.0).with_metric(Metric::Manhattan).unwrap()), 50.0);
    assert_eq!(distance(rows(1e5)), (48.0 + 1e10_f64).sqrt());
}

#[test]
fn keys_kept_from_a_parallel_pass_are_those_of_their_pairs() {
    let cloud = Shape::Box { dim: 48, half_width: 1.0 }
        .sample(650, &mut Seed(0).stream("cube", 0))
        .unwrap();
    let mut keys = internal::PairKeys::of(&cloud).unwrap();
    keys.for_each_tile(|_| (), |(), _, _, _| {});
    for (i, j) in (0..650).flat_map(|i| (0..i).step_by(7).map(move |j| (i, j))) {
        assert_eq!(keys.distance(i, j), cloud.distance(i, j));
    }
}
