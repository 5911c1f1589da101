//! Interprets a scanned image at one foreground threshold: its floor, its endpoints and its route.

use super::color_markers::Markers;
use super::components::{Components, Connectivity};
use super::doors;
use super::foreground::NormalizedImage;
use super::interior::Interior;
use super::snap::snap_to_floor;
use super::walls::Walls;
use crate::bitgrid::BitGrid;
use crate::geometry::Loc;
use crate::model::{Maze, Route};
use crate::read::error::ImageAmbiguity;
use crate::search::Solver;
use std::cmp::Reverse;

/// A gap that is narrower than this fraction of a corridor is treated as wall.
const MIN_GAP_FRACTION: f32 = 0.4;
/// The value that replaces [`MIN_GAP_FRACTION`] if closing gaps of that width leaves the endpoints
/// disconnected.
const FALLBACK_MIN_GAP_FRACTION: f32 = 0.12;
/// The minimum length of the route between two inferred endpoints, in multiples of half the
/// corridor width.
const MIN_ROUTE_HALF_WIDTHS: f32 = 6.0;
/// The minimum length of the route between two inferred endpoints, as a fraction of the image's
/// shorter side. The limit rejects one faint marker that was detected as two blobs.
const MIN_ROUTE_SIDE_FRACTION: f32 = 0.02;
/// A route between two gaps in the outer wall goes around the maze, rather than through it, if less
/// than this fraction of its pixels is inside [`Interior::main_hull`].
const MIN_ROUTE_INSIDE_FRACTION: f32 = 0.1;

/// The endpoints that the user specified, as pixel coordinates.
#[derive(Clone, Default)]
pub struct RequestedEndpoints {
    pub start: Option<Loc>,
    pub goals: Vec<Loc>,
    /// Whether every gap in the outer wall is also a goal.
    pub are_doors_goals: bool,
}

impl RequestedEndpoints {
    /// Returns the start, if any, and then the goals.
    pub fn locs(&self) -> impl Iterator<Item = Loc> {
        self.start.iter().chain(&self.goals).copied()
    }

    /// Returns true if the coordinates of at least one endpoint were specified.
    pub fn has_coordinates(&self) -> bool {
        self.locs().next().is_some()
    }

    /// Returns true if every endpoint is inside the image and not on `walls`.
    pub fn are_all_on_floor(&self, walls: &BitGrid) -> bool {
        self.locs().all(|endpoint| walls.contains(endpoint) && !walls.get(endpoint))
    }
}

/// The maze that an image shows at one foreground threshold.
pub struct ThresholdedMaze {
    pub interior: Interior,
    /// The pixels that a route may use.
    pub floor: BitGrid,
    /// The endpoints and their route, or the reason why they are ambiguous.
    pub endpoints: Result<ResolvedEndpoints, ImageAmbiguity>,
}

/// Endpoints that lie on the floor, and the route between them.
pub struct ResolvedEndpoints {
    pub start: Loc,
    pub goals: Vec<Loc>,
    /// A shortest route, or `None` if no goal is reachable.
    pub route: Option<Route>,
    /// Whether both the start and the goal were taken from colour markers.
    pub are_from_markers: bool,
}

impl ThresholdedMaze {
    /// Interprets `image` with the pixels whose intensity exceeds `threshold` as foreground.
    /// `saturated_blobs` are the candidates for colour markers.
    ///
    /// # Errors
    ///
    /// Fails if the foreground has no walls or no corridors.
    pub fn from_threshold(
        threshold: u8,
        image: &NormalizedImage,
        saturated_blobs: &Components,
        requested: &RequestedEndpoints,
    ) -> Result<Self, ImageAmbiguity> {
        let mut walls = Walls::detect(
            &image.foreground.to_mask(|intensity| intensity > threshold),
            &Vec::from_iter(requested.locs()),
        )?;
        let markers = Markers::detect(saturated_blobs, &walls, &image.chroma);
        let occluded_pixels = match &markers {
            Some(markers) => markers.erase_from_walls(&mut walls, &image.chroma),
            None => Vec::new(),
        };
        let marker_centres = markers.and_then(|markers| markers.endpoints());
        // A wall under a marker stays closed, unless that leaves no route.
        if !occluded_pixels.is_empty() {
            let mut restored_walls = walls.clone();
            occluded_pixels.into_iter().for_each(|pixel| restored_walls.mask.set(pixel, true));
            let interpretation = Self::from_walls(restored_walls, marker_centres, requested)?;
            let is_ambiguous =
                matches!(interpretation.endpoints, Err(ImageAmbiguity::AmbiguousEndpoint { .. }));
            if interpretation.route().is_some() || is_ambiguous {
                return Ok(interpretation);
            }
        }
        Self::from_walls(walls, marker_centres, requested)
    }

    /// Computes the floor inside `walls`, and resolves the endpoints on that floor.
    fn from_walls(
        walls: Walls,
        marker_centres: Option<[Loc; 2]>,
        requested: &RequestedEndpoints,
    ) -> Result<Self, ImageAmbiguity> {
        let mut interior = Interior::from_walls(walls)?;
        if marker_centres.is_some() || requested.locs().count() > 1 {
            interior.extend_to_image_border();
        }
        let solve_with_min_gap = |min_gap_fraction| {
            let maze = Maze::from_floor(interior.extract_floor(min_gap_fraction));
            let endpoints = resolve_endpoints(&interior, &maze, marker_centres, requested);
            (maze.floor, endpoints)
        };
        let (mut floor, mut endpoints) = solve_with_min_gap(MIN_GAP_FRACTION);
        if endpoints.as_ref().is_ok_and(|endpoints| endpoints.route.is_none()) {
            (floor, endpoints) = solve_with_min_gap(FALLBACK_MIN_GAP_FRACTION);
        }
        if let Ok(resolved) = &endpoints
            && resolved.route.is_none()
            && are_connected_by_background(resolved, &interior)
        {
            endpoints = Err(ImageAmbiguity::NarrowGap);
        }
        Ok(Self { interior, floor, endpoints })
    }

    /// Returns the route, if the endpoints are unambiguous and connected.
    pub fn route(&self) -> Option<&Route> {
        self.endpoints.as_ref().ok()?.route.as_ref()
    }

    /// Returns true if the endpoints are unambiguous but no route connects them.
    pub fn is_disconnected(&self) -> bool {
        self.endpoints.is_ok() && self.route().is_none()
    }
}

/// Returns true if a path of non-wall pixels, however narrow, leads from the start to a goal.
fn are_connected_by_background(endpoints: &ResolvedEndpoints, interior: &Interior) -> bool {
    let mut background = interior.walls.clone().into_inverted();
    // Without an outer wall, a path around the outside may be the intended route.
    if interior.has_outer_wall() {
        background.combine(&interior.hull_mask, |background, hull| background & hull);
    }
    let reachable = background.flood_fill(&[endpoints.start]);
    endpoints.goals.iter().any(|&goal| reachable.get(goal))
}

/// Moves the `requested` endpoints to the nearest floor of `maze`, takes any missing endpoint from
/// `marker_centres` or else from the gaps in the outer wall, and searches for a route.
fn resolve_endpoints(
    interior: &Interior,
    maze: &Maze,
    marker_centres: Option<[Loc; 2]>,
    requested: &RequestedEndpoints,
) -> Result<ResolvedEndpoints, ImageAmbiguity> {
    let floor_components = &Components::new(&maze.floor, Connectivity::Four);
    let snap = |endpoint| snap_to_floor(endpoint, interior, floor_components);
    let mut start = requested.start.map(snap).transpose()?;
    let mut goals = requested.goals.iter().copied().map(snap).collect::<Result<Vec<_>, _>>()?;
    let needs_goal = goals.is_empty() && !requested.are_doors_goals;
    let are_from_markers = marker_centres.is_some() && start.is_none() && needs_goal;
    if start.is_none() || needs_goal {
        let mut inferred = match marker_centres {
            Some([first, second]) => [snap(first)?, snap(second)?],
            None => doors::infer_endpoints(interior, maze, floor_components)?,
        };
        // A requested endpoint replaces the inferred one that is nearer to it.
        match (start, goals.first()) {
            (Some(start), _) => inferred.sort_by_key(|loc| loc.manhattan_distance(start)),
            (None, Some(&goal)) => {
                inferred.sort_by_key(|loc| Reverse(loc.manhattan_distance(goal)))
            }
            (None, None) => {}
        }
        let [inferred_start, inferred_goal] = inferred;
        start.get_or_insert(inferred_start);
        if needs_goal {
            goals.push(inferred_goal);
        }
    }
    let start = start.unwrap_or_default();
    if requested.are_doors_goals {
        let doors = doors::find_doors(interior, maze, floor_components);
        let is_away_from_start =
            |door: &Loc| door.manhattan_distance(start) as f32 > 2.0 * interior.half_width;
        goals.extend(doors.into_iter().map(|door| door.centre).filter(is_away_from_start));
    }
    let route = Solver::default().solve(maze, start, &goals);
    if let Some(route) = &route
        && !requested.has_coordinates()
    {
        let route_length = route.len() as f32;
        let shorter_side = maze.rows().min(maze.cols()) as f32;
        if route_length < MIN_ROUTE_SIDE_FRACTION * shorter_side
            || route_length < MIN_ROUTE_HALF_WIDTHS * interior.half_width
        {
            return Err(ImageAmbiguity::EndpointsCoincide);
        }
        let inside_count =
            route.locs().filter(|loc| interior.main_hull[loc.row].contains(&loc.col)).count();
        if marker_centres.is_none()
            && (inside_count as f32) < MIN_ROUTE_INSIDE_FRACTION * route_length
        {
            return Err(ImageAmbiguity::RouteOutside);
        }
    }
    Ok(ResolvedEndpoints { route, start, goals, are_from_markers })
}
