//! Iteration over the cells of a route.

use super::Route;
use crate::geometry::{Direction, Loc};
use std::iter::FusedIterator;
use std::ops::Range;

/// An iterator over the cells of a [`Route`], returned by [`Route::locs`].
#[derive(Clone, Debug)]
#[must_use = "iterators are lazy"]
pub struct Locs<'a> {
    route: &'a Route,
    /// The indices of the cells not yet returned.
    indices: Range<usize>,
    /// The next cell from the front.
    front: Loc,
    /// The cell last returned from the back.
    back: Option<Loc>,
}

/// Iterates over the cells, as [`Route::locs`] does.
impl<'a> IntoIterator for &'a Route {
    type Item = Loc;
    type IntoIter = Locs<'a>;

    fn into_iter(self) -> Locs<'a> {
        Locs { route: self, indices: 0..self.len() + 1, front: self.start(), back: None }
    }
}

impl Locs<'_> {
    /// Returns the move that leaves the cell at `index`. For the last cell the result is
    /// unspecified.
    #[inline]
    fn move_from(&self, index: usize) -> Direction {
        Direction::from_bits(self.route.word_suffix(index).bits as usize)
    }
}

impl Iterator for Locs<'_> {
    type Item = Loc;

    #[inline]
    fn next(&mut self) -> Option<Loc> {
        let (index, loc) = (self.indices.next()?, self.front);
        self.front = loc.step(self.move_from(index));
        Some(loc)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.indices.size_hint()
    }
}

impl DoubleEndedIterator for Locs<'_> {
    fn next_back(&mut self) -> Option<Loc> {
        let index = self.indices.next_back()?;
        self.back = Some(match self.back {
            Some(successor) => successor.step(self.move_from(index).opposite()),
            None => self.route.end(),
        });
        self.back
    }
}

impl ExactSizeIterator for Locs<'_> {}

impl FusedIterator for Locs<'_> {}
