//! The comment lexer for plain rows and query lists: `//`, `/* */`, and `#` or `%` before a word.

use super::symbols::is_marker_char;
use std::borrow::Cow;

/// Returns true if `text`, which follows a `#` or a `%`, could not be cells: it contains `=`, `--`,
/// or two adjacent letters that are not both uppercase endpoint markers such as `S` and `G`.
pub fn is_comment_text(text: &str) -> bool {
    let is_uppercase_marker = |letter: char| letter.is_uppercase() && is_marker_char(letter);
    let is_part_of_word = |(left, right): (char, char)| {
        let are_markers = || is_uppercase_marker(left) && is_uppercase_marker(right);
        left.is_alphabetic() && right.is_alphabetic() && !are_markers()
    };
    let mut adjacent_pairs = text.chars().zip(text.chars().skip(1));
    text.contains('=') || text.contains("--") || adjacent_pairs.any(is_part_of_word)
}

/// The type of the cells in a line, which determines what starts a comment.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum CellType {
    /// Cells are numbers, so `#` and `%` can start a comment, and `//` needs no space before it.
    Numbers,
    /// Cells are arbitrary characters, so `#` and `%` are cells.
    Characters,
}

/// A lexer that removes the comments from consecutive lines.
#[derive(Clone, Copy, Default)]
pub struct CommentLexer {
    /// Whether a `/*` in an earlier line is still unclosed.
    pub is_in_block_comment: bool,
}

impl CommentLexer {
    /// Returns `line` without its comments, and the concatenated text of those comments.
    ///
    /// A line comment keeps its opening `#`, `%` or `//`. A block comment loses `/*` and `*/`.
    pub fn split_comments<'a>(
        &mut self,
        line: &'a str,
        cell_type: CellType,
    ) -> (Cow<'a, str>, String) {
        let (mut content, mut comment_text) = (String::new(), String::new());
        let mut remaining = line;
        loop {
            if self.is_in_block_comment {
                let split_at_close = remaining.split_once("*/");
                self.is_in_block_comment = split_at_close.is_none();
                let (comment, after_comment) = split_at_close.unwrap_or((remaining, ""));
                comment_text += comment;
                remaining = after_comment;
            }
            let Some(offset) = find_comment_start(remaining, cell_type) else { break };
            let (before_comment, comment) = remaining.split_at(offset);
            content += before_comment;
            if let Some(block_body) = comment.strip_prefix("/*") {
                self.is_in_block_comment = true;
                remaining = block_body;
            } else {
                comment_text += comment;
                remaining = "";
            }
        }
        let content =
            if content.is_empty() { remaining.into() } else { (content + remaining).into() };
        (content, comment_text)
    }
}

/// Returns the byte offset of the first comment in `line`.
///
/// A comment character directly after other text may be part of a cell, as in `1,#N/A` or `.//.`.
fn find_comment_start(line: &str, cell_type: CellType) -> Option<usize> {
    let has_numeric_cells = cell_type == CellType::Numbers;
    // If a suffix is not comment text, no shorter suffix is. Caching that keeps the scan linear.
    let mut may_be_comment_text = true;
    memchr::memchr3_iter(b'#', b'%', b'/', line.as_bytes()).find(|&offset| {
        let (prefix, suffix) = line.split_at(offset);
        let starts_token = matches!(prefix.as_bytes(), [] | [b'"'] | [.., b' ' | b'\t']);
        if suffix.starts_with("//") || suffix.starts_with("/*") {
            return starts_token || has_numeric_cells;
        }
        if !starts_token || !has_numeric_cells || suffix.starts_with('/') {
            return false;
        }
        may_be_comment_text = may_be_comment_text && is_comment_text(suffix);
        may_be_comment_text
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[track_caller]
    fn assert_split(line: &str, cell_type: CellType, expected: (&str, &str)) {
        let (content, comment) = CommentLexer::default().split_comments(line, cell_type);
        assert_eq!((&*content, &*comment), expected);
    }

    #[test]
    fn words_assignments_and_dashes_are_comment_text() {
        for text in ["# row", "# n=5", "# ---", "# se"] {
            assert!(is_comment_text(text), "{text:?}");
        }
    }

    #[test]
    fn cells_and_adjacent_markers_are_not_comment_text() {
        for text in ["# # #", "#SE#", "# a b", "# - -"] {
            assert!(!is_comment_text(text), "{text:?}");
        }
    }

    #[test]
    fn hash_or_percent_starts_a_comment_only_among_numbers() {
        assert_split("0 1 # top", CellType::Numbers, ("0 1 ", "# top"));
        assert_split("% top", CellType::Numbers, ("", "% top"));
        assert_split(". . # top", CellType::Characters, (". . # top", ""));
    }

    #[test]
    fn hash_inside_a_token_or_without_a_word_is_a_cell() {
        assert_split("1,#REF!", CellType::Numbers, ("1,#REF!", ""));
        assert_split("1 # 0 #", CellType::Numbers, ("1 # 0 #", ""));
    }

    #[test]
    fn double_slash_among_characters_requires_preceding_whitespace() {
        assert_split("01//x", CellType::Numbers, ("01", "//x"));
        assert_split(".//.", CellType::Characters, (".//.", ""));
        assert_split(".. //x", CellType::Characters, (".. ", "//x"));
    }

    #[test]
    fn block_comments_in_one_line_are_concatenated() {
        assert_split("0/*a*/1/*b*/0", CellType::Numbers, ("010", "ab"));
    }

    #[test]
    fn block_comment_continues_across_lines() {
        let mut lexer = CommentLexer::default();
        assert_eq!(lexer.split_comments("0 /* a", CellType::Numbers), ("0 ".into(), " a".into()));
        assert_eq!(lexer.split_comments("1 1", CellType::Numbers), ("".into(), "1 1".into()));
        assert_eq!(lexer.split_comments("b */ 1", CellType::Numbers), (" 1".into(), "b ".into()));
        assert!(!lexer.is_in_block_comment);
    }
}
