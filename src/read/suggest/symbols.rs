//! Hints for a parsed text: combines terrain and endpoint candidates, and ranks those that work.

use super::endpoints::{EndpointChoice, EndpointsCandidate, propose_endpoints};
use super::skip::has_unread_rows;
use super::terrain::{TerrainCandidate, propose_terrain};
use super::walls::{is_frame, propose_main_walls};
use super::{MAX_HINTS, Verifier};
use crate::geometry::{Loc, Unit};
use crate::model::Reason;
use crate::read::error::ReadErrorKind;
use crate::read::hint::{Flag, Hint};
use crate::read::options::{End, ReadOptions, Symbol};
use crate::read::parser::non_grid_lines::Dialect;
use crate::read::resolve::{ParsedText, Target, TextResolution, resolve_text};
use crate::read::symbol_grid::{SymbolGrid, SymbolId};
use crate::syntax::symbols::{canonical_symbol, is_binary_digit};
use crate::util::escape::needs_escape;
use std::cmp::Reverse;

/// The length of the longest symbol that a hint may contain.
const MAX_SYMBOL_BYTES: usize = 40;

/// Returns the verified hints for a `text` that cannot be resolved with `options`, the most likely
/// first. `source` is the text before parsing, or `None` if it was too long to retain.
pub fn find_symbol_hints(
    text: &ParsedText,
    source: Option<&[u8]>,
    options: &ReadOptions,
    target: Target,
) -> Vec<Hint> {
    // The generators propose coordinates of cells, which would be wrong as rooms.
    let counts_rooms = text.metadata.select_unit(options) == Unit::Room;
    if counts_rooms || source.is_some_and(|source| has_unread_rows(text, source)) {
        return Vec::new();
    }
    let grid = &text.grid;
    let search = HintSearch {
        verifier: Verifier { input: text, options, target },
        source,
        unassigned_symbols: find_unassigned_symbols(grid, options, target),
        is_wall_digit_ambiguous: resolve_text(grid, &text.metadata, options, target)
            .is_err_and(|error| matches!(error.kind, ReadErrorKind::AmbiguousWallDigit(_))),
    };
    let mut groups = search.find_hint_groups();
    // A wall digit that leaves the maze without endpoints is unlikely, unless it is a frame.
    let is_unlikely = |group: &HintGroup| {
        group.hints[0].hint.has_placeholder()
            && group
                .wall
                .is_some_and(|id| is_binary_digit(grid.symbol_text(id)) && !is_frame(grid, id))
    };
    if let [first, second, ..] = &groups[..]
        && is_unlikely(first)
        && !second.hints[0].hint.has_placeholder()
        && first.wall != second.wall
    {
        groups.swap(0, 1);
    }
    merge_groups(groups)
}

/// Returns the symbols of `grid` that no option names, the most frequent first.
fn find_unassigned_symbols(
    grid: &SymbolGrid,
    options: &ReadOptions,
    target: Target,
) -> Vec<SymbolId> {
    let endpoint_symbols = target.get_endpoint_options(options).filter_map(|option| match option {
        End::Symbol(symbol) => Some(symbol.as_str()),
        _ => None,
    });
    let terrain_symbols = options.terrain_symbols().map(Symbol::name);
    let assigned: Vec<_> = terrain_symbols.chain(endpoint_symbols).map(canonical_symbol).collect();
    let mut unassigned: Vec<_> = grid
        .symbol_ids()
        .filter(|&id| !assigned.iter().any(|symbol| symbol == grid.symbol_text(id)))
        .collect();
    unassigned.sort_by_key(|&id| Reverse(grid.symbols[id].count));
    unassigned
}

/// Returns the best distinct hints of `groups`. A hint's rank is the index of its group plus its
/// index in that group.
fn merge_groups(groups: Vec<HintGroup>) -> Vec<Hint> {
    let mut ranked = Vec::new();
    for (group_index, group) in groups.into_iter().enumerate() {
        ranked.extend((group_index..).zip(group.hints));
    }
    ranked.sort_by_key(|&(rank, _)| rank);
    let mut distinct: Vec<VerifiedHint> = Vec::new();
    for (_, candidate) in ranked {
        if !distinct.iter().any(|accepted| accepted.is_equivalent_to(&candidate)) {
            distinct.push(candidate);
        }
    }
    distinct.into_iter().take(MAX_HINTS).map(|verified| verified.hint).collect()
}

/// The working hints that share one [`TerrainCandidate`], a partition of the symbols into wall and
/// floor.
struct HintGroup {
    /// The [`TerrainCandidate::wall`] that the hints share.
    wall: Option<SymbolId>,
    /// At least one hint, the most likely first.
    hints: Vec<VerifiedHint>,
}

/// A hint with the walls and endpoints that result from its flags.
struct VerifiedHint {
    hint: Hint,
    resolution: TextResolution,
}

impl VerifiedHint {
    /// Returns true if both hints produce the same floor and endpoints, with the same `ROW,COL`
    /// placeholders.
    fn is_equivalent_to(&self, other: &Self) -> bool {
        let (left, right) = (&self.resolution, &other.resolution);
        left.is_floor_by_symbol == right.is_floor_by_symbol
            && left.endpoints.starts == right.endpoints.starts
            && left.endpoints.goals == right.endpoints.goals
            && self.hint.missing_ends().eq(other.hint.missing_ends())
    }
}

/// The state of the search for the hints of one parsed text.
struct HintSearch<'a> {
    verifier: Verifier<'a, ParsedText>,
    /// The text before parsing, if it was retained.
    source: Option<&'a [u8]>,
    /// The symbols that no option names, the most frequent first.
    unassigned_symbols: Vec<SymbolId>,
    /// Whether the error is that either `0` or `1` may be the wall, so that every hint has to name
    /// the wall.
    is_wall_digit_ambiguous: bool,
}

impl HintSearch<'_> {
    /// Returns a group for each distinct [`TerrainCandidate`] that works. Its hints come from the
    /// first group of [`propose_endpoints`] that yields a working hint.
    fn find_hint_groups(&self) -> Vec<HintGroup> {
        let Verifier { input: text, options, target } = self.verifier;
        let endpoint_tiers = propose_endpoints(text, options, target, &self.unassigned_symbols);
        let mut groups: Vec<HintGroup> = Vec::new();
        let main_walls = propose_main_walls(text, options, target, &self.unassigned_symbols);
        for terrain in propose_terrain(&main_walls, options) {
            let verify_tier = |tier: &Vec<EndpointsCandidate>| {
                let verified =
                    tier.iter().filter_map(|endpoints| self.build_hint(terrain, endpoints));
                verified.take(MAX_HINTS).collect::<Vec<_>>()
            };
            if let Some(hints) =
                endpoint_tiers.iter().map(verify_tier).find(|hints| !hints.is_empty())
                && !groups.iter().any(|group| group.hints[0].is_equivalent_to(&hints[0]))
            {
                groups.push(HintGroup { wall: terrain.wall, hints });
            }
        }
        groups
    }

    /// Returns a minimal hint that selects `terrain` and `endpoints`, if that combination works.
    fn build_hint(
        &self,
        terrain: TerrainCandidate,
        endpoints: &EndpointsCandidate,
    ) -> Option<VerifiedHint> {
        let grid = &self.verifier.input.grid;
        if terrain.wall.is_some_and(|wall| endpoints.uses_symbol(wall)) {
            return None;
        }
        let terrain_symbols =
            self.unassigned_symbols.iter().copied().filter(|&id| !endpoints.uses_symbol(id));
        let mut flags = terrain.to_flags(grid, terrain_symbols)?;
        let placeholder_cell = if endpoints.contains(EndpointChoice::Placeholder) {
            self.find_floor_cell(&flags, endpoints)
        } else {
            None
        };
        flags.extend(endpoints.to_flags(grid));
        if !flags.iter().all(is_copyable) {
            return None;
        }
        let verified = self.accept_hint(Hint { flags }, placeholder_cell)?;
        // The edge is a likely goal only if at least three quarters of it are wall.
        let likely_goal_counts = 1..=grid.bounds.border_cell_count() / 4;
        if endpoints.contains(EndpointChoice::Edge)
            && !likely_goal_counts.contains(&verified.resolution.endpoints.goals.len())
        {
            return None;
        }
        let is_door = |id: SymbolId| {
            verified.resolution.is_floor_by_symbol[id] && grid.symbols[id].border_count > 0
        };
        if endpoints.uses_inner_corner() && grid.symbol_ids().any(is_door) {
            return None;
        }
        let minimal = self.remove_redundant_flags(verified, placeholder_cell);
        self.is_stable_under_parsing(&minimal, placeholder_cell).then_some(minimal)
    }

    /// Removes each flag without which `verified` produces the same result. Floor flags are tried
    /// first, so that the hint names a wall or an endpoint rather than a floor.
    fn remove_redundant_flags(
        &self,
        mut verified: VerifiedHint,
        placeholder_cell: Option<Loc>,
    ) -> VerifiedHint {
        let mut removal_order = verified.hint.flags.clone();
        removal_order
            .retain(|flag| !(self.is_wall_digit_ambiguous && matches!(flag, Flag::Wall(_))));
        removal_order.sort_by_key(|flag| !matches!(flag, Flag::Open(_)));
        for removed in removal_order {
            let mut hint = verified.hint.clone();
            hint.flags.retain(|flag| *flag != removed);
            if let Some(shorter) = self.accept_hint(hint, placeholder_cell)
                && shorter.is_equivalent_to(&verified)
            {
                verified = shorter;
            }
        }
        verified
    }

    /// Returns `hint` with its resolution if it passes verification, makes no symbol both wall and
    /// floor, and does not depend on the value of `placeholder_cell`.
    fn accept_hint(&self, hint: Hint, placeholder_cell: Option<Loc>) -> Option<VerifiedHint> {
        let resolution = self.verifier.verify(&hint, placeholder_cell)?;
        // A wall digit inferred from `placeholder_cell` would differ for some other cells.
        let depends_on_placeholder =
            hint.has_placeholder() && resolution.wall.reason == Reason::Ends;
        let options = self.verifier.options.with_flags(&hint.flags);
        let is_contradictory = options.walls.iter().any(|wall| options.open.contains(wall));
        (!depends_on_placeholder && !is_contradictory).then_some(VerifiedHint { hint, resolution })
    }

    /// Returns true if `verified` has the same result when the source is parsed with its flags.
    /// Those flags can change the parse, because a wall or floor symbol is no longer a delimiter or
    /// a stroke of line art.
    fn is_stable_under_parsing(
        &self,
        verified: &VerifiedHint,
        placeholder_cell: Option<Loc>,
    ) -> bool {
        let Verifier { input: text, options, target } = self.verifier;
        let Some(source) = self.source else {
            // A symbol of the grid is not its delimiter, so only line art can be affected.
            let options = options.with_flags(&verified.hint.flags);
            return text.metadata.dialect != Dialect::LineArt
                || !b"+-|".iter().any(|&stroke| options.is_terrain_character(stroke));
        };
        let verifier = Verifier { input: source, options, target };
        verifier.verify(&verified.hint, placeholder_cell).is_some_and(|resolution| {
            resolution.is_floor_by_symbol == verified.resolution.is_floor_by_symbol
                && resolution.endpoints == verified.resolution.endpoints
        })
    }

    /// Returns, in the user's index base, a cell that is floor with `terrain_flags` and the symbols
    /// of `endpoints`.
    fn find_floor_cell(
        &self,
        terrain_flags: &[Flag],
        endpoints: &EndpointsCandidate,
    ) -> Option<Loc> {
        let ParsedText { grid, metadata } = self.verifier.input;
        let mut options = self.verifier.options.with_flags(terrain_flags);
        let markers = self.unassigned_symbols.iter().filter(|&&id| endpoints.uses_symbol(id));
        options.goals.extend(markers.map(|&id| End::Symbol(grid.symbol_text(id).into())));
        let resolution = resolve_text(grid, metadata, &options, Target::Maze).ok()?;
        let floor_cell =
            grid.to_mask(|id| resolution.is_floor_by_symbol[id]).iter_set_cells().next()?;
        Some(resolution.endpoints.base.to_external(floor_cell))
    }
}

/// Returns true if `flag` keeps its meaning when it is copied from a terminal into a shell.
///
/// `...` is excluded because NumPy prints it for omitted cells, and a word with a colon because it
/// labels a line of text.
fn is_copyable(flag: &Flag) -> bool {
    let is_garbled =
        |character| needs_escape(character) || character == char::REPLACEMENT_CHARACTER;
    let is_cell = |text: &str| text != "..." && (text.len() == 1 || !text.contains(':'));
    let is_printable =
        |text: &str| is_cell(text) && text.len() <= MAX_SYMBOL_BYTES && !text.contains(is_garbled);
    match flag {
        Flag::Wall(symbol) | Flag::Open(symbol) => {
            is_printable(symbol.name()) && Symbol::from(symbol.name()) == *symbol
        }
        Flag::Endpoint(_, endpoint @ End::Symbol(text)) => {
            is_printable(text) && text.parse().as_ref() == Ok(endpoint)
        }
        _ => true,
    }
}
