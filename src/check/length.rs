//! Compares the numbers of an answer with the lengths of its routes.

use super::parser::DeclaredLength;
use crate::geometry::{Diagonal, Length};
use crate::syntax::lexer::Decimal;
use rustc_hash::FxHashSet;

/// The relative error of a length that a program sums in single precision.
const SUMMATION_RELATIVE_ERROR: f64 = 1e-6;
/// The absolute limit on the error that [`SUMMATION_RELATIVE_ERROR`] allows, so that long routes
/// are compared exactly too.
const MAX_SUMMATION_ERROR: f64 = 0.001;

/// Returns true if `number` is `length`, rounded to the printed precision of at least one decimal.
pub fn is_rounded_length(number: Decimal, length: f64) -> bool {
    let rounding_error = 0.5 / 10_f64.powf(number.fraction_digits.max(1) as f64);
    let summation_error = (SUMMATION_RELATIVE_ERROR * length).min(MAX_SUMMATION_ERROR);
    (number.value - length).abs() <= rounding_error + summation_error
}

/// Returns the first of `declared_lengths` that is not the length, the move count or the cell count
/// for one of `route_lengths`. A mismatch with [`DeclaredLength::is_certain`] takes precedence over
/// any other.
pub fn find_mismatched_length(
    declared_lengths: &[DeclaredLength],
    route_lengths: impl Iterator<Item = Length>,
    diagonal: Diagonal,
) -> Option<&DeclaredLength> {
    let mut counts = FxHashSet::default();
    let mut lengths = Vec::new();
    for length in route_lengths {
        counts.extend([length.moves(), length.moves() + 1]);
        lengths.push(length.to_f64());
    }
    lengths.sort_by(f64::total_cmp);
    let is_match = |number @ Decimal { value, fraction_digits }: Decimal| {
        // Under octile, `2.00` is a weighted length rather than a count.
        let may_be_count = value == value as usize as f64
            && (fraction_digits == 0 || diagonal != Diagonal::Octile);
        let index = lengths.partition_point(|&length| length < value);
        let mut nearest_lengths = lengths[index.saturating_sub(1)..].iter().take(2);
        may_be_count && counts.contains(&(value as usize))
            || nearest_lengths.any(|&length| is_rounded_length(number, length))
    };
    let mismatches = declared_lengths.iter().filter(|declared| !is_match(declared.number));
    mismatches.min_by_key(|declared| !declared.is_certain)
}
