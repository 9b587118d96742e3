//! Every fast path against a plain reference, and the theorems as properties.

mod distances;
mod inputs;
mod reference;
