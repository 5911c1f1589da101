//! Grids whose cells are two characters wide: the output of `-f grid`, and doubled symbols.

use crate::read::options::CellWidth;
use crate::read::parser::line_kind::{ClassifiedLine, LineKind};
use crate::syntax::symbols::{ROUTE_MARKS, is_marker_char};
use crate::syntax::{Line, Position};

/// The number of leading character pairs of a line that are examined. The limit excludes the point
/// at which format detection cuts off a long line.
const MAX_EXAMINED_PAIRS: usize = 2048;

/// Returns the `lines` that could be rows, including those of only whitespace, with their
/// positions.
fn filter_rows<'a>(
    lines: impl Iterator<Item = Line<'a>>,
) -> impl Iterator<Item = (Position, ClassifiedLine<'a>)> {
    lines.map(|line| (line.position(), ClassifiedLine::from_bytes(line.text))).filter(
        |(_, line)| {
            !matches!(
                line.kind,
                LineKind::Text | LineKind::Punctuation | LineKind::CodeFence { .. }
            )
        },
    )
}

/// Splits `row` into pairs of characters. A missing last character is a space.
fn split_pairs(row: &str) -> impl Iterator<Item = (char, char)> {
    let mut characters = row.chars();
    std::iter::from_fn(move || Some((characters.next()?, characters.next().unwrap_or(' '))))
        .take(MAX_EXAMINED_PAIRS)
}

/// Records which of the glyphs that `-f grid` writes for a solved maze occur in a text.
#[derive(Clone, Copy, Default)]
pub struct GlyphSummary {
    has_wall: bool,
    has_blank_cell: bool,
    has_start: bool,
    has_route_mark: bool,
}

impl GlyphSummary {
    /// Returns the summary of `lines`, which is empty if any cell is not a glyph that `-f grid`
    /// writes.
    pub fn from_lines<'a>(lines: impl Iterator<Item = Line<'a>>) -> Self {
        let mut summary = Self::default();
        for (_, row) in filter_rows(lines) {
            for pair in split_pairs(&row.text) {
                match pair {
                    ('#', '#') | ('█', '█') => summary.has_wall = true,
                    (' ', ' ') => summary.has_blank_cell = true,
                    ('S', ' ') => summary.has_start = true,
                    ('G', ' ') => {}
                    (glyph, ' ' | '━' | '░') if is_route_mark(glyph) => {
                        summary.has_route_mark = true;
                    }
                    _ => return Self::default(),
                }
            }
        }
        summary
    }

    /// Returns true if the text is a solved grid, so that its route marks are floor.
    ///
    /// Doubled walls identify the format. A text without walls must have a `cell_width` of two and
    /// a blank floor.
    pub fn is_solved_grid(self, cell_width: Option<CellWidth>) -> bool {
        match cell_width {
            Some(CellWidth::One) => false,
            Some(CellWidth::Two) => self.has_start && self.has_wall || self.has_blank_floor(),
            None => self.has_start && self.has_wall && self.has_route_mark,
        }
    }

    /// Returns true if the floor is blank, even if the route covers all but one of its cells.
    pub fn has_blank_floor(self) -> bool {
        self.has_start && self.has_blank_cell
    }
}

/// Returns true if `character` is one of the [`ROUTE_MARKS`].
fn is_route_mark(character: char) -> bool {
    ROUTE_MARKS.contains(&&*character.encode_utf8(&mut [0; char::MAX_LEN_UTF8]))
}

/// Returns the position of the first row with a doubled symbol, if every cell in `lines` is a
/// symbol written twice or a marker beside a space.
///
/// Some row must hold two different cells. Digits never count, since `0011` is an ordinary row.
pub fn find_doubled_cells<'a>(lines: impl Iterator<Item = Line<'a>>) -> Option<Position> {
    let mut first_doubled: Option<(Position, char)> = None;
    let mut has_mixed_row = false;
    for (position, row) in filter_rows(lines).filter(|(_, row)| !row.kind.is_size()) {
        let first_pair = split_pairs(&row.text).next();
        for pair in split_pairs(&row.text) {
            match pair {
                (' ', ' ') => {}
                (symbol, ' ') | (' ', symbol)
                    if is_marker_char(symbol)
                        && first_doubled.is_none_or(|(_, doubled)| doubled != symbol) => {}
                (left, right) if left == right && !left.is_ascii_digit() => {
                    first_doubled.get_or_insert((position, left));
                }
                _ => return None,
            }
            has_mixed_row |= Some(pair) != first_pair;
        }
    }
    first_doubled.filter(|_| has_mixed_row).map(|(position, _)| position)
}
