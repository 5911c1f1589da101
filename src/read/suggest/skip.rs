//! Determines which lines a hint may leave unread: headers, but no rows.

use crate::read::parser::line_kind::{self, LineKind};
use crate::read::resolve::ParsedText;
use crate::syntax::{self, CellDelimiter};

/// The number of leading lines that are examined to propose a value for `--skip`.
const MAX_EXAMINED_LINES: usize = 22;
/// The maximum number of lines with content that a `--skip` hint may skip: a title, a number of
/// test cases and a size.
const MAX_HEADER_LINES: usize = 3;
/// The number of coordinates in a start and a goal.
const ENDPOINT_NUMBER_COUNT: usize = 4;

/// Returns, in increasing order, the values of `--skip` that skip only headers in `source`.
pub fn propose_skip_counts(source: &[u8]) -> impl Iterator<Item = usize> {
    let lines: Vec<_> = syntax::split_lines(source, 1)
        .take(MAX_EXAMINED_LINES)
        .map(|line| syntax::normalize(line.text).into_owned())
        .collect();
    (1..lines.len().saturating_sub(1)).filter(move |&line_count| {
        let (skipped, remaining) = lines.split_at(line_count);
        let headers: Vec<_> = skipped.iter().filter(|line| !line_kind::is_filler(line)).collect();
        // Two similar lines may be the rows of another maze, or a size and coordinates.
        let has_similar_lines = headers.array_windows().any(|[first, second]| {
            let has_same_cell_count = count_delimited_cells(first) > 1
                && count_delimited_cells(first) == count_delimited_cells(second);
            first.len() == second.len() || has_same_cell_count
        });
        headers.len() <= MAX_HEADER_LINES
            && !has_similar_lines
            && headers.iter().all(|line| is_header(line, remaining))
    })
}

/// Returns true if `source` has more unexplained numbers below the grid of `text` than a start and
/// a goal have. Those numbers may be a second maze, which endpoint flags would leave unread.
pub fn has_unread_rows(text: &ParsedText, source: &[u8]) -> bool {
    let Some(ambiguous) = &text.metadata.ambiguous_coordinates else { return false };
    let first_line = ambiguous.position.line;
    let mut cell_positions = text.grid.symbols.iter().flat_map(|symbol| &symbol.positions);
    let lines = syntax::split_lines(source, 1).filter(|line| line.number >= first_line);
    let numbers = lines.filter_map(|line| syntax::parse_integer_list(line.text)).flatten();
    cell_positions.any(|position| position.line < first_line)
        && numbers.count() > ENDPOINT_NUMBER_COUNT
}

/// Returns true if `line` resembles none of `rows`, and cannot describe walls or endpoints.
fn is_header(line: &str, rows: &[String]) -> bool {
    let width = extract_cell_characters(line).count();
    let shared_count = extract_cell_characters(line)
        .filter(|&character| rows.iter().any(|row| row.contains(character)))
        .count();
    let has_row_width = rows.iter().any(|row| extract_cell_characters(row).count() == width);
    match LineKind::classify(line) {
        _ if is_column_ruler(line) => true,
        LineKind::Size(numbers) | LineKind::Numbers(numbers) => {
            let is_cell = |number: &usize| {
                *number < 10 && rows.iter().any(|row| row.contains(&number.to_string()))
            };
            let is_case_count = numbers == [1] && line_kind::is_size(&rows[0]);
            let is_size =
                numbers.len() == 2 && shared_count < width && !numbers.iter().any(is_cell);
            numbers.len() < ENDPOINT_NUMBER_COUNT
                && !numbers.contains(&0)
                && (is_case_count || is_size || (shared_count == 0 && !has_row_width))
        }
        // This may be the top wall of line art.
        LineKind::TableRule => false,
        // Anything longer than one word may be a legend or a description of the endpoints.
        LineKind::Text => line.trim().chars().all(char::is_alphabetic) && shared_count == 0,
        _ => shared_count == 0 && !has_row_width,
    }
}

/// Returns true if `line` numbers three or more columns from 0, as pandas does.
fn is_column_ruler(line: &str) -> bool {
    syntax::parse_integer_list(line.as_bytes())
        .is_some_and(|numbers| numbers.len() > 2 && numbers.iter().copied().eq(0..numbers.len()))
}

/// Returns the number of cells in `line` if whitespace or punctuation delimits them.
fn count_delimited_cells(line: &str) -> usize {
    CellDelimiter::List.split_cells(line).count()
}

/// Returns the characters of `line` other than whitespace and commas.
fn extract_cell_characters(line: &str) -> impl Iterator<Item = char> {
    line.chars().filter(|&character| !character.is_whitespace() && character != ',')
}

#[cfg(test)]
mod tests {
    use super::propose_skip_counts;

    #[test]
    fn skip_counts_exclude_grid_rows() {
        let source = b"9 9\n#......\n...#...\n......#\n.#.....\n";
        assert_eq!(propose_skip_counts(source).collect::<Vec<_>>(), [1]);
    }

    #[test]
    fn skip_counts_exclude_short_rows_and_coordinates() {
        for first_line in ["  ##", "0 1", "salida: 2,3", "2 3 4 5"] {
            let source = format!("{first_line}\n#......\n...#...\n......#\n");
            assert_eq!(propose_skip_counts(source.as_bytes()).count(), 0, "{first_line}");
        }
    }
}
