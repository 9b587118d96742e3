//! Published findings: the five holes of the natural images, and the spike proteins' distances.

use tda_kit::barcode::Barcode;
use tda_kit::complex::Flag;
use tda_kit::io::AtomSelection;
use tda_kit::mm::{MetricSpace, PointCloud};
use tda_kit::{Complex, SubsampleOptions, infer, lattice, persist};
use xtask::Result;

use super::files::models;
use super::{Checks, Folder, equal, near};

/// Where the proteins' filtrations stop, in ångströms.
const THRESHOLD: f64 = 10.0;

pub(super) fn check(checks: &mut Checks, data: &Folder) {
    let witness = SubsampleOptions {
        complex: Complex::LazyWitness { nu: 1 },
        size: Some(100),
        count: Some(100),
        ..Default::default()
    };
    for (name, options) in [
        ("the defaults", SubsampleOptions::default()),
        ("the lazy witness complex on 100 landmarks", witness),
    ] {
        checks.run(&format!("natural images: {name}"), || {
            let images = data.space("natural_images/nk15c30Dct.csv")?;
            Ok(equal(infer(&images, &options, &Default::default())?.holes.count, 5)? + " holes")
        });
    }
    for (entry, counts) in [("6vxx", [7604; 3]), ("6vyb", [7393, 6865, 7281])] {
        checks.run(&format!("proteins: atoms in the chains of {entry}"), || {
            let found = ["A", "B", "C"].into_iter().map(|name| Ok(chain(data, entry, name)?.len()));
            equal(found.collect::<Result<Vec<_>>>()?, counts.to_vec())
        });
    }
    // The chains of 6VXX are rigid copies, so their small distances depend on rounding.
    for (entry, name, distance, tolerance) in
        [("6vxx", "A", 0.009, 0.002), ("6vxx", "C", 0.009, 0.002), ("6vyb", "B", 0.127, 0.002)]
    {
        checks.run(&format!("proteins: D from 6vxx B to {entry} {name}"), || {
            let comparison =
                lattice::compare(&loops(data, "6vxx", "B")?, &loops(data, entry, name)?);
            near(comparison.distance.value(), distance, tolerance)
        });
    }
}

fn chain(data: &Folder, entry: &str, chain: &str) -> Result<PointCloud> {
    let atoms = AtomSelection { chains: vec![chain.into()], ..Default::default() };
    Ok(models(data, &format!("proteins/{entry}.pdb"), atoms)?.remove(0))
}

fn loops(data: &Folder, entry: &str, name: &str) -> Result<Barcode> {
    let rips = Flag::rips(chain(data, entry, name)?, THRESHOLD)?;
    Ok(persist::barcodes(&rips, &Default::default())?.remove(1))
}
