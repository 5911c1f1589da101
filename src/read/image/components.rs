//! Two-pass connected-component labelling of a binary image, with union-find over its runs.

use crate::bitgrid::{BitGrid, BitRow};
use crate::geometry::{Loc, Rect};
use std::ops::Range;

/// The neighbours to which a pixel is connected.
#[derive(Clone, Copy, PartialEq)]
pub enum Connectivity {
    /// The four pixels that share a side.
    Four,
    /// The eight pixels that share a side or a corner.
    Eight,
}

/// A maximal horizontal sequence of set pixels.
pub struct Run {
    pub row: usize,
    pub cols: Range<usize>,
    /// The index of the run's component in [`Components::stats`]. During labelling, this is instead
    /// the index of the parent run in the union-find forest.
    pub label: usize,
}

impl Run {
    /// Returns the run's pixels from left to right.
    pub fn pixels(&self) -> impl Iterator<Item = Loc> {
        self.cols.clone().map(|col| Loc::new(self.row, col))
    }
}

/// The measurements of one connected component, in pixels.
#[derive(Clone, Copy)]
pub struct Component {
    pub area: usize,
    /// The length of the component's boundary, including the boundaries of its holes.
    pub perimeter: usize,
    /// The component's bounding box.
    pub bounds: Rect,
}

impl Component {
    /// Returns the ratio of perimeter to area, which for a stroke is about 2 divided by its width.
    pub fn perimeter_area_ratio(&self) -> f32 {
        self.perimeter as f32 / self.area as f32
    }

    /// Returns true if the component has a pixel on the border of `image_bounds`.
    pub fn touches_border(&self, image_bounds: Rect) -> bool {
        !self.is_strictly_inside(image_bounds)
    }

    /// Returns true if the component is inside `rect` and has no pixel on its border.
    pub fn is_strictly_inside(&self, rect: Rect) -> bool {
        rect.is_interior(self.bounds.top_left) && rect.is_interior(self.bounds.bottom_right)
    }

    /// Returns the length of the longer side of the bounding box.
    pub fn longer_side(&self) -> f32 {
        self.bounds.rows().max(self.bounds.cols()) as f32
    }
}

/// The connected components of a binary image, labelled in row-major order of their first pixels.
pub struct Components {
    /// The horizontal runs of set pixels of all components, in row-major order.
    pub runs: Vec<Run>,
    /// The measurements of each component, indexed by label.
    pub stats: Vec<Component>,
}

impl Components {
    /// Labels and measures the components of the set pixels of `mask`.
    pub fn new(mask: &BitGrid, connectivity: Connectivity) -> Self {
        let diagonal_reach = usize::from(connectivity == Connectivity::Eight);
        let mut runs = Vec::<Run>::new();
        // For each run, the number of its pixels that are directly below a set pixel.
        let mut overlap_lengths = Vec::new();
        let mut bits = BitRow::default();
        let mut indices_above = 0..0;
        for row in 0..mask.rows() {
            mask.read_row(row, &mut bits);
            let row_start_index = runs.len();
            for cols in bits.runs() {
                let index = runs.len();
                runs.push(Run { row, cols: cols.clone(), label: index });
                overlap_lengths.push(0);
                indices_above.start += runs[indices_above.clone()]
                    .iter()
                    .take_while(|above| above.cols.end + diagonal_reach <= cols.start)
                    .count();
                for index_above in indices_above.clone() {
                    let Range { start, end } = runs[index_above].cols;
                    if start >= cols.end + diagonal_reach {
                        break;
                    }
                    overlap_lengths[index] +=
                        end.min(cols.end).saturating_sub(start.max(cols.start));
                    union_runs(&mut runs, index, index_above);
                }
            }
            indices_above = row_start_index..runs.len();
        }
        let stats = assign_labels(&mut runs, &overlap_lengths);
        Self { runs, stats }
    }

    /// Returns the label of the component that contains `pixel`, or `None` if `pixel` is clear.
    pub fn find_label(&self, pixel: Loc) -> Option<usize> {
        let index =
            self.runs.partition_point(|run| (run.row, run.cols.end) <= (pixel.row, pixel.col));
        let run = self.runs.get(index)?;
        (run.row == pixel.row && run.cols.contains(&pixel.col)).then_some(run.label)
    }

    /// Returns the pixels of the component `label`, in row-major order.
    pub fn pixels(&self, label: usize) -> impl Iterator<Item = Loc> {
        self.runs.iter().filter(move |run| run.label == label).flat_map(Run::pixels)
    }
}

/// Replaces the parent index in each of `runs` with its component's label, and returns the
/// components. `overlap_lengths` has the length of boundary that each run shares with the row
/// above.
fn assign_labels(runs: &mut [Run], overlap_lengths: &[usize]) -> Vec<Component> {
    let mut components = Vec::<Component>::new();
    for index in 0..runs.len() {
        let Run { row, ref cols, label: parent } = runs[index];
        let (first_pixel, last_pixel) = (Loc::new(row, cols.start), Loc::new(row, cols.end - 1));
        // A parent precedes its children, so it already has its final label.
        let label = if parent == index { components.len() } else { runs[parent].label };
        if label == components.len() {
            let bounds = Rect { top_left: first_pixel, bottom_right: last_pixel };
            components.push(Component { area: 0, perimeter: 0, bounds });
        }
        let Component { area, perimeter, bounds } = &mut components[label];
        *area += cols.len();
        *perimeter += 2 * (1 + cols.len() - overlap_lengths[index]);
        bounds.top_left.col = bounds.top_left.col.min(first_pixel.col);
        bounds.bottom_right = Loc::new(row, bounds.bottom_right.col.max(last_pixel.col));
        runs[index].label = label;
    }
    components
}

/// Merges the sets of the runs at `first_index` and `second_index`. The root with the lower index
/// becomes the root of the merged set.
fn union_runs(runs: &mut [Run], first_index: usize, second_index: usize) {
    let (first_root, second_root) = (find_root(runs, first_index), find_root(runs, second_index));
    runs[first_root.max(second_root)].label = first_root.min(second_root);
}

/// Returns the index of the root of the run at `index`, and shortens the path by path halving.
fn find_root(runs: &mut [Run], mut index: usize) -> usize {
    while runs[index].label != index {
        runs[index].label = runs[runs[index].label].label;
        index = runs[index].label;
    }
    index
}

#[cfg(test)]
mod tests {
    use super::*;

    fn label_components(rows: &[&str], connectivity: Connectivity) -> Components {
        let is_set = |loc: Loc| rows[loc.row].as_bytes()[loc.col] == b'#';
        Components::new(&BitGrid::from_fn(rows.len(), rows[0].len(), is_set), connectivity)
    }

    #[test]
    fn diagonal_neighbours_are_connected_only_with_eight_connectivity() {
        assert_eq!(label_components(&["#.#", ".#."], Connectivity::Four).stats.len(), 3);
        assert_eq!(label_components(&["#.#", ".#."], Connectivity::Eight).stats.len(), 1);
    }

    #[test]
    fn branches_that_join_in_a_later_row_share_a_label() {
        let components = label_components(&["#.#.#", "###.."], Connectivity::Four);
        let labels = [0, 1, 2, 4].map(|col| components.find_label(Loc::new(0, col)));
        assert_eq!(labels, [Some(0), None, Some(0), Some(1)]);
    }

    #[test]
    fn ring_perimeter_includes_its_hole() {
        let ring = label_components(&[".###", ".#.#", ".###"], Connectivity::Four).stats[0];
        assert_eq!((ring.area, ring.perimeter), (8, 16));
        assert_eq!(
            [ring.bounds.top_left, ring.bounds.bottom_right],
            [Loc::new(0, 1), Loc::new(2, 3)]
        );
    }
}
