//! Proposes the main wall symbol of a text, from what the file shows.

use crate::geometry::Diagonal;
use crate::model::{Reason, Role};
use crate::read::error::ReadErrorKind;
use crate::read::hint::Flag;
use crate::read::options::{ReadOptions, Symbol};
use crate::read::resolve::{ParsedText, Target, resolve_text};
use crate::read::symbol_grid::{SymbolGrid, SymbolId};
use crate::search;
use crate::syntax::symbols::{
    ROUTE_MARKS, is_binary_digit, is_default_floor, is_default_wall, marker_role,
};
use std::cmp::Reverse;

/// A symbol is a frame if it fills at least this percentage of the grid's border cells.
const MIN_FRAME_BORDER_PERCENT: u64 = 75;
/// A small frame with more gaps than this may be floor that happens to cover most of the border.
const MAX_DOOR_CELLS: usize = 2;
/// A symbol that fills this percentage of the cells inside the border is a background rather than a
/// frame.
const MIN_BACKGROUND_PERCENT: u64 = 70;
/// A grid without a frame is taken for a maze only if its wall, floor and endpoint symbols fill at
/// least this percentage of the cells.
const MIN_RECOGNIZED_CELL_PERCENT: u64 = 70;
/// If more symbols than this occur exactly once, they are kinds of terrain and not endpoints.
pub const MAX_UNIQUE_SYMBOLS: usize = 4;

/// Returns the candidates for the symbol of most wall cells, the most likely first, or none if no
/// reading is plausible. A candidate of `None` adds no wall to `options`. `unassigned_symbols` are
/// the symbols that no option names, the most frequent first.
pub fn propose_main_walls(
    text: &ParsedText,
    options: &ReadOptions,
    target: Target,
    unassigned_symbols: &[SymbolId],
) -> Vec<Option<SymbolId>> {
    let ParsedText { grid, metadata } = text;
    if !options.walls.is_empty() {
        return vec![None];
    }
    let permissive_options = options.with_flags(&[Flag::Open(Symbol::Other)]);
    match resolve_text(grid, metadata, &permissive_options, Target::Maze) {
        // Any proposal could contradict the legend.
        Err(error) if matches!(error.kind, ReadErrorKind::AmbiguousLegend { .. }) => {
            return Vec::new();
        }
        Ok(resolution) => {
            let is_certain = match resolution.wall.reason {
                Reason::Stated | Reason::GoalLayout => true,
                Reason::Frame => is_binary_digit(&resolution.wall.symbol),
                Reason::Named | Reason::Usual | Reason::Ends => false,
            };
            if is_certain && let Some(wall) = grid.find_symbol(&resolution.wall.symbol) {
                return vec![Some(wall)];
            }
        }
        Err(_) => {}
    }

    let mut main_symbols = unassigned_symbols.to_vec();
    main_symbols.retain(|&id| grid.symbols[id].count > 1 || is_binary_digit(grid.symbol_text(id)));
    if let Some(frame) = find_certain_frame(grid, &main_symbols) {
        return vec![Some(frame)];
    }
    if options.open.is_empty() && !resembles_maze(grid, unassigned_symbols) {
        return Vec::new();
    }
    main_symbols.retain(|&id| {
        let is_start = marker_role(grid.symbol_text(id)) == Some(Role::Start)
            && (grid.symbols[id].count == 2 || matches!(target, Target::Starts(_)));
        !is_start && !forms_route(grid, id, options.diagonal)
    });
    main_symbols.sort_by_key(|&id| (!is_repeated_digit(grid, id), grid.symbol_text(id) != "#"));
    main_symbols.truncate(2);
    rank_main_walls(grid, &main_symbols)
}

/// Returns the candidates for the main wall among at most two `main_symbols`, ordered by how
/// commonly each symbol is used for walls.
fn rank_main_walls(grid: &SymbolGrid, main_symbols: &[SymbolId]) -> Vec<Option<SymbolId>> {
    let mut walls = main_symbols.to_vec();
    walls.retain(|&id| !is_default_floor(grid.symbol_text(id)));
    walls.sort_by_key(|&id| {
        let symbol = &grid.symbols[id];
        let border_permille = 1000 * symbol.border_count as u64 / symbol.count as u64;
        (rank_as_wall(grid.symbol_text(id)), Reverse(border_permille))
    });
    let has_typical_wall = walls.iter().any(|&id| resembles_wall(grid.symbol_text(id)));
    let mut candidates: Vec<_> = walls.into_iter().map(Some).collect();
    if !has_typical_wall && candidates.len() < 2 {
        // Beside a floor, the only other symbol is probably the wall. Alone, it is probably floor.
        let index = if main_symbols.len() == 2 { candidates.len() } else { 0 };
        candidates.insert(index, None);
    }
    candidates
}

/// Returns the symbol among `main_symbols` that forms a frame. Returns `None` if there is none, if
/// that symbol may be the floor around obstacles, or if the grid has both `0` and `1`. The most
/// frequent of `main_symbols` must be first.
fn find_certain_frame(grid: &SymbolGrid, main_symbols: &[SymbolId]) -> Option<SymbolId> {
    let frame = main_symbols.iter().copied().find(|&id| is_frame(grid, id))?;
    let frame_text = grid.symbol_text(frame);
    let gap_count = grid.bounds.border_cell_count() - grid.symbols[frame].border_count;
    if gap_count > MAX_DOOR_CELLS && !grid.is_framed_by(frame) {
        return None;
    }
    let may_be_field = main_symbols
        .iter()
        .find(|&&id| id != frame)
        .is_some_and(|&id| is_obstacle(grid.symbol_text(id)) && !is_obstacle(frame_text));
    let digit_count = main_symbols.iter().filter(|&&id| is_repeated_digit(grid, id)).count();
    let is_ambiguous_digit = is_binary_digit(frame_text)
        && ["0", "1"].iter().all(|digit| grid.find_symbol(digit).is_some());
    let is_ambiguous = may_be_field || digit_count == 2 || is_ambiguous_digit;
    (!is_ambiguous && !is_default_floor(frame_text)).then_some(frame)
}

/// Returns true if the symbol `id` surrounds the grid, and is not its background.
pub fn is_frame(grid: &SymbolGrid, id: SymbolId) -> bool {
    grid.bounds.interior_cell_count() > 0
        && grid.covers_border(id, MIN_FRAME_BORDER_PERCENT)
        && !grid.covers_interior(id, MIN_BACKGROUND_PERCENT)
}

/// Returns true if `symbols`, of which the most frequent must be first, could be a wall, a floor
/// and a few items. Grids of costs, heights or wall flags use many symbols evenly instead.
fn resembles_maze(grid: &SymbolGrid, symbols: &[SymbolId]) -> bool {
    let is_conventional = |id| {
        let text = grid.symbol_text(id);
        resembles_wall(text) || is_default_floor(text)
    };
    let (repeated, unique): (Vec<SymbolId>, Vec<SymbolId>) =
        symbols.iter().partition(|&&id| grid.symbols[id].count > 1);
    let (main, minor) = repeated.split_at(repeated.len().min(2));
    let unique_tiles = if unique.len() > MAX_UNIQUE_SYMBOLS { &unique[..] } else { &[] };
    let unexplained_count: usize = (minor.iter().chain(unique_tiles))
        .filter(|&&id| !is_conventional(id))
        .map(|&id| grid.symbols[id].count)
        .sum();
    let has_known_main_symbol = main.iter().any(|&id| {
        is_conventional(id) || is_binary_digit(grid.symbol_text(id)) || is_frame(grid, id)
    });
    let (rows, cols) = grid.size();
    let cell_count = rows as u64 * cols as u64;
    (has_known_main_symbol || minor.is_empty())
        && 100 * (cell_count - unexplained_count as u64) >= MIN_RECOGNIZED_CELL_PERCENT * cell_count
}

/// Returns true if the symbol `id` is one of the [`ROUTE_MARKS`], and its cells form one connected
/// route from `S` to `G`.
fn forms_route(grid: &SymbolGrid, id: SymbolId, diagonal: Diagonal) -> bool {
    let text = grid.symbol_text(id);
    let (Some(start), Some(goal)) = (grid.find_symbol("S"), grid.find_symbol("G")) else {
        return false;
    };
    if !ROUTE_MARKS.contains(&text) || is_default_floor(text) || grid.symbols[start].count > 1 {
        return false;
    }
    let route = grid.to_mask(|cell_id| [start, id, goal].contains(&cell_id));
    search::find_reachable_cells(&route, &grid.find_cells(start), diagonal) == route
}

/// Returns true if `symbol` conventionally draws an obstacle, and hardly ever floor.
fn is_obstacle(symbol: &str) -> bool {
    matches!(symbol, "#" | "X" | "x" | "█" | "■" | "⬛")
}

/// Returns the sort key of `symbol` as the main wall. A lower value is more likely.
fn rank_as_wall(symbol: &str) -> u8 {
    match symbol {
        "#" => 0,
        "1" => 1,
        "0" => 4,
        _ if resembles_wall(symbol) => 2,
        _ => 3,
    }
}

/// Returns true if `symbol` is commonly used to draw walls.
pub fn resembles_wall(symbol: &str) -> bool {
    is_default_wall(symbol)
        || is_box_drawing(symbol)
        || matches!(symbol, "+" | "-" | "|" | "W" | "⬛")
}

/// Returns true if `symbol` begins with a character of Unicode's Box Drawing or Block Elements,
/// other than the light shade, which is used as floor.
pub fn is_box_drawing(symbol: &str) -> bool {
    symbol != "░" && symbol.starts_with(|character| ('─'..='▟').contains(&character))
}

/// Returns true if the symbol `id` is `0` or `1`, and occurs more than once.
pub fn is_repeated_digit(grid: &SymbolGrid, id: SymbolId) -> bool {
    is_binary_digit(grid.symbol_text(id)) && grid.symbols[id].count > 1
}
