//! Weighted alpha, against the nerve of the growing balls.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use tda_barcode::{Bar, Barcode};
use tda_complex::{Cech, Delaunay, Error, Explicit, Filtration, Flag};
use tda_mm::PointCloud;
use tda_persist::{Options, barcodes, reference};

/// The power at which these balls meet within the hull of their centres, if they are independent and do.
fn meeting(balls: &[(&[f64], f64)]) -> Option<f64> {
    let ((origin, radius), n) = (balls[0], balls.len() - 1);
    let vector = |k: usize| balls[k + 1].0.iter().zip(origin).map(|(x, o)| x - o);
    let dot = |i: usize, j: usize| vector(i).zip(vector(j)).map(|(a, b)| a * b).sum::<f64>();
    let height = |i: usize| (dot(i, i) - balls[i + 1].1.powi(2) + radius * radius) / 2.0;
    let mut rows: Vec<Vec<f64>> =
        (0..n).map(|i| (0..n).map(|j| dot(i, j)).chain([height(i)]).collect()).collect();
    for k in 0..n {
        let pivot = Some(rows[k].clone()).filter(|row| row[k] > 1e-7)?;
        for row in (0..n).filter(|&row| row != k) {
            let factor = rows[row][k] / pivot[k];
            rows[row].iter_mut().zip(&pivot).for_each(|(x, p)| *x -= factor * p);
        }
    }
    let weights: Vec<f64> = (0..n).map(|k| rows[k][n] / rows[k][k]).collect();
    (weights.iter().all(|&weight| weight >= 0.0) && weights.iter().sum::<f64>() <= 1.0)
        .then(|| (0..n).map(|k| weights[k] * height(k)).sum::<f64>() - radius * radius)
}

/// Every simplex of up to four balls, at the latest meeting of any of its faces.
fn nerve(cloud: &PointCloud, radii: &[f64]) -> Explicit {
    let members = |mask: usize| (0..radii.len()).filter(move |i| mask >> i & 1 == 1);
    let (mut values, mut simplices) = (vec![f64::NEG_INFINITY; 1 << radii.len()], Vec::new());
    for mask in (1..values.len()).filter(|mask| mask.count_ones() <= 4) {
        let own = meeting(&members(mask).map(|i| (cloud.point(i), radii[i])).collect::<Vec<_>>());
        values[mask] =
            members(mask).map(|i| values[mask ^ 1 << i]).chain(own).fold(f64::MIN, f64::max);
        simplices.push((members(mask).map(|i| i as u32).collect::<Vec<_>>(), values[mask]));
    }
    Explicit::new(simplices).unwrap()
}

/// The bars that are more than the reference's rounding, to its precision.
fn rounded(barcode: &Barcode) -> Vec<[i64; 2]> {
    let bars = barcode.bars().iter().filter(|bar| bar.length() > 1e-7);
    let mut bars: Vec<_> = bars
        .map(|bar| [bar.birth(), bar.death()].map(|x| (x * 1e4 + 0.123_456_7).floor() as i64))
        .collect();
    bars.sort_unstable();
    bars
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(400))]
    #[test]
    fn weighted_alpha_has_the_barcodes_of_the_union_of_balls(
        (dim, balls) in (1..4_usize, select(&[1, 2, 6][..])).prop_flat_map(|(dim, side)| {
            (Just(dim), vec((vec(0..=side, dim), select(&[0.0, 0.5, 0.5, 1.0, 1.5, 4.0][..])), 0..11))
        }),
    ) {
        let radii: Vec<f64> = balls.iter().map(|ball| ball.1).collect();
        let coords = balls.iter().flat_map(|ball| ball.0.iter().map(|&x: &i32| f64::from(x))).collect();
        let cloud = PointCloud::new(dim, coords).unwrap().with_radii(radii.clone()).unwrap();
        let options = Options { max_degree: 2, ..Options::default() };
        let found = barcodes(&Delaunay::alpha(&cloud, f64::INFINITY).unwrap(), &options).unwrap();
        let expected = reference::barcodes(&nerve(&cloud, &radii), &options).unwrap();
        for (found, expected) in found.iter().zip(&expected) {
            prop_assert_eq!(rounded(found), rounded(expected));
        }
    }
}

#[test]
fn other_complexes_refuse_radii() {
    let balls = PointCloud::new(1, vec![0.0, 4.0]).unwrap().with_radii(vec![1.0, 3.0]).unwrap();
    let errors = [
        Flag::rips(&balls, 9.0).err(),
        Flag::dtm_rips(&balls, 1, 9.0).err(),
        Flag::weak_witness(&balls, &[0], 9.0).err(),
        Cech::new(&balls, 9.0).err(),
        Delaunay::cech(&balls, 9.0).err(),
    ];
    assert!(errors.iter().all(|error| *error == Some(Error::HasRadii)));
}

fn balls<const DIM: usize>(centers: &[[f64; DIM]], radii: &[f64]) -> PointCloud {
    PointCloud::from_rows(centers).unwrap().with_radii(radii.to_vec()).unwrap()
}

/// The values of the cells of one dimension, in increasing order.
fn values(cloud: &PointCloud, dim: usize) -> Vec<f64> {
    let (alpha, mut values) = (Delaunay::alpha(cloud, f64::INFINITY).unwrap(), Vec::new());
    alpha.cells(dim, |cell| values.push(alpha.value(&cell)));
    values.sort_by(f64::total_cmp);
    values
}

#[test]
fn balls_take_a_negative_threshold_and_three_dimensions_at_most() {
    let pair = balls(&[[0.0], [4.0]], &[1.0, 3.0]);
    let alpha = Delaunay::alpha(&pair, -2.0).unwrap();
    let clusters = barcodes(&alpha, &Options::default()).unwrap().remove(0);
    assert_eq!(clusters.bars(), [Bar::new(-9.0, f64::INFINITY).unwrap()]);
    assert!(Delaunay::alpha(&pair, f64::NAN).is_err());
    let refusal = Delaunay::alpha(&balls(&[[0.0; 4], [1.0; 4]], &[1.0; 2]), 9.0).err();
    assert_eq!(refusal, Some(Error::TooManyDimensions { limit: 3 }));
}

#[test]
fn alpha_values_and_powers_follow_any_unit() {
    let corners = [[1.0, 1.0, 1.0], [1.0, -1.0, -1.0], [-1.0, 1.0, -1.0], [-1.0, -1.0, 1.0]];
    for unit in (-149..150).map(|exponent| 10.0_f64.powi(exponent)) {
        let centers = corners.map(|corner| corner.map(|x| x * unit));
        let diameter = values(&PointCloud::from_rows(centers).unwrap(), 3)[0] / unit;
        assert!((diameter - 12.0_f64.sqrt()).abs() < 1e-12, "{unit:e}: {diameter}");
        let tetrahedron = balls(&centers, &[unit; 4]);
        // The squared circumradii of an edge, a face and the whole, less that of a ball.
        for (dim, power) in [(1, 1.0), (2, 5.0 / 3.0), (3, 2.0)] {
            let found = values(&tetrahedron, dim)[0] / unit / unit;
            assert!((found - power).abs() < 1e-12, "{unit:e}, {dim}: {found}");
        }
    }
}

#[test]
fn balls_in_a_tilted_plane_keep_their_thinnest_triangles() {
    let places = [[0.0, 0.0], [50.0, 1.0], [100.0, 0.0], [50.0, 70.0]];
    let tilted = places.map(|[x, y]| [x + 2.0 * y, 2.0 * x + y, 2.0 * x - 2.0 * y]);
    assert_eq!(values(&balls(&tilted, &[1.0; 4]), 2).len(), 3);
}
