//! Tests of the binary that need a pseudo-terminal, a mock file system or the source. The others are in
//! `tests/cases/`.

mod completions;
mod error_codes;
mod output_file;
mod terminal;
