//! Dijkstra's algorithm on individual cells, with octile moves.
//!
//! No move is shorter than 1, so cells whose costs differ by less than 1 cannot lower each other's
//! cost. They are settled together as a *layer*, in any order, and no heap is needed.

use crate::bitgrid::{BitGrid, BitRow};
use crate::geometry::{Cost, Diagonal, Loc};
use crate::search::observer::{Event, Observer};
use crate::util::word_buffer::WordBuffer;
use std::hint::select_unpredictable;

/// The label of a wall. It is below every other label, so relaxation never changes it.
const WALL_LABEL: u64 = 0;
/// The label of a source, whose cost is 0.
const SOURCE_LABEL: u64 = 1;
/// The label of a floor cell that has not been reached. It has all bits set.
const UNREACHED_LABEL: u64 = u64::MAX;

/// The octile cost of each cell from the nearest source, in eight bytes per cell.
#[derive(Clone)]
pub struct OctileCosts {
    /// For each cell, its cost plus 1, [`WALL_LABEL`] or [`UNREACHED_LABEL`]. The order is
    /// row-major, padded with one wall between rows and a row of wall above and below.
    labels: WordBuffer,
    /// The index distance between vertically adjacent cells.
    stride: usize,
}

impl OctileCosts {
    /// Computes the costs from `sources`, which must be floor cells.
    ///
    /// With a `target`, the search stops after the layer that contains it. The cost of a cell in a
    /// later layer is then missing or an upper bound.
    pub fn new(floor: &BitGrid, sources: &[Loc], target: Option<Loc>) -> Self {
        Self::with_observer(floor, sources, target, None, &mut ())
    }

    /// Like [`Self::new`], and reports each settled cell to `observer`.
    ///
    /// If `target_cost`, the cost of `target`, is known, a cell is not expanded if the heuristic
    /// shows that it is on no shortest route. Only the cells of those routes then have exact costs.
    pub fn with_observer(
        floor: &BitGrid,
        sources: &[Loc],
        target: Option<Loc>,
        target_cost: Option<Cost>,
        observer: &mut impl Observer,
    ) -> Self {
        let mut costs = Self::new_unreached(floor);
        let mut open_list: Vec<_> = sources.iter().map(|&loc| costs.to_index(loc)).collect();
        let target_index = target.map(|loc| costs.to_index(loc));
        let Self { labels, stride } = &mut costs;
        open_list.iter().for_each(|&source| labels[source] = SOURCE_LABEL);
        let mut layer = Vec::new();
        let mut max_label = 0;
        while !open_list.is_empty() && target_index.is_none_or(|index| labels[index] > max_label) {
            max_label += Diagonal::Octile.compute_cost(1, 0);
            extract_layer(labels, max_label, &mut open_list, &mut layer);
            let to_loc = |index: &usize| Loc::new(index / *stride - 1, index % *stride - 1);
            if let Some((target, target_cost)) = target.zip(target_cost) {
                let get_h_cost = |index| Diagonal::Octile.free_space_cost(to_loc(&index), target);
                layer.retain(|&index| {
                    labels[index] - SOURCE_LABEL + get_h_cost(index) <= target_cost
                });
            }
            observer.on_event(Event::Visited, layer.iter().map(to_loc));
            relax_layer(labels, *stride, &layer, &mut open_list);
        }
        costs
    }

    /// Creates the table in which every cell of `floor` is unreached.
    fn new_unreached(floor: &BitGrid) -> Self {
        let stride = floor.cols() + 1;
        let mut labels = WordBuffer::zeroed((floor.rows() + 2) * stride + 1);
        let mut floor_row = BitRow::default();
        for (row, row_labels) in (0..floor.rows()).zip(labels[stride + 1..].chunks_mut(stride)) {
            floor.read_row(row, &mut floor_row);
            for (chunk, floor_byte) in row_labels.chunks_mut(8).zip(floor_row.bytes()) {
                chunk.iter_mut().enumerate().for_each(|(bit_index, label)| {
                    let is_wall = floor_byte >> bit_index & 1 == 0;
                    *label = if is_wall { WALL_LABEL } else { UNREACHED_LABEL };
                });
            }
        }
        Self { labels, stride }
    }

    /// Returns the index of `loc` in `labels`.
    fn to_index(&self, loc: Loc) -> usize {
        (loc.row + 1) * self.stride + loc.col + 1
    }

    /// Returns the cost of `loc`, which must be in the maze, or `None` if it was not reached.
    #[inline]
    pub fn get(&self, loc: Loc) -> Option<Cost> {
        decode_cost(self.labels[self.to_index(loc)])
    }

    /// Returns the maximum cost of any reached cell, or `None` if there was no source.
    pub fn find_max_cost(&self) -> Option<Cost> {
        self.labels.iter().copied().filter_map(decode_cost).max()
    }
}

/// Returns the cost that `label` encodes, or `None` for a wall or an unreached cell.
#[inline(always)]
fn decode_cost(label: u64) -> Option<Cost> {
    (label != WALL_LABEL && label != UNREACHED_LABEL).then(|| label - 1)
}

/// Moves the cells of `open_list` whose label is at most `max_label` into `layer`, replacing its
/// contents. The partition is stable and branch-free.
fn extract_layer(
    labels: &[u64],
    max_label: u64,
    open_list: &mut Vec<usize>,
    layer: &mut Vec<usize>,
) {
    layer.resize(open_list.len(), 0);
    let (mut layer_len, mut open_len) = (0, 0);
    for position in 0..open_list.len() {
        let cell = open_list[position];
        // Write to both lists, and advance only the one that keeps the cell.
        (layer[layer_len], open_list[open_len]) = (cell, cell);
        layer_len += usize::from(labels[cell] <= max_label);
        open_len = position + 1 - layer_len;
    }
    layer.truncate(layer_len);
    open_list.truncate(open_len);
}

/// Relaxes all moves out of the cells of `layer`, and appends newly reached cells to `open_list`.
///
/// No branch depends on a wall, so a maze with many walls causes no mispredictions.
fn relax_layer(labels: &mut [u64], stride: usize, layer: &[usize], open_list: &mut Vec<usize>) {
    let mut open_len = open_list.len();
    for &cell in layer {
        // Each of the 8 neighbours is written to the list, whether or not it is kept.
        if open_list.len() < open_len + 8 {
            open_list.resize(open_len + 64, 0);
        }
        let cardinal_label = labels[cell] + Diagonal::Octile.compute_cost(1, 0);
        let diagonal_label = labels[cell] + Diagonal::Octile.compute_cost(0, 1);
        // Returns the label for a diagonal move that passes `neighbour`: unreached if it is a wall.
        // The OR of two results is therefore `diagonal_label` only if the move cuts no corner.
        let mut relax = |neighbour: usize, new_label: u64| {
            let old_label = labels[neighbour];
            labels[neighbour] = old_label.min(new_label);
            open_list[open_len] = neighbour;
            let is_newly_reached = (old_label == UNREACHED_LABEL) & (new_label != UNREACHED_LABEL);
            open_len += usize::from(is_newly_reached);
            select_unpredictable(old_label == WALL_LABEL, UNREACHED_LABEL, diagonal_label)
        };
        let via_left = relax(cell - 1, cardinal_label);
        let via_right = relax(cell + 1, cardinal_label);
        for vertical_neighbour in [cell - stride, cell + stride] {
            let via_vertical = relax(vertical_neighbour, cardinal_label);
            relax(vertical_neighbour - 1, via_left | via_vertical);
            relax(vertical_neighbour + 1, via_right | via_vertical);
        }
    }
    open_list.truncate(open_len);
}
