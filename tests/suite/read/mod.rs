//! Tests of reading mazes from text and from images.

mod bilevel_image;
mod hints;
mod inference;
mod png_round_trip;
mod rooms;
mod scanned_image;
mod several_mazes;
mod text_formats;
