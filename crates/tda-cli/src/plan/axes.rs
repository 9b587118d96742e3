//! The flags that lay out axes: of a domain, and of the scales along a curve.

use tda_kit::barcode::{Barcode, ScaleGrid};

use crate::failure::{Failure, Result};
use crate::flags::*;

/// The places at which curves are sampled.
pub(crate) fn grid(args: &Args, all: &[&Barcode]) -> Result<ScaleGrid> {
    let len = args.get(&RESOLUTION)?.unwrap_or(100);
    match args.ends(&RANGE)? {
        Some((start, end)) => ScaleGrid::new(start, end, len).map_err(Failure::usage),
        None => Ok(ScaleGrid::covering(all.iter().copied(), len)?),
    }
}

/// The ends of each axis, if `--bounds` gives them.
pub(crate) fn bounds(args: &Args, axes: usize) -> Result<Option<Vec<[f64; 2]>>> {
    let numbers: Vec<f64> = args.list(&BOUNDS)?;
    let (pairs, []) = numbers.as_chunks() else {
        return Err(Failure::usage("--bounds must be pairs of numbers: LOW,HIGH"));
    };
    for_each_axis(pairs, axes, &BOUNDS)
}

/// A list that is given once for all axes or once for each, if it is given.
pub(crate) fn for_each_axis<T: Clone>(
    given: &[T],
    axes: usize,
    flag: &Flag,
) -> Result<Option<Vec<T>>> {
    match given {
        [] => Ok(None),
        [all] => Ok(Some(vec![all.clone(); axes])),
        each if each.len() == axes => Ok(Some(each.to_vec())),
        _ => Err(Failure::usage(format!(
            "--{} must be given once for all axes, or for each of the {axes}",
            flag.name
        ))),
    }
}
