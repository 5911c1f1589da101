//! Processes many files or mazes in parallel batches, and yields the results in input order.

use super::input::Input;
use super::message::Result;
use crate::output::Progress;
use mazesolve::__private::parallel;
use mazesolve::{Document, ReadError, ReadOptions};
use std::iter;
use std::time::{Duration, Instant};

/// The maximum number of files or mazes in a batch.
const MAX_BATCH_LEN: usize = 512;
/// A batch of files or mazes that are processed in parallel ends once it has this many bytes and an
/// item for each thread, which bounds memory use.
const TARGET_BATCH_BYTES: u64 = 1 << 20;

/// Returns a lazy iterator over each of `inputs` and the result of `process` for it.
///
/// With one input, `process` receives `progress` and reports its own stages. With several,
/// `progress` counts the files and `process` receives a disabled handle.
pub fn process_inputs<'a, T: Send>(
    mut inputs: &'a [Input<'a>],
    progress: &'a Progress,
    process: impl Fn(Input<'a>, &Progress) -> T + Sync + 'a,
) -> impl Iterator<Item = (Input<'a>, T)> {
    let is_single_input = inputs.len() == 1;
    progress.begin_stage("working", Some(inputs.len() as u64));
    let file_progress = if is_single_input { progress.clone() } else { Progress::disabled() };
    let batch_results = iter::from_fn(move || {
        let batch = split_off_batch(&mut inputs)?;
        Some(parallel::map(batch, |&input| (input, process(input, &file_progress))))
    });
    batch_results.flatten().inspect(|_| progress.increment())
}

/// A maze that has been read from an input.
pub struct MazeJob<'a> {
    /// The input, with the index of the maze.
    pub input: Input<'a>,
    pub document: Document,
    /// The time spent reading `document`.
    pub read_time: Duration,
}

/// The mazes of one input that have not been read.
type Documents = Box<dyn Iterator<Item = Result<Document, ReadError>> + Send>;

/// Returns a lazy iterator over each maze of `inputs` and the result of `process` for it, or the
/// error that ends an input. With `requires_single_maze`, a second maze in an input is an error.
///
/// `process` receives `progress` only for the single maze of a single input.
pub fn process_mazes<'a, T: Send>(
    inputs: &'a [Input<'a>],
    options: &'a ReadOptions,
    requires_single_maze: bool,
    progress: &'a Progress,
    process: &'a (impl Fn(MazeJob<'a>, &Progress) -> Result<T> + Sync),
) -> impl Iterator<Item = (Input<'a>, Result<T>)> {
    let process_batch = move |input, documents: &mut Option<Documents>, progress: &Progress| {
        parallel::map(read_batch(input, documents), |job| match job {
            Ok(job) if job.input.maze_index.is_none() => (input, process(job, progress)),
            Ok(job) => (job.input, process(job, &Progress::disabled())),
            Err(error) => (input, Err(error)),
        })
    };
    let first_batches = process_inputs(inputs, progress, move |input, progress| {
        let mut documents: Option<Documents> = Some(match input.open(progress) {
            Ok(reader) if requires_single_maze => {
                let options = options.clone();
                Box::new(iter::once_with(move || Document::read(reader, &options)))
            }
            Ok(reader) => Box::new(Document::read_all(reader, options)),
            Err(error) => Box::new(iter::once(Err(error.into()))),
        });
        (process_batch(input, &mut documents, progress), documents)
    });
    first_batches.flat_map(move |(input, (first_batch, mut documents))| {
        let later_batches = iter::from_fn(move || {
            documents.is_some().then(|| process_batch(input, &mut documents, progress))
        });
        first_batch.into_iter().chain(later_batches.flatten())
    })
}

/// Reads the next batch of the mazes of `input`. After the last maze, `documents` becomes `None`,
/// which closes the file.
fn read_batch<'a>(input: Input<'a>, documents: &mut Option<Documents>) -> Vec<Result<MazeJob<'a>>> {
    let mut jobs = Vec::new();
    let mut byte_count = 0;
    while jobs.len() < MAX_BATCH_LEN
        && (byte_count < TARGET_BATCH_BYTES || jobs.len() < parallel::thread_count())
    {
        let start_time = Instant::now();
        let Some(result) = documents.as_mut().and_then(Iterator::next) else {
            *documents = None;
            break;
        };
        jobs.push(result.map_err(|error| input.convert_error(&error)).map(|document| {
            byte_count += document.buffered_len() as u64;
            let mut input = input;
            input.maze_index = document.index();
            MazeJob { input, document, read_time: start_time.elapsed() }
        }));
    }
    jobs
}

/// Removes the next batch from the front of `inputs` and returns it, or `None` if none remains.
fn split_off_batch<'a, 'b>(inputs: &mut &'a [Input<'b>]) -> Option<&'a [Input<'b>]> {
    let mut file_count = 1;
    let mut byte_count = 0;
    while file_count < inputs.len().min(MAX_BATCH_LEN) {
        byte_count += inputs[file_count - 1].query_size().unwrap_or(TARGET_BATCH_BYTES);
        if byte_count >= TARGET_BATCH_BYTES && file_count >= parallel::thread_count() {
            break;
        }
        file_count += 1;
    }
    inputs.split_off(..file_count)
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::path::PathBuf;

    #[test]
    fn results_keep_input_order_across_batches() {
        let paths: Vec<PathBuf> =
            (0..MAX_BATCH_LEN + 3).map(|index| format!("missing-{index}").into()).collect();
        let inputs: Vec<_> = paths.iter().map(|path| Input::new(path)).collect();
        let results: Vec<_> =
            process_inputs(&inputs, &Progress::disabled(), |input, _| input.path().to_owned())
                .map(|(_, path)| path)
                .collect();
        assert_eq!(results, paths);
    }
}
