//! Resolution of a parsed text.

use super::Target;
use super::default_endpoints::{Endpoints, FloorMap};
use super::endpoint_finder::EndpointFinder;
use super::explicit_endpoints::{Bounds, ExplicitEndpoints};
use super::legend::{Legend, SymbolMeaning, is_wall_specified};
use super::metadata::Metadata;
use super::rooms::resolve_rooms;
use super::wall_digit::infer_wall_digit;
use crate::geometry::{Diagonal, Unit};
use crate::model::{Reason, Wall};
use crate::read::error::{ReadErrorKind, Result, WallAmbiguity};
use crate::read::options::{AxisOrder, End, ReadOptions};
use crate::read::parser;
use crate::read::parser::non_grid_lines::NonGridLines;
use crate::read::symbol_grid::SymbolGrid;
use crate::syntax::{LineReader, Position};
use std::io::Read;

/// A text after parsing: its grid, and what its other lines declare.
pub struct ParsedText {
    pub grid: SymbolGrid,
    pub metadata: Metadata,
}

impl ParsedText {
    /// Parses `lines` in the format that their content shows.
    pub fn parse(lines: &mut LineReader<impl Read>, options: &ReadOptions) -> Result<Self> {
        let (grid, non_grid_lines) = parser::parse_text(lines, options, None)?;
        Self::new(grid, non_grid_lines)
    }

    /// Interprets the `non_grid_lines` around `grid`. Fails as [`Metadata::parse`] does.
    pub fn new(grid: SymbolGrid, non_grid_lines: NonGridLines) -> Result<Self> {
        let metadata = Metadata::parse(non_grid_lines, &grid)?;
        Ok(Self { grid, metadata })
    }
}

/// The resolved symbols and endpoints of a text.
#[derive(PartialEq)]
pub struct TextResolution {
    /// For each symbol id of the grid, whether its cells are floor.
    pub is_floor_by_symbol: Vec<bool>,
    pub wall: Wall,
    /// Whether the coordinates of the text count cells or rooms. `endpoints` are always cells.
    pub unit: Unit,
    pub endpoints: Endpoints,
}

/// Resolves the symbols of `grid`, and the endpoints that `target` requires.
pub fn resolve_text(
    grid: &SymbolGrid,
    metadata: &Metadata,
    options: &ReadOptions,
    target: Target,
) -> Result<TextResolution> {
    let resolve_as = |axes| match axes {
        AxisOrder::RowCol => resolve_as_row_col(grid, metadata, options, target),
        AxisOrder::XY => resolve_as_row_col(grid, &metadata.with_swapped_axes(), options, target),
    };
    let bare_pair = metadata.declared_endpoints().find(|endpoint| !endpoint.has_named_axes);
    match (options.axes, bare_pair) {
        (None, Some(pair)) if metadata.may_be_x_y => select_axis_order(
            resolve_as(AxisOrder::RowCol),
            resolve_as(AxisOrder::XY),
            pair.position,
        ),
        (axes, _) => resolve_as(axes.unwrap_or(AxisOrder::RowCol)),
    }
}

/// Returns whichever of `as_row_col` and `as_x_y` succeeded, which resolve one text with its
/// coordinates in either axis order. Fails with `position` if both succeeded with different
/// results.
fn select_axis_order(
    as_row_col: Result<TextResolution>,
    as_x_y: Result<TextResolution>,
    position: Position,
) -> Result<TextResolution> {
    match (as_row_col, as_x_y) {
        (Ok(row_col), Ok(x_y)) if row_col != x_y => {
            Err(ReadErrorKind::AmbiguousAxes.with_position(position))
        }
        // Endpoints that are in bounds either way cannot show both the axis order and the wall.
        (Err(error), Ok(x_y))
            if x_y.wall.reason != Reason::Ends
                || matches!(error.kind, ReadErrorKind::EndpointOutOfBounds { .. }) =>
        {
            Ok(x_y)
        }
        (as_row_col, _) => as_row_col,
    }
}

/// Like [`resolve_text`], with each coordinate pair that `metadata` declares read as row and
/// column.
fn resolve_as_row_col(
    grid: &SymbolGrid,
    metadata: &Metadata,
    options: &ReadOptions,
    target: Target,
) -> Result<TextResolution> {
    let start_options = target.get_start_options(options);
    let mut legend = resolve_legend(grid, metadata, options, start_options)?;
    if metadata.select_unit(options) == Unit::Room {
        return resolve_rooms(grid, metadata, options, target, legend);
    }

    let finder = EndpointFinder { grid, metadata, options, legend: &legend };
    let explicit = finder.find_endpoints(target)?;
    resolve_wall_digit(&mut legend, grid, metadata, &explicit, options.diagonal)?;

    let is_floor_by_symbol = legend.to_floor_table();
    let wall = legend.describe_wall(metadata.dialect);
    let floor_map = FloorMap {
        is_floor: |loc| is_floor_by_symbol[grid.symbol_at(loc)],
        bounds: Bounds { rect: grid.bounds, base: explicit.base },
        last_cell: grid.bounds.bottom_right,
        wall: &wall,
        detected_endpoints: None,
    };
    let endpoints = floor_map.resolve_endpoints(&explicit, options, target)?;
    Ok(TextResolution { is_floor_by_symbol, wall, unit: Unit::Cell, endpoints })
}

/// Returns the legend of `grid`, unless `metadata` has an ambiguity that `options` leaves open.
fn resolve_legend<'a>(
    grid: &'a SymbolGrid,
    metadata: &Metadata,
    options: &ReadOptions,
    start_options: &[End],
) -> Result<Legend<'a>> {
    if metadata.may_be_indented && !options.is_terrain_character(b' ') {
        return Err(ReadErrorKind::AmbiguousIndent.into());
    }
    let legend = Legend::infer(grid, metadata, options, start_options)?;
    if let Some(line) = &metadata.ambiguous_legend
        && !is_wall_specified(options)
        && !metadata.declares_wall()
    {
        return Err(
            ReadErrorKind::AmbiguousLegend { text: line.text.clone() }.with_position(line.position)
        );
    }
    Ok(legend)
}

/// Assigns wall and floor to the digits `0` and `1`, if `legend` has left them unresolved.
fn resolve_wall_digit(
    legend: &mut Legend,
    grid: &SymbolGrid,
    metadata: &Metadata,
    endpoints: &ExplicitEndpoints,
    diagonal: Diagonal,
) -> Result<()> {
    if legend.contains(SymbolMeaning::UnresolvedDigit) {
        let (wall_digit, reason) = if metadata.has_size_grid_goal_layout {
            ("1", Reason::GoalLayout)
        } else {
            infer_wall_digit(grid, endpoints, diagonal)
                .map_err(ReadErrorKind::AmbiguousWallDigit)?
        };
        // A judge's file has one convention, and may block both corners of a maze on purpose.
        if reason == Reason::Ends
            && metadata.first_maze_wall.as_ref().is_some_and(|wall| wall != wall_digit)
        {
            return Err(
                ReadErrorKind::AmbiguousWallDigit(WallAmbiguity::DiffersFromFirstMaze).into()
            );
        }
        legend.set_wall_digit(wall_digit, reason);
    }
    Ok(())
}
