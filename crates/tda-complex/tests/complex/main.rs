//! The complexes, checked against their definitions.

mod triangulation;
