//! Detection of a maze and its endpoints in an image. `docs/architecture.md` lists the stages.

mod bilevel;
mod color_markers;
mod components;
mod doors;
mod foreground;
mod format;
mod interior;
mod interpretation;
mod lattice;
mod low_contrast;
mod margin;
mod scanned;
mod snap;
mod solved;
mod threshold_consensus;
mod walls;

use super::error::{ImageAmbiguity, ReadError, ReadErrorKind, Result};
use super::options::{End, ReadOptions, Symbol};
use super::resolve::{ImageMaze, RouteEndpoints, Target};
use crate::bitgrid::BitGrid;
use crate::imaging::cell_geometry::CellGeometry;
use crate::imaging::source_image::{DecodeError, SourceImage};
use crate::model::{Reason, Role, Wall};
use crate::syntax::Position;
use crate::util::escape::format_excerpt;
use interpretation::RequestedEndpoints;
use scanned::{Polarity, ScannedMaze};
use std::io::Read;

/// The size limit of an image file. It is just under 1 GiB, because `read_to_end` doubles a buffer
/// that is nearly full.
const MAX_FILE_BYTES: u64 = (1 << 30) - 4096;

impl From<DecodeError> for ReadError {
    fn from(error: DecodeError) -> Self {
        match error {
            DecodeError::Io(error) => error.into(),
            DecodeError::TooLarge(error) => ReadErrorKind::from(error).into(),
            DecodeError::InvalidData(cause) => ReadErrorKind::InvalidImage { cause }.into(),
        }
    }
}

/// Loads the image file that consists of `prefix` and `remainder`, without decoding its pixels.
/// Returns `None`, and leaves `remainder` unread, if `prefix` has no image signature.
pub fn load_image(
    prefix: &[u8],
    remainder: &mut dyn Read,
    options: &ReadOptions,
) -> Result<Option<SourceImage>> {
    let header = format::strip_pbm_prefix(prefix);
    let Some(image_format) = format::detect_format(header) else { return Ok(None) };
    let is_polarity = |symbol: &Symbol| matches!(symbol, Symbol::Dark | Symbol::Light);
    if let Some(symbol) = options.terrain_symbols().find(|symbol| !is_polarity(symbol)) {
        let symbol = format_excerpt(symbol.name().as_bytes());
        return Err(ReadErrorKind::InvalidPolarity { symbol }.into());
    }
    let mut reader = header.chain(remainder).take(MAX_FILE_BYTES);
    let image = SourceImage::from_reader(&mut reader, image_format)?;
    if reader.limit() == 0 {
        let cause = "it is too large: the file reaches the limit of 1 GiB".into();
        return Err(ReadErrorKind::InvalidImage { cause }.into());
    }
    if let Some(line_number) = format::find_excess_pbm_line(&image.bytes) {
        let stripped = &prefix[..prefix.len() - header.len()];
        let stripped_line_count = memchr::memchr_iter(b'\n', stripped).count();
        let position = Position::from_line(stripped_line_count + line_number);
        let cause = "the PBM has more data than its width and height specify".into();
        return Err(ReadErrorKind::InvalidImage { cause }.with_position(position));
    }
    Ok(Some(image))
}

/// Returns the walls of the maze in `image`, and its endpoints if the image is a scan, whose
/// corridors are many pixels wide.
pub fn detect_maze(
    image: &SourceImage,
    options: &ReadOptions,
    target: Target,
) -> Result<ImageMaze> {
    MazeDetector::new(image, options, target)?.detect_maze()
}

/// An image with the parameters for detecting its maze.
struct MazeDetector<'a> {
    image: &'a SourceImage,
    options: &'a ReadOptions,
    target: Target<'a>,
    /// The endpoints that `options` specifies, in zero-based pixels.
    explicit_endpoints: RequestedEndpoints,
    /// Whether the walls are dark or light, if `options` specifies that.
    explicit_polarity: Option<Polarity>,
    /// Whether to reduce walls that lie on a regular grid from pixels to cells.
    extracts_cells: bool,
    /// The cell geometry from the PNG's text chunk. It is `None` if `extracts_cells` is false.
    recorded_geometry: Option<CellGeometry>,
}

impl<'a> MazeDetector<'a> {
    fn new(image: &'a SourceImage, options: &'a ReadOptions, target: Target<'a>) -> Result<Self> {
        let explicit_polarity = match (options.walls.first(), options.open.first()) {
            (Some(Symbol::Light), _) | (_, Some(Symbol::Dark)) => Some(Polarity::Light),
            (None, None) => None,
            _ => Some(Polarity::Dark),
        };
        let explicit_endpoints = convert_endpoints_to_pixels(options)?;
        // Explicit endpoints are pixels, so a result that includes them must be in pixels too.
        let requires_pixels = target.requires(Role::Start) && explicit_endpoints.has_coordinates();
        let extracts_cells = options.wants_cells && !requires_pixels;
        let recorded_geometry = image
            .find_png_chunks(b"tEXt")
            .find_map(CellGeometry::parse_chunk)
            .filter(|_| extracts_cells);
        Ok(Self {
            image,
            options,
            target,
            explicit_endpoints,
            explicit_polarity,
            extracts_cells,
            recorded_geometry,
        })
    }

    /// Detects the maze in a PNG on which this crate drew a route, or else in any other image.
    fn detect_maze(&self) -> Result<ImageMaze> {
        if self.extracts_cells
            && let Some(dark_cells) = solved::read_walls(self.image)?
        {
            let (wall_cells, polarity) = self.apply_explicit_polarity(dark_cells);
            return Ok(ImageMaze::from_cells(wall_cells, self.describe_wall(polarity)));
        }
        let maze = match bilevel::decode_dark_mask(self.image)? {
            Some(dark_pixels) => self.detect_bilevel_maze(dark_pixels)?,
            None => self.build_scanned_maze(self.analyze_scan(self.explicit_polarity)?)?,
        };
        if let Some(geometry) = self.recorded_geometry
            && !self.options.allows_doubt
        {
            self.validate_recorded_geometry(geometry, &maze.wall_mask)?;
        }
        Ok(maze)
    }

    /// Rejects an edited PNG whose `wall_mask` differs in size from the recorded `geometry`.
    ///
    /// An image that is smaller than recorded is rejected even if the cell counts match, because a
    /// cropped image can be mistaken for a scaled one.
    fn validate_recorded_geometry(
        &self,
        geometry: CellGeometry,
        wall_mask: &BitGrid,
    ) -> Result<()> {
        let CellGeometry { rows, cols, .. } = geometry;
        // The first two fields of the header are the width and the height.
        let (header_fields, _) = self.image.find_png_chunk(b"IHDR").unwrap_or_default().as_chunks();
        let is_smaller = header_fields
            .iter()
            .map(|&field| u32::from_be_bytes(field) as usize)
            .zip(geometry.width_and_height())
            .any(|(actual, recorded)| actual < recorded);
        if is_smaller || (wall_mask.rows(), wall_mask.cols()) != (rows, cols) {
            return Err(ImageAmbiguity::StaleMetadata { rows, cols }.into());
        }
        Ok(())
    }

    /// Detects the maze in a two-colour image, whose pixels are either cells or scanned strokes.
    fn detect_bilevel_maze(&self, dark_pixels: BitGrid) -> Result<ImageMaze> {
        let endpoints = &self.explicit_endpoints;
        let (mut wall_pixels, polarity) = self.apply_explicit_polarity(dark_pixels);
        let wall = self.describe_wall(polarity);
        if let Some(geometry) = self.recorded_geometry {
            if let Some(wall_cells) = lattice::extract_cells(&wall_pixels, geometry) {
                return Ok(ImageMaze::from_cells(wall_cells, wall));
            }
        } else if polarity == Polarity::Dark
            && bilevel::has_writer_palette(self.image)
            && endpoints.are_all_on_floor(&wall_pixels)
        {
            if self.extracts_cells
                && let Some(wall_cells) = lattice::infer_written_cells(&wall_pixels)
            {
                return Ok(ImageMaze::from_cells(wall_cells, wall));
            }
            return Ok(ImageMaze::from_pixels(wall_pixels, wall));
        }
        if self.explicit_polarity.is_none() {
            if margin::may_have_light_walls(&wall_pixels, endpoints)
                && let Ok(negative_scan) = self.analyze_scan(Some(Polarity::Light))
                && negative_scan.is_unambiguous_maze()
            {
                return self.build_scanned_maze(negative_scan);
            }
            if margin::has_light_frame(&wall_pixels) {
                return Err(ImageAmbiguity::Polarity.into());
            }
        }
        let Some(bounds) = margin::isolate_pixel_maze(&mut wall_pixels, endpoints) else {
            return self.build_scanned_maze(self.analyze_scan(self.explicit_polarity)?);
        };
        if self.extracts_cells
            && let Some(wall_cells) = lattice::detect_cells(&wall_pixels, bounds)
        {
            return Ok(ImageMaze::from_cells(wall_cells, wall));
        }
        Ok(ImageMaze { bounds, ..ImageMaze::from_pixels(wall_pixels, wall) })
    }

    /// Analyzes the image as a scan or photograph. A `polarity` of `None` is inferred.
    fn analyze_scan(&self, polarity: Option<Polarity>) -> Result<ScannedMaze> {
        Ok(scanned::detect_maze(self.image.pixels()?, &self.explicit_endpoints, polarity)?)
    }

    /// Converts `scan` to a maze. An ambiguity that does not affect the result that `self.target`
    /// requires is ignored.
    fn build_scanned_maze(&self, scan: ScannedMaze) -> Result<ImageMaze> {
        let Self { options, target, .. } = *self;
        if target.get_endpoint_options(options).any(|endpoint| *endpoint == End::Corner) {
            return Err(ReadErrorKind::NoCornerCell.into());
        }
        let requires_detected_endpoints =
            target.requires(Role::Goal) || target.is_unspecified(Role::Start, options);
        let pixels = self.image.pixels()?;
        let base = options.base.unwrap_or_default();
        let pixel_endpoints =
            match scan.get_source_endpoints(pixels, base, &self.explicit_endpoints) {
                Ok(endpoints) => Some(endpoints),
                Err(ambiguity) => {
                    let rejects_walls = ambiguity.affects_walls() && !options.allows_doubt;
                    if requires_detected_endpoints || rejects_walls {
                        return Err(ambiguity.into());
                    }
                    None
                }
            };
        let wall = self.describe_wall(scan.polarity);
        let (maze, endpoints) = if self.extracts_cells
            && let Some((wall_cells, cell_endpoints)) = scan.detect_cells(pixel_endpoints.as_ref())
        {
            (ImageMaze::from_cells(wall_cells, wall), cell_endpoints)
        } else {
            (ImageMaze::from_pixels(scan.into_walls(pixels), wall), pixel_endpoints)
        };
        let detected_endpoints = endpoints.map(|(start, goals)| RouteEndpoints { start, goals });
        Ok(ImageMaze { detected_endpoints, ..maze })
    }

    /// Returns the wall mask and whether the walls are dark or light: `dark_mask`, inverted if the
    /// walls are specified as light.
    fn apply_explicit_polarity(&self, mut dark_mask: BitGrid) -> (BitGrid, Polarity) {
        let polarity = self.explicit_polarity.unwrap_or(Polarity::Dark);
        if polarity == Polarity::Light {
            dark_mask.invert();
        }
        (dark_mask, polarity)
    }

    /// Returns the description of walls of this `polarity`, for messages.
    fn describe_wall(&self, polarity: Polarity) -> Wall {
        let symbol = if polarity == Polarity::Light { Symbol::Light } else { Symbol::Dark };
        let reason = if self.explicit_polarity.is_some() { Reason::Named } else { Reason::Usual };
        Wall::new(symbol.name(), reason)
    }
}

/// Returns the endpoint coordinates in `options` as zero-based pixels. Fails if an endpoint is a
/// symbol, or if the start is `edge`.
fn convert_endpoints_to_pixels(options: &ReadOptions) -> Result<RequestedEndpoints> {
    let convert_to_pixel = |role, endpoint: &End| match endpoint {
        End::Cell(loc) => Ok(Some(options.base.unwrap_or_default().to_internal(*loc))),
        End::Corner => Ok(None),
        End::Edge if role == Role::Goal => Ok(None),
        End::Edge => Err(ReadErrorKind::SymbolNotFound { role, symbol: "edge".into() }),
        End::Symbol(symbol) => {
            Err(ReadErrorKind::SymbolNotFound { role, symbol: format_excerpt(symbol.as_bytes()) })
        }
    };
    let start = match &options.start {
        Some(start) => convert_to_pixel(Role::Start, start)?,
        None => None,
    };
    let mut goals = Vec::new();
    for goal in &options.goals {
        goals.extend(convert_to_pixel(Role::Goal, goal)?);
    }
    Ok(RequestedEndpoints { start, goals, are_doors_goals: options.goals.contains(&End::Edge) })
}
