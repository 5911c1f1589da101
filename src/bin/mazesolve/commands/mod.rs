//! The subcommands. Each one is a function from its arguments to an exit status.

pub mod check;
pub mod completions;
pub mod convert;
pub mod distances;
pub mod generate;
pub mod inspect;
pub mod manual;
pub mod solve;
