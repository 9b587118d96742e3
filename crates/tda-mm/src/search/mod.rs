//! Neighbour search.

mod blocks;
mod kd_tree;
mod nearest;
mod pairs;
mod rows;

pub use kd_tree::{KdTree, Neighbor};
pub(crate) use nearest::map_nearest;
pub use pairs::PairKeys;
pub use rows::DistanceRows;
