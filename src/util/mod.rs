//! General-purpose code that knows nothing about mazes.

pub mod enum_names;
pub mod escape;
pub mod parallel;
pub mod word_buffer;
