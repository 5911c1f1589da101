//! Error rates of inferring the wall symbol and the endpoints, on random mazes of each common kind.
//!
//! A misread is an accepted input whose puzzle differs from the intended one. Some small grids are
//! valid under two interpretations, so a few kinds tolerate misreads. Rejections are bounded too.
//! Where rejection is the intended result, the error kind is asserted instead.

mod endpoints;
mod samples;
mod wall_symbol;

use crate::common::random::Random;
use mazesolve::{Puzzle, ReadErrorKind};
use samples::Sample;

/// The number of samples of each kind, with the seeds `0..SAMPLE_COUNT`.
const SAMPLE_COUNT: usize = 3000;

/// A sample that the reader rejected.
struct Rejection {
    kind: ReadErrorKind,
    text: String,
}

/// The samples of one kind that were not read as intended.
#[derive(Default)]
struct ReadResults {
    misread_texts: Vec<String>,
    rejections: Vec<Rejection>,
}

impl ReadResults {
    /// Asserts that at most `limit` samples per thousand were misread.
    #[track_caller]
    fn assert_max_misread_permille(&self, limit: usize) -> &Self {
        let count = self.misread_texts.len();
        assert!(
            1000 * count <= limit * SAMPLE_COUNT,
            "{count} of {SAMPLE_COUNT} were misread, such as\n{}",
            self.misread_texts[0]
        );
        self
    }

    /// Asserts that at most `limit` samples per thousand were rejected.
    #[track_caller]
    fn assert_max_rejected_permille(&self, limit: usize) -> &Self {
        let count = self.rejections.len();
        assert!(
            1000 * count <= limit * SAMPLE_COUNT,
            "{count} of {SAMPLE_COUNT} were rejected, such as: {}\n{}",
            self.rejections[0].kind,
            self.rejections[0].text
        );
        self
    }

    /// Asserts that the error kind of every rejection satisfies `is_expected_kind`.
    #[track_caller]
    fn assert_rejection_kinds(&self, is_expected_kind: impl Fn(&ReadErrorKind) -> bool) -> &Self {
        for Rejection { kind, text } in &self.rejections {
            assert!(is_expected_kind(kind), "unexpected error: {kind}\n{text}");
        }
        self
    }
}

/// Reads [`SAMPLE_COUNT`] samples from `generate_sample`, and returns the misreads and rejections.
fn read_samples(generate_sample: impl Fn(&mut Random) -> Sample) -> ReadResults {
    let mut results = ReadResults::default();
    for seed in 0..SAMPLE_COUNT {
        let sample = generate_sample(&mut Random::new(seed as u64));
        match Puzzle::read(sample.text.as_bytes(), &sample.options) {
            Ok(puzzle) if sample.is_misread_as(&puzzle) => results.misread_texts.push(sample.text),
            Ok(_) => {}
            Err(error) => {
                results.rejections.push(Rejection { kind: error.kind, text: sample.text })
            }
        }
    }
    results
}
