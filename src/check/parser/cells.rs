//! Parses the cells in a line: `(0, 0) -> (0, 1)`, `[0][1]`, `Point(x=0, y=1)`, or `0 1` after an
//! optional label.

use super::step_list::{StepList, StepLists};
use crate::syntax;
use crate::syntax::lexer::{Coordinates, Scanner, contains_letter, parse_integer};
use memchr::memmem;

/// The ASCII bytes that may separate cells without brackets, as in `0,0 -> 0,1`. Any non-ASCII
/// character may separate them too.
const CELL_SEPARATORS: &[u8] = b" \t\r\n,;|-=<>[]\"'";

type CellLists<'a> = StepLists<'a, Coordinates>;

/// Returns the cells in brackets of `line`, such as `(0, 1)`, or else its cells without brackets,
/// such as `0,1`.
///
/// # Errors
///
/// If a list has missing or malformed cells, returns the text after its last well-formed cell.
pub fn parse_cell_lists(line: &[u8]) -> Result<CellLists<'_>, &[u8]> {
    let bracketed = parse_bracketed_lists(line)?;
    if !bracketed.lists.is_empty() {
        return Ok(bracketed);
    }
    let unbracketed = parse_unbracketed_list(line, 0)
        .or_else(|| parse_unbracketed_list(line, find_label_len(line)?));
    Ok(unbracketed.unwrap_or(bracketed))
}

/// Returns each run of bracketed cells in `line`, such as `(0, 0) -> (0, 1)`, as a [`StepList`]. A
/// letter or a colon between two cells starts a new list. Fails as [`parse_cell_lists`] does.
fn parse_bracketed_lists(line: &[u8]) -> Result<CellLists<'_>, &[u8]> {
    let mut lists: Vec<StepList<Coordinates>> = Vec::new();
    // The text after the last cell, of which the first `gap_len` bytes start no cell.
    let mut remaining = line;
    let mut gap_len = 0;
    // The last gap that was classified as a separator. A long route repeats it, and so skips the
    // classification.
    let mut cached_separator: &[u8] = &[];
    while gap_len < remaining.len() {
        let mut scanner = Scanner::new(&remaining[gap_len..]);
        let Some(cell) = scanner.scan_bracketed_coordinates() else {
            gap_len += 1;
            continue;
        };
        let gap = &remaining[..gap_len];
        match lists.last_mut() {
            Some(list) if gap.iter().eq(cached_separator) => list.steps.push(cell),
            Some(_) if has_unparsable_cells(gap) => return Err(remaining),
            Some(list) if !contains_letter(gap) && !gap.contains(&b':') => {
                if has_non_ordinal_number(gap, list.steps.len()) {
                    return Err(remaining);
                }
                list.steps.push(cell);
                list.is_reversed |= has_left_arrow(gap);
                cached_separator = gap;
            }
            _ => lists.push(StepList {
                label: gap,
                steps: vec![cell],
                is_unambiguous: true,
                is_reversed: has_left_arrow(gap),
            }),
        }
        (remaining, gap_len) = (scanner.remaining(), 0);
    }
    if let Some(list) = lists.last_mut() {
        if has_unparsable_cells(remaining) {
            return Err(remaining);
        }
        list.is_reversed |= !contains_letter(remaining) && has_left_arrow(remaining);
    }
    Ok(StepLists { lists, trailing_text: remaining })
}

/// Returns true if `gap`, the text after a cell, stands for malformed or omitted cells, as `(1)`
/// and `...` do.
fn has_unparsable_cells(gap: &[u8]) -> bool {
    if contains_letter(gap) {
        return false;
    }
    let integer_count =
        gap.split(|byte| !byte.is_ascii_digit()).filter(|digits| !digits.is_empty()).count();
    let has_ellipsis = memmem::find(gap, b"...").or(memmem::find(gap, "…".as_bytes())).is_some();
    let is_incomplete_cell = integer_count == 1 && gap.iter().any(|byte| b"([{".contains(byte));
    has_ellipsis || integer_count > 1 || is_incomplete_cell
}

/// Returns true if `gap`, which follows `cell_count` cells, has a number other than the ordinal of
/// the next cell.
fn has_non_ordinal_number(gap: &[u8], cell_count: usize) -> bool {
    gap.split(|byte| !byte.is_ascii_digit())
        .filter_map(parse_integer)
        .any(|number| number != cell_count && number != cell_count + 1)
}

/// Returns true if `gap` contains `<-` or `←`.
fn has_left_arrow(gap: &[u8]) -> bool {
    gap.windows(2).any(|window| window == b"<-")
        || gap.windows(3).any(|window| window == "←".as_bytes())
}

/// Returns the length of the label of `line`: a step number such as `3.` or `3)`, or else the text
/// through the first `:` or `=`.
fn find_label_len(line: &[u8]) -> Option<usize> {
    let digit_count = syntax::count_leading(line, |byte| byte.is_ascii_digit());
    if digit_count > 0 && matches!(line[digit_count..], [b'.' | b')', b' ', ..]) {
        return Some(digit_count + 1);
    }
    memchr::memchr2(b':', b'=', line).map(|offset| offset + 1)
}

/// Returns one [`StepList`] if cells without brackets, such as `0,0 0,1`, fill `line` after its
/// first `label_len` bytes. A full stop or a comment in parentheses may follow the cells.
fn parse_unbracketed_list(line: &[u8], label_len: usize) -> Option<CellLists<'_>> {
    let mut scanner = Scanner::new(line);
    let label = scanner.consume_bytes(label_len);
    let mut list = StepList { label, steps: Vec::new(), is_unambiguous: true, is_reversed: false };
    // The separator between the row and the column of the last cell.
    let mut inner_separator: &[u8] = &[];
    loop {
        let gap_len = measure_separator_len(scanner.remaining(), list.steps.len());
        let gap = scanner.consume_bytes(gap_len);
        list.is_reversed |= has_left_arrow(gap);
        if let trailing_text @ ([] | [b'.'] | [b'(', ..]) = scanner.remaining() {
            return (!list.steps.is_empty())
                .then(|| StepLists { lists: vec![list], trailing_text });
        }
        // With uniform separators, `0 0 0 1` may be a row of the maze or four cell indices.
        if list.steps.len() == 1 {
            let are_both_whitespace = gap.trim_ascii().is_empty() && inner_separator == b" ";
            list.is_unambiguous = gap != inner_separator && !are_both_whitespace;
        }
        let cell;
        (cell, inner_separator) = scanner.scan_coordinates()?;
        list.steps.push(cell);
    }
}

/// Returns the length of the separators at the start of `text`, which follows `cell_count` cells.
///
/// A final `-` is excluded as the sign of the next number, unless it directly follows a cell, as in
/// `0,0-0,1`.
#[inline(always)]
fn measure_separator_len(text: &[u8], cell_count: usize) -> usize {
    let len =
        syntax::count_leading(text, |byte| !byte.is_ascii() || CELL_SEPARATORS.contains(&byte));
    let directly_follows_cell = len == 1 && cell_count > 0;
    let ends_with_sign = text[..len].ends_with(b"-") && len < text.len() && !directly_follows_cell;
    if ends_with_sign { len - 1 } else { len }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Returns the only [`StepList`] of `line`.
    fn parse_single_list(line: &str) -> StepList<'_, Coordinates> {
        let mut lists = parse_cell_lists(line.as_bytes()).unwrap().lists;
        assert_eq!(lists.len(), 1, "{line}");
        lists.remove(0)
    }

    #[test]
    fn bracketed_and_unbracketed_cells_are_equal() {
        let expected = [Coordinates { row: 0, col: 0 }, Coordinates { row: 0, col: 1 }];
        for line in ["Path: (0, 0) -> (0, 1)", "[0][0] [0][1]", "0,0-0,1", "1) 0 0; 0 1."] {
            assert_eq!(parse_single_list(line).steps, expected, "{line}");
        }
    }

    #[test]
    fn left_arrows_mark_a_list_as_reversed() {
        assert!(parse_single_list("(0,1) <- (0,0)").is_reversed);
    }

    #[test]
    fn uniformly_separated_numbers_are_ambiguous() {
        assert!(!parse_single_list("0 0 0 1").is_unambiguous);
        assert!(parse_single_list("0,0 0,1").is_unambiguous);
    }

    #[test]
    fn list_with_an_ellipsis_is_rejected() {
        assert_eq!(parse_cell_lists(b"(0,0) ... (4,4)").err(), Some(&b" ... (4,4)"[..]));
    }
}
