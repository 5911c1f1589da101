//! Cells, directions, lengths and rectangles.

mod direction;
mod direction_set;
mod index_base;
mod length;
mod loc;
mod order;
mod rect;
mod size_limit;
mod unit;

pub use direction::{Diagonal, Direction};
pub use direction_set::{DirectionSet, InvalidDirectionSetError};
pub use index_base::Base;
pub(crate) use length::Cost;
pub use length::Length;
pub use loc::Loc;
pub use order::{InvalidOrderError, Order};
pub use rect::Rect;
pub use size_limit::{MAX_CELLS, MAX_SIDE, TooLarge, check_size};
pub use unit::Unit;
