//! A maze as a literal in source code or JSON, where brackets, semicolons or quotes delimit the
//! rows: `[[1, 0], [0, 1]]`, `vec![vec![1, 0]]`, `[1 0; 0 1]`, `["S.", ".G"]`.
//!
//! The [`scanner`] finds every *leaf*: an innermost bracket pair or a string, which could be a row.
//! Consecutive leaves form a [`block`], and the block with the highest [`Confidence`] is the maze.

mod block;
mod confidence;
mod scanner;

use super::line_kind::{ClassifiedLine, LineKind};
use super::non_grid_lines::{Dialect, NonGridLines, Origin, Side};
use super::plain::{self, StringRow};
use crate::read::error::{ReadErrorKind, Result};
use crate::read::options::ReadOptions;
use crate::read::symbol_grid::{SymbolGrid, SymbolGridBuilder};
use crate::syntax::symbols::canonical_symbol;
use crate::syntax::{self, CellDelimiter, Position, PositionCursor, TextError};
use crate::util::escape::format_excerpt;
use block::{GridLiteral, RowSyntax};
use confidence::Confidence;
use scanner::{Comment, ScannedCode};

/// Returns true if a text that starts with `lookahead` has its maze in a literal.
///
/// JSON suffices, and so does a literal with [`Confidence::Grid`]. Weaker evidence counts only if
/// no line is a row of bare cells, such as `1 0 1`.
pub fn contains_maze_literal(lookahead: &[u8]) -> bool {
    if starts_like_json(lookahead) {
        return true;
    }
    let has_bracket_or_quote = memchr::memchr3(b'[', b'{', b'(', lookahead).is_some()
        || memchr::memchr2(b'"', b'\'', lookahead).is_some();
    if !has_bracket_or_quote {
        return false;
    }
    let mut code = lookahead.to_vec();
    let scanned = scanner::scan_code(&mut code);
    let blocks = block::find_blocks(&code, &scanned.leaves);
    if blocks.iter().any(|block| block.confidence == Confidence::Grid) {
        return true;
    }
    let has_weak_evidence = !blocks.is_empty() || scanned.unclosed_bracket_offset.is_some();
    let mut lines = syntax::split_lines(&code, 1);
    has_weak_evidence && !lines.any(|line| ClassifiedLine::from_bytes(line.text).is_plain_row())
}

/// Returns true if `code` starts with an object or an array whose first item is a string, an array
/// or an object.
fn starts_like_json(code: &[u8]) -> bool {
    let mut bytes = code.iter().filter(|byte| !byte.is_ascii_whitespace());
    matches!([bytes.next(), bytes.next()], [Some(b'{' | b'['), Some(b'"' | b'[' | b'{')])
}

/// Parses the maze literal in `code`, whose first line has the number `first_line`. The comments in
/// `code` are overwritten with spaces.
///
/// # Errors
///
/// Fails if brackets are unbalanced, if not exactly one literal could be the maze, or if its rows
/// are malformed or mixed with other items.
pub fn parse_literal(
    code: &mut [u8],
    first_line: usize,
    options: &ReadOptions,
) -> Result<(SymbolGrid, NonGridLines)> {
    let scanned = scanner::scan_code(code);
    let source = SourceCode { code, first_line };
    let maze_block = source.select_maze_block(&scanned)?;
    let grid = match maze_block.row_syntax {
        RowSyntax::Strings => plain::parse_string_rows(&source.decode_rows(&maze_block), options)?,
        RowSyntax::Lists => source.parse_list_rows(&maze_block)?,
    };
    let (rows, cols) = grid.size();
    if source.code.len() as u64 > syntax::max_text_bytes(rows * cols) {
        return Err(TextError::ExcessText.into());
    }
    let mut non_grid_lines = source.collect_surrounding_code(&maze_block)?;
    non_grid_lines.dialect = source.detect_dialect(&maze_block);
    source.record_comments(scanned.comments, &mut non_grid_lines);
    Ok((grid, non_grid_lines))
}

/// A whole source file in which comments have been overwritten with spaces.
struct SourceCode<'a> {
    code: &'a [u8],
    /// The line number at which `code` starts.
    first_line: usize,
}

impl SourceCode<'_> {
    /// Returns a cursor at the start of the code.
    fn create_cursor(&self) -> PositionCursor<'_> {
        PositionCursor::new(self.code, self.first_line)
    }

    /// Returns the position of the byte at `offset`, in time proportional to `offset`.
    fn locate_offset(&self, offset: usize) -> Position {
        self.create_cursor().position_at(offset)
    }

    /// Returns the block with the highest confidence. Fails if several blocks tie, if a bracket is
    /// unbalanced, or if the block's list has an item that is not a row.
    fn select_maze_block(&self, scanned: &ScannedCode) -> Result<GridLiteral> {
        if let Some(offset) = scanned.unclosed_bracket_offset {
            return Err(ReadErrorKind::UnclosedBracket.with_position(self.locate_offset(offset)));
        }
        let blocks = block::find_blocks(self.code, &scanned.leaves);
        let max_confidence = blocks.iter().map(|block| block.confidence).max();
        let mut best_blocks =
            blocks.into_iter().filter(|block| Some(block.confidence) == max_confidence);
        let maze_block = best_blocks.next().ok_or(ReadErrorKind::FlatList)?;

        let is_whole_file = maze_block.span.len() >= self.code.trim_ascii().len();
        if maze_block.confidence == Confidence::FlatList && !is_whole_file {
            return Err(
                ReadErrorKind::FlatList.with_position(self.locate_offset(maze_block.span.start))
            );
        }
        if let Some(second_block) = best_blocks.next() {
            let first_line = self.locate_offset(maze_block.span.start).line;
            let position = self.locate_offset(second_block.span.start);
            return Err(ReadErrorKind::MultipleMazes { first_line }.with_position(position));
        }
        if let Some(offset) = maze_block.unexpected_item_offset.or(scanned.unopened_bracket_offset)
        {
            let text = format_excerpt(syntax::split_line(&self.code[offset..]).0);
            return Err(
                ReadErrorKind::UnexpectedText { text }.with_position(self.locate_offset(offset))
            );
        }
        Ok(maze_block)
    }

    /// Returns the dialect of the code that contains `maze_block`.
    fn detect_dialect(&self, maze_block: &GridLiteral) -> Dialect {
        // Indices count from 1 in MATLAB and Julia, which end rows with semicolons, and in Lua.
        let is_one_based = self.code.get(maze_block.row_ranges[0].end) == Some(&b';')
            || self.code[..maze_block.span.start]
                .windows("local ".len())
                .any(|bytes| bytes == b"local ");
        if starts_like_json(self.code) {
            Dialect::Json
        } else if is_one_based {
            Dialect::Plain
        } else {
            Dialect::ZeroBasedCode
        }
    }

    /// Returns the rows in the strings of `block`. One string holds several rows if it contains
    /// `\n` escapes.
    fn decode_rows(&self, block: &GridLiteral) -> Vec<StringRow> {
        let mut cursor = self.create_cursor();
        let mut rows = Vec::new();
        for string_range in &block.row_ranges {
            let line_number = cursor.line_at(string_range.start);
            let decoded = scanner::decode_string(&self.code[string_range.clone()]);
            let row_texts = decoded.trim_suffix('\n').trim_start_matches('\n').split('\n');
            rows.extend(row_texts.map(|text| StringRow { text: text.into(), line_number }));
        }
        rows
    }

    /// Parses a `block` in which each row is a list of cells.
    fn parse_list_rows(&self, block: &GridLiteral) -> Result<SymbolGrid> {
        let mut cursor = self.create_cursor();
        let mut builder = SymbolGridBuilder::new(CellDelimiter::List);
        for row_range in &block.row_ranges {
            let cells = syntax::trim_end(&self.code[row_range.clone()], b",");
            if memchr::memchr(b'\\', cells).is_some() {
                for cell in CellDelimiter::List.split_cells(syntax::normalize(cells).trim_start()) {
                    let symbol = scanner::decode_escapes(cell);
                    builder.push_symbol(&canonical_symbol(&symbol), || {
                        cursor.position_at(row_range.start)
                    })?;
                }
            } else {
                builder
                    .parse_cells(cells, |offset| cursor.position_at(row_range.start + offset))?;
            }
            builder.end_row(Position::from_line(cursor.line_at(row_range.start + cells.len())))?;
        }
        builder.finish()
    }

    /// Returns the code before and after `maze_block`. Fails if a line of it resembles a row.
    fn collect_surrounding_code(&self, maze_block: &GridLiteral) -> Result<NonGridLines> {
        let mut cursor = self.create_cursor();
        let start_line = cursor.line_at(maze_block.span.start);
        let end_line = cursor.line_at(maze_block.span.end);
        let lines_above = syntax::split_lines(&self.code[..maze_block.span.start], self.first_line)
            .map(|line| (line, Side::Above));
        let lines_below = syntax::split_lines(&self.code[maze_block.span.end..], end_line)
            .map(|line| (line, Side::Below));

        let mut non_grid_lines =
            NonGridLines { origin: Origin::SourceCode, ..NonGridLines::default() };
        for (line, side) in lines_above.chain(lines_below) {
            let text = syntax::normalize(line.text);
            let shares_line_with_maze = line.number == start_line || line.number == end_line;
            let previous_line = non_grid_lines.free_text.last();
            let is_continuation = previous_line.is_some_and(|line| expects_value(&line.text));
            if shares_line_with_maze || is_continuation {
                non_grid_lines.add_free_text(&text, line.number);
            } else if resembles_row(&text) {
                let text = format_excerpt(text.trim().as_bytes());
                return Err(ReadErrorKind::UnexpectedText { text }.with_position(line.position()));
            } else {
                non_grid_lines.add_line(&text, line.number, side);
            }
        }
        Ok(non_grid_lines)
    }

    /// Adds each line of `comments` to `non_grid_lines` as free text.
    fn record_comments(&self, comments: Vec<Comment>, non_grid_lines: &mut NonGridLines) {
        non_grid_lines.origin = Origin::SourceComment;
        let mut cursor = self.create_cursor();
        for comment in comments {
            let first_line = cursor.line_at(comment.offset);
            for line in syntax::split_lines(comment.text.as_bytes(), first_line) {
                non_grid_lines.add_free_text(&syntax::normalize(line.text), line.number);
            }
        }
    }
}

/// Returns true if `line` ends in an opening bracket, a comma or a JSON key, so that the next line
/// continues it.
fn expects_value(line: &str) -> bool {
    line.ends_with(['[', '{', '(', ',']) || line.ends_with("\":")
}

/// Returns true if `line`, which is outside the maze literal, could be one more row of the maze.
fn resembles_row(line: &str) -> bool {
    let is_enclosing =
        |character: char| character.is_whitespace() || "-,;[]{}()\"'".contains(character);
    let content = line.trim_matches(is_enclosing);
    let is_list_or_string =
        line.trim_start_matches([' ', '\t', '-']).starts_with(['[', '{', '"', '\'']);
    let is_bare_cells =
        !content.contains(char::is_lowercase) && LineKind::classify(line).numbers().is_none();
    let cells = content.replace(['[', ']', '{', '}'], "");
    ClassifiedLine::new(cells).is_plain_row() && (is_list_or_string || is_bare_cells)
}
