//! What the lines around a grid declare about it, and which of them are ambiguous.

use super::free_text::{self, Passage, Terrain};
use super::source_code::{self, EndpointAssignment};
use crate::geometry::{Loc, Unit};
use crate::model::Role;
use crate::read::error::{ReadErrorKind, Result};
use crate::read::options::ReadOptions;
use crate::read::parser::non_grid_lines::{Dialect, NonGridLines, NumberLine, Origin, SkippedLine};
use crate::read::symbol_grid::SymbolGrid;
use crate::syntax::Position;
use crate::syntax::symbols::{is_binary_digit, marker_role};
use crate::util::escape::format_excerpt;
use rustc_hash::FxHashSet;

/// The maximum number of times that the grid size is removed from the numbers of one [`Passage`].
const MAX_SIZE_REPETITIONS: usize = 16;
/// The number of pairs of adjacent integers, from the start of a [`Passage`], that are searched for
/// the grid size.
const MAX_SEARCHED_PAIRS: usize = 64;
/// The maximum number of wall and floor declarations that are recorded.
const MAX_TERRAIN_DECLARATIONS: usize = 16;

/// An integer in the text around the grid, with the role of the endpoint whose name precedes it.
type LabelledNumber = (Option<Role>, usize);

/// A line outside the grid that may define a symbol or an endpoint, but is not in a supported form
/// such as `1 = wall` or `start: 1,1`.
#[derive(Clone)]
pub struct AmbiguousLine {
    pub position: Position,
    /// An escaped excerpt of the line.
    pub text: String,
}

impl AmbiguousLine {
    fn new(line: &SkippedLine) -> Self {
        Self {
            position: Position::from_line(line.line_number),
            text: format_excerpt(line.text.as_bytes()),
        }
    }
}

/// A declaration that a symbol is wall or floor.
#[derive(Clone, PartialEq, Eq)]
pub struct TerrainDeclaration {
    pub symbol: String,
    pub terrain: Terrain,
}

impl TerrainDeclaration {
    pub fn new(symbol: &str, terrain: Terrain) -> Self {
        Self { symbol: symbol.into(), terrain }
    }
}

/// An endpoint that the file declares by coordinates.
#[derive(Clone, Copy)]
pub struct DeclaredEndpoint {
    /// The position of the declaration.
    pub position: Position,
    /// The coordinates, in the file's index base.
    pub loc: Loc,
    /// Whether the declaration names its axes, as `{"x": 2, "y": 0}` does, so that the axis order
    /// option does not apply.
    pub has_named_axes: bool,
}

impl DeclaredEndpoint {
    fn new(line: &SkippedLine, loc: Loc) -> Self {
        Self { position: Position::from_line(line.line_number), loc, has_named_axes: false }
    }
}

/// One interpretation of the coordinates in ambiguous text. `None` selects the default endpoint.
#[derive(Clone, Copy)]
pub struct CoordinateCandidate {
    pub start: Option<Loc>,
    pub goal: Option<Loc>,
}

/// The information in the lines of a text that are not grid rows.
#[derive(Clone, Default)]
pub struct Metadata {
    pub dialect: Dialect,
    /// Whether the leading whitespace of the rows may be indentation rather than floor.
    pub may_be_indented: bool,
    pub declared_terrain: Vec<TerrainDeclaration>,
    /// A line that may define the wall symbol.
    pub ambiguous_legend: Option<AmbiguousLine>,
    pub declared_starts: Vec<DeclaredEndpoint>,
    pub declared_goals: Vec<DeclaredEndpoint>,
    /// Whether the text is a size header, a digit grid and the one-based coordinates of a goal.
    pub has_size_grid_goal_layout: bool,
    /// A line that may contain the coordinates of an endpoint.
    pub ambiguous_coordinates: Option<AmbiguousLine>,
    /// The interpretations of the numbers outside the grid that may be endpoints, the most likely
    /// first.
    pub coordinate_candidates: Vec<CoordinateCandidate>,
    /// A line that may locate an endpoint without coordinates, as `finish at bottom left` does.
    /// Using a default endpoint is then an error.
    pub endpoint_description: Option<AmbiguousLine>,
    /// Whether the text gives a marker the opposite of its default role, as `A = goal` does.
    pub has_reversed_marker: bool,
    /// Whether the declared pairs may be x,y: in JSON, or beside a comment that says so.
    pub may_be_x_y: bool,
    /// The wall digit that was inferred for the first maze of the file, if this is a later one.
    pub first_maze_wall: Option<String>,
}

impl Metadata {
    /// Interprets the `lines` around `grid`. Fails if the size header does not match `grid`.
    pub fn parse(mut lines: NonGridLines, grid: &SymbolGrid) -> Result<Self> {
        let mut metadata = Self {
            dialect: lines.dialect,
            may_be_indented: lines.may_be_indented,
            may_be_x_y: lines.dialect == Dialect::Json,
            ..Self::default()
        };
        metadata.consume_source_endpoints(&mut lines.free_text);
        let free_text_lines: Vec<_> = std::mem::take(&mut lines.free_text)
            .into_iter()
            .filter_map(|line| metadata.consume_directive(line))
            .collect();
        let mut numbers = metadata.scan_free_text(&free_text_lines, grid);
        let unexplained_numbers = metadata.parse_number_lines(&lines, grid);
        numbers.extend(unexplained_numbers.into_iter().map(|number| (None, number)));
        metadata.coordinate_candidates = metadata.list_coordinate_candidates(&numbers);
        metadata.validate_size_header(&lines, grid.size())?;
        Ok(metadata)
    }

    /// Returns whether coordinates count cells or rooms, when this text is read with `options`.
    pub fn select_unit(&self, options: &ReadOptions) -> Unit {
        if matches!(self.dialect, Dialect::Rooms(_)) { Unit::Room } else { options.unit }
    }

    /// Applies to a later maze what `first`, the metadata of the file's first maze, says about the
    /// whole file.
    pub fn inherit_from(&mut self, first: &Self) {
        if !self.has_legend() {
            self.declared_terrain.clone_from(&first.declared_terrain);
            self.ambiguous_legend.clone_from(&first.ambiguous_legend);
        }
        self.first_maze_wall.clone_from(&first.first_maze_wall);
        // Endpoints at the top of a file may be meant for all of its mazes.
        if let Some(DeclaredEndpoint { position, loc, .. }) = first.declared_endpoints().next()
            && !self.has_declared_endpoints()
        {
            let line = AmbiguousLine { position: *position, text: loc.to_string() };
            self.endpoint_description.get_or_insert(line);
        }
    }

    /// Returns the declared starts, followed by the declared goals.
    pub fn declared_endpoints(&self) -> impl Iterator<Item = &DeclaredEndpoint> {
        self.declared_starts.iter().chain(&self.declared_goals)
    }

    /// Returns true if the file declares a start or a goal.
    pub fn has_declared_endpoints(&self) -> bool {
        self.declared_endpoints().next().is_some()
    }

    /// Returns true if a line declares, or may declare, that a symbol is wall or floor.
    pub fn has_legend(&self) -> bool {
        !self.declared_terrain.is_empty() || self.ambiguous_legend.is_some()
    }

    /// Returns true if the declarations determine the wall, as `0 = path` does and `p = path` does
    /// not.
    pub fn declares_wall(&self) -> bool {
        let determines_wall = |declaration: &TerrainDeclaration| {
            declaration.terrain == Terrain::Wall || is_binary_digit(&declaration.symbol)
        };
        self.has_consistent_terrain() && self.declared_terrain.iter().any(determines_wall)
    }

    /// Returns true if there are terrain declarations, and they do not contradict each other.
    pub fn has_consistent_terrain(&self) -> bool {
        let is_declared = |symbol: &str, terrain| {
            self.declared_terrain.contains(&TerrainDeclaration::new(symbol, terrain))
        };
        let has_conflict =
            self.declared_terrain.iter().any(|TerrainDeclaration { symbol, .. }| {
                is_declared(symbol, Terrain::Wall) && is_declared(symbol, Terrain::Floor)
            });
        let are_both_digits_wall =
            is_declared("0", Terrain::Wall) && is_declared("1", Terrain::Wall);
        !self.declared_terrain.is_empty() && !has_conflict && !are_both_digits_wall
    }

    /// Returns a copy in which each declared pair without axis names is read as x,y.
    pub fn with_swapped_axes(&self) -> Self {
        let mut swapped = self.clone();
        let endpoints = swapped.declared_starts.iter_mut().chain(&mut swapped.declared_goals);
        for DeclaredEndpoint { loc, .. } in endpoints.filter(|endpoint| !endpoint.has_named_axes) {
            *loc = Loc::new(loc.col, loc.row);
        }
        swapped
    }

    /// Records the endpoints that the source code among `lines` assigns, and erases their
    /// assignments from `lines`.
    fn consume_source_endpoints(&mut self, lines: &mut [SkippedLine]) {
        // The code precedes its comments.
        let code_len = lines.partition_point(|line| line.origin == Origin::SourceCode);
        let endpoints = source_code::extract_endpoints(&mut lines[..code_len]);
        for assignment in endpoints.assignments {
            let EndpointAssignment { role, line_number, loc, has_named_axes } = assignment;
            let position = Position::from_line(line_number);
            self.declare_endpoint(role, DeclaredEndpoint { position, loc, has_named_axes });
        }
        // The other endpoint is computed, so it need not be the default one.
        let unknown_line = endpoints.unknown_value_line.filter(|_| self.has_declared_endpoints());
        self.endpoint_description = unknown_line.map(|index| AmbiguousLine::new(&lines[index]));
    }

    fn declare_endpoint(&mut self, role: Role, endpoint: DeclaredEndpoint) {
        match role {
            Role::Start => self.declared_starts.push(endpoint),
            Role::Goal => self.declared_goals.push(endpoint),
        }
    }

    /// Records the directive in `line`, such as `start: 1,1` or `1 = wall`, if any. Returns the
    /// text that remains, or `None` if the directive is the whole line.
    fn consume_directive(&mut self, mut line: SkippedLine) -> Option<SkippedLine> {
        if let Some((role, loc)) = free_text::parse_endpoint_directive(&line.text) {
            self.declare_endpoint(role, DeclaredEndpoint::new(&line, loc));
            return None;
        }
        if let Some(clauses) = free_text::parse_terrain_directive(&line.text) {
            self.declare_terrain(clauses, &line);
            return None;
        }
        if let Some((wall_symbol, remainder)) = free_text::extract_wall_member(&line.text) {
            self.declare_terrain(vec![(wall_symbol, Terrain::Wall)], &line);
            line.text = remainder;
        }
        Some(line)
    }

    /// Records `clauses`, and marks their `line` as ambiguous if the declarations then conflict.
    fn declare_terrain(&mut self, clauses: Vec<(String, Terrain)>, line: &SkippedLine) {
        for (symbol, terrain) in clauses {
            let declaration = TerrainDeclaration { symbol, terrain };
            if self.declared_terrain.len() < MAX_TERRAIN_DECLARATIONS
                && !self.declared_terrain.contains(&declaration)
            {
                self.declared_terrain.push(declaration);
            }
        }
        if !self.has_consistent_terrain() {
            self.ambiguous_legend = Some(AmbiguousLine::new(line));
        }
    }

    /// Records the first of `lines` that may define a symbol, the first that may hold coordinates,
    /// and the first that may describe an endpoint. Returns the numbers of each [`Passage`] that
    /// may contain coordinates.
    fn scan_free_text(&mut self, lines: &[SkippedLine], grid: &SymbolGrid) -> Vec<LabelledNumber> {
        let (rows, cols) = grid.size();
        let non_marker_symbols: FxHashSet<_> = grid
            .symbol_ids()
            .map(|id| grid.symbol_text(id))
            .filter(|symbol| marker_role(symbol).is_none())
            .collect();
        let may_be_cell = |&[(_, first), (_, second)]: &[LabelledNumber; 2]| {
            (first <= rows && second <= cols) || (second <= rows && first <= cols)
        };
        let mut coordinate_numbers = Vec::new();
        for passage_lines in
            lines.chunk_by(|line, next| Passage::is_continuation(&line.text, &next.text))
        {
            let first_line = &passage_lines[0];
            let passage = Passage::from_lines(passage_lines.iter().map(|line| &*line.text));
            if self.ambiguous_legend.is_none()
                && may_be_legend(&passage, passage_lines, &non_marker_symbols)
            {
                self.ambiguous_legend = Some(AmbiguousLine::new(first_line));
            }
            let is_beside_endpoint = |line: &SkippedLine| {
                self.declared_endpoints().any(|endpoint| endpoint.position.line == line.line_number)
            };
            self.may_be_x_y |= passage.names_x_y() && is_beside_endpoint(first_line);
            let reverses_marker =
                first_line.origin != Origin::SourceCode && passage.reverses_marker();
            self.has_reversed_marker |= reverses_marker;
            let mut numbers = passage.find_integers();
            remove_grid_size(&mut numbers, rows, cols);
            let may_contain_coordinates = reverses_marker
                || passage.assigns_endpoint()
                || (!passage.is_column_ruler() && numbers.array_windows().any(may_be_cell));
            if may_contain_coordinates {
                let reported_line = passage_lines
                    .iter()
                    .find(|line| {
                        Passage::from_lines([&*line.text].into_iter()).may_contain_endpoint()
                    })
                    .unwrap_or(first_line);
                self.ambiguous_coordinates.get_or_insert(AmbiguousLine::new(reported_line));
                coordinate_numbers.extend(numbers);
            } else if passage.describes_endpoint(rows * cols) {
                self.endpoint_description.get_or_insert(AmbiguousLine::new(first_line));
            }
        }
        coordinate_numbers
    }

    /// Records the endpoints that the numbers below `grid` declare. Returns the numbers in `lines`
    /// that belong neither to those endpoints nor to the size header.
    fn parse_number_lines(&mut self, lines: &NonGridLines, grid: &SymbolGrid) -> Vec<usize> {
        let header_number_count = lines.size_header().map_or(0, |(_, count)| count);
        let mut unexplained: Vec<_> =
            flatten_numbers(&lines.numbers_above).skip(header_number_count).collect();
        let numbers_below: Vec<_> = flatten_numbers(&lines.numbers_below).collect();
        let has_directive = self.has_declared_endpoints();
        let has_digits = grid.find_symbol("0").or(grid.find_symbol("1")).is_some();
        match numbers_below[..] {
            [(line, row), (_, col)] if !has_directive && has_digits && header_number_count > 0 => {
                self.declared_goals.push(DeclaredEndpoint::new(line, Loc::new(row, col)));
                self.has_size_grid_goal_layout = true;
            }
            [(start_line, start_row), (_, start_col), (goal_line, goal_row), (_, goal_col)]
                if !has_directive =>
            {
                let (start, goal) = (Loc::new(start_row, start_col), Loc::new(goal_row, goal_col));
                self.declared_starts.push(DeclaredEndpoint::new(start_line, start));
                self.declared_goals.push(DeclaredEndpoint::new(goal_line, goal));
            }
            _ => unexplained.extend(numbers_below),
        }
        if let Some((line, _)) = unexplained.first() {
            self.ambiguous_coordinates.get_or_insert(AmbiguousLine::new(line));
        }
        unexplained.into_iter().map(|(_, number)| number).collect()
    }

    /// Returns the interpretations of `numbers` as endpoints, the most likely first.
    ///
    /// An endpoint is the declared one, or else the two numbers after its name, such as `start`.
    /// Pairs without a name supply the endpoints that remain.
    fn list_coordinate_candidates(&self, numbers: &[LabelledNumber]) -> Vec<CoordinateCandidate> {
        // A candidate is tried in both axis orders, which must not transpose a named pair.
        if self.declared_endpoints().any(|endpoint| endpoint.has_named_axes) {
            return Vec::new();
        }
        let find_pairs = |label: Option<Role>| -> Vec<Loc> {
            let matching: Vec<_> = numbers.iter().filter(|(role, _)| *role == label).collect();
            let (pairs, _) = matching.as_chunks();
            pairs.iter().map(|[(_, row), (_, col)]| Loc::new(*row, *col)).collect()
        };
        let find_labelled = |declared: &[DeclaredEndpoint], role| {
            let declared_loc = declared.first().map(|endpoint| endpoint.loc);
            declared_loc.or_else(|| find_pairs(Some(role)).first().copied())
        };
        let start = find_labelled(&self.declared_starts, Role::Start);
        let goal = find_labelled(&self.declared_goals, Role::Goal);
        let candidates = match (start, goal, &find_pairs(None)[..]) {
            (None, None, &[first, second]) => vec![(Some(first), Some(second))],
            // A single pair of numbers is just as often part of a title.
            (None, None, &[pair]) => vec![(None, None), (None, Some(pair)), (Some(pair), None)],
            (_, _, &[pair]) => vec![(start.or(Some(pair)), goal.or(Some(pair)))],
            _ => vec![(start, goal)],
        };
        candidates.into_iter().map(|(start, goal)| CoordinateCandidate { start, goal }).collect()
    }

    /// Fails if the size header in `lines` differs from `grid_size`, the actual rows and columns.
    ///
    /// A header may be transposed, or count the rooms of line art, only if no endpoints are
    /// declared. After a header with the columns first, declared coordinates would be as likely x,y
    /// as row,col.
    fn validate_size_header(&self, lines: &NonGridLines, grid_size: (usize, usize)) -> Result<()> {
        let Some(header_size) = lines.declared_size().filter(|&size| size != grid_size) else {
            return Ok(());
        };
        let (rows, cols) = grid_size;
        let is_transposed = lines.matches_declared_size(grid_size);
        let counts_rooms = matches!(self.dialect, Dialect::LineArt | Dialect::Rooms(_))
            && lines.matches_declared_size((rows / 2, cols / 2));
        if !self.has_declared_endpoints() && (is_transposed || counts_rooms) {
            return Ok(());
        }
        let position = Position::from_line(lines.numbers_above[0].source_line.line_number);
        Err(ReadErrorKind::SizeHeaderMismatch { header: header_size, grid: grid_size }
            .with_position(position))
    }
}

/// Removes from `numbers` the pairs that follow no endpoint name and equal `rows` and `cols`, in
/// either order.
fn remove_grid_size(numbers: &mut Vec<LabelledNumber>, rows: usize, cols: usize) {
    let is_size = |pair: &[LabelledNumber; 2]| {
        *pair == [(None, rows), (None, cols)] || *pair == [(None, cols), (None, rows)]
    };
    for _ in 0..MAX_SIZE_REPETITIONS {
        let Some(index) = numbers.array_windows().take(MAX_SEARCHED_PAIRS).position(is_size) else {
            return;
        };
        numbers.drain(index..index + 2);
    }
}

/// Returns true if `passage`, which holds the tokens of `lines`, may define one of the grid's
/// `symbols`.
fn may_be_legend(passage: &Passage, lines: &[SkippedLine], symbols: &FxHashSet<&str>) -> bool {
    // In source code, `count = 0` and `zeros(3)` are ordinary statements.
    let is_free_text = lines.iter().any(|line| line.origin != Origin::SourceCode);
    let has_digits = symbols.contains("0") || symbols.contains("1");
    let contains_symbol = |line: &SkippedLine| {
        let comment_openers: &[char] =
            if line.origin == Origin::SourceComment { &['#', '%'] } else { &[] };
        free_text::find_standalone_symbols(line.text.trim_start_matches(comment_openers))
            .any(|symbol| symbols.contains(symbol))
    };
    passage.find_ambiguous_digits().iter().any(|digit| symbols.contains(digit))
        || (is_free_text
            && has_digits
            && (passage.names_digit_in_words() || passage.assigns_digit()))
        || (passage.mentions_wall() && lines.iter().any(contains_symbol))
}

/// Returns each number in `lines`, paired with the line that contains it.
fn flatten_numbers(lines: &[NumberLine]) -> impl Iterator<Item = (&SkippedLine, usize)> {
    lines.iter().flat_map(|line| line.values.iter().map(move |&number| (&line.source_line, number)))
}
