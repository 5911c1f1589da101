//! Parallel bit extract (the x86 `PEXT` instruction) in portable code, for a mask that is reused.

use crate::bitgrid::tile;

/// The number of shift stages of a [`SoftwarePext`]: one per bit of a shift distance below 64.
const STAGE_COUNT: usize = 6;

/// The precomputed shifts that pack the bits selected by one mask into the low bits of a word.
///
/// Each selected bit moves right by the number of unselected bits below it. Stage `k` shifts by
/// `2^k` the bits whose distance has bit `k` set.
#[derive(Default)]
pub struct SoftwarePext {
    mask: u64,
    /// For each stage `k`, which shifts by `2^k`, the bits that move, at their indices after the
    /// preceding stages.
    stage_masks: [u64; STAGE_COUNT],
}

impl SoftwarePext {
    /// Precomputes the extraction of the bits that are set in `mask`.
    pub fn new(mask: u64) -> Self {
        let stage_masks = std::array::from_fn(|stage| {
            let mut stage_mask = 0;
            for (target_index, source_index) in tile::iter_set_bits(mask).enumerate() {
                let distance = source_index - target_index;
                let current_index = source_index - distance % (1 << stage);
                stage_mask |= (distance as u64 >> stage & 1) << current_index;
            }
            stage_mask
        });
        Self { mask, stage_masks }
    }

    /// Returns the mask of the bits that are extracted.
    #[inline(always)]
    pub fn mask(&self) -> u64 {
        self.mask
    }

    /// Returns the bits of `word` that the mask selects, packed into the low bits in order.
    #[inline(always)]
    pub fn extract_bits(&self, word: u64) -> u64 {
        let mut bits = word & self.mask;
        for (stage, &stage_mask) in self.stage_masks.iter().enumerate() {
            bits = (bits & !stage_mask) | (bits & stage_mask) >> (1 << stage);
        }
        bits
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use rand_pcg::Pcg64Mcg;
    use rand_pcg::rand_core::{Rng, SeedableRng};

    /// The oracle: extracts one bit at a time.
    fn extract_bits_scalar(word: u64, mask: u64) -> u64 {
        let indices = (0..64).rev().filter(|index| mask >> index & 1 == 1);
        indices.fold(0, |bits, index| bits << 1 | word >> index & 1)
    }

    #[test]
    fn extraction_matches_scalar_oracle() {
        let mut rng = Pcg64Mcg::seed_from_u64(1);
        let mut masks = vec![0, 1, 1 << 63, u64::MAX];
        for _ in 0..200 {
            let [first, second, third] = std::array::from_fn(|_| rng.next_u64());
            masks.extend([first, first & second & third, first | second]);
        }
        for mask in masks {
            for word in [u64::MAX, rng.next_u64()] {
                let actual = SoftwarePext::new(mask).extract_bits(word);
                assert_eq!(actual, extract_bits_scalar(word, mask), "{word:#x}, mask {mask:#x}");
            }
        }
    }
}
