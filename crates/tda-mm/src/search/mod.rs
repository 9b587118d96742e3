//! Neighbour search.

#[macro_use]
mod blocks;
mod nearest;
mod pairs;
mod rows;
mod tree;
mod whole;

pub(crate) use nearest::map_nearest;
pub use pairs::PairKeys;
pub use rows::DistanceRows;
pub(crate) use tree::Coverage;
pub use tree::{KdTree, Neighbor};
