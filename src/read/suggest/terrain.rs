//! Proposes the walls and floors that the author of a text may have intended.

use super::walls::{is_box_drawing, is_frame, is_repeated_digit, resembles_wall};
use crate::model::Role;
use crate::read::hint::Flag;
use crate::read::options::{ReadOptions, Symbol};
use crate::read::symbol_grid::{SymbolGrid, SymbolId};
use crate::syntax::symbols::{is_binary_digit, is_default_floor, marker_role};

/// If more symbols than this are wall, or are floor, a hint replaces their list with `--wall other`
/// or `--open other`.
const MAX_LISTED_SYMBOLS: usize = 4;

/// A proposed partition of the symbols into walls and floors.
#[derive(Clone, Copy, PartialEq)]
pub struct TerrainCandidate {
    /// The symbol of most wall cells, or `None` if the options specify the wall or the maze has
    /// none.
    pub wall: Option<SymbolId>,
    minor_symbol_policy: MinorSymbolPolicy,
    /// Whether the options specify a floor. If not, the most frequent symbol other than `wall` is
    /// the floor.
    has_floor_option: bool,
}

/// The classification of the symbols other than the main wall symbol and the main floor symbol,
/// such as those of coins or water.
#[derive(Clone, Copy, PartialEq)]
enum MinorSymbolPolicy {
    /// Symbols that resemble walls are wall, and the others are floor. Inside a frame, most symbols
    /// are collectable items, and so floor.
    ByAppearance,
    /// All such symbols are wall, except `.`, the space, and start markers such as `S`.
    AllWall,
    /// All symbols other than the main wall symbol are floor.
    AllFloor,
}

/// Returns the partitions into wall and floor for each wall symbol in `main_walls`. In `main_walls`
/// and in the result, the most likely is first.
pub fn propose_terrain(
    main_walls: &[Option<SymbolId>],
    options: &ReadOptions,
) -> Vec<TerrainCandidate> {
    use MinorSymbolPolicy::{AllFloor, AllWall, ByAppearance};
    let by_appearance = main_walls.iter().map(|&wall| (wall, ByAppearance));
    let uniform = main_walls.iter().take(1).flat_map(|&wall| [(wall, AllWall), (wall, AllFloor)]);
    let has_floor_option = !options.open.is_empty();
    let build_candidate = |(wall, minor_symbol_policy)| TerrainCandidate {
        wall,
        minor_symbol_policy,
        has_floor_option,
    };
    by_appearance.chain(uniform).map(build_candidate).collect()
}

impl TerrainCandidate {
    /// Returns the wall and floor flags that classify `symbols`, of which the most frequent must be
    /// first. Returns `None` if no floor remains, or if the flags would be too many.
    pub fn to_flags(
        self,
        grid: &SymbolGrid,
        symbols: impl Iterator<Item = SymbolId>,
    ) -> Option<Vec<Flag>> {
        let is_marker = |id: SymbolId| {
            marker_role(grid.symbol_text(id)).is_some() && grid.symbols[id].count == 1
        };
        let mut remaining: Vec<_> =
            symbols.filter(|&id| Some(id) != self.wall && !is_marker(id)).collect();
        remaining.sort_by_key(|&id| !is_repeated_digit(grid, id));

        let mut walls = Vec::from_iter(self.wall);
        let mut floors = Vec::new();
        if !self.has_floor_option {
            if remaining.is_empty() {
                return None;
            }
            let may_be_floor =
                |&id: &SymbolId| grid.symbols[id].count > 1 && !self.appears_as_wall(grid, id);
            let main_floor_index = remaining.iter().position(may_be_floor).unwrap_or(0);
            floors.push(remaining.remove(main_floor_index));
        }
        for id in remaining {
            if self.is_minor_wall(grid, id) { walls.push(id) } else { floors.push(id) }
        }
        build_terrain_flags(grid, &walls, &floors)
    }

    /// Returns true if this candidate's [`MinorSymbolPolicy`] classifies the symbol `id` as wall.
    fn is_minor_wall(self, grid: &SymbolGrid, id: SymbolId) -> bool {
        let text = grid.symbol_text(id);
        match self.minor_symbol_policy {
            MinorSymbolPolicy::ByAppearance => self.appears_as_wall(grid, id),
            MinorSymbolPolicy::AllWall => {
                !is_default_floor(text) && marker_role(text) != Some(Role::Start)
            }
            MinorSymbolPolicy::AllFloor => false,
        }
    }

    /// Returns true if the symbol `id` looks like a second kind of wall, in addition to
    /// `self.wall`.
    fn appears_as_wall(self, grid: &SymbolGrid, id: SymbolId) -> bool {
        let (text, symbol) = (grid.symbol_text(id), &grid.symbols[id]);
        if is_binary_digit(text)
            && self.wall.is_some_and(|wall| is_binary_digit(grid.symbol_text(wall)))
        {
            return false;
        }
        let may_be_endpoint = symbol.count == 1 && self.wall.is_some();
        let is_inside_frame = || {
            2 * symbol.border_count < symbol.count
                && grid.symbol_ids().any(|frame| frame != id && is_frame(grid, frame))
        };
        is_box_drawing(text)
            || grid.is_framed_by(id)
            || (resembles_wall(text) && !may_be_endpoint && (text == "#" || !is_inside_frame()))
    }
}

/// Returns the flags for `walls` and `floors`, with a long list abbreviated as `other`. Returns
/// `None` if both lists are too long.
fn build_terrain_flags(
    grid: &SymbolGrid,
    walls: &[SymbolId],
    floors: &[SymbolId],
) -> Option<Vec<Flag>> {
    let list_symbols = |ids: &[SymbolId]| -> Vec<Symbol> {
        ids.iter().map(|&id| Symbol::Text(grid.symbol_text(id).into())).collect()
    };
    let (walls, floors) = if walls.len() > MAX_LISTED_SYMBOLS {
        if floors.len() > 2 * MAX_LISTED_SYMBOLS {
            return None;
        }
        (vec![Symbol::Other], list_symbols(floors))
    } else if floors.len() > MAX_LISTED_SYMBOLS {
        (list_symbols(walls), vec![Symbol::Other])
    } else {
        (list_symbols(walls), list_symbols(floors))
    };
    Some(walls.into_iter().map(Flag::Wall).chain(floors.into_iter().map(Flag::Open)).collect())
}
