//! The `mazesolve` command. It handles arguments, files, signals and the terminal, and leaves
//! parsing, searching and rendering to the library.
//!
//! - [`cli`] defines the arguments, the inputs, the messages and the exit statuses.
//! - [`commands`] has one module per subcommand.
//! - [`output`] writes to standard output, to the file of `-o` and to the terminal.

mod cli;
mod commands;
mod output;

use cli::exit::{self, ExitStatus};
use cli::message::Result;
use cli::{Cli, Command};
use commands::{check, completions, convert, distances, generate, inspect, manual, solve};
use std::process::ExitCode;

fn main() -> ExitCode {
    exit::install_crash_handlers();
    let args: Vec<_> = std::env::args_os().collect();
    let result = match Cli::parse_args(&args) {
        Ok(cli) => {
            cli.error_format.install();
            #[cfg(unix)]
            if cli.error_format == cli::message::ErrorFormat::Json
                && let Some(exit_code) = cli::supervisor::supervise_command()
            {
                return exit_code;
            }
            run_command(cli)
        }
        Err(clap_message) => {
            cli::find_error_format(&args).install();
            manual::print_clap_message(&clap_message)
        }
    };
    result.unwrap_or_else(|error| exit::report_error(&error)).into()
}

/// Runs the subcommand that `cli` selects. Without a subcommand, solves the mazes.
fn run_command(cli: Cli) -> Result<ExitStatus> {
    match cli.command {
        None => solve::run(&cli.solve),
        Some(Command::Solve(args)) => solve::run(&args),
        Some(Command::Check(args)) => check::run(&args),
        Some(Command::Convert(args)) => convert::run(&args),
        Some(Command::Distances(args)) => distances::run(&args),
        Some(Command::Inspect(args)) => inspect::run(&args),
        Some(Command::Generate(args)) => generate::run(&args),
        Some(Command::Completions { shell }) => completions::run(shell),
        Some(Command::Man) => manual::print_man_page(),
    }
}
