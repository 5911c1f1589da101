//! The meaning of each symbol. The rules, and their order, are "Symbols" in `docs/formats.md`.

use super::free_text::Terrain;
use super::metadata::{Metadata, TerrainDeclaration};
use crate::model::{Reason, Role, Wall};
use crate::read::error::{ReadError, ReadErrorKind, Result};
use crate::read::options::{End, ReadOptions, Symbol};
use crate::read::parser::non_grid_lines::Dialect;
use crate::read::symbol_grid::{SymbolGrid, SymbolId};
use crate::syntax::symbols::{
    ROUTE_MARKS, canonical_symbol, is_binary_digit, is_default_floor, is_default_wall, marker_role,
    parse_number,
};

/// The maximum number of unknown symbols that an error lists.
const MAX_REPORTED_SYMBOLS: usize = 8;
/// The percentage of the border cells that a symbol must fill to be classified as wall, when the
/// floor symbol is already known.
const MIN_WEAK_FRAME_PERCENT: u64 = 75;

/// The classification of a symbol.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SymbolMeaning {
    /// No classification rule has matched the symbol yet.
    Unknown,
    /// Wall or floor.
    Terrain(Terrain),
    /// `0` or `1`, before it is inferred which of the two digits is the wall.
    UnresolvedDigit,
    /// A symbol that a start or goal option names.
    EndpointOption,
    /// A letter that marks an endpoint by default.
    Marker(Role),
}

const WALL: SymbolMeaning = SymbolMeaning::Terrain(Terrain::Wall);
const FLOOR: SymbolMeaning = SymbolMeaning::Terrain(Terrain::Floor);

/// A map from the symbols of a grid to their meanings.
pub struct Legend<'a> {
    grid: &'a SymbolGrid,
    /// The meaning of each symbol, indexed by its id.
    meanings: Vec<SymbolMeaning>,
    /// The walls and floors that the options or the file declare, even if no cell holds them.
    declarations: Vec<TerrainDeclaration>,
    /// The terrain that `--wall other` or `--open other` assigns to all remaining symbols.
    fallback_terrain: Option<Terrain>,
    /// The rule that determined the wall.
    wall_reason: Reason,
}

impl<'a> Legend<'a> {
    /// Classifies every symbol of `grid`, and fails if one remains unknown. `start_options` is used
    /// instead of `options.start`.
    pub fn infer(
        grid: &'a SymbolGrid,
        metadata: &Metadata,
        options: &ReadOptions,
        start_options: &[End],
    ) -> Result<Self> {
        let mut legend = Self {
            grid,
            meanings: vec![SymbolMeaning::Unknown; grid.symbols.len()],
            declarations: Vec::new(),
            fallback_terrain: None,
            wall_reason: Reason::Named,
        };
        for endpoint in start_options.iter().chain(&options.goals) {
            if let End::Symbol(name) = endpoint {
                legend.assign(SymbolMeaning::EndpointOption, |symbol| {
                    symbol == canonical_symbol(name)
                });
            }
        }
        legend.assign_declared_terrain(metadata, options);
        if metadata.dialect == Dialect::MovingAi {
            legend.assign(FLOOR, |symbol| matches!(symbol, "." | "G" | "S"));
            legend.assign(WALL, |symbol| matches!(symbol, "@" | "O" | "T" | "W"));
            legend.assign_fallback_terrain();
        } else {
            legend.assign_default_floors(metadata.dialect);
            legend.assign_frame();
            let has_start = !start_options.is_empty() || !metadata.declared_starts.is_empty();
            let has_goal = !options.goals.is_empty() || !metadata.declared_goals.is_empty();
            legend.assign_markers(has_start, has_goal);
            legend.assign_unresolved_digits();
            legend.assign_default_wall();
            legend.assign_fallback_terrain();
            legend.assign_only_unknown_symbol();
        }
        legend.reject_unknown_symbols(start_options)?;
        Ok(legend)
    }

    /// Returns the symbols of the grid that have `meaning`, in order of first occurrence.
    pub fn find_symbols(&self, meaning: SymbolMeaning) -> impl Iterator<Item = SymbolId> + Clone {
        self.grid.symbol_ids().filter(move |&id| self.meanings[id] == meaning)
    }

    /// Returns true if some symbol of the grid has `meaning`.
    pub fn contains(&self, meaning: SymbolMeaning) -> bool {
        self.find_symbols(meaning).next().is_some()
    }

    /// Classifies `wall_digit` as wall and the opposite digit as floor, and records `reason`.
    pub fn set_wall_digit(&mut self, wall_digit: &str, reason: Reason) {
        for id in self.find_symbols(SymbolMeaning::UnresolvedDigit).collect::<Vec<_>>() {
            self.meanings[id] = if self.grid.symbol_text(id) == wall_digit { WALL } else { FLOOR };
        }
        self.declarations.push(TerrainDeclaration::new(wall_digit, Terrain::Wall));
        self.wall_reason = reason;
        self.fallback_terrain = None;
    }

    /// Returns, for each symbol id, whether its cells are floor. Markers are floor.
    pub fn to_floor_table(&self) -> Vec<bool> {
        self.meanings.iter().map(|&meaning| meaning != WALL).collect()
    }

    /// Returns the wall symbol to report, even if the grid has no wall cell.
    pub fn describe_wall(&self, dialect: Dialect) -> Wall {
        let declared_wall = self.find_declared(Terrain::Wall).next();
        if dialect == Dialect::MovingAi && declared_wall.is_none() {
            return Wall::new("@", Reason::Usual);
        }
        if self.fallback_terrain == Some(Terrain::Wall) {
            return Wall::new(Symbol::Other.name(), Reason::Named);
        }
        let declared_digit =
            declared_wall.filter(|&wall| is_binary_digit(wall) && self.count_digits() > 0);
        let wall_in_grid = self.find_symbols(WALL).next().map(|id| self.grid.symbol_text(id));
        let implied_digit = self.find_declared(Terrain::Floor).find_map(|floor| match floor {
            "0" => Some("1"),
            "1" => Some("0"),
            _ => None,
        });
        match declared_digit.or(wall_in_grid).or(declared_wall).or(implied_digit) {
            Some(symbol) => Wall::new(symbol, self.wall_reason),
            None => Wall::new("#", Reason::Usual),
        }
    }

    /// Returns the symbols that are declared as `terrain`.
    fn find_declared(&self, terrain: Terrain) -> impl Iterator<Item = &str> {
        let matching = self.declarations.iter().filter(move |entry| entry.terrain == terrain);
        matching.map(|entry| entry.symbol.as_str())
    }

    /// Returns true if some symbol is classified or declared as `terrain`.
    fn has_terrain_symbol(&self, terrain: Terrain) -> bool {
        self.contains(SymbolMeaning::Terrain(terrain))
            || self.find_declared(terrain).next().is_some()
    }

    /// Returns how many of `0` and `1` occur in the grid, excluding one that marks an endpoint.
    fn count_digits(&self) -> usize {
        let is_terrain_digit = |&id: &SymbolId| {
            is_binary_digit(self.grid.symbol_text(id))
                && self.meanings[id] != SymbolMeaning::EndpointOption
        };
        self.grid.symbol_ids().filter(is_terrain_digit).count()
    }

    /// Returns the unknown symbols that are walls by default, such as `#`.
    fn find_default_walls(&self) -> Vec<SymbolId> {
        let unknown = self.find_symbols(SymbolMeaning::Unknown);
        unknown.filter(|&id| is_default_wall(self.grid.symbol_text(id))).collect()
    }

    /// Assigns `meaning` to each unknown symbol whose text satisfies `predicate`.
    fn assign(&mut self, meaning: SymbolMeaning, predicate: impl Fn(&str) -> bool) {
        for (id, current) in self.meanings.iter_mut().enumerate() {
            if *current == SymbolMeaning::Unknown && predicate(self.grid.symbol_text(id)) {
                *current = meaning;
            }
        }
    }

    /// Applies the wall and floor options and, unless those options specify the wall, the file's
    /// declarations such as `1 = wall`.
    fn assign_declared_terrain(&mut self, metadata: &Metadata, options: &ReadOptions) {
        for (symbols, terrain) in [(&options.walls, Terrain::Wall), (&options.open, Terrain::Floor)]
        {
            for symbol in symbols {
                if *symbol == Symbol::Other {
                    self.fallback_terrain = Some(terrain);
                } else {
                    let text = canonical_symbol(symbol.name());
                    self.declarations.push(TerrainDeclaration::new(&text, terrain));
                }
            }
        }
        if !is_wall_specified(options) && metadata.has_consistent_terrain() {
            self.declarations.extend(metadata.declared_terrain.iter().cloned());
            self.wall_reason = Reason::Stated;
        }
        for TerrainDeclaration { symbol, terrain } in self.declarations.clone() {
            self.assign(SymbolMeaning::Terrain(terrain), |text| text == symbol);
        }
        // If one digit is the wall, the opposite digit is floor.
        if self.find_declared(Terrain::Wall).any(is_binary_digit) {
            self.assign(FLOOR, is_binary_digit);
        }
    }

    /// Classifies space and `.` as floor unless a digit is the floor, and also the [`ROUTE_MARKS`]
    /// if `dialect` is that of a solved grid.
    fn assign_default_floors(&mut self, dialect: Dialect) {
        let has_floor_digit = self.count_digits() == 2
            || self.find_symbols(FLOOR).any(|id| is_binary_digit(self.grid.symbol_text(id)));
        if !has_floor_digit {
            self.assign(FLOOR, is_default_floor);
        }
        if dialect == Dialect::Solved {
            self.assign(FLOOR, |symbol| ROUTE_MARKS.contains(&symbol));
        }
    }

    /// Classifies a symbol that frames the grid as wall. A grid with both `0` and `1` is left to
    /// [`wall_digit`](super::wall_digit), which also uses the endpoints.
    fn assign_frame(&mut self) {
        let grid = self.grid;
        let digit_count = self.count_digits();
        let has_wall =
            self.has_terrain_symbol(Terrain::Wall) || self.fallback_terrain == Some(Terrain::Wall);
        if has_wall || digit_count == 2 {
            return;
        }
        let Some(border_symbol) = self
            .find_symbols(SymbolMeaning::Unknown)
            .max_by_key(|&id| grid.symbols[id].border_count)
        else {
            return;
        };
        let default_walls = self.find_default_walls();
        let is_only_default_wall = default_walls == [border_symbol];
        let is_floor_evident = self.contains(FLOOR) || (is_only_default_wall && digit_count == 1);
        let is_frame = if is_floor_evident {
            grid.bounds.interior_cell_count() > 0
                && grid.covers_border(border_symbol, MIN_WEAK_FRAME_PERCENT)
        } else {
            let may_be_floor = |id: SymbolId| id != border_symbol && grid.symbols[id].count > 1;
            grid.is_framed_by(border_symbol)
                && self.find_symbols(SymbolMeaning::Unknown).any(may_be_floor)
        };
        // Floor that surrounds a few `#` is not a frame. `*` is excluded, as it is also used as floor.
        let certain_walls: Vec<_> =
            default_walls.into_iter().filter(|&id| grid.symbol_text(id) != "*").collect();
        if is_frame && (certain_walls.is_empty() || certain_walls.contains(&border_symbol)) {
            self.meanings[border_symbol] = WALL;
            let is_default = is_only_default_wall && digit_count == 0;
            self.wall_reason = if is_default { Reason::Usual } else { Reason::Frame };
        }
    }

    /// Classifies the letters that mark endpoints, such as `S` and `G`. A letter in several cells
    /// is a marker only if it is the sole goal letter, a start exists, and `has_goal` is false.
    /// `has_start` and `has_goal` are true if an option or a line of the file specifies that
    /// endpoint.
    fn assign_markers(&mut self, has_start: bool, has_goal: bool) {
        let grid = self.grid;
        let [start_letters, goal_letters] = Role::BOTH.map(|role| {
            let unknown = self.find_symbols(SymbolMeaning::Unknown);
            unknown
                .filter(|&id| marker_role(grid.symbol_text(id)) == Some(role))
                .collect::<Vec<_>>()
        });
        let is_single_goal_letter = goal_letters.iter().all(|&id| {
            grid.symbol_text(id).eq_ignore_ascii_case(grid.symbol_text(goal_letters[0]))
        });
        let allows_repeated_goals =
            is_single_goal_letter && !has_goal && (has_start || !start_letters.is_empty());
        for (letters, role) in [(start_letters, Role::Start), (goal_letters, Role::Goal)] {
            for id in letters {
                if grid.symbols[id].count == 1 || (role == Role::Goal && allows_repeated_goals) {
                    self.meanings[id] = SymbolMeaning::Marker(role);
                }
            }
        }
    }

    /// Classifies `0` and `1` as [`SymbolMeaning::UnresolvedDigit`], unless the wall or the floor digit
    /// is known.
    fn assign_unresolved_digits(&mut self) {
        let is_terrain_digit_known = self.has_terrain_symbol(Terrain::Wall)
            || self.find_declared(Terrain::Floor).any(is_binary_digit);
        if !is_terrain_digit_known && (self.count_digits() == 2 || !self.contains(FLOOR)) {
            self.assign(SymbolMeaning::UnresolvedDigit, is_binary_digit);
        }
    }

    /// If exactly one unclassified symbol is a conventional wall, such as `#`, classifies that
    /// symbol as wall, unless it could be the floor.
    fn assign_default_wall(&mut self) {
        let [id] = self.find_default_walls()[..] else { return };
        let has_floor = self.has_terrain_symbol(Terrain::Floor);
        let has_wall = self.contains(WALL);
        let is_wall_declared = matches!(self.wall_reason, Reason::Named | Reason::Stated);
        // `*` is also used as floor, and beside another wall symbol even `X` may be the floor.
        let may_be_floor = if has_wall {
            !has_floor || !is_wall_declared
        } else {
            !has_floor && self.grid.symbol_text(id) == "*"
        };
        let is_overridden = self.find_declared(Terrain::Wall).any(is_default_wall);
        if may_be_floor || is_overridden || self.count_digits() > 0 {
            return;
        }
        if !has_wall {
            self.wall_reason = Reason::Usual;
        }
        self.meanings[id] = WALL;
    }

    /// Classifies all unknown symbols as `--wall other` or `--open other` specifies, if either is
    /// given.
    fn assign_fallback_terrain(&mut self) {
        if let Some(terrain) = self.fallback_terrain {
            self.assign(SymbolMeaning::Terrain(terrain), |_| true);
        }
    }

    /// If exactly one symbol is unknown, classifies it as the terrain that has no symbol yet.
    fn assign_only_unknown_symbol(&mut self) {
        let unknown: Vec<_> = self.find_symbols(SymbolMeaning::Unknown).take(2).collect();
        let [id] = unknown[..] else { return };
        if self.contains(SymbolMeaning::UnresolvedDigit) {
            return;
        }
        let symbol = self.grid.symbol_text(id);
        // A marker letter may be a tree, and a number beside `#` may be a cost or an endpoint.
        let is_ambiguous = marker_role(symbol).is_some()
            || (self.wall_reason == Reason::Usual && parse_number(symbol).is_some());
        let has_wall = self.has_terrain_symbol(Terrain::Wall);
        if has_wall && !self.has_terrain_symbol(Terrain::Floor) && !is_ambiguous {
            self.meanings[id] = FLOOR;
        } else if !has_wall && self.find_declared(Terrain::Floor).next().is_some() {
            self.meanings[id] = WALL;
        }
    }

    /// Fails if some symbol is unknown. If the only unknown symbol is a repeated start marker such
    /// as `S`, and `start_options` is empty, the error is a duplicate start.
    fn reject_unknown_symbols(&self, start_options: &[End]) -> Result<()> {
        let unknown: Vec<_> = self
            .find_symbols(SymbolMeaning::Unknown)
            .take(MAX_REPORTED_SYMBOLS)
            .map(|id| &self.grid.symbols[id])
            .collect();
        let Some(first) = unknown.first() else { return Ok(()) };
        if unknown.len() == 1
            && start_options.is_empty()
            && marker_role(&first.text) == Some(Role::Start)
            && let Some(&second_position) = first.positions.get(1)
        {
            return Err(ReadErrorKind::DuplicateStart.with_position(second_position));
        }
        let symbols = unknown.iter().map(|symbol| symbol.excerpt()).collect();
        let position = first.positions.first().copied();
        Err(ReadError::new(ReadErrorKind::UnknownSymbols { symbols }, position))
    }
}

/// Returns true if `options` names a wall or a floor digit, and so overrides the file's legend.
pub fn is_wall_specified(options: &ReadOptions) -> bool {
    !options.walls.is_empty()
        || options.open.iter().any(|symbol| is_binary_digit(&canonical_symbol(symbol.name())))
}
