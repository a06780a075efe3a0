//! Making pieces, and keeping them for the next units.

mod cache;
mod half_board;
mod make;
pub mod words;

pub use cache::{Cache, Held, Made};
pub use half_board::{FALLING, HalfBoard, diagonals_through};
pub use make::{Cell, Packing, Pieces, Source};
