//! Selection of a sample of rows, from which the delimiter and the row layout are inferred.

mod delimiter;

use crate::read::parser::line_kind::{ClassifiedLine, LineKind, MAX_SNIFFED_CELLS};
use crate::syntax::comments::{CellType, CommentLexer};
use crate::syntax::symbols::{is_marker_char, marker_role};
use crate::syntax::{self, CellDelimiter, Line};
use std::cmp::Reverse;

/// The maximum number of rows in a [`RowSample`].
pub const MAX_SAMPLE_ROWS: usize = 32;
/// The number of rows that a [`RowSample`] collects before it may stop early.
const MIN_SAMPLE_ROWS: usize = 4;
/// The estimated size of a [`RowSample`] beyond which no more rows are added.
const SUFFICIENT_SAMPLE_BYTES: usize = 8 << 10;
/// If format detection examines more lines than this, lines that contain words are free text, and
/// not the rows of a narrow maze of letters.
const MAX_LETTER_MAZE_LINES: usize = 2000;
/// The maximum number of distinct symbols in a row that spells words. A line of free text has more
/// distinct characters.
const MAX_LETTER_ROW_SYMBOLS: usize = 10;

/// The first lines of a text that are likely to be rows.
pub struct RowSample {
    /// At least one row, normalized and without comments.
    pub rows: Vec<String>,
    /// The row with which other lines are compared: the first row whose length is the one that
    /// accounts for the most characters of the sample.
    pub reference_row: String,
    /// The first two integers in the lines that resemble a size header.
    declared_sides: Vec<usize>,
}

impl RowSample {
    /// Samples the first lines of `lookahead` that are neither text nor a size. If there are none,
    /// samples either the text lines or the size lines, whichever have more bytes.
    pub fn from_lookahead<'a>(lookahead: impl Iterator<Item = Line<'a>>) -> Option<Self> {
        let (mut row_lines, mut size_lines, mut text_lines) = (Vec::new(), Vec::new(), Vec::new());
        let mut comment_lexer = CommentLexer::default();
        let mut line_count = 0;
        for line in lookahead {
            line_count += 1;
            let text = syntax::normalize(line.text);
            let (content, _) = comment_lexer.split_comments(&text, CellType::Numbers);
            let line = ClassifiedLine::new(content.into_owned());
            let group = match line.kind {
                LineKind::Whitespace | LineKind::Punctuation | LineKind::CodeFence { .. } => {
                    continue;
                }
                LineKind::TableRule if line.text.contains('|') => continue,
                LineKind::Text => &mut text_lines,
                LineKind::Size(_) => &mut size_lines,
                LineKind::Rule { .. }
                | LineKind::TableRule
                | LineKind::Numbers(_)
                | LineKind::RowCandidate => &mut row_lines,
            };
            if group.len() < MAX_SAMPLE_ROWS {
                group.push(line);
            }
            if is_sample_sufficient(&row_lines) {
                break;
            }
        }
        if starts_with_binary_size(&row_lines) {
            size_lines.insert(0, row_lines.remove(0));
        }
        // In a table of digits, `+---+` is a rule. Elsewhere it may be a row of walls.
        if row_lines.iter().any(|row| row.text.starts_with('|') && row.text.contains(['0', '1'])) {
            row_lines.retain(|row| !row.kind.is_table_rule());
        }
        let size_numbers = size_lines.iter().filter_map(|line| line.kind.numbers()).flatten();
        let declared_sides = size_numbers.copied().take(2).collect();
        text_lines.retain(|line| {
            line_count <= MAX_LETTER_MAZE_LINES
                && count_symbols(CellDelimiter::Packed, &[&line.text]).len()
                    <= MAX_LETTER_ROW_SYMBOLS
        });
        if row_lines.is_empty() {
            let count_bytes = |lines: &Vec<ClassifiedLine>| {
                lines.iter().map(|line| line.text.len()).sum::<usize>()
            };
            row_lines = std::cmp::max_by_key(size_lines, text_lines, count_bytes);
        }
        Some(Self { declared_sides, ..Self::from_candidates(row_lines)? })
    }

    /// Returns a sample if `lookahead` is two or more equal lines of an odd number of spaces, which
    /// is how earlier releases of `-f grid` wrote a maze without walls.
    pub fn from_whitespace_rows<'a>(lookahead: impl Iterator<Item = Line<'a>>) -> Option<Self> {
        let rows: Vec<_> =
            lookahead.take(MAX_SAMPLE_ROWS).map(|line| syntax::normalize(line.text)).collect();
        let [first_row, _, ..] = &rows[..] else { return None };
        let is_spaces = first_row.len() % 2 == 1 && first_row.bytes().all(|byte| byte == b' ');
        (is_spaces && rows.iter().all(|row| row == first_row)).then(|| Self {
            rows: vec![first_row.to_string()],
            reference_row: first_row.to_string(),
            declared_sides: Vec::new(),
        })
    }

    /// Selects [`Self::reference_row`] among `candidates`, and samples the candidates that resemble
    /// that row. Returns `None` if none does.
    ///
    /// A candidate resembles the reference row if it has the same length and is not a rule, or if
    /// it has a marker or a symbol of that row. A shorter line of numbers never does.
    pub fn from_candidates(candidates: Vec<ClassifiedLine>) -> Option<Self> {
        let lengths: Vec<_> =
            candidates.iter().map(|line| syntax::char_count(line.text.as_bytes())).collect();
        let sum_equal_lengths = |length: usize| -> usize {
            lengths.iter().filter(|&&candidate_length| candidate_length == length).sum()
        };
        let (reference_line, &reference_length) =
            candidates.iter().zip(&lengths).min_by_key(|&(line, &length)| {
                (line.kind.is_rule(), Reverse(sum_equal_lengths(length)))
            })?;
        let reference_row = reference_line.text.to_string();

        let is_expected_symbol = |symbol: char| {
            symbol != ' ' && reference_row.contains(symbol) || is_marker_char(symbol)
        };
        let resembles_reference = |line: &ClassifiedLine, length: usize| {
            if length < reference_length && line.kind.numbers().is_some() {
                return false;
            }
            length == reference_length && !line.kind.is_rule()
                || line.text.chars().take(MAX_SNIFFED_CELLS).any(is_expected_symbol)
        };
        let rows: Vec<_> = std::iter::zip(candidates, lengths)
            .filter(|(line, length)| resembles_reference(line, *length))
            .map(|(line, _)| line.text.into_owned())
            .collect();
        (!rows.is_empty()).then_some(Self { rows, reference_row, declared_sides: Vec::new() })
    }

    /// Returns the number of leading whitespace bytes that every row has.
    pub fn min_indent_len(&self) -> usize {
        self.rows.iter().map(|row| syntax::indent_len(row.as_bytes())).min().unwrap_or(0)
    }
}

/// Returns true if the first of `rows` is a size such as `1 1` or `10 1`, above rows of that width
/// without delimiters.
fn starts_with_binary_size(rows: &[ClassifiedLine]) -> bool {
    let [header, rows @ ..] = rows else { return false };
    let Some(&[1..=usize::MAX, cols]) = header.kind.numbers() else { return false };
    let has_declared_width =
        |row: &ClassifiedLine| row.text.chars().count() == cols && !row.text.contains(' ');
    !rows.is_empty() && rows.iter().all(has_declared_width)
}

/// Returns true if no more `rows` need to be sampled. A few rows suffice if they are long, or if
/// the last row has both binary digits and so shows that the floor is a digit.
fn is_sample_sufficient(rows: &[ClassifiedLine]) -> bool {
    if rows.len() < MIN_SAMPLE_ROWS {
        return false;
    }
    let last_row = &rows[rows.len() - 1].text;
    rows.len() == MAX_SAMPLE_ROWS
        || rows.len() * last_row.len() > SUFFICIENT_SAMPLE_BYTES
        || last_row.contains('0') && last_row.contains('1')
}

/// Returns each symbol in the leading cells of `rows` with its count, most frequent first. Blank
/// cells and markers are excluded, and ties are in order of first occurrence.
pub fn count_symbols(delimiter: CellDelimiter, rows: &[impl AsRef<str>]) -> Vec<(&str, usize)> {
    let mut counts = Vec::<(&str, usize)>::new();
    let cells =
        rows.iter().flat_map(|row| delimiter.split_cells(row.as_ref()).take(MAX_SNIFFED_CELLS));
    for cell in cells {
        match counts.iter_mut().find(|(symbol, _)| *symbol == cell) {
            Some((_, count)) => *count += 1,
            None => counts.push((cell, 1)),
        }
    }
    counts.retain(|&(symbol, _)| !symbol.trim().is_empty() && marker_role(symbol).is_none());
    counts.sort_by_key(|&(_, count)| Reverse(count));
    counts
}
