//! A growable bit vector that holds one row of cells. Parsers fill it and writers scan it.

use std::ops::Range;

/// A row of cells, one bit each, with column 0 in the lowest bit of the first word.
#[derive(Clone, Default)]
pub struct BitRow {
    /// The bits. The bits beyond `len` are always clear.
    words: Vec<u64>,
    /// The number of bits.
    len: usize,
}

impl BitRow {
    /// Returns the number of bits.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Removes all bits, and keeps the allocation.
    pub fn clear(&mut self) {
        self.words.clear();
        self.len = 0;
    }

    /// Appends `bit`.
    #[inline(always)]
    pub fn push(&mut self, bit: bool) {
        self.push_bits(bit.into(), 1);
    }

    /// Appends the lowest `count` bits of `bits`, lowest first. The higher bits must be clear.
    #[inline(always)]
    pub fn push_bits(&mut self, bits: u64, count: usize) {
        let bit_offset = self.len % 64;
        match self.words.last_mut() {
            Some(last_word) if bit_offset > 0 => {
                *last_word |= bits << bit_offset;
                if bit_offset + count > 64 {
                    self.words.push(bits >> (64 - bit_offset));
                }
            }
            _ if count > 0 => self.words.push(bits),
            _ => {}
        }
        self.len += count;
    }

    /// Appends the bits of `source` in `range`. Indices beyond the length of `source` yield clear
    /// bits.
    pub fn push_range(&mut self, source: &Self, range: Range<usize>) {
        let load_word = |index: usize| u128::from(source.words.get(index).copied().unwrap_or(0));
        for chunk_start in range.clone().step_by(64) {
            let count = (range.end - chunk_start).min(64);
            let bits = (load_word(chunk_start / 64 + 1) << 64 | load_word(chunk_start / 64))
                >> (chunk_start % 64);
            self.push_bits(bits as u64 & u64::MAX >> (64 - count), count);
        }
    }

    /// Returns `count` words at the end of the row for the caller to fill. The length must be a
    /// multiple of 64, and [`Self::commit_words`] must be called next.
    #[inline(always)]
    pub fn reserve_words(&mut self, count: usize) -> &mut [u64] {
        self.words.resize(self.len / 64 + count, 0);
        &mut self.words[self.len / 64..]
    }

    /// Appends the first `count` words from [`Self::reserve_words`], and discards the others.
    #[inline(always)]
    pub fn commit_words(&mut self, count: usize) {
        self.len += 64 * count;
        self.words.truncate(self.len / 64);
    }

    /// Replaces the row with the first `len` bits of `bytes`, lowest bit first.
    pub fn assign_from_bytes(&mut self, bytes: impl Iterator<Item = u8>, len: usize) {
        self.words.clear();
        self.words.resize(len.div_ceil(64), 0);
        let slots: &mut [u8] = bytemuck::cast_slice_mut(&mut self.words);
        slots.iter_mut().zip(bytes).for_each(|(slot, byte)| *slot = byte);
        self.words.iter_mut().for_each(|word| *word = u64::from_le(*word));
        if let Some(last_word) = self.words.last_mut() {
            *last_word &= u64::MAX >> (len.wrapping_neg() % 64);
        }
        self.len = len;
    }

    /// Returns the bits in words of 64, padded with clear bits.
    pub fn words(&self) -> &[u64] {
        &self.words
    }

    /// Returns the bits in bytes, padded with clear bits to a whole word.
    pub fn bytes(&self) -> impl Iterator<Item = u8> {
        self.words.iter().flat_map(|word| word.to_le_bytes())
    }

    /// Returns the bit in column `col`.
    #[inline]
    pub fn get(&self, col: usize) -> bool {
        self.words[col / 64] >> (col % 64) & 1 != 0
    }

    /// Returns the first column at or after `start` that equals `bit`, or the length if none does.
    fn find_bit(&self, start: usize, bit: bool) -> usize {
        let invert_mask = if bit { 0 } else { u64::MAX };
        let mut search_mask = u64::MAX << (start % 64);
        for (index, word) in self.words.iter().enumerate().skip(start / 64) {
            let matching_bits =
                (word ^ invert_mask) & std::mem::replace(&mut search_mask, u64::MAX);
            if matching_bits != 0 {
                return self.len.min(index * 64 + matching_bits.trailing_zeros() as usize);
            }
        }
        self.len
    }

    /// Returns the column range of each run of set bits, from left to right.
    pub fn runs(&self) -> impl Iterator<Item = Range<usize>> {
        let mut end = 0;
        std::iter::from_fn(move || {
            let start = self.find_bit(end, true);
            end = self.find_bit(start, false);
            (start < end).then_some(start..end)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn build_row(len: usize, is_set: impl Fn(usize) -> bool) -> BitRow {
        let mut row = BitRow::default();
        (0..len).for_each(|col| row.push(is_set(col)));
        row
    }

    #[test]
    fn push_bits_carries_into_next_word() {
        let mut row = build_row(62, |_| false);
        row.push_bits(0b1101, 4);
        assert_eq!((row.len(), row.words()), (66, &[1 << 62, 0b11][..]));
    }

    #[test]
    fn push_range_pads_with_clear_bits() {
        let source = build_row(130, |col| col % 3 == 0);
        let mut row = BitRow::default();
        row.push_range(&source, 61..200);
        let expected = build_row(139, |col| col + 61 < 130 && (col + 61) % 3 == 0);
        assert_eq!((row.len(), row.words()), (139, expected.words()));
    }

    #[test]
    fn set_bytes_clears_bits_beyond_len() {
        let mut row = build_row(100, |_| true);
        row.assign_from_bytes([0x81, 0xff].into_iter(), 10);
        assert_eq!((row.len(), row.words()), (10, &[0x381][..]));
    }

    #[test]
    fn commit_words_discards_unused_words() {
        let mut row = build_row(64, |col| col == 0);
        row.reserve_words(3).copy_from_slice(&[2, 3, 4]);
        row.commit_words(1);
        assert_eq!((row.len(), row.words()), (128, &[1, 2][..]));
    }

    #[test]
    fn runs_cross_word_boundaries_and_stop_at_len() {
        let expected = [0..1, 60..130, 191..192];
        let row = build_row(192, |col| expected.iter().any(|run| run.contains(&col)));
        assert_eq!(row.runs().collect::<Vec<_>>(), expected);
        assert_eq!(build_row(70, |_| false).runs().count(), 0);
    }
}
