//! The integration tests, grouped by the module that they test. They form one binary, so that they
//! are compiled and linked once.

mod analysis;
mod api;
mod check;
mod cli;
mod common;
mod docs;
mod generate;
mod layering;
mod links;
mod model;
mod read;
mod search;
mod write;
