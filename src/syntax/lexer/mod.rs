//! The lexer for words, numbers and coordinates in maze files, query lists and answers.
//!
//! There is no common token stream, because each format accepts different text. A parser instead
//! composes the small scanning methods of [`Scanner`], or calls a function that parses a whole
//! string. [`words`], [`numbers`] and [`coordinates`] each add the methods for their kind of token, and
//! [`tokens`] composes them for log output.

mod coordinates;
mod numbers;
mod tokens;
mod words;

pub use coordinates::{Coordinates, is_axis_name, parse_loc};
pub use numbers::{parse_integer, parse_integer_list};
pub use tokens::{Decimal, Token, tokenize};
pub use words::{contains_letter, is_keyword, split_ascii_words, split_tokens, split_words};

use super::text::{char_len, count_leading};

/// A cursor that advances through a byte string.
///
/// A `consume_*` method returns raw bytes or a flag. A `scan_*` method returns the value of a
/// token, or returns `None` and leaves the cursor unchanged. Copy the scanner to look ahead.
#[derive(Clone, Copy)]
pub struct Scanner<'a> {
    remaining: &'a [u8],
}

impl<'a> Scanner<'a> {
    /// Returns a scanner at the start of `text`.
    #[inline(always)]
    pub fn new(text: &'a [u8]) -> Self {
        Self { remaining: text }
    }

    /// Returns the bytes that have not been consumed.
    #[inline(always)]
    pub fn remaining(&self) -> &'a [u8] {
        self.remaining
    }

    /// Returns true if all bytes have been consumed.
    #[inline(always)]
    pub fn is_at_end(&self) -> bool {
        self.remaining.is_empty()
    }

    /// Consumes and returns the next `len` bytes.
    ///
    /// # Panics
    ///
    /// Panics if fewer than `len` bytes remain.
    #[inline(always)]
    pub fn consume_bytes(&mut self, len: usize) -> &'a [u8] {
        let consumed;
        (consumed, self.remaining) = self.remaining.split_at(len);
        consumed
    }

    /// Consumes and returns the longest prefix whose bytes all satisfy `predicate`.
    #[inline(always)]
    pub fn consume_while(&mut self, predicate: impl Fn(u8) -> bool) -> &'a [u8] {
        self.consume_bytes(count_leading(self.remaining, predicate))
    }

    /// Consumes the next byte if it satisfies `predicate`, and returns whether it did.
    #[inline(always)]
    pub fn consume_byte_if(&mut self, predicate: impl Fn(u8) -> bool) -> bool {
        match self.remaining {
            [byte, tail @ ..] if predicate(*byte) => {
                self.remaining = tail;
                true
            }
            _ => false,
        }
    }

    /// Consumes and returns the next UTF-8 character, which is empty at the end of the text.
    #[inline]
    pub fn consume_char(&mut self) -> &'a [u8] {
        self.consume_bytes(char_len(self.remaining))
    }

    /// Advances past any ASCII whitespace.
    #[inline(always)]
    pub fn skip_whitespace(&mut self) {
        self.remaining = self.remaining.trim_ascii_start();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn consume_methods_advance_past_what_they_return() {
        let mut scanner = Scanner::new("aab \t→!".as_bytes());
        assert_eq!(scanner.consume_while(|byte| byte == b'a'), b"aa");
        assert!(!scanner.consume_byte_if(|byte| byte == b'a'));
        assert!(scanner.consume_byte_if(|byte| byte == b'b'));
        scanner.skip_whitespace();
        assert_eq!(scanner.consume_char(), "→".as_bytes());
        assert_eq!(scanner.remaining(), b"!");
    }

    #[test]
    fn scanner_at_end_consumes_nothing() {
        let mut scanner = Scanner::new(b"");
        assert!(scanner.is_at_end());
        assert_eq!(scanner.consume_char(), b"");
        assert!(!scanner.consume_byte_if(|_| true));
    }
}
