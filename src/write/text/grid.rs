//! Draws a scene as a grid of characters. A cell is two characters wide, so that it looks square,
//! or wider if it shows a value of a heat map.

use crate::bitgrid::{BitGrid, BitRow};
use crate::geometry::{Direction, Loc, Rect};
use crate::model::Route;
use crate::write::palette::PaletteIndex;
use crate::write::scene::Scene;
use anstyle::{AnsiColor, Style};
use std::collections::BTreeMap;
use std::io::{self, Write};

/// The glyphs for a heat map, from the lowest value to the highest and in order of visual weight.
const GRADIENT_GLYPHS: [&str; 4] = [". ", ": ", "+ ", "* "];

/// The character set of [`grid`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[doc(alias = "Charset")]
pub enum Glyphs {
    /// `#` for a wall, `o` for the route, and `.` for a reachable cell. In a maze with no frame,
    /// the floor is `.` and a reachable cell is `~`.
    Ascii,
    /// Unicode block elements and box-drawing characters.
    Blocks,
    /// The characters of [`Self::Blocks`], with ANSI colours.
    Coloured,
}

/// Writes one line for each row of `scene`, in the character set `glyphs`. `S` is the start and
/// `G` is a goal.
///
/// # Errors
///
/// Fails if `out` does, or if the route leaves the maze.
pub fn grid(scene: &Scene, glyphs: Glyphs, out: &mut impl Write) -> io::Result<()> {
    scene.check_route_bounds()?;
    let goals = scene.goals.iter().map(|&goal| (goal, PaletteIndex::GOAL));
    let renderer = GridRenderer {
        scene,
        glyphs,
        glyph_table: GlyphTable::for_scene(scene, glyphs),
        route_mask: scene.route.map(|route| RouteMask::new(route, &scene.maze.floor, glyphs)),
        endpoints: goals.chain(scene.start.map(|start| (start, PaletteIndex::START))).collect(),
        label_width: compute_label_width(scene),
    };
    let has_two_byte_cells =
        glyphs == Glyphs::Ascii && renderer.label_width.is_none() && !scene.has_thin_walls;
    let (mut colours, mut line) = (Vec::new(), Vec::new());
    for row in 0..scene.maze.rows() {
        renderer.compute_row_colours(row, &mut colours);
        line.clear();
        if has_two_byte_cells {
            renderer.render_two_byte_row(&colours, &mut line);
        } else {
            renderer.render_row(row, &colours, &mut line)?;
        }
        if !scene.has_thin_walls {
            line.pop_if(|byte| *byte == b' ');
        }
        out.write_all(&line)?;
        out.write_all(b"\n")?;
    }
    Ok(())
}

/// The two-character glyphs that depend on the character set and on the scene.
#[derive(Clone, Copy)]
struct GlyphTable {
    wall: &'static str,
    floor: &'static str,
    reachable: &'static str,
    route: &'static str,
}

impl GlyphTable {
    /// Selects the glyphs for `scene` in the character set `glyphs`.
    fn for_scene(scene: &Scene, glyphs: Glyphs) -> Self {
        // Without a frame, whitespace would show neither the extent of the floor nor the cell width.
        let is_floor_dotted = scene.heat_map.is_none() && !has_frame(&scene.maze.floor);
        let (floor, reachable) = if is_floor_dotted { (". ", "~ ") } else { ("  ", ". ") };
        match glyphs {
            // A bare maze has a space after each cell, so that it is read back at the same size.
            Glyphs::Ascii if scene.is_bare() => Self { wall: "# ", floor, reachable, route: "o " },
            // Solid walls make a route easier to see.
            Glyphs::Ascii => Self { wall: "##", floor, reachable, route: "o " },
            Glyphs::Blocks | Glyphs::Coloured => {
                Self { wall: "██", floor, reachable: "░░", route: "● " }
            }
        }
    }

    /// Returns the glyph for a cell of `colour`.
    fn get_glyph(self, colour: PaletteIndex) -> &'static str {
        match colour {
            _ if let Some(level) = colour.gradient_level() => {
                GRADIENT_GLYPHS[usize::from(level) * GRADIENT_GLYPHS.len()
                    / usize::from(PaletteIndex::GRADIENT_LEVEL_COUNT)]
            }
            PaletteIndex::WALL => self.wall,
            PaletteIndex::FLOOR => self.floor,
            PaletteIndex::ROUTE => self.route,
            PaletteIndex::START => "S ",
            PaletteIndex::GOAL => "G ",
            _ => self.reachable,
        }
    }
}

/// Returns the glyph for a `cell` of `colour` with thin walls: `+` for a crossing of wall lines,
/// and `--` or `|` for a wall. A cell in an odd column is two characters wide, and one in an even
/// column is one.
fn get_thin_glyph(cell: Loc, colour: PaletteIndex) -> &'static str {
    let wall = [["+", "--"], ["|", "##"]][cell.row % 2][cell.col % 2];
    let table = GlyphTable { wall, floor: "  ", reachable: ". ", route: "o " };
    &table.get_glyph(colour)[..wall.len()]
}

/// Returns the ANSI style for a cell of `colour`.
fn get_ansi_style(colour: PaletteIndex) -> Style {
    let ansi_colour = colour.to_ansi_colour();
    match colour {
        PaletteIndex::WALL | PaletteIndex::FLOOR => {
            Style::new().fg_color(PaletteIndex::WALL.to_ansi_colour())
        }
        PaletteIndex::START | PaletteIndex::GOAL => {
            Style::new().fg_color(ansi_colour).bold().invert()
        }
        _ if colour.gradient_level().is_some() => {
            AnsiColor::Black.on_default().bg_color(ansi_colour)
        }
        _ => Style::new().fg_color(ansi_colour).bold(),
    }
}

/// Returns true if all four corners of `floor`, and at least 80% of its border, are walls.
fn has_frame(floor: &BitGrid) -> bool {
    if floor.rows().min(floor.cols()) < 3 {
        return false;
    }
    let bounds = Rect::from_grid(floor);
    let is_mostly_wall = 5 * bounds.count_border_cells(floor) <= bounds.border_cell_count();
    is_mostly_wall && bounds.corners().into_iter().all(|corner| !floor.get(corner))
}

/// Returns the length of the longest label in the heat map of `scene`, or `None` if there is no
/// label or a labelled row would exceed the maximum line width.
fn compute_label_width(scene: &Scene) -> Option<usize> {
    let label_width = scene.heat_map.as_ref()?.labels().map(|(_, label)| label.len()).max()?;
    let line_width = (label_width + 1) * scene.maze.cols();
    scene.line_room.is_none_or(|max_line_width| line_width <= max_line_width).then_some(label_width)
}

/// Renders the rows of a scene as text.
struct GridRenderer<'a> {
    scene: &'a Scene<'a>,
    glyphs: Glyphs,
    glyph_table: GlyphTable,
    route_mask: Option<RouteMask>,
    /// The colour of each endpoint. The map is ordered, so that one row can be looked up.
    endpoints: BTreeMap<Loc, PaletteIndex>,
    /// The width to which heat map labels are padded, or `None` if they are not shown.
    label_width: Option<usize>,
}

impl GridRenderer<'_> {
    /// Replaces the contents of `colours` with the topmost colour of each cell in `row`.
    fn compute_row_colours(&self, row: usize, colours: &mut Vec<PaletteIndex>) {
        let mut bits = BitRow::default();
        let cols = self.scene.maze.cols();
        self.scene.maze.floor.read_row(row, &mut bits);
        colours.clear();
        colours.extend(
            (0..cols)
                .map(|col| if bits.get(col) { PaletteIndex::FLOOR } else { PaletteIndex::WALL }),
        );
        if let Some(heat_map) = &self.scene.heat_map {
            for (colour, &heat_colour) in colours.iter_mut().zip(heat_map.get_row_colours(row)) {
                if heat_colour != PaletteIndex::FLOOR {
                    *colour = heat_colour;
                }
            }
        }
        let route_cells = self.route_mask.as_ref().map(|mask| &mask.cells);
        for (cells, colour) in [
            (self.scene.reachable.as_ref(), PaletteIndex::VISITED),
            (route_cells, PaletteIndex::ROUTE),
        ] {
            let Some(cells) = cells else { continue };
            cells.read_row(row, &mut bits);
            bits.runs().for_each(|run| colours[run].fill(colour));
        }
        for (endpoint, &colour) in self.endpoints.range(Loc::new(row, 0)..Loc::new(row, cols)) {
            colours[endpoint.col] = colour;
        }
    }

    /// Fills `line` with the glyphs for `colours`. This is the fast path for two-byte glyphs.
    fn render_two_byte_row(&self, colours: &[PaletteIndex], line: &mut Vec<u8>) {
        let get_bytes = |colour: PaletteIndex| {
            self.glyph_table.get_glyph(colour).as_bytes().as_chunks::<2>().0[0]
        };
        let wall_and_floor_bytes = [PaletteIndex::WALL, PaletteIndex::FLOOR].map(get_bytes);
        line.resize(2 * colours.len(), 0);
        for (cell_bytes, &colour) in line.as_chunks_mut().0.iter_mut().zip(colours) {
            *cell_bytes = match colour {
                PaletteIndex::WALL | PaletteIndex::FLOOR => {
                    wall_and_floor_bytes[usize::from(matches!(colour, PaletteIndex::FLOOR))]
                }
                _ => get_bytes(colour),
            };
        }
    }

    /// Appends the cells of `row`, whose colours are `colours`, to `line`, with any ANSI styles.
    fn render_row(
        &self,
        row: usize,
        colours: &[PaletteIndex],
        line: &mut Vec<u8>,
    ) -> io::Result<()> {
        // The alternate format `{:#}` resets a style.
        let mut current_style = Style::new();
        for (col, &colour) in colours.iter().enumerate() {
            if self.glyphs == Glyphs::Coloured
                && let style = get_ansi_style(colour)
                && style != current_style
            {
                write!(line, "{current_style:#}{style}")?;
                current_style = style;
            }
            self.render_cell(Loc::new(row, col), colour, line)?;
        }
        write!(line, "{current_style:#}")
    }

    /// Appends the glyph or the label for a `cell` of `colour` to `line`.
    fn render_cell(&self, cell: Loc, colour: PaletteIndex, line: &mut Vec<u8>) -> io::Result<()> {
        if self.scene.has_thin_walls {
            return line.write_all(get_thin_glyph(cell, colour).as_bytes());
        }
        let glyph = match (colour, &self.route_mask) {
            (PaletteIndex::ROUTE, Some(route_mask)) => {
                route_mask.get_box_glyph(cell).unwrap_or("o ")
            }
            _ => self.glyph_table.get_glyph(colour),
        };
        if let (Some(width), Some(heat_map)) = (self.label_width, &self.scene.heat_map) {
            if colour.gradient_level().is_some() {
                return write!(
                    line,
                    "{:>width$} ",
                    heat_map.format_label(cell).unwrap_or_default()
                );
            }
            // The padding continues a wall, or a route that enters from the left.
            let padding = match glyph {
                "##" => "#",
                "██" => "█",
                "━━" | "┛ " | "┓ " => "━",
                _ => " ",
            };
            line.extend_from_slice(padding.repeat(width - 1).as_bytes());
        }
        line.write_all(glyph.as_bytes())
    }
}

/// The cells of a route and the cardinal moves between them.
struct RouteMask {
    /// Every cell of the route except its end.
    cells: BitGrid,
    /// The moves between the cells, or `None` in ASCII, which does not draw the moves.
    edges: Option<RouteEdges>,
}

/// The cardinal moves of a route, each stored at the upper or the left of its two cells.
struct RouteEdges {
    vertical: BitGrid,
    horizontal: BitGrid,
}

impl RouteMask {
    /// Marks `route` in grids of the size of `floor`, with its moves unless `glyphs` is ASCII.
    fn new(route: &Route, floor: &BitGrid, glyphs: Glyphs) -> Self {
        let create_grid = || BitGrid::new(floor.rows(), floor.cols());
        let mut cells = create_grid();
        let mut edges = (glyphs != Glyphs::Ascii)
            .then(|| RouteEdges { vertical: create_grid(), horizontal: create_grid() });
        let mut leg_start = route.start();
        for (direction, move_count) in route.legs() {
            let leg_cells = (0..move_count).map(move |index| leg_start.step_by(direction, index));
            leg_start = leg_start.step_by(direction, move_count);
            leg_cells.clone().for_each(|cell| cells.set(cell, true));
            let edge_grid = match (&mut edges, direction) {
                (Some(edges), Direction::Up | Direction::Down) => &mut edges.vertical,
                (Some(edges), Direction::Left | Direction::Right) => &mut edges.horizontal,
                _ => continue,
            };
            leg_cells.for_each(|cell| edge_grid.set(cell.min(cell.step(direction)), true));
        }
        Self { cells, edges }
    }

    /// Returns the box-drawing glyph that connects `cell` to its neighbours on the route, or `None`
    /// in ASCII.
    fn get_box_glyph(&self, cell: Loc) -> Option<&'static str> {
        let RouteEdges { vertical, horizontal } = self.edges.as_ref()?;
        let (has_up, has_down) = (vertical.get(cell.step(Direction::Up)), vertical.get(cell));
        let (has_left, has_right) =
            (horizontal.get(cell.step(Direction::Left)), horizontal.get(cell));
        Some(match [has_up, has_down, has_left, has_right] {
            [true, true, ..] => "┃ ",
            [.., true, true] => "━━",
            [true, _, true, _] => "┛ ",
            [true, _, _, true] => "┗━",
            [_, true, true, _] => "┓ ",
            [_, true, _, true] => "┏━",
            [.., true] => "●━",
            _ => "● ",
        })
    }
}
