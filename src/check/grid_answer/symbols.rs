//! Parses a grid answer, and classifies its symbols as wall, floor or mark by comparing it with the
//! maze.
//!
//! A *mask* is a [`Maze`] whose floor cells are the members of a set, so that it can be searched.

use crate::check::parser::RowFormat;
use crate::check::validate::RouteValidator;
use crate::geometry::{Direction, Loc};
use crate::model::{Maze, Puzzle};
use crate::syntax::symbols::marker_role;
use crate::syntax::{self, Line};

/// Lines with more distinct symbols than this are not a printed copy of the maze.
const MAX_SYMBOL_COUNT: usize = 10;
/// Symbols that draw the direction of a route. They are all treated as the same symbol.
const DIRECTIONAL_MARKS: &str = "^v<>↑↓←→┃━┛┗┓┏●";
/// Symbols for unmarked floor in a printed copy of the maze, by priority. The first symbol that
/// occurs and is not the wall is the floor.
const FLOOR_SYMBOLS: [&str; 7] = ["0", "1", " ", ".", "_", "-", "·"];

/// An index into [`AnswerGrid::symbols`].
type SymbolId = usize;

/// A grid of symbols that has the size of the maze.
pub struct AnswerGrid {
    /// The distinct symbols, in order of first occurrence.
    symbols: Vec<String>,
    /// The [`SymbolId`] of each cell, in row-major order.
    cells: Vec<u8>,
    format: RowFormat,
}

/// How often a symbol occurs on each kind of maze cell. Endpoints are not counted.
#[derive(Clone, Copy, Default, PartialEq)]
struct SymbolCounts {
    on_wall: usize,
    on_floor: usize,
}

impl AnswerGrid {
    /// Parses `rows` in `format`. Returns `None` if a row does not have the width of `maze`, or
    /// there are too many distinct symbols.
    pub fn parse(rows: &[Line], format: RowFormat, maze: &Maze) -> Option<Self> {
        // If the first column is all floor, leading spaces may be cells rather than indentation.
        let has_wall_in_first_column = (0..maze.rows()).any(|row| !maze.is_floor(Loc::new(row, 0)));
        let common_indent = rows.iter().map(|row| syntax::indent_len(row.text)).min().unwrap_or(0);
        let indent = if has_wall_in_first_column { common_indent } else { 0 };
        let is_list = format == RowFormat::List;
        let mut grid = Self { symbols: Vec::new(), cells: Vec::new(), format };
        for row in rows {
            let mut cells =
                format.split_row(str::from_utf8(&row.text[indent..]).ok()?, maze.cols());
            let may_lack_trailing_spaces = !is_list && cells.len() < maze.cols();
            if cells.len() != maze.cols() && !may_lack_trailing_spaces {
                return None;
            }
            cells.resize(maze.cols(), " ".into());
            for cell in &cells {
                let symbol = match &**cell {
                    "" => " ",
                    cell if !is_list && cell.chars().count() > 1 => return None,
                    cell if DIRECTIONAL_MARKS.contains(cell) => "→",
                    cell => cell,
                };
                grid.push_cell(symbol);
                if grid.symbols.len() > MAX_SYMBOL_COUNT {
                    return None;
                }
            }
        }
        Some(grid)
    }

    /// Appends a cell that holds `symbol`.
    fn push_cell(&mut self, symbol: &str) {
        let existing_id = self.symbols.iter().position(|existing| existing == symbol);
        self.cells.push(existing_id.unwrap_or(self.symbols.len()) as u8);
        if existing_id.is_none() {
            self.symbols.push(symbol.into());
        }
    }

    /// Returns for each symbol that may mark a route, such as `*`, a maze whose floor is the cells
    /// with that symbol. Returns `None` if the grid does not depict the maze.
    pub fn find_mark_masks(&self, validator: RouteValidator) -> Option<Vec<Maze>> {
        let Puzzle { maze, start, .. } = validator.puzzle;
        let mut endpoint_mask = Maze::from_fn(maze.rows(), maze.cols(), |_| false).ok()?;
        for &endpoint in validator.goals.iter().chain([start]) {
            endpoint_mask.set_floor(endpoint, true);
        }
        let mark_ids = self.find_mark_symbols(validator.puzzle, &endpoint_mask)?;
        mark_ids.into_iter().map(|id| self.build_mark_mask(id, maze, &endpoint_mask)).collect()
    }

    /// Returns true if every symbol is `0` or `1`.
    fn is_binary_matrix(&self) -> bool {
        self.symbols.iter().all(|symbol| symbol == "0" || symbol == "1")
    }

    /// Returns the symbol at `loc`, or `None` if `loc` is outside `maze`.
    fn get_symbol_id(&self, loc: Loc, maze: &Maze) -> Option<SymbolId> {
        maze.contains(loc).then(|| usize::from(self.cells[loc.row * maze.cols() + loc.col]))
    }

    /// Returns the counts of each symbol, indexed by [`SymbolId`].
    fn count_symbols(&self, maze: &Maze, endpoint_mask: &Maze) -> Vec<SymbolCounts> {
        let mut counts = vec![SymbolCounts::default(); self.symbols.len()];
        for (row, symbol_ids) in self.cells.chunks(maze.cols()).enumerate() {
            for (col, &id) in symbol_ids.iter().enumerate() {
                let loc = Loc::new(row, col);
                if !maze.is_floor(loc) {
                    counts[usize::from(id)].on_wall += 1;
                } else if !endpoint_mask.is_floor(loc) {
                    counts[usize::from(id)].on_floor += 1;
                }
            }
        }
        counts
    }

    /// Returns the symbols that are not wall, floor or an endpoint marker, or `None` if the grid
    /// does not depict the maze. In a 0/1 matrix, the only result is the symbol of the start cell.
    fn find_mark_symbols(&self, puzzle: &Puzzle, endpoint_mask: &Maze) -> Option<Vec<SymbolId>> {
        let counts = self.count_symbols(&puzzle.maze, endpoint_mask);
        let used_ids = (0..self.symbols.len()).filter(|&id| counts[id] != SymbolCounts::default());
        let is_puzzle_wall =
            |id: SymbolId| puzzle.wall.as_ref().is_some_and(|wall| wall.symbol == self.symbols[id]);
        let start_id = self.get_symbol_id(puzzle.start, &puzzle.maze);
        let wall_id = used_ids
            .clone()
            .filter(|&id| counts[id].on_floor == 0 && Some(id) != start_id)
            .max_by_key(|&id| (counts[id].on_wall, is_puzzle_wall(id)));
        let mut non_wall_ids: Vec<_> = used_ids.filter(|&id| Some(id) != wall_id).collect();
        let floor_id = FLOOR_SYMBOLS
            .iter()
            .find_map(|&floor| non_wall_ids.iter().copied().find(|&id| self.symbols[id] == floor));

        let wall_cell_count: usize = counts.iter().map(|count| count.on_wall).sum();
        let depicts_maze = match wall_id {
            // The wall symbol must cover at least half of the walls.
            Some(id) => 2 * counts[id].on_wall >= wall_cell_count,
            // Without one, the maze must be open, or a mark must hide every wall.
            None => {
                non_wall_ids.len() <= 2
                    && floor_id.is_some_and(|id| wall_cell_count <= 1 || counts[id].on_wall == 0)
            }
        };
        let is_unmarked =
            non_wall_ids.len() == 1 && floor_id.is_some_and(|id| counts[id].on_wall == 0);
        if depicts_maze && is_unmarked {
            return Some(Vec::new());
        }
        if self.is_binary_matrix() {
            return Some(vec![start_id?]);
        }
        let is_endpoint_marker =
            |id: SymbolId| marker_role(&self.symbols[id]).is_some() && counts[id].on_floor <= 1;
        non_wall_ids.retain(|&id| Some(id) != floor_id && !is_endpoint_marker(id));
        depicts_maze.then_some(non_wall_ids)
    }

    /// Returns a maze whose floor is the cells that hold `mark_id`. It includes the endpoints,
    /// unless the grid is a 0/1 matrix, and in line art each gap between two marked cells.
    fn build_mark_mask(
        &self,
        mark_id: SymbolId,
        maze: &Maze,
        endpoint_mask: &Maze,
    ) -> Option<Maze> {
        // A matrix must mark its endpoints, whereas a reprinted maze may keep their markers.
        let implies_endpoints = !self.is_binary_matrix();
        let is_marked = |loc| {
            self.get_symbol_id(loc, maze) == Some(mark_id)
                || implies_endpoints && endpoint_mask.is_floor(loc)
        };
        let is_between_marks = |loc: Loc, direction: Direction| {
            is_marked(loc.step(direction)) && is_marked(loc.step(direction.opposite()))
        };
        // Line art may mark only its rooms, which implies the door between two marked rooms.
        let is_implied_door = |loc: Loc| {
            self.format == RowFormat::LineArt
                && maze.is_floor(loc)
                && (loc.row + loc.col) % 2 == 1
                && (is_between_marks(loc, Direction::Up) || is_between_marks(loc, Direction::Left))
        };
        Maze::from_fn(maze.rows(), maze.cols(), |loc| is_marked(loc) || is_implied_door(loc)).ok()
    }
}
