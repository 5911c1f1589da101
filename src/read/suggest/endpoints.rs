//! Proposes the start and goal that the author of a text may have intended.

use super::walls::{MAX_UNIQUE_SYMBOLS, is_box_drawing, resembles_wall};
use crate::geometry::{Base, Loc, Rect};
use crate::model::Role;
use crate::read::hint::Flag;
use crate::read::options::{End, ReadOptions};
use crate::read::resolve::{Metadata, ParsedText, Target};
use crate::read::symbol_grid::{SymbolGrid, SymbolId};
use crate::syntax::symbols::{
    BLANK, is_binary_digit, is_default_floor, is_default_wall, marker_role,
};

/// The maximum number of repeated symbols, such as coins, that are proposed as goals.
const MAX_ITEM_SYMBOLS: usize = 2;

/// The proposed value of `--start` or `--goal`.
#[derive(Clone, Copy, PartialEq)]
pub enum EndpointChoice {
    /// No flag: the options or the file specify the endpoint.
    Unchanged,
    /// The cells that hold this symbol.
    Symbol(SymbolId),
    /// These coordinates, in the user's index base.
    Cell(Loc),
    /// These coordinates of a corner cell inside the grid's frame. The frame must have no gap.
    InnerCorner(Loc),
    /// The `edge` keyword.
    Edge,
    /// `ROW,COL`, for the user to replace.
    Placeholder,
}

/// A proposed combination of `--start`, `--goal` and `--base`.
#[derive(Clone, Copy)]
pub struct EndpointsCandidate {
    start: EndpointChoice,
    goal: EndpointChoice,
    pub base: Option<Base>,
}

impl EndpointsCandidate {
    /// Returns true if the start or the goal is `choice`.
    pub fn contains(&self, choice: EndpointChoice) -> bool {
        self.start == choice || self.goal == choice
    }

    /// Returns true if the start or the goal is the symbol `id`.
    pub fn uses_symbol(&self, id: SymbolId) -> bool {
        self.contains(EndpointChoice::Symbol(id))
    }

    /// Returns true if the start or the goal is a corner inside the frame.
    pub fn uses_inner_corner(&self) -> bool {
        [self.start, self.goal]
            .iter()
            .any(|choice| matches!(choice, EndpointChoice::InnerCorner(_)))
    }

    /// Returns the flags of this candidate.
    pub fn to_flags(self, grid: &SymbolGrid) -> Vec<Flag> {
        let mut flags = Vec::new();
        for (role, choice) in [(Role::Start, self.start), (Role::Goal, self.goal)] {
            flags.push(match choice {
                EndpointChoice::Unchanged => continue,
                EndpointChoice::Symbol(id) => {
                    Flag::Endpoint(role, End::Symbol(grid.symbol_text(id).into()))
                }
                EndpointChoice::Cell(loc) | EndpointChoice::InnerCorner(loc) => {
                    Flag::Endpoint(role, End::Cell(loc))
                }
                EndpointChoice::Edge => Flag::Endpoint(role, End::Edge),
                EndpointChoice::Placeholder => Flag::Placeholder(role),
            });
        }
        flags.extend(self.base.map(Flag::Base));
        flags
    }
}

/// Returns the candidates for the endpoint flags in groups of decreasing likelihood. A group is
/// used only if no candidate of an earlier group works. `unassigned_symbols` are the symbols that
/// no option names, the most frequent first.
pub fn propose_endpoints(
    text: &ParsedText,
    options: &ReadOptions,
    target: Target,
    unassigned_symbols: &[SymbolId],
) -> Vec<Vec<EndpointsCandidate>> {
    use EndpointChoice::{Placeholder, Unchanged};
    let ParsedText { grid, metadata } = text;
    let generator = CandidateGenerator {
        needs_start: target.is_unspecified(Role::Start, options),
        needs_goal: target.is_unspecified(Role::Goal, options),
        explicit_base: options.base,
        symbols: EndpointSymbols::classify(grid, unassigned_symbols, target),
        entrances: [find_door_cells(grid), vec![grid.bounds.top_left]].concat(),
    };
    if metadata.has_reversed_marker {
        return vec![generator.combine_choices(&[Placeholder], &[Placeholder])];
    }
    let unchanged = generator.combine_choices(&[Unchanged], &[Unchanged]);

    let mut tiers = Vec::new();
    if metadata.has_declared_endpoints() {
        tiers.push(unchanged.clone());
        tiers.push(generator.combine_with_bases(&unchanged));
    }
    tiers.push(generator.propose_markers());
    tiers.push(generator.propose_unique_symbols());
    if metadata.ambiguous_coordinates.is_some() {
        let coordinates = generator.propose_coordinates(metadata);
        tiers.push(coordinates.clone());
        tiers.push(generator.combine_with_bases(&coordinates));
    }
    // An endpoint that no symbol marks could contradict the text around the grid.
    let allows_unmarked = !metadata.has_declared_endpoints()
        && metadata.ambiguous_coordinates.is_none()
        && metadata.endpoint_description.is_none();
    let entrance_starts =
        if allows_unmarked { generator.propose_entrance_starts() } else { Vec::new() };
    tiers.push([entrance_starts, unchanged.clone()].concat());
    if target.has_coordinate_options(options) {
        tiers.push(generator.combine_with_bases(&unchanged));
    }
    if allows_unmarked {
        tiers.push(generator.propose_missing_endpoint());
        tiers.push(generator.propose_inner_corners(grid.bounds));
    } else {
        tiers.push(generator.combine_choices(&generator.symbols.start_markers, &[Placeholder]));
        tiers.push(generator.combine_choices(&[Placeholder], &generator.symbols.goal_markers));
    }
    tiers.push(generator.combine_choices(&[Placeholder], &[Placeholder]));
    tiers
}

/// The inputs from which the candidates of [`propose_endpoints`] are built.
struct CandidateGenerator {
    /// Whether a start is required and no option specifies it.
    needs_start: bool,
    /// Whether a goal is required and no option specifies it.
    needs_goal: bool,
    /// The index base in the options.
    explicit_base: Option<Base>,
    symbols: EndpointSymbols,
    /// The zero-based cells that are likely starts without a marker: the gaps in the frame, and the
    /// top left corner.
    entrances: Vec<Loc>,
}

impl CandidateGenerator {
    /// Proposes the symbols that mark endpoints by default, such as `S` and `G`. If no start is
    /// needed, a start marker may be the goal.
    fn propose_markers(&self) -> Vec<EndpointsCandidate> {
        let EndpointSymbols { start_markers, goal_markers, .. } = &self.symbols;
        let unused_start_markers = if self.needs_start { &[] } else { &start_markers[..] };
        self.combine_choices(start_markers, &[unused_start_markers, goal_markers].concat())
    }

    /// Proposes symbols that occur once. A default marker keeps its role, except that `S` also
    /// abbreviates "exit" in some languages.
    fn propose_unique_symbols(&self) -> Vec<EndpointsCandidate> {
        let EndpointSymbols {
            start_markers, goal_markers, single_occurrence_symbols: unique, ..
        } = &self.symbols;
        if !self.symbols.has_markers() {
            // Among more than two, nothing distinguishes the goal from an item.
            let goals = if unique.len() > 2 { &[EndpointChoice::Placeholder] } else { &unique[..] };
            return self.combine_choices(unique, goals);
        }
        [
            self.combine_choices(start_markers, unique),
            self.combine_choices(unique, goal_markers),
            self.combine_choices(unique, start_markers),
        ]
        .concat()
    }

    /// Proposes the numbers outside the grid that may be endpoints, as row,col and as x,y. The x,y
    /// candidates come first if the text names `x` before `y`.
    fn propose_coordinates(&self, metadata: &Metadata) -> Vec<EndpointsCandidate> {
        let mut candidates = Vec::new();
        let is_x_first =
            metadata.ambiguous_coordinates.as_ref().is_some_and(|line| names_x_first(&line.text));
        for is_transposed in [is_x_first, !is_x_first] {
            let to_choice = |coordinates: Option<Loc>| match coordinates {
                Some(loc) if is_transposed => EndpointChoice::Cell(Loc::new(loc.col, loc.row)),
                Some(loc) => EndpointChoice::Cell(loc),
                None => EndpointChoice::Placeholder,
            };
            for pair in &metadata.coordinate_candidates {
                let (start, goal) = (to_choice(pair.start), to_choice(pair.goal));
                candidates.extend(self.combine_choices(&[start], &[goal]));
            }
        }
        candidates
    }

    /// Proposes a route from one of `self.entrances` to a symbol that occurs once, if the grid has
    /// no marker such as `S` or `G`.
    fn propose_entrance_starts(&self) -> Vec<EndpointsCandidate> {
        if self.symbols.has_markers() {
            return Vec::new();
        }
        self.combine_choices(
            &self.to_cell_choices(&self.entrances),
            &self.symbols.single_occurrence_symbols,
        )
    }

    /// Proposes a goal for a grid that marks only its start, and a start for a grid that marks only
    /// its goal.
    fn propose_missing_endpoint(&self) -> Vec<EndpointsCandidate> {
        use EndpointChoice::{Edge, Placeholder};
        let EndpointSymbols {
            start_markers,
            goal_markers,
            single_occurrence_symbols: unique,
            items,
            repeated_start_cells,
        } = &self.symbols;
        let marked_starts = [&start_markers[..], unique].concat();
        let unmarked_goals = [&[Edge], &items[..], &[Placeholder]].concat();
        let mut unmarked_starts =
            self.to_cell_choices(&[&repeated_start_cells[..], &self.entrances].concat());
        unmarked_starts.push(Placeholder);
        let marked_goals = [&goal_markers[..], unique].concat();
        [
            self.combine_choices(&marked_starts, &unmarked_goals),
            self.combine_choices(&unmarked_starts, &marked_goals),
        ]
        .concat()
    }

    /// Proposes the top left and the bottom right cell inside `bounds`, if no symbol is a marker.
    fn propose_inner_corners(&self, bounds: Rect) -> Vec<EndpointsCandidate> {
        if self.symbols.has_markers() || bounds.interior_cell_count() < 2 {
            return Vec::new();
        }
        let base = self.explicit_base.unwrap_or_default();
        let [start, goal] = [Loc::new(1, 1), Loc::new(bounds.rows() - 2, bounds.cols() - 2)]
            .map(|loc| EndpointChoice::InnerCorner(base.to_external(loc)));
        self.combine_choices(&[start], &[goal])
    }

    /// Returns the Cartesian product of `starts` and `goals`, without the pairs that use one symbol
    /// twice. An endpoint that is not needed is left unchanged.
    fn combine_choices(
        &self,
        starts: &[EndpointChoice],
        goals: &[EndpointChoice],
    ) -> Vec<EndpointsCandidate> {
        let starts = if self.needs_start { starts } else { &[EndpointChoice::Unchanged] };
        let goals = if self.needs_goal { goals } else { &[EndpointChoice::Unchanged] };
        let mut candidates = Vec::new();
        for &start in starts {
            for &goal in goals {
                let is_same_symbol = start == goal && matches!(start, EndpointChoice::Symbol(_));
                if !is_same_symbol {
                    candidates.push(EndpointsCandidate { start, goal, base: None });
                }
            }
        }
        candidates
    }

    /// Returns `candidates` with `--base 0` and then with `--base 1`, or none if the options
    /// specify the base.
    fn combine_with_bases(&self, candidates: &[EndpointsCandidate]) -> Vec<EndpointsCandidate> {
        if self.explicit_base.is_some() {
            return Vec::new();
        }
        let apply_base = |base| {
            candidates.iter().map(move |&candidate| EndpointsCandidate { base, ..candidate })
        };
        apply_base(Some(Base::Zero)).chain(apply_base(Some(Base::One))).collect()
    }

    /// Converts zero-based `cells` to choices in the user's index base.
    fn to_cell_choices(&self, cells: &[Loc]) -> Vec<EndpointChoice> {
        let base = self.explicit_base.unwrap_or_default();
        cells.iter().map(|&loc| EndpointChoice::Cell(base.to_external(loc))).collect()
    }
}

/// Returns true if the first axis that `text` names is `x`, as in `x=1` or `playerX`.
fn names_x_first(text: &str) -> bool {
    let mut words = text.split(|character: char| !character.is_alphanumeric());
    let first_axis = words.find(|word| matches!(*word, "x" | "y") || word.ends_with(['X', 'Y']));
    first_axis.is_some_and(|word| word.ends_with(['x', 'X']))
}

/// Returns the border cells of the first symbol that is frequent in `grid`, but occurs only once or
/// twice on its border, as the floor of a framed maze does.
fn find_door_cells(grid: &SymbolGrid) -> Vec<Loc> {
    let may_be_framed_floor = |&id: &SymbolId| {
        let symbol = &grid.symbols[id];
        let is_frequent = symbol.count > 2.max(grid.bounds.interior_cell_count() / 4);
        is_frequent && (1..=2).contains(&symbol.border_count)
    };
    let Some(floor) = grid.symbol_ids().find(may_be_framed_floor) else { return Vec::new() };
    grid.bounds.border_cells().filter(|&loc| grid.symbol_at(loc) == floor).collect()
}

/// The symbols that may mark an endpoint, by category. In each category, the most likely start is
/// first.
#[derive(Default)]
struct EndpointSymbols {
    /// The default start markers, such as `S`, that occur once or, if several starts are allowed,
    /// repeatedly.
    start_markers: Vec<EndpointChoice>,
    /// The default goal markers, such as `G`, that occur once.
    goal_markers: Vec<EndpointChoice>,
    /// The symbols that occur once and are not default markers such as `S` or `G`.
    single_occurrence_symbols: Vec<EndpointChoice>,
    /// Repeated symbols, such as coins, that are neither wall nor floor.
    items: Vec<EndpointChoice>,
    /// The first two cells of each default start marker, such as `S`, that occurs more than once.
    repeated_start_cells: Vec<Loc>,
}

impl EndpointSymbols {
    /// Categorizes `unassigned_symbols`, of which the most frequent must be first.
    fn classify(grid: &SymbolGrid, unassigned_symbols: &[SymbolId], target: Target) -> Self {
        let mut ids = unassigned_symbols.to_vec();
        ids.retain(|&id| grid.symbol_text(id) != BLANK && !is_binary_digit(grid.symbol_text(id)));
        ids.retain(|&id| !is_box_drawing(grid.symbol_text(id)));
        ids.sort_by_cached_key(|&id| {
            let text = grid.symbol_text(id);
            (rank_as_start(text), text.len(), text.to_lowercase())
        });
        let has_default_floor = grid.symbol_ids().any(|id| is_default_floor(grid.symbol_text(id)));
        let main_symbol_count = if has_default_floor { 1 } else { 2 };
        let main_symbols = &unassigned_symbols[..main_symbol_count.min(unassigned_symbols.len())];
        let allows_repeated_starts = matches!(target, Target::Starts(_));
        let mut symbols = Self::default();
        for id in ids {
            let choice = EndpointChoice::Symbol(id);
            let text = grid.symbol_text(id);
            let is_terrain =
                main_symbols.contains(&id) || is_default_floor(text) || resembles_wall(text);
            match (marker_role(text), grid.symbols[id].count) {
                (Some(Role::Start), 1) => symbols.start_markers.push(choice),
                (Some(Role::Start), _) if allows_repeated_starts => {
                    symbols.start_markers.push(choice)
                }
                (Some(Role::Goal), 1) => symbols.goal_markers.push(choice),
                (None, 1) => symbols.single_occurrence_symbols.push(choice),
                _ if is_terrain => {}
                (Some(Role::Start), _) => {
                    symbols.repeated_start_cells.extend(grid.find_cells(id).into_iter().take(2));
                }
                _ => symbols.items.push(choice),
            }
        }
        // A single `.` is an endpoint only if too few other symbols could be.
        if symbols.single_occurrence_symbols.len() > 2 {
            let dot = grid.find_symbol(".").map(EndpointChoice::Symbol);
            symbols.single_occurrence_symbols.retain(|&choice| Some(choice) != dot);
        }
        if symbols.single_occurrence_symbols.len() > MAX_UNIQUE_SYMBOLS {
            symbols.single_occurrence_symbols.clear();
        }
        symbols.items.truncate(MAX_ITEM_SYMBOLS);
        symbols
    }

    /// Returns true if some default start or goal marker occurs exactly once.
    fn has_markers(&self) -> bool {
        !self.start_markers.is_empty() || !self.goal_markers.is_empty()
    }
}

/// Returns the sort key of `symbol` as a start. A lower value is more likely.
fn rank_as_start(symbol: &str) -> u8 {
    match symbol {
        // Many games draw the player as `@` or `P`.
        "@" | "P" | "S" | "E" | "G" => 0,
        _ if symbol.starts_with(char::is_alphanumeric) => 1,
        _ if is_default_wall(symbol) || is_default_floor(symbol) => 3,
        _ => 2,
    }
}
