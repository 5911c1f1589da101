//! Characters, whitespace and string literals in byte strings that are usually UTF-8.

use std::borrow::Cow;

/// What [`normalize`] replaces: the no-break space of web pages, the full-width space and comma of
/// CJK keyboards, and the invisible variation selector that follows some emoji.
const REPLACEMENTS: [(&str, &str); 4] =
    [("\u{a0}", " "), ("\u{3000}", " "), ("，", ","), ("\u{fe0f}", "")];

/// Decodes `bytes` as UTF-8, lossily, and applies the [`REPLACEMENTS`].
pub fn normalize(bytes: &[u8]) -> Cow<'_, str> {
    let mut text = str::from_utf8(bytes).map_or_else(|_| String::from_utf8_lossy(bytes), Cow::from);
    if text.is_ascii() {
        return text;
    }
    for (pattern, replacement) in REPLACEMENTS {
        if text.contains(pattern) {
            text = text.replace(pattern, replacement).into();
        }
    }
    text
}

/// Returns the length in bytes of the first UTF-8 character of `text`, or 0 if `text` is empty.
#[inline]
pub fn char_len(text: &[u8]) -> usize {
    match text {
        [0xc0..=0xff, tail @ ..] => {
            1 + tail.iter().take(3).take_while(|&&byte| is_continuation_byte(byte)).count()
        }
        _ => text.len().min(1),
    }
}

/// Returns true if `byte` is a UTF-8 continuation byte.
#[inline]
fn is_continuation_byte(byte: u8) -> bool {
    byte & 0xc0 == 0x80
}

/// Returns the number of UTF-8 characters in `text`.
pub fn char_count(text: &[u8]) -> usize {
    if text.is_ascii() {
        return text.len();
    }
    text.iter().filter(|&&byte| !is_continuation_byte(byte)).count()
}

/// Returns the number of leading bytes of `text` that satisfy `predicate`.
#[inline]
pub fn count_leading(text: &[u8], predicate: impl Fn(u8) -> bool) -> usize {
    text.iter().take_while(|&&byte| predicate(byte)).count()
}

/// Returns the number of leading ASCII whitespace bytes of `text`.
#[inline]
pub fn indent_len(text: &[u8]) -> usize {
    count_leading(text, |byte| byte.is_ascii_whitespace())
}

/// Returns `text` without its trailing run of ASCII whitespace and `extra_bytes`.
#[inline]
pub fn trim_end<'a>(text: &'a [u8], extra_bytes: &[u8]) -> &'a [u8] {
    let is_kept = |byte: &u8| !byte.is_ascii_whitespace() && !extra_bytes.contains(byte);
    &text[..text.iter().rposition(is_kept).map_or(0, |last_index| last_index + 1)]
}

/// Returns the length, with both quotes, of the string literal that the first byte of `code` opens,
/// or `None` if it is not closed on the same line.
///
/// # Panics
///
/// Panics if `code` is empty.
pub fn string_literal_len(code: &[u8]) -> Option<usize> {
    let quote = code[0];
    let mut offset = 1;
    loop {
        offset += memchr::memchr3(quote, b'\\', b'\n', code.get(offset..)?)?;
        match code[offset] {
            b'\\' => offset += 2,
            b'\n' => return None,
            _ => return Some(offset + 1),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn normalize_replaces_full_width_punctuation_and_invalid_bytes() {
        assert_eq!(normalize("1，\u{a0}0\u{fe0f}".as_bytes()), "1, 0");
        assert_eq!(normalize(b"a\xff"), "a\u{fffd}");
    }

    #[test]
    fn multibyte_character_counts_once() {
        assert_eq!(char_len("█a".as_bytes()), 3);
        assert_eq!(char_count("█a".as_bytes()), 2);
    }

    #[test]
    fn string_literal_ends_at_an_unescaped_quote_on_its_line() {
        assert_eq!(string_literal_len(br#""a\"b", 1"#), Some(6));
        assert_eq!(string_literal_len(b"'a\nb'"), None);
    }
}
