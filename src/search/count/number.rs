//! The arbitrary-precision integer type of route counts.

use num_bigint::BigUint;
use std::fmt;
use std::ops::{AddAssign, Mul};

/// An unsigned integer of any size. It prints in decimal.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Count(Representation);

/// The storage of a [`Count`].
///
/// A plain [`BigUint`] allocates for any value above 64 bits. Counting clones, adds and multiplies
/// a count for every state, and an open 12x12 maze already has a count of 98 bits, so values of up
/// to 128 bits are stored inline.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
enum Representation {
    Small(u128),
    /// A value that is always greater than `u128::MAX`, so each value has one representation, and
    /// the derived ordering is numeric.
    Large(BigUint),
}

use Representation::{Large, Small};

impl Count {
    /// Returns the value, or `None` if it exceeds `u128::MAX`.
    pub fn to_u128(&self) -> Option<u128> {
        if let Small(value) = self.0 { Some(value) } else { None }
    }

    /// Returns the number of full 64-bit words on the heap, which measures the cost of an addition.
    pub(super) fn heap_word_count(&self) -> u64 {
        if let Large(value) = &self.0 { value.bits() / 64 } else { 0 }
    }

    fn to_biguint(&self) -> BigUint {
        match &self.0 {
            Small(value) => BigUint::from(*value),
            Large(value) => value.clone(),
        }
    }
}

impl From<u128> for Count {
    fn from(value: u128) -> Self {
        Self(Small(value))
    }
}

impl AddAssign<&Self> for Count {
    #[inline]
    fn add_assign(&mut self, addend: &Self) {
        match (&mut self.0, &addend.0) {
            (Small(left), Small(right)) if let Some(sum) = left.checked_add(*right) => *left = sum,
            (Large(left), Large(right)) => *left += right,
            _ => self.0 = Large(self.to_biguint() + addend.to_biguint()),
        }
    }
}

impl Mul for &Count {
    type Output = Count;

    #[inline]
    fn mul(self, factor: Self) -> Count {
        match (self.to_u128(), factor.to_u128()) {
            (_, Some(1)) | (Some(0), _) => self.clone(),
            (_, Some(0)) => factor.clone(),
            (Some(left), Some(right)) if let Some(product) = left.checked_mul(right) => {
                product.into()
            }
            _ => Count(Large(self.to_biguint() * factor.to_biguint())),
        }
    }
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.to_biguint().fmt(f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sum_and_product_above_u128_max_are_exact_and_equal() {
        let mut sum = Count::from(u128::MAX);
        sum += &Count::from(1);
        assert_eq!(sum.to_u128(), None);
        assert_eq!(sum.to_string(), "340282366920938463463374607431768211456");
        assert_eq!(&Count::from(1 << 64) * &Count::from(1 << 64), sum);
        assert_eq!(&sum * &Count::from(0), Count::from(0));
    }
}
