//! The image file that a maze was read from, with size limits and lazy decoding.

use crate::geometry::{self, TooLarge};
use crate::util::escape::printable;
use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader};
use std::fmt;
use std::io::{self, Cursor, Read};
use std::sync::OnceLock;

/// The memory limit for the decoded pixels.
const MAX_DECODED_BYTES: usize = 1 << 30;
/// The length of the file prefix that nearly always includes the image's dimensions.
const HEADER_PREFIX_BYTES: u64 = 1 << 20;
/// The maximum compression ratio of a valid PNG, JPEG or PNM. Deflate reaches 8,256 at one bit per
/// pixel.
const MAX_PIXELS_PER_FILE_BYTE: usize = 10_000;
/// The length to which a decoder's error message is truncated.
const MAX_MESSAGE_CHARS: usize = 200;
const PNG_SIGNATURE: &[u8] = b"\x89PNG\r\n\x1a\n";

/// The red, green, blue and alpha channels of a pixel.
pub type Rgba = [u8; 4];

/// An error in reading or decoding an image file.
#[derive(Debug, thiserror::Error)]
pub enum DecodeError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error(transparent)]
    TooLarge(#[from] TooLarge),
    /// The file is corrupt or unsupported. The message is safe to print to a terminal.
    #[error("{0}")]
    InvalidData(String),
}

impl DecodeError {
    /// Creates an error for a corrupt or unsupported file. `message` is escaped and truncated.
    pub fn from_message(message: impl ToString) -> Self {
        Self::InvalidData(printable(message.to_string().trim(), MAX_MESSAGE_CHARS))
    }

    /// Converts an `error` of the decoder, and rewords it if it is about an unsupported TIFF.
    fn from_image_error(error: ImageError) -> Self {
        let message = error.to_string();
        let mentions_tiff_feature = |feature| message.contains("Tiff") && message.contains(feature);
        if mentions_tiff_feature("Palette") {
            Self::from_message("a TIFF with a palette is not read")
        } else if mentions_tiff_feature("Fax3") || mentions_tiff_feature("Huffman") {
            Self::from_message("a TIFF with Group 3 fax compression is not read")
        } else {
            Self::from_message(message)
        }
    }
}

/// The size of an image according to its header.
#[derive(Clone, Copy)]
pub struct DeclaredSize {
    pub rows: usize,
    pub cols: usize,
    /// The peak memory that decoding needs for the pixels.
    pub decoded_bytes: usize,
}

impl DeclaredSize {
    fn from_decoder(decoder: &impl ImageDecoder) -> Self {
        let (cols, rows) = decoder.dimensions();
        let mut decoded_bytes = decoder.total_bytes().try_into().unwrap_or(usize::MAX);
        // Channels wider than 8 bits are converted to bytes, and both copies briefly coexist.
        let colour_type = decoder.color_type();
        if colour_type.bytes_per_pixel() > colour_type.channel_count() {
            decoded_bytes = decoded_bytes.saturating_add(decoded_bytes / 2);
        }
        Self { rows: rows as usize, cols: cols as usize, decoded_bytes }
    }

    /// Checks the size against the maximum size of a maze and [`MAX_DECODED_BYTES`].
    fn check_limits(self) -> Result<(), DecodeError> {
        geometry::check_size(self.rows, self.cols)?;
        if self.decoded_bytes > MAX_DECODED_BYTES {
            return Err(DecodeError::from_message("it is too large: over 1 GiB when decoded"));
        }
        Ok(())
    }
}

/// An encoded image file, whose pixels are decoded on first use.
pub struct SourceImage {
    /// The contents of the file.
    pub bytes: Vec<u8>,
    pub format: ImageFormat,
    pixels: OnceLock<Pixels>,
}

impl SourceImage {
    /// Reads a file of the given `format` from `reader`, without decoding its pixels.
    ///
    /// # Errors
    ///
    /// Fails if `reader` does, or if the header of a long file declares an excessive size. In that
    /// case the rest of the file is not read.
    pub fn from_reader(mut reader: impl Read, format: ImageFormat) -> Result<Self, DecodeError> {
        let mut bytes = Vec::new();
        reader.by_ref().take(HEADER_PREFIX_BYTES).read_to_end(&mut bytes)?;
        if bytes.len() as u64 == HEADER_PREFIX_BYTES {
            if let Ok(decoder) = create_decoder(&bytes, format) {
                let size = DeclaredSize::from_decoder(&decoder);
                geometry::check_size(size.rows, size.cols)?;
                // A bilevel PNG is streamed rather than decoded, so the memory limit may not apply.
                if format != ImageFormat::Png {
                    size.check_limits()?;
                }
            }
            reader.take(MAX_DECODED_BYTES as u64).read_to_end(&mut bytes)?;
        }
        Ok(Self { bytes, format, pixels: OnceLock::new() })
    }

    /// Validates the `size` in this file's header, before any memory is allocated for the pixels.
    ///
    /// # Errors
    ///
    /// Fails if `size` exceeds a limit, is empty, or has more pixels than the file can encode.
    pub fn check_size(&self, size: DeclaredSize) -> Result<(), DecodeError> {
        size.check_limits()?;
        // The other formats can encode a uniform area of any size in a few bytes, so only their
        // decoders can detect truncation.
        let has_bounded_ratio =
            matches!(self.format, ImageFormat::Png | ImageFormat::Jpeg | ImageFormat::Pnm);
        let max_pixel_count = MAX_PIXELS_PER_FILE_BYTE.saturating_mul(self.bytes.len());
        match size.rows * size.cols {
            0 => Err(DecodeError::from_message("it has no pixels")),
            pixel_count if has_bounded_ratio && pixel_count > max_pixel_count => {
                Err(DecodeError::from_message("it is far too short for its size"))
            }
            _ => Ok(()),
        }
    }

    /// Returns the data of the first chunk of `chunk_type`, if the file is a PNG that has one.
    pub fn find_png_chunk(&self, chunk_type: &[u8; 4]) -> Option<&[u8]> {
        self.find_png_chunks(chunk_type).next()
    }

    /// Returns the data of every chunk of `chunk_type`, or nothing if the file is not a PNG.
    pub fn find_png_chunks(&self, chunk_type: &[u8; 4]) -> impl Iterator<Item = &[u8]> {
        let mut remaining = self.bytes.strip_prefix(PNG_SIGNATURE).unwrap_or_default();
        // A chunk is a length, a type, the data and a CRC. All but the data have four bytes.
        let chunks = std::iter::from_fn(move || {
            let (length_bytes, after_length) = remaining.split_first_chunk()?;
            let data_len = u32::from_be_bytes(*length_bytes) as usize;
            let (type_and_data, after_data) = after_length.split_at_checked(4 + data_len)?;
            remaining = after_data.get(4..).unwrap_or_default();
            Some(type_and_data)
        });
        chunks.filter_map(move |chunk| chunk.strip_prefix(chunk_type))
    }

    /// Returns true if [`Self::pixels`] has already decoded the file.
    pub fn is_decoded(&self) -> bool {
        self.pixels.get().is_some()
    }

    /// Returns the pixels. The first successful call decodes and caches them.
    ///
    /// # Errors
    ///
    /// Fails if the file is corrupt, truncated, unsupported or too large.
    pub fn pixels(&self) -> Result<&Pixels, DecodeError> {
        if let Some(pixels) = self.pixels.get() {
            return Ok(pixels);
        }
        // The decoder would silently fill in the missing part of a truncated JPEG.
        if self.format == ImageFormat::Jpeg && !has_jpeg_end_marker(&self.bytes) {
            return Err(DecodeError::from_message("it is cut off"));
        }
        let mut decoder = create_decoder(&self.bytes, self.format)?;
        self.check_size(DeclaredSize::from_decoder(&decoder))?;
        // The decoder ignores an Exif chunk that follows a PNG's pixel data.
        let orientation = match self.find_png_chunk(b"eXIf").and_then(Orientation::from_exif_chunk)
        {
            Some(orientation) => orientation,
            None => decoder.orientation().map_err(DecodeError::from_message)?,
        };
        let image = DynamicImage::from_decoder(decoder).map_err(DecodeError::from_image_error)?;
        let mut image: DynamicImage = match image.color().channel_count() {
            1 => image.into_luma8().into(),
            2 => image.into_luma_alpha8().into(),
            3 => image.into_rgb8().into(),
            _ => image.into_rgba8().into(),
        };
        image.apply_orientation(orientation);
        Ok(self.pixels.get_or_init(|| Pixels { image }))
    }
}

impl PartialEq for SourceImage {
    fn eq(&self, other: &Self) -> bool {
        self.bytes == other.bytes
    }
}

impl Eq for SourceImage {}

impl fmt::Debug for SourceImage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Original({:?}, {} bytes)", self.format, self.bytes.len())
    }
}

/// A decoded image with one to four 8-bit channels, to which the Exif orientation has been applied.
pub struct Pixels {
    image: DynamicImage,
}

impl Pixels {
    /// Returns the height in pixels.
    pub fn rows(&self) -> usize {
        self.image.height() as usize
    }

    /// Returns the width in pixels.
    pub fn cols(&self) -> usize {
        self.image.width() as usize
    }

    /// Returns true if the image has an alpha channel.
    pub fn has_alpha(&self) -> bool {
        self.image.color().has_alpha()
    }

    /// Replaces the contents of `buffer` with the pixels of `row`, converted to RGBA.
    pub fn read_row(&self, row: usize, buffer: &mut Vec<Rgba>) {
        let channel_count = usize::from(self.image.color().channel_count());
        let row_len = self.cols() * channel_count;
        let bytes = &self.image.as_bytes()[row * row_len..][..row_len];
        convert_to_rgba(bytes, channel_count, buffer);
    }
}

/// Replaces the contents of `buffer` with the pixels in `bytes`, which have `channel_count` 8-bit
/// channels: grey, grey and alpha, RGB or RGBA.
pub fn convert_to_rgba(bytes: &[u8], channel_count: usize, buffer: &mut Vec<Rgba>) {
    buffer.clear();
    match channel_count {
        1 => buffer.extend(bytes.iter().map(|&grey| [grey, grey, grey, 255])),
        2 => buffer
            .extend(bytes.as_chunks().0.iter().map(|&[grey, alpha]| [grey, grey, grey, alpha])),
        3 => buffer
            .extend(bytes.as_chunks().0.iter().map(|&[red, green, blue]| [red, green, blue, 255])),
        _ => buffer.extend_from_slice(bytes.as_chunks().0),
    }
}

/// Parses the header in `bytes`, and returns a decoder that is limited to [`MAX_DECODED_BYTES`].
fn create_decoder(bytes: &[u8], format: ImageFormat) -> Result<impl ImageDecoder, DecodeError> {
    let mut reader = ImageReader::with_format(Cursor::new(bytes), format);
    let mut limits = image::Limits::default();
    limits.max_alloc = Some(MAX_DECODED_BYTES as u64);
    reader.limits(limits);
    reader.into_decoder().map_err(DecodeError::from_image_error)
}

/// Returns true if the JPEG markers in `bytes` lead to an end-of-image marker. Other data may
/// follow that marker.
fn has_jpeg_end_marker(mut bytes: &[u8]) -> bool {
    while let Some(marker_offset) = memchr::memchr(0xff, bytes) {
        let skipped_len = match bytes[marker_offset + 1..] {
            [0xd9, ..] => return true,
            // A segment is skipped by its declared length, because it may contain a thumbnail
            // with an end marker of its own.
            [0xc0..=0xcf | 0xda..=0xfe, high, low, ..] => {
                2 + usize::from(u16::from_be_bytes([high, low]))
            }
            _ => 1,
        };
        bytes = bytes.get(marker_offset + skipped_len..).unwrap_or_default();
    }
    false
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn jpeg_end_marker_inside_a_segment_is_ignored() {
        let truncated = b"\xff\xd8\xff\xe1\x00\x04\xff\xd9";
        assert!(!has_jpeg_end_marker(truncated));
        assert!(has_jpeg_end_marker(&[truncated, &b"\xff\xd9trailer"[..]].concat()));
    }
}
