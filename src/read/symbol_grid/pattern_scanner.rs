//! The SIMD fast path for cells whose symbol is one byte.
//!
//! Nearly all of a maze repeats one short *unit*: a cell with its delimiter, such as `0`, `1, ` or
//! `"0";`. Only one byte of the unit varies, between the two primary symbols. A window of 64 bytes
//! can therefore be compared with the repeated unit and converted to bits. Scanning stops at the
//! first unit that differs, which the slow path parses.

use super::WINDOW_BYTES;
use super::software_pext::SoftwarePext;
use crate::bitgrid::BitRow;
use fearless_simd::{Level, dispatch, prelude::*, u8x64};

/// Converts a row of two one-byte symbols to one bit per cell, by matching a repeated *unit*: the
/// text of one cell with its delimiter, such as `1, `.
pub struct PatternScanner {
    /// The text of one cell with its delimiter, such as `1, `, repeated to fill [`WINDOW_BYTES`].
    template: [u8; WINDOW_BYTES],
    /// The length in bytes of one cell with its delimiter, such as 3 for `1, `, or 0 before
    /// [`Self::set_cell_pattern`] is called.
    delimited_cell_len: usize,
    /// The length in bytes of one cell without its delimiter. The last cell of a row has no
    /// delimiter.
    cell_len: usize,
    /// Extracts one bit per cell from a mask with one bit per byte of `template`. It selects the
    /// symbol byte of each cell that fits in `template` with its delimiter.
    symbol_extractor: SoftwarePext,
    /// The bytes that represent a clear bit (index 0) and a set bit (index 1).
    symbols: [Option<u8>; 2],
}

impl Default for PatternScanner {
    fn default() -> Self {
        Self {
            template: [0; WINDOW_BYTES],
            delimited_cell_len: 0,
            cell_len: 0,
            symbol_extractor: SoftwarePext::default(),
            symbols: [None; 2],
        }
    }
}

impl PatternScanner {
    /// Records that the byte `symbol` represents `bit`.
    pub fn set_symbol(&mut self, symbol: u8, bit: bool) {
        self.symbols[usize::from(bit)] = Some(symbol);
    }

    /// Makes `unit`, the text of one cell with its delimiter such as `1, `, the pattern to match.
    /// Does nothing if `unit` is longer than [`WINDOW_BYTES`]. The cell's symbol is the byte at
    /// `symbol_offset`, and the delimiter starts at `cell_len`.
    pub fn set_cell_pattern(&mut self, unit: &[u8], symbol_offset: usize, cell_len: usize) {
        let matches_template =
            |offset: usize| offset == symbol_offset || unit[offset] == self.template[offset];
        let is_pattern_unchanged = unit.len() == self.delimited_cell_len
            && self.symbol_offset() == symbol_offset
            && (0..unit.len()).all(matches_template);
        if is_pattern_unchanged || unit.len() > WINDOW_BYTES {
            return;
        }
        for (template_byte, &unit_byte) in self.template.iter_mut().zip(unit.iter().cycle()) {
            *template_byte = unit_byte;
        }
        let units_per_window = WINDOW_BYTES / unit.len();
        let symbol_mask =
            (0..units_per_window).map(|index| 1 << (index * unit.len() + symbol_offset)).sum();
        self.symbol_extractor = SoftwarePext::new(symbol_mask);
        self.delimited_cell_len = unit.len();
        self.cell_len = cell_len;
    }

    /// Returns the offset of the symbol byte within the text of one cell, such as 1 for `"0";`.
    #[inline]
    fn symbol_offset(&self) -> usize {
        self.symbol_extractor.mask().trailing_zeros() as usize
    }

    /// Appends to `row` up to `max_cells` leading cells of `text` that match the pattern from
    /// [`Self::set_cell_pattern`], and returns the number of bytes consumed.
    #[inline]
    pub fn scan_cells(&self, text: &[u8], row: &mut BitRow, max_cells: usize) -> usize {
        let first_symbol = text.get(self.symbol_offset()).copied();
        if self.delimited_cell_len == 0
            || first_symbol.is_none()
            || !self.symbols.contains(&first_symbol)
        {
            return 0;
        }
        let delimiter_len = self.delimited_cell_len - self.cell_len;
        let max_cells = max_cells.min((text.len() + delimiter_len) / self.delimited_cell_len);
        let cell_count =
            dispatch!(Level::new(), simd => self.scan_windows(simd, text, row, max_cells));
        text.len().min(cell_count * self.delimited_cell_len)
    }

    /// Implements [`Self::scan_cells`] for one SIMD level, and returns the number of cells
    /// appended. `text` must be long enough for `max_cells` cells.
    #[inline(always)]
    fn scan_windows<S: Simd>(
        &self,
        simd: S,
        text: &[u8],
        row: &mut BitRow,
        max_cells: usize,
    ) -> usize {
        let units_per_window = WINDOW_BYTES / self.delimited_cell_len;
        let symbol_mask = self.symbol_extractor.mask();
        // Until both symbols are known, the known one substitutes for the other.
        let [clear_symbol, set_symbol] = self.symbols;
        let symbols = [clear_symbol.or(set_symbol), set_symbol.or(clear_symbol)];
        let symbols = symbols.map(|symbol| u8x64::splat(simd, symbol.unwrap_or(0)));
        let settable_mask = if set_symbol.is_some() { u64::MAX } else { 0 };

        let mut cell_count = 0;
        // For packed cells at a word boundary, the mask of a window is already a word of the row.
        if self.delimited_cell_len == 1 && row.len().is_multiple_of(WINDOW_BYTES) {
            let windows = text[..max_cells].as_chunks().0;
            for (word, window) in row.reserve_words(windows.len()).iter_mut().zip(windows) {
                let matches = match_symbols(simd, window, symbols);
                if matches.either_symbol != u64::MAX {
                    break;
                }
                *word = matches.set_symbol & settable_mask;
                cell_count += WINDOW_BYTES;
            }
            row.commit_words(cell_count / WINDOW_BYTES);
        }
        while cell_count < max_cells {
            let remaining = &text[cell_count * self.delimited_cell_len..];
            // Padding with the template supplies the delimiter that the last cell lacks.
            let mut padded_window = self.template;
            let window = remaining.first_chunk().unwrap_or_else(|| {
                padded_window[..remaining.len()].copy_from_slice(remaining);
                &padded_window
            });
            let matches = match_symbols(simd, window, symbols);
            let template_matches = u8x64::from_slice(simd, window)
                .simd_eq(u8x64::from_slice(simd, &self.template))
                .to_bitmask();
            let valid_bytes =
                (matches.either_symbol & symbol_mask) | (template_matches & !symbol_mask);
            let valid_len = valid_bytes.trailing_ones() as usize;
            // The comparison avoids a division in the common case.
            let valid_unit_count = if valid_len >= units_per_window * self.delimited_cell_len {
                units_per_window
            } else {
                valid_len / self.delimited_cell_len
            };
            let appended_count = valid_unit_count.min(max_cells - cell_count);
            let cell_bits = self.symbol_extractor.extract_bits(matches.set_symbol & settable_mask);
            let appended_mask = u64::MAX.unbounded_shr((WINDOW_BYTES - appended_count) as u32);
            row.push_bits(cell_bits & appended_mask, appended_count);
            cell_count += appended_count;
            if appended_count < units_per_window {
                break;
            }
        }
        cell_count
    }
}

/// Bitmasks with one bit for each of [`WINDOW_BYTES`] bytes of text.
struct SymbolMatches {
    /// The bytes that equal one of the two [`PatternScanner::symbols`].
    either_symbol: u64,
    /// The bytes that equal the symbol of a set bit.
    set_symbol: u64,
}

/// Compares each byte of `window` with the symbols of a clear bit and of a set bit, each broadcast
/// to all lanes.
#[inline(always)]
fn match_symbols<S: Simd>(
    simd: S,
    window: &[u8; WINDOW_BYTES],
    [clear_symbol, set_symbol]: [u8x64<S>; 2],
) -> SymbolMatches {
    let bytes = u8x64::from_slice(simd, window);
    SymbolMatches {
        either_symbol: (bytes.simd_eq(clear_symbol) | bytes.simd_eq(set_symbol)).to_bitmask(),
        set_symbol: bytes.simd_eq(set_symbol).to_bitmask(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use rand_pcg::Pcg64Mcg;
    use rand_pcg::rand_core::{Rng, SeedableRng};

    /// The format of one cell with its delimiter, as the text before and after the cell's symbol.
    struct UnitFormat {
        prefix: &'static str,
        suffix: &'static str,
        delimiter: &'static str,
    }

    const FORMATS: [UnitFormat; 5] = [
        UnitFormat { prefix: "", suffix: "", delimiter: "" },
        UnitFormat { prefix: "", suffix: "", delimiter: " " },
        UnitFormat { prefix: "", suffix: "", delimiter: ", " },
        UnitFormat { prefix: "\"", suffix: "\"", delimiter: ";" },
        UnitFormat { prefix: "", suffix: ".000000000000000000e+00", delimiter: " " },
    ];

    impl UnitFormat {
        fn format_unit(&self, bit: bool) -> Vec<u8> {
            format!("{}{}{}{}", self.prefix, u8::from(bit), self.suffix, self.delimiter).into()
        }

        fn create_scanner(&self, known_bits: &[bool]) -> PatternScanner {
            let mut scanner = PatternScanner::default();
            let unit = self.format_unit(known_bits[0]);
            scanner.set_cell_pattern(&unit, self.prefix.len(), unit.len() - self.delimiter.len());
            for &bit in known_bits {
                scanner.set_symbol(b'0' + u8::from(bit), bit);
            }
            scanner
        }

        /// The oracle: matches one cell at a time. Returns the bits and the bytes consumed.
        fn scan_scalar(
            &self,
            text: &[u8],
            known_bits: &[bool],
            max_cells: usize,
        ) -> (Vec<bool>, usize) {
            let (mut bits, mut consumed_len) = (Vec::new(), 0);
            for chunk in text.chunks(self.format_unit(false).len()).take(max_cells) {
                let is_match = |&&bit: &&bool| {
                    let unit = self.format_unit(bit);
                    unit.starts_with(chunk) && chunk.len() + self.delimiter.len() >= unit.len()
                };
                let Some(&bit) = known_bits.iter().find(is_match) else { break };
                bits.push(bit);
                consumed_len += chunk.len();
            }
            (bits, consumed_len)
        }
    }

    #[test]
    fn scan_matches_scalar_oracle() {
        let mut rng = Pcg64Mcg::seed_from_u64(1);
        let mut random_below = |bound: usize| rng.next_u32() as usize % bound;
        for case in 0..1000 {
            let format = &FORMATS[case % FORMATS.len()];
            let known_bits = [&[false, true][..], &[false], &[true]][random_below(3)];
            let mut text: Vec<u8> = (0..2 + random_below(200))
                .flat_map(|_| format.format_unit(known_bits[random_below(known_bits.len())]))
                .collect();
            text.truncate(text.len() - random_below(2 + format.delimiter.len()));
            if random_below(2) == 0 {
                let corrupted_offset = random_below(text.len());
                text[corrupted_offset] = b"01S,"[random_below(4)];
            }
            let max_cells = [usize::MAX, random_below(200)][random_below(2)];
            let initial_len = [0, 1, 63, 64][random_below(4)];
            let mut row = BitRow::default();
            row.push_bits(0, initial_len);

            let scanner = format.create_scanner(known_bits);
            let consumed_len = scanner.scan_cells(&text, &mut row, max_cells);

            let bits: Vec<_> = (initial_len..row.len()).map(|col| row.get(col)).collect();
            let expected = format.scan_scalar(&text, known_bits, max_cells);
            assert_eq!((bits, consumed_len), expected, "{}", text.escape_ascii());
        }
    }

    #[test]
    fn unit_longer_than_a_window_disables_the_fast_path() {
        let unit = format!("0{}", " ".repeat(WINDOW_BYTES));
        let mut scanner = PatternScanner::default();
        scanner.set_symbol(b'0', false);
        scanner.set_cell_pattern(unit.as_bytes(), 0, 1);
        assert_eq!(scanner.scan_cells(unit.as_bytes(), &mut BitRow::default(), usize::MAX), 0);
    }
}
