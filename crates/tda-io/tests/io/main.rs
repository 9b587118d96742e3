//! The readers and writers, through the public interface.

mod arrays;
mod barcodes;
mod columns;
mod damage;
mod dates;
mod distances;
mod long;
mod meshes;
mod networks;
mod squares;
mod stacks;
mod stored;
mod structures;
mod tables;
mod text;
mod whole_numbers;

use tda_io::{Data, Format, Input, Prefer, ReadOptions, read};

fn with_format(format: Format) -> ReadOptions {
    ReadOptions { format: Some(format), ..Default::default() }
}

fn picking(columns: &[&str]) -> ReadOptions {
    ReadOptions { columns: names(columns), ..Default::default() }
}

fn preferring(prefer: Prefer) -> ReadOptions {
    ReadOptions { prefer, ..Default::default() }
}

/// Reads a file with no name.
#[track_caller]
fn open(file: impl AsRef<[u8]>, options: &ReadOptions) -> Input {
    match read(file.as_ref(), "", options) {
        Ok(input) => input,
        Err(error) => panic!("{error} in {:?}", String::from_utf8_lossy(file.as_ref())),
    }
}

#[track_caller]
fn data(file: impl AsRef<[u8]>) -> Data {
    open(file, &ReadOptions::default()).data
}

/// Checks that a file is refused with a message that holds `cause`.
#[track_caller]
fn refused(file: impl AsRef<[u8]>, options: &ReadOptions, cause: &str) {
    let outcome = read(file.as_ref(), "", options).map_err(|error| error.to_string());
    assert!(
        outcome.as_ref().is_err_and(|message| message.contains(cause)),
        "expected `{cause}`, got {outcome:?} from {:?}",
        String::from_utf8_lossy(file.as_ref())
    );
}

fn points(dim: usize, coords: &[f64]) -> Data {
    Data::Points(tda_mm::PointCloud::new(dim, coords.to_vec()).unwrap())
}

/// The notes on a file, one to a line.
#[track_caller]
fn notes(file: impl AsRef<[u8]>, options: &ReadOptions) -> String {
    open(file, options).notes.join("\n")
}

fn names(items: &[&str]) -> Vec<String> {
    items.iter().map(|&item| item.into()).collect()
}
