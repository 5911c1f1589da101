//! Decides whether a *gap*, the non-row lines below a row, ends the maze, and at which line.

use super::cursor::{Cursor, LineStart};
use super::heading::{Heading, parse_keyword};
use super::outline::{Markers, MazeScanSummary};
use super::row_pattern::{LineRole, RowPattern};
use crate::read::options::ReadOptions;
use crate::read::parser::line_kind::ClassifiedLine;

/// The maximum number of lines that are scanned between the last row of one maze and the next row.
const MAX_GAP_LINES: usize = 10_000;
/// The number of rows that each of the first two mazes needs if only their titles separate them. A
/// comment above every row is a row label.
const MIN_TITLED_ROWS: usize = 2;

/// The end of a maze.
#[derive(Clone, Copy)]
pub struct Boundary {
    /// The first line that does not belong to the maze.
    pub position: LineStart,
    /// The offset of a horizontal rule between the maze and `position`. That rule belongs to no
    /// maze.
    pub rule_offset: Option<usize>,
    /// Whether another maze begins at `position`, as opposed to a final line of zeros such as `0 0`
    /// or the end of the input.
    pub has_next_maze: bool,
    /// The number of lines of integers below the grid, such as endpoints.
    pub trailer_line_count: usize,
}

/// The result of scanning a gap: the lines below a row that are not rows.
pub enum GapEnd {
    /// The same maze continues with a row at this line.
    Row(LineStart),
    Boundary(Boundary),
    /// The run of non-row lines is longer than [`MAX_GAP_LINES`].
    TooLong,
}

/// The context in which the gaps of one maze are scanned. A *gap* is a run of non-row lines below a
/// row.
pub struct GapScanner<'a> {
    pub outline: &'a MazeScanSummary,
    pub options: &'a ReadOptions,
    /// The `trailer_line_count` of the previous maze, or `None` for the first maze.
    pub previous_trailer_line_count: Option<usize>,
    /// Whether the file starts with the number of its mazes.
    pub has_case_count: bool,
}

/// The lines that have been scanned of a gap: a run of non-row lines below a row.
#[derive(Default)]
struct Gap {
    number_line_count: usize,
    /// The line that is most likely the title of the next maze.
    title: Option<Boundary>,
    /// Whether `title` has the same first word as a line above the current maze, as `Maze 2` and
    /// `Maze 1` have.
    is_title_repeated: bool,
    /// The line after the last [`LineRole::Filler`], such as an empty line.
    last_paragraph: Option<Boundary>,
    /// The offset of the first horizontal rule, such as `=====`, if no line with content follows
    /// that rule.
    rule_offset: Option<usize>,
}

impl GapScanner<'_> {
    /// Scans the non-row lines at `cursor`, of which there may be none, and returns whether they
    /// end the maze.
    pub fn scan(&self, mut cursor: Cursor) -> GapEnd {
        let gap_start = cursor.position;
        let mut gap = Gap::default();
        // The header of a malformed or truncated maze, if no better boundary follows.
        let mut expected_header = None;
        for _ in 0..MAX_GAP_LINES {
            let line_cursor = cursor.clone();
            let boundary = Boundary {
                position: cursor.position,
                rule_offset: gap.rule_offset.take(),
                has_next_maze: true,
                trailer_line_count: gap.number_line_count,
            };
            let last_boundary = Boundary { has_next_maze: false, rule_offset: None, ..boundary };
            let (Some(line), Some(pattern)) = (cursor.next(), &self.outline.heading.pattern) else {
                return GapEnd::Boundary(expected_header.unwrap_or(last_boundary));
            };
            match pattern.classify(line) {
                LineRole::Filler => {
                    let is_rule = ClassifiedLine::from_bytes(line).kind.is_rule();
                    let rule_offset =
                        boundary.rule_offset.or(is_rule.then_some(boundary.position.offset));
                    gap.rule_offset = rule_offset;
                    gap.last_paragraph =
                        Some(Boundary { position: cursor.position, rule_offset, ..boundary });
                    continue;
                }
                LineRole::Text => {
                    self.add_text_line(&mut gap, line, boundary);
                    continue;
                }
                LineRole::Numbers(numbers) => {
                    let is_row_shaped = pattern.has_same_shape(line);
                    if !(is_row_shaped && self.outline.lacks_rows()) {
                        if self.is_terminator(&numbers, is_row_shaped, &gap, cursor.clone()) {
                            return GapEnd::Boundary(last_boundary);
                        }
                        if self.is_size_header(&gap, line_cursor.clone()) {
                            return GapEnd::Boundary(gap.title.unwrap_or(boundary));
                        }
                        if !is_row_shaped && self.is_expected_header(&numbers, &gap) {
                            expected_header = Some(gap.title.unwrap_or(boundary));
                        }
                        if !self.is_number_row(line, &numbers, is_row_shaped, cursor.clone()) {
                            gap.number_line_count += 1;
                            // Text above the endpoints of this maze is their caption.
                            gap.title = gap.title.filter(|_| gap.is_title_repeated);
                            continue;
                        }
                    }
                }
                LineRole::Row => {}
            }
            let next_maze = gap.title.or(gap.last_paragraph).unwrap_or(boundary);
            let is_empty = boundary.position.offset == gap_start.offset;
            return match expected_header {
                Some(header) => GapEnd::Boundary(header),
                None if !is_empty && self.is_separate_maze(&gap, line_cursor) => {
                    GapEnd::Boundary(next_maze)
                }
                None => GapEnd::Row(boundary.position),
            };
        }
        GapEnd::TooLong
    }

    /// Returns true if this is the first maze, so that the file is not known to have several.
    fn is_first_maze(&self) -> bool {
        self.previous_trailer_line_count.is_none()
    }

    /// Makes `line`, which starts at `boundary`, the title in `gap` if it is the best candidate.
    ///
    /// A line with the same first word as a title of the current maze is best. Otherwise the title
    /// starts the last paragraph of text, and is not a directive such as `goal: 2,2`, which belongs
    /// to the maze above.
    fn add_text_line(&self, gap: &mut Gap, line: &[u8], boundary: Boundary) {
        if gap.is_title_repeated {
            return;
        }
        gap.is_title_repeated = self.outline.heading.keywords.contains(&parse_keyword(line));
        let is_new_paragraph = gap.title.is_none_or(|title| {
            gap.last_paragraph.is_some_and(|start| start.position.offset > title.position.offset)
        });
        if gap.is_title_repeated || is_new_paragraph && !may_be_directive(line) {
            gap.title = Some(boundary);
        }
    }

    /// Returns true if `numbers` are zeros in place of a size header, and no numbers or rows
    /// follow.
    fn is_terminator(
        &self,
        numbers: &[usize],
        is_row_shaped: bool,
        gap: &Gap,
        following: Cursor,
    ) -> bool {
        let may_be_surplus_row = is_row_shaped && self.is_first_maze();
        self.outline
            .heading
            .number_lines
            .first()
            .is_some_and(|header| header.len() == numbers.len())
            && numbers.iter().all(|&number| number == 0)
            && gap.number_line_count == self.previous_trailer_line_count.unwrap_or(0)
            && !may_be_surplus_row
            && following
                .take(MAX_GAP_LINES)
                .all(|line| matches!(LineRole::classify(line), LineRole::Filler | LineRole::Text))
    }

    /// Returns true if the line at `cursor` is a size header like that of this maze, above a row.
    fn is_size_header(&self, gap: &Gap, mut cursor: Cursor) -> bool {
        let heading = &self.outline.heading;
        if heading.number_lines.is_empty() {
            return false;
        }
        let next_heading = Heading::parse(&mut cursor);
        let Some(first_row) = cursor.next() else { return false };
        if !heading.has_same_number_layout(&next_heading) {
            return false;
        }
        let LineRole::Numbers(cells) = LineRole::classify(first_row) else {
            // Among rows of digits, a few integers may be a mistyped row.
            let may_be_row = self.outline.lacks_rows()
                && heading.pattern.as_ref().is_some_and(RowPattern::is_numeric);
            return next_heading.has_matching_size() || heading.has_matching_size() && !may_be_row;
        };
        // `1 2` above `0 1` is a start and a goal, unless the file shows that a maze is due.
        let may_be_endpoints =
            matches!(next_heading.number_lines.concat().len() + cells.len(), 2 | 4)
                && first_row.trim_ascii().len() >= cells.len()
                && !cursor
                    .next()
                    .is_some_and(|line| RowPattern::new(first_row).has_same_shape(line));
        next_heading.has_matching_size() && (!may_be_endpoints || self.expects_size_header(gap))
    }

    /// Returns true if the previous maze or the declared number of mazes shows that `gap` has no
    /// more endpoints, so that the next integers must be a size header.
    fn expects_size_header(&self, gap: &Gap) -> bool {
        let trailer_line_count = self.previous_trailer_line_count;
        trailer_line_count.or(self.has_case_count.then_some(0)) == Some(gap.number_line_count)
    }

    /// Returns true if `numbers` follow as many lines of integers in `gap` as the previous maze had
    /// below its grid, and have as many integers as this maze's size header.
    fn is_expected_header(&self, numbers: &[usize], gap: &Gap) -> bool {
        let header = self.outline.heading.number_lines.first();
        // A single number above the first maze is not yet known to be a case count.
        let is_certain = numbers.len() > 1 || !self.is_first_maze();
        self.expects_size_header(gap)
            && is_certain
            && !numbers.contains(&0)
            && self.outline.is_complete()
            && header.is_some_and(|header| header.len() == numbers.len())
    }

    /// Returns true if `line`, which holds `numbers` and is no size header, is more likely a row
    /// than endpoints.
    fn is_number_row(
        &self,
        line: &[u8],
        numbers: &[usize],
        is_row_shaped: bool,
        mut following: Cursor,
    ) -> bool {
        let is_repeated =
            following.next().is_some_and(|next| RowPattern::new(line).has_same_shape(next));
        let is_binary = !line.iter().any(|byte| matches!(byte, b'2'..=b'9' | b'('));
        let has_odd_length = numbers.len() == 3 || numbers.len() == 1 && line.len() > 2;
        if self.outline.is_complete() {
            return is_binary && has_odd_length;
        }
        is_row_shaped || is_binary && (has_odd_length || is_repeated)
    }

    /// Returns true if the rows at `cursor`, which follow `gap`, are another maze although they
    /// have no size header.
    fn is_separate_maze(&self, gap: &Gap, mut cursor: Cursor) -> bool {
        let outline = self.outline;
        if outline.lacks_rows() {
            return false;
        }
        if self.options.split == Some(true) {
            return true;
        }
        let has_titles = gap.title.is_some() && !outline.heading.keywords.is_empty();
        let Markers { has_start, has_goal } = outline.markers;
        if !self.is_first_maze() && (has_titles || has_start && has_goal) {
            return true;
        }
        if !has_titles && !has_start && self.is_first_maze() {
            return false;
        }
        let next_outline = MazeScanSummary::parse(&mut cursor);
        let rows_start = cursor.position;
        let next_row_count = next_outline.scan_rows(&mut cursor).row_count;
        let next_markers = Markers::from_rows(cursor.get_text_since(rows_start), self.options);
        if self.is_first_maze() {
            has_titles && outline.row_count.min(next_row_count) >= MIN_TITLED_ROWS
                || has_start && next_markers.has_start && (has_goal || next_markers.has_goal)
        } else {
            next_markers.has_start && (has_start || next_markers.has_goal)
        }
    }
}

/// Returns true if `line` assigns a value with `:` or `=`, or has two numbers.
fn may_be_directive(line: &[u8]) -> bool {
    let mut parts = line.split(|byte| b":=".contains(byte));
    let has_name = parts.next().is_some_and(|name| name.iter().any(u8::is_ascii_alphanumeric));
    let has_value = parts.any(|value| !value.trim_ascii().is_empty());
    let mut numbers = line.split(|byte| !byte.is_ascii_digit()).filter(|run| !run.is_empty());
    has_name && has_value || numbers.nth(1).is_some()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn directive_has_a_value_or_two_numbers() {
        for line in ["goal: 2,2", "1 = wall", "start 0 0"] {
            assert!(may_be_directive(line.as_bytes()), "{line:?}");
        }
        for line in ["Maze 2", "Case #2:", "== Hard =="] {
            assert!(!may_be_directive(line.as_bytes()), "{line:?}");
        }
    }
}
