//! The canonical form of a cell's symbol, and the default meanings of symbols.

use crate::model::Role;
use std::borrow::Cow;

/// The symbol of a cell that is empty or holds only whitespace.
pub const BLANK: &str = " ";
/// The glyphs that `-f grid` writes on floor cells to show the route and the visited cells.
pub const ROUTE_MARKS: [&str; 11] = ["o", ".", "~", "░", "●", "┃", "━", "┛", "┗", "┓", "┏"];
/// The exclusive upper bound on the magnitude of a number that is canonicalized as an integer. An
/// `f64` represents every integer below this bound exactly.
const INTEGER_MAGNITUDE_LIMIT: f64 = 1e15;

/// Returns true if `symbol` conventionally means a wall.
pub fn is_default_wall(symbol: &str) -> bool {
    matches!(symbol, "#" | "%" | "@" | "*" | "X" | "x" | "█" | "■")
}

/// Returns true if `symbol` conventionally means floor.
pub fn is_default_floor(symbol: &str) -> bool {
    matches!(symbol, BLANK | ".")
}

/// Returns true if `symbol` is `0` or `1`. Either may be the wall, and the other is then the floor.
pub fn is_binary_digit(symbol: &str) -> bool {
    matches!(symbol, "0" | "1")
}

/// Returns the endpoint that `symbol` conventionally marks, or `None` if it is not a marker.
pub fn marker_role(symbol: &str) -> Option<Role> {
    match symbol {
        "S" | "s" | "A" | "a" => Some(Role::Start),
        "E" | "e" | "G" | "g" | "F" | "f" | "T" | "t" | "B" | "b" => Some(Role::Goal),
        _ => None,
    }
}

/// Returns true if `character` conventionally marks a start or a goal.
pub fn is_marker_char(character: char) -> bool {
    marker_role(character.encode_utf8(&mut [0; char::MAX_LEN_UTF8])).is_some()
}

/// Parses `cell` as a floating-point number with a decimal point or a decimal comma.
///
/// Returns `None` for a leading zero, because `01` may be two cells without a delimiter.
pub fn parse_number(cell: &str) -> Option<f64> {
    let has_leading_zero = matches!(cell.as_bytes(), [b'0', b'0'..=b'9', ..]);
    if has_leading_zero {
        return None;
    }
    if cell.contains(',') { cell.replace(',', ".").parse().ok() } else { cell.parse().ok() }
}

/// Returns the symbol that `cell` holds: `1` for each of `1.0`, `+1` and `1,0e+00`, [`BLANK`] for
/// an empty cell, and otherwise the trimmed text.
pub fn canonical_symbol(cell: &str) -> Cow<'_, str> {
    if cell.len() == 1 {
        return cell.into();
    }
    let cell = cell.trim_ascii();
    if cell.is_empty() {
        return BLANK.into();
    }
    match parse_number(cell) {
        Some(value) if value.fract() == 0.0 && value.abs() < INTEGER_MAGNITUDE_LIMIT => {
            (value as i64).to_string().into()
        }
        _ => cell.into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn marker_letters_have_a_role_in_both_cases() {
        assert_eq!(["S", "a"].map(marker_role), [Some(Role::Start); 2]);
        assert_eq!(["E", "g", "F", "t", "B"].map(marker_role), [Some(Role::Goal); 5]);
        assert_eq!(["X", "SE", ""].map(marker_role), [None; 3]);
        assert_eq!(['s', 'G', 'x', '█'].map(is_marker_char), [true, true, false, false]);
    }

    #[test]
    fn number_may_have_a_decimal_comma_or_an_exponent() {
        assert_eq!(["0.5", "0,5", "5e-1"].map(parse_number), [Some(0.5); 3]);
    }

    #[test]
    fn leading_zero_or_second_comma_is_not_a_number() {
        assert_eq!(["01", "00.5", "1,0,1", ""].map(parse_number), [None; 4]);
    }

    #[test]
    fn integer_spellings_share_one_canonical_symbol() {
        assert_eq!(["1", "1.0", "+1", "1,0e+00", " 1 "].map(canonical_symbol), ["1"; 5]);
        assert_eq!(canonical_symbol("-0.0"), "0");
    }

    #[test]
    fn empty_cell_is_canonicalized_to_a_space() {
        assert_eq!(["", " ", " \t"].map(canonical_symbol), [BLANK; 3]);
    }

    #[test]
    fn other_cells_keep_their_spelling() {
        for cell in ["01", "0.50", "1e15", "inf", "NaN", "wall"] {
            assert_eq!(canonical_symbol(cell), cell);
        }
    }
}
