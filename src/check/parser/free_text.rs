//! The English text around the steps of an answer, and the keywords that give it a topic.

use crate::syntax::lexer::{is_keyword, split_words};

/// The number of leading bytes of a text that are searched for keywords. The limit bounds the cost
/// of a long line.
const LOOKAHEAD_BYTES: usize = 512;

/// Synonyms of "route".
pub const ROUTE_WORDS: &[&str] =
    &["path", "paths", "route", "routes", "solution", "solutions", "way"];
/// Words that let a number or a null value be a whole answer, as in `Steps: 4` or `Distance: -1`.
pub const MEASURE_WORDS: &[&str] =
    &["length", "len", "pathlength", "distance", "dist", "cost", "steps", "moves", "shortest"];
/// Words that introduce the endpoints or the size of the maze.
pub const ENDPOINT_WORDS: &[&str] = &[
    "start", "starting", "goal", "end", "ending", "exit", "entrance", "entry", "source",
    "destination", "target", "finish", "from", "reached", "size", "dimensions", "maze", "grid",
];
/// Stems of words that describe the progress of a search, as opposed to its result.
pub const SEARCH_STEMS: [&str; 3] = ["visit", "explor", "expand"];
/// Words that do not change the meaning of a phrase that gives the route's length or says that no
/// route exists.
#[rustfmt::skip]
const STOP_WORDS: &[&str] = &[
    "a", "an", "the", "this", "that", "there", "it", "i", "is", "was", "are", "be", "has", "do",
    "does", "did", "can", "could", "of", "in", "to", "for", "and", "by", "with", "between",
    "through", "out", "any", "valid", "possible", "available", "exist", "find", "total", "number",
    "minimum", "taken", "takes", "needed", "required", "long", "point", "cell", "have", "using",
    "search", "breadth-first", "depth-first", "sorry",
];

/// What the text before a list of cells or moves, such as `Path:`, says that the list is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Topic {
    /// The answer, as in `Path: ...`.
    Route,
    /// The endpoints or the size of the maze, as in `Solving from ... to ...`.
    Endpoints,
    /// A log of the search, as in `Visiting ...`.
    Search,
    /// A list with no text before it, or with text that has no known keyword.
    Other,
}

impl Topic {
    /// Returns the topic of the cells or moves that follow the text `label`, in a line whose free
    /// text is `line_text`.
    pub fn from_label(label: &[u8], line_text: &FreeText) -> Self {
        let label = FreeText::new(label);
        let last_clause = label.as_str().rsplit([',', ';', '|']).next().unwrap_or_default();
        let mentions_route = label.mentions_route();
        if mentions_route && label.as_str().contains([':', '=']) {
            Self::Route
        } else if mentions_search(last_clause)
            && !mentions_route
            && !label.as_str().contains("found")
        {
            Self::Search
        } else if line_text.mentions_endpoint() {
            Self::Endpoints
        } else {
            Self::Other
        }
    }
}

/// The first [`LOOKAHEAD_BYTES`] of a text, in lowercase.
pub struct FreeText(String);

impl FreeText {
    /// Truncates `text` and converts it to lowercase.
    pub fn new(text: &[u8]) -> Self {
        Self(String::from_utf8_lossy(truncate_to_lookahead(text)).to_lowercase())
    }

    /// Joins `fragments` with spaces, and drops each fragment that equals its predecessor.
    pub fn from_fragments<'a>(fragments: impl Iterator<Item = &'a [u8]>) -> Self {
        let mut fragments: Vec<_> = fragments.map(truncate_to_lookahead).collect();
        fragments.dedup();
        Self::new(&fragments.join(&b' '))
    }

    /// Returns the lowercase text.
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// Returns true if the text contains one of the [`ROUTE_WORDS`].
    pub fn mentions_route(&self) -> bool {
        contains_keyword(&self.0, ROUTE_WORDS)
    }

    /// Returns true if the text contains one of the [`ENDPOINT_WORDS`].
    pub fn mentions_endpoint(&self) -> bool {
        contains_keyword(&self.0, ENDPOINT_WORDS)
    }
}

/// Returns at most the first [`LOOKAHEAD_BYTES`] of `text`.
pub fn truncate_to_lookahead(text: &[u8]) -> &[u8] {
    &text[..text.len().min(LOOKAHEAD_BYTES)]
}

/// Returns the words and numbers of `text`. Each of `can't`, `depth-first`, `-1` and `2.5` is one
/// word.
pub fn split_english_words(text: &str) -> impl Iterator<Item = &str> {
    split_words(text, ['.', '-', '\''])
        .map(|word| word.trim_end_matches(['.', '-']).trim_matches('\''))
        .filter(|word| !word.is_empty())
}

/// Returns true if some word of `text` is one of `keywords`.
pub fn contains_keyword(text: &str, keywords: &[&str]) -> bool {
    split_english_words(text).any(|word| is_keyword(word, keywords))
}

/// Returns true if the lowercase `text` contains one of the [`SEARCH_STEMS`].
pub fn mentions_search(text: &str) -> bool {
    SEARCH_STEMS.iter().any(|stem| text.contains(stem))
}

/// Returns true if the lowercase `word` may stand between a keyword and its value, as `of`, `the`
/// and `path` do in `length of the path: 4`.
pub fn is_filler_word(word: &str) -> bool {
    let keyword_lists = [STOP_WORDS, ROUTE_WORDS, ENDPOINT_WORDS];
    keyword_lists.iter().any(|keywords| is_keyword(word, keywords)) || word == "found"
}

/// Returns true if the lowercase `word` may occur in a phrase that declares a length.
pub fn is_measure_vocabulary(word: &str) -> bool {
    is_filler_word(word) || is_keyword(word, MEASURE_WORDS) || word == "cells"
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn label_keywords_select_the_topic() {
        for (label, expected) in [
            ("Visited path: ", Topic::Route),
            ("Exploring ", Topic::Search),
            ("Start ", Topic::Endpoints),
            ("Queue: ", Topic::Other),
        ] {
            let label = label.as_bytes();
            assert_eq!(Topic::from_label(label, &FreeText::new(label)), expected);
        }
    }

    #[test]
    fn words_keep_inner_punctuation_only() {
        let words: Vec<_> = split_english_words("can't: 'a' -1, 2.5.").collect();
        assert_eq!(words, ["can't", "a", "-1", "2.5"]);
    }
}
