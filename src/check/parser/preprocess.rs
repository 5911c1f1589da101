//! Removes the parts of a program's output that are not parsed: ANSI escape sequences, a crash
//! report, and the text before the start label.

use super::free_text::truncate_to_lookahead;
use crate::check::error::{AnswerErrorKind, Result};
use crate::syntax::{self, lexer::contains_letter};
use crate::util::escape::format_excerpt;
use anstream::adapter::strip_str;
use std::borrow::Cow;
use std::ops::Range;

const ANSI_ESCAPE: char = '\x1b';
/// Text in the first line of a crash report of Python, Java, Rust and Go.
const CRASH_SIGNATURES: [&str; 4] =
    ["Traceback (most recent", "Exception in thread", "panicked at", "goroutine "];

/// Returns `bytes` as normalized text without ANSI escape sequences.
pub fn decode_terminal_output(bytes: &[u8]) -> Cow<'_, str> {
    let text = syntax::normalize(bytes);
    if text.contains(ANSI_ESCAPE) { strip_str(&text).to_string().into() } else { text }
}

/// Returns the byte range of `text` that is before any crash report and after the last
/// `start_label`. A crash report quotes source code, which may contain anything.
///
/// # Errors
///
/// Fails if `start_label` is set and does not occur before the crash report.
pub fn find_answer_range(text: &str, start_label: Option<&str>) -> Result<Range<usize>> {
    let end = find_crash_offset(text.as_bytes());
    let Some(label) = start_label else { return Ok(0..end) };
    if let Some(label_offset) = memchr::memmem::rfind(&text.as_bytes()[..end], label.as_bytes()) {
        return Ok(label_offset + label.len()..end);
    }
    let label_excerpt = format_excerpt(label.as_bytes());
    let kind = if text.contains(label) {
        AnswerErrorKind::LabelAfterCrash { label: label_excerpt }
    } else {
        AnswerErrorKind::LabelNotFound { label: label_excerpt }
    };
    Err(kind.without_position())
}

/// Returns the offset of the first line of a crash report, or the length of `text` if it has none.
fn find_crash_offset(text: &[u8]) -> usize {
    let mut remaining = text;
    while !remaining.is_empty() {
        let (line, following_lines) = syntax::split_line(remaining);
        if starts_crash_report(line) {
            break;
        }
        remaining = following_lines;
    }
    text.len() - remaining.len()
}

/// Returns true if `line` has one of the [`CRASH_SIGNATURES`] or an exception name such as
/// `TypeError:`. A plain `Error:` may be the program's own message, and does not count.
fn starts_crash_report(line: &[u8]) -> bool {
    let line = truncate_to_lookahead(line);
    if !contains_letter(line) {
        return false;
    }
    let line = String::from_utf8_lossy(line);
    let ends_with_lowercase =
        |text: &str| text.as_bytes().last().is_some_and(u8::is_ascii_lowercase);
    // `contains` is much faster than `split_once` on the many lines that do not match.
    let has_exception_name = line.contains("Error:")
        && line.split_once("Error:").is_some_and(|(prefix, _)| ends_with_lowercase(prefix));
    has_exception_name || CRASH_SIGNATURES.iter().any(|signature| line.contains(signature))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn color_codes_are_removed() {
        assert_eq!(decode_terminal_output(b"Path: \x1b[1;32mDR\x1b[0m"), "Path: DR");
    }

    #[test]
    fn answer_lies_between_the_last_label_and_the_crash_report() {
        let text = "Path: U\nError: retry\nPath: DR\nTypeError: x\nPath: L";
        assert_eq!(&text[find_answer_range(text, Some("Path:")).unwrap()], " DR\n");
    }
}
