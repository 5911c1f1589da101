//! The lines above the first row: titles, comments, a size header and a column header.

use super::labels;
use super::layout::RowLayout;
use crate::read::parser::line_kind::{ClassifiedLine, MAX_SNIFFED_CELLS};
use crate::read::parser::non_grid_lines::{NonGridLines, Side};
use crate::syntax::comments::CommentLexer;
use crate::syntax::{self, Line};

/// The content of the lines above the first row, and the parser state after them.
#[derive(Default)]
pub struct Preamble {
    pub non_grid_lines: NonGridLines,
    /// The line number of the first row.
    pub first_row_line: usize,
    /// The number of consecutive empty lines directly above the first row.
    pub empty_line_count: usize,
    /// The number in front of the first row, if the rows are numbered as in a spreadsheet.
    pub first_row_label: Option<usize>,
    /// The state of the comment lexer at the start of the first row.
    pub comment_lexer: CommentLexer,
}

impl Preamble {
    /// Parses `lookahead` up to the first row in `layout`. Returns `None` if no line is a row.
    pub fn parse<'a>(
        mut lookahead: impl Iterator<Item = Line<'a>> + Clone,
        layout: &RowLayout,
    ) -> Option<Self> {
        let mut preamble = Self::default();
        let mut column_header = None;
        loop {
            let lines_from_current = lookahead.clone();
            let line = lookahead.next()?;
            let text = syntax::normalize(line.text);
            // A copy advances, because the body parses the first row again.
            let mut comment_lexer = preamble.comment_lexer;
            let (content, comment) = layout.split_comments(&mut comment_lexer, &text);
            let content = ClassifiedLine::new(content);
            if let Some(header) =
                labels::detect_column_header(&content.text, lookahead.clone(), layout)
            {
                column_header = Some(header);
                // Its numbers are not coordinates, but its words may still be a legend.
                let words = content.text.replace(|character: char| character.is_ascii_digit(), "");
                preamble.non_grid_lines.add_free_text(&words, line.number);
            } else if preamble.is_numeric_header(&content, layout) || !layout.is_row(&content) {
                preamble.non_grid_lines.add_line(&content.text, line.number, Side::Above);
            } else {
                let first_row_label =
                    labels::detect_first_row_label(lines_from_current, layout, column_header);
                return Some(Self { first_row_line: line.number, first_row_label, ..preamble });
            }
            preamble.non_grid_lines.add_free_text(&comment, line.number);
            preamble.comment_lexer = comment_lexer;
            preamble.empty_line_count =
                if text.trim().is_empty() { preamble.empty_line_count + 1 } else { 0 };
        }
    }

    /// Returns true if `line` is a size header or more numbers after a size header, and not a row
    /// of numbers.
    fn is_numeric_header(&self, line: &ClassifiedLine, layout: &RowLayout) -> bool {
        let Some(numbers) = line.kind.numbers() else { return false };
        let sides = &numbers[..numbers.len().min(2)];
        let declares_row_width = numbers.len() <= 2
            && sides.iter().any(|&side| side.min(MAX_SNIFFED_CELLS) == layout.cells_per_row);
        let has_only_grid_symbols = layout
            .split_cells(&line.text)
            .all(|cell| cell.trim().is_empty() || layout.is_common_symbol(cell));
        if layout.has_row_width(&line.text) {
            return !has_only_grid_symbols && (declares_row_width || !layout.is_numeric);
        }
        if layout.has_blank_floor && has_only_grid_symbols {
            return declares_row_width;
        }
        let is_plausible_size = !line.text.trim().starts_with('0')
            && !sides.contains(&0)
            && (sides.iter().any(|&side| side > 1) || sides.len() == 2 && declares_row_width);
        is_plausible_size || self.non_grid_lines.declared_size().is_some()
    }
}
