//! Infers whether `0` or `1` is the wall, when neither the options nor the file declare it.
//!
//! Both conventions are common, and a wrong inference yields a route through walls, so every
//! ambiguity is an error. The rules are "The wall digit" in `docs/formats.md`.

use super::explicit_endpoints::{EndpointSource, ExplicitEndpoints};
use crate::bitgrid::BitGrid;
use crate::geometry::{Diagonal, Direction, Loc, Rect};
use crate::model::Reason;
use crate::read::error::WallAmbiguity;
use crate::read::symbol_grid::SymbolGrid;
use crate::search;

/// The symbol `"0"` or `"1"`.
type Digit = &'static str;
const DIGITS: [Digit; 2] = ["0", "1"];

/// In a grid with fewer rows or columns than this, a border of one digit does not prove that the
/// digit is the wall.
const MIN_CERTAIN_FRAME_SIDE: usize = 7;
/// A grid must have at least this many cells along a side to be taken for a small framed maze.
const MIN_POSSIBLE_FRAME_SIDE: usize = 4;
/// The walls of a maze of corridors fill less than this percentage of the cells inside its frame.
const MAX_INTERIOR_WALL_PERCENT: u64 = 50;
/// Obstacles that fill this percentage of the cells inside the border are dense enough to touch
/// each other.
const MIN_DENSE_OBSTACLE_PERCENT: u64 = 35;
/// The minimum number of floor cells per independent cycle in a maze of corridors. Open floor with
/// scattered obstacles has fewer cells per cycle.
const MIN_CORRIDOR_CELLS_PER_CYCLE: usize = 8;
/// The percentage of the cells one step inside the border that must be wall for them to be a frame,
/// with the border as a margin of floor.
const MIN_INNER_FRAME_PERCENT: usize = 95;
/// A digit that fills this percentage of the border may be solid wall around a corridor.
const MIN_SOLID_BORDER_PERCENT: u64 = 85;
/// A grid is hollow if one digit fills this percentage of its border, and the opposite digit fills
/// [`MIN_HOLLOW_INTERIOR_PERCENT`] of its interior.
const MIN_HOLLOW_BORDER_PERCENT: u64 = 75;
/// The percentage of the interior that the digit opposite to the border digit must fill for a grid
/// to be hollow. See [`MIN_HOLLOW_BORDER_PERCENT`].
const MIN_HOLLOW_INTERIOR_PERCENT: u64 = 60;

/// Returns which of `0` and `1` is the wall of `grid`, and the deciding rule: the digit that forms
/// a frame, or else the digit that the `endpoints` do not hold.
pub fn infer_wall_digit(
    grid: &SymbolGrid,
    endpoints: &ExplicitEndpoints,
    diagonal: Diagonal,
) -> Result<(Digit, Reason), WallAmbiguity> {
    let digit_grid = DigitGrid { grid };
    let is_frame = |&digit: &Digit| grid.find_symbol(digit).is_some_and(|id| grid.is_framed_by(id));
    match DIGITS.into_iter().find(is_frame) {
        Some(frame_digit) => {
            digit_grid.validate_frame(frame_digit, endpoints)?;
            Ok((frame_digit, Reason::Frame))
        }
        None => Ok((digit_grid.infer_from_endpoints(endpoints, diagonal)?, Reason::Ends)),
    }
}

/// Returns `"1"` for `"0"`, and `"0"` for `"1"`.
fn invert_digit(digit: Digit) -> Digit {
    if digit == "0" { "1" } else { "0" }
}

/// Returns true if a flood fill from `markers` reaches less than three quarters of the set `cells`,
/// as among scattered obstacles.
fn is_fragmented(cells: &BitGrid, markers: &[Loc]) -> bool {
    4 * cells.flood_fill(markers).count_ones() < 3 * cells.count_ones()
}

/// Returns true if `cells` could be the walls of a maze that lies one cell inside `bounds`: they
/// form a frame there, and fill at most half of its interior.
fn is_framed_maze(cells: &BitGrid, bounds: Rect) -> bool {
    let top_left = Loc::new(bounds.top_left.row + 1, bounds.top_left.col + 1);
    let frame = Rect::from_size(top_left, bounds.rows() - 2, bounds.cols() - 2);
    let interior_count =
        cells.count_ones() - bounds.count_border_cells(cells) - frame.count_border_cells(cells);
    frame.is_border_covered(MIN_INNER_FRAME_PERCENT, cells)
        && 2 * interior_count <= frame.interior_cell_count()
}

/// Returns true if `floor` has more cycles per cell than the corridors of a maze have.
fn has_many_cycles(floor: &BitGrid) -> bool {
    MIN_CORRIDOR_CELLS_PER_CYCLE * floor.count_cycles(floor.count_components()) > floor.count_ones()
}

/// A view of a symbol grid that is queried by digit. A digit need not occur in the grid.
struct DigitGrid<'a> {
    grid: &'a SymbolGrid,
}

impl DigitGrid<'_> {
    /// Fails if `frame_digit`, which covers the border, may nevertheless be the floor.
    fn validate_frame(
        &self,
        frame_digit: Digit,
        endpoints: &ExplicitEndpoints,
    ) -> Result<(), WallAmbiguity> {
        let endpoint_digit = self.find_common_digit(endpoints.locs());
        if endpoints.has_endpoint_pair() && endpoint_digit == Some(frame_digit) {
            return Err(WallAmbiguity::EndpointsOnFrame);
        }
        let floor_digit = invert_digit(frame_digit);
        let is_floor_confirmed = endpoints.locs().any(|loc| self.has_digit_at(loc, floor_digit));
        if !is_floor_confirmed && self.may_be_floor_border(frame_digit, endpoints) {
            return Err(WallAmbiguity::FrameOrCorridor);
        }
        Ok(())
    }

    /// Returns true if a border of `digit` could be open floor with scattered obstacles, or a
    /// margin around a maze, rather than a frame.
    fn may_be_floor_border(&self, digit: Digit, endpoints: &ExplicitEndpoints) -> bool {
        let bounds = self.grid.bounds;
        if bounds.rows().min(bounds.cols()) < MIN_CERTAIN_FRAME_SIDE
            || self.fills_interior(digit, MAX_INTERIOR_WALL_PERCENT)
        {
            return true;
        }
        if !endpoints.has_source(EndpointSource::Marker) {
            return false;
        }
        // Markers are valid endpoints with either wall digit, so no later step rejects a wrong one.
        let floor = self.grid.to_mask(|id| self.grid.symbol_text(id) != digit);
        let markers: Vec<_> = endpoints.locs().filter(|&loc| floor.get(loc)).collect();
        let is_dense_obstacle_field =
            || self.fills_interior(digit, MIN_DENSE_OBSTACLE_PERCENT) && has_many_cycles(&floor);
        !markers.is_empty()
            && (is_fragmented(&floor, &markers)
                || is_framed_maze(&floor, bounds)
                || is_dense_obstacle_field())
    }

    /// Returns the wall digit of a grid without a frame: the opposite of the digit that all
    /// `endpoints` hold. A corner substitutes for each missing endpoint.
    fn infer_from_endpoints(
        &self,
        endpoints: &ExplicitEndpoints,
        diagonal: Diagonal,
    ) -> Result<Digit, WallAmbiguity> {
        if endpoints.has_source(EndpointSource::Marker) {
            return Err(WallAmbiguity::EndpointsAreMarkers);
        }
        let bounds = self.grid.bounds;
        let default_start = endpoints.starts.is_empty().then_some(bounds.top_left);
        let lacks_goal = endpoints.goals.is_empty() && endpoints.starts.len() < 2;
        let default_goal = lacks_goal.then_some(bounds.bottom_right);
        let floor_digit = self
            .find_common_digit(endpoints.locs().chain(default_start).chain(default_goal))
            .ok_or(WallAmbiguity::EndpointsDiffer)?;
        let wall_digit = invert_digit(floor_digit);

        let corner_digit =
            self.find_common_digit([bounds.top_left, bounds.bottom_right].into_iter());
        let is_half_wall = 2 * self.count_cells(wall_digit) >= bounds.rows() * bounds.cols();
        if endpoints.has_source(EndpointSource::CoordinateOption)
            && corner_digit == Some(wall_digit)
        {
            Err(WallAmbiguity::CornersDiffer)
        } else if endpoints.has_non_corner_source() {
            Ok(wall_digit)
        } else if self.may_be_small_frame(floor_digit) {
            Err(WallAmbiguity::FrameOrCorridor)
        } else if self.fills_border(floor_digit, MIN_SOLID_BORDER_PERCENT)
            && self.may_be_corridors(wall_digit)
        {
            Err(WallAmbiguity::BarrierOrCorridor)
        } else if diagonal == Diagonal::King && floor_digit == "1" && is_half_wall {
            Err(WallAmbiguity::BlockedCorners)
        } else {
            Ok(wall_digit)
        }
    }

    /// Returns true if `digit` could be the frame of a small maze. A frame of `1` is the more
    /// common convention, so `1` requires less evidence than `0`.
    fn may_be_small_frame(&self, digit: Digit) -> bool {
        let (rows, cols) = (self.grid.bounds.rows(), self.grid.bounds.cols());
        let is_hollow = self.fills_border(digit, MIN_HOLLOW_BORDER_PERCENT)
            && self.fills_interior(invert_digit(digit), MIN_HOLLOW_INTERIOR_PERCENT);
        let gap_count =
            self.grid.find_symbol("0").map_or(0, |id| self.grid.symbols[id].border_count);
        let has_interior_zero = self.count_cells("0") > gap_count;
        let is_enclosed_by_ones = digit == "1"
            && has_interior_zero
            && (gap_count == 0 || (gap_count == 2 && self.find_doors("0").is_some()));
        (is_hollow && rows.max(cols) >= MIN_POSSIBLE_FRAME_SIDE)
            || (is_enclosed_by_ones && rows.min(cols) >= MIN_POSSIBLE_FRAME_SIDE)
    }

    /// Returns true if `digit` forms two gaps in the border from which all cells with that digit
    /// are reachable, and those cells are not just a straight line.
    fn may_be_corridors(&self, digit: Digit) -> bool {
        let Some(doors) = self.find_doors(digit) else { return false };
        let cells = self.grid.to_mask(|id| self.grid.symbol_text(id) == digit);
        search::find_reachable_cells(&cells, &doors.concat(), Diagonal::None) == cells
            && Rect::bounding_box(&cells)
                .is_some_and(|extent| extent.rows() > 1 && extent.cols() > 1)
    }

    /// Returns the runs of `digit` in the border, if there are two and each is adjacent to an
    /// interior cell with that digit.
    fn find_doors(&self, digit: Digit) -> Option<[Vec<Loc>; 2]> {
        let bounds = self.grid.bounds;
        let has_digit = |loc| self.has_digit_at(loc, digit);
        let has_interior_neighbour = |loc: &Loc| {
            let mut neighbours = Direction::STRAIGHT.iter().map(|&direction| loc.step(direction));
            neighbours.any(|neighbour| bounds.is_interior(neighbour) && has_digit(neighbour))
        };
        let doors = bounds.find_two_doors(has_digit)?;
        doors.iter().all(|door| door.iter().any(has_interior_neighbour)).then_some(doors)
    }

    /// Returns true if the cell at `loc` holds `digit`.
    fn has_digit_at(&self, loc: Loc, digit: Digit) -> bool {
        self.grid.symbol_text(self.grid.symbol_at(loc)) == digit
    }

    /// Returns the digit that all `cells` hold, if there is one.
    fn find_common_digit(&self, cells: impl Iterator<Item = Loc> + Clone) -> Option<Digit> {
        DIGITS.into_iter().find(|&digit| cells.clone().all(|loc| self.has_digit_at(loc, digit)))
    }

    /// Returns the number of cells that hold `digit`.
    fn count_cells(&self, digit: Digit) -> usize {
        self.grid.find_symbol(digit).map_or(0, |id| self.grid.symbols[id].count)
    }

    /// Returns true if at least `percent` of the border cells hold `digit`.
    fn fills_border(&self, digit: Digit, percent: u64) -> bool {
        self.grid.find_symbol(digit).is_some_and(|id| self.grid.covers_border(id, percent))
    }

    /// Returns true if at least `percent` of the interior cells hold `digit`.
    fn fills_interior(&self, digit: Digit, percent: u64) -> bool {
        self.grid.find_symbol(digit).is_some_and(|id| self.grid.covers_interior(id, percent))
    }
}
