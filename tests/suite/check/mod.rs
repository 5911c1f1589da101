//! Tests of answer parsing and validation.

mod answer_syntax;
mod explanations;
mod random_answers;
mod written_routes;
