//! Multi-source BFS without `pre` links: the distance in moves of every reachable cell.

use crate::bitgrid::BitGrid;
use crate::geometry::{Diagonal, DirectionSet, Loc, Order};
use crate::search::observer::{Event, Observer};
use crate::search::state::{CellIndex, Frontier, FrontierEntry, StripLayout, UnvisitedSet};
use crate::util::word_buffer::WordBuffer;
use fearless_simd::{Level, dispatch};
use std::ops::ControlFlow;

/// Calls `visit` with each cell that is reachable from `sources` and its distance in moves, in
/// order of increasing distance. `sources` must be distinct floor cells.
pub fn for_each_distance(
    floor: &BitGrid,
    sources: &[Loc],
    diagonal: Diagonal,
    directions: DirectionSet,
    mut visit: impl FnMut(Loc, u32),
) {
    let layout = StripLayout::from_grid(floor);
    run_bfs(floor, sources, diagonal, directions, |cell, distance| {
        visit(layout.to_loc(cell), distance);
        ControlFlow::Continue(())
    });
}

/// Returns the cells of `floor` that are reachable from `sources`, which must be floor cells.
pub fn find_reachable_cells(floor: &BitGrid, sources: &[Loc], diagonal: Diagonal) -> BitGrid {
    find_reachable_cells_with(floor, sources, diagonal, DirectionSet::ALL)
}

/// Like [`find_reachable_cells`], with only the cardinal moves in `directions`.
pub fn find_reachable_cells_with(
    floor: &BitGrid,
    sources: &[Loc],
    diagonal: Diagonal,
    directions: DirectionSet,
) -> BitGrid {
    if diagonal != Diagonal::King && !directions.is_restricted() {
        return floor.flood_fill(sources);
    }
    let mut reached = BitGrid::new(floor.rows(), floor.cols());
    for_each_distance(floor, sources, diagonal, directions, |loc, _| reached.set(loc, true));
    reached
}

/// The BFS distance of each cell from the nearest source, modulo 3, in two bits per cell.
///
/// If every move is reversible, the distances of adjacent cells differ by at most 1, so the
/// remainder is enough to tell which neighbours of a cell are closer to a source.
pub struct DistancesMod3 {
    /// For each cell, `distance % 3 + 1`, or 0 if the BFS did not visit it.
    labels: WordBuffer,
    layout: StripLayout,
}

impl DistancesMod3 {
    const BITS_PER_CELL: usize = 2;
    const CELLS_PER_BYTE: usize = 8 / Self::BITS_PER_CELL;

    /// Runs BFS from `sources` until it visits `target`. Returns the labels and the full distance
    /// of `target`, or `None` if `target` is unreachable.
    pub fn compute_until(
        floor: &BitGrid,
        sources: &[Loc],
        target: Loc,
        diagonal: Diagonal,
        directions: DirectionSet,
        observer: &mut impl Observer,
    ) -> Option<(Self, usize)> {
        let layout = StripLayout::from_grid(floor);
        let mut labels = WordBuffer::zeroed(Self::BITS_PER_CELL * layout.word_count());
        let bytes: &mut [u8] = bytemuck::cast_slice_mut(&mut labels);
        let target = layout.to_index(target);
        let target_distance = run_bfs(
            floor,
            sources,
            diagonal,
            directions,
            #[inline(always)]
            move |cell, distance| {
                observer.on_lazy_event(Event::Visited, || layout.to_loc(cell));
                let shift = cell.0 % Self::CELLS_PER_BYTE * Self::BITS_PER_CELL;
                bytes[cell.0 / Self::CELLS_PER_BYTE] |= ((distance % 3 + 1) << shift) as u8;
                if cell == target { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            },
        )?;
        Some((Self { labels, layout }, target_distance as usize))
    }

    /// Returns true if `loc` is `distance` moves from the nearest source.
    ///
    /// The result is exact only if `loc` is adjacent to a cell at `distance + 1`.
    #[inline(always)]
    pub fn is_at_distance(&self, loc: Loc, distance: usize) -> bool {
        let CellIndex(cell) = self.layout.to_index(loc);
        let byte = bytemuck::cast_slice::<_, u8>(&self.labels)[cell / Self::CELLS_PER_BYTE];
        let shift = cell % Self::CELLS_PER_BYTE * Self::BITS_PER_CELL;
        u32::from(byte >> shift & 0b11) == distance as u32 % 3 + 1
    }
}

/// Runs BFS from `sources`, and calls `visit` with each cell and its distance.
///
/// Returns the distance at which `visit` breaks, or `None` if it never does.
#[inline(always)]
fn run_bfs(
    floor: &BitGrid,
    sources: &[Loc],
    diagonal: Diagonal,
    directions: DirectionSet,
    visit: impl FnMut(CellIndex, u32) -> ControlFlow<()>,
) -> Option<u32> {
    let layout = StripLayout::from_grid(floor);
    let words = &mut layout.copy_grid(floor)[..];
    let entries = sources.iter().map(|&loc| FrontierEntry::from_source(layout.to_index(loc)));
    let queue = Frontier::new(entries, Order::UDLR);
    match diagonal {
        _ if directions.is_restricted() => {
            let unvisited = UnvisitedSet::new(words, layout).with_directions(directions);
            drain_queue::<4>(queue, unvisited, visit)
        }
        Diagonal::King => drain_queue::<8>(queue, UnvisitedSet::new(words, layout), visit),
        // An octile diagonal reaches no cell that two cardinal moves do not.
        Diagonal::None | Diagonal::Octile => dispatch!(
            Level::new(),
            _ => drain_queue::<4>(queue, UnvisitedSet::new(words, layout), visit)
        ),
    }
}

/// The loop of [`run_bfs`]. On entry, `queue` contains the sources.
#[inline(always)]
fn drain_queue<const MOVES: usize>(
    mut queue: Frontier,
    mut unvisited: UnvisitedSet<MOVES>,
    mut visit: impl FnMut(CellIndex, u32) -> ControlFlow<()>,
) -> Option<u32> {
    queue.entries().iter().for_each(|source| unvisited.remove(source.cell()));
    let mut distance = 0;
    let mut remaining_in_layer = queue.entries().len();
    while let Some(entry) = queue.pop_front() {
        if let ControlFlow::Break(()) = visit(entry.cell(), distance) {
            return Some(distance);
        }
        queue.push_back(unvisited.remove_neighbours(entry.cell()));
        remaining_in_layer -= 1;
        if remaining_in_layer == 0 {
            distance += 1;
            remaining_in_layer = queue.entries().len();
        }
    }
    None
}
