//! Prints documentation: `--help`, usage errors and `mazesolve man`.

use crate::cli::exit::ExitStatus;
use crate::cli::message::{ErrorFormat, Message, Result};
use crate::cli::{Cli, help};
use crate::output::Output;
use clap::CommandFactory;
use clap_mangen::Man;
use std::io::{self, Write};

/// Prints `message`, which is the help, the version or a usage error, and returns its exit status.
///
/// # Errors
///
/// Fails if standard output cannot be written, except for a broken pipe.
pub fn print_clap_message(message: &clap::Error) -> Result<ExitStatus> {
    if message.use_stderr() && ErrorFormat::current() == ErrorFormat::Json {
        return Err(message.into());
    }
    let print_result = message.print();
    if message.use_stderr() {
        return Ok(ExitStatus::Error);
    }
    match print_result {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Message::from_write_error("stdout", &error))
        }
        _ => Ok(ExitStatus::Success),
    }
}

/// Prints one roff man page, with a section for each subcommand.
///
/// # Errors
///
/// Fails if standard output cannot be written.
pub fn print_man_page() -> Result<ExitStatus> {
    print_stdout(&render_man_page().expect("a write to a vector cannot fail"))
}

/// Returns the roff source of the man page.
fn render_man_page() -> io::Result<Vec<u8>> {
    let mut command = Cli::command().disable_help_subcommand(true);
    command.build();
    let man = Man::new(command.clone());
    let mut roff = Vec::new();
    man.render_title(&mut roff)?;
    man.render_name_section(&mut roff)?;
    man.render_synopsis_section(&mut roff)?;
    man.render_description_section(&mut roff)?;
    man.render_options_section(&mut roff)?;
    // The sections above already describe `solve`.
    for subcommand in
        command.get_subcommands().filter(|subcommand| subcommand.get_name() != "solve")
    {
        append_subcommand_section(subcommand, &mut roff)?;
    }
    for help::Section { title, entries } in help::SECTIONS {
        writeln!(roff, ".SH \"{}\"", title.to_uppercase())?;
        for (term, description) in *entries {
            let entry = format!(".TP\n\\fB{term}\\fR\n{description}");
            writeln!(roff, "{}", entry.replace('-', r"\-").replace('\'', r"\(aq"))?;
        }
    }
    Ok(roff)
}

/// Appends to `roff` a section with the synopsis, the options and the examples of `subcommand`.
fn append_subcommand_section(subcommand: &clap::Command, roff: &mut Vec<u8>) -> io::Result<()> {
    let man = Man::new(subcommand.clone());
    let mut subsections = Vec::new();
    man.render_synopsis_section(&mut subsections)?;
    man.render_description_section(&mut subsections)?;
    man.render_options_section(&mut subsections)?;
    if subcommand.get_after_help().is_some() {
        man.render_extra_section(&mut subsections)?;
    }
    writeln!(roff, ".SH \"MAZESOLVE {}\"", subcommand.get_name().to_uppercase())?;
    // Demote section headings to subsection headings.
    let subsections = String::from_utf8_lossy(&subsections).replace(".SH EXTRA", ".SH NOTES");
    roff.extend(subsections.replace(".SH ", ".SS ").bytes());
    Ok(())
}

/// Writes `bytes` to standard output, and returns [`ExitStatus::Success`].
pub(super) fn print_stdout(bytes: &[u8]) -> Result<ExitStatus> {
    let mut output = Output::open_stdout()?;
    output.write_with(|writer| writer.write_all(bytes))?;
    output.finish()?;
    Ok(ExitStatus::Success)
}
