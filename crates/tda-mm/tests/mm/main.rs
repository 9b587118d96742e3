//! Spaces, searches and samplers, checked against their definitions.

mod compare;
mod components;
mod inputs;
mod kinds;
mod sampling;
mod search;
mod series;
mod spaces;
mod spacing;
mod units;
mod views;
