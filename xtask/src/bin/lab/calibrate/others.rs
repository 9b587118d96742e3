//! The levels of the tests that are asked for by name.

use tda_kit::barcode::Barcode;
use tda_kit::mm::{PointCloud, Seed};
use tda_kit::stats::BootstrapOptions;
use tda_kit::{
    BarMethod, Complex, Method, SubsampleOptions, TestOptions, significance, test, test_groups,
};
use xtask::Result;

use super::populations::{MIXTURE, SQUARE};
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
                let subject = |number| barcode(&MIXTURE(50, &mut seed.stream("subjects", number))?);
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
    for method in [BarMethod::Universal, BarMethod::Bootstrap, BarMethod::Hausdorff] {
        let case = format!("{method:?} finds a bar; square; N = 100");
        table.simulate([GROUP, &case], 1000, Target::None, &|seed| {
            let cloud = SQUARE(100, &mut seed.stream("clouds", 0))?;
            let bootstrap = BootstrapOptions { draws: 99, seed, ..Default::default() };
            let verdicts =
                significance(&cloud, &barcode(&cloud)?, method, &Default::default(), &bootstrap)?;
            Ok(verdicts.significant.contains(&true))
        })?;
    }
    Ok(())
}

fn barcode(cloud: &PointCloud) -> Result<Barcode> {
    Ok(Complex::Rips.barcodes(cloud, None, f64::INFINITY, &Default::default())?.swap_remove(1))
}

fn named(method: Method, seed: Seed) -> TestOptions {
    TestOptions { method: Some(method), draws: Some(99), seed, ..Default::default() }
}
