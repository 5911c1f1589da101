//! Grouping of consecutive leaves into blocks, each of which is a candidate for the maze.

use super::confidence::Confidence;
use super::scanner::{RowLiteral, decode_string, is_closing_bracket, is_opening_bracket, is_quote};
use crate::syntax::{self, Line};
use std::ops::Range;

/// The bytes that may separate two items of a list, or two concatenated strings.
const ITEM_SEPARATORS: &[u8] = b" \t\r\n,;+";
/// The bytes that may separate two rows: [`ITEM_SEPARATORS`] and the `-` of a YAML list item.
const ROW_SEPARATORS: &[u8] = b" \t\r\n,;+-";

/// The way in which the rows of a [`GridLiteral`] are written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum RowSyntax {
    /// Lists of cells, delimited by brackets or semicolons.
    Lists,
    /// String literals.
    Strings,
}

/// A run of consecutive potential rows (see [`RowLiteral`]) in source code that could be a maze.
pub struct GridLiteral {
    pub row_syntax: RowSyntax,
    /// The byte range of each row: without the brackets of a list, but with the quotes of a string.
    pub row_ranges: Vec<Range<usize>>,
    /// The byte range from the start of the block's first [`RowLiteral`] to the end of its last.
    pub span: Range<usize>,
    pub confidence: Confidence,
    /// The offset at which the enclosing list has an item outside the block, in which case rows may
    /// be missing.
    pub unexpected_item_offset: Option<usize>,
}

/// Returns each run of consecutive `leaves` (potential rows) of `code` that could be a maze, in
/// source order.
pub fn find_blocks(code: &[u8], leaves: &[RowLiteral]) -> Vec<GridLiteral> {
    let runs = leaves.chunk_by(|previous, next| are_consecutive_rows(code, previous, next));
    runs.filter_map(|run| GridLiteral::from_leaves(code, run)).collect()
}

/// Returns true if `previous` and `next` are both strings or have the same kind of bracket, and are
/// separated only by punctuation and, in a list, a constructor such as `vec!`.
fn are_consecutive_rows(code: &[u8], previous: &RowLiteral, next: &RowLiteral) -> bool {
    let gap = &code[previous.range.end..next.range.start];
    let separator_len = syntax::count_leading(gap, |byte| ROW_SEPARATORS.contains(&byte));
    let (separator, constructor) = gap.split_at(separator_len);
    let is_valid_gap = if next.depth == 0 {
        // Outside brackets, an empty line separates two mazes.
        constructor.is_empty() && !contains_empty_line(separator)
    } else {
        constructor.is_empty() || separator.contains(&b',') && is_constructor_name(constructor)
    };
    let [previous_opener, next_opener] = [previous, next].map(|leaf| code[leaf.range.start]);
    let have_same_syntax =
        previous_opener == next_opener || is_quote(previous_opener) && is_quote(next_opener);
    !gap.is_empty() && is_valid_gap && have_same_syntax
}

/// Returns true if the `separator` between two potential rows contains a line of only whitespace,
/// other than one that equals the indentation of the second row.
fn contains_empty_line(separator: &[u8]) -> bool {
    let is_indentation = |line: Line| !line.text.is_empty() && separator.ends_with(line.text);
    let mut lines = syntax::split_lines(separator, 0).skip(1);
    lines.any(|line| line.text.trim_ascii().is_empty() && !is_indentation(line))
}

/// Returns true if `text` could name the constructor of a list: `vec!`, `new int[]` or `List.of`.
fn is_constructor_name(text: &[u8]) -> bool {
    let name = text.trim_ascii().trim_suffix(b"[]");
    name.iter().all(|byte| byte.is_ascii_alphanumeric() || b" _.:!<>&".contains(byte))
}

impl GridLiteral {
    /// Returns the block of the nonempty run `leaves`, or `None` if it cannot be a maze.
    fn from_leaves(code: &[u8], leaves: &[RowLiteral]) -> Option<Self> {
        let span = leaves[0].range.start..leaves[leaves.len() - 1].range.end;
        let rows_in_single_leaf = match leaves {
            [leaf] => split_leaf_into_rows(code, leaf),
            _ => None,
        };
        let is_single_list = rows_in_single_leaf.is_some();
        let (row_syntax, row_ranges) = rows_in_single_leaf.unwrap_or_else(|| {
            if is_quote(code[span.start]) {
                (RowSyntax::Strings, leaves.iter().map(|leaf| leaf.range.clone()).collect())
            } else {
                (RowSyntax::Lists, leaves.iter().map(RowLiteral::content_range).collect())
            }
        });

        let is_top_level = leaves[0].depth == 0;
        let next_item_offset = skip_separators(code, span.end);
        let unexpected_item_offset = match row_syntax {
            _ if is_single_list => None,
            // The strings are concatenated with another expression.
            RowSyntax::Strings if code[span.end..next_item_offset].contains(&b'+') => {
                Some(next_item_offset)
            }
            _ if is_top_level => None,
            _ => find_unexpected_item(code, &span, row_syntax),
        };
        let confidence = match row_syntax {
            RowSyntax::Lists => {
                Confidence::from_lists(code, &row_ranges, fills_outer_list(code, &span))?
            }
            RowSyntax::Strings
                if is_top_level && !is_single_list && are_csv_cells(code, leaves) =>
            {
                return None;
            }
            RowSyntax::Strings => Confidence::from_strings(code, &row_ranges)?,
        };
        // An unexpected item is an error beside a clear grid, and disqualifies any other block.
        if unexpected_item_offset.is_some() && confidence != Confidence::Grid {
            return None;
        }
        Some(Self { row_syntax, row_ranges, span, confidence, unexpected_item_offset })
    }
}

/// Returns the rows of a `leaf` that is a whole grid: a list of strings, or `[1 0; 0 1]`.
fn split_leaf_into_rows(code: &[u8], leaf: &RowLiteral) -> Option<(RowSyntax, Vec<Range<usize>>)> {
    let opener = code[leaf.range.start];
    if is_quote(opener) {
        None
    } else if let Some(string_ranges) = split_string_list(code, leaf.content_range()) {
        Some((RowSyntax::Strings, string_ranges))
    } else if opener == b'[' && code[leaf.content_range()].contains(&b';') {
        Some((RowSyntax::Lists, split_at_semicolons(code, leaf.content_range())))
    } else {
        None
    }
}

/// Returns the ranges of the string literals in `content`, or `None` if it has any other item.
///
/// Also returns `None` if the first string has at most one character, because that string is then a
/// cell and not a row.
fn split_string_list(code: &[u8], content: Range<usize>) -> Option<Vec<Range<usize>>> {
    let code = &code[..content.end];
    let mut string_ranges = Vec::new();
    let mut offset = skip_separators(code, content.start);
    while offset < code.len() {
        if !is_quote(code[offset]) {
            return None;
        }
        let end = offset + syntax::string_literal_len(&code[offset..])?;
        if string_ranges.is_empty() && decode_string(&code[offset..end]).chars().nth(1).is_none() {
            return None;
        }
        string_ranges.push(offset..end);
        offset = skip_separators(code, end);
    }
    (!string_ranges.is_empty()).then_some(string_ranges)
}

/// Returns the ranges between the semicolons in `content`, except those of only whitespace.
fn split_at_semicolons(code: &[u8], content: Range<usize>) -> Vec<Range<usize>> {
    let semicolon_offsets =
        memchr::memchr_iter(b';', &code[content.clone()]).map(|offset| content.start + offset);
    let mut row_ranges = Vec::new();
    let mut row_start = content.start;
    for row_end in semicolon_offsets.chain([content.end]) {
        if !code[row_start..row_end].trim_ascii().is_empty() {
            row_ranges.push(row_start..row_end);
        }
        row_start = row_end + 1;
    }
    row_ranges
}

/// Returns the end of the run of [`ITEM_SEPARATORS`] that starts at `offset`.
fn skip_separators(code: &[u8], offset: usize) -> usize {
    offset + syntax::count_leading(&code[offset..], |byte| ITEM_SEPARATORS.contains(&byte))
}

/// Returns true if `span` is the entire content of an enclosing `[]` or `{}`.
fn fills_outer_list(code: &[u8], span: &Range<usize>) -> bool {
    let follows_bracket = matches!(code[..span.start].trim_ascii_end(), [.., b'[' | b'{']);
    follows_bracket && find_unexpected_item(code, span, RowSyntax::Lists).is_none()
}

/// Checks that only a constructor name is between `span` and its enclosing brackets. Returns the
/// start of `span` if another item precedes it, or the offset of an item that follows it.
fn find_unexpected_item(code: &[u8], span: &Range<usize>, row_syntax: RowSyntax) -> Option<usize> {
    let prefix = code[..span.start].trim_ascii_end().trim_suffix(b"[]");
    let is_punctuation =
        |byte: u8| byte == b':' || !is_constructor_name(&[byte]) && !byte.is_ascii_whitespace();
    match prefix.iter().copied().rfind(|&byte| is_punctuation(byte)) {
        Some(byte) if is_opening_bracket(byte) => {
            let next_offset = skip_separators(code, span.end);
            let has_next_item =
                code.get(next_offset).is_some_and(|&byte| !is_closing_bracket(byte));
            has_next_item.then_some(next_offset)
        }
        // Concatenated strings may be the value of one assignment or key.
        Some(b'=' | b':') if row_syntax == RowSyntax::Strings => None,
        _ => Some(span.start),
    }
}

/// Returns true if the string `leaves` are quoted cells of a spreadsheet and not rows: the first
/// follows a delimiter, or two share a line without being concatenated.
fn are_csv_cells(code: &[u8], leaves: &[RowLiteral]) -> bool {
    let last_byte = code[..leaves[0].range.start].iter().rfind(|&&byte| byte != b' ');
    let follows_delimiter = last_byte.is_some_and(|byte| b",;|\t".contains(byte));
    let are_separate_rows = |[previous, next]: &[RowLiteral; 2]| {
        code[previous.range.end..next.range.start].iter().any(|byte| b"\r\n+".contains(byte))
    };
    follows_delimiter || !leaves.array_windows().all(are_separate_rows)
}
