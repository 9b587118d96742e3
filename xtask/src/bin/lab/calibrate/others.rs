//! The levels of the tests that are asked for by name.

use tda_kit::barcode::Barcode;
use tda_kit::mm::{PointCloud, Seed};
use tda_kit::stats::BootstrapOptions;
use tda_kit::{
    BarMethod, Complex, Method, SubsampleOptions, TestOptions, significance, test, test_groups,
};
use xtask::Result;

use super::populations::{CUBE, GAUSSIAN_30, MIXTURE, SQUARE};
use super::{Table, Target};

const GROUP: &str = "named tests";
const LEVEL: Target = Target::AtMost(0.07);

pub(super) fn rows(table: &mut Table) -> Result {
    for method in [Method::Energy, Method::RobinsonTurner, Method::Independence] {
        table.simulate(
            [GROUP, &format!("{method}; 10 barcodes a group")],
            1000,
            LEVEL,
            &|seed| {
                let subject =
                    |number| barcode(&MIXTURE(50, &mut seed.stream("subjects", number))?, 1);
                let barcodes = (0..20).map(subject).collect::<Result<Vec<_>>>()?;
                let groups = [&barcodes[..10], &barcodes[10..]];
                Ok(test_groups(&groups, &named(method, seed))?.p_value <= 0.05)
            },
        )?;
    }
    for (method, points, count) in [(Method::Blocks, 400, None), (Method::Pooled, 100, Some(5))] {
        table.simulate(
            [GROUP, &format!("{method}; mixture; N = {points}")],
            1000,
            LEVEL,
            &|seed| {
                let rng = &mut seed.stream("clouds", 0);
                let (a, b) = (MIXTURE(points, rng)?, MIXTURE(points, rng)?);
                let options = SubsampleOptions { count, seed, ..Default::default() };
                Ok(test(&a, &b, &options, &named(method, seed))?.result.p_value <= 0.05)
            },
        )?;
    }
    let nulls = [
        ("square", SQUARE, 0),
        ("square", SQUARE, 1),
        ("cube", CUBE, 1),
        ("Gaussian in 30 dimensions", GAUSSIAN_30, 1),
    ];
    for method in [BarMethod::Universal, BarMethod::Bootstrap, BarMethod::Hausdorff] {
        for (name, population, degree) in nulls {
            if (method, degree) == (BarMethod::Universal, 0) {
                continue;
            }
            let case = format!("{method:?} finds a bar; {name}; N = 100; degree {degree}");
            table.simulate([GROUP, &case], 1000, LEVEL, &|seed| {
                let cloud = population(100, &mut seed.stream("clouds", 0))?;
                let bars = barcode(&cloud, degree)?;
                let bootstrap = BootstrapOptions { draws: 99, seed, ..Default::default() };
                let found = significance(&cloud, &bars, method, &Default::default(), &bootstrap)?;
                let mut verdicts = bars.bars().iter().zip(found.significant);
                Ok(verdicts.any(|(bar, is_marked)| is_marked && bar.length().is_finite()))
            })?;
        }
    }
    Ok(())
}

fn barcode(cloud: &PointCloud, degree: usize) -> Result<Barcode> {
    Ok(Complex::Rips.barcodes(cloud, None, f64::INFINITY, &Default::default())?.swap_remove(degree))
}

fn named(method: Method, seed: Seed) -> TestOptions {
    TestOptions { method: Some(method), draws: Some(99), seed, ..Default::default() }
}
