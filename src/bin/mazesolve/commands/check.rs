//! `mazesolve check`: validates the answers of other programs against a maze.

use crate::cli::exit::{self, ExitStatus};
use crate::cli::input::{self, Input};
use crate::cli::message::{Message, Result};
use crate::cli::{CheckArgs, ReportFormat, batch};
use crate::output::Output;
use mazesolve::__private::format_json_string;
use mazesolve::{AnswerErrorKind, Judge, Length, ParseError, Puzzle, Solver, Verdict};
use std::io::Write;

/// The help text to show if no answer file is given and stdin is a terminal.
const NO_ANSWER_HELP: &str = "try mazesolve check maze.txt answer.txt, or pipe the answer to stdin";

/// Prints a verdict for each answer, and returns the maximum of their exit statuses.
///
/// # Errors
///
/// Fails if the flags or the maze are invalid, or the output cannot be written. An unreadable
/// answer is reported and yields [`ExitStatus::Error`], but does not stop the command.
pub fn run(args: &CheckArgs) -> Result<ExitStatus> {
    let maze_input = Input::new(&args.maze);
    let answer_inputs = input::resolve_inputs(&args.answers, NO_ANSWER_HELP)?;
    let all_inputs = [&[maze_input][..], &answer_inputs].concat();
    input::ensure_single_stdin(&all_inputs)?;
    let options = args.read.to_read_options(args.moves.diagonal)?;
    let solver = Solver::fastest(options.diagonal)
        .with_directions(args.moves.resolve_directions()?.unwrap_or_default())
        .map_err(|error| Message::from_usage_error(error, "use --diagonal none"))?;
    let mut output = if args.report.quiet { Output::null() } else { Output::open_stdout()? };
    let progress = output.start_progress(&all_inputs, args.report.quiet);

    let puzzle = maze_input.read_with(&progress, |reader| Puzzle::read(reader, &options))?;
    let mut judge = Judge::with_moves_of(&puzzle, solver);
    if args.explain {
        judge = judge.explaining();
    }
    judge.is_lenient = args.lenient;
    judge.wants_shortest = args.shortest;
    judge.after = args.after.as_deref();

    let format = args.report.format;
    let omits_file_name = answer_inputs.len() == 1 && !args.with_filename;
    // Otherwise an unreadable answer is one line of the report on standard output.
    let uses_stderr = args.report.quiet || (omits_file_name && format == ReportFormat::Text);
    let results = batch::process_inputs(&answer_inputs, &progress, |input, progress| {
        judge.check_text(input.open(progress)?)
    });
    let mut status = ExitStatus::Success;
    for (input, result) in results {
        status = status.max(match &result {
            Ok(verdict) => ExitStatus::from_success(verdict.is_valid()),
            Err(_) => ExitStatus::Error,
        });
        let line = match (format, &result) {
            (_, Err(error)) if uses_stderr => {
                progress.suspend(|| exit::report_error(&input.convert_error(error)));
                continue;
            }
            (ReportFormat::Json, _) => format_json(input, &result, judge.shortest()),
            (ReportFormat::Text, Ok(verdict)) if omits_file_name => verdict.to_string(),
            (ReportFormat::Text, Ok(verdict)) => format!("{}: {verdict}", input.display_name()),
            (ReportFormat::Text, Err(error)) => {
                format!("{}: unreadable: {}", input.display_name(), format_parse_error(error))
            }
        };
        output.write_with(|writer| writeln!(writer, "{line}"))?;
    }
    output.finish()?;
    Ok(status)
}

/// Returns the message of `error`, preceded by its line number if it has one.
fn format_parse_error(error: &ParseError<AnswerErrorKind>) -> String {
    match error.position {
        Some(position) => format!("line {}: {}", position.line, error.kind),
        None => error.kind.to_string(),
    }
}

/// Returns the `result` of checking `input` as a JSON object on one line.
fn format_json(
    input: Input,
    result: &Result<Verdict, ParseError<AnswerErrorKind>>,
    shortest_length: Option<Length>,
) -> String {
    let (verdict, length, reason) = match result {
        Ok(verdict) if verdict.is_valid() => ("valid", verdict.length, verdict.reason()),
        Ok(verdict) => ("invalid", verdict.length, verdict.reason()),
        Err(error) => ("unreadable", None, format_parse_error(error)),
    };
    let format_length =
        |length: Option<Length>| length.map_or("null".into(), |length| length.to_string());
    let (length, shortest) = (format_length(length), format_length(shortest_length));
    let file = format_json_string(&input.path().to_string_lossy());
    let reason = format_json_string(&reason);
    format!(
        r#"{{"file":{file},"verdict":"{verdict}","length":{length},"shortest":{shortest},"reason":{reason}}}"#
    )
}
