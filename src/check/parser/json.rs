//! Splits JSON, and the objects that Python and JavaScript print, into members. Each member that may
//! concern the route is then parsed like a line of text.

use super::quantity::names_non_length_quantity;
use crate::check::error::{AnswerErrorKind, Result};
use crate::geometry::Base;
use crate::syntax::lexer::is_axis_name;
use crate::syntax::{self, Line, PositionCursor, string_literal_len};
use memchr::{memchr_iter, memchr3};

/// A JSON member may hold a route if its key contains one of these strings.
const ROUTE_KEY_STEMS: [&str; 6] = ["route", "path", "moves", "solution", "steps", "directions"];
/// A JSON member with one of these keys repeats the maze.
const MAZE_KEYS: [&str; 2] = ["maze", "grid"];
/// The maximum distance from a colon back to the `{` or `,` before its key.
const MAX_KEY_BYTES: usize = 64;

/// One top-level object or array in an answer.
pub struct JsonDocument<'a> {
    /// The members at any depth, except those whose key names something other than the route, such
    /// as `time`. A document without keys is one member.
    pub members: Vec<Member<'a>>,
    /// The value of a `base` member.
    pub base: Option<Base>,
    /// The length in bytes, through the closing bracket.
    pub len: usize,
    /// The line number of the closing bracket.
    pub last_line: usize,
}

/// One member of a JSON object.
pub struct Member<'a> {
    /// The `key: value` text.
    pub line: Line<'a>,
    /// Whether cells and moves in the value are routes. This is false if the member's key does not
    /// name a route and another key does.
    pub may_hold_route: bool,
}

/// The location of a key, with its quotes and surrounding whitespace.
struct KeySpan {
    start_offset: usize,
    colon_offset: usize,
}

/// Returns the document that starts on the first line of `text`, or `None` if that line starts no
/// document. `first_line` is the number of that line.
///
/// # Errors
///
/// Returns [`AnswerErrorKind::InvalidJson`] if a bracket or a string is not closed.
pub fn parse_leading_document(text: &[u8], first_line: usize) -> Result<Option<JsonDocument<'_>>> {
    if !starts_document(text) {
        return Ok(None);
    }
    let (keys, len) = scan_keys(text, syntax::indent_len(text))
        .ok_or(AnswerErrorKind::InvalidJson.at_line(first_line))?;
    let text = &text[..len];
    let decode_key = |key: &KeySpan| {
        String::from_utf8_lossy(&text[key.start_offset..key.colon_offset]).to_lowercase()
    };
    let has_route_key = keys.iter().any(|key| contains_stem(&decode_key(key), &ROUTE_KEY_STEMS));

    let mut cursor = PositionCursor::new(text, first_line);
    let mut members = Vec::new();
    let mut base = None;
    if keys.is_empty() {
        members.push(Member { line: Line { text, number: first_line }, may_hold_route: true });
    }
    for (index, key) in keys.iter().enumerate() {
        let end_offset = keys.get(index + 1).map_or(len, |next_key| next_key.start_offset);
        let member = syntax::trim_end(&text[key.start_offset..end_offset], b",}");
        let value = member[key.colon_offset + 1 - key.start_offset..].trim_ascii();
        let key_name = decode_key(key);
        let bare_key = key_name.trim_matches([' ', '\t', '\r', '\n', '"', '\'']);
        if bare_key == "base" {
            base = String::from_utf8_lossy(value).parse().ok();
        }
        let is_route_key = contains_stem(&key_name, &ROUTE_KEY_STEMS);
        let is_unrelated = names_non_length_quantity(&text[key.start_offset..key.colon_offset])
            || MAZE_KEYS.contains(&bare_key) && has_route_key;
        if !matches!(value, b"true" | b"True") && (is_route_key || !is_unrelated) {
            let number = cursor.line_at(key.start_offset + syntax::indent_len(member));
            let line = Line { text: member, number };
            members.push(Member { line, may_hold_route: is_route_key || !has_route_key });
        }
    }
    Ok(Some(JsonDocument { members, base, len, last_line: cursor.line_at(len) }))
}

/// Returns true if the first line of `text` is a lone `{` or `[`, or opens an object with a key or
/// an array of such objects.
fn starts_document(text: &[u8]) -> bool {
    let lookahead = &text[..text.len().min(2 * MAX_KEY_BYTES)];
    match syntax::split_line(lookahead).0.trim_ascii() {
        b"{" | b"[" => true,
        object @ [b'{', ..] => has_leading_key(object),
        array @ [b'[', b'{', ..] => has_leading_key(&array[1..]),
        _ => false,
    }
}

/// Returns true if a key directly follows the `{` that `object` starts with.
fn has_leading_key(object: &[u8]) -> bool {
    let colon_offset = object.iter().take(MAX_KEY_BYTES).position(|&byte| byte == b':');
    colon_offset
        .and_then(|colon_offset| find_key_before(object, colon_offset))
        .is_some_and(|key| key.start_offset == 1)
}

/// Returns the key that precedes the colon at `colon_offset`. An axis name such as `row` is part of
/// a cell, and does not count as a key.
fn find_key_before(text: &[u8], colon_offset: usize) -> Option<KeySpan> {
    let mut preceding_bytes = text[..colon_offset].iter().rev().take(MAX_KEY_BYTES);
    let start_offset =
        colon_offset - preceding_bytes.position(|byte| matches!(byte, b'{' | b','))?;
    let name = syntax::trim_end(text[start_offset..colon_offset].trim_ascii(), b"\"'");
    let quote_count = syntax::count_leading(name, |byte| matches!(byte, b'"' | b'\''));
    (!is_axis_name(&name[quote_count..])).then_some(KeySpan { start_offset, colon_offset })
}

/// Scans from the bracket at `start_offset` to its matching bracket. Returns the keys at every
/// depth and the offset after that bracket, or `None` if a bracket or a string is not closed.
fn scan_keys(text: &[u8], start_offset: usize) -> Option<(Vec<KeySpan>, usize)> {
    let (opener, closer) = if text[start_offset] == b'{' { (b'{', b'}') } else { (b'[', b']') };
    let mut keys: Vec<KeySpan> = Vec::new();
    let (mut offset, mut depth) = (start_offset, 0);
    loop {
        let delimiter_offset = offset + memchr3(opener, closer, b'"', &text[offset..])?;
        for colon_index in memchr_iter(b':', &text[offset..delimiter_offset]) {
            // A second colon in one member, as in `time: 12:30`, starts no key.
            if let Some(key) = find_key_before(text, offset + colon_index)
                && keys.last().is_none_or(|last_key| last_key.colon_offset < key.start_offset)
            {
                keys.push(key);
            }
        }
        offset = delimiter_offset + 1;
        match text[delimiter_offset] {
            b'"' => offset = delimiter_offset + string_literal_len(&text[delimiter_offset..])?,
            byte if byte == opener => depth += 1,
            _ if depth == 1 => return Some((keys, offset)),
            _ => depth -= 1,
        }
    }
}

/// Returns true if `key_name` contains one of `stems`.
fn contains_stem(key_name: &str, stems: &[&str]) -> bool {
    stems.iter().any(|stem| key_name.contains(stem))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn members_about_other_quantities_are_dropped() {
        let text = b"{\"base\": 1, \"file\": \"x\",\"path\": \"DR\",\n\"ms\": 3,\"len\": 2\n} done";
        let document = parse_leading_document(text, 4).unwrap().unwrap();
        let members: Vec<_> =
            document.members.iter().map(|Member { line, .. }| (line.number, line.text)).collect();
        assert_eq!(members, [(4, &b"\"path\": \"DR\""[..]), (5, b"\"len\": 2")]);
        assert_eq!((document.base, document.last_line), (Some(Base::One), 6));
        assert_eq!(&text[document.len..], b" done");
    }

    #[test]
    fn cell_with_named_axes_is_not_a_document() {
        assert!(!starts_document(b"{\"row\": 0, \"col\": 1}"));
    }
}
