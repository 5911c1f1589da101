//! Endpoints that an option, a directive or a marker specifies, and their validation.

use crate::geometry::{Base, Loc, Rect};
use crate::model::{Role, Wall};
use crate::read::error::{ReadError, ReadErrorKind, Result};
use crate::read::options::End;
use crate::syntax::Position;
use crate::syntax::symbols::canonical_symbol;
use crate::util::escape::format_excerpt;

/// The maximum number of cells that one symbol may mark as endpoints. Each endpoint occupies at
/// least 16 bytes, whereas any other cell occupies one bit.
const MAX_MARKED_CELLS: usize = 10_000_000;

/// The rectangle that endpoints must lie in, and the index base of the user's coordinates.
#[derive(Clone, Copy)]
pub struct Bounds {
    pub rect: Rect,
    pub base: Base,
}

impl Bounds {
    /// Fails if the endpoint at the zero-based `loc` is outside the rectangle.
    pub fn validate_inside(self, role: Role, loc: Loc) -> Result<(), ReadErrorKind> {
        if self.rect.contains(loc) {
            return Ok(());
        }
        Err(ReadErrorKind::EndpointOutOfBounds {
            role,
            loc: self.base.to_external(loc),
            top_left: self.base.to_external(self.rect.top_left),
            bottom_right: self.base.to_external(self.rect.bottom_right),
        })
    }

    /// Fails if the endpoint at the zero-based `loc` is outside the rectangle or fails `is_floor`.
    /// `wall` is included in the error.
    pub fn validate_floor(
        self,
        role: Role,
        loc: Loc,
        is_floor: impl Fn(Loc) -> bool,
        wall: &Wall,
    ) -> Result<(), ReadErrorKind> {
        self.validate_inside(role, loc)?;
        if is_floor(loc) {
            return Ok(());
        }
        let loc = self.base.to_external(loc);
        Err(ReadErrorKind::EndpointOnWall { role, loc, wall: wall.clone() })
    }
}

/// How an endpoint was specified.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum EndpointSource {
    /// By coordinates in the options.
    CoordinateOption,
    /// By the `corner` keyword, which is as weak as a default endpoint in showing whether `0` or
    /// `1` is the floor.
    CornerOption,
    /// By coordinates at this position of the file.
    Directive(Position),
    /// By a symbol in the grid.
    Marker,
}

/// A zero-based endpoint with its source.
#[derive(Clone, Copy)]
pub struct ExplicitEndpoint {
    pub loc: Loc,
    pub source: EndpointSource,
}

impl ExplicitEndpoint {
    /// Creates the endpoint for a marker at `loc`.
    pub fn from_marker(loc: Loc) -> Self {
        Self { loc, source: EndpointSource::Marker }
    }

    /// Returns the position of the line, such as `start: 1,1`, that declares this endpoint, if
    /// there is one.
    fn position(self) -> Option<Position> {
        match self.source {
            EndpointSource::Directive(position) => Some(position),
            _ => None,
        }
    }
}

/// The endpoints that options, directives such as `start: 1,1` and markers such as `S` specify.
/// Either list may be empty.
pub struct ExplicitEndpoints {
    /// The index base in which the user and the file write coordinates.
    pub base: Base,
    pub starts: Vec<ExplicitEndpoint>,
    pub goals: Vec<ExplicitEndpoint>,
}

impl ExplicitEndpoints {
    /// Returns a substitute for endpoints that could not be determined. Its source is
    /// [`EndpointSource::Marker`], so no endpoint is used to infer whether `0` or `1` is the floor.
    pub fn unknown(base: Base) -> Self {
        let start = ExplicitEndpoint::from_marker(Loc::new(0, 0));
        Self { base, starts: vec![start], goals: Vec::new() }
    }

    fn iter(&self) -> impl Iterator<Item = &ExplicitEndpoint> + Clone {
        self.starts.iter().chain(&self.goals)
    }

    /// Returns the cells of the starts, followed by those of the goals.
    pub fn locs(&self) -> impl Iterator<Item = Loc> + Clone {
        self.iter().map(|endpoint| endpoint.loc)
    }

    pub fn is_empty(&self) -> bool {
        self.starts.is_empty() && self.goals.is_empty()
    }

    /// Returns true if some endpoint is specified other than by the `corner` keyword.
    pub fn has_non_corner_source(&self) -> bool {
        self.iter().any(|endpoint| endpoint.source != EndpointSource::CornerOption)
    }

    /// Returns true if there are several starts, or a start and a goal.
    pub fn has_endpoint_pair(&self) -> bool {
        self.starts.len() > 1 || (!self.starts.is_empty() && !self.goals.is_empty())
    }

    /// Returns true if some endpoint was specified by `source`.
    pub fn has_source(&self, source: EndpointSource) -> bool {
        self.iter().any(|endpoint| endpoint.source == source)
    }

    /// Calls `validate` on each start and goal, and returns its first error with the position of
    /// the line that declares that endpoint, if any.
    pub fn validate_each(
        &self,
        validate: impl Fn(Role, Loc) -> Result<(), ReadErrorKind>,
    ) -> Result<()> {
        for (role, endpoints) in [(Role::Start, &self.starts), (Role::Goal, &self.goals)] {
            for endpoint in endpoints {
                validate(role, endpoint.loc)
                    .map_err(|kind| ReadError::new(kind, endpoint.position()))?;
            }
        }
        Ok(())
    }
}

/// Returns the cells that `endpoint_options` specify for `role`. `find_symbol_cells` returns the
/// cells that hold a canonical symbol.
///
/// [`End::Edge`] is skipped, because its cells depend on the walls.
pub fn locate_endpoint_options<'a>(
    endpoint_options: impl IntoIterator<Item = &'a End>,
    role: Role,
    bounds: Bounds,
    find_symbol_cells: impl Fn(&str) -> Result<Vec<Loc>>,
) -> Result<Vec<ExplicitEndpoint>> {
    let mut endpoints = Vec::new();
    for option in endpoint_options {
        match option {
            End::Cell(external_loc) => {
                let loc = bounds.base.to_internal(*external_loc);
                endpoints.push(ExplicitEndpoint { loc, source: EndpointSource::CoordinateOption });
            }
            End::Corner => {
                let loc = match role {
                    Role::Start => bounds.rect.top_left,
                    Role::Goal => bounds.rect.bottom_right,
                };
                endpoints.push(ExplicitEndpoint { loc, source: EndpointSource::CornerOption });
            }
            End::Symbol(symbol) => {
                let cells = find_symbol_cells(&canonical_symbol(symbol))?;
                if cells.is_empty() {
                    let symbol = format_excerpt(symbol.as_bytes());
                    return Err(ReadErrorKind::SymbolNotFound { role, symbol }.into());
                }
                endpoints.extend(cells.into_iter().map(ExplicitEndpoint::from_marker));
            }
            End::Edge => {}
        }
    }
    Ok(endpoints)
}

/// Fails if `cell_count`, the number of cells that hold `symbol`, exceeds [`MAX_MARKED_CELLS`].
pub fn validate_marker_count(symbol: &str, cell_count: usize) -> Result<()> {
    if cell_count > MAX_MARKED_CELLS {
        return Err(
            ReadErrorKind::TooManyMarkers { symbol: format_excerpt(symbol.as_bytes()) }.into()
        );
    }
    Ok(())
}
