//! The SIMD fast path for packed cells whose symbols may be several UTF-8 bytes, such as `█`.

use super::WINDOW_BYTES;
use crate::bitgrid::{BitRow, tile};
use fearless_simd::{Level, dispatch, prelude::*, u8x64};

/// A byte that never occurs in UTF-8, and so matches no symbol.
const PADDING_BYTE: u8 = 0xff;

/// Converts a row of two distinct characters, such as `█` and a space, to one bit per cell. The
/// characters may have any UTF-8 length.
#[derive(Default)]
pub struct MultibyteScanner {
    /// The characters that represent a clear bit (index 0) and a set bit (index 1).
    symbols: [Option<char>; 2],
}

impl MultibyteScanner {
    /// Records that the character `symbol` represents `bit`.
    pub fn set_symbol(&mut self, symbol: char, bit: bool) {
        self.symbols[usize::from(bit)] = Some(symbol);
    }

    /// Returns true if either symbol is outside ASCII, so that this scanner is required.
    #[inline]
    pub fn has_multibyte_symbol(&self) -> bool {
        self.symbols.iter().flatten().any(|symbol| !symbol.is_ascii())
    }

    /// Appends to `row` the leading cells of `text` that hold either symbol, and returns the number
    /// of bytes consumed.
    pub fn scan_cells(&self, text: &[u8], row: &mut BitRow) -> usize {
        dispatch!(Level::new(), simd => self.scan_windows(simd, text, row))
    }

    /// Implements [`Self::scan_cells`] for one SIMD level.
    #[inline(always)]
    fn scan_windows<S: Simd>(&self, simd: S, text: &[u8], row: &mut BitRow) -> usize {
        let [clear_buffer, set_buffer] = &mut [[0; char::MAX_LEN_UTF8]; 2];
        let clear_utf8 = encode_symbol(self.symbols[0], clear_buffer);
        let set_utf8 = encode_symbol(self.symbols[1], set_buffer);
        let mut offset = 0;
        loop {
            let remaining = &text[offset..];
            let mut padded_window = [PADDING_BYTE; WINDOW_BYTES];
            let window = remaining.first_chunk().unwrap_or_else(|| {
                padded_window[..remaining.len()].copy_from_slice(remaining);
                &padded_window
            });
            let bytes = u8x64::from_slice(simd, window);
            let clear_starts = find_symbol_starts(simd, clear_utf8, bytes);
            let set_starts = find_symbol_starts(simd, set_utf8, bytes);
            // Characters never overlap, so the product extends each start bit over its character.
            let matched_bytes = (clear_starts * ((1 << clear_utf8.len()) - 1))
                | (set_starts * ((1 << set_utf8.len()) - 1));
            let matched_prefix = matched_bytes & !matched_bytes.wrapping_add(1);
            let cell_starts = (clear_starts | set_starts) & matched_prefix;

            let reversed_bits = tile::iter_set_bits(cell_starts)
                .fold(0_u64, |bits, start| bits << 1 | set_starts >> start & 1);
            let cell_count = cell_starts.count_ones();
            let cell_bits = reversed_bits.reverse_bits().unbounded_shr(u64::BITS - cell_count);
            row.push_bits(cell_bits, cell_count as usize);

            let matched_len = matched_bytes.trailing_ones() as usize;
            offset += matched_len;
            // A mismatch near the end of the window may be a character that continues in the next.
            if matched_len + char::MAX_LEN_UTF8 <= WINDOW_BYTES {
                return offset;
            }
        }
    }
}

/// Encodes `symbol` into `buffer` and returns its UTF-8 bytes, which are empty for `None`.
#[inline(always)]
fn encode_symbol(symbol: Option<char>, buffer: &mut [u8; char::MAX_LEN_UTF8]) -> &[u8] {
    symbol.map_or(&[], |symbol| symbol.encode_utf8(buffer).as_bytes())
}

/// Returns a bitmask of the offsets in `window` at which a complete `symbol` starts. An empty
/// `symbol` matches nowhere.
#[inline(always)]
fn find_symbol_starts<S: Simd>(simd: S, symbol: &[u8], window: u8x64<S>) -> u64 {
    let mut starts = if symbol.is_empty() { 0 } else { u64::MAX };
    for (offset, &byte) in symbol.iter().enumerate() {
        starts &= window.simd_eq(u8x64::splat(simd, byte)).to_bitmask() >> offset;
    }
    starts
}

#[cfg(test)]
mod tests {
    use super::*;
    use rand_pcg::Pcg64Mcg;
    use rand_pcg::rand_core::{Rng, SeedableRng};

    /// Characters of every encoded length, some of which share leading bytes.
    const ALPHABET: [char; 7] = [' ', '#', '·', '█', '░', '🟥', '🟩'];

    /// The oracle: matches one character at a time. Returns the bits and the bytes consumed.
    fn scan_scalar(text: &str, symbols: [Option<char>; 2]) -> (Vec<bool>, usize) {
        let unmatched = text.trim_start_matches(|character| symbols.contains(&Some(character)));
        let matched = &text[..text.len() - unmatched.len()];
        (matched.chars().map(|character| Some(character) == symbols[1]).collect(), matched.len())
    }

    #[test]
    fn scan_matches_scalar_oracle() {
        let mut rng = Pcg64Mcg::seed_from_u64(1);
        let mut random_below = |bound: usize| rng.next_u32() as usize % bound;
        for _ in 0..1000 {
            let mut symbols = [(); 2].map(|()| Some(ALPHABET[random_below(ALPHABET.len())]));
            if symbols[0] == symbols[1] {
                symbols[random_below(2)] = None;
            }
            let mut text = String::new();
            for _ in 0..random_below(200) {
                let is_arbitrary = random_below(100) == 0;
                let arbitrary_symbol = Some(ALPHABET[random_below(ALPHABET.len())]);
                text.extend(if is_arbitrary { arbitrary_symbol } else { symbols[random_below(2)] });
            }
            let mut row = BitRow::default();

            let consumed_len = MultibyteScanner { symbols }.scan_cells(text.as_bytes(), &mut row);

            let bits: Vec<_> = (0..row.len()).map(|col| row.get(col)).collect();
            assert_eq!((bits, consumed_len), scan_scalar(&text, symbols), "{symbols:?} {text:?}");
        }
    }

    #[test]
    fn scanner_is_required_only_for_a_symbol_outside_ascii() {
        let mut scanner = MultibyteScanner::default();
        scanner.set_symbol(' ', false);
        assert!(!scanner.has_multibyte_symbol());
        scanner.set_symbol('█', true);
        assert!(scanner.has_multibyte_symbol());
    }
}
