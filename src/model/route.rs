//! A route through a maze, stored as a start cell and packed moves.

use super::{Locs, Maze, PackedMoves};
use crate::geometry::{Diagonal, Direction, Length, Loc};
use std::fmt;

/// A start cell and a sequence of moves, stored in three bits each.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Route {
    start: Loc,
    /// The rule that determines the length of a diagonal move.
    diagonal: Diagonal,
    /// The leading moves, in words of exactly [`PackedMoves::CAPACITY`] moves.
    full_words: Vec<u64>,
    /// The moves after `full_words`. There are always fewer than [`PackedMoves::CAPACITY`].
    tail: PackedMoves,
}

/// The error returned when a sequence of cells or moves is not a route.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BadRoute {
    /// The sequence has no cells.
    #[error("a route has at least one cell")]
    Empty,
    /// A cell lies above row 0, left of column 0, or beyond [`Maze::MAX_SIDE`].
    #[error("a row or column of the route is outside 0 to 9,999,999")]
    OutOfRange,
    /// Two consecutive cells are not one allowed move apart.
    #[error("expected adjacent cells, but no allowed move leads from {from} to {to}")]
    IllegalMove {
        /// The earlier cell.
        from: Loc,
        /// The cell that follows `from`.
        to: Loc,
    },
}

impl Route {
    /// Returns the route that consists of `start` alone.
    pub(crate) fn new(start: Loc) -> Self {
        Self {
            start,
            diagonal: Diagonal::None,
            full_words: Vec::new(),
            tail: PackedMoves::default(),
        }
    }

    /// Returns the same moves, translated to begin at `start`.
    pub(crate) fn with_start(self, start: Loc) -> Self {
        Self { start, ..self }
    }

    /// Returns the same route, measured under the rule `diagonal`.
    pub(crate) fn with_diagonal(self, diagonal: Diagonal) -> Self {
        Self { diagonal, ..self }
    }

    /// Returns the route that makes `moves` from `start`. Use [`crate::Judge`] to validate it
    /// against a maze.
    ///
    /// # Errors
    ///
    /// Returns [`BadRoute::OutOfRange`] if a cell is outside the largest maze, and
    /// [`BadRoute::IllegalMove`] if a move is diagonal and `diagonal` is [`Diagonal::None`].
    pub fn from_moves(
        start: Loc,
        moves: impl IntoIterator<Item = Direction>,
        diagonal: Diagonal,
    ) -> Result<Self, BadRoute> {
        let cells = moves.into_iter().scan(start, |loc, direction| {
            *loc = loc.step(direction);
            Some(*loc)
        });
        Self::from_locs([start].into_iter().chain(cells), diagonal)
    }

    /// Returns the route through `locs`, each of which must be adjacent to the previous one.
    ///
    /// ```
    /// use mazesolve::{Diagonal, Loc, Route};
    ///
    /// let route = Route::from_locs([(0, 0), (1, 1), (1, 2)].map(Loc::from), Diagonal::Octile)?;
    /// assert_eq!(route.length().to_string(), "2.41421356");
    /// # Ok::<(), mazesolve::BadRoute>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Returns [`BadRoute`] if `locs` is empty, if a cell is outside the largest maze, or if no
    /// move that `diagonal` allows joins two consecutive cells.
    pub fn from_locs(
        locs: impl IntoIterator<Item = Loc>,
        diagonal: Diagonal,
    ) -> Result<Self, BadRoute> {
        let check_range = |loc: Loc| {
            if loc.row.max(loc.col) < Maze::MAX_SIDE { Ok(loc) } else { Err(BadRoute::OutOfRange) }
        };
        let mut locs = locs.into_iter().map(check_range);
        let mut from = locs.next().ok_or(BadRoute::Empty)??;
        let mut route = Self::new(from).with_diagonal(diagonal);
        for to in locs {
            let to = to?;
            let direction = Direction::between(from, to)
                .filter(|direction| diagonal != Diagonal::None || !direction.is_diagonal());
            route.push(direction.ok_or(BadRoute::IllegalMove { from, to })?);
            from = to;
        }
        Ok(route)
    }

    /// Removes and returns the last move, or returns `None` if there is none.
    #[inline(always)]
    pub(crate) fn pop(&mut self) -> Option<Direction> {
        if self.tail.len == 0 {
            self.tail = PackedMoves { bits: self.full_words.pop()?, len: PackedMoves::CAPACITY };
        }
        self.tail.len -= 1;
        let direction = Direction::from_bits((self.tail.bits >> (3 * self.tail.len)) as usize);
        self.tail.bits &= !(u64::MAX << (3 * self.tail.len));
        Some(direction)
    }

    /// Appends one move in `direction`.
    #[inline(always)]
    pub(crate) fn push(&mut self, direction: Direction) {
        self.tail.bits |= (direction as u64) << (3 * self.tail.len);
        self.tail.len += 1;
        if self.tail.len == PackedMoves::CAPACITY {
            self.full_words.push(std::mem::take(&mut self.tail).bits);
        }
    }

    /// Appends `count` moves in `direction`.
    #[inline(always)]
    pub(crate) fn push_run(&mut self, direction: Direction, count: usize) {
        let run_bits = direction as u64 * PackedMoves::LOW_BITS;
        let PackedMoves { mut bits, mut len } = self.tail;
        bits |= run_bits << (3 * len);
        len += count;
        while len >= PackedMoves::CAPACITY {
            self.full_words.push(bits & (7 * PackedMoves::LOW_BITS));
            (bits, len) = (run_bits, len - PackedMoves::CAPACITY);
        }
        self.tail = PackedMoves { bits: bits & !(u64::MAX << (3 * len)), len };
    }

    /// Returns this route followed by `suffix`, which must start where this route ends.
    pub(crate) fn concat(mut self, suffix: Self) -> Self {
        if self.is_empty() {
            return suffix;
        }
        self.append(&suffix);
        self
    }

    /// Appends the moves of `suffix`.
    pub(crate) fn append(&mut self, suffix: &Self) {
        suffix.packed_moves().for_each(|word| self.push_packed(word));
    }

    /// Appends each move of `suffix` twice.
    pub(crate) fn append_doubled(&mut self, suffix: &Self) {
        for word in suffix.packed_moves() {
            match word.uniform_direction() {
                Some(direction) => self.push_run(direction, 2 * PackedMoves::CAPACITY),
                None => word.doubled().for_each(|doubled| self.push_packed(doubled)),
            }
        }
    }

    /// Returns the route through the same cells in reverse order. `end` must be [`Self::end`],
    /// which the caller passes to avoid a traversal.
    pub(crate) fn reversed(&self, end: Loc) -> Self {
        let mut reversed = Self::new(end);
        reversed.full_words.reserve_exact(self.full_words.len());
        self.packed_moves().rev().for_each(|word| reversed.push_packed(word.reversed()));
        reversed
    }

    /// Appends the moves of one word.
    fn push_packed(&mut self, PackedMoves { bits, len }: PackedMoves) {
        let free_slots = PackedMoves::CAPACITY - self.tail.len;
        let merged_bits =
            (self.tail.bits | bits << (3 * self.tail.len)) & (7 * PackedMoves::LOW_BITS);
        self.tail = if len < free_slots {
            PackedMoves { bits: merged_bits, len: self.tail.len + len }
        } else {
            self.full_words.push(merged_bits);
            PackedMoves { bits: bits >> (3 * free_slots), len: len - free_slots }
        };
    }

    /// Returns the moves in groups of [`PackedMoves::CAPACITY`]. The last group is never full, and
    /// may be empty.
    #[inline(always)]
    pub(crate) fn packed_moves(&self) -> impl DoubleEndedIterator<Item = PackedMoves> {
        self.full_words
            .iter()
            .map(|&bits| PackedMoves { bits, len: PackedMoves::CAPACITY })
            .chain([self.tail])
    }

    /// Returns the first cell.
    pub fn start(&self) -> Loc {
        self.start
    }

    /// Returns the last cell, in time linear in the number of moves.
    pub fn end(&self) -> Loc {
        self.packed_moves().fold(self.start, |loc, word| match word.uniform_direction() {
            Some(direction) => loc.step_by(direction, PackedMoves::CAPACITY),
            None => word.moves().fold(loc, Loc::step),
        })
    }

    /// Returns the number of moves, which is one less than the number of cells.
    pub fn len(&self) -> usize {
        self.full_words.len() * PackedMoves::CAPACITY + self.tail.len
    }

    /// Returns true if the route has no moves, as when the start is a goal.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Returns the rule for diagonal moves under which the route is measured.
    pub fn diagonal(&self) -> Diagonal {
        self.diagonal
    }

    /// Returns the length under the rule [`Self::diagonal`].
    pub fn length(&self) -> Length {
        self.length_with(self.diagonal)
    }

    /// Returns the length under the rule `diagonal`.
    pub(crate) fn length_with(&self, diagonal: Diagonal) -> Length {
        let count_diagonals = |word: PackedMoves| {
            // Bit 2 of a move is set exactly if it is diagonal.
            (word.bits & (PackedMoves::LOW_BITS << 2)).count_ones() as usize
        };
        let diagonal_count = if diagonal == Diagonal::Octile {
            self.packed_moves().map(count_diagonals).sum()
        } else {
            0
        };
        Length::new(diagonal.compute_cost(self.len() - diagonal_count, diagonal_count), diagonal)
    }

    /// Returns the moves in order.
    pub fn moves(&self) -> impl DoubleEndedIterator<Item = Direction> {
        self.packed_moves().flat_map(PackedMoves::moves)
    }

    /// Returns the cells from the start to the goal, both inclusive. `.rev()` reverses the order.
    #[doc(alias = "iter")]
    pub fn locs(&self) -> Locs<'_> {
        self.into_iter()
    }

    /// Returns the number of changes of direction.
    pub fn turns(&self) -> usize {
        self.legs().count().saturating_sub(1)
    }

    /// Returns each maximal run of equal moves, as its direction and its number of moves.
    #[doc(alias = "segments")]
    pub fn legs(&self) -> impl Iterator<Item = (Direction, usize)> {
        let mut move_index = 0;
        std::iter::from_fn(move || {
            let leg_start = move_index;
            let direction = self.word_suffix(leg_start).moves().next()?;
            // Advance one word at a time, up to the first move in another direction.
            loop {
                let word = self.word_suffix(move_index);
                let matching_count = word.count_leading(direction);
                move_index += matching_count;
                if matching_count < word.len || matching_count == 0 {
                    break;
                }
            }
            Some((direction, move_index - leg_start))
        })
    }

    /// Returns the moves from `index` to the end of the [`PackedMoves`] word that contains that
    /// move.
    #[inline(always)]
    pub(super) fn word_suffix(&self, index: usize) -> PackedMoves {
        let word = match self.full_words.get(index / PackedMoves::CAPACITY) {
            Some(&bits) => PackedMoves { bits, len: PackedMoves::CAPACITY },
            None => self.tail,
        };
        word.skip(index % PackedMoves::CAPACITY)
    }
}

/// Prints every cell, as in `(0,0)(1,0)(1,1)`. [`crate::write::RouteWriter`] is much faster.
impl fmt::Display for Route {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.locs().try_for_each(|loc| loc.fmt(f))
    }
}

impl fmt::Debug for Route {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Route({self})")
    }
}
