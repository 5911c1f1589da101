//! Maps a value for each cell, its visit order or its distance, to a colour of the gradient.

use super::palette::PaletteIndex;
use super::trace::Show;
use crate::geometry::{Length, Loc};
use crate::model::Maze;
use crate::search::{Distances, Event};
use std::ops::ControlFlow;

/// The largest maze for which a heat map keeps each cell's number to print on that cell. In a
/// larger maze the numbers would be illegible.
const MAX_LABELLED_CELLS: usize = 100_000;

/// A gradient colour, and in a small maze a numeric label, for each cell that has a value.
#[derive(Clone)]
pub struct HeatMap {
    /// The colour of each cell in row-major order, or [`PaletteIndex::FLOOR`] if the cell has no
    /// value.
    pub colours: Vec<PaletteIndex>,
    /// The value of each cell. It is empty if the maze exceeds [`MAX_LABELLED_CELLS`].
    values: Vec<f64>,
    cols: usize,
    /// The value that maps to the end of the gradient.
    max_value: f64,
}

impl HeatMap {
    /// Creates a heat map in which no cell of `maze` has a value.
    fn new(maze: &Maze, max_value: f64) -> Self {
        let cell_count = maze.floor.area();
        let values =
            if cell_count <= MAX_LABELLED_CELLS { vec![0.0; cell_count] } else { Vec::new() };
        Self {
            colours: vec![PaletteIndex::FLOOR; cell_count],
            values,
            cols: maze.cols(),
            max_value,
        }
    }

    /// Creates a heat map of the order in which `search` first visits each cell, counted from 1
    /// like the steps of a trace. The search runs twice, because the maximum is needed first.
    pub fn from_visit_order(search: &Show) -> Self {
        let (maze, start) = (&search.puzzle.maze, search.puzzle.start);
        let for_each_first_visit = |on_visit: &mut dyn FnMut(Loc, usize)| {
            let mut unvisited = maze.clone();
            let mut visit_count = 0;
            if unvisited.set_floor(start, false) == Some(true) {
                visit_count = 1;
                on_visit(start, visit_count);
            }
            search.play(&mut |step| {
                if matches!(step.event, Event::Visited | Event::Entered)
                    && unvisited.set_floor(step.loc, false) == Some(true)
                {
                    // A passage between two rooms has the number of the last room.
                    visit_count += usize::from(maze.unit().includes(step.loc));
                    on_visit(step.loc, visit_count);
                }
                ControlFlow::Continue(())
            });
            visit_count
        };
        let visit_count = for_each_first_visit(&mut |_, _| {});
        let mut heat_map = Self::new(maze, visit_count as f64);
        for_each_first_visit(&mut |loc, visit_number| heat_map.set_value(loc, visit_number as f64));
        heat_map
    }

    /// Creates a heat map of the `distances` of the reachable cells of `maze`, counted in the
    /// maze's [`Unit`](crate::Unit): cells or rooms.
    pub fn from_distances(maze: &Maze, distances: &Distances) -> Self {
        let to_value = |distance: Length| distance.to_f64() / maze.unit().pitch() as f64;
        let max_distance = distances.farthest().map_or(0.0, to_value);
        let mut heat_map = Self::new(maze, max_distance);
        for loc in maze.floor.iter_set_cells() {
            if let Some(distance) = distances.get(loc) {
                heat_map.set_value(loc, to_value(distance));
            }
        }
        heat_map
    }

    /// Sets the value of the cell `loc`, and its colour.
    fn set_value(&mut self, loc: Loc, value: f64) {
        let index = loc.row * self.cols + loc.col;
        self.colours[index] = PaletteIndex::from_gradient_fraction(value / self.max_value);
        if let Some(stored_value) = self.values.get_mut(index) {
            *stored_value = value;
        }
    }

    /// Returns the value at `loc` as text, with one decimal for a fractional octile distance.
    /// Returns `None` if the cell has no value or the maze is too large for labels.
    pub fn format_label(&self, loc: Loc) -> Option<String> {
        let index = loc.row * self.cols + loc.col;
        let value =
            self.values.get(index).filter(|_| self.get_colour(loc) != PaletteIndex::FLOOR)?;
        Some(if value.fract() == 0.0 { value.to_string() } else { format!("{value:.1}") })
    }

    /// Returns each labelled cell and its label, in row-major order.
    pub fn labels(&self) -> impl Iterator<Item = (Loc, String)> {
        let locs =
            (0..self.values.len()).map(|index| Loc::new(index / self.cols, index % self.cols));
        locs.filter_map(|loc| Some((loc, self.format_label(loc)?)))
    }

    /// Returns the colour of the cell `loc`.
    pub fn get_colour(&self, loc: Loc) -> PaletteIndex {
        self.colours[loc.row * self.cols + loc.col]
    }

    /// Returns the colours of the cells in `row`.
    pub fn get_row_colours(&self, row: usize) -> &[PaletteIndex] {
        &self.colours[row * self.cols..][..self.cols]
    }
}
