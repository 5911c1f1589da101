//! Renders a scene to an [`Output`] as a text grid, an SVG or a PNG, and a search as a GIF.

use super::minimap::MinimapRenderer;
use super::{Output, TerminalSize, query_terminal_size};
use crate::cli::RenderFormat;
use crate::cli::message::{Message, MessageKind, Result, ensure_usage};
use mazesolve::write::{self, Glyphs, Scene, Show};
use std::io::{self, Write};

/// The maximum height of a grid on a terminal. More would overflow most scrollback buffers.
const MAX_TERMINAL_LINES: usize = 1000;

/// Returns `scene` with thin walls if `has_thin_walls`, and unchanged otherwise.
///
/// # Errors
///
/// Fails if thin walls are requested and the maze cannot be drawn with them.
pub fn apply_thin_walls(scene: Scene, has_thin_walls: bool) -> Result<Scene> {
    if !has_thin_walls {
        return Ok(scene);
    }
    scene.thin().map_err(|error| {
        Message::new(MessageKind::NoRooms, error).with_help(
            "remove --thin; for an image, first extract its cells with mazesolve convert",
        )
    })
}

impl Output {
    /// Checks that this output accepts the binary file type with the given `extension`.
    ///
    /// # Errors
    ///
    /// Fails if this output is a terminal.
    pub fn ensure_accepts_binary(&self, extension: &str) -> Result<()> {
        ensure_usage(
            !self.is_terminal,
            format_args!("cannot write binary {} data to a terminal", extension.to_uppercase()),
            format_args!("use -o maze.{extension}, or redirect stdout"),
        )
    }

    /// Checks that this output accepts `format`.
    ///
    /// # Errors
    ///
    /// Fails for a PNG on a terminal.
    pub fn ensure_accepts_format(&self, format: RenderFormat) -> Result<()> {
        match format {
            RenderFormat::Png => self.ensure_accepts_binary("png"),
            RenderFormat::Grid | RenderFormat::Svg => Ok(()),
        }
    }

    /// Writes `scene` in `format`, with `line_prefix` before each line of a grid.
    ///
    /// A grid that is too large for the terminal is written as a minimap.
    ///
    /// # Errors
    ///
    /// Fails if this output does not accept `format`, or if the write fails.
    pub fn render_scene(
        &mut self,
        mut scene: Scene,
        format: RenderFormat,
        line_prefix: &str,
    ) -> Result<()> {
        self.ensure_accepts_format(format)?;
        scene.cell_size = self.cell_size;
        if self.is_terminal && format == RenderFormat::Grid {
            let columns = query_terminal_size().columns.saturating_sub(line_prefix.chars().count());
            scene.line_room = Some(columns);
            if scene.grid_width() > columns || scene.maze().rows() > MAX_TERMINAL_LINES {
                let max_size = TerminalSize { columns, lines: MAX_TERMINAL_LINES };
                return self.render_minimap(&scene, max_size, line_prefix);
            }
        }
        let glyphs = if self.has_color {
            Glyphs::Coloured
        } else if self.is_terminal {
            Glyphs::Blocks
        } else {
            Glyphs::Ascii
        };
        self.write_with(|writer| match format {
            RenderFormat::Svg => write::svg(&scene, writer),
            RenderFormat::Png => write::png(&scene, writer),
            RenderFormat::Grid => {
                write::grid(&scene, glyphs, &mut LinePrefixWriter::new(line_prefix, writer))
            }
        })
    }

    /// Writes `search` as an animated GIF.
    ///
    /// # Errors
    ///
    /// Fails if the animation is too large, or if the write fails.
    pub fn render_gif(&mut self, search: &Show) -> Result<()> {
        let cell_size = self.cell_size;
        self.write_with(|writer| match cell_size {
            Some(cell_size) => write::gif_with_cell_size(search, cell_size, writer),
            None => write::gif(search, writer),
        })
    }

    /// Writes `scene` within `max_size`, followed by its scale if it had to be downscaled.
    fn render_minimap(
        &mut self,
        scene: &Scene,
        max_size: TerminalSize,
        line_prefix: &str,
    ) -> Result<()> {
        let (renderer, minimap) = MinimapRenderer::fit_scene(scene, max_size, self.has_color);
        let mut lines = renderer.render_lines(&minimap);
        if minimap.downscale_factor() > 1 {
            lines.push(format!(
                "downscaled 1:{}; -o maze.svg shows every cell",
                minimap.downscale_factor()
            ));
        }
        self.write_with(|writer| {
            lines.iter().try_for_each(|line| writeln!(writer, "{line_prefix}{line}"))
        })
    }
}

/// A writer that inserts a prefix at the start of each line.
pub struct LinePrefixWriter<'a, W> {
    prefix: &'a str,
    is_at_line_start: bool,
    inner: W,
}

impl<'a, W> LinePrefixWriter<'a, W> {
    pub fn new(prefix: &'a str, inner: W) -> Self {
        Self { prefix, is_at_line_start: true, inner }
    }
}

impl<W: Write> Write for LinePrefixWriter<'_, W> {
    /// Writes `bytes` up to and including the first newline.
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let line_len = memchr::memchr(b'\n', bytes).map_or(bytes.len(), |index| index + 1);
        let line = &bytes[..line_len];
        let needs_prefix = std::mem::replace(&mut self.is_at_line_start, line.ends_with(b"\n"));
        if needs_prefix {
            self.inner.write_all(self.prefix.as_bytes())?;
        }
        self.inner.write_all(line)?;
        Ok(line_len)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.inner.flush()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn prefix_is_written_once_per_line_across_writes() {
        let mut text = Vec::new();
        let mut writer = LinePrefixWriter::new("> ", &mut text);
        for chunk in ["a", "b\nc\n", "\n"] {
            writer.write_all(chunk.as_bytes()).unwrap();
        }
        assert_eq!(text, b"> ab\n> c\n> \n");
    }
}
