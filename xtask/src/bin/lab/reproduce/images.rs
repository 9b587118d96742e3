//! Section 8: patches of natural images. Its cut-off of 2 is taken as an edge length.

use std::fs::File;
use std::io::BufReader;
use std::path::Path;

use tda_kit::barcode::Barcode;
use tda_kit::io::{self, Data, ReadOptions};
use tda_kit::stats::median_distance;
use tda_kit::{Complex, SubsampleOptions, infer};
use xtask::Result;

use super::{heading, paper_interval};

const FILE: &str = "natural_images/nk15c30Dct.csv";

pub(super) fn section_8(folder: &Path) -> Result {
    let file = File::open(folder.join(FILE)).map_err(|error| format!("{FILE}: {error}"))?;
    let read = io::read(BufReader::new(file), FILE, &ReadOptions::default())?;
    let Data::Points(cloud) = read.data else {
        return Err(format!("{FILE} holds no points").into());
    };
    let columns = "complex | n | K | distance to 5[0, 2) | most bars over 1 | median lengths of the longest bars | holes";
    heading("Section 8: natural images", columns);
    for (complex, size, count, paper) in [
        (Complex::Rips, 500, 1000, "[.442, .476]"),
        (Complex::Witness, 25, 200, "[1.931, 1.939]"),
        (Complex::Witness, 75, 200, "[1.859, 1.866]"),
        (Complex::Witness, 100, 200, "[.024, .027]"),
        (Complex::Witness, 150, 200, "[.021, .023]"),
        (Complex::LazyWitness { nu: 1 }, 100, 200, "–"),
    ] {
        let (size, count, threshold) = (Some(size), Some(count), Some(2.0));
        let options = SubsampleOptions { complex, size, count, threshold, ..Default::default() };
        let found = infer(&cloud, &options, &Default::default())?;
        let (subsamples, five) = (&found.subsamples, Barcode::from_pairs(1, [(0.0, 2.0); 5])?);
        let distance = median_distance(subsamples, &five, Default::default(), &paper_interval())?;
        let lengths: Vec<_> =
            found.bars.iter().map(|bar| format!("{:.2}", bar.length.estimate)).collect();
        println!(
            "| {complex} | {} | {} | [{:.3}, {:.3}] ({paper}) | {} | {} | {} |",
            subsamples.sampling().map_or(0, |sampling| sampling.size()),
            subsamples.count(),
            distance.low,
            distance.high,
            subsamples.long_bar_counts(1.0).len() - 1,
            lengths.join(" "),
            found.holes.count,
        );
    }
    Ok(())
}
