//! Tests of the facade's own code.

mod choice;
mod inference;
