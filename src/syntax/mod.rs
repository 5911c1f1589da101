//! Text primitives that the maze reader and the answer parser share: lines, positions, comments
//! and the lexer. Text is handled as bytes, because a title may be in any encoding.

pub mod comments;
mod delimiter;
mod error;
pub mod lexer;
mod lines;
mod position;
pub mod symbols;
mod text;

pub use delimiter::CellDelimiter;
pub use error::{Diagnostic, ParseError, TextError};
pub use lexer::{parse_integer, parse_integer_list};
pub use lines::{Line, LineReader, decode_utf8, max_text_bytes, split_line, split_lines};
pub use position::{Position, PositionCursor};
pub use text::{
    char_count, char_len, count_leading, indent_len, normalize, string_literal_len, trim_end,
};
