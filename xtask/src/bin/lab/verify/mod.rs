//! `cargo xtask verify DATA_DIR [FILTER...]`: our answers against those that others have published.

mod distances;
mod files;
mod json;
mod persistence;
mod studies;

use std::fmt::Debug;
use std::fs::File;
use std::io::BufReader;
use std::path::PathBuf;

use tda_kit::io::{BarcodeFile, Data, Format, ReadOptions, read};
use tda_kit::mm::MetricSpace;
use xtask::Result;

pub(crate) fn run(args: &[String]) -> Result {
    let (folder, filters) =
        args.split_first().ok_or("usage: cargo xtask verify DATA_DIR [FILTER...]")?;
    let mut checks = Checks { filters, passed: 0, failed: 0 };
    let data = Folder(PathBuf::from(folder));
    for group in [files::check, distances::check, persistence::check, studies::check] {
        group(&mut checks, &data);
    }
    match checks {
        Checks { passed: 0, failed: 0, .. } => Err("no check matches the filters".into()),
        Checks { passed, failed: 0, .. } => {
            println!("all {passed} checks passed");
            Ok(())
        }
        Checks { passed, failed, .. } => {
            Err(format!("{failed} of {} checks failed", passed + failed).into())
        }
    }
}

struct Checks<'a> {
    filters: &'a [String],
    passed: usize,
    failed: usize,
}

impl Checks<'_> {
    /// Runs a check, which says what it found. Any error, a missing file included, fails it.
    fn run(&mut self, name: &str, check: impl FnOnce() -> Result<String>) {
        if self.filters.is_empty() || self.filters.iter().any(|filter| name.contains(filter)) {
            let outcome = check();
            *if outcome.is_ok() { &mut self.passed } else { &mut self.failed } += 1;
            match outcome {
                Ok(found) => println!("ok      {name}: {found}"),
                Err(error) => println!("FAILED  {name}: {error}"),
            }
        }
    }
}

/// The folder of public data.
struct Folder(PathBuf);

impl Folder {
    fn read(&self, name: &str, options: &ReadOptions) -> Result<Data> {
        let input = File::open(self.0.join(name))
            .map_err(Into::into)
            .and_then(|file| read(BufReader::new(file), name, options));
        Ok(input.map_err(|error| format!("{name}: {error}"))?.data)
    }

    fn open(&self, name: &str) -> Result<Data> {
        self.read(name, &ReadOptions::default())
    }

    fn text(&self, name: &str) -> Result<String> {
        Ok(std::fs::read_to_string(self.0.join(name))
            .map_err(|error| format!("{name}: {error}"))?)
    }

    fn space(&self, name: &str) -> Result<Box<dyn MetricSpace>> {
        match self.open(name)? {
            Data::Points(cloud) => Ok(Box::new(cloud)),
            Data::Distances(matrix) => Ok(Box::new(matrix)),
            Data::Sparse(sparse) => Ok(Box::new(sparse)),
            other => Err(misread(name, &other)),
        }
    }

    /// Hera's files have no extension to tell them from points.
    fn barcodes(&self, name: &str) -> Result<BarcodeFile> {
        let format = (!name.contains('.')).then_some(Format::Barcode);
        match self.read(name, &ReadOptions { format, ..Default::default() })? {
            Data::Barcodes(file) => Ok(file),
            other => Err(misread(name, &other)),
        }
    }
}

fn misread(name: &str, data: &Data) -> Box<dyn std::error::Error + Send + Sync> {
    format!("{name} was read as {}", data.describe()).into()
}

fn equal<T: PartialEq + Debug>(ours: T, published: T) -> Result<String> {
    if ours == published {
        Ok(format!("{ours:?}"))
    } else {
        Err(format!("{ours:?}, not {published:?}").into())
    }
}

fn near(ours: f64, published: f64, tolerance: f64) -> Result<String> {
    if ours == published || (published.is_finite() && (ours - published).abs() <= tolerance) {
        Ok(format!("{ours:.5} against {published}"))
    } else {
        Err(format!("{ours} is not within {tolerance:e} of {published}").into())
    }
}
