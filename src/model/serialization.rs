//! The serialized forms of [`Maze`] and [`Route`], which are independent of their packed storage.

use super::{Maze, Route, find_lattice_defect};
use crate::geometry::{Diagonal, Direction, Loc, Unit};
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

#[derive(Serialize, Deserialize)]
#[serde(rename = "Maze")]
struct MazeFields {
    /// The width, stored because an empty `rows` does not determine it.
    cols: usize,
    /// A string for each row, with `#` for wall and `.` for floor.
    rows: Vec<String>,
    #[serde(default)]
    unit: Unit,
}

impl Serialize for Maze {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let format_cell = |row, col| if self.is_floor(Loc::new(row, col)) { '.' } else { '#' };
        let format_row = |row| (0..self.cols()).map(|col| format_cell(row, col)).collect();
        let rows = (0..self.rows()).map(format_row).collect();
        MazeFields { cols: self.cols(), rows, unit: self.unit }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Maze {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let MazeFields { cols, rows, unit } = MazeFields::deserialize(deserializer)?;
        for (index, row) in rows.iter().enumerate() {
            if let Some(symbol) = row.chars().find(|symbol| !matches!(symbol, '#' | '.')) {
                return Err(Error::custom(format_args!(
                    "expected '#' or '.' in row {index}, found {symbol:?}"
                )));
            }
            if row.len() != cols {
                return Err(Error::custom(format_args!(
                    "expected {cols} cells in row {index}, found {}",
                    row.len()
                )));
            }
        }
        let maze = Self::from_fn(rows.len(), cols, |loc| rows[loc.row].as_bytes()[loc.col] == b'.')
            .map_err(Error::custom)?;
        if unit == Unit::Room
            && let Some(cause) = find_lattice_defect(&maze.floor)
        {
            return Err(Error::custom(cause));
        }
        Ok(Self { unit, ..maze })
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Route")]
struct RouteFields {
    start: Loc,
    moves: Vec<Direction>,
    diagonal: Diagonal,
}

impl Serialize for Route {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let moves = self.moves().collect();
        RouteFields { start: self.start(), moves, diagonal: self.diagonal() }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Route {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let RouteFields { start, moves, diagonal } = RouteFields::deserialize(deserializer)?;
        Self::from_moves(start, moves, diagonal).map_err(Error::custom)
    }
}
