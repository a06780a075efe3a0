//! Writing boards in eight formats, and reading them back as people really save them.

mod notation;
mod style;
mod write;

pub use notation::{Base, SquareError, parse_square};
pub use style::{Format, Style};
pub(crate) use write::Templates;
pub use write::{MAX_SHEET_MARKS, WriteError, Writer};
