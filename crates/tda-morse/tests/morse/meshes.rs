use proptest::prelude::*;
use tda_barcode::bottleneck;
use tda_complex::Explicit;
use tda_morse::{Error, Mesh, Options};
use tda_persist::Prime;

use crate::support::{assert_sites_hold_the_levels, lower_star, options, reference, sign, values};

const SIDE: u32 = 5;
const VERTICES: usize = (SIDE * SIDE) as usize;

/// The triangles of a torus, or of a Klein bottle.
fn surface(twisted: bool) -> Vec<Vec<u32>> {
    let vertex =
        |x: u32, y: u32| x % SIDE * SIDE + if twisted && x == SIDE { SIDE - y } else { y } % SIDE;
    let square = |i| {
        let (x, y) = (i / SIDE, i % SIDE);
        [vertex(x + 1, y), vertex(x, y + 1)]
            .map(|third| vec![vertex(x, y), vertex(x + 1, y + 1), third])
    };
    (0..SIDE * SIDE).flat_map(square).collect()
}

/// The boundary of the cross-polytope with ten vertices, a 4-sphere.
fn four_sphere() -> Vec<Vec<u32>> {
    (0..32).map(|signs| (0..5).map(|axis| 2 * axis + (signs >> axis & 1)).collect()).collect()
}

/// Manifolds, parts of them, and complexes that are nothing of the kind.
fn simplices() -> impl Strategy<Value = Vec<Vec<u32>>> {
    let manifold = || prop::sample::select(vec![surface(false), surface(true), four_sphere()]);
    let part =
        manifold().prop_flat_map(|all| prop::sample::subsequence(all.clone(), 20..all.len()));
    let simplex = |most| prop::sample::subsequence((0..9).collect::<Vec<u32>>(), 1..=most);
    let soup = (1..6_usize).prop_flat_map(move |most| prop::collection::vec(simplex(most), 0..40));
    prop_oneof![manifold(), part, soup]
}

proptest! {
    #[test]
    fn meshes_hold_every_face_once(simplices in simplices()) {
        let mesh = Mesh::new(VERTICES, &simplices).unwrap();
        let vertices = (0..VERTICES as u32).map(|vertex| vec![vertex]);
        let closure = Explicit::unfiltered(vertices.chain(simplices)).unwrap();
        let counts: Vec<_> = (0..=mesh.dim()).map(|dim| mesh.simplices(dim).len()).collect();
        prop_assert_eq!(counts, closure.counts());
    }

    #[test]
    fn meshes_match_the_reference(simplices in simplices(), f in values(VERTICES), options in options()) {
        let mesh = Mesh::new(VERTICES, simplices).unwrap();
        let diagram = mesh.persistence(&f, &options).unwrap();
        let levels: Vec<_> = f.iter().map(|x| sign(options.direction) * x).collect();
        let degrees = mesh.dim().min(options.max_degree) + 1;
        prop_assert_eq!(diagram.barcodes(), reference(&lower_star(&mesh, &levels), degrees, options.modulus));
        assert_sites_hold_the_levels(&diagram, &f);
    }

    #[test]
    fn stability_holds_on_meshes(simplices in simplices(), f in values(VERTICES), g in values(VERTICES)) {
        let mesh = Mesh::new(VERTICES, simplices).unwrap();
        let sup = f.iter().zip(&g).map(|(x, y)| (x - y).abs()).fold(0.0, f64::max);
        let [f, g] = [f, g].map(|f| mesh.persistence(&f, &Options::default()).unwrap().barcodes());
        prop_assert!(f.iter().zip(&g).all(|(a, b)| bottleneck(a, b) <= sup));
    }

    #[test]
    fn the_morse_inequalities_hold(simplices in simplices(), f in values(VERTICES)) {
        let mesh = Mesh::new(VERTICES, simplices).unwrap();
        let diagram = mesh.persistence(&f, &Options::default()).unwrap();
        let whole = reference(&lower_star(&mesh, &[0.0; VERTICES]), mesh.dim() + 2, Prime::TWO);
        let (points, mut slack) = (diagram.critical_points(), 0);
        for (k, homology) in whole.iter().enumerate() {
            let count = points.iter().filter(|point| point.index == k).count();
            slack = count as i64 - homology.len() as i64 - slack;
            prop_assert_eq!((count, slack), (diagram.critical_counts()[k], diagram.morse_slack()[k] as i64));
        }
        prop_assert_eq!(slack, 0);
        prop_assert_eq!(diagram.euler_characteristic(f64::INFINITY), mesh.euler_characteristic());
    }

    /// On a closed surface, the changes of side round a vertex tell its type.
    #[test]
    fn critical_points_are_those_of_the_links(f in Just((0..25).map(f64::from).collect::<Vec<_>>()).prop_shuffle()) {
        let mesh = Mesh::new(VERTICES, surface(false)).unwrap();
        let points = mesh.persistence(&f, &Options::default()).unwrap().critical_points();
        for site in 0..VERTICES {
            let star = mesh.simplices(2).filter(|triangle| triangle.contains(&(site as u32)));
            let lower = |triangle: &[u32]| triangle.iter().filter(|&&v| f[v as usize] < f[site]).count();
            let changes = star.clone().filter(|triangle| lower(triangle) == 1).count();
            let expected = if changes == 0 { vec![star.map(lower).max().unwrap()] } else { vec![1; changes / 2 - 1] };
            let found: Vec<_> = points.iter().filter(|p| p.site == site).map(|p| p.index).collect();
            prop_assert_eq!(found, expected);
        }
    }

    #[test]
    fn multiplicities_are_differences_of_betti_numbers(f in values(VERTICES), options in options()) {
        let diagram = Mesh::new(VERTICES, surface(false)).unwrap().persistence(&f, &options).unwrap();
        let step = sign(options.direction) / 2.0;
        for (degree, features) in diagram.features.iter().enumerate() {
            for (a, b) in features.iter().map(|f| (f.birth, f.death)).filter(|bar| bar.1.is_finite()) {
                let betti = |from, to| diagram.betti(degree, from, to);
                let positive = betti(a + step, b - step) + betti(a - step, b + step);
                let negative = betti(a - step, b - step) + betti(a + step, b + step);
                prop_assert_eq!(diagram.multiplicity(degree, a, b), positive - negative);
                prop_assert_eq!(betti(a, b), betti(a + step, b + step));
            }
        }
    }
}

#[test]
fn the_klein_bottle_tells_the_primes_apart() {
    let mesh = Mesh::new(VERTICES, surface(true)).unwrap();
    for (modulus, expected) in [(2, [1, 2, 1]), (3, [1, 1, 0])] {
        let options = Options { modulus: Prime::new(modulus).unwrap(), ..Options::default() };
        let diagram = mesh.persistence(&[0.0; VERTICES], &options).unwrap();
        assert_eq!([0, 1, 2].map(|degree| diagram.betti(degree, 0.0, 0.0)), expected);
    }
}

#[test]
fn an_infinite_vertex_is_a_puncture() {
    let mut f = [0.0; VERTICES];
    f[7] = f64::INFINITY;
    let diagram =
        Mesh::new(VERTICES, surface(false)).unwrap().persistence(&f, &Options::default()).unwrap();
    assert_eq!(diagram.critical_counts(), [1, 2, 0, 0]);
}

#[test]
fn bad_meshes_are_refused() {
    for simplex in [&[0, 0][..], &[0, 3], &[]] {
        assert!(matches!(
            Mesh::new(3, [&[0, 1], simplex]),
            Err(Error::InvalidSimplex { index: 1, .. })
        ));
    }
    assert!(matches!(Mesh::new(64, [(0..64).collect::<Vec<_>>()]), Err(Error::TooLarge { .. })));
    assert!(matches!(Mesh::new(usize::MAX, [[0]]), Err(Error::TooLarge { .. })));
    let edge = Mesh::new(2, [[0, 1]]).unwrap();
    assert!(matches!(edge.persistence(&[0.0], &Options::default()), Err(Error::Length { .. })));
    assert_eq!(
        edge.persistence(&[0.0, f64::NAN], &Options::default()),
        Err(Error::NotANumber { index: 1 })
    );
    let nothing = Mesh::new(0, [[0]; 0]).unwrap().persistence(&[], &Options::default());
    assert_eq!(nothing.unwrap().features, [[]]);
}
