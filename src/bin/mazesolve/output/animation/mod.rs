//! `--animate`: runs a search and shows each of its steps in the terminal.

mod screen;

use super::minimap::MinimapRenderer;
use super::{is_dumb_terminal, query_terminal_size};
use crate::cli::message::{Message, Result};
use mazesolve::__private::Minimap;
use mazesolve::write::{Scene, Show, Step};
use mazesolve::{Puzzle, Solver};
use screen::{AlternateScreen, PlaybackCommand};
use std::io::{self, Write};
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

/// The duration of an animation at the initial speed, unless [`MAX_INITIAL_STEP_SECONDS`] applies.
const TARGET_DURATION_SECONDS: f64 = 10.0;
/// The maximum duration of one step of the search at the initial speed, which shortens the
/// animation of a small maze.
const MAX_INITIAL_STEP_SECONDS: f64 = 0.25;
/// The shortest step duration that the `+` key can select.
const MIN_STEP_SECONDS: f64 = 1e-9;
/// The longest step duration that the `-` key can select.
const MAX_STEP_SECONDS: f64 = 4.0;
/// The minimum time between two frames. Search steps that are shorter than this interval share a
/// frame.
const MIN_FRAME_INTERVAL: Duration = Duration::from_millis(40);

/// The number of terminal columns reserved for the label of the line that lists the queue, the
/// stack or the path.
const STATE_LABEL_COLUMNS: usize = 20;
/// The number of terminal columns allowed for each cell on the line that lists the queue, the stack
/// or the path.
const COLUMNS_PER_LISTED_CELL: usize = 8;

const KEY_HELP_PLAYING: &str = "Space pauses, → steps, + and - set the speed, q ends";
const KEY_HELP_PAUSED: &str = "paused: Space plays, → steps, + and - set the speed, q ends";

/// Animates the search of `solver` on `puzzle`, and then prints the final frame to standard output.
///
/// A dumb terminal receives only the final frame.
///
/// # Errors
///
/// Fails if the terminal cannot be written or is closed.
pub fn play_search(puzzle: &Puzzle, solver: Solver, has_color: bool) -> Result<()> {
    run_animation(puzzle, solver, has_color)
        .map_err(|error| Message::from_write_error("to the terminal", &error))
}

/// Implements [`play_search`], without the error context.
fn run_animation(puzzle: &Puzzle, solver: Solver, has_color: bool) -> io::Result<()> {
    let replay = Show::new(puzzle, solver, None);
    let algorithm = solver.algorithm();
    let is_dumb = is_dumb_terminal();
    let mut max_size = query_terminal_size();
    // After a full-width line, the escape that erases to the end of the line erases its last
    // column.
    max_size.columns = max_size.columns.saturating_sub(1);
    let (renderer, mut minimap) =
        MinimapRenderer::fit_scene(&Scene::unsolved(puzzle), max_size, has_color && !is_dumb);
    let legend = renderer.render_legend(&minimap, algorithm);

    // The search runs twice. Counting its steps first sets the speed without storing any step.
    let step_count = replay.step_count();
    let step_seconds = MAX_INITIAL_STEP_SECONDS.min(TARGET_DURATION_SECONDS / step_count as f64);
    // Once `player` is `None`, the search runs to completion without frames.
    let mut player = if is_dumb { None } else { Some(PlaybackController::new(step_seconds)?) };
    let mut playback_result = Ok(());
    let route = replay.play(&mut |step| {
        minimap.apply_step(step);
        let render = || {
            let title = format!("{algorithm}, step {} of {step_count}", step.number);
            render_frame(&renderer, &minimap, step, &title, &legend)
        };
        match player.as_mut().map(|player| player.play_step(render)) {
            None | Some(Ok(ControlFlow::Continue(()))) => {}
            Some(Ok(ControlFlow::Break(()))) => player = None,
            Some(Err(error)) => {
                player = None;
                playback_result = Err(error);
            }
        }
        ControlFlow::Continue(())
    });
    // Leave the alternate screen, so that the final frame remains visible after the exit.
    drop(player);
    playback_result?;

    minimap.draw_final_route(route.as_ref());
    let final_frame = renderer.render_lines(&minimap).join("\n");
    let outcome = route.map_or("no route".into(), |route| route.length().in_words());
    writeln!(io::stdout(), "{final_frame}\n{algorithm}: {outcome}, in {step_count} steps\n{legend}")
}

/// Returns the lines of one frame: `minimap`, `title` with the action of `step`, the contents of
/// the queue, stack or path, and `legend`.
fn render_frame(
    renderer: &MinimapRenderer,
    minimap: &Minimap,
    step: &Step,
    title: &str,
    legend: &str,
) -> Vec<String> {
    let best_length = step.best.map_or(String::new(), |length| format!("; best {length}"));
    // Coordinates are omitted if the minimap does not show individual cells.
    let search_state = if minimap.downscale_factor() == 1 {
        let free_columns = query_terminal_size().columns.saturating_sub(STATE_LABEL_COLUMNS);
        step.state(free_columns / COLUMNS_PER_LISTED_CELL)
    } else {
        String::new()
    };
    let mut lines = renderer.render_lines(minimap);
    lines.extend([format!("{title}: {}{best_length}", step.action()), search_state, legend.into()]);
    lines
}

/// Paces the frames and handles the playback keys.
struct PlaybackController {
    screen: AlternateScreen,
    /// The playback duration of one step.
    step_seconds: f64,
    /// The total playback duration of the steps since the last frame.
    pending_seconds: f64,
    last_frame_time: Instant,
    is_paused: bool,
}

impl PlaybackController {
    /// Enters the alternate screen, and starts playing at `step_seconds` per step.
    fn new(step_seconds: f64) -> io::Result<Self> {
        Ok(Self {
            screen: AlternateScreen::enter()?,
            step_seconds,
            pending_seconds: 0.0,
            last_frame_time: Instant::now(),
            is_paused: false,
        })
    }

    /// Accounts for one step, and displays the lines from `render` if a frame is due.
    ///
    /// Returns `Break` if the user quits.
    fn play_step(&mut self, render: impl Fn() -> Vec<String>) -> io::Result<ControlFlow<()>> {
        self.pending_seconds += self.step_seconds;
        // Keys are polled only during a frame. At the highest speed `pending_seconds` hardly grows,
        // so elapsed time triggers a frame too.
        let is_frame_due = self.pending_seconds >= MIN_FRAME_INTERVAL.as_secs_f64()
            || self.last_frame_time.elapsed() >= MIN_FRAME_INTERVAL;
        if !is_frame_due && !self.is_paused {
            return Ok(ControlFlow::Continue(()));
        }
        let frame_duration = Duration::from_secs_f64(std::mem::take(&mut self.pending_seconds));
        let result = self.display_frame_until(render, self.last_frame_time + frame_duration);
        self.last_frame_time = Instant::now();
        result
    }

    /// Displays the lines from `render` and handles keys, until `deadline` or until the user steps
    /// or quits. The deadline does not apply while playback is paused.
    fn display_frame_until(
        &mut self,
        render: impl Fn() -> Vec<String>,
        deadline: Instant,
    ) -> io::Result<ControlFlow<()>> {
        loop {
            let mut lines = render();
            lines.push(if self.is_paused { KEY_HELP_PAUSED } else { KEY_HELP_PLAYING }.into());
            self.screen.draw_lines(&lines)?;
            let active_deadline = (!self.is_paused).then_some(deadline);
            let Some(command) = self.screen.wait_for_command(active_deadline)? else {
                return Ok(ControlFlow::Continue(()));
            };
            match command {
                PlaybackCommand::Quit => return Ok(ControlFlow::Break(())),
                PlaybackCommand::SingleStep => {
                    self.is_paused = true;
                    return Ok(ControlFlow::Continue(()));
                }
                PlaybackCommand::TogglePause => self.is_paused = !self.is_paused,
                PlaybackCommand::SpeedUp => {
                    self.step_seconds = (self.step_seconds / 2.0).max(MIN_STEP_SECONDS);
                }
                PlaybackCommand::SlowDown => {
                    self.step_seconds = (self.step_seconds * 2.0).min(MAX_STEP_SECONDS);
                }
                PlaybackCommand::Redraw => {}
            }
        }
    }
}
