//! Runs the `tda` binary as a user or a script would.

mod angles;
mod barcodes;
mod batches;
mod caveats;
mod counts;
mod folder;
mod functions;
mod groups;
mod inference;
mod library;
mod manual;
mod notes;
mod reports;
mod shards;
mod subjects;
mod summaries;
mod system;
mod tables;
mod usage;
