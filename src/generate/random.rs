//! A pseudorandom number generator whose output never changes between releases.

/// The odd constant, 2¹²⁸ divided by the golden ratio, that spreads a small seed over the state.
const SEED_MULTIPLIER: u128 = 0x9e37_79b9_7f4a_7c15_f39c_c060_5ced_c835;
/// The multiplier that PCG defines for a 128-bit state.
const STATE_MULTIPLIER: u128 = 0x2360_ed05_1fc6_5da4_4385_df64_9fcc_f645;

/// The generator PCG XSL RR 128/64 (MCG).
///
/// It is implemented here because its stream is fixed by its definition, whereas the seeding and
/// range sampling of a library may change.
pub struct Pcg64Mcg {
    state: u128,
}

impl Pcg64Mcg {
    /// Returns the generator for `seed`.
    pub fn new(seed: u64) -> Self {
        // The state of a multiplicative generator must be odd.
        Self { state: (2 * u128::from(seed) + 1).wrapping_mul(SEED_MULTIPLIER) }
    }

    /// Returns a random number in `0..bound`. The bias is at most `bound` in 2⁶⁴.
    #[inline(always)]
    pub fn next_below(&mut self, bound: usize) -> usize {
        self.state = self.state.wrapping_mul(STATE_MULTIPLIER);
        let folded_state = (self.state >> 64) as u64 ^ self.state as u64;
        let bits = folded_state.rotate_right((self.state >> 122) as u32);
        ((u128::from(bits) * bound as u128) >> 64) as usize
    }

    /// Permutes `items` with the Fisher-Yates shuffle.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.next_below(last + 1));
        }
    }
}
