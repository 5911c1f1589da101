//! Coordinate pairs: `0 1`, `(0, 1)`, `[0][1]` or `{"row": 0, "col": 1}`.
//!
//! The scanning methods run once per cell of a route, so they are always inlined.

use super::{Scanner, is_keyword, parse_integer_list};
use crate::geometry::Loc;

/// Axis names that leave a coordinate pair in its written order, row first. Programs disagree on
/// whether `x` or `y` is the row, so neither reorders a pair.
const ROW_AXIS_NAMES: [&str; 5] = ["row", "r", "i", "x", "y"];
/// Axis names that show a coordinate pair to be column first, if they label its first number.
const COLUMN_AXIS_NAMES: [&str; 4] = ["col", "column", "c", "j"];

/// A cell as an input numbers it: in the input's index base, and possibly negative.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Coordinates {
    /// The row: the first number of the pair, unless an axis name such as `col=` labels that
    /// number.
    pub row: i32,
    /// The column: the second number of the pair, unless an axis name such as `col=` labels the
    /// first.
    pub col: i32,
}

impl Coordinates {
    /// Returns these coordinates with the row and the column swapped.
    #[inline]
    pub fn transpose(self) -> Self {
        Self { row: self.col, col: self.row }
    }
}

/// One number of a coordinate pair.
struct Component<'a> {
    /// The name before the number, as in `row=3`. Empty if there is none.
    axis_name: &'a [u8],
    value: i32,
}

impl<'a> Scanner<'a> {
    /// Scans a coordinate pair in brackets. The two brackets need not be of the same kind.
    #[inline(always)]
    pub fn scan_bracketed_coordinates(&mut self) -> Option<Coordinates> {
        let mut lookahead = *self;
        if !lookahead.consume_byte_if(|byte| matches!(byte, b'(' | b'[' | b'{')) {
            return None;
        }
        lookahead.skip_whitespace();
        let (coordinates, _separator) = lookahead.scan_coordinates()?;
        lookahead.skip_whitespace();
        if !lookahead.consume_byte_if(|byte| matches!(byte, b')' | b']' | b'}')) {
            return None;
        }
        *self = lookahead;
        Some(coordinates)
    }

    /// Scans two integers, and returns them with the separator between them. Either both integers
    /// have an axis name, as in `row=1, col=2`, or neither has.
    #[inline(always)]
    pub fn scan_coordinates(&mut self) -> Option<(Coordinates, &'a [u8])> {
        let mut lookahead = *self;
        let first = lookahead.parse_component()?;
        let separator = match lookahead.remaining {
            [b']', b'[', ..] => lookahead.consume_bytes(2),
            _ => lookahead
                .consume_while(|byte| matches!(byte, b',' | b';') || byte.is_ascii_whitespace()),
        };
        let second = lookahead.parse_component()?;
        if separator.is_empty() || first.axis_name.is_empty() != second.axis_name.is_empty() {
            return None;
        }
        *self = lookahead;
        let coordinates = Coordinates { row: first.value, col: second.value };
        let is_column_first =
            !first.axis_name.is_empty() && is_keyword(first.axis_name, &COLUMN_AXIS_NAMES);
        Some((if is_column_first { coordinates.transpose() } else { coordinates }, separator))
    }

    /// Parses an integer with an optional axis name, as in `row=3`. The cursor is unspecified after
    /// a failure.
    #[inline(always)]
    fn parse_component(&mut self) -> Option<Component<'a>> {
        let mut axis_name: &[u8] = &[];
        if !matches!(self.remaining.first()?, b'0'..=b'9' | b'-') {
            (axis_name, self.remaining) = split_axis_name(self.remaining)?;
        }
        Some(Component { axis_name, value: self.scan_signed_integer()? })
    }
}

/// Returns the axis name in a prefix of `text` such as `row `, `x=` or `"col": `, and the text
/// after that prefix.
///
/// This takes no `&mut Scanner`, so that the caller's cursor can stay in registers.
fn split_axis_name(text: &[u8]) -> Option<(&[u8], &[u8])> {
    let mut scanner = Scanner::new(text);
    scanner.consume_byte_if(|byte| matches!(byte, b'"' | b'\''));
    let name = scanner.consume_letters();
    if !is_axis_name(name) {
        return None;
    }
    scanner.consume_while(|byte| b" \"':=".contains(&byte));
    Some((name, scanner.remaining))
}

/// Returns true if `word` names a component of a coordinate pair, as `row` and `x` do.
pub fn is_axis_name(word: &[u8]) -> bool {
    is_keyword(word, &ROW_AXIS_NAMES) || is_keyword(word, &COLUMN_AXIS_NAMES)
}

/// Returns the row and column in `text` if it is a list of exactly two unsigned integers, such as
/// `1,2` or `(1 2)`. See [`parse_integer_list`].
pub fn parse_loc(text: &[u8]) -> Option<Loc> {
    match parse_integer_list(text)?[..] {
        [row, col] => Some(Loc::new(row, col)),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bracket_and_axis_styles_give_the_same_coordinates() {
        for text in ["(1,-2)", "[1][-2]", "{ 1; -2 }", "(y=1, x=-2)", r#"{"col": -2, "row": 1}"#] {
            let mut scanner = Scanner::new(text.as_bytes());
            let expected = Coordinates { row: 1, col: -2 };
            assert_eq!(scanner.scan_bracketed_coordinates(), Some(expected), "{text}");
            assert!(scanner.is_at_end(), "{text}");
        }
    }

    #[test]
    fn malformed_coordinates_leave_the_cursor_unchanged() {
        for text in ["1,2", "(1)", "(1,2", "(1,2,3)", "(1-2)", "(row=1, 2)", "(a=1, b=2)"] {
            let mut scanner = Scanner::new(text.as_bytes());
            assert_eq!(scanner.scan_bracketed_coordinates(), None, "{text}");
            assert_eq!(scanner.remaining(), text.as_bytes());
        }
    }

    #[test]
    fn unbracketed_coordinates_report_their_separator() {
        let mut scanner = Scanner::new(b"3, 4 -> 5");
        assert_eq!(scanner.scan_coordinates(), Some((Coordinates { row: 3, col: 4 }, &b", "[..])));
        assert_eq!(scanner.remaining(), b" -> 5");
    }

    #[test]
    fn loc_requires_exactly_two_integers() {
        assert_eq!(parse_loc(b"(1, 2)"), Some(Loc::new(1, 2)));
        assert_eq!(parse_loc(b"1"), None);
        assert_eq!(parse_loc(b"1 2 3"), None);
    }
}
