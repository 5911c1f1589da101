//! Hints that change how a text is parsed: `--skip`, `--cell-width` and `--axes`, the layout flags.

use super::skip::propose_skip_counts;
use super::{MAX_HINTS, Verifier, find_symbol_hints};
use crate::read::error::{ReadError, ReadErrorKind};
use crate::read::hint::{Flag, Hint};
use crate::read::options::{AxisOrder, CellWidth, ReadOptions};
use crate::read::resolve::{ParsedText, Target};
use crate::syntax::LineReader;

/// Returns `error` with its hints replaced by hints that have `--skip` or `--cell-width`, if there
/// are any. `source` is the UTF-8 text, or `None` if it was too long to retain.
pub fn add_layout_hints(
    mut error: ReadError,
    source: Option<&[u8]>,
    options: &ReadOptions,
    target: Target,
) -> ReadError {
    let Some(source) = source else { return error };
    let hints = find_layout_hints(&error, source, options, target);
    if !hints.is_empty() {
        // If a header was parsed as a row, a hint about its symbols would make it part of the maze.
        error.hints = hints;
    }
    error
}

/// Returns the verified hints with `--skip` or `--cell-width` that may resolve `error`.
fn find_layout_hints(
    error: &ReadError,
    source: &[u8],
    options: &ReadOptions,
    target: Target,
) -> Vec<Hint> {
    let find_hints = |flag| find_hints_with_flag(flag, source, options, target);
    let find_width_hints = |widths: [CellWidth; 2]| {
        let per_width = widths.into_iter().filter_map(|width| find_hints(Flag::CellWidth(width)));
        per_width.flat_map(|hints| hints.into_iter().take(MAX_HINTS / 2)).collect()
    };
    let find_skip_hints = |min_line_count| {
        propose_skip_counts(source)
            .filter(|&line_count| line_count >= min_line_count)
            .find_map(|line_count| find_hints(Flag::Skip(line_count)))
            .unwrap_or_default()
    };
    let error_line = error.position.map_or(0, |position| position.line);
    match error.kind {
        ReadErrorKind::AmbiguousCellWidth => find_width_hints([CellWidth::One, CellWidth::Two]),
        ReadErrorKind::DoubledCells | ReadErrorKind::EmptyInput => {
            find_width_hints([CellWidth::Two, CellWidth::One])
        }
        ReadErrorKind::AmbiguousAxes => {
            let flags = [AxisOrder::RowCol, AxisOrder::XY].map(Flag::Axes);
            flags.into_iter().filter_map(find_hints).flatten().collect()
        }
        // A first row of the wrong length is reported on the line below it.
        ReadErrorKind::RowLengthMismatch { .. } => find_skip_hints(error_line.saturating_sub(1)),
        ReadErrorKind::SizeHeaderMismatch { .. }
        | ReadErrorKind::InterruptedGrid
        | ReadErrorKind::UnclosedBracket
        | ReadErrorKind::UnknownSymbols { .. } => find_skip_hints(error_line),
        _ => Vec::new(),
    }
}

/// Parses `source` with `layout_flag`, and returns the verified hints that begin with that flag.
/// Returns `None` if parsing fails.
fn find_hints_with_flag(
    layout_flag: Flag,
    source: &[u8],
    options: &ReadOptions,
    target: Target,
) -> Option<Vec<Hint>> {
    if layout_flag.is_repeated_in(options) {
        return None;
    }
    let layout_hint = Hint { flags: vec![layout_flag] };
    let layout_options = options.with_flags(&layout_hint.flags);
    let text = ParsedText::parse(&mut LineReader::new(source), &layout_options).ok()?;
    let verifier = Verifier { input: source, options, target };
    if verifier.verify(&layout_hint, None).is_some() {
        return Some(vec![layout_hint]);
    }
    let prepend_layout_flag =
        |hint: Hint| Hint { flags: [&layout_hint.flags[..], &hint.flags].concat() };
    let symbol_hints = find_symbol_hints(&text, Some(source), &layout_options, target);
    Some(symbol_hints.into_iter().map(prepend_layout_flag).collect())
}
