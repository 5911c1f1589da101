//! Detects an image format from the first bytes of a file, and distinguishes it from a text maze.

use crate::syntax::parse_integer;
use image::ImageFormat;

/// The number of leading bytes in which every binary image format has a non-text byte.
const BINARY_SNIFF_BYTES: usize = 18;

/// Returns the image format of the file that starts with `prefix`, or `None` if it is not an image.
pub fn detect_format(prefix: &[u8]) -> Option<ImageFormat> {
    let format = image::guess_format(prefix).ok()?;
    // Text may also start with `BM` or `P2`, but has neither control characters nor a PNM header.
    let is_non_text = |&byte: &u8| byte < b'\t' || byte == 0x1a || byte == 0xff;
    let is_binary = prefix.iter().take(BINARY_SNIFF_BYTES).any(is_non_text);
    (is_binary || format == ImageFormat::Pnm && is_pnm(prefix)).then_some(format)
}

/// Returns `bytes` without the UTF-8 byte-order mark and the whitespace before a plain PBM, because
/// the decoder rejects such a prefix. Any other input is returned unchanged.
pub fn strip_pbm_prefix(bytes: &[u8]) -> &[u8] {
    let stripped = bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(bytes).trim_ascii_start();
    if stripped.starts_with(b"P1") { stripped } else { bytes }
}

/// Returns the whitespace-separated tokens of a PNM `line`, excluding its `#` comment.
fn split_pnm_tokens(line: &[u8]) -> impl Iterator<Item = &[u8]> {
    let data = line.split(|&byte| byte == b'#').next().unwrap_or_default();
    data.split(u8::is_ascii_whitespace).filter(|token| !token.is_empty())
}

/// Returns true if `prefix`, which starts with a PNM magic number, is an image and not a text maze.
///
/// A text maze may have a title such as `P4` and then a size header, so the rows are examined too.
fn is_pnm(prefix: &[u8]) -> bool {
    let mut lines = prefix.split(|&byte| byte == b'\n');
    let mut header = Vec::new();
    // The header is the magic number, the width, the height and, except in a PBM, the maximum value.
    let expected_token_count = if matches!(prefix, [_, b'1' | b'4', ..]) { 3 } else { 4 };
    while header.len() < expected_token_count
        && let Some(line) = lines.next()
    {
        header.extend(split_pnm_tokens(line));
    }
    let numbers: Vec<_> = header.iter().skip(1).map_while(|token| parse_integer(token)).collect();
    let has_text_rows =
        lines.nth(1).is_some() && prefix.iter().all(|byte| (b'\t'..0x7f).contains(byte));
    match (header[0], &numbers[..]) {
        (b"P1", [_, _, ..]) => !is_titled_grid(prefix),
        (b"P4" | b"P5" | b"P6", [_, _, ..]) => !has_text_rows,
        // The maximum value either ends its line or is too large to be the first cell of a maze.
        (b"P2" | b"P3", &[_, _, max_value, ..]) => {
            max_value == 1 && numbers.len() == 3 || (2..1 << 16).contains(&max_value)
        }
        (b"P7", _) => prefix.windows(5).any(|window| window == b"WIDTH"),
        _ => false,
    }
}

/// Returns true if `prefix` is the line `P1` followed only by equally long rows of `0` and `1`, so
/// that no line is the size header of a PBM.
fn is_titled_grid(prefix: &[u8]) -> bool {
    let mut lines = prefix.trim_ascii_end().split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii);
    let has_bare_title = lines.next() == Some(b"P1");
    let rows: Vec<_> = lines.collect();
    let [complete_rows @ .., last_row] = &rows[..] else { return false };
    let row_len = rows[0].len();
    // `prefix` may end within the last row.
    let is_last_row_truncated = complete_rows.len() > 2 && last_row.len() < row_len;
    has_bare_title
        && !complete_rows.is_empty()
        && complete_rows.iter().all(|row| row.len() == row_len)
        && (last_row.len() == row_len || is_last_row_truncated)
        && rows.iter().copied().flatten().all(|byte| b"01 \t".contains(byte))
}

/// Returns the 1-based number of the first line with data after the last pixel, if `bytes` is a
/// plain PBM that has such a line.
///
/// The decoder ignores that data, so a wrong size header, or a text maze with the title `P1`, would
/// silently give a different maze.
pub fn find_excess_pbm_line(bytes: &[u8]) -> Option<usize> {
    let lines = bytes.strip_prefix(b"P1")?.split(|&byte| byte == b'\n');
    let mut tokens = lines.zip(1..).flat_map(|(line, line_number)| {
        split_pnm_tokens(line).map(move |token| (token, line_number))
    });
    let mut parse_side = || parse_integer(tokens.next()?.0);
    let pixel_count = parse_side()?.checked_mul(parse_side()?)?;
    let mut digit_count = 0;
    tokens.find_map(|(token, line_number)| {
        digit_count += token.len();
        (digit_count > pixel_count).then_some(line_number)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_maze_titled_p1_is_not_an_image() {
        assert_eq!(detect_format(b"P1\n0 1 0\n0 0 0\n"), None);
        assert_eq!(detect_format(b"P1\n3 2\n0 1 0\n0 0 0\n"), Some(ImageFormat::Pnm));
    }

    #[test]
    fn excess_pbm_data_is_reported_at_its_line() {
        assert_eq!(find_excess_pbm_line(b"P1\n2 1\n0 1 # comment\n"), None);
        assert_eq!(find_excess_pbm_line(b"P1\n2 1\n0 1\n1 0\n"), Some(4));
    }
}
