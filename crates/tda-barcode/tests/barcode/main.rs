//! Every fast path against a plain reference, and the theorems as properties.

mod bars;
mod distances;
mod distributions;
mod inputs;
mod reference;
mod summaries;
