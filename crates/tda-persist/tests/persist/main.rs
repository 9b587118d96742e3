//! The reductions, checked against the textbook one and against theory.

mod cech;
mod conformance;
mod general;
mod inputs;
