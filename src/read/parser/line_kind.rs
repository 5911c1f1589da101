//! Context-free classification of a line of text.
//!
//! A [`LineKind`] depends on the line alone. Whether a line is a row of a particular grid also
//! depends on the delimiter and the width of that grid, which the plain parser adds.

use crate::model::Maze;
use crate::syntax;
use std::borrow::Cow;

/// The number of leading cells or characters of a line that format detection examines.
pub const MAX_SNIFFED_CELLS: usize = 256;
/// The maximum length of a size header or a line of endpoints, without surrounding whitespace.
const MAX_NUMBER_LINE_BYTES: usize = 64;
/// The number of coordinates in a start and a goal.
const MAX_NUMBERS_PER_LINE: usize = 4;

/// The syntactic category of a line. Every line has exactly one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum LineKind {
    /// An empty line, or only whitespace.
    Whitespace,
    /// Only separators, quotes, brackets and whitespace, such as `],`.
    Punctuation,
    /// A Markdown code fence.
    CodeFence {
        /// Whether the line contains a word, such as the name of a language.
        has_word: bool,
    },
    /// A line that contains a word and is not a code fence, such as a title.
    Text,
    /// A horizontal rule: one character repeated, such as `=====` or `#####`.
    Rule {
        /// Whether the line is also a valid table rule, as `-----` is.
        is_table_rule: bool,
    },
    /// The rule of a table that is not one repeated character, such as `|---|:-:|` or `+--+--+`.
    TableRule,
    /// One to four integers with a digit from 2 to 9, such as `5 4`. This is more likely a size
    /// header or endpoints than a row.
    Size(Vec<usize>),
    /// One to four integers written with only the digits 0 and 1, such as `0 1` or `10 10`. This
    /// may equally be a row, a size header or endpoints.
    Numbers(Vec<usize>),
    /// A line of no other kind, which may be a row of the grid.
    RowCandidate,
}

impl LineKind {
    /// Returns the kind of `line`.
    pub fn classify(line: &str) -> Self {
        if line.trim().is_empty() {
            Self::Whitespace
        } else if is_code_fence(line) {
            Self::CodeFence { has_word: contains_word(line) }
        } else if is_punctuation(line) {
            Self::Punctuation
        } else if contains_word(line) {
            Self::Text
        } else if is_rule(line) {
            Self::Rule { is_table_rule: is_table_rule(line) }
        } else if is_table_rule(line) {
            Self::TableRule
        } else if let Some(numbers) = parse_number_line(line) {
            let has_nonbinary_digit = line.contains(|digit| ('2'..='9').contains(&digit));
            if has_nonbinary_digit { Self::Size(numbers) } else { Self::Numbers(numbers) }
        } else {
            Self::RowCandidate
        }
    }

    /// Returns true if the line carries no information: whitespace, punctuation or a code fence.
    pub fn is_filler(&self) -> bool {
        matches!(self, Self::Whitespace | Self::Punctuation | Self::CodeFence { .. })
    }

    /// Returns true if the line is a horizontal rule of one repeated character.
    pub fn is_rule(&self) -> bool {
        matches!(self, Self::Rule { .. })
    }

    /// Returns true if the line could be the rule of a table, including a plain run of dashes.
    pub fn is_table_rule(&self) -> bool {
        matches!(self, Self::TableRule | Self::Rule { is_table_rule: true })
    }

    /// Returns true if the line is more likely a size header or endpoints than a row.
    pub fn is_size(&self) -> bool {
        matches!(self, Self::Size(_))
    }

    /// Returns the integers of a line that could be a size header or endpoints.
    pub fn numbers(&self) -> Option<&[usize]> {
        match self {
            Self::Size(numbers) | Self::Numbers(numbers) => Some(numbers),
            _ => None,
        }
    }
}

/// A line with its kind, so that the kind is computed once.
pub struct ClassifiedLine<'a> {
    /// The normalized line, without its terminator.
    pub text: Cow<'a, str>,
    /// The kind of `text`.
    pub kind: LineKind,
}

impl<'a> ClassifiedLine<'a> {
    /// Classifies `text`, which is already normalized.
    pub fn new(text: impl Into<Cow<'a, str>>) -> Self {
        let text = text.into();
        Self { kind: LineKind::classify(&text), text }
    }

    /// Normalizes `bytes` and classifies the result.
    pub fn from_bytes(bytes: &'a [u8]) -> Self {
        Self::new(syntax::normalize(bytes))
    }

    /// Returns true if the line is evidence of the plain format (one row of bare cells per line):
    /// the line could be a row, and has none of the quotes, brackets or assignments of source code.
    pub fn is_plain_row(&self) -> bool {
        // `+--+` may be a row of walls.
        let could_be_row = matches!(
            self.kind,
            LineKind::RowCandidate | LineKind::Numbers(_) | LineKind::TableRule
        );
        could_be_row && !has_code_syntax(&self.text)
    }
}

/// Returns true if `text` contains a word: a run of letters of which three differ (two outside
/// ASCII), or a letter anywhere before a `:` or a `=`.
pub fn contains_word(text: &str) -> bool {
    let mut distinct_letters = Vec::new();
    let mut has_letter = false;
    for character in text.chars().take(MAX_SNIFFED_CELLS) {
        has_letter |= character.is_alphabetic();
        if has_letter && matches!(character, ':' | '=') {
            return true;
        }
        if !character.is_alphabetic() {
            distinct_letters.clear();
        } else if !distinct_letters.contains(&character) {
            distinct_letters.push(character);
            let min_letter_count = if character.is_ascii() { 3 } else { 2 };
            if distinct_letters.len() >= min_letter_count {
                return true;
            }
        }
    }
    false
}

/// Returns [`LineKind::is_filler`] for `line`, without classifying it fully.
pub fn is_filler(line: &str) -> bool {
    is_code_fence(line) || is_punctuation(line)
}

/// Returns [`LineKind::is_size`] for `line`.
pub fn is_size(line: &str) -> bool {
    LineKind::classify(line).is_size()
}

/// Returns true if `line` contains `--` and has only the characters of a table rule.
pub fn is_table_rule(line: &str) -> bool {
    line.chars().all(|character| "|+-=: ".contains(character)) && line.contains("--")
}

/// Returns true if `line` opens or closes a Markdown code block.
fn is_code_fence(line: &str) -> bool {
    line.trim_start().starts_with("```")
}

/// Returns true if `line` has only whitespace, separators, quotes, brackets and `\x1a`, the DOS
/// end-of-file character.
fn is_punctuation(line: &str) -> bool {
    line.chars()
        .all(|character| character.is_whitespace() || ",;|\"'[]{}()\x1a".contains(character))
}

/// Returns true if `line` is one character such as `=`, `-` or `#` repeated at least three times.
fn is_rule(line: &str) -> bool {
    let line = line.trim();
    line.len() > 2
        && line.starts_with(['=', '-', '_', '~', '*', '#', '%'])
        && line.bytes().all(|byte| byte == line.as_bytes()[0])
}

/// Returns the integers of `line` if they are few and small enough for a size header or endpoints.
fn parse_number_line(line: &str) -> Option<Vec<usize>> {
    if line.trim().len() > MAX_NUMBER_LINE_BYTES {
        return None;
    }
    let numbers = syntax::parse_integer_list(line.as_bytes())?;
    let is_in_range = numbers.iter().all(|&number| number <= Maze::MAX_SIDE);
    (numbers.len() <= MAX_NUMBERS_PER_LINE && is_in_range).then_some(numbers)
}

/// Returns true if `line` starts with a quote, perhaps as a YAML list item, or contains a bracket,
/// a `:` or a `=`.
fn has_code_syntax(line: &str) -> bool {
    line.trim_start_matches([' ', '\t', '-']).starts_with(['"', '\''])
        || line.bytes().take(MAX_SNIFFED_CELLS).any(|byte| b"[]{}():=".contains(&byte))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[track_caller]
    fn assert_kind(lines: &[&str], expected: LineKind) {
        for line in lines {
            assert_eq!(LineKind::classify(line), expected, "{line:?}");
            assert_eq!(is_filler(line), expected.is_filler(), "{line:?}");
            assert_eq!(is_table_rule(line), expected.is_table_rule(), "{line:?}");
        }
    }

    #[test]
    fn lines_without_content_are_filler() {
        assert_kind(&["", " \t", "\u{2003}"], LineKind::Whitespace);
        assert_kind(&["],", ";;;", "| |", "\"\"", "\x1a"], LineKind::Punctuation);
        assert_kind(&["```", "  ```c"], LineKind::CodeFence { has_word: false });
    }

    #[test]
    fn code_fence_with_language_is_filler_with_a_word() {
        assert_kind(&["```text"], LineKind::CodeFence { has_word: true });
    }

    #[test]
    fn lines_with_a_word_are_text() {
        assert_kind(&["Week 3", "迷宫", "n = 5", "x: 1", "0 1 0 top"], LineKind::Text);
    }

    #[test]
    fn repeated_or_separated_letters_are_row_candidates() {
        assert_kind(&["XXOOXX", "S . a b E", "#SE#", "墙墙墙", "=x"], LineKind::RowCandidate);
    }

    #[test]
    fn word_beyond_the_sniffed_prefix_is_ignored() {
        let create_line = |prefix_len| ".".repeat(prefix_len) + "end";
        assert_kind(&[&create_line(MAX_SNIFFED_CELLS - 3)], LineKind::Text);
        assert_kind(&[&create_line(MAX_SNIFFED_CELLS - 2)], LineKind::RowCandidate);
    }

    #[test]
    fn three_equal_rule_characters_are_a_rule() {
        assert_kind(&["===", " ##### ", "~~~", "\t---"], LineKind::Rule { is_table_rule: false });
        assert_kind(&["==", "...", "##.##"], LineKind::RowCandidate);
    }

    #[test]
    fn run_of_dashes_is_both_a_rule_and_a_table_rule() {
        assert_kind(&["---", " ----- "], LineKind::Rule { is_table_rule: true });
    }

    #[test]
    fn table_rule_requires_two_adjacent_dashes() {
        assert_kind(&["|---|:-:|", "+--+--+", "--"], LineKind::TableRule);
        assert_kind(&["+-+-+"], LineKind::RowCandidate);
    }

    #[test]
    fn numbers_with_a_nonbinary_digit_are_a_size() {
        assert_kind(&["5 4", "5x4", "5×4", "(5,4)"], LineKind::Size(vec![5, 4]));
        assert_kind(&["(1,1) (5,4)"], LineKind::Size(vec![1, 1, 5, 4]));
    }

    #[test]
    fn numbers_of_binary_digits_are_not_a_size() {
        assert_kind(&["10 11"], LineKind::Numbers(vec![10, 11]));
        assert_kind(&["0110"], LineKind::Numbers(vec![110]));
    }

    #[test]
    fn numbers_beyond_a_limit_are_row_candidates() {
        let long_line = format!("5{}4", " ".repeat(MAX_NUMBER_LINE_BYTES - 1));
        assert_kind(&["1 2 3 4 5", "10000001", &long_line], LineKind::RowCandidate);
        assert_kind(&["10000000"], LineKind::Numbers(vec![Maze::MAX_SIDE]));
    }

    #[test]
    fn plain_row_excludes_code_text_rules_and_sizes() {
        for line in ["0 1 0 1 1", "0110", "#S..#", "+--+--+"] {
            assert!(ClassifiedLine::new(line).is_plain_row(), "{line:?}");
        }
        for line in ["[0, 1]", "- \"#.#\"", "|:--|", "Week 3", "#####", "---", "5 4", ""] {
            assert!(!ClassifiedLine::new(line).is_plain_row(), "{line:?}");
        }
    }
}
