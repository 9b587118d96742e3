//! Čech barcodes, from points to bars: large clouds, subsamples and degenerate inputs.

use tda_kit::complex::Cech;
use tda_kit::mm::{MetricSpace, PointCloud, Seed, Shape};
use tda_kit::persist::{Engine, Options};
use xtask::Result;

use super::{Race, Row};

pub(super) fn rows(race: &mut Race) -> Result {
    let cube = |dim| Shape::Box { dim, half_width: 0.5 };
    let mut rng = Seed(3).stream("race", 0);
    let mut samples = |shape: Shape, size: usize, count: usize| -> Result<Vec<PointCloud>> {
        (0..count).map(|_| Ok(shape.sample(size, &mut rng)?)).collect()
    };
    let moved = |clouds: Vec<PointCloud>, place: &dyn Fn(usize, f64) -> f64| -> Result<_> {
        let coords = clouds[0].coords().iter().enumerate().map(|(at, &x)| place(at, x));
        Ok(vec![PointCloud::new(clouds[0].dim(), coords.collect())?])
    };
    let mut run = |name: &str, max_degree, clouds: Vec<_>| row(race, name, max_degree, &clouds);

    run("square, 100,000", 1, samples(cube(2), 100_000, 1)?)?;
    run("cube, 20,000", 2, samples(cube(3), 20_000, 1)?)?;
    run("subsamples of the annulus, 75", 1, samples(Shape::ANNULUS, 75, 200)?)?;
    run("subsamples of the torus, 150", 1, samples(Shape::TORUS, 150, 30)?)?;
    run("sphere, 3,000", 2, samples(Shape::SPHERE, 3000, 1)?)?;
    let grid = |at: usize, _| (at / 3 / 16_usize.pow(at as u32 % 3) % 16) as f64 * 0.1;
    run("lattice of step 0.1, 16³", 2, moved(samples(cube(3), 4096, 1)?, &grid)?)?;
    let rounded = |_, x: f64| (x * 100.0).floor();
    run("10,000 points repeated to 50,000", 1, moved(samples(cube(2), 50_000, 1)?, &rounded)?)?;
    let clusters = |at: usize, x: f64| if at < 30 { x } else { x * 1e-5 + (at / 3 % 2) as f64 };
    run("tight clusters and outliers, 5,000", 2, moved(samples(cube(3), 5000, 1)?, &clusters)?)?;
    run("4-cube, 500", 1, samples(cube(4), 500, 1)?)?;
    run("6-cube, 100", 1, samples(cube(6), 100, 1)?)
}

fn row(race: &mut Race, name: &str, max_degree: usize, clouds: &[PointCloud]) -> Result {
    let (group, name) = ("cech", &format!("{name}, H{max_degree}"));
    if !race.wants(group, name) {
        return Ok(());
    }
    let coords: Vec<f64> = clouds.iter().flat_map(PointCloud::coords).copied().collect();
    let path = race.save("cech", &[clouds.len(), clouds[0].len(), clouds[0].dim()], &coords)?;
    let (mut engine, options) = (Engine::default(), Options { max_degree, ..Options::default() });
    let mut barcodes = |cloud| Ok(engine.barcodes(&Cech::new(cloud, f64::INFINITY)?, &options)?);
    race.row(
        &Row { group, name, peers: &["cech", &path, &max_degree.to_string()], items: clouds.len() },
        || clouds.iter().map(|cloud| barcodes(cloud as &dyn MetricSpace)).collect(),
        |all: &Vec<Vec<_>>| Race::summary(all.iter().flatten()),
    )
}
