//! The exact path count, and two spike chains from their files to the lattice-path distance.

use std::fs::File;
use std::io::BufReader;

use rand::RngExt;
use tda_kit::barcode::Barcode;
use tda_kit::complex::Flag;
use tda_kit::io::{AtomSelection, Data, ReadOptions, read};
use tda_kit::lattice::{compare, ks_test};
use tda_kit::mm::{MetricSpace, PointCloud, Seed};
use tda_kit::persist::{Options, barcodes};
use xtask::Result;

use super::{Race, Row};

const GROUP: &str = "lattice";

pub(super) fn rows(race: &mut Race) -> Result {
    for (sizes, shift) in [
        ([2000, 2331], 0.0),
        ([2000, 2331], 0.125),
        ([10_000, 9001], 0.0),
        ([100_000, 90_001], 0.0),
    ] {
        exact_test(race, sizes, shift)?;
    }
    spike_chains(race)
}

fn exact_test(race: &mut Race, sizes: [usize; 2], shift: f64) -> Result {
    let mut rng = Seed(4).stream("race", 0);
    let [a, b] = [0, 1].map(|side| -> Vec<f64> {
        (0..sizes[side]).map(|_| rng.random::<f64>() + side as f64 * shift).collect()
    });
    let name = &format!("exact KS test, {} against {}, shifted by {shift}", sizes[0], sizes[1]);
    let paths = [race.save("ks-a", &[a.len()], &a)?, race.save("ks-b", &[b.len()], &b)?];
    // SciPy refuses once the product of the sizes passes 2³¹.
    let peers = ["lattice", &paths[0], &paths[1]];
    let peers = if sizes[0] * sizes[1] < 1 << 31 { &peers[..] } else { &[] };
    let row = Row { group: GROUP, name, peers, items: 1 };
    race.row(&row, || Ok(ks_test(&a, &b)?), |test| vec![test.distance.value(), test.p_value])
}

/// We read the file for each chain and go on to the answer. The peers only compute the barcodes.
fn spike_chains(race: &mut Race) -> Result {
    let name = "6VXX chains B and A, H1 to 10, from the file to the distance";
    let Some(file) = race.data("proteins/6vxx.pdb").filter(|_| race.wants(GROUP, name)) else {
        return Ok(());
    };
    let chain = |id: &str| -> Result<PointCloud> {
        let atoms = AtomSelection { chains: vec![id.into()], ..AtomSelection::default() };
        let options = ReadOptions { atoms, ..ReadOptions::default() };
        match read(BufReader::new(File::open(&file)?), &file, &options)?.data {
            Data::Structure(mut models) => Ok(models.remove(0)),
            _ => Err(format!("{file} is not a structure").into()),
        }
    };
    let (b, a) = (chain("B")?, chain("A")?);
    let path = race.save("spikes", &[2, b.len(), 3], &[b.coords(), a.coords()].concat())?;
    let rips = |id| -> Result<Vec<Barcode>> {
        Ok(barcodes(&Flag::rips(chain(id)?, 10.0)?, &Options::default())?)
    };
    let ours = || {
        let both = [rips("B")?, rips("A")?];
        Ok((compare(&both[0][1], &both[1][1]), both))
    };
    let peers = ["rips", &path, "points", "1 10 2", "RedZeD,Perseus"];
    let row = Row { group: GROUP, name, peers: &peers, items: 1 };
    race.row(&row, ours, |(_, both)| Race::summary(both.iter().flatten()))
}
