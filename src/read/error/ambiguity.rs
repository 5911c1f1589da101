//! The reasons why a digit grid or an image has no single interpretation.

use crate::geometry::Loc;

/// The reason why neither `0` nor `1` can be inferred to be the wall.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the message of each variant defines it")]
pub enum WallAmbiguity {
    #[error("one digit frames the grid, but both endpoints hold that digit")]
    EndpointsOnFrame,
    #[error("the digit on the border could be a frame or a corridor")]
    FrameOrCorridor,
    #[error("there is no frame, and markers hide the digits at the endpoints")]
    EndpointsAreMarkers,
    #[error("there is no frame, and one endpoint is '0' while another is '1'")]
    EndpointsDiffer,
    #[error("the endpoints hold one digit, and both corners the other")]
    CornersDiffer,
    #[error("the digit that crosses the grid could be a barrier or the only corridor")]
    BarrierOrCorridor,
    #[error("the corners could be floor, or both blocked")]
    BlockedCorners,
    #[error("the endpoints hold the digit that is the wall in the file's first maze")]
    DiffersFromFirstMaze,
}

/// The reason why the maze detected in an image is rejected. Every [`Loc`] is a pixel.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the message of each variant defines it")]
pub enum ImageAmbiguity {
    #[error("no walls were detected")]
    NoWalls,
    #[error("no corridors were detected")]
    NoCorridors,
    #[error("the walls could be the light pixels or the dark ones")]
    Polarity,
    #[error("the route depends on which faint strokes are walls")]
    FaintStrokes,
    #[error("the route crosses a faint line at pixel {pixel}")]
    FaintLine { pixel: Loc },
    #[error("the endpoints are disconnected, but the walls have low contrast")]
    Disconnected,
    #[error("only a narrow gap, or a route outside the maze, connects the endpoints")]
    NarrowGap,
    #[error("the only route runs outside the maze")]
    RouteOutside,
    #[error("expected two doors or two coloured markers, found neither")]
    NoDoor,
    #[error("expected two doors or an open centre, found one door")]
    OneDoor,
    #[error("expected 2 doors, found {count}, such as {}", examples.iter().map(Loc::to_string).collect::<Vec<_>>().join(" "))]
    Doors { count: usize, examples: Vec<Loc> },
    #[error("the floor is split into many components")]
    FragmentedFloor,
    #[error("the detected start and goal coincide")]
    EndpointsCoincide,
    #[error("an endpoint is outside the maze, or has no floor pixel nearby")]
    EndpointOutsideMaze,
    #[error("the endpoint {pixel} is equally near to both sides of a wall")]
    AmbiguousEndpoint { pixel: Loc },
    #[error("its metadata records {rows}x{cols} cells, which do not match its pixels")]
    StaleMetadata { rows: usize, cols: usize },
    #[error("it is a solved maze whose route or endpoint marks cover some cells completely")]
    CoveredCells,
    #[error("it is a solved maze whose cell size is not recorded and cannot be inferred")]
    UnknownCellSize,
}

impl ImageAmbiguity {
    /// Returns what to change in the image or in the options.
    pub(super) fn get_help(&self) -> &'static str {
        match self {
            Self::NoWalls | Self::NoCorridors => {
                "crop the image to the maze, and increase its contrast"
            }
            Self::Polarity => "use --wall light or --wall dark, with endpoints on floor cells",
            Self::FaintLine { .. } => "darken that line if it is a wall, and erase it if it is not",
            Self::FaintStrokes | Self::Disconnected | Self::FragmentedFloor => {
                "darken faint walls, or lighten lines across the floor; mazesolve convert FILE -o read.png shows the detected walls"
            }
            Self::NarrowGap => {
                "close or widen the gap, or draw an outer wall if there is none; mazesolve convert FILE -o read.png shows the detected walls"
            }
            Self::RouteOutside => {
                "crop off any border around the maze, or use --wall light if its walls are light"
            }
            Self::NoDoor | Self::OneDoor | Self::Doors { .. } | Self::EndpointsCoincide => {
                "pass the endpoints in pixels, with --start ROW,COL and --goal ROW,COL"
            }
            Self::EndpointOutsideMaze | Self::AmbiguousEndpoint { .. } => {
                "pass each endpoint as the row and column of a pixel in a corridor"
            }
            Self::StaleMetadata { .. } => {
                "use the original PNG, or save the edited one without metadata"
            }
            Self::CoveredCells | Self::UnknownCellSize => "use the unsolved maze",
        }
    }

    /// Returns true if the detected walls are unreliable, and not only the detected endpoints.
    #[cfg(feature = "pictures")]
    pub(in crate::read) fn affects_walls(&self) -> bool {
        matches!(
            self,
            Self::FaintStrokes
                | Self::FaintLine { .. }
                | Self::Disconnected
                | Self::NarrowGap
                | Self::RouteOutside
        )
    }

    /// Returns this ambiguity with `transform` applied to each of its pixel coordinates.
    #[cfg(feature = "pictures")]
    pub(in crate::read) fn map_locs(self, transform: impl Fn(Loc) -> Loc) -> Self {
        match self {
            Self::FaintLine { pixel } => Self::FaintLine { pixel: transform(pixel) },
            Self::AmbiguousEndpoint { pixel } => {
                Self::AmbiguousEndpoint { pixel: transform(pixel) }
            }
            Self::Doors { count, examples } => {
                Self::Doors { count, examples: examples.into_iter().map(transform).collect() }
            }
            without_coordinates => without_coordinates,
        }
    }
}
