//! Line art, as in micromouse files. Each post, each wall segment and each room is one cell.
//!
//! ```text
//! +--+--+    a wall line: posts, with horizontal walls in the gaps between them
//! | S|  |    a room line: vertical walls in the post columns, with rooms in the gaps
//! +  +--+
//! ```

use super::non_grid_lines::{Dialect, NonGridLines, Side};
use crate::geometry::Unit;
use crate::read::error::{ReadErrorKind, Result};
use crate::read::symbol_grid::{SymbolGrid, SymbolGridBuilder};
use crate::syntax::symbols::{canonical_symbol, is_marker_char};
use crate::syntax::{self, CellDelimiter, Line, LineReader, Position};
use std::io::Read;

/// The number of leading bytes that decide whether a line is a line of horizontal walls, such as
/// `+--+  +`.
const WALL_LINE_LOOKAHEAD_BYTES: usize = 256;
/// The number of leading lines of horizontal walls from which the distance between two `+`
/// characters is measured.
const MAX_SNIFFED_WALL_LINES: usize = 8;
/// The size of the word in which the fast path compares one `+` or `|` and the characters up to the
/// next such column, as in `+--`.
const WORD_BYTES: usize = size_of::<u64>();

/// The columns of the *posts*, the `+` or `o` characters at which walls meet, in a maze drawn as
/// `+--+`.
pub struct LineArtFormat {
    /// The byte offset of the first `+` or `o` in a line.
    indent_len: usize,
    /// The distance in bytes from each `+` or `o` to the next, such as 3 in `+--+`.
    post_pitch: usize,
    /// Whether a space in place of a `+` is a wall too, as it must be for routes to lead from room
    /// to room.
    fills_posts: bool,
}

/// The two kinds of row that alternate in a maze drawn as `+--+`.
#[derive(Clone, Copy, PartialEq, Eq)]
enum RowKind {
    /// A row of horizontal walls, such as `+--+  +`.
    Walls,
    /// A row of vertical walls and the spaces between them, such as `| S|  |`.
    Rooms,
}

/// An owned copy of a line that may be a row of vertical walls, such as `| S|  |`.
///
/// Such a row can contain any text, so only a following line such as `+--+` confirms that it is
/// part of the maze.
struct PendingLine {
    text: Vec<u8>,
    number: usize,
}

impl PendingLine {
    fn as_line(&self) -> Line<'_> {
        Line { text: &self.text, number: self.number }
    }
}

impl LineArtFormat {
    /// Returns the format of the line art that starts at the first of `lines`, if any does. `unit`
    /// tells whether the user's coordinates count cells or rooms.
    pub fn sniff<'a>(lines: impl Iterator<Item = Line<'a>> + Clone, unit: Unit) -> Option<Self> {
        let mut texts = lines.clone().map(|line| line.text);
        let top_line = texts.next().filter(|&text| is_wall_line(text) && text.contains(&b'-'))?;
        let indent_len = syntax::indent_len(top_line);
        // A table of digits may have the same rules as line art.
        let is_digit_table = texts.next()?.iter().filter(|byte| b"01".contains(byte)).count() > 1;
        if !is_post(top_line[indent_len])
            || is_digit_table
            || !texts.next().is_none_or(is_wall_line)
        {
            return None;
        }
        let wall_lines = lines
            .step_by(2)
            .take(MAX_SNIFFED_WALL_LINES)
            .take_while(|line| is_wall_line(line.text));
        let post_pitch = wall_lines.filter_map(|line| find_min_post_pitch(line.text)).min()?;
        Some(Self { indent_len, post_pitch, fills_posts: unit == Unit::Room })
    }

    /// Parses the line art that starts at the next of `lines`, and adds the lines below it to
    /// `non_grid_lines`.
    ///
    /// # Errors
    ///
    /// Fails if a line is misaligned, or if the grid is interrupted or followed by a second one.
    pub fn parse_grid(
        &self,
        lines: &mut LineReader<impl Read>,
        non_grid_lines: &mut NonGridLines,
    ) -> Result<SymbolGrid> {
        let multiple_mazes = ReadErrorKind::MultipleMazes { first_line: lines.next_line_number() };
        let mut builder = SymbolGridBuilder::with_blank_floor(CellDelimiter::Packed);
        builder.reserve_primary_symbol("#");
        let mut pending_line: Option<PendingLine> = None;
        // The position of the first line below the grid, once that is known.
        let mut grid_end = None;
        while let Some(line) = lines.read_line(builder.cell_count())? {
            let text = syntax::normalize(line.text);
            let line = Line { text: text.as_bytes(), ..line };
            let previous_line = pending_line.take();
            let previous_line = previous_line.as_ref().map(PendingLine::as_line);
            match (is_wall_line(line.text), grid_end, previous_line) {
                (true, Some(grid_end), _) => {
                    return Err(ReadErrorKind::InterruptedGrid.with_position(grid_end));
                }
                (true, None, None) if builder.rows() == 0 => self.parse_row(line, &mut builder)?,
                // Two consecutive wall lines are the bottom of one maze and the top of another.
                (true, None, None) if !text.contains('|') => {
                    return Err(multiple_mazes.with_position(line.position()));
                }
                (_, None, None) => {
                    pending_line =
                        Some(PendingLine { text: line.text.into(), number: line.number });
                }
                (true, None, Some(room_line)) if room_line.text.is_empty() => {
                    return Err(multiple_mazes.with_position(room_line.position()));
                }
                (true, None, Some(room_line)) => {
                    self.parse_row(room_line, &mut builder)?;
                    self.parse_row(line, &mut builder)?;
                }
                (false, _, previous_line) => {
                    if let Some(previous_line) = previous_line {
                        grid_end.get_or_insert(previous_line.position());
                        record_trailing_line(previous_line, non_grid_lines)?;
                    }
                    record_trailing_line(line, non_grid_lines)?;
                }
            }
        }
        if let Some(last_line) = &pending_line {
            record_trailing_line(last_line.as_line(), non_grid_lines)?;
        }
        non_grid_lines.dialect = Dialect::LineArt;
        builder.finish()
    }

    /// Appends `line` to `builder` as a row, with one cell for each column of `+` characters, and
    /// one for the text between two such columns.
    fn parse_row(&self, line: Line, builder: &mut SymbolGridBuilder) -> Result<()> {
        let text = line.text.trim_ascii_end();
        let row_kind = if builder.rows() % 2 == 1 { RowKind::Rooms } else { RowKind::Walls };
        let is_wall_row = row_kind == RowKind::Walls;
        let locate_offset =
            |offset: usize| Position { column: Some(offset + 1), ..line.position() };
        let create_error =
            |offset| ReadErrorKind::MisalignedLineArt.with_position(locate_offset(offset));

        let post_count = match builder.rows() {
            0 => text.len().saturating_sub(self.indent_len).div_ceil(self.post_pitch),
            _ => builder.cols().div_ceil(2),
        };
        let last_post_offset = self.indent_len + (post_count - 1) * self.post_pitch;
        let expected_len = last_post_offset + 1;
        // A room line is shorter if it ends in a door.
        if text.len() > expected_len || is_wall_row && text.len() < expected_len {
            return Err(create_error(text.len().min(expected_len)));
        }
        if syntax::indent_len(text) < self.indent_len.min(text.len()) {
            return Err(create_error(syntax::indent_len(text)));
        }

        let mut offset = self.indent_len;
        while offset <= last_post_offset {
            offset +=
                self.scan_fast_path(text.get(offset..).unwrap_or_default(), row_kind, builder);
            let is_on_border = offset == self.indent_len || offset == last_post_offset;
            match text.get(offset).copied().unwrap_or(b' ') {
                b' ' => builder.current_row.push(is_wall_row && self.fills_posts),
                b'|' => builder.current_row.push(true),
                b'+' | b'o' | b'-' if is_wall_row => builder.current_row.push(true),
                marker if is_marker(marker) && is_on_border => {
                    builder.push_symbol(&syntax::normalize(&[marker]), || locate_offset(offset))?;
                }
                _ => return Err(create_error(offset)),
            }
            let gap_range = offset + 1..text.len().min(offset + self.post_pitch);
            let gap = text.get(gap_range).unwrap_or_default();
            match gap.trim_ascii() {
                _ if offset == last_post_offset => {}
                [] => builder.current_row.push(false),
                dashes if is_wall_row && dashes.iter().all(|&byte| byte == b'-') => {
                    builder.current_row.push(true);
                }
                symbol if is_valid_gap_symbol(symbol, row_kind) => {
                    let locate_cell = || locate_offset(offset + 1 + syntax::indent_len(gap));
                    builder
                        .push_symbol(&canonical_symbol(&syntax::normalize(symbol)), locate_cell)?;
                }
                _ => return Err(create_error(offset + 1)),
            }
            offset += self.post_pitch;
        }
        builder.end_row(line.position())
    }

    /// Appends the leading units of `text` that contain only walls and spaces, and returns the
    /// number of bytes consumed. A unit is the character in a column of `+`, and the text up to the
    /// next such column, as in `+--`.
    ///
    /// Each unit is compared as one `u64`, so a longer unit has no fast path.
    fn scan_fast_path(
        &self,
        text: &[u8],
        row_kind: RowKind,
        builder: &mut SymbolGridBuilder,
    ) -> usize {
        if self.post_pitch > WORD_BYTES || text.len() <= WORD_BYTES {
            return 0;
        }
        // The post is the lowest byte of a word, and the gap is the other bytes of the unit.
        let gap_mask = (u64::MAX >> (8 * (WORD_BYTES - self.post_pitch))) & !0xff;
        let fill_gap = |byte| u64::from_le_bytes([byte; WORD_BYTES]) & gap_mask;
        let open_gap = fill_gap(b' ');
        let (post, wall_gap) = match row_kind {
            RowKind::Rooms => (b'|', open_gap),
            RowKind::Walls if text[0] == b'o' => (b'o', fill_gap(b'-')),
            RowKind::Walls => (b'+', fill_gap(b'-')),
        };
        let is_post_filled = row_kind == RowKind::Walls && self.fills_posts;
        // The last post is left to the slow path, because no gap follows it.
        let text = &text[..text.len() - 1];
        let mut offset = 0;
        loop {
            let mut bits = 0;
            let mut bit_count = 0;
            // The non-short-circuiting `|` avoids a branch that depends on the maze.
            while bit_count < 64
                && let Some(word) = text[offset..].first_chunk().copied().map(u64::from_le_bytes)
                && (word as u8 == post) | (word as u8 == b' ')
                && (word & gap_mask == open_gap) | (word & gap_mask == wall_gap)
            {
                let post_bit = u64::from((word as u8 == post) | is_post_filled);
                let gap_bit = u64::from(word & gap_mask != open_gap);
                bits |= (post_bit | gap_bit << 1) << bit_count;
                bit_count += 2;
                offset += self.post_pitch;
            }
            builder.current_row.push_bits(bits, bit_count);
            if bit_count < 64 {
                return offset;
            }
        }
    }
}

fn is_post(byte: u8) -> bool {
    matches!(byte, b'+' | b'o')
}

fn is_marker(byte: u8) -> bool {
    is_marker_char(char::from(byte))
}

/// Returns true if `line` has a `+` or an `o`, and otherwise only walls, whitespace and endpoint
/// markers such as `S`.
fn is_wall_line(line: &[u8]) -> bool {
    let line = line.trim_ascii();
    let prefix = &line[..line.len().min(WALL_LINE_LOOKAHEAD_BYTES)];
    let is_valid_token = |token: &[u8]| match token {
        [letter] if letter.is_ascii_uppercase() => is_marker(*letter),
        _ => token.iter().all(|&byte| is_post(byte) || b"-|\t".contains(&byte)),
    };
    prefix.split(|&byte| byte == b' ').all(is_valid_token) && prefix.iter().copied().any(is_post)
}

/// Returns the minimum distance between two nonadjacent posts (`+` or `o`) of `line`. The minimum
/// is used because a long wall may omit posts.
fn find_min_post_pitch(line: &[u8]) -> Option<usize> {
    let gaps = line.trim_ascii().split(|&byte| is_post(byte)).filter(|gap| !gap.is_empty());
    gaps.map(|gap| gap.len() + 1).min()
}

/// Returns true if `symbol` is allowed between two columns of `+` characters: a marker such as `S`
/// in any row, or text without wall characters in a row of rooms.
fn is_valid_gap_symbol(symbol: &[u8], row_kind: RowKind) -> bool {
    match symbol {
        [letter] if is_marker(*letter) => true,
        _ => row_kind == RowKind::Rooms && !symbol.iter().any(|byte| b"|+-".contains(byte)),
    }
}

/// Adds `line`, which is below the grid, to `non_grid_lines`. Fails if it resembles line art.
fn record_trailing_line(line: Line, non_grid_lines: &mut NonGridLines) -> Result<()> {
    if matches!(line.text.trim_ascii(), [b'|' | b'+', ..] | [.., b'|']) {
        return Err(ReadErrorKind::MisalignedLineArt.with_position(line.position()));
    }
    non_grid_lines.add_line(&syntax::normalize(line.text), line.number, Side::Below);
    Ok(())
}
