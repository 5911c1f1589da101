//! Finds the subgoals that are *visible* from a cell: those that an open freespace path reaches
//! without passing another subgoal.

use super::edge::Edge;
use super::grid::SubgoalGrid;
use super::heading::{Heading, HeadingSet};
use crate::geometry::Direction::{
    self, Down, DownLeft, DownRight, Left, Right, Up, UpLeft, UpRight,
};
use crate::geometry::{Diagonal, Loc};
use fearless_simd::{Level, dispatch};

/// Selects which of the visible subgoals a scan reports. A subgoal is *visible* if an open
/// [freespace path](super::freespace_path) reaches it without passing another subgoal.
#[derive(Clone, Copy, PartialEq)]
pub enum ScanMode {
    /// Every subgoal that an open freespace path reaches without passing another subgoal.
    AllVisible,
    /// Only the visible subgoals that no equally short route reaches through another subgoal, which
    /// the literature calls *direct-h-reachable*. A search needs no other subgoals.
    DirectOnly,
}

/// Computes the edges of one cell at a time, and reuses its result buffer.
#[derive(Default)]
pub struct VisibilityScanner {
    /// The result of the last scan: the cell of each subgoal, and the edge to it.
    visible: Vec<(Loc, Edge)>,
}

impl VisibilityScanner {
    /// Returns the subgoals of `grid` that are visible from `origin` at one of `headings` and that
    /// `mode` selects, each as its cell and the edge to it.
    pub fn find_visible_subgoals(
        &mut self,
        grid: &SubgoalGrid,
        origin: Loc,
        mode: ScanMode,
        headings: HeadingSet,
    ) -> &[(Loc, Edge)] {
        self.visible.clear();
        let mut scan = Scan { visible: &mut self.visible, grid, origin, mode, headings };
        dispatch!(Level::new(), _ => scan.scan_all_directions());
        &self.visible
    }

    /// Returns the edges from `origin` to the subgoals that [`ScanMode::DirectOnly`] selects, in
    /// all headings.
    pub fn find_edges(&mut self, grid: &SubgoalGrid, origin: Loc) -> impl Iterator<Item = Edge> {
        let visible =
            self.find_visible_subgoals(grid, origin, ScanMode::DirectOnly, HeadingSet::MAX);
        visible.iter().map(|&(_, edge)| edge)
    }
}

/// The arguments and the output buffer of one call of [`VisibilityScanner::find_visible_subgoals`].
struct Scan<'a> {
    visible: &'a mut Vec<(Loc, Edge)>,
    grid: &'a SubgoalGrid,
    origin: Loc,
    mode: ScanMode,
    headings: HeadingSet,
}

/// The straight run of floor cells, none of them a subgoal, that begins next to the origin of a
/// scan.
#[derive(Clone, Copy)]
struct ClearRun {
    direction: Direction,
    cell_count: usize,
}

impl Scan<'_> {
    /// Scans the four cardinal directions, and then the sectors between them.
    #[inline(always)]
    fn scan_all_directions(&mut self) {
        let left = self.scan_cardinal(Left);
        let right = self.scan_cardinal(Right);
        let up = self.scan_cardinal(Up);
        let down = self.scan_cardinal(Down);
        if self.grid.diagonal == Diagonal::None {
            self.sweep_both_sides(up, left, right);
            self.sweep_both_sides(down, left, right);
        } else {
            self.scan_quadrant(UpLeft, up, left);
            self.scan_quadrant(UpRight, up, right);
            self.scan_quadrant(DownLeft, down, left);
            self.scan_quadrant(DownRight, down, right);
        }
    }

    /// Returns the [`ClearRun`] in the cardinal `direction`, and records any subgoal at its end.
    #[inline(always)]
    fn scan_cardinal(&mut self, direction: Direction) -> ClearRun {
        let ray = self.grid.raycaster.create_ray(self.origin, direction, direction);
        let cell_count = ray.measure_clearance();
        let obstacle = self.origin.step_by(direction, cell_count + 1);
        self.record_if_subgoal(obstacle, Heading::from_direction(direction));
        ClearRun { direction, cell_count }
    }

    /// Follows the diagonal `direction` to its first wall or subgoal, and calls
    /// [`Self::sweep_sector`] for the area between that diagonal and each of the adjacent runs
    /// `vertical` and `horizontal`.
    #[inline(always)]
    fn scan_quadrant(&mut self, direction: Direction, vertical: ClearRun, horizontal: ClearRun) {
        let heading = Heading::from_direction(direction);
        let sector_mask = |run: ClearRun| Heading::bisect(direction, run.direction).bit_mask();
        let quadrant_headings =
            sector_mask(vertical) | sector_mask(horizontal) | heading.bit_mask();
        if self.headings & quadrant_headings == 0 {
            return;
        }
        let mut row_ray =
            self.grid.raycaster.create_ray(self.origin, horizontal.direction, direction);
        let mut was_clear = false;
        let mut cell_count = 0;
        loop {
            row_ray.advance_origin();
            let is_clear = row_ray.is_clear_around_origin();
            // A diagonal move needs no further test if three cells are clear in both of its rows.
            let is_move_clear = std::mem::replace(&mut was_clear, is_clear) & is_clear;
            if !is_move_clear {
                let loc = self.origin.step_by(direction, cell_count);
                if !self.grid.maze.allows(loc, direction, self.grid.diagonal)
                    || self.record_if_subgoal(loc.step(direction), heading)
                {
                    break;
                }
            }
            cell_count += 1;
        }
        self.sweep_both_sides(ClearRun { direction, cell_count }, vertical, horizontal);
    }

    /// Calls [`Self::sweep_sector`] for the area between `first_leg` and each of the adjacent runs
    /// `side_a` and `side_b`.
    #[inline(always)]
    fn sweep_both_sides(&mut self, first_leg: ClearRun, side_a: ClearRun, side_b: ClearRun) {
        self.sweep_sector(first_leg, side_a);
        self.sweep_sector(first_leg, side_b);
    }

    /// Casts a ray parallel to `side` from each cell of `first_leg`, and records the subgoals that
    /// the rays hit. With [`ScanMode::DirectOnly`], a ray counts only if it is shorter than `side`
    /// and than all earlier rays.
    #[inline(always)]
    fn sweep_sector(&mut self, first_leg: ClearRun, side: ClearRun) {
        let heading = Heading::bisect(first_leg.direction, side.direction);
        if self.headings & heading.bit_mask() == 0 {
            return;
        }
        let mut ray =
            self.grid.raycaster.create_ray(self.origin, side.direction, first_leg.direction);
        let mut clearance_limit = side.cell_count;
        for step in 1..first_leg.cell_count + 1 {
            if self.mode == ScanMode::AllVisible {
                clearance_limit = usize::MAX;
            }
            if clearance_limit == 0 {
                break;
            }
            ray.advance_origin();
            let clearance = ray.measure_clearance();
            if clearance < clearance_limit {
                let ray_origin = self.origin.step_by(first_leg.direction, step);
                self.record_if_subgoal(ray_origin.step_by(side.direction, clearance + 1), heading);
                clearance_limit = clearance;
            }
        }
    }

    /// Returns true if `loc` is a subgoal, and then records the edge to it if `heading` is one of
    /// the requested headings.
    #[inline(always)]
    fn record_if_subgoal(&mut self, loc: Loc, heading: Heading) -> bool {
        let Some(target) = self.grid.find_node(loc) else { return false };
        if self.headings & heading.bit_mask() != 0 {
            let cost = self.grid.diagonal.free_space_cost(self.origin, loc);
            self.visible.push((loc, Edge::new(target, cost, heading)));
        }
        true
    }
}
