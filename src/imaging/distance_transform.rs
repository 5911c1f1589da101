//! Borgefors's two-pass 3-4 chamfer distance transform.

use super::array2::Array2;
use crate::bitgrid::{BitGrid, BitRow};
use crate::geometry::Loc;
use std::ops::Range;

/// The distance from each pixel of a binary image to the nearest source pixel.
///
/// A *raw* distance is in thirds of a pixel: a cardinal step costs 3 and a diagonal step 4, which
/// is within 6% of the Euclidean distance.
pub struct DistanceTransform {
    raw_distances: Array2<i16>,
}

impl DistanceTransform {
    /// The distance between horizontally or vertically adjacent pixels, in thirds of a pixel.
    pub const CARDINAL_COST: i16 = 3;
    /// The distance between diagonally adjacent pixels, in thirds of a pixel.
    const DIAGONAL_COST: i16 = 4;
    /// The distance stored for a pixel that has no source pixel in range. Adding the cost of a step
    /// to this value cannot overflow.
    const INFINITY: i16 = i16::MAX - 2 * Self::DIAGONAL_COST;

    /// Computes the distance from each pixel to the nearest set pixel of `mask`.
    pub fn from_set_pixels(mask: &BitGrid) -> Self {
        Self::from_initial_distances(mask, 0, Self::INFINITY)
    }

    /// Computes the distance from each pixel to the nearest clear pixel of `mask`.
    pub fn from_clear_pixels(mask: &BitGrid) -> Self {
        Self::from_initial_distances(mask, Self::INFINITY, 0)
    }

    /// Initializes the set pixels of `mask` to `set_distance` and the rest to `clear_distance`,
    /// then runs the forward pass and the backward pass.
    fn from_initial_distances(mask: &BitGrid, set_distance: i16, clear_distance: i16) -> Self {
        let cols = mask.cols();
        let mut values = vec![clear_distance; mask.area()];
        let mut bits = BitRow::default();
        for (row, distances) in values.chunks_mut(cols).enumerate() {
            mask.read_row(row, &mut bits);
            bits.runs().for_each(|run| distances[run].fill(set_distance));
        }
        let mut previous_row: &[i16] = &[];
        for row in values.chunks_mut(cols) {
            Self::relax_row(row, previous_row);
            row.iter_mut().fold(Self::INFINITY, Self::relax_pixel);
            previous_row = row;
        }
        previous_row = &[];
        for row in values.chunks_mut(cols).rev() {
            Self::relax_row(row, previous_row);
            row.iter_mut().rfold(Self::INFINITY, Self::relax_pixel);
            previous_row = row;
        }
        Self { raw_distances: Array2 { values, cols } }
    }

    /// Lowers `distance` to at most one cardinal step more than `neighbour_distance`, and returns
    /// the new `distance`.
    #[inline(always)]
    fn relax_pixel(neighbour_distance: i16, distance: &mut i16) -> i16 {
        *distance = (neighbour_distance + Self::CARDINAL_COST).min(*distance);
        *distance
    }

    /// Lowers each distance in `row` to at most one step more than that of each of its three
    /// neighbours in `previous_row`.
    fn relax_row(row: &mut [i16], previous_row: &[i16]) {
        let relax_pairs = |distances: &mut [i16], neighbours: &[i16], cost: i16| {
            let pairs = distances.iter_mut().zip(neighbours);
            pairs.for_each(|(distance, neighbour)| *distance = (neighbour + cost).min(*distance))
        };
        relax_pairs(row, previous_row, Self::CARDINAL_COST);
        relax_pairs(&mut row[1..], previous_row, Self::DIAGONAL_COST);
        relax_pairs(row, previous_row.get(1..).unwrap_or_default(), Self::DIAGONAL_COST);
    }

    /// Returns the distances in thirds of a pixel.
    pub fn raw_distances(&self) -> &Array2<i16> {
        &self.raw_distances
    }

    /// Returns the distance at `pixel` in pixels, or 0 if `pixel` is outside the image.
    pub fn get_distance(&self, pixel: Loc) -> f32 {
        f32::from(self.raw_distances.get(pixel).unwrap_or(0)) / f32::from(Self::CARDINAL_COST)
    }

    /// Returns a copy of the rectangle of `rows` by `cols` pixels that starts at `top_left`.
    pub fn crop(&self, top_left: Loc, rows: usize, cols: usize) -> Self {
        let mut cropped = Array2::with_capacity(rows, cols);
        for row in top_left.row..top_left.row + rows {
            cropped.values.extend_from_slice(&self.raw_distances.row(row)[top_left.col..][..cols]);
        }
        Self { raw_distances: cropped }
    }

    /// Returns half the width of a typical corridor in pixels, or `None` if there is no corridor.
    /// The transform must measure distances to the walls. `get_cols` returns the columns to examine
    /// in a given row.
    ///
    /// The result is the median of the local maxima, which lie along the corridors' centres. Each
    /// is weighted by its distance, and so by area, so that pinholes in a stroke do not count.
    pub fn estimate_half_width(&self, get_cols: impl Fn(usize) -> Range<usize>) -> Option<f32> {
        let distances = &self.raw_distances;
        let mut weight_by_distance = vec![0_u64; Self::INFINITY as usize + 1];
        for row in 1..distances.rows().saturating_sub(1) {
            let cols = get_cols(row);
            let padded_cols = cols.start.saturating_sub(1)..distances.cols.min(cols.end + 1);
            let [above, middle, below] = [row - 1, row, row + 1].map(|row| {
                distances.row(row).get(padded_cols.clone()).unwrap_or_default().array_windows::<3>()
            });
            for ((above, &[left, distance, right]), below) in above.zip(middle).zip(below) {
                let is_dominated =
                    |window: &[i16; 3]| window.iter().all(|&neighbour| neighbour <= distance);
                if distance >= left.max(right).max(1) && is_dominated(above) && is_dominated(below)
                {
                    weight_by_distance[distance as usize] += distance as u64;
                }
            }
        }
        let mut remaining_weight = weight_by_distance.iter().sum::<u64>().div_ceil(2);
        let median = weight_by_distance.iter().position(|&weight| {
            remaining_weight = remaining_weight.saturating_sub(weight);
            remaining_weight == 0
        })?;
        (median > 0).then(|| median as f32 / f32::from(Self::CARDINAL_COST))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cardinal_steps_cost_three_and_diagonal_steps_four() {
        let mask = BitGrid::from_fn(3, 4, |loc| loc == Loc::new(1, 1));
        let transform = DistanceTransform::from_set_pixels(&mask);
        assert_eq!(transform.raw_distances().values, [4, 3, 4, 7, 3, 0, 3, 6, 4, 3, 4, 7]);
    }

    #[test]
    fn half_width_is_the_distance_from_corridor_centre_to_wall() {
        let walls = BitGrid::from_fn(7, 10, |loc| loc.row == 0 || loc.row == 6);
        let transform = DistanceTransform::from_set_pixels(&walls);
        assert_eq!(transform.estimate_half_width(|_| 0..10), Some(3.0));
        assert_eq!(transform.estimate_half_width(|_| 0..0), None);
    }
}
