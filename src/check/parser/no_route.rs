//! Recognizes the claim that no route exists.

use super::free_text::{
    FreeText, MEASURE_WORDS, ROUTE_WORDS, contains_keyword, is_measure_vocabulary,
    split_english_words,
};
use crate::syntax::lexer::is_keyword;

/// Labels of a result, after which a null value means that no route exists.
const RESULT_WORDS: &[&str] = &["result", "answer", "output", "found", "exists", "bfs", "dfs"];
/// Words about reaching the goal, whose negation is a claim that no route exists.
const REACHABILITY_WORDS: &[&str] =
    &["reach", "reached", "reachable", "solve", "solved", "solvable", "exit", "destination"];
const NEGATION_WORDS: &[&str] =
    &["no", "not", "cannot", "can't", "couldn't", "doesn't", "isn't", "unable", "failed"];
/// Words that claim that no route exists without needing a negation.
const UNSOLVABLE_WORDS: &[&str] = &["impossible", "unreachable", "unsolvable", "trapped"];
/// What programs print for an absent result.
const NULL_VALUES: &[&str] = &["none", "null", "nil", "[]", "no", "false", "-1", "inf", "infinity"];

/// The form of a claim that no route exists. The form decides on which lines the claim is accepted.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum NoRouteClaim {
    /// A sentence or a labelled null value, such as `No path found` or `Path: None`. It counts on
    /// any line.
    Explicit,
    /// A null value without a recognized label, such as `-1`. It counts only as the single line of
    /// the answer, or directly after the label that `--after` specifies.
    Bare,
}

/// Returns the form in which `text`, the free text of one line, claims that no route exists, or
/// `None` if it makes no such claim.
pub fn parse_claim(text: &FreeText) -> Option<NoRouteClaim> {
    let trimmed_text = text.as_str().trim_end_matches([':', '(', ' ']);
    let (label, value) = trimmed_text.rsplit_once(':').unwrap_or(("", trimmed_text));
    let has_null_result = text.as_str().split([',', ';']).any(is_null_result);
    if has_null_result || is_no_route_sentence(value, label) {
        Some(NoRouteClaim::Explicit)
    } else if value.split(',').all(is_null_value) && !is_error_label(label) {
        Some(NoRouteClaim::Bare)
    } else {
        None
    }
}

/// Returns true if `value` is one of the [`NULL_VALUES`], apart from surrounding punctuation.
pub fn is_null_value(value: &str) -> bool {
    let is_padding = |character: char| character.is_whitespace() || ".!\"'(){}".contains(character);
    is_keyword(value.trim_matches(is_padding), NULL_VALUES)
}

/// Returns true if `clause` assigns a null value to a result, as in `path: none` or
/// `solved = false`.
fn is_null_result(clause: &str) -> bool {
    let Some((label, value)) = clause.rsplit_once([':', '=']) else { return false };
    let keyword_lists = [ROUTE_WORDS, MEASURE_WORDS, RESULT_WORDS, REACHABILITY_WORDS];
    is_null_value(value)
        && split_english_words(label).all(is_claim_vocabulary)
        && keyword_lists.iter().any(|keywords| contains_keyword(label, keywords))
}

/// Returns true if `sentence`, which follows `label`, says that no route exists, as in
/// `no path found` or `the exit cannot be reached`.
fn is_no_route_sentence(sentence: &str, label: &str) -> bool {
    let is_recognized = |word: &str| {
        is_claim_vocabulary(word)
            || is_keyword(word, NEGATION_WORDS)
            || is_keyword(word, UNSOLVABLE_WORDS)
    };
    if !split_english_words(sentence).all(is_recognized) {
        return false;
    }
    let mentions = |keywords: &[&str]| contains_keyword(sentence, keywords);
    // `Error: path not found` may be about a file, and so may `maze.txt: not found`.
    if is_error_label(label) {
        return mentions(&["no"]) && mentions(ROUTE_WORDS);
    }
    let is_result_not_found = split_english_words(sentence).eq(["not", "found"])
        && split_english_words(label).all(is_claim_vocabulary);
    let negates_route =
        mentions(NEGATION_WORDS) && (mentions(ROUTE_WORDS) || mentions(REACHABILITY_WORDS));
    is_result_not_found || negates_route || mentions(UNSOLVABLE_WORDS)
}

/// Returns true if the lowercase `label` introduces an error message.
fn is_error_label(label: &str) -> bool {
    label.contains("error") || label.contains("exception")
}

/// Returns true if the lowercase `word` may occur in a claim that no route exists, other than as
/// the claim's negation. The word `given` may not, so `no path given` is not a claim.
fn is_claim_vocabulary(word: &str) -> bool {
    is_measure_vocabulary(word)
        || is_keyword(word, RESULT_WORDS)
        || is_keyword(word, REACHABILITY_WORDS)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse_line(line: &str) -> Option<NoRouteClaim> {
        parse_claim(&FreeText::new(line.as_bytes()))
    }

    #[test]
    fn sentences_and_labelled_null_values_are_explicit_claims() {
        for line in ["No path found!", "The exit cannot be reached", "Path: None", "Error: no path"]
        {
            assert_eq!(parse_line(line), Some(NoRouteClaim::Explicit), "{line}");
        }
    }

    #[test]
    fn unlabelled_null_value_is_a_bare_claim() {
        assert_eq!(parse_line("-1"), Some(NoRouteClaim::Bare));
    }

    #[test]
    fn messages_about_files_are_not_claims() {
        for line in ["Error: path not found", "maze.txt: not found", "no path given"] {
            assert_eq!(parse_line(line), None, "{line}");
        }
    }
}
