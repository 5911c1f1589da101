//! Renders a minimap, a maze downscaled to fit the terminal, as lines of styled text.

use super::TerminalSize;
use anstyle::Style;
use mazesolve::__private::{Minimap, PaletteIndex};
use mazesolve::Algorithm;
use mazesolve::write::Scene;
use std::fmt::Write;

/// The number of lines reserved below the minimap (the maze downscaled to fit the terminal): the
/// current step, the queue or stack, the legend, and the key bindings.
const CAPTION_LINES: usize = 4;

/// A piece of text with one ANSI style.
struct Span {
    text: &'static str,
    style: Style,
}

impl Span {
    fn unstyled(text: &'static str) -> Self {
        Self { text, style: Style::new() }
    }
}

/// The terminal area that one pixel of a [`Minimap`] occupies.
#[derive(Clone, Copy, PartialEq)]
enum PixelSize {
    TwoCharacters,
    OneCharacter,
    /// The upper or lower half of a character. This requires color.
    HalfCharacter,
}

/// Converts the pixels of a [`Minimap`] to text.
pub(super) struct MinimapRenderer {
    has_color: bool,
    pixel_size: PixelSize,
}

impl MinimapRenderer {
    /// Returns the largest minimap of `scene` that fits in `max_size` with its caption, and the
    /// renderer for it.
    pub fn fit_scene(scene: &Scene, max_size: TerminalSize, has_color: bool) -> (Self, Minimap) {
        let columns = max_size.columns;
        let lines = max_size.lines.saturating_sub(CAPTION_LINES);
        let is_too_wide = 2 * scene.maze().cols() > columns;
        let is_too_tall = scene.maze().rows() > lines;
        let (pixel_size, minimap) = if has_color && (is_too_wide || is_too_tall) {
            (PixelSize::HalfCharacter, Minimap::new(scene, columns, 2 * lines))
        } else if is_too_wide {
            (PixelSize::OneCharacter, Minimap::new(scene, columns, lines))
        } else {
            (PixelSize::TwoCharacters, Minimap::new(scene, columns / 2, lines))
        };
        (Self { has_color, pixel_size }, minimap)
    }

    /// Returns the lines of text that show `minimap`.
    pub fn render_lines(&self, minimap: &Minimap) -> Vec<String> {
        let (pixels, width) = (minimap.squares(), minimap.width());
        if self.pixel_size == PixelSize::HalfCharacter {
            let render_row_pair = |row_pair: &[PaletteIndex]| {
                let (upper_row, lower_row) = row_pair.split_at(width);
                join_spans(upper_row.iter().enumerate().map(|(col, &upper)| {
                    // If the height is odd, the last line has no lower row.
                    render_half_blocks(
                        upper,
                        lower_row.get(col).copied().unwrap_or(PaletteIndex::FLOOR),
                    )
                }))
            };
            pixels.chunks(2 * width).map(render_row_pair).collect()
        } else {
            let render_row = |row: &[PaletteIndex]| {
                join_spans(row.iter().map(|&pixel| self.render_pixel(pixel)))
            };
            pixels.chunks(width).map(render_row).collect()
        }
    }

    /// Returns a line that labels the colors of `algorithm`, and states the scale of a downscaled
    /// `minimap`.
    pub fn render_legend(&self, minimap: &Minimap, algorithm: Algorithm) -> String {
        let path = (PaletteIndex::ROUTE, " path  ");
        let undone = (PaletteIndex::ABANDONED, " undone  ");
        let entries: &[(PaletteIndex, &str)] = match algorithm {
            Algorithm::Backtrack => &[path, undone, (PaletteIndex::BEST, " best so far  ")],
            Algorithm::Recursive => &[path, undone],
            _ => &[
                (PaletteIndex::FRONTIER, " waiting  "),
                (PaletteIndex::VISITED, " visited  "),
                (PaletteIndex::ROUTE, " route  "),
            ],
        };
        let spans = entries
            .iter()
            .flat_map(|&(pixel, label)| [self.render_pixel(pixel), Span::unstyled(label)]);
        let mut legend = join_spans(spans);
        if minimap.downscale_factor() > 1 {
            let _ = write!(legend, "1:{}", minimap.downscale_factor());
        }
        legend
    }

    /// Returns `pixel` as one or two whole characters.
    fn render_pixel(&self, pixel: PaletteIndex) -> Span {
        let glyph = self.select_glyph(pixel);
        let color = pixel.to_ansi_colour();
        match pixel {
            _ if !self.has_color => Span::unstyled(glyph),
            PaletteIndex::START | PaletteIndex::GOAL => {
                Span { text: glyph, style: Style::new().fg_color(color).invert() }
            }
            _ => Span { text: "  ", style: Style::new().bg_color(color) },
        }
    }

    /// Returns the characters that identify `pixel` without color.
    fn select_glyph(&self, pixel: PaletteIndex) -> &'static str {
        let (wide_glyph, narrow_glyph) = match pixel {
            PaletteIndex::FLOOR => ("  ", " "),
            PaletteIndex::WALL => ("██", "█"),
            PaletteIndex::FRONTIER => ("<>", "+"),
            PaletteIndex::ABANDONED => ("××", "×"),
            PaletteIndex::BEST => ("**", "*"),
            PaletteIndex::ROUTE => ("()", "o"),
            PaletteIndex::GOAL => ("G ", "G"),
            PaletteIndex::START => ("S ", "S"),
            _ => ("░░", "░"),
        };
        if self.pixel_size == PixelSize::OneCharacter { narrow_glyph } else { wide_glyph }
    }
}

/// Returns one character that shows the pixel `upper` above the pixel `lower`.
fn render_half_blocks(upper: PaletteIndex, lower: PaletteIndex) -> Span {
    match (upper.to_ansi_colour(), lower.to_ansi_colour()) {
        (None, None) => Span::unstyled(" "),
        (None, lower_color) => Span { text: "▄", style: Style::new().fg_color(lower_color) },
        (upper_color, lower_color) => {
            Span { text: "▀", style: Style::new().fg_color(upper_color).bg_color(lower_color) }
        }
    }
}

/// Concatenates `spans`, with ANSI escapes only where the style changes, and resets the style at
/// the end.
fn join_spans(spans: impl Iterator<Item = Span>) -> String {
    let mut line = String::new();
    let mut current_style = Style::new();
    for Span { text, style } in spans.chain([Span::unstyled("")]) {
        if style != current_style {
            // The alternate format of a style is its reset sequence.
            let _ = write!(line, "{current_style:#}{style}");
            current_style = style;
        }
        line.push_str(text);
    }
    line
}
