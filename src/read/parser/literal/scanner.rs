//! A language-independent pass over source code that finds its innermost bracket pairs and its
//! strings, and overwrites its comments with spaces.

use crate::syntax::comments::is_comment_text;
use crate::syntax::{self, string_literal_len};
use std::ops::Range;

/// The number of bytes from a `#` or a `%` inside a row that decide whether it starts a comment.
const COMMENT_LOOKAHEAD_BYTES: usize = 12;
/// The number of bytes from a `%` within which a closing bracket shows that the `%` is the
/// remainder operator and not a comment.
const OPERATOR_LOOKAHEAD_BYTES: usize = 80;
/// The number of bytes that [`count_skippable_bytes`] tests without branching, so that it vectorizes.
const CHUNK_BYTES: usize = 64;

/// A potential row: a nonempty bracket pair with no nested brackets, `:` or `=`, or a string that
/// is neither inside such a pair nor a key.
pub struct RowLiteral {
    /// The byte range, including the brackets or quotes.
    pub range: Range<usize>,
    /// The number of brackets that enclose the leaf.
    pub depth: usize,
}

impl RowLiteral {
    /// Returns the byte range without the brackets or quotes.
    pub fn content_range(&self) -> Range<usize> {
        self.range.start + 1..self.range.end - 1
    }
}

/// A comment in source code.
pub struct Comment {
    /// The byte offset at which the comment starts.
    pub offset: usize,
    /// The normalized text of the comment, including the characters that open and close it.
    pub text: String,
}

/// The result of [`scan_code`]. Leaves and comments are in source order.
#[derive(Default)]
pub struct ScannedCode {
    pub leaves: Vec<RowLiteral>,
    pub comments: Vec<Comment>,
    /// The offset of the outermost bracket that is never closed.
    pub unclosed_bracket_offset: Option<usize>,
    /// The offset of the first unmatched closing bracket directly after a [`RowLiteral`]. Such a bracket
    /// indicates that earlier rows may be missing.
    pub unopened_bracket_offset: Option<usize>,
}

/// The most recent opening bracket, for as long as it could start a [`RowLiteral`].
struct UnclosedRowLiteral {
    offset: usize,
    /// The length of [`ScannedCode::leaves`] when the bracket was read. The leaves from this index
    /// on are strings inside the bracket, and are discarded if the bracket pair becomes a [`RowLiteral`].
    preceding_leaf_count: usize,
}

pub fn is_opening_bracket(byte: u8) -> bool {
    matches!(byte, b'[' | b'{' | b'(')
}

pub fn is_closing_bracket(byte: u8) -> bool {
    matches!(byte, b']' | b'}' | b')')
}

pub fn is_quote(byte: u8) -> bool {
    matches!(byte, b'"' | b'\'')
}

/// Returns each [`RowLiteral`] (potential row) and each comment of `code`, and overwrites each comment
/// with spaces. Offsets and line terminators are preserved.
pub fn scan_code(code: &mut [u8]) -> ScannedCode {
    let mut scanned = ScannedCode::default();
    let mut depth = 0;
    let mut outermost_bracket_offset = None;
    let mut open_leaf: Option<UnclosedRowLiteral> = None;
    let mut offset = count_skippable_bytes(code);
    while let Some(&byte) = code.get(offset) {
        let mut token_len = 1;
        match byte {
            _ if is_opening_bracket(byte) => {
                if depth == 0 {
                    outermost_bracket_offset = Some(offset);
                }
                depth += 1;
                open_leaf =
                    Some(UnclosedRowLiteral { offset, preceding_leaf_count: scanned.leaves.len() });
            }
            _ if is_closing_bracket(byte) && depth == 0 => {
                let is_separator = |byte: &&u8| b" \t\r\n,".contains(byte);
                let separator_len = code[..offset].iter().rev().take_while(is_separator).count();
                let last_leaf_end = scanned.leaves.last().map(|leaf| leaf.range.end);
                if last_leaf_end == Some(offset - separator_len) {
                    scanned.unopened_bracket_offset.get_or_insert(offset);
                }
            }
            _ if is_closing_bracket(byte) => {
                depth -= 1;
                if let Some(UnclosedRowLiteral { offset: start, preceding_leaf_count }) =
                    open_leaf.take()
                    && !code[start + 1..offset].trim_ascii().is_empty()
                {
                    scanned.leaves.truncate(preceding_leaf_count);
                    scanned.leaves.push(RowLiteral { range: start..offset + 1, depth });
                }
            }
            _ if is_quote(byte)
                && let Some(string_len) = string_literal_len(&code[offset..]) =>
            {
                token_len = string_len;
                let is_key = code[offset + string_len..].trim_ascii_start().starts_with(b":");
                if !is_key {
                    scanned.leaves.push(RowLiteral { range: offset..offset + string_len, depth });
                }
            }
            b'#' | b'%' | b'/'
                if let Some(comment_len) = measure_comment(code, offset, open_leaf.as_ref()) =>
            {
                token_len = comment_len;
                let comment = &mut code[offset..offset + comment_len];
                let text = syntax::normalize(comment).into_owned();
                scanned.comments.push(Comment { offset, text });
                for byte in comment.iter_mut().filter(|byte| !byte.is_ascii_whitespace()) {
                    *byte = b' ';
                }
            }
            b':' | b'=' => open_leaf = None,
            // Otherwise each `\"` in an unterminated string would start a search for a closing
            // quote, which takes quadratic time.
            b'\\' => token_len = 2,
            _ => {}
        }
        offset = code.len().min(offset + token_len);
        offset += count_skippable_bytes(&code[offset..]);
    }
    scanned.unclosed_bracket_offset = outermost_bracket_offset.filter(|_| depth > 0);
    scanned
}

/// Returns the number of leading bytes of `code` that are digits, `+,-.`, whitespace or control
/// characters. Such bytes do not affect the scan, and are nearly all of a large maze.
#[inline]
fn count_skippable_bytes(code: &[u8]) -> usize {
    let is_inert =
        |byte: u8| (byte <= b' ') | (b'+'..=b'.').contains(&byte) | byte.is_ascii_digit();
    let is_short_run = !code.iter().take(4).all(|&byte| is_inert(byte));
    if is_short_run {
        return syntax::count_leading(code, is_inert);
    }
    let is_inert_chunk =
        |chunk: &&[u8; CHUNK_BYTES]| chunk.iter().fold(true, |all, &byte| all & is_inert(byte));
    let chunked_len = CHUNK_BYTES * code.as_chunks().0.iter().take_while(is_inert_chunk).count();
    chunked_len + syntax::count_leading(&code[chunked_len..], is_inert)
}

/// Returns the length of the comment that starts at `offset`, or `None` if the `#`, `%` or `/`
/// there is a cell or an operator. `open_leaf` is the potential row that contains `offset`.
fn measure_comment(
    code: &[u8],
    offset: usize,
    open_leaf: Option<&UnclosedRowLiteral>,
) -> Option<usize> {
    let (prefix, suffix) = code.split_at(offset);
    let peek_line = |max_len: usize| syntax::split_line(&suffix[..suffix.len().min(max_len)]).0;
    let is_line_comment = match suffix {
        [b'/', b'*', body @ ..] => {
            let body_len = memchr::memmem::find(body, b"*/");
            return Some(body_len.map_or(suffix.len(), |len| len + "/**/".len()));
        }
        [b'/', next_byte, ..] => *next_byte == b'/',
        [b'/'] => false,
        [b'#', ..] if open_leaf.is_none() => true,
        _ if ends_at_line_start(prefix) => true,
        // `%` is also the remainder operator.
        [b'%', ..]
            if peek_line(OPERATOR_LOOKAHEAD_BYTES).iter().copied().any(is_closing_bracket) =>
        {
            false
        }
        // Java prints a row as `[#, ., #]`.
        _ => {
            let lookahead = peek_line(COMMENT_LOOKAHEAD_BYTES);
            let row_len = syntax::count_leading(lookahead, |byte| !matches!(byte, b']' | b'}'));
            is_comment_text(&syntax::normalize(&lookahead[..row_len]))
        }
    };
    is_line_comment.then(|| syntax::split_line(suffix).0.len())
}

/// Returns true if the last line of `prefix` has only spaces and tabs.
fn ends_at_line_start(prefix: &[u8]) -> bool {
    let last_byte = prefix.iter().rfind(|&&byte| byte != b' ' && byte != b'\t');
    matches!(last_byte, None | Some(b'\n' | b'\r'))
}

/// Returns the normalized value of the string `literal`, which includes its quotes.
pub fn decode_string(literal: &[u8]) -> String {
    decode_escapes(&syntax::normalize(&literal[1..literal.len() - 1]))
}

/// Returns the `content` of a string with its escapes decoded as in JSON, which most languages
/// share. If any escape is invalid, returns `content` unchanged.
pub fn decode_escapes(content: &str) -> String {
    if content.contains('\\')
        && let Ok(unescaped) = serde_json::from_str::<String>(&format!("\"{content}\""))
    {
        return syntax::normalize(unescaped.as_bytes()).into_owned();
    }
    content.into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn leaves_are_innermost_brackets_and_strings_other_than_keys() {
        let code = r##"{"maze": [[0, 1], ["#", "."], []], "name": "a]"}"##;
        let scanned = scan_code(&mut code.as_bytes().to_vec());
        let leaves: Vec<_> =
            scanned.leaves.iter().map(|leaf| (&code[leaf.range.clone()], leaf.depth)).collect();
        assert_eq!(leaves, [("[0, 1]", 2), (r##"["#", "."]"##, 2), (r#""a]""#, 1)]);
    }

    #[test]
    fn comments_are_overwritten_and_hash_cells_are_kept() {
        let mut code = b"[#, .]\n# top\n/*a\nb*/[0]".to_vec();
        let scanned = scan_code(&mut code);
        let comments: Vec<_> =
            scanned.comments.iter().map(|comment| (comment.offset, &*comment.text)).collect();
        assert_eq!(comments, [(7, "# top"), (13, "/*a\nb*/")]);
        assert_eq!(code, b"[#, .]\n     \n   \n   [0]");
    }

    #[test]
    fn unbalanced_brackets_are_located() {
        assert_eq!(scan_code(&mut b"f() [[0], [1".to_vec()).unclosed_bracket_offset, Some(4));
        assert_eq!(scan_code(&mut b"1) [0], ]".to_vec()).unopened_bracket_offset, Some(8));
    }

    #[test]
    fn inert_run_ends_at_every_offset_within_and_across_chunks() {
        for run_len in 0..3 * CHUNK_BYTES {
            let mut code = b"0, -1.5\n".repeat(CHUNK_BYTES);
            code[run_len] = b'/';
            assert_eq!(count_skippable_bytes(&code), run_len);
            assert_eq!(count_skippable_bytes(&code[..run_len]), run_len);
        }
    }
}
