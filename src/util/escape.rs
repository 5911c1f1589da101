//! Escaping of untrusted text for display in a terminal.

/// The number of characters after which an excerpt is truncated.
const MAX_EXCERPT_CHARS: usize = 40;
/// The number of input bytes that [`format_excerpt`] decodes. So many bytes hold more than
/// [`MAX_EXCERPT_CHARS`] characters, so truncation is always detected.
const MAX_EXCERPT_BYTES: usize = 200;

/// Returns true if `character` is a control character, or an invisible or bidirectional formatting
/// character that could hide or reorder the surrounding text.
pub fn needs_escape(character: char) -> bool {
    character.is_control()
        || matches!(character, '\u{200b}'..='\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2060}'..='\u{2069}' | '\u{feff}')
}

/// Returns `text` with control and invisible characters escaped. Text longer than `max_chars`
/// characters is truncated and ends in `...`.
///
/// ```
/// assert_eq!(mazesolve::printable("a\x1b[2Jb", 4), "a\\u{1b}[2...");
/// ```
#[doc(alias = "escape")]
pub fn printable(text: &str, max_chars: usize) -> String {
    let mut escaped = String::new();
    let mut chars = text.chars();
    for character in chars.by_ref().take(max_chars) {
        if needs_escape(character) {
            escaped.extend(character.escape_default())
        } else {
            escaped.push(character)
        }
    }
    escaped + if chars.next().is_some() { "..." } else { "" }
}

/// Returns the start of `text`, decoded as lossy UTF-8 and escaped, for quoting in a message.
pub fn format_excerpt(text: &[u8]) -> String {
    printable(
        &String::from_utf8_lossy(&text[..text.len().min(MAX_EXCERPT_BYTES)]),
        MAX_EXCERPT_CHARS,
    )
}
