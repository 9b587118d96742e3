#![doc = include_str!("../README.md")]

mod progress;
pub mod simd;
pub mod sort;

pub use progress::{Cancelled, Progress, Task};
