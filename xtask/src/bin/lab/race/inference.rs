//! The whole default test, against Ripser on a tenth of its barcodes. The target is a ratio over 1.

use tda_kit::mm::{Seed, Shape};
use tda_kit::{Complex, plan_test, test, test_subsamples};
use xtask::Result;

use super::{Race, Row};

const GROUP: &str = "test";

pub(super) fn rows(race: &mut Race) -> Result {
    for (name, shape) in [("annuli", Shape::ANNULUS), ("tori", Shape::TORUS)] {
        let name = format!("two {name} of 1,000; Ripser does a tenth of the barcodes");
        if race.wants(GROUP, &name) {
            row(race, &name, shape)?;
        }
    }
    Ok(())
}

fn row(race: &mut Race, name: &str, shape: Shape) -> Result {
    let [a, b] = [0, 1].map(|side| shape.sample(1000, &mut Seed(0).stream("race", side)));
    let (a, b) = (a?, b?);
    let mut tenth = Vec::new();
    for (plan, cloud) in plan_test([&a, &b], &Default::default())?.iter().zip([&a, &b]) {
        for replicate in 0..plan.count / 10 {
            tenth.push(cloud.select(&plan.sampling.indices(replicate))?);
        }
    }
    let coords: Vec<f64> = tenth.iter().flat_map(|cloud| cloud.coords()).copied().collect();
    let file = race.save("test", &[tenth.len(), tenth[0].points().len(), a.dim()], &coords)?;
    let mut barcodes = Vec::new();
    for cloud in &tenth {
        barcodes.extend(Complex::Rips.barcodes(cloud, None, f64::INFINITY, &Default::default())?);
    }
    let whole = || Ok(test(&a, &b, &Default::default(), &Default::default())?);
    let peers = &["rips", &file, "points", "1 inf 2", "Ripser"];
    race.row(&Row { group: GROUP, name, peers, items: 1 }, whole, |_| Race::summary(&barcodes))?;

    let [first, second] = whole()?.subsamples;
    let statistics = || Ok(test_subsamples(first.clone(), second.clone(), &Default::default())?);
    let name = &format!("{name}: the part outside barcodes");
    race.row(&Row { group: GROUP, name, peers: &[], items: 1 }, statistics, |_| Vec::new())
}
