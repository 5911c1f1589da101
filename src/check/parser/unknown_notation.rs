//! Distinguishes free text from a route in a notation that the parser does not support.
//!
//! In any notation and language, a route is repetitive. Text is therefore reduced to a *template*,
//! in which every word that may be a step is the same placeholder, and tested for repetition.

use super::free_text::{FreeText, mentions_search};
use super::moves::parse_direction_name;
use crate::syntax::lexer::split_words;

/// The word that [`build_template`] substitutes for each word that may be a step of a route.
const STEP_PLACEHOLDER: &str = "0";
/// The number of words from which a repetitive text counts as a route.
const MIN_WORD_COUNT: usize = 5;
/// Replaces [`MIN_WORD_COUNT`] if the text mentions the endpoints, the size or the search.
const MIN_LOG_WORD_COUNT: usize = 12;
/// The number of arrows from which the words between the arrows count as a route.
const MIN_ARROW_COUNT: usize = 3;
/// The number of consecutive lines that differ only in their numbers and direction names, from
/// which those lines count as a route.
const MIN_REPEATED_LINE_COUNT: usize = 3;
/// The minimum length of a date or a time of day, such as `12:30:00`.
const MIN_TIMESTAMP_BYTES: usize = 8;

/// Returns true if at most half of the words that [`build_template`] returns for `text` are
/// distinct, as in `A1 A2 B2 B3 C3`, or if arrows join its words.
pub fn resembles_route(text: &[u8]) -> bool {
    // Fast path: too short for enough words and the separators between them.
    if text.len() < 2 * MIN_WORD_COUNT - 1 {
        return false;
    }
    let free_text = FreeText::new(text);
    let text = free_text.as_str();
    let mut template = build_template(text);
    let word_count = template.len();
    template.sort_unstable();
    template.dedup();
    let distinct_word_count = template.len();

    let is_repetitive = word_count >= MIN_WORD_COUNT && 2 * distinct_word_count <= word_count;
    if !is_repetitive {
        let arrow_count = text.matches("->").count() + text.matches('→').count();
        return arrow_count >= MIN_ARROW_COUNT && word_count > arrow_count;
    }
    word_count >= MIN_LOG_WORD_COUNT || !free_text.mentions_endpoint() && !mentions_search(text)
}

/// Detects a route with one step per line, such as lines of the form `Fila 0 Columna 1`.
#[derive(Default)]
pub struct RepeatedLineDetector {
    /// The result of [`build_template`] for the last line that had a possible step.
    template: String,
    /// The number of consecutive lines for which [`build_template`] gave `template`.
    repeat_count: usize,
    /// The rank of the last line that had a possible step, among the non-empty lines.
    last_line_ordinal: usize,
}

impl RepeatedLineDetector {
    /// Records `line`, whose rank among the non-empty lines is `line_ordinal`. Returns true if it
    /// completes [`MIN_REPEATED_LINE_COUNT`] consecutive lines that differ only in their steps.
    pub fn detect_route(&mut self, line: &FreeText, line_ordinal: usize) -> bool {
        let text = line.as_str();
        let template = build_template(text);
        let placeholder_count = template.iter().filter(|&&word| word == STEP_PLACEHOLDER).count();
        let has_step = placeholder_count > 1 || split_template_words(text).any(is_direction_name);
        if !has_step || mentions_search(text) {
            return false;
        }
        let template = template.join(" ");
        let is_repeat = template == self.template && line_ordinal == self.last_line_ordinal + 1;
        let repeat_count = if is_repeat { self.repeat_count + 1 } else { 1 };
        *self = Self { template, repeat_count, last_line_ordinal: line_ordinal };
        repeat_count >= MIN_REPEATED_LINE_COUNT
    }
}

/// Returns the words of `text`, with [`STEP_PLACEHOLDER`] for each direction name and for each word
/// with a digit that is not a decimal fraction or a timestamp.
fn build_template(text: &str) -> Vec<&str> {
    let is_step = |word: &str| {
        let has_digit = word.bytes().any(|byte| byte.is_ascii_digit());
        let is_measurement = word.contains('.') || word.len() >= MIN_TIMESTAMP_BYTES;
        has_digit && !is_measurement || is_direction_name(word)
    };
    split_template_words(text)
        .map(|word| if is_step(word) { STEP_PLACEHOLDER } else { word })
        .collect()
}

/// Returns the words of `text`. A decimal fraction, a date or a time is one word.
fn split_template_words(text: &str) -> impl Iterator<Item = &str> {
    split_words(text, ['.', ':', '-', '/'])
        .map(|word| word.trim_matches(|character: char| !character.is_alphanumeric()))
        .filter(|word| !word.is_empty())
}

fn is_direction_name(word: &str) -> bool {
    parse_direction_name(word.as_bytes()).is_some()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn repetitive_or_arrow_joined_words_resemble_a_route() {
        assert!(resembles_route(b"A1 A2 B2 B3 C3"));
        assert!(resembles_route(b"hall -> attic -> cellar -> garden"));
        assert!(!resembles_route(b"Solved the maze in 0.25 seconds"));
    }

    #[test]
    fn third_line_with_one_template_is_detected() {
        let mut detector = RepeatedLineDetector::default();
        let detections = [1, 2, 3].map(|line_ordinal| {
            let line = format!("Fila 0 Columna {line_ordinal}");
            detector.detect_route(&FreeText::new(line.as_bytes()), line_ordinal)
        });
        assert_eq!(detections, [false, false, true]);
    }
}
