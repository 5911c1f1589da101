//! Writes the distance of every cell as a matrix, in plain text or in JSON.

use crate::geometry::{Loc, Unit};
use crate::search::Distances;
use core::fmt::NumBuffer;
use std::io::{self, Write};

/// The number of distances, from 0, that are formatted in advance and then copied as one word.
const MAX_CACHED_DISTANCES: usize = 1 << 17;

/// Writes one line of space-separated `distances` for each row, with `-1` for a wall or an
/// unreachable cell.
///
/// # Errors
///
/// Returns the first error of `out`.
pub fn distances(distances: &Distances, out: &mut impl Write) -> io::Result<()> {
    distances_in(Unit::Cell, distances, out)
}

/// Like [`distances()`], but in `unit`: for [`Unit::Room`], there is one value per room, and it
/// counts moves between rooms.
///
/// # Errors
///
/// Returns the first error of `out`.
pub fn distances_in(unit: Unit, distances: &Distances, out: &mut impl Write) -> io::Result<()> {
    let mut formatter = DistanceFormatter::new(distances, unit, "-1", b' ');
    (0..unit.convert_side(distances.rows())).try_for_each(|row| {
        out.write_all(formatter.format_row(row))?;
        out.write_all(b"\n")
    })
}

/// Writes one line with a JSON object that has the keys `rows`, `cols` and `distances`. The value
/// of `distances` is an array of rows, with `null` for a wall or an unreachable cell.
///
/// # Errors
///
/// Returns the first error of `out`.
pub fn distances_json(distances: &Distances, out: &mut impl Write) -> io::Result<()> {
    distances_json_in(Unit::Cell, distances, out)
}

/// Like [`distances_json`], but in `unit`: for [`Unit::Room`], there is one value per room, and it
/// counts moves between rooms.
///
/// # Errors
///
/// Returns the first error of `out`.
pub fn distances_json_in(
    unit: Unit,
    distances: &Distances,
    out: &mut impl Write,
) -> io::Result<()> {
    let mut formatter = DistanceFormatter::new(distances, unit, "null", b',');
    let [rows, cols] = [distances.rows(), distances.cols()].map(|side| unit.convert_side(side));
    write!(out, r#"{{"rows":{rows},"cols":{cols},"distances":["#)?;
    for row in 0..rows {
        out.write_all(if row == 0 { b"[" } else { b",[" })?;
        out.write_all(formatter.format_row(row))?;
        out.write_all(b"]")?;
    }
    writeln!(out, "]}}")
}

/// Formats the rows of a distance matrix.
struct DistanceFormatter<'a> {
    distances: &'a Distances,
    unit: Unit,
    /// The text for a wall or an unreachable cell.
    unreachable_text: &'static str,
    separator: u8,
    /// The text and the separator of each distance, at the index of that distance plus 1. Index 0
    /// is for an unreachable cell. The last byte of an entry is its length.
    cache: Vec<[u8; 8]>,
    /// A buffer for the text of one row.
    line: Vec<u8>,
}

impl<'a> DistanceFormatter<'a> {
    fn new(
        distances: &'a Distances,
        unit: Unit,
        unreachable_text: &'static str,
        separator: u8,
    ) -> Self {
        let create_entry = |text: &str| {
            let mut entry = [separator; 8];
            entry[..text.len()].copy_from_slice(text.as_bytes());
            entry[7] = text.len() as u8 + 1;
            entry
        };
        let cached_count =
            distances.farthest().map_or(0, |length| length.moves() + 1).min(MAX_CACHED_DISTANCES);
        let distance_entries = (0..cached_count)
            .map(|distance| create_entry(distance.format_into(&mut NumBuffer::new())));
        let cache =
            std::iter::once(create_entry(unreachable_text)).chain(distance_entries).collect();
        Self { distances, unit, unreachable_text, separator, cache, line: Vec::new() }
    }

    /// Returns the separated distances of `row`, with no trailing separator or newline.
    fn format_row(&mut self, row: usize) -> &[u8] {
        let Some(raw_values) =
            self.distances.get_row_labels(row).filter(|_| self.unit == Unit::Cell)
        else {
            return self.format_row_uncached(row);
        };
        // A value has at most ten digits and a separator, and a cache entry is copied whole.
        self.line.resize(12 * raw_values.len() + 8, 0);
        let mut len = 0;
        for &raw_value in raw_values {
            if let Some(entry) = self.cache.get(raw_value as usize) {
                self.line[len..len + 8].copy_from_slice(entry);
                len += usize::from(entry[7]);
            } else {
                let mut buffer = NumBuffer::new();
                let digits = (raw_value - 1).format_into(&mut buffer).as_bytes();
                self.line[len..len + digits.len()].copy_from_slice(digits);
                self.line[len + digits.len()] = self.separator;
                len += digits.len() + 1;
            }
        }
        &self.line[..len.saturating_sub(1)]
    }

    /// Formats `row` like [`Self::format_row`], for rooms and for octile distances.
    fn format_row_uncached(&mut self, row: usize) -> &[u8] {
        self.line.clear();
        for col in 0..self.unit.convert_side(self.distances.cols()) {
            // Writing to a `Vec` cannot fail.
            let _ = match self.distances.get(self.unit.to_cell(Loc::new(row, col))) {
                Some(distance) => write!(self.line, "{}", self.unit.convert_length(distance)),
                None => self.line.write_all(self.unreachable_text.as_bytes()),
            };
            self.line.push(self.separator);
        }
        self.line.pop();
        &self.line
    }
}
