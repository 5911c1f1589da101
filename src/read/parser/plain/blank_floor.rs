//! The extent of a grid whose floor is blank.
//!
//! Editors strip trailing whitespace and authors add indentation, so the size header and the frame
//! determine which whitespace is cells. The *content* of a grid is the bounding box of its nonblank
//! cells.

use crate::bitgrid::BitGrid;
use crate::geometry::{Loc, Rect};
use crate::read::error::{ReadErrorKind, Result};
use crate::read::parser::non_grid_lines::{Dialect, NonGridLines};
use crate::read::symbol_grid::SymbolGrid;
use crate::syntax::Position;
use crate::syntax::symbols::{BLANK, ROUTE_MARKS};

/// The number of blank cells at the start of every row from which those cells are more likely
/// indentation than floor.
const MIN_INDENT_CELLS: usize = 4;
/// The percentage of the border cells that must be wall for a frame, if all four corners are walls.
const MIN_FRAME_PERCENT_WITH_CORNERS: usize = 75;
/// The percentage of the border cells that must be wall for a frame, if a corner is not a wall.
const MIN_FRAME_PERCENT_WITHOUT_CORNERS: usize = 85;
/// The percentage of a row's cells that must be wall for that row to be the top or the bottom of a
/// separate maze.
const MIN_BOUNDARY_ROW_PERCENT: usize = 60;
/// The number of rows in the smallest maze with a frame.
const MIN_FRAMED_MAZE_ROWS: usize = 3;

/// The empty lines in and around a grid, which may be rows of floor whose spaces were stripped.
#[derive(Default)]
pub struct EmptyLines {
    /// The number of empty lines directly above the first row that were added to the grid as rows.
    pub count_above: usize,
    /// The number of empty lines directly below the last row. They are not in the grid.
    pub count_below: usize,
    /// The empty lines between two rows. They were added to the grid as rows.
    pub between_rows: Vec<EmptyRow>,
}

/// A row of the grid that was an empty line.
pub struct EmptyRow {
    /// The position of the first line after the preceding nonempty row.
    pub position: Position,
    pub row_index: usize,
}

/// Crops or pads `grid` to the extent of the maze, and sets `non_grid_lines.may_be_indented`.
///
/// # Errors
///
/// Fails if an empty line between rows cannot be a row of floor.
pub fn resize_to_maze(
    grid: SymbolGrid,
    empty_lines: &EmptyLines,
    non_grid_lines: &mut NonGridLines,
) -> Result<SymbolGrid> {
    let bounds = grid.bounds;
    if non_grid_lines.matches_declared_size(grid.size()) {
        return Ok(grid);
    }
    let Some(content) = Rect::bounding_box(&grid.to_mask(|id| grid.symbol_text(id) != BLANK))
    else {
        return Ok(grid);
    };
    let is_solved = non_grid_lines.dialect == Dialect::Solved;
    let is_floor = |symbol| symbol == BLANK || is_solved && ROUTE_MARKS.contains(&symbol);
    // A symbol that occurs once is a marker.
    let walls = grid.to_mask(|id| !is_floor(grid.symbol_text(id)) && grid.symbols[id].count > 1);
    let is_framed = has_frame(content, &walls);

    if let Some((rows, cols)) = non_grid_lines.declared_size() {
        // A truncated frame must not be padded with a row of floor for its missing wall.
        if is_framed || has_wall_corners(content, &walls) {
            return Ok(grid.crop(content));
        }
        let declared_rect = [(rows, cols), (cols, rows)]
            .into_iter()
            .find_map(|size| find_declared_rect(size, bounds, content, empty_lines));
        return Ok(grid.crop(declared_rect.unwrap_or(bounds)));
    }
    if let Some(empty_row) = empty_lines.between_rows.first() {
        let is_floor_row = empty_lines.between_rows.len() == 1
            && is_framed
            && !separates_mazes(empty_row.row_index, content, &walls);
        if !is_floor_row {
            return Err(ReadErrorKind::InterruptedGrid.with_position(empty_row.position));
        }
    }
    non_grid_lines.may_be_indented = !is_framed && content.top_left.col >= MIN_INDENT_CELLS;
    Ok(grid.crop(if is_framed { content } else { bounds }))
}

/// Returns the rectangle of the declared size `(rows, cols)` that holds the maze, if `empty_lines`
/// account for its missing rows. `bounds` covers all parsed cells.
fn find_declared_rect(
    (rows, cols): (usize, usize),
    bounds: Rect,
    content: Rect,
    empty_lines: &EmptyLines,
) -> Option<Rect> {
    let missing_row_count = rows.checked_sub(bounds.rows() - empty_lines.count_above)?;
    let top_row = if missing_row_count == 0 {
        empty_lines.count_above
    } else {
        let missing_below_count = missing_row_count.checked_sub(empty_lines.count_above)?;
        // A last row that was stripped may have lost its line terminator too.
        if missing_below_count > empty_lines.count_below + 1 {
            return None;
        }
        0
    };
    let is_plausible_width = content.bottom_right.col < cols && cols <= 2 * bounds.cols();
    is_plausible_width.then(|| Rect::from_size(Loc::new(top_row, 0), rows, cols))
}

/// Returns true if all four corners of `rect` are in `walls`.
fn has_wall_corners(rect: Rect, walls: &BitGrid) -> bool {
    rect.corners().into_iter().all(|corner| walls.get(corner))
}

/// Returns true if the border of `content` is mostly in `walls`, and its interior has some floor.
fn has_frame(content: Rect, walls: &BitGrid) -> bool {
    let interior_wall_count = walls.count_ones() - content.count_border_cells(walls);
    let min_percent = if has_wall_corners(content, walls) {
        MIN_FRAME_PERCENT_WITH_CORNERS
    } else {
        MIN_FRAME_PERCENT_WITHOUT_CORNERS
    };
    interior_wall_count < content.interior_cell_count()
        && content.is_border_covered(min_percent, walls)
}

/// Returns true if the part of `content` above or below `empty_row` could be a whole maze: that
/// part is tall enough, and its row next to `empty_row` is mostly wall.
fn separates_mazes(empty_row: usize, content: Rect, walls: &BitGrid) -> bool {
    let is_mostly_wall = |row| {
        Rect::from_size(Loc::new(row, content.top_left.col), 1, content.cols())
            .is_border_covered(MIN_BOUNDARY_ROW_PERCENT, walls)
    };
    let fits_maze_above = empty_row >= content.top_left.row + MIN_FRAMED_MAZE_ROWS;
    let fits_maze_below = empty_row + MIN_FRAMED_MAZE_ROWS <= content.bottom_right.row;
    fits_maze_above && is_mostly_wall(empty_row - 1)
        || fits_maze_below && is_mostly_wall(empty_row + 1)
}
