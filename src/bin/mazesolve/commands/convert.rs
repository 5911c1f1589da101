//! The `convert` command, which writes a maze in another format without solving it.

use crate::cli::exit::ExitStatus;
use crate::cli::input;
use crate::cli::message::Result;
use crate::cli::{ConvertArgs, MazeFormat, RenderFormat};
use crate::output::{Output, apply_thin_walls};
use mazesolve::write::{self, Scene};
use mazesolve::{Contents, Document, ReadOptions};

/// Reads the input maze and writes it in the format that `args` selects.
pub fn run(args: &ConvertArgs) -> Result<ExitStatus> {
    let inputs = input::resolve_inputs(args.file.as_slice(), input::NO_MAZE_HELP)?;
    let format = args.maze_output.resolve_format()?;
    // Ambiguous walls are accepted for image output, which lets the user inspect what was detected.
    let allows_doubt =
        matches!(format, MazeFormat::Rendered(RenderFormat::Svg | RenderFormat::Png));
    let options =
        ReadOptions { wants_cells: true, allows_doubt, ..args.read.to_read_options(None)? };
    let mut output = Output::open(&args.maze_output.output, &inputs)?;
    let progress = output.start_progress(&inputs, false);
    let shows_endpoints = matches!(format, MazeFormat::Rendered(RenderFormat::Svg));
    let contents = inputs[0].read_with(&progress, |reader| {
        let document = Document::read(reader, &options)?;
        if shows_endpoints {
            document.into_lenient_contents()
        } else {
            document.into_maze().map(Contents::Maze)
        }
    })?;
    let (mut maze_scene, puzzle_scene) = match &contents {
        Contents::Maze(maze) => (Scene::bare(maze), None),
        Contents::Puzzle(puzzle) => (Scene::bare(&puzzle.maze), Some(Scene::unsolved(puzzle))),
    };
    maze_scene.numbering = Some(options.base.unwrap_or_default());
    progress.begin_stage("writing", None);
    write_maze(maze_scene, puzzle_scene, format, args.maze_output.thin, &mut output)?;
    output.finish().map(|()| ExitStatus::Success)
}

/// Writes `maze_scene` to `output` in `format`, with thin walls if `has_thin_walls` is true.
///
/// An SVG shows `puzzle_scene` instead, if there is one. The other formats omit the endpoints, so
/// that they can be read back as the same maze.
pub fn write_maze(
    maze_scene: Scene,
    puzzle_scene: Option<Scene>,
    format: MazeFormat,
    has_thin_walls: bool,
    output: &mut Output,
) -> Result<()> {
    match (format, puzzle_scene) {
        (MazeFormat::Digits, _) => {
            output.write_with(|writer| write::digits(maze_scene.maze(), writer))
        }
        (MazeFormat::Rendered(RenderFormat::Svg), Some(scene)) => {
            output.render_scene(apply_thin_walls(scene, has_thin_walls)?, RenderFormat::Svg, "")
        }
        (MazeFormat::Rendered(render_format), _) => {
            output.render_scene(apply_thin_walls(maze_scene, has_thin_walls)?, render_format, "")
        }
    }
}
