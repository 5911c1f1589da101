//! Completes the explicit endpoints with defaults: the corners, or else the two doors of a frame.
//!
//! It depends only on bounds and a floor predicate, so texts and images share it.

use super::Target;
use super::explicit_endpoints::{Bounds, EndpointSource, ExplicitEndpoints};
use crate::geometry::{Base, Loc};
use crate::model::{Reason, Role, Wall};
use crate::read::error::{ReadErrorKind, Result};
use crate::read::options::{End, ReadOptions};

/// The default start.
const FIRST_CELL: Loc = Loc::new(0, 0);
/// A grid with fewer rows or columns than this may be a programming exercise whose corners are
/// deliberately walls, so gaps in its border are not always doors.
const MIN_LARGE_GRID_SIDE: usize = 7;

/// The resolved, zero-based endpoints. A list is empty if the [`Target`] does not require it.
#[derive(PartialEq, Eq)]
pub struct Endpoints {
    /// The index base of the user's coordinates.
    pub base: Base,
    pub starts: Vec<Loc>,
    pub goals: Vec<Loc>,
}

/// The zero-based start and goals of one route.
#[derive(Clone)]
pub struct RouteEndpoints {
    pub start: Loc,
    pub goals: Vec<Loc>,
}

/// A view of a maze whose walls are resolved, and whose endpoints are not.
pub struct FloorMap<'a, IsFloor> {
    /// Returns true if a cell of the grid is floor.
    pub is_floor: IsFloor,
    /// The part of the grid that the maze occupies, which excludes the margin of an image.
    pub bounds: Bounds,
    /// The bottom right cell of the whole grid, which is the default goal. The margin around the
    /// maze in an image counts as wall, so a corner in the margin is never selected.
    pub last_cell: Loc,
    pub wall: &'a Wall,
    /// The endpoints found in a scanned image, with the endpoints that the user specified already
    /// applied.
    pub detected_endpoints: Option<&'a RouteEndpoints>,
}

impl<IsFloor: Fn(Loc) -> bool> FloorMap<'_, IsFloor> {
    /// Returns the endpoints that `target` requires: the `explicit` ones, completed with defaults.
    pub fn resolve_endpoints(
        &self,
        explicit: &ExplicitEndpoints,
        options: &ReadOptions,
        target: Target,
    ) -> Result<Endpoints> {
        let base = self.bounds.base;
        let no_endpoints = Endpoints { base, starts: Vec::new(), goals: Vec::new() };
        let from_route =
            |RouteEndpoints { start, goals }| Endpoints { base, starts: vec![start], goals };
        match target {
            Target::Maze => Ok(no_endpoints),
            Target::Puzzle => self.resolve_route(explicit, &options.goals).map(from_route),
            Target::Contents => {
                Ok(self.resolve_optional_route(explicit, options)?.map_or(no_endpoints, from_route))
            }
            Target::Starts(_) => {
                let starts = self.resolve_starts(explicit, target.get_start_options(options))?;
                Ok(Endpoints { starts, ..no_endpoints })
            }
        }
    }

    /// Returns the endpoints of a route. If `goal_options` contains [`End::Edge`], the floor cells
    /// of the border are goals too.
    fn resolve_route(
        &self,
        explicit: &ExplicitEndpoints,
        goal_options: &[End],
    ) -> Result<RouteEndpoints> {
        if let Some(detected) = self.detected_endpoints {
            return Ok(detected.clone());
        }
        self.validate_floor(explicit)?;
        let start = explicit.starts.first().map(|start| start.loc);
        let goals: Vec<_> = explicit.goals.iter().map(|goal| goal.loc).collect();
        let has_edge_goal = goal_options.contains(&End::Edge);
        let has_goal = has_edge_goal || !goals.is_empty();
        let mut route = match start {
            Some(start) if has_goal => RouteEndpoints { start, goals },
            _ if explicit.has_source(EndpointSource::Marker) => {
                let role = if start.is_none() { Role::Start } else { Role::Goal };
                return Err(ReadErrorKind::MissingMarker { role }.into());
            }
            None if has_goal => RouteEndpoints { start: self.find_default_start(&goals)?, goals },
            _ => self.find_default_route(start)?,
        };
        if has_edge_goal {
            route.goals.extend(self.find_border_floor().filter(|&loc| loc != route.start));
        }
        Ok(route)
    }

    /// Returns the endpoints of a route, or `None` if `options` specifies none and the maze has no
    /// default endpoints.
    fn resolve_optional_route(
        &self,
        explicit: &ExplicitEndpoints,
        options: &ReadOptions,
    ) -> Result<Option<RouteEndpoints>> {
        match self.resolve_route(explicit, &options.goals) {
            Err(error)
                if matches!(error.kind, ReadErrorKind::NoEndpoints { .. })
                    && !options.has_endpoints() =>
            {
                Ok(None)
            }
            route => route.map(Some),
        }
    }

    /// Returns the `explicit` starts, and the floor cells of the border if `start_options` contains
    /// [`End::Edge`]. The default is the start of a route, or else the top left cell.
    fn resolve_starts(
        &self,
        explicit: &ExplicitEndpoints,
        start_options: &[End],
    ) -> Result<Vec<Loc>> {
        if explicit.is_empty() && start_options.is_empty() {
            return match self.resolve_route(explicit, &[]) {
                Ok(route) => Ok(vec![route.start]),
                Err(_) if (self.is_floor)(FIRST_CELL) => Ok(vec![FIRST_CELL]),
                Err(error) => Err(error),
            };
        }
        self.validate_floor(explicit)?;
        let mut starts: Vec<_> = explicit.locs().collect();
        if start_options.contains(&End::Edge) {
            starts.extend(self.find_border_floor());
        }
        Ok(starts)
    }

    /// Fails if one of the `explicit` endpoints is not a floor cell.
    fn validate_floor(&self, explicit: &ExplicitEndpoints) -> Result<()> {
        explicit.validate_each(|role, loc| {
            self.bounds.validate_floor(role, loc, &self.is_floor, self.wall)
        })
    }

    /// Returns the floor cells of the border, clockwise.
    fn find_border_floor(&self) -> impl Iterator<Item = Loc> {
        self.bounds.rect.border_cells().filter(|&loc| (self.is_floor)(loc))
    }

    /// Returns the top left cell if it is floor, or else the first cell of the door (a gap in the
    /// frame) that does not contain `goals`.
    fn find_default_start(&self, goals: &[Loc]) -> Result<Loc> {
        if (self.is_floor)(FIRST_CELL) {
            return Ok(FIRST_CELL);
        }
        let door_start =
            self.find_doors().and_then(|doors| find_opposite_door(&doors, goals)?.first().copied());
        Ok(door_start.ok_or_else(|| self.build_no_endpoints_error(FIRST_CELL))?)
    }

    /// Returns a route with the default goal, from `explicit_start` or else the default start.
    ///
    /// The defaults are the corners if those are floor. Otherwise the route runs from the first
    /// cell of the first door to the last cell of the opposite door.
    fn find_default_route(&self, explicit_start: Option<Loc>) -> Result<RouteEndpoints> {
        let start = explicit_start.unwrap_or(FIRST_CELL);
        let blocked_corner = [start, self.last_cell].into_iter().find(|&loc| !(self.is_floor)(loc));
        let Some(blocked_corner) = blocked_corner else {
            return Ok(RouteEndpoints { start, goals: vec![self.last_cell] });
        };
        let door_route = self.find_doors().and_then(|doors| {
            let start = explicit_start.unwrap_or(doors[0][0]);
            let goal = *find_opposite_door(&doors, &[start])?.last()?;
            Some(RouteEndpoints { start, goals: vec![goal] })
        });
        Ok(door_route.ok_or_else(|| self.build_no_endpoints_error(blocked_corner))?)
    }

    /// Returns the cells of each door (a gap in the frame), if the maze has a frame with exactly
    /// two doors.
    ///
    /// A small grid that declares its wall may be an exercise with deliberately blocked corners.
    /// Its gaps count as doors only if they are single cells on opposite sides.
    fn find_doors(&self) -> Option<[Vec<Loc>; 2]> {
        let rect = self.bounds.rect;
        let doors = rect.find_doors_in_frame(&self.is_floor)?;
        let is_small = rect.rows().min(rect.cols()) < MIN_LARGE_GRID_SIDE;
        let may_be_exercise = is_small && self.wall.reason == Reason::Stated;
        let are_opposite_cells = match doors.each_ref().map(Vec::as_slice) {
            [[first], [second]] => {
                first.row.abs_diff(second.row) == rect.bottom_right.row
                    || first.col.abs_diff(second.col) == rect.bottom_right.col
            }
            _ => false,
        };
        (!may_be_exercise || are_opposite_cells).then_some(doors)
    }

    /// Returns the error for a maze that has no usable doors, and a wall at `blocked_corner`.
    fn build_no_endpoints_error(&self, blocked_corner: Loc) -> ReadErrorKind {
        let corner = self.bounds.base.to_external(blocked_corner);
        ReadErrorKind::NoEndpoints { corner, wall: self.wall.clone() }
    }
}

/// If one of the two `doors` contains all `cells`, returns the other door, and otherwise `None`.
/// Returns `doors[0]` if `cells` is empty. The cells of each door must be sorted.
fn find_opposite_door<'a>(doors: &'a [Vec<Loc>; 2], cells: &[Loc]) -> Option<&'a [Loc]> {
    let contains_cells = |door: &Vec<Loc>| cells.iter().all(|loc| door.binary_search(loc).is_ok());
    let index = doors.iter().rposition(contains_cells)?;
    Some(&doors[1 - index])
}
