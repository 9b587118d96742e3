//! Distances between spaces, against exhaustive search.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;
use tda_mm::*;

use crate::inputs::*;

/// Up to four points with a few different distances, zero and infinity among them.
fn tiny_spaces() -> impl Strategy<Value = DistanceMatrix> {
    let distance = (0..20).prop_map(|d| if d == 19 { INF } else { f64::from(d % 7) });
    (1..=4_usize)
        .prop_flat_map(move |len| vec(distance.clone(), len * (len - 1) / 2))
        .prop_map(|lower| DistanceMatrix::from_lower(lower).unwrap())
}

fn covers(relation: &[(usize, usize)], x: usize, y: usize) -> bool {
    (0..x).all(|i| relation.iter().any(|pair| pair.0 == i))
        && (0..y).all(|j| relation.iter().any(|pair| pair.1 == j))
}

proptest! {
    #[test]
    fn hausdorff_is_the_largest_gap(cloud in clouds(150), cut: Index) {
        let all = Vec::from_iter(0..cloud.len());
        let (a, b) = all.split_at(cut.index(all.len() + 1));
        let directed = |from: &[usize], to: &[usize]| {
            let gaps = from.iter().map(|&i| to.iter().map(|&j| cloud.distance(i, j)).fold(INF, f64::min));
            gaps.fold(0.0, f64::max)
        };
        let expected = directed(a, b).max(directed(b, a));
        prop_assert_eq!(hausdorff_in(&cloud, a, b)?, expected);
        prop_assert_eq!(hausdorff_in(&Plain(&cloud), a, b)?, expected);
    }

    #[test]
    fn gromov_hausdorff_is_the_best_of_all_correspondences(x in tiny_spaces(), y in tiny_spaces()) {
        let (rows, columns) = (x.len(), y.len());
        // Some best correspondence has fewer pairs than there are points.
        let sets = (0..1_u32 << (rows * columns)).filter(|set| (set.count_ones() as usize) < rows + columns);
        let relations = sets.map(|set| Vec::from_iter((0..rows * columns).filter(|at| set >> at & 1 == 1).map(|at| (at / columns, at % columns))));
        let distortions = relations.filter(|r| covers(r, rows, columns)).map(|r| distortion(&x, &y, &r).unwrap());
        let (expected, found) = (0.5 * distortions.fold(INF, f64::min), gromov_hausdorff(&x, &y)?);
        prop_assert_eq!((found.lower, found.upper), (expected, expected));
        prop_assert!(covers(&found.correspondence, rows, columns));
    }

    #[test]
    fn the_prohorov_bound_is_the_mass_not_shared(weights in vec((1..5_u8, 0..5_u8), 1..9)) {
        prop_assume!(weights.iter().any(|pair| pair.1 > 0));
        let (a, b): (Vec<f64>, Vec<f64>) = weights.iter().map(|&(a, b)| (f64::from(a), f64::from(b))).unzip();
        let (a, b) = (Measure::weighted(&a)?, Measure::weighted(&b)?);
        let shared: f64 = (0..a.len()).map(|i| a.mass(i).min(b.mass(i))).sum();
        prop_assert!((a.gromov_prohorov_bound(&b) - (1.0 - shared)).abs() < 1e-12);
    }
}

#[test]
fn gromov_hausdorff_is_exact_on_ten_points() {
    for replicate in 0..5 {
        let rng = &mut Seed(0).stream("ten points", replicate);
        let [x, y] = [Shape::BOX; 2].map(|shape| shape.sample(10, rng).unwrap());
        let found = gromov_hausdorff(&x, &y).unwrap();
        assert_eq!(found.lower, found.upper);
    }
}

#[test]
fn gromov_hausdorff_brackets_a_rescaling() {
    // Segments of lengths 1 and 2 are 0.5 apart.
    for (small, large) in [(100, 100), (2, 600)] {
        let segment = |len: u32, length: f64| {
            PointCloud::new(
                1,
                (0..len).map(|at| length * f64::from(at) / f64::from(len - 1)).collect(),
            )
            .unwrap()
        };
        let found = gromov_hausdorff(&segment(small, 1.0), &segment(large, 2.0)).unwrap();
        assert!(covers(&found.correspondence, small as usize, large as usize));
        assert!(found.lower >= 0.49 && found.lower <= 0.5 && found.upper <= 0.75, "{found:?}");
    }
}
