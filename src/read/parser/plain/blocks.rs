//! *Blocks*: the runs of rows between the empty lines and comments of a numeric grid. They may be
//! one maze or several.

use crate::geometry::Loc;
use crate::read::options::{End, ReadOptions};
use crate::read::symbol_grid::SymbolGrid;
use crate::syntax::Position;

/// The minimum row count for a block of rows, delimited by empty lines or comments, to be a
/// separate maze.
pub const MIN_MAZE_ROWS: usize = 2;

/// Empty lines or comments between two rows.
pub struct BlockBoundary {
    pub position: Position,
    /// The index of the row that follows the empty lines or comments.
    pub next_row_index: usize,
    pub has_comment: bool,
}

/// Returns the position at which a second maze may start in `grid`, given its sorted `boundaries`.
///
/// That position is the first boundary if the runs of rows between the boundaries are equally tall
/// or each has usable endpoints, and otherwise a comment that may be a title.
pub fn find_second_maze(
    grid: &SymbolGrid,
    boundaries: &[BlockBoundary],
    options: &ReadOptions,
) -> Option<Position> {
    let first_boundary = boundaries.first()?;
    let (row_count, col_count) = grid.size();
    let inner_edges = boundaries.iter().map(|boundary| boundary.next_row_index);
    let edges: Vec<_> = [0].into_iter().chain(inner_edges).chain([row_count]).collect();
    let mut blocks = edges.array_windows().map(|&[top, bottom]| top..bottom);

    let has_equal_blocks = blocks.clone().all(|rows| rows.len() == first_boundary.next_row_index);
    // Equal corners are either both floor, or part of a frame that may have doors.
    let has_endpoints = |rows: std::ops::Range<usize>| {
        let is_inside = |endpoint: &End| match endpoint {
            End::Cell(loc) => loc.row <= rows.len(),
            _ => true,
        };
        let (top_left, bottom_right) =
            (Loc::new(rows.start, 0), Loc::new(rows.end - 1, col_count - 1));
        options.start.iter().chain(&options.goals).all(is_inside)
            && (options.has_endpoints() || grid.symbol_at(top_left) == grid.symbol_at(bottom_right))
    };
    if blocks.clone().all(|rows| rows.len() >= MIN_MAZE_ROWS)
        && (has_equal_blocks || blocks.all(has_endpoints))
    {
        return Some(first_boundary.position);
    }
    // A title has at least two rows on each side. A comment above every row is a row label.
    let is_title = |boundary: &&BlockBoundary| {
        boundary.has_comment
            && (MIN_MAZE_ROWS..=row_count - MIN_MAZE_ROWS).contains(&boundary.next_row_index)
            && edges.binary_search(&(boundary.next_row_index + 1)).is_err()
    };
    boundaries.iter().find(is_title).map(|boundary| boundary.position)
}
