//! Moves packed into one word, which is how a [`Route`](crate::Route) stores them.

use crate::geometry::Direction;

/// A sequence of up to [`Self::CAPACITY`] moves in one word, three bits each.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct PackedMoves {
    /// The index in [`Direction::ALL`] of each move, the first in the lowest bits. Unused bits are
    /// 0.
    pub bits: u64,
    /// The number of moves.
    pub len: usize,
}

impl PackedMoves {
    /// The maximum number of moves in a word.
    pub const CAPACITY: usize = 21;
    /// A mask of the lowest of the three bits of every move. Multiplying a direction's index by
    /// this mask repeats that direction in every move.
    pub const LOW_BITS: u64 = 0o111_111_111_111_111_111_111;

    /// Returns the direction if the word is full and all of its moves are equal.
    #[inline(always)]
    pub fn uniform_direction(self) -> Option<Direction> {
        (self.len == Self::CAPACITY && self.bits == (self.bits & 7) * Self::LOW_BITS)
            .then_some(Direction::from_bits(self.bits as usize))
    }

    /// Returns the moves that retrace these: the opposite directions, in reverse order.
    pub fn reversed(self) -> Self {
        // As in `Direction::opposite`: flip the low bit, and for a diagonal the middle one too.
        let opposite_moves = self.bits ^ Self::LOW_BITS ^ (self.bits >> 2 & Self::LOW_BITS) << 1;
        // Reversing the word also reverses each move's three bits, so bits 0 and 2 are swapped back.
        let bit_reversed = opposite_moves.reverse_bits() >> 1 >> (3 * (Self::CAPACITY - self.len));
        let bits = (bit_reversed & Self::LOW_BITS) << 2
            | bit_reversed & (Self::LOW_BITS << 1)
            | (bit_reversed >> 2 & Self::LOW_BITS);
        Self { bits, ..self }
    }

    /// Returns the moves from `index` on. `index` must not exceed `len`.
    #[inline(always)]
    pub fn skip(self, index: usize) -> Self {
        Self { bits: self.bits >> (3 * index), len: self.len - index }
    }

    /// Returns the number of consecutive moves at the start that equal `direction`.
    #[inline(always)]
    pub fn count_leading(self, direction: Direction) -> usize {
        let differing_bits = self.bits ^ (direction as u64 * Self::LOW_BITS);
        self.len.min(differing_bits.trailing_zeros() as usize / 3)
    }

    /// Returns the sequence with each move repeated twice, in words of at most 14 moves.
    #[inline(always)]
    pub fn doubled(self) -> impl Iterator<Item = Self> {
        (0..self.len).step_by(7).map(move |chunk_start| {
            // Spread seven moves to every other octal digit. The product copies each into its gap.
            let Self { mut bits, len } = self.skip(chunk_start);
            bits &= 0o777_7777;
            bits = (bits | bits << 12) & 0o7777_0000_7777;
            bits = (bits | bits << 6) & 0o77_0077_0077_0077;
            bits = (bits | bits << 3) & 0o707_0707_0707_0707;
            Self { bits: bits * 0o11, len: 2 * len.min(7) }
        })
    }

    /// Returns the moves in order.
    #[inline(always)]
    pub fn moves(self) -> impl DoubleEndedIterator<Item = Direction> {
        (0..self.len).map(move |index| Direction::from_bits((self.bits >> (3 * index)) as usize))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use Direction::{Down, DownRight, Left, Up};

    fn pack(moves: &[Direction]) -> PackedMoves {
        let bits = moves.iter().rfold(0, |bits, &direction| bits << 3 | direction as u64);
        PackedMoves { bits, len: moves.len() }
    }

    /// Returns a sequence of every possible length, starting from every direction.
    fn generate_sequences() -> impl Iterator<Item = Vec<Direction>> {
        (0..=PackedMoves::CAPACITY).flat_map(|len| {
            (0..8).map(move |offset| {
                (0..len).map(|index| Direction::from_bits(offset + 3 * index)).collect()
            })
        })
    }

    #[test]
    fn reversed_has_opposite_moves_in_reverse_order() {
        for moves in generate_sequences() {
            let expected: Vec<_> = moves.iter().rev().copied().map(Direction::opposite).collect();
            assert_eq!(pack(&moves).reversed().moves().collect::<Vec<_>>(), expected);
        }
    }

    #[test]
    fn doubled_repeats_each_move() {
        for moves in generate_sequences() {
            let expected: Vec<_> = moves.iter().flat_map(|&direction| [direction; 2]).collect();
            let actual: Vec<_> = pack(&moves).doubled().flat_map(PackedMoves::moves).collect();
            assert_eq!(actual, expected);
        }
    }

    #[test]
    fn count_leading_stops_at_first_turn_or_at_len() {
        let packed = pack(&[Left, Left, Down, Up, Up]);
        assert_eq!(packed.count_leading(Left), 2);
        assert_eq!(packed.count_leading(Down), 0);
        // `Up` is encoded as 0, as the unused bits are.
        assert_eq!(packed.skip(3).count_leading(Up), 2);
    }

    #[test]
    fn uniform_direction_requires_full_word_without_turn() {
        let mut moves = [DownRight; PackedMoves::CAPACITY];
        assert_eq!(pack(&moves).uniform_direction(), Some(DownRight));
        assert_eq!(pack(&[Up; PackedMoves::CAPACITY - 1]).uniform_direction(), None);
        moves[PackedMoves::CAPACITY - 1] = Left;
        assert_eq!(pack(&moves).uniform_direction(), None);
    }
}
