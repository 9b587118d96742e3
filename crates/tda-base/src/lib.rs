#![doc = include_str!("../README.md")]

mod lists;
mod progress;
pub mod simd;
pub mod sort;

pub use lists::Lists;
pub use progress::{Cancelled, Progress, Task};
