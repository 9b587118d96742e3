//! Triangulations of whole-numbered points, judged by determinants in `i128`.

use std::array;

use proptest::collection::vec;
use proptest::prelude::*;
use rand::RngExt;
use tda_complex::{Error, Triangulation};
use tda_mm::Seed;

fn determinant(rows: &[Vec<i128>]) -> i128 {
    let Some((first, rest)) = rows.split_first() else { return 1 };
    let minor = |gone: usize| -> Vec<_> {
        rest.iter().map(|row| [&row[..gone], &row[gone + 1..]].concat()).collect()
    };
    (0..first.len()).rev().fold(0, |tail, k| first[k] * determinant(&minor(k)) - tail)
}

/// The determinant of the vectors from `origin` to `corners`, with their squared lengths as a last
/// column if there is room for it.
fn side<const D: usize>(points: &[[i64; D]], corners: &[u32], origin: u32) -> i128 {
    let row = |&corner: &u32| {
        let ends = points[corner as usize].iter().zip(points[origin as usize]);
        let mut row: Vec<i128> = ends.map(|(x, o)| i128::from(x - o)).collect();
        row.extend((corners.len() > D).then(|| row.iter().map(|x| x * x).sum::<i128>()));
        row
    };
    determinant(&corners.iter().map(row).collect::<Vec<_>>())
}

/// Neighbours agree on their facet, and each point is a vertex or repeats one.
fn assert_consistent<P: PartialEq, const N: usize>(points: &[P], mesh: &Triangulation<N>) {
    let mut is_vertex = vec![false; points.len()];
    for (index, cell) in mesh.cells.iter().enumerate() {
        for (slot, &vertex) in cell.iter().enumerate() {
            is_vertex[vertex as usize] = true;
            let Some(other) = mesh.neighbors[index][slot].map(|other| other as usize) else {
                continue;
            };
            assert!(cell.iter().all(|v| mesh.cells[other].contains(v) == (*v != vertex)));
            assert!(mesh.neighbors[other].contains(&Some(index as u32)));
        }
    }
    for &(copy, twin) in &mesh.repeats {
        assert!(points[copy as usize] == points[twin as usize]);
        assert!(is_vertex[twin as usize] && !is_vertex[copy as usize]);
    }
    assert_eq!(is_vertex.iter().filter(|&&is| is).count() + mesh.repeats.len(), points.len());
}

/// Cells are positive, their spheres are empty, and no point is beyond a facet with no neighbour.
fn assert_delaunay<const D: usize, const N: usize>(
    points: &[[i64; D]],
    mesh: tda_complex::Result<Triangulation<N>>,
) {
    let all = 0..points.len() as u32;
    let Ok(mesh) = mesh else {
        assert_eq!(mesh, Err(Error::FlatPoints { dim: D }));
        let count = points.len() as u32;
        let corners = |code: u32| array::from_fn::<_, D, _>(|k| code / count.pow(k as u32) % count);
        return assert!((0..count.pow(D as u32)).all(|code| side(points, &corners(code), 0) == 0));
    };
    assert_consistent(points, &mesh);
    let orientation = |cell: [u32; N]| side(points, &cell[..D], cell[D]);
    for (&cell, neighbors) in mesh.cells.iter().zip(&mesh.neighbors) {
        assert!(orientation(cell) > 0);
        for (slot, neighbor) in neighbors.iter().enumerate() {
            let moved =
                |to: u32| orientation(array::from_fn(|k| if k == slot { to } else { cell[k] }));
            let Some(neighbor) = neighbor else {
                assert!(all.clone().step_by(1 + points.len() / 32).all(|point| moved(point) >= 0));
                continue;
            };
            let beyond =
                mesh.cells[*neighbor as usize].into_iter().find(|v| !cell.contains(v)).unwrap();
            assert!(moved(beyond) < 0 && side(points, &cell, beyond) <= 0);
        }
    }
}

/// Exact images of the points, which overflow, underflow or fill each width of exact arithmetic.
fn images<const D: usize>(points: &[[i64; D]]) -> Vec<Vec<[f64; D]>> {
    let maps = [(1.0, 0.0), (2_f64.powi(900), 0.0), (f64::from_bits(1), 0.0), (1e9 + 7.0, -3e15)];
    let small = points.as_flattened().iter().all(|x| x.abs() < 1000);
    let image = |&(scale, shift): &(f64, f64)| {
        points.iter().map(|p| p.map(|x| x as f64 * scale + shift)).collect()
    };
    maps[..if small { 4 } else { 1 }].iter().map(image).collect()
}

fn check_plane(points: &[[i64; 2]]) {
    images(points).iter().for_each(|image| assert_delaunay(points, Triangulation::planar(image)));
}

fn check_space(points: &[[i64; 3]]) {
    images(points).iter().for_each(|image| assert_delaunay(points, Triangulation::spatial(image)));
}

/// Points of a small grid, each nudged a little after the grid is stretched by `stretch`.
fn nudged<const D: usize>(stretch: i64, most: usize) -> impl Strategy<Value = Vec<[i64; D]>> {
    let coordinate = (0..4_i64, prop_oneof![4 => Just(0), 1 => -1..=1_i64]);
    vec(
        proptest::array::uniform(coordinate.prop_map(move |(x, nudge)| x * stretch + nudge)),
        0..most,
    )
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(64))]

    #[test]
    fn degenerate_points_of_the_plane(points in prop_oneof![nudged(1, 5), nudged(1, 40), nudged(123_456_789, 40)]) {
        check_plane(&points);
    }

    #[test]
    fn degenerate_points_of_space(points in prop_oneof![nudged(1, 6), nudged(1, 24), nudged(1_234_567, 24)]) {
        check_space(&points);
    }

    #[test]
    fn points_of_wildly_different_sizes_make_a_consistent_mesh(
        points in vec(proptest::array::uniform3((-1..=1, -3..=3).prop_map(|(x, e)| f64::from(x) * 1e100_f64.powi(e))), 0..6),
    ) {
        let points = [&points[..], &[[0.0; 3], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]]].concat();
        assert_consistent(&points, &Triangulation::spatial(&points).unwrap());
    }
}

/// Kettner et al., *Classroom examples of robustness problems*: rounding gets most of these wrong.
#[test]
fn points_within_rounding_of_a_line() {
    let near = (0..144).map(|i| [(1 << 52) + i % 12, (1 << 52) + i / 12]);
    for point in near {
        let points = [point, [24 << 52, 24 << 52], [48 << 52, 48 << 52]];
        check_plane(&points);
    }
}

#[test]
fn large_inputs_and_large_cavities() {
    let mut rng = Seed(1).stream("triangulation", 0);
    check_plane(&(0..2000).map(|_| [0; 2].map(|_| rng.random_range(0..5000))).collect::<Vec<_>>());
    check_space(&(0..600).map(|_| [0; 3].map(|_| rng.random_range(0..5000))).collect::<Vec<_>>());

    let cube = (0..31 * 31 * 31).map(|i| [i % 31 - 15, i / 31 % 31 - 15, i / 961 - 15]);
    let ball = cube.filter(|p| [0, 194].contains(&p.iter().map(|x| x * x).sum::<i64>()));
    let ball: Vec<[i64; 3]> = ball.collect();
    assert_delaunay(&ball, Triangulation::spatial(&images(&ball)[0]));

    // Every edge of one skew line makes a cell with every edge of the other.
    let skew = (0..70).flat_map(|i| [[i, 0, 0], [0, i, 1]]);
    let mesh = Triangulation::spatial(&images(&skew.collect::<Vec<_>>())[0]).unwrap();
    assert_eq!(mesh.cells.len(), 69 * 69);
}

#[test]
fn the_sphere_gets_its_convex_hull() {
    let cube = (0..21 * 21 * 21).map(|i| [i % 21 - 10, i / 21 % 21 - 10, i / 441 - 10]);
    let sphere: Vec<[i64; 3]> =
        cube.filter(|p| p.iter().map(|x| x * x).sum::<i64>() == 89).collect();
    let cap: Vec<[i64; 3]> = sphere.iter().copied().filter(|p| p[2] > 3).collect();
    for distinct in [sphere, cap] {
        let points = [&distinct[..], &distinct[..3]].concat();
        let mesh = Triangulation::spherical(&images(&points)[0]).unwrap();
        assert_consistent(&points, &mesh);
        assert_eq!(mesh.cells.len(), 2 * distinct.len() - 4);
        assert!(mesh.neighbors.as_flattened().iter().all(Option::is_some));
        for cell in &mesh.cells {
            assert!((0..points.len() as u32).all(|point| side(&points, cell, point) >= 0));
        }
    }
}

#[test]
fn bad_points_are_refused() {
    assert_eq!(
        Triangulation::planar(&[[0.0, 0.0], [f64::NAN, 1.0]]),
        Err(Error::InvalidPoint { row: 1 })
    );
    assert_eq!(Triangulation::spherical(&[[0.0; 3]]), Err(Error::InvalidPoint { row: 0 }));
    assert_eq!(Triangulation::spherical(&[]), Err(Error::FlatPoints { dim: 3 }));
    assert_eq!(Triangulation::spherical(&[[1.0; 3]; 5]), Err(Error::FlatPoints { dim: 3 }));
}
