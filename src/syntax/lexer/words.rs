//! Words, keywords and the tokens of free text.

use super::Scanner;

/// Punctuation that continues a numeric token, as in `1.5`, `2024-01-31`, `12:30` or `1/2`.
const NUMERIC_JOINERS: [char; 4] = ['.', '-', ':', '/'];

impl<'a> Scanner<'a> {
    /// Consumes and returns a run of ASCII letters, which may be empty.
    #[inline]
    pub fn consume_letters(&mut self) -> &'a [u8] {
        self.consume_while(|byte| byte.is_ascii_alphabetic())
    }

    /// Consumes and returns a run of ASCII letters, or else one character.
    #[inline]
    pub fn consume_word_or_char(&mut self) -> &'a [u8] {
        match self.consume_letters() {
            [] => self.consume_char(),
            word => word,
        }
    }
}

/// Returns true if `word` is one of `keywords`, ignoring ASCII case.
pub fn is_keyword(word: impl AsRef<[u8]>, keywords: &[&str]) -> bool {
    keywords.iter().any(|keyword| word.as_ref().eq_ignore_ascii_case(keyword.as_bytes()))
}

/// Returns true if `text` contains an ASCII letter.
pub fn contains_letter(text: &[u8]) -> bool {
    text.iter().any(u8::is_ascii_alphabetic)
}

/// Returns the maximal runs of ASCII letters in `text`.
pub fn split_ascii_words(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(|byte| !byte.is_ascii_alphabetic()).filter(|word| !word.is_empty())
}

/// Returns the maximal runs of Unicode letters, digits and `joiners` in `text`.
pub fn split_words<const N: usize>(
    text: &str,
    joiners: [char; N],
) -> impl Iterator<Item = &str> + Clone {
    let is_separator =
        move |character: char| !character.is_alphanumeric() && !joiners.contains(&character);
    text.split(is_separator).filter(|word| !word.is_empty())
}

/// Returns the tokens of `text`: ASCII identifiers, numeric tokens and single other characters.
///
/// Whitespace and quotes are skipped. A date, a time or `10x10` is one token, so that none of its
/// parts is mistaken for an integer.
pub fn split_tokens(mut text: &str) -> impl Iterator<Item = &str> {
    let is_skipped = |character: char| character.is_whitespace() || "\"'`".contains(character);
    let is_numeric_byte =
        |byte: u8| byte.is_ascii_alphanumeric() || NUMERIC_JOINERS.contains(&char::from(byte));
    let is_identifier_byte = |byte: u8| byte.is_ascii_alphanumeric() || byte == b'_';
    std::iter::from_fn(move || {
        text = text.trim_start_matches(is_skipped);
        let mut scanner = Scanner::new(text.as_bytes());
        let token = match text.as_bytes().first()? {
            b'0'..=b'9' => text[..scanner.consume_while(is_numeric_byte).len()]
                .trim_end_matches(NUMERIC_JOINERS),
            b'a'..=b'z' | b'A'..=b'Z' => &text[..scanner.consume_while(is_identifier_byte).len()],
            _ => &text[..scanner.consume_char().len()],
        };
        text = &text[token.len()..];
        Some(token)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn word_or_char_takes_all_letters_or_one_character() {
        let mut scanner = Scanner::new("down→12".as_bytes());
        for expected in ["down", "→", "1", "2", ""] {
            assert_eq!(scanner.consume_word_or_char(), expected.as_bytes());
        }
    }

    #[test]
    fn keyword_matches_whole_word_in_any_case() {
        assert!(is_keyword("PATH", &["route", "path"]));
        assert!(!is_keyword("paths", &["route", "path"]));
    }

    #[test]
    fn ascii_words_exclude_digits_and_punctuation() {
        assert_eq!(split_ascii_words(b"Step 12: go").collect::<Vec<_>>(), [&b"Step"[..], b"go"]);
    }

    #[test]
    fn words_contain_only_the_requested_joiners() {
        let words: Vec<_> = split_words("start_row, größe-2", ['_']).collect();
        assert_eq!(words, ["start_row", "größe", "2"]);
    }

    #[test]
    fn dates_and_sizes_are_single_tokens() {
        let tokens: Vec<_> = split_tokens("\"max_1\": 10x10, 2024-01-31. é").collect();
        assert_eq!(tokens, ["max_1", ":", "10x10", ",", "2024-01-31", ".", "é"]);
    }
}
