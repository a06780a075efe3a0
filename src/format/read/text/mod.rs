//! Bytes to records: the shape of each line, with no thought of what it means.

pub mod cells;
mod lists;
pub mod prose;
pub mod record;

pub mod scanner;
mod source;
mod table;
pub mod tokens;
