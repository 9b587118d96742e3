//! Distances between whole spaces.

mod gromov;
mod hausdorff;

pub use gromov::{GromovHausdorff, distortion, gromov_hausdorff};
pub use hausdorff::{hausdorff, hausdorff_in};
