//! Parses the arguments of the process, and converts clap's usage errors to messages.

use super::Cli;
use super::input::MAX_QUOTED_ARGUMENT_CHARS;
use super::message::{ErrorFormat, Message, MessageKind};
use clap::{CommandFactory, Parser, ValueEnum};
use mazesolve::printable;
use std::ffi::OsString;

const ERROR_FORMAT_FLAG: &str = "--error-format";

impl Cli {
    /// Parses `args`, of which the first is the name of the program.
    ///
    /// # Errors
    ///
    /// Returns clap's message: a usage error, the help or the version. clap quotes a rejected
    /// argument verbatim, so the message comes from a second parse with control characters escaped.
    pub fn parse_args(args: &[OsString]) -> Result<Self, clap::Error> {
        let args = move_subcommand_first(args);
        Self::try_parse_from(&args).map_err(|error| {
            let escaped_args =
                args.iter().map(|arg| printable(&arg.to_string_lossy(), MAX_QUOTED_ARGUMENT_CHARS));
            let escaped_error = Self::try_parse_from(escaped_args).err();
            escaped_error.unwrap_or_else(|| clap::Error::new(error.kind()))
        })
    }
}

/// Returns `args` with a subcommand moved before a leading `--error-format`. After any flag, clap
/// would parse the name of the subcommand as a file name.
fn move_subcommand_first(args: &[OsString]) -> Vec<OsString> {
    let mut args = args.to_vec();
    let subcommand_index = match args.get(1).and_then(|arg| arg.to_str()) {
        Some(ERROR_FORMAT_FLAG) => 3,
        Some(arg) if arg.split('=').next() == Some(ERROR_FORMAT_FLAG) => 2,
        _ => return args,
    };
    let is_subcommand = |arg: &OsString| Cli::command().find_subcommand(arg).is_some();
    if args.get(subcommand_index).is_some_and(is_subcommand) {
        args[1..=subcommand_index].rotate_right(1);
    }
    args
}

/// Returns the value of `--error-format` in `args`. It is for a command line that clap has
/// rejected, and so has not parsed.
pub fn find_error_format(args: &[OsString]) -> ErrorFormat {
    let flags: Vec<_> =
        args.iter().map(|arg| arg.to_string_lossy()).take_while(|arg| arg != "--").collect();
    let value = flags.iter().enumerate().find_map(|(index, arg)| {
        match arg.strip_prefix(ERROR_FORMAT_FLAG)? {
            "" => flags.get(index + 1).map(|value| &**value),
            suffix => suffix.strip_prefix('='),
        }
    });
    value.and_then(|value| ErrorFormat::from_str(value, true).ok()).unwrap_or_default()
}

/// Keeps the cause and the tips of a usage error, and drops the synopsis.
impl From<&clap::Error> for Message {
    fn from(error: &clap::Error) -> Self {
        let rendered = error.render().to_string();
        let cause = rendered.split("\n\n").next().unwrap_or_default().trim_start_matches("error: ");
        let cause_lines: Vec<_> = cause.lines().map(str::trim).collect();
        let tips: Vec<_> =
            rendered.lines().filter_map(|line| line.strip_prefix("  tip: ")).collect();
        let message = Self::new(MessageKind::Usage, cause_lines.join(" "));
        if tips.is_empty() { message } else { message.with_help(tips.join("; ")) }
    }
}
