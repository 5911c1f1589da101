//! Resolution of a text whose coordinates count rooms.
//!
//! The explicit endpoints are found and validated in room coordinates, and then mapped to cells. An
//! endpoint in a door stands for the room behind that door.

use super::Target;
use super::default_endpoints::{Endpoints, FloorMap};
use super::endpoint_finder::EndpointFinder;
use super::explicit_endpoints::{Bounds, EndpointSource, ExplicitEndpoint, ExplicitEndpoints};
use super::legend::{Legend, SymbolMeaning};
use super::metadata::Metadata;
use super::text::TextResolution;
use crate::geometry::{Diagonal, Direction, Loc, Rect, Unit};
use crate::model::{Reason, Role, find_lattice_defect};
use crate::read::error::{ReadErrorKind, Result};
use crate::read::options::ReadOptions;
use crate::read::parser::RoomDefaults;
use crate::read::parser::non_grid_lines::Dialect;
use crate::read::symbol_grid::SymbolGrid;
use crate::syntax::symbols::is_binary_digit;

/// Completes the `legend` of `grid`, and resolves the endpoints that `target` requires.
pub fn resolve_rooms(
    grid: &SymbolGrid,
    metadata: &Metadata,
    options: &ReadOptions,
    target: Target,
    mut legend: Legend,
) -> Result<TextResolution> {
    if options.diagonal != Diagonal::None {
        return Err(ReadErrorKind::DiagonalBetweenRooms.into());
    }
    if legend.contains(SymbolMeaning::UnresolvedDigit) {
        let post = grid.symbol_text(grid.symbol_at(grid.bounds.top_left));
        legend.set_wall_digit(if is_binary_digit(post) { post } else { "1" }, Reason::Frame);
    }
    let is_floor_by_symbol = legend.to_floor_table();
    let defaults = match metadata.dialect {
        Dialect::Rooms(defaults) => Some(defaults),
        _ => match find_lattice_defect(&grid.to_mask(|id| is_floor_by_symbol[id])) {
            Some(cause) => return Err(ReadErrorKind::NotRooms { cause }.into()),
            None => None,
        },
    };

    let base = options.base.or(defaults.map(|defaults| defaults.base));
    let options = &ReadOptions { base, ..options.clone() };
    let finder = EndpointFinder { grid, metadata, options, legend: &legend };
    let mut explicit = finder.find_endpoints(target)?;
    if let Some(defaults) = defaults {
        let rect = Unit::Room.convert_bounds(grid.size());
        add_default_endpoints(&mut explicit, defaults, rect, options, target)?;
    }

    let is_floor = |cell| is_floor_by_symbol[grid.symbol_at(cell)];
    // The default for the other endpoint is the opposite door, so a door takes the room's place.
    for endpoint in explicit.starts.iter_mut().chain(&mut explicit.goals) {
        let cell = Unit::Room.to_cell(endpoint.loc);
        let mut sides = Direction::STRAIGHT.into_iter().map(|direction| cell.step(direction));
        let door = sides.find(|&side| !grid.bounds.is_interior(side) && is_floor(side));
        endpoint.loc = door.unwrap_or(cell);
    }
    let wall = legend.describe_wall(metadata.dialect);
    let floor_map = FloorMap {
        is_floor,
        bounds: Bounds { rect: grid.bounds, base: explicit.base },
        last_cell: grid.bounds.bottom_right,
        wall: &wall,
        detected_endpoints: None,
    };
    let Endpoints { base, starts, goals } = floor_map
        .resolve_endpoints(&explicit, options, target)
        .map_err(|error| match error.kind {
            ReadErrorKind::NoEndpoints { .. } => ReadErrorKind::NoEndpointRooms.into(),
            _ => error,
        })?;
    let [starts, goals] = [starts, goals]
        .map(|cells| cells.into_iter().map(|cell| clamp_to_interior(cell, grid.bounds)).collect());
    let endpoints = Endpoints { base, starts, goals };
    Ok(TextResolution { is_floor_by_symbol, wall, unit: Unit::Room, endpoints })
}

/// Adds to `explicit` the `defaults` for each endpoint that `target` requires and nothing else
/// specifies. Fails if a default endpoint is outside `rect`, the rectangle of all rooms.
fn add_default_endpoints(
    explicit: &mut ExplicitEndpoints,
    defaults: RoomDefaults,
    rect: Rect,
    options: &ReadOptions,
    target: Target,
) -> Result<()> {
    let bounds = Bounds { rect, base: explicit.base };
    for (role, endpoints) in
        [(Role::Start, &mut explicit.starts), (Role::Goal, &mut explicit.goals)]
    {
        if endpoints.is_empty()
            && target.is_unspecified(role, options)
            && let Some(default) = defaults.get_endpoint(role)
        {
            bounds
                .validate_inside(role, default.rooms.bottom_right)
                .map_err(|kind| kind.with_position(default.position))?;
            let source = EndpointSource::Directive(default.position);
            endpoints.extend(default.rooms.cells().map(|loc| ExplicitEndpoint { loc, source }));
        }
    }
    Ok(())
}

/// Returns the room that a marker in `cell` selects: the room itself, or the room behind a gap in
/// the frame. `bounds` is the rectangle of all cells.
pub fn locate_marked_room(cell: Loc, bounds: Rect) -> Result<Loc> {
    let room_cell = clamp_to_interior(cell, bounds);
    if Unit::Room.includes(room_cell) {
        return Ok(Unit::Room.locate_cell(room_cell));
    }
    let cause = format!("expected each marker in a room or a door, found one in the cell {cell}");
    Err(ReadErrorKind::NotRooms { cause }.into())
}

/// Returns the cell that is nearest to `cell` and not on the border of `bounds`.
fn clamp_to_interior(cell: Loc, bounds: Rect) -> Loc {
    let last = bounds.bottom_right;
    Loc::new(cell.row.clamp(1, last.row - 1), cell.col.clamp(1, last.col - 1))
}
