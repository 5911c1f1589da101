//! Infers the endpoints from the shape of a maze: two doors, or one door and a central room.

use super::components::{Component, Components, Connectivity};
use super::interior::{Interior, MIN_WIDE_HALF_WIDTH_PIXELS};
use crate::geometry::{Loc, Rect};
use crate::model::{Maze, Route};
use crate::read::error::ImageAmbiguity;

/// The minimum radius of an open area at the centre of a maze that can be its goal, in multiples of
/// half the corridor width. The value exceeds the free radius where two corridors cross.
const MIN_ROOM_RADIUS_HALF_WIDTHS: f32 = 1.8;
/// Two gaps in the outer wall that are less than a corridor width apart are one [`Door`], split by
/// an obstacle such as an arrow, if a route of at most this many corridor half-widths connects
/// them.
const MAX_SPLIT_DOOR_ROUTE_HALF_WIDTHS: f32 = 5.0;
/// The maximum number of gaps in the outer wall that are deduplicated or reported. More gaps
/// indicate a ragged outline.
const MAX_DOOR_COUNT: usize = 8;
/// A gap in the outer wall that leads to less than this fraction of the floor is a notch in the
/// outline, not a door.
const MIN_REACHABLE_FLOOR_FRACTION: f32 = 0.02;

/// A gap in the outer wall, where the floor meets the exterior.
#[derive(Clone, Copy)]
pub struct Door {
    /// The floor pixel that is nearest to the centre of the gap.
    pub centre: Loc,
    /// The label of the floor component that the door leads to.
    floor_component_label: usize,
}

/// Returns every [`Door`] (gap in the outer wall) of `maze`. `floor_components` are the components
/// of its floor.
pub fn find_doors(interior: &Interior, maze: &Maze, floor_components: &Components) -> Vec<Door> {
    let mut boundary = interior.exterior.dilate();
    if interior.half_width >= MIN_WIDE_HALF_WIDTH_PIXELS {
        boundary = boundary.dilate();
    }
    Rect::from_grid(&maze.floor).border_cells().for_each(|pixel| boundary.set(pixel, true));
    boundary.combine(&maze.floor, |boundary, floor| boundary & floor);
    let gaps = Components::new(&boundary, Connectivity::Eight);
    let mut pixels_by_gap = vec![Vec::new(); gaps.stats.len()];
    for run in &gaps.runs {
        pixels_by_gap[run.label].extend(run.pixels());
    }
    let create_door = |(gap, pixels): (&Component, Vec<Loc>)| {
        let centre =
            pixels.into_iter().min_by_key(|pixel| pixel.manhattan_distance(gap.bounds.centre()))?;
        Some(Door { centre, floor_component_label: floor_components.find_label(centre)? })
    };
    gaps.stats.iter().zip(pixels_by_gap).filter_map(create_door).collect()
}

/// Returns the centres of two gaps in the outer wall ([`Door`]) in row-major order, or of one gap
/// and then of the open area at the maze's centre. The two doors may lead to different
/// `floor_components`.
///
/// # Errors
///
/// Fails if the doors do not determine two endpoints, or lead to less than half of the floor.
pub fn infer_endpoints(
    interior: &Interior,
    maze: &Maze,
    floor_components: &Components,
) -> Result<[Loc; 2], ImageAmbiguity> {
    let get_area = |label: usize| floor_components.stats[label].area;
    let floor_area: usize = floor_components.stats.iter().map(|component| component.area).sum();
    let mut doors = find_doors(interior, maze, floor_components);
    doors.retain(|door| {
        get_area(door.floor_component_label) as f32
            >= MIN_REACHABLE_FLOOR_FRACTION * floor_area as f32
    });
    if doors.len() <= MAX_DOOR_COUNT {
        doors = merge_split_doors(doors, maze, interior.half_width);
    }
    let labels = doors.iter().map(|door| door.floor_component_label);
    let main_label = labels.max_by_key(|&label| get_area(label)).ok_or(ImageAmbiguity::NoDoor)?;
    let main_doors: Vec<_> = doors
        .iter()
        .filter(|door| door.floor_component_label == main_label)
        .map(|door| door.centre)
        .collect();
    let sort_pair = |first: Loc, second: Loc| [first.min(second), first.max(second)];
    let (endpoints, reachable_area) = match (&main_doors[..], &doors[..]) {
        (&[first, second], _) => (sort_pair(first, second), get_area(main_label)),
        ([_], [first, second]) => (
            sort_pair(first.centre, second.centre),
            get_area(first.floor_component_label) + get_area(second.floor_component_label),
        ),
        (&[door], _) => {
            let room = find_central_room(interior, floor_components, main_label);
            ([door, room.ok_or(ImageAmbiguity::OneDoor)?], get_area(main_label))
        }
        _ => {
            let examples = main_doors.iter().copied().take(MAX_DOOR_COUNT).collect();
            return Err(ImageAmbiguity::Doors { count: main_doors.len(), examples });
        }
    };
    if 2 * reachable_area >= floor_area {
        Ok(endpoints)
    } else {
        Err(ImageAmbiguity::FragmentedFloor)
    }
}

/// Returns `doors` with only the first door of each gap that an obstacle, such as an arrow, splits
/// into several.
fn merge_split_doors(doors: Vec<Door>, maze: &Maze, half_width: f32) -> Vec<Door> {
    let is_short =
        |route: Route| route.len() as f32 <= MAX_SPLIT_DOOR_ROUTE_HALF_WIDTHS * half_width;
    let mut distinct_doors = Vec::new();
    for door in doors {
        let is_same_gap = |earlier: &Door| {
            (door.centre.manhattan_distance(earlier.centre) as f32) < 2.0 * half_width
                && maze.solve(door.centre, earlier.centre).is_some_and(is_short)
        };
        if !distinct_doors.iter().any(is_same_gap) {
            distinct_doors.push(door);
        }
    }
    distinct_doors
}

/// Returns the pixel of the component `label` that is farthest from any wall, if the wall-free disc
/// around that pixel exceeds [`MIN_ROOM_RADIUS_HALF_WIDTHS`] and contains the centre of the maze.
fn find_central_room(
    interior: &Interior,
    floor_components: &Components,
    label: usize,
) -> Option<Loc> {
    let raw_distances = interior.wall_distances.raw_distances();
    let room_centre =
        floor_components.pixels(label).max_by_key(|&pixel| raw_distances.get(pixel))?;
    let maze_centre = Rect::bounding_box(&interior.walls)?.centre();
    let radius = interior.wall_distances.get_distance(room_centre);
    let is_room = radius > MIN_ROOM_RADIUS_HALF_WIDTHS * interior.half_width;
    let is_central = (room_centre.manhattan_distance(maze_centre) as f32) < radius;
    (is_room && is_central).then_some(room_centre)
}
