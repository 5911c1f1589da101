//! Writes a maze as rows of binary digits with no delimiter.

use crate::bitgrid::BitRow;
use crate::model::Maze;
use std::io::{self, Write};

/// Writes one line for each row of `maze`, with `1` for a wall and `0` for floor.
///
/// # Errors
///
/// Returns the first error of `out`.
pub fn digits(maze: &Maze, out: &mut impl Write) -> io::Result<()> {
    let mut floor_row = BitRow::default();
    // There is always at least one spare byte, for the newline.
    let mut digit_chunks = vec![[0; 8]; maze.cols() / 8 + 1];
    for row in 0..maze.rows() {
        maze.floor.read_row(row, &mut floor_row);
        let chunks = digit_chunks.iter_mut().zip(floor_row.bytes());
        chunks.for_each(|(chunk, floor_bits)| *chunk = format_eight_cells(floor_bits));
        let line = &mut digit_chunks.as_flattened_mut()[..=maze.cols()];
        line[maze.cols()] = b'\n';
        out.write_all(line)?;
    }
    Ok(())
}

/// Returns the digit for each bit of `floor_bits`, from the least significant.
fn format_eight_cells(floor_bits: u8) -> [u8; 8] {
    std::array::from_fn(|col| b'1' - (floor_bits >> col & 1))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn row_of_eight_cells_is_followed_by_a_newline() {
        let maze = Maze::from_fn(2, 8, |loc| loc.col != loc.row).unwrap();
        let mut text = Vec::new();
        digits(&maze, &mut text).unwrap();
        assert_eq!(text, b"10000000\n01000000\n");
    }
}
