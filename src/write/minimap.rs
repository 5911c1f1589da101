//! A downscaled view of a maze and of a search's progress, for animations and for small terminals.

use super::palette::PaletteIndex;
use super::scene::Scene;
use super::trace::Step;
use crate::geometry::Loc;
use crate::model::Route;
use crate::search::Event;

/// A grid of coloured squares, each of which represents a square block of a maze's cells.
#[derive(Clone, Debug)]
pub struct Minimap {
    /// The colour of each square in row-major order, without `best_route`.
    squares: Vec<PaletteIndex>,
    /// The cells of the shortest route that has been found so far.
    best_route: Vec<Loc>,
    width: usize,
    downscale_factor: usize,
}

impl Minimap {
    /// Draws `scene` at the largest scale that needs at most `max_width` by `max_height` squares.
    pub fn new(scene: &Scene, max_width: usize, max_height: usize) -> Self {
        let maze = scene.maze;
        let horizontal_factor = maze.cols().div_ceil(max_width.max(1));
        let vertical_factor = maze.rows().div_ceil(max_height.max(1));
        let factor = horizontal_factor.max(vertical_factor).max(1);
        let [height, width] = [maze.rows(), maze.cols()].map(|side| side.div_ceil(factor).max(1));
        // A square is wall if all cells on its main diagonal and its top edge are walls.
        let classify_square = |index: usize| {
            let (top, left) = (index / width * factor, index % width * factor);
            let mut samples = (0..factor).flat_map(|offset| {
                [Loc::new(top + offset, left + offset), Loc::new(top, left + offset)]
            });
            if samples.any(|loc| maze.is_floor(loc)) {
                PaletteIndex::FLOOR
            } else {
                PaletteIndex::WALL
            }
        };
        let squares = (0..height * width).map(classify_square).collect();
        let mut minimap = Self { squares, best_route: vec![], width, downscale_factor: factor };
        if let Some(heat_map) = &scene.heat_map {
            for loc in maze
                .floor
                .iter_set_cells()
                .filter(|&loc| heat_map.get_colour(loc) != PaletteIndex::FLOOR)
            {
                minimap.set_colour(loc, heat_map.get_colour(loc));
            }
        }
        if let Some(reachable) = &scene.reachable {
            reachable
                .iter_set_cells()
                .for_each(|loc| minimap.set_colour(loc, PaletteIndex::VISITED));
        }
        minimap.draw_final_route(scene.route);
        scene.start.iter().for_each(|&start| minimap.set_colour(start, PaletteIndex::START));
        scene.goals.iter().for_each(|&goal| minimap.set_colour(goal, PaletteIndex::GOAL));
        minimap
    }

    /// Returns the number of squares in a row.
    pub fn width(&self) -> usize {
        self.width
    }

    /// Returns the number of cells along each side of a square.
    pub fn downscale_factor(&self) -> usize {
        self.downscale_factor
    }

    /// Returns the colour of each square in row-major order, including the best route so far.
    pub fn squares(&self) -> Vec<PaletteIndex> {
        let mut squares = self.squares.clone();
        for index in self.best_route.iter().filter_map(|&loc| self.find_square_index(loc)) {
            if matches!(squares[index], PaletteIndex::ABANDONED | PaletteIndex::VISITED) {
                squares[index] = PaletteIndex::BEST;
            }
        }
        squares
    }

    /// Returns the cells of the shortest route that has been found so far.
    #[cfg(feature = "pictures")]
    pub(super) fn best_route(&self) -> &[Loc] {
        &self.best_route
    }

    /// Updates the squares of the cells that `step` visited, queued or left.
    pub fn apply_step(&mut self, step: &Step) {
        match step.event {
            Event::Visited | Event::Queued => self.set_colour(step.loc, PaletteIndex::VISITED),
            Event::Entered => self.set_colour(step.loc, PaletteIndex::ROUTE),
            Event::Undone => self.set_colour(step.loc, PaletteIndex::ABANDONED),
            Event::Cut(_) | Event::Estimate(_) => {}
            Event::Found => self.best_route = step.cells.iter().copied().collect(),
        }
        step.queued.iter().for_each(|&loc| self.set_colour(loc, PaletteIndex::FRONTIER));
    }

    /// Draws the final `route`, if any, and removes the best route so far.
    pub fn draw_final_route(&mut self, route: Option<&Route>) {
        self.best_route.clear();
        route
            .into_iter()
            .flat_map(Route::locs)
            .for_each(|loc| self.set_colour(loc, PaletteIndex::ROUTE));
    }

    /// Returns the index of the square that contains `cell`, or `None` if `cell` is out of bounds.
    fn find_square_index(&self, cell: Loc) -> Option<usize> {
        let (row, col) = (cell.row / self.downscale_factor, cell.col / self.downscale_factor);
        (col < self.width && row < self.squares.len() / self.width).then(|| row * self.width + col)
    }

    /// Sets the `colour` of the square that contains `cell`, unless that square shows an endpoint.
    fn set_colour(&mut self, cell: Loc, colour: PaletteIndex) {
        if let Some(index) = self.find_square_index(cell)
            && !matches!(self.squares[index], PaletteIndex::START | PaletteIndex::GOAL)
        {
            self.squares[index] = colour;
        }
    }
}
