//! Parses the output of a program into routes, grids, declared lengths and a no-route claim.
//!
//! The parser knows only the size of the maze. After [`preprocess`], each line is a possible grid
//! row ([`grid_rows`]), or is split into [`cells`], [`moves`] and [`free_text`]. The steps of several
//! lines are joined into a [`sequence`], and [`quantity`] explains the numbers of the free text.
//! `docs/teaching.md` states the rules.

mod cells;
mod free_text;
mod grid_rows;
mod json;
mod moves;
mod no_route;
mod preprocess;
mod quantity;
mod sequence;
mod step_list;
mod unknown_notation;

pub use free_text::Topic;
pub use grid_rows::{RowBlock, RowFormat};
pub use moves::Move;
pub use preprocess::decode_terminal_output;
pub use quantity::DeclaredLength;
pub use sequence::StepSequence;

use super::error::{AnswerErrorKind, Result};
use crate::geometry::{Base, Diagonal};
use crate::syntax::lexer::Coordinates;
use crate::syntax::{self, Line, PositionCursor, TextError};
use crate::util::escape::format_excerpt;
use free_text::FreeText;
use no_route::NoRouteClaim;
use quantity::{QuantityScanner, StepContext};
use sequence::LineContext;
use unknown_notation::RepeatedLineDetector;

/// The limit on non-empty lines of an answer, before [`EXTRA_LINES_PER_CELL`] is added. An answer
/// beyond the limit comes from an infinite loop, and parsing it would delay the other answers.
const BASE_LINE_LIMIT: usize = 1 << 20;
/// The number of lines that each cell of the maze adds to [`BASE_LINE_LIMIT`].
const EXTRA_LINES_PER_CELL: usize = 8;

/// What the parser knows besides the text of the answer.
#[derive(Clone, Copy, Default)]
pub struct ParserOptions<'a> {
    /// The number of rows of the maze.
    pub rows: usize,
    /// The number of columns of the maze.
    pub cols: usize,
    /// Decides whether `DR` is one move or two.
    pub diagonal: Diagonal,
    /// If set, only the text after the last occurrence of this label is parsed.
    pub start_label: Option<&'a str>,
}

/// Everything that an answer asserts. Nothing in it has been validated against the maze.
#[derive(Default)]
pub struct ParsedAnswer<'a> {
    /// The possible routes that are written as coordinates.
    pub cell_sequences: Vec<StepSequence<'a, Coordinates>>,
    /// The possible routes that are written as directions.
    pub move_sequences: Vec<StepSequence<'a, Move>>,
    /// The blocks of lines that may contain a printed copy of the maze with the route marked.
    pub row_blocks: Vec<RowBlock<'a>>,
    /// The numbers that must be the length of a route.
    pub declared_lengths: Vec<DeclaredLength>,
    /// The line number of the last claim that no route exists.
    pub no_route_line: Option<usize>,
    /// The line number of the first null value, such as `None`, that would contradict a route in
    /// the same answer.
    pub null_value_line: Option<usize>,
    /// The index base of the coordinates, if a JSON member declares it.
    pub base: Option<Base>,
    /// Whether the answer has exactly one non-empty line.
    pub is_single_line: bool,
    /// Whether the answer is a single line that contains nothing but lengths.
    pub is_length_only: bool,
}

/// Parses `text`, which is the whole output of a program.
///
/// # Errors
///
/// Fails if `options.start_label` is missing, the text has too many lines, JSON is not closed, or a
/// line looks like a route in an unsupported notation.
pub fn parse_answer<'a>(text: &'a str, options: ParserOptions<'a>) -> Result<ParsedAnswer<'a>> {
    let answer_range = preprocess::find_answer_range(text, options.start_label)?;
    let mut cursor = PositionCursor::new(text.as_bytes(), 1);
    let mut line_number = cursor.line_at(answer_range.start);
    let mut remaining = &text.as_bytes()[answer_range];

    let max_line_count = BASE_LINE_LIMIT + EXTRA_LINES_PER_CELL * options.rows * options.cols;
    let non_empty_lines = syntax::split_lines(remaining, 1).filter(|line| !line.text.is_empty());
    if non_empty_lines.count() > max_line_count {
        return Err(TextError::ExcessText.into());
    }

    let mut parser = AnswerParser { options, ..AnswerParser::default() };
    while !remaining.is_empty() {
        if let Some(document) = json::parse_leading_document(remaining, line_number)? {
            parser.answer.base = document.base.or(parser.answer.base);
            for member in document.members {
                if member.may_hold_route {
                    parser.push_line(member.line)?;
                } else {
                    parser.parse_metadata(member.line);
                }
            }
            (remaining, line_number) = (&remaining[document.len..], document.last_line);
        } else {
            let line_text;
            (line_text, remaining) = syntax::split_line(remaining);
            parser.push_line(Line { text: line_text, number: line_number })?;
            line_number += 1;
        }
    }
    parser.finish()
}

/// Builds a [`ParsedAnswer`] from one line at a time.
#[derive(Default)]
struct AnswerParser<'a> {
    options: ParserOptions<'a>,
    answer: ParsedAnswer<'a>,
    /// The latest lines, which are buffered until it is known whether they form a grid.
    pending_rows: RowBlock<'a>,
    repeated_lines: RepeatedLineDetector,
    quantities: QuantityScanner,
    /// The number of lines parsed so far, without the empty lines outside any [`RowBlock`].
    line_count: usize,
    /// The last non-empty line outside any [`RowBlock`].
    previous_line: &'a [u8],
    /// The line number of a [`NoRouteClaim::Bare`], which counts only if there is no other line.
    bare_no_route_line: Option<usize>,
}

impl<'a> AnswerParser<'a> {
    /// Buffers `line` if it may be a grid row, and otherwise parses it.
    fn push_line(&mut self, line: Line<'a>) -> Result<()> {
        if self.pending_rows.try_push(line, &self.options) {
            return Ok(());
        }
        self.flush_pending_rows()?;
        self.parse_line(line)
    }

    /// Stores the buffered lines as a [`RowBlock`], or parses them as text if they are too few for
    /// a grid.
    fn flush_pending_rows(&mut self) -> Result<()> {
        let mut block = std::mem::take(&mut self.pending_rows);
        if !block.can_hold_grid(self.options.rows) {
            return block.lines.into_iter().try_for_each(|line| self.parse_line(line));
        }
        self.line_count += block.lines.len();
        for line in block.find_single_number_lines(self.options.rows) {
            self.scan_quantities(&[line.text], line.number, StepContext::default());
        }
        block.remove_row_spacing(self.options.rows);
        self.answer.row_blocks.push(block);
        Ok(())
    }

    /// Flushes the pending grid rows, records the declared lengths and whether the answer is a single
    /// line, puts reversed cell sequences in route order, and returns the answer.
    fn finish(mut self) -> Result<ParsedAnswer<'a>> {
        self.flush_pending_rows()?;
        let mut answer = self.answer;
        answer.declared_lengths = self.quantities.declared_lengths;
        answer.null_value_line = self.quantities.null_value_line;
        answer.is_single_line = self.line_count == 1;
        answer.is_length_only &=
            answer.is_single_line && quantity::may_precede_lone_length(self.options.start_label);
        if answer.is_single_line && self.bare_no_route_line.is_some() {
            answer.no_route_line = self.bare_no_route_line;
        }
        for sequence in answer.cell_sequences.iter_mut().filter(|sequence| sequence.is_reversed) {
            sequence.steps.reverse();
            sequence.direction_words.clear();
        }
        Ok(answer)
    }

    /// Adds the cells, moves, [`NoRouteClaim`] and lengths of `line`, which is not part of a grid.
    fn parse_line(&mut self, line: Line<'a>) -> Result<()> {
        let text = line.text.trim_ascii();
        if text.is_empty() {
            return Ok(());
        }
        self.line_count += 1;
        let unparsable_error = |text| {
            AnswerErrorKind::UnparsableRoute { text: format_excerpt(text) }.at_line(line.number)
        };
        let cell_lists = cells::parse_cell_lists(text).map_err(unparsable_error)?;
        let free_text = FreeText::from_fragments(cell_lists.text_fragments());
        let context = LineContext {
            line_number: line.number,
            line_ordinal: self.line_count,
            previous_line: std::mem::replace(&mut self.previous_line, text),
            free_text: &free_text,
        };

        let has_cells = !cell_lists.lists.is_empty();
        // A single move beside a cell only says how that cell is reached.
        let min_move_count = if has_cells { 2 } else { 1 };
        let mut has_moves = false;
        let mut fragments_without_moves = Vec::new();
        for fragment in cell_lists.text_fragments() {
            let move_lists = moves::parse_move_lists(fragment, self.options.diagonal);
            let route_like_text =
                move_lists.text_fragments().find(|text| unknown_notation::resembles_route(text));
            if let Some(text) = route_like_text {
                return Err(unparsable_error(text));
            }
            if move_lists.step_count() >= min_move_count {
                has_moves = true;
                fragments_without_moves.extend(move_lists.text_fragments());
                sequence::append_moves(&mut self.answer.move_sequences, move_lists.lists, &context);
            } else {
                fragments_without_moves.push(fragment);
            }
        }
        let has_steps = has_cells || has_moves;
        if !has_steps && self.repeated_lines.detect_route(&free_text, self.line_count) {
            return Err(unparsable_error(text));
        }
        self.record_no_route_claim(&free_text, line.number);
        let has_single_cell = cell_lists.step_count() == 1 && !free_text.mentions_route();
        sequence::append_cells(&mut self.answer.cell_sequences, cell_lists, &context);

        // A number beside a single cell may be the distance of that cell.
        let sequence = self.answer.cell_sequences.last().filter(|_| has_single_cell);
        if sequence.is_some_and(|sequence| sequence.topic == Topic::Search) {
            return Ok(());
        }
        let steps = StepContext {
            starts_with_number: has_steps && text.iter().take(2).any(u8::is_ascii_digit),
            cell_index: sequence
                .map(|sequence| sequence.steps.len() - 1)
                .filter(|&index| index > 0 || !free_text.mentions_endpoint()),
        };
        let length_count = self.scan_quantities(&fragments_without_moves, line.number, steps);
        if length_count > 0 {
            self.answer.is_length_only =
                self.line_count == 1 && quantity::is_length_only(&free_text, length_count);
        }
        Ok(())
    }

    /// Adds the [`NoRouteClaim`] and the numbers of `member`, a JSON member that holds no route.
    fn parse_metadata(&mut self, member: Line<'a>) {
        let fragments = match cells::parse_cell_lists(member.text) {
            Ok(cell_lists) => cell_lists.text_fragments().collect(),
            Err(_) => vec![member.text],
        };
        self.record_no_route_claim(&FreeText::new(member.text), member.number);
        self.scan_quantities(&fragments, member.number, StepContext::default());
    }

    /// Stores the numbers and null values of `fragments` that no label identifies as another
    /// quantity, and returns how many numbers were stored.
    fn scan_quantities(
        &mut self,
        fragments: &[&[u8]],
        line_number: usize,
        steps: StepContext,
    ) -> usize {
        let previous_count = self.quantities.declared_lengths.len();
        self.quantities.scan_line(fragments, line_number, steps, &self.options);
        self.quantities.declared_lengths.len() - previous_count
    }

    /// Stores `line_number` if `text` claims that there is no route.
    fn record_no_route_claim(&mut self, text: &FreeText, line_number: usize) {
        let Some(claim) = no_route::parse_claim(text) else { return };
        let follows_start_label = self.options.start_label.is_some() && self.line_count == 1;
        if claim == NoRouteClaim::Explicit || follows_start_label {
            self.answer.no_route_line = Some(line_number);
        } else {
            self.bare_no_route_line = Some(line_number);
            if !quantity::names_non_length_quantity(text.as_str().as_bytes()) {
                self.quantities.null_value_line.get_or_insert(line_number);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Parses `text` as an answer to a maze of 5 rows and 6 columns.
    fn parse_text(text: &str) -> Result<ParsedAnswer<'_>> {
        parse_answer(text, ParserOptions { rows: 5, cols: 6, ..ParserOptions::default() })
    }

    #[test]
    fn cells_on_numbered_lines_form_one_sequence() {
        let answer = parse_text("Step 1: (0,0)\n\nStep 2: (0,1)\nStep 3: (1,1)").unwrap();
        let [sequence] = &answer.cell_sequences[..] else { panic!("expected one sequence") };
        assert_eq!(sequence.steps.len(), 3);
        assert_eq!(sequence.line_of_step(1), 3);
    }

    #[test]
    fn bare_no_route_claim_counts_only_as_the_single_line() {
        assert_eq!(parse_text("\nnone").unwrap().no_route_line, Some(2));
        assert_eq!(parse_text("Solving\nnone").unwrap().no_route_line, None);
    }

    #[test]
    fn route_in_unknown_notation_is_rejected_with_its_line() {
        let error = parse_text("Solving\nA1 A2 B2 B3 C3").err().unwrap();
        assert_eq!(error.to_string(), "2: cannot parse 'A1 A2 B2 B3 C3' as a route");
    }
}
