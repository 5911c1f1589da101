//! A directed edge of the subgoal graph.

use super::grid::NodeId;
use super::heading::Heading;
use crate::geometry::Cost;

/// The bits of [`Edge::packed`] that hold the result of [`Edge::heading`].
const HEADING_MASK: u64 = 0x0f;
/// The bits of [`Edge::packed`] that hold the result of [`Edge::back_heading`].
const BACK_HEADING_MASK: u64 = 0xf0;

/// A [freespace path](super::freespace_path), or a sequence of them, that leads to a subgoal: a
/// cell at which a shortest route may turn.
///
/// Edges take most of the memory of an index, so each is packed into 12 bytes.
#[derive(Clone, Copy)]
#[repr(Rust, packed(4))]
pub struct Edge {
    pub target: NodeId,
    /// The cost in the upper 56 bits, then [`Self::back_heading`] and [`Self::heading`] in 4 bits
    /// each.
    packed: u64,
}

impl Edge {
    /// The greatest cost that an edge can store. Every [freespace path](super::freespace_path)
    /// costs less.
    pub const MAX_COST: Cost = u64::MAX >> 8;

    /// Returns the edge for one [freespace path](super::freespace_path) that leaves its source in
    /// `heading`. [`Self::back_heading`] is the opposite heading.
    #[inline(always)]
    pub fn new(target: NodeId, cost: Cost, heading: Heading) -> Self {
        Self { target, packed: cost << 8 | u64::from(heading.opposite().0 << 4 | heading.0) }
    }

    /// Returns the single edge that replaces this edge followed by `next`. It has the sum of their
    /// costs, the heading of this edge, and the target and back heading of `next`.
    #[inline(always)]
    pub fn concat(self, next: Self) -> Self {
        let packed = (self.packed & !BACK_HEADING_MASK) + (next.packed & !HEADING_MASK);
        Self { target: next.target, packed }
    }

    #[inline(always)]
    pub fn cost(self) -> Cost {
        self.packed >> 8
    }

    /// Returns the heading in which the edge leaves its source.
    #[inline(always)]
    pub fn heading(self) -> Heading {
        Heading((self.packed & HEADING_MASK) as u8)
    }

    /// Returns the heading in which the reverse edge leaves the target.
    #[inline(always)]
    pub fn back_heading(self) -> Heading {
        Heading(self.packed as u8 >> 4)
    }
}
