//! Route lengths that add and compare exactly, even with diagonals of √2.

use super::{Diagonal, Loc};
use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::iter::Sum;
use std::ops::{Add, AddAssign};

/// A length in fixed point, in which a cardinal move costs `UNIT_COST`.
///
/// `SQRT_2_COST / UNIT_COST` is a convergent of √2, so no fraction with a smaller denominator lies
/// between that ratio and √2. Costs therefore compare as the true lengths do, up to `UNIT_COST`
/// diagonal moves, which is more than any maze has cells.
pub(crate) type Cost = u64;

/// The cost of a move of length 1.
const UNIT_COST: Cost = 3_166_815_962;
/// The cost of a move of length √2.
const SQRT_2_COST: Cost = 4_478_554_083;
/// The maximum cost of a sum of lengths. A larger sum could have more than `UNIT_COST` diagonal
/// moves, and would not be exact.
const MAX_SUM_COST: Cost = 4_000_000_000 * UNIT_COST;

impl Diagonal {
    /// Returns the cost of `cardinal_count` cardinal moves and `diagonal_count` diagonal moves.
    #[inline(always)]
    pub(crate) fn compute_cost(self, cardinal_count: usize, diagonal_count: usize) -> Cost {
        let diagonal_total = (diagonal_count as Cost).saturating_mul(self.diagonal_cost());
        (cardinal_count as Cost * UNIT_COST).saturating_add(diagonal_total)
    }

    /// Returns the cost of a shortest route from `from` to `to` in a maze without walls: the
    /// Manhattan, Chebyshev or octile distance.
    #[inline(always)]
    pub(crate) fn free_space_cost(self, from: Loc, to: Loc) -> Cost {
        let row_distance = from.row.abs_diff(to.row) as Cost;
        let col_distance = from.col.abs_diff(to.col) as Cost;
        let diagonal_surcharge = self.diagonal_cost() - UNIT_COST;
        row_distance.max(col_distance) * UNIT_COST
            + row_distance.min(col_distance) * diagonal_surcharge
    }

    /// Returns the maximum number of cells that a route of `cost` can advance along one axis, if it
    /// also advances `cross_extent` cells along the other axis.
    pub(crate) fn max_extent(self, cost: Cost, cross_extent: usize) -> usize {
        let cross_extent = cross_extent as Cost;
        let diagonal_surcharge = self.diagonal_cost() - UNIT_COST;
        let extent_as_major_axis = (cost - cross_extent * diagonal_surcharge) / UNIT_COST;
        let extent_as_minor_axis =
            (cost - cross_extent * UNIT_COST).checked_div(diagonal_surcharge).unwrap_or(Cost::MAX);
        extent_as_major_axis.min(extent_as_minor_axis) as usize
    }

    /// Returns the cost of reaching a diagonal neighbour, which is two moves under
    /// `Diagonal::None`.
    #[inline(always)]
    fn diagonal_cost(self) -> Cost {
        [2 * UNIT_COST, UNIT_COST, SQRT_2_COST][self as usize]
    }
}

/// The exact length of a route.
///
/// It prints as an integer, or with eight decimals if it was measured under [`Diagonal::Octile`].
/// Lengths compare by value alone.
///
/// ```
/// use mazesolve::{Diagonal, Loc, Route};
///
/// let leg = Route::from_locs([(0, 0), (1, 1)].map(Loc::from), Diagonal::Octile)?.length();
/// assert_eq!(format!("{:6.2}", leg + leg), "  2.83");
/// # Ok::<(), mazesolve::BadRoute>(())
/// ```
#[derive(Clone, Copy, Default, Eq)]
pub struct Length {
    cost: Cost,
    /// True if the length was measured under [`Diagonal::Octile`]. This affects only formatting.
    is_octile: bool,
}

impl Length {
    /// Returns the length of a route of `cost` under the rule `diagonal`.
    pub(crate) fn new(cost: Cost, diagonal: Diagonal) -> Self {
        Self { cost, is_octile: diagonal == Diagonal::Octile }
    }

    /// Returns the length of `moves` cardinal moves.
    pub(crate) fn from_move_count(moves: usize) -> Self {
        Self::new(Diagonal::None.compute_cost(moves, 0), Diagonal::None)
    }

    /// Returns the length in fixed point, as a [`Cost`].
    pub(crate) fn cost(self) -> Cost {
        self.cost
    }

    /// Returns the number of moves of length 1, and the number of length √2.
    fn move_counts(self) -> (u64, u64) {
        // `SQRT_2_COST² = 2·UNIT_COST² + 1`, so `SQRT_2_COST` is its own inverse modulo `UNIT_COST`.
        let sqrt_2_count = self.cost % UNIT_COST * (SQRT_2_COST - UNIT_COST) % UNIT_COST;
        (self.cost.saturating_sub(sqrt_2_count * SQRT_2_COST) / UNIT_COST, sqrt_2_count)
    }

    /// Returns the number of moves.
    pub fn moves(self) -> usize {
        let (unit_count, sqrt_2_count) = self.move_counts();
        (unit_count + sqrt_2_count) as usize
    }

    /// Returns a description such as `14 moves`, or `13 moves, length 13.41421356` if the length
    /// was measured under [`Diagonal::Octile`].
    pub fn in_words(self) -> String {
        let plural_suffix = if self.moves() == 1 { "" } else { "s" };
        let moves = format!("{} move{plural_suffix}", self.moves());
        if self.is_octile { format!("{moves}, length {self}") } else { moves }
    }

    /// Returns the length as a floating-point number.
    pub fn to_f64(self) -> f64 {
        let (unit_count, sqrt_2_count) = self.move_counts();
        unit_count as f64 + sqrt_2_count as f64 * std::f64::consts::SQRT_2
    }
}

impl PartialEq for Length {
    fn eq(&self, other: &Self) -> bool {
        self.cost == other.cost
    }
}

impl Hash for Length {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.cost.hash(state);
    }
}

impl PartialOrd for Length {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for Length {
    fn cmp(&self, other: &Self) -> Ordering {
        self.cost.cmp(&other.cost)
    }
}

impl fmt::Debug for Length {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Length({self})")
    }
}

impl fmt::Display for Length {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let has_flags = f.width().is_some() || f.sign_plus();
        match self.move_counts() {
            _ if f.precision().is_some() => self.to_f64().fmt(f),
            (unit_count, _) if !self.is_octile => unit_count.fmt(f),
            _ if has_flags => f.pad_integral(true, "", &format!("{:.8}", self.to_f64())),
            // Formatting an integer is faster than formatting the equal float.
            (unit_count, 0) => write!(f, "{unit_count}.00000000"),
            _ => write!(f, "{:.8}", self.to_f64()),
        }
    }
}

/// The sum prints with decimals if either operand was measured under [`Diagonal::Octile`].
///
/// # Panics
///
/// Panics if the sum exceeds four billion.
impl Add for Length {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        let cost = self.cost.checked_add(other.cost).filter(|&cost| cost <= MAX_SUM_COST);
        Self {
            cost: cost.expect("the sum of lengths is too long"),
            is_octile: self.is_octile || other.is_octile,
        }
    }
}

impl AddAssign for Length {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sum for Length {
    fn sum<I: Iterator<Item = Self>>(lengths: I) -> Self {
        lengths.fold(Self::default(), Add::add)
    }
}

#[cfg(feature = "serde")]
mod serialization {
    use super::{Length, MAX_SUM_COST, SQRT_2_COST, UNIT_COST};
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    /// The serialized form of a [`Length`].
    #[derive(Serialize, Deserialize)]
    #[serde(rename = "Length")]
    struct Fields {
        unit_moves: u64,
        sqrt_2_moves: u64,
        is_octile: bool,
    }

    impl Serialize for Length {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            let (unit_moves, sqrt_2_moves) = self.move_counts();
            Fields { unit_moves, sqrt_2_moves, is_octile: self.is_octile }.serialize(serializer)
        }
    }

    impl<'de> Deserialize<'de> for Length {
        fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
            let Fields { unit_moves, sqrt_2_moves, is_octile } = Fields::deserialize(deserializer)?;
            if sqrt_2_moves > 0 && !is_octile {
                return Err(Error::custom(format_args!(
                    "expected sqrt_2_moves = 0 unless is_octile, found {sqrt_2_moves}"
                )));
            }
            let cost = unit_moves
                .saturating_mul(UNIT_COST)
                .saturating_add(sqrt_2_moves.saturating_mul(SQRT_2_COST));
            if cost > MAX_SUM_COST {
                return Err(Error::custom(format_args!(
                    "expected a length of at most {}, found {unit_moves} + {sqrt_2_moves}√2",
                    MAX_SUM_COST / UNIT_COST
                )));
            }
            Ok(Self { cost, is_octile })
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn octile_length(cardinal_count: usize, diagonal_count: usize) -> Length {
        Length::new(Diagonal::Octile.compute_cost(cardinal_count, diagonal_count), Diagonal::Octile)
    }

    #[test]
    fn move_counts_are_recovered_from_cost() {
        for (cardinal_count, diagonal_count) in
            [(0, 0), (7, 0), (0, 7), (12, 1), (999_999_999, 1_000_000_001)]
        {
            assert_eq!(
                octile_length(cardinal_count, diagonal_count).move_counts(),
                (cardinal_count as u64, diagonal_count as u64)
            );
        }
    }

    #[test]
    fn lengths_closer_than_f64_precision_compare_exactly() {
        // 768398401² is 2·543339720² + 1, and 1855077841² is 2·1311738121² - 1.
        assert!(octile_length(768_398_401, 0) > octile_length(0, 543_339_720));
        assert!(octile_length(1_855_077_841, 0) < octile_length(0, 1_311_738_121));
    }
}
