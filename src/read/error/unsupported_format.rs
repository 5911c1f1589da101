//! File formats that may contain a maze, but have to be converted first.

/// A file format that is recognized but not supported. It displays as a phrase: `a PDF file`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum UnsupportedFormat {
    /// A NumPy array (`.npy`).
    #[error("a binary NumPy array (.npy)")]
    Numpy,
    /// A map of the Tiled editor (`.tmx`).
    #[error("a Tiled map (.tmx)")]
    Tiled,
    /// An `.xls` file or any ZIP archive, which includes `.xlsx` and `.ods`.
    #[error("a spreadsheet or an archive")]
    Spreadsheet,
    /// A PDF document.
    #[error("a PDF file")]
    Pdf,
    /// An SVG image.
    #[error("an SVG drawing")]
    Svg,
}

impl UnsupportedFormat {
    /// Returns the unsupported format whose signature is in `prefix`, the first bytes of a file.
    pub(in crate::read) fn detect(prefix: &[u8]) -> Option<Self> {
        let content = prefix.trim_prefix("\u{feff}".as_bytes()).trim_ascii_start();
        let has_tag = |tag: &[u8]| memchr::memmem::find(content, tag).is_some();
        match content {
            [0x93, b'N', b'U', b'M', b'P', b'Y', ..] => Some(Self::Numpy),
            [b'P', b'K', 3, 4, ..] | [0xd0, 0xcf, 0x11, 0xe0, ..] => Some(Self::Spreadsheet),
            [b'%', b'P', b'D', b'F', b'-', ..] => Some(Self::Pdf),
            [b'<', ..] if has_tag(b"<svg") => Some(Self::Svg),
            [b'<', ..] if has_tag(b"<map ") => Some(Self::Tiled),
            _ => None,
        }
    }

    /// Returns instructions for converting this format to a supported one.
    pub(super) fn get_help(self) -> &'static str {
        match self {
            Self::Numpy => "save it as text: numpy.savetxt('maze.txt', numpy.load(FILE), fmt='%d')",
            Self::Tiled => {
                "export the layer as CSV (File, Export As), and use --open TILE --wall other"
            }
            Self::Spreadsheet => "save the sheet as CSV, or unpack the archive",
            Self::Pdf => "make a picture of it: pdftoppm -png -r 150 FILE maze",
            Self::Svg => "make a picture of it: rsvg-convert -b white FILE > maze.png",
        }
    }
}

#[cfg(test)]
mod tests {
    use super::UnsupportedFormat;

    #[test]
    fn signature_is_detected_after_byte_order_mark_and_whitespace() {
        let prefix = "\u{feff}\n<?xml version=\"1.0\"?><svg>";
        assert_eq!(UnsupportedFormat::detect(prefix.as_bytes()), Some(UnsupportedFormat::Svg));
    }

    #[test]
    fn grid_that_begins_with_angle_bracket_has_no_signature() {
        assert_eq!(UnsupportedFormat::detect(b"<..#\n#..>\n"), None);
    }
}
