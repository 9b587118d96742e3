use proptest::prelude::*;
use rand::RngExt;
use tda_barcode::{Barcode, bottleneck};
use tda_base::simd::Level;
use tda_base::{Cancelled, Progress};
use tda_mm::Seed;
use tda_morse::{Direction, Error, Grid, Options, ValuesOn};
use tda_persist::Prime;

use crate::support::{Cubical, assert_sites_hold_the_levels, options, reference, values};

const BOTH: [ValuesOn; 2] = [ValuesOn::TopCells, ValuesOn::Vertices];
const INF: f64 = f64::INFINITY;

fn grids(sides: &'static [usize]) -> impl Strategy<Value = Grid> {
    let axes: Vec<_> = sides.iter().map(|&side| (1..=side, prop::bool::weighted(0.3))).collect();
    let masked_share = prop::sample::select(&[0.0, 0.0, 0.2][..]);
    (axes, masked_share).prop_flat_map(|(axes, masked_share)| {
        let (shape, periodic): (Vec<_>, Vec<_>) = axes.into_iter().unzip();
        let count = shape.iter().product();
        let mask = prop::collection::vec(prop::bool::weighted(masked_share), count);
        (values(count), mask, prop::sample::select(&BOTH[..])).prop_map(
            move |(values, mask, on)| {
                let grid = Grid::new(shape.clone(), values).unwrap().with_values_on(on);
                grid.with_periodic(periodic.clone()).unwrap().with_mask(&mask).unwrap()
            },
        )
    })
}

fn assert_matches_reference(grid: &Grid, options: &Options) {
    let diagram = grid.persistence(options).unwrap();
    let degrees = grid.shape().len().min(options.max_degree) + 1;
    let barcodes: Vec<_> = (0..degrees).map(|degree| diagram.barcode(degree)).collect();
    assert_eq!(barcodes, reference(&Cubical(grid, options.direction), degrees, options.modulus));
    assert_sites_hold_the_levels(&diagram, grid.values());
}

proptest! {
    #[test]
    fn series_match_the_reference(grid in grids(&[40]), options in options()) {
        assert_matches_reference(&grid, &options);
    }

    /// Long ones are thinned in rounds, a block at a time.
    #[test]
    fn long_series_match_the_reference(grid in grids(&[2500]), options in options()) {
        assert_matches_reference(&grid, &options);
    }

    #[test]
    fn images_match_the_reference(grid in grids(&[7, 20]), options in options()) {
        assert_matches_reference(&grid, &options);
    }

    #[test]
    fn volumes_match_the_reference(grid in grids(&[5, 5, 5]), options in options()) {
        assert_matches_reference(&grid, &options);
    }

    #[test]
    fn the_diagram_moves_no_more_than_the_function(
        (f, g) in (values(60), values(60)),
        share in 0.0..0.3,
        options in options(),
    ) {
        let g: Vec<f64> = f.iter().zip(&g).map(|(x, y)| x + share * y).collect();
        let sup = f.iter().zip(&g).map(|(x, y)| (x - y).abs()).fold(0.0, f64::max);
        let [f, g] = [f, g].map(|f| Grid::new(vec![3, 4, 5], f).unwrap().persistence(&options).unwrap());
        for (a, b) in f.barcodes().iter().zip(&g.barcodes()) {
            prop_assert!(bottleneck(a, b) <= sup + 1e-9);
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(40))]

    #[test]
    fn higher_dimensions_match_the_reference(
        grid in prop_oneof![grids(&[3, 4, 3, 4]), grids(&[2, 3, 2, 3, 2])],
        options in options(),
    ) {
        assert_matches_reference(&grid, &options);
    }
}

fn noise(shape: &[usize]) -> Grid {
    let mut rng = Seed(1).stream("noise", 0);
    Grid::new(shape.to_vec(), (0..shape.iter().product()).map(|_| rng.random()).collect()).unwrap()
}

/// These pass the sizes of batches, vector registers and the words of the working column.
#[test]
fn larger_grids_match_the_reference_at_every_simd_level() {
    let options = Options { modulus: Prime::new(3).unwrap(), ..Options::default() };
    for (shape, on) in [&[700][..], &[30, 150], &[10, 12, 17]].iter().zip(BOTH.iter().cycle()) {
        let grid = noise(shape).with_values_on(*on);
        assert_matches_reference(&grid, &options);
        for level in Level::ALL {
            assert_eq!(level.cap(|| grid.persistence(&options)), grid.persistence(&options));
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(100))]

    /// A large grid is swept in slabs. Repeating each value along an axis changes no bar.
    #[test]
    fn stretching_a_grid_keeps_its_barcodes(
        grid in prop_oneof![grids(&[7, 20]), grids(&[5, 5, 5]), grids(&[3, 4, 3, 4])],
        options in options(),
    ) {
        let (mut shape, factor) = (grid.shape().to_vec(), 5000 / grid.values().len());
        *shape.last_mut().unwrap() *= factor;
        let values: Vec<_> = grid.values().iter().flat_map(|&x| vec![x; factor]).collect();
        let long = Grid::masking_nan(shape, values.clone()).unwrap().with_values_on(grid.values_on());
        let diagram = long.with_periodic(grid.periodic().to_vec()).unwrap().persistence(&options).unwrap();
        prop_assert_eq!(diagram.barcodes(), grid.persistence(&options).unwrap().barcodes());
        assert_sites_hold_the_levels(&diagram, &values);
    }
}

/// Images this large are paired in strips. Volumes never are, and a flat one has the same diagram.
#[test]
fn strips_do_not_change_the_diagram() {
    let noise = noise(&[300, 400]);
    // Ties, and in places a slope whose paths are long and cross from strip to strip.
    let rough = (0..)
        .zip(noise.values())
        .map(|(i, x)| if i % 400 < 40 { f64::from(i / 400) / 9.0 } else { (x * 30.0).floor() });
    for (values, periodic) in [(noise.values().to_vec(), false), (rough.collect(), true)] {
        for on in BOTH {
            let image =
                Grid::new(vec![300, 400], values.clone()).unwrap().with_periodic(vec![periodic; 2]);
            let volume = Grid::new(vec![2, 300, 400], values.repeat(2))
                .unwrap()
                .with_periodic(vec![false, periodic, periodic]);
            let [image, volume] = [image, volume].map(|grid| {
                grid.unwrap().with_values_on(on).persistence(&Options::default()).unwrap()
            });
            assert!((0..3).all(|degree| image.barcode(degree) == volume.barcode(degree)));
            assert_sites_hold_the_levels(&image, &values);
        }
    }
}

/// Paths this long are remembered instead of walked again.
#[test]
fn a_long_winding_valley_matches_the_reference() {
    let value = |site: usize| match (site / 90, site % 90) {
        (1, x) if x % 7 == 3 => 300.0 + x as f64,
        (0, x) => x as f64,
        (2, x) => 200.0 - x as f64,
        _ => 500.0,
    };
    for (on, direction) in [(BOTH[0], Direction::Superlevel), (BOTH[1], Direction::Sublevel)] {
        let grid =
            Grid::new(vec![4, 90], (0..360).map(value).collect()).unwrap().with_values_on(on);
        assert_matches_reference(&grid, &Options { direction, ..Options::default() });
    }
}

#[test]
fn rows_and_columns_are_not_mixed_up() {
    let rows = [[1, 1, 1, 8, 2], [1, 6, 1, 8, 2], [1, 1, 1, 8, 2]];
    for on in BOTH {
        let grid =
            Grid::new(vec![3, 5], rows.as_flattened().iter().map(|&x| f64::from(x)).collect());
        let grid = grid.unwrap().with_values_on(on);
        let diagram = grid.persistence(&Options::default()).unwrap();
        assert_eq!(diagram.barcode(0), Barcode::from_pairs(0, [(1.0, INF), (2.0, 8.0)]).unwrap());
        assert_eq!(diagram.barcode(1), Barcode::from_pairs(1, [(1.0, 6.0)]).unwrap());
        assert_eq!(grid.position(diagram.features[1][0].death_site.unwrap()), [1, 1]);
    }
}

#[test]
fn infinite_values_enter_first_or_never() {
    let values = vec![-INF, 0.0, 0.0, 5.0, -INF, 0.0, INF, 0.0, 5.0, 5.0, 0.0, 0.0, 0.0, 5.0, 5.0];
    for on in BOTH {
        let grid = Grid::new(vec![3, 5], values.clone()).unwrap().with_values_on(on);
        let diagram = grid.persistence(&Options::default()).unwrap();
        assert_eq!(diagram.barcode(0), Barcode::from_pairs(0, [(-INF, INF), (-INF, 5.0)]).unwrap());
        assert_eq!(diagram.barcode(1), Barcode::from_pairs(1, [(0.0, INF)]).unwrap());
    }
    let diagram =
        Grid::series(vec![-INF, 1.0, -INF, INF, 2.0]).unwrap().persistence(&Options::default());
    let expected = Barcode::from_pairs(0, [(-INF, INF), (-INF, 1.0), (2.0, INF)]).unwrap();
    assert_eq!(diagram.unwrap().barcode(0), expected);
}

#[test]
fn bad_grids_are_refused() {
    assert_eq!(Grid::series(vec![0.0, f64::NAN]), Err(Error::NotANumber { index: 1 }));
    assert!(matches!(Grid::series(vec![]), Err(Error::EmptyGrid { .. })));
    assert!(matches!(Grid::new(vec![usize::MAX, 2], vec![0.0]), Err(Error::Length { .. })));
    assert!(matches!(noise(&[2, 2]).with_periodic(vec![true]), Err(Error::Length { .. })));
    assert!(matches!(noise(&[2, 2]).with_mask(&[true; 3]), Err(Error::Length { .. })));
    assert!(matches!(noise(&[2; 9]).persistence(&Options::default()), Err(Error::TooLarge { .. })));
}

/// The first limit is less than the gradient takes, and the second than the boundary matrix.
#[test]
fn the_memory_limit_is_kept() {
    let (grid, gradient) = (noise(&[7; 4]), 8_u64.pow(4) * 16);
    let within = |max_memory, max_degree| {
        grid.persistence(&Options { max_memory, max_degree, ..Options::default() })
    };
    assert!(matches!(within(Some(gradient - 1), 0), Err(Error::OutOfMemory { .. })));
    assert!(matches!(within(Some(gradient), 4), Err(Error::OutOfMemory { .. })));
    assert!(within(Some(gradient), 0).is_ok() && within(None, 4).is_ok());
}

#[test]
fn the_hook_cancels() {
    let options =
        Options { progress: Progress::new(|_, _, _| Err(Cancelled)), ..Options::default() };
    assert_eq!(noise(&[4, 4]).persistence(&options), Err(Error::Cancelled));
}

proptest! {
    #[test]
    fn bytes_give_the_diagram_that_numbers_give(
        shape in prop::collection::vec(1..20_usize, 1..4),
        levels in prop::collection::vec(prop::sample::select(vec![0, 1, 128, 255_u8]), 1..99),
        direction in prop::sample::select(vec![Direction::Sublevel, Direction::Superlevel]),
    ) {
        let bytes = Vec::from_iter(levels.into_iter().cycle().take(shape.iter().product()));
        let numbers = Grid::new(shape.clone(), bytes.iter().copied().map(f64::from).collect())?;
        let options = Options { direction, ..Options::default() };
        prop_assert_eq!(Grid::of_pixels(shape, bytes.into())?.persistence(&options)?, numbers.persistence(&options)?);
    }
}
