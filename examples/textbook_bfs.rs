//! Breadth-first search in its textbook form: a queue, and a grid of cells with `pre` links. The
//! search uses only the standard library.
//!
//! Run it with `cargo run --example textbook_bfs`.

use std::collections::VecDeque;

const ROWS: usize = 7;
const COLS: usize = 7;

/// The maze, in which 1 is floor and 0 is wall.
const MAZE: [[u8; COLS]; ROWS] = [
    [1, 1, 1, 0, 0, 1, 1],
    [1, 1, 1, 0, 0, 1, 0],
    [0, 0, 1, 0, 0, 1, 0],
    [1, 1, 1, 1, 1, 1, 0],
    [0, 1, 0, 0, 0, 1, 0],
    [1, 1, 0, 0, 0, 0, 1],
    [1, 1, 1, 1, 1, 1, 1],
];

/// The row and column offsets of the moves: up, down, left and right.
const MOVES: [(isize, isize); 4] = [(-1, 0), (1, 0), (0, -1), (0, 1)];

/// A row and a column.
type Loc = (usize, usize);

/// The search state of one cell.
#[derive(Clone, Copy, Default)]
struct Cell {
    is_visited: bool,
    /// The predecessor: the cell from which the search reached this one. The start has none.
    pre: Option<Loc>,
}

/// Returns the cells of a shortest path from `start` to `goal`, or `None` if there is no path.
fn find_shortest_path(start: Loc, goal: Loc) -> Option<Vec<Loc>> {
    let mut cells = [[Cell::default(); COLS]; ROWS];
    cells[start.0][start.1].is_visited = true;
    let mut queue = VecDeque::from([start]);

    while let Some(current) = queue.pop_front() {
        if current == goal {
            return Some(reconstruct_path(&cells, goal));
        }
        for (row_offset, col_offset) in MOVES {
            // A step over the top or left edge wraps around, and so fails the bounds check too.
            let row = current.0.wrapping_add_signed(row_offset);
            let col = current.1.wrapping_add_signed(col_offset);
            if row < ROWS && col < COLS && MAZE[row][col] == 1 && !cells[row][col].is_visited {
                cells[row][col] = Cell { is_visited: true, pre: Some(current) };
                queue.push_back((row, col));
            }
        }
    }
    None
}

/// Follows the `pre` links from `goal` back to the start, and returns the cells from start to goal.
fn reconstruct_path(cells: &[[Cell; COLS]; ROWS], goal: Loc) -> Vec<Loc> {
    let mut path = vec![goal];
    let mut current = goal;
    while let Some(pre) = cells[current.0][current.1].pre {
        path.push(pre);
        current = pre;
    }
    path.reverse();
    path
}

pub(crate) fn main() -> Result<(), Box<dyn std::error::Error>> {
    let path = find_shortest_path((0, 0), (ROWS - 1, COLS - 1)).ok_or("no path")?;
    let output: String = path.iter().map(|(row, col)| format!("({row},{col})")).collect();
    println!("{output}");

    // The library finds the same path.
    let puzzle: mazesolve::Puzzle = include_str!("../mazes/textbook.txt").parse()?;
    assert_eq!(output, puzzle.solve().ok_or("no path")?.to_string());
    Ok(())
}
