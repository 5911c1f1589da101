//! Parallel `map` and `join`.
//!
//! All work runs on the calling thread if the `threads` feature is off or no thread can be spawned.

/// The smallest job, in cells visited by a search, that takes longer than waking the thread pool.
const MIN_PARALLEL_CELLS: usize = 50_000;

/// Returns true if rayon has a thread pool to use: the caller's, or else the global one.
#[cfg(feature = "threads")]
fn has_pool() -> bool {
    use std::error::Error;
    // `build_global` also fails if the pool already exists. Only a spawn failure has a source.
    static HAS_GLOBAL_POOL: std::sync::LazyLock<bool> = std::sync::LazyLock::new(|| {
        rayon::ThreadPoolBuilder::new()
            .build_global()
            .err()
            .is_none_or(|error| error.source().is_none())
    });
    rayon::current_thread_index().is_some() || *HAS_GLOBAL_POOL
}

/// Returns the number of worker threads: one per core, unless `RAYON_NUM_THREADS` overrides it.
pub fn thread_count() -> usize {
    #[cfg(feature = "threads")]
    if has_pool() {
        return rayon::current_num_threads();
    }
    1
}

/// Calls `run_job` on each of `jobs` in parallel, and returns the results in input order.
pub fn map<Job: Send, T: Send>(
    jobs: impl IntoIterator<Item = Job>,
    run_job: impl Fn(Job) -> T + Sync,
) -> Vec<T> {
    let jobs: Vec<_> = jobs.into_iter().collect();
    #[cfg(feature = "threads")]
    if jobs.len() > 1 && has_pool() {
        use rayon::prelude::*;
        return jobs.into_par_iter().map(&run_job).collect();
    }
    jobs.into_iter().map(run_job).collect()
}

/// Like [`map`], but sequential if `cost_in_cells` is below [`MIN_PARALLEL_CELLS`].
///
/// `cost_in_cells` estimates the total work, as the number of cells that a search would visit in
/// the same time.
pub(crate) fn map_if_large<Job: Send, T: Send>(
    cost_in_cells: usize,
    jobs: impl IntoIterator<Item = Job>,
    run_job: impl Fn(Job) -> T + Sync,
) -> Vec<T> {
    if cost_in_cells < MIN_PARALLEL_CELLS {
        jobs.into_iter().map(run_job).collect()
    } else {
        map(jobs, run_job)
    }
}

/// A second thread for a series of [`Self::join`] calls. It starts faster than the global pool does.
pub(crate) struct HelperThread {
    /// A pool of one thread, or `None` if the jobs must run sequentially.
    #[cfg(feature = "threads")]
    pool: Option<rayon::ThreadPool>,
}

impl HelperThread {
    /// Starts the thread, unless only one may run or the caller is a rayon worker.
    ///
    /// While a worker waited for another thread, rayon would give it more of the caller's tasks,
    /// which could need a lock that it already holds.
    pub fn start() -> Self {
        Self {
            #[cfg(feature = "threads")]
            pool: (rayon::current_thread_index().is_none()
                && std::env::var_os("RAYON_NUM_THREADS").is_none_or(|count| count != "1"))
            .then(|| rayon::ThreadPoolBuilder::new().num_threads(1).build().ok())
            .flatten(),
        }
    }

    /// Runs `job_a` on this thread and `job_b` on the calling thread, and returns both results.
    pub fn join<A: Send, B>(
        &self,
        job_a: impl FnOnce() -> A + Send,
        job_b: impl FnOnce() -> B,
    ) -> (A, B) {
        #[cfg(feature = "threads")]
        if let Some(pool) = &self.pool {
            let mut result_a = None;
            let result_b = pool.in_place_scope(|scope| {
                scope.spawn(|_| result_a = Some(job_a()));
                job_b()
            });
            return (result_a.expect("the scope has waited for job_a"), result_b);
        }
        (job_a(), job_b())
    }
}

/// Runs `job_a` on a new [`HelperThread`] and `job_b` on the calling thread, and returns both
/// results. A new thread gets an idle core more reliably than one that has been asleep.
pub(crate) fn join<A: Send, B>(
    job_a: impl FnOnce() -> A + Send,
    job_b: impl FnOnce() -> B,
) -> (A, B) {
    HelperThread::start().join(job_a, job_b)
}

/// Like [`join`], but sequential unless `is_large` is true.
pub(crate) fn join_if<A: Send, B>(
    is_large: bool,
    job_a: impl FnOnce() -> A + Send,
    job_b: impl FnOnce() -> B,
) -> (A, B) {
    if is_large { join(job_a, job_b) } else { (job_a(), job_b()) }
}

#[cfg(all(test, feature = "threads"))]
mod tests {
    #[test]
    fn join_on_pool_thread_runs_both_jobs_on_that_thread() {
        // The sleep gives the idle pool thread time to steal a job, if `join` allowed that.
        let job = || {
            std::thread::sleep(std::time::Duration::from_millis(50));
            std::thread::current().id()
        };
        let pool = rayon::ThreadPoolBuilder::new().num_threads(2).build().unwrap();
        let (caller_id, worker_ids) = pool.install(|| (job(), super::join(job, job)));
        assert_eq!(worker_ids, (caller_id, caller_id));
    }
}
