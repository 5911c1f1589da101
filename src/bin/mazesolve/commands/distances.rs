//! `mazesolve distances`: prints the distance from the nearest start to every cell.

use crate::cli::exit::ExitStatus;
use crate::cli::message::Result;
use crate::cli::{DistanceFormat, DistancesArgs, input};
use crate::output::Output;
use mazesolve::write::{self, Scene};
use mazesolve::{Distances, Starts};

/// Reads the maze, and writes its distances as text, as JSON or as a heat map.
///
/// # Errors
///
/// Fails if the flags or the maze are invalid, or the output cannot be written.
pub fn run(args: &DistancesArgs) -> Result<ExitStatus> {
    let inputs = input::resolve_inputs(args.file.as_slice(), input::NO_MAZE_HELP)?;
    let options = args.symbols.to_read_options(args.moves.diagonal)?;
    let directions = args.moves.resolve_directions()?;
    let format = args.output.resolve_format(args.format)?;
    let mut output = Output::open(&args.output, &inputs)?;
    let progress = output.start_progress(&inputs, false);
    let starts =
        inputs[0].read_with(&progress, |reader| Starts::read(reader, &options, &args.start))?;

    progress.begin_stage("measuring", None);
    let distances = match directions {
        Some(directions) => Distances::with_directions(&starts.maze, &starts.cells, directions),
        None => Distances::new(&starts.maze, &starts.cells, options.diagonal),
    };

    progress.begin_stage("writing", None);
    let unit = starts.maze.unit();
    match format {
        DistanceFormat::Text => {
            output.write_with(|writer| write::distances_in(unit, &distances, writer))?
        }
        DistanceFormat::Json => {
            output.write_with(|writer| write::distances_json_in(unit, &distances, writer))?;
        }
        DistanceFormat::HeatMap(render_format) => {
            let mut scene = Scene::heat_map(&starts.maze, &distances);
            scene.numbering = Some(starts.base);
            output.render_scene(scene, render_format, "")?;
        }
    }
    output.finish()?;
    Ok(ExitStatus::Success)
}
