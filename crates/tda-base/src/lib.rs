#![doc = include_str!("../README.md")]

mod confidence;
mod lists;
mod parameter;
mod progress;
mod seed;
pub mod simd;
pub mod sort;

pub use confidence::Confidence;
pub use lists::Lists;
pub use parameter::{
    InvalidParameter, require, require_non_negative, require_positive, require_share,
};
pub use progress::{Cancelled, Progress, Task};
pub use seed::Seed;
