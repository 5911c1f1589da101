//! Finds the explicit endpoints of a text. Options override directives, which override markers.

use super::Target;
use super::explicit_endpoints::{
    Bounds, EndpointSource, ExplicitEndpoint, ExplicitEndpoints, locate_endpoint_options,
    validate_marker_count,
};
use super::legend::{Legend, SymbolMeaning};
use super::metadata::{AmbiguousLine, DeclaredEndpoint, Metadata};
use super::rooms::locate_marked_room;
use crate::geometry::{Base, Loc, Rect, Unit};
use crate::model::Role;
use crate::read::error::{ReadError, ReadErrorKind, Result};
use crate::read::options::{End, ReadOptions};
use crate::read::parser::non_grid_lines::Dialect;
use crate::read::symbol_grid::{SymbolGrid, SymbolId};
use crate::syntax::Position;
use crate::syntax::symbols::{canonical_symbol, marker_role};

/// The inputs from which the [`ExplicitEndpoints`] of a text are determined.
pub struct EndpointFinder<'a> {
    pub grid: &'a SymbolGrid,
    pub metadata: &'a Metadata,
    pub options: &'a ReadOptions,
    pub legend: &'a Legend<'a>,
}

/// The required endpoints that no option specifies, and that the file therefore determines.
#[derive(Clone, Copy)]
struct UnspecifiedRoles {
    start: bool,
    goal: bool,
}

impl EndpointFinder<'_> {
    /// Returns the explicit endpoints that `target` requires, in cells or rooms as
    /// [`Metadata::select_unit`] determines.
    pub fn find_endpoints(&self, target: Target) -> Result<ExplicitEndpoints> {
        match target {
            Target::Puzzle | Target::Contents => self.find_route_endpoints(),
            Target::Starts(_) => self.find_starts_only(target.get_start_options(self.options)),
            // Here endpoints serve only as evidence for the wall digit, so invalid ones are no error.
            Target::Maze => self
                .find_route_endpoints()
                .or_else(|_| Ok(ExplicitEndpoints::unknown(self.options.base.unwrap_or_default()))),
        }
    }

    /// Returns the rectangle of the maze, in cells or rooms as [`Metadata::select_unit`]
    /// determines.
    fn get_rect(&self) -> Rect {
        self.metadata.select_unit(self.options).convert_bounds(self.grid.size())
    }

    /// Returns the start, if any, and the goals that the options or the file specify.
    fn find_route_endpoints(&self) -> Result<ExplicitEndpoints> {
        let ReadOptions { start, goals, .. } = self.options;
        let unspecified = UnspecifiedRoles { start: start.is_none(), goal: goals.is_empty() };
        self.reject_ambiguous_coordinates(unspecified)?;
        let base = self.resolve_base(unspecified)?;
        let starts = self.find_starts(start.as_slice(), base)?;
        self.validate_single_start(starts.len())?;
        let endpoints = ExplicitEndpoints { base, starts, goals: self.find_goals(base)? };
        self.validate_endpoints(&endpoints, unspecified)?;
        Ok(endpoints)
    }

    /// Returns all cells that `start_options` specifies or, if it is empty, the file's start.
    fn find_starts_only(&self, start_options: &[End]) -> Result<ExplicitEndpoints> {
        let unspecified = UnspecifiedRoles { start: start_options.is_empty(), goal: false };
        self.reject_ambiguous_coordinates(unspecified)?;
        let base = self.resolve_base(unspecified)?;
        let starts = self.find_starts(start_options, base)?;
        let endpoints = ExplicitEndpoints { base, starts, goals: Vec::new() };
        self.validate_endpoints(&endpoints, unspecified)?;
        Ok(endpoints)
    }

    /// Fails if the text around the grid may contain the coordinates of an `unspecified` endpoint.
    fn reject_ambiguous_coordinates(&self, unspecified: UnspecifiedRoles) -> Result<()> {
        match &self.metadata.ambiguous_coordinates {
            Some(line) if unspecified.start || unspecified.goal => Err(build_ambiguity_error(line)),
            _ => Ok(()),
        }
    }

    /// Returns the index base of the options, or else the base inferred from the endpoints that the
    /// file declares. An ambiguous base is an error only if a declared endpoint is used.
    fn resolve_base(&self, unspecified: UnspecifiedRoles) -> Result<Base> {
        if let Some(base) = self.options.base {
            return Ok(base);
        }
        let uses_declared_endpoint = (unspecified.start
            && !self.metadata.declared_starts.is_empty())
            || (unspecified.goal && !self.metadata.declared_goals.is_empty());
        match self.infer_base() {
            Err(_) if !uses_declared_endpoint => Ok(Base::Zero),
            inferred => inferred,
        }
    }

    /// Infers the index base from a declared coordinate that is in bounds in only one base, or
    /// else from the language of the file.
    fn infer_base(&self) -> Result<Base> {
        let (rows, cols) = (self.get_rect().rows(), self.get_rect().cols());
        let has_coordinate = |row, col| {
            let mut declared = self.metadata.declared_endpoints();
            declared.any(|endpoint| endpoint.loc.row == row || endpoint.loc.col == col)
        };
        if self.metadata.has_size_grid_goal_layout {
            Ok(Base::One)
        } else if has_coordinate(0, 0) {
            Ok(Base::Zero)
        } else if has_coordinate(rows, cols) {
            Ok(Base::One)
        } else if matches!(self.metadata.dialect, Dialect::Json | Dialect::ZeroBasedCode) {
            Ok(Base::Zero)
        } else if let Some(endpoint) = self.metadata.declared_endpoints().next() {
            Err(ReadErrorKind::AmbiguousIndexBase.with_position(endpoint.position))
        } else {
            Ok(Base::Zero)
        }
    }

    /// Returns the starts from `start_options`, or else from a directive such as `start: 1,1`, or
    /// else from a marker such as `S`.
    fn find_starts(&self, start_options: &[End], base: Base) -> Result<Vec<ExplicitEndpoint>> {
        if !start_options.is_empty() {
            return self.locate_options(start_options, Role::Start, base);
        }
        let declared_starts = &self.metadata.declared_starts;
        if let Some(duplicate) = declared_starts.get(1) {
            return Err(ReadErrorKind::DuplicateStart.with_position(duplicate.position));
        }
        if !declared_starts.is_empty() {
            return Ok(locate_declared_endpoints(declared_starts, base));
        }
        if self.metadata.has_size_grid_goal_layout {
            let source = EndpointSource::Directive(self.metadata.declared_goals[0].position);
            return Ok(vec![ExplicitEndpoint { loc: Loc::new(0, 0), source }]);
        }
        let markers = self.get_markers(Role::Start);
        if let Some(&duplicate) = markers.get(1) {
            return Err(
                ReadErrorKind::DuplicateStart.with_position(self.get_first_position(duplicate))
            );
        }
        self.locate_markers(&markers)
    }

    /// Fails if the start option is `edge`, or a symbol whose `start_count` of cells exceeds one.
    fn validate_single_start(&self, start_count: usize) -> Result<()> {
        match &self.options.start {
            Some(End::Edge) => {
                let symbol = "edge".into();
                Err(ReadErrorKind::SymbolNotFound { role: Role::Start, symbol }.into())
            }
            Some(End::Symbol(symbol)) if start_count > 1 => {
                let id = self.grid.find_symbol(&canonical_symbol(symbol));
                let second_position = id.and_then(|id| self.grid.symbols[id].positions.get(1));
                Err(ReadError::new(ReadErrorKind::DuplicateStart, second_position.copied()))
            }
            _ => Ok(()),
        }
    }

    /// Returns the goals from the options, or else from directives such as `goal: 1,1`, or else
    /// from markers such as `G`.
    fn find_goals(&self, base: Base) -> Result<Vec<ExplicitEndpoint>> {
        if !self.options.goals.is_empty() {
            let goals =
                self.options.goals.iter().filter(|goal| !self.is_absent_optional_goal(goal));
            return self.locate_options(goals, Role::Goal, base);
        }
        if !self.metadata.declared_goals.is_empty() {
            return Ok(locate_declared_endpoints(&self.metadata.declared_goals, base));
        }
        let markers = self.get_markers(Role::Goal);
        self.reject_unused_start_marker()?;
        self.reject_conflicting_markers(&markers)?;
        self.locate_markers(&markers)
    }

    /// Returns true if `goal` is one of several goal options, and a character that no cell holds.
    /// Such a goal is ignored, so that one command works for levels with and without items.
    ///
    /// Two kinds of goal are never ignored: the exit, which is the option that is a default marker
    /// such as `G`, or else the last option; and a letter that the grid holds in the opposite case,
    /// which may be a typo.
    fn is_absent_optional_goal(&self, goal: &End) -> bool {
        let End::Symbol(symbol) = goal else { return false };
        let goals = &self.options.goals;
        let is_marker =
            |option: &End| matches!(option, End::Symbol(text) if marker_role(text).is_some());
        let is_exit =
            if goals.iter().any(is_marker) { is_marker(goal) } else { goals.last() == Some(goal) };
        let spellings = [symbol.to_lowercase(), symbol.to_uppercase()];
        let is_absent = spellings.iter().all(|spelling| self.grid.find_symbol(spelling).is_none());
        !is_exit && symbol.chars().count() == 1 && is_absent
    }

    /// Fails if the grid has an `S` although the start option is another symbol.
    fn reject_unused_start_marker(&self) -> Result<()> {
        if let Some(End::Symbol(_)) = self.options.start
            && let Some(&id) =
                self.get_markers(Role::Start).iter().find(|&&id| self.is_letter(id, "S"))
        {
            let marker = self.grid.symbols[id].excerpt();
            return Err(ReadErrorKind::UnusedStartMarker { marker }
                .with_position(self.get_first_position(id)));
        }
        Ok(())
    }

    /// Fails unless all `goal_markers` are one letter, and the start marker is `A` exactly if that
    /// letter is `B`.
    fn reject_conflicting_markers(&self, goal_markers: &[SymbolId]) -> Result<()> {
        let Some(&first_goal) = goal_markers.first() else { return Ok(()) };
        let goal_letter = self.grid.symbol_text(first_goal);
        let conflicting_goal =
            goal_markers.iter().copied().find(|&id| !self.is_letter(id, goal_letter));
        let uses_start_marker =
            self.options.start.is_none() && self.metadata.declared_starts.is_empty();
        let conflicting_start = self.get_markers(Role::Start).into_iter().find(|&id| {
            uses_start_marker && self.is_letter(id, "A") != self.is_letter(first_goal, "B")
        });
        let Some(conflicting) = conflicting_goal.or(conflicting_start) else { return Ok(()) };
        let kind = ReadErrorKind::ConflictingMarkers {
            goal_marker: self.grid.symbols[first_goal].excerpt(),
            other_marker: self.grid.symbols[conflicting].excerpt(),
        };
        Err(kind.with_position(self.get_first_position(conflicting)))
    }

    /// Fails if one of `endpoints` is out of bounds, or if an `unspecified` endpoint would get its
    /// default although the text around the grid describes an endpoint.
    fn validate_endpoints(
        &self,
        endpoints: &ExplicitEndpoints,
        unspecified: UnspecifiedRoles,
    ) -> Result<()> {
        let uses_default = (unspecified.start && endpoints.starts.is_empty())
            || (unspecified.goal && endpoints.goals.is_empty());
        if uses_default && let Some(line) = &self.metadata.endpoint_description {
            return Err(build_ambiguity_error(line));
        }
        let bounds = Bounds { rect: self.get_rect(), base: endpoints.base };
        endpoints.validate_each(|role, loc| bounds.validate_inside(role, loc))
    }

    /// Returns the cells of the grid that `endpoint_options` specify for `role`.
    fn locate_options<'a>(
        &self,
        endpoint_options: impl IntoIterator<Item = &'a End>,
        role: Role,
        base: Base,
    ) -> Result<Vec<ExplicitEndpoint>> {
        let bounds = Bounds { rect: self.get_rect(), base };
        locate_endpoint_options(endpoint_options, role, bounds, |symbol| {
            self.find_symbol_cells(self.grid.find_symbol(symbol).as_slice())
        })
    }

    /// Returns an endpoint for each cell that holds one of `markers`, in row-major order.
    fn locate_markers(&self, markers: &[SymbolId]) -> Result<Vec<ExplicitEndpoint>> {
        let cells = self.find_symbol_cells(markers)?;
        Ok(cells.into_iter().map(ExplicitEndpoint::from_marker).collect())
    }

    /// Returns the cells that hold one of the symbols `ids`, in row-major order and in cells or
    /// rooms as [`Metadata::select_unit`] determines.
    fn find_symbol_cells(&self, ids: &[SymbolId]) -> Result<Vec<Loc>> {
        for &id in ids {
            validate_marker_count(self.grid.symbol_text(id), self.grid.symbols[id].count)?;
        }
        let mut cells: Vec<_> = ids.iter().flat_map(|&id| self.grid.find_cells(id)).collect();
        cells.sort_unstable();
        match self.metadata.select_unit(self.options) {
            Unit::Cell => Ok(cells),
            Unit::Room => {
                cells.into_iter().map(|cell| locate_marked_room(cell, self.grid.bounds)).collect()
            }
        }
    }

    /// Returns the symbols that the legend classifies as markers of `role`.
    fn get_markers(&self, role: Role) -> Vec<SymbolId> {
        self.legend.find_symbols(SymbolMeaning::Marker(role)).collect()
    }

    /// Returns true if the symbol `id` is `letter`, in either case.
    fn is_letter(&self, id: SymbolId, letter: &str) -> bool {
        self.grid.symbol_text(id).eq_ignore_ascii_case(letter)
    }

    /// Returns the position of the first occurrence of the symbol `id` in the file.
    fn get_first_position(&self, id: SymbolId) -> Position {
        self.grid.symbols[id].positions[0]
    }
}

/// Converts `declared` endpoints, whose coordinates are in `base`, to zero-based endpoints.
fn locate_declared_endpoints(declared: &[DeclaredEndpoint], base: Base) -> Vec<ExplicitEndpoint> {
    let convert = |endpoint: &DeclaredEndpoint| ExplicitEndpoint {
        loc: base.to_internal(endpoint.loc),
        source: EndpointSource::Directive(endpoint.position),
    };
    declared.iter().map(convert).collect()
}

/// Returns the error for a `line` outside the grid that may specify an endpoint.
fn build_ambiguity_error(line: &AmbiguousLine) -> ReadError {
    ReadErrorKind::AmbiguousEndpoints { text: line.text.clone() }.with_position(line.position)
}
