//! A rectangle of cells, its border, and the doors in that border.

use super::Loc;

/// A non-empty, axis-aligned rectangle of cells. Both corners are inclusive.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Rect {
    pub top_left: Loc,
    pub bottom_right: Loc,
}

impl Rect {
    /// Returns the rectangle of `rows` by `cols` cells that starts at `top_left`.
    pub fn from_size(top_left: Loc, rows: usize, cols: usize) -> Self {
        Self { top_left, bottom_right: Loc::new(top_left.row + rows - 1, top_left.col + cols - 1) }
    }

    /// Returns the bounding box of `locs`, or `None` if there are none.
    pub fn enclosing(mut locs: impl Iterator<Item = Loc>) -> Option<Self> {
        let first = locs.next()?;
        Some(locs.fold(Self { top_left: first, bottom_right: first }, Self::expand_to))
    }

    /// Returns the smallest rectangle that contains both this one and `loc`.
    #[inline]
    fn expand_to(self, loc: Loc) -> Self {
        let Self { top_left, bottom_right } = self;
        Self {
            top_left: Loc::new(top_left.row.min(loc.row), top_left.col.min(loc.col)),
            bottom_right: Loc::new(bottom_right.row.max(loc.row), bottom_right.col.max(loc.col)),
        }
    }

    /// Returns the height in cells.
    pub fn rows(self) -> usize {
        self.bottom_right.row - self.top_left.row + 1
    }

    /// Returns the width in cells.
    pub fn cols(self) -> usize {
        self.bottom_right.col - self.top_left.col + 1
    }

    /// Returns the central cell, rounded toward the top left.
    #[cfg(feature = "pictures")]
    pub fn centre(self) -> Loc {
        Loc::new(
            self.top_left.row.midpoint(self.bottom_right.row),
            self.top_left.col.midpoint(self.bottom_right.col),
        )
    }

    /// Returns the four corner cells in row-major order.
    pub fn corners(self) -> [Loc; 4] {
        let Self { top_left, bottom_right } = self;
        let top_right = Loc::new(top_left.row, bottom_right.col);
        let bottom_left = Loc::new(bottom_right.row, top_left.col);
        [top_left, top_right, bottom_left, bottom_right]
    }

    /// Returns every cell in row-major order.
    pub fn cells(self) -> impl Iterator<Item = Loc> {
        let Self { top_left, bottom_right } = self;
        (top_left.row..=bottom_right.row).flat_map(move |row| {
            (top_left.col..=bottom_right.col).map(move |col| Loc::new(row, col))
        })
    }

    /// Returns true if `loc` is in the rectangle, including its border.
    pub fn contains(self, loc: Loc) -> bool {
        (self.top_left.row..=self.bottom_right.row).contains(&loc.row)
            && (self.top_left.col..=self.bottom_right.col).contains(&loc.col)
    }

    /// Returns true if `loc` is in the rectangle and not on its border.
    pub fn is_interior(self, loc: Loc) -> bool {
        (self.top_left.row + 1..self.bottom_right.row).contains(&loc.row)
            && (self.top_left.col + 1..self.bottom_right.col).contains(&loc.col)
    }

    /// Returns the number of cells that are not on the border.
    pub fn interior_cell_count(self) -> usize {
        self.rows().saturating_sub(2) * self.cols().saturating_sub(2)
    }

    /// Returns the number of cells in the outermost rows and columns.
    pub fn border_cell_count(self) -> usize {
        self.rows() * self.cols() - self.interior_cell_count()
    }

    /// Returns true if the border is a closed loop, and false if it is a single row or column.
    fn is_border_cyclic(self) -> bool {
        self.rows() > 1 && self.cols() > 1
    }

    /// Returns each border cell once, clockwise from the top left.
    pub fn border_cells(self) -> impl Iterator<Item = Loc> {
        let Loc { row: top_row, col: left_col } = self.top_left;
        let Loc { row: bottom_row, col: right_col } = self.bottom_right;
        let top = (left_col..=right_col).map(move |col| Loc::new(top_row, col));
        let right = (top_row + 1..=bottom_row).map(move |row| Loc::new(row, right_col));
        let bottom = (left_col..right_col).rev().map(move |col| Loc::new(bottom_row, col));
        let left = (top_row + 1..bottom_row).rev().map(move |row| Loc::new(row, left_col));
        // In a single row or column, the last two sides would repeat cells.
        top.chain(right).chain(bottom).chain(left).take(self.border_cell_count())
    }

    /// Like [`Self::find_two_doors`], but returns `None` unless at least three quarters of the
    /// border is wall.
    pub fn find_doors_in_frame(self, is_open: impl Fn(Loc) -> bool) -> Option<[Vec<Loc>; 2]> {
        let doors = self.find_two_doors(is_open)?;
        let open_count = doors[0].len() + doors[1].len();
        (4 * open_count <= self.border_cell_count()).then_some(doors)
    }

    /// Returns the doors in the border, or `None` unless there are exactly two.
    ///
    /// A door is a maximal run of border cells for which `is_open` is true. The cells of each door
    /// are in row-major order, and the doors are ordered by their first cell.
    pub fn find_two_doors(self, is_open: impl Fn(Loc) -> bool) -> Option<[Vec<Loc>; 2]> {
        let mut doors = Vec::<Vec<Loc>>::new();
        let mut is_in_door = false;
        for loc in self.border_cells() {
            let was_in_door = std::mem::replace(&mut is_in_door, is_open(loc));
            match (is_in_door, was_in_door) {
                (false, _) => {}
                (true, true) => doors.last_mut()?.push(loc),
                // A third run is allowed, because it may join the first at the top left corner.
                (true, false) if doors.len() < 3 => doors.push(vec![loc]),
                (true, false) => return None,
            }
        }
        let wraps_around = self.is_border_cyclic() && is_in_door && is_open(self.top_left);
        if wraps_around && doors.len() > 1 {
            let last_run = doors.pop()?;
            doors[0].extend(last_run);
        }
        doors.iter_mut().for_each(|door| door.sort_unstable());
        doors.sort_unstable();
        doors.try_into().ok()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    type Doors = Option<[Vec<(usize, usize)>; 2]>;

    /// Returns the rectangle of `rows`, and a predicate that is true where they hold a `.`.
    fn parse_rows(rows: &[&str]) -> (Rect, impl Fn(Loc) -> bool) {
        let rect = Rect::from_size(Loc::new(0, 0), rows.len(), rows[0].len());
        (rect, |loc: Loc| rows[loc.row].as_bytes()[loc.col] == b'.')
    }

    fn find_doors(rows: &[&str]) -> Doors {
        let (rect, is_open) = parse_rows(rows);
        let doors = rect.find_two_doors(is_open)?;
        Some(doors.map(|door| door.iter().map(|loc| (loc.row, loc.col)).collect()))
    }

    #[test]
    fn border_lists_each_cell_once_clockwise() {
        let list_border = |rows, cols| -> String {
            let rect = Rect::from_size(Loc::new(1, 2), rows, cols);
            rect.border_cells().map(|loc| loc.to_string()).collect()
        };
        assert_eq!(list_border(3, 3), "(1,2)(1,3)(1,4)(2,4)(3,4)(3,3)(3,2)(2,2)");
        assert_eq!(list_border(1, 3), "(1,2)(1,3)(1,4)");
        assert_eq!(list_border(3, 1), "(1,2)(2,2)(3,2)");
    }

    #[test]
    fn doors_and_their_cells_are_in_row_major_order() {
        let expected = [vec![(1, 0)], vec![(2, 2), (2, 3)]];
        assert_eq!(find_doors(&["#####", "....#", "##..#"]), Some(expected));
    }

    #[test]
    fn door_around_top_left_corner_is_one_door() {
        let expected = [vec![(0, 0), (0, 1), (1, 0)], vec![(2, 2)]];
        assert_eq!(find_doors(&["..##", "...#", "##.#"]), Some(expected));
    }

    #[test]
    fn opposite_cells_of_single_row_are_separate_doors() {
        assert_eq!(find_doors(&[".#."]), Some([vec![(0, 0)], vec![(0, 2)]]));
    }

    #[test]
    fn door_count_other_than_two_is_rejected() {
        assert_eq!(find_doors(&["###", "#.#", "###"]), None);
        assert_eq!(find_doors(&["#.#", "#.#", "###"]), None);
        assert_eq!(find_doors(&["#.#", "..#", "#.#"]), None);
        assert_eq!(find_doors(&["#.#", "...", "#.#"]), None);
    }

    #[test]
    fn frame_requires_three_quarters_wall() {
        let has_framed_doors = |rows| {
            let (rect, is_open) = parse_rows(rows);
            rect.find_doors_in_frame(is_open).is_some()
        };
        assert!(has_framed_doors(&["#.#", "#.#", "#.#"]));
        assert!(!has_framed_doors(&["#..", "#.#", "#.#"]));
    }
}
