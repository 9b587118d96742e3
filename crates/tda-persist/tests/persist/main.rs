//! The reductions, checked against the textbook one and against theory.

mod conformance;
mod general;
mod inputs;
