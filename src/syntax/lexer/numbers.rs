//! Decimal numbers. An integer that is too large for any maze saturates instead of failing.

use super::Scanner;

/// An integer with more digits than this is parsed as `usize::MAX`. Up to this count, a `u64`
/// cannot overflow.
const MAX_INTEGER_DIGITS: usize = 18;
/// The bytes that may separate or enclose the integers of a list.
const LIST_PUNCTUATION: &[u8] = b" \t,;|()[]\"";

impl Scanner<'_> {
    /// Scans a run of ASCII digits. A value with too many digits is `usize::MAX`.
    #[inline(always)]
    pub fn scan_integer(&mut self) -> Option<usize> {
        let mut value = 0_u64;
        let mut digit_count = 0;
        while let Some(digit @ b'0'..=b'9') = self.remaining.get(digit_count) {
            value = value.wrapping_mul(10).wrapping_add(u64::from(digit - b'0'));
            digit_count += 1;
        }
        self.consume_bytes(digit_count);
        match digit_count {
            0 => None,
            1..=MAX_INTEGER_DIGITS => Some(usize::try_from(value).unwrap_or(usize::MAX)),
            _ => Some(usize::MAX),
        }
    }

    /// Scans an integer with an optional minus sign. Its magnitude saturates at `i32::MAX`.
    #[inline(always)]
    pub fn scan_signed_integer(&mut self) -> Option<i32> {
        let mut lookahead = *self;
        let is_negative = lookahead.consume_byte_if(|byte| byte == b'-');
        let magnitude = i32::try_from(lookahead.scan_integer()?).unwrap_or(i32::MAX);
        *self = lookahead;
        Some(if is_negative { -magnitude } else { magnitude })
    }
}

/// Returns the value of `text` if it consists only of ASCII digits.
pub fn parse_integer(text: &[u8]) -> Option<usize> {
    let mut scanner = Scanner::new(text);
    scanner.scan_integer().filter(|_| scanner.is_at_end())
}

/// Returns the integers of `line` if it has at least one and otherwise only punctuation, as in
/// `5 4` or `(1,1) (5,4)`. A multiplication sign may follow the first integer, as in `5x4`.
pub fn parse_integer_list(line: &[u8]) -> Option<Vec<usize>> {
    let mut scanner = Scanner::new(line);
    let mut integers = Vec::new();
    while !scanner.is_at_end() {
        if let Some(integer) = scanner.scan_integer() {
            integers.push(integer);
            continue;
        }
        let separator = scanner.consume_char();
        let is_multiplication_sign = matches!(separator, b"x" | b"X" | b"*" | b"\xc3\x97");
        let is_size_separator = is_multiplication_sign && integers.len() == 1;
        if !is_size_separator && !LIST_PUNCTUATION.contains(&separator[0]) {
            return None;
        }
    }
    (!integers.is_empty()).then_some(integers)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn integer_must_fill_the_text() {
        assert_eq!(parse_integer(b"007"), Some(7));
        for text in ["", "7 ", "+7", "-7", "7.0"] {
            assert_eq!(parse_integer(text.as_bytes()), None, "{text}");
        }
    }

    #[test]
    fn oversized_integers_saturate() {
        assert_eq!(parse_integer(b"1000000000000000000"), Some(usize::MAX));
        assert_eq!(Scanner::new(b"-3000000000").scan_signed_integer(), Some(-i32::MAX));
    }

    #[test]
    fn minus_sign_without_digits_is_not_consumed() {
        let mut scanner = Scanner::new(b"->");
        assert_eq!(scanner.scan_signed_integer(), None);
        assert_eq!(scanner.remaining(), b"->");
    }

    #[test]
    fn integer_list_allows_punctuation_and_one_size_separator() {
        assert_eq!(parse_integer_list(b"(1,1) [5;4]"), Some(vec![1, 1, 5, 4]));
        assert_eq!(parse_integer_list("5 × 4".as_bytes()), Some(vec![5, 4]));
        for line in ["", "()", "5x4x3", "x4", "5 rows", "1.5"] {
            assert_eq!(parse_integer_list(line.as_bytes()), None, "{line}");
        }
    }
}
