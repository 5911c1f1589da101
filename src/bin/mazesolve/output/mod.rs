//! Writes results to standard output, to the file of `-o` and to the terminal.
//!
//! Commands write through an [`Output`], which owns the destination and the progress bar.

pub mod animation;
mod file;
mod minimap;
mod progress;
mod render;
mod sink;

pub use progress::Progress;
pub use render::{LinePrefixWriter, apply_thin_walls};
pub use sink::{BufferedSink, Output};

use clap::ColorChoice;
use std::io;

/// The size of a terminal window, or of a part of it, in characters.
#[derive(Clone, Copy)]
struct TerminalSize {
    columns: usize,
    lines: usize,
}

/// Returns the size of the terminal window, or 80x24 if it is unknown.
fn query_terminal_size() -> TerminalSize {
    match crossterm::terminal::size() {
        Ok((columns @ 1.., lines @ 1..)) => {
            TerminalSize { columns: columns.into(), lines: lines.into() }
        }
        _ => TerminalSize { columns: 80, lines: 24 },
    }
}

/// Returns true if `TERM` is `dumb`, which means that the terminal cannot move its cursor.
fn is_dumb_terminal() -> bool {
    std::env::var_os("TERM").is_some_and(|name| name == "dumb")
}

/// Returns true if standard output is colored, given the value `choice` of `--color`.
pub fn is_stdout_colored(choice: ColorChoice) -> bool {
    match choice {
        ColorChoice::Auto => {
            anstream::AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never
        }
        ColorChoice::Always => true,
        ColorChoice::Never => false,
    }
}
